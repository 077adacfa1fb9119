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
	"k8s.io/kube-openapi/pkg/validation/spec"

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
	If   *spec.Schema
	Then spec.Schema
}

// Node returns t's own keywords and notes, without its children. It leaves out "nullable", and the
// two types of an integer-or-string, since each document spells those its own way.
func (tr *Translator) Node(t *model.Type) (spec.Schema, []Check) {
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
		checks = append(checks, Check{If: new(tr.keywords(conditional.If)), Then: tr.keywords(conditional.Then)})
	}
	c.Logic, c.Conditionals, c.Types = nil, nil, 0
	return checks
}

func (tr *Translator) keywords(c *model.Constraints) spec.Schema {
	return tr.convert(new(structural.Keywords(c)))
}

// convert copies a schema from apiextensions' type to kube-openapi's. Values stay text, so no
// number is rounded on the way.
func (tr *Translator) convert(p *apiextensionsv1.JSONSchemaProps) spec.Schema {
	s := spec.Schema{SchemaProps: spec.SchemaProps{
		Description: p.Description, Title: p.Title, Format: p.Format, Pattern: p.Pattern, Required: p.Required,
		Minimum: p.Minimum, ExclusiveMinimum: p.ExclusiveMinimum,
		Maximum: p.Maximum, ExclusiveMaximum: p.ExclusiveMaximum, MultipleOf: p.MultipleOf,
		MinLength: p.MinLength, MaxLength: p.MaxLength,
		MinItems: p.MinItems, MaxItems: p.MaxItems,
		MinProperties: p.MinProperties, MaxProperties: p.MaxProperties,
		AllOf: tr.convertAll(p.AllOf), AnyOf: tr.convertAll(p.AnyOf), OneOf: tr.convertAll(p.OneOf),
	}}
	if p.Type != "" {
		s.Type = spec.StringOrArray{p.Type}
	}
	for _, value := range p.Enum {
		s.Enum = append(s.Enum, model.Value(value.Raw))
	}
	if p.Default != nil {
		s.Default = model.Value(p.Default.Raw)
	}
	if p.Not != nil {
		s.Not = new(tr.convert(p.Not))
	}
	if p.Items != nil {
		s.Items = &spec.SchemaOrArray{Schema: new(tr.convert(p.Items.Schema))}
	}
	for name, child := range p.Properties {
		s.SetProperty(name, tr.convert(&child))
	}
	if tr.dialect == Draft7 {
		toDraft7(&s)
	} else {
		addExtensions(&s, p)
	}
	return s
}

func (tr *Translator) convertAll(list []apiextensionsv1.JSONSchemaProps) (schemas []spec.Schema) {
	for i := range list {
		schemas = append(schemas, tr.convert(&list[i]))
	}
	return schemas
}

func addExtensions(s *spec.Schema, p *apiextensionsv1.JSONSchemaProps) {
	for _, flag := range []struct {
		name string
		set  bool
	}{
		{"x-kubernetes-preserve-unknown-fields", p.XPreserveUnknownFields != nil},
		{"x-kubernetes-embedded-resource", p.XEmbeddedResource},
		{"x-kubernetes-int-or-string", p.XIntOrString},
	} {
		if flag.set {
			s.AddExtension(flag.name, true)
		}
	}
	if p.XListType != nil {
		s.AddExtension("x-kubernetes-list-type", *p.XListType)
	}
	if p.XListMapKeys != nil {
		s.AddExtension("x-kubernetes-list-map-keys", p.XListMapKeys)
	}
	if p.XMapType != nil {
		s.AddExtension("x-kubernetes-map-type", *p.XMapType)
	}
}

func toDraft7(s *spec.Schema) {
	if s.ExclusiveMinimum {
		Set(s, "exclusiveMinimum", *s.Minimum)
		s.Minimum, s.ExclusiveMinimum = nil, false
	}
	if s.ExclusiveMaximum {
		Set(s, "exclusiveMaximum", *s.Maximum)
		s.Maximum, s.ExclusiveMaximum = nil, false
	}
	// A strict validator refuses a schema with a format that it does not know.
	switch s.Format {
	case "date", "date-time", "email", "hostname", "ipv4", "ipv6", "uuid":
	case "uri":
		s.Format = "uri-reference" // the server takes an absolute path too
	default:
		s.Format = ""
	}
}

// Set adds a keyword that kube-openapi's Schema has no field for, or spells another way.
func Set[T any](s *spec.Schema, keyword string, value T) {
	if s.ExtraProps == nil {
		s.ExtraProps = map[string]any{}
	}
	s.ExtraProps[keyword] = value
}

// Ref returns a reference. It is plain text, as spec.Ref would parse and print a URL for each one.
func Ref(pointer string) spec.Schema {
	return spec.Schema{ExtraProps: map[string]any{"$ref": pointer}}
}
