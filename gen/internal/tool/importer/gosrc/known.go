package gosrc

import (
	"go/types"
	"reflect"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"apigen.dev/apigen/gen/internal/tool/importer/cuetext"
)

const (
	rawExtension = "k8s.io/apimachinery/pkg/runtime.RawExtension"
	rawMessage   = "encoding/json.RawMessage"
	jsonValue    = "encoding/json/jsontext.Value"
	objectMeta   = metaV1 + ".ObjectMeta"
	typeMeta     = metaV1 + ".TypeMeta"
	listMeta     = metaV1 + ".ListMeta"
)

func fullName(obj *types.TypeName) string {
	if obj.Pkg() == nil {
		return obj.Name()
	}
	return obj.Pkg().Path() + "." + obj.Name()
}

func isNamed(t types.Type, name string) bool {
	named, is := types.Unalias(t).(*types.Named)
	return is && fullName(named.Obj()) == name
}

// known returns the schema of a type that marshals itself in a well-known way. One with a $ref is a
// type of the vocabulary, and admits only what the Go type decodes.
func known(obj *types.TypeName) (schema, bool) {
	vocabulary := func(name string) *string { return cuetext.Ref(cuetext.Vocabulary, name) }
	switch fullName(obj) {
	case metaV1 + ".Time", "time.Time":
		return schema{Ref: vocabulary("Time"), Type: "string", Format: "date-time"}, true
	case metaV1 + ".MicroTime":
		return schema{Type: "string", Format: "date-time", Pattern: microTimePattern()}, true
	case metaV1 + ".Duration":
		return schema{Ref: vocabulary("GoDuration"), Type: "string"}, true
	case "github.com/prometheus/common/model.Duration":
		return schema{Ref: vocabulary("PromDuration"), Type: "string"}, true
	case metaV1 + ".GroupVersion":
		return schema{Type: "string", Pattern: groupVersionPattern}, true
	case "k8s.io/apimachinery/pkg/api/resource.Quantity":
		return schema{Ref: vocabulary("Quantity"), XIntOrString: true}, true
	case "k8s.io/apimachinery/pkg/util/intstr.IntOrString":
		return schema{Ref: vocabulary("IntOrString"), XIntOrString: true}, true
	case rawExtension, metaV1 + ".FieldsV1":
		return schema{Type: "object", XPreserveUnknownFields: new(true)}, true
	case metaV1 + "/unstructured.Unstructured":
		return schema{Type: "object"}, true
	case "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1.JSON", "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1beta1.JSON",
		rawMessage, jsonValue:
		return schema{XPreserveUnknownFields: new(true)}, true
	}
	return schema{}, false
}

// isRawMessage reports whether obj holds any JSON, which controller-gen takes for bytes.
func isRawMessage(obj *types.TypeName) bool {
	return fullName(obj) == rawMessage || fullName(obj) == jsonValue
}

const groupVersionPattern = "^[^/]*(/[^/]*)?$"

func microTimePattern() string {
	return strings.Replace(cuetext.Pattern("#Time"), `(\.[0-9]{1,9})?`, `\.[0-9]{6}`, 1)
}

// spokenFor reports whether apigen itself picks this Go type for the schema that known returns.
func spokenFor(obj *types.TypeName) bool {
	switch fullName(obj) {
	case metaV1 + ".Time", "k8s.io/apimachinery/pkg/api/resource.Quantity", "k8s.io/apimachinery/pkg/util/intstr.IntOrString", rawExtension:
		return true
	}
	return false
}

// isRaw reports whether apigen makes a runtime.RawExtension of s.
func isRaw(s *schema) bool {
	return s.Ref == nil && s.XPreserveUnknownFields != nil && !s.XIntOrString && (s.Type == "" || s.Type == "object") &&
		len(s.Properties)+len(s.AllOf) == 0 && s.AdditionalProperties == nil
}

func isStruct(t types.Type) bool {
	_, is := t.Underlying().(*types.Struct)
	return is
}

// isResource reports whether controller-gen takes obj for a kind.
func isResource(obj *types.TypeName) bool {
	return !obj.IsAlias() && obj.Exported() && embeds(obj.Type(), typeMeta) && embeds(obj.Type(), objectMeta)
}

// isList reports whether obj is the list of some kind.
func isList(obj *types.TypeName) bool {
	return embeds(obj.Type(), listMeta) && embeds(obj.Type(), typeMeta)
}

func embeds(t types.Type, name string) bool {
	if s, is := t.Underlying().(*types.Struct); is {
		for f := range s.Fields() {
			if f.Embedded() && isNamed(f.Type(), name) {
				return true
			}
		}
	}
	return false
}

func hasMethod(t types.Type, name string) bool {
	obj, _, _ := types.LookupFieldOrMethod(t, true, nil, name)
	_, is := obj.(*types.Func)
	return is
}

// A tag is the json tag of a field.
type tag struct {
	name                      string
	given, skipped, inline    bool
	omitEmpty, omitZero, text bool
}

func tagOf(s *types.Struct, i int) tag {
	text, given := reflect.StructTag(s.Tag(i)).Lookup("json")
	name, options, _ := strings.Cut(text, ",")
	has := func(option string) bool { return strings.Contains(","+options+",", ","+option+",") }
	hidden := !s.Field(i).Exported() && !s.Field(i).Embedded()
	return tag{name, given, hidden || text == "-", name == "" || has("inline"), has("omitempty"), has("omitzero"), has("string")}
}

// omit returns the options as @go spells them.
func (t tag) omit() string {
	switch {
	case t.omitEmpty && t.omitZero:
		return "both"
	case t.omitEmpty:
		return "empty"
	case t.omitZero:
		return "zero"
	}
	return "never"
}

// schemaType returns the type that t has in JSON, unless it marshals itself.
func schemaType(t types.Type) string {
	switch t := t.Underlying().(type) {
	case *types.Basic:
		for info, name := range map[types.BasicInfo]string{types.IsBoolean: "boolean", types.IsString: "string", types.IsInteger: "integer", types.IsFloat: "number"} {
			if t.Info()&info != 0 {
				return name
			}
		}
	case *types.Slice:
		if types.Identical(t.Elem(), types.Typ[types.Byte]) {
			return "string"
		}
		return "array"
	case *types.Array:
		return "array"
	case *types.Map, *types.Struct:
		return "object"
	}
	return ""
}

func valuesOf(s *schema) *schema {
	if s.AdditionalProperties == nil {
		return nil
	}
	return s.AdditionalProperties.Schema
}

func itemsOf(s *schema) *schema {
	if s.Items == nil {
		return nil
	}
	return s.Items.Schema
}

func withValues(values schema) *apiextensionsv1.JSONSchemaPropsOrBool {
	return &apiextensionsv1.JSONSchemaPropsOrBool{Allows: true, Schema: &values}
}
