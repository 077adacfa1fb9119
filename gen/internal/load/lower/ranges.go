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
	out.Pattern = out.Set.Pattern(scalar.Row().Prefix)
	return out, nil
}

func boundedRange(r rangeArgs, outer model.Range, t *model.Type) (model.Range, error) {
	if r.versions != "" || r.min == "" && r.max == "" {
		return nil, errors.New(`a duration or quantity takes min, max or both, as in @range(min="1m", max="1h")`)
	}
	least, errMin := rangeEnd(r.pos, t, r.min)
	most, errMax := rangeEnd(r.pos, t, r.max)
	if err := cmp.Or(errMin, errMax); err != nil {
		return nil, err
	}
	if outer, narrows := outer.(*model.ValueRange); narrows {
		least, most = tighter(least, outer.Min, 1), tighter(most, outer.Max, -1)
	}
	if emptyBounds(least, most) != "" {
		return nil, fmt.Errorf("no value is %s and %s; correct one of the bounds", least.Words(">"), most.Words("<"))
	}
	return &model.ValueRange{Pos: r.pos, Min: least, Max: most}, nil
}

// rangeEnd returns nil for an end that is not given.
func rangeEnd(pos diag.Pos, t *model.Type, text string) (*model.Bound, error) {
	if text == "" {
		return nil, nil
	}
	amount, err := model.Amount(t.Shape, model.ValueOf(text))
	return &model.Bound{Pos: pos, Value: amount, Spelling: text}, err
}
