package loadtest

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"apigen.dev/apigen/gen/internal/model"
)

// Archives loads each project in testdata/*.txtar, side by side, and compares its outputs with the
// archive's sections below want/. With update, it rewrites those instead.
func Archives(t *testing.T, update bool, outputs func(*testing.T, *model.API) []txtar.File) {
	paths, err := filepath.Glob("testdata/*.txtar")
	if err != nil || len(paths) == 0 {
		t.Fatal(paths, err)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			archive, err := txtar.ParseFile(path)
			if err != nil {
				t.Fatal(err)
			}
			want := txtar.Format(archive)
			archive.Files = slices.DeleteFunc(archive.Files, func(f txtar.File) bool { return strings.HasPrefix(f.Name, "want/") })
			for _, f := range outputs(t, API(t, string(txtar.Format(archive)))) {
				archive.Files = append(archive.Files, txtar.File{Name: "want/" + f.Name, Data: f.Data})
			}
			if got := txtar.Format(archive); update {
				if err := os.WriteFile(path, got, 0o600); err != nil {
					t.Fatal(err)
				}
			} else if string(got) != string(want) {
				t.Errorf("got:\n%s", got)
			}
		})
	}
}
