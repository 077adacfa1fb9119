package lower

import (
	"cmp"
	"slices"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/model"
)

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
	index, shared := make(map[string]int, len(a.fields)), make([]bool, len(a.fields))
	for i, f := range a.fields {
		index[f.name] = i
	}
	for _, f := range b.fields {
		switch i, both := index[f.name]; {
		case both:
			shared[i] = true
			out.fields[i] = l.unifyFields(l.beside(out.fields[i], f, a, b, mode), l.beside(f, out.fields[i], b, a, mode), mode)
		case !mode.embedding && !l.allows(a, f.name):
			l.notAllowed(pos, f, a)
		default:
			out.fields = append(out.fields, f)
		}
	}
	for i, f := range a.fields {
		if !shared[i] && !mode.embedding && !l.allows(b, f.name) {
			out.fields[i] = l.notAllowed(pos, f, b)
		}
	}
	if !l.unifyPatterns(pos, out, a, b, mode) {
		return nil
	}
	l.takeAway(pos, out, a, b)
	return out
}

// allows reports whether "&" can give o a field that it does not declare.
func (l *Lowerer) allows(o *object, name string) bool {
	return !o.closed || o.elem != nil && l.admits(o.key, model.ValueOf(name), true) != no
}

// notAllowed returns what is left of a field that a closed struct lacks. As in CUE, another definition
// just loses it if it is optional, and a union the members that need it. Where the author has written
// the field at this place, that is a mistake.
func (l *Lowerer) notAllowed(pos diag.Pos, f *field, in *object) *field {
	switch {
	case f.presence == optional && (f.claims != nil || f.decl != nil && !f.implicit || f.value.forbidden()):
		return f.with(func(f *field) { f.value = &value{pos: f.pos, body: bottom} })
	case f.decl == nil:
		pos = f.pos
	}
	l.found.Errorf(pos, "field-not-allowed", "& cannot add the field %s to a definition%s", f.name,
		cmp.Or(diag.Suggest(f.name, in.names()), "; embed the definition instead, as in {#Name, "+f.name+"?: T}"))
	return f
}

// takeAway omits the fields of a definition that "f?: _|_" forbids. Its Go type keeps them.
func (l *Lowerer) takeAway(pos diag.Pos, out, a, b *object) {
	out.fields = slices.DeleteFunc(out.fields, func(f *field) bool {
		if !f.value.forbidden() || f.decl == nil || out.open {
			return false
		}
		was := a.field(f.name)
		if was == nil || was.decl == nil {
			was = b.field(f.name)
		}
		if !was.value.forbidden() {
			out.omitted = append(slices.Clip(out.omitted), was)
		}
		if f.presence != optional {
			l.found.Errorf(pos, "conflict", "%s is not optional, so with _|_ no object is valid; to drop the field from the type, write @omit(%[1]s)", f.name)
		}
		return true
	})
}

// unifyPatterns gives out the pattern of a and b. It reports false after a fault.
func (l *Lowerer) unifyPatterns(pos diag.Pos, out, a, b *object, mode mergeMode) bool {
	if a.elem != nil && b.elem != nil {
		return l.mergePatterns(pos, out, a, b, mode)
	}
	if a.elem == nil {
		a, b = b, a
	}
	if a.elem == nil || !b.closed || mode.embedding {
		out.key, out.elem = a.key, a.elem
		return true
	}
	// A closed struct gets no more fields, so the pattern only narrows those that it has.
	for i, f := range out.fields {
		if !f.implicit && !f.value.forbidden() && l.admits(a.key, model.ValueOf(f.name), true) != no {
			out.fields[i] = l.unifyFields(f, &field{pos: f.pos, name: f.name, value: a.elem}, mode)
		}
	}
	return true
}

