// Package subset decides whether every value of one type meets the constraints of another.
//
// Constraints are split into claims of one keyword each. A claim holds if no old value can break it,
// so the question is always whether some value exists. Logic and conditionals become a formula
// whose atoms are plain claims and the presence of fields (formula.go), and a search assigns them
// (solver.go). What plain claims allow together is decided for each kind of JSON: on automata for
// strings, around the bounds for numbers, and one by one for an enum (theory.go).
//
// Every doubt counts as "such a value may exist", so a claim that is said to hold does. The values
// that the search comes up with are only guesses until model.Type.Check has confirmed them.
//
// The package looks at one place in a schema. Its caller pairs the types below, and compares CEL.
package subset

import (
	"slices"

	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/model/subset/automaton"
)

// Budget is the number of steps that the decision of one claim may take.
const Budget = 10_000_000

// A Gap is a claim of the new type that an old value may break.
type Gap struct {
	Claim Claim
	// Example is a value that the old type admits and the claim refuses, if one was found.
	Example model.Value
	// Undecided means that the budget ran out.
	Undecided bool
}

// A Prover remembers the values that it has made. The zero value is ready to use.
type Prover struct {
	samples map[sampleKey][]model.Value
}

// Gaps returns the claims at after that do not follow from before.
func (p *Prover) Gaps(before, after *model.Type) []Gap {
	var gaps []Gap
	known := split(before.Constraints)
	for _, claim := range split(after.Constraints) {
		goal := leaveRoomForDefaults(claim, before, after)
		if slices.ContainsFunc(known, goal.same) {
			continue
		}
		s := p.newSolver(before, after, new(automaton.Budget(Budget)))
		guesses, answer := s.solve(not(s.claim(s.root, goal)))
		if answer == automaton.None {
			continue
		}
		guesses = slices.DeleteFunc(guesses, func(v model.Value) bool { return meets(after, claim.Constraints, after.Defaulted(v)) })
		gaps = append(gaps, Gap{claim, Confirm(before, after, guesses...), answer == automaton.Unknown})
	}
	return gaps
}

// leaveRoomForDefaults lowers a limit on the entries of an object by the number of new fields that
// the server will add to it.
func leaveRoomForDefaults(c Claim, before, after *model.Type) Claim {
	old, wasStruct := before.Shape.(*model.Struct)
	now, isStruct := after.Shape.(*model.Struct)
	if c.Properties.Max == nil || !wasStruct || !isStruct {
		return c
	}
	limit := *c.Properties.Max
	for _, f := range now.Fields {
		if f.Type.Default != "" && old.Field(f.Name) == nil {
			limit--
		}
	}
	return newClaim(model.Constraints{Properties: model.Count{Max: &limit}})
}
