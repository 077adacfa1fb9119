package gotest

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"apigen.dev/apigen/gen/internal/model"
)

// A route leads into an object, by names and indexes.
type route []any

func (p route) to(step any) route { return append(slices.Clip(p), step) }

// String writes each step after a dot.
func (p route) String() string {
	var text strings.Builder
	for _, step := range p {
		fmt.Fprint(&text, ".", step)
	}
	return text.String()
}

// dotted writes the field of an error as a route does. The server puts some keys of maps into brackets.
func dotted(field string) string {
	return "." + strings.NewReplacer("[", ".", "]", "").Replace(strings.TrimPrefix(field, "."))
}

// absent stands for no value, where null is one.
type absent struct{}

// with returns tree with v at the path. It shares what it leaves alone.
func (p route) with(tree, v any) any {
	if len(p) == 0 {
		return v
	}
	if i, isIndex := p[0].(int); isIndex {
		items := slices.Clone(tree.([]any))
		items[i] = p[1:].with(items[i], v)
		return items
	}
	name, entries := p[0].(string), maps.Clone(tree.(map[string]any))
	entries[name] = p[1:].with(entries[name], v)
	if _, gone := entries[name].(absent); gone {
		delete(entries, name)
	}
	return entries
}

// each calls visit on v, and on each value in it that t describes.
func each(t *model.Type, v any, at route, visit func(*model.Type, any, route)) {
	visit(t, v, at)
	items, _ := v.([]any)
	entries, _ := v.(map[string]any)
	switch s := t.Shape.(type) {
	case *model.List:
		for i, item := range items {
			each(s.Item, item, at.to(i), visit)
		}
	case *model.Map:
		for key, entry := range entries {
			each(s.Value, entry, at.to(key), visit)
		}
	case *model.Struct:
		for _, f := range s.Fields {
			if entry, found := entries[f.Name]; found {
				each(f.Type, entry, at.to(f.Name), visit)
			}
		}
	}
}
