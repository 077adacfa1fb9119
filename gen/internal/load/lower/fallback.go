package lower

import (
	"slices"
	"strings"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/token"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/load/constant"
	"apigen.dev/apigen/gen/internal/model"
)

// starred completes a disjunction whose alternative i is marked. options has the others, and nil at i.
func (l *Lowerer) starred(pos diag.Pos, options []*value, parts []ast.Expr, i int, document func(*value) *value) *value {
	star := parts[i].(*ast.UnaryExpr)
	others := slices.Delete(slices.Clone(options), i, i+1)
	var fallback model.Value
	if l.isConstant(star.X, 0) {
		c, k, ok := l.constant(star.X)
		if !ok {
			return &value{pos: pos, body: broken}
		}
		fallback = c
		amongLiterals := k&(kindList|kindStruct) == 0
		for n, part := range parts {
			amongLiterals = amongLiterals && (n == i || isLiteral(part, options[n]))
		}
		if c != model.Null && (amongLiterals || l.widens(c, others, parts, i)) {
			options[i] = document(l.alternative(star.X))
		}
	} else {
		member := l.force(l.expr(star.X))
		if fallback = l.concrete(member, 0); !slices.ContainsFunc(others, func(v *value) bool { return l.isNarrowingOf(member, v) }) {
			options[i] = document(member)
		}
	}
	out := l.join(pos, slices.DeleteFunc(options, func(v *value) bool { return v == nil }))
	if fallback == "" {
		out = l.force(out) // or the default of a definition would come back
	}
	return out.with(func(v *value) {
		v.fallback, v.fallbackAt, v.nullable = fallback, at(star), v.nullable || fallback == model.Null
	})
}

func isLiteral(part ast.Expr, v *value) bool {
	if v.body == nil || v.body != bottom && len(v.body.Enum) != 1 {
		return false
	}
	switch part.(type) {
	case *ast.CallExpr, *ast.ParenExpr:
		return v.body == bottom
	case *ast.BinaryExpr, *ast.StructLit:
		return looksConstant(part)
	}
	return true
}

// isConstant reports whether an expression is to be read as one value, and not as a type.
func (l *Lowerer) isConstant(expr ast.Expr, depth int) bool {
	if depth > maxChain || !l.spend(&l.merging, at(expr), 1) {
		return true // the evaluator reports the cycle
	}
	inner := func(x ast.Expr) bool { return l.isConstant(x, depth+1) }
	if ref, isName := l.module.Resolve(expr); isName {
		return ref.Builtin == "" && (ref.Decl == nil || ref.Decl.IsData() ||
			slices.ContainsFunc(ref.Decl.Fields, func(f *ast.Field) bool { return inner(f.Value) }))
	}
	switch x := expr.(type) {
	case *ast.ParenExpr:
		return inner(x.X)
	case *ast.UnaryExpr:
		return x.Op == token.SUB || x.Op == token.ADD || x.Op == token.NOT
	case *ast.BinaryExpr:
		if x.Op == token.AND {
			return inner(x.X) && inner(x.Y)
		}
		return x.Op != token.OR
	case *ast.CallExpr:
		ref, _ := l.module.Resolve(x.Fun)
		return constant.IsFunction(ref.Builtin, len(x.Args))
	case *ast.SelectorExpr:
		return inner(x.X)
	case *ast.ListLit:
		return !slices.ContainsFunc(x.Elts, func(item ast.Expr) bool { return !inner(item) })
	case *ast.StructLit:
		return !slices.ContainsFunc(x.Elts, func(decl ast.Decl) bool {
			switch decl := decl.(type) {
			case *ast.Field:
				_, isPattern := decl.Label.(*ast.ListLit)
				return isPattern || decl.Constraint != token.ILLEGAL || !inner(decl.Value)
			case *ast.EmbedDecl:
				return !inner(decl.Expr)
			}
			_, isOpen := decl.(*ast.Ellipsis)
			return isOpen
		})
	case *ast.Ellipsis, *ast.BottomLit:
		return false
	}
	return true
}

