package openapi

import (
	"slices"

	"k8s.io/kube-openapi/pkg/validation/spec"

	"apigen.dev/apigen/gen/internal/emit/apischema"
	"apigen.dev/apigen/gen/internal/model"
)

// A member is one alternative of a tagged union, as a struct of its own.
type member struct {
	t    *model.Type
	tags []string
}

// nameMembers gives each tagged union its members. A kind stays one struct, as its routes need, and so
// does a nullable union, since null is none of a oneOf.
func (c *catalog) nameMembers() {
	for _, named := range slices.Clone(c.ordered) {
		t := named.t
		if _, isStruct := t.Shape.(*model.Struct); !isStruct || len(t.Constraints.Unions) == 0 || named.gvk != nil || apischema.Nullable(t) {
			continue
		}
		union := t.Constraints.Unions[0]
		tag := t.Shape.(*model.Struct).Field(union.Tag)
		if _, isText := tag.Type.Shape.(model.String); !isText || tag.Type.Nullable {
			continue
		}
		for _, m := range union.Members {
			// A use may have narrowed the tag.
			values := slices.DeleteFunc(slices.Clone(m.Values), func(v model.Value) bool { return tag.Type.Check(v) != nil })
			if len(values) > 0 {
				named.members = append(named.members, c.member(named, union, m, values))
			}
		}
	}
}

func (c *catalog) member(of *component, union model.Union, m model.Member, values []model.Value) (out member) {
	whole := of.t.Shape.(*model.Struct)
	own, tag := &model.Struct{Open: whole.Open}, apischema.Plain(model.String{}, "")
	for _, v := range values {
		text, _ := v.Text()
		tag.Constraints.Enum, out.tags = append(tag.Constraints.Enum, model.EnumValue{Value: v}), append(out.tags, text)
	}
	for _, f := range whole.Fields {
		if !slices.Contains(union.Shared, f.Name) && !slices.Contains(m.Fields, f.Name) {
			continue
		}
		field := *f
		field.Required = f.Required || m.Constraints != nil && slices.Contains(m.Constraints.Required, f.Name)
		if f.Name == union.Tag {
			// A value without the tag belongs to the member that has its default.
			field.Type, field.Required, tag.Doc = tag, !slices.Contains(values, f.Type.Default), f.Type.Doc
		}
		own.Fields = append(own.Fields, &field)
	}
	out.t = c.supply(apischema.Define(of.name+m.Name, apischema.Plain(own, m.Doc)))
	c.of(tag).closed = true
	return out
}

// splitUnion puts a oneOf in the place of a struct's fields. The checks below "not" stay, since a
// member says nothing of the others' fields.
//
//	"oneOf": [{"$ref": "…/DemoV1ProbeHTTP"}, {"$ref": "…/DemoV1ProbeExec"}],
//	"discriminator": {"propertyName": "type", "mapping": {"HTTP": "…/DemoV1ProbeHTTP", "Exec": "…/DemoV1ProbeExec"}}
func (p *printer) splitUnion(s *spec.Schema, c *component) {
	s.Properties, s.AdditionalProperties, s.Required = nil, nil, c.t.Constraints.Required
	delete(s.Extensions, "x-ogen-properties")
	mapping := map[string]any{}
	for _, m := range c.members {
		ref := p.body(m.t)
		s.OneOf = append(s.OneOf, *ref)
		for _, tag := range m.tags {
			mapping[tag] = ref.ExtraProps["$ref"]
		}
	}
	// A discriminator would refuse a value that leaves its tag to the default.
	if tag := c.t.Constraints.Unions[0].Tag; c.t.Shape.(*model.Struct).Field(tag).Type.Default == "" {
		apischema.Set(s, "discriminator", map[string]any{"propertyName": tag, "mapping": mapping})
	}
}
