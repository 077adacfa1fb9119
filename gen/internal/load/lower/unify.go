package lower

import (
	"cmp"
	"slices"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/model"
)

// mergeMode says how two values come to be unified.
type mergeMode struct {
	// embedding lets a closed struct gain fields.
	embedding bool
	// keep is set inside a type that has its Go layout already: the left value's Go type stays.
	keep bool
}

type mergeKey struct {
	a, b *body
	mode mergeMode
}

// unify is CUE's "&". The result has the Go type of whichever side has a name, as long as it fits.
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
	if d := v.def; d != nil && d.decl != nil && d.value != nil && v.notes == d.value.notes {
		v.notes = model.Notes{}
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
	case a.item == nil && a.object == nil:
		return l.mergeBodies(pos, a, b, mode)
	}
	// Two deep types that share their parts would otherwise be merged once for each path.
	key := mergeKey{a, b, mode}
	if l.merged[key] == nil {
		l.merged[key] = l.mergeBodies(pos, a, b, mode)
	}
	return l.merged[key]
}

func (l *Lowerer) mergeBodies(pos diag.Pos, a, b *body, mode mergeMode) *body {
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
	if problem := cmp.Or(mergeConstraints(&out.Constraints, &b.Constraints), out.merge(b.marks)); problem != "" {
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

// unifyObjects returns nil if it has reported a fault.
func (l *Lowerer) unifyObjects(pos diag.Pos, a, b *object, mode mergeMode) *object {
	if !l.spend(&l.merging, pos, len(a.fields)+len(b.fields)) {
		return nil
	}
	out := &object{
		fields: slices.Clone(a.fields), omitted: addNew(a.omitted, b.omitted), goEmbeds: addNew(a.goEmbeds, b.goEmbeds),
		open: a.open || b.open, closed: a.closed || b.closed, root: a.root || b.root, resource: a.resource || b.resource,
	}
	if out.open = out.open && (mode.embedding || !out.closed); out.open {
		out.closed = false
	}
	if !l.unifyPatterns(pos, out, a, b, mode) {
		return nil
	}
	index := make(map[string]int, len(a.fields))
	for i, f := range a.fields {
		index[f.name] = i
		if !mode.embedding && b.closed && b.elem == nil && b.field(f.name) == nil {
			out.fields[i] = l.notAllowed(f, b)
		}
	}
	for _, f := range b.fields {
		switch i, both := index[f.name]; {
		case both:
			out.fields[i] = l.unifyFields(l.beside(out.fields[i], f, b.closed, mode), l.beside(f, out.fields[i], a.closed, mode), mode)
		case a.closed && a.elem == nil && !mode.embedding:
			l.notAllowed(f, a)
		default:
			out.fields = append(out.fields, f)
		}
	}
	// As in CUE, "f?: _|_" takes a field away.
	for _, f := range out.fields {
		if i, had := index[f.name]; had && f.value.forbidden() && f.decl != nil {
			out.omitted = append(slices.Clip(out.omitted), a.fields[i])
		}
	}
	out.fields = slices.DeleteFunc(out.fields, func(f *field) bool { return f.value.forbidden() && f.decl != nil })
	return out
}

// notAllowed returns what is left of a field that a closed struct lacks. A union just loses the
// members that need it.
func (l *Lowerer) notAllowed(f *field, in *object) *field {
	if f.claims != nil && f.presence == optional {
		return f.with(func(f *field) { f.value = &value{pos: f.pos, body: bottom} })
	}
	l.found.Errorf(f.pos, "field-not-allowed", "& cannot add the field %s to a definition%s", f.name,
		cmp.Or(diag.Suggest(f.name, in.names()), "; embed the definition instead, as in {#Name, "+f.name+"?: T}"))
	return f
}

func (l *Lowerer) unifyPatterns(pos diag.Pos, out, a, b *object, mode mergeMode) bool {
	if a.elem == nil || b.elem == nil {
		out.key, out.elem = cmp.Or(a.key, b.key), cmp.Or(a.elem, b.elem)
		return true
	}
	if b.key.body != a.key.body && b.key.body != predeclared["string"] && (b.elem.body != top || a.key.body != predeclared["string"]) {
		l.found.Errorf(pos, "unsupported", "a map in a CRD has one type for all its values, and these two patterns give different keys their own; use one pattern")
		return false
	}
	out.key, out.elem = l.unify(a.key, b.key, mode), l.unify(a.elem, b.elem, mode)
	return true
}

func (l *Lowerer) unifyFields(a, b *field, mode mergeMode) *field {
	if a.implicit && !b.implicit {
		a = a.with(func(f *field) { f.pos, f.value = b.pos, f.value.with(func(v *value) { v.pos = b.pos }) })
	}
	return a.with(func(f *field) {
		// Embedding may add fields below, but the Go type of a frozen field stays where it can.
		mode.keep = mode.keep || a.decl != nil
		f.value = l.unify(a.value, b.value, mode).with(func(v *value) { v.pos = b.value.pos })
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
