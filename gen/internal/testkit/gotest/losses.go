package gotest

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/resource"

	"apigen.dev/apigen/gen/internal/kube/admit"
	"apigen.dev/apigen/gen/internal/model"
)

// What a value can lose in its Go type.
const (
	NullOrAbsent Exception = "null against absent"
	ZeroOrAbsent Exception = "zero against absent in a field that is no pointer"
	Respelt      Exception = "a quantity, time, duration or bytes respelt"
	Rounded      Exception = "a number or time rounded to its Go type"
	WholeFloat   Exception = "1.0 for 1"
	Unwritable   Exception = "a time or invalid quantity that Go cannot write"
	ChosenLayout Exception = "zero or null against absent under the author's @go(omit=…)"
	unexplained  Exception = "unexplained"
)

// A loss is one place at which Go has written something else than it has read.
type loss struct {
	cause   Exception
	at      route
	written any
	// defaulted says that the server fills the gap with another value than was there.
	defaulted bool
}

type losses []loss

// lossesOf returns each way in which a value of t differs from what Go has written for it.
func lossesOf(t *model.Type, value, written any) losses {
	var l lossFinder
	l.compare(t, value, written, nil)
	slices.SortFunc(l.found, func(a, b loss) int { return cmp.Compare(a.at.String(), b.at.String()) })
	return l.found
}

// causes returns each cause once.
func (all losses) causes() (causes []Exception) {
	for _, l := range all {
		causes = append(causes, l.cause)
	}
	slices.Sort(causes)
	return slices.Compact(causes)
}

func (all losses) have(cause Exception) bool { return slices.Contains(all.causes(), cause) }

func (all losses) applyTo(object admit.Object) admit.Object {
	for _, l := range all {
		object = l.at.with(object, l.written).(admit.Object)
	}
	return object
}

// behind returns those of the losses without which an effect does not show on the object, and none if
// it does not show with all of them.
func (all losses) behind(object admit.Object, shows func(admit.Object) bool) losses {
	if !shows(all.applyTo(object)) {
		return nil
	}
	for i := len(all) - 1; i >= 0; i-- {
		if fewer := slices.Delete(slices.Clone(all), i, i+1); shows(fewer.applyTo(object)) {
			all = fewer
		}
	}
	return all
}

type lossFinder struct {
	found losses
	// opaque is set inside a bound Go type, whose layout the model does not know.
	opaque bool
	// bound counts the Go types around that apigen does not declare.
	bound int
}

func (l *lossFinder) compare(t *model.Type, value, written any, at route) {
	if reflect.DeepEqual(value, written) {
		return
	}
	if t.Opaque() && !l.opaque {
		l.opaque = true
		defer func() { l.opaque = false }()
	}
	if t.Def != nil && t.Def.Origin().Binding != nil {
		l.bound++
		defer func() { l.bound-- }()
	}
	items, isList := value.([]any)
	writtenItems, wroteList := written.([]any)
	entries, isObject := value.(map[string]any)
	writtenEntries, wroteObject := written.(map[string]any)
	switch s := t.Shape.(type) {
	case *model.List:
		if isList && wroteList && len(items) == len(writtenItems) {
			for i := range items {
				l.compare(s.Item, items[i], writtenItems[i], at.to(i))
			}
			return
		}
	case model.Any:
		if s.Resource && isObject && wroteObject && withoutMetadata(entries) == withoutMetadata(writtenEntries) {
			return
		}
	case *model.Map, *model.Struct:
		if isObject && wroteObject {
			l.entries(t, entries, writtenEntries, at)
			return
		}
	}
	l.found = append(l.found, loss{cause: scalarLoss(t, value, written), at: at, written: written})
}

func withoutMetadata(resource map[string]any) model.Value {
	resource = maps.Clone(resource)
	delete(resource, "metadata")
	return model.ValueOf(resource)
}

func (l *lossFinder) entries(t *model.Type, entries, written map[string]any, at route) {
	s, isStruct := t.Shape.(*model.Struct)
	if isStruct && s.Meta {
		return // it is apimachinery's on both sides, and the server rewrites it in a normal form
	}
	for name, v := range entries {
		if _, found := written[name]; !found {
			l.absence(s, v, loss{at: at.to(name), written: absent{}})
		}
	}
	for name, w := range written {
		switch v, found := entries[name]; {
		case !found:
			l.absence(s, w, loss{at: at.to(name), written: w})
		case !isStruct:
			l.compare(t.Shape.(*model.Map).Value, v, w, at.to(name))
		case s.Field(name) != nil:
			l.compare(s.Field(name).Type, v, w, at.to(name))
		case !s.Open: // the server drops it on both sides
		case model.ValueOf(v) != model.ValueOf(w):
			l.found = append(l.found, loss{cause: unexplained, at: at.to(name), written: w})
		}
	}
}

