package source

import (
	"cmp"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/mod/modfile"

	"apigen.dev/apigen/gen/internal/diag"
)

const moduleFile = "cue.mod/module.cue"

// A tree is the files of one CUE module: the project's, a library's, or one from a registry.
type tree struct {
	dir string
	// path and major are what the module calls itself.
	path, major string
	// name starts the paths of its packages, and suffix ends them. They keep it apart from other trees.
	name, suffix string
	// shown stands for dir in messages. It is empty where the author can edit the files.
	shown string
	// spec is the module file, or nil, and deps what has been read from it.
	spec *file
	deps *dependencies
}

func (m *Module) openTree(dir, shown string) *tree {
	if m.trees[dir] != nil {
		return m.trees[dir]
	}
	t := &tree{dir: dir, shown: shown, path: DefaultModule, major: "v0"}
	m.trees[dir] = t
	if Exists(filepath.Join(dir, moduleFile)) {
		m.readModuleFile(t)
	}
	t.name = t.path
	return t
}

func (m *Module) readModuleFile(t *tree) {
	f := m.read(os.DirFS(t.dir), moduleFile, m.nameIn(t, moduleFile))
	if f == nil || !m.parse([]*file{f}) {
		return
	}
	parsed, err := modfile.ParseLegacy(f.text, f.name)
	if err != nil {
		m.found.Errorf(diag.Pos{File: f.name, Line: 1, Col: 1}, "module", "%v", err)
		return
	}
	own := ast.ParseImportPath(parsed.Module)
	t.spec, t.path, t.major = f, cmp.Or(own.Path, t.path), cmp.Or(own.Version, t.major)
}

// rel returns an absolute folder as one of the tree, with slashes.
func (t *tree) rel(dir string) string {
	rel, _ := filepath.Rel(t.dir, dir) // both are absolute
	return filepath.ToSlash(rel)
}

// below returns the folder in which the module with that path would have a package.
func below(modulePath, importPath string) (rel string, inside bool) {
	rest, inside := strings.CutPrefix(importPath+"/", modulePath+"/")
	return path.Clean(rest), inside
}

// nameIn returns the name in messages of a tree's file or folder.
func (m *Module) nameIn(t *tree, rel string) string {
	if t.shown != "" {
		return path.Join("<"+t.shown+">", rel)
	}
	return m.display(filepath.Join(t.dir, rel))
}

func (m *Module) folderOf(t *tree, rel string) []entry {
	return m.folder(os.DirFS(filepath.Join(t.dir, rel)), m.nameIn(t, rel))
}

// withParents returns nil unless a folder has a file of the package. Then, as in CUE, the package has
// those in the folders above as well.
func (m *Module) withParents(t *tree, rel, name string) (entries []entry) {
	if !hasPackage(m.folderOf(t, rel), name) {
		return nil
	}
	// A folder that sources names may lie outside the module, and then stands alone.
	for ; rel != "." && filepath.IsLocal(rel); rel = path.Dir(rel) {
		entries = slices.Concat(m.folderOf(t, rel), entries)
	}
	return slices.Concat(m.folderOf(t, rel), entries)
}

// packageOf returns the package in a folder of a module, or nil.
func (m *Module) packageOf(t *tree, rel, name string) *Package {
	return m.loadIn(t, path.Join(t.name, rel)+t.suffix, name, m.withParents(t, rel, name))
}

// vendored returns the package that a module keeps under its cue.mod, or nil.
func (m *Module) vendored(t *tree, wanted ast.ImportPath) *Package {
	var entries []entry
	for _, top := range []string{"cue.mod/gen", "cue.mod/pkg", "cue.mod/usr"} {
		entries = append(entries, m.folderOf(t, path.Join(top, wanted.Path))...)
	}
	if t != m.main {
		wanted.Path = path.Join(t.name, "cue.mod", wanted.Path)
	}
	return m.loadIn(t, wanted.Path, wanted.Qualifier, entries)
}

func (m *Module) loadIn(t *tree, path, name string, entries []entry) *Package {
	if !hasPackage(entries, name) {
		return nil
	}
	p := m.loadPackage(path, name, entries)
	m.homes[p] = t
	return p
}

// Inherits reports whether p has all the files of a package in a folder above it.
func (p *Package) Inherits(above *Package) bool {
	return p != above && p.Name == above.Name && strings.HasPrefix(p.Path, above.Path+"/")
}

func hasPackage(entries []entry, name string) bool {
	return slices.ContainsFunc(entries, func(e entry) bool { return e.pkgName == name })
}

// IsForeign reports whether a package is another module's, so that the author cannot rename it.
func (m *Module) IsForeign(p *Package) bool {
	return m.homes[p] != m.main || strings.Contains(p.files[0].name, "cue.mod/")
}
