package subset

import (
	"slices"

	"apigen.dev/apigen/gen/internal/model"
)

// A truth may be unknown: a variable has no value yet, or a claim cannot be judged.
type truth int

const (
	unknown truth = iota
	yes
	no
)

func truthOf(b bool) truth {
	if b {
		return yes
	}
	return no
}

// A formula gives its truth under the variables' present values. With unknown comes a variable that
// it waits for.
type formula func() (truth, *variable)

// A variable says whether the value at a place meets a claim or, with no claim, whether it is there.
type variable struct {
	place *place
	claim *Claim
	value truth
}

func (v *variable) read() (truth, *variable) { return v.value, v }

func constant(b bool) formula {
	return func() (truth, *variable) { return truthOf(b), nil }
}

// between holds if at least least and at most most of the parts do.
func between(least, most int, parts []formula) formula {
	return func() (truth, *variable) {
		var held, open int
		var awaited *variable
		for _, part := range parts {
			switch value, v := part(); value {
			case yes:
				held++
			case unknown:
				if open++; awaited == nil {
					awaited = v
				}
			}
		}
		switch {
		case held > most || held+open < least:
			return no, nil
		case held >= least && held+open <= most:
			return yes, nil
		}
		return unknown, awaited
	}
}

func and(parts ...formula) formula { return between(len(parts), len(parts), parts) }
func or(parts ...formula) formula  { return between(1, len(parts), parts) }
func not(parts ...formula) formula { return between(0, 0, parts) }

// A place is the value in question, or a field at any depth below it.
type place struct {
	// before is the type whose values are searched, and after the new one, which may be nil.
	before, after *model.Type
	// facts are the plain claims of before, and atoms the others that formulas ask about.
	facts []Claim
	atoms []*variable
	// present holds if the parent has the field, and reached if the parent is there too.
	present, reached formula
	fields           map[string]*place
}

// enter makes a place, and assumes its type's logic wherever it is reached.
func (s *solver) enter(before, after *model.Type, optional bool, parentReached formula) *place {
	p := &place{before: before, after: after, present: constant(true), fields: map[string]*place{}}
	if optional {
		p.present = (&variable{place: p}).read
	}
	p.reached = and(parentReached, p.present)
	for _, c := range split(before.Constraints) {
		if len(c.Logic)+len(c.Conditionals) == 0 {
			p.facts = append(p.facts, c)
			continue
		}
		logic := s.claim(p, c)
		s.assumed = append(s.assumed, or(not(p.reached), logic))
	}
	return p
}

func (s *solver) constraints(p *place, c *model.Constraints) formula {
	var parts []formula
	for _, claim := range split(c) {
		parts = append(parts, s.claim(p, claim))
	}
	return and(parts...)
}

func (s *solver) claim(p *place, c Claim) formula {
	s.size++
	_, isStruct := p.before.Shape.(*model.Struct)
	switch {
	case len(c.Logic) > 0:
		return s.logic(p, c.Logic[0])
	case len(c.Conditionals) > 0:
		return or(not(s.constraints(p, c.Conditionals[0].If)), s.constraints(p, c.Conditionals[0].Then))
	case isStruct && len(c.Required) > 0:
		if field := s.field(p, c.Required[0]); field != nil {
			return field.present
		}
		return constant(p.newDefault(c.Required[0]) != "")
	case isStruct && len(c.Fields) > 0:
		return s.fieldClaim(p, c)
	}
	return p.atom(c)
}

func (s *solver) logic(p *place, logic model.Logic) formula {
	var branches []formula
	for _, branch := range logic.Branches {
		branches = append(branches, s.constraints(p, branch))
	}
	return combine(logic.Op, branches)
}

func combine(op model.LogicOp, branches []formula) formula {
	switch op {
	case model.AnyOf:
		return or(branches...)
	case model.OneOf:
		return between(1, 1, branches)
	case model.Not:
		return not(branches...)
	}
	return and(branches...)
}

func (s *solver) fieldClaim(p *place, c Claim) formula {
	name := c.Fields[0].Name
	field := s.field(p, name)
	switch {
	case field == nil && p.newDefault(name) == "":
		return constant(true)
	case field == nil:
		t := fieldType(p.after, name)
		return constant(meets(t, c.Fields[0].Constraints, t.Default))
	case field.before.Nullable:
		return or(not(field.present), p.atom(c)) // the server applies only some keywords to null
	}
	return or(not(field.present), s.constraints(field, c.Fields[0].Constraints))
}

// field returns nil for a field that no old value has.
func (s *solver) field(parent *place, name string) *place {
	if p, ok := parent.fields[name]; ok {
		return p
	}
	shape := parent.before.Shape.(*model.Struct)
	f := shape.Field(name)
	if f == nil && !shape.Open && !shape.Meta {
		return nil
	}
	if f == nil {
		f = &model.Field{Type: &model.Type{Shape: model.Any{}, Constraints: &model.Constraints{}, Nullable: true}}
	}
	parent.fields[name] = s.enter(f.Type, fieldType(parent.after, name), !IsAlwaysPresent(f), parent.reached)
	return parent.fields[name]
}

func (p *place) atom(c Claim) formula {
	i := slices.IndexFunc(p.atoms, func(v *variable) bool { return v.claim.same(c) })
	if i < 0 {
		i, p.atoms = len(p.atoms), append(p.atoms, &variable{place: p, claim: &c})
	}
	return p.atoms[i].read
}

// newDefault returns what the server now puts into a field that is absent.
func (p *place) newDefault(name string) model.Value {
	if t := fieldType(p.after, name); t != nil {
		return t.Default
	}
	return ""
}

// fieldType returns nil unless t is a struct that has the path.
func fieldType(t *model.Type, path ...string) *model.Type {
	if t == nil {
		return nil
	}
	return t.At(path)
}

// IsAlwaysPresent reports whether the field is in every object that the server has admitted.
func IsAlwaysPresent(f *model.Field) bool { return f.Required || f.Type.Default != "" }
