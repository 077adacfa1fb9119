package golang

import (
	"github.com/dave/jennifer/jen"

	"apigen.dev/apigen/gen/internal/emit/golang/gotype"
)

// emitRegister prints register.go:
//
//	var GroupVersion = schema.GroupVersion{Group: "backup.example.com", Version: "v1"}
//	func AddToScheme(scheme *runtime.Scheme) error
//
// A kind that is bound to an existing Go type is left to that type's package.
func (e *emitter) emitRegister() {
	out := e.newSource("register.go")
	out.declare("GroupVersion names the API of this package.").Var().Id("GroupVersion").Op("=").
		Qual(gotype.Schema, "GroupVersion").Values(keyed("Group", jen.Lit(e.pkg.Group)), keyed("Version", jen.Lit(e.pkg.Version)))

	out.declare("AddToScheme registers the kinds of this package.").
		Func().Id("AddToScheme").Params(jen.Id("scheme").Op("*").Qual(gotype.Runtime, "Scheme")).Error().BlockFunc(func(g *jen.Group) {
		register := func(kind, goName string) {
			g.Id("scheme").Dot("AddKnownTypeWithName").Call(
				jen.Id("GroupVersion").Dot("WithKind").Call(jen.Lit(kind)), jen.Op("&").Id(goName).Values())
		}
		for _, kind := range e.pkg.Kinds {
			if !gotype.IsAlias(kind.Def) {
				register(kind.Resource.Kind, kind.Def.GoName)
				register(kind.Resource.ListKind, kind.ListGoName)
			}
		}
		g.Qual(gotype.MetaV1, "AddToGroupVersion").Call(jen.Id("scheme"), jen.Id("GroupVersion"))
		g.Return(jen.Nil())
	})
}
