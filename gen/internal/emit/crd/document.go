package crd

import (
	"reflect"
	"slices"
	"strconv"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"apigen.dev/apigen/gen/internal/model"
)

// documentOf returns what crd marshals to, without its status. The schemas are nearly all of it,
// and encoding/json goes over each of them once for every list around it, so they take a short cut.
func documentOf(crd *definition) node {
	frame := *crd
	frame.Spec.Versions = slices.Clone(crd.Spec.Versions)
	for i := range frame.Spec.Versions {
		frame.Spec.Versions[i].Schema = nil
	}
	document := decode([]byte(model.ValueOf(frame))).(map[string]any)
	delete(document, "status")
	c := converter{}
	for i, version := range document["spec"].(map[string]any)["versions"].([]any) {
		version.(map[string]any)["schema"] = map[string]any{"openAPIV3Schema": c.schema(*crd.Spec.Versions[i].Schema.OpenAPIV3Schema)}
	}
	return unstructured(document)
}

// A converter remembers the node of each map of properties, since schemas share those wherever the
// model shares a type.
type converter map[uintptr]node

func (c converter) properties(schemas map[string]props) node {
	key := reflect.ValueOf(schemas).Pointer()
	n, known := c[key]
	if !known {
		n = objectOf(schemas, c.schema)
		c[key] = n
	}
	return n
}

// schema has each keyword that package structural sets, in alphabetical order.
func (c converter) schema(p props) node {
	var m members
	if others := p.AdditionalProperties; others != nil && others.Schema == nil {
		m.add("additionalProperties", literal(strconv.FormatBool(others.Allows)))
	} else if others != nil {
		addPointer(&m, "additionalProperties", others.Schema, c.schema)
	}
	addList(&m, "allOf", p.AllOf, c.schema)
	addList(&m, "anyOf", p.AnyOf, c.schema)
	addPointer(&m, "default", p.Default, rawNode)
	m.addText("description", p.Description)
	addList(&m, "enum", p.Enum, rawNode)
	addPointer(&m, "example", p.Example, rawNode)
	m.addFlag("exclusiveMaximum", p.ExclusiveMaximum)
	m.addFlag("exclusiveMinimum", p.ExclusiveMinimum)
	addPointer(&m, "externalDocs", p.ExternalDocs, marshalled)
	m.addText("format", p.Format)
	if p.Items != nil {
		addPointer(&m, "items", p.Items.Schema, c.schema)
	}
	addPointer(&m, "maxItems", p.MaxItems, integerNode)
	addPointer(&m, "maxLength", p.MaxLength, integerNode)
	addPointer(&m, "maxProperties", p.MaxProperties, integerNode)
	addPointer(&m, "maximum", p.Maximum, floatNode)
	addPointer(&m, "minItems", p.MinItems, integerNode)
	addPointer(&m, "minLength", p.MinLength, integerNode)
	addPointer(&m, "minProperties", p.MinProperties, integerNode)
	addPointer(&m, "minimum", p.Minimum, floatNode)
	addPointer(&m, "multipleOf", p.MultipleOf, floatNode)
	addPointer(&m, "not", p.Not, c.schema)
	m.addFlag("nullable", p.Nullable)
	addList(&m, "oneOf", p.OneOf, c.schema)
	m.addText("pattern", p.Pattern)
	if len(p.Properties) > 0 {
		m.add("properties", c.properties(p.Properties))
	}
	addList(&m, "required", p.Required, str)
	m.addText("title", p.Title)
	m.addText("type", p.Type)
	m.addFlag("x-kubernetes-embedded-resource", p.XEmbeddedResource)
	m.addFlag("x-kubernetes-int-or-string", p.XIntOrString)
	addList(&m, "x-kubernetes-list-map-keys", p.XListMapKeys, str)
	addPointer(&m, "x-kubernetes-list-type", p.XListType, str)
	addPointer(&m, "x-kubernetes-map-type", p.XMapType, str)
	m.addFlag("x-kubernetes-preserve-unknown-fields", p.XPreserveUnknownFields != nil)
	addList(&m, "x-kubernetes-validations", p.XValidations, marshalled)
	return object(m)
}

func rawNode(v apiextensionsv1.JSON) node {
	// Most are the words of an enum, for which a decoder is dear.
	if text, isText := model.Value(v.Raw).Text(); isText {
		return str(text)
	}
	return unstructured(decode(v.Raw))
}

func integerNode(n int64) node { return literal(strconv.FormatInt(n, 10)) }
func floatNode(f float64) node { return literal(string(model.ValueOf(f))) }

// members collects those of an object, and leaves out the empty ones.
type members []node

func (m *members) add(key string, n node) {
	n.key = key
	*m = append(*m, n)
}

func (m *members) addText(key, text string) {
	if text != "" {
		m.add(key, str(text))
	}
}

func (m *members) addFlag(key string, set bool) {
	if set {
		m.add(key, literal("true"))
	}
}

func addPointer[T any](m *members, key string, v *T, convert func(T) node) {
	if v != nil {
		m.add(key, convert(*v))
	}
}

func addList[T any](m *members, key string, items []T, convert func(T) node) {
	if len(items) > 0 {
		m.add(key, array(items, convert))
	}
}
