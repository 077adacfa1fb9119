package golang

import (
	"maps"
	"slices"

	"github.com/dave/jennifer/jen"

	"apigen.dev/apigen/gen/internal/golang/gotype"
	"apigen.dev/apigen/gen/internal/model"
)

// literal prints v as a value of t's Go type, or as a pointer to one. What has no plain literal is
// decoded from its JSON.
func (e *emitter) literal(t *model.Type, pointer bool, v model.Value) *jen.Statement {
	var code *jen.Statement
	if !t.Opaque() && v != model.Null {
		code = e.plainLiteral(t, v)
	}
	if code == nil {
		return e.Check("FromJSON").Types(e.Pointer(pointer, t)).Call(gotype.Text(string(v)))
	}
	if !pointer {
		return code
	}
	switch t.Shape.(type) {
	case *model.Struct, *model.List, *model.Map:
		return jen.Op("&").Add(code)
	case model.Quantity, model.IntOrString:
	default:
		if _, isText := v.Text(); enumConstant(t, v) == "" && (gotype.Named(t) || !isText && v != "true" && v != "false") {
			return e.Check("Ptr").Types(e.Type(t)).Call(code)
		}
	}
	return e.Check("Ptr").Call(code)
}

func (e *emitter) plainLiteral(t *model.Type, v model.Value) *jen.Statement {
	text, isText := v.Text()
	switch s := t.Shape.(type) {
	case model.Bool, model.Integer, model.Number, model.String:
		if name := enumConstant(t, v); name != "" {
			return jen.Qual(e.Path(t.Def.Origin().Package.GoDir), name)
		}
		return constant(v)
	case model.Quantity:
		if !isText {
			text = string(v)
		}
		return jen.Qual(gotype.Resource, "MustParse").Call(jen.Lit(text))
	case model.IntOrString:
		if isText {
			return jen.Qual(gotype.IntStr, "FromString").Call(constant(v))
		}
		return jen.Qual(gotype.IntStr, "FromInt32").Call(constant(v))
	case *model.List:
		items, _ := v.List()
		var elements []jen.Code
		for _, item := range items {
			elements = append(elements, e.literal(s.Item, s.Pointers, item))
		}
		return e.Type(t).Add(listOf(elements))
	case *model.Map:
		entries, _ := v.Object()
		var elements []jen.Code
		for _, key := range slices.Sorted(maps.Keys(entries)) {
			elements = append(elements, gotype.Text(key).Op(":").Add(e.literal(s.Value, s.Pointers, entries[key])))
		}
		return e.Type(t).Add(listOf(elements))
	case *model.Struct:
		return e.structLiteral(t, s, v)
	}
	return nil
}

// structLiteral returns nil where v has a field that a literal cannot name.
func (e *emitter) structLiteral(t *model.Type, s *model.Struct, v model.Value) *jen.Statement {
	entries, _ := v.Object()
	var elements []jen.Code
	for _, f := range ownFields(s) {
		if value, found := entries[f.Name]; found {
			elements = append(elements, keyed(f.Go.Name, e.literal(f.Type, f.Go.Pointer, value)))
		}
	}
	if len(elements) < len(entries) {
		return nil
	}
	return e.Type(t).Add(multiline(elements...))
}

// enumConstant returns the name of the typed constant that has the value v, or "".
func enumConstant(t *model.Type, v model.Value) string {
	if gotype.Named(t) {
		for _, c := range t.Def.Origin().Constants {
			if c.Value == v {
				return c.GoName
			}
		}
	}
	return ""
}
