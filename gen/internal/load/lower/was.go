package lower

import (
	"go/token"
	"slices"

	"apigen.dev/apigen/gen/internal/model"
)

// setWas reads what can be judged without the earlier version. Package versions does the rest.
func (a *args) setWas(t target) {
	was := model.WasAt(a.texts...)
	was.Unit, was.Func = a.keyed["unit"], a.keyed["func"]
	_, hasUnit := a.keyed["unit"]
	_, hasFunc := a.keyed["func"]
	values, hasValues := a.keyed["values"]
	switch {
	case slices.Contains(a.texts, ""):
		a.misused("needs the name or path of the earlier field")
	case len(slices.Compact(slices.Sorted(slices.Values(a.texts)))) < len(a.texts):
		a.misused("names a field twice")
	case len(a.keyed) > 1:
		a.misused("takes only one of unit, values and func")
	case len(a.texts) > 1 && (hasUnit || hasValues):
		a.misused("leaves a join of several fields to your functions, and so takes no unit or values")
	case hasUnit && was.Unit == "":
		a.misused(`needs a unit, such as "s" or "Mi", or "1" for a plain count`)
	case hasFunc && !token.IsIdentifier(was.Func):
		a.misused("takes the start of a Go function's name for func, not %q", was.Func)
	case hasValues:
		if was.Values = a.renamedValues(values); was.Values != "" {
			t.field.was = was
		}
	default:
		t.field.was = was
	}
}

// renamedValues returns "" if it has reported a fault.
func (a *args) renamedValues(text string) model.Value {
	if text == "" || text[0] != '{' {
		a.misused("takes a struct for values, from each old value to the new one")
		return ""
	}
	a.raw = append(a.raw, text)
	v := a.value(len(a.raw) - 1)
	if names, _ := v.Object(); v != "" && len(names) == 0 {
		a.misused("has no values to rename")
		return ""
	}
	return v
}
