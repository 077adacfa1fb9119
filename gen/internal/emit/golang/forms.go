package golang

import (
	"fmt"

	"github.com/dave/jennifer/jen"

	"apigen.dev/apigen/gen/internal/emit/golang/gotype"
	"apigen.dev/apigen/gen/internal/model"
)

// formsStruct prints the type of a value that has several forms. It holds JSON, so that it reads
// whatever is stored and writes it back as it was.
func formsStruct() *jen.Statement {
	return jen.Struct(gotype.Comment("Raw is the value as JSON. Nil is null.").Id("Raw").Index().Byte())
}

// emitForms prints forms.go:
//
//	func (in *Source) AsString() (string, bool)
//	func (in *Source) SetString(value string)
//	func (in *Source) AsObject() (SourceObject, bool)
//	func (in *Source) SetObject(value SourceObject) error
func (e *emitter) emitForms(defs []*model.Def) {
	out := e.newSource("forms.go")
	for _, def := range defs {
		if def.Type.Forms() == nil {
			continue
		}
		name, raw := def.GoName, jen.Id("in").Dot("Raw")
		for _, form := range def.Type.Forms().Types {
			e.emitAccessors(out, name, form)
		}
		out.declare("MarshalJSON implements json.Marshaler.").
			Func().Params(jen.Id("in").Id(name)).Id("MarshalJSON").Params().Params(jen.Index().Byte(), jen.Error()).
			Block(jen.Return(e.Helper("wire", "OrNull").Call(raw), jen.Nil()))
		method(out.declare("UnmarshalJSON implements json.Unmarshaler. It takes any JSON."), name, "UnmarshalJSON").
			Params(jen.Id("data").Index().Byte()).Error().
			Block(jen.Add(raw).Op("=").Qual("slices", "Clone").Call(jen.Id("data")), jen.Return(jen.Nil()))
		copier{emitter: e, out: out}.emitStruct(name, []jen.Code{jen.Id("out").Dot("Raw").Op("=").Qual("slices", "Clone").Call(raw)})
	}
}

func (e *emitter) emitAccessors(out *source, name string, form *model.Type) {
	suffix, words, jsonType := formWords(form)
	arguments := []jen.Code{jen.Id("in").Dot("Raw"), e.Helper("wire", jsonType), gotype.Text("")}
	doc := fmt.Sprintf("As%s returns the value if it is %s.", suffix, words)
	if defaults := form.Defaulted("{}"); jsonType == "Object" && defaults != "{}" {
		arguments[2], doc = gotype.Text(string(defaults)), doc+" Its unset fields have their defaults."
	}
	method(out.declare(doc), name, "As"+suffix).Params().Params(jen.Id("value").Add(e.Type(form)), jen.Id("ok").Bool()).Block(
		jen.If(jen.Id("in == nil")).Block(jen.Return(jen.Id("value"), jen.False())),
		jen.Return(e.Helper("wire", "Form").Types(e.Type(form)).Call(arguments...)))

	set := e.Helper("wire", "SetForm").Call(jen.Op("&").Id("in").Dot("Raw"), e.Helper("wire", jsonType), jen.Id("value"))
	setter := method(out.declare(fmt.Sprintf("Set%s makes the value %s.", suffix, words)), name, "Set"+suffix).Params(jen.Id("value").Add(e.Type(form)))
	if _, isFloat := form.Shape.(model.Number); isComparable(form) && !isFloat {
		setter.Block(jen.Id("_").Op("=").Add(set).Comment("such a value always marshals"))
	} else {
		setter.Error().Block(jen.Return(set))
	}
}

// formWords returns the end of a form's method names, its name in a sentence, and its type in package wire.
func formWords(form *model.Type) (suffix, words, jsonType string) {
	switch form.Shape.(type) {
	case model.Bool:
		return "Bool", "true or false", "Boolean"
	case model.Integer:
		return "Int", "an integer", "Integer"
	case model.Number:
		return "Number", "a number", "Number"
	case model.String, model.Time, model.Bytes:
		return "String", "a string", "String"
	case *model.List:
		return "List", "a list", "Array"
	}
	return "Object", "an object", "Object"
}
