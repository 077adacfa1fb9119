package lower

import (
	"slices"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/model"
)

// A CRD declares every field outside its oneOf and anyOf, and Go needs one struct. So a field that
// only alternatives declare is hoisted: its type moves to the struct, and the alternative keeps
// what sets it apart. "&" and embedding may later declare the field outside after all, so what an
// alternative forbids is settled only when the struct is finished.

// A hoisting is the alternatives from which a struct got fields.
type hoisting struct {
	// open means that one of them has "...".
	open bool
}

// A claim on a field says that a hoisting declared it.
type claim struct {
	by *hoisting
	// partial means that some alternative lacks the field, and literal that one of those is not closed.
	partial, literal bool
	// opened means that "&" has declared the field for the alternatives that are not closed. Its type
	// then says nothing for those that had it.
	opened bool
	// conditional means that the alternatives are the bodies of "if".
	conditional bool
}

func (f *field) claim(by *hoisting) *claim {
	if f == nil {
		return nil
	}
	if i := slices.IndexFunc(f.claims, func(c claim) bool { return c.by == by }); i >= 0 {
		return &f.claims[i]
	}
	return nil
}

// isPartial reports whether only some alternatives have the field.
func (f *field) isPartial() bool {
	return slices.ContainsFunc(f.claims, func(c claim) bool { return c.partial && !c.opened })
}

// excludes reports whether the alternative o forbids a field of the struct around it.
func (o *object) excludes(f *field) bool {
	c := f.claim(o.among)
	return c != nil && c.partial && !o.open && (!c.opened || o.closed) && o.field(f.name) == nil
}

// within returns an alternative's field as it stands to the struct around it: with its own type
// again, where the struct has taken another.
func (f *field) within(holder *object) *field {
	if f.own == nil || holder == nil {
		return f
	}
	if outer := holder.field(f.name); outer == nil || outer.claim(f.by) != nil && !outer.claim(f.by).opened {
		return f
	}
	return f.own
}

// declared returns an alternative's field as the author wrote it.
func (f *field) declared() *field {
	if f.own != nil {
		return f.own
	}
	return f
}

// union lowers a disjunction of structs.
func (l *Lowerer) union(pos diag.Pos, options []*value) *body {
	out, members := outside(options)
	out.object = &object{}
	members = l.hoistMembers(out.object, members)
	out.logic = []logic{{pos: pos, op: model.AnyOf, branches: members, union: true}}
	return out
}

// hoistMembers gives out the fields of members, of which one holds, and returns what is left of those.
func (l *Lowerer) hoistMembers(out *object, members []*value) []*value {
	h := &hoisting{}
	literals := 0
	members = slices.Clone(members)
	for i, v := range members {
		if v.def == nil {
			v = v.withBody(l.hoist(v.body))
		}
		members[i] = v.withBody(v.body.withObject(func(o *object) { o.among = h }))
		h.open, out.closed = h.open || v.body.object.open, out.closed || v.body.object.closed
		if !v.body.object.closed {
			literals++
		}
	}
	out.open, out.closed = h.open, out.closed && !h.open
	var untyped []*field
	for _, uses := range gatherFields(out, members) {
		f := l.common(uses, h, len(uses) == len(members))
		literalUses := len(slices.DeleteFunc(slices.Clone(uses), func(u use) bool { return u.closed }))
		f.claims = []claim{{by: h, partial: len(uses) < len(members), literal: literalUses < literals}}
		if slices.ContainsFunc(uses, func(u use) bool { return u.own.value.body != top }) {
			out.fields = append(out.fields, f)
		} else {
			untyped = append(untyped, f) // "{a!: _} | {b!: _}" leaves the types to the struct around it
		}
	}
	out.fields = append(out.fields, untyped...)
	return members
}

// A use is an alternative's own copy of a field.
type use struct {
	*field
	closed bool
}

// gatherFields gives each branch its own copies of the fields that o lacks, and returns them by name.
func gatherFields(o *object, branches []*value) (byName [][]use) {
	index := map[string]int{}
	for i, v := range branches {
		if v.body == nil || v.body.object == nil {
			continue
		}
		fields := slices.Clone(v.body.object.fields)
		branches[i] = withFields(v, fields)
		for j, f := range fields {
			if f.value.forbidden() || o.field(f.name) != nil {
				continue
			}
			if _, seen := index[f.name]; !seen {
				index[f.name], byName = len(byName), append(byName, nil)
			}
			fields[j] = new(*f)
			byName[index[f.name]] = append(byName[index[f.name]], use{fields[j], v.body.object.closed})
		}
	}
	return byName
}

