package load

import (
	"slices"

	"apigen.dev/apigen/gen/internal/model"
)

// relaxNames lets a kind say "metadata: name: …". A CRD cannot require a field there, and the server
// gives each object a name before it judges it. Where the kind is embedded, the name stays required.
func (l *loader) relaxNames(api *model.API) {
	for _, r := range api.Resources {
		for _, k := range r.Versions {
			root, isStruct := k.Def.Type.Shape.(*model.Struct)
			if !isStruct || root.Field("metadata") == nil {
				continue
			}
			meta, isStruct := root.Field("metadata").Type.Shape.(*model.Struct)
			if !isStruct {
				continue
			}
			if f := meta.Field("generateName"); f != nil && f.Required {
				l.found.Errorf(f.Pos, "metadata", "a CRD cannot require generateName; write generateName?:")
			} else if f := meta.Field("name"); f == nil || !f.Required {
				continue
			}
			relaxed := withField(withField(meta, "name", makeOptional), "generateName", makeOptional)
			k.Def.Type.Shape = withField(root, "metadata", func(f *model.Field) {
				t := *f.Type
				t.Shape, f.Type, f.Required = relaxed, &t, false
			})
		}
	}
}

func makeOptional(f *model.Field) { f.Required = false }

// withField returns a copy of a struct in which one field is changed.
func withField(s *model.Struct, name string, change func(*model.Field)) *model.Struct {
	out := *s
	out.Fields = slices.Clone(s.Fields)
	for i, f := range out.Fields {
		if f.Name == name {
			own := *f
			change(&own)
			out.Fields[i] = &own
		}
	}
	return &out
}
