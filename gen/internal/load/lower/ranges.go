package lower

import (
	"cmp"
	"errors"
	"fmt"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/model/semrange"
)

// rangeArgs are the arguments of one @range. What they mean depends on the type, which may come later.
type rangeArgs struct {
	pos                diag.Pos
	min, max, versions string
}

// valueRange merges the ranges on a value of type t. It returns nil for none, and after a fault.
func (l *Lowerer) valueRange(ranges []rangeArgs, t *model.Type) model.Range {
	if len(ranges) == 0 {
		return nil
	}
	text, _ := t.Shape.(model.String)
	_, isQuantity := t.Shape.(model.Quantity)
	var merged model.Range
	for _, r := range ranges {
		var err error
		switch {
		case text.Scalar.IsVersion():
			merged, err = versionRange(r, merged, text.Scalar)
		case text.Scalar.IsDuration() || isQuantity:
			merged, err = boundedRange(r, merged, t)
		case shapeKinds(t.Shape)&kindNumber != 0:
			err = errors.New("it is for durations, quantities and versions; bound a number with >= and <=")
		default:
			err = errors.New("it is for durations, quantities and versions, on the line of their field; for the items of a list write [...{T, @range(…)}]")
		}
		if err != nil {
			l.found.Errorf(r.pos, "bad-range", "@range: %v", err)
			return nil
		}
	}
	return merged
}

func versionRange(r rangeArgs, outer model.Range, scalar model.Scalar) (model.Range, error) {
	if r.versions == "" || r.min != "" || r.max != "" {
		return nil, errors.New(`a version takes one string, as in @range(">=1.2.0 <2.0.0")`)
	}
	set, err := semrange.Parse(r.versions)
	if err != nil {
		return nil, err
	}
	out := &model.VersionRange{Pos: r.pos, Text: r.versions, Set: set}
	if outer, narrows := outer.(*model.VersionRange); narrows && len(set.Minus(outer.Set)) > 0 {
		if out.Set = set.Intersect(outer.Set); len(out.Set) == 0 {
			return nil, fmt.Errorf("no version is both %q and %q; correct one of the ranges", outer.Text, r.versions)
		}
		out.Text = out.Set.String()
	}
	prefix := ""
	if scalar == model.SemVerTag {
		prefix = "v"
	}
	out.Pattern = out.Set.Pattern(prefix)
	return out, nil
}

func boundedRange(r rangeArgs, outer model.Range, t *model.Type) (model.Range, error) {
	if r.versions != "" || r.min == "" && r.max == "" {
		return nil, errors.New(`a duration or quantity takes min, max or both, as in @range(min="1m", max="1h")`)
	}
	out := &model.ValueRange{Pos: r.pos, Min: r.min, Max: r.max}
	for _, bound := range []string{r.min, r.max} {
		if _, err := t.Compare(cmp.Or(bound, r.min, r.max), cmp.Or(r.min, r.max)); err != nil {
			return nil, err
		}
	}
	order := func(a, b string) int {
		n, _ := t.Compare(a, b) // an empty bound gives 0
		return n
	}
	if outer, narrows := outer.(*model.ValueRange); narrows {
		if out.Min == "" || order(outer.Min, out.Min) > 0 {
			out.Min = outer.Min
		}
		if out.Max == "" || order(outer.Max, out.Max) < 0 {
			out.Max = outer.Max
		}
	}
	if order(out.Min, out.Max) > 0 {
		return nil, fmt.Errorf("no value is at least %s and at most %s; correct one of the bounds", out.Min, out.Max)
	}
	return out, nil
}
