package apischema_test

import (
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi2"
	"github.com/getkin/kin-openapi/openapi2conv"
	"github.com/getkin/kin-openapi/openapi3"
	validator "github.com/santhosh-tekuri/jsonschema/v6"

	"apigen.dev/apigen/gen/internal/emit/crd"
	"apigen.dev/apigen/gen/internal/emit/jsonschema"
	"apigen.dev/apigen/gen/internal/emit/openapi"
	"apigen.dev/apigen/gen/internal/fileset"
	"apigen.dev/apigen/gen/internal/kube/admit"
	"apigen.dev/apigen/gen/internal/kube/rule"
	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/testkit/loadtest"
)

// refusers are those who refuse a line of "values", by its first word.
var refusers = map[string][]string{
	"ok":     nil,
	"bad":    {"server", "jsonschema", "openapi", "swagger"},
	"logic":  {"server", "jsonschema", "openapi"},
	"strict": {"server", "jsonschema"},
	"cel":    {"server"},
	// The server drops a null. In an API document that would make every field nullable.
	"null": {"openapi", "swagger"},
}

// TestVerdicts holds each output against the API server's code. A file in testdata has the fields
// of a spec, optional declarations, and values.
func TestVerdicts(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.txtar")
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			sections := loadtest.Sections(t, path)
			api := loadtest.Spec(t, sections["spec"], sections["declarations"])
			if settings, ok := sections["settings"]; ok {
				check(t, json.Unmarshal([]byte(settings), &api.Settings))
			}
			judges := judgesOf(t, api)
			for line := range strings.Lines(sections["values"]) {
				class, spec, _ := strings.Cut(strings.TrimSpace(line), " ")
				manifest := model.Value(`{"apiVersion":"demo.example.com/v1","kind":"Thing","metadata":{"name":"a"},"spec":` + spec + `}`)
				for name, judge := range judges {
					if err := judge(manifest); (err != nil) != slices.Contains(refusers[class], name) {
						t.Errorf("%s %s: %s says: %v", class, spec, name, err)
					}
				}
			}
		})
	}
}

func TestRoot(t *testing.T) {
	judges := judgesOf(t, loadtest.API(t, `
-- api/v1/thing.cue --
package v1

import "apigen.dev/api"

apigen: api.#Package & {group: "demo.example.com"}
#Thing: {
	api.#Resource
	metadata?: name?: =~"^[a-c]+$"
}
`))
	const names = `"apiVersion":"demo.example.com/v1","kind":"Thing",`
	for members, valid := range map[string]bool{
		names + `"metadata":{"name":"a","labels":{"k":"v"},"creationTimestamp":null}`: true,
		names + `"metadata":{"name":"d"}`:                                             false,
		names + `"metadata":{"name":"a","labels":{"k":1}}`:                            false,
		`"apiVersion":"demo.example.com/v1","kind":"Other","metadata":{"name":"a"}`:   false,
		`"apiVersion":"demo.example.com/v1","metadata":{"name":"a"}`:                  false,
	} {
		for name, judge := range judges {
			if err := judge(model.Value("{" + members + "}")); (err == nil) != valid {
				t.Errorf("%s: %s says: %v", members, name, err)
			}
		}
	}
}

type judge func(manifest model.Value) error

func judgesOf(t *testing.T, api *model.API) map[string]judge {
	t.Helper()
	rules, findings := rule.Compile(api)
	if findings.Failed() {
		t.Fatal(findings)
	}
	server, err := admit.New(crd.Unchecked(api.Resources[0], rules), "v1", api.Settings.Kubernetes)
	check(t, err)
	documents, _ := openapi.Emit(api, rules)
	schemas, _ := jsonschema.Emit(api, rules)

	v3, err := openapi3.NewLoader().LoadFromData(documents[0].Data)
	check(t, err)
	var swagger openapi2.T
	check(t, json.Unmarshal(documents[1].Data, &swagger))
	v2, err := openapi2conv.ToV3(&swagger)
	check(t, err)
	return map[string]judge{
		"server": func(manifest model.Value) error {
			_, errs := server.Create(manifest.Unstructured().(admit.Object))
			return errs.ToAggregate()
		},
		"openapi": documentJudge(t, v3), "swagger": documentJudge(t, v2), "jsonschema": schemaJudge(t, schemas[0]),
	}
}

func documentJudge(t *testing.T, doc *openapi3.T) judge {
	t.Helper()
	check(t, doc.Validate(t.Context()))
	return func(manifest model.Value) error {
		var value any
		check(t, json.Unmarshal([]byte(manifest), &value))
		return doc.Components.Schemas["DemoV1Thing"].Value.VisitJSON(value)
	}
}

func schemaJudge(t *testing.T, file fileset.File) judge {
	t.Helper()
	compiler := validator.NewCompiler()
	check(t, compiler.AddResource(file.Path, model.Value(file.Data).Unstructured()))
	schema, err := compiler.Compile(file.Path)
	check(t, err)
	return func(manifest model.Value) error { return schema.Validate(manifest.Unstructured()) }
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
