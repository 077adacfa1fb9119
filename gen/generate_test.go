package gen

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"apigen.dev/apigen/gen/internal/fileset"
	"apigen.dev/apigen/gen/internal/parallel"
	"apigen.dev/apigen/gen/internal/testkit/loadtest"
)

// newStarter returns the root of a project as Init makes it.
func newStarter(t *testing.T, options InitOptions) string {
	t.Helper()
	root := t.TempDir()
	if _, started, err := Init(root, options); err != nil || !started {
		t.Fatalf("Init: started %v, error %v", started, err)
	}
	return root
}

func generateFiles(t *testing.T, dir string) []File {
	t.Helper()
	output, findings, err := Generate(dir)
	if err != nil || len(findings) > 0 {
		t.Fatalf("Generate: findings %v, error %v", findings, err)
	}
	return output.Files()
}

func TestSameInputSameBytes(t *testing.T) {
	want := generateFiles(t, newStarter(t, InitOptions{}))
	elsewhere := filepath.Join(newStarter(t, InitOptions{}), "api")
	for range 20 {
		if diff := cmp.Diff(want, generateFiles(t, elsewhere), cmp.Comparer(bytes.Equal)); diff != "" {
			t.Fatal(diff)
		}
	}
}

// A file without the mark could never be removed.
func TestEveryFileIsMarked(t *testing.T) {
	root := newStarter(t, InitOptions{})
	files := generateFiles(t, root)
	if len(files) == 0 {
		t.Fatal("no files")
	}
	for _, f := range files {
		if !bytes.Contains(f.Data, []byte(fileset.Mark)) {
			t.Errorf("%s lacks the mark", f.Path)
		}
	}
	if exists(filepath.Join(root, "out")) {
		t.Error("Generate wrote to the disk")
	}
}

// The client is named after the plural, and is printed while the CRD is still being judged.
func TestFindingOutranksAnEmitterThatTrips(t *testing.T) {
	root := loadtest.Dir(t, loadtest.Thing("a?: int", `apigen: resources: Thing: plural: ".a.b"`)+"-- apigen.cue --\ngo: client: true\n")
	if _, findings, err := Generate(root); err != nil || len(findings) != 1 || findings[0].Rule != "crd-name" {
		t.Errorf("got %v and the error %v", findings, err)
	}
}

func TestMissingFolderIsAnError(t *testing.T) {
	if _, _, err := Generate(filepath.Join(newStarter(t, InitOptions{}), "misspelt")); !os.IsNotExist(err) {
		t.Errorf("got %v", err)
	}
}

func TestPanicInAWorkerIsAnError(t *testing.T) {
	err := func() (err error) {
		defer catch(&err)
		parallel.Each(2, func(int) { panic("boom") })
		return nil
	}()
	if err == nil || !strings.Contains(err.Error(), "boom") || strings.Contains(err.Error(), "\n") {
		t.Errorf("want one line with the cause, got %v", err)
	}
}
