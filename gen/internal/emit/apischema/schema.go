package apischema

import (
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"apigen.dev/apigen/gen/internal/model"
)

// A Schema has each keyword that apigen writes in any dialect, in the order of writing. kube-openapi's
// has no field for many of them, and takes several times as long to marshal.
type Schema struct {
	Ref         string      `json:"$ref,omitzero"`
	Description string      `json:"description,omitzero"`
	Type        TypeNames   `json:"type,omitzero"`
	Nullable    bool        `json:"nullable,omitzero"`
	Format      string      `json:"format,omitzero"`
	Title       string      `json:"title,omitzero"`
	Default     model.Value `json:"default,omitzero"`
	Range
	Text
	MaxItems             *int64                                 `json:"maxItems,omitzero"`
	MinItems             *int64                                 `json:"minItems,omitzero"`
	UniqueItems          bool                                   `json:"uniqueItems,omitzero"`
	MultipleOf           *float64                               `json:"multipleOf,omitzero"`
	Enum                 []model.Value                          `json:"enum,omitempty"`
	MaxProperties        *int64                                 `json:"maxProperties,omitzero"`
	MinProperties        *int64                                 `json:"minProperties,omitzero"`
	Required             []string                               `json:"required,omitempty"`
	Items                *Schema                                `json:"items,omitzero"`
	AllOf                []*Schema                              `json:"allOf,omitempty"`
	OneOf                []*Schema                              `json:"oneOf,omitempty"`
	AnyOf                []*Schema                              `json:"anyOf,omitempty"`
	Not                  *Schema                                `json:"not,omitzero"`
	Properties           map[string]*Schema                     `json:"properties,omitempty"`
	AdditionalProperties *Others                                `json:"additionalProperties,omitzero"`
	ExternalDocs         *apiextensionsv1.ExternalDocumentation `json:"externalDocs,omitzero"`
	Example              model.Value                            `json:"example,omitzero"`
	Deprecated           bool                                   `json:"deprecated,omitzero"`
	Discriminator        *Discriminator                         `json:"discriminator,omitzero"`

	// Of draft 7 and its editors.
	DeprecationMessage string        `json:"deprecationMessage,omitzero"`
	EnumDescriptions   []string      `json:"enumDescriptions,omitzero"`
	Examples           []model.Value `json:"examples,omitzero"`
	PropertyNames      *Schema       `json:"propertyNames,omitzero"`
	If                 *Schema       `json:"if,omitzero"`
	Then               *Schema       `json:"then,omitzero"`
	Else               *Schema       `json:"else,omitzero"`

	// Extensions is nil on most schemas; X makes it.
	*Extensions
}

// Range has the bounds of a number. An exclusive bound is a flag in OpenAPI, and the number in draft 7.
type Range struct {
	Maximum          *float64    `json:"maximum,omitzero"`
	ExclusiveMaximum model.Value `json:"exclusiveMaximum,omitzero"`
	Minimum          *float64    `json:"minimum,omitzero"`
	ExclusiveMinimum model.Value `json:"exclusiveMinimum,omitzero"`
}

// Text has the keywords of a string.
type Text struct {
	MaxLength *int64 `json:"maxLength,omitzero"`
	MinLength *int64 `json:"minLength,omitzero"`
	Pattern   string `json:"pattern,omitzero"`
}

// Extensions are those of Kubernetes and of SDK generators.
type Extensions struct {
	XAllOf                 []*Schema                        `json:"x-all-of,omitzero"`
	XDefault               model.Value                      `json:"x-default,omitzero"`
	XDeprecated            bool                             `json:"x-deprecated,omitzero"`
	XDeprecatedReason      string                           `json:"x-deprecated-reason,omitzero"`
	XEnum                  []model.Value                    `json:"x-enum,omitzero"`
	XEnumDescriptions      []string                         `json:"x-enum-descriptions,omitzero"`
	XEnumVarNames          []string                         `json:"x-enum-varnames,omitzero"`
	XExtensibleEnum        []model.Value                    `json:"x-extensible-enum,omitzero"`
	XGoName                string                           `json:"x-go-name,omitzero"`
	XGoType                string                           `json:"x-go-type,omitzero"`
	XEmbeddedResource      bool                             `json:"x-kubernetes-embedded-resource,omitzero"`
	XGroupVersionKind      []*metav1.GroupVersionKind       `json:"x-kubernetes-group-version-kind,omitzero"`
	XIntOrString           bool                             `json:"x-kubernetes-int-or-string,omitzero"`
	XListMapKeys           []string                         `json:"x-kubernetes-list-map-keys,omitzero"`
	XListType              *string                          `json:"x-kubernetes-list-type,omitzero"`
	XMapType               *string                          `json:"x-kubernetes-map-type,omitzero"`
	XPatchMergeKey         string                           `json:"x-kubernetes-patch-merge-key,omitzero"`
	XPatchStrategy         string                           `json:"x-kubernetes-patch-strategy,omitzero"`
	XPreserveUnknownFields bool                             `json:"x-kubernetes-preserve-unknown-fields,omitzero"`
	XSelectableFields      []SelectableField                `json:"x-kubernetes-selectable-fields,omitzero"`
	XValidations           []apiextensionsv1.ValidationRule `json:"x-kubernetes-validations,omitzero"`
	XNullable              bool                             `json:"x-nullable,omitzero"`
	XOgenName              string                           `json:"x-ogen-name,omitzero"`
	XOgenProperties        map[string]OgenProperty          `json:"x-ogen-properties,omitzero"`
}

// A Discriminator says which member of a oneOf each value of a tag stands for.
type Discriminator struct {
	Mapping      map[string]string `json:"mapping"`
	PropertyName string            `json:"propertyName"`
}

// A SelectableField is one that a field selector may name.
type SelectableField struct {
	FieldPath string `json:"fieldPath"`
}

// An OgenProperty gives a field its name in Go.
type OgenProperty struct {
	Name string `json:"name"`
}

// Typed returns a schema that says only the type.
func Typed(name string) *Schema { return &Schema{Type: TypeNames{name}} }

// X returns the extensions, to be written to.
func (s *Schema) X() *Extensions {
	if s.Extensions == nil {
		s.Extensions = &Extensions{}
	}
	return s.Extensions
}

// TypeNames are the value of "type". OpenAPI has only one.
type TypeNames []string

// MarshalJSONTo writes a single name without a list.
func (names TypeNames) MarshalJSONTo(e *jsontext.Encoder) error {
	if len(names) == 1 {
		return e.WriteToken(jsontext.String(names[0]))
	}
	return json.MarshalEncode(e, []string(names))
}

// Others is the value of "additionalProperties": Schema, or else whether any are allowed.
type Others struct {
	Allowed bool
	Schema  *Schema
}

// MarshalJSONTo writes the schema or the flag.
func (o *Others) MarshalJSONTo(e *jsontext.Encoder) error {
	if o.Schema == nil {
		return e.WriteToken(jsontext.Bool(o.Allowed))
	}
	return json.MarshalEncode(e, o.Schema)
}
