package load_test

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/cuecontext"
	"golang.org/x/tools/txtar"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"apigen.dev/apigen/gen/internal/emit/crd"
	"apigen.dev/apigen/gen/internal/kube/admit"
	"apigen.dev/apigen/gen/internal/kube/rule"
	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/testkit/loadtest"
)

// A unionCase is one section of a file in testdata/unions. Its lines are CUE that declares #S, but for:
//
//	> VALUE          a value of #S, on which the server and CUE must agree
//	> VALUE => TEXT  the same, and the server's errors have TEXT
//	+ VALUE          the server admits it, where CUE cannot make up its mind between alternatives
//	- VALUE => TEXT  the server refuses it for an attribute, which CUE ignores
//	warns TEXT       a warning; there must be no other
//	refused TEXT     an error
type unionCase struct {
	schema            string
	values, ambiguous []model.Value
	errors            map[model.Value]string
	warns, refusals   []string
}

func readUnionCase(text string) unionCase {
	c := unionCase{errors: map[model.Value]string{}}
	for line := range strings.Lines(text) {
		switch word, rest, _ := strings.Cut(strings.TrimSpace(line), " "); word {
		case ">":
			value, message, _ := strings.Cut(rest, " => ")
			c.values, c.errors[model.Value(value)] = append(c.values, model.Value(value)), message
		case "-":
			value, message, _ := strings.Cut(rest, " => ")
			c.errors[model.Value(value)] = message
		case "+":
			c.values, c.ambiguous = append(c.values, model.Value(rest)), append(c.ambiguous, model.Value(rest))
		case "warns":
			c.warns = append(c.warns, rest)
		case "refused":
			c.refusals = append(c.refusals, rest)
		default:
			c.schema += line
		}
	}
	return c
}

// crossed adds each object with one entry gone, or taken from another.
func crossed(values []model.Value) []model.Value {
	all := slices.Clone(values)
	for _, v := range values {
		for _, other := range values {
			entries, isObject := v.Object()
			more, _ := other.Object()
			for _, key := range slices.Sorted(maps.Keys(more)) {
				if !isObject {
					break
				}
				edited := maps.Clone(entries)
				if edited[key] = more[key]; v == other {
					delete(edited, key)
				}
				if !slices.Contains(all, model.ValueOf(edited)) {
					all = append(all, model.ValueOf(edited))
				}
			}
		}
	}
	return all
}

// TestUnions holds the server's verdicts against CUE's: with the schema in a field, where a union has
// rules, and in a list so long that it can afford only keywords.
func TestUnions(t *testing.T) {
	files, _ := filepath.Glob("testdata/unions/*.txtar")
	for _, file := range files {
		archive, err := txtar.ParseFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for _, section := range archive.Files {
			t.Run(strings.TrimSuffix(filepath.Base(file), ".txtar")+"/"+section.Name, func(t *testing.T) {
				t.Parallel()
				readUnionCase(string(section.Data)).run(t)
			})
		}
	}
}

func (c unionCase) run(t *testing.T) {
	api, found := loadtest.Load(t, loadtest.Thing("f!: #S", c.schema))
	wanted := slices.Concat(c.warns, c.refusals)
	var got []string
	for _, f := range found {
		if got = append(got, f.String()); !slices.ContainsFunc(wanted, func(text string) bool { return strings.Contains(f.String(), text) }) {
			t.Errorf("unexpected: %s", f)
		}
	}
	for _, text := range wanted {
		if !strings.Contains(strings.Join(got, "\n"), text) {
			t.Errorf("no finding has %q", text)
		}
	}
	if found.Failed() != (c.refusals != nil) {
		t.Fatalf("refused: %t", found.Failed())
	}
	if found.Failed() {
		return
	}
	inField := unionServer(t, api, true)
	inList := unionServer(t, loadtest.Spec(t, "f!: [...#S] & list.MaxItems(1000000000)", c.schema), false)
	schema := cuecontext.New().CompileString(c.schema, cue.InferBuiltins(true)).LookupPath(cue.ParsePath("#S"))
	for _, v := range crossed(c.values) {
		if c.errors[v] != "" && !slices.Contains(c.values, v) {
			continue
		}
		verdict := schema.Unify(cuecontext.New().CompileString(string(v))).Validate(cue.Concrete(true))
		if slices.Contains(c.ambiguous, v) && strings.Contains(fmt.Sprint(verdict), "incomplete value") {
			verdict = nil
		}
		for place, errs := range map[string]field.ErrorList{"field": inField(v), "list": inList("[" + v + "]")} {
			if (verdict == nil) != (len(errs) == 0) {
				t.Errorf("%s in a %s: CUE says %v, and the server %v", v, place, verdict, errs)
			}
		}
	}
	for v, text := range c.errors {
		if got := errorText(inField(v)); !strings.Contains(got, text) {
			t.Errorf("%s: got %q, want %q", v, got, text)
		}
	}
}

func errorText(errs field.ErrorList) string {
	if len(errs) == 0 {
		return ""
	}
	return errs.ToAggregate().Error()
}

func unionServer(t *testing.T, api *model.API, installs bool) func(model.Value) field.ErrorList {
	rules, found := rule.Compile(api)
	if installs && !found.Failed() {
		_, found = crd.Emit(api, rules)
	}
	if found.Failed() {
		t.Fatal(found)
	}
	kind, err := admit.New(crd.Unchecked(api.Resources[0], rules), "v1", api.Settings.Kubernetes)
	if err != nil {
		t.Fatal(err)
	}
	return func(v model.Value) field.ErrorList {
		object := `{"apiVersion":"demo.example.com/v1","kind":"Thing","metadata":{"name":"a"},"spec":{"f":` + v + `}}`
		_, errs := kind.Create(object.Unstructured().(map[string]any))
		return errs
	}
}
