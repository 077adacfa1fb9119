package respell

import (
	"reflect"
	"slices"
)

// IntOrString is what TypeOf calls x-kubernetes-int-or-string.
const IntOrString = "int-or-string"

// TypeOf returns the type that s has in CUE, or "" for any JSON. A schema that describes fields or
// items is taken to be an object or a list, whether it says so or not.
func TypeOf(s *Schema) string {
	switch {
	case s.XIntOrString:
		return IntOrString
	case s.Type != "":
		return s.Type
	case len(s.Properties) > 0 || s.AdditionalProperties != nil:
		return "object"
	case s.Items != nil:
		return "array"
	}
	return ""
}

// TakeInert removes from s, and returns, the keywords that say nothing of a value of the given type.
func TakeInert(s *Schema, name string) (inert Schema) {
	if name != "integer" && name != "number" && name != IntOrString {
		inert.Minimum, inert.Maximum, inert.MultipleOf = take(&s.Minimum), take(&s.Maximum), take(&s.MultipleOf)
		inert.ExclusiveMinimum, inert.ExclusiveMaximum = take(&s.ExclusiveMinimum), take(&s.ExclusiveMaximum)
	}
	if name != "string" && name != IntOrString {
		inert.MinLength, inert.MaxLength, inert.Pattern = take(&s.MinLength), take(&s.MaxLength), take(&s.Pattern)
	}
	if name != "array" {
		inert.MinItems, inert.MaxItems, inert.Items = take(&s.MinItems), take(&s.MaxItems), take(&s.Items)
	}
	if name != "object" {
		inert.MinProperties, inert.MaxProperties, inert.Required = take(&s.MinProperties), take(&s.MaxProperties), take(&s.Required)
		inert.Properties, inert.AdditionalProperties = take(&s.Properties), take(&s.AdditionalProperties)
	}
	return inert
}

func take[T any](from *T) (value T) {
	value, *from = *from, value
	return value
}

func isBranch(s *Schema) bool {
	return s.Type == "" && !s.XIntOrString && s.XPreserveUnknownFields == nil
}

// splitByType moves the keywords of a value without a type into an allOf with a branch for each type
// that they speak of. Said directly, they would give the value that type. A branch may speak of one.
func splitByType(s *Schema) {
	var parts []Schema
	for _, name := range []string{"number", "string", "array", "object"} {
		part := *s
		TakeInert(&part, name)
		if own := TakeInert(&part, "boolean"); !reflect.ValueOf(own).IsZero() {
			parts = append(parts, own)
		}
	}
	if len(parts) > 1 || len(parts) == 1 && (!isBranch(s) || s.Enum != nil) {
		TakeInert(s, "boolean")
		s.AllOf = slices.Concat(s.AllOf, parts)
	}
}

// hasType reports whether the server's check of the type lets unstructured JSON pass. Null is left to
// nullable.
func hasType(value any, name string) bool {
	var types []string
	switch value.(type) {
	case nil:
		return true
	case bool:
		types = []string{"boolean"}
	case int64:
		types = []string{"integer", "number", IntOrString}
	case float64:
		types = []string{"number"}
	case string:
		types = []string{"string", IntOrString}
	case []any:
		types = []string{"array"}
	default:
		types = []string{"object"}
	}
	return name == "" || slices.Contains(types, name)
}
