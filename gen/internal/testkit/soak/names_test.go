package soak_test

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"apigen.dev/apigen/gen"
	"apigen.dev/apigen/gen/internal/testkit/gotest"
	"apigen.dev/apigen/gen/internal/testkit/soak"
)

var groups = flag.Int("groups", 8, "how many API groups with awkward names to draw")

// TestNamesCompile puts all groups into one project, so that they share the copied packages.
func TestNamesCompile(t *testing.T) {
	module := gotest.New(t)
	module.Write("apigen.cue", []byte(soak.NamedSettings))
	for i := range uint64(*groups) {
		for _, file := range txtar.Parse([]byte(soak.Named(*firstSeed + i))).Files {
			module.Write(file.Name, file.Data)
		}
	}
	for refused := 0; ; {
		output, findings, err := gen.Generate(module.Dir)
		if err != nil {
			t.Fatal(err)
		}
		if output != nil {
			if _, findings, err := output.Write(); err != nil || findings.Failed() {
				t.Fatal(findings, err)
			}
			t.Logf("%d groups, of which %d were refused", *groups, refused)
			break
		}
		if refused += removeRefused(t, module.Dir, findings); refused > *groups*3/4 {
			t.Fatalf("apigen has refused %d groups", refused)
		}
	}
	module.Go("build", "-gcflags="+gotest.ImportPath+"/...=-N -l -dwarf=false", "./...")
}

// removeRefused removes each group that has an error, which must be at one of its lines.
func removeRefused(t *testing.T, root string, findings gen.Findings) int {
	t.Helper()
	removed := map[string]bool{}
	for _, f := range findings {
		if f.Severity != gen.Error {
			continue
		}
		if t.Log(strings.ReplaceAll(f.String(), root, "")); f.Line == 0 || filepath.Base(f.File) != "api.cue" {
			t.Fatal("that error is at no line of the API")
		}
		dir := filepath.Dir(filepath.Dir(f.File))
		if err := os.RemoveAll(dir); err != nil {
			t.Fatal(err)
		}
		removed[dir] = true
	}
	return len(removed)
}
