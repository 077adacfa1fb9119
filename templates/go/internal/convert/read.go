package convert

import (
	"slices"
)

// read makes a record of a value of the version holder, and of the notes on it.
func (r *run) read(s *Scope, holder int, v any, notes []source) *record {
	rec := r.readTrusting(s, holder, v, notes)
	for _, d := range rec.doubts {
		rec = rec.settle(d, func() *record { return r.readTrusting(s, holder, v, notes) })
	}
	return rec
}

func (r *run) readTrusting(s *Scope, holder int, v any, notes []source) *record {
	rec := &record{run: r, scope: s, cells: make([]cell, len(s.Fields))}
	rd := reader{rec, holder, notes}
	rd.visible(s.roots[holder], v, true)
	for _, t := range s.schedules[holder] {
		if t.bridge != nil {
			rd.bridged(t)
		} else {
			rd.hidden(t.fields[0], rd.notesOn(t.fields[0]))
		}
	}
	return rec
}

// A reader fills a record.
type reader struct {
	*record
	holder int
	notes  []source
}

// notesOn returns the notes at a field, the weightiest first.
func (r reader) notesOn(f *Field) (found []source) {
	if len(r.notes) == 0 || r.orphaned(f) {
		return nil
	}
	for _, s := range r.notes {
		if form := &f.forms[s.version]; form.has {
			if n := s.at(form.path); n != nil && !r.refused[n] {
				found = append(found, source{s.version, n})
			}
		}
	}
	return found
}

// visible reads a field that the holder has. inObject says that its parent is there.
func (r reader) visible(f *Field, v any, inObject bool) {
	form, notes := &f.forms[r.holder], r.notesOn(f)
	if v == nil && !form.is(Nullable) {
		v = absent // server-side apply leaves null in the place of a struct that it has emptied
	}
	members, isObject := v.(map[string]any)
	switch blank := slices.IndexFunc(notes, source.isAbsent); {
	case f.shape == object && isObject && blank >= 0 && equal(v, form.fallback):
		r.put(f, cell{removed: true, notes: notes[blank : blank+1]})
		return
	case f.shape == object && (isObject || isAbsent(v) && form.is(OmittedIfEmpty)):
		// Its members say whether it is there in other versions, since all of them may have moved out.
		r.readObject(f, cell{set: isObject && len(members) == 0, unknown: f.unknownIn(r.holder, members)}, notes)
	default:
		c := r.choose(f, v, notes)
		c.removed = f.shape == object
		if inObject && isAbsent(v) && !isAbsent(form.fallback) {
			c.bare, r.pruned = true, true
		}
		r.put(f, c)
	}
	for _, child := range form.children {
		r.visible(child, dig(v, child.forms[r.holder].name()), isObject)
	}
}

// readObject adds to an object what its notes say of itself and of unknown fields.
func (r reader) readObject(f *Field, c cell, notes []source) {
	for _, s := range notes {
		if _, isObject := s.value.(map[string]any); isObject {
			c.set, c.removed, c.notes = true, false, append(c.notes, s)
		}
		if !f.forms[s.version].is(Open) {
			continue
		}
		for _, name := range s.memberNames() {
			_, taken := c.unknown[name]
			n := s.member(name)
			if taken || r.refused[n] || !f.showsUnknown(s.version, name) || f.showsUnknown(r.holder, name) {
				continue
			}
			if value := n.assemble(); isJSON(value) {
				if c.unknown == nil {
					c.unknown = map[string]any{}
				}
				c.unknown[name], c.notes = value, append(c.notes, source{s.version, n})
			}
		}
	}
	c.set = c.set || len(c.unknown) > 0
	r.put(f, c)
}

// choose returns the cell for what the holder shows: that of a note which converts to it, if any does.
func (r reader) choose(f *Field, v any, notes []source) cell {
	form := &f.forms[r.holder]
	agrees := func(c *cell) bool {
		shown := c.given(f, r.holder)
		if isAbsent(shown) && equal(v, form.fallback) {
			return true
		}
		return equal(shown, v) || form.is(Canonicalized) && isJSON(shown) && isJSON(v) && looseID(shown) == looseID(v)
	}
	if c, found := r.restore(f, notes, agrees); found {
		return c
	}
	c := r.absorb(f, r.holder, v, notes)
	if form.is(FirstItem) && len(c.items) == 1 {
		// The other items do not come from the one that was edited.
		if kept, _ := r.restore(f, notes, func(c *cell) bool { return len(c.items) > 1 }); kept.items != nil {
			c.items, c.notes = append(c.items, f.without(c.items[0], kept.items[1:])...), kept.notes
		}
	}
	return c
}

// without returns the items but for those that would repeat first in a set.
func (f *Field) without(first *record, items []*record) []*record {
	return slices.DeleteFunc(items, func(item *record) bool {
		for v, form := range f.forms {
			if form.parts != nil && form.parts.Set && equal(item.view(v), first.view(v)) {
				return true
			}
		}
		return false
	})
}

