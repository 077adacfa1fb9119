package source

import (
	"bytes"
	"maps"
	"slices"
	"strconv"
	"strings"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/literal"

	"apigen.dev/apigen/gen/internal/diag"
)

// A Package is the files of one CUE package.
type Package struct {
	Pos        diag.Pos
	Path, Name string
	Doc        string
	// Broken says that a file did not parse, so a name that seems missing may not be.
	Broken bool
	faults diag.List
	// Decls are the top-level fields in source order.
	Decls []*Decl
	// Others are the top-level declarations that are neither fields nor imports.
	Others  []ast.Decl
	byName  map[string]*Decl
	imports []*Package
	files   []*file
}

// Builtin reports whether the package is the vocabulary or holds Kubernetes' bindings.
func (p *Package) Builtin() bool {
	return strings.HasPrefix(p.Path, Builtin+"k8s/") || p.Path == Builtin+"api"
}

// Lookup returns the top-level field with that name, or nil.
func (p *Package) Lookup(name string) *Decl { return p.byName[name] }

func (m *Module) loadPackage(path, name string, entries []entry) *Package {
	key := path + ":" + name
	if p, done := m.packages[key]; done {
		return p
	}
	var files []*file
	for _, e := range entries {
		if e.pkgName == name {
			files = append(files, &e.file)
		}
	}
	if len(files) == 0 {
		return nil
	}
	p := &Package{Path: path, Name: name, byName: map[string]*Decl{}, files: files}
	p.faults = m.found.Aside(func() { p.Broken = !m.parse(files) })
	*m.found = append(*m.found, p.faults...)
	m.packages[key] = p
	for _, f := range files {
		if f.syntax != nil && len(f.syntax.Decls) > 0 {
			f.pkg, m.files[f.syntax.Decls[0].Pos().File()] = p, f
			m.declareAll(p, f.syntax.Decls)
		}
	}
	return p
}

func (m *Module) declareAll(p *Package, decls []ast.Decl) {
	for _, decl := range decls {
		switch decl := decl.(type) {
		case *ast.Package:
			if doc := m.Doc(decl); p.Pos.File == "" || p.Doc == "" && doc != "" {
				p.Pos, p.Doc = Pos(decl.Pos()), doc
			}
		case *ast.Field:
			if _, plain := LabelName(decl.Label); !plain {
				p.Others = append(p.Others, decl)
			} else if d := declare(p.byName, p, nil, decl); len(d.Fields) == 1 {
				p.Decls = append(p.Decls, d)
			}
		case *ast.ImportDecl, *ast.LetClause, *ast.CommentGroup:
		default:
			p.Others = append(p.Others, decl)
		}
	}
}

func declare(scope map[string]*Decl, p *Package, in *ast.StructLit, f *ast.Field) *Decl {
	name, _ := scopeName(f.Label)
	if scope[name] == nil {
		scope[name] = &Decl{Package: p, Name: name, Scope: in}
	}
	scope[name].Fields = append(scope[name].Fields, f)
	return scope[name]
}

// A Ref is what a name refers to. It is empty for a name that has been reported as unknown.
type Ref struct {
	Decl *Decl
	// Builtin is a predeclared name such as "int32", or one of the standard library such as
	// "strings.MinRunes".
	Builtin string
}

var predeclared = strings.Fields(`_ bool string bytes int int8 int16 int32 int64 int128 uint uint8 uint16 uint32 uint64 uint128
	rune float float32 float64 number len close and or div mod quo rem matchN matchIf error`)

// Resolve returns what an identifier, or a name in an imported package or an aliased struct, refers to.
// ok is false for any other expression.
func (m *Module) Resolve(expr ast.Expr) (ref Ref, ok bool) {
	if ref, ok = m.resolve(expr); ref.Decl != nil {
		ref.Decl.Read = true
	}
	return ref, ok
}

func (m *Module) resolve(expr ast.Expr) (ref Ref, ok bool) {
	switch expr := expr.(type) {
	case *ast.Ident:
		return m.resolveIdent(expr), true
	case *ast.SelectorExpr:
		if x, isIdent := expr.X.(*ast.Ident); isIdent {
			if spec, isImport := x.Node.(*ast.ImportSpec); isImport {
				return m.resolveImported(spec, expr.Sel), true
			}
			if scope := Aliased(x); scope != nil {
				name, _ := scopeName(expr.Sel)
				ref.Decl = m.Local(scope, name)
				return ref, ref.Decl != nil
			}
		}
	}
	return Ref{}, false
}