// mergePatterns needs one type for the values of all keys that are left. A key is left if either pattern
// admits it, and each closed one does.
func (l *Lowerer) mergePatterns(pos diag.Pos, out, a, b *object, mode mergeMode) bool {
	limits := func(o *object) bool { return o.closed && !mode.embedding }
	aInB, bInA := keysWithin(a.key, b.key), keysWithin(b.key, a.key)
	if (aInB || limits(b)) && (bInA || limits(a)) {
		out.key, out.elem = l.unify(a.key, b.key, mode), l.unify(a.elem, b.elem, mode)
		return true
	}
	if !bInA && !limits(a) {
		a, b, bInA = b, a, aInB
	}
	// Now a has all keys, and b applies to some of them.
	switch covers := bInA || limits(a); {
	case covers && l.addsNothing(b.elem, a.elem):
		out.key, out.elem = a.key, a.elem
	case covers && b.elem.forbidden():
		others := logicOf(pos, model.Not, b.key)
		out.key, out.elem, out.closed = l.unify(a.key, others, mode), a.elem, true
	case !covers && l.addsNothing(a.elem, b.elem) && l.addsNothing(b.elem, a.elem):
		out.key, out.elem = l.join(pos, []*value{a.key, b.key}), a.elem
	default:
		l.found.Errorf(pos, "unsupported", "a map in a CRD has one type for all its values, and these two patterns give different keys their own; use one pattern, and @cel for what holds only for some keys")
		return false
	}
	return true
}

// keysWithin reports whether it is plain that whole admits each key that part does.
func keysWithin(part, whole *value) bool {
	p, w := part.body, whole.body
	if p == w || p == broken || w == broken || w.unconstrained() {
		return true
	}
	rest := w.with(func(b *body) { b.Patterns = nil })
	return rest.unconstrained() && len(addNew(p.Patterns, w.Patterns)) == len(p.Patterns)
}

// addsNothing reports whether it is plain that v admits all that other does.
func (l *Lowerer) addsNothing(v, other *value) bool {
	v, other = l.force(v), l.force(other)
	b := v.body
	switch {
	case b == nil || other.body == nil || v.fallback != "" || len(v.siblings) > 0 || other.nullable && !l.admitsNull(v):
		return false
	case b == other.body:
		return true
	}
	return b.unconstrained() && b.item == nil && b.object == nil && b.forms == nil && b.marks == marks{} && b.kinds&other.body.kinds == other.body.kinds
}

// settle turns what "&" can no longer change into a form that a CRD has: a struct, which may keep unknown
// fields, or a map.
func (l *Lowerer) settle(pos diag.Pos, b *body) *body {
	o := b.object
	if o == nil {
		return b
	}
	if o.elem != nil && (o.open || len(o.fields) > 0) {
		anyKey, anyValue := o.key.body.unconstrained(), l.force(o.elem).body == top
		switch {
		case anyValue && (anyKey || o.open):
			b = b.withObject(func(o *object) { o.key, o.elem, o.open = nil, nil, true })
		case (anyKey || !o.open) && l.areEntries(o):
			return demanding(pos, b.withObject(func(o *object) { o.fields, o.open = nil, false }), o.fields)
		}
	}
	if forbidden := slices.DeleteFunc(slices.Clone(o.fields), func(f *field) bool { return !f.value.forbidden() || f.presence != optional }); b.object.open && len(forbidden) > 0 {
		// Elsewhere the server prunes a field that the struct lacks.
		return demanding(pos, b.withObject(func(o *object) {
			o.fields = slices.DeleteFunc(slices.Clone(o.fields), func(f *field) bool { return slices.Contains(forbidden, f) })
			for _, f := range forbidden {
				if f.decl != nil {
					o.omitted = append(slices.Clip(o.omitted), f.decl.field)
				}
			}
		}), forbidden)
	}
	return b
}

// areEntries reports whether the fields of o say no more than the entries of a map can.
func (l *Lowerer) areEntries(o *object) bool {
	return !o.resource && !slices.ContainsFunc(o.fields, func(f *field) bool {
		return l.admits(o.key, model.ValueOf(f.name), true) != yes || f.claims != nil || l.force(f.value).fallback != "" ||
			slices.ContainsFunc(attributeRows, func(row *attributeRow) bool { return row.ofField != nil && row.ofField.isSet(f) })
	})
}

// demanding returns b with the fields as constraints, which declare nothing.
func demanding(pos diag.Pos, b *body, fields []*field) *body {
	if len(fields) == 0 {
		return b
	}
	demands := structOf(pos, fields...)
	demands.body.object.open = true
	return b.with(func(b *body) {
		b.logic = append(slices.Clip(b.logic), logic{pos: pos, op: model.AllOf, branches: []*value{demands}})
	})
}
