package load_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/cuecontext"
	cueload "cuelang.org/go/cue/load"
	"cuelang.org/go/mod/modcache"
	"cuelang.org/go/mod/modregistrytest"
	"golang.org/x/tools/txtar"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/load"
	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/testkit/loadtest"
)

// moduleWith writes a module whose kind has #Spec, which the given files declare.
func moduleWith(t *testing.T, deps, files string) string {
	t.Helper()
	archive := `
-- cue.mod/module.cue --
module: "example.com/m@v0"
language: version: "v0.17.0"
` + deps + `
-- api/v1/thing.cue --
package v1
import "apigen.dev/api"
apigen: api.#Package & {group: "demo.example.com"}
#Thing: {api.#Resource, spec!: #Spec}
#Spec: own?: int
`
	for _, f := range load.Vocabulary() {
		if strings.HasPrefix(f.Path, "apigen.dev/api/") {
			archive += "-- cue.mod/gen/" + f.Path + " --\n" + string(f.Data)
		}
	}
	return loadtest.Dir(t, archive+strings.TrimLeft(files, "\n"))
}

// fieldsInCUE returns the fields of #Spec as CUE's own loader finds them. It downloads what it lacks.
func fieldsInCUE(t *testing.T, dir string) (names []string) {
	t.Helper()
	v := cuecontext.New().BuildInstance(cueload.Instances([]string{"./api/v1:v1"}, &cueload.Config{Dir: dir})[0])
	fields, err := v.LookupPath(cue.ParsePath("#Spec")).Fields(cue.Optional(true))
	if err != nil {
		t.Fatal(err)
	}
	for fields.Next() {
		names = append(names, fields.Selector().Unquoted())
	}
	return slices.Sorted(slices.Values(names))
}

func loadDir(t *testing.T, dir string) (*model.API, diag.List) {
	t.Helper()
	api, found, err := load.Project(dir)
	if err != nil {
		t.Fatal(err)
	}
	return api, found
}

func wantFields(t *testing.T, dir, want string) {
	t.Helper()
	if got := strings.Join(fieldsInCUE(t, dir), " "); got != want {
		t.Errorf("CUE finds the fields %s, want %s", got, want)
	}
	api, found := loadDir(t, dir)
	if found.Failed() {
		t.Fatal(found)
	}
	if got := strings.Join(slices.Sorted(slices.Values(loadtest.SpecOf(api).Shape.(*model.Struct).Names())), " "); got != want {
		t.Errorf("apigen finds the fields %s, want %s", got, want)
	}
}

func wantFinding(t *testing.T, dir, file, text string) {
	t.Helper()
	if _, found := loadDir(t, dir); !slices.ContainsFunc(found, func(f diag.Finding) bool {
		return f.Pos.File == file && f.Pos.Line > 0 && strings.Contains(f.Message, text)
	}) {
		t.Errorf("want %q at a line of %s, got %v", text, file, found)
	}
}

func TestFilesAreThoseOfCUE(t *testing.T) {
	t.Setenv("CUE_REGISTRY", "none")
	t.Setenv("CUE_CACHE_DIR", t.TempDir())
	file := func(name, head, field string) string {
		return "-- " + name + " --\n" + head + "\n#Spec: " + field + "?: int\n"
	}
	importing := func(path string) string {
		return "-- api/v1/use.cue --\npackage v1\nimport c \"" + path + "\"\n#Spec: {c.#Spec, own?: int}\n"
	}
	for name, c := range map[string]struct{ files, want string }{
		"ignore": {file("api/v1/a.cue", "// Why.\n@ignore()\npackage v1", "a") + file("api/v1/b.cue", "package v1\n@ignore()", "b"), "b own"},
		"if": {file("api/v1/a.cue", "@if(prod)\npackage v1", "a") + file("api/v1/b.cue", "@if(!prod)\npackage v1", "b") +
			file("api/v1/c.cue", "@if(!(a && b) && (c || !d))\npackage v1", "c") + file("api/v1/d.cue", "@if(!a && b)\npackage v1", "d") +
			file("api/v1/e.cue", "package v1\n@if(prod)", "e"), "b c e own"},
		"names": {file("api/v1/_a.cue", "package v1", "a") + file("api/v1/.b.cue", "package v1", "b") + file("api/v1/c_tool.cue", "package v1", "c") +
			file("api/v1/d_test.cue", "package v1", "d") + file("api/v1/e.cue", "package other", "e"), "own"},
		"parents": {file("a.cue", "package v1", "a") + file("api/b.cue", "package v1\n// for apigen", "b") + file("api/c.cue", "package api", "c") +
			file("api/v1/below/d.cue", "package v1", "d"), "a b own"},
		"below the module's path": {importing("example.com/m/lib/c") + file("cue.mod/pkg/example.com/m/lib/c/a.cue", "package c", "a"), "a own"},
		"gen, pkg and usr": {importing("other.com/c") + file("cue.mod/gen/other.com/c/a.cue", "package c", "a") +
			file("cue.mod/pkg/other.com/c/b.cue", "package c", "b") + file("cue.mod/usr/other.com/c/c.cue", "package c", "c") +
			file("cue.mod/pkg/other.com/d.cue", "package c", "d"), "a b c own"},
		"qualifier and version": {importing("example.com/m/lib@v0:c") + file("lib/a.cue", "package c", "a") + file("lib/b.cue", "package lib", "b"), "a own"},
	} {
		t.Run(name, func(t *testing.T) { wantFields(t, moduleWith(t, "", c.files), c.want) })
	}
}

