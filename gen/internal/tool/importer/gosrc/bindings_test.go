package gosrc_test

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"apigen.dev/apigen/gen"
	"apigen.dev/apigen/gen/internal/load/source"
	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/testkit/gotest"
	"apigen.dev/apigen/gen/internal/testkit/loadtest"
	"apigen.dev/apigen/schema"
)

// bound returns the folders of the bindings, such as "core/v1".
func bound() (dirs []string) {
	for _, dir := range must(fs.Glob(schema.FS, "k8s/*/*")) {
		dirs = append(dirs, strings.TrimPrefix(dir, "k8s/"))
	}
	return dirs
}

func TestBindingsAreCurrent(t *testing.T) {
	t.Parallel()
	options := gen.ImportGoOptions{Bind: true}
	for _, dir := range bound() {
		if dir != "meta/v1" {
			options.Packages = append(options.Packages, "k8s.io/api/"+dir)
		}
	}
	m := gotest.New(t)
	changes, findings := importGo(t, m.Dir, options)
	written := slices.DeleteFunc(changes.Created, func(name string) bool { return !strings.Contains(name, "/k8s/") })
	if findings != "" || len(written) != len(bound()) {
		t.Errorf("wrote %v, want one file for each of %v\n%s", written, bound(), findings)
	}
	for _, name := range written {
		embedded, _ := schema.FS.ReadFile("k8s" + strings.TrimPrefix(name, source.OwnBindings))
		if !bytes.Equal(embedded, must(os.ReadFile(filepath.Join(m.Dir, name)))) {
			t.Errorf("%s differs from schema/k8s; run \"make bindings\"", name)
		}
	}
}

func TestOwnBindingsReplaceTheBuiltinOnes(t *testing.T) {
	t.Parallel()
	m := gotest.New(t)
	if _, _, err := gen.Init(m.Dir, gen.InitOptions{}); err != nil {
		t.Fatal(err)
	}
	importGo(t, m.Dir, gen.ImportGoOptions{Packages: []string{"k8s.io/api/rbac/v1beta1"}, Bind: true})
	if _, _, err := gen.Init(m.Dir, gen.InitOptions{}); err != nil {
		t.Fatal(err)
	}
	if left := must(fs.Glob(os.DirFS(m.Dir), "cue.mod/gen/apigen.dev/k8s/*/*/*")); left != nil {
		t.Errorf("CUE would unify the project's bindings with %v", left)
	}
	m.Write("api/v1/role.cue", []byte("package v1\nimport rbac \"apigen.dev/k8s/rbac/v1beta1\"\n#Roles: [...rbac.#ClusterRole]\n"))
	generate(t, m.Dir)
}

// A list is the hardest place: the server allows fewer rules below one.
func TestEveryBindingInstallsOnTheOldestCluster(t *testing.T) {
	t.Parallel()
	const fieldsInAKind = 40
	var imports, kinds strings.Builder
	for _, dir := range bound() {
		name := strings.ReplaceAll(dir, "/", "")
		fmt.Fprintf(&imports, "import %s %q\n", name, "apigen.dev/k8s/"+dir)
		defs := regexp.MustCompile(`(?m)^#(\w+):`).FindAllSubmatch(must(schema.FS.ReadFile(path.Join("k8s", dir, "types.cue"))), -1)
		for some := range slices.Chunk(defs, fieldsInAKind) {
			fmt.Fprintf(&kinds, "#K%d: {\napi.#Resource\n", kinds.Len())
			for _, def := range some {
				fmt.Fprintf(&kinds, "f%s?: [...%s.#%[1]s]\n", def[1], name)
			}
			kinds.WriteString("}\n")
		}
	}
	dir := t.TempDir()
	must(0, os.WriteFile(filepath.Join(dir, "apigen.cue"), []byte("kubernetes: \"1.29\"\ncrd: descriptions: \"none\"\n"+
		"docs: enabled: false\njsonschema: enabled: false\nopenapi: enabled: false\n"), 0o600))
	must(0, os.WriteFile(filepath.Join(dir, "all.cue"), fmt.Appendf(nil,
		"package v1\nimport \"apigen.dev/api\"\n%sapigen: api.#Package & {group: \"demo.example.com\"}\n%s", &imports, &kinds), 0o600))
	generate(t, dir)
}

func TestBindingsGetUpstreamDescriptions(t *testing.T) {
	api := loadtest.API(t, `-- api/v1/thing.cue --
package v1

import (
	"apigen.dev/api"
	appsv1 "apigen.dev/k8s/apps/v1"
)

apigen: api.#Package & {group: "demo.example.com"}

#Thing: {
	api.#Resource
	spec!: appsv1.#DeploymentSpec
}
`)
	spec := api.Resources[0].Storage().Def.Type.Shape.(*model.Struct).Field("spec").Type
	template := spec.Shape.(*model.Struct).Field("template").Type
	metadata := template.Shape.(*model.Struct).Field("metadata").Type.Shape.(*model.Struct)
	for _, described := range []*model.Type{spec, template, metadata.Field("labels").Type} {
		if described.Doc == "" || !described.Upstream {
			t.Errorf("the type at %s has the notes %+v", described.Pos, described.Notes)
		}
	}
	if got := strings.Join(metadata.Names(), " "); got != "name namespace labels annotations finalizers" || len(metadata.Omitted) == 0 {
		t.Errorf("embedded metadata has %s, and omits %d fields", got, len(metadata.Omitted))
	}
}
