package convert

import "slices"

// A note says what one version has at a path. Its value may be absent.
type note struct {
	version int
	// path has steps, as nameStep and itemStep make them.
	path  []string
	value any
	parts *Parts
	// basis names what a bridge gave in its place.
	basis string
	// marked says that other notes lie below, for other versions, and that this one has the whole value.
	marked bool
	// ids, in the place of a value, name the items of a list without keys as the holder has them.
	ids []string
}

// keep returns the notes that it takes to read the record back from its view in the version holder.
func (r *record) keep(holder int, view any) []note {
	k := &keeper{record: r, holder: holder, again: &record{run: r.run, scope: r.scope, cells: make([]cell, len(r.cells))}}
	k.visible(r.scope.roots[holder], view)
	for _, t := range r.scope.schedules[holder] {
		if t.bridge != nil {
			k.bridged(t)
		} else {
			k.hidden(t.fields[0])
		}
	}
	for _, f := range slices.Backward(k.objects) {
		k.presence(f)
	}
	return k.notes
}

// A keeper takes the steps of a reader, and writes a note wherever that would go wrong.
type keeper struct {
	*record
	holder int
	// again is what the reader will have, as far as it bears on which objects are there.
	again *record
	// objects have yet to be looked at, parents first.
	objects []*Field
	notes   []note
}

func (k *keeper) add(f *Field, v int, value any, basis string) {
	form := &f.forms[v]
	if k.notes == nil {
		k.notes = make([]note, 0, len(k.cells)/2+1)
	}
	k.notes = append(k.notes, note{version: v, path: nameSteps(form.path), value: value, parts: form.parts, basis: basis, marked: f.items != nil})
}

func (k *keeper) visible(f *Field, v any) {
	c, form := k.cell(f), &f.forms[k.holder]
	if !c.isObject(f) {
		k.visibleValue(f, v)
		return
	}
	members, isObject := v.(map[string]any)
	other := f.newest(k.holder)
	if isObject && other >= 0 && !k.shown(f, k.holder) && k.defaultMisleads(f) {
		k.add(f, other, absent, "")
		k.again.put(f, cell{removed: true})
		return
	}
	// Go drops such an object while it is empty.
	lasts := !form.is(OmittedIfEmpty) || other < 0 || !k.fillsElsewhere(f)
	k.again.put(f, cell{set: isObject && len(members) == 0 && lasts || f.unknownIn(k.holder, members) != nil})
	k.objects = append(k.objects, f)
	for _, child := range form.children {
		k.visible(child, dig(v, child.forms[k.holder].name()))
	}
}

// fillsElsewhere reports whether the object is empty in the holder, and not in another version.
func (k *keeper) fillsElsewhere(f *Field) bool {
	if slices.ContainsFunc(f.forms[k.holder].children, func(child *Field) bool { return k.shown(child, k.holder) }) {
		return false
	}
	for v := range f.forms {
		if f.forms[v].has {
			if members, _ := k.viewAt(f, v).(map[string]any); len(members) > 0 {
				return true
			}
		}
	}
	return false
}

// defaultMisleads reports whether other versions would change if the holder's default were taken as written.
func (k *keeper) defaultMisleads(f *Field) bool {
	taken := k.readTrusting(k.scope, k.holder, k.view(k.holder), nil)
	return slices.ContainsFunc(f.below(k.holder), func(f *Field) bool { return !k.sameAt(taken, f) })
}

func (k *keeper) sameAt(other *record, f *Field) bool {
	for v := range f.forms {
		if f.forms[v].has && !equal(k.viewAt(f, v), other.viewAt(f, v)) {
			return false
		}
	}
	return true
}

func (k *keeper) visibleValue(f *Field, v any) {
	c := k.cell(f)
	switch {
	case c.set && c.values == nil && c.items == nil, !c.set && isAbsent(v):
		k.again.put(f, *c)
	case c.items != nil && !f.forms[k.holder].is(FirstItem) && !isAbsent(v): // a soft list may not show
		k.again.put(f, *c)
		k.items(f, k.holder, v)
	default:
		k.unless(f, k.absorb(f, k.holder, v, nil), "")
	}
}

func (k *keeper) hidden(f *Field) {
	switch c := k.cell(f); {
	case k.again.orphaned(f):
	case !c.isObject(f):
		k.unless(f, cell{}, "")
	case !isAbsent(f.forms[f.newest(-1)].fallback) && k.isDefault(f):
		k.again.put(f, cell{removed: true})
	default:
		k.objects = append(k.objects, f)
	}
}

// isDefault reports whether an object has just its default, and nothing that is elsewhere in some version.
func (k *keeper) isDefault(f *Field) bool {
	for v := range f.forms {
		if f.forms[v].has && !equal(k.viewAt(f, v), k.seen(&cell{}, f, v)) {
			return false
		}
	}
	return true
}