func (m *Module) resolveIdent(ident *ast.Ident) Ref {
	if b, isBound := ident.Node.(binding); isBound {
		return Ref{Decl: b.decl}
	}
	f := m.files[ident.Pos().File()]
	if f == nil {
		return Ref{Builtin: ident.Name}
	}
	d := m.declOf(ident, f.pkg)
	name := strings.TrimPrefix(ident.Name, "__")
	switch {
	case d != nil:
		return Ref{Decl: d}
	case ident.Node == nil && slices.Contains(predeclared, name):
		return Ref{Builtin: name}
	case namesKey(ident):
		m.found.Errorf(Pos(ident.Pos()), MapKey, "%s is the key of a map, and a CRD gives all values of a map one type; write the type of the key here, and compare the two with @cel on the map", ident.Name)
	case !f.pkg.Broken:
		m.found.Errorf(Pos(ident.Pos()), "unknown-name", "%s", m.unknown(ident, f.pkg))
	}
	return Ref{}
}

func (m *Module) unknown(ident *ast.Ident, p *Package) string {
	switch {
	case ident.Node != nil:
		return ident.Name + " is a package or an alias, and apigen needs a type or a constant here"
	case ident.Name == "api":
		return `api is not imported in this file; add import "` + Builtin + `api"`
	case slices.Contains([]string{"strings", "list", "struct", "math"}, ident.Name):
		return ident.Name + " is not imported in this file; add import " + strconv.Quote(ident.Name)
	}
	return ident.Name + " is not declared" + m.suggest(ident.Name, p, predeclared[1:]...)
}

// suggest gives up among many findings, since each search reads every name of the package.
func (m *Module) suggest(name string, p *Package, more ...string) string {
	const enough = 200_000
	if m.searched += len(p.byName); m.searched > enough {
		return ""
	}
	return diag.Suggest(name, append(slices.Sorted(maps.Keys(p.byName)), more...))
}

func (m *Module) resolveImported(spec *ast.ImportSpec, label ast.Label) Ref {
	path, _ := literal.Unquote(spec.Path.Value) // the parser has checked it
	name, _ := LabelName(label)
	if host, _, _ := strings.Cut(path, "/"); !strings.Contains(host, ".") {
		return Ref{Builtin: path + "." + name}
	}
	p, done := m.imports[spec]
	if !done {
		p = m.importAt(spec, path)
		m.imports[spec] = p
	}
	m.recordImport(spec, p)
	switch {
	case p == nil:
		m.found.Errorf(Pos(spec.Path.Pos()), "unknown-import", "%s", m.whyMissing(spec, path))
	case p.byName[name] != nil && !strings.HasPrefix(name, "_"):
		return Ref{Decl: p.byName[name]}
	case p.Broken:
		*m.found = append(*m.found, p.faults...) // whoever met them first may have set them aside
	default:
		m.found.Errorf(Pos(label.Pos()), "unknown-name", "package %s has no %s%s", p.Name, name, m.suggest(name, p))
	}
	return Ref{}
}

// Mentions reports whether the text of one of the package's files has text in it.
func (p *Package) Mentions(text string) bool {
	return slices.ContainsFunc(p.files, func(f *file) bool { return bytes.Contains(f.text, []byte(text)) })
}

// recordImport refuses a cycle, as CUE does, and as Go would in the generated packages.
func (m *Module) recordImport(spec *ast.ImportSpec, imported *Package) {
	importer := m.files[spec.Pos().File()].pkg
	if imported == nil || slices.Contains(importer.imports, imported) {
		return
	}
	seen := map[*Package]bool{}
	for queue := []*Package{imported}; len(queue) > 0; queue = queue[1:] {
		if p := queue[0]; !seen[p] {
			seen[p], queue = true, append(queue, p.imports...)
		}
	}
	if seen[importer] {
		m.found.Errorf(Pos(spec.Path.Pos()), "cycle", "%s and %s import each other; move what they share into a third package", importer.Path, imported.Path)
		return
	}
	importer.imports = append(importer.imports, imported)
}
