package golang

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"slices"
	"strings"

	"apigen.dev/apigen/gen/internal/emit/golang/gotype"
	"apigen.dev/apigen/gen/internal/fileset"
	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/templates"
)

// Helpers returns copies of the fixed packages that files import, directly or not, with no more in them than is needed.
func Helpers(api *model.API, files []fileset.File) []fileset.File {
	settings := api.Settings
	var copies []fileset.File
	seen := map[string]bool{}
	for queue := slices.Clone(files); len(queue) > 0; queue = queue[1:] {
		for _, importPath := range gotype.Imports(queue[0]) {
			for _, root := range []string{settings.Go.ImportPath, templates.GoImportPath} {
				if dir, own := strings.CutPrefix(importPath, root+"/"); own && !seen[dir] {
					seen[dir] = true
					copied := templatesIn(dir)
					if dir == model.ScalarPackage && settings.Go.Source == nil {
						copied = neededScalars(api, copied)
					}
					copies, queue = append(copies, copied...), append(queue, copied...)
				}
			}
		}
	}
	copies = onlyNeeded(copies, files)
	header, from, to := []byte(gotype.Header(settings)), []byte(`"`+templates.GoImportPath+"/"), []byte(`"`+settings.Go.ImportPath+"/")
	for i, f := range copies {
		copies[i].Data = slices.Concat(header, bytes.ReplaceAll(f.Data, from, to))
	}
	return copies
}

// neededScalars keeps the durations and versions, and each other file that declares a type in use.
func neededScalars(api *model.API, files []fileset.File) []fileset.File {
	var used []string
	for _, pkg := range api.Packages {
		used = append(used, pkg.ScalarTypes()...)
	}
	return slices.DeleteFunc(files, func(f fileset.File) bool {
		if slices.Contains([]string{"scalar.go", "duration.go", "version.go"}, path.Base(f.Path)) {
			return false
		}
		file, _ := parser.ParseFile(token.NewFileSet(), f.Path, f.Data, parser.SkipObjectResolution) // it compiles here
		for n := range ast.Preorder(file) {
			if spec, isType := n.(*ast.TypeSpec); isType && slices.Contains(used, spec.Name.Name) {
				return false
			}
		}
		return true
	})
}

// templatesIn returns the files of a fixed package, or nothing for another folder.
func templatesIn(dir string) (files []fileset.File) {
	names, _ := fs.Glob(templates.Go, path.Join("go", dir, "*.go"))
	for _, name := range names {
		if !strings.HasSuffix(name, "_test.go") {
			text, _ := templates.Go.ReadFile(name)
			files = append(files, fileset.File{Path: strings.TrimPrefix(name, "go/"), Data: text})
		}
	}
	return files
}

// The oldest Go, and the oldest release of Kubernetes' modules, that generated code builds with. The bindings
// of Kubernetes' types describe one version of k8s.io/api, and older ones lack fields.
const (
	OldestGo, OldestModules     = "1.24", "v0.33.0"
	BindingsGo, BindingsModules = "1.26", "v0.37.2"
)

// goMod asks for the oldest versions that the code builds with, so that its users choose.
func goMod(settings model.Settings, types, files []fileset.File) fileset.File {
	uses := func(module string, files []fileset.File) bool {
		return slices.ContainsFunc(files, func(f fileset.File) bool {
			return slices.ContainsFunc(gotype.Imports(f), func(p string) bool { return strings.HasPrefix(p, "k8s.io/"+module+"/") })
		})
	}
	goVersion, version := OldestGo, OldestModules
	if uses("api", types) {
		goVersion, version = BindingsGo, BindingsModules
	}
	var lines []string
	for _, module := range []string{"api", "apiextensions-apiserver", "apimachinery", "client-go"} {
		// The package with the CRDs is not among the files.
		if module == "apimachinery" || uses(module, files) || module == "apiextensions-apiserver" && settings.Go.EmbedCRDs {
			lines = append(lines, "k8s.io/"+module+" "+version)
		}
	}
	requires := lines[0]
	if len(lines) > 1 {
		requires = "(\n\t" + strings.Join(lines, "\n\t") + "\n)"
	}
	text := fmt.Sprintf("%smodule %s\n\ngo %s.0\n\nrequire %s\n", gotype.Header(settings), settings.Go.Module, goVersion, requires)
	return fileset.File{Path: "go.mod", Data: []byte(text)}
}
