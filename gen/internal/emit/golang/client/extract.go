package client

import (
	"fmt"

	"github.com/dave/jennifer/jen"

	"apigen.dev/apigen/gen/internal/emit/golang/gotype"
	"apigen.dev/apigen/gen/internal/model"
)

// emitExtract prints the functions that read a kind's configuration back from an object:
//
//	func ExtractBackup(obj *backupv1.Backup, fieldManager string) (*BackupApplyConfiguration, error)
//	func ExtractBackupStatus(obj *backupv1.Backup, fieldManager string) (*BackupApplyConfiguration, error)
func (b *builder) emitExtract() {
	shape := "shapeOf" + b.def.GoName
	emit := func(name, subresource, where string) {
		arguments := []jen.Code{jen.Id("in.ObjectMeta.Name")}
		if b.kind.Resource.Namespaced {
			arguments = append(arguments, jen.Id("in.ObjectMeta.Namespace"))
		}
		b.declare(fmt.Sprintf("%s returns the fields that fieldManager has applied to %s. The object must\n"+
			"come from the API server with its managedFields. Change the result, and apply it again.", name, where)).
			Func().Id(name).Params(jen.Id("in").Op("*").Add(b.Def(b.def)), jen.Id("fieldManager").String()).Params(jen.Op("*").Id(b.name), jen.Error()).
			Block(jen.Return(b.Helper("managed", "Extract").Call(jen.Id(b.constructor).Call(arguments...), jen.Id("in"), jen.Id("&in.ObjectMeta"),
				jen.Lit(b.pkg.APIVersion()), jen.Id("fieldManager"), jen.Lit(subresource), jen.Id(shape))))
	}
	emit(b.extract, "", "the object itself")
	if b.kind.Status {
		emit(b.extractStatus, "status", "the status")
	}
	b.declare("").Var().Id(shape).Op("=").Add(b.Helper("managed", "Shape"), b.shapeOf(b.def.Type, map[model.Shape]*jen.Statement{}))
}

// shapeOf prints the braces of t's managed.Shape, or returns nil where all is as usual. That is never so for a kind.
func (b *builder) shapeOf(t *model.Type, known map[model.Shape]*jen.Statement) *jen.Statement {
	if code, found := known[t.Shape]; found {
		return code
	}
	var parts []jen.Code
	atomic := false
	switch s := t.Shape.(type) {
	case model.Any:
		atomic = s.MapType == model.MapAtomic
	case *model.Map:
		atomic = s.MapType == model.MapAtomic
	case *model.List:
		if s.ListType != model.ListSet && s.ListType != model.ListMap {
			return nil
		}
		parts = append(parts, gotype.Keyed("Granular", jen.True()))
	case *model.Struct:
		if s.Meta { // which is only ever a field
			return b.Helper("managed", "Metadata")
		}
		var fields []jen.Code
		for _, f := range s.Fields {
			if inner := b.shapeOf(f.Type, known); inner != nil {
				fields = append(fields, gotype.Text(f.Name).Op(":").Add(inner))
			}
		}
		if atomic = s.MapType == model.MapAtomic; fields != nil {
			parts = append(parts, gotype.Keyed("Fields", jen.Map(jen.String()).Add(b.Helper("managed", "Shape"), gotype.Multiline(fields...))))
		}
	}
	if element, _ := gotype.Element(t); element != nil {
		if inner := b.shapeOf(element, known); inner != nil {
			parts = append(parts, gotype.Keyed("Element", jen.Op("&").Add(b.Helper("managed", "Shape"), inner)))
		}
	}
	if atomic {
		parts = []jen.Code{gotype.Keyed("Atomic", jen.True())}
	}
	if known[t.Shape] = nil; parts != nil {
		known[t.Shape] = jen.Values(parts...)
	}
	return known[t.Shape]
}
