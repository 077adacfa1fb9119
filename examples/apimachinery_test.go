//go:build e2e

package examples_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"apigen.dev/apigen/gen"
)

// TestOldestLibraries builds all the Go of the examples, clients included, with the oldest Go language
// and Kubernetes libraries that the manual promises. out/ itself is built with the newest.
func TestOldestLibraries(t *testing.T) {
	dir := t.TempDir()
	for _, example := range []string{"backup", "monitoring"} {
		if err := os.CopyFS(filepath.Join(dir, "examples", example), os.DirFS(example)); err != nil {
			t.Fatal(err)
		}
	}
	// The examples' own tests import this repository's out/.
	tests, _ := filepath.Glob(filepath.Join(dir, "examples/*/*_test.go"))
	for _, test := range tests {
		if err := os.Remove(test); err != nil {
			t.Fatal(err)
		}
	}
	settings, err := os.ReadFile("../apigen.cue")
	if err != nil {
		t.Fatal(err)
	}
	const goMod = `module example.com/oldest

go 1.24.0

require (
	k8s.io/apiextensions-apiserver v0.33.0
	k8s.io/apimachinery v0.33.0
	k8s.io/client-go v0.33.0
)
`
	for name, data := range map[string][]byte{"apigen.cue": settings, "go.mod": []byte(goMod)} {
		if err := os.WriteFile(filepath.Join(dir, name), data, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	output, findings, err := gen.Generate(dir)
	if err == nil && !findings.Failed() {
		_, findings, err = output.Write()
	}
	if err != nil || findings.Failed() {
		t.Fatal(findings, err)
	}
	run := func(args ...string) string {
		cmd := exec.Command("go", args...)
		cmd.Dir = dir
		out, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("go %v: %v\n%s", args, err, out)
		}
		return string(out)
	}
	run("mod", "tidy")
	run("vet", "./...")
	if got := run("list", "-m", "-f", "{{.Version}} {{.GoVersion}}", "example.com/oldest", "k8s.io/apimachinery"); got != " 1.24.0\nv0.33.0 1.24.0\n" {
		t.Errorf("the module did not stay on the oldest versions:\n%s", got)
	}
}
