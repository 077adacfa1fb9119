package gotype_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/dave/jennifer/jen"

	"apigen.dev/apigen/gen/internal/emit/golang/gotype"
	"apigen.dev/apigen/gen/internal/fileset"
	"apigen.dev/apigen/gen/internal/model"
)

func TestPartsMakeNoDifference(t *testing.T) {
	// The header looks like the imports, to a search of the text.
	settings := model.Settings{Header: "import (\n\"os\"\n)", Go: model.GoOutput{ImportPath: "example.com/out"}}
	printer := gotype.New(&model.API{Settings: settings}, "demo/v1")
	paths := []string{"time", "k8s.io/api/core/v1", "example.com/out/scalar"}
	render := func(inParts bool) fileset.File {
		draft := printer.NewDraft("types.go")
		for i, importPath := range append([]string{""}, paths...) {
			value := jen.Lit("\nimport (\n")
			if importPath != "" {
				value = jen.Qual(importPath, "X")
			}
			draft.Line()
			draft.Add(gotype.Comment("A list:\n- of one")).Var().Id(fmt.Sprint("V", i)).Op("=").Add(value)
			if inParts {
				draft.Flush()
			}
		}
		return printer.RenderDraft(draft)
	}
	whole, parts := render(false), render(true)
	if string(parts.Data) != string(whole.Data) {
		t.Errorf("in parts:\n%s\nin one:\n%s", parts.Data, whole.Data)
	}
	if got := gotype.Imports(parts); !slices.Equal(got, paths) {
		t.Errorf("the imports are %v, want %v", got, paths)
	}
}
