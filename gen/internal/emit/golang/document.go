package golang

import (
	"github.com/dave/jennifer/jen"

	"apigen.dev/apigen/gen/internal/emit/golang/gotype"
	"apigen.dev/apigen/gen/internal/model"
)

// emitDocument prints the parser of a document, whose rules may be nil:
//
//	func ParseConfig(data []byte) (*Config, error) {
//		return wire.ParseStandalone[Config](data, "Config", schemaConfig, rulesConfig)
//	}
func (s *supplier) emitDocument(def *model.Def, table *table, rules jen.Code) {
	name := "Parse" + def.GoName
	if s.schemaNames()[name] {
		s.findings.Errorf(def.Pos, "go-name-taken", "the Go name %s is needed for the parser of %s; rename what has it with @go(Name)", name, def.GoName)
	}
	if rules == nil {
		rules = jen.Nil()
	}
	parse := s.Helper("wire", "ParseStandalone").Types(jen.Id(def.GoName)).Call(jen.Id("data"), jen.Lit(def.Name), table.named(def.Type, def.GoName), rules)
	body := []jen.Code{jen.Return(parse)}
	if supply := s.inside(gotype.Var("in", def.Type, true), def.GoName, 0); supply != nil {
		results := jen.List(jen.Id("in"), jen.Err())
		body = []jen.Code{jen.Add(results).Op(":=").Add(parse), jen.If(jen.Err().Op("==").Nil()).Block(supply...), jen.Return(results)}
	}
	s.validator.out.declare(name+" reads one YAML or JSON document, and returns it with its defaults. It refuses unknown\n"+
		"fields and invalid values, with an error that names each. An empty file stands for {}.").
		Func().Id(name).Params(jen.Id("data").Index().Byte()).Params(jen.Op("*").Id(def.GoName), jen.Error()).Block(body...)
}
