package apischema

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"apigen.dev/apigen/gen/internal/model"
)

// Types supplies the types that the model lacks or only sketches, because the server owns them. Each
// is made once, so it has one Identity. A Types is not safe for concurrent use.
type Types struct {
	reflected map[reflect.Type]*model.Type
	metadata  map[model.Identity]*model.Type
	enums     map[*model.Constraints]*model.Constraints
}

// NewTypes returns a Types.
func NewTypes() *Types {
	return &Types{map[reflect.Type]*model.Type{}, map[model.Identity]*model.Type{}, map[*model.Constraints]*model.Constraints{}}
}

// Root returns the type of a kind, with the one apiVersion and kind that the server takes.
func Root(k *model.Kind) *model.Type {
	root := *k.Def.Type.Shape.(*model.Struct)
	root.Fields = slices.Clone(root.Fields)
	for i, f := range root.Fields {
		value, fixed := map[string]string{"apiVersion": k.Def.Package.APIVersion(), "kind": k.Resource.Kind}[f.Name]
		if !fixed {
			continue
		}
		t := Plain(model.String{}, metav1.TypeMeta{}.SwaggerDoc()[f.Name])
		t.Constraints.Enum = []model.EnumValue{{Value: model.ValueOf(value)}}
		root.Fields[i] = &model.Field{Name: f.Name, Type: t, Required: true, Go: f.Go}
	}
	t := *k.Def.Type
	t.Shape, t.Default = &root, ""
	if k.Deprecated && t.Deprecated == "" {
		t.Deprecated = k.DeprecationWarning
		if t.Deprecated == "" {
			t.Deprecated = fmt.Sprintf("use another version of %s.", k.Resource.Kind)
		}
	}
	return &t
}

// Resolve returns the type that a document describes in t's place. That is t itself, except for the
// metadata of a resource, which has all of ObjectMeta's fields, for an unrolled copy of a recursive
// definition, which is that definition, for a nullable enum, and for a value of no stated type.
func (ts *Types) Resolve(t *model.Type) *model.Type {
	if t.Untyped && t.Opaque() {
		return &model.Type{Pos: t.Pos, Shape: model.Any{}, Constraints: &model.Constraints{}, Nullable: t.Nullable, Notes: t.Notes, Default: t.Default}
	}
	s, ok := t.Shape.(*model.Struct)
	if !ok || !s.Meta && !s.Unrolled {
		return ts.nullableEnum(t)
	}
	target := t.Def.Type
	if s.Meta {
		target = ts.objectMeta(t, s)
	}
	resolved := *t
	resolved.Def, resolved.Shape, resolved.Constraints = target.Def, target.Shape, target.Constraints
	if resolved.Doc == "" {
		resolved.Doc = target.Doc
	}
	return &resolved
}

// nullableEnum returns a plain enum that lists null. The server refuses null beside "enum", so the
// model has such an enum as the only branch of an anyOf, where no SDK or editor would find it.
func (ts *Types) nullableEnum(t *model.Type) *model.Type {
	i := slices.IndexFunc(t.Constraints.Logic, model.Logic.HoldsEnum)
	if i < 0 || !t.Nullable || t.Constraints.Enum != nil {
		return t
	}
	if ts.enums[t.Constraints] == nil {
		c := *t.Constraints
		c.Enum = append(slices.Clip(c.Logic[i].Branches[0].Enum), model.EnumValue{Value: model.Null})
		c.Logic = slices.Delete(slices.Clone(c.Logic), i, i+1)
		ts.enums[t.Constraints] = &c
	}
	resolved := *t
	resolved.Constraints = ts.enums[t.Constraints]
	return &resolved
}

// objectMeta lays the fields that the author constrains over those that the server knows.
func (ts *Types) objectMeta(t *model.Type, s *model.Struct) *model.Type {
	if known, ok := ts.metadata[t.Identity()]; ok {
		return known
	}
	meta := ts.Of(reflect.TypeFor[metav1.ObjectMeta]())
	fields := slices.Clone(meta.Shape.(*model.Struct).Fields)
	narrowed := !reflect.ValueOf(*t.Constraints).IsZero()
	for i, f := range fields {
		if own := s.Field(f.Name); own != nil && !own.Implicit {
			fields[i], narrowed = own, true
		}
	}
	if narrowed {
		meta = &model.Type{Pos: t.Pos, Def: meta.Def, Shape: &model.Struct{Fields: fields}, Constraints: t.Constraints, Notes: meta.Notes}
	}
	ts.metadata[t.Identity()] = meta
	return meta
}

// Plain returns a type without a name or constraints.
func Plain(shape model.Shape, doc string) *model.Type {
	return &model.Type{Shape: shape, Constraints: &model.Constraints{}, Notes: model.Notes{Doc: doc}}
}

// Define gives t a name, in no package.
func Define(name string, t *model.Type) *model.Type {
	t.Def = &model.Def{Name: name, GoName: name, Type: t}
	return t
}

// Of returns the type of what one of Kubernetes' own Go types marshals to, with its SwaggerDoc.
func (ts *Types) Of(goType reflect.Type) *model.Type {
	switch goType {
	case reflect.TypeFor[metav1.Time]():
		t := Plain(model.Time{}, "")
		// Go clients send an unset time as null.
		t.Constraints.Format, t.Nullable = "date-time", true
		return t
	case reflect.TypeFor[metav1.FieldsV1]():
		return Plain(model.Any{Object: true}, "")
	}
	switch goType.Kind() {
	case reflect.Pointer:
		return ts.Of(goType.Elem())
	case reflect.Bool:
		return Plain(model.Bool{}, "")
	case reflect.Int32, reflect.Int64:
		return Plain(model.Integer{Go: goType.Kind().String()}, "")
	case reflect.String:
		return Plain(model.String{}, "")
	case reflect.Slice:
		return Plain(&model.List{Item: ts.Of(goType.Elem())}, "")
	case reflect.Map:
		return Plain(&model.Map{Key: ts.Of(goType.Key()), Value: ts.Of(goType.Elem())}, "")
	}
	t, known := ts.reflected[goType]
	if !known {
		t = Define(goType.Name(), Plain(&model.Struct{Fields: ts.fields(goType)}, swaggerDoc(goType)[""]))
		ts.reflected[goType] = t
	}
	return t
}

func (ts *Types) fields(goType reflect.Type) (fields []*model.Field) {
	docs := swaggerDoc(goType)
	for f := range goType.Fields() {
		name, options, _ := strings.Cut(f.Tag.Get("json"), ",")
		if name == "" {
			fields = append(fields, ts.fields(f.Type)...)
			continue
		}
		t := *ts.Of(f.Type)
		t.Doc = docs[name]
		fields = append(fields, &model.Field{Name: name, Type: &t, Required: options == "", Go: model.GoField{Name: f.Name}})
	}
	return fields
}

func swaggerDoc(goType reflect.Type) map[string]string {
	if documented, ok := reflect.Zero(goType).Interface().(interface{ SwaggerDoc() map[string]string }); ok {
		return documented.SwaggerDoc()
	}
	return nil
}
