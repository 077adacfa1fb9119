package check

import (
	"encoding/json"
	"reflect"

	kjson "k8s.io/apimachinery/pkg/util/json"
)

// Ptr returns a pointer to v.
func Ptr[T any](v T) *T { return &v }

// Clone returns a pointer to a shallow copy of *p, or nil.
func Clone[T any](p *T) *T {
	if p == nil {
		return nil
	}
	v := *p
	return &v
}

// CopyInto makes *out a deep copy of *in, for a type of which nothing is known. It uses the type's
// DeepCopyInto if there is one, and else its JSON. What does not survive that is copied shallowly.
func CopyInto[T any](in, out *T) {
	if copier, ok := any(in).(interface{ DeepCopyInto(*T) }); ok {
		copier.DeepCopyInto(out)
		return
	}
	*out = *in
	if value := reflect.ValueOf(in).Elem(); value.IsZero() || isFlat(value.Type()) {
		return
	}
	var fresh T
	if data, err := json.Marshal(in); err == nil && kjson.Unmarshal(data, &fresh) == nil {
		*out = fresh
	}
}

// isFlat reports whether assignment leaves nothing shared.
func isFlat(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Array:
		return isFlat(t.Elem())
	case reflect.Struct:
		for i := range t.NumField() {
			if !isFlat(t.Field(i).Type) {
				return false
			}
		}
		return true
	case reflect.Interface, reflect.Map, reflect.Pointer, reflect.Slice:
		return false
	default:
		return true
	}
}

// FromJSON returns a default that has no Go literal.
func FromJSON[T any](text string) (v T) {
	_ = kjson.Unmarshal([]byte(text), &v) // apigen has checked the default against the schema
	return v
}
