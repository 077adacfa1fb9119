package client_test

import (
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"apigen.dev/apigen/gen/internal/emit/golang"
	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/testkit/gotest"
	"apigen.dev/apigen/gen/internal/testkit/loadtest"
	"apigen.dev/apigen/schema"
)

// TestGeneratedCode vets the clients of the projects in testdata and in that of package golang, and
// then runs one program. It has the section "use" of each project here, a Go file whose init must not
// panic, and sends each valid object of package golang through its apply configuration.
func TestGeneratedCode(t *testing.T) {
	module := gotest.New(t)
	module.Write("run/main.go", []byte(program))
	own, _ := filepath.Glob("testdata/*.txtar")
	shared, _ := filepath.Glob("../testdata/*.txtar")
	if len(own) == 0 || len(shared) == 0 {
		t.Fatal("testdata is missing")
	}
	for _, file := range slices.Concat(own, shared) {
		name := strings.TrimSuffix(filepath.Base(file), ".txtar")
		api, sections := gotest.ReadCase(t, file)
		if slices.Contains(shared, file) {
			api.Settings.Go.Client, api.Settings.Go.ApplyConfigurations = true, true
			sections["use"] = roundTrips(api, sections["objects"])
		}
		module.Add(name, api, gotest.Rules(t, api))
		module.Write("run/"+name+"_use.go", []byte("package main\n"+strings.ReplaceAll(sections["use"], "OUT/", gotest.ImportPath+"/"+name+"/")))
	}
	all := everyBinding(t)
	module.Add("bindings", all, gotest.Rules(t, all))
	module.Go("vet", "./...")
	module.Go("run", "./run")
}

// everyBinding returns an API with a field for each of Kubernetes' types.
func everyBinding(t *testing.T) *model.API {
	var imports, fields strings.Builder
	files, _ := fs.Glob(schema.FS, "k8s/*/*/*.cue")
	for i, file := range files {
		text, _ := schema.FS.ReadFile(file)
		fmt.Fprintf(&imports, "import p%d %q\n", i, "apigen.dev/"+path.Dir(file))
		for _, match := range regexp.MustCompile(`(?m)^#(\w+):`).FindAllSubmatch(text, -1) {
			fmt.Fprintf(&fields, "p%d%s?: p%[1]d.#%[2]s\n", i, match[1])
		}
	}
	if fields.Len() == 0 {
		t.Fatal("no bindings were found")
	}
	api := loadtest.API(t, loadtest.Thing("a?: int")+fmt.Sprintf("-- all/all.cue --\npackage all\n%s#All: {\n%s}\n", &imports, &fields))
	api.Settings.Go.ApplyConfigurations = true
	return api
}

// roundTrips leaves out objects with a null, which a configuration cannot tell from an unset field.
func roundTrips(api *model.API, objects string) string {
	kind, calls := api.Resources[0].Storage().Def, ""
	for line := range strings.Lines(objects) {
		if verdict, text, _ := strings.Cut(line, " "); verdict != "bad" && !strings.Contains(text, "null") {
			calls += fmt.Sprintf("roundTrip(new(apply.%sApplyConfiguration), new(types.%[1]s), %q)\n", kind.GoName, text)
		}
	}
	if calls == "" || kind.Binding != nil {
		return ""
	}
	dir := path.Join("OUT", kind.Package.GoDir)
	return fmt.Sprintf("import (\n%q\ntypes %q\n)\nfunc init() {\n%s}\n", dir+"/apply", dir, calls)
}

const program = `package main

import (
	"encoding/json"
	"fmt"
	"os"
	"reflect"
)

var failed bool

func main() {
	if failed {
		os.Exit(1)
	}
}

// roundTrip wants the fields of the text, each as the kind writes it: "4" for the quantity "4000m".
func roundTrip(configuration, kind any, text string) {
	var want, written any
	for _, into := range []any{configuration, kind, &want} {
		check(json.Unmarshal([]byte(text), into))
	}
	check(json.Unmarshal(must(json.Marshal(kind)), &written))
	marshals(configuration, string(must(json.Marshal(asWritten(want, written)))))
}

func asWritten(v, written any) any {
	switch v := v.(type) {
	case map[string]any:
		members, _ := written.(map[string]any)
		for name := range v {
			v[name] = asWritten(v[name], members[name])
		}
	case []any:
		items, _ := written.([]any)
		for i := range min(len(v), len(items)) {
			v[i] = asWritten(v[i], items[i])
		}
	default:
		if text, isText := written.(string); isText {
			return text
		}
	}
	return v
}

func marshals(value any, want string) {
	var a, b any
	got := must(json.Marshal(value))
	check(json.Unmarshal(got, &a))
	check(json.Unmarshal([]byte(want), &b))
	if !reflect.DeepEqual(a, b) {
		failed = true
		fmt.Printf("%T\n got %s\nwant %s\n", value, got, want)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}
`

func TestFolderTaken(t *testing.T) {
	api := loadtest.API(t, loadtest.Thing("a?: int")+`-- other/v1/other.cue --
package v1
import "apigen.dev/api"
apigen: api.#Package & {group: "other.example.com", goDir: "demo/v1/client"}
`)
	api.Settings.Go.Client = true
	_, findings := golang.Emit(api, gotest.Rules(t, api))
	if len(findings) != 1 || findings[0].Rule != "go-name" || findings[0].Pos.File != "other/v1/other.cue" {
		t.Errorf("got %v, want one go-name finding at the other package", findings)
	}
}
