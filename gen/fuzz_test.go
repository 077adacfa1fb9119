package gen

import (
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/tools/txtar"

	"apigen.dev/apigen/gen/internal/testkit/loadtest"
)

// FuzzGenerate reaches the emitters, which must cope with all that the loader lets through.
func FuzzGenerate(f *testing.F) {
	paths, _ := filepath.Glob("internal/load/testdata/*.txtar")
	for _, path := range paths {
		if sections := loadtest.Sections(f, path); sections["spec"] != "" {
			f.Add(sections["spec"], sections["decls"])
		}
	}
	f.Fuzz(func(t *testing.T, spec, decls string) {
		dir, schema := t.TempDir(), txtar.Parse([]byte(loadtest.Thing(spec, decls))).Files[0].Data
		if err := os.WriteFile(filepath.Join(dir, "thing.cue"), schema, 0o644); err != nil {
			t.Fatal(err)
		}
		if output, findings, err := Generate(dir); err != nil || (output == nil) != findings.Failed() {
			t.Errorf("got the output %v, the findings %v and the error %v", output != nil, findings, err)
		}
	})
}
