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

const (
	module   = "apigen.dev/apigen/"
	internal = "gen/internal/"
)

// layers go from the bottom to the top, by folder. A package imports from the layers below its own,
// and from its own part. A folder that ends in "/*" has one part for each folder inside it.
var layers = [][]string{
	{"schema", "templates", internal + "diag", internal + "parallel"},
	{internal + "fileset", internal + "goedit"},
	{internal + "model"},
	{internal + "kube"},
	{internal + "emit/apischema"}, // what the API documents and the editor schemas share
	{internal + "load", internal + "emit/*"},
	{internal + "tool/*"},
	{"gen"},
	{"cmd"},
	{internal + "testkit"},
}

// seeCUE are the folders that may import CUE's packages.
var seeCUE = []string{internal + "load", internal + "tool/importer", internal + "testkit"}

func within(pkg string, names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return strings.HasPrefix(pkg+"/", name+"/") })
}

// partOf returns the part that holds pkg and its layer, which is -1 for a folder that has none.
func partOf(pkg string) (part string, layer int) {
	for part = pkg; part != "." && part+"/" != internal; part = path.Dir(part) {
		for layer, names := range layers {
			if slices.Contains(names, part) || slices.Contains(names, path.Dir(part)+"/*") {
				return part, layer
			}
		}
	}
	return pkg, -1
}

// mayImport judges an import of the module's own packages.
func mayImport(pkg, imported string) bool {
	part, layer := partOf(pkg)
	otherPart, otherLayer := partOf(imported)
	return part == otherPart || 0 <= otherLayer && otherLayer < layer
}

func TestLayers(t *testing.T) {
	for _, c := range []struct {
		pkg, imported string
		allowed       bool
	}{
		{"emit/crd", "kube/rule", true},
		{"emit/golang/client", "emit/golang/gotype", true},
		{"emit/openapi", "emit/apischema", true},
		{"tool/importer", "load/source", true},
		{"emit/openapi", "emit/crd", false},
		{"emit/crd", "load", false},
		{"tool/lint", "tool/breaking", false},
		{"tool/lint", "testkit/loadtest", false},
		{"model/versions", "kube/rule", false},
		{"tool/lint", "stray", false},
	} {
		if got := mayImport(internal+c.pkg, internal+c.imported); got != c.allowed {
			t.Errorf("%s may import %s: got %v, want %v", c.pkg, c.imported, got, c.allowed)
		}
	}
}

func TestImportsPointOneWay(t *testing.T) {
	seen := 0
	for _, top := range []string{"cmd", "gen", "schema", "templates"} {
		for file, imports := range importsBelow(t, top) {
			pkg := path.Dir(file)
			if _, layer := partOf(pkg); layer < 0 {
				t.Errorf("%s lies in no layer", file)
			}
			for _, imported := range imports {
				seen++
				own, isOwn := strings.CutPrefix(imported, module)
				switch {
				case isOwn && !mayImport(pkg, own):
					t.Errorf("%s imports %s, which lies neither below it nor in its own part", file, own)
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
