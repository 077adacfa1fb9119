// Package source reads CUE files into packages, and says what an identifier refers to.
//
// It stands in for cue/load, which parses a file before any limit can be checked, mends bad UTF-8 in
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
	"strings"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/parser"
	"cuelang.org/go/cue/token"
	"cuelang.org/go/mod/modfile"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/parallel"
	"apigen.dev/apigen/schema"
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
}

// An entry is a file of which only the package clause has been read.
type entry struct {
	file
	pkgName string
}

// Open finds the module of the project at root. Findings go to found, now and later.
func Open(root string, found *diag.List) *Module {
	m := &Module{
		Dir: root, Path: DefaultModule, root: root, found: found,
		folders: map[string][]entry{}, packages: map[string]*Package{}, files: map[*token.File]*file{},
		locals: map[*ast.StructLit]map[string]*Decl{}, lets: map[*ast.LetClause]*Decl{}, imports: map[*ast.ImportSpec]*Package{},
	}
	if dir, ok := Nearest(root, "cue.mod/module.cue"); ok {
		m.Dir = dir
		m.readModuleFile()
	}
	return m
}

// Nearest returns the nearest folder at or above dir that has the named file. It does not leave a
// git repository.
func Nearest(dir, name string) (string, bool) {
	for ; !exists(filepath.Join(dir, name)); dir = filepath.Dir(dir) {
		if dir == filepath.Dir(dir) || exists(filepath.Join(dir, ".git")) {
			return "", false
		}
	}
	return dir, true
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// Err returns the first failure to read a file or folder.
func (m *Module) Err() error { return m.err }

func (m *Module) readModuleFile() {
	f := m.read(os.DirFS(m.Dir), "cue.mod/module.cue", m.display(filepath.Join(m.Dir, "cue.mod/module.cue")))
	if f == nil || !m.parse([]*file{f}) {
		return
	}
	parsed, err := modfile.ParseLegacy(f.text, f.name)
	if err != nil {
		m.found.Errorf(diag.Pos{File: f.name, Line: 1, Col: 1}, "module", "%v", err)
		return
	}
	m.Path = cmp.Or(ast.ParseImportPath(parsed.Module).Path, DefaultModule)
}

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

// parse parses files side by side, and reports whether all were sound.
func (m *Module) parse(files []*file) bool {
	found := make([]diag.List, len(files))
	parallel.Each(len(files), func(i int) { found[i] = files[i].parse() })
	all := slices.Concat(found...)
	*m.found = append(*m.found, all...)
	return len(all) == 0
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

func (m *Module) folderOnDisk(dir string) []entry { return m.folder(os.DirFS(dir), m.display(dir)) }

// IsSchemaFile reports whether CUE's tools would load a file of that name as part of a package.
func IsSchemaFile(name string) bool {
	return strings.HasSuffix(name, ".cue") && name[0] != '.' && name[0] != '_' &&
		!strings.HasSuffix(name, "_tool.cue") && !strings.HasSuffix(name, "_test.cue")
}

// packageName returns "" for a file that belongs to no package.
func packageName(f *file) string {
	// What does not parse this far is reported if the file turns out to matter.
	header, _ := parser.ParseFile(f.name, f.text, parser.PackageClauseOnly)
	if header == nil {
		return ""
	}
	for _, decl := range header.Decls {
		if attr, ok := decl.(*ast.Attribute); ok && attr.Name() == "ignore" {
			return "_"
		}
	}
	return header.PackageName()
}

// PackagesIn returns the packages in a folder of the module. Unless all is set, it passes over those
// that never mention apigen, since a repository may hold CUE for other purposes.
func (m *Module) PackagesIn(dir string, all bool) (packages []*Package) {
	for _, e := range m.folderOnDisk(dir) {
		switch {
		case e.pkgName == "_" || !all && !bytes.Contains(e.text, []byte("apigen")):
		case e.pkgName != "":
			if p := m.ownPackage(dir, e.pkgName); !slices.Contains(packages, p) {
				packages = append(packages, p)
			}
		case path.Base(e.name) != "apigen.cue" && m.parse([]*file{&e.file}) && len(e.syntax.Decls) > 0:
			m.found.Errorf(Pos(e.syntax.Decls[0].Pos()), "no-package", `the file has no package clause, so CUE ignores it; start it with "package %s"`, filepath.Base(dir))
		}
	}
	return packages
}

// ownPackage loads a package of the module. As in CUE, it includes the files of the same package
// name in the folders above.
func (m *Module) ownPackage(dir, name string) *Package {
	rel, _ := filepath.Rel(m.Dir, dir) // both are absolute
	var entries []entry
	for at := rel; filepath.IsLocal(at); at = filepath.Dir(at) {
		entries = slices.Concat(m.folderOnDisk(filepath.Join(m.Dir, at)), entries)
		if at == "." {
			break
		}
	}
	return m.loadPackage(path.Join(m.Path, filepath.ToSlash(rel)), name, entries)
}

// HasOwnBindings reports whether the module's bindings for Kubernetes replace apigen's.
func (m *Module) HasOwnBindings() bool { return exists(filepath.Join(m.Dir, OwnBindings)) }

// Import returns the package with an import path, or nil if there is none.
func (m *Module) Import(importPath string) *Package {
	parsed := ast.ParseImportPath(importPath)
	if !fs.ValidPath(parsed.Path) {
		return nil
	}
	if rest, isOwn := strings.CutPrefix(parsed.Path+"/", m.Path+"/"); isOwn {
		dir := filepath.Join(m.Dir, rest)
		if !slices.ContainsFunc(m.folderOnDisk(dir), func(e entry) bool { return e.pkgName == parsed.Qualifier }) {
			return nil
		}
		return m.ownPackage(dir, parsed.Qualifier)
	}
	rest, isBuiltin := strings.CutPrefix(parsed.Path, Builtin)
	var entries []entry
	switch {
	case strings.HasPrefix(rest, "k8s/") && m.HasOwnBindings():
		entries = m.folderOnDisk(filepath.Join(m.Dir, "cue.mod/usr", parsed.Path))
	case isBuiltin:
		sub, _ := fs.Sub(schema.FS, rest) // the path is valid
		entries = m.folder(sub, "<builtin>/"+parsed.Path)
	default:
		for _, dir := range []string{"gen", "pkg", "usr"} {
			entries = append(entries, m.folderOnDisk(filepath.Join(m.Dir, "cue.mod", dir, parsed.Path))...)
		}
	}
	return m.loadPackage(parsed.Path, parsed.Qualifier, entries)
}

// File returns a file without a package clause as a package, or nil if it cannot be read.
func (m *Module) File(path string) *Package {
	f := m.read(os.DirFS(filepath.Dir(path)), filepath.Base(path), m.display(path))
	if f == nil {
		return nil
	}
	return m.loadPackage(f.name, "", []entry{{file: *f}})
}
