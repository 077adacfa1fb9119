//go:build e2e

package gen_test

import (
	"bytes"
	"go/types"
	"os"
	"os/exec"
	"strings"
	"testing"

	"golang.org/x/exp/apidiff"
	"golang.org/x/tools/go/packages"

	"apigen.dev/apigen/gen"
)

// lastRelease is the commit whose Go API every later one keeps.
const lastRelease = "d6fc15f"

func TestReleasedGenStillCompiles(t *testing.T) {
	compatible(t, exported(t, checkOut(t), "./gen"), exported(t, "..", "./gen"))
}

func TestReleasedSchemasKeepTheirGoAPI(t *testing.T) {
	dir := checkOut(t)
	before := exported(t, dir, "./out/go/...")
	output, findings, err := gen.Generate(dir)
	if err != nil || findings.Failed() {
		t.Fatal(err, findings)
	}
	if _, findings, err := output.Write(); err != nil || findings.Failed() {
		t.Fatal(err, findings)
	}
	compatible(t, before, exported(t, dir, "./out/go/..."))
}

// checkOut returns a folder with the files of the last release.
func checkOut(t *testing.T) string {
	t.Helper()
	if exec.CommandContext(t.Context(), "git", "cat-file", "-e", lastRelease).Run() != nil {
		t.Skipf("this copy lacks the commit %s; a shallow clone needs git fetch --unshallow", lastRelease)
	}
	archive, err := exec.CommandContext(t.Context(), "git", "-C", "..", "archive", lastRelease).Output()
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	unpack := exec.CommandContext(t.Context(), "tar", "-x", "-C", dir)
	unpack.Stdin, unpack.Stderr = bytes.NewReader(archive), os.Stderr
	if err := unpack.Run(); err != nil {
		t.Fatal(err)
	}
	return dir
}

func exported(t *testing.T, dir, pattern string) *apidiff.Module {
	t.Helper()
	loaded, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedTypes, Dir: dir}, pattern)
	if err != nil || len(loaded) == 0 || packages.PrintErrors(loaded) > 0 {
		t.Fatalf("cannot load %s: %v", pattern, err)
	}
	var public []*types.Package
	for _, p := range loaded {
		if !strings.Contains(p.PkgPath+"/", "/internal/") {
			public = append(public, p.Types)
		}
	}
	return &apidiff.Module{Path: "apigen.dev/apigen", Packages: public}
}

func compatible(t *testing.T, before, after *apidiff.Module) {
	t.Helper()
	for _, change := range apidiff.ModuleChanges(before, after).Changes {
		if !change.Compatible {
			t.Error(change.Message)
		}
	}
}
