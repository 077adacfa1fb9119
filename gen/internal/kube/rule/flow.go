package rule

import (
	"cmp"
	"maps"
	"slices"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/overloads"
	"github.com/google/cel-go/common/types"

	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/model/release"
)

// A flow follows values from the schema through an expression. To CEL, durations and versions are
// just strings, so only their source tells them apart.
type flow struct {
	tree *ast.AST
	// promDurations are the calls of duration() that may get a Prometheus duration.
	promDurations []ast.Expr
	problem       *problem
	// ordersQuantities is a fault unless the rule testsType, to tell integers from text.
	ordersQuantities, testsType bool
}

// A source is a place in the schema that a value may come from. The value lies inside depth lists
// or maps that the rule has built.
type source struct {
	t     *model.Type
	depth int
}

type variables map[string][]source

func traceFlow(tree *ast.AST, self *model.Type) *flow {
	f := &flow{tree: tree}
	f.sources(tree.Expr(), variables{"self": {{t: self}}, "oldSelf": {{t: self}}})
	if f.ordersQuantities && !f.testsType {
		f.problem = problemf("cel-string-order", `the rule orders quantities as text, where "9Gi" comes after "10Gi"; write a bound on the field, as in max: api.#Quantity & >=min, or use @range`)
	}
	return f
}

func (f *flow) sources(e ast.Expr, vars variables) []source {
	switch e.Kind() {
	case ast.IdentKind:
		return vars[e.AsIdent()]
	case ast.SelectKind:
		from := f.sources(e.AsSelect().Operand(), vars)
		if !e.AsSelect().IsTestOnly() {
			return members(from, e.AsSelect().FieldName())
		}
	case ast.ListKind:
		return wrapped(slices.Concat(f.each(e.AsList().Elements(), vars)...))
	case ast.MapKind:
		var values []source
		for _, entry := range e.AsMap().Entries() {
			f.sources(entry.AsMapEntry().Key(), vars)
			values = append(values, f.sources(entry.AsMapEntry().Value(), vars)...)
		}
		return wrapped(values)
	case ast.ComprehensionKind:
		return f.loop(e.AsComprehension(), vars)
	case ast.CallKind:
		return f.call(e, vars)
	}
	return nil
}

func (f *flow) each(list []ast.Expr, vars variables) [][]source {
	sources := make([][]source, len(list))
	for i, e := range list {
		sources[i] = f.sources(e, vars)
	}
	return sources
}

func (f *flow) loop(loop ast.ComprehensionExpr, outer variables) []source {
	over := f.sources(loop.IterRange(), outer)
	vars := maps.Clone(outer)
	vars[loop.AccuVar()] = f.sources(loop.AccuInit(), outer)
	vars[loop.IterVar()] = keys(over)
	if loop.HasIterVar2() {
		vars[loop.IterVar2()] = members(over, "")
	} else if f.tree.GetType(loop.IterRange().ID()).Kind() != types.MapKind {
		vars[loop.IterVar()] = members(over, "")
	}
	vars[loop.AccuVar()] = slices.Concat(vars[loop.AccuVar()], f.sources(loop.LoopStep(), vars))
	return f.sources(loop.Result(), vars)
}

func (f *flow) call(e ast.Expr, vars variables) []source {
	operands := Operands(e.AsCall())
	args := f.each(operands, vars)
	switch name := e.AsCall().FunctionName(); name {
	case operators.Index, operators.OptIndex, operators.OptSelect:
		ident, _ := operands[1].AsLiteral().(types.String)
		return members(args[0], string(ident))
	case "first", "last":
		return members(args[0], "")
	case operators.Conditional:
		return slices.Concat(args[1:]...)
	case "dyn", "value", "or", "orValue", "optional.of", "optional.ofNonZeroValue", "slice", "distinct", "reverse":
		return slices.Concat(args...)
	case "cel.@mapInsert":
		if len(args) == 3 {
			args[1], args[2] = nil, wrapped(args[2])
		}
		return slices.Concat(args...)
	case operators.Add:
		if f.tree.GetType(e.ID()).Kind() == types.ListKind {
			return slices.Concat(args...)
		}
	case overloads.TypeConvertString:
		return args[0]
	case overloads.TypeConvertDuration:
		if scalarOf(args[0], func(s model.Scalar) bool { return s.Row().LongUnits }) != "" {
			f.promDurations = append(f.promDurations, e)
		}
	case operators.Less, operators.LessEquals, operators.Greater, operators.GreaterEquals:
		f.refuseOrdering(slices.Concat(args...))
		for i, other := range []ast.Expr{operands[1], operands[0]} {
			if hasQuantity(args[i]) && (hasQuantity(args[1-i]) || f.tree.GetType(other.ID()).Kind() == types.StringKind) {
				f.ordersQuantities = true
			}
		}
	case overloads.TypeConvertType:
		f.testsType = true
	case "isSorted", "min", "max", "sort":
		f.refuseOrdering(members(args[0], ""))
	case "@sortByAssociatedKeys":
		f.refuseOrdering(members(args[1], ""))
		return args[0]
	}
	return nil
}

// Operands returns the arguments of a call, after its receiver if it has one.
func Operands(call ast.CallExpr) []ast.Expr {
	if call.IsMemberFunction() {
		return append([]ast.Expr{call.Target()}, call.Args()...)
	}
	return call.Args()
}

func (f *flow) refuseOrdering(operands []source) {
	switch {
	case scalarOf(operands, model.Scalar.IsDuration) != "":
		f.problem = problemf("cel-string-order", `the rule orders durations as text, where "9s" comes after "10s"; compare their values, as in duration(a) <= duration(b)`)
	case scalarOf(operands, model.Scalar.IsVersion) != "":
		f.problem = problemf("cel-string-order", `the rule orders versions as text, where "1.9.0" comes after "1.10.0"; use @range, or from Kubernetes %s, semver(a).isLessThan(semver(b))`, release.Semver)
	}
}

func hasQuantity(sources []source) bool {
	return slices.ContainsFunc(sources, func(s source) bool {
		return s.depth == 0 && (s.t.Shape == model.Quantity{} || s.t.Among() == "Quantity")
	})
}

// scalarOf returns the first scalar of some sort that a value may be.
func scalarOf(sources []source, is func(model.Scalar) bool) model.Scalar {
	for _, s := range sources {
		if scalar := cmp.Or(s.t.Scalar(), model.Scalar(s.t.Among())); s.depth == 0 && is(scalar) {
			return scalar
		}
	}
	return ""
}

// members returns the sources of a field, or of any item or map value.
func members(of []source, ident string) []source {
	var sources []source
	for _, s := range of {
		if s.depth > 0 {
			sources = append(sources, source{s.t, s.depth - 1})
			continue
		}
		switch shape := s.t.Shape.(type) {
		case *model.List:
			sources = append(sources, source{t: shape.Item})
		case *model.Map:
			sources = append(sources, source{t: shape.Value})
		default:
			if f := Select(s.t, ident); f != nil {
				sources = append(sources, source{t: f.Type})
			}
		}
	}
	return sources
}

func keys(of []source) []source {
	var sources []source
	for _, s := range of {
		if m, ok := s.t.Shape.(*model.Map); ok && s.depth == 0 {
			sources = append(sources, source{t: m.Key})
		}
	}
	return sources
}

func wrapped(items []source) []source {
	var sources []source
	for _, s := range items {
		if s.depth++; !slices.Contains(sources, s) {
			sources = append(sources, s)
		}
	}
	return sources
}
