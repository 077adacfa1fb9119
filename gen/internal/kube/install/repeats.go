package install

import (
	"slices"
	"sync"

	"apigen.dev/apigen/gen/internal/model"
)

// A CRD repeats a type at each use, and the server's code judges every copy. What it says of a field depends
// on the place only in a resource's head, in a list's keys, and below a default, logic or verbatim keywords.
// Elsewhere one copy will do, in one CRD.

// A fieldSchema is equal for two fields whose schemas differ only in their notes.
type fieldSchema struct {
	model.Identity
	nullable         bool
	preset, verbatim model.Value
}

// A thinning takes the repeats out of the schemas of one CRD.
type thinning struct {
	// sound has the fields that were found so in another CRD.
	sound *sync.Map
	kept  map[fieldSchema]bool
}

// approve says that the server's code found no fault in what was kept.
func (th thinning) approve() {
	for f := range th.kept {
		th.sound.Store(f, true)
	}
}

// thin returns a copy of the schema of t, without the fields that are judged elsewhere, unless they are keys.
func (th thinning) thin(t *model.Type, schema props, keys []string) props {
	if c := t.Constraints; t.Default != "" || t.Verbatim != "" || c.Logic != nil || c.Fields != nil || c.Item != nil {
		return schema
	}
	switch s := t.Shape.(type) {
	case *model.List:
		items := *schema.Items
		items.Schema = new(th.thin(s.Item, *items.Schema, s.Keys))
		schema.Items = &items
	case *model.Map:
		values := *schema.AdditionalProperties
		values.Schema = new(th.thin(s.Value, *values.Schema, nil))
		schema.AdditionalProperties = &values
	case *model.Struct:
		if s.Meta {
			break
		}
		if s.Resource {
			keys = append(slices.Clip(keys), "apiVersion", "kind", "metadata")
		}
		schema.Properties = th.fields(s, schema.Properties, keys)
	}
	return schema
}

func (th thinning) fields(s *model.Struct, all map[string]props, keys []string) map[string]props {
	left := map[string]props{}
	for _, f := range s.Fields {
		key := fieldSchema{f.Type.Identity(), f.Type.Nullable, f.Type.Default, f.Type.Verbatim}
		child, listed := all[f.Name]
		switch _, isSound := th.sound.Load(key); {
		case !listed:
		case slices.Contains(keys, f.Name):
			left[f.Name] = child
		case !isSound && !th.kept[key]:
			th.kept[key] = true
			left[f.Name] = th.thin(f.Type, child, nil)
		}
	}
	return left
}
