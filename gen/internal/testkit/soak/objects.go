package soak

import (
	"maps"
	"slices"

	"apigen.dev/apigen/gen/internal/model"
)

// An editor makes and changes values. They are unstructured JSON, and share memory, so it never
// writes to one.
type editor struct {
	dice
	near, fitting map[model.Identity][]any
	// strayed says that an edit has put in a value of any type.
	strayed bool
}

// fit returns a value that most likely meets the keywords of t. Rules are left to chance.
func (e *editor) fit(t *model.Type) any {
	values, known := e.fitting[t.Identity()]
	if !known {
		all := e.candidates(t)
		if special := formatted[t.Constraints.Format]; special != nil {
			all = anys(special[:2])
		}
		if values = filter(all, func(v any) bool { return t.Check(model.ValueOf(v)) == nil }); values == nil {
			values = all
		}
		e.fitting[t.Identity()] = values
	}
	return pick(e.dice, values)
}

func (e *editor) candidates(t *model.Type) []any {
	values, known := e.near[t.Identity()]
	if known {
		return values
	}
	switch t.Shape.(type) {
	case *model.List, *model.Map, *model.Struct:
		for range 16 {
			values = append(values, e.compose(t))
		}
	default:
		values = scalarsNear(t)
	}
	e.near[t.Identity()] = values
	return values
}

func (e *editor) compose(t *model.Type) any {
	object := map[string]any{}
	switch s := t.Shape.(type) {
	case *model.List:
		items := []any{}
		for range e.IntN(3) {
			items = append(items, e.fit(s.Item))
		}
		return items
	case *model.Map:
		for range e.IntN(3) {
			object[pick(e.dice, keys)] = e.fit(s.Value)
		}
	case *model.Struct:
		if s.Resource {
			object = resource(nil)
		}
		for _, f := range s.Fields {
			if object[f.Name] == nil && !isMeta(f.Type) && (f.Required && f.Type.Default == "" || e.IntN(len(s.Fields)+1) == 0 || e.percent(10)) {
				object[f.Name] = e.fit(f.Type)
			}
		}
	}
	return object
}

func isMeta(t *model.Type) bool {
	s, isStruct := t.Shape.(*model.Struct)
	return isStruct && s.Meta
}

// fresh returns a new value for a place: mostly one that fits, else one near a limit or of any type.
func (e *editor) fresh(t *model.Type) any {
	switch roll := e.IntN(100); {
	case roll < 5:
		return e.stray()
	case isMeta(t):
		return e.metadata()
	case roll < 15 && t.Nullable:
		return nil
	case roll < 40:
		return pick(e.dice, e.candidates(t))
	}
	return e.fit(t)
}

func (e *editor) stray() any {
	v := pick(e.dice, strays)
	e.strayed = e.strayed || v != nil
	return v
}

func (e *editor) metadata() any {
	if e.percent(10) {
		e.strayed = true
		return model.Value(`{"name":"a","labels":{"k":1}}`).Unstructured()
	}
	return pick(e.dice, metadata).Unstructured()
}

// edit returns v with a change in one place.
func (e *editor) edit(t *model.Type, v any) any {
	items, isList := v.([]any)
	entries, isObject := v.(map[string]any)
	if e.percent(8) || isMeta(t) {
		return e.fresh(t)
	}
	switch s := t.Shape.(type) {
	case *model.List:
		if isList {
			return e.editList(s, slices.Clone(items))
		}
	case *model.Map:
		if isObject {
			return e.editEntry(entries, pick(e.dice, keys), s.Value)
		}
	case *model.Struct:
		if isObject {
			return e.editStruct(s, entries)
		}
	}
	return e.fresh(t)
}

func (e *editor) editList(s *model.List, items []any) []any {
	if len(items) == 0 {
		return append(items, e.fresh(s.Item))
	}
	switch i, roll := e.IntN(len(items)), e.IntN(100); {
	case roll < 25:
		return slices.Insert(items, i, e.fresh(s.Item))
	case roll < 32:
		return append(items, items[i])
	case roll < 45:
		return slices.Delete(items, i, i+1)
	case roll < 52:
		slices.Reverse(items)
	default:
		items[i] = e.edit(s.Item, items[i])
	}
	return items
}

func (e *editor) editStruct(s *model.Struct, entries map[string]any) map[string]any {
	switch roll := e.IntN(100); {
	case roll < 10 && s.Omitted != nil:
		// Its type may be recursive, so only the outermost shape counts.
		omitted := pick(e.dice, s.Omitted)
		return with(entries, omitted.Name, pick(e.dice, strays))
	case roll < 2 || roll < 15 && s.Open || len(s.Fields) == 0:
		return with(entries, e.oneOf("unknown", "NAME", "B"), pick(e.dice, strays))
	}
	f := pick(e.dice, s.Fields)
	if _, present := entries[f.Name]; !present {
		f = pick(e.dice, s.Fields) // so that edits reach deep
	}
	return e.editEntry(entries, f.Name, f.Type)
}

func (e *editor) editEntry(entries map[string]any, name string, t *model.Type) map[string]any {
	v, present := entries[name]
	switch {
	case !present:
		return with(entries, name, e.fresh(t))
	case e.percent(20):
		entries = maps.Clone(entries)
		delete(entries, name)
		return entries
	}
	return with(entries, name, e.edit(t, v))
}

func with(entries map[string]any, name string, v any) map[string]any {
	entries = maps.Clone(entries)
	entries[name] = v
	return entries
}
