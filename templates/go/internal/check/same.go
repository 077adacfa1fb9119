package check

import (
	"maps"
	"reflect"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// SameBy reports whether two pointers are both nil, or point to values that are the same.
func SameBy[T any](a, b *T, same func(a, b *T) bool) bool {
	if a == nil || b == nil {
		return a == b
	}
	return same(a, b)
}

// Same is SameBy with ==.
func Same[T comparable](a, b *T) bool { return a == b || a != nil && b != nil && *a == *b }

type duration interface {
	comparable
	IsValid() bool
	Duration() time.Duration
}

// SameDuration takes "1h" for "60m".
func SameDuration[T duration](a, b *T) bool {
	return Same(a, b) || a != nil && b != nil && (*a).IsValid() && (*b).IsValid() && (*a).Duration() == (*b).Duration()
}

// SameQuantity takes 1Ki for 1024. It compares copies, as Cmp may write to its operands.
func SameQuantity(a, b *resource.Quantity) bool {
	return a == b || a != nil && b != nil && a.DeepCopy().Equal(b.DeepCopy())
}

// SameTime compares the whole seconds that a time marshals to.
func SameTime(a, b *metav1.Time) bool {
	return a.IsZero() == b.IsZero() && (a.IsZero() || a.Unix() == b.Unix())
}

// SameJSON compares what two values marshal to, whatever the spaces and the order of fields.
func SameJSON[T any](a, b *T) bool {
	x, errA := Tree(a)
	y, errB := Tree(b)
	if errA != nil || errB != nil {
		return reflect.DeepEqual(a, b)
	}
	return Canonical(&x) == Canonical(&y)
}

// SameObject compares two of Kubernetes' own structs as Kubernetes does.
func SameObject[T any](a, b *T) bool { return equality.Semantic.DeepEqual(a, b) }

// SameList compares two lists item by item.
func SameList[T any](a, b []T, same func(a, b *T) bool) bool {
	for i := range min(len(a), len(b)) {
		if !same(&a[i], &b[i]) {
			return false
		}
	}
	return len(a) == len(b)
}

// SameSet is SameList in any order.
func SameSet[T any](a, b []T, same func(a, b *T) bool) bool {
	if len(a) != len(b) || SameList(a, b, same) {
		return len(a) == len(b)
	}
	unpaired := make([]*T, len(b))
	for i := range b {
		unpaired[i] = &b[i]
	}
	for i := range a {
		at := slices.IndexFunc(unpaired, func(item *T) bool { return same(&a[i], item) })
		if at < 0 {
			return false
		}
		unpaired = slices.Delete(unpaired, at, at+1)
	}
	return true
}

// SameMap compares two maps entry by entry.
func SameMap[K comparable, V any](a, b map[K]V, same func(a, b *V) bool) bool {
	return maps.EqualFunc(a, b, func(x, y V) bool { return same(&x, &y) })
}
