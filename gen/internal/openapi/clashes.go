package openapi

import (
	"go/token"
	"slices"
	"strings"

	"k8s.io/kube-openapi/pkg/validation/spec"

	"apigen.dev/apigen/gen/internal/apischema"
	"apigen.dev/apigen/gen/internal/goname"
	"apigen.dev/apigen/gen/internal/model"
)

// Generators of Go derive names of their own, and stop where two come out alike. This file finds
// those places and names them, in the extensions that the generators read. Other places get none.

// avoidInventedName renames a map, union or enum that is written in place, which ogen names after
// that place, if the name is taken. A map of structs always is: they have the place's name too.
func (p *printer) avoidInventedName(s *spec.Schema, t *model.Type, place string) {
	switch t.Shape.(type) {
	case *model.Map, model.Any:
	default:
		if len(t.Constraints.Enum) == 0 {
			return
		}
	}
	if p.swagger {
		return
	}
	taken := p.invented.Has(place)
	if name := p.invented.Claim(place, place+"Value"); taken {
		s.AddExtension("x-ogen-name", name)
	}
}

// avoidConstantNames renames an enum one of whose constants would have the name of a type. ogen
// does not read x-enum-varnames.
func (p *printer) avoidConstantNames(s *spec.Schema, c *component) {
	clashes := slices.ContainsFunc(c.t.Constraints.Enum, func(e model.EnumValue) bool {
		return p.catalog.typeNames.Has(c.name + valueName(e.Value))
	})
	if clashes && !p.swagger {
		s.AddExtension("x-ogen-name", p.invented.Claim(c.name+"Enum"))
	}
}

// methods are what ogen, oapi-codegen and go-swagger declare on a struct.
var methods = []string{
	"AdditionalProperties", "AdditionalProps", "ContextValidate", "Decode", "Encode",
	"MarshalBinary", "MarshalJSON", "UnmarshalBinary", "UnmarshalJSON", "Validate",
}

// avoidFieldNames names each field whose Go name is not obvious, or would be that of an earlier field
// or of a method.
func (p *printer) avoidFieldNames(s *spec.Schema, st *model.Struct, place string) {
	scope := apischema.Scope{}
	for _, method := range methods {
		scope.Claim(method)
	}
	if st.Open {
		scope.Claim("Get")
		scope.Claim("Set")
	}
	for _, f := range st.Fields {
		scope.Claim("Get" + f.Name)
		scope.Claim("Set" + f.Name)
	}
	renamed := map[string]map[string]string{}
	for _, f := range st.Fields {
		plain := goname.Exported(f.Name)
		obvious := !scope.Has(plain) && token.IsIdentifier(strings.NewReplacer("-", "", ".", "").Replace("x"+f.Name)) && plain == goname.Suffix(f.Name)
		name := scope.Claim(plain, plain+"Field")
		if obvious {
			continue
		}
		renamed[f.Name] = map[string]string{"name": name}
		s.Properties[f.Name] = p.withGoName(s.Properties[f.Name], f, name, place)
	}
	if len(renamed) > 0 && !p.swagger {
		s.AddExtension("x-ogen-properties", renamed)
	}
}

// withGoName names a field. A reference can have no extension beside it.
func (p *printer) withGoName(s spec.Schema, f *model.Field, name, place string) spec.Schema {
	if _, isRef := s.ExtraProps["$ref"]; isRef && p.swagger {
		s = p.schema(p.catalog.resolved[f.Type], place+name)
	} else if isRef {
		s = *spec.ComposedSchema(s)
	}
	s.AddExtension("x-go-name", name)
	return s
}
