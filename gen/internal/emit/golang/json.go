package golang

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"apigen.dev/apigen/gen/internal/emit/golang/gotype"
	"apigen.dev/apigen/gen/internal/model"
)

// emitJSON prints json.go, for the structs that tags cannot describe:
//
//	func (in Plugin) MarshalJSON() ([]byte, error) {
//		return wire.Marshal(in.jsonMembers(), in.UnknownFields)
//	}
func (e *emitter) emitJSON(defs []*model.Def) {
	out := e.newSource("json.go")
	for _, def := range defs {
		s, isStruct := def.Type.Shape.(*model.Struct)
		if !isStruct || !needsJSONMethods(s) {
			continue
		}
		unknown, unknownAddr := jen.Nil(), jen.Nil()
		if s.Open {
			unknown = jen.Id("in").Dot(model.UnknownFields)
			unknownAddr = jen.Op("&").Add(unknown)
		}
		members := jen.Id("in").Dot("jsonMembers").Call()
		out.declare("MarshalJSON implements json.Marshaler.").
			Func().Params(jen.Id("in").Id(def.GoName)).Id("MarshalJSON").Params().Params(jen.Index().Byte(), jen.Error()).
			Block(jen.Return(e.Helper("wire", "Marshal").Call(members, unknown)))
		var after []jen.Code
		if s.Supplies {
			after = append(after, jen.Defer().Id("in").Dot(supplyMethod).Call())
		}
		method(out.declare("UnmarshalJSON implements json.Unmarshaler."), def.GoName, "UnmarshalJSON").
			Params(jen.Id("data").Index().Byte()).Error().
			Block(append(after, jen.Return(e.Helper("wire", "Unmarshal").Call(jen.Id("data"), members, unknownAddr)))...)
		method(out.declare(""), def.GoName, "jsonMembers").Params().Index().Add(e.Helper("wire", "Member")).
			Block(jen.Return(jen.Index().Add(e.Helper("wire", "Member"), gotype.Multiline(e.members(def.Type, s)...))))
	}
}

// method starts a method with the receiver "in *receiver".
func method(declaration *jen.Statement, receiver, name string) *jen.Statement {
	return declaration.Func().Params(jen.Id("in").Op("*").Id(receiver)).Id(name)
}

func (e *emitter) members(t *model.Type, s *model.Struct) (members []jen.Code) {
	in := gotype.Var("in", t, true)
	for _, f := range slices.Concat(s.Fields, s.Omitted) {
		f = new(*f)
		f.Go.ZeroIsUnset = false // it is the server that drops such a zero
		member := []jen.Code{gotype.Keyed("Name", gotype.Text(f.Name)), gotype.Keyed("Value", jen.Op("&").Add(in.Field(f).Raw()))}
		if marshalled := e.Marshalled(in, f); !marshalled.IsTrue() {
			member = append(member, gotype.Keyed("Omit", marshalled.Not().Code()))
		}
		if f.Go.Absent != "" {
			member = append(member, gotype.Keyed("Absent", jen.Op("&").Id("in").Dot(f.Go.Absent)))
		}
		if f.Go.Supplied != "" {
			member = append(member, gotype.Keyed("Supplied", jen.Op("&").Id("in").Dot(f.Go.Supplied)))
		}
		members = append(members, jen.Values(member...))
	}
	return members
}

// needsJSONMethods is also true of a struct that embeds such a one, whose methods would be promoted.
func needsJSONMethods(s *model.Struct) bool {
	return s.Open || s.Supplies || embedsTwice(s) ||
		slices.ContainsFunc(slices.Concat(s.Fields, s.Omitted), func(f *model.Field) bool { return !gotype.FitsTag(f.Name) || f.Go.Absent+f.Go.Supplied != "" }) ||
		slices.ContainsFunc(s.GoEmbeds, func(embed *model.Def) bool {
			inner, isStruct := embed.Origin().Type.Shape.(*model.Struct)
			return isStruct && needsJSONMethods(inner)
		})
}

// embedsTwice reports whether two embedded structs have one field, which encoding/json would drop from both.
func embedsTwice(s *model.Struct) bool {
	seen := map[string]bool{}
	for _, embed := range s.GoEmbeds {
		inner, isStruct := embed.Origin().Type.Shape.(*model.Struct)
		for i := 0; isStruct && i < len(inner.Fields); i++ {
			name := inner.Fields[i].Name
			if f := s.Field(name); seen[name] && f != nil && f.Go.Embed != nil {
				return true
			}
			seen[name] = true
		}
	}
	return false
}
