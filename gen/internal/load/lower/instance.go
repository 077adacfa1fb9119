package lower

import (
	"slices"

	"apigen.dev/apigen/gen/internal/load/source"
	"apigen.dev/apigen/gen/internal/model"
)

// instance reads a definition whose parameters a use has narrowed. It keeps the definition's Go types
// where they still fit, as any narrowing does.
func (l *Lowerer) instance(decl *source.Decl) *value {
	base := l.definition(decl.Of)
	base.instantiated = true
	outer, scratch := l.reading, &definition{pos: base.pos, pkg: base.pkg, name: base.name, decl: decl}
	l.reading = scratch
	v := l.force(l.declared(decl, scratch))
	l.reading, outer.refs, outer.embedsResource = outer, append(outer.refs, scratch.refs...), outer.embedsResource || scratch.embedsResource
	if v.body == nil || v.body == broken {
		return v
	}
	adopted := v
	if faults := l.hold(func() {
		if l.define(base); !base.busy && !base.faults.Failed() && !base.mixin {
			adopted, _ = (&adopter{l, map[[2]*body]adoption{}}).adopt(base.value, v)
		}
	}); faults.Failed() {
		adopted = v
	}
	if o := adopted.body.object; o != nil && o.root {
		adopted = adopted.with((*value).dropDef) // another kind
	}
	if scratch.binding != nil && adopted.def != base {
		adopted = adopted.with(func(v *value) { v.def = &definition{pos: base.pos, binding: scratch.binding} })
	}
	return adopted
}

// An adopter gives an instance the Go types of its definition.
type adopter struct {
	*Lowerer
	done map[[2]*body]adoption
}

type adoption struct {
	body *body
	fits bool
}

// adopt reports whether v fits the Go type of base. If not, those of its parts that do still have theirs.
func (a *adopter) adopt(base, v *value) (*value, bool) {
	if base == nil || v == nil {
		return v, base == v
	}
	if v.body == nil && v.ref == base.ref {
		return v, true
	}
	base, forced := a.force(base), a.force(v)
	switch {
	case base.body == nil || forced.body == nil || base.body == broken || forced.body == broken:
		return v, false
	case forced.def != nil && forced.def == base.def:
		return v, true
	case forced.inlineBinding() != base.inlineBinding():
		return v, false
	}
	key := [2]*body{base.body, forced.body}
	result, seen := a.done[key]
	if !seen {
		a.done[key] = adoption{forced.body, false} // a recursive type
		result = a.adoptBody(base, forced.body)
		a.done[key] = result
	}
	if forced.def != nil && forced.def.value != nil {
		// A parameter that names a type brings its Go type, unless base is an alias of that.
		if !result.fits || base.def == nil || base.def.origin() != forced.def.origin() {
			return v, false
		}
	}
	return forced.with(func(v *value) {
		if v.body = result.body; result.fits {
			v.def = base.def
		}
	}), result.fits
}

func (a *adopter) adoptBody(base *value, b *body) adoption {
	was, now := base.body, *a.hoist(a.settle(base.pos, b))
	fits := was.kinds.class() == now.kinds.class() && was.special == now.special && was.goNumber == now.goNumber && was.scalar == now.scalar
	if base.def != nil && was.Enum != nil {
		fits = fits && now.Enum != nil && isSubset(now.Enum, was.Enum)
	}
	if now.item == nil && now.object == nil && now.forms == nil {
		return adoption{b, fits && was.item == nil && was.object == nil && was.forms == nil} // "_" and "_|_" are known by their address
	}
	fits, now.forms = fits && len(was.forms) == len(now.forms), slices.Clone(now.forms)
	for i := range min(len(was.forms), len(now.forms)) {
		var formFits bool
		now.forms[i], formFits = a.adopt(was.forms[i], now.forms[i])
		fits = fits && formFits
	}
	var itemFits bool
	now.item, itemFits = a.adopt(was.item, now.item)
	if was.object == nil || now.object == nil {
		return adoption{&now, fits && itemFits && was.object == now.object}
	}
	o := *now.object
	if now.object = &o; !a.adoptObject(was.object, &o) || !fits {
		if len(b.logic)+len(b.conditionals) > 0 {
			return adoption{b, false} // freeze hoists it, once all its fields are known
		}
		fits = false
	}
	return adoption{&now, fits}
}

func (a *adopter) adoptObject(was, o *object) bool {
	var keyFits, elemFits bool
	o.key, keyFits = a.adopt(was.key, o.key)
	o.elem, elemFits = a.adopt(was.elem, o.elem)
	fits := keyFits && elemFits && was.open == o.open && was.resource == o.resource && slices.Equal(was.goEmbeds, o.goEmbeds) &&
		len(was.fields) == len(o.fields) && len(was.omitted) == len(o.omitted)
	o.fields = slices.Clone(o.fields)
	for i, f := range o.fields {
		old := was.fieldNear(i, f.name)
		if old == nil {
			fits = false
			continue
		}
		v, valueFits := a.adopt(old.value, f.value)
		valueFits = valueFits && goOptionsSlot().same(old, f) && a.sameLayout(old, f)
		o.fields[i], fits = f.with(func(f *field) {
			if f.value = v; valueFits {
				f.decl, f.embed, f.goOptions = old.decl, old.embed, old.goOptions
			}
		}), fits && valueFits
	}
	if fits {
		o.omitted = was.omitted
	}
	return fits
}

// sameLayout reports whether a Go field that was declared as old can hold all that f admits.
func (a *adopter) sameLayout(old, f *field) bool {
	was, now := a.force(old.value), a.force(f.value)
	return (isRequired(f, now) || !isRequired(old, was)) && (was.nullable || !now.nullable) && (was.fallback == "") == (now.fallback == "")
}

// fieldNear is field for one that is likely to have index i.
func (o *object) fieldNear(i int, name string) *field {
	if i < len(o.fields) && o.fields[i].name == name {
		return o.fields[i]
	}
	return o.field(name)
}

func isSubset(part, whole []model.EnumValue) bool {
	values := make(map[model.Value]bool, len(whole))
	for _, e := range whole {
		values[e.Value] = true
	}
	return !slices.ContainsFunc(part, func(e model.EnumValue) bool { return !values[e.Value] })
}
