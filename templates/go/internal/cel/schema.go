package cel

import (
	"encoding/json"
	"slices"

	kjson "k8s.io/apimachinery/pkg/util/json"
)

// A Schema says how rules see a JSON value. It serves where they cannot read a Go value directly,
// as with a type from another package that marshals itself.
type Schema struct {
	Kind     Kind
	Nullable bool
	// Open keeps the fields of an object that are not among Fields.
	Open   bool
	Fields []Pair[string, *Schema]
	// Element is the schema of items or map values.
	Element *Schema
	// Keys tell the items of a map list apart when two lists are compared or added.
	Keys []string
}

// A Kind is the CEL type of a JSON value.
type Kind int

// The kinds. A bool, integer or string is plain, and so is whatever has a nil Schema.
const (
	PlainKind Kind = iota
	DoubleKind
	BytesKind
	DurationKind
	DateKind
	DateTimeKind
	UntypedKind
	ObjectKind
	MapKind
	ListKind
	SetKind
)

// untyped is JSON that rules can only compare.
type untyped struct{ tree any }

// Read returns what v marshals to, as rules see it.
func Read(v any, schema *Schema) any {
	var tree any
	if data, err := json.Marshal(v); err == nil {
		_ = kjson.Unmarshal(data, &tree) // it has just been marshalled
	}
	return schema.read(tree)
}

// Sound returns a part of what Read gave. A part that does not fit its schema is no fault until
// a rule uses it.
func Sound(v any) any {
	if f, ok := v.(fault); ok {
		panic(f)
	}
	return v
}

func (s *Schema) read(tree any) any {
	if s == nil || tree == nil {
		return tree
	}
	v, err := Try(func() any { return s.convert(tree) })
	if err != nil {
		return err
	}
	return v
}

// item is read for the items of a list, from which the server drops no null.
func (s *Schema) item(tree any) any {
	if tree == nil && (s == nil || !s.Nullable) {
		return fault("invalid data, got null for schema with nullable=false")
	}
	return s.read(tree)
}

func (s *Schema) convert(tree any) any {
	switch s.Kind {
	case DoubleKind:
		if f, ok := asDouble(tree); ok {
			return f
		}
	case BytesKind:
		return Bytes(As[string](tree))
	case DurationKind:
		return LooseDuration(As[string](tree))
	case DateKind:
		return Date(As[string](tree))
	case DateTimeKind:
		return DateTime(As[string](tree))
	case UntypedKind:
		return untyped{tree}
	case ListKind, SetKind:
		return List{Transform(As[[]any](tree), s.Element.item), s}
	case ObjectKind, MapKind:
		return s.object(As[map[string]any](tree))
	case PlainKind:
	}
	return tree
}

// object prunes as the API server does: unknown fields, and nulls that are not allowed.
func (s *Schema) object(tree map[string]any) Map {
	m := Map{entries: map[any]any{}, unknown: map[string]any{}, object: s.Kind == ObjectKind}
	for name, value := range tree {
		member := s.Element
		if m.object {
			i := slices.IndexFunc(s.Fields, func(f Pair[string, *Schema]) bool { return f.Key == name })
			if i < 0 {
				if s.Open {
					m.unknown[name] = value
				}
				continue
			}
			member = s.Fields[i].Value
		}
		if value != nil || member != nil && member.Nullable {
			m.entries[name] = member.read(value)
		}
	}
	return m
}

// Child returns a field or entry of what Read gave, or nil.
func Child(v, key any) any {
	m, _ := v.(Map)
	return m.entries[key]
}

// Children returns the items or entries of what Read gave, if it has any.
func Children(v any) []Pair[any, any] {
	if !Is[List](v) && !Is[Map](v) {
		return nil
	}
	return Pairs(v)
}

// Counterpart returns the item of an old map list that has the keys of a new item, or nil.
func Counterpart(old, item any, keys ...string) any {
	list, _ := old.(List)
	for _, candidate := range list.items {
		if !slices.ContainsFunc(keys, func(key string) bool {
			return Child(item, key) == nil || Differ(Child(item, key), Child(candidate, key))
		}) {
			return candidate
		}
	}
	return nil
}
