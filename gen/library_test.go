package gen_test

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/mod/module"
	modzip "golang.org/x/mod/zip"

	"apigen.dev/apigen/gen"
	"apigen.dev/apigen/gen/internal/testkit/loadtest"
)

// libraryProjects are a library and two operators. They build against the modules that this one requires.
const libraryProjects = `
-- lib/apigen.cue --
sources: ["./common"]
foreignAttributes: ["ui"]
-- lib/common/retry.cue --
package common

import ("apigen.dev/api", "apigen.local/m/limits")

#Tier: "Gold" | "Silver"

#Retry: {
	backoff:  api.#GoDuration | *"5s" @range(min="1s") @ui(slider)
	tier:     #Tier | *"Silver"
	attempts?: int32 & <=limits.most
	jitter?: {percent!: int32 & >0}
	since?: api.#SemVer @range(">=1.0.0")
} @go(RetryPolicy)
-- lib/limits/limits.cue --
package limits

most: 10
-- a/apigen.cue --
libraries: ["example.com/lib"]
go: {applyConfigurations: true, equal: true}
-- a/api/v1/a.cue --
package v1

import ("apigen.dev/api", "example.com/lib/common")

apigen: api.#Package & {group: "a.example.com"}

#Alpha: {api.#Resource, spec!: {retry!: common.#Retry & {attempts?: <=3}, every?: api.#GoDuration}}
-- b/apigen.cue --
libraries: ["example.com/lib"]
-- b/api/v1/b.cue --
package v1

import ("apigen.dev/api", "example.com/lib/common")

apigen: api.#Package & {group: "b.example.com"}

#Beta: {api.#Resource, spec!: {retries?: [string]: common.#Tier, retry!: common.#Retry, timeout?: api.#GoDuration, home?: api.#URL}}
-- b/main.go --
package main

import (
	"fmt"

	av1 "example.com/a/out/go/a/v1"
	bv1 "example.com/b/out/go/b/v1"
	"example.com/lib/out/go/common"
)

func main() {
	a, err := av1.ParseAlpha([]byte("{apiVersion: a.example.com/v1, kind: Alpha, metadata: {name: a}, spec: {every: 1m, retry: {attempts: 3}}}"))
	if err != nil {
		panic(err)
	}
	alike := a.Spec.DeepCopy()
	*alike.Retry.Backoff, alike.Retry.Tier = "5000ms", nil
	fmt.Println(alike.Equal(&a.Spec))

	var retry common.RetryPolicy = a.Spec.Retry
	b := bv1.Beta{Spec: bv1.BetaSpec{Retry: retry, Timeout: a.Spec.Every}}
	b.Name = "b"
	fmt.Println(*b.Spec.Retry.Tier == common.TierSilver, b.Spec.Timeout.Duration(), len(b.Validate()))

	a.Spec.Retry.Attempts, b.Spec.Retry.Attempts = new(int32(4)), new(int32(4))
	*b.DeepCopy().Spec.Retry.Backoff = "1ms"
	fmt.Println(a.Validate()[0].Field, len(b.Validate()))
	*b.Spec.Retry.Backoff = "1ms"
	fmt.Println(b.Validate()[0].Field)
}
`

type workbench struct {
	*testing.T
	dir string
}

// newWorkbench writes the projects, each as a Go module that replaces the others with their folders.
func newWorkbench(t *testing.T) workbench {
	w := workbench{t, loadtest.Dir(t, libraryProjects)}
	t.Setenv("GOPROXY", "off")
	t.Setenv("GOWORK", "")
	own, sums := w.read("../go.mod"), w.read("../go.sum")
	_, requirements, _ := strings.Cut(own, "\n")
	for name, uses := range map[string][]string{"lib": nil, "a": {"lib"}, "b": {"lib", "a"}} {
		text := "module example.com/" + name + "\n" + requirements
		for _, other := range uses {
			text += "require example.com/" + other + " v1.0.0\nreplace example.com/" + other + " => ../" + other + "\n"
		}
		w.write(name+"/go.mod", text)
		w.write(name+"/go.sum", sums)
	}
	return w
}

