package cuesoak

import "fmt"

type kind int

const (
	integer kind = iota
	number
	text
	boolean
	list
	dict
	object
	// mixed is one of several kinds, which are its forms.
	mixed
)

// A slot is a place in an object.
type slot struct {
	kind kind
	// fits is the scalar that every constraint on the slot admits, and near are those at a boundary.
	fits any
	near []any
	item *slot
	// fields has every field that any part of the schema gives an object.
	fields []*field
	forms  []*slot
}

// A field is a named slot. Data fields are called f1, f2 and so on, which tells them from constants.
type field struct {
	name string
	*slot
	// ref is how expressions refer to it.
	ref      string
	optional bool
}

func (s *slot) isScalar() bool { return s.kind <= boolean }

// words are all the strings that constraints and objects use. One has more bytes than characters.
var words = []string{"a", "ab", "abc", "b", "ba", "a-b", "né", "B", "7", ""}

// keys are those of maps. All but the last fit every pattern for keys.
var keys = []string{"k", "kb", "ka", "xyz"}

// A writer writes one schema.
type writer struct {
	dice
	// top are the declarations beside #Spec.
	top   []string
	names int
	// room is how many more fields the schema should get.
	room int
	// named are the types that another field can use again.
	named []namedType
}

type namedType struct {
	*slot
	use func(*scope) string
}

func (w *writer) name(prefix string) string {
	w.names++
	return fmt.Sprint(prefix, w.names)
}

func (w *writer) scalarSlot(k kind) *slot {
	switch k {
	case integer:
		n := int64(2 + w.IntN(4))
		return &slot{kind: k, fits: n, near: []any{n - 1, n + 1, int64(0), int64(-1)}}
	case number:
		return &slot{kind: k, fits: 2.5, near: []any{int64(2), int64(3), -0.5}}
	case boolean:
		fits := w.percent(50)
		return &slot{kind: k, fits: fits, near: []any{!fits}}
	}
	s := &slot{kind: text, fits: pick(w.dice, words[:7])}
	for range 4 {
		s.near = append(s.near, pick(w.dice, words))
	}
	return s
}

func (w *writer) newSlot() *slot {
	k := pick(w.dice, []kind{integer, integer, integer, integer, text, text, text, text, number, boolean, list, list, dict, object, object, object, mixed})
	switch {
	case k <= boolean:
		return w.scalarSlot(k)
	case w.room <= 0:
		return w.scalarSlot(pick(w.dice, []kind{integer, text}))
	case k == object:
		return &slot{kind: k}
	case k != mixed:
		w.room--
		return &slot{kind: k, item: w.newSlot()}
	case w.percent(70):
		return &slot{kind: k, forms: []*slot{w.scalarSlot(integer), w.scalarSlot(text)}}
	}
	other := pick(w.dice, []*slot{{kind: object}, {kind: list, item: w.scalarSlot(integer)}, w.scalarSlot(boolean)})
	return &slot{kind: k, forms: []*slot{w.scalarSlot(text), other}}
}
