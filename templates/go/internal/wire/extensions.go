package wire

import (
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"apigen.dev/apigen/templates/go/internal/check"
)

// walk calls visit on each array and object that has a schema. The server checks Kubernetes'
// extensions in passes of their own, whose paths have the keys of maps in brackets.
func walk(v any, s *Schema, path *field.Path, visit func(any, *Schema, *field.Path)) {
	switch v := v.(type) {
	case map[string]any:
		visit(v, s, path)
		for name, child := range v {
			if f := s.member(name); f != nil && f == s.Element {
				walk(child, f.Schema, path.Key(name), visit)
			} else if f != nil {
				walk(child, f.Schema, path.Child(name), visit)
			}
		}
	case []any:
		visit(v, s, path)
		if item := s.item(); item != nil {
			for i, child := range v {
				walk(child, item.Schema, path.Index(i), visit)
			}
		}
	}
}

// duplicates finds the second occurrence of each item of a set, and of each key of a list with keys.
func duplicates(tree any, s *Schema) (errs field.ErrorList) {
	walk(tree, s, nil, func(v any, s *Schema, path *field.Path) {
		items, _ := v.([]any)
		if i := slices.IndexFunc(items, func(item any) bool { return item != nil && !hasType(item, Object) }); i >= 0 && len(s.Keys) > 0 {
			errs = append(errs, field.Invalid(path.Index(i), shown(items[i]), "must be an object, as the list has keys"))
			return
		}
		if len(items) < 2 || !s.Set && len(s.Keys) == 0 {
			return
		}
		seen := make(map[any]int, len(items))
		for i, item := range items {
			if !s.Set {
				item = keyOf(item, s.Keys)
			}
			key := item
			switch item.(type) {
			case []any, map[string]any:
				key = JSON(check.Canonical(&item))
			}
			if seen[key]++; seen[key] == 2 {
				errs = append(errs, field.Duplicate(path.Index(i), item))
			}
		}
	})
	return errs
}

// keyOf returns those of the named fields that an item has.
func keyOf(item any, names []string) map[string]any {
	entries, _ := item.(map[string]any)
	key := make(map[string]any, len(names))
	for _, name := range names {
		if v, found := entries[name]; found {
			key[name] = v
		}
	}
	return key
}
