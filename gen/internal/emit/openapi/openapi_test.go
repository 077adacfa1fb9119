package openapi

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi2"
	"github.com/getkin/kin-openapi/openapi2conv"
	"github.com/getkin/kin-openapi/openapi3"

	"apigen.dev/apigen/gen/internal/fileset"
	"apigen.dev/apigen/gen/internal/kube/rule"
	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/testkit/loadtest"
)

// TestSchemas reads the files in testdata. Each has the fields of a spec, optional declarations,
// and for either document lines of a path below its schemas and the JSON there, or "-" for nothing.
func TestSchemas(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.txtar")
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			sections := loadtest.Sections(t, path)
			api := loadtest.Spec(t, sections["spec"], sections["declarations"])
			if settings, ok := sections["settings"]; ok {
				check(t, json.Unmarshal([]byte(settings), &api.Settings))
			}
			documents(t, api)
			roots := map[string]string{"openapi.json": "components/schemas/", "swagger.json": "definitions/"}
			for _, file := range emit(t, api) {
				doc := model.ValueOf(model.Value(file.Data).Unstructured())
				for line := range strings.Lines(sections[file.Path]) {
					at, want, _ := strings.Cut(strings.TrimSpace(line), " ")
					if got := lookup(doc, roots[file.Path]+at); string(got) != want {
						t.Errorf("%s: %s is\n%s, want\n%s", file.Path, at, got, want)
					}
				}
			}
		})
	}
}

func lookup(v model.Value, path string) model.Value {
	for name := range strings.SplitSeq(path, "/") {
		members, _ := v.Object()
		if v = members[name]; v == "" {
			return "-"
		}
	}
	return v
}

func project(folder, group, body string) string {
	return fmt.Sprintf(`
-- %s/thing.cue --
package %s

import "apigen.dev/api"

apigen: api.#Package & {group: %q}
#Mode: "A" | "B" | "C"
%s
`, folder, filepath.Base(folder), group, body)
}

func TestNamesStayAsTheAPIGrows(t *testing.T) {
	const thing = `#Thing: {api.#Resource, spec!: {mode?: #Mode, few?: #Mode & ("A" | "B"), size?: "S" | "L"}}`
	small := project("m/v1", "mid.example.com", thing)
	large := small + project("a/v1", "ant.example.com", thing) + project("m/v1alpha1", "mid.example.com", strings.Replace(thing, "Thing", "Other", 1))
	before := documents(t, loadtest.API(t, small))["openapi.json"].Components.Schemas
	after := documents(t, loadtest.API(t, large))["openapi.json"].Components.Schemas
	for name, schema := range before {
		if model.ValueOf(schema) != model.ValueOf(after[name]) {
			t.Errorf("%s became %s", name, model.ValueOf(after[name]))
		}
	}
	for _, name := range []string{"MidV1Mode", "MidV1ThingSpecFew", "MidV1ThingSpecSize", "AntV1Mode", "MidV1alpha1Mode", "MidV1ThingList"} {
		if after[name] == nil {
			t.Errorf("no %s among %v", name, slices.Sorted(maps.Keys(after)))
		}
	}
}

func TestSharedTypesArePrintedOnce(t *testing.T) {
	var declarations []string
	for i := range 12 {
		declarations = append(declarations, fmt.Sprintf("#T%d: {a?: #T%d, b?: #T%[2]d}", i, i+1))
	}
	api := loadtest.Spec(t, "root?: #T0", append(declarations, `#T12: leaf?: =~"needle"`)...)
	for _, file := range emit(t, api) {
		if n := bytes.Count(file.Data, []byte("needle")); n != 1 {
			t.Errorf("%s has the leaf %d times", file.Path, n)
		}
	}
}

func TestMarkHeaderAndInfo(t *testing.T) {
	api := loadtest.Spec(t, "a?: string")
	if info := documents(t, api)["swagger.json"].Info; info.Title != "demo.example.com" || info.Version != "v1" {
		t.Errorf("info is %+v", info)
	}
	api.Settings.Header, api.Settings.OpenAPI.Title, api.Settings.OpenAPI.Version = "© \"Us\" <us>\n", "Demo", "1.2.3"
	if info := documents(t, api)["openapi.json"].Info; info.Title != "Demo" || info.Version != "1.2.3" {
		t.Errorf("info is %+v", info)
	}
	again := emit(t, api)
	for i, file := range emit(t, api) {
		if want := "{\n  \"x-generated\": \"" + fileset.Mark + `\n\n© \"Us\" <us>",`; !bytes.HasPrefix(file.Data, []byte(want)) {
			t.Errorf("%s starts with %s", file.Path, file.Data[:len(want)])
		}
		if !bytes.Equal(file.Data, again[i].Data) {
			t.Errorf("%s differs between runs", file.Path)
		}
	}
}

func TestNoKindNoDocument(t *testing.T) {
	if files := emit(t, &model.API{}); len(files) > 0 {
		t.Errorf("got %d files", len(files))
	}
}

func BenchmarkEmit(b *testing.B) {
	var fields strings.Builder
	for i := range 200 {
		fmt.Fprintf(&fields, "// Part %d.\nf%[1]d?: {every!: api.#PromDuration, mode: *\"A\" | \"B\", hosts?: [...string]}\n", i)
	}
	api := loadtest.Spec(b, fields.String())
	rules, _ := rule.Compile(api)
	for b.Loop() {
		Emit(api, rules)
	}
}

func emit(t *testing.T, api *model.API) []fileset.File {
	t.Helper()
	rules, findings := rule.Compile(api)
	files, more := Emit(api, rules)
	if findings = append(findings, more...); len(findings) > 0 {
		t.Fatal(findings)
	}
	return files
}

// documents returns both documents by file name, after kin-openapi has found them valid.
func documents(t *testing.T, api *model.API) map[string]*openapi3.T {
	t.Helper()
	files := emit(t, api)
	v3, err := openapi3.NewLoader().LoadFromData(files[0].Data)
	check(t, err)
	check(t, v3.Validate(t.Context()))
	var swagger openapi2.T
	check(t, json.Unmarshal(files[1].Data, &swagger))
	v2, err := openapi2conv.ToV3(&swagger)
	check(t, err)
	check(t, v2.Validate(t.Context()))
	return map[string]*openapi3.T{files[0].Path: v3, files[1].Path: v2}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
