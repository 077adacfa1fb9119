package gotest

import (
	"maps"
	"slices"
)

var replacements = []any{
	nil, true, int64(0), int64(-1), int64(7), int64(1) << 31, 2.5, "", "a", "A b", "0", "a-rather-long-value", []any{}, map[string]any{},
}

// Edits returns values that differ from v, which is unstructured JSON, in one place each. They
// share memory with v.
func Edits(v any) []any {
	edits := slices.Clone(replacements)
	switch v := v.(type) {
	case map[string]any:
		with := func(name string, child any) any {
			edited := maps.Clone(v)
			edited[name] = child
			return edited
		}
		edits = append(edits, with("unknown", "a"))
		for _, name := range slices.Sorted(maps.Keys(v)) {
			without := maps.Clone(v)
			delete(without, name)
			edits = append(edits, without)
			for _, child := range Edits(v[name]) {
				edits = append(edits, with(name, child))
			}
		}
	case []any:
		reversed := slices.Clone(v)
		slices.Reverse(reversed)
		edits = append(edits, reversed, slices.Concat(v, v))
		for i := range v {
			for _, child := range Edits(v[i]) {
				edits = append(edits, slices.Replace(slices.Clone(v), i, i+1, child))
			}
		}
	case int64:
		edits = append(edits, v-1, v+1)
	case string:
		edits = append(edits, v+"x", v[:len(v)/2])
	}
	return edits
}
