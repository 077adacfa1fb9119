package gotest

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"

	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"apigen.dev/apigen/gen/internal/model"
)

// What a value can lose in its Go type.
const (
	NullOrAbsent Exception = "null against absent"
	ZeroOrAbsent Exception = "zero against absent in a field that is no pointer"
	Respelt      Exception = "a quantity, time or bytes respelt"
	Rounded      Exception = "a number rounded to its Go type"
	WholeFloat   Exception = "1.0 for 1"
	unexplained  Exception = "unexplained"
)

// losses returns each way in which a value of t differs from what Go has written for it.
func losses(t *model.Type, value, written any) []Exception {
	var l lossList
	l.compare(t, value, written)
	slices.Sort(l.found)
	return slices.Compact(l.found)
}

type lossList struct {
	found []Exception
	// opaque is set inside a bound Go type, whose layout the model does not know.
	opaque bool
}

func (l *lossList) add(e Exception) { l.found = append(l.found, e) }

func (l *lossList) compare(t *model.Type, value, written any) {
	if reflect.DeepEqual(value, written) {
		return
	}
	if t.Opaque() && !l.opaque {
		l.opaque = true
		defer func() { l.opaque = false }()
	}
	items, isList := value.([]any)
	writtenItems, wroteList := written.([]any)
	entries, isObject := value.(map[string]any)
	writtenEntries, wroteObject := written.(map[string]any)
	switch s := t.Shape.(type) {
	case *model.List:
		if isList && wroteList && len(items) == len(writtenItems) {
			for i := range items {
				l.compare(s.Item, items[i], writtenItems[i])
			}
			return
		}
	case model.Any:
		if s.Resource && isObject && wroteObject && withoutMetadata(entries) == withoutMetadata(writtenEntries) {
			return
		}
	case model.String:
		if _, isText := written.(string); t.Opaque() && isText {
			l.add(Respelt)
			return
		}
	case *model.Map, *model.Struct:
		if isObject && wroteObject {
			l.entries(t, entries, writtenEntries)
			return
		}
	}
	l.add(scalarLoss(t, value, written))
}

func withoutMetadata(resource map[string]any) model.Value {
	resource = maps.Clone(resource)
	delete(resource, "metadata")
	return model.ValueOf(resource)
}

func (l *lossList) entries(t *model.Type, entries, written map[string]any) {
	s, isStruct := t.Shape.(*model.Struct)
	if isStruct && s.Meta {
		return // it is apimachinery's on both sides, and the server rewrites it in a normal form
	}
	for name, v := range entries {
		if _, found := written[name]; !found {
			l.absence(s, name, v)
		}
	}
	for name, w := range written {
		switch v, found := entries[name]; {
		case !found:
			l.absence(s, name, w)
		case !isStruct:
			l.compare(t.Shape.(*model.Map).Value, v, w)
		case s.Field(name) != nil:
			l.compare(s.Field(name).Type, v, w)
		case model.ValueOf(v) != model.ValueOf(w):
			l.add(unexplained)
		}
	}
}

// absence explains an entry that only one side has. s is nil for a map.
func (l *lossList) absence(s *model.Struct, name string, v any) {
	var f *model.Field
	if s != nil {
		f = s.Field(name)
	}
	switch {
	case v == nil:
		l.add(NullOrAbsent)
	case f == nil && s != nil && !s.Open: // the server drops it too
	case f == nil:
		l.add(unexplained)
	case isZero(v) && (l.opaque || isQuantity(f.Type) && f.Go.Unseen() == model.OmitZero || !f.Go.Pointer && (!f.Type.Nilable() || f.Go.Unseen() == model.OmitEmpty)):
		l.add(ZeroOrAbsent)
	default:
		l.add(scalarLoss(f.Type, v, nil))
	}
}

func isQuantity(t *model.Type) bool {
	_, is := t.Shape.(model.Quantity)
	return is
}

func isZero(v any) bool {
	if entries, isObject := v.(map[string]any); isObject {
		for _, child := range entries {
			if !isZero(child) {
				return false
			}
		}
		return true
	}
	return slices.Contains([]model.Value{"null", `""`, `"0"`, "0", "false", "[]"}, model.ValueOf(v))
}

func scalarLoss(t *model.Type, value, written any) Exception {
	a, b := model.ValueOf(value), model.ValueOf(written)
	if a == b {
		return WholeFloat
	}
	switch s := t.Shape.(type) {
	case model.Number:
		x, y := asFloat(value), asFloat(written)
		if value != nil && written != nil && (x == y || s.Go == "float32" && float32(x) == float32(y)) {
			return Rounded
		}
	case model.Quantity:
		if respelt[resource.Quantity](a, b) {
			return Respelt
		}
	case model.Time:
		if respelt[metav1.Time](a, b) {
			return Respelt
		}
	case model.Bytes:
		if respelt[[]byte](a, b) {
			return Respelt
		}
	}
	if value == nil && isZero(written) {
		return NullOrAbsent
	}
	return unexplained
}

// respelt reports whether a becomes b by way of a T.
func respelt[T resource.Quantity | metav1.Time | []byte](a, b model.Value) bool {
	var v T
	return json.Unmarshal([]byte(a), &v) == nil && model.ValueOf(&v) == b
}

func asFloat(v any) float64 {
	if n, whole := v.(int64); whole {
		return float64(n)
	}
	f, _ := v.(float64)
	return f
}
