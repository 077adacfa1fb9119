package subset

import (
	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/model/subset/automaton"
)

// A span is an inclusive range of sizes.
type span struct{ min, max int64 }

func spanOf(c model.Count) span {
	s := span{0, automaton.Unlimited}
	if c.Min != nil {
		s.min = *c.Min
	}
	if c.Max != nil {
		s.max = *c.Max
	}
	return s
}

func (s span) within(t span) span { return span{max(s.min, t.min), min(s.max, t.max)} }

// span returns the sizes that the demand leaves, in the count that pick takes from a claim.
func (d demand) span(pick func(Claim) model.Count) span {
	s := spanOf(model.Count{})
	for _, c := range d.met {
		s = s.within(spanOf(pick(c)))
	}
	for _, c := range d.broken {
		switch count := pick(c); {
		case count.Min != nil:
			s.max = min(s.max, *count.Min-1)
		case count.Max != nil && *count.Max == automaton.Unlimited:
			return span{1, 0}
		case count.Max != nil:
			s.min = max(s.min, *count.Max+1)
		}
	}
	return s
}

// items returns the lengths that a list at the place can have.
func (p *place) items(d demand) span {
	s := d.span(func(c Claim) model.Count { return c.Items })
	if list, ok := p.before.Shape.(*model.List); ok && list.ListType == model.ListSet && !list.Item.Nullable {
		if values := len(list.Item.Constraints.Enum); values > 0 {
			s.max = min(s.max, int64(values))
		}
	}
	return s
}

// entries returns the numbers of entries that an object at the place can have.
func (p *place) entries(d demand) span {
	s := d.span(func(c Claim) model.Count { return c.Properties })
	shape, ok := p.before.Shape.(*model.Struct)
	if !ok {
		return s
	}
	var always int64
	for _, f := range shape.Fields {
		if IsAlwaysPresent(f) {
			always++
		}
	}
	s.min = max(s.min, always)
	if !shape.Open && !shape.Meta {
		s.max = min(s.max, int64(len(shape.Fields)))
	}
	return s
}

// containers decides the kinds that are left by size alone. Its guesses serve a place without a shape.
func (p *place) containers(d demand, kinds Kinds) ([]model.Value, automaton.Answer) {
	var guesses []model.Value
	if kinds&Booleans != 0 {
		guesses = append(guesses, "true", "false")
	}
	if s := p.items(d); kinds&Lists != 0 && s.min <= s.max {
		guesses = append(guesses, "[]")
	}
	if s := p.entries(d); kinds&Objects != 0 && s.min <= s.max {
		guesses = append(guesses, "{}")
	}
	return decided(guesses)
}
