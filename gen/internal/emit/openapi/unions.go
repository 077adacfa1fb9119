package openapi

import (
	"cmp"
	"reflect"
	"slices"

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
		whole, isStruct := t.Shape.(*model.Struct)
		if !isStruct || len(t.Constraints.Unions) == 0 || named.gvk != nil || apischema.Nullable(t) {
			continue
		}
		union := t.Constraints.Unions[0]
		tag := whole.Field(union.Tag)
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
	whole, demands := of.t.Shape.(*model.Struct), cmp.Or(m.Constraints, &model.Constraints{})
	for _, v := range values {
		text, _ := v.Text()
		out.tags = append(out.tags, text)
	}
	own, tag := &model.Struct{Open: whole.Open}, enumOf(whole.Field(union.Tag).Type.Doc, out.tags...)
	for _, f := range whole.Fields {
		if !slices.Contains(union.Shared, f.Name) && !slices.Contains(m.Fields, f.Name) {
			continue
		}
		field := *f
		field.Required = f.Required || slices.Contains(demands.Required, f.Name)
		if f.Name == union.Tag {
			// A value without the tag belongs to the member that has its default.
			field.Type, field.Required = tag, !slices.Contains(values, f.Type.Default)
		} else if i := slices.IndexFunc(demands.Fields, func(d model.FieldConstraints) bool { return d.Name == f.Name }); i >= 0 {
			field.Type = narrow(f.Type, demands.Fields[i].Constraints)
		}
		own.Fields = append(own.Fields, &field)
	}
	out.t = c.supply(apischema.Define(of.name+m.Name, apischema.Plain(own, m.Doc)))
	c.of(tag).closed = true
	return out
}

// narrow gives a scalar that members share the keywords that one of them adds. Generators do not read
// the union's checks, which say the same.
func narrow(t *model.Type, by *model.Constraints) *model.Type {
	if !isPlainScalar(t) || t.Nullable {
		return t
	}
	narrowed, c := *t, *t.Constraints
	c.Min, c.Max, c.MultipleOf = cmp.Or(by.Min, c.Min), cmp.Or(by.Max, c.Max), cmp.Or(by.MultipleOf, c.MultipleOf)
	c.Length = model.Count{Min: cmp.Or(by.Length.Min, c.Length.Min), Max: cmp.Or(by.Length.Max, c.Length.Max)}
	if by.Patterns != nil {
		c.Patterns = slices.Concat(by.Patterns, c.Patterns)
	}
	if by.Enum != nil {
		c.Enum = by.Enum
	}
	narrowed.Constraints = &c
	if reflect.DeepEqual(&c, t.Constraints) || t.Default != "" && narrowed.Check(t.Default) != nil {
		return t
	}
	return &narrowed
}

// splitUnion puts a oneOf in the place of a struct's fields. The checks below "not" stay, since a
// member says nothing of the others' fields.
//
//	"oneOf": [{"$ref": "…/DemoV1ProbeHTTP"}, {"$ref": "…/DemoV1ProbeExec"}],
//	"discriminator": {"propertyName": "type", "mapping": {"HTTP": "…/DemoV1ProbeHTTP", "Exec": "…/DemoV1ProbeExec"}}
func (p *printer) splitUnion(s *schema, c *component) {
	s.Properties, s.AdditionalProperties, s.Required = nil, nil, c.t.Constraints.Required
	s.X().XOgenProperties = nil
	mapping := map[string]string{}
	for _, m := range c.members {
		pointer := p.pointer(p.catalog.of(m.t))
		s.OneOf = append(s.OneOf, &schema{Ref: pointer})
		for _, tag := range m.tags {
			mapping[tag] = pointer
		}
	}
	// A discriminator would refuse a value that leaves its tag to the default.
	if tag := c.t.Constraints.Unions[0].Tag; c.t.Shape.(*model.Struct).Field(tag).Type.Default == "" {
		s.Discriminator = &apischema.Discriminator{Mapping: mapping, PropertyName: tag}
	}
}
