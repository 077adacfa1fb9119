package wire

import (
	"reflect"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"apigen.dev/apigen/templates/go/internal/check"
)

// A preparer turns a tree into what the server would validate: without unknown fields and stray
// nulls, and with defaults.
type preparer struct {
	// marshalled says that the tree came from a Go value.
	marshalled bool
	changed    bool
	errs       field.ErrorList
}

// value prepares v in place. With open set, the array around v keeps unknown fields for it.
func (p *preparer) value(v any, s *Schema, open bool, path *field.Path) {
	open = open || s.Open
	switch v := v.(type) {
	case map[string]any:
		if s.Type == Object || !open {
			p.object(v, s, open, path)
		}
	case []any:
		if item := s.item(); item != nil {
			for i := range v {
				if v[i] == nil && !item.Nullable && item.Default != "" {
					v[i], p.changed = item.Default.tree(), true
				}
				p.value(v[i], item.Schema, open, path.Index(i))
			}
		} else if !open {
			for i := range v {
				p.value(v[i], &Schema{}, false, path.Index(i))
			}
		}
	}
}

func (p *preparer) object(v map[string]any, s *Schema, open bool, path *field.Path) {
	for i := range s.Fields {
		if f := &s.Fields[i]; f.Default != "" {
			if _, found := v[f.Name]; !found {
				v[f.Name], p.changed = f.Default.tree(), true
			}
		}
	}
	for name, child := range v {
		f := s.member(name)
		supplied := s.Resource && (name == "apiVersion" || name == "kind" || name == "metadata")
		switch {
		case f == nil && (open || supplied):
		case f == nil:
			delete(v, name)
			if !p.marshalled || !s.alwaysWrites(name, child) {
				p.errs = append(p.errs, unknownField(entryPath(path, name)))
			}
		case child == nil && !f.Nullable && f.Default == "":
			delete(v, name)
			p.changed = true
		case child == nil && !f.Nullable:
			v[name], p.changed = f.Default.tree(), true
		default:
			p.value(child, f.Schema, supplied, entryPath(path, name))
		}
	}
}

// alwaysWrites reports whether Go writes a field with this value even if it was never set.
func (s *Schema) alwaysWrites(name string, v any) bool {
	// Before v0.34, apimachinery writes this null into all metadata.
	if v == nil && name == "creationTimestamp" {
		return true
	}
	zero, written := check.As[map[string]any](s.Zero)[name]
	return written && reflect.DeepEqual(v, zero)
}

func unknownField(path *field.Path) *field.Error { return field.Forbidden(path, "unknown field") }
