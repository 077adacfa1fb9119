package openapi

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"apigen.dev/apigen/gen/internal/emit/apischema"
	"apigen.dev/apigen/gen/internal/model"
)

// This file has the constraints whose plain spelling trips a generator, or that Swagger lacks.

// addChecks hides logic from generators behind a double negation, which every validator reads and
// no generator does. In the open, a union of required fields stops ogen and becomes raw JSON in
// oapi-codegen, and a second pattern turns a string into "any".
//
//	"not": {"not": {"oneOf": [{"required": ["s3"]}, {"required": ["disk"]}]}}
//
// Swagger has only allOf, of which go-swagger makes a struct, so there the checks are an extension.
func (p *printer) addChecks(s *schema, checks []apischema.Check, nullable bool) {
	if len(checks) == 0 {
		return
	}
	var all []*schema
	for _, check := range checks {
		if check.If == nil {
			all = append(all, check.Then)
		} else {
			all = append(all, anyOf(not(check.If), check.Then))
		}
	}
	if p.swagger {
		s.X().XAllOf = all
		return
	}
	holds := all[0]
	if len(all) > 1 {
		holds = &schema{AllOf: all}
	}
	if nullable {
		holds = anyOf(&schema{Enum: []model.Value{model.Null}}, holds)
	}
	if holds.Not != nil {
		s.Not = holds.Not
	} else {
		s.Not = not(holds)
	}
}

// hidePattern makes a check of the pattern of a string that an SDK decodes, as it does a time. OpenAPI
// Generator stops at such a pattern.
func (p *printer) hidePattern(s *schema) []apischema.Check {
	if p.swagger || s.Pattern == "" || !slices.Contains([]string{"date", "date-time", "byte"}, s.Format) {
		return nil
	}
	check := apischema.Check{Then: &schema{Text: apischema.Text{Pattern: s.Pattern}}}
	s.Pattern = ""
	return []apischema.Check{check}
}

func not(s *schema) *schema { return &schema{Not: s} }

func anyOf(branches ...*schema) *schema { return &schema{AnyOf: branches} }

// addDefault writes the default of an object or a union as an extension in OpenAPI, since ogen stops
// at one. The server fills it in either way.
func (p *printer) addDefault(s *schema, t *model.Type) {
	item := t
	if list, ok := t.Shape.(*model.List); ok {
		item = list.Item
	}
	switch {
	case t.Default == "":
	case p.swagger || isPlainScalar(item) && t.Default != model.Null:
		s.Default = t.Default
	default:
		s.X().XDefault = t.Default
	}
}

// splitIntOrString moves each keyword to the type that it speaks of, where generators look for it.
// In Swagger the value has no type, and the keywords stay.
func (p *printer) splitIntOrString(s *schema) {
	s.Format = ""
	if p.swagger {
		return
	}
	s.AnyOf = []*schema{
		{Type: apischema.TypeNames{"integer"}, Format: "int64", Range: s.Range, MultipleOf: s.MultipleOf},
		{Type: apischema.TypeNames{"string"}, Text: s.Text},
	}
	s.Range, s.MultipleOf, s.Text = apischema.Range{}, nil, apischema.Text{}
}

// allowNull says "nullable" where OpenAPI heeds it, which is beside a type.
func (p *printer) allowNull(s *schema) {
	switch {
	case p.swagger:
		s.X().XNullable = true
		return
	case len(s.Type) > 0:
		s.Nullable = true
		return
	case len(s.AnyOf) == 0:
		s.AnyOf = []*schema{
			{Type: apischema.TypeNames{"object"}, AdditionalProperties: &apischema.Others{Allowed: true}},
			{Type: apischema.TypeNames{"array"}, Items: &schema{}},
			apischema.Typed("boolean"),
			{Type: apischema.TypeNames{"number"}, Format: "double"},
			apischema.Typed("string"),
		}
		s.X().XGoType = "any"
	}
	s.AnyOf[len(s.AnyOf)-1].Nullable = true
}

// nameValues adds the names and docs of an enum's values, and opens it if the settings say so.
func (p *printer) nameValues(s *schema, c *component) {
	enum := c.t.Constraints.Enum
	var docs, listed []string
	for _, e := range enum {
		docs, listed = append(docs, e.Doc), append(listed, "`"+string(e.Value)+"`")
	}
	s.X().XEnumVarNames = c.constants
	if strings.Join(docs, "") != "" {
		s.X().XEnumDescriptions = docs
	}
	replaceEnum := func(extension *[]model.Value, sentence string) {
		*extension, s.Enum = s.Enum, nil
		s.Description = strings.TrimSpace(s.Description + "\n\n" + fmt.Sprintf(sentence, strings.Join(listed, ", ")))
	}
	switch {
	case p.openEnums && !c.closed:
		replaceEnum(&s.XExtensibleEnum, "Known values: %s. More may be added.")
	case p.swagger && constantsClash(enum):
		replaceEnum(&s.XEnum, "One of %s.")
		s.Pattern = patternOf(enum)
	case !p.swagger && c.alias != "":
		s.X().XOgenName = c.alias // ogen does not read x-enum-varnames
	}
}

// patternOf returns a pattern that matches the strings of an enum and no other.
func patternOf(enum []model.EnumValue) string {
	var branches []string
	for _, e := range enum {
		if text, ok := e.Value.Text(); ok {
			branches = append(branches, regexp.QuoteMeta(text))
		}
	}
	return "^(" + strings.Join(branches, "|") + ")$"
}
