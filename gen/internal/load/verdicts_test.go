package load_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/cuecontext"

	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/testkit/loadtest"
)

// TestVerdicts holds the generated CRD against CUE's evaluator. Each section of a file declares #S, and
// ends in a line with "?" and values, of which CUE must admit some and refuse some. A line with "!" has a
// part of the error in their place.
func TestVerdicts(t *testing.T) {
	files, _ := filepath.Glob("testdata/verdicts/*.txtar")
	for _, file := range files {
		for name, text := range loadtest.Sections(t, file) {
			t.Run(filepath.Base(file)+"/"+name, func(t *testing.T) {
				t.Parallel()
				if decls, want, refused := strings.Cut(text, "\n! "); refused {
					checkRefusal(t, decls, strings.TrimSpace(want))
					return
				}
				decls, values, _ := strings.Cut(text, "\n? ")
				checkVerdicts(t, decls, strings.Fields(values))
			})
		}
	}
}

func checkRefusal(t *testing.T, decls, want string) {
	_, found := loadtest.Load(t, loadtest.Thing("f!: #S", decls))
	if !found.Failed() || !strings.Contains(fmt.Sprint(found), want) || found[0].Pos.Line < 10 {
		t.Errorf("want an error with %q, got %v", want, found)
	}
}

func checkVerdicts(t *testing.T, decls string, values []string) {
	archive := loadtest.Thing("f!: #S", decls)
	for _, pkg := range []string{"net", "uuid", "strconv", "path", "math/bits", "encoding/json"} {
		if strings.Contains(decls, filepath.Base(pkg)+".") {
			archive = strings.Replace(archive, `"apigen.dev/api"`, fmt.Sprintf("%q, %q", "apigen.dev/api", pkg), 1)
		}
	}
	serverAdmits := server(t, loadtest.API(t, archive))
	ctx := cuecontext.New()
	schema := ctx.CompileString(decls, cue.InferBuiltins(true)).LookupPath(cue.ParsePath("#S"))
	seen := map[bool]bool{}
	for _, v := range values {
		want := schema.Unify(ctx.CompileString(v)).Validate(cue.Concrete(true)) == nil
		if seen[want] = true; serverAdmits(v) != want {
			t.Errorf("%s: CUE admits it: %t, and the server does the opposite", v, want)
		}
	}
	if len(seen) < 2 {
		t.Errorf("CUE has one verdict for all values: %v", seen)
	}
}

func TestErrorGivesTheMessage(t *testing.T) {
	api := loadtest.API(t, loadtest.Thing(`f!: =~"^[a-z]+$" | error("use lower-case letters")`, ""))
	c := loadtest.SpecOf(api).Shape.(*model.Struct).Field("f").Type.Constraints
	if len(c.Patterns) != 1 || len(c.Logic) != 1 || c.Logic[0].Message != "use lower-case letters" {
		t.Errorf("want the pattern and the message, got %+v", c)
	}
}
