package inplace

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"apigen.dev/apigen/gen/internal/tool/importer/gosrc"
)

func TestPackagesThatNeverCompiledHideNoBreak(t *testing.T) {
	root := t.TempDir()
	files := map[string]string{"go.mod": "module example.com/m\n\ngo 1.24\n", "api/a.go": "package api\n\ntype Gone int\n"}
	for i := range mostErrors {
		files[fmt.Sprintf("user%d/a.go", i)] = "package user\n\nimport \"example.com/m/api\"\n\nvar _ api.Missing\n"
	}
	for name, text := range files {
		name = filepath.Join(root, name)
		must(t, os.MkdirAll(filepath.Dir(name), 0o700))
		must(t, os.WriteFile(name, []byte(text), 0o600))
	}
	var plan Plan
	must(t, plan.Put(filepath.Join(root, "api/a.go"), []byte("package api\n")))
	found, err := plan.Check(root, []gosrc.Moved{{Path: "example.com/m/api"}}, func(string) {})
	if must(t, err); !found.Failed() || !strings.Contains(fmt.Sprint(found), "Gone: removed") {
		t.Errorf("got %v, want the removal refused", found)
	}
}
