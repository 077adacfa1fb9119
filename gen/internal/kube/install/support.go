package install

import (
	"math"
	"math/big"
	"slices"

	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	"k8s.io/client-go/util/jsonpath"
	"k8s.io/kube-openapi/pkg/validation/spec"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/model/release"
)

// checkSupport finds what the linked server code lets pass, and a cluster then drops or mishandles.
func (p *project) checkSupport(r *model.Resource) (findings diag.List) {
	var roots []*model.Type
	for _, k := range r.Versions {
		roots = append(roots, k.Def.Type)
		if len(k.SelectableFields) > 0 && !p.cluster.Has(release.SelectableFields) {
			findings.Errorf(k.SelectableFields[0].Pos, "crd-selectable-field", "selectableFields needs Kubernetes %s, but the project supports %s; "+
				`remove it, or set kubernetes: "%[1]s" in apigen.cue`, release.SelectableFields, p.cluster)
		}
		for _, c := range k.Columns {
			report := findings.Errorf
			if c.Unchecked {
				report = findings.Warnf // the CRD does install
			}
			if err := jsonpath.New(c.Name).Parse("{" + c.Path.Text + "}"); err != nil {
				report(c.Path.Pos, "crd-column", "the server cannot read the JSONPath %q (%v), and would print none of the columns; correct it", c.Path.Text, err)
			}
		}
	}
	model.Walk(func(t *model.Type) { p.checkKeywords(&findings, t) }, roots...)
	return findings
}

func (p *project) checkKeywords(findings *diag.List, t *model.Type) {
	c := t.Constraints
	if !p.files[t.Pos.File] {
		return
	}
	if _, isString := t.Shape.(model.String); isString && ignoresFormat(p.cluster, c.Format) {
		findings.Warnf(t.Pos, "format-ignored", "Kubernetes %s, the project's oldest cluster, ignores the format %s, which newer ones enforce; "+
			"add a pattern, or raise kubernetes in apigen.cue", p.cluster, c.Format)
	}
	if c.Format == "int32" && slices.ContainsFunc([]*model.Bound{c.Min, c.Max}, beyondInt32) {
		findings.Warnf(t.Pos, "bound-beyond-format", "newer API servers refuse every value where a bound lies beyond the format int32; use int64, or a bound that fits")
	}
	if c.MultipleOf != nil && !c.MultipleOf.IsInt() {
		findings.Warnf(t.Pos, "fractional-multiple", "the API server rounds a MultipleOf down when the value is whole, and so misjudges values such as 1; "+
			"count in a smaller unit, with an integer")
	}
}

func beyondInt32(b *model.Bound) bool {
	return b != nil && (b.Value.Cmp(big.NewRat(math.MinInt32, 1)) < 0 || b.Value.Cmp(big.NewRat(math.MaxInt32, 1)) > 0)
}

// ignoresFormat reports whether c is too old for a format of strings that a later cluster enforces.
func ignoresFormat(c release.Release, format string) bool {
	if format == "" {
		return false
	}
	schema := &spec.Schema{SchemaProps: spec.SchemaProps{Format: format}}
	return len(validation.GetUnrecognizedFormats(schema, c.Compatibility())) > 0 &&
		len(validation.GetUnrecognizedFormats(schema, release.Newest.Version())) == 0
}
