package wire

import (
	"math"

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
	before := *r
	if s.Type != "" && !s.Untyped && !hasType(v, s.Type) && (v != nil || !nullable) {
		r.add(field.TypeInvalid(path, typeOf(v), "must be of type "+string(s.Type)))
	}
	r.keywords(v, s, path)
	r.children(v, s, old, path)
	if len(r.errs) == len(before.errs) {
		return
	}
	if old.unchanged() {
		*r = before
	} else if text, _ := v.(string); s.Type == IntOrString && isSlow(text) {
		r.undecodable = true
	}
}

// isSlow reports whether text may be a quantity that takes without end to decode.
func isSlow(text string) bool { return len(text) > 1000 || hugeExponent.Match(text) }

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
	for _, k := range s.Keywords {
		if k, is := k.(keyword); is {
			k.apply(r, v, s.Type, path)
		}
	}
	r.effort += 5
	switch v := v.(type) {
	case nil:
		r.effort -= 4
	case bool:
		r.effort--
	case string:
		if err := textError(v, s.Keywords, path); err != nil {
			r.add(err)
		}
	case int64, float64, []any:
		r.effort++
	}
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
