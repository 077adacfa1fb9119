package lower

import (
	"cmp"
	"slices"

	"apigen.dev/apigen/gen/internal/model"
)

// The server estimates the cost of a rule times the number of values that a request could hold, and
// refuses a CRD past a limit. What keywords can say as well must never be the cause.
const (
	// ruleLimit is what one rule may cost, and totalLimit what all of a kind may.
	ruleLimit, totalLimit = 10_000_000, 100_000_000
	// leastShare is what unions get however many other rules there are, since most of those are cheap.
	leastShare = totalLimit / 5
	maxRequest = 3 << 20
)

// A frequency says how often a type occurs in an object of a kind.
type frequency struct {
	// places counts its paths, and unbounded those of them inside a list or map without a limit.
	// bounded is the number of values at the other paths.
	places, unbounded, bounded float64
}

// An expense is conditionals of a struct that stay rules, or become keywords, together.
type expense struct {
	t     *model.Type
	tests []*model.Constraints
	// peak is the cost of the dearest rule.
	cost, peak float64
}

// afford turns rules into keywords, the dearest first, until the kind can afford the rest. An "if" is
// the author's own wording, so it stays a rule for as long as the server may take it.
func afford(root *model.Type) {
	var unions, ifs []expense
	others := otherRules(root)
	for _, use := range frequencies(root) {
		for child := range use.t.Children() {
			others += use.places * otherRules(child)
		}
		if _, isStruct := use.t.Shape.(*model.Struct); !isStruct {
			continue
		}
		values := use.bounded + use.unbounded*maxRequest/leastSize(use.t)
		union := expense{t: use.t}
		for _, cond := range use.t.Constraints.Conditionals {
			switch {
			case needsRule(cond.If) || needsRule(cond.Then):
			case cond.OfUnion:
				union.add(cond, values)
			case isPlain(use.t, cond.If) && isPlain(use.t, cond.Then):
				ifs = append(ifs, expense{t: use.t})
				ifs[len(ifs)-1].add(cond, values)
			}
		}
		if union.tests != nil {
			unions = append(unions, union)
		}
	}
	cut(ifs, totalLimit-cut(unions, max(leastShare, totalLimit-(others+1)*ruleLimit)))
}

// otherRules is about the number of rules at t that no union has made.
func otherRules(t *model.Type) float64 {
	c := t.Constraints
	n := len(c.Rules) + len(c.Comparisons)
	for _, cond := range c.Conditionals {
		if !cond.OfUnion || needsRule(cond.Then) {
			n += len(demandsOf(cond))
		}
	}
	m, isMap := t.Shape.(*model.Map)
	if c.Range != nil || isMap && !m.Key.Constraints.IsZero() {
		n++
	}
	if s, isStruct := t.Shape.(*model.Struct); isStruct {
		n += len(slices.DeleteFunc(slices.Clone(s.Fields), func(f *model.Field) bool { return !f.Immutable }))
	}
	return float64(n)
}

func (e *expense) add(cond model.Conditional, values float64) {
	e.tests = append(e.tests, cond.If)
	for _, d := range demandsOf(cond) {
		cost := values * (ruleCost(e.t, d.when) + ruleCost(e.t, atPath(d.path, d.c, false)))
		e.cost, e.peak = e.cost+cost, max(e.peak, cost)
	}
}

// cut returns the cost of the rules that stay.
func cut(expenses []expense, budget float64) (kept float64) {
	slices.SortStableFunc(expenses, func(a, b expense) int { return cmp.Compare(a.cost, b.cost) })
	gone := map[*model.Constraints]bool{}
	var types []*model.Type
	for _, e := range expenses {
		if kept+e.cost <= budget && e.peak <= ruleLimit {
			kept += e.cost
			continue
		}
		for _, test := range e.tests {
			gone[test] = true
		}
		types = addNew(types, []*model.Type{e.t})
	}
	for _, t := range types {
		var rules []model.Conditional
		for _, cond := range t.Constraints.Conditionals {
			if gone[cond.If] && !needsRule(cond.Then) {
				t.Constraints.Logic = append(t.Constraints.Logic, implications(t, cond)...)
			} else {
				rules = append(rules, cond)
			}
		}
		t.Constraints.Conditionals = rules
	}
	return kept
}

// ruleCost is about what the server estimates for a test of c on a value of type t, and no less.
func ruleCost(t *model.Type, c *model.Constraints) float64 {
	cost := 2 * float64(len(c.Required))
	if c.Min != nil || c.Max != nil || c.MultipleOf != nil || c.Length != (model.Count{}) || c.Items != (model.Count{}) || c.Properties != (model.Count{}) {
		cost += 4
	}
	if c.Enum != nil {
		cost += 1 + float64(len(c.Enum[0].Value))/10
	}
	if len(c.Enum) > 1 || c.Types != 0 {
		cost += 12 + 2*float64(len(c.Enum)) // for the list
	}
	for _, pattern := range c.Patterns {
		bytes := 4 * atMost(t.Constraints.Length, maxRequest/4)
		cost += (bytes/10 + 1) * float64(len(pattern)/4+1)
	}
	if list, isList := t.Shape.(*model.List); isList && c.Item != nil {
		cost += atMost(t.Constraints.Items, maxRequest/leastSize(list.Item)) * (4 + ruleCost(list.Item, c.Item))
	}
	for _, f := range c.Fields {
		cost += 3 + 1.5*ruleCost(t.Shape.(*model.Struct).Field(f.Name).Type, f.Constraints)
	}
	for _, l := range c.Logic {
		for _, branch := range l.Branches {
			cost += 1 + ruleCost(t, branch)
		}
	}
	return cost
}

func atMost(c model.Count, otherwise float64) float64 {
	if c.Max == nil {
		return otherwise
	}
	return float64(*c.Max)
}

// leastSize is at most the bytes that a value takes as an item.
func leastSize(t *model.Type) float64 {
	s, isStruct := t.Shape.(*model.Struct)
	if !isStruct {
		return float64(len("0,"))
	}
	size := len("{},")
	for _, f := range s.Fields {
		if f.Required && f.Type.Default == "" {
			size += len(f.Name) + len(`"":0,`)
		}
	}
	return float64(size)
}

type typeUse struct {
	t *model.Type
	frequency
}

// frequencies returns one type for each shape at or below root, parents first.
func frequencies(root *model.Type) (uses []typeUse) {
	var order []*model.Type
	counts := map[model.Shape]*frequency{}
	var visit func(*model.Type)
	visit = func(t *model.Type) {
		if counts[t.Shape] == nil {
			counts[t.Shape] = &frequency{}
			for child := range t.Children() {
				visit(child)
			}
			order = append(order, t)
		}
	}
	visit(root)
	*counts[root.Shape] = frequency{places: 1, bounded: 1}
	for _, t := range slices.Backward(order) {
		own := *counts[t.Shape]
		uses = append(uses, typeUse{t, own})
		switch _, isStruct := t.Shape.(*model.Struct); {
		case isStruct:
		case t.Constraints.Items.Max != nil || t.Constraints.Properties.Max != nil:
			own.bounded *= float64(*cmp.Or(t.Constraints.Items.Max, t.Constraints.Properties.Max))
		default:
			own.unbounded, own.bounded = own.places, 0
		}
		for child := range t.Children() {
			n := counts[child.Shape]
			n.places, n.unbounded, n.bounded = n.places+own.places, n.unbounded+own.unbounded, n.bounded+own.bounded
		}
	}
	return uses
}
