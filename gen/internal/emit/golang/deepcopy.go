package golang

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"apigen.dev/apigen/gen/internal/emit/golang/gotype"
	"apigen.dev/apigen/gen/internal/model"
)

// A copier prints deepcopy.go:
//
//	func (in *BackupSpec) DeepCopyInto(out *BackupSpec) {
//		*out = *in
//		out.Timeout = check.Clone(in.Timeout)
//		out.Hosts = slices.Clone(in.Hosts)
//		out.Store = in.Store.DeepCopy()
//	}
type copier struct {
	*emitter
	out  *source
	flat map[*model.Def]bool
}

func (e *emitter) emitDeepCopy(defs []*model.Def) {
	c := copier{e, e.newSource("deepcopy.go"), map[*model.Def]bool{}}
	for _, def := range defs {
		switch s := def.Type.Shape.(type) {
		case *model.Struct:
			body := c.fields(def.Type, s)
			for _, hidden := range def.Go.Hidden() {
				body = append(body, c.copyFields(hidden.Name)...)
			}
			c.emitStruct(def.GoName, body)
		case *model.List, *model.Map, model.Bytes:
			c.emitCollection(def)
		}
		if kind := e.kindOf(def); kind != nil {
			c.emitObject(def.GoName)
			c.emitStruct(kind.ListGoName, c.list(kind))
			c.emitObject(kind.ListGoName)
		} else if def.Go.Object {
			c.emitObject(def.GoName)
		}
		e.settle()
	}
	c.emitKept()
}

func (c copier) list(kind *model.Kind) []jen.Code {
	if fields, isOwn := c.pkg.Own.Structs[kind.ListGoName]; isOwn {
		return c.copyFields(fields...)
	}
	items := &model.Type{Shape: &model.List{Item: kind.Def.Type}}
	return append([]jen.Code{copyEmbedded("ListMeta")},
		c.copy(gotype.Expr{Code: jen.Id("out.Items"), Type: items}, gotype.Expr{Code: jen.Id("in.Items"), Type: items}, 0)...)
}

const (
	deepCopyIntoDoc = "DeepCopyInto makes *out a copy that shares nothing with the receiver."
	deepCopyDoc     = "DeepCopy returns a copy that shares nothing with the receiver."
)

func (c copier) emitStruct(name string, body []jen.Code) {
	method(c.out.declare(deepCopyIntoDoc), name, "DeepCopyInto").Params(jen.Id("out").Op("*").Id(name)).
		Block(append([]jen.Code{jen.Id("*out = *in")}, body...)...)
	method(c.out.declare(deepCopyDoc), name, "DeepCopy").Params().Op("*").Id(name).Block(
		jen.If(jen.Id("in == nil")).Block(jen.Return(jen.Nil())),
		jen.Id("out").Op(":=").New(jen.Id(name)),
		jen.Id("in").Dot("DeepCopyInto").Call(jen.Id("out")),
		jen.Return(jen.Id("out")),
	)
}

func (c copier) emitObject(name string) {
	method(c.out.declare("DeepCopyObject implements runtime.Object."), name, "DeepCopyObject").Params().Qual(gotype.Runtime, "Object").Block(
		jen.If(jen.Id("in == nil")).Block(jen.Return(jen.Nil())),
		jen.Return(jen.Id("in").Dot("DeepCopy").Call()),
	)
}

func (c copier) emitCollection(def *model.Def) {
	receiver := jen.Id("in").Id(def.GoName)
	c.out.declare(deepCopyIntoDoc).Func().Params(receiver).Id("DeepCopyInto").Params(jen.Id("out").Op("*").Id(def.GoName)).
		Block(jen.Id("*out = in.DeepCopy()"))
	in, out := gotype.Var("in", def.Type, false), gotype.Var("out", def.Type, false)
	deepCopy := c.out.declare(deepCopyDoc).Func().Params(receiver).Id("DeepCopy").Params()
	if value := c.cloned(in); value != nil {
		deepCopy.Id(def.GoName).Block(jen.Return(value))
		return
	}
	deepCopy.Params(jen.Id("out").Id(def.GoName)).Block(append(c.collection(out, in, 0), jen.Return(out.Raw()))...)
}

func (c copier) fields(t *model.Type, s *model.Struct) (body []jen.Code) {
	if ownMetadata(s) != nil {
		body = append(body, copyEmbedded("ObjectMeta"))
	}
	for _, embed := range s.GoEmbeds {
		if name := gotype.EmbeddedName(embed); embed.Type.Opaque() {
			body = append(body, c.Check("CopyInto").Call(jen.Id("&in").Dot(name), jen.Id("&out").Dot(name)))
		} else if !c.isFlat(embed.Type) {
			body = append(body, copyEmbedded(name))
		}
	}
	in, out := gotype.Var("in", t, true), gotype.Var("out", t, true)
	fields := ownFields(s)
	if s.Open {
		entries := &model.Map{Key: &model.Type{Shape: model.String{}}, Value: &model.Type{Shape: model.Any{}}}
		fields = append(fields, &model.Field{Type: &model.Type{Shape: entries}, Go: model.GoField{Name: model.UnknownFields}})
	}
	for _, f := range fields {
		if f.Go.Pointer || !c.isFlat(f.Type) {
			body = append(body, c.copy(out.Field(f), in.Field(f), 0)...)
		}
	}
	return body
}

func copyEmbedded(name string) jen.Code {
	return jen.Id("in").Dot(name).Dot("DeepCopyInto").Call(jen.Op("&").Id("out").Dot(name))
}

