package reference

import (
	"slices"

	"apigen.dev/apigen/gen/internal/model"
)

// visited holds the place at which each pair of a use and its definition was first compared. The
// same pair can be reached by exponentially many paths.
type visited map[[2]model.Identity]path

// changes returns what holds for t and not for base, the definition that it narrows.
func (m *manual) changes(t, base *model.Type, seen visited) []fact {
	if t.Identity() == base.Identity() {
		return nil
	}
	return append(m.ownChanges(t, base), m.innerChanges("", t, base, seen)...)
}

func (m *manual) ownChanges(t, base *model.Type) []fact {
	var facts []fact
	if enum := t.Enum(); len(enum) > 0 && len(enum) != len(base.Enum()) {
		facts = append(facts, explained(enum))
	}
	known := map[string]bool{}
	for _, f := range m.ownFacts(base) {
		known[f.key()] = true
	}
	return append(facts, slices.DeleteFunc(m.ownFacts(t), func(f fact) bool { return known[f.key()] })...)
}

// innerChanges lists the differences below t, each under its path.
func (m *manual) innerChanges(p path, t, base *model.Type, seen visited) []fact {
	if t.Shape == base.Shape {
		return nil
	}
	switch s := t.Shape.(type) {
	case *model.List:
		if b, ok := base.Shape.(*model.List); ok {
			return m.changesAt(p+"[]", nil, s.Item, b.Item, seen)
		}
	case *model.Map:
		if b, ok := base.Shape.(*model.Map); ok {
			keys := under(say("Each key of %s", code(p+"{}")), m.changes(s.Key, b.Key, seen))
			return append(keys, m.changesAt(p+"{}", nil, s.Value, b.Value, seen)...)
		}
	case *model.Struct:
		if b, ok := base.Shape.(*model.Struct); ok {
			return m.fieldChanges(p, s, b, seen)
		}
	}
	return nil
}

func (m *manual) changesAt(p path, own []fact, t, base *model.Type, seen visited) []fact {
	if t.Default != base.Default && t.Default != "" {
		own = append(own, state("The default is %s.", code(t.Default)))
	}
	if t.Nullable != base.Nullable && !t.Nullable {
		own = append(own, state("Must not be null."))
	}
	if t.Identity() == base.Identity() {
		return under(p.subject().sentence(""), own)
	}
	pair := [2]model.Identity{t.Identity(), base.Identity()}
	var inner []fact
	if first, compared := seen[pair]; !compared {
		seen[pair] = ""
		changed := m.ownChanges(t, base)
		if inner = m.innerChanges(p, t, base, seen); len(changed)+len(inner) > 0 {
			seen[pair] = p
		}
		own = append(own, changed...)
	} else if first != "" {
		own = append(own, state("Differs as %s does.", code(first)))
	}
	return append(under(p.subject().sentence(""), own), inner...)
}

func (m *manual) fieldChanges(p path, s, base *model.Struct, seen visited) []fact {
	before := make(map[string]*model.Field, len(base.Fields))
	for _, f := range base.Fields {
		before[f.Name] = f
	}
	var facts []fact
	for _, f := range s.Fields {
		b := before[f.Name]
		delete(before, f.Name)
		switch {
		case b == nil:
			facts = append(facts, under(code(p.field(f.Name)), append([]fact{state("Added, as %s.", m.typeName(f.Type))}, m.itemFacts(f.Type)...))...)
		case f.Depth == 0: // below a @depth, copies differ only in how much further they nest
			facts = append(facts, m.changesAt(p.field(f.Name), presenceChanges(f, b), f.Type, b.Type, seen)...)
		}
	}
	for _, f := range base.Fields {
		if before[f.Name] != nil && f.Depth == 0 {
			facts = append(facts, state("%s: Not available.", code(p.field(f.Name))))
		}
	}
	return facts
}

func presenceChanges(f, base *model.Field) []fact {
	var facts []fact
	switch {
	case f.Required && !base.Required:
		facts = append(facts, state("Required."))
	case !f.Required && base.Required:
		facts = append(facts, state("Optional."))
	}
	if f.Immutable && !base.Immutable {
		facts = append(facts, state("Immutable."))
	}
	return facts
}
