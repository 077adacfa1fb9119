package source

import (
	"slices"
	"strconv"
	"strings"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/literal"
	"cuelang.org/go/cue/token"
	"golang.org/x/text/unicode/norm"

	"apigen.dev/apigen/gen/internal/diag"
)

// A Decl is all declarations of one name in one scope. A "let" is given as a field.
type Decl struct {
	Package *Package
	Name    string
	Fields  []*ast.Field
	// Scope is the struct that declares a local field. It is nil at the top level and for a "let".
	Scope *ast.StructLit
	// Plain marks a regular field of a struct that is only selected from, and describes no object.
	Plain bool
	// Closed marks a field that was selected from a definition.
	Closed bool
	// Given counts the leading fields that stand outside the alternative or the "if" that has the others.
	Given int
	// Of is the original, where this is a copy whose parameters are narrowed.
	Of *Decl
	// Read says that a name has been resolved to this.
	Read bool
}

// IsDefinition reports whether d is a top-level definition that is not hidden.
func (d *Decl) IsDefinition() bool {
	return d.Scope == nil && d.Of == nil && strings.HasPrefix(d.Name, "#")
}

// IsData reports whether d is a field of a struct that objects have.
func (d *Decl) IsData() bool { return d.Scope != nil && !d.Plain && !IsHidden(d.Fields[0].Label) }

// IsParameter reports whether d is a hidden field or a definition inside a struct, which a use can narrow.
func (d *Decl) IsParameter() bool { return d.Scope != nil && IsHidden(d.Fields[0].Label) }

// IsClosed reports whether the structs in d admit only the fields that they declare.
func (d *Decl) IsClosed() bool {
	return d.Closed || !d.Plain && strings.HasPrefix(strings.TrimPrefix(d.Name, "_"), "#")
}

// Has reports whether a declaration has the mark: token.OPTION, token.NOT, or token.ILLEGAL for none.
func (d *Decl) Has(mark token.Token) bool {
	return slices.ContainsFunc(d.Fields, func(f *ast.Field) bool { return f.Constraint == mark })
}

// Pos returns the place of the first declaration.
func (d *Decl) Pos() diag.Pos { return Pos(d.Fields[0].Pos()) }

// Values returns the value of each declaration.
func (d *Decl) Values() []ast.Expr {
	values := make([]ast.Expr, len(d.Fields))
	for i, f := range d.Fields {
		values[i] = f.Value
	}
	return values
}

// Instance returns a copy of d that has no fields yet.
func (d *Decl) Instance() *Decl {
	out := *d
	if out.Fields = nil; d.Of == nil {
		out.Of = d
	}
	return &out
}

// withoutAlias returns a for the label "X=a".
func withoutAlias(label ast.Label) ast.Label {
	if alias, isAlias := label.(*ast.Alias); isAlias {
		if inner, isLabel := alias.Expr.(ast.Label); isLabel {
			return inner
		}
	}
	return label
}

// IsHidden reports whether a label names a definition or a hidden field, which data does not have.
func IsHidden(label ast.Label) bool {
	ident, ok := withoutAlias(label).(*ast.Ident)
	return ok && (strings.HasPrefix(ident.Name, "_") || strings.HasPrefix(ident.Name, "#"))
}

// LabelName returns the name of a label that is an identifier or a plain string.
func LabelName(label ast.Label) (string, bool) {
	switch label := withoutAlias(label).(type) {
	case *ast.Ident:
		return label.Name, true
	case *ast.BasicLit:
		if label.Kind != token.STRING {
			return label.Value, true // null, true or false
		}
		name, err := literal.Unquote(label.Value)
		// CUE takes the composed and decomposed spellings for one field.
		return norm.NFC.String(name), err == nil
	}
	return "", false
}

// scopeName is the name of a field in its scope, where "_a" and _a are two.
func scopeName(label ast.Label) (string, bool) {
	name, plain := LabelName(label)
	if strings.IndexAny(name, `_#"`) == 0 && !IsHidden(label) {
		name = strconv.Quote(name)
	}
	return name, plain
}

// Pattern returns K for the label "[K]", and nil for any other.
func Pattern(label ast.Label) ast.Expr {
	if list, isList := withoutAlias(label).(*ast.ListLit); isList && len(list.Elts) == 1 {
		return list.Elts[0]
	}
	return nil
}

// MapKey is the rule of a finding for the X of "[X=K]: …", which has a value only in a constant.
const MapKey = "map-key"

func namesKey(ident *ast.Ident) bool {
	scope, inField := ident.Scope.(*ast.Field)
	return inField && NamesKeyOf(ident, scope)
}

// NamesKeyOf reports whether ident is the X of "[X=K]: …".
func NamesKeyOf(ident *ast.Ident, pattern *ast.Field) bool {
	alias, isAlias := Pattern(pattern.Label).(*ast.Alias)
	scope, inField := ident.Scope.(*ast.Field)
	return isAlias && inField && ident.Name == alias.Ident.Name && scope.Pos() == pattern.Pos()
}

