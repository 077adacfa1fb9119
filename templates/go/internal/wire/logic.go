package wire

import (
	"cmp"
	"fmt"
	"reflect"

	"k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

// The keywords that combine schemas. Nothing inside their branches is ratcheted.
type (
	AllOf []*Schema
	AnyOf []*Schema
	OneOf []*Schema
	Not   [1]*Schema
)

func (k AllOf) apply(r *verdict, v any, _ Type, path *field.Path) {
	if v != nil {
		r.merge(&try(k, v, path).all) // the branches' own errors say it all
	}
}

func (k AnyOf) apply(r *verdict, v any, _ Type, path *field.Path) {
	if v == nil {
		return
	}
	t := try(k, v, path)
	if r.merge(&t.first); t.passed == 0 {
		r.add(field.Invalid(path, shown(v), cmp.Or(k[0].Demand, "must validate at least one schema")+" (anyOf)"))
		r.merge(&t.furthest)
	}
}

func (k OneOf) apply(r *verdict, v any, _ Type, path *field.Path) {
	if v == nil {
		return
	}
	t := try(k, v, path)
	if r.merge(&t.first); t.passed != 1 {
		r.add(field.Invalid(path, shown(v), cmp.Or(k[0].Demand, fmt.Sprintf("must validate one and only one schema, but validates %d", t.passed))+" (oneOf)"))
	}
	if t.passed == 0 {
		r.merge(&t.furthest)
	}
}

func (k Not) apply(r *verdict, v any, _ Type, path *field.Path) {
	if v != nil && try(k[:], v, path).passed > 0 {
		r.add(field.Invalid(path, shown(v), cmp.Or(k[0].Demand, "must not validate the schema")+" (not)"))
	}
}

// A trial has the verdicts of the first branch that passes, of the failure that got furthest, and of all.
type trial struct {
	passed               int
	first, furthest, all verdict
}

func try(branches []*Schema, v any, path *field.Path) *trial {
	t := new(trial)
	for _, branch := range branches {
		var result verdict
		result.judge(v, branch, true, nil, path)
		t.all.merge(&result)
		if len(result.errs) == 0 {
			if t.passed++; t.passed == 1 {
				t.first = result
			}
		} else if result.effort > t.furthest.effort || t.furthest.errs == nil {
			t.furthest = result
		}
	}
	return t
}

// An Enum lists the values that are allowed.
type Enum []any

func (k Enum) apply(r *verdict, v any, _ Type, path *field.Path) {
	for _, allowed := range k {
		if isEnumValue(v, allowed) {
			return
		}
	}
	names := make([]string, len(k))
	for i, allowed := range k {
		switch allowed.(type) {
		case string, JSON:
			names[i] = fmt.Sprint(allowed)
		default:
			text, _ := json.Marshal(allowed)
			names[i] = string(text)
		}
	}
	r.add(field.NotSupported(path, v, names))
}

// isEnumValue converts v to the type of the allowed value first, since the server does. So 1.5 is
// among 1 and 2, and null is among nothing.
func isEnumValue(v, allowed any) bool {
	if text, ok := allowed.(JSON); ok {
		allowed = text.tree()
	}
	if v == nil || allowed == nil {
		return false
	}
	value, target := reflect.ValueOf(v), reflect.TypeOf(allowed)
	return value.CanConvert(target) && reflect.DeepEqual(value.Convert(target).Interface(), allowed)
}
