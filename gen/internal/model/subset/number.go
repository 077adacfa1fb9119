package subset

import (
	"math/big"
	"slices"

	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/model/subset/automaton"
)

// numbers looks for numbers. The constants in the claims cut the line into stretches within which
// all numbers fare alike but for being multiples, so it is enough to try a few at each end.
func (p *place) numbers(d demand, kinds Kinds) ([]model.Value, automaton.Answer) {
	if kinds&numbers == 0 {
		return nil, automaton.None
	}
	var factors []*big.Rat
	for _, c := range d.met {
		if c.MultipleOf != nil {
			factors = append(factors, c.MultipleOf)
		}
	}
	constants := d.constants()
	tries := around(constants, commonMultiple(big.NewRat(1, 1), factors))
	if _, isFloat := p.before.Shape.(model.Number); !isFloat {
		tries = slices.DeleteFunc(tries, func(n *big.Rat) bool { return !n.Num().IsInt64() })
	}
	if kinds&Fractions != 0 {
		tries = append(tries, around(constants, commonMultiple(finerThan(constants), factors))...)
	}
	values := make([]model.Value, len(tries))
	for i, n := range tries {
		values[i] = model.Value(model.Decimal(n))
	}
	values, answer := decided(p.fitting(d, values))
	// Of two neighbours one misses a given factor, but both may hit one of several. A range of
	// quantities has constants that were not tried.
	nonMultiples := slices.DeleteFunc(slices.Clone(d.broken), func(c Claim) bool { return c.MultipleOf == nil })
	if len(nonMultiples) > 1 || slices.ContainsFunc(slices.Concat(d.met, d.broken), func(c Claim) bool { return c.Range != nil }) {
		answer = automaton.Some
	}
	return values, answer
}

// constants returns the numbers in the claims, starting with those that give the best examples.
func (d demand) constants() []*big.Rat {
	return slices.Concat(constantsOf(d.broken), []*big.Rat{new(big.Rat)}, constantsOf(d.met))
}

func constantsOf(claims []Claim) (constants []*big.Rat) {
	for _, c := range claims {
		for _, bound := range []*model.Bound{c.Min, c.Max} {
			if bound != nil {
				constants = append(constants, bound.Value)
			}
		}
		if c.MultipleOf != nil {
			constants = append(constants, c.MultipleOf)
		}
		for _, e := range c.Enum {
			if n, ok := e.Value.Number(); ok {
				constants = append(constants, n)
			}
		}
	}
	return constants
}

// around returns the multiples of step that are nearest to each constant, two or more on each side.
func around(constants []*big.Rat, step *big.Rat) []*big.Rat {
	var near []*big.Rat
	for _, constant := range constants {
		steps := new(big.Rat).Quo(constant, step)
		floor := new(big.Int).Div(steps.Num(), steps.Denom())
		for _, offset := range []int64{0, 1, -1, 2, -2} {
			n := new(big.Rat).SetInt(new(big.Int).Add(floor, big.NewInt(offset)))
			near = append(near, n.Mul(n, step))
		}
	}
	return near
}

// finerThan returns a power of ten of which several fit between any two of the constants.
func finerThan(constants []*big.Rat) *big.Rat {
	places := 0
	for _, constant := range constants {
		n, _ := constant.FloatPrec()
		places = max(places, n)
	}
	return new(big.Rat).SetFrac(big.NewInt(1), new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(places+1)), nil))
}

func commonMultiple(step *big.Rat, factors []*big.Rat) *big.Rat {
	for _, factor := range factors {
		// In lowest terms, step/factor has the least denominator that makes it whole.
		times := new(big.Rat).Quo(step, factor).Denom()
		step = new(big.Rat).Mul(step, new(big.Rat).SetInt(times))
	}
	return step
}
