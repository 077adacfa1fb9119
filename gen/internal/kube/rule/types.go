package rule

import (
	"slices"

	"github.com/google/cel-go/common/types"
	apiservercel "k8s.io/apiserver/pkg/cel"

	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/model/release"
)

// TypeOf returns the type that a value of t has in CEL, or nil where rules cannot see it. Objects
// are named after their place, as on the server, so two fields never have one object type.
func TypeOf(t *model.Type, place string) *types.Type {
	if t.Untyped {
		return nil
	}
	switch s := t.Shape.(type) {
	case model.Bool:
		return types.BoolType
	case model.Integer:
		return types.IntType
	case model.Number:
		return types.DoubleType
	case model.String, model.Bytes, model.Time:
		return stringType(t.Constraints.Format)
	case model.Quantity, model.IntOrString:
		return types.DynType
	case model.Any:
		if s.Object || s.Resource {
			return types.NewObjectType(place)
		}
	case *model.Struct:
		return types.NewObjectType(place)
	case *model.List:
		if item := TypeOf(s.Item, place+".@idx"); item != nil {
			return types.NewListType(item)
		}
	case *model.Map:
		if value := TypeOf(s.Value, place+".@elem"); value != nil {
			return types.NewMapType(types.StringType, value)
		}
	}
	return nil
}

func stringType(format string) *types.Type {
	switch format {
	case "byte":
		return types.BytesType
	case "duration":
		return types.DurationType
	case "date", "date-time":
		return types.TimestampType
	}
	return types.StringType
}

// Visible reports whether rules can see values of t. They cannot see JSON of any type.
func Visible(t *model.Type) bool { return TypeOf(t, "") != nil }

// Fields returns the fields that an object has for rules, whether or not they can be named.
func Fields(t *model.Type) []*model.Field {
	switch s := t.Shape.(type) {
	case *model.Struct:
		if s.Meta {
			return slices.DeleteFunc(slices.Clone(s.Fields), func(f *model.Field) bool {
				return f.Name != "name" && f.Name != "generateName"
			})
		}
		return s.Fields
	case model.Any:
		if s.Resource {
			metadata := &model.Struct{Meta: true, Fields: []*model.Field{textField("name"), textField("generateName")}}
			return []*model.Field{textField("apiVersion"), textField("kind"), {Name: "metadata", Type: unconstrained(metadata)}}
		}
	}
	return nil
}

func textField(name string) *model.Field {
	return &model.Field{Name: name, Type: unconstrained(model.String{})}
}

func unconstrained(shape model.Shape) *model.Type {
	return &model.Type{Shape: shape, Constraints: &model.Constraints{}}
}

// Select returns the field that a rule means by t.ident, or nil.
func Select(t *model.Type, ident string) *model.Field {
	name, _ := apiservercel.Unescape(ident)
	if escaped, ok := apiservercel.Escape(name); !ok || escaped != ident && !isKeyword(ident) {
		return nil
	}
	for _, f := range Fields(t) {
		if f.Name == name {
			return f
		}
	}
	return nil
}

func isKeyword(name string) bool {
	escaped, _ := apiservercel.Escape(name)
	return escaped == "__"+name+"__"
}

// A provider tells the checker about objects as it asks for them. The server declares the whole
// schema below self in advance, which for a rule near the root is most of the time that it takes.
type provider struct {
	types.Provider
	cluster release.Release
	objects map[string]*model.Type
	// missed are the fields that were asked for in vain.
	missed []miss
}

type miss struct {
	object *model.Type
	ident  string
}

// declare returns the CEL type of t, and remembers the object in it.
func (p *provider) declare(t *model.Type, place string) *types.Type {
	switch s := t.Shape.(type) {
	case *model.List:
		p.declare(s.Item, place+".@idx")
	case *model.Map:
		p.declare(s.Value, place+".@elem")
	case *model.Struct, model.Any:
		p.objects[place] = t
	}
	return TypeOf(t, place)
}

func (p *provider) FindStructType(name string) (*types.Type, bool) {
	if p.objects[name] == nil {
		return p.Provider.FindStructType(name)
	}
	return types.NewTypeTypeWithParam(types.NewObjectType(name)), true
}

func (p *provider) FindStructFieldType(name, ident string) (*types.FieldType, bool) {
	object := p.objects[name]
	if object == nil {
		return p.Provider.FindStructFieldType(name, ident)
	}
	f := Select(object, ident)
	if f == nil || !Visible(f.Type) || isKeyword(ident) && !p.cluster.Has(release.BareKeywords) {
		p.missed = append(p.missed, miss{object, ident})
		return nil, false
	}
	escaped, _ := apiservercel.Escape(f.Name)
	return &types.FieldType{Type: p.declare(f.Type, name+"."+escaped)}, true
}
