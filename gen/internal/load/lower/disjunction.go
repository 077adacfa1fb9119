package lower

import (
	"cmp"
	"maps"
	"slices"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/token"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/load/expand"
	"apigen.dev/apigen/gen/internal/model"
)

func (l *Lowerer) disjunction(x *ast.BinaryExpr) *value {
	parts, message := l.expander.Present(expand.Disjuncts(x)), ""
	for _, part := range parts {
		own, _ := l.failure(part)
		message = cmp.Or(message, own)
	}
	return l.withMessage(l.alternatives(at(x), parts, true), message)
}

// alternatives lowers "a | b | *c". written is false where the parts are the items of a list.
func (l *Lowerer) alternatives(pos diag.Pos, parts []ast.Expr, written bool) *value {
	if parts == nil {
		return &value{pos: pos, body: broken}
	}
	document := func(v *value, i int) *value {
		return l.documented(v, parts[i], written && i == 0 && at(parts[len(parts)-1]).Line > pos.Line)
	}
	marked := -1
	options := make([]*value, len(parts))
	for i, part := range parts {
		switch star, _ := part.(*ast.UnaryExpr); {
		case star == nil || star.Op != token.MUL:
			options[i] = document(l.alternative(part), i)
		case marked >= 0:
			return l.fail(at(star), "bad-default", "a field has one default; remove the * from all values but one")
		default:
			marked = i
		}
	}
	if marked < 0 {
		return l.join(pos, options)
	}
	return l.starred(pos, options, parts, marked, func(v *value) *value { return document(v, marked) })
}

// alternative is expr, but that a list of constants is one value, whose items may differ.
func (l *Lowerer) alternative(part ast.Expr) *value {
	list, isList := part.(*ast.ListLit)
	if !isList || len(list.Elts) < 2 || !l.isConstant(part, 0) {
		return l.expr(part)
	}
	if c, _, ok := l.constant(part); ok {
		return l.exactly(at(part), c)
	}
	return &value{pos: at(part), body: broken}
}

// exactly returns the value that admits only c.
func (l *Lowerer) exactly(pos diag.Pos, c model.Value) *value {
	if entries, isObject := c.Object(); isObject {
		var fields []*field
		for _, name := range slices.Sorted(maps.Keys(entries)) {
			fields = append(fields, &field{pos: pos, name: name, presence: regular, value: l.exactly(pos, entries[name])})
		}
		return structOf(pos, fields...)
	}
	if c == model.Null {
		return &value{pos: pos, body: bottom, nullable: true}
	}
	b := counted(kindOf(c), model.Constraints{Enum: []model.EnumValue{{Value: c}}})
	if items, _ := c.List(); len(items) > 0 {
		var values []*value
		for _, item := range items {
			values = append(values, l.exactly(pos, item))
		}
		b.item = l.join(pos, values)
	}
	return &value{pos: pos, body: b}
}

// documented gives a literal the comment that stands at it. leads marks the first of values that go
// on over several lines, which may share its line with the label.
func (l *Lowerer) documented(v *value, part ast.Expr, leads bool) *value {
	if v.body == nil || len(v.body.Enum) != 1 {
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
	nullDefault := slices.IndexFunc(options, func(v *value) bool { return v.body == bottom && v.fallback != "" })
	kept := slices.DeleteFunc(slices.Clone(options), func(v *value) bool { return v.body == bottom })
	out := &value{body: bottom}
	switch {
	case len(kept) > 1:
		out = l.joinSeveral(pos, kept)
	case len(kept) == 1 && nullable:
		out = withoutIdleDefault(kept[0])
	case len(kept) == 1:
		out = kept[0]
	}
	return out.with(func(v *value) {
		if v.pos, v.nullable = pos, v.nullable || nullable; nullDefault >= 0 && v.fallback == "" {
			v.fallback, v.fallbackAt = model.Null, options[nullDefault].fallbackAt
		}
	})
}

func (l *Lowerer) joinSeveral(pos diag.Pos, options []*value) *value {
	out := &value{pos: pos}
	defaults := map[model.Value]bool{}
	for i, option := range options {
		option = withoutIdleDefault(l.force(option))
		switch {
		case option.body == nil:
			return l.fail(option.pos, "recursion", "#%s refers to itself as one of several alternatives; put it into a field with @depth", option.ref.name)
		case option.body == broken:
			return option
		case len(option.siblings) > 0:
			return l.fail(option.pos, "sibling", "a bound on a sibling cannot be one of several alternatives; say it with @cel")
		case option.immutable:
			return l.fail(option.pos, "unsupported", "@immutable cannot hold for only one of several alternatives; put it on the field")
		case option.fallback != "":
			out.fallback, out.fallbackAt, defaults[option.fallback] = option.fallback, option.fallbackAt, true
		}
		options[i], out.nullable = option, out.nullable || option.nullable
	}
	if len(defaults) > 1 {
		out.fallback = "" // to CUE the default is ambiguous
	}
	// A definition of null shows only now.
	out.body = l.joinBodies(pos, slices.DeleteFunc(options, func(v *value) bool { return v.body == bottom }))
	return out
}

func (l *Lowerer) joinBodies(pos diag.Pos, options []*value) *body {
	some := func(test func(*body) bool) bool {
		return slices.ContainsFunc(options, func(v *value) bool { return test(v.body) })
	}
	switch class := kindsOf(options).class(); {
	case len(options) == 0:
		return bottom
	case len(options) == 1:
		return options[0].body
	case some(func(b *body) bool { return b == top }):
		return top
	case some(func(b *body) bool { return b.kinds == kindAny }):
		return &body{kinds: kindAny, logic: []logic{{pos: pos, op: model.AnyOf, branches: options, joined: true}}}
	case class == kindStruct && some((*body).isAnyObject):
		return &body{kinds: kindStruct, object: &object{open: true}}
	case class == kindStruct && !some(func(b *body) bool { return b.object == nil || b.object.elem != nil }):
		return l.union(pos, options)
	case class == kindStruct, class == kindList:
		return l.joinCollections(pos, options)
	case class == kindInt|kindString:
		return l.intOrString(pos, options)
	case slices.Contains([]kinds{kindBool, kindInt, kindNumber, kindString, kindBytes}, class):
		return joinScalars(pos, options)
	}
	return l.mixed(pos, options)
}

func kindsOf(values []*value) (all kinds) {
	for _, v := range values {
		all |= v.body.kinds
	}
	return all
}

// isAnyObject reports whether b is "{...}".
func (b *body) isAnyObject() bool {
	return b.object != nil && b.object.untyped() && !b.object.resource && b.unconstrained()
}

func (b *body) unconstrained() bool {
	return b.IsZero() && len(b.excluded)+len(b.logic)+len(b.conditionals)+len(b.ranges)+len(b.forms) == 0
}

// joinCollections joins lists, or objects of which some are maps.
func (l *Lowerer) joinCollections(pos diag.Pos, options []*value) *body {
	whole, rests := l.cover(pos, options)
	if whole.body == broken || slices.ContainsFunc(rests, func(v *value) bool { return v.body.saysNothing() }) {
		return whole.body
	}
	return whole.body.with(func(b *body) {
		b.logic = append(slices.Clip(b.logic), logic{pos: pos, op: model.AnyOf, branches: rests, joined: true})
	})
}

// saysNothing reports whether b, as a branch, passes every value of its kind but null.
func (b *body) saysNothing() bool {
	return b == notNull || b != nil && b.unconstrained() && b.object == nil && (b.item == nil || b.item.body == top)
}
