package gosrc_test

import (
	"bytes"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"apigen.dev/apigen/gen"
	"apigen.dev/apigen/gen/internal/testkit/gotest"
)

var update = flag.Bool("update", false, "rewrite the want/ sections of testdata")

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// module returns a Go module with the archive's files, apart from those below want/.
func module(t *testing.T, archive *txtar.Archive) *gotest.Module {
	m := gotest.New(t)
	for _, f := range archive.Files {
		if !strings.HasPrefix(f.Name, "want/") {
			m.Write(f.Name, f.Data)
		}
	}
	return m
}

func importGo(t *testing.T, dir string, options gen.ImportGoOptions) (gen.Changes, string) {
	t.Helper()
	changes, findings, err := gen.ImportGo(dir, options)
	if err != nil || findings.Failed() {
		t.Fatal(err, findings)
	}
	var text strings.Builder
	for _, f := range findings {
		fmt.Fprintln(&text, strings.ReplaceAll(filepath.ToSlash(f.String()), filepath.ToSlash(dir)+"/", ""))
	}
	return changes, text.String()
}

func generate(t *testing.T, dir string) {
	t.Helper()
	output, findings, err := gen.Generate(dir)
	if err == nil && !findings.Failed() {
		_, findings, err = output.Write()
	}
	if err != nil || findings.Failed() {
		t.Fatal(err, findings)
	}
}

func TestGeneratedTypesReplaceTheOldOnes(t *testing.T) {
	t.Parallel()
	const name = "testdata/shop.txtar"
	archive := must(txtar.ParseFile(name))
	m := module(t, archive)
	changes, findings := importGo(t, m.Dir, gen.ImportGoOptions{Packages: []string{"./old/..."}})

	got := &txtar.Archive{Comment: archive.Comment, Files: slices.DeleteFunc(slices.Clone(archive.Files), func(f txtar.File) bool { return strings.HasPrefix(f.Name, "want/") })}
	got.Files = append(got.Files, txtar.File{Name: "want/findings", Data: []byte(findings)})
	for _, created := range changes.Created {
		if strings.HasPrefix(created, "api/") {
			got.Files = append(got.Files, txtar.File{Name: "want/" + created, Data: must(os.ReadFile(filepath.Join(m.Dir, created)))})
		}
	}
	if *update {
		must(0, os.WriteFile(name, txtar.Format(got), 0o600))
	} else if !bytes.Equal(txtar.Format(got), txtar.Format(archive)) {
		t.Errorf("the import differs from %s; run the test with -update, and read the diff", name)
	}

	generate(t, m.Dir)
	user := must(os.ReadFile(filepath.Join(m.Dir, "user/user.go")))
	m.Write("moved/user.go", bytes.Replace(user, []byte("/old/v1"), []byte("/out/go/shop/v1"), 1))
	if before, after := m.Go("run", "./user"), m.Go("run", "./moved"); before != after {
		t.Errorf("the old types marshal to\n%s\nand the generated ones to\n%s", before, after)
	}
	m.Go("vet", "./out/...")

	m.Write("wide/user.go", []byte(wideUser))
	if got := m.Go("run", "./wide"); got != "0 spec.half\n" {
		t.Errorf("a uint32 beyond the format int32 gave %q", got)
	}
}

const wideUser = `package main

import (
	"fmt"

	v1 "scratch.example/out/out/go/shop/v1"
)

func main() {
	order := &v1.Order{Spec: v1.OrderSpec{Required: new(true)}}
	order.Name = "a"
	order.Default()
	before := len(order.Validate())
	order.Spec.Half = 1 << 31
	fmt.Println(before, order.Validate()[0].Field)
}
`

const boundUser = `package main

import (
	"fmt"

	old "scratch.example/out/old/v1"
	v1 "scratch.example/out/out/go/shop/v1"
)

func main() {
	var order *old.Order
	order, err := v1.ParseOrder([]byte("{apiVersion: shop.example.com/v1, kind: Order, metadata: {name: a}, spec: {city: Oslo, required: true, rate: 5%}}"))
	fmt.Println(err, order.Spec.Speed, order.Spec.Currency, order.Urgent(), v1.ValidateOrder(order))
	order.Spec.Count = -1
	fmt.Println(v1.ValidateOrder(order)[0].Field)
}
`

