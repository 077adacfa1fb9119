package lower

import (
	"cmp"
	"slices"

	"apigen.dev/apigen/gen/internal/diag"
)

// mergeMode says how two values come to be unified.
type mergeMode struct {
	// embedding lets a closed struct gain fields.
	embedding bool
	// keep is set inside a type that has its Go layout already: the left value's Go type stays.
	keep bool
	// once means that one side was made for this merge, which therefore cannot come again.
	once bool
}

type mergeKey struct {
	a, b *body
	mode mergeMode
}

// A merger is what came of merging two bodies.
type merger struct {
	body  *body
	found diag.List
}

// unify is CUE's "&". The result has the Go type of whichever side has a name, as long as it fits.
// It is always a new value.
func (l *Lowerer) unify(a, b *value, mode mergeMode) *value {
	a, b = l.force(a), l.force(b)
	if a.body == nil || b.body == nil {
		return l.postpone(a, b)
	}
	pos := b.pos
	if !mode.keep && b.def != nil && (a.def == nil || b.def.alias != nil && b.def.origin() == a.def.origin()) && !mode.embedding {
		a, b = b, a
	}
	out := *a
	out.annotate(b)
	out.nullable = a.nullable && l.admitsNull(b) || b.nullable && l.admitsNull(a)
	out.pointer = out.pointer || mode.keep && a.nullable
	keep := mode.keep
	mode.keep = mode.keep || a.def != nil
	if out.nullable && a.body.kinds&b.body.kinds == 0 {
		out.body = bottom
	} else {
		out.body = l.unifyBodies(pos, a.body, b.body, mode)
	}
	l.unifyDefaults(&out, a, b)
	switch {
	case (a.def != nil || keep) && l.sameGoType(a.body, out.body):
	case b.def != nil && l.sameGoType(b.body, out.body):
		out.def = b.def
	default:
		out.dropDef()
		out.def = b.def
		out.dropDef()
	}
	return &out
}

// dropDef makes v a new type. The notes of the type that it embeds do not describe it.
func (v *value) dropDef() {
	if d := v.def; d != nil && d.decl != nil && d.value != nil && v.notes.model() == d.value.notes.model() {
		v.notes = notes{}
	}
	v.def = nil
}

// postpone unifies with a definition that is still being read.
func (l *Lowerer) postpone(a, b *value) *value {
	if a.body != nil {
		a, b = b, a
	}
	return a.with(func(out *value) {
		out.annotate(b)
		if b.body != top && (b.ref != a.ref || b.pending != nil) {
			out.pending = append(slices.Clone(a.pending), b)
		}
	})
}

func (l *Lowerer) unifyBodies(pos diag.Pos, a, b *body, mode mergeMode) *body {
	once := mode.once
	mode.once = false // the parts may be shared
	switch {
	case a == broken || b == broken:
		return broken
	case a == bottom || b == bottom:
		return bottom
	case a == b || b == top:
		return a
	case a == top:
		return b
	case a.kinds&b.kinds == 0:
		return l.fail(pos, "conflict", "no value is both %s and %s; remove one of them, or write | for either", a.kinds, b.kinds).body
	case a.forms != nil && b.kinds != kindAny:
		return l.unifyForms(pos, a, b, mode)
	case b.forms != nil && a.kinds != kindAny:
		return l.unifyForms(pos, b, a, mode)
	case once || a.item == nil && a.object == nil:
		return l.mergeBodies(pos, a, b, mode)
	}
	// Two deep types that share their parts would otherwise be merged once for each path.
	key := mergeKey{a, b, mode}
	m := l.merged[key]
	if m != nil {
		l.inherited = append(l.inherited, m.found...)
		return m.body
	}
	m = &merger{}
	m.found = l.remember(func() { m.body = l.mergeBodies(pos, a, b, mode) })
	l.merged[key] = m
	return m.body
}

