package cel

import (
	"bytes"
	"cmp"
	"net/url"
	"reflect"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/resource"
)

func asDouble(v any) (float64, bool) {
	switch v := v.(type) {
	case int64:
		return float64(v), true
	case uint64:
		return float64(v), true
	case float64:
		return v, true
	}
	return 0, false
}

// Compare orders two values of one type, or two numbers.
func Compare(a, b any) int {
	switch a := a.(type) {
	case bool:
		return CompareBools(a, As[bool](b))
	case string:
		return cmp.Compare(a, As[string](b))
	case []byte:
		return bytes.Compare(a, As[[]byte](b))
	case time.Duration:
		return cmp.Compare(a, As[time.Duration](b))
	case time.Time:
		return a.Compare(As[time.Time](b))
	}
	x, isNumber := asDouble(a)
	y, alsoNumber := asDouble(b)
	if !isNumber || !alsoNumber {
		panic(noOverload)
	}
	if order := cmp.Compare(Ordered(x), Ordered(y)); order != 0 || Is[float64](a) || Is[float64](b) {
		return order
	}
	return cmp.Compare(integerBits(a), integerBits(b)) // they have one sign, and too many digits for a double
}

func integerBits(v any) uint64 {
	if n, ok := v.(int64); ok {
		return uint64(n)
	}
	return As[uint64](v)
}

// Differ is the operator !=, which is true where == has no result.
func Differ(a, b any) bool {
	equal, _ := Try(func() bool { return Equal(a, b) })
	return !equal
}

// Equal is the operator ==.
func Equal(a, b any) bool {
	if Sound(a) == nil || Sound(b) == nil {
		return a == nil && b == nil
	}
	return equalParts(a, b)
}

// equalParts is Equal inside a list or map, where an object or list has no answer to null.
func equalParts(a, b any) bool {
	if _, unreadable := b.(fault); unreadable && !Is[List](Sound(a)) && !Is[Map](a) {
		return false // a scalar only sees that the other is not of its type
	}
	a, b = Sound(a), Sound(b)
	if x, isNumber := asDouble(a); isNumber {
		y, alsoNumber := asDouble(b)
		return alsoNumber && x == y && Compare(a, b) == 0
	}
	switch x := a.(type) {
	case []byte, time.Time:
		return TypeOf(a) == TypeOf(b) && Compare(a, b) == 0
	case List:
		return (x.schema != nil || Is[List](b)) && x.equal(As[List](b))
	case Map:
		return (x.unknown != nil || Is[Map](b)) && x.equal(As[Map](b))
	case Optional:
		y, ok := b.(Optional)
		return ok && x.set == y.set && Equal(x.value, y.value)
	case untyped:
		return reflect.DeepEqual(a, b)
	case resource.Quantity:
		return CompareQuantities(x, As[resource.Quantity](b)) == 0
	case *url.URL:
		return CompareURLs(x, As[*url.URL](b)) == 0
	}
	return a == b
}

// equal follows the left list: a set or map list ignores order, whatever the right one is.
func (l List) equal(other List) bool {
	if len(l.items) != len(other.items) {
		return false
	}
	if !l.unordered() {
		return slices.EqualFunc(l.items, other.items, equalParts)
	}
	own, matched := map[string]any{}, map[string]bool{}
	for _, item := range l.items {
		own[l.identity(item)] = item
	}
	for _, item := range other.items {
		id := l.identity(item)
		if partner, ok := own[id]; !ok || !Equal(partner, item) {
			return false
		}
		matched[id] = true
	}
	return len(matched) == len(own)
}

func (l List) unordered() bool {
	return l.schema != nil && (l.schema.Kind == SetKind || l.schema.Keys != nil)
}

// identity returns what tells an item of a set or map list from the others.
func (l List) identity(item any) string {
	if l.schema.Kind != SetKind {
		return display(NewList(Transform(l.schema.Keys, func(key string) any { return Child(item, key) })...))
	}
	if Is[List](item) || Is[Map](item) {
		panic(fault("listSet operations are only supported on lists of scalar values"))
	}
	if b, ok := item.([]byte); ok {
		return string(b)
	}
	return string(TypeOf(item)) + display(Sound(item))
}

// equal is as lenient as the API server, which counts the fields and then looks only at the left ones.
func (m Map) equal(other Map) bool {
	sameEntry := func(key, _ any) bool {
		x, found := m.entry(key)
		y, alsoFound := other.entry(key)
		return found == alsoFound && equalParts(x, y)
	}
	// Given both a difference and a fault, the server reports whichever it meets first.
	if Size(m) != Size(other) || !AllEntries(m.entries, sameEntry) {
		return false
	}
	for key, x := range m.unknown {
		if y, found := other.unknown[key]; found && !reflect.DeepEqual(x, y) {
			return false
		}
	}
	return true
}
