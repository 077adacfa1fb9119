package versions

import (
	"math"
	"math/big"
	"slices"
	"time"

	"apigen.dev/apigen/gen/internal/model"
)

// A Way takes a value from one version to another.
type Way struct {
	From, To int
	Steps    []Step
}

// A Step is one of Respell, FromCount, ToCount, Rename, Drop and *Function.
type Step interface{ isStep() }

type (
	// Respell gives a duration or version another dialect.
	Respell struct{ To model.Scalar }
	// FromCount makes a quantity or a Go duration of an integer.
	FromCount struct{ Unit }
	// ToCount makes an integer of one, within bounds.
	ToCount struct {
		Unit
		Least, Most int64
	}
	// Rename converts the values in Pairs, and leaves others to Rest.
	Rename struct {
		Pairs [][2]model.Value
		Rest  []Step
	}
	// Drop makes a value absent.
	Drop struct{}
)

// A Unit is a Duration, or else a Quantity such as "1Mi".
type Unit struct {
	Duration time.Duration
	Quantity string
}

func (Respell) isStep()   {}
func (FromCount) isStep() {}
func (ToCount) isStep()   {}
func (Rename) isStep()    {}
func (Drop) isStep()      {}
func (*Function) isStep() {}

// An edge is a known way with its cost, which prefers what loses least.
type edge struct {
	steps []Step
	cost  int
}

const copyCost, derivedCost, functionCost = 1, 100, 10_000

type pair struct{ from, to int }

// pairs lists the pairs of versions that satisfy a test, the nearest first.
func (p *planner) pairs(wanted func(from, to int) bool) (all []pair) {
	for from := range p.Versions {
		for to := range p.Versions {
			if from != to && wanted(from, to) {
				all = append(all, pair{from, to})
			}
		}
	}
	slices.SortStableFunc(all, func(a, b pair) int { return max(a.from-a.to, a.to-a.from) - max(b.from-b.to, b.to-b.from) })
	return all
}

func (p *planner) isStored(e pair) bool { return e.from == p.Storage || e.to == p.Storage }

// ways finds how a Value gets from each version to each. Where none is derived, it takes the author's
// function, or leads through other versions, or asks for a function to and from the storage version.
func (p *planner) ways(f *Field) {
	pairs := p.pairs(func(from, to int) bool { return f.has(from) && f.has(to) })
	edges, wanted, written := map[pair]edge{}, map[pair]*Function{}, false
	call := func(e pair) {
		steps := []Step{wanted[e]}
		if _, renames := f.changes(e.from, e.to); renames {
			steps = f.renaming(e, steps)
		}
		edges[e], f.Calls = edge{steps, functionCost}, true
	}
	for _, e := range pairs {
		if steps, derived := f.derive(e); derived {
			edges[e] = edge{steps, copyCost + min(len(steps), 1)*derivedCost}
		} else if wanted[e] = p.valueFunction(f.Forms[e.from], f.Forms[e.to], e); wanted[e].Written {
			written = true
			call(e)
		}
	}
	p.reachStorage(edges, pairs, written, call)
	for _, e := range pairs {
		direct, known := edges[e]
		if steps, leads := route(edges, pairs, e); !known && leads {
			direct.steps = f.renaming(e, steps)
		} else if !known {
			direct.steps = f.renaming(e, []Step{Drop{}})
			p.warnUnlinked(f.Forms[e.to], e, wanted[e])
		}
		if direct.steps != nil {
			f.Ways = append(f.Ways, Way{e.from, e.to, direct.steps})
		}
	}
}

// reachStorage asks for a function for each edge to or from the storage version that is missing. Once the
// author has written some, a route through them will do, so that moving storage asks for no more.
func (p *planner) reachStorage(edges map[pair]edge, pairs []pair, written bool, ask func(pair)) {
	for _, e := range pairs {
		if _, known := edges[e]; !known && p.isStored(e) {
			if _, leads := route(edges, pairs, e); !written || !leads {
				ask(e)
			}
		}
	}
}

