package check

import "encoding/json"

// fewItems is the length up to which comparing all pairs beats a map.
const fewItems = 24

// Distinct reports whether no two items are equal.
func Distinct[T comparable](items []T) bool {
	return DistinctBy(items, func(item *T) T { return *item })
}

// DistinctBy reports whether no two items have the same key.
func DistinctBy[T any, K comparable](items []T, key func(*T) K) bool {
	if len(items) < 2 {
		return true
	}
	if len(items) > fewItems {
		seen := make(map[K]struct{}, len(items))
		for i := range items {
			seen[key(&items[i])] = struct{}{}
		}
		return len(seen) == len(items)
	}
	var keys [fewItems]K
	for i := range items {
		keys[i] = key(&items[i])
		for _, earlier := range keys[:i] {
			if earlier == keys[i] {
				return false
			}
		}
	}
	return true
}

// Canonical returns a key that is equal for values with equal JSON.
func Canonical[T any](v *T) string {
	tree, _ := Tree(v) // what does not marshal is refused elsewhere
	data, _ := json.Marshal(tree)
	return string(data)
}

// IsSupplied reports whether *v is still the default whose Canonical text is given, if any is.
func IsSupplied[T any](v *T, text string) bool { return text != "" && Canonical(v) == text }

// Deref returns *p, or zero if p is nil.
func Deref[T any](p *T) (v T) {
	if p != nil {
		v = *p
	}
	return v
}
