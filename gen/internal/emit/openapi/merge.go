package openapi

import (
	"apigen.dev/apigen/gen/internal/model"
)

// addMergeKey tells kustomize, which reads Swagger, to merge a list's items by their keys. It takes
// the keys after the first from x-kubernetes-list-map-keys.
func addMergeKey(s *schema, list *model.List) {
	if list.ListType == model.ListMap {
		s.X().XPatchStrategy = "merge"
		s.X().XPatchMergeKey = list.Keys[0]
	}
}

// leadsToMerge reports whether kustomize has to look into t to find a list with keys. It follows a
// "$ref" and no allOf, and does not look into a list that it replaces.
func (p *printer) leadsToMerge(t *model.Type) bool {
	leads, known := p.merges[t.Shape]
	if known {
		return leads
	}
	if list, isList := t.Shape.(*model.List); isList {
		return list.ListType == model.ListMap
	}
	for child := range t.Children() {
		leads = leads || p.leadsToMerge(child)
	}
	p.merges[t.Shape] = leads
	return leads
}
