package lower

import (
	"slices"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/token"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/load/constant"
	"apigen.dev/apigen/gen/internal/load/source"
	"apigen.dev/apigen/gen/internal/model"
)

func (l *Lowerer) reference(ref source.Ref, expr ast.Expr) *value {
	pos := at(expr)
	switch decl := ref.Decl; {
	case predeclared[ref.Builtin] != nil:
		return &value{pos: pos, body: predeclared[ref.Builtin]}
	case ref.Builtin != "" && l.constants.IsValue(ref.Builtin):
		return l.literal(expr)
	case ref.Builtin != "":
		return l.validator(ref.Builtin, &ast.CallExpr{Fun: expr})
	case decl == nil:
		return &value{pos: pos, body: broken}
	case decl.IsData():
		return l.fixedField(decl, expr)
	case decl.IsDefinition():
		d := l.definition(decl)
		l.reading.refs = append(l.reading.refs, d)
		v := &value{pos: pos, ref: d}
		if decl.Package.Path == vocabulary && d.name == "Resource" {
			l.reading.embedsResource = true
			return l.force(v) // it has no Go type, so the place has to declare one
		}
		return v
	}
	return l.macro(ref.Decl, pos)
}

// fixedField returns the value of a field that is the same in all objects.
func (l *Lowerer) fixedField(decl *source.Decl, expr ast.Expr) (v *value) {
	faults := l.found.Aside(func() { v = l.literal(expr) })
	if v.body.kinds != kindStruct && !slices.ContainsFunc(faults, func(f diag.Finding) bool { return f.Rule == "not-constant" }) {
		*l.found = append(*l.found, faults...)
		return v
	}
	return l.fail(at(expr), "sibling", "%s is the field on line %d here; if you meant a type or package, quote that field's label, and to compare two fields write a bound such as >=%[1]s", decl.Name, decl.Pos().Line)
}

// A macro is a hidden field, an inner definition, a let or a constant. It names no Go type.
type macro struct {
	value *value
	found diag.List
	// refs are the definitions that it names, until a use has reached them.
	refs []*definition
}

func (l *Lowerer) macro(decl *source.Decl, pos diag.Pos) *value {
	m, seen := l.macros[decl]
	switch {
	case seen && m == nil:
		return l.fail(pos, "cycle", "%s refers to itself; only a definition at the top of a file can, in a field with @depth", decl.Name)
	case seen:
		l.inherited = append(l.inherited, m.found...)
	case l.chain >= maxChain:
		return l.fail(pos, "limit", "names refer to one another deeper than the limit of %d", maxChain)
	default:
		l.macros[decl], m = nil, &macro{}
		l.chain++
		before := len(l.reading.refs)
		m.found = l.remember(func() { m.value = l.readMacro(decl) })
		m.refs, l.reading.refs = slices.Clone(l.reading.refs[before:]), l.reading.refs[:before]
		l.chain--
		l.macros[decl] = m
	}
	l.reading.refs, m.refs = append(l.reading.refs, m.refs...), nil
	return m.value.with(func(v *value) { v.pos = pos })
}

func (l *Lowerer) readMacro(decl *source.Decl) (v *value) {
	if decl.Of != nil && decl.Of.IsDefinition() {
		v = l.instance(decl)
	} else {
		v = l.declared(decl, nil)
	}
	if decl.IsClosed() {
		return l.closeAll(v)
	}
	return v
}

// selection lowers "x.label" and "x[index]".
func (l *Lowerer) selection(expr ast.Expr) *value {
	if scope, path := l.dataPath(expr); path != nil {
		var v *value
		if l.found.Aside(func() { v = l.literal(expr) }).Failed() {
			return l.fail(at(expr), "sibling", "%s is a field of the struct on line %d here; if you meant a type or package, quote that field's label, and to compare two fields write a bound such as >=%s", path[0], at(scope).Line, l.module.Text(expr))
		}
		return v
	}
	if selector, ok := expr.(*ast.SelectorExpr); ok {
		var v *value
		if faults := l.hold(func() { v = l.fieldOfType(selector) }); v != nil && !faults.Failed() {
			*l.found = append(*l.found, faults...)
			return v
		}
	}
	return l.reference(source.Ref{Decl: l.expander.Follow(expr)}, expr)
}

