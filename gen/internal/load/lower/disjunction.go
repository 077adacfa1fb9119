package lower

import (
	"regexp"
	"slices"
	"strings"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/token"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/model"
)

func (l *Lowerer) disjunction(x *ast.BinaryExpr) *value {
	var parts []ast.Expr
	var rest ast.Expr = x
	for or, ok := x, true; ok && or.Op == token.OR; or, ok = rest.(*ast.BinaryExpr) {
		parts, rest = append(parts, or.Y), or.X
	}
	parts = append(parts, rest)
	slices.Reverse(parts)
	return l.alternatives(at(rest), parts, true)
}

// alternatives lowers "a | b | *c". Among literals a default is one of the enum; beside a type it
// has to fit that type, although CUE would let it widen it.
func (l *Lowerer) alternatives(pos diag.Pos, parts []ast.Expr, written bool) *value {
	if parts == nil {
		return &value{pos: pos, body: broken}
	}
	var marked []*ast.UnaryExpr
	options := make([]*value, len(parts))
	literals := true
	for i, part := range parts {
		if star, ok := part.(*ast.UnaryExpr); ok && star.Op == token.MUL {
			marked = append(marked, star)
			continue
		}
		options[i] = l.expr(part)
		b := options[i].body
		literals = literals && b != nil && (b == bottom || len(b.Enum) == 1 && isLiteralForm(part))
	}
	if len(marked) > 1 {
		return l.fail(at(marked[1]), "bad-default", "a field has one default; remove the * from all values but one")
	}
	for i, part := range parts {
		if options[i] == nil && literals {
			options[i] = l.literal(marked[0].X)
		}
		options[i] = l.documented(options[i], part, written && i == 0 && at(parts[len(parts)-1]).Line > pos.Line)
	}
	v := l.join(pos, slices.DeleteFunc(options, func(v *value) bool { return v == nil }))
	if marked == nil {
		return v
	}
	fallback, _, ok := l.constant(marked[0].X)
	if !ok {
		return &value{pos: pos, body: broken}
	}
	return v.with(func(v *value) {
		v.fallback, v.fallbackAt, v.nullable = fallback, at(marked[0]), v.nullable || fallback == model.Null
	})
}

func isLiteralForm(expr ast.Expr) bool {
	switch expr.(type) {
	case *ast.CallExpr, *ast.ParenExpr:
		return false
	case *ast.BinaryExpr, *ast.StructLit:
		return looksConstant(expr)
	}
	return true
}

// documented gives a literal the comment that stands at it. leads marks the first of values that go
// on over several lines, which may share its line with the label.
func (l *Lowerer) documented(v *value, part ast.Expr, leads bool) *value {
	if v == nil || v.body == nil || len(v.body.Enum) != 1 {
		return v
	}
	doc := l.module.ValueDoc(part)
	if doc == "" && leads {
		doc = l.module.CommentAfter(part)
	}
	if doc == "" {
		doc = v.notes.Doc // of a named constant
	}
	if doc == "" {
		return v
	}
	return v.withBody(v.body.with(func(b *body) { b.Enum = []model.EnumValue{{Value: b.Enum[0].Value, Doc: doc}} }))
}

// join returns the value that admits what any of options does.
func (l *Lowerer) join(pos diag.Pos, options []*value) *value {
	nullable := slices.ContainsFunc(options, func(v *value) bool { return v.nullable })
	options = slices.DeleteFunc(slices.Clone(options), func(v *value) bool { return v.body == bottom })
	out := &value{body: bottom}
	if len(options) == 1 {
		out = options[0]
	} else if len(options) > 1 {
		out = l.joinSeveral(pos, options)
	}
	return out.with(func(v *value) { v.pos, v.nullable = pos, v.nullable || nullable })
}

func (l *Lowerer) joinSeveral(pos diag.Pos, options []*value) *value {
	out := &value{pos: pos}
	var all kinds
	for i, option := range options {
		option = l.force(option)
		switch {
		case option.body == nil:
			return l.fail(option.pos, "recursion", "#%s refers to itself as one of several alternatives; put it into a field with @depth", option.ref.name)
		case option.body == broken:
			return option
		case len(option.siblings) > 0:
			return l.fail(option.pos, "sibling", "a bound on a sibling cannot be one of several alternatives; say it with @cel")
		case option.fallback != "":
			out.fallback, out.fallbackAt = option.fallback, option.fallbackAt
		}
		options[i], all, out.nullable = option, all|option.body.kinds, out.nullable || option.nullable
	}
	switch class := all.class(); {
	case slices.ContainsFunc(options, func(v *value) bool { return v.body == top }):
		out.body = top
	case class == kindStruct && !slices.ContainsFunc(options, func(v *value) bool { return v.body.object == nil || v.body.object.elem != nil }):
		out.body = l.union(pos, options)
	case class == kindInt|kindString:
		out.body = l.intOrString(pos, options)
	case slices.Contains([]kinds{kindBool, kindInt, kindNumber, kindString}, class):
		out.body = joinScalars(pos, options)
	default:
		return l.fail(pos, "unsupported", "a field of a CRD has one type, and this is %s; use a struct with a field for each form, or _ for any JSON", all)
	}
	return out
}

