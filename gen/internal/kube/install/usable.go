package install

import (
	"encoding/base64"
	"slices"

	"k8s.io/apiserver/pkg/util/webhook"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/model"
)

// checkUsable finds what leaves a CRD that the server has accepted of no use to it, or to a common client.
func (p *project) checkUsable(r *model.Resource) (findings diag.List) {
	if w := r.Conversion.Webhook; w != nil && w.CABundle != "" {
		if bundle, err := base64.StdEncoding.DecodeString(w.CABundle); err != nil {
			findings.Errorf(r.Pos, "crd-conversion", "the conversion webhook's caBundle is not base64 (%v); encode the PEM file with base64", err)
		} else if webhook.ValidateCABundle(nil, bundle) != nil {
			// Only a warning, since an injector may replace it in the cluster.
			findings.Warnf(r.Pos, "crd-ca-bundle", "the conversion webhook's caBundle holds no PEM certificate, so the API server does not serve %s until it is replaced; "+
				"give the authority's certificate in base64, or leave caBundle out for an injector to fill in", r.Kind)
		}
	}
	if usual := r.Kind + "List"; r.ListKind != usual {
		findings.Warnf(r.Pos, "crd-list-kind", "controller-runtime cannot list or watch %s, since it takes a list's kind to be %s and not %s; remove listKind", r.Kind, usual, r.ListKind)
	}
	for _, k := range r.Versions {
		if !k.Served {
			continue
		}
		root := &place{t: k.Def.Type}
		fields := root.t.Shape.(*model.Struct)
		if f := fields.Field("items"); f != nil {
			findings.Warnf(p.position(root, f.Pos), "crd-items", "kubectl and other untyped clients take a %s with items at its top for a list, and cannot apply it; "+
				"move the field into spec, or rename it", r.Kind)
		}
		if f := fields.Field("status"); k.Status && f != nil && (f.Required || slices.Contains(root.t.Constraints.Required, f.Name)) {
			findings.Warnf(p.position(root, f.Pos), "crd-required-status", "no %s can be created, since status is required and the API server drops it from a new object "+
				"where it is a subresource; write status?: to make it optional", r.Kind)
		}
	}
	return findings
}
