package lower

import (
	"cmp"
	"slices"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/model"
)

// cover returns a type that admits all that any of values does, and what each says beyond it.
// Defaults are left to the caller.
func (l *Lowerer) cover(pos diag.Pos, values []*value) (whole *value, rests []*value) {
	values = slices.Clone(values)
	nullable := false
	for i, v := range values {
		values[i] = l.force(v)
		nullable = nullable || values[i].nullable
	}
	// What is only null has no say in the type.
	typed := slices.DeleteFunc(slices.Clone(values), func(v *value) bool { return v.body == bottom })
	if len(typed) > 0 {
		whole, rests = l.coverTypes(pos, typed)
	} else {
		whole = values[0]
	}
	for i, v := range values {
		if v.body == bottom {
			rests = slices.Insert(rests, i, v)
		}
	}
	return whole.with(func(v *value) { v.nullable, v.fallback = nullable, "" }), rests
}

func (l *Lowerer) coverTypes(pos diag.Pos, values []*value) (*value, []*value) {
	first := values[0]
	all := func(test func(*value) bool) bool {
		return !slices.ContainsFunc(values, func(v *value) bool { return !test(v) })
	}
	beyond := func(base *value) (rests []*value) {
		for _, v := range values {
			rests = append(rests, l.beyond(v, base))
		}
		return rests
	}
	switch {
	case all(func(v *value) bool {
		return v.body == first.body && v.ref == first.ref && (v.body != nil || v.pending == nil)
	}):
		return first, beyond(first)
	case !all(func(v *value) bool { return v.body != broken }) || !l.spend(&l.merging, pos, len(values)):
		return &value{pos: pos, body: broken}, values
	case !all(func(v *value) bool { return v.body != nil }):
		return l.fail(values[1].pos, "recursion", "a definition cannot refer to itself where another alternative has another type; use different field names"), values
	case !all(func(v *value) bool { return v.body.kinds != kindAny }):
		return &value{pos: pos, body: top}, values
	case all(func(v *value) bool { return sharesType(v, first) }):
		base := first.def.origin().value
		return base, beyond(base)
	}
	switch class := kindsOf(values).class(); class {
	case kindList:
		return l.coverLists(pos, values)
	case kindStruct:
		return l.coverObjects(pos, values)
	case kindBool, kindInt, kindNumber, kindString, kindBytes, kindInt | kindString:
		b := &body{kinds: kindsOf(values)}
		if all(func(v *value) bool { return v.body.Enum != nil }) {
			b.Enum = joinScalars(pos, values).Enum
		} else if class == kindString {
			b.Length.Max = loosest(values, func(b *body) model.Count { return b.Length }).Max // rules cost less with it
		}
		return &value{pos: pos, body: b}, values
	}
	return &value{pos: pos, body: l.mixed(pos, values)}, values
}

// sharesType reports whether a and b narrow one definition, which says more than a branch could.
func sharesType(a, b *value) bool {
	if a.def == nil || b.def == nil || a.def.origin() != b.def.origin() || a.def.origin().value == nil {
		return false
	}
	base := a.def.origin().value.body
	return base.kinds&(kindList|kindStruct) != 0 || len(base.Rules)+len(base.ranges) > 0
}

// loosest returns the range of sizes that holds those of all values.
func loosest(values []*value, of func(*body) model.Count) model.Count {
	out := of(values[0].body)
	for _, v := range values[1:] {
		c := of(v.body)
		if c.Min == nil || out.Min != nil && *c.Min < *out.Min {
			out.Min = c.Min
		}
		if c.Max == nil || out.Max != nil && *c.Max > *out.Max {
			out.Max = c.Max
		}
	}
	return out
}

// outside starts the cover of values with what they all say alike of the whole, and takes that from them.
func outside(values []*value) (*body, []*value) {
	first := values[0].body
	whole := &body{kinds: first.kinds, marks: first.marks}
	whole.Items = loosest(values, func(b *body) model.Count { return b.Items })
	whole.Properties = loosest(values, func(b *body) model.Count { return b.Properties })
	whole.Rules = first.Rules
	for _, v := range values {
		if v.body.marks != first.marks {
			whole.marks = marks{}
		}
		whole.Rules = slices.DeleteFunc(slices.Clone(whole.Rules), func(r *model.Rule) bool { return !slices.Contains(v.body.Rules, r) })
	}
	rests := make([]*value, len(values))
	for i, v := range values {
		rests[i] = v.withBody(v.body.with(func(b *body) { b.subtract(whole) }))
	}
	return whole, rests
}

func (l *Lowerer) coverLists(pos diag.Pos, values []*value) (*value, []*value) {
	whole, rests := outside(values)
	var items []*value
	var owners []*body
	for _, v := range rests {
		if most := v.body.Items.Max; most != nil && *most == 0 {
			v.body.item = nil
			continue
		}
		items, owners = append(items, cmp.Or(v.body.item, &value{pos: v.pos, body: top})), append(owners, v.body)
	}
	if items != nil {
		item, inner := l.cover(pos, items)
		for i, b := range owners {
			if b.item = inner[i]; inner[i].body == notNull && !item.nullable {
				b.item = nil
			}
		}
		whole.item = item
	}
	return &value{pos: pos, body: whole}, rests
}

