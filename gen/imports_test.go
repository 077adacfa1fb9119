package gen

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"
)

const module = "apigen.dev/apigen/"

// layers go from the bottom to the top. A package imports only from its own layer and those below.
// Each name stands for the packages below it too. What is not named shares a layer with the emitters.
var layers = [][]string{
	{"schema", "templates", "gen/internal/diag", "gen/internal/parallel"},
	{"gen/internal/fileset", "gen/internal/goname", "gen/internal/pattern", "gen/internal/semrange"},
	{"gen/internal/model"},
	{"gen/internal/structural"},
	{"gen/internal/rule"},
	{"gen/internal"},
	{"gen/internal/load", "gen/internal/importer"},
	{"gen"},
	{"cmd"},
}

// seeCUE are the packages that may import CUE's.
var seeCUE = []string{"gen/internal/load", "gen/internal/importer"}

func within(pkg string, names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return strings.HasPrefix(pkg+"/", name+"/") })
}

func layerOf(pkg string) int {
	for ; pkg != "."; pkg = path.Dir(pkg) {
		if i := slices.IndexFunc(layers, func(names []string) bool { return slices.Contains(names, pkg) }); i >= 0 {
			return i
		}
	}
	return len(layers)
}

func TestImportsPointOneWay(t *testing.T) {
	seen := 0
	for _, top := range []string{"cmd", "gen", "schema", "templates"} {
		for file, imports := range importsBelow(t, top) {
			pkg := path.Dir(file)
			// A package such as loadtest serves tests, and imports as they do.
			if strings.HasSuffix(pkg, "test") {
				continue
			}
			for _, imported := range imports {
				seen++
				own, isOwn := strings.CutPrefix(imported, module)
				switch {
				case isOwn && layerOf(own) > layerOf(pkg):
					t.Errorf("%s imports %s, which lies above it", file, own)
				case isOwn && strings.HasSuffix(own, "test"):
					t.Errorf("%s imports %s, which is for tests", file, own)
				case within(imported, "cuelang.org") && !within(pkg, seeCUE...):
					t.Errorf("%s imports %s, but only the front end sees CUE", file, imported)
				}
			}
		}
	}
	if seen == 0 {
		t.Fatal("no import was read")
	}
}

// importsBelow maps each Go file below a top folder, but for tests, to its imports.
func importsBelow(t *testing.T, top string) map[string][]string {
	t.Helper()
	imports := map[string][]string{}
	err := fs.WalkDir(os.DirFS(".."), top, func(name string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") || strings.Contains(name, "/testdata/") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path.Join("..", name), nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range file.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value) // the parser has checked it
			imports[name] = append(imports[name], imported)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return imports
}
