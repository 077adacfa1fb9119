package golang

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"

	"apigen.dev/apigen/gen/internal/emit/golang/gotype"
	"apigen.dev/apigen/gen/internal/model"
)

// emitConstants prints the constants of a definition, and the functions of a named enum:
//
//	const PolicyAllow Policy = "Allow"
//	func PolicyValues() []Policy
//	func ParsePolicy(s string) (Policy, error)
func emitConstants(out *source, def *model.Def, place string) {
	if len(def.Constants) == 0 {
		return
	}
	named := gotype.Declared(def)
	doc, constantType := "The values of "+cmp.Or(place, def.GoName)+".", jen.Null()
	if named {
		doc, constantType = "The values of "+def.GoName+".", jen.Id(def.GoName)
	}
	out.declare(doc).Const().DefsFunc(func(g *jen.Group) {
		for _, c := range def.Constants {
			g.Add(gotype.Comment(c.Doc)).Id(c.GoName).Add(constantType).Op("=").Add(constant(c.Value))
		}
	})
	if values := enumConstants(def); named && len(values) > 0 {
		emitEnumFunctions(out, def.GoName, values)
	}
}

// placesOf names the field in which each inline definition was written, as in "Port.Protocol".
func placesOf(defs []*model.Def) map[*model.Def]string {
	places := map[*model.Def]string{}
	for _, def := range defs {
		s, isStruct := def.Type.Shape.(*model.Struct)
		if !isStruct {
			continue
		}
		for _, f := range s.Fields {
			for t := f.Type; t != nil && t.GoDef() == nil; t, _ = gotype.Element(t) {
				places[t.Def] = cmp.Or(places[t.Def], def.GoName+"."+f.Go.Name)
			}
		}
	}
	return places
}

// enumConstants returns one constant for each value of the definition's enum. One without a name stands
// for its literal.
func enumConstants(def *model.Def) (values []model.Constant) {
	for _, allowed := range def.Type.Enum() {
		if i := slices.IndexFunc(def.Constants, func(c model.Constant) bool { return c.Value == allowed.Value }); i >= 0 {
			values = append(values, model.Constant{GoName: constantName(def, def.Constants[i]), Value: allowed.Value})
		} else if _, isNumber := def.Type.Shape.(model.Number); !isNumber && def.Type.Shape != (model.Bool{}) {
			values = append(values, model.Constant{Value: allowed.Value})
		}
	}
	return values
}

func emitEnumFunctions(out *source, name string, values []model.Constant) {
	var constants, cases []jen.Code
	var spellings []string
	for _, c := range values {
		text, isText := c.Value.Text()
		if !isText {
			text = string(c.Value)
		}
		value := jen.Id(c.GoName)
		if c.GoName == "" {
			value = constant(c.Value)
		}
		constants = append(constants, value)
		cases = append(cases, jen.Case(gotype.Text(text)).Block(jen.Return(value, jen.Nil())))
		spellings = append(spellings, string(c.Value))
	}
	zero := jen.Lit(0)
	if _, isText := values[0].Value.Text(); isText {
		zero = jen.Lit("")
	}
	refusal := "%q is not a valid " + name + "; use one of " + strings.ReplaceAll(strings.Join(spellings, ", "), "%", "%%")

	out.declare(fmt.Sprintf("%sValues returns every %s, in the order of the schema.", name, name)).
		Func().Id(name + "Values").Params().Index().Id(name).Block(jen.Return(jen.Index().Id(name).Add(listOf(constants))))
	out.declare(fmt.Sprintf("Parse%s returns the %s whose text is exactly s.", name, name)).
		Func().Id("Parse"+name).Params(jen.Id("s").String()).Params(jen.Id(name), jen.Error()).Block(
		jen.Switch(jen.Id("s")).Block(cases...),
		jen.Return(zero, jen.Qual("fmt", "Errorf").Call(gotype.Text(refusal), jen.Id("s"))),
	)
}

// constant prints a string, a number or a boolean.
func constant(v model.Value) *jen.Statement {
	if text, ok := v.Text(); ok {
		return gotype.Text(text)
	}
	return jen.Id(string(v))
}

// listOf prints the elements of a composite literal, on one line if they are few.
func listOf(elements []jen.Code) *jen.Statement {
	if len(elements) > 5 {
		return gotype.Multiline(elements...)
	}
	return jen.Values(elements...)
}