// widens reports whether the marked constant c is a value of its own beside the others. To CUE it
// always is. But in "T | *c" a c that only misses T is taken for a mistake, which finish reports.
func (l *Lowerer) widens(c model.Value, others []*value, parts []ast.Expr, i int) bool {
	leads := !slices.ContainsFunc(parts[:i], func(part ast.Expr) bool { return !l.isConstant(part, 0) })
	if !leads && len(others) == 1 && (c == "{}" || c == "[]") {
		return false
	}
	if slices.ContainsFunc(others, func(v *value) bool { return l.admits(v, c, false) != no }) {
		return false
	}
	return leads || c == "{}" || c == "[]" || !slices.ContainsFunc(others, func(v *value) bool { return l.misses(c, l.force(v).body) })
}

// misses reports whether c, which b does not admit, looks meant as a value of b.
func (l *Lowerer) misses(c model.Value, b *body) bool {
	text, isText := c.Text()
	entries, isObject := c.Object()
	isWord := isText && !strings.ContainsAny(text, "0123456789") && text != "true" && text != "false"
	switch sameKind := b.kinds.class()&kindOf(c) != 0; {
	case b == bottom:
		return false
	case !sameKind:
		const scalars = kindBool | kindNumber | kindString
		return !isWord && b.kinds&scalars != 0 && kindOf(c)&scalars != 0
	case isObject && b.object != nil:
		// Another value of a tag makes another member.
		return !slices.ContainsFunc(b.object.fields, func(f *field) bool {
			tag := l.force(f.value).body
			return entries[f.name] != "" && tag != nil && (len(tag.Enum) == 1 || tag.Enum != nil && f.claims != nil) && tag.Check(entries[f.name]) != nil
		})
	}
	return b.Enum != nil || c != `""` && (!isWord || b.scalar == "" && b.special == nil)
}

func (l *Lowerer) isNarrowingOf(v, whole *value) bool {
	whole = l.force(whole)
	return v.def != nil && v.def == whole.def && whole.def.value != nil && whole.body == whole.def.value.body && (!v.nullable || whole.nullable)
}

// concrete returns the one value that CUE would export for v, or "".
func (l *Lowerer) concrete(v *value, depth int) model.Value {
	v = l.force(v)
	switch b := v.body; {
	case v.fallback != "":
		return v.fallback
	case b == nil || depth > maxDepth || !l.spend(&l.merging, v.pos, 1):
	case v.nullable && b == bottom:
		return model.Null
	case v.nullable:
	case len(admittedValues(b)) == 1:
		return admittedValues(b)[0].Value
	case b.kinds == kindList && l.admits(v, "[]", false) != no:
		return "[]"
	case b.object != nil:
		entries := map[string]model.Value{}
		for _, f := range b.object.fields {
			if f.presence == optional || f.implicit {
				continue
			}
			if entries[f.name] = l.concrete(f.value, depth+1); entries[f.name] == "" || f.presence == required || len(entries[f.name]) > maxDefault {
				return ""
			}
		}
		if c := model.ValueOf(entries); l.admits(v, c, false) != no {
			return c
		}
	}
	return ""
}

// withoutIdleDefault drops the default of an alternative that "&" has narrowed to one value. To CUE,
// (*"a" | string) & "a" is a plain "a".
func withoutIdleDefault(v *value) *value {
	if v.fallback == "" || v.nullable || v.body == nil || len(fittingValues(v.body)) != 1 {
		return v
	}
	return v.with(func(v *value) { v.fallback = "" })
}

// unifyDefaults gives out, which is a & b, its default. As in CUE, one that the other side refuses
// is gone. Of two that both fit CUE takes neither, and apigen the one that was written later.
func (l *Lowerer) unifyDefaults(out, a, b *value) {
	if a.fallback == b.fallback || out.body == broken {
		return
	}
	survives := func(v, other *value) bool {
		// One that never fitted stays, to be reported.
		return v.fallback != "" && (l.admits(other, v.fallback, true) != no || l.admits(out, v.fallback, false) != no || l.admits(v, v.fallback, false) == no)
	}
	switch first, second := survives(a, b), survives(b, a); {
	case first && second:
		l.found.Warnf(out.fallbackAt, "two-defaults", "& meets the defaults %.60s and %.60s; apigen takes %.60s, where CUE takes neither; give the type that is narrowed no default", a.fallback, b.fallback, out.fallback)
	case first:
		out.fallback, out.fallbackAt = a.fallback, a.fallbackAt
	case second:
		out.fallback, out.fallbackAt = b.fallback, b.fallbackAt
	default:
		out.fallback = ""
	}
}
