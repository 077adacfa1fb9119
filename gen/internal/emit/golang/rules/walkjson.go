package rules

import (
	"github.com/dave/jennifer/jen"

	"apigen.dev/apigen/gen/internal/emit/golang/gotype"
	"apigen.dev/apigen/gen/internal/model"
)

// visitJSON hands a value over to the walk through JSON.
func (w walker) visitJSON(s spot) jen.Code {
	read := func(e gotype.Expr) jen.Code { return w.cel("Read").Call(e.Addr(), w.schema(e.Type)) }
	old := jen.Code(jen.Nil())
	if s.old != nil {
		old = read(*s.old)
	}
	return jen.Id(w.jsonFunc(s.in.Type)).Call(read(s.in), old, s.at)
}

// jsonFunc returns the function for a value that Go knows only as JSON. Nil stands for absent.
//
//	func rulesJSONToleration(in, old any, at *check.Place) {
//		if in == nil {
//			return
//		}
//		rulesJSON2(cel.Child(in, "key"), cel.Child(old, "key"), at.Field("key"))
//	}
func (e *emitter) jsonFunc(t *model.Type) string {
	return e.declare(&e.functions, declaration{prefix: "rulesJSON", of: t.Identity()}, hint(t), func(name string) jen.Code {
		in, old, at := jen.Id("in"), jen.Id("old"), func() *jen.Statement { return jen.Id("at") }
		body := []jen.Code{jen.If(jen.Id("in").Op("==").Nil()).Block(jen.Return())}
		body = append(body, walker{e, locals{}}.jsonRules(t)...)
		each := func(element *model.Type, partner, place jen.Code) {
			if e.needsOf(element).rules {
				call := jen.Id(e.jsonFunc(element)).Call(jen.Id("entry").Dot("Value"), partner, place)
				body = append(body, jen.For(jen.Id("_, entry").Op(":=").Range().Add(e.cel("Children").Call(in))).Block(call))
			}
		}
		switch s := t.Shape.(type) {
		case *model.Struct:
			for _, f := range s.Fields {
				if name := gotype.Text(f.Name); e.needsOf(f.Type).rules {
					child := func(of jen.Code) jen.Code { return e.cel("Child").Call(of, name) }
					body = append(body, jen.Id(e.jsonFunc(f.Type)).Call(child(in), child(old), at().Dot("Field").Call(name)))
				}
			}
		case *model.List:
			partner := jen.Nil()
			if s.ListType == model.ListMap {
				partner = e.cel("Counterpart").Call(append([]jen.Code{old, jen.Id("entry.Value")}, gotype.Texts(s.Keys)...)...)
			}
			each(s.Item, partner, at().Dot("Index").Call(jen.Id("int(entry.Key.(int64))")))
		case *model.Map:
			each(s.Value, e.cel("Child").Call(old, jen.Id("entry.Key")), at().Dot("Key").Call(jen.Id("entry.Key.(string)")))
		}
		return jen.Func().Id(name).Params(jen.List(in, old).Any(), e.placeParam()).Block(body...)
	})
}
