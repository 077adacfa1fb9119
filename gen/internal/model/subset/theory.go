package subset

import (
	"slices"

	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/model/subset/automaton"
)

// Kinds is a set of JSON's types, with whole numbers apart from the others. Null is none of them.
type Kinds uint8

// The kinds.
const (
	Booleans Kinds = 1 << iota
	Integers
	Fractions
	Strings
	Lists
	Objects

	numbers  = Integers | Fractions
	allKinds = Booleans | numbers | Strings | Lists | Objects
)

// KindsOf returns the kinds of JSON that a shape admits.
func KindsOf(shape model.Shape) Kinds {
	switch s := shape.(type) {
	case model.Bool:
		return Booleans
	case model.Integer:
		return Integers
	case model.Number:
		return numbers
	case model.String, model.Bytes, model.Time:
		return Strings
	case model.Quantity, model.IntOrString:
		return Integers | Strings
	case *model.List:
		return Lists
	case model.Any:
		if !s.Object && !s.Resource {
			return allKinds
		}
	}
	return Objects
}

func kindsOfTypes(set model.JSONTypes) (all Kinds) {
	for bit, kinds := range map[model.JSONTypes]Kinds{
		model.JSONBool: Booleans, model.JSONNumber: numbers, model.JSONString: Strings, model.JSONList: Lists, model.JSONObject: Objects,
	} {
		if set&bit != 0 {
			all |= kinds
		}
	}
	return all
}

// refuses returns the kinds of value that can break a plain claim.
func (c Claim) refuses() Kinds {
	switch {
	case len(c.Enum) > 0 || c.Range != nil:
		return allKinds
	case c.Types != 0:
		return allKinds &^ kindsOfTypes(c.Types)
	case c.Min != nil || c.Max != nil || c.MultipleOf != nil:
		return numbers
	case c.Format != "" || len(c.Patterns) > 0 || c.Length != model.Count{}:
		return Strings
	case c.Item != nil || c.Items != model.Count{}:
		return Lists
	}
	return Objects
}

// A demand describes a value by the plain claims that it meets and those that it breaks.
type demand struct{ met, broken []Claim }

func (p *place) demand() demand {
	d := demand{met: slices.Clone(p.facts)}
	for _, v := range p.atoms {
		switch v.value {
		case yes:
			d.met = append(d.met, *v.claim)
		case no:
			d.broken = append(d.broken, *v.claim)
		}
	}
	return d
}

// values answers whether a value can meet the place's demand, and guesses at scalars that do.
func (s *solver) values(p *place, count int) ([]model.Value, automaton.Answer) {
	d := p.demand()
	if !s.budget.Spend(stepsPerClaim * (len(d.met) + len(d.broken))) {
		return nil, automaton.Unknown
	}
	if domain, finite := p.domain(d); finite {
		s.budget.Spend(stepsPerClaim * len(domain))
		return decided(p.fitting(d, domain))
	}
	kinds := KindsOf(p.before.Shape)
	for _, c := range d.met {
		if c.Types != 0 {
			kinds &= kindsOfTypes(c.Types)
		}
	}
	for _, c := range d.broken {
		if slices.ContainsFunc(d.met, c.same) || s.follows(p, d, c) {
			return nil, automaton.None
		}
		kinds &= c.refuses()
	}
	guesses := p.fitting(d, slices.Concat(p.rangeGuesses(d), formatGuesses(d)))
	texts, textAnswer := s.texts(d, kinds, count)
	figures, figureAnswer := p.numbers(d, kinds)
	others, otherAnswer := p.containers(d, kinds)
	guesses = slices.Concat(guesses, texts, figures, others)
	if answers := []automaton.Answer{textAnswer, figureAnswer, otherAnswer}; slices.Contains(answers, automaton.Some) {
		return guesses, automaton.Some
	}
	return guesses, textAnswer
}

// stepsPerClaim puts the work on one claim or value on the scale of the automata's steps.
const stepsPerClaim = 20

func decided(values []model.Value) ([]model.Value, automaton.Answer) {
	if len(values) == 0 {
		return nil, automaton.None
	}
	return values, automaton.Some
}

// domain returns all the values that are left, if they can be listed.
func (p *place) domain(d demand) (values []model.Value, finite bool) {
	for _, c := range d.met {
		for _, e := range c.Enum {
			if e.Value != model.Null {
				values = append(values, e.Value)
			}
		}
		if len(c.Enum) > 0 {
			return values, true
		}
	}
	return []model.Value{"false", "true"}, KindsOf(p.before.Shape) == Booleans
}

// fitting drops the values that are known not to meet the demand.
func (p *place) fitting(d demand, values []model.Value) []model.Value {
	return slices.DeleteFunc(values, func(v model.Value) bool {
		return slices.ContainsFunc(d.broken, func(c Claim) bool { return p.judge(c, v) == yes }) ||
			slices.ContainsFunc(d.met, func(c Claim) bool { return p.judge(c, v) == no })
	})
}

// judge says whether a value meets a plain claim.
func (p *place) judge(c Claim, v model.Value) truth {
	switch {
	case c.Format != "":
		return truthOf(hasFormat(c.Format, v))
	case c.Range != nil:
		return p.judgeRange(c.Range, v)
	case len(c.Comparisons) > 0:
		return judgeComparison(p.before, c.Comparisons[0], v)
	case len(c.Fields) > 0 || c.Item != nil:
		return unknown // Check passes over some of what they may hold
	}
	return truthOf(c.Check(v) == nil)
}

// follows decides the claims that no single kind of JSON does.
func (s *solver) follows(p *place, d demand, c Claim) bool {
	switch {
	case c.Range != nil:
		return p.rangeFollows(d, c.Range)
	case len(c.Comparisons) > 0:
		return p.comparisonFollows(d, c.Comparisons[0])
	case c.Item != nil:
		list, ok := p.before.Shape.(*model.List)
		if !ok || list.Item.Nullable {
			return false
		}
		items := s.newSolver(list.Item, nil, s.budget)
		goal := not(items.constraints(items.root, c.Item))
		return items.search(and(goal, and(items.assumed...))) == automaton.None
	}
	return false
}

// orders has, for each operator, the signs of left minus right under which it holds.
var orders = map[string][]int{"<": {-1}, "<=": {-1, 0}, "==": {0}, "!=": {-1, 1}, ">=": {0, 1}, ">": {1}}

func (p *place) comparisonFollows(d demand, c model.Comparison) bool {
	if p.neverHas(c.Left) || p.neverHas(c.Right) {
		return true
	}
	signs := []int{-1, 0, 1}
	for _, claim := range d.met {
		for _, known := range claim.Comparisons {
			direction := 0
			if slices.Equal(known.Left, c.Left) && slices.Equal(known.Right, c.Right) {
				direction = 1
			} else if slices.Equal(known.Left, c.Right) && slices.Equal(known.Right, c.Left) {
				direction = -1
			}
			signs = slices.DeleteFunc(signs, func(sign int) bool {
				return direction != 0 && !slices.Contains(orders[known.Op], sign*direction)
			})
		}
	}
	return !slices.ContainsFunc(signs, func(sign int) bool { return !slices.Contains(orders[c.Op], sign) })
}

// neverHas reports whether the path leads through a new field that stays absent from old values.
func (p *place) neverHas(path []string) bool {
	for i, name := range path {
		if shape, ok := fieldType(p.before, path[:i]...).Shape.(*model.Struct); !ok || shape.Field(name) == nil {
			added := fieldType(p.after, path[:i+1]...)
			return ok && !shape.Open && added != nil && added.Default == ""
		}
	}
	return false
}
