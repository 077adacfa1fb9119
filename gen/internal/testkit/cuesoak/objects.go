package cuesoak

import (
	"maps"
	"slices"
)

// An Object is the JSON of a spec. None is changed once it is made.
type Object = map[string]any

// value makes a value for a slot that is likely to fit.
func (d dice) value(s *slot) any {
	switch s.kind {
	case list:
		return []any{d.value(s.item)}
	case dict:
		return Object{keys[0]: d.value(s.item)}
	case mixed:
		return d.value(pick(d, s.forms))
	case object:
		o := Object{}
		for _, f := range s.fields {
			if !f.optional && d.percent(85) || d.percent(50) {
				o[f.name] = d.value(f.slot)
			}
		}
		return o
	}
	return s.fits
}

// edit returns v with one change.
func (d dice) edit(s *slot, v any) any {
	if s.kind == mixed && d.percent(70) {
		return d.edit(pick(d, s.forms), v)
	}
	items, isList := v.([]any)
	fields, isObject := v.(Object)
	switch {
	case s.kind == list && isList && d.percent(92):
		return d.editList(s, items)
	case (s.kind == dict || s.kind == object) && isObject && d.percent(92):
		return d.editFields(s, fields)
	case d.percent(6):
		return pick(d, []any{nil, "a", int64(1), 1.5, true, []any{}, Object{}})
	case s.near != nil && d.percent(90):
		return pick(d, s.near)
	}
	return d.value(s)
}

func (d dice) editList(s *slot, items []any) []any {
	items = slices.Clone(items)
	switch {
	case len(items) == 0 || d.percent(25):
		return append(items, d.value(s.item))
	case d.percent(20):
		return items[1:]
	}
	i := d.IntN(len(items))
	items[i] = d.edit(s.item, items[i])
	return items
}

func (d dice) editFields(s *slot, fields Object) Object {
	fields = maps.Clone(fields)
	f := &field{name: pick(d, keys), slot: s.item}
	switch {
	case s.kind == dict && d.percent(50):
		f.name = keys[0]
	case s.kind == object && (s.fields == nil || d.percent(6)):
		f = &field{name: "unknown", slot: &slot{kind: integer, fits: int64(1)}}
	case s.kind == object:
		f = pick(d, s.fields)
	}
	switch old, present := fields[f.name]; {
	case !present:
		fields[f.name] = d.value(f.slot)
	case d.percent(22):
		delete(fields, f.name)
	default:
		fields[f.name] = d.edit(f.slot, old)
	}
	return fields
}

// Objects returns up to n objects near the boundaries of the schema. Random ones would nearly all be
// wrong twice over, so each is one edit away from one with the fewest faults. The search asks the
// server, which is the cheaper judge; where it is wrong, it leads to the objects that show it.
func (c Case) Objects(n int, faults func(Object) int) (objects []Object) {
	var parents []Object
	fewest := 0
	seen := map[string]bool{}
	consider := func(v any) (o Object, isNew bool) {
		o, isObject := v.(Object)
		key := literal(v)
		if !isObject || seen[key] {
			return nil, false
		}
		seen[key] = true
		switch count := faults(o); {
		case parents == nil || count < fewest:
			parents, fewest = []Object{o}, count
		case count == fewest:
			parents = append(parents, o)
		}
		return o, true
	}
	next := func() any { return c.dice.edit(c.spec, pick(c.dice, parents)) }
	for try := 0; try < 3 || try < 60 && fewest > 0; try++ {
		if try < 3 || try%4 == 0 {
			consider(c.dice.value(c.spec))
		} else {
			consider(next())
		}
	}
	objects = slices.Clone(parents[:min(len(parents), 3)])
	for try := 0; try < 4*n && len(objects) < n; try++ {
		if o, isNew := consider(next()); isNew {
			objects = append(objects, o)
		}
	}
	return objects
}
