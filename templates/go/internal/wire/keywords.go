package wire

import (
	"fmt"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"apigen.dev/apigen/templates/go/internal/check"
	"apigen.dev/apigen/templates/go/internal/pattern"
)

// Keywords limit a value, and are named as in OpenAPI. Each is a keyword, a length or a *pattern.Pattern,
// and applies only to the values that it speaks of.
type Keywords []any

// A keyword adds its errors on a value whose schema has the given type.
type keyword interface {
	apply(r *verdict, v any, t Type, path *field.Path)
}

// The limits on sizes.
type (
	MinLength     int64
	MaxLength     int64
	MinItems      int64
	MaxItems      int64
	MinProperties int64
	MaxProperties int64
)

// textError returns only the first of length and pattern that fails, as the server does.
func textError(s string, keywords Keywords, path *field.Path) *field.Error {
	for _, keyword := range keywords {
		switch k := keyword.(type) {
		case MaxLength:
			if !check.MaxLength(s, int(k)) {
				return field.TooLong(path, "", int(k))
			}
		case MinLength:
			if !check.MinLength(s, int(k)) {
				return field.Invalid(path, s, fmt.Sprintf("should be at least %d chars long", k))
			}
		case *pattern.Pattern:
			if !k.Match(s) {
				return field.Invalid(path, s, fmt.Sprintf("should match '%s'", k))
			}
		}
	}
	return nil
}

// A Format is that of a string.
type Format struct {
	Name string
	Test func(string) bool
}

func (k Format) apply(r *verdict, v any, _ Type, path *field.Path) {
	if s, isText := v.(string); isText && !k.Test(s) {
		r.add(field.TypeInvalid(path, s, "must be of type "+k.Name))
	}
}

func (k MinItems) apply(r *verdict, v any, _ Type, path *field.Path) {
	if items, isArray := v.([]any); isArray && len(items) < int(k) {
		r.add(field.Invalid(path, len(items), fmt.Sprintf("should have at least %d items", k)))
	}
}

func (k MaxItems) apply(r *verdict, v any, _ Type, path *field.Path) {
	if items, _ := v.([]any); len(items) > int(k) {
		r.add(field.TooMany(path, len(items), int(k)))
	}
}

func (k MinProperties) apply(r *verdict, v any, _ Type, path *field.Path) {
	if entries, isObject := v.(map[string]any); isObject && len(entries) < int(k) {
		r.add(field.Invalid(path, len(entries), fmt.Sprintf("should have at least %d properties", k)))
	}
}

func (k MaxProperties) apply(r *verdict, v any, _ Type, path *field.Path) {
	if entries, _ := v.(map[string]any); len(entries) > int(k) {
		r.add(field.TooMany(path, len(entries), int(k)))
	}
}

// Required lists the fields that an object must have.
type Required []string

func (k Required) apply(r *verdict, v any, _ Type, path *field.Path) {
	entries, isObject := v.(map[string]any)
	for _, name := range k {
		if _, found := entries[name]; isObject && !found {
			r.add(field.Required(path.Child(name), ""))
		}
	}
}
