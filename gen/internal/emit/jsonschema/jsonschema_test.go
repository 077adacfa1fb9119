package jsonschema

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
	"testing"

	validator "github.com/santhosh-tekuri/jsonschema/v6"

	"apigen.dev/apigen/gen/internal/fileset"
	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/testkit/loadtest"
)

// The verdicts of these schemas are held against the server's in package apischema.

const project = `
-- api/v1/kinds.cue --
package v1

import "apigen.dev/api"

apigen: api.#Package & {group: "demo.example.com", resources: Hidden: served: false}
#HTTPCheck: {api.#Resource, spec!: #Target}
#Zone: {
	api.#Resource

	// How fast.
	mode:
		// As it can.
		*"Fast" |
		"Slow" @deprecated("use speed") @example("Slow")
}
#Hidden: api.#Resource
#Target: url!: string
`

func emit(t *testing.T) []fileset.File {
	t.Helper()
	files, findings := Emit(loadtest.API(t, project), nil)
	if len(findings) > 0 {
		t.Fatal(findings)
	}
	return files
}

func TestLayout(t *testing.T) {
	var paths []string
	for _, file := range emit(t) {
		paths = append(paths, file.Path)
		if !bytes.HasPrefix(file.Data, []byte("{\n  \"$comment\": \""+fileset.Mark)) {
			t.Errorf("%s does not start with the mark", file.Path)
		}
		var indented bytes.Buffer
		if err := json.Indent(&indented, file.Data, "", "  "); err != nil || !bytes.Equal(indented.Bytes(), file.Data) {
			t.Errorf("%s is not evenly indented JSON: %v", file.Path, err)
		}
		if got, want := bytes.Contains(file.Data, []byte("DemoV1Target")), !strings.Contains(file.Path, "zone"); got != want {
			t.Errorf("%s has Target: %v, want %v", file.Path, got, want)
		}
	}
	if want := []string{"demo.example.com/httpcheck_v1.json", "demo.example.com/zone_v1.json", "all.json"}; !slices.Equal(paths, want) {
		t.Errorf("got %v, want %v", paths, want)
	}
}

func TestWhatAnEditorShows(t *testing.T) {
	var schema struct{ Properties map[string]map[string]any }
	if err := json.Unmarshal(emit(t)[1].Data, &schema); err != nil {
		t.Fatal(err)
	}
	const want = `{"default":"Fast","deprecationMessage":"Deprecated: use speed",` +
		`"description":"How fast.\n\n- ` + "`Fast`" + `: As it can.\n\nDeprecated: use speed",` +
		`"enum":["Fast","Slow",null],"enumDescriptions":["As it can.","",""],"examples":["Slow"],"type":["string","null"]}`
	if got := model.ValueOf(schema.Properties["mode"]); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestAllChoosesByKind(t *testing.T) {
	compiler := validator.NewCompiler()
	if err := compiler.AddResource("all.json", model.Value(emit(t)[2].Data).Unstructured()); err != nil {
		t.Fatal(err)
	}
	schema := compiler.MustCompile("all.json")
	for manifest, valid := range map[model.Value]bool{
		`{"apiVersion":"demo.example.com/v1","kind":"Zone","mode":"Slow"}`:           true,
		`{"apiVersion":"demo.example.com/v1","kind":"Zone","spec":{"url":"a"}}`:      false,
		`{"apiVersion":"demo.example.com/v1","kind":"HTTPCheck","spec":{"url":"a"}}`: true,
		`{"apiVersion":"demo.example.com/v1","kind":"HTTPCheck"}`:                    false,
		`{"apiVersion":"v1","kind":"ConfigMap","data":{}}`:                           true,
		`null`: true,
	} {
		if err := schema.Validate(manifest.Unstructured()); (err == nil) != valid {
			t.Errorf("%s: %v", manifest, err)
		}
	}
}
