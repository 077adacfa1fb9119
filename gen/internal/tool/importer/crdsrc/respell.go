package crdsrc

import (
	"maps"
	"slices"

	"apigen.dev/apigen/gen/internal/load/respell"
	"apigen.dev/apigen/gen/internal/tool/importer/cuetext"
)

// The server takes schemas that CUE cannot spell, such as a branch that bounds the length of an integer.
// This file rewrites those that @verbatim cannot keep into ones that admit the same values. It reports
// nothing, because the comparison with the original will.

type schema = cuetext.Schema

func respellRoot(root *schema) {
	root.Type, root.XEmbeddedResource = "object", false
	respellType(root)
}

func respellType(s *schema) {
	s.Required = slices.Compact(slices.Sorted(slices.Values(s.Required)))
	if cuetext.IsTime(s) {
		s.Pattern = ""
	}
	if s.XEmbeddedResource {
		respellMetadata(s)
	}
	for name, child := range s.Properties {
		respellType(&child)
		s.Properties[name] = child
	}
	if s.Items != nil {
		respellType(s.Items.Schema)
	}
	if s.AdditionalProperties != nil && s.AdditionalProperties.Schema != nil {
		respellType(s.AdditionalProperties.Schema)
	}
	spelt := false
	if s.XIntOrString {
		*s, spelt = cuetext.WithoutTypes(*s)
	}
	declareForBranches(s, s)
	tidy(s)
	// The printer keeps the spelling of a type's own keywords, unless that would write over its logic
	// or over what a type of the vocabulary says.
	if plain := *s; respell.Keywords(&plain, respell.TypeOf(s)) {
		addsLogic := plain.Not != s.Not || len(plain.AllOf) != len(s.AllOf)
		if addsLogic && len(branches(s)) > 0 || cuetext.IsQuantity(s) || cuetext.IsTime(s) {
			*s = plain
		}
	}
	respellLogic(s, s)
	if types := []schema{{Type: "integer"}, {Type: "string"}}; spelt && s.AnyOf == nil {
		s.AnyOf = types
	} else if spelt {
		s.AllOf = slices.Insert(s.AllOf, 0, schema{AnyOf: types})
	}
}

// respellMetadata keeps what Go's ObjectMeta can hold. The server has its own schema for the rest.
func respellMetadata(resource *schema) {
	metadata, declared := resource.Properties["metadata"]
	if !declared {
		return
	}
	types := map[string]string{"name": "string", "generateName": "string", "namespace": "string", "labels": "object", "annotations": "object", "finalizers": "array"}
	maps.DeleteFunc(metadata.Properties, func(name string, f schema) bool {
		return f.Type == "" || f.Type != types[name] || f.Type == "object" && f.AdditionalProperties == nil || f.Format == "byte" || f.Format == "date-time"
	})
	metadata.AdditionalProperties = nil
	resource.Properties["metadata"] = metadata
}

// tidy drops what is empty, and the repeats among required fields.
func tidy(s *schema) {
	for _, list := range []*[]schema{&s.AllOf, &s.AnyOf, &s.OneOf} {
		if len(*list) == 0 {
			*list = nil
		}
	}
	if len(s.Properties) == 0 {
		s.Properties = nil
	}
	if len(s.Enum) == 0 {
		s.Enum = nil
	}
	var required []string
	for _, name := range s.Required {
		if !slices.Contains(required, name) {
			required = append(required, name)
		}
	}
	s.Required = required
}

func branches(s *schema) (all []*schema) {
	for _, list := range [][]schema{s.AllOf, s.AnyOf, s.OneOf} {
		for i := range list {
			all = append(all, &list[i])
		}
	}
	if s.Not != nil {
		all = append(all, s.Not)
	}
	return all
}

func respellLogic(s, outer *schema) {
	for _, branch := range branches(s) {
		respellBranch(branch, outer)
	}
}

// respellBranch drops the keywords that speak of another type than that of outer.
func respellBranch(s, outer *schema) {
	tidy(s)
	name := respell.TypeOf(outer)
	if name != "" {
		respell.TakeInert(s, name)
	}
	respell.Keywords(s, name)
	for name, child := range s.Properties {
		declared, has := outer.Properties[name]
		if values := outer.AdditionalProperties; values != nil && values.Schema != nil {
			declared, has = *values.Schema, true
		}
		if has {
			respellBranch(&child, &declared)
			s.Properties[name] = child
		} else {
			delete(s.Properties, name) // it says nothing, or the field never gets as far as the branch
		}
	}
	if s.Items != nil && outer.Items != nil {
		respellBranch(s.Items.Schema, outer.Items.Schema)
	}
	if s.Items != nil && cuetext.IsEmpty(s.Items.Schema) {
		s.Items = nil
	}
	if len(s.Properties) == 0 {
		s.Properties = nil
	}
	respellLogic(s, outer)
}

// declareForBranches declares, as any JSON, the unknown fields of outer that the branches of s constrain.
func declareForBranches(s, outer *schema) {
	for _, branch := range branches(s) {
		declareFor(branch, outer)
	}
}

func declareFor(branch, outer *schema) {
	for name, child := range branch.Properties {
		declared, has := outer.Properties[name]
		if others := outer.AdditionalProperties; others != nil && others.Schema != nil {
			declareFor(&child, others.Schema)
			continue
		} else if !has && (cuetext.IsEmpty(&child) || !keepsUnknownFields(outer)) {
			continue
		}
		if !has {
			declared = schema{XPreserveUnknownFields: new(true), Nullable: true}
		}
		if outer.Properties == nil {
			outer.Properties = map[string]schema{}
		}
		declareFor(&child, &declared)
		outer.Properties[name] = declared
	}
	if branch.Items != nil && outer.Items != nil {
		declareFor(branch.Items.Schema, outer.Items.Schema)
	}
	declareForBranches(branch, outer)
}

func keepsUnknownFields(s *schema) bool {
	if s.AdditionalProperties != nil {
		return s.AdditionalProperties.Allows
	}
	return s.XPreserveUnknownFields != nil && slices.Contains([]string{"", "object"}, respell.TypeOf(s))
}
