// Package loadtest gives tests a model from CUE text.
package loadtest

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/load"
	"apigen.dev/apigen/gen/internal/model"
)

// Dir writes the files of a txtar archive to a new folder.
func Dir(t testing.TB, archive string) string {
	t.Helper()
	dir := t.TempDir()
	files, err := txtar.FS(txtar.Parse([]byte(archive)))
	if err == nil {
		err = os.CopyFS(dir, files)
	}
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

// Sections returns the text of each section of a txtar file, by name.
func Sections(t testing.TB, path string) map[string]string {
	t.Helper()
	archive, err := txtar.ParseFile(path)
	if err != nil {
		t.Fatal(err)
	}
	sections := map[string]string{}
	for _, file := range archive.Files {
		sections[file.Name] = string(file.Data)
	}
	return sections
}

// Load loads the project in a txtar archive, and returns its findings.
func Load(t testing.TB, archive string) (*model.API, diag.List) {
	t.Helper()
	api, found, err := load.Project(Dir(t, archive))
	if err != nil {
		t.Fatal(err)
	}
	return api, found
}

// API loads the project in a txtar archive, which must have no errors.
func API(t testing.TB, archive string) *model.API {
	t.Helper()
	api, found := Load(t, archive)
	if found.Failed() {
		for _, f := range found {
			t.Error(f)
		}
		t.FailNow()
	}
	return api
}

// Spec loads the project that Thing returns.
func Spec(t testing.TB, fields string, decls ...string) *model.API {
	t.Helper()
	return API(t, Thing(fields, decls...))
}

// Thing returns an archive whose one kind is Thing of demo.example.com/v1, with the given fields in
// its spec. The fields start on line 10 of api/v1/thing.cue, and imports are added as needed.
func Thing(fields string, decls ...string) string {
	rest := strings.Join(decls, "\n")
	imports := []string{`"apigen.dev/api"`}
	for _, name := range []string{"list", "math", "strings", "struct", "regexp", "time"} {
		if regexp.MustCompile(`(^|[^.\w])` + name + `\.[A-Z]`).MatchString(fields + "\n" + rest) {
			imports = append(imports, `"`+name+`"`)
		}
	}
	for _, group := range []string{"core", "meta", "apps", "batch"} {
		if strings.Contains(fields+rest, group+"v1.#") {
			imports = append(imports, fmt.Sprintf(`%sv1 "apigen.dev/k8s/%[1]s/v1"`, group))
		}
	}
	return fmt.Sprintf(`-- api/v1/thing.cue --
package v1

import (%s)

apigen: api.#Package & {group: "demo.example.com"}

#Thing: {
	api.#Resource
	spec!: {
%s
	}
}
%s
`, strings.Join(imports, ", "), fields, rest)
}

// SpecOf returns the type of the spec of the API's first kind.
func SpecOf(api *model.API) *model.Type {
	return api.Resources[0].Storage().Def.Type.Shape.(*model.Struct).Field("spec").Type
}
