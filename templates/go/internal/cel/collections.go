package cel

import (
	"cmp"
	"maps"
	"slices"
)

// At returns the address of an item.
func At[T any](list []T, i int64) *T {
	if !InBounds(list, i) {
		panic(faultf("index out of bounds: %d", i))
	}
	return &list[i]
}

// InBounds reports whether a list has an item at i.
func InBounds[T any](list []T, i int64) bool { return 0 <= i && i < int64(len(list)) }

// Entry returns the value of a key that must be there.
func Entry[K ~string, V any](m map[K]V, key K) V {
	value, ok := m[key]
	return Field(ok, value, string(key))
}

// HasKey reports whether a map has a key.
func HasKey[K ~string, V any](m map[K]V, key K) bool {
	_, ok := m[key]
	return ok
}

// Lookup returns the address of a copy of a key's value, or nil.
func Lookup[K ~string, V any](m map[K]V, key K) *V {
	if value, ok := m[key]; ok {
		return &value
	}
	return nil
}

// Keys returns the keys of a map in order.
func Keys[K ~string, V any](m map[K]V) []K { return slices.Sorted(maps.Keys(m)) }

// A Pair is one step of a loop with two variables.
type Pair[K, V any] struct {
	Key   K
	Value V
}

// Entries returns the entries of a map in order.
func Entries[K ~string, V any](m map[K]V) []Pair[K, V] {
	return Transform(Keys(m), func(key K) Pair[K, V] { return Pair[K, V]{key, m[key]} })
}

// Indexed returns each item with its index.
func Indexed[T any](list []T) []Pair[int64, T] {
	pairs := make([]Pair[int64, T], len(list))
	for i := range list {
		pairs[i] = Pair[int64, T]{int64(i), list[i]}
	}
	return pairs
}

// Count returns how many items pass a test.
func Count[T any](list []T, test func(T) bool) int64 {
	var n int64
	for i := range list {
		if test(list[i]) {
			n++
		}
	}
	return n
}

// Filter returns the items that pass a test.
func Filter[T any](list []T, test func(T) bool) []T {
	var kept []T
	for i := range list {
		if test(list[i]) {
			kept = append(kept, list[i])
		}
	}
	return kept
}

// Transform returns what a function makes of each item.
func Transform[T, R any](list []T, f func(T) R) []R {
	results := make([]R, len(list))
	for i := range list {
		results[i] = f(list[i])
	}
	return results
}

// SameItems reports whether two sets or map lists are equal. If an invalid one has an identity twice,
// the API server goes by the last.
func SameItems[T any](a, b []T, sameIdentity, equal func(T, T) bool) bool {
	last := func(list []T, item T) int {
		i := len(list) - 1
		for i >= 0 && !sameIdentity(list[i], item) {
			i--
		}
		return i
	}
	if len(a) != len(b) {
		return false
	}
	for i := range b {
		if j := last(a, b[i]); j < 0 || !equal(a[j], b[i]) || last(b, a[i]) < 0 {
			return false
		}
	}
	return true
}

// Partner returns the first item of an old list that has the keys of a new one, or nil.
func Partner[T any](old []T, sameKeys func(*T) bool) *T {
	for i := range old {
		if sameKeys(&old[i]) {
			return &old[i]
		}
	}
	return nil
}

// Pruned returns the entries of a map that pass a test. It copies the map only if some do not.
func Pruned[M ~map[K]V, K comparable, V any](m M, keep func(V) bool) M {
	for _, value := range m {
		if !keep(value) {
			kept := maps.Clone(m)
			maps.DeleteFunc(kept, func(_ K, v V) bool { return !keep(v) })
			return kept
		}
	}
	return m
}

// Values returns what the pointers of a list point to.
func Values[T any](list []*T) []T {
	return Transform(Filter(list, func(p *T) bool { return p != nil }), func(p *T) T { return *p })
}

// ContainsAll is sets.contains.
func ContainsAll[T comparable](list, items []T) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !slices.Contains(list, item) })
}

// Equivalent is sets.equivalent.
func Equivalent[T comparable](a, b []T) bool { return ContainsAll(a, b) && ContainsAll(b, a) }

// Intersects is sets.intersects.
func Intersects[T comparable](a, b []T) bool {
	return slices.ContainsFunc(a, func(item T) bool { return slices.Contains(b, item) })
}

// Sum adds up a list.
func Sum[T any](list []T, add func(T, T) T) (sum T) {
	for _, item := range list {
		sum = add(sum, item)
	}
	return sum
}

// Min returns the least item of a list that must have one.
func Min[T any](list []T, compare func(T, T) int) T {
	if len(list) == 0 {
		panic(fault("min called on empty list"))
	}
	return slices.MinFunc(list, compare)
}

// Max returns the greatest item of a list that must have one.
func Max[T any](list []T, compare func(T, T) int) T {
	if len(list) == 0 {
		panic(fault("max called on empty list"))
	}
	return slices.MaxFunc(list, compare)
}

// Order is cmp.Compare, under a name that no import hides.
func Order[T cmp.Ordered](a, b T) int { return cmp.Compare(a, b) }

// Between reports whether v lies in an inclusive range.
func Between[T cmp.Ordered](v, least, most T) bool { return least <= v && v <= most }
