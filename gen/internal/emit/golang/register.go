package golang

import (
	"github.com/dave/jennifer/jen"

	"apigen.dev/apigen/gen/internal/emit/golang/gotype"
)

// emitRegister prints register.go, with the names that kubebuilder and Kubernetes' generators expect:
//
//	var GroupVersion = schema.GroupVersion{Group: "backup.example.com", Version: "v1"}
//	var SchemeGroupVersion = GroupVersion
//	func Resource(resource string) schema.GroupResource
//	var SchemeBuilder = runtime.NewSchemeBuilder(addKnownTypes)
//	func AddToScheme(scheme *runtime.Scheme) error
func (e *emitter) emitRegister() {
	out, taken := e.newSource("register.go"), e.schemaNames()
	literal := jen.Qual(gotype.Schema, "GroupVersion").Values(gotype.Keyed("Group", jen.Lit(e.pkg.Group)), gotype.Keyed("Version", jen.Lit(e.pkg.Version)))
	version := jen.Id("GroupVersion")
	if e.pkg.Own.Has("GroupVersion") {
		version = jen.Id("groupVersion") // the author's may be anything
	}
	out.declare(version.GoString() + " names the API of this package.").Var().Add(version).Op("=").Add(literal)
	if !taken["SchemeGroupVersion"] {
		out.declare("SchemeGroupVersion names the API for client-gen and its kin.").Var().Id("SchemeGroupVersion").Op("=").Add(version)
	}
	if !taken["Resource"] {
		out.declare("Resource adds the group to the name of a resource.").
			Func().Id("Resource").Params(jen.Id("resource").String()).Qual(gotype.Schema, "GroupResource").
			Block(jen.Return(jen.Add(version).Dot("WithResource").Call(jen.Id("resource")).Dot("GroupResource").Call()))
	}
	e.emitScheme(out, version, !taken["SchemeBuilder"])
}

// emitScheme prints AddToScheme and SchemeBuilder, so that the first runs the second whoever declares which.
func (e *emitter) emitScheme(out *source, version jen.Code, builderIsFree bool) {
	own, scheme := e.pkg.Own, jen.Id("scheme")
	signature := jen.Params(jen.Add(scheme).Op("*").Qual(gotype.Runtime, "Scheme")).Error()
	runBuilder := jen.Return(jen.Id("SchemeBuilder").Dot("AddToScheme").Call(scheme))
	switch ownBuilder := own.Has("SchemeBuilder"); {
	case own.Has("AddToScheme") && (ownBuilder || !own.Uses["SchemeBuilder"]):
		// Nothing would run what callers add to a SchemeBuilder of ours.
	case ownBuilder && !own.Uses["AddToScheme"]:
		out.declare("AddToScheme registers the kinds of this package, and runs SchemeBuilder.").
			Func().Id("AddToScheme").Add(signature).Block(append(e.knownTypes(version), runBuilder)...)
	case ownBuilder || !builderIsFree: // the author's builder may call AddToScheme
		out.declare("AddToScheme registers the kinds of this package.").
			Func().Id("AddToScheme").Add(signature).Block(append(e.knownTypes(version), jen.Return(jen.Nil()))...)
	default:
		out.declare("SchemeBuilder holds what AddToScheme runs. Register conversions and defaulters with it.").
			Var().Id("SchemeBuilder").Op("=").Qual(gotype.Runtime, "NewSchemeBuilder").Call(jen.Id("addKnownTypes"))
		out.declare("AddToScheme registers the kinds of this package.").Func().Id("AddToScheme").Add(signature).Block(runBuilder)
		out.declare("").Func().Id("addKnownTypes").Add(signature).Block(append(e.knownTypes(version), jen.Return(jen.Nil()))...)
	}
}

// knownTypes leaves a kind that is bound to an existing Go type to that type's package.
func (e *emitter) knownTypes(version jen.Code) (body []jen.Code) {
	register := func(kind, goName string) {
		body = append(body, jen.Id("scheme").Dot("AddKnownTypeWithName").Call(
			jen.Add(version).Dot("WithKind").Call(jen.Lit(kind)), jen.Op("&").Id(goName).Values()))
	}
	for _, kind := range e.pkg.Kinds {
		stays := e.staysInGo(kind.Def)
		if stays || !gotype.IsAlias(kind.Def) {
			register(kind.Resource.Kind, kind.Def.GoName)
		}
		if stays && e.pkg.Own.Has(kind.ListGoName) || !gotype.IsAlias(kind.Def) {
			register(kind.Resource.ListKind, kind.ListGoName)
		}
	}
	return append(body, jen.Qual(gotype.MetaV1, "AddToGroupVersion").Call(jen.Id("scheme"), version))
}
