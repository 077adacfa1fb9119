package cuetext

import "apigen.dev/apigen/gen/internal/model"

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

// takeVerbatim removes from a type what only the CRD has a use for, and returns it as the argument of
// @verbatim, or "".
func takeVerbatim(s *Schema) string {
	name := TypeOf(s)
	if name == "" {
		return ""
	}
	kept := TakeInert(s, name)
	if name != "object" && name != "array" {
		kept.XPreserveUnknownFields = take(&s.XPreserveUnknownFields)
	}
	if name == IntOrString {
		kept.Type = take(&s.Type)
	}
	if others := s.AdditionalProperties; others != nil && others.Schema == nil {
		kept.AdditionalProperties, kept.XPreserveUnknownFields = take(&s.AdditionalProperties), take(&s.XPreserveUnknownFields)
		if others.Allows {
			s.XPreserveUnknownFields = new(true)
		}
	}
	untyped := s.Type == "" && name != IntOrString
	if IsEmpty(&kept) && !untyped {
		return ""
	}
	keywords, _ := model.ValueOf(kept).Object()
	if untyped {
		s.Type, keywords["type"] = name, `""`
	}
	return Literal([]byte(model.ValueOf(keywords)))
}
