package wire

import (
	"cmp"
	"fmt"
	"math"
	"strconv"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"apigen.dev/apigen/templates/go/internal/check"
	"apigen.dev/apigen/templates/go/internal/pattern"
)

// text reports only the first of length and pattern that fails, as the server does.
func (r *verdict) text(s string, keywords Keywords, path *field.Path) {
	var first *field.Error
	for _, keyword := range keywords {
		switch k := keyword.(type) {
		case MaxLength:
			if first == nil && !check.MaxLength(s, int(k)) {
				first = field.TooLong(path, "", int(k))
			}
		case MinLength:
			if first == nil && !check.MinLength(s, int(k)) {
				first = field.Invalid(path, s, fmt.Sprintf("should be at least %d chars long", k))
			}
		case *pattern.Pattern:
			if first == nil && !k.Match(s) {
				first = field.Invalid(path, s, fmt.Sprintf("should match '%s'", k))
			}
		case Format:
			if !check.HasFormat(s, string(k)) {
				r.add(field.TypeInvalid(path, s, "must be of type "+string(k)))
			}
		}
	}
	if first != nil {
		r.add(first)
	}
}

func (r *verdict) number(v any, s *Schema, path *field.Path) {
	require := func(holds bool, relation string, bound float64) {
		if !holds {
			r.add(field.Invalid(path, v, "should be "+relation+" "+strconv.FormatFloat(bound, 'f', -1, 64)))
		}
	}
	for _, keyword := range s.Keywords {
		switch k := keyword.(type) {
		case Minimum:
			require(compare(v, float64(k)) >= 0, "greater than or equal to", float64(k))
		case ExclusiveMinimum:
			require(compare(v, float64(k)) > 0, "greater than", float64(k))
		case Maximum:
			require(compare(v, float64(k)) <= 0, "less than or equal to", float64(k))
		case ExclusiveMaximum:
			require(compare(v, float64(k)) < 0, "less than", float64(k))
		case MultipleOf:
			require(isMultiple(v, float64(k)), "a multiple of", float64(k))
		case Format:
			if !fits(v, s.Type, k) {
				r.add(field.Invalid(path, v, fmt.Sprintf("must be of type %s with format %s", s.Type, k)))
			}
		}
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

func fits(v any, t Type, format Format) bool {
	f := asFloat(v)
	switch {
	case t == Integer && format == "int32":
		return math.MinInt32 <= f && f <= math.MaxInt32
	case t == Number && format == "float":
		_, err := strconv.ParseFloat(strconv.FormatFloat(f, 'g', -1, 64), 32)
		return err == nil
	}
	return true
}

func (r *verdict) array(items []any, keywords Keywords, path *field.Path) {
	for _, keyword := range keywords {
		switch k := keyword.(type) {
		case MinItems:
			if len(items) < int(k) {
				r.add(field.Invalid(path, len(items), fmt.Sprintf("should have at least %d items", k)))
			}
		case MaxItems:
			if len(items) > int(k) {
				r.add(field.TooMany(path, len(items), int(k)))
			}
		}
	}
}

func (r *verdict) object(entries map[string]any, keywords Keywords, path *field.Path) {
	for _, keyword := range keywords {
		switch k := keyword.(type) {
		case MinProperties:
			if len(entries) < int(k) {
				r.add(field.Invalid(path, len(entries), fmt.Sprintf("should have at least %d properties", k)))
			}
		case MaxProperties:
			if len(entries) > int(k) {
				r.add(field.TooMany(path, len(entries), int(k)))
			}
		case Required:
			for _, name := range k {
				if _, found := entries[name]; !found {
					r.add(field.Required(path.Child(name), ""))
				}
			}
		}
	}
}