// restore returns the cell of the first note that fits. Any other that fits speaks for its own version.
func (r reader) restore(f *Field, notes []source, fits func(*cell) bool) (c cell, found bool) {
	for i, s := range notes {
		v := s.valueOf(f, r.holder, notes)
		if !isJSON(v) && !s.absent {
			continue
		}
		var others []source
		if f.items != nil {
			others = slices.Delete(slices.Clone(notes), i, i+1)
		}
		switch kept := r.absorb(f, s.version, v, others); {
		case !fits(&kept):
		case !found:
			c, found = kept, true
			c.notes = notes[i : i+1 : i+1]
		case f.shape == whole && !slices.ContainsFunc(c.notes, func(o source) bool { return o.version == s.version }):
			values := make([]any, len(f.forms))
			for version := range values {
				values[version] = c.given(f, version)
			}
			values[s.version] = v
			c.set, c.values, c.notes = true, values, append(c.notes, s)
		}
	}
	return c, found
}

// hidden reads a field that the holder lacks.
func (r reader) hidden(f *Field, notes []source) {
	if c, found := r.restore(f, notes, func(*cell) bool { return true }); found || f.shape != object {
		c.removed = f.shape == object
		r.put(f, c)
	} else {
		r.readObject(f, *r.cell(f), notes)
	}
}

// bridged reads the fields that a function gives. A note takes the place of one while the function
// gives for it what it gave then.
func (r reader) bridged(t task) {
	result, d := r.cross(t.bridge), doubt{bridge: t.bridge}
	for _, f := range t.fields {
		fresh, basis := r.derive(t.bridge, result, f)
		if r.orphaned(f) {
			fresh = cell{removed: true}
		}
		notes := slices.DeleteFunc(r.notesOn(f), func(s source) bool { return s.basis != "" && s.basis != basis })
		c, found := r.restore(f, notes, func(*cell) bool { return true })
		switch {
		case found:
			c.removed = f.shape == object
			r.put(f, c)
		case f.shape == object && fresh.values == nil:
			// An older note may have only what lies below.
			fresh.removed = fresh.removed && !slices.ContainsFunc(notes, source.isBaseless)
			r.readObject(f, fresh, notes)
		default:
			r.put(f, fresh)
		}
		for _, s := range r.cell(f).notes {
			if t.bridge.Paired || s.basis == "" {
				d.notes = append(d.notes, s.node)
			}
		}
	}
	if d.notes != nil {
		r.doubts = append(r.doubts, d)
	}
}

// absorb returns the cell of a value as one version writes it. notes are for its items.
func (r *run) absorb(f *Field, from int, v any, notes []source) cell {
	if isAbsent(v) {
		return cell{}
	}
	items, isList := v.([]any)
	members, isObject := v.(map[string]any)
	switch form := &f.forms[from]; {
	case f.shape == list && form.is(FirstItem) && v != nil && isJSON(v):
		return cell{set: true, items: []*record{r.read(f.items, from, v, nil)}}
	case f.shape == list && isList:
		c := cell{set: true, items: make([]*record, len(items))}
		for i, own := range matchItems(items, form.parts.keys(), notes) {
			c.items[i] = r.read(f.items, from, items[i], own)
		}
		return c
	case f.shape == entries && isObject:
		c := cell{set: true, names: sortedKeys(members), items: make([]*record, len(members))}
		for i, name := range c.names {
			c.items[i] = r.read(f.items, from, members[name], below(notes, nameStep(name)))
		}
		return c
	case f.shape == whole && f.funcs == nil && v != nil:
		return cell{set: true, value: v}
	}
	c := cell{set: true, origin: from, values: make([]any, len(f.forms))}
	for to := range f.forms {
		switch c.values[to] = v; {
		case v == nil && !f.forms[to].is(Nullable):
			c.values[to] = absent
		case v != nil && f.funcs != nil:
			c.values[to] = f.funcs[from][to].apply(v)
		}
	}
	return c
}

// A doubt has the notes that returned in place of what a bridge gave.
type doubt struct {
	bridge *Bridge
	notes  []*node
}

// settle refuses the notes that would have the two ends of a bridge say different things.
func (r *record) settle(d doubt, again func() *record) *record {
	var back []*Bridge
	for _, b := range r.scope.Bridges {
		if b.from == d.bridge.to && b.to == d.bridge.from && b.Paired == d.bridge.Paired && !r.agrees(b) {
			back = append(back, b)
		}
	}
	if back == nil {
		return r
	}
	r.refuse(d.notes, true)
	plain := again()
	harmless := func(rec *record) bool {
		return !slices.ContainsFunc(back, func(b *Bridge) bool { return !rec.agrees(b) && !equal(rec.cross(b), plain.cross(b)) })
	}
	if r.refuse(d.notes, false); harmless(r) {
		return r
	}
	r.refuse(d.notes, true)
	best := plain
	for i := range d.notes {
		r.refuse(d.notes[i:i+1], false)
		if more := again(); harmless(more) {
			best = more
		} else {
			r.refuse(d.notes[i:i+1], true)
		}
	}
	return best
}

// agrees reports whether a bridge gives what its target shows.
func (r *record) agrees(b *Bridge) bool {
	result := r.cross(b)
	return !slices.ContainsFunc(b.fields, func(f *Field) bool {
		given, shown := b.part(result, f), r.viewAt(f, b.to)
		differs := looseID(given) != looseID(shown) || !f.forms[b.to].is(Canonicalized) && textDiffers(given, shown, true)
		return f.shape != object && differs && (!isAbsent(given) || !equal(shown, f.forms[b.to].fallback))
	})
}

func (r *run) refuse(notes []*node, refused bool) {
	if r.refused == nil {
		r.refused = map[*node]bool{}
	}
	for _, n := range notes {
		r.refused[n] = refused
	}
}
