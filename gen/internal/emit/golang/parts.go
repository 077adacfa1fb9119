package golang

import (
	"fmt"

	"github.com/dave/jennifer/jen"

	"apigen.dev/apigen/gen/internal/emit/golang/gotype"
	"apigen.dev/apigen/gen/internal/model"
)

// parts returns the definitions other than kinds that the settings give a Validate method or a parser.
func (e *emitter) parts() (parts []*model.Def) {
	if !e.settings.Go.Validate && !e.settings.Go.Parsers {
		return nil
	}
	taken := e.schemaNames()
	for _, def := range e.pkg.Defs {
		t := def.Type
		switch t.Shape.(type) {
		case *model.Struct:
			if e.settings.Go.Validate && gotype.Declared(def) && !gotype.IsAlias(def) && e.kindOf(def) == nil {
				parts = append(parts, def)
			}
		case model.String:
			constrained := hasKeywords(t.Constraints) || t.Constraints.Format != "" || len(e.rules.For(t)) > 0
			isEnum := len(def.Constants) > 0 && t.Enum() != nil // which has a parser already
			if e.settings.Go.Parsers && gotype.Declared(def) && !t.Opaque() && constrained && !isEnum && !taken["Parse"+def.GoName] {
				parts = append(parts, def)
			}
		}
	}
	return parts
}

// emitPart prints what judges a struct or a string apart from any object. rules is nil if it has none.
//
//	func (in *Retention) Validate() field.ErrorList { return partRetention.Validate(in) }
//	func ParseName(s string) (Name, error)          { return wire.ParseString(&partName, s, "Name") }
//
//	var partRetention = wire.Part[Retention]{Schema: schemaRetention, Valid: validRetention, ...}
func (v *validator) emitPart(d *defaulter, def *model.Def, rules jen.Code) {
	t, goName := def.Type, def.GoName
	_, isStruct := t.Shape.(*model.Struct)
	var fields []jen.Code
	if isStruct {
		fields = d.emitPartDefault(def)
	}
	if isStruct && !takesMethod(def, "Validate") {
		return
	}
	name := v.names.New("part", goName)
	if isStruct {
		method(v.out.declare("Validate returns the API server's verdict on this part of a new object, with paths that start here.\n"+
			"It reads an unset field as its default, and changes nothing."), goName, "Validate").
			Params().Qual(gotype.Field, "ErrorList").Block(jen.Return(jen.Id(name).Dot("Validate").Call(jen.Id("in"))))
	} else {
		v.out.declare(fmt.Sprintf("Parse%s returns s if the API server admits it as a %[1]s.", goName)).
			Func().Id("Parse"+goName).Params(jen.Id("s").String()).Params(jen.Id(goName), jen.Error()).
			Block(jen.Return(v.Helper("wire", "ParseString").Call(jen.Op("&").Id(name), jen.Id("s"), jen.Lit(goName))))
	}
	declaration := v.out.declare("")
	fields = append([]jen.Code{gotype.Keyed("Schema", v.table.named(t, goName)), gotype.Keyed("Valid", v.validFunc(def))}, fields...)
	if rules != nil {
		fields = append(fields, gotype.Keyed("Rules", rules))
	}
	declaration.Var().Id(name).Op("=").Add(v.Helper("wire", "Part")).Types(jen.Id(goName)).Add(gotype.Multiline(fields...))
}

// validFunc prints a function that takes a pointer to a value of def.
func (v *validator) validFunc(def *model.Def) jen.Code {
	valid := v.valid(gotype.Var("in", def.Type, true), def.GoName)
	if s, isStruct := def.Type.Shape.(*model.Struct); isStruct && !s.Resource && !valid.IsTrue() {
		return jen.Id(v.function(def.Type, def.GoName))
	}
	return jen.Func().Params(jen.Id("in").Op("*").Id(def.GoName)).Bool().Values(jen.Return(valid.Code()))
}

// emitPartDefault prints the method Default, and returns the fields of a wire.Part that go with it.
func (d *defaulter) emitPartDefault(def *model.Def) (fields []jen.Code) {
	var declaration *jen.Statement
	if takesMethod(def, "Default") {
		declaration = method(d.out.declare("Default sets each unset field that has a default, as the API server would."), def.GoName, "Default").Params()
	}
	var body []jen.Code
	if d.hasDefaultsBelow(def.Type) {
		function := jen.Id(d.function(def.Type, def.GoName))
		body = when(gotype.Compare(jen.Id("in"), "!=", jen.Nil()), jen.Add(function).Call(jen.Id("in")))
		fields = []jen.Code{gotype.Keyed("Copy", d.copyFunc(def)), gotype.Keyed("Default", function)}
	}
	if declaration != nil {
		declaration.Block(body...)
	}
	return fields
}
