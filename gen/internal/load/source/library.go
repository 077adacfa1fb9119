package source

import (
	"cmp"
	"path"
	"path/filepath"
	"strings"

	"cuelang.org/go/cue/ast"
)

// A library is an apigen project among the Go dependencies. Its packages are imported by its Go import
// path, or by the path of its CUE module.
type library struct {
	*tree
	importPath string
	// root is the project's folder in the tree.
	root string
}

// AddLibrary makes the packages of the project at root importable. moduleDir is the folder of its CUE module.
func (m *Module) AddLibrary(importPath, root, moduleDir string) {
	known := m.trees[moduleDir] != nil
	t := m.openTree(moduleDir, importPath)
	if !known && (t.path == DefaultModule || t.path == m.Path) {
		t.name = importPath
	}
	m.libraries = append(m.libraries, library{t, importPath, t.rel(root)})
}

func (m *Module) fromLibrary(wanted ast.ImportPath) (p *Package) {
	for _, lib := range m.libraries {
		if rel, inside := below(lib.importPath, wanted.Path); inside && p == nil {
			p = m.packageOf(lib.tree, path.Join(lib.root, rel), wanted.Qualifier)
		}
		if rel, inside := below(lib.name, wanted.Path); inside && p == nil {
			p = m.packageOf(lib.tree, rel, wanted.Qualifier)
		}
	}
	return p
}

// Place is the same for a package in each project that loads it.
func (m *Module) Place(p *Package) string {
	t := m.homes[p]
	if t == nil {
		return p.Path
	}
	return filepath.Join(t.dir, m.pathIn(t, p.files[len(p.files)-1].name))
}

// pathIn is the inverse of nameIn.
func (m *Module) pathIn(t *tree, name string) string {
	if t.shown != "" {
		return strings.TrimPrefix(name, "<"+t.shown+">/")
	}
	return t.rel(filepath.Join(m.root, name))
}

// Texts returns the module's own files that have been read, by their paths in it. The settings are
// among them even if there are none, since they mark the project's folder.
func (m *Module) Texts(settings string) map[string][]byte {
	texts := map[string][]byte{m.main.rel(settings): nil}
	if m.main.spec != nil {
		texts[moduleFile] = m.main.spec.text
	}
	for _, p := range m.packages {
		for _, f := range p.files {
			if rel := m.pathIn(m.main, f.name); cmp.Or(m.homes[p], m.main) == m.main && !strings.HasPrefix(f.name, "<") && filepath.IsLocal(rel) {
				texts[rel] = f.text
			}
		}
	}
	return texts
}
