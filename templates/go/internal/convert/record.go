package convert

import (
	"fmt"
	"strconv"
)

// A run is one reading of an object.
type run struct {
	// metadata is shown to the functions that take a whole object.
	metadata any
	kind     *Kind
	// refused has the notes that must not return.
	refused map[*node]bool
	// applying says that server-side apply may be asking, and pruned that it has taken fields out.
	applying, pruned bool
}

// defaults reports whether to fill in defaults. Server-side apply removes the fields that are missing
// when a pruned object has been to another version and back, so a default would keep the old value.
func (r *run) defaults() bool { return !r.applying || !r.pruned }

// A record has what all versions say in one scope.
type record struct {
	*run
	scope *Scope
	cells []cell
	// doubts are the notes that have yet to agree with the bridge back.
	doubts []doubt
}

// A cell has one field. The zero cell is a field that nobody has set.
type cell struct {
	// value is a whole value. values takes its place where the versions differ.
	value  any
	values []any
	// origin is the version from which values were made.
	origin int
	// items are those of a list, or of a map with the keys names. Neither is nil then.
	items []*record
	names []string
	// unknown has the members of an open object that are no fields.
	unknown map[string]any

	set bool
	// removed marks an object that the client has left out, along with all that it holds elsewhere.
	removed bool
	// bare marks a field that has not been given its default, and so gets none.
	bare bool
	// soft marks a value that does not bring its parent into being, like a default.
	soft bool
	// notes are those that returned.
	notes []source
}

func (r *record) cell(f *Field) *cell { return &r.cells[f.index] }

// put stores a cell. An object is there as soon as anything is that belongs to it.
func (r *record) put(f *Field, c cell) {
	*r.cell(f) = c
	for ; f.home != nil && r.cell(f).set && !r.cell(f).soft && !r.cell(f.home).set; f = f.home {
		r.cell(f.home).set = true
	}
}

// orphaned reports whether the client has removed an object that the field belongs to.
func (r *record) orphaned(f *Field) bool {
	return f.home != nil && (r.cell(f.home).removed || r.orphaned(f.home))
}

func (c *cell) isObject(f *Field) bool { return f.shape == object && c.values == nil }

// given returns what a cell that is no object has for one version, without its default.
func (c *cell) given(f *Field, v int) any {
	switch {
	case !c.set:
		return absent
	case c.values != nil:
		return c.values[v]
	case c.items == nil:
		return c.value
	case f.shape == entries:
		return c.viewEntries(v)
	case !f.forms[v].is(FirstItem):
		return c.viewItems(v)
	case len(c.items) == 0:
		return absent
	}
	return c.items[0].view(v)
}

func (c *cell) viewItems(v int) any {
	out := make([]any, len(c.items))
	for i, item := range c.items {
		switch value := item.view(v).(type) {
		case failure:
			return value.below("item " + strconv.Itoa(i))
		case nothing:
		default:
			out[i] = value
		}
	}
	return out
}

func (c *cell) viewEntries(v int) any {
	out := make(map[string]any, len(c.items))
	for i, item := range c.items {
		switch value := item.view(v).(type) {
		case failure:
			return value.below(c.names[i])
		case nothing:
		default:
			out[c.names[i]] = value
		}
	}
	return out
}

func (f failure) below(name string) failure { return failure{fmt.Errorf("%s: %w", name, f.err)} }

// shown reports whether a version has the field by more than a default.
func (r *record) shown(f *Field, v int) bool {
	c := r.cell(f)
	if !c.isObject(f) {
		return c.set && (c.items != nil && !f.forms[v].is(FirstItem) || !isAbsent(c.given(f, v)))
	}
	if c.set {
		return true
	}
	for _, child := range f.forms[v].children {
		if !r.cell(child).soft && r.shown(child, v) {
			return true
		}
	}
	return false
}

// there reports whether a version has the object, if only by default. Nil is what holds the whole scope.
func (r *record) there(f *Field, v int) bool {
	return f == nil || r.shown(f, v) || !isAbsent(r.fallback(r.cell(f), f, v)) && r.there(f.forms[v].parent, v)
}

