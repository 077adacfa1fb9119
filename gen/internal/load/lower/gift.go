package lower

import (
	"slices"

	"apigen.dev/apigen/gen/internal/model"
)

// To CUE, an "if" gives the fields of its body to every member of a union for which it holds:
//
//	{t!: string, {t: "A"} | {t: "B", b?: int}, if t == "A" {b?: <3}}    admits {"t": "A", "b": 1}
//
// In a CRD the member goes on forbidding b. So such an "if" is refused, unless each member that lacks the
// field contradicts the condition or the body.

// A gift is an "if" of the struct root, followed down to the place at path.
type gift struct {
	*Lowerer
	root *value
	// Closed members gain a field only if they are embedded beside the "if". With embedded those are checked,
	// in the struct at written, and without it the others.
	embedded bool
	written  []string

	path []string
	// premises all hold where the body applies.
	premises []premise
}

// A premise is a condition or a body, which speaks of the value at the first depth steps of the path.
type premise struct {
	*value
	depth  int
	isBody bool
}

// checkGifts checks the conditionals of b against the members that no definition has closed.
func (l *Lowerer) checkGifts(b *body) {
	for _, c := range b.conditionals {
		if !c.hoisted {
			gift{Lowerer: l, root: &value{body: b}}.check(b, c)
		}
	}
}

func (g gift) assuming(v *value, depth int, isBody bool) gift {
	g.premises = append(slices.Clip(g.premises), premise{v, depth, isBody})
	return g
}

func (g gift) check(holder *body, c conditional) {
	g.assuming(c.when, len(g.path), false).follow(holder, c.then)
}

// follow checks each field that then declares in holder, or in what is written in place below it.
func (g gift) follow(holder *body, then *value) {
	if then = g.force(then); holder == nil || then.body == nil || !g.spend(&g.merging, then.pos, 1) {
		return
	}
	for _, form := range holder.forms {
		g.follow(form.body, then)
	}
	g = g.assuming(then, len(g.path), true)
	for _, inner := range then.body.conditionals {
		if !inner.hoisted {
			g.check(holder, inner)
		}
	}
	if holder.item != nil && then.body.item != nil {
		g.enter(eachItem, holder.item, then.body.item)
	}
	for _, f := range then.body.object.fieldsOrNone() {
		outer := fieldOf(holder, f.name)
		if outer == nil || f.value.forbidden() {
			continue
		}
		isClaimed := !holder.object.open && slices.ContainsFunc(outer.claims, func(c claim) bool { return !c.opened && !c.conditional })
		if isClaimed && (!g.embedded || len(g.path) == len(g.written)) && (taker{gift: g, field: outer, facts: []*value{g.root}}).isIn(g.root.body, 0) {
			g.found.Errorf(f.pos, "unsupported", "to CUE, this if gives %s to the members of the union that lack it too; declare the field beside the union, or let the if test or set a tag that rules those members out", f.name)
		}
		if g.embedded || outer.decl == nil {
			g.enter(f.name, outer.value, f.value)
		}
	}
}

func (g gift) enter(step string, holder, then *value) {
	g.path = append(slices.Clip(g.path), step)
	if n := len(g.path); g.embedded && n <= len(g.written) && g.written[n-1] == step || !g.embedded && holder.def == nil {
		g.follow(holder.body, then)
	}
}

// A taker looks for a member that would gain the field at the gift's path.
type taker struct {
	gift
	field *field
	// facts are the root and the members on the way, each as a value of the root.
	facts []*value
	// claims are those on the field in the structs on the way.
	claims []claim
	closed bool
}

// isIn searches b, which stands at the first depth steps of the path.
func (t taker) isIn(b *body, depth int) bool {
	if b == nil || !t.spend(&t.merging, t.field.pos, 1) {
		return false
	}
	for _, v := range t.descend([]*value{{body: b}}, t.path[depth:]) {
		if f := fieldOf(v.body, t.field.name); f != nil {
			t.claims = slices.Concat(t.claims, f.claims)
		}
	}
	t.closed = t.closed || b.object != nil && b.object.among != nil && b.object.closed
	if t.forbids(b, depth) || slices.ContainsFunc(b.forms, func(form *value) bool { return t.isIn(form.body, depth) }) {
		return true
	}
	for _, lg := range b.logic {
		for i := 0; i < len(lg.branches) && (lg.union || lg.joined); i++ {
			in, member := t, t.force(lg.branches[i])
			if in.facts = append(slices.Clip(t.facts), below(member.pos, t.path[:depth], required, member)); in.isIn(member.body, depth) {
				return true
			}
		}
	}
	if depth == len(t.path) {
		return false
	}
	if f := fieldOf(b, t.path[depth]); f != nil {
		return t.isIn(f.value.body, depth+1)
	}
	return t.path[depth] == eachItem && b.item != nil && t.isIn(b.item.body, depth+1)
}

// forbids reports whether b is a member that may forbid the field while the "if" gives it: by lacking it,
// or by having it only under an "if" of its own.
func (t taker) forbids(b *body, depth int) bool {
	gains := func(by *hoisting) bool {
		return slices.ContainsFunc(t.claims, func(c claim) bool {
			unclosed := (c.literal || c.conditional) && !t.closed && t.field.decl == nil
			return c.by == by && c.partial && !c.opened && unclosed != t.embedded
		})
	}
	o := b.object
	if o == nil || o.open || len(t.facts) == 1 {
		return false
	}
	if depth == len(t.path) && o.field(t.field.name) == nil {
		return gains(o.among) && !t.isRuledOut(t.facts)
	}
	return slices.ContainsFunc(b.conditionals, func(c conditional) bool {
		return c.guard != nil && slices.Equal(c.guard.path, slices.Concat(t.path[depth:], []string{t.field.name})) &&
			gains(c.guard.by) && !t.assuming(c.when, depth, false).isRuledOut(t.facts)
	})
}

// isRuledOut reports whether it is plain that no object meets both the facts and the premises. Where a field has few
// values, it tries each.
func (g gift) isRuledOut(facts []*value) bool {
	if g.contradicts(facts) {
		return true
	}
	for depth := range len(g.path) + 1 {
		here := g.descend(facts, g.path[:depth])
		for _, v := range slices.Backward(here) {
			for _, f := range v.body.object.fieldsOrNone() {
				path := slices.Concat(g.path[:depth], []string{f.name})
				values := g.valuesOf(g.descend(here, path[depth:]))
				if values != nil && !f.isPartial() && (len(values) > 0 || f.presence != optional) && !slices.ContainsFunc(values, func(c model.Value) bool {
					return !g.contradicts(append(slices.Clip(facts), below(f.pos, path, optional, g.exactly(f.pos, c))))
				}) {
					return true
				}
			}
		}
	}
	return false
}

func (g gift) contradicts(facts []*value) bool {
	return slices.ContainsFunc(g.premises, func(p premise) bool {
		return g.meets(p.value, g.descend(facts, g.path[:p.depth]), p.isBody) == no
	})
}

func fieldOf(b *body, name string) *field {
	if o := objectOf(b); o != nil {
		return o.field(name)
	}
	return nil
}
