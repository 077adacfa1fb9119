// Package apischema holds what the API documents and the editor schemas share: the keywords of a
// type as a validator outside the cluster needs them, Kubernetes' own types as model types, and the
// form of a JSON file.
//
// A CRD's schema cannot be handed to such a validator as it is. The API server judges an object
// after it has filled in defaults, reads patterns as RE2, and has CEL for what no keyword says. A
// Translator makes up for each. Where it cannot be exact it admits more than the server, never less.
package apischema

import (
	"slices"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/kube/structural"
	"apigen.dev/apigen/gen/internal/model"
)

// A Dialect is a family of schema languages.
type Dialect int

// The dialects.
const (
	// OpenAPI has boolean exclusive bounds and Kubernetes' extensions.
	OpenAPI Dialect = iota
	// Draft7 is JSON Schema, draft 7.
	Draft7
)

// A Translator turns types into schemas. It is not safe for concurrent use.
type Translator struct {
	// Findings warn of what had to be left out.
	Findings diag.List
	dialect  Dialect
	portable map[string]rewritten
	// inRule is set below a conditional, which the server checks with CEL.
	inRule bool
}

// NewTranslator returns a Translator.
func NewTranslator(dialect Dialect) *Translator {
	return &Translator{dialect: dialect, portable: map[string]rewritten{}}
}

// A Check is a constraint that needs a schema of its own: logic, a choice of JSON types, a second
// pattern or a conditional. It says nothing of null, and none of it shapes a type in an SDK.
type Check struct {
	// If is nil where Then always holds.
	If, Then *Schema
}

// Node returns t's own keywords and notes, without its children. It leaves out "nullable", and the
// two types of an integer-or-string, since each document spells those its own way.
func (tr *Translator) Node(t *model.Type) (*Schema, []Check) {
	own := *t
	own.Constraints, _ = tr.widen(t.Constraints, t)
	checks := tr.takeChecks(own.Constraints)
	props := structural.Node(&own)
	props.AnyOf, props.Required = nil, slices.Clone(own.Constraints.Required)
	schema := tr.convert(&props)
	switch s := t.Shape.(type) {
	case *model.Struct:
		for _, f := range s.Fields {
			if Required(f) && !slices.Contains(schema.Required, f.Name) {
				schema.Required = append(schema.Required, f.Name)
			}
		}
	case *model.List:
		schema.UniqueItems = s.ListType == model.ListSet
	}
	return schema, checks
}

// Required reports whether a client must send the field. The server fills in a default before it
// looks, and a recursive field is absent at its last level.
func Required(f *model.Field) bool { return f.Required && f.Type.Default == "" && f.Depth == 0 }

// Nullable reports whether null is a value of t. An enum has to list it.
func Nullable(t *model.Type) bool {
	enum := t.Constraints.Enum
	return t.Nullable && (len(enum) == 0 || slices.ContainsFunc(enum, func(e model.EnumValue) bool { return e.Value == model.Null }))
}

// takeChecks moves out of c all that needs a schema of its own.
func (tr *Translator) takeChecks(c *model.Constraints) (checks []Check) {
	if len(c.Patterns) > 1 {
		for _, pattern := range c.Patterns[1:] {
			checks = append(checks, Check{Then: tr.keywords(&model.Constraints{Patterns: []string{pattern}})})
		}
		c.Patterns = c.Patterns[:1]
	}
	for _, logic := range slices.Concat(c.Logic, structural.TypeTest(c.Types)) {
		checks = append(checks, Check{Then: tr.keywords(&model.Constraints{Logic: []model.Logic{logic}})})
	}
	for _, conditional := range c.Conditionals {
		checks = append(checks, Check{If: tr.keywords(conditional.If), Then: tr.keywords(conditional.Then)})
	}
	c.Logic, c.Conditionals, c.Types = nil, nil, 0
	return checks
}

func (tr *Translator) keywords(c *model.Constraints) *Schema {
	props := structural.Keywords(c)
	return tr.convert(&props)
}

// convert copies a schema from apiextensions' type. Values stay text, so no number is rounded on the way.
func (tr *Translator) convert(p *apiextensionsv1.JSONSchemaProps) *Schema {
	s := &Schema{
		Description: p.Description, Title: p.Title, Format: p.Format, Required: p.Required,
		MultipleOf: p.MultipleOf, Text: Text{MaxLength: p.MaxLength, MinLength: p.MinLength, Pattern: p.Pattern},
		MinItems: p.MinItems, MaxItems: p.MaxItems,
		MinProperties: p.MinProperties, MaxProperties: p.MaxProperties,
		AllOf: tr.convertAll(p.AllOf), AnyOf: tr.convertAll(p.AnyOf), OneOf: tr.convertAll(p.OneOf),
	}
	s.Minimum, s.ExclusiveMinimum = tr.bound(p.Minimum, p.ExclusiveMinimum)
	s.Maximum, s.ExclusiveMaximum = tr.bound(p.Maximum, p.ExclusiveMaximum)
	if p.Type != "" {
		s.Type = TypeNames{p.Type}
	}
	for _, value := range p.Enum {
		s.Enum = append(s.Enum, model.Value(value.Raw))
	}
	if p.Default != nil {
		s.Default = model.Value(p.Default.Raw)
	}
	if p.Not != nil {
		s.Not = tr.convert(p.Not)
	}
	if p.Items != nil {
		s.Items = tr.convert(p.Items.Schema)
	}
	if p.Properties != nil {
		s.Properties = make(map[string]*Schema, len(p.Properties))
	}
	for name, child := range p.Properties {
		s.Properties[name] = tr.convert(&child)
	}
	if tr.dialect == Draft7 {
		s.Format = draft7Format(s.Format)
	} else if p.XPreserveUnknownFields != nil || p.XEmbeddedResource || p.XIntOrString || p.XListType != nil || p.XListMapKeys != nil || p.XMapType != nil {
		s.Extensions = &Extensions{
			XPreserveUnknownFields: p.XPreserveUnknownFields != nil, XEmbeddedResource: p.XEmbeddedResource, XIntOrString: p.XIntOrString,
			XListType: p.XListType, XListMapKeys: p.XListMapKeys, XMapType: p.XMapType,
		}
	}
	return s
}

func (tr *Translator) convertAll(list []apiextensionsv1.JSONSchemaProps) (schemas []*Schema) {
	for i := range list {
		schemas = append(schemas, tr.convert(&list[i]))
	}
	return schemas
}

// bound returns the values of a keyword such as "minimum", and of its exclusive twin.
func (tr *Translator) bound(limit *float64, exclusive bool) (*float64, model.Value) {
	switch {
	case !exclusive:
		return limit, ""
	case tr.dialect == Draft7:
		return nil, model.ValueOf(*limit)
	}
	return limit, "true"
}

// draft7Format drops a format that draft 7 lacks, since a strict validator refuses such a schema.
func draft7Format(format string) string {
	switch format {
	case "date", "date-time", "email", "hostname", "ipv4", "ipv6", "uuid":
		return format
	case "uri":
		return "uri-reference" // the server takes an absolute path too
	}
	return ""
}
