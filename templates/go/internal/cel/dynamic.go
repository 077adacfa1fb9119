package cel

import (
	"cmp"
	"net/netip"
	"net/url"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/intstr"
)

// Where a value's type is known only at run time, it is an any that holds nil, a bool, int64,
// uint64, float64, string, []byte, time.Duration, time.Time, List, Map, Optional or Type, or the
// result of one of Kubernetes' functions.

// A List is a list of values of any type.
type List struct {
	items []any
	// schema is set where the list comes from the object.
	schema *Schema
}

// A Map is a map of values of any type, or an object.
type Map struct {
	entries map[any]any
	// unknown holds the fields that an open object keeps and its schema does not declare.
	unknown map[string]any
	object  bool
}

// An Optional may hold a value.
type Optional struct {
	value any
	set   bool
}

// A Type is the result of type().
type Type string

// IntOrString returns an int64 or a string.
func IntOrString(v intstr.IntOrString) any {
	if v.Type == intstr.String {
		return v.StrVal
	}
	return int64(v.IntVal)
}

// Is reports whether v is a T.
func Is[T any](v any) bool {
	_, ok := v.(T)
	return ok
}

// As returns v, which must be a T.
func As[T any](v any) T {
	t, ok := v.(T)
	if !ok {
		panic(noOverload)
	}
	return t
}

// TypeOf is type().
func TypeOf(v any) Type {
	switch v.(type) {
	case nil:
		return "null_type"
	case bool:
		return "bool"
	case int64:
		return "int"
	case uint64:
		return "uint"
	case float64:
		return "double"
	case string:
		return "string"
	case []byte:
		return "bytes"
	case time.Duration:
		return "google.protobuf.Duration"
	case time.Time:
		return "google.protobuf.Timestamp"
	case List:
		return "list"
	case Map:
		return "map"
	case Optional:
		return "optional_type"
	case Type:
		return "type"
	case *url.URL:
		return "kubernetes.URL"
	case netip.Addr:
		return "net.IP"
	case netip.Prefix:
		return "net.CIDR"
	case resource.Quantity:
		return "kubernetes.Quantity"
	case Version:
		return "kubernetes.Semver"
	case NameFormat:
		return "kubernetes.NamedFormat"
	}
	return "unknown"
}

// NewList returns a list.
func NewList(items ...any) List { return List{items: items} }

// NewMap returns a map, given keys and values in turn.
func NewMap(pairs ...any) Map {
	m := Map{entries: make(map[any]any, len(pairs)/2)}
	for i := 0; i < len(pairs); i += 2 {
		m.entries[mapKey(pairs[i])] = pairs[i+1]
	}
	return m
}

// Merge returns the entries of maps that have no key in common.
func Merge(parts []any) Map {
	merged := NewMap()
	for _, part := range parts {
		for key, value := range As[Map](part).entries {
			if _, twice := merged.entries[key]; twice {
				panic(faultf("insert failed: key %v already exists", key))
			}
			merged.entries[key] = value
		}
	}
	return merged
}

func mapKey(key any) any {
	switch key.(type) {
	case []byte, List, Map, Optional:
		panic(noOverload)
	}
	return key
}

// find looks a key up. Numbers of different types are one key, and a null field is absent.
func (m Map) find(key any) (any, bool) {
	value, ok := m.entry(key)
	return Sound(value), ok
}

// entry is find for a value that may be a fault.
func (m Map) entry(key any) (any, bool) {
	value, ok := m.entries[mapKey(key)]
	if _, isNumber := asDouble(key); isNumber && !ok {
		for other := range m.entries {
			if Equal(key, other) {
				return m.entries[other], true
			}
		}
	}
	return value, ok && (value != nil || !m.object)
}

// Size is size().
func Size(v any) int64 {
	switch v := v.(type) {
	case string:
		return Length(v)
	case []byte:
		return int64(len(v))
	case List:
		return int64(len(v.items))
	case Map:
		return int64(len(v.entries) + len(v.unknown))
	}
	panic(noOverload)
}

// Has reports whether v has a field, key or index.
func Has(v, key any) (found bool) {
	switch v := v.(type) {
	case List:
		found = InBounds(v.items, As[int64](key))
	case Map:
		_, found = v.find(key)
	}
	return found
}

// Get returns a field, entry or item that must be there.
func Get(v, key any) any {
	switch v := v.(type) {
	case List:
		return Sound(*At(v.items, As[int64](key)))
	case Map:
		if value, found := v.find(key); found {
			return value
		}
	}
	panic(faultf("no such key: %v", key))
}

// Contains is the operator in.
func Contains(collection, v any) bool {
	if list, ok := collection.(List); ok {
		return Exists(list.items, func(item any) bool { return equalParts(item, v) })
	}
	_, found := As[Map](collection).find(v)
	return found
}

// Items returns the items of a list. Each must go through Sound before it is used.
func Items(list any) []any { return As[List](list).items }

// Range returns what a loop with one variable visits: items or keys.
func Range(v any) []any {
	if list, ok := v.(List); ok {
		return list.items
	}
	return Transform(Pairs(v), func(p Pair[any, any]) any { return p.Key })
}

// Pairs returns what a loop with two variables visits.
func Pairs(v any) []Pair[any, any] {
	if list, ok := v.(List); ok {
		return Transform(Indexed(list.items), func(p Pair[int64, any]) Pair[any, any] { return Pair[any, any]{p.Key, p.Value} })
	}
	var pairs []Pair[any, any]
	for key, value := range As[Map](v).entries {
		pairs = append(pairs, Pair[any, any]{key, value})
	}
	slices.SortFunc(pairs, func(a, b Pair[any, any]) int { return cmp.Compare(String(a.Key), String(b.Key)) })
	return pairs
}

// Some is optional.of().
func Some(v any) Optional { return Optional{v, true} }

// None is optional.none().
func None() Optional { return Optional{} }

// HasValue is hasValue().
func HasValue(optional any) bool { return As[Optional](optional).set }

// Value is value().
func Value(optional any) any {
	if !HasValue(optional) {
		panic(fault("optional.none() dereference"))
	}
	return As[Optional](optional).value
}

// Inside returns the value of an optional, which is nil if it is empty. Anything else is its own.
func Inside(v any) any {
	if optional, ok := v.(Optional); ok {
		return optional.value
	}
	return v
}

// NonZero is optional.ofNonZeroValue(). The API server's own lists and maps never count as zero.
func NonZero(v any) any {
	zero := false
	switch v := v.(type) {
	case nil, bool, int64, uint64, string, time.Duration:
		zero = slices.Contains([]any{nil, false, int64(0), uint64(0), "", time.Duration(0)}, v)
	case float64:
		zero = v == 0
	case []byte:
		zero = len(v) == 0
	case time.Time:
		zero = v.IsZero()
	case List:
		zero = v.schema == nil && len(v.items) == 0
	case Map:
		zero = v.unknown == nil && len(v.entries) == 0
	}
	return If(zero, None(), Some(v))
}

// Unwrap returns the values of a list of optionals.
func Unwrap(list any) any { return NewList(Transform(Filter(Items(list), HasValue), Value)...) }