func (l *Lowerer) coverObjects(pos diag.Pos, values []*value) (*value, []*value) {
	first := values[0].body.object
	structs, likeMaps := true, true
	for _, v := range values {
		o := v.body.object
		structs = structs && o != nil && v.body.isStruct()
		likeMaps = likeMaps && o != nil && o.elem != nil && len(o.fields) == 0 && l.isSame(o.key, first.key) && l.isSame(o.elem, first.elem)
	}
	if !structs && !likeMaps {
		return &value{pos: pos, body: &body{kinds: kindStruct, object: &object{open: true}}}, values
	}
	whole, rests := outside(values)
	if structs {
		whole.object = &object{}
		rests = l.hoistMembers(whole.object, rests)
		if i := slices.IndexFunc(rests, func(v *value) bool { return !v.body.object.open }); i >= 0 && whole.object.open {
			l.found.Warnf(rests[i].pos, "open-union", "another alternative has ... here, so a CRD keeps unknown fields in this one too, and gives each field one type in both; write ... in each, or in none")
		}
		return &value{pos: pos, body: whole}, rests
	}
	whole.object = first
	for _, v := range rests {
		v.body.object = nil
	}
	return &value{pos: pos, body: whole}, rests
}

func (l *Lowerer) isSame(a, b *value) bool {
	a, b = l.force(a), l.force(b)
	return a.body == b.body && a.ref == b.ref && a.nullable == b.nullable
}

// beyond returns what v says that base, which it narrows, does not.
func (l *Lowerer) beyond(v, base *value) *value {
	v, base = l.force(v), l.force(base)
	if v.body == base.body || v.body == nil {
		rest := &value{pos: v.pos, body: notNull}
		if l.admitsNull(v) {
			rest.body = top
		}
		return rest
	}
	if base.body == nil || v.body == bottom || v.body == broken || !l.spend(&l.merging, v.pos, 1) {
		return v
	}
	b := v.body.with(func(b *body) { b.subtract(base.body) })
	if b.item != nil && base.body.item != nil {
		b.item = l.beyond(b.item, base.body.item)
	}
	if b.object != nil && base.body.object != nil {
		b = b.withObject(func(o *object) { l.subtractFields(o, base.body.object) })
	}
	return &value{pos: v.pos, body: b, nullable: v.nullable, siblings: v.siblings}
}

func (l *Lowerer) subtractFields(o, base *object) {
	if o.elem != nil && base.elem != nil && l.isSame(o.key, base.key) && l.isSame(o.elem, base.elem) {
		o.key, o.elem = nil, nil
	}
	o.closed, o.fields = o.closed && len(o.fields) < len(base.fields), slices.Clone(o.fields)
	for i, f := range o.fields {
		if old := base.field(f.name); old != nil {
			rest := &field{pos: f.pos, name: f.name, claims: f.claims, value: l.beyond(f.value, old.value)}
			if v := l.force(f.value); v.fallback != l.force(old.value).fallback {
				rest.value = rest.value.with(func(own *value) { own.fallback, own.fallbackAt = v.fallback, v.fallbackAt })
			}
			if f.presence != old.presence {
				rest.presence = f.presence
			}
			o.fields[i] = rest
		}
	}
}

// subtract removes from b what base says too.
func (b *body) subtract(base *body) {
	b.Rules, b.Patterns, b.ranges = without(b.Rules, base.Rules), without(b.Patterns, base.Patterns), without(b.ranges, base.ranges)
	b.logic = withoutBy(b.logic, base.logic, func(lg logic) **value { return &lg.branches[0] })
	b.conditionals = withoutBy(b.conditionals, base.conditionals, func(c conditional) *value { return c.when })
	b.Comparisons = withoutBy(b.Comparisons, base.Comparisons, func(c model.Comparison) diag.Pos { return c.Pos })
	for _, pair := range [][2]*model.Count{{&b.Length, &base.Length}, {&b.Items, &base.Items}, {&b.Properties, &base.Properties}} {
		if sameCount(*pair[0], *pair[1]) {
			*pair[0] = model.Count{}
		}
	}
	if b.marks == base.marks {
		b.marks = marks{}
	}
	if b.Format == base.Format {
		b.Format = ""
	}
}

func without[T comparable](list, gone []T) []T {
	return withoutBy(list, gone, func(item T) T { return item })
}

// withoutBy returns nil if nothing is left.
func withoutBy[T any, K comparable](list, gone []T, key func(T) K) (kept []T) {
	for _, item := range list {
		if !slices.ContainsFunc(gone, func(other T) bool { return key(other) == key(item) }) {
			kept = append(kept, item)
		}
	}
	return kept
}