// fieldOfType returns the type of b in "#A.b", with the Go type that it has there. It is nil unless #A is
// a struct that has b.
func (l *Lowerer) fieldOfType(x *ast.SelectorExpr) *value {
	if source.IsHidden(x.Sel) {
		return nil
	}
	var parent *value
	if ref, isName := l.module.Resolve(x.X); isName {
		parent = l.reference(ref, x.X)
	} else if inner, ok := x.X.(*ast.SelectorExpr); ok {
		parent = l.fieldOfType(inner)
	} else if paren, ok := x.X.(*ast.ParenExpr); ok {
		parent = l.expr(paren)
	}
	if parent == nil {
		return nil
	}
	name, _ := source.LabelName(x.Sel)
	b := l.force(parent).body
	if b == nil || b.object == nil || b.object.elem != nil || b.object.field(name) == nil {
		return nil
	}
	compared := slices.ContainsFunc(b.Comparisons, func(c model.Comparison) bool { return c.Left[0] == name })
	if l.narrowedByIf(b, name) && (parent.ref == nil && parent.def == nil || l.canFollow(x)) || compared {
		return nil // the fields beside it describe no object here, so their own values decide
	}
	return b.object.field(name).value.with(func(v *value) { v.pos = at(x) })
}

func (l *Lowerer) narrowedByIf(b *body, name string) bool {
	return slices.ContainsFunc(b.conditionals, func(c conditional) bool {
		then := l.force(c.then).body
		return then != nil && then.object != nil && then.object.field(name) != nil
	})
}

func (l *Lowerer) canFollow(x ast.Expr) bool {
	return !l.found.Aside(func() { l.expander.Follow(x) }).Failed()
}

// dataPath returns the fields that an expression such as "limits.cpu" selects, and the struct that
// declares the first. The path is nil for any other expression.
func (l *Lowerer) dataPath(expr ast.Expr) (*ast.StructLit, []string) {
	switch x := expr.(type) {
	case *ast.ParenExpr:
		return l.dataPath(x.X)
	case *ast.SelectorExpr:
		if scope, path := l.dataParent(x.X); scope != nil && !source.IsHidden(x.Sel) {
			name, _ := source.LabelName(x.Sel)
			return scope, append(path, name)
		}
	case *ast.IndexExpr:
		if scope, path := l.dataParent(x.X); scope != nil {
			if name, ok := l.quietLabel(&ast.ParenExpr{Lparen: x.Lbrack, X: x.Index, Rparen: x.Rbrack}); ok {
				return scope, append(path, name)
			}
		}
	case *ast.Ident:
		if _, isLocal := x.Scope.(*ast.StructLit); isLocal {
			if ref, _ := l.module.Resolve(x); ref.Decl != nil && ref.Decl.IsData() {
				if name, ok := l.quietLabel(ref.Decl.Fields[0].Label); ok {
					return ref.Decl.Scope, []string{name}
				}
			}
		}
	}
	return nil, nil
}

// dataParent is dataPath, and gives an empty path for the alias of a struct.
func (l *Lowerer) dataParent(expr ast.Expr) (*ast.StructLit, []string) {
	if ident, ok := expr.(*ast.Ident); ok && source.Aliased(ident) != nil {
		return source.Aliased(ident), nil
	}
	return l.dataPath(expr)
}

func (l *Lowerer) quietLabel(label ast.Label) (name string, ok bool) {
	l.found.Aside(func() { name, ok = l.expander.Label(label) })
	return name, ok
}

// checkHidden refuses a hidden field that contradicts itself, since CUE then admits no object. Whatever
// else it has matters only where it is used.
func (s *structBuilder) checkHidden(x *ast.Field, in *ast.StructLit) {
	name, _ := source.LabelName(x.Label)
	decl := s.module.Local(in, name)
	if decl.Has(token.NOT) && !decl.Has(token.ILLEGAL) {
		s.found.Errorf(at(x), constant.Unset, "%s is required; give it a value where its struct is used, as in #Name & {%[1]s: …}", name)
	}
	if !decl.Has(token.ILLEGAL) || slices.ContainsFunc(decl.Values(), s.expander.ReadsData) {
		return
	}
	m, seen := s.macros[decl]
	if !seen {
		before := len(s.reading.refs)
		s.hold(func() { s.macro(decl, at(x)) })
		if m = s.macros[decl]; m != nil {
			m.refs, s.reading.refs = slices.Clone(s.reading.refs[before:]), s.reading.refs[:before]
		}
	}
	if m == nil {
		return
	}
	for _, f := range m.found {
		switch {
		case f.Rule != "conflict" && f.Rule != "bad-constant":
		case decl.Given > 0:
			s.embed(&value{pos: at(x), body: bottom}) // only this alternative, or this condition, fails
		default:
			s.found.Errorf(f.Pos, f.Rule, "%s fails, so no object is valid: %s", name, f.Message)
		}
	}
}
