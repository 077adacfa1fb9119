package model

import "iter"

// Children yields the types directly below t: fields, items, or keys and values.
func (t *Type) Children() iter.Seq[*Type] {
	return func(yield func(*Type) bool) {
		switch s := t.Shape.(type) {
		case *List:
			yield(s.Item)
		case *Map:
			_ = yield(s.Key) && yield(s.Value)
		case *Struct:
			for _, f := range s.Fields {
				if !yield(f.Type) {
					return
				}
			}
		}
	}
}

// IsFlat reports whether t is no list, map or struct.
func (t *Type) IsFlat() bool {
	switch t.Shape.(type) {
	case *List, *Map, *Struct:
		return false
	}
	return true
}

// WalkDefs is Walk from the definitions of some packages.
func WalkDefs(visit func(*Type), packages ...*Package) {
	var roots []*Type
	for _, p := range packages {
		for _, def := range p.Defs {
			roots = append(roots, def.Type)
		}
	}
	Walk(visit, roots...)
}

// Walk calls visit on the roots and on every type below them, parents first. It enters each shape
// once, so it takes linear time.
func Walk(visit func(*Type), roots ...*Type) {
	entered := map[Shape]bool{}
	var walk func(*Type)
	walk = func(t *Type) {
		if visit(t); t.IsFlat() || entered[t.Shape] {
			return
		}
		entered[t.Shape] = true
		for child := range t.Children() {
			walk(child)
		}
	}
	for _, root := range roots {
		walk(root)
	}
}
