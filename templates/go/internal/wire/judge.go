package wire

import (
	"fmt"
	"math"
	"reflect"

	"k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"apigen.dev/apigen/templates/go/internal/pattern"
)

// A verdict is the result of checking keywords.
type verdict struct {
	errs field.ErrorList
	// effort grows with each value that is checked. Where no branch of an anyOf or oneOf fits, the
	// server shows the errors of the one that got furthest by this measure.
	effort int
	// undecodable says that no rule can run: a resource is malformed, or a quantity may be one that
	// takes without end to decode.
	undecodable bool
}

func (r *verdict) add(err *field.Error) { r.errs = append(r.errs, err) }

func (r *verdict) merge(other *verdict) {
	r.errs = append(r.errs, other.errs...)
	r.effort += other.effort
}

// judge checks v and all below it. The pair is nil unless an update has an old value for v.
func (r *verdict) judge(v any, s *Schema, nullable bool, old *pair, path *field.Path) {
	errors, effort := len(r.errs), r.effort
	if s.Type != "" && !s.Untyped && !hasType(v, s.Type) && (v != nil || !nullable) {
		r.add(field.TypeInvalid(path, typeOf(v), "must be of type "+string(s.Type)))
	}
	r.keywords(v, s, path)
	r.children(v, s, old, path)
	if len(r.errs) == errors {
		return
	}
	if old.unchanged() {
		r.errs, r.effort = r.errs[:errors], effort
	} else if text, _ := v.(string); s.Type == IntOrString && (len(text) > 1000 || hugeExponent.Match(text)) {
		r.undecodable = true
	}
}

var hugeExponent = pattern.New(`[eE][+-]?[0-9]{4}`)

// entryPath writes an empty key as the server does, where Path.Child would write "[]".
func entryPath(path *field.Path, name string) *field.Path {
	if name == "" && path != nil {
		return field.NewPath(path.String() + ".")
	}
	return path.Child(name)
}

func (r *verdict) children(v any, s *Schema, old *pair, path *field.Path) {
	switch v := v.(type) {
	case map[string]any:
		for name, child := range v {
			if f := s.member(name); f != nil {
				r.judge(child, f.Schema, f.Nullable, old.member(name), entryPath(path, name))
			}
		}
	case []any:
		if item := s.item(); item != nil {
			for i, child := range v {
				r.judge(child, item.Schema, item.Nullable, old.item(i), path.Index(i))
			}
		}
	}
}

func (r *verdict) keywords(v any, s *Schema, path *field.Path) {
	for _, keyword := range s.Keywords {
		if enum, ok := keyword.(Enum); ok {
			r.enum(v, enum, path)
		} else if v != nil {
			r.logic(v, keyword, path)
		}
	}
	r.effort += 5
	switch v := v.(type) {
	case nil:
		r.effort -= 4
	case string:
		r.text(v, s.Keywords, path)
	case int64, float64:
		r.effort++
		r.number(v, s, path)
	case []any:
		r.effort++
		r.array(v, s.Keywords, path)
	case map[string]any:
		r.object(v, s.Keywords, path)
	}
}

// logic checks the branches of a keyword. An update is excused nothing inside them.
func (r *verdict) logic(v, keyword any, path *field.Path) {
	var passed int
	var first, furthest, all verdict
	for _, branch := range branches(keyword) {
		var result verdict
		result.judge(v, branch, true, nil, path)
		all.merge(&result)
		if len(result.errs) == 0 {
			if passed++; passed == 1 {
				first = result
			}
		} else if result.effort > furthest.effort || furthest.errs == nil {
			furthest = result
		}
	}
	refuse := func(format string, args ...any) { r.add(field.Invalid(path, shown(v), fmt.Sprintf(format, args...))) }
	switch keyword.(type) {
	case AllOf:
		r.merge(&all) // the branches' own errors say it all
	case Not:
		if passed > 0 {
			refuse("must not validate the schema (not)")
		}
	case AnyOf:
		if r.merge(&first); passed == 0 {
			refuse("must validate at least one schema (anyOf)")
			r.merge(&furthest)
		}
	case OneOf:
		if r.merge(&first); passed != 1 {
			refuse("must validate one and only one schema (oneOf), but validates %d", passed)
		}
		if passed == 0 {
			r.merge(&furthest)
		}
	}
}

func (r *verdict) enum(v any, enum Enum, path *field.Path) {
	for _, allowed := range enum {
		if isEnumValue(v, allowed) {
			return
		}
	}
	names := make([]string, len(enum))
	for i, allowed := range enum {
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

func hasType(v any, t Type) bool {
	switch v := v.(type) {
	case bool:
		return t == Boolean
	case int64:
		return t == Integer || t == Number || t == IntOrString
	case float64:
		return t == Number || (t == Integer || t == IntOrString) && v == math.Trunc(v) && math.Abs(v) < 1<<53
	case string:
		return t == String || t == IntOrString
	case []any:
		return t == Array
	case map[string]any:
		return t == Object
	}
	return false
}

func typeOf(v any) string {
	for _, t := range []Type{Boolean, Integer, Number, String, Array, Object} {
		if hasType(v, t) {
			return string(t)
		}
	}
	return "null"
}

// shown keeps a whole list or object out of a message.
func shown(v any) any {
	switch v.(type) {
	case []any, map[string]any:
		return field.OmitValueType{}
	}
	return v
}
