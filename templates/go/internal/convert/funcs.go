package convert

import (
	"math"
	"math/big"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/resource"
	kjson "k8s.io/apimachinery/pkg/util/json"

	"apigen.dev/apigen/templates/go/scalar"
)

// A Func converts unstructured JSON. It returns nil for a value that is absent.
type Func func(any) (any, error)

// apply returns JSON, absent or a failure. A nil Func copies.
func (f Func) apply(v any) any {
	if f == nil || !isJSON(v) || v == nil {
		return v
	}
	switch out, err := f(v); {
	case err != nil:
		return failure{err}
	case out == nil:
		return absent
	default:
		return out
	}
}

func chain(steps []Func) Func {
	return func(v any) (_ any, err error) {
		for i := 0; i < len(steps) && v != nil && err == nil; i++ {
			v, err = steps[i](v)
		}
		return v, err
	}
}

// With makes a Func of an author's function on Go values. One that returns a pointer can say absent.
func With[In, Out any, F func(In) (Out, error) | func(In) (*Out, error)](convert F) Func {
	if plain, is := any(convert).(func(In) (Out, error)); is {
		return typed(plain)
	}
	return typed(any(convert).(func(In) (*Out, error)))
}

// Into makes a Func of an author's function that sets some fields of a struct from another.
func Into[In, Out any](convert func(In, *Out) error) Func {
	return typed(func(in In) (*Out, error) {
		out := new(Out)
		return out, convert(in, out)
	})
}

func typed[In, Out any](convert func(In) (Out, error)) Func {
	return func(v any) (any, error) {
		in, err := recast[In](v)
		if err != nil {
			return nil, err
		}
		out, err := convert(in)
		if err != nil {
			return nil, err
		}
		return recast[any](&out)
	}
}

// Rename converts the values that a JSON list of pairs has, and leaves others to the steps of rest.
func Rename(pairs string, rest ...Func) Func {
	var names [][2]any
	_ = kjson.Unmarshal([]byte(pairs), &names) // apigen has written it
	return func(v any) (any, error) {
		for _, pair := range names {
			if equal(pair[0], v) {
				return pair[1], nil
			}
		}
		return chain(rest)(v)
	}
}

// Absent is for a value that the target cannot hold.
func Absent(any) (any, error) { return nil, nil }

// The functions below never fail, since one stored value would then make a whole list unreadable.
// They keep a spelling that is valid as it is, and pass on what was not valid before. A duration that
// the target cannot say becomes the nearest that it can, and a note keeps the exact one.

// longest is a round duration that Go and Prometheus can both write.
const longest = 99 * 365 * 24 * time.Hour

// ToGoDuration converts a Prometheus duration.
func ToGoDuration(v any) (any, error) {
	text, _ := v.(string)
	if !scalar.PromDuration(text).IsValid() || scalar.GoDuration(text).IsValid() {
		return v, nil
	}
	return spellDuration(scalar.PromDuration(text).Duration()), nil
}

// People write 24h, not 24h0m0s.
var zeroUnits = strings.NewReplacer("h0m0s", "h", "m0s", "m")

func spellDuration(d time.Duration) string {
	if !scalar.NewGoDuration(d).IsValid() {
		d = min(max(d, -longest), longest)
	}
	return zeroUnits.Replace(string(scalar.NewGoDuration(d)))
}

// ToPromDuration converts a Go duration.
func ToPromDuration(v any) (any, error) { return toProm(v, 0), nil }

// ToNonZeroPromDuration converts a Go or Prometheus duration.
func ToNonZeroPromDuration(v any) (any, error) { return toProm(v, time.Millisecond), nil }

func toProm(v any, least time.Duration) any {
	text, _ := v.(string)
	prom := scalar.PromDuration(text)
	if prom.IsValid() && prom.Duration() >= least || !prom.IsValid() && !scalar.GoDuration(text).IsValid() {
		return v
	}
	d := max(scalar.GoDuration(text).Duration().Round(time.Millisecond), least)
	prom, err := scalar.NewPromDuration(d)
	if err != nil {
		prom, _ = scalar.NewPromDuration(longest)
	}
	return string(prom)
}

// ToSemVer converts a SemVerTag.
func ToSemVer(v any) (any, error) {
	if text, _ := v.(string); scalar.SemVerTag(text).IsValid() {
		return strings.TrimPrefix(text, "v"), nil
	}
	return v, nil
}

// ToSemVerTag converts a SemVer.
func ToSemVerTag(v any) (any, error) {
	if text, _ := v.(string); scalar.SemVer(text).IsValid() {
		return "v" + text, nil
	}
	return v, nil
}

// CountToDuration converts a number of units to a Go duration.
func CountToDuration(unit time.Duration) Func {
	return func(v any) (any, error) {
		n, isCount := countOf(v)
		if !isCount {
			return v, nil
		}
		most := math.MaxInt64 / int64(unit)
		return spellDuration(time.Duration(min(max(n, -most), most)) * unit), nil
	}
}

// DurationToCount converts a Go or Prometheus duration to the nearest number of units within bounds.
func DurationToCount(unit time.Duration, least, most int64) Func {
	return func(v any) (any, error) {
		text, _ := v.(string)
		d := scalar.GoDuration(text).Duration()
		if !scalar.GoDuration(text).IsValid() {
			if !scalar.PromDuration(text).IsValid() {
				return nil, nil // text in the place of an integer would stop every Go client
			}
			d = scalar.PromDuration(text).Duration()
		}
		return min(max(int64(d.Round(unit)/unit), least), most), nil
	}
}

// CountToQuantity converts a number of units, such as "1Mi", to a quantity as Go spells it.
func CountToQuantity(unit string) Func {
	one := resource.MustParse(unit)
	return func(v any) (any, error) {
		n, isCount := countOf(v)
		if !isCount {
			return v, nil
		}
		q := one.DeepCopy()
		q.Mul(n)
		return q.String(), nil
	}
}

// QuantityToCount converts a quantity to a number of units within bounds. Like Kubernetes, it rounds up.
func QuantityToCount(unit string, least, most int64) Func {
	one := ratOf(resource.MustParse(unit))
	return func(v any) (any, error) {
		q, isQuantity := quantityOf(v)
		if !isQuantity {
			return nil, nil
		}
		units := new(big.Rat).Quo(ratOf(q), one)
		n := new(big.Int).Div(units.Num(), units.Denom())
		if !units.IsInt() {
			n.Add(n, big.NewInt(1))
		}
		switch {
		case n.Cmp(big.NewInt(least)) < 0:
			return least, nil
		case n.Cmp(big.NewInt(most)) > 0:
			return most, nil
		}
		return n.Int64(), nil
	}
}

func ratOf(q resource.Quantity) *big.Rat {
	r, _ := new(big.Rat).SetString(q.AsDec().String()) // it is a decimal
	return r
}

func countOf(v any) (int64, bool) {
	if f, isFloat := v.(float64); isFloat && f == math.Trunc(f) && math.Abs(f) < 1<<53 {
		return int64(f), true
	}
	n, isCount := v.(int64)
	return n, isCount
}
