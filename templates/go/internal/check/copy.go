package check

import (
	"encoding"
	"encoding/json"
	"reflect"
	"time"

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

// CopyInto makes *out a deep copy of *in, for a type of which nothing is known. Each part is copied by
// its DeepCopyInto, or else field by field. Unexported fields are copied by the JSON of a struct that
// marshals itself, and shallowly in any other.
func CopyInto[T any](in, out *T) {
	if copier, ok := any(in).(interface{ DeepCopyInto(*T) }); ok {
		copier.DeepCopyInto(out)
		return
	}
	*out = *in
	unshare(reflect.ValueOf(out).Elem())
}

// unshare replaces what a shallow copy shares with its original.
func unshare(v reflect.Value) {
	// A struct that cannot be set may be an embedded one, whose exported fields can.
	if !v.CanSet() && v.Kind() != reflect.Struct || v.IsZero() || isFlat(v.Type()) || copiesItself(v) {
		return
	}
	switch v.Kind() {
	case reflect.Pointer:
		v.Set(unshared(v.Elem()).Addr())
	case reflect.Interface:
		v.Set(unshared(v.Elem()))
	case reflect.Map:
		entries := reflect.MakeMapWithSize(v.Type(), v.Len())
		for key, value := range v.Seq2() {
			entries.SetMapIndex(key, unshared(value))
		}
		v.Set(entries)
	case reflect.Struct:
		for i := range v.NumField() {
			unshare(v.Field(i))
		}
	default:
		if v.Kind() == reflect.Slice {
			v.Set(reflect.AppendSlice(reflect.MakeSlice(v.Type(), 0, v.Len()), v))
		}
		for i := range v.Len() {
			unshare(v.Index(i))
		}
	}
}

func unshared(v reflect.Value) reflect.Value {
	fresh := reflect.New(v.Type()).Elem()
	fresh.Set(v)
	unshare(fresh)
	return fresh
}

// copiesItself has a struct's own methods replace it by a copy, if it has any for that.
func copiesItself(v reflect.Value) bool {
	if v.Kind() != reflect.Struct || !v.CanSet() {
		return false
	}
	fresh := reflect.New(v.Type())
	if method := v.Addr().MethodByName("DeepCopyInto"); method.IsValid() && method.Type().NumIn() == 1 && method.Type().In(0) == fresh.Type() {
		method.Call([]reflect.Value{fresh})
	} else if !hidesMemory(v.Type()) || !marshalsItself(fresh.Interface()) || !copyByJSON(v, fresh) {
		return false
	}
	v.Set(fresh.Elem())
	return true
}

// copyByJSON takes the exported fields as they are, since the JSON may lack some.
func copyByJSON(v, into reflect.Value) bool {
	data, err := json.Marshal(v.Addr().Interface())
	if err != nil || kjson.Unmarshal(data, into.Interface()) != nil {
		return false
	}
	for i := range v.NumField() {
		if field := into.Elem().Field(i); field.CanSet() {
			field.Set(unshared(v.Field(i)))
		}
	}
	return true
}

// hidesMemory reports whether assignment leaves an unexported field of a struct shared.
func hidesMemory(t reflect.Type) bool {
	for i := range t.NumField() {
		if f := t.Field(i); !f.IsExported() && !isFlat(f.Type) {
			return true
		}
	}
	return false
}

func marshalsItself(v any) bool {
	switch v.(type) {
	case json.Marshaler, encoding.TextMarshaler:
		_, fromJSON := v.(json.Unmarshaler)
		_, fromText := v.(encoding.TextUnmarshaler)
		return fromJSON || fromText
	}
	return false
}

// isFlat reports whether assignment leaves nothing shared that can change.
func isFlat(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Array:
		return isFlat(t.Elem())
	case reflect.Struct:
		for i := range t.NumField() {
			if !isFlat(t.Field(i).Type) {
				return t == reflect.TypeFor[time.Time]()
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