func TestBoundTypesStay(t *testing.T) {
	t.Parallel()
	m := module(t, must(txtar.ParseFile("testdata/shop.txtar")))
	_, findings := importGo(t, m.Dir, gen.ImportGoOptions{Packages: []string{"./old/v1"}, Bind: true})
	if strings.Contains(findings, "left-behind") {
		t.Errorf("nothing is left behind, but:\n%s", findings)
	}
	generate(t, m.Dir)
	m.Write("bound/user.go", []byte(boundUser))
	if got, want := m.Go("run", "./bound"), "<nil> Slow  false []\nspec.count\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

const kind = `
import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

type Thing struct {
	metav1.TypeMeta   'json:",inline"'
	metav1.ObjectMeta 'json:"metadata"'
	%s
}
`

func thing(head, fields string) []byte {
	return []byte(strings.ReplaceAll(head+fmt.Sprintf(kind, fields), "'", "`"))
}

func TestBadInputWritesNothing(t *testing.T) {
	t.Parallel()
	const head = "// +groupName=demo.example.com\npackage v1\n"
	for _, c := range []struct {
		name   string
		source []byte
		want   string
	}{
		{"syntax", []byte("package v1\ntype A struct {\n"), "does not compile: syntax error"},
		{"body", []byte("package v1\nfunc f() { missing() }\n"), "types.go:2:12: scratch.example/out/old does not compile: undefined: missing"},
		{"import", []byte("package v1\nimport _ \"scratch.example/out/gone\"\n"), "scratch.example/out/gone"},
		{"nothing", []byte("package v1\n"), "has no exported type"},
		{"folder", nil, "cannot find the Go package"},
		{"group", thing("package v1\n", ""), "+groupName=example.com"},
		{"tag", thing(head, "Size int"), "the field Size has no json tag"},
		{"interface", thing(head, `Value any 'json:"value"'`), "a schema cannot describe any"},
		{"marker", thing(head, "// +kubebuilder:validation:MaxLength=3\nSize int 'json:\"size\"'"), "types.go:10:1: controller-gen refuses this"},
		{"default", thing(head, "// +kubebuilder:default=big\nSize int 'json:\"size\"'"), "does not fit its type"},
	} {
		t.Run(c.name, func(t *testing.T) {
			m := gotest.New(t)
			if c.source != nil {
				m.Write("old/types.go", c.source)
			}
			_, findings, err := gen.ImportGo(m.Dir, gen.ImportGoOptions{Packages: []string{"./old"}})
			if got := fmt.Sprint(err, findings); !strings.Contains(got, c.want) || err == nil && !findings.Failed() {
				t.Errorf("got %s, want a failure with %q", got, c.want)
			}
			for _, written := range must(fs.Glob(os.DirFS(m.Dir), "[ac]*")) {
				t.Errorf("%s was written", written)
			}
		})
	}
}

func TestVersionsShareAResource(t *testing.T) {
	t.Parallel()
	m := gotest.New(t)
	m.Write("old/v1/types.go", bytes.Replace(thing("// +groupName=demo.example.com\npackage v1\n", `Size int32 'json:"size"'`), []byte("type "), []byte("// +kubebuilder:storageversion\ntype "), 1))
	m.Write("old/v1beta1/types.go", []byte("// +groupName=demo.example.com\npackage v1beta1\nimport v1 \"scratch.example/out/old/v1\"\n// +kubebuilder:deprecatedversion\ntype Thing v1.Thing\n"))
	options := gen.ImportGoOptions{Packages: []string{"./old/..."}}
	importGo(t, m.Dir, options)
	generate(t, m.Dir)
	crd := string(must(os.ReadFile(filepath.Join(m.Dir, "out/crd/demo.example.com_things.yaml"))))
	for text, want := range map[string]int{"name: v1beta1": 1, "storage: true": 1, "deprecated: true": 1, "format: int32": 2} {
		if got := strings.Count(crd, text); got != want {
			t.Errorf("the CRD has %q %d times, want %d", text, got, want)
		}
	}

	m.Write("api/v1/types.cue", []byte("package v1\n"))
	if _, findings, err := gen.ImportGo(m.Dir, options); !strings.Contains(fmt.Sprint(findings), "import-overwrite") {
		t.Errorf("an edited file was not protected: %v, %v", err, findings)
	}
	options.Force = true
	importGo(t, m.Dir, options)

	for _, name := range []string{"old/v1/types.go", "old/v1beta1/types.go"} {
		m.Write(name, bytes.ReplaceAll(must(os.ReadFile(filepath.Join(m.Dir, name))), []byte("Thing"), []byte("Renamed")))
	}
	importGo(t, m.Dir, options)
}
