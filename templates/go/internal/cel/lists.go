package cel

import "slices"

// These are the functions on lists whose items have no single Go type that == compares.

// Concat is the operator +. It unites sets, and merges map lists by key.
func Concat(a, b List) any {
	if !a.unordered() {
		return NewList(slices.Concat(a.items, b.items)...)
	}
	sum := List{slices.Clone(a.items), a.schema}
	places := map[string]int{}
	for i, item := range a.items {
		places[a.identity(item)] = i
	}
	for _, item := range b.items {
		id := a.identity(item)
		if i, ok := places[id]; ok {
			sum.items[i] = item
			continue
		}
		if a.schema.Kind == SetKind {
			places[id] = len(sum.items)
		}
		sum.items = append(sum.items, item)
	}
	return sum
}

// ListIndexOf is indexOf().
func ListIndexOf(list List, v any) int64 {
	return int64(slices.IndexFunc(list.items, func(item any) bool { return !Differ(item, v) }))
}

// ListLastIndexOf is lastIndexOf().
func ListLastIndexOf(list List, v any) int64 {
	for i, item := range slices.Backward(list.items) {
		if !Differ(item, v) {
			return int64(i)
		}
	}
	return -1
}

// ListContainsAll is sets.contains.
func ListContainsAll(list, items List) bool {
	return !slices.ContainsFunc(items.items, func(item any) bool { return !Contains(list, item) })
}

// ListsEquivalent is sets.equivalent.
func ListsEquivalent(a, b List) bool { return ListContainsAll(a, b) && ListContainsAll(b, a) }

// ListsIntersect is sets.intersects.
func ListsIntersect(a, b List) bool {
	return slices.ContainsFunc(a.items, func(item any) bool { return ListIndexOf(b, item) >= 0 })
}

// First is first().
func First(list List) any {
	if len(list.items) == 0 {
		return None()
	}
	return Some(Sound(list.items[0]))
}

// Last is last().
func Last(list List) any { return First(NewList(list.items[max(len(list.items)-1, 0):]...)) }

// Slice is slice().
func Slice(list List, start, end int64) any {
	if start < 0 || !Between(end, start, int64(len(list.items))) {
		panic(faultf("cannot slice(%d, %d), list is length %d", start, end, len(list.items)))
	}
	return NewList(list.items[start:end]...)
}

// Reverse is reverse().
func Reverse(list List) any {
	items := slices.Clone(list.items)
	slices.Reverse(items)
	return NewList(items...)
}

// Distinct is distinct().
func Distinct(list List) any {
	var kept List
	for _, item := range list.items {
		if ListIndexOf(kept, item) < 0 {
			kept.items = append(kept.items, item)
		}
	}
	return kept
}

// Flatten is flatten().
func Flatten(list List, depth int64) any {
	if depth < 0 {
		panic(fault("level must be non-negative"))
	}
	var flat []any
	for _, item := range list.items {
		if inner, ok := item.(List); ok && depth > 0 {
			flat = append(flat, Items(Flatten(inner, depth-1))...)
		} else {
			flat = append(flat, item)
		}
	}
	return NewList(flat...)
}

// Sort is sort().
func Sort(list List) any { return SortBy(list, list) }

// SortBy is sortBy(), given the key of each item.
func SortBy(list, keys List) any {
	order := Indexed(keys.items)
	slices.SortFunc(order, func(a, b Pair[int64, any]) int { return Compare(a.Value, b.Value) })
	return NewList(Transform(order, func(p Pair[int64, any]) any { return list.items[p.Key] })...)
}

// Upto is lists.range().
func Upto(n int64) any {
	const longest = 1_000_000
	if !Between(n, 0, longest) {
		panic(faultf("lists.range: size %d is out of range", n))
	}
	items := make([]any, n)
	for i := range items {
		items[i] = int64(i)
	}
	return NewList(items...)
}