func (r *record) fallback(c *cell, f *Field, v int) any {
	if c.bare || !r.defaults() {
		return absent
	}
	return f.forms[v].fallback
}

// seen returns what a version would show with c in the place of a field that is no object.
func (r *record) seen(c *cell, f *Field, v int) any {
	value := c.given(f, v)
	switch {
	case !c.soft && !isAbsent(value):
		return value
	case !r.there(f.forms[v].parent, v):
		return absent
	case isAbsent(value):
		return r.fallback(c, f, v)
	}
	return value
}

// view returns the scope as one version has it. The result shares memory with the record and the table.
func (r *record) view(v int) any {
	if root := r.scope.roots[v]; root != nil {
		return r.viewField(root, v)
	}
	return absent
}

func (r *record) viewField(f *Field, v int) any {
	c := r.cell(f)
	if !c.isObject(f) {
		if value := c.given(f, v); !isAbsent(value) {
			return value
		}
		return r.fallback(c, f, v)
	}
	if !r.shown(f, v) && (isAbsent(r.fallback(c, f, v)) || !r.holdsSoft(f, v)) {
		return r.fallback(c, f, v)
	}
	out := make(map[string]any, len(f.forms[v].children))
	for name, value := range c.unknown {
		if f.showsUnknown(v, name) {
			out[name] = value
		}
	}
	for _, child := range f.forms[v].children {
		switch value := r.viewField(child, v).(type) {
		case failure:
			return value.below(child.forms[v].name())
		case nothing:
		default:
			out[child.forms[v].name()] = value
		}
	}
	return out
}

func (r *record) holdsSoft(f *Field, v int) bool {
	for _, child := range f.forms[v].children {
		if r.cell(child).soft || r.holdsSoft(child, v) {
			return true
		}
	}
	return false
}

// viewAt is viewField for a field whose parent may be missing.
func (r *record) viewAt(f *Field, v int) any {
	if !r.there(f.forms[v].parent, v) {
		return absent
	}
	return r.viewField(f, v)
}

func (f *Field) showsUnknown(v int, name string) bool {
	return f.forms[v].is(Open) && f.child(v, name) == nil
}

// cross calls a bridge. It returns the value at Out.
func (r *record) cross(b *Bridge) any {
	in := r.viewAt(r.scope.at(b.from, b.In), b.from)
	if members, isObject := in.(map[string]any); isObject && r.scope == r.kind.Fields && len(b.In) == 0 {
		members["apiVersion"], members["kind"], members["metadata"] = r.kind.Group+"/"+b.From, r.kind.Name, r.metadata
	}
	return b.Func.apply(in)
}

// part returns what the result of a bridge has for one of its fields.
func (b *Bridge) part(result any, f *Field) any {
	return dig(result, f.forms[b.to].path[len(b.Out):]...)
}

// derive returns the cell that the result of a bridge gives a field, and the basis of any note in its place.
func (r *record) derive(b *Bridge, result any, f *Field) (c cell, basis string) {
	v := b.part(result, f)
	if members, isObject := v.(map[string]any); isObject && f.shape == object {
		c, basis = cell{set: true, unknown: f.unknownIn(b.to, members)}, "{}"
	} else if c, basis = r.absorb(f, b.to, v, nil), "-"; isJSON(v) && v != nil {
		basis = looseID(v)
	}
	c.removed = f.shape == object && !c.set
	// A function for a required field is also called while its struct, which From lacks, is missing.
	parent := f.forms[b.to].parent
	c.soft = !b.Paired && f == b.tops[0] && parent != nil && !parent.forms[b.from].has
	return c, basis
}

func (f *Field) unknownIn(v int, members map[string]any) (unknown map[string]any) {
	if !f.forms[v].is(Open) {
		return nil
	}
	for name, value := range members {
		if f.child(v, name) == nil {
			if unknown == nil {
				unknown = map[string]any{}
			}
			unknown[name] = value
		}
	}
	return unknown
}
