package lower

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"

	"cuelang.org/go/cue/ast"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/load/source"
	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/model/semrange"
)

// rangeArgs are the arguments of one @range. What they mean depends on the type, which may come later.
type rangeArgs struct {
	pos                diag.Pos
	min, max, versions string
	// op and limit stand for those in a condition, such as timeout > "1h".
	op, limit string
}

var constantName = regexp.MustCompile(`^[_#A-Za-z][_#$A-Za-z0-9]*$`)

// rangeText returns an argument of @range, or the constant that it names. No bound looks like a name.
func (a *args) rangeText(text string) (_ string, ok bool) {
	if !constantName.MatchString(text) {
		return text, true
	}
	// CUE resolves no name in an attribute, so one of an inner scope would be passed over.
	shadowed := false
	for _, expr := range a.reading.decl.Values() {
		ast.Walk(expr, func(n ast.Node) bool {
			if f, isField := n.(*ast.Field); isField && source.IsHidden(f.Label) {
				name, _ := source.LabelName(f.Label)
				shadowed = shadowed || name == text
			}
			return !shadowed
		}, nil)
	}
	if shadowed {
		a.found.Errorf(a.pos, "bad-range", "@range takes a constant from the top of the package, and %s is declared inside #%s; move it there", text, a.reading.name)
		return "", false
	}
	v, _, ok := a.constant(&ast.Ident{NamePos: a.syntax.Pos(), Name: text})
	if text, isText := v.Text(); isText {
		return text, ok
	}
	return string(v), ok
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
		case r.op != "":
			if merged, err = comparedRange(r, t); err != nil {
				l.found.Errorf(r.pos, "bad-range", "%v", err)
				return nil
			}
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

// comparedRange returns the values of type t that a comparison in a condition admits.
func comparedRange(r rangeArgs, t *model.Type) (model.Range, error) {
	if t.Scalar().IsVersion() {
		return versionRange(rangeArgs{pos: r.pos, versions: r.op + r.limit}, nil, t.Scalar())
	}
	if _, isQuantity := t.Shape.(model.Quantity); !isQuantity && !t.Scalar().IsDuration() {
		return nil, fmt.Errorf("%s%q would order strings by their spelling; compare a field that is a duration, a quantity or a version and nothing else, or say it with @cel", r.op, r.limit)
	}
	end, err := rangeEnd(r.pos, t, r.limit)
	if end == nil || err != nil {
		return nil, cmp.Or(err, errors.New("the empty string is no duration or quantity"))
	}
	if end.Exclusive = len(r.op) == 1; r.op[0] == '<' {
		return &model.ValueRange{Pos: r.pos, Max: end}, nil
	}
	return &model.ValueRange{Pos: r.pos, Min: end}, nil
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