func (w workbench) must(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

func (w workbench) path(name string) string { return filepath.Join(w.dir, name) }

func (w workbench) read(path string) string {
	text, err := os.ReadFile(path)
	w.must(err)
	return string(text)
}

func (w workbench) write(name, text string) {
	w.must(os.MkdirAll(filepath.Dir(w.path(name)), 0o755))
	w.must(os.WriteFile(w.path(name), []byte(text), 0o644))
}

func (w workbench) goCommand(dir string, args ...string) string {
	w.Helper()
	cmd := exec.Command("go", args...)
	cmd.Dir = w.path(dir)
	out, err := cmd.CombinedOutput()
	if err != nil {
		w.Fatalf("go %s: %v\n%s", strings.Join(args, " "), err, out)
	}
	return string(out)
}

func (w workbench) generate(name string) *gen.Output {
	w.Helper()
	output, findings, err := gen.Generate(w.path(name))
	if err != nil || findings != nil {
		w.Fatalf("%s: %v %v", name, err, findings)
	}
	return output
}

func (w workbench) writeOutput(names ...string) {
	w.Helper()
	for _, name := range names {
		_, _, err := w.generate(name).Write()
		w.must(err)
	}
}

func (w workbench) wantSameOutput(name string) {
	w.Helper()
	if stale, err := w.generate(name).Check(); err != nil || stale != nil {
		w.Errorf("%s: %v %v", name, err, stale)
	}
}

func (w workbench) wantRefusal(name, text string) {
	w.Helper()
	_, findings, err := gen.Generate(w.path(name))
	if err != nil || !findings.Failed() || !strings.Contains(findings[0].Message, text) || findings[0].Line == 0 || !strings.HasPrefix(findings[0].File, w.path(name)) {
		w.Errorf("%s: want %q at a line of the project, got %v %v", name, text, err, findings)
	}
}

func TestTwoOperatorsVendorALibrary(t *testing.T) {
	w := newWorkbench(t)
	w.writeOutput("lib", "a", "b")
	const want = "true\ntrue 1m0s 0\nspec.retry.attempts 0\nspec.retry.backoff\n"
	if got := w.goCommand("b", "run", "."); got != want {
		t.Errorf("the program prints\n%swant\n%s", got, want)
	}
	for _, copied := range []string{"a/out/go/common", "a/out/go/lib", "a/out/go/scalar", "b/out/go/scalar"} {
		if _, err := os.Stat(w.path(copied)); err == nil {
			t.Errorf("%s is a copy of the library's", copied)
		}
	}
	w.goCommand("a", "mod", "vendor")
	w.goCommand("b", "mod", "vendor")
	w.must(os.RemoveAll(w.path("lib")))
	w.wantSameOutput("a")
	w.wantSameOutput("b")
	// Compiling the vendored Kubernetes would take minutes, and show nothing more.
	w.goCommand("b", "list", "-mod=vendor", "-deps", "./...")
}

func TestLibraryIsFoundWhereGoFindsIt(t *testing.T) {
	w := newWorkbench(t)
	w.writeOutput("lib", "a")
	const bare = "module example.com/a\ngo 1.26.0\n"
	w.write("lib/go.mod", "module example.com/lib\ngo 1.26.0\n")
	w.write("a/go.mod", bare)
	w.wantRefusal("a", `run "go get example.com/lib"`)

	w.write("go.work", "go 1.26.0\nuse (\n./a\n./lib\n)\n")
	w.wantSameOutput("a")
	w.must(os.Remove(w.path("go.work")))

	var packed bytes.Buffer
	w.must(modzip.CreateFromDir(&packed, module.Version{Path: "example.com/lib", Version: "v1.0.0"}, w.path("lib")))
	w.write("proxy/example.com/lib/@v/v1.0.0.zip", packed.String())
	w.write("proxy/example.com/lib/@v/v1.0.0.mod", w.read(w.path("lib/go.mod")))
	w.write("proxy/example.com/lib/@v/v1.0.0.info", `{"Version": "v1.0.0"}`)
	w.must(os.RemoveAll(w.path("lib")))
	w.write("a/go.mod", bare+"require example.com/lib v1.0.0\n")
	t.Setenv("GOMODCACHE", w.path("cache"))
	t.Setenv("GOPROXY", "file://"+filepath.ToSlash(w.path("proxy")))
	t.Setenv("GOSUMDB", "off")
	t.Setenv("GOFLAGS", "-modcacherw")
	w.wantRefusal("a", `run "go mod download example.com/lib"`)
	w.goCommand("a", "mod", "download", "example.com/lib")
	w.wantSameOutput("a")
}

func TestLibraryFaults(t *testing.T) {
	w := newWorkbench(t)
	w.write("a/api/v1/more.cue", "package v1\nimport \"example.com/lib/common\"\n#Wrong: common.#Retry & {tier: int}\n")
	w.wantRefusal("a", "int")
	w.must(os.Remove(w.path("a/api/v1/more.cue")))

	w.write("lib/limits/limits.cue", "package limits\nmost: missing\n")
	w.wantRefusal("a", "it has an error of its own")
	w.write("lib/limits/limits.cue", "package limits\nmost: 10\n")

	w.write("lib/apigen.cue", `libraries: ["example.com/lib"]`)
	w.wantRefusal("a", "among its own libraries")
	w.write("lib/apigen.cue", `sources: ["./common"], foreignAttributes: ["ui"]`)

	// An operator is a library too. Its kinds are types here, and its libraries come along.
	w.write("b/apigen.cue", `libraries: ["example.com/a"]`)
	w.write("b/api/v1/more.cue", "package v1\nimport a \"example.com/a/api/v1\"\n#Both: alpha?: a.#Alpha\n")
	w.writeOutput("lib", "a", "b")
	if crds, _ := filepath.Glob(w.path("b/out/crd/*_*.yaml")); len(crds) != 1 {
		t.Errorf("b has the CRDs %v", crds)
	}
	w.goCommand("b", "build", "./out/...")
}