const registry = `
-- example.com_lib_v1.2.0/cue.mod/module.cue --
module: "example.com/lib@v1"
language: version: "v0.17.0"
deps: "example.com/base@v0": v: "v0.1.0"
-- example.com_lib_v1.2.0/top.cue --
package retry
#Inherited: int
-- example.com_lib_v1.2.0/retry/retry.cue --
package retry
import ("apigen.dev/api", "example.com/base")
#Retry: {base.#Base, backoff?: api.#GoDuration, inherited?: #Inherited}
-- example.com_lib_v1.2.0/unsound/unsound.cue --
package unsound
#Size: size?: int & >"a"
-- example.com_base_v0.1.0/cue.mod/module.cue --
module: "example.com/base@v0"
language: version: "v0.17.0"
-- example.com_base_v0.1.0/base.cue --
package base
#Base: old?: int
-- example.com_base_v0.2.0/cue.mod/module.cue --
module: "example.com/base@v0"
language: version: "v0.17.0"
-- example.com_base_v0.2.0/base.cue --
package base
#Base: chosen?: int
-- example.com_base_v1.0.0/cue.mod/module.cue --
module: "example.com/base@v1"
language: version: "v0.17.0"
-- example.com_base_v1.0.0/base.cue --
package base
#Base: major?: int
`

func TestModulesFromARegistry(t *testing.T) {
	modules, err := txtar.FS(txtar.Parse([]byte(registry)))
	if err != nil {
		t.Fatal(err)
	}
	server, err := modregistrytest.New(modules, "")
	if err != nil {
		t.Fatal(err)
	}
	defer server.Close()
	cache := t.TempDir()
	t.Cleanup(func() { _ = modcache.RemoveAll(cache) }) // its folders are read-only
	t.Setenv("CUE_CACHE_DIR", cache)
	t.Setenv("CUE_CONFIG_DIR", t.TempDir())
	t.Setenv("DOCKER_CONFIG", t.TempDir())
	t.Setenv("CUE_REGISTRY", server.Host()+"+insecure")

	const deps = `deps: {"example.com/lib@v1": v: "v1.2.0", "example.com/base@v0": v: "v0.2.0", "example.com/base@v1": {v: "v1.0.0", default: true}}`
	const use = "-- api/v1/use.cue --\npackage v1\nimport (\"example.com/lib/retry\", \"example.com/base\")\n"
	dir := moduleWith(t, deps, use+"#Spec: {retry.#Retry, base.#Base, own?: int}\n")
	wantFinding(t, dir, "api/v1/use.cue", `example.com/lib@v1.2.0 is not in CUE's cache, and apigen downloads nothing; run "cue mod tidy"`)
	if entries, _ := os.ReadDir(cache); len(entries) > 0 {
		t.Errorf("apigen has written %s into the cache", entries[0].Name())
	}
	wantFields(t, dir, "backoff chosen inherited major own")

	wantFinding(t, moduleWith(t, deps, "-- api/v1/use.cue --\npackage v1\nimport \"example.com/lib/unsound\"\n#Spec: a?: unsound.#Size\n"),
		"api/v1/use.cue", "<example.com/lib@v1.2.0>/unsound/unsound.cue:2")
	wantFinding(t, moduleWith(t, "", use+"#Spec: a?: retry.#Retry\n"), "api/v1/use.cue", `run "cue mod tidy"`)

	replaced := moduleWith(t, deps, use+`#Spec: {retry.#Retry, base.#Base, own?: int}
-- cue.mod/local-module.cue --
deps: {"example.com/lib@v1": replaceWith: "./fork", "example.com/base@v0": {}, "example.com/base@v1": {}}
-- fork/cue.mod/module.cue --
module: "example.com/lib@v1"
language: version: "v0.17.0"
-- fork/retry/retry.cue --
package retry
#Retry: forked?: int
`)
	wantFields(t, replaced, "forked major own")

	server.Close()
	if api, found := loadDir(t, dir); found.Failed() || strings.Contains(api.Packages[0].Pos.File, filepath.Base(cache)) {
		t.Errorf("without the registry: %v", found)
	}
}
