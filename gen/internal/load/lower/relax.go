package lower

import (
	"slices"
	"strings"

	"apigen.dev/apigen/gen/internal/diag"
)

// A relaxation changes field i of o, which is a copy.
type relaxation func(a *args, o *object, i int)

// relaxing applies an attribute that names fields of its type.
func relaxing(change relaxation) func(*args, target) {
	return func(a *args, t target) {
		for i, name := range a.texts {
			path := []string{name}
			if a.raw[i] == name {
				path = strings.Split(name, ".")
			}
			t.field.value = a.relax(t.field.value, path, change)
		}
	}
}

// relax changes the field at path, looking through lists and maps.
func (a *args) relax(v *value, path []string, change relaxation) *value {
	v = a.force(v)
	switch b := v.body; {
	case b == broken:
		return v
	case b == nil:
		return a.fail(a.pos, "recursion", "@%s cannot change #%s inside its own definition; give the changed type a definition", a.name, v.ref.name)
	case b.item != nil:
		return v.withBody(b.with(func(b *body) { b.item = a.relax(b.item, path, change) }))
	case b.object != nil && b.object.elem != nil:
		return v.withBody(b.withObject(func(o *object) { o.elem = a.relax(o.elem, path, change) }))
	case b.object == nil:
		return a.fail(a.pos, "misplaced-attribute", "@%s names fields of a struct, and this is %s", a.name, b.kinds)
	}
	return v.withBody(v.body.withObject(func(o *object) {
		i := slices.IndexFunc(o.fields, func(f *field) bool { return f.name == path[0] })
		o.fields = slices.Clone(o.fields)
		switch {
		case i < 0:
			a.found.Errorf(a.pos, "unknown-field", "@%s names %s, which this type does not have%s", a.name, path[0], diag.Suggest(path[0], o.names()))
		case len(path) > 1:
			o.fields[i] = o.fields[i].with(func(f *field) { f.value = a.relax(f.value, path[1:], change) })
		default:
			change(a, o, i)
		}
	}))
}

func (a *args) makeOptional(o *object, i int) {
	o.fields[i] = o.fields[i].with(func(f *field) { f.presence = optional })
}

func (a *args) omit(o *object, i int) {
	if o.open && o.fields[i].decl != nil {
		a.found.Errorf(a.pos, "conflict", "@omit cannot drop %s from a struct that keeps unknown fields: the server would store any value there, which Go could not decode; use a definition without the field", o.fields[i].name)
		return
	}
	o.omitted = append(slices.Clip(o.omitted), o.fields[i])
	o.fields = slices.Delete(o.fields, i, i+1)
}

// dropDefault leaves the field as optional or required as it was.
func (a *args) dropDefault(o *object, i int) {
	o.fields[i] = o.fields[i].with(func(f *field) {
		v := a.force(f.value)
		if v.fallback == "" && v.body != broken {
			a.found.Errorf(a.pos, "bad-attribute", "@noDefault names %s, which has no default; remove the name", f.name)
		}
		if !isRequired(f, v) {
			f.presence = optional
		}
		f.value = v.with(func(v *value) { v.fallback = "" })
	})
}
