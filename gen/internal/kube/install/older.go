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
)

// The cost estimator has learnt more with time, and no version setting makes the linked one forget.
// These are the first clusters with each lesson, as seen on kube-apiserver 1.29 to 1.34.
const (
	// withResultSizes knows how long the list from map() or filter() is.
	withResultSizes cluster = 30
	// withCheapEquality knows the cost of == on quantities, URLs, IPs and CIDRs.
	withCheapEquality cluster = 32
	// withIntOrStringLength heeds maxLength on an int-or-string.
	withIntOrStringLength cluster = 34
	// withNameLength knows that metadata.name is short. 1.34 does not; those between are untested.
	withNameLength cluster = 37
)

// age hides the bounds that c's estimator would not see. belowRule says that a parent has rules.
func (c cluster) age(p *apiextensions.JSONSchemaProps, root, belowRule bool) {
	belowRule = belowRule || len(p.XValidations) > 0
	if p.XIntOrString && c < withIntOrStringLength {
		p.MaxLength = nil
	}
	if (root || p.XEmbeddedResource) && belowRule && c < withNameLength {
		unboundNames(p)
	}
	for name, child := range p.Properties {
		c.age(&child, false, belowRule)
		p.Properties[name] = child
	}
	if p.Items != nil {
		c.age(p.Items.Schema, false, belowRule)
	}
	if p.AdditionalProperties != nil && p.AdditionalProperties.Schema != nil {
		c.age(p.AdditionalProperties.Schema, false, belowRule)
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
func (c cluster) ignoresLength(t *model.Type) bool {
	switch t.Shape.(type) {
	case model.IntOrString, model.Quantity:
		return c < withIntOrStringLength
	}
	return false
}

// ignoresName reports whether the place is a name in metadata, which c takes as unbounded.
func (c cluster) ignoresName(at *place) bool {
	if c >= withNameLength || at.parent == nil {
		return false
	}
	s, ok := at.parent.t.Shape.(*model.Struct)
	return ok && s.Meta && slices.ContainsFunc(s.Fields, func(f *model.Field) bool {
		return f.Implicit && (f.Name == "name" || f.Name == "generateName")
	})
}

// checkEstimable refuses what c takes for endlessly costly, whatever the bounds.
func (c cluster) checkEstimable(findings *diag.List, r *rule.Rule) {
	if c >= withCheapEquality {
		return
	}
	refuse := func(what, instead string, since cluster) {
		findings.Errorf(r.Pos, "rule-cost", "Kubernetes %s cannot estimate the cost of %s, and so refuses the rule; %s, or set kubernetes: %q in apigen.cue",
			c, what, instead, since.String())
	}
	for _, tree := range []*rule.Tree{r.Tree, r.MessageTree} {
		if tree == nil {
			continue
		}
		ast.PreOrderVisit(tree.Expr(), ast.NewExprVisitor(func(e ast.Expr) {
			if comparesObjects(tree, e) {
				refuse("== on quantities, URLs, IPs or CIDRs", "use compareTo() == 0 or compare strings", withCheapEquality)
			}
			if list := traversed(e); c < withResultSizes && list != nil && list.Kind() == ast.ComprehensionKind {
				refuse("going through the result of map() or filter()", "use one all() or exists()", withResultSizes)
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
