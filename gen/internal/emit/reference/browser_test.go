//go:build e2e

package reference

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"apigen.dev/apigen/gen/internal/model"
)

// TestInBrowser runs testdata/browser/page.test.js on four pages. It needs Node.js, and Chromium on PATH or
// in CHROME.
func TestInBrowser(t *testing.T) {
	chromium, err := exec.LookPath(cmp.Or(os.Getenv("CHROME"), "chromium"))
	if err != nil {
		t.Fatalf("install Chromium, or name it in CHROME: %v", err)
	}
	dir := t.TempDir()
	for name, api := range map[string]*model.API{"backup": fixture(t, "backup"), "hostile": fixture(t, "hostile"), "routes": fixture(t, "routes"), "large": tangle(t, 2000)} {
		if err := os.WriteFile(filepath.Join(dir, name+".html"), []byte(emit(t, api)["index.html"]), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.CopyFS(dir, os.DirFS("testdata/browser")); err != nil {
		t.Fatal(err)
	}
	for _, args := range [][]string{{"npm", "ci", "--no-audit", "--no-fund"}, {"node", "--test", "--test-reporter=spec", "page.test.js"}} {
		cmd := exec.CommandContext(t.Context(), args[0], args[1:]...)
		cmd.Dir, cmd.Env = dir, append(os.Environ(), "CHROME="+chromium)
		out, err := cmd.CombinedOutput()
		if t.Logf("%s", out); err != nil {
			t.Fatalf("%s: %v", args[0], err)
		}
	}
}