// Aliased returns the struct that ident names in "f: X={…}", or nil.
func Aliased(ident *ast.Ident) *ast.StructLit {
	alias, isAlias := ident.Node.(*ast.Alias)
	if !isAlias {
		return nil
	}
	var around func(ast.Expr) *ast.StructLit
	around = func(expr ast.Expr) *ast.StructLit {
		switch x := expr.(type) {
		case *ast.StructLit:
			if x.Pos().Offset() <= ident.Pos().Offset() && ident.Pos().Offset() < x.End().Offset() {
				return x
			}
		case *ast.ParenExpr:
			return around(x.X)
		case *ast.CallExpr:
			if name, ok := x.Fun.(*ast.Ident); ok && name.Name == "close" && len(x.Args) == 1 {
				return around(x.Args[0])
			}
		case *ast.BinaryExpr:
			if s := around(x.Y); s != nil {
				return s
			}
			return around(x.X)
		}
		return nil
	}
	return around(alias.Expr)
}

// IsLocal reports whether ident is declared below the top of its file.
func IsLocal(ident *ast.Ident) bool {
	_, isBound := ident.Node.(binding)
	_, atTop := ident.Scope.(*ast.File)
	return isBound || ident.Scope != nil && !atTop
}

// IsImported reports whether expr is a name in another package.
func IsImported(expr ast.Expr) bool {
	if selector, ok := expr.(*ast.SelectorExpr); ok {
		if ident, ok := selector.X.(*ast.Ident); ok {
			_, isImport := ident.Node.(*ast.ImportSpec)
			return isImport
		}
	}
	return false
}

// IsBytes reports whether expr is a literal in single quotes.
func IsBytes(expr ast.Expr) bool {
	lit, ok := expr.(*ast.BasicLit)
	return ok && lit.Kind == token.STRING && strings.HasPrefix(strings.TrimLeft(lit.Value, "#"), "'")
}

// A binding is the Node of an identifier that Bind has made.
type binding struct {
	*ast.Ident
	decl *Decl
}

// Bind returns an identifier that resolves to d, in the place of the name at pos.
func Bind(pos token.Pos, name string, d *Decl) *ast.Ident {
	ident := &ast.Ident{NamePos: pos, Name: name}
	ident.Node = binding{ident, d}
	return ident
}

// Declare makes the name of a field resolve to d inside scope.
func (m *Module) Declare(scope *ast.StructLit, f *ast.Field, d *Decl) {
	if name, plain := scopeName(f.Label); plain {
		m.localsOf(d.Package, scope)[name] = d
	}
}

// Local returns the field of a struct that has the name, or nil.
func (m *Module) Local(scope *ast.StructLit, name string) *Decl {
	return m.localsOf(m.PackageOf(scope), scope)[name]
}

// PackageOf returns the package in whose text a node stands, or nil for one that was computed.
func (m *Module) PackageOf(node ast.Node) *Package {
	if f := m.files[node.Pos().File()]; f != nil {
		return f.pkg
	}
	return nil
}

func (m *Module) localsOf(p *Package, scope *ast.StructLit) map[string]*Decl {
	if m.locals[scope] == nil {
		m.locals[scope] = map[string]*Decl{}
		for _, decl := range scope.Elts {
			if f, ok := decl.(*ast.Field); ok {
				if _, plain := LabelName(f.Label); plain {
					declare(m.locals[scope], p, scope, f)
				}
			}
		}
	}
	return m.locals[scope]
}

// declOf returns what an identifier is declared as, or nil.
func (m *Module) declOf(ident *ast.Ident, p *Package) *Decl {
	name := ident.Name
	scope, isLocal := ident.Scope.(*ast.StructLit)
	declared := ident.Node
	if let, inComprehension := ident.Scope.(*ast.LetClause); inComprehension {
		declared = let
	}
	switch node := declared.(type) {
	case *ast.LetClause:
		if m.lets[node] == nil {
			m.lets[node] = &Decl{Package: p, Name: "let " + name, Fields: []*ast.Field{{Label: node.Ident, Value: node.Expr}}}
		}
		return m.lets[node]
	case *ast.ImportSpec:
		return nil
	case *ast.Field:
		var plain bool
		if name, plain = scopeName(node.Label); !plain && isLocal {
			return &Decl{Package: p, Name: ident.Name, Fields: []*ast.Field{node}, Scope: scope}
		}
	}
	switch {
	case isLocal:
		return m.localsOf(p, scope)[name]
	case IsLocal(ident):
		return nil // an alias of a value or of a key, or the variable of a loop that has not run
	}
	return p.byName[name]
}

// Text returns a node as it was written, on one line, with the values of a loop's variables.
func (m *Module) Text(node ast.Node) string {
	text, start := m.Written(node), node.Pos().Offset()
	if text == "" {
		return ""
	}
	var out strings.Builder
	done := 0
	ast.Walk(node, func(n ast.Node) bool {
		if ident, ok := n.(*ast.Ident); ok && ident.Pos().File() == node.Pos().File() {
			from, to := ident.Pos().Offset()-start, ident.End().Offset()-start
			if value := loopValue(ident); value != nil && done <= from && to <= len(text) {
				out.WriteString(text[done:from] + value.Value)
				done = to
			}
		}
		return true
	}, nil)
	return strings.Join(strings.Fields(out.String()+text[done:]), " ")
}

func loopValue(ident *ast.Ident) *ast.BasicLit {
	b, isBound := ident.Node.(binding)
	if !isBound || len(b.decl.Fields) != 1 {
		return nil
	}
	value, _ := b.decl.Fields[0].Value.(*ast.BasicLit)
	return value
}

// WithImports returns the packages with all those in which a name of theirs has been looked up.
func WithImports(packages []*Package) []*Package {
	all := slices.Clone(packages)
	for i := 0; i < len(all); i++ {
		for _, p := range all[i].imports {
			if !slices.Contains(all, p) {
				all = append(all, p)
			}
		}
	}
	return all
}
