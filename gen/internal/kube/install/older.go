package install

import (
	"slices"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/overloads"
	"github.com/google/cel-go/common/types"
	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiservercel "k8s.io/apiserver/pkg/cel"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/kube/rule"
	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/model/release"
)

// age hides the bounds that c's estimator would not see. belowRule says that a parent has rules.
func age(c release.Release, p *apiextensions.JSONSchemaProps, root, belowRule bool) {
	belowRule = belowRule || len(p.XValidations) > 0
	if p.XIntOrString && !c.Has(release.IntOrStringLength) {
		p.MaxLength = nil
	}
	if (root || p.XEmbeddedResource) && belowRule && !c.Has(release.NameLength) {
		unboundNames(p)
	}
	for name, child := range p.Properties {
		age(c, &child, false, belowRule)
		p.Properties[name] = child
	}
	if p.Items != nil {
		age(c, p.Items.Schema, false, belowRule)
	}
	if p.AdditionalProperties != nil && p.AdditionalProperties.Schema != nil {
		age(c, p.AdditionalProperties.Schema, false, belowRule)
	}
}

// unboundNames does what older servers do to a resource that leaves any of these four fields
// undeclared: it declares them all, without bounds. The linked code then takes them as they are.
func unboundNames(resource *apiextensions.JSONSchemaProps) {
	type schemas = map[string]apiextensions.JSONSchemaProps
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

// checkEstimable refuses what c takes for endlessly costly, whatever the bounds.
func checkEstimable(c release.Release, findings *diag.List, r *rule.Rule) {
	if c.Has(release.CheapEquality) {
		return
	}
	refuse := func(what, instead string, since release.Feature) {
		findings.Errorf(r.Pos, "rule-cost", "Kubernetes %s cannot estimate the cost of %s, and so refuses the rule; %s, or set kubernetes: %q in apigen.cue",
			c, what, instead, since.String())
	}
	for _, tree := range r.Trees() {
		ast.PreOrderVisit(tree.Expr(), ast.NewExprVisitor(func(e ast.Expr) {
			if comparesObjects(tree, e) {
				refuse("== on quantities, URLs, IPs or CIDRs", "use compareTo() == 0 or compare strings", release.CheapEquality)
			}
			if list := traversed(e); !c.Has(release.ResultSizes) && list != nil && list.Kind() == ast.ComprehensionKind {
				refuse("going through the result of map() or filter()", "use one all() or exists()", release.ResultSizes)
			}
		}))
	}
}

func comparesObjects(tree *rule.Tree, e ast.Expr) bool {
	if e.Kind() != ast.CallKind || e.AsCall().FunctionName() != operators.Equals {
		return false
	}
	left := tree.GetType(e.AsCall().Args()[0].ID())
	return slices.ContainsFunc([]*types.Type{apiservercel.QuantityType, apiservercel.URLType, apiservercel.IPType, apiservercel.CIDRType},
		func(t *types.Type) bool { return t.TypeName() == left.TypeName() })
}

// traversed returns the operand that e goes through from end to end, or nil.
func traversed(e ast.Expr) ast.Expr {
	switch call := e.AsCall(); {
	case e.Kind() == ast.ComprehensionKind:
		return e.AsComprehension().IterRange()
	case call.FunctionName() == operators.In:
		return call.Args()[1]
	case call.IsMemberFunction() && call.FunctionName() != overloads.Size:
		return call.Target()
	}
	return nil
}
