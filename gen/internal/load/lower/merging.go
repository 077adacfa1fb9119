package lower

import (
	"cmp"
	"slices"

	"apigen.dev/apigen/gen/internal/model"
)

// merging says where an attribute is kept, and so how two of them merge.
type merging struct {
	ofField *slot[field]
	ofValue *slot[value]
	ofMarks *slot[marks]
	// inAlternatives is for ofField and ofValue. Marks are a part of the type.
	inAlternatives agreement
}

// withType is for an attribute that leaves nothing but a changed type, which merges as any type does.
var withType = merging{}

// An agreement is what an attribute needs of the alternatives that declare one field. The CRD and the
// Go struct declare that field once.
type agreement int

const (
	// unopposed lets one alternative speak for all, unless another says something else.
	unopposed agreement = iota
	// inAll needs the same in all, since it would change what the others admit.
	inAll
	// fromFirst takes what the first to speak says.
	fromFirst
)

// A slot is the part of a holder H in which an attribute is kept.
type slot[H any] struct {
	same func(a, b *H) bool
	// merge takes over what the later of two says. It reports false if they contradict each other.
	merge func(into, later *H) bool
}

func (s *slot[H]) isSet(h *H) bool { return !s.same(h, new(H)) }

// later is a slot in which the later of two wins.
func later[H any, T comparable](part func(*H) *T) *slot[H] {
	return &slot[H]{
		same: func(a, b *H) bool { return *part(a) == *part(b) },
		merge: func(into, later *H) bool {
			*part(into) = cmp.Or(*part(later), *part(into))
			return true
		},
	}
}

// agreed is a slot in which two must say the same.
func agreed[H any, T comparable](part func(*H) *T) *slot[H] {
	s := later(part)
	s.merge = func(into, later *H) bool {
		*part(into) = cmp.Or(*part(into), *part(later))
		return *part(into) == cmp.Or(*part(later), *part(into))
	}
	return s
}

// both is a slot of two parts that merge each by itself.
func both[H any](x, y *slot[H]) *slot[H] {
	return &slot[H]{
		same:  func(a, b *H) bool { return x.same(a, b) && y.same(a, b) },
		merge: func(into, later *H) bool { return x.merge(into, later) && y.merge(into, later) },
	}
}

// noteSlot is later for one of the notes.
func noteSlot[T comparable](part func(*model.Notes) *T) *slot[value] {
	return &slot[value]{
		same: func(a, b *value) bool { return *part(a.notes.rest()) == *part(b.notes.rest()) },
		merge: func(into, later *value) bool {
			if later.notes.others != nil {
				if note := cmp.Or(*part(later.notes.rest()), *part(into.notes.rest())); note != *part(into.notes.rest()) {
					*part(into.notes.edit()) = note
				}
			}
			return true
		},
	}
}

// docSlot lets what a definition says of itself yield to what was written at the place.
func docSlot() *slot[value] {
	s := later(func(v *value) *string { return &v.notes.Doc })
	s.merge = func(v, b *value) bool {
		inherited := b.def != nil && b.def.value != nil && b.notes.Doc == b.def.value.notes.Doc
		if b.notes.Doc != "" && (v.notes.Doc == "" || !inherited) {
			v.notes.Doc, v.notes.Upstream = b.notes.Doc, b.notes.Upstream
		}
		return true
	}
	return s
}

// annotate takes over what b says of its place. b's default and notes win.
func (v *value) annotate(b *value) {
	if b.fallback != "" {
		v.fallback, v.fallbackAt = b.fallback, b.fallbackAt
	}
	for _, row := range attributeRows {
		if row.ofValue != nil {
			row.ofValue.merge(v, b)
		}
	}
	v.siblings = slices.Concat(v.siblings, b.siblings)
}

// mergeAttributes takes over those of a later declaration of the field. It returns what contradicts, or "".
func (f *field) mergeAttributes(later *field) string {
	return mergeSlots(f, later, func(row *attributeRow) *slot[field] { return row.ofField })
}

// merge returns what contradicts, or "".
func (m *marks) merge(later *marks) string {
	if *later == (marks{}) {
		return ""
	}
	m.unique = m.unique || later.unique
	return mergeSlots(m, later, func(row *attributeRow) *slot[marks] { return row.ofMarks })
}

func mergeSlots[H any](into, later *H, slotOf func(*attributeRow) *slot[H]) string {
	for _, row := range attributeRows {
		if s := slotOf(row); s != nil && !s.merge(into, later) {
			return "two different @" + row.name + " attributes meet here; keep one"
		}
	}
	return ""
}

// acrossAlternatives gives out, the one field that stands for the uses of a name in several
// alternatives, the attributes of all uses. It refuses those that would then say something else.
func (l *Lowerer) acrossAlternatives(out *field, uses []*field) *field {
	out = out.with(func(f *field) { f.value = new(*f.value) })
	var values []*value
	for _, f := range uses {
		values = append(values, l.force(f.value))
	}
	for _, row := range attributeRows {
		if i := max(gather(row.ofField, row.inAlternatives, out, uses), gather(row.ofValue, row.inAlternatives, out.value, values)); i >= 0 {
			l.found.Errorf(uses[i].pos, "unsupported", "a CRD declares %s once, so this @%s would hold for all alternatives; write the same in each, or declare the field outside", out.name, row.name)
		}
	}
	if i := gather(bindingSlot, unopposed, out.value, values); i >= 0 {
		l.found.Errorf(uses[i].pos, "unsupported", "the Go struct declares %s once, so it has one @go(type=…); write the same in each alternative", out.name)
	}
	return out
}

// bindingSlot holds @go(type=…) on a field. Under "&" it merges as any Go type does.
var bindingSlot = &slot[value]{
	same: func(a, b *value) bool { return a.inlineBinding() == b.inlineBinding() },
	merge: func(into, later *value) bool {
		into.def, into.body = later.def, cmp.Or(into.body, later.body)
		return true
	},
}

func (v *value) inlineBinding() binding {
	if v.def == nil || v.def.decl != nil || v.def.binding == nil {
		return binding{}
	}
	return *v.def.binding
}

// gather returns the index of a use whose attribute the others do not go along with, or -1.
func gather[H any](s *slot[H], needed agreement, out *H, uses []*H) int {
	if s == nil {
		return -1
	}
	first := slices.IndexFunc(uses, s.isSet)
	if first < 0 {
		return -1
	}
	if !s.isSet(out) {
		s.merge(out, uses[first])
	}
	for i, use := range uses {
		switch {
		case needed == fromFirst || s.same(use, uses[first]):
		case s.isSet(use):
			return i
		case needed == inAll:
			return first
		}
	}
	return -1
}