// common returns the field that stands for all uses of one name, and removes from the uses what it
// says. With everywhere, one of the uses always applies.
func (l *Lowerer) common(uses []use, h *hoisting, everywhere bool) *field {
	var fields []*field
	var values []*value
	for _, u := range uses {
		fields, values = append(fields, new(*u.field)), append(values, l.force(u.value))
	}
	out := l.acrossAlternatives(fields[0], fields)
	out.presence, out.decl, out.embed, out.own = optional, nil, nil, nil
	whole, rests := l.cover(out.pos, values)
	shared := &value{}
	if everywhere {
		shared = l.sharedDefault(fields, values)
	}
	if own := l.force(out.value); own.body != whole.body || own.nullable != whole.nullable || own.fallback != shared.fallback {
		out.value = whole.with(func(v *value) {
			v.pos, v.notes, v.immutable, v.pointer = out.pos, own.notes, own.immutable, own.pointer
			v.fallback, v.fallbackAt, v.siblings = shared.fallback, shared.fallbackAt, nil
			if own.inlineBinding() != (binding{}) {
				v.def = own.def
			}
		})
	}
	for i, u := range uses {
		rest := rests[i].with(func(v *value) {
			v.fallback, v.fallbackAt, v.immutable, v.siblings = values[i].fallback, values[i].fallbackAt, false, values[i].siblings
		})
		*u.field = field{pos: u.pos, name: u.name, presence: u.presence, value: rest, claims: u.claims, own: fields[i], by: h}
	}
	mayLack := func(u use) bool { return u.presence == regular && u.value.fallback != "" }
	if everywhere && !slices.ContainsFunc(uses, func(u use) bool { return u.presence != uses[0].presence || mayLack(u) }) {
		out.presence = uses[0].presence
	}
	return out
}

// sharedDefault returns the value whose default the server can apply for all alternatives: they have
// the same, or those without one require another value.
func (l *Lowerer) sharedDefault(fields []*field, values []*value) *value {
	first := slices.IndexFunc(values, func(v *value) bool { return v.fallback != "" })
	if first < 0 {
		return &value{}
	}
	for i, v := range values {
		if c := values[first].fallback; v.fallback != c && (v.fallback != "" || fields[i].presence == optional || l.admits(v, c, true) != no) {
			return &value{}
		}
	}
	return values[first]
}

// beside returns f as it stands once another struct declares the field too, as other. The alternatives
// that lack it then admit it, as they do in CUE, unless they are closed and are not embedded. in and
// otherIn are the two structs.
func (l *Lowerer) beside(f, other *field, in, otherIn *object, mode mergeMode) *field {
	var claims []claim
	retyped := false
	for _, c := range f.claims {
		unclosed := c.literal && f.decl == nil || c.conditional && !in.closed
		opens := c.partial && other.claim(c.by) == nil && (mode.embedding || unclosed && !c.opened)
		retyped, c.opened = retyped || opens, c.opened || opens
		if !opens || !mode.embedding {
			claims = append(claims, c)
		}
	}
	if !retyped {
		return f
	}
	if other.isPartial() && (mode.embedding || !otherIn.closed) {
		l.found.Errorf(f.pos, "unsupported", "two unions of one struct declare %s, each for some of its members; declare the field above them, or write one union", f.name)
	}
	return f.with(func(f *field) {
		f.value = &value{pos: f.pos, body: top, notes: notes{Doc: f.value.notes.Doc}}
		f.claims, f.gate, f.was, f.depth, f.embed = claims, "", model.Was{}, 0, nil
	})
}

func withFields(v *value, fields []*field) *value {
	return v.withBody(v.body.withObject(func(o *object) { o.fields = fields }))
}

// hoist declares the fields that only a matchN or an "if" of b gives a type.
func (l *Lowerer) hoist(b *body) *body {
	if b.kinds&kindStruct == 0 || len(b.logic)+len(b.conditionals) == 0 || b.object != nil && b.object.elem != nil {
		return b
	}
	o := &object{}
	if b.object != nil {
		*o = *b.object
		o.fields = slices.Clone(o.fields)
	}
	declared := len(o.fields)
	out := *b
	out.logic = slices.Clone(b.logic)
	for i, lg := range out.logic {
		if lg.op != model.Not && !lg.union && !lg.joined {
			out.logic[i].branches = l.hoistBranches(o, lg.branches, false)
		}
	}
	var changed bool
	out.conditionals, changed = l.hoistConditionals(o, l.withGifts(b, true))
	out.object = o
	if relaxed := l.relaxForDefaults(&out); len(o.fields) == declared && !changed && !relaxed {
		if out.logic, out.object = b.logic, b.object; len(b.conditionals) == 0 {
			return b
		}
		return &out
	}
	out.kinds = kindStruct
	return &out
}

// hoistBranches adds to o, as optional, the fields to which the branches give a type and that o lacks.
// It returns what is left of the branches, of which any number may hold, or with exclusive at most one.
func (l *Lowerer) hoistBranches(o *object, branches []*value, exclusive bool) []*value {
	branches = slices.Clone(branches)
	for i, v := range branches {
		branches[i] = l.force(v)
	}
	h := &hoisting{}
	for _, uses := range gatherFields(o, branches) {
		// "f!: _" only asks for a field to which another branch gives a type, unless that one cannot hold too.
		typed := slices.DeleteFunc(slices.Clone(uses), func(u use) bool { return u.value.body == top })
		if len(typed) == 0 {
			continue
		}
		if !exclusive {
			uses = typed
		}
		f := l.common(uses, h, false)
		f.claims, o.fields = []claim{{by: h}}, append(o.fields, f)
		if i := slices.IndexFunc(uses, func(u use) bool { return isOpenMember(u.value) }); i >= 0 && !exclusive {
			f.value = l.fail(uses[i].pos, "unsupported", "%s is a struct with other fields in each of these, and several may hold at once; declare it outside, with all its fields", f.name)
		}
	}
	return branches
}

// isOpenMember reports whether v is one of several structs that share a Go type, and is no definition.
func isOpenMember(v *value) bool {
	b := v.body
	return b != nil && (b.item != nil && isOpenMember(b.item) || b.object != nil && b.object.among != nil && !b.object.closed)
}
