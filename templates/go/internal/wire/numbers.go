package wire

import (
	"cmp"
	"fmt"
	"math"
	"strconv"

	"k8s.io/apimachinery/pkg/util/validation/field"
)

// The keywords of numbers. A Width is the format "int32" or "float".
type (
	Minimum          float64
	Maximum          float64
	ExclusiveMinimum float64
	ExclusiveMaximum float64
	MultipleOf       float64
	Width            string
)

func (k Minimum) apply(r *verdict, v any, _ Type, path *field.Path) {
	r.require(v, compare(v, float64(k)) >= 0, "greater than or equal to", float64(k), path)
}

func (k ExclusiveMinimum) apply(r *verdict, v any, _ Type, path *field.Path) {
	r.require(v, compare(v, float64(k)) > 0, "greater than", float64(k), path)
}

func (k Maximum) apply(r *verdict, v any, _ Type, path *field.Path) {
	r.require(v, compare(v, float64(k)) <= 0, "less than or equal to", float64(k), path)
}

func (k ExclusiveMaximum) apply(r *verdict, v any, _ Type, path *field.Path) {
	r.require(v, compare(v, float64(k)) < 0, "less than", float64(k), path)
}

func (k MultipleOf) apply(r *verdict, v any, _ Type, path *field.Path) {
	r.require(v, isMultiple(v, float64(k)), "a multiple of", float64(k), path)
}

func (k Width) apply(r *verdict, v any, t Type, path *field.Path) {
	fits := true
	switch f := asFloat(v); {
	case t == Integer && k == "int32":
		fits = math.MinInt32 <= f && f <= math.MaxInt32
	case t == Number && k == "float":
		_, err := strconv.ParseFloat(strconv.FormatFloat(f, 'g', -1, 64), 32)
		fits = err == nil
	}
	if !fits {
		r.add(field.Invalid(path, v, fmt.Sprintf("must be of type %s with format %s", t, k)))
	}
}

// require refuses a number that does not stand in a relation to a bound.
func (r *verdict) require(v any, holds bool, relation string, bound float64, path *field.Path) {
	if !holds && hasType(v, Number) {
		r.add(field.Invalid(path, v, "should be "+relation+" "+strconv.FormatFloat(bound, 'f', -1, 64)))
	}
}

// compare drops the fraction of the bound when v is written as an integer, since the server does.
func compare(v any, bound float64) int {
	if n, whole := v.(int64); whole && math.Abs(bound) < math.MaxInt64 {
		return cmp.Compare(n, int64(bound))
	}
	return cmp.Compare(asFloat(v), bound)
}

func asFloat(v any) float64 {
	if n, whole := v.(int64); whole {
		return float64(n)
	}
	f, _ := v.(float64)
	return f
}

// isMultiple drops a fraction as compare does, and else allows for the error of a division.
func isMultiple(v any, factor float64) bool {
	if n, whole := v.(int64); whole {
		return factor >= 1 && n%int64(factor) == 0
	}
	times := asFloat(v) / factor
	if factor < 1 {
		times = 1 / factor * asFloat(v)
	}
	nearest := math.Round(times)
	return math.Abs(times) < 1<<53 && (times == nearest || math.Abs(times-nearest) < 1e-9*math.Abs(nearest))
}
