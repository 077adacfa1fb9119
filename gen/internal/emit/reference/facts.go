package reference

import (
	"math"
	"math/big"
	"slices"

	"apigen.dev/apigen/gen/internal/model"
)

// ownFacts returns what holds for the value at t as a whole, but for its enum and its grammar.
func (m *manual) ownFacts(t *model.Type) []fact {
	c := *t.Constraints
	c.Enum, c.Logic = nil, slices.DeleteFunc(slices.Clone(c.Logic), model.Logic.HoldsEnum)
	dropImplied(t, &c)
	return slices.Concat(constraintFacts(&c), shapeFacts(t.Shape), m.ruleFacts(t))
}

func constraintFacts(c *model.Constraints) []fact {
	facts := each(claims("", c), claim.fact)
	for _, conditional := range c.Conditionals {
		if conditional.Message != "" {
			facts = append(facts, state("Refused if %s: %s", conditions(claims("", conditional.If)), plain(conditional.Message)))
			continue
		}
		facts = append(facts, under(say("If %s", conditions(claims("", conditional.If))), constraintFacts(conditional.Then))...)
	}
	return facts
}

// dropImplied removes the keywords that only restate the name of the type or its grammar.
func dropImplied(t *model.Type, c *model.Constraints) {
	switch s := t.Shape.(type) {
	case model.Integer:
		dropLimits(s.Go, c)
		c.Format = ""
	case model.IntOrString:
		dropLimits("int32", c)
	case model.Number, model.Bytes, model.Time:
		c.Format = ""
	}
	if grammarOf(t.Shape) != nil {
		c.Patterns = slices.DeleteFunc(slices.Clone(c.Patterns), func(p string) bool { return slices.Contains(c.Grammar, p) })
	}
}

// dropLimits keeps the 0 of an unsigned type, which a reader of manifests may not think of.
func dropLimits(goType string, c *model.Constraints) {
	if goType != "int32" {
		return
	}
	if c.Min != nil && c.Min.Value.Cmp(big.NewRat(math.MinInt32, 1)) == 0 {
		c.Min = nil
	}
	if c.Max != nil && c.Max.Value.Cmp(big.NewRat(math.MaxInt32, 1)) == 0 {
		c.Max = nil
	}
}

func shapeFacts(shape model.Shape) []fact {
	var facts []fact
	var merge model.MapType
	switch s := shape.(type) {
	case *model.List:
		return listFacts(s)
	case *model.Map:
		merge = s.MapType
	case *model.Struct:
		if merge = s.MapType; s.Open {
			facts = append(facts, state("Fields that are not listed here are kept."))
		}
	case model.Any:
		if merge = s.MapType; s.Resource {
			facts = append(facts, state("Holds a whole Kubernetes object, with `apiVersion` and `kind`."))
		}
	}
	if merge == model.MapAtomic {
		facts = append(facts, state("Server-side apply replaces it as a whole."))
	}
	return facts
}

func listFacts(l *model.List) []fact {
	switch l.ListType {
	case model.ListSet:
		return []fact{state("No item may occur twice.")}
	case model.ListMap:
		return []fact{state("No two items may have the same %s. Server-side apply merges the list by that key.", series(each(l.Keys, code), " and "))}
	case model.ListAtomic:
		return []fact{state("Server-side apply replaces it as a whole.")}
	}
	return nil
}
