package lower

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
	"slices"

	"apigen.dev/apigen/gen/internal/model"
)

// mergeConstraints narrows a by b. It returns what contradicts, or "".
func mergeConstraints(a, b *model.Constraints) string {
	a.Min, a.Max = tighter(a.Min, b.Min, 1), tighter(a.Max, b.Max, -1)
	a.MultipleOf = commonMultiple(a.MultipleOf, b.MultipleOf)
	a.Patterns, a.Rules, a.Required = addNew(a.Patterns, b.Patterns), addNew(a.Rules, b.Rules), addNew(a.Required, b.Required)
	a.GrammarOf = cmp.Or(a.GrammarOf, b.GrammarOf)
	a.Grammar, a.Comparisons = addNew(a.Grammar, b.Grammar), slices.Concat(a.Comparisons, b.Comparisons)
	if a.Format != "" && b.Format != "" && a.Format != b.Format {
		return fmt.Sprintf("a value has one format, and this has %s and %s; keep one", a.Format, b.Format)
	}
	a.Format = cmp.Or(a.Format, b.Format)
	return cmp.Or(mergeEnums(a, b.Enum), emptyBounds(a.Min, a.Max),
		mergeCounts(&a.Length, b.Length, "characters"), mergeCounts(&a.Items, b.Items, "items"), mergeCounts(&a.Properties, b.Properties, "fields"))
}

// tighter returns the bound that admits less. sign is 1 for lower bounds, and -1 for upper ones.
func tighter(a, b *model.Bound, sign int) *model.Bound {
	if a == nil || b == nil {
		return cmp.Or(a, b)
	}
	if order := compare(b.Value, a.Value) * sign; order > 0 || order == 0 && b.Exclusive {
		return b
	}
	return a
}

// compare is a.Cmp(b), which would allocate for whole numbers too.
func compare(a, b *big.Rat) int {
	if a.IsInt() && b.IsInt() {
		return a.Num().Cmp(b.Num())
	}
	return a.Cmp(b)
}

func emptyBounds(lo, hi *model.Bound) string {
	if lo == nil || hi == nil {
		return ""
	}
	if order := compare(lo.Value, hi.Value); order < 0 || order == 0 && !lo.Exclusive && !hi.Exclusive {
		return ""
	}
	return fmt.Sprintf("no number is both %s and %s; correct one of the bounds", lo.Text(">"), hi.Text("<"))
}

func mergeCounts(a *model.Count, b model.Count, unit string) string {
	if a.Min == nil || b.Min != nil && *b.Min > *a.Min {
		a.Min = b.Min
	}
	if a.Max == nil || b.Max != nil && *b.Max < *a.Max {
		a.Max = b.Max
	}
	if a.Min != nil && a.Max != nil && *a.Min > *a.Max {
		return fmt.Sprintf("no value has at least %d and at most %d %s; correct one of the limits", *a.Min, *a.Max, unit)
	}
	return ""
}

func mergeEnums(a *model.Constraints, other []model.EnumValue) string {
	if a.Enum == nil || other == nil {
		if a.Enum == nil {
			a.Enum = other
		}
		return ""
	}
	docs := make(map[model.Value]string, len(other))
	for _, e := range other {
		docs[e.Value] = e.Doc
	}
	var both []model.EnumValue
	for _, e := range a.Enum {
		if doc, shared := docs[e.Value]; shared {
			both = append(both, model.EnumValue{Value: e.Value, Doc: cmp.Or(doc, e.Doc)})
		}
	}
	if both == nil {
		return fmt.Sprintf("%s is none of %s; use one of those", other[0].Value, model.EnumText(a.Enum))
	}
	a.Enum = both
	return ""
}

// commonMultiple returns the least number that is a multiple of both.
func commonMultiple(a, b *big.Rat) *big.Rat {
	if a == nil || b == nil {
		return cmp.Or(a, b)
	}
	ratio := new(big.Rat).Quo(a, b)
	return ratio.Mul(a, new(big.Rat).SetInt(ratio.Denom()))
}

// wholeBound rounds a bound on an integer inwards, since servers mishandle a fraction there. It
// drops one that no int64 can break. sign is as for tighter.
func wholeBound(b *model.Bound, sign int) *model.Bound {
	if b == nil {
		return nil
	}
	if !b.Value.IsInt() {
		whole := new(big.Int).Div(b.Value.Num(), b.Value.Denom()) // rounds down
		if sign > 0 {
			whole.Add(whole, big.NewInt(1))
		}
		b = &model.Bound{Pos: b.Pos, Value: new(big.Rat).SetInt(whole)}
	}
	limit := big.NewInt(math.MaxInt64)
	if sign > 0 {
		limit = big.NewInt(math.MinInt64)
	}
	if order := b.Value.Num().Cmp(limit) * sign; order < 0 || order == 0 && !b.Exclusive {
		return nil
	}
	return b
}

// inclusive returns a bound on an integer without its exclusion.
func inclusive(b *model.Bound, sign int64) *model.Bound {
	if b == nil || !b.Exclusive {
		return b
	}
	return &model.Bound{Value: new(big.Rat).Add(b.Value, big.NewRat(sign, 1))}
}
