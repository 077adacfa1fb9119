package source

import (
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"cuelang.org/go/cue/ast"

	"apigen.dev/apigen/schema"
)

// Import returns the package with an import path, or nil if there is none.
func (m *Module) Import(importPath string) *Package {
	p, _ := m.find(m.main, importPath)
	return p
}

// importer returns the tree of the file that has an import.
func (m *Module) importer(spec *ast.ImportSpec) *tree {
	return cmp.Or(m.homes[m.files[spec.Pos().File()].pkg], m.main)
}

func (m *Module) importAt(spec *ast.ImportSpec, importPath string) *Package {
	p, _ := m.find(m.importer(spec), importPath)
	return p
}

// whyMissing words the failure of importAt.
func (m *Module) whyMissing(spec *ast.ImportSpec, importPath string) string {
	_, err := m.find(m.importer(spec), importPath)
	if err == nil {
		err = fmt.Errorf(`this module's packages start with %q, and apigen's are %sapi and %[2]sk8s/GROUP/VERSION; for another module's, run "cue mod tidy", put it under cue.mod/pkg, or name it under libraries in apigen.cue`, m.Path, Builtin)
	}
	return fmt.Sprintf("cannot find package %q; %v", importPath, err)
}

// find takes the first place that has the package. CUE would refuse one that is in several.
func (m *Module) find(from *tree, importPath string) (*Package, error) {
	wanted := ast.ParseImportPath(importPath)
	if !fs.ValidPath(wanted.Path) {
		return nil, nil
	}
	rel, isOwn := below(from.path, wanted.Path)
	own := func() *Package {
		if !isOwn {
			return nil
		}
		return m.packageOf(from, rel, wanted.Qualifier)
	}
	if wanted.Version == "" || wanted.Version == from.major {
		if p := own(); p != nil {
			return p, nil
		}
	}
	if strings.HasPrefix(wanted.Path, Builtin) {
		return m.builtin(wanted), nil
	}
	if p := m.fromLibrary(wanted); p != nil {
		return p, nil
	}
	for _, t := range slices.Compact([]*tree{from, m.main}) {
		if p := m.vendored(t, wanted); p != nil {
			return p, nil
		}
	}
	p, err := m.fromRegistry(from, wanted)
	if p == nil && err == nil {
		p = own() // whatever the major version
	}
	return p, err
}

func (m *Module) builtin(wanted ast.ImportPath) *Package {
	rest := strings.TrimPrefix(wanted.Path, Builtin)
	if strings.HasPrefix(rest, "k8s/") && m.HasOwnBindings() {
		return m.loadPackage(wanted.Path, wanted.Qualifier, m.folderOf(m.main, path.Join("cue.mod/usr", wanted.Path)))
	}
	sub, _ := fs.Sub(schema.FS, rest) // the path is valid
	return m.loadPackage(wanted.Path, wanted.Qualifier, m.folder(sub, "<builtin>/"+wanted.Path))
}
