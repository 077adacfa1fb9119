package source

import (
	"bytes"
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
	if m.isReplaced(wanted.Path) {
		return m.loadPackage(wanted.Path, wanted.Qualifier, m.folderOf(m.main, path.Join("cue.mod/usr", wanted.Path)))
	}
	return m.loadPackage(wanted.Path, wanted.Qualifier, m.builtinFolder(wanted.Path))
}

func (m *Module) isReplaced(importPath string) bool {
	return strings.HasPrefix(importPath, Builtin+"k8s/") && m.HasOwnBindings()
}

func (m *Module) builtinFolder(importPath string) []entry {
	sub, _ := fs.Sub(schema.FS, strings.TrimPrefix(importPath, Builtin)) // the path is valid
	entries := m.folder(sub, "<builtin>/"+importPath)
	for i := range entries {
		entries[i].embedded = true
	}
	return entries
}

// withBuiltins adds the unparsed files of the builtin packages that files name, and those name in turn.
// It goes by the text, since a wrong guess costs only time.
func (m *Module) withBuiltins(files []*file) []*file {
	seen := map[string]bool{}
	for i := 0; i < len(files); i++ {
		for _, after := range bytes.Split(files[i].text, []byte(`"`+Builtin))[1:] {
			rest, _, _ := bytes.Cut(after, []byte(`"`))
			dir := string(rest)
			if seen[dir] {
				continue
			}
			seen[dir] = true
			if info, err := fs.Stat(schema.FS, dir); err != nil || !info.IsDir() || m.isReplaced(Builtin+dir) {
				continue
			}
			entries := m.builtinFolder(Builtin + dir)
			for j := range entries {
				if f := &entries[j].file; f.syntax == nil {
					files = append(files, f)
				}
			}
		}
	}
	return files
}
