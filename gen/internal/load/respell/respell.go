// Package respell rewrites the keywords of a CRD that CUE has no spelling for, into ones that admit the
// same values: an enum loses its repeats, and bounds that exclude each other become "not: {}".
//
// The importer prints the result, and keeps the old keywords in @verbatim. The loader takes those only
// if they respell to what the CUE says, so the CRD cannot drift from the other outputs.
package respell

import (
	"math"
	"reflect"
	"slices"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/kube-openapi/pkg/validation/spec"
	"k8s.io/kube-openapi/pkg/validation/strfmt"
	"k8s.io/kube-openapi/pkg/validation/validate"

	"apigen.dev/apigen/gen/internal/model"
)

// A Schema is a type, or a branch of logic.
type Schema = apiextensionsv1.JSONSchemaProps

// Own returns the keywords of s that Keywords may change.
func Own(s Schema) Schema {
	return Schema{
		Enum: s.Enum, AllOf: s.AllOf, Not: s.Not, Required: s.Required,
		Minimum: s.Minimum, Maximum: s.Maximum, ExclusiveMinimum: s.ExclusiveMinimum, ExclusiveMaximum: s.ExclusiveMaximum, MultipleOf: s.MultipleOf,
		MinLength: s.MinLength, MaxLength: s.MaxLength, Pattern: s.Pattern,
		MinItems: s.MinItems, MaxItems: s.MaxItems, MinProperties: s.MinProperties, MaxProperties: s.MaxProperties,
	}
}

// Keywords respells what s itself says of a value whose type, as TypeOf has it, is name. It reports
// whether that changed s, and writes to nothing that s points to.
func Keywords(s *Schema, name string) (changed bool) {
	was := Own(*s)
	s.ExclusiveMinimum, s.ExclusiveMaximum = s.ExclusiveMinimum && s.Minimum != nil, s.ExclusiveMaximum && s.Maximum != nil
	for _, least := range []**int64{&s.MinLength, &s.MinItems, &s.MinProperties} {
		if *least != nil && **least < 0 {
			*least = nil
		}
	}
	s.Enum = distinct(s.Enum, name)
	// In a branch, CUE can spell an enum that its other keywords exclude.
	if was.Enum != nil && (s.Enum == nil || !isBranch(s) && !slices.ContainsFunc(s.Enum, passes(s))) || contradicts(s, name) {
		all := TakeInert(s, "boolean")
		s.Items, s.Properties, s.AdditionalProperties, s.Required = all.Items, all.Properties, all.AdditionalProperties, all.Required
		s.Enum, s.Not = nil, &Schema{}
	}
	if name == "" {
		splitByType(s)
	}
	return !reflect.DeepEqual(was, Own(*s))
}

// distinct returns the values that have the named type, each once.
func distinct(enum []apiextensionsv1.JSON, name string) (kept []apiextensionsv1.JSON) {
	seen := map[string]bool{}
	for _, v := range enum {
		if !seen[string(v.Raw)] && hasType(model.Value(v.Raw).Unstructured(), name) {
			seen[string(v.Raw)], kept = true, append(kept, v)
		}
	}
	return kept
}

// passes returns the server's check of a value against the keywords for strings and numbers.
func passes(s *Schema) func(apiextensionsv1.JSON) bool {
	keywords := spec.SchemaProps{
		Minimum: s.Minimum, Maximum: s.Maximum, ExclusiveMinimum: s.ExclusiveMinimum, ExclusiveMaximum: s.ExclusiveMaximum, MultipleOf: s.MultipleOf,
		MinLength: s.MinLength, MaxLength: s.MaxLength, Pattern: s.Pattern,
	}
	return func(v apiextensionsv1.JSON) bool {
		return validate.AgainstSchema(&spec.Schema{SchemaProps: keywords}, model.Value(v.Raw).Unstructured(), strfmt.Default) == nil
	}
}

// contradicts reports whether the limits of s leave no value of the named type.
func contradicts(s *Schema, name string) bool {
	switch name {
	case "string":
		return noCount(s.MinLength, s.MaxLength)
	case "array":
		return noCount(s.MinItems, s.MaxItems)
	case "object":
		return noCount(s.MinProperties, s.MaxProperties)
	case "number":
		return noNumber(s)
	case "integer":
		return noNumber(s) || !isBranch(s) && noInteger(s)
	}
	return false
}

func noCount(least, most *int64) bool {
	return most != nil && (*most < 0 || least != nil && *least > *most)
}

func noNumber(s *Schema) bool {
	if s.MultipleOf != nil && *s.MultipleOf <= 0 {
		return true
	}
	return s.Minimum != nil && s.Maximum != nil &&
		(*s.Minimum > *s.Maximum || *s.Minimum == *s.Maximum && (s.ExclusiveMinimum || s.ExclusiveMaximum))
}

func noInteger(s *Schema) bool {
	// The server refuses every value of an integer that has a limit beyond its format. That includes
	// the ends of int64 themselves, which a keyword holds only rounded.
	unreadable := func(n *float64) bool {
		return n != nil && (*n != math.Trunc(*n) || math.Abs(*n) >= 1<<63 || s.Format == "int32" && (*n < math.MinInt32 || *n > math.MaxInt32))
	}
	return unreadable(s.Minimum) || unreadable(s.Maximum) || unreadable(s.MultipleOf) ||
		s.ExclusiveMinimum && s.ExclusiveMaximum && *s.Maximum-*s.Minimum <= 1
}
