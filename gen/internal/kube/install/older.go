package install

import (
	"slices"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/overloads"
	"github.com/google/cel-go/common/types"
	apiservercel "k8s.io/apiserver/pkg/cel"

	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/model/release"
)

// The cost estimator has learnt more with time, and no version setting makes the linked one forget.
// So what an older one would not see is hidden from it: bounds in the schema, and values in the rule.

// A blindSpot is a sort of value whose size the estimators before some release cannot tell.
type blindSpot struct {
	until         release.Feature
	what, instead string
	// values returns those of e, or of its operands, that are of the sort.
	values func(tree *ast.AST, e ast.Expr) []ast.Expr
}

// blindSpots are in the order of their releases.
var blindSpots = []blindSpot{
	{release.ResultSizes, "the result of map() or filter()", "use one all() or exists()", func(tree *ast.AST, e ast.Expr) []ast.Expr {
		return only(e, e.Kind() == ast.ComprehensionKind && tree.GetType(e.ID()).Kind() == types.ListKind)
	}},
	{release.CheapEquality, "comparing URLs", "compare strings", func(_ *ast.AST, e ast.Expr) []ast.Expr {
		return only(e, e.AsCall().FunctionName() == "url")
	}},
	{release.CheapEquality, "== on quantities, IPs or CIDRs", "use compareTo() == 0 or compare strings", func(tree *ast.AST, e ast.Expr) []ast.Expr {
		return compared(tree, e, apiservercel.QuantityType, apiservercel.URLType, apiservercel.IPType, apiservercel.CIDRType)
	}},
	{release.WrappedSizes, "the result of dyn()", "compare as dyn(a) == b, and loop over the field itself", func(_ *ast.AST, e ast.Expr) []ast.Expr {
		return only(e, e.AsCall().FunctionName() == overloads.TypeConvertDyn)
	}},
	{release.WrappedSizes, "comparing optionals", "use has() and compare the fields", func(tree *ast.AST, e ast.Expr) []ast.Expr {
		return compared(tree, e, types.OptionalType)
	}},
}

func only(e ast.Expr, holds bool) []ast.Expr {
	if holds {
		return []ast.Expr{e}
	}
	return nil
}

// compared returns the operands of == or != that have one of the types. A variable is left out, for
// which any estimator takes some size from the schema.
func compared(tree *ast.AST, e ast.Expr, sorts ...*types.Type) (operands []ast.Expr) {
	if name := e.AsCall().FunctionName(); name != operators.Equals && name != operators.NotEquals {
		return nil
	}
	for _, arg := range e.AsCall().Args() {
		name := tree.GetType(arg.ID()).TypeName()
		if arg.Kind() != ast.IdentKind && slices.ContainsFunc(sorts, func(t *types.Type) bool { return t.TypeName() == name }) {
			operands = append(operands, arg)
		}
	}
	return operands
}

func (b blindSpot) in(tree *ast.AST) (values []ast.Expr) {
	ast.PostOrderVisit(tree.Expr(), ast.NewExprVisitor(func(e ast.Expr) { values = append(values, b.values(tree, e)...) }))
	return values
}

// unsized is a function that costs nothing, and whose result has no size.
const unsized = "@unsized"

// blinded returns checked, or a copy in which each value that c cannot measure is passed to unsized.
func blinded(checked *cel.Ast, c release.Release) *cel.Ast {
	spots := slices.DeleteFunc(slices.Clone(blindSpots), func(b blindSpot) bool { return c.Has(b.until) || b.in(checked.NativeRep()) == nil })
	if len(spots) == 0 {
		return checked
	}
	message, err := cel.AstToCheckedExpr(checked)
	if err != nil {
		panic(err) // the checker made it
	}
	copied := cel.CheckedExprToAst(message)
	tree, factory := copied.NativeRep(), ast.NewExprFactory()
	id := ast.MaxID(tree)
	for _, b := range spots {
		for _, e := range b.in(tree) {
			id++
			inner := factory.NewUnspecifiedExpr(id)
			inner.SetKindCase(e)
			tree.SetType(id, tree.GetType(e.ID()))
			if reference := tree.ReferenceMap()[e.ID()]; reference != nil {
				tree.SetReference(id, reference)
			}
			e.SetKindCase(factory.NewCall(e.ID(), unsized, inner))
			if tree.GetType(id).Kind() != types.ListKind { // the estimator knows the size of some other types
				tree.SetType(e.ID(), types.DynType)
			}
			tree.SetReference(e.ID(), ast.NewFunctionReference(unsized))
		}
	}
	return copied
}

// age hides the bounds at and below top that c's estimator would not see.
func age(c release.Release, top *props, isKind bool) {
	editAll(top, func(p *props) {
		if p.XIntOrString && !c.Has(release.IntOrStringLength) {
			p.MaxLength = nil
		}
		if (isKind && p == top || p.XEmbeddedResource) && !c.Has(release.NameLength) {
			unboundNames(p)
		}
	})
}

// unboundNames does what older servers do to a resource that leaves any of these four fields
// undeclared: it declares them all, without bounds. The linked code then takes them as they are.
func unboundNames(resource *props) {
	type schemas = map[string]props
	if resource.Properties == nil {
		resource.Properties = schemas{}
	}
	metadata := resource.Properties["metadata"]
	if metadata.Properties == nil {
		metadata.Type, metadata.Properties = "object", schemas{}
	}
	resource.Properties["metadata"] = metadata
	fields := map[string]schemas{"apiVersion": resource.Properties, "kind": resource.Properties, "name": metadata.Properties, "generateName": metadata.Properties}
	complete := true
	for name, parent := range fields {
		complete = complete && parent[name].Type != ""
	}
	if complete {
		return
	}
	for name, parent := range fields {
		field := parent[name]
		field.Type, field.MaxLength = "string", nil
		parent[name] = field
	}
}

// ignoresLength reports whether no bound on t changes c's estimate.
func ignoresLength(c release.Release, t *model.Type) bool {
	switch t.Shape.(type) {
	case model.IntOrString, model.Quantity:
		return !c.Has(release.IntOrStringLength)
	}
	return false
}

// ignoresName reports whether the place is a name in metadata, which c takes as unbounded.
func ignoresName(c release.Release, at *place) bool {
	if c.Has(release.NameLength) || at.parent == nil {
		return false
	}
	s, ok := at.parent.t.Shape.(*model.Struct)
	return ok && s.Meta && slices.ContainsFunc(s.Fields, func(f *model.Field) bool {
		return f.Implicit && (f.Name == "name" || f.Name == "generateName")
	})
}
