package lower

import (
	"cmp"
	"slices"

	"apigen.dev/apigen/gen/internal/model"
)

// The server estimates the cost of a rule times the number of values that a request could hold, and
// refuses a CRD past a limit. A union needs no rule, so it must never be the cause.
const (
	// unionBudget is a fifth of what all rules of a kind may cost, and ruleBudget half of what one may.
	unionBudget, ruleBudget = 20_000_000, 5_000_000
	maxRequest              = 3 << 20
)

// A frequency says how often a type occurs in an object of a kind.
type frequency struct {
	// places counts its paths, and unbounded those of them inside a list or map without a limit.
	// bounded is the number of values at the other paths.
	places, unbounded, bounded float64
}

// afford turns the rules of unions into keywords, the dearest first, until the kind can afford the rest.
func afford(root *model.Type) {
	type site struct {
		t          *model.Type
		cost, peak float64
	}
	var sites []site
	total := 0.0
	for _, use := range frequencies(root) {
		s := site{t: use.t}
		values := use.bounded + use.unbounded*maxRequest/leastSize(use.t)
		for _, cond := range use.t.Constraints.Conditionals {
			if cond.OfUnion && !needsRule(cond.Then) {
				for _, d := range demandsOf(cond) {
					cost := values * (ruleCost(d.when) + ruleCost(atPath(d.path, d.c, false)))
					s.cost, s.peak = s.cost+cost, max(s.peak, cost)
				}
			}
		}
		if s.cost > 0 {
			sites, total = append(sites, s), total+s.cost
		}
	}
	slices.SortStableFunc(sites, func(a, b site) int { return cmp.Compare(b.cost, a.cost) })
	for _, s := range sites {
		if total > unionBudget || s.peak > ruleBudget {
			total -= s.cost
			toKeywords(s.t)
		}
	}
}

func toKeywords(t *model.Type) {
	c := t.Constraints
	var kept []model.Conditional
	for _, cond := range c.Conditionals {
		if cond.OfUnion && !needsRule(cond.Then) {
			c.Logic = append(c.Logic, implications(t, cond)...)
		} else {
			kept = append(kept, cond)
		}
	}
	c.Conditionals = kept
}

// ruleCost is at least what the server estimates for a test of fields against constants.
func ruleCost(c *model.Constraints) float64 {
	cost := 2 * float64(len(c.Required))
	if c.Enum != nil {
		cost += 1 + float64(len(model.ValueOf(c.Enum[0].Value)))/10
	}
	if len(c.Enum) > 1 || c.Types != 0 {
		cost += 12 + 2*float64(len(c.Enum)) // for the list
	}
	for _, f := range c.Fields {
		cost += 3 + 1.5*ruleCost(f.Constraints)
	}
	for _, l := range c.Logic {
		for _, branch := range l.Branches {
			cost += 1 + ruleCost(branch)
		}
	}
	return cost
}

// leastSize is at most the bytes that a struct takes as an item.
func leastSize(t *model.Type) float64 {
	size := len("{},")
	for _, f := range t.Shape.(*model.Struct).Fields {
		if f.Required && f.Type.Default == "" {
			size += len(f.Name) + len(`"":0,`)
		}
	}
	return float64(size)
}

type structUse struct {
	t *model.Type
	frequency
}

// frequencies returns the structs at or below root, parents first.
func frequencies(root *model.Type) (structs []structUse) {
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
		if _, isStruct := t.Shape.(*model.Struct); isStruct {
			structs = append(structs, structUse{t, own})
		} else if most := cmp.Or(t.Constraints.Items.Max, t.Constraints.Properties.Max); most != nil {
			own.bounded *= float64(*most)
		} else {
			own.unbounded, own.bounded = own.places, 0
		}
		for child := range t.Children() {
			n := counts[child.Shape]
			n.places, n.unbounded, n.bounded = n.places+own.places, n.unbounded+own.unbounded, n.bounded+own.bounded
		}
	}
	return structs
}