func (l *Lowerer) mergeBodies(pos diag.Pos, a, b *body, mode mergeMode) *body {
	if !mode.embedding {
		a, b = l.declaringAll(a), l.declaringAll(b)
	}
	out := *a
	if out.kinds &= b.kinds; a.forms == nil {
		out.forms = b.forms
	}
	if !mode.keep || a.kinds.class() != out.kinds.class() {
		out.goNumber, out.special = cmp.Or(a.goNumber, b.goNumber), cmp.Or(a.special, b.special)
	}
	if a.scalar == "" || b.scalar != "" && b.scalar.Row().Within == a.scalar {
		out.scalar = b.scalar
	}
	out.excluded = addNew(a.excluded, b.excluded)
	out.logic, out.conditionals, out.ranges = slices.Concat(a.logic, b.logic), slices.Concat(a.conditionals, b.conditionals), addNew(a.ranges, b.ranges)
	if !l.spend(&l.merging, pos, 1+len(out.logic)+len(out.conditionals)+len(a.Rules)+len(a.Patterns)+len(a.Comparisons)+len(out.excluded)) {
		return broken
	}
	if problem := cmp.Or(mergeConstraints(&out.Constraints, &b.Constraints), out.merge(&b.marks)); problem != "" {
		return l.fail(pos, "conflict", "%s", problem).body
	}
	if out.item = cmp.Or(a.item, b.item); a.item != nil && b.item != nil {
		out.item = l.unify(a.item, b.item, mode)
	}
	if out.object = cmp.Or(a.object, b.object); a.object != nil && b.object != nil {
		if out.object = l.unifyObjects(pos, a.object, b.object, mode); out.object == nil {
			return broken
		}
	}
	return &out
}

func addNew[T comparable](list, more []T) []T {
	for _, item := range more {
		if !slices.Contains(list, item) {
			list = append(slices.Clip(list), item)
		}
	}
	return list
}

func (l *Lowerer) unifyFields(a, b *field, mode mergeMode) *field {
	if a.implicit && !b.implicit {
		a = a.with(func(f *field) { f.pos, f.value = b.pos, f.value.with(func(v *value) { v.pos = b.pos }) })
	}
	return a.with(func(f *field) {
		// Embedding may add fields below, but the Go type of a frozen field stays where it can.
		mode.keep = mode.keep || a.decl != nil
		f.value = l.unify(a.value, b.value, mode)
		f.value.pos = b.value.pos
		f.presence, f.implicit = max(a.presence, b.presence), a.implicit && b.implicit
		if problem := f.mergeAttributes(b); problem != "" {
			l.found.Errorf(b.pos, "conflict", "%s", problem)
		}
		f.decl, f.embed, f.claims = cmp.Or(a.decl, b.decl), cmp.Or(a.embed, b.embed), addNew(a.claims, b.claims)
		for _, own := range []*field{a, b} {
			if own.goShadow && own.decl == nil {
				f.goOptions, f.embed = own.goOptions, nil
			}
		}
	})
}

// sameGoType reports whether narrowed, which came from unifying with b, fits b's Go type.
func (l *Lowerer) sameGoType(b, narrowed *body) bool {
	switch {
	case b == narrowed:
		return true
	case b.kinds.class() != narrowed.kinds.class() || b.special != narrowed.special || b.goNumber != narrowed.goNumber:
		return false
	case b.kinds == kindList:
		return l.sameGoValue(b.item, narrowed.item)
	case b.object == nil || narrowed.object == nil:
		return b.object == narrowed.object
	}
	was, now := b.object, narrowed.object
	if was.open != now.open || was.resource != now.resource || len(was.fields)+len(was.omitted) != len(now.fields)+len(now.omitted) ||
		!slices.Equal(was.goEmbeds, now.goEmbeds) || !l.sameGoValue(was.key, now.key) || !l.sameGoValue(was.elem, now.elem) {
		return false
	}
	for i, f := range now.fields {
		old := was.fields[min(i, len(was.fields)-1)]
		if old.name != f.name {
			old = was.field(f.name)
		}
		if old != f && (old == nil || old.goOptions != f.goOptions || !l.sameGoValue(old.value, f.value)) {
			return false
		}
	}
	return true
}

func (l *Lowerer) sameGoValue(a, b *value) bool {
	if a == b || a == nil || b == nil {
		return a == b
	}
	if a, b = l.force(a), l.force(b); a.body == nil || b.body == nil {
		return a.ref == b.ref
	}
	// unify keeps a definition exactly where its Go type fits.
	return b.body == broken || a.def == b.def && (a.def != nil || l.sameGoType(a.body, b.body))
}
