package golang

import (
	"maps"
	"slices"

	"github.com/dave/jennifer/jen"

	"apigen.dev/apigen/gen/internal/emit/golang/gotype"
	"apigen.dev/apigen/gen/internal/model"
)

// literal prints v as a value of t's Go type, or as a pointer to one. What has no plain literal is
// decoded from its JSON.
func (e *emitter) literal(t *model.Type, pointer bool, v model.Value) *jen.Statement {
	code := e.plainLiteral(t, v)
	switch {
	case code == nil:
		return e.Check("FromJSON").Types(e.Pointer(pointer, t)).Call(gotype.Text(string(v)))
	case isComposite(t) && pointer:
		return jen.Op("&").Add(e.Type(t), code)
	case isComposite(t):
		return e.Type(t).Add(code)
	case !pointer:
		return code
	}
	_, isNumber := v.Number()
	if isComparable(t) && enumConstant(t, v) == "" && (isNumber || gotype.Named(t)) {
		return e.Check("Ptr").Types(e.Type(t)).Call(code) // the constant's own type would be another
	}
	return e.Check("Ptr").Call(code)
}

// element is literal for an element of a list or map, where Go lets a composite leave out its type.
func (e *emitter) element(t *model.Type, pointer bool, v model.Value) *jen.Statement {
	if isComposite(t) {
		if code := e.plainLiteral(t, v); code != nil {
			return code
		}
	}
	return e.literal(t, pointer, v)
}

func isComposite(t *model.Type) bool {
	switch t.Shape.(type) {
	case *model.Struct, *model.List, *model.Map:
		return true
	}
	return false
}

// plainLiteral prints only the braces of a composite, and returns nil where there is no literal.
func (e *emitter) plainLiteral(t *model.Type, v model.Value) *jen.Statement {
	if t.Opaque() || v == model.Null {
		return nil
	}
	text, isText := v.Text()
	switch s := t.Shape.(type) {
	case model.Bool, model.Integer, model.Number, model.String:
		if name := enumConstant(t, v); name != "" {
			return jen.Qual(e.Package(t.Def.Origin().Package), name)
		}
		return constant(v)
	case model.Quantity:
		if !isText {
			text = string(v)
		}
		return jen.Qual(gotype.Resource, "MustParse").Call(jen.Lit(text))
	case model.IntOrString:
		from := jen.Qual(gotype.IntStr, "FromInt32").Call(constant(v))
		if isText {
			from = jen.Qual(gotype.IntStr, "FromString").Call(constant(v))
		}
		if def := t.GoDef(); def != nil && def.Origin().Binding != nil {
			return e.Type(t).Call(from)
		}
		return from
	case *model.List:
		items, _ := v.List()
		var elements []jen.Code
		for _, item := range items {
			elements = append(elements, e.element(s.Item, s.Pointers, item))
		}
		return listOf(elements)
	case *model.Map:
		entries, _ := v.Object()
		var elements []jen.Code
		for _, key := range slices.Sorted(maps.Keys(entries)) {
			elements = append(elements, gotype.Text(key).Op(":").Add(e.element(s.Value, s.Pointers, entries[key])))
		}
		return listOf(elements)
	case *model.Struct:
		return e.structLiteral(s, v)
	}
	return nil
}

// structLiteral returns nil where v has a field that a literal cannot name.
func (e *emitter) structLiteral(s *model.Struct, v model.Value) *jen.Statement {
	entries, _ := v.Object()
	var elements []jen.Code
	for _, f := range ownFields(s) {
		if value, found := entries[f.Name]; found {
			elements = append(elements, gotype.Keyed(f.Go.Name, e.literal(f.Type, f.Go.Pointer, value)))
		} else if f.Go.Absent != "" {
			return nil
		}
	}
	if len(elements) < len(entries) {
		return nil
	}
	return gotype.Multiline(elements...)
}

// enumConstant returns the name of the typed constant that has the value v, or "".
func enumConstant(t *model.Type, v model.Value) string {
	if gotype.Named(t) {
		for _, c := range t.Def.Origin().Constants {
			if c.Value == v {
				return constantName(t.Def.Origin(), c)
			}
		}
	}
	return ""
}
