package lower

import (
	"slices"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/model"
)

// To CUE, an "if" gives the fields of its body to every member of a union for which it holds:
//
//	{t!: string, {t: "A"} | {t: "B", b?: int}, if t == "A" {b?: <3}}    admits {"t": "A", "b": 1}
//
// In a CRD the member goes on forbidding b. That is no matter if each member that lacks the field
// contradicts the condition or the body. It is an error if one is seen to meet both, and else a warning.

// A gift is an "if" of the struct root, followed down to the place at path.
type gift struct {
	*Lowerer
	root *value
	// Closed members gain a field only if they are embedded beside the "if". With embedded those are checked,
	// in the struct at written, and without it the others.
	embedded bool
	written  []string
	// direct means that no list, hidden definition or embedding lies between the "if" and the place.
	direct bool
	faults *[]giftFault

	// among, if set, is the body of an outer "if" that has the union.
	among *premise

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

// A giftFault waits for its struct to be finished, since one that embeds it may yet declare the field at path.
type giftFault struct {
	pos  diag.Pos
	path []string
	sure bool
}

// withGifts returns the conditionals of b, checked against the members that no definition has closed.
func (l *Lowerer) withGifts(b *body, direct bool) []conditional {
	out := slices.Clone(b.conditionals)
	for i, c := range out {
		if !c.hoisted {
			out[i] = gift{Lowerer: l, root: &value{body: b}, direct: direct}.checked(c)
		}
	}
	return out
}

// checked returns c with its faults.
func (g gift) checked(c conditional) conditional {
	g.faults = new(slices.Clip(c.faults))
	g.check(g.root.body, c)
	c.faults = *g.faults
	return c
}

// reportGifts reports the faults of c, but for those whose field holder declares outside all alternatives.
func (l *Lowerer) reportGifts(c conditional, holder *body) {
	for _, fault := range c.faults {
		last := len(fault.path) - 1
		if holder == nil || !slices.ContainsFunc(l.descend([]*value{{body: holder}}, fault.path[:last]), func(v *value) bool {
			f := fieldOf(v.body, fault.path[last])
			return f != nil && f.claims == nil
		}) {
			l.reportGift(fault)
		}
	}
}

func (l *Lowerer) reportGift(fault giftFault) {
	name := fault.path[len(fault.path)-1]
	if fault.sure {
		l.found.Errorf(fault.pos, "unsupported", "to CUE, this if gives %s to the members of the union that lack it too; declare the field beside the union, or let the if test or set a tag that rules those members out", name)
		return
	}
	l.found.Warnf(fault.pos, "if-beside-union", "apigen cannot tell whether this if can hold for a member of the union that lacks %s; if it can, CUE admits %[1]s there and the CRD refuses it; declare the field in its member alone or beside the union, or let the if test a tag", name)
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
		if inner.hoisted {
			continue
		}
		nested := g
		nested.direct = g.direct && !g.embedded
		nested.check(holder, inner)
		if len(then.body.logic) > 0 && !g.embedded {
			nested.direct, nested.among = false, &premise{then, len(g.path), true}
			nested.check(then.body, inner)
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
		if isClaimed && (!g.embedded || len(g.path) == len(g.written)) {
			g.judge(holder.object, then.body.object, f)
		}
		if g.embedded || outer.decl == nil {
			g.enter(f.name, outer.value, f.value)
		}
	}
}

// judge notes the fault, if any, of the field f that the body then gives to the struct o.
func (g gift) judge(o, then *object, f *field) {
	t := taker{gift: g, field: o.field(f.name), facts: []*value{g.root}, tries: new(maxTries)}
	from := premise{value: g.root}
	if g.among != nil {
		from = *g.among
		t.facts = append(t.facts, below(from.pos, g.path[:from.depth], required, from.value))
	}
	gains := t.isIn(from.body, from.depth)
	fault := giftFault{f.pos, slices.Concat(g.path, []string{f.name}), gains == yes}
	switch {
	case gains == no:
	case g.direct && g.ignoresUnion(o, then, t.field):
		fault.sure = true
		g.reportGift(fault)
	default:
		*g.faults = append(*g.faults, fault)
	}
}

// ignoresUnion reports whether the "if" neither tests nor sets any field of a union in o that has given.
func (g gift) ignoresUnion(o, then *object, given *field) bool {
	return slices.ContainsFunc(given.claims, func(c claim) bool {
		gains := c.literal && given.decl == nil
		if g.embedded {
			gains = c.partial && !c.conditional && !gains
		}
		return gains && !c.opened && !slices.ContainsFunc(o.fields, func(f *field) bool {
			own := f.claim(c.by)
			return own != nil && (!own.partial && then.field(f.name) != nil ||
				slices.ContainsFunc(g.premises, func(p premise) bool { return !p.isBody && tests(p.value, f.name) }))
		})
	})
}

// tests reports whether a condition reads a field of that name, at any depth.
func tests(when *value, name string) bool {
	inside := func(v *value) bool { return tests(v, name) }
	return when.body != nil && (slices.ContainsFunc(when.body.logic, func(lg logic) bool { return slices.ContainsFunc(lg.branches, inside) }) ||
		slices.ContainsFunc(when.body.object.fieldsOrNone(), func(f *field) bool { return f.name == name || inside(f.value) }))
}

func (g gift) enter(step string, holder, then *value) {
	g.path, g.direct = append(slices.Clip(g.path), step), g.direct && !g.embedded && step != eachItem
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
	// tries is what is left of maxTries.
	tries *int
}

// isIn searches b, which stands at the first depth steps of the path.
func (t taker) isIn(b *body, depth int) answer {
	if b == nil || !t.spend(&t.merging, t.field.pos, 1) {
		return no
	}
	for _, v := range t.descend([]*value{{body: b}}, t.path[depth:]) {
		if f := fieldOf(v.body, t.field.name); f != nil {
			t.claims = slices.Concat(t.claims, f.claims)
		}
	}
	t.closed = t.closed || b.object != nil && b.object.among != nil && b.object.closed
	out := t.forbids(b, depth)
	for _, form := range b.forms {
		out = max(out, t.isIn(form.body, depth))
	}
	for _, lg := range b.logic {
		for i := 0; i < len(lg.branches) && (lg.union || lg.joined) && out != yes; i++ {
			in, member := t, t.force(lg.branches[i])
			in.facts = append(slices.Clip(t.facts), below(member.pos, t.path[:depth], required, member))
			out = max(out, in.isIn(member.body, depth))
		}
	}
	if depth == len(t.path) || out == yes {
		return out
	}
	if f := fieldOf(b, t.path[depth]); f != nil {
		return max(out, t.isIn(f.value.body, depth+1))
	}
	if t.path[depth] == eachItem && b.item != nil {
		return max(out, t.isIn(b.item.body, depth+1))
	}
	return out
}

// forbids says whether b is a member that forbids the field while the "if" gives it: by lacking it,
// or by having it only under an "if" of its own.
func (t taker) forbids(b *body, depth int) (out answer) {
	gains := func(by *hoisting) bool {
		return slices.ContainsFunc(t.claims, func(c claim) bool {
			unclosed := (c.literal || c.conditional) && !t.closed && t.field.decl == nil
			return c.by == by && c.partial && !c.opened && unclosed != t.embedded
		})
	}
	o := b.object
	if o == nil || o.open || len(t.facts) == 1 {
		return no
	}
	if depth == len(t.path) && o.field(t.field.name) == nil {
		if !gains(o.among) {
			return no
		}
		return t.applies()
	}
	for _, c := range b.conditionals {
		if in := t; c.guard != nil && slices.Equal(c.guard.path, slices.Concat(t.path[depth:], []string{t.field.name})) && gains(c.guard.by) {
			in.gift = t.assuming(c.when, depth, false)
			out = max(out, in.applies())
		}
	}
	return out
}

// applies says whether some object meets both the facts and the premises.
func (t taker) applies() answer {
	switch {
	case t.isRuledOut(t.facts):
		return no
	case t.hasWitness():
		return yes
	}
	return maybe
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
