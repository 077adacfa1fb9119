package subset

import (
	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/model/subset/automaton"
)

// A solver looks for one value of a type that makes a formula true.
type solver struct {
	*Prover
	root *place
	// assumed is the logic of the type, and of the fields that formulas have named.
	assumed []formula
	// size counts the claims in all formulas, which is what one evaluation costs.
	size   int
	budget *automaton.Budget
	// count is the number of guesses to make at each place.
	count int
}

// guessCount is enough guesses for one to survive the constraints that the search ignores.
const guessCount = 24

func (p *Prover) newSolver(before, after *model.Type, budget *automaton.Budget) *solver {
	s := &solver{Prover: p, budget: budget, count: guessCount}
	s.root = s.enter(before, after, false, constant(true))
	return s
}

// solve returns None only if no value meets the goal. Otherwise it has guesses at such values.
func (s *solver) solve(goal formula) ([]model.Value, automaton.Answer) {
	// With the goal first, the search starts with the variables that matter.
	answer := s.search(and(goal, and(s.assumed...)))
	if answer != automaton.Some {
		return nil, answer
	}
	s.budget = new(automaton.Budget(Budget)) // the verdict is in, and guesses have a budget of their own
	return s.guess(s.root), answer
}

// search assigns variables until the formula holds, and leaves them so.
func (s *solver) search(f formula) automaton.Answer {
	if !s.budget.Spend(s.size) {
		return automaton.Unknown
	}
	value, v := f()
	switch value {
	case yes:
		return automaton.Some
	case no:
		return automaton.None
	}
	for _, v.value = range []truth{no, yes} {
		answer := automaton.Some
		if v.claim != nil {
			_, answer = s.values(v.place, 1)
		}
		if answer == automaton.Some {
			answer = s.search(f)
		}
		if answer != automaton.None {
			return answer
		}
	}
	v.value = unknown
	return automaton.None
}

// guess returns values that should fit the variables as the search left them.
func (s *solver) guess(p *place) []model.Value {
	if shape, ok := p.before.Shape.(*model.Struct); ok && len(p.before.Constraints.Enum) == 0 {
		return s.objects(p, shape)
	}
	guesses, _ := s.values(p, s.count)
	switch shape := p.before.Shape.(type) {
	case *model.List:
		guesses = append(guesses, s.lists(p, shape)...)
	case *model.Map:
		guesses = append(guesses, s.maps(p, shape)...)
	}
	return guesses
}