func (k *keeper) bridged(t task) {
	result := k.cross(t.bridge)
	for _, f := range t.fields {
		fresh, basis := k.derive(t.bridge, result, f)
		switch c, to := k.cell(f), t.bridge.to; {
		case k.again.orphaned(f):
		case !c.isObject(f):
			k.unless(f, fresh, basis)
		case k.there(f, to):
			if !fresh.set || fresh.values != nil {
				k.add(f, to, map[string]any{}, basis)
				fresh = cell{set: true}
			}
			k.again.put(f, fresh)
			k.unknownFields(f)
		default:
			if fresh.set && (!fresh.soft || k.there(f.forms[to].parent, to)) {
				k.add(f, to, absent, basis)
			}
			k.again.put(f, cell{removed: true})
		}
	}
}

// unless keeps a field unless all versions would show the same with the cell fresh.
func (k *keeper) unless(f *Field, fresh cell, basis string) {
	c := k.cell(f)
	fresh.bare = c.bare
	if k.alike(f, c, &fresh) && (fresh.set || !k.placesParent(f)) {
		k.again.put(f, fresh)
		return
	}
	k.again.put(f, cell{set: c.set, value: c.value, values: c.values, items: c.items, names: c.names})
	if !c.set {
		if v := f.newest(k.holder); v >= 0 {
			k.add(f, v, absent, basis)
		}
		return
	}
	// One version speaks for all if it can. The newest will be there for the longest.
	var speakers []int
	for v := len(f.forms) - 1; v >= 0; v-- {
		value := absent
		if v != k.holder && f.forms[v].has && !f.forms[v].is(FirstItem) {
			value = c.given(f, v)
		}
		if !isJSON(value) {
			continue
		}
		if c.values == nil {
			k.add(f, v, value, basis)
			k.items(f, v, value)
			return
		}
		if k.speaksForAll(f, v, value) {
			speakers = []int{v}
			break
		}
		speakers = append(speakers, v)
	}
	for _, v := range speakers {
		k.add(f, v, c.values[v], basis)
	}
}

func (k *keeper) speaksForAll(f *Field, v int, value any) bool {
	if c := k.cell(f); c.origin == v && len(c.notes) <= 1 {
		return true
	}
	spoken := k.absorb(f, v, value, nil)
	return k.alike(f, k.cell(f), &spoken)
}

// placesParent reports whether a value brings an object into being that it does not belong to in all
// versions. Its default would not.
func (k *keeper) placesParent(f *Field) bool {
	c := k.cell(f)
	for v := range f.forms {
		if parent := f.forms[v].parent; c.set && !c.soft && parent != nil && parent != f.home && !isAbsent(c.given(f, v)) && isAbsent(parent.forms[v].fallback) {
			return true
		}
	}
	return false
}

func (k *keeper) alike(f *Field, a, b *cell) bool {
	for v := range f.forms {
		if f.forms[v].has && !equal(k.seen(a, f, v), k.seen(b, f, v)) {
			return false
		}
	}
	return true
}

// items keeps what the items of a list or map have beyond their view in the version base.
func (k *keeper) items(f *Field, base int, view any) {
	c := k.cell(f)
	list, _ := view.([]any)
	var steps, ids []string
	var named []bool
	for i, item := range c.items {
		var shown any
		if f.shape == entries {
			shown = dig(view, c.names[i])
		} else if shown = list[i]; shown == nil {
			shown = item.view(base)
		}
		for _, n := range item.keep(base, shown) {
			if steps == nil {
				steps, ids = c.steps(list, f.forms[base].parts.keys())
				named = make([]bool, len(f.forms))
			}
			path := nameSteps(f.forms[n.version].path)
			if ids != nil && !named[n.version] {
				named[n.version], k.notes = true, append(k.notes, note{version: n.version, path: path, ids: ids})
			}
			n.path = slices.Concat(path, steps[i:i+1], n.path)
			k.notes = append(k.notes, n)
		}
	}
}

// presence keeps an object that nothing in it would bring back.
func (k *keeper) presence(f *Field) {
	k.unknownFields(f)
	other := f.newest(k.holder)
	for v := range f.forms {
		if other >= 0 && f.forms[v].has && k.shown(f, v) && !k.again.shown(f, v) && !equal(k.viewField(f, v), f.forms[v].fallback) {
			k.add(f, other, map[string]any{}, "")
			k.again.put(f, cell{set: true})
			return
		}
	}
}

func (k *keeper) unknownFields(f *Field) {
	unknown := k.cell(f).unknown
	for _, name := range sortedKeys(unknown) {
		for v := range slices.Backward(f.forms) {
			if !f.showsUnknown(k.holder, name) && f.showsUnknown(v, name) {
				path := append(slices.Clip(nameSteps(f.forms[v].path)), nameStep(name))
				k.notes = append(k.notes, note{version: v, path: path, value: unknown[name]})
				k.again.put(f, cell{set: true})
				break
			}
		}
	}
}
