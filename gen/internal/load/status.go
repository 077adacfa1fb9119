package load

import "apigen.dev/apigen/gen/internal/model"

// markZeroStatuses finds the optional statuses that Go marshals while they are zero, as it does under
// kubebuilder's tag omitempty. A server with the status subresource never judges such a status.
func markZeroStatuses(api *model.API) {
	statuses := map[model.Shape]*model.Field{}
	var roots []*model.Type
	for _, r := range api.Resources {
		for _, k := range r.Versions {
			roots = append(roots, k.Def.Type)
			if f := alwaysMarshalledStatus(k); f != nil {
				statuses[k.Def.Type.Shape] = f
			}
		}
	}
	if len(statuses) == 0 {
		return
	}
	// A kind that is also the type of a field has no subresource there, and one function checks both.
	model.Walk(func(t *model.Type) {
		for child := range t.Children() {
			delete(statuses, child.Shape)
		}
	}, roots...)
	for _, f := range statuses {
		f.Go.ZeroIsUnset = true
	}
}

func alwaysMarshalledStatus(k *model.Kind) *model.Field {
	root, isStruct := k.Def.Type.Shape.(*model.Struct)
	if !isStruct || !k.Status || k.Def.Type.Opaque() {
		return nil
	}
	f := root.Field("status")
	if f == nil || f.Required || f.Go.Pointer || f.Go.Omit == model.OmitZero {
		return nil
	}
	if _, isStruct := f.Type.Shape.(*model.Struct); !isStruct {
		return nil
	}
	return f
}
