package lower

import (
	"slices"

	"apigen.dev/apigen/gen/internal/model"
)

// An answer is ordered: "and" is min, and "or" is max.
type answer int

const (
	no answer = iota
	// maybe is for what only the complete schema shows, such as a definition that is still being read.
	maybe
	yes
)

func answerOf(b bool) answer {
	if b {
		return yes
	}
	return no
}

// notNull is "!=null".
var notNull = &body{kinds: kindAny, excluded: []model.Value{model.Null}}

func (l *Lowerer) admitsNull(v *value) bool {
	return v.nullable || v.body != nil && v.body.kinds == kindAny && l.admits(v, model.Null, true) == yes
}

// admits says whether the constant c is a value of v. With partial, v is one of several conjuncts, so
// a struct that is not closed admits more fields than it declares.
func (l *Lowerer) admits(v *value, c model.Value, partial bool) answer {
	v = l.force(v)
	b := v.body
	switch {
	case c == model.Null && v.nullable:
		return yes
	case b == nil || b == broken || !l.spend(&l.merging, v.pos, 1):
		return maybe
	case c == model.Null && b.nullKeyword:
		return yes
	case b.kinds == kindBytes && kindOf(c) == kindString:
		return maybe
	case b.kinds != kindAny && b.kinds.class()&kindOf(c) == 0, slices.Contains(b.excluded, c), b.Check(c) != nil:
		return no
	}
	out := yes
	if c != model.Null && (b.Format != "" || len(b.ranges)+len(b.conditionals)+len(b.Comparisons)+len(b.Rules) > 0) {
		out = maybe
	}
	if b.forms != nil {
		out = min(out, l.counts(model.AnyOf, b.forms, func(form *value) answer { return l.admits(form, c, partial) }))
	}
	for _, lg := range b.logic {
		out = min(out, l.counts(lg.op, lg.branches, func(branch *value) answer { return l.admitsAsBranch(branch, b, c) }))
	}
	items, _ := c.List()
	for i := 0; i < len(items) && b.item != nil; i++ {
		out = min(out, l.admits(b.item, items[i], partial))
	}
	if entries, isObject := c.Object(); isObject && b.object != nil {
		out = min(out, l.admitsEntries(b.object, entries, partial))
	}
	return out
}

func (l *Lowerer) counts(op model.LogicOp, branches []*value, judge func(*value) answer) answer {
	var surely, possibly int
	for _, branch := range branches {
		a := judge(branch)
		surely, possibly = surely+int(a/yes), possibly+int(min(a, maybe))
	}
	limits := map[model.LogicOp][2]int{
		model.AllOf: {len(branches), len(branches)}, model.AnyOf: {1, len(branches)}, model.OneOf: {1, 1}, model.Not: {0, 0},
	}[op]
	switch {
	case possibly < limits[0] || surely > limits[1]:
		return no
	case surely >= limits[0] && possibly <= limits[1]:
		return yes
	}
	return maybe
}

func (l *Lowerer) admitsAsBranch(branch *value, holder *body, c model.Value) answer {
	if branch.body == nil || branch.body.object == nil || branch.body.object.among == nil {
		return l.admits(branch, c, true)
	}
	o := branch.body.object
	entries, _ := c.Object()
	for name := range entries {
		if o.excludes(holder.object.field(name)) {
			return no
		}
	}
	return l.admits(branch.withBody(branch.body.withObject(func(o *object) { o.closed = false })), c, true)
}

func (l *Lowerer) admitsEntries(o *object, entries map[string]model.Value, partial bool) answer {
	out, declared := yes, 0
	for _, f := range o.fields {
		if entry := entries[f.name]; entry != "" {
			out, declared = min(out, l.admits(f.value, entry, partial)), declared+1
		} else if f.presence != optional && !f.implicit {
			if v := l.force(f.value); v.body != nil && v.fallback == "" {
				return no
			}
		}
	}
	if o.elem == nil {
		return min(out, answerOf(declared == len(entries) || o.open || partial && !o.closed))
	}
	for key, entry := range entries {
		if l.admits(o.key, model.ValueOf(key), true) != no {
			out = min(out, l.admits(o.elem, entry, partial))
		} else if !partial || o.closed {
			return no
		}
	}
	return out
}
