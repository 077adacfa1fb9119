package load

import "apigen.dev/apigen/gen/internal/model"

// statusesApart returns the structs whose status the server takes only through the subresource.
func statusesApart(api *model.API) map[model.Shape]bool {
	apart := map[model.Shape]bool{}
	var roots []*model.Type
	for _, r := range api.Resources {
		for _, k := range r.Versions {
			roots = append(roots, k.Def.Type)
			if _, isStruct := k.Def.Type.Shape.(*model.Struct); isStruct && k.Status && !k.Def.Type.Opaque() {
				apart[k.Def.Type.Shape] = true
			}
		}
	}
	// A kind that is also the type of a field has no subresource there, and one function checks both.
	model.Walk(func(t *model.Type) {
		for child := range t.Children() {
			delete(apart, child.Shape)
		}
	}, roots...)
	return apart
}

// markZeroStatuses finds the optional statuses that Go marshals while they are zero, as it does under
// kubebuilder's tag omitempty. A server with the status subresource never judges such a status.
func markZeroStatuses(apart map[model.Shape]bool) {
	for shape := range apart {
		if f := shape.(*model.Struct).Field("status"); f != nil && !f.Required && !f.Go.Pointer && f.Go.Omit != model.OmitZero {
			_, f.Go.ZeroIsUnset = f.Type.Shape.(*model.Struct)
		}
	}
}
