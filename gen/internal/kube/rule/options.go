package rule

import (
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	servercel "k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/kube/structural"
	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/model/release"
)

// authored returns an author's rule, yet to be checked.
func authored(m *model.Rule) *Rule {
	r := &Rule{Pos: m.Pos, Origin: FromAuthor, Expr: m.Expr, Message: strings.TrimSpace(m.Message), ServerOnly: m.ServerOnly}
	if m.Message == "" {
		r.Message = "failed rule: " + strings.TrimSpace(m.Expr)
	}
	r.CRD = apiextensionsv1.ValidationRule{
		Rule: m.Expr, Message: m.Message, MessageExpression: m.MessageExpression,
		FieldPath: m.FieldPath, OptionalOldSelf: m.OptionalOldSelf,
	}
	if m.Reason != "" {
		r.CRD.Reason = new(apiextensionsv1.FieldValueErrorReason(m.Reason))
	}
	return r
}

// checkOptions checks all of a rule but its expressions, and sets its Path.
func (s *scope) checkOptions(r *Rule) *problem {
	const lineBreaks = "\n\r"
	reasons := []string{"FieldValueInvalid", "FieldValueForbidden", "FieldValueRequired", "FieldValueDuplicate"}
	switch {
	case strings.TrimSpace(r.Expr) == "":
		return problemf("cel-compile", "the rule is empty; write an expression such as \"self > 0\"")
	case r.Message == "":
		return problemf("cel-option", "the message is blank; write one, or remove the option")
	case r.CRD.Message == "" && strings.ContainsAny(r.Message, lineBreaks):
		return problemf("cel-option", "the API server wants a message for a rule of several lines; add message=\"…\"")
	case strings.ContainsAny(r.Message, lineBreaks):
		return problemf("cel-option", "the API server refuses a message of several lines; write it on one")
	case r.CRD.Reason != nil && !slices.Contains(reasons, string(*r.CRD.Reason)):
		reason := string(*r.CRD.Reason)
		hint := diag.Suggest("FieldValue"+strings.TrimPrefix(reason, "FieldValue"), reasons)
		return problemf("cel-option", "the reason %q is none of %s%s", reason, enumerate(reasons, "and"), hint)
	case r.CRD.OptionalOldSelf != nil && !s.cluster.Has(release.OptionalOldSelf):
		return problemf("cel-version", "optionalOldSelf %s", s.cluster.Lacks(release.OptionalOldSelf))
	case strings.ContainsAny(r.CRD.FieldPath, lineBreaks):
		return problemf("cel-option", "the API server refuses a fieldPath of several lines; remove the option")
	case r.CRD.FieldPath == "":
		return nil
	}
	steps := strings.Count(r.CRD.FieldPath, ".") + strings.Count(r.CRD.FieldPath, "[")
	path, _, err := servercel.ValidFieldPath(r.CRD.FieldPath, outline(s.self, r.CRD.FieldPath, steps))
	if err != nil {
		return problemf("cel-option", "fieldPath %q: %v; write a path from the rule's place through structs and maps, such as \".a.b\" or \".a['b.c']\"", r.CRD.FieldPath, err)
	}
	r.Path = path.String()
	return nil
}

// outline returns as much of t's schema as a path of some steps can reach.
func outline(t *model.Type, path string, steps int) *schema.Structural {
	out := &schema.Structural{}
	if steps == 0 {
		return out
	}
	switch s := t.Shape.(type) {
	case *model.Map:
		out.AdditionalProperties = &schema.StructuralOrBool{Structural: outline(s.Value, path, steps-1)}
	case *model.Struct:
		fields := structural.Listed(s)
		if s.Resource {
			fields = s.Fields
		}
		out.Properties = map[string]schema.Structural{}
		for _, f := range fields {
			if strings.Contains(path, f.Name) || strings.Contains(path, `\`) {
				out.Properties[f.Name] = *outline(f.Type, path, steps-1)
			}
		}
	}
	return out
}
