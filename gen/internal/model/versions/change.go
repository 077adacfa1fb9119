package versions

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/model"
)

var durationUnits = map[string]time.Duration{
	"ns": time.Nanosecond, "us": time.Microsecond, "ms": time.Millisecond, "s": time.Second,
	"m": time.Minute, "h": time.Hour, "d": 24 * time.Hour, "w": 7 * 24 * time.Hour,
}

var quantityUnits = []string{"n", "u", "m", "1", "k", "M", "G", "T", "P", "E", "Ki", "Mi", "Gi", "Ti", "Pi", "Ei"}

// checkChange says what is wrong with the unit or values of a @was, or returns "". They apply to the
// items of a list, and to the values of a map.
func checkChange(was model.Was, earlier, later *model.Type) string {
	if list, isList := later.Shape.(*model.List); isList && isScalar(earlier) {
		later = list.Item
	}
	for shapeOf(earlier) == shapeOf(later) && (shapeOf(later) == List || shapeOf(later) == Map) {
		earlier, later = elementOf(earlier), elementOf(later)
	}
	if was.Unit == "" {
		return checkValues(was.Values, earlier, later)
	}
	_, isInteger := earlier.Shape.(model.Integer)
	switch units := slices.Sorted(maps.Keys(durationUnits)); {
	case !isInteger:
		return fmt.Sprintf("unit in @was says what an integer counted, and %s is none; remove the unit", was)
	case later.Shape == model.Quantity{}:
		units = quantityUnits
		fallthrough
	case later.Scalar().IsDuration():
		if !slices.Contains(units, was.Unit) {
			return fmt.Sprintf("@was has the unit %q, which this type lacks; write one of %s", was.Unit, strings.Join(units, ", "))
		}
		return ""
	}
	return "unit in @was makes a duration or an api.#Quantity of an integer, and this field is neither; for any other change write func=NAME in its place"
}

func elementOf(t *model.Type) *model.Type {
	if list, isList := t.Shape.(*model.List); isList {
		return list.Item
	}
	return t.Shape.(*model.Map).Value
}

func checkValues(values model.Value, earlier, later *model.Type) string {
	if earlier.Enum() == nil || later.Enum() == nil {
		return "values in @was renames the values of an enum, and one of the two fields is none; for any other change write func=NAME in its place"
	}
	var labels []string
	for _, e := range earlier.Enum() {
		labels = append(labels, labelOf(e.Value))
	}
	names, _ := values.Object()
	renames := false
	for _, old := range slices.Sorted(maps.Keys(names)) {
		switch i := slices.Index(labels, old); {
		case i < 0:
			return fmt.Sprintf("values in @was goes from old to new, and the earlier field has no value %q%s", old, orList(diag.Suggest(old, labels), earlier))
		case !inEnum(later, names[old]):
			return fmt.Sprintf("values in @was gives %s, which this field does not admit%s", names[old], orList("", later))
		default:
			renames = renames || earlier.Enum()[i].Value != names[old]
		}
	}
	if !renames {
		return "values in @was gives each value the name that it had; remove it"
	}
	return ""
}

func orList(suggestion string, t *model.Type) string {
	if suggestion != "" {
		return suggestion
	}
	return "; write one of " + model.EnumText(t.Enum())
}

// labelOf returns a value as the label of a struct's field has it.
func labelOf(v model.Value) string {
	if text, isText := v.Text(); isText {
		return text
	}
	return string(v)
}

func inEnum(t *model.Type, v model.Value) bool {
	return slices.ContainsFunc(t.Enum(), func(e model.EnumValue) bool { return e.Value == v })
}

// renamed follows a value of an enum from one version to another. It returns none for a value whose
// name had another meaning there.
func (f *Field) renamed(v model.Value, from, to int) model.Value {
	for at := from + 1; at <= to; at++ {
		if f.has(at) {
			if names, _ := f.Forms[at].change.Values.Object(); names[labelOf(v)] != "" {
				v = names[labelOf(v)]
			}
		}
	}
	for at := from; at > to && v != ""; at-- {
		if f.has(at) && f.Forms[at].change.Values != "" {
			v = f.formerValue(v, at)
		}
	}
	return v
}

func (f *Field) formerValue(v model.Value, at int) model.Value {
	names, _ := f.Forms[at].change.Values.Object()
	before := at - 1
	for !f.has(before) {
		before--
	}
	earlier := f.Forms[before].Type
	if inEnum(earlier, v) && names[labelOf(v)] == "" {
		return v
	}
	for _, e := range earlier.Enum() {
		if names[labelOf(e.Value)] == v {
			return e.Value
		}
	}
	if names[labelOf(v)] != "" {
		return ""
	}
	return v
}

// changes returns the unit that is declared between two versions, and whether any values are renamed.
func (f *Field) changes(a, b int) (unit string, renames bool) {
	for v, form := range f.each {
		if min(a, b) < v && v <= max(a, b) && slices.ContainsFunc(f.Forms[:v], func(form *Form) bool { return form != nil }) {
			if renames = renames || form.change.Values != ""; form.change.Unit != "" {
				unit = form.change.Unit
			}
		}
	}
	return unit, renames
}