// copy prints statements that make out, which is zero or a shallow copy, a deep copy of in.
func (c copier) copy(out, in gotype.Expr, depth int) []jen.Code {
	if value := c.copied(in); value != nil {
		return []jen.Code{out.Raw().Op("=").Add(value)}
	}
	var body []jen.Code
	if in.Pointer {
		body = append(body, out.Raw().Op("=").New(c.Type(in.Type)))
	}
	switch {
	case in.Type.Opaque():
		body = append(body, c.Check("CopyInto").Call(in.Addr(), out.Addr()))
	case in.Type.Nilable():
		body = append(body, c.collection(out, in, depth)...)
	default:
		body = append(body, in.Raw().Dot("DeepCopyInto").Call(out.Addr()))
	}
	if in.Pointer {
		return when(gotype.Compare(in.Raw(), "!=", jen.Nil()), body...)
	}
	return body
}

// copied prints a deep copy of in as an expression, or returns nil where that takes statements.
func (c copier) copied(in gotype.Expr) *jen.Statement {
	t := in.Type
	_, isStruct := t.Shape.(*model.Struct)
	isStruct = isStruct || t.Forms() != nil
	generated := gotype.Named(t) && t.Def.Origin().Binding == nil
	switch {
	case c.isFlat(t) && in.Pointer:
		return c.Check("Clone").Call(in.Raw())
	case c.isFlat(t):
		return in.Raw()
	case generated && isStruct == in.Pointer:
		return in.Raw().Dot("DeepCopy").Call()
	case t.Nilable() && !in.Pointer:
		return c.cloned(in)
	}
	return nil
}

// cloned prints a copy of a list or map whose elements are flat, or else returns nil.
func (c copier) cloned(in gotype.Expr) *jen.Statement {
	if element, pointer := gotype.Element(in.Type); element != nil && (pointer || !c.isFlat(element)) {
		return nil
	}
	if _, isMap := in.Type.Shape.(*model.Map); isMap {
		return jen.Qual("maps", "Clone").Call(in.Value())
	}
	return jen.Qual("slices", "Clone").Call(in.Value())
}

func (c copier) collection(out, in gotype.Expr, depth int) []jen.Code {
	if value := c.cloned(in); value != nil {
		return []jen.Code{out.Value().Op("=").Add(value)}
	}
	allocate := out.Value().Op("=").Make(c.Type(in.Type), gotype.Len(in))
	notNil := gotype.Compare(in.Value(), "!=", jen.Nil())
	if _, isList := in.Type.Shape.(*model.List); isList {
		i := jen.Id(loopVar("i", depth))
		return when(notNil, allocate, jen.For(jen.Add(i).Op(":=").Range().Add(in.Value())).Block(c.copy(out.Index(i), in.Index(i), depth+1)...))
	}

	element, pointer := gotype.Element(in.Type)
	key, value := jen.Id(loopVar("key", depth)), gotype.Var(loopVar("value", depth), element, pointer)
	var body []jen.Code
	copied := c.copied(value)
	if copied == nil {
		entry := gotype.Var(loopVar("entry", depth), element, pointer)
		body = append([]jen.Code{jen.Var().Add(entry.Raw(), c.Pointer(pointer, element))}, c.copy(entry, value, depth+1)...)
		copied = entry.Raw()
	}
	body = append(body, out.Index(key).Raw().Op("=").Add(copied))
	return when(notNil, allocate, jen.For(jen.List(key, value.Raw()).Op(":=").Range().Add(in.Value())).Block(body...))
}

// isFlat reports whether an assignment copies all of a value. A bound struct may have fields that
// the model does not know.
func (c copier) isFlat(t *model.Type) bool {
	if t.Opaque() {
		return false
	}
	switch t.Shape.(type) {
	case model.Bool, model.Integer, model.Number, model.String, model.Time, model.IntOrString:
		return true
	case *model.Struct:
		def := t.Def.Origin()
		flat, known := c.flat[def]
		if s := def.Type.Shape.(*model.Struct); !known {
			flat = def.Binding == nil && !s.Open && !s.Resource && len(def.Go.Hidden()) == 0 && !def.HasOwn("DeepCopyInto") &&
				!slices.ContainsFunc(s.GoEmbeds, func(embed *model.Def) bool { return !c.isFlat(embed.Type) }) &&
				!slices.ContainsFunc(ownFields(s), func(f *model.Field) bool { return f.Go.Pointer || !c.isFlat(f.Type) })
			c.flat[def] = flat
		}
		return flat
	}
	return false
}

// copyFields prints the deep copy of fields of which only the names are known.
func (c copier) copyFields(names ...string) (body []jen.Code) {
	for _, name := range names {
		if name != "_" {
			body = append(body, c.Check("CopyInto").Call(jen.Id("&in").Dot(name), jen.Id("&out").Dot(name)))
		}
	}
	return body
}

// emitKept prints the deep copy of the author's structs that definitions are bound to, where they have none.
func (c copier) emitKept() {
	for _, def := range c.pkg.Defs {
		fields, isStruct := c.pkg.Own.Structs[def.GoName]
		if !isStruct || !c.staysInGo(def) {
			continue
		}
		c.emitStruct(def.GoName, c.copyFields(fields...))
		for _, kind := range c.pkg.Kinds {
			if kind.Def != def {
				continue
			}
			c.emitObject(def.GoName)
			if fields, isStruct := c.pkg.Own.Structs[kind.ListGoName]; isStruct {
				c.emitStruct(kind.ListGoName, c.copyFields(fields...))
				c.emitObject(kind.ListGoName)
			}
		}
	}
}
