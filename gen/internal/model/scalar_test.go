package model

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/build"
	"cuelang.org/go/cue/cuecontext"
	cueparser "cuelang.org/go/cue/parser"

	"apigen.dev/apigen/schema"
	"apigen.dev/apigen/templates"
)

func vocabulary(t *testing.T) cue.Value {
	t.Helper()
	instance := build.NewContext().NewInstance("api", nil)
	names, _ := fs.Glob(schema.FS, "api/*.cue")
	for _, name := range names {
		source, _ := schema.FS.ReadFile(name)
		file, err := cueparser.ParseFile(name, source)
		if err != nil {
			t.Fatal(err)
		}
		if err := instance.AddSyntax(file); err != nil {
			t.Fatal(err)
		}
	}
	return cuecontext.New().BuildInstance(instance)
}

// goScalars returns the exported string types of the Go package.
func goScalars(t *testing.T) (names []string) {
	t.Helper()
	files, _ := fs.Glob(templates.Go, "go/scalar/*.go")
	for _, name := range files {
		text, _ := templates.Go.ReadFile(name)
		file, err := parser.ParseFile(token.NewFileSet(), name, text, 0)
		if err != nil {
			t.Fatal(err)
		}
		for n := range ast.Preorder(file) {
			if spec, isType := n.(*ast.TypeSpec); isType && spec.Name.IsExported() {
				if base, isName := spec.Type.(*ast.Ident); isName && base.Name == "string" {
					names = append(names, spec.Name.Name)
				}
			}
		}
	}
	slices.Sort(names)
	return names
}

func TestVocabularyRowsAndGoNameTheSameScalars(t *testing.T) {
	var inRows, inCUE []string
	for _, row := range Scalars {
		inRows = append(inRows, string(row.Name))
	}
	fields, _ := vocabulary(t).Fields(cue.Definitions(true))
	for fields.Next() {
		// Time is apimachinery's type in Go.
		if name := fields.Selector().String()[1:]; fields.Value().IncompleteKind() == cue.StringKind && name != "Time" {
			inCUE = append(inCUE, name)
		}
	}
	slices.Sort(inRows)
	slices.Sort(inCUE)
	if inGo := goScalars(t); !slices.Equal(inRows, inCUE) || !slices.Equal(inRows, inGo) {
		t.Errorf("the scalars differ:\nrows: %v\nCUE:  %v\nGo:   %v", inRows, inCUE, inGo)
	}
}

func TestRowsAreComplete(t *testing.T) {
	for _, row := range Scalars {
		for what, missing := range map[string]bool{
			"a parser":               row.Parse == nil,
			"samples":                len(row.Samples) == 0,
			"words":                  row.Expected == "" || len(row.Grammar) == 0,
			"a CEL reader":           row.Order != Unordered && !strings.Contains(row.CEL, "%s"),
			"readers for a duration": row.Order == ByDuration && (row.Duration == nil || row.GoReader == ""),
		} {
			if missing {
				t.Errorf("%s lacks %s", row.Name, what)
			}
		}
	}
}

func TestParsersAdmitWhatTheVocabularyDoes(t *testing.T) {
	texts := []string{"", "0", "0s", "1.5h", "15d"}
	for _, row := range Scalars {
		for _, sample := range row.Samples {
			texts = append(texts, sample, sample[min(1, len(sample)):], sample+"\n", sample+sample, " "+sample, strings.Repeat(sample, 2000))
		}
	}
	definitions, values := vocabulary(t), cuecontext.New()
	for _, row := range Scalars {
		definition := definitions.LookupPath(cue.MakePath(cue.Def(string(row.Name))))
		for _, text := range texts {
			inCUE := definition.Unify(values.Encode(text)).Validate(cue.Concrete(true)) == nil
			if err := row.Parse(text); (err == nil) != inCUE || err != nil && slices.Contains(row.Samples, text) {
				t.Errorf("%s, %.40q: CUE admits it: %v; Go says: %.200v", row.Name, text, inCUE, err)
			}
		}
	}
}

func TestSuggest(t *testing.T) {
	text := func(fallback Value) *Type {
		return &Type{Shape: String{}, Constraints: &Constraints{}, Default: fallback}
	}
	number := &Type{Shape: Integer{}, Constraints: &Constraints{}}
	for _, c := range []struct {
		field string
		t     *Type
		want  string
	}{
		{"hostIP", text(""), "IP"}, {"gzip", text(""), ""},
		{"schedule", text(`"@daily"`), "Cron"}, {"schedule", text(`"nightly"`), ""},
		{"metricsPort", number, "Port"}, {"report", number, ""}, {"port", text(""), ""},
	} {
		if got := Suggest(c.field, c.t); got != c.want {
			t.Errorf("%s with the default %s: got %q, want %q", c.field, c.t.Default, got, c.want)
		}
	}
}
