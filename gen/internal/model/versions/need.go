package versions

import (
	"slices"

	"apigen.dev/apigen/gen/internal/model"
)

// An effort is what it takes to get a value from one type to another.
type effort int

const (
	copying effort = iota
	// respelling gives a duration or version the dialect of the target.
	respelling
	// choice needs the author, since the target's enum lacks some values.
	choice
	// function needs the author, since the types differ.
	function
)

// need decides by what the target's Go type can decode and by its enum. Other constraints are the
// server's to judge when the object is next written.
func need(from, to *model.Type) effort {
	source, _ := from.Shape.(model.String)
	target, _ := to.Shape.(model.String)
	switch a, b := source.Scalar, target.Scalar; {
	case b != "" && a.Row().Within == b:
	case a != b && (a.IsDuration() && b.IsDuration() || a.IsVersion() && b.IsVersion()):
		return respelling
	case !holds(from, to):
		return function
	}
	lacks := func(e model.EnumValue) bool {
		return !slices.ContainsFunc(to.Constraints.Enum, func(other model.EnumValue) bool { return other.Value == e.Value })
	}
	if to.Constraints.Enum != nil && (from.Constraints.Enum == nil || slices.ContainsFunc(from.Constraints.Enum, lacks)) {
		return choice
	}
	return copying
}

// holds reports whether every value of one shape is one of another too.
func holds(from, to *model.Type) bool {
	source, isText := from.Shape.(model.String)
	whole, isInteger := from.Shape.(model.Integer)
	switch target := to.Shape.(type) {
	case model.Any:
		raw, _ := from.Shape.(model.Any)
		return !target.Object || raw.Object
	case model.String:
		if isText {
			return target.Scalar == "" || source == target || isPlain(source.Scalar) && isPlain(target.Scalar)
		}
		return target.Scalar == "" && (from.Shape == model.Time{} || from.Shape == model.Bytes{})
	case model.Integer:
		return whole == target || isInteger && within(from, to)
	case model.Number:
		return from.Shape == to.Shape || target.Go == "float64" && (isInteger || from.Shape == model.Number{Go: "float32"})
	case model.IntOrString:
		_, same := from.Shape.(model.IntOrString)
		return same || isText || isInteger && within(from, to)
	case *model.Struct:
		meta, isStruct := from.Shape.(*model.Struct)
		return isStruct && meta.Meta && target.Meta
	case model.Quantity:
		return isInteger || from.Shape == to.Shape
	}
	return from.Shape == to.Shape
}

// isPlain reports whether a scalar, if any, is no more than constraints on a string, as a URL is. A duration
// or a version has a value, which other text lacks.
func isPlain(s model.Scalar) bool { return !s.IsDuration() && !s.IsVersion() }

// within reports whether the bounds of one integer lie inside those of another.
func within(from, to *model.Type) bool {
	a, b := from.Constraints, to.Constraints
	return (b.Min == nil || a.Min != nil && a.Min.Value.Cmp(b.Min.Value) >= 0) && (b.Max == nil || a.Max != nil && a.Max.Value.Cmp(b.Max.Value) <= 0)
}