// absence explains an entry that only one side has. s is nil for a map.
func (l *lossFinder) absence(s *model.Struct, v any, found loss) {
	var f *model.Field
	if s != nil {
		f = s.Field(found.at[len(found.at)-1].(string))
	}
	switch {
	case v == nil:
		found.cause = NullOrAbsent
	case f == nil && s != nil && !s.Open: // the server drops it too
		return
	case f == nil:
		found.cause = unexplained
	case isZero(v) && (l.opaque || holdsNoAbsence(f)):
		found.cause = ZeroOrAbsent
	default:
		found.cause = scalarLoss(f.Type, v, nil)
		if isQuantity(f.Type) && f.Go.Unseen() == model.OmitZero && sameMeaning(model.ValueOf(v), `"0"`, resource.Quantity.Equal) {
			found.cause = ZeroOrAbsent
		}
	}
	if f != nil && f.Go.OmitChosen && !f.Go.ZeroIsUnset && l.bound == 0 && (found.cause == ZeroOrAbsent || found.cause == NullOrAbsent) {
		found.cause = ChosenLayout
	}
	found.defaulted = f != nil && f.Type.Default != "" && f.Type.Default != model.ValueOf(v)
	l.found = append(l.found, found)
}

// holdsNoAbsence reports whether the Go field is the same for zero as for none.
func holdsNoAbsence(f *model.Field) bool {
	return isQuantity(f.Type) && f.Go.Unseen() == model.OmitZero ||
		!f.Go.Pointer && f.Go.Absent == "" && (!f.Type.Nilable() || f.Go.Unseen() == model.OmitEmpty)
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
	return slices.Contains([]model.Value{"null", `""`, `"0"`, `"0s"`, "0", "false", "[]", `"0001-01-01T00:00:00Z"`}, model.ValueOf(v))
}

func scalarLoss(t *model.Type, value, written any) Exception {
	a, b := model.ValueOf(value), model.ValueOf(written)
	if a == b {
		return WholeFloat
	}
	if value == nil && isZero(written) {
		return NullOrAbsent
	}
	same := false
	switch s := t.Shape.(type) {
	case model.Number:
		x, y := asFloat(value), asFloat(written)
		if value != nil && written != nil && (x == y || s.Go == "float32" && float32(x) == float32(y)) {
			return Rounded
		}
	case model.Quantity:
		if same = sameMeaning(a, b, resource.Quantity.Equal); !same && t.Constraints.Check(a) != nil && sameMeaning(a, b, isWrittenAs) {
			return Unwritable
		}
	case model.Bytes:
		same = sameMeaning(a, b, bytes.Equal)
	case model.Time:
		return timeLoss(a, b)
	case model.String:
		x, errA := model.Amount(s, a)
		y, errB := model.Amount(s, b)
		same = t.Opaque() && (errA == nil && errB == nil && x.Cmp(y) == 0 || sameMeaning(a, b, time.Time.Equal))
	}
	if same {
		return Respelt
	}
	return unexplained
}

func isWrittenAs(read, written resource.Quantity) bool { return read.String() == written.String() }

// timeLoss knows that metav1.Time writes whole seconds in UTC, its zero as null, and any year.
func timeLoss(a, b model.Value) Exception {
	var read time.Time
	switch err := json.Unmarshal([]byte(a), &read); {
	case err != nil:
	case read.IsZero() || read.UTC().Year() < 0 || read.UTC().Year() > 9999:
		return Unwritable
	case sameMeaning(a, b, time.Time.Equal):
		return Respelt
	case sameMeaning(a, b, func(x, y time.Time) bool { return x.Truncate(time.Second).Equal(y) }):
		return Rounded
	}
	return unexplained
}

func sameMeaning[T resource.Quantity | time.Time | []byte](a, b model.Value, equal func(T, T) bool) bool {
	var x, y T
	return b != model.Null && json.Unmarshal([]byte(a), &x) == nil && json.Unmarshal([]byte(b), &y) == nil && equal(x, y)
}

func asFloat(v any) float64 {
	if n, whole := v.(int64); whole {
		return float64(n)
	}
	f, _ := v.(float64)
	return f
}
