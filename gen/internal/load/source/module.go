// Package source reads CUE files into packages, and says what an identifier refers to.
//
// It stands in for cue/load, which parses a file before any limit can be checked, replaces bad UTF-8 in
// silence, and merges a stale vocabulary on disk into the one that apigen serves. Nothing here
// evaluates CUE or uses the network.
package source

import (
	"bytes"
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/token"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/parallel"
)

const (
	// DefaultModule is the path of a project that has no cue.mod.
	DefaultModule = "apigen.local/m"
	// Builtin starts the import paths that apigen serves from its binary.
	Builtin = "apigen.dev/"
	// OwnBindings is where a project keeps bindings that replace apigen's for Kubernetes.
	OwnBindings = "cue.mod/usr/" + Builtin + "k8s"
)

// A Module is the CUE module that holds a project.
type Module struct {
	// Dir holds cue.mod, or else is the project's root.
	Dir string
	// Path has no major version.
	Path string

	main      *tree
	libraries []library
	// trees are the modules that have been opened, by folder, and homes that of each package.
	trees map[string]*tree
	homes map[*Package]*tree

	root  string
	found *diag.List
	// err is the first failure to read. Loading goes on without that file.
	err      error
	folders  map[string][]entry
	packages map[string]*Package
	files    map[*token.File]*file
	locals   map[*ast.StructLit]map[string]*Decl
	lets     map[*ast.LetClause]*Decl
	imports  map[*ast.ImportSpec]*Package
	// searched counts the names that have been compared for a suggestion.
	searched int
}

// An entry is a file of which only the package clause has been read.
type entry struct {
	file
	pkgName string
}

// Open finds the module of the project at root. Findings go to found, now and later.
func Open(root string, found *diag.List) *Module {
	m := &Module{
		Dir: root, root: root, found: found, trees: map[string]*tree{}, homes: map[*Package]*tree{},
		folders: map[string][]entry{}, packages: map[string]*Package{}, files: map[*token.File]*file{},
		locals: map[*ast.StructLit]map[string]*Decl{}, lets: map[*ast.LetClause]*Decl{}, imports: map[*ast.ImportSpec]*Package{},
	}
	if dir, ok := Nearest(root, "cue.mod/module.cue"); ok {
		m.Dir = dir
	}
	m.main = m.openTree(m.Dir, "")
	m.Path = m.main.path
	return m
}

// Nearest returns the nearest folder at or above dir that has the named file. It does not leave a
// git repository.
func Nearest(dir, name string) (string, bool) {
	for ; !Exists(filepath.Join(dir, name)); dir = filepath.Dir(dir) {
		if dir == filepath.Dir(dir) || Exists(filepath.Join(dir, ".git")) {
			return "", false
		}
	}
	return dir, true
}

// Exists reports whether there is a file or folder at path.
func Exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// Err returns the first failure to read a file or folder.
func (m *Module) Err() error { return m.err }

// display returns the name of a file in messages.
func (m *Module) display(path string) string {
	if rel, err := filepath.Rel(m.root, path); err == nil {
		path = rel
	}
	return filepath.ToSlash(path)
}

func (m *Module) read(fsys fs.FS, path, name string) *file {
	f, err := readFile(fsys, path, name, m.found)
	if err != nil {
		m.err = cmp.Or(m.err, err)
		return nil
	}
	if f.text == nil {
		return nil
	}
	return f
}

// parse parses files side by side, and reports whether all were sound. It takes along the builtin
// packages that they import, which would else be parsed one at a time.
func (m *Module) parse(files []*file) bool {
	files = m.withBuiltins(slices.DeleteFunc(slices.Clone(files), func(f *file) bool { return f.syntax != nil }))
	found := make([]diag.List, len(files))
	parallel.HeaviestFirst(len(files), func(i int) int { return len(files[i].text) }, func(i int) { found[i] = files[i].parseSchema() })
	all := slices.Concat(found...)
	*m.found = append(*m.found, all...)
	return !all.Failed()
}

// folder lists the CUE files in one folder that CUE's own tools would load. key names the folder in
// messages.
func (m *Module) folder(fsys fs.FS, key string) []entry {
	if entries, done := m.folders[key]; done {
		return entries
	}
	names, err := fs.ReadDir(fsys, ".")
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		m.err = cmp.Or(m.err, err)
	}
	var entries []entry
	for _, name := range names {
		if !IsSchemaFile(name.Name()) || name.IsDir() {
			continue
		}
		if f := m.read(fsys, name.Name(), path.Join(key, name.Name())); f != nil {
			entries = append(entries, entry{*f, packageName(f)})
		}
	}
	m.folders[key] = entries
	return entries
}

// PackagesIn returns the packages in a folder of the module. Unless all is set, it passes over those
// that never mention apigen, since a repository may hold CUE for other purposes.
func (m *Module) PackagesIn(dir string, all bool) (packages []*Package) {
	for _, e := range m.folderOf(m.main, m.main.rel(dir)) {
		switch {
		case e.pkgName == "_" || !all && !bytes.Contains(e.text, []byte("apigen")):
		case e.pkgName != "":
			if p := m.packageOf(m.main, m.main.rel(dir), e.pkgName); !slices.Contains(packages, p) {
				packages = append(packages, p)
			}
		case path.Base(e.name) != "apigen.cue" && m.parse([]*file{&e.file}) && len(e.syntax.Decls) > 0:
			m.found.Errorf(Pos(e.syntax.Decls[0].Pos()), "no-package", `the file has no package clause, so CUE ignores it; start it with "package %s"`, filepath.Base(dir))
		}
	}
	return packages
}

// HasOwnBindings reports whether the module's bindings for Kubernetes replace apigen's.
func (m *Module) HasOwnBindings() bool { return Exists(filepath.Join(m.Dir, OwnBindings)) }

// File returns a file without a package clause as a package, or nil if it cannot be read.
func (m *Module) File(path string) *Package {
	f := m.read(os.DirFS(filepath.Dir(path)), filepath.Base(path), m.display(path))
	if f == nil {
		return nil
	}
	return m.loadPackage(f.name, "", []entry{{file: *f}})
}
