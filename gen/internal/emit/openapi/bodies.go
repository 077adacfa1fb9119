package openapi

import (
	"fmt"
	"reflect"
	"slices"

	autoscalingv1 "k8s.io/api/autoscaling/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"apigen.dev/apigen/gen/internal/emit/apischema"
	"apigen.dev/apigen/gen/internal/model"
)

// bodies are the types of the requests and responses that all kinds share.
type bodies struct {
	status, deleteOptions, deleteResult, scale *model.Type
	// patch is a merge patch or an applied configuration, and anyPatch may be a jsonPatch too.
	patch, jsonPatch, anyPatch *model.Type
}

func bodiesOf(c *catalog) bodies {
	text := func(doc string) *model.Type { return apischema.Plain(model.String{}, doc) }
	op := enumOf("What to do at the path.", "add", "remove", "replace", "move", "copy", "test")
	step := object("JSONPatchOperation", "One step of a JSON Patch.",
		&model.Field{Name: "op", Type: op, Required: true},
		&model.Field{Name: "path", Type: text("A JSON Pointer into the object."), Required: true},
		&model.Field{Name: "from", Type: text("A JSON Pointer to what is moved or copied.")},
		&model.Field{Name: "value", Type: apischema.Plain(model.Any{}, "What is added, put in place or tested for.")})
	// The server's own document says Status, which an SDK then fails to decode.
	deleteResult := object("DeleteResult", "A Status, or the object itself while a finalizer holds it. The kind says which.",
		fieldsOf[metav1.TypeMeta](c.types)...)
	deleteResult.Shape.(*model.Struct).Open = true

	define := func(name string, shape model.Shape, doc string) *model.Type {
		return c.supply(apischema.Define(name, apischema.Plain(shape, doc)))
	}
	b := bodies{
		status:        builtin[metav1.Status](c),
		deleteOptions: builtin[metav1.DeleteOptions](c),
		scale:         builtin[autoscalingv1.Scale](c),
		deleteResult:  c.supply(deleteResult),
		patch:         define("Patch", model.Any{Object: true}, "The part of an object to merge (RFC 7386) or to apply."),
		jsonPatch:     define("JSONPatch", &model.List{Item: step}, "Steps that change an object (RFC 6902)."),
		anyPatch:      define("AnyPatch", model.Any{}, "An object to merge or to apply, or the steps of a JSON Patch, as the content type says."),
	}
	c.of(op).closed = true
	c.of(b.scale).gvk = &scaleKind
	return b
}

var scaleKind = metav1.GroupVersionKind{Group: autoscalingv1.GroupName, Version: "v1", Kind: "Scale"}

func listOf(types *apischema.Types, k servedKind) *model.Type {
	items := apischema.Plain(&model.List{Item: k.object}, "")
	list := object(k.ListGoName, fmt.Sprintf("%s is a list of %s objects.", k.Resource.ListKind, k.Resource.Kind), append(fieldsOf[metav1.TypeMeta](types),
		&model.Field{Name: "metadata", Type: types.Of(reflect.TypeFor[metav1.ListMeta]())},
		&model.Field{Name: "items", Type: items, Required: true})...)
	list.Def.Package = k.Def.Package
	return list
}

func object(name, doc string, fields ...*model.Field) *model.Type {
	return apischema.Define(name, apischema.Plain(&model.Struct{Fields: fields}, doc))
}

func enumOf(doc string, values ...string) *model.Type {
	t := apischema.Plain(model.String{}, doc)
	for _, v := range values {
		t.Constraints.Enum = append(t.Constraints.Enum, model.EnumValue{Value: model.ValueOf(v)})
	}
	return t
}

// fieldsOf returns a list that the caller may append to.
func fieldsOf[T any](types *apischema.Types) []*model.Field {
	return slices.Clip(types.Of(reflect.TypeFor[T]()).Shape.(*model.Struct).Fields)
}