// route returns the steps of the cheapest path.
func route(edges map[pair]edge, pairs []pair, e pair) ([]Step, bool) {
	best := map[int]edge{e.from: {}}
	for improved := true; improved; {
		improved = false
		for _, next := range pairs {
			step, exists := edges[next]
			start, reached := best[next.from]
			if end, known := best[next.to]; exists && reached && (!known || start.cost+step.cost < end.cost) {
				best[next.to], improved = edge{slices.Concat(start.steps, step.steps), start.cost + step.cost}, true
			}
		}
	}
	end, reached := best[e.to]
	return end.steps, reached
}

// derive returns the steps between two versions, if they need no function.
func (f *Field) derive(e pair) ([]Step, bool) {
	from, to := f.Forms[e.from].Type, f.Forms[e.to].Type
	switch unit, renames := f.changes(e.from, e.to); {
	case unit != "":
		return count(from, to, unit, e.from < e.to)
	case renames && to.Enum() != nil:
		pairs := f.sharedValues(e)
		return []Step{Rename{Pairs: pairs}}, from.Enum() != nil && len(pairs) == len(from.Enum())
	case renames:
		return nil, false
	}
	switch need(from, to) {
	case copying:
		return nil, true
	case respelling:
		return []Step{Respell{to.Scalar()}}, true
	}
	return nil, false
}

// sharedValues pairs the values of the target's enum with those of the source that mean the same.
func (f *Field) sharedValues(e pair) (pairs [][2]model.Value) {
	from, to := f.Forms[e.from].Type, f.Forms[e.to].Type
	values := from.Enum()
	if _, renames := f.changes(e.from, e.to); values == nil && !renames && need(from, to) == choice {
		values = to.Enum()
	}
	for _, v := range values {
		if name := f.renamed(v.Value, e.from, e.to); inEnum(to, name) {
			pairs = append(pairs, [2]model.Value{v.Value, name})
		}
	}
	return pairs
}

// renaming keeps the values that both enums have away from the steps for the rest.
func (f *Field) renaming(e pair, rest []Step) []Step {
	if pairs := f.sharedValues(e); pairs != nil {
		return []Step{Rename{pairs, rest}}
	}
	return rest
}

// count returns the steps across a unit, if the earlier type is an integer and the later one has the unit.
func count(from, to *model.Type, name string, forward bool) ([]Step, bool) {
	earlier, later := to, from
	if forward {
		earlier, later = from, to
	}
	unit, isUnit := unitOf(later, name)
	if _, isInteger := earlier.Shape.(model.Integer); !isInteger || !isUnit {
		return nil, false
	}
	switch {
	case !forward:
		return []Step{ToCount{unit, limit(to.Constraints.Min, 1), limit(to.Constraints.Max, -1)}}, true
	case unit.Duration != 0 && to.Scalar() != model.GoDuration:
		return []Step{FromCount{unit}, Respell{to.Scalar()}}, true
	}
	return []Step{FromCount{unit}}, true
}

func unitOf(t *model.Type, name string) (Unit, bool) {
	switch {
	case t.Scalar().IsDuration():
		return Unit{Duration: durationUnits[name]}, durationUnits[name] != 0
	case name == "1":
		return Unit{Quantity: name}, t.Shape == model.Quantity{}
	}
	return Unit{Quantity: "1" + name}, t.Shape == model.Quantity{} && slices.Contains(quantityUnits, name)
}

// limit returns the last integer that a bound admits. inward is 1 for a lower bound, and -1 for an upper one.
func limit(b *model.Bound, inward int64) int64 {
	if b != nil {
		n := new(big.Int).Set(b.Value.Num())
		if b.Exclusive {
			n.Add(n, big.NewInt(inward))
		}
		if n.IsInt64() {
			return n.Int64()
		}
	}
	if inward > 0 {
		return math.MinInt64
	}
	return math.MaxInt64
}