// joinScalars joins options of one class.
func joinScalars(pos diag.Pos, options []*value) *body {
	if len(options) == 1 {
		return options[0].body
	}
	out := &body{goNumber: options[0].body.goNumber}
	var others []*value
	seen := map[model.Value]bool{}
	for _, option := range options {
		b := option.body
		if out.kinds |= b.kinds; b.Enum == nil || b.goNumber != out.goNumber {
			out.goNumber = ""
		}
		if b.Enum == nil || len(b.logic)+len(b.ranges)+len(b.Rules) > 0 || b.Format != "" {
			others = append(others, option)
			continue
		}
		for _, e := range b.Enum {
			if !seen[e.Value] && !slices.Contains(b.excluded, e.Value) && b.Check(e.Value) == nil {
				seen[e.Value], out.Enum = true, append(out.Enum, e)
			}
		}
	}
	if others == nil {
		if out.kinds == kindBool && len(out.Enum) == 2 {
			return predeclared["bool"]
		}
		return out
	}
	if slices.ContainsFunc(others, func(v *value) bool { return v.body.kinds.class() == out.kinds.class() && v.body.unconstrained() }) {
		return &body{kinds: out.kinds}
	}
	if out.Enum != nil {
		others = append([]*value{{pos: pos, body: out}}, others...)
	}
	return &body{kinds: out.kinds, logic: []logic{{pos, model.AnyOf, others}}}
}

func (b *body) unconstrained() bool {
	return b.IsZero() && len(b.excluded)+len(b.logic)+len(b.conditionals)+len(b.ranges) == 0
}

// intOrString keeps the constraints of both sides on one schema, where each keyword applies only to
// its own type. An enum would apply to both, so beside an open side it is respelt.
func (l *Lowerer) intOrString(pos diag.Pos, options []*value) *body {
	if !slices.ContainsFunc(options, func(v *value) bool { return v.body.Enum == nil }) {
		return joinScalars(pos, options)
	}
	side := func(k kinds) *body {
		var mine []*value
		for _, option := range options {
			if option.body.kinds&k != 0 {
				mine = append(mine, option.withBody(withoutEnum(option, k)))
			}
		}
		return joinScalars(pos, mine)
	}
	numbers, texts := side(kindInt), side(kindString)
	if negates(numbers) || negates(texts) {
		return l.fail(pos, "unsupported", "!=, !~ and matchN cannot apply to only one side of an integer or string; say it with @cel").body
	}
	widen := func(b *body) *body { return b.with(func(b *body) { b.kinds, b.scalar = kindInt|kindString, "" }) }
	return l.unifyBodies(pos, widen(numbers), widen(texts), mergeMode{})
}

func negates(b *body) bool {
	return slices.ContainsFunc(b.excluded, func(v model.Value) bool { return v != `""` }) || slices.ContainsFunc(b.logic, func(lg logic) bool {
		return lg.op != model.AnyOf || slices.ContainsFunc(lg.branches, func(v *value) bool { return v.body != nil && negates(v.body) })
	})
}

// withoutEnum returns the part of v that has kind k, with a pattern or bounds in place of its enum.
func withoutEnum(v *value, k kinds) *body {
	if v.body.Enum == nil {
		return v.body
	}
	var texts []string
	var points []*value
	for _, e := range v.body.Enum {
		if text, isText := e.Value.Text(); isText {
			texts = append(texts, regexp.QuoteMeta(text))
		} else if n, isNumber := e.Value.Number(); isNumber {
			point := &model.Bound{Pos: v.pos, Value: n}
			points = append(points, v.withBody(counted(kindInt, model.Constraints{Min: point, Max: point})))
		}
	}
	if k == kindInt {
		return joinScalars(v.pos, points)
	}
	return counted(kindString, model.Constraints{Patterns: []string{"^(" + strings.Join(texts, "|") + ")$"}})
}
