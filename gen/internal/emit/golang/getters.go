package golang

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/dave/jennifer/jen"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"apigen.dev/apigen/gen/internal/emit/golang/gotype"
	"apigen.dev/apigen/gen/internal/model"
)

// emitGetters prints getters.go:
//
//	func (in *BackupSpec) GetTimeout() scalar.GoDuration {
//		if in == nil || in.Timeout == nil {
//			return "30s"
//		}
//		return *in.Timeout
//	}
func (e *emitter) emitGetters(defs []*model.Def) {
	out, inResources := e.newSource("getters.go"), embeddedInResources(e.api)
	for _, def := range defs {
		s, isStruct := def.Type.Shape.(*model.Struct)
		if !isStruct {
			continue
		}
		taken := memberNames(def)
		for _, f := range s.Fields {
			name := "Get" + f.Go.Name
			always := f.Required && f.Type.Default == "" && !f.Go.Pointer || s.Resource && isTypeOrObjectMeta(f)
			if always || taken[name] || def.HasOwn(name) || (s.Resource || inResources[def]) && isMetaMethod(name) {
				continue
			}
			taken[name] = true
			e.emitGetter(out, def, f, name)
		}
		e.settle()
	}
}

func (e *emitter) emitGetter(out *source, def *model.Def, f *model.Field, name string) {
	in := gotype.Var("in", def.Type, true)
	field, byPointer := in.Field(f), isGoStruct(f.Type)
	value, unset := field.Value(), gotype.False
	if byPointer {
		value = field.Addr()
	}
	hasDefault := defaultOf(f.Type) != "" && (!f.Type.Nullable || !f.WritesZero()) // or else nil is null
	fallback, words := e.zero(f.Type)
	if staysNil := byPointer && words == "nil" && !hasDefault; field.Pointer && !staysNil {
		unset = gotype.Compare(field.Raw(), "==", jen.Nil())
	}
	if hasDefault {
		fallback, words = e.literal(f.Type, byPointer, f.Type.Default), "its default"
		unset = gotype.Or(unset, e.Present(in, f).Not())
	}
	doc := fmt.Sprintf("%s returns %s, or %s if that is unset or the receiver is nil.", name, f.Go.Name, words)
	if byPointer && !field.Pointer && !hasDefault {
		doc = fmt.Sprintf("%s returns the address of %s, or %s if the receiver is nil.", name, f.Go.Name, words)
	}
	method(out.declare(docOf(doc, f.Type.Deprecated)), def.GoName, name).Params().Add(e.Pointer(byPointer, f.Type)).Block(
		jen.If(gotype.Or(gotype.Compare(jen.Id("in"), "==", jen.Nil()), unset).Code()).Block(jen.Return(fallback)),
		jen.Return(value))
}

// isGoStruct reports whether t's methods and fields are reached through a pointer.
func isGoStruct(t *model.Type) bool {
	switch t.Shape.(type) {
	case *model.Struct, model.Any, model.Time, model.Quantity, model.IntOrString:
		return true
	}
	return false
}

// zero prints what a getter returns for no value, and says it in words.
func (e *emitter) zero(t *model.Type) (code *jen.Statement, words string) {
	switch t.Shape.(type) {
	case *model.Struct, model.Any:
		return jen.Nil(), "nil"
	case model.Time, model.Quantity, model.IntOrString: // whose methods do not all take nil
		return jen.New(e.Type(t)), "zero"
	}
	switch zero := t.Zero(); zero {
	case "":
		return jen.Op("*").New(e.Type(t)), "zero"
	case model.Null:
		return jen.Nil(), "nil"
	default:
		return constant(zero), string(zero)
	}
}

// isMetaMethod reports whether a resource has a method of this name from its metadata, which must stay in sight.
func isMetaMethod(name string) bool {
	_, has := reflect.TypeFor[metav1.Object]().MethodByName(name)
	return has || slices.Contains(promoted, name)
}

// embeddedInResources returns the structs whose methods Go promotes beside those of a resource's metadata.
func embeddedInResources(api *model.API) map[*model.Def]bool {
	embedded := map[*model.Def]bool{}
	for _, pkg := range api.Packages {
		for _, def := range pkg.Defs {
			if s, isStruct := def.Type.Shape.(*model.Struct); isStruct && s.Resource {
				for _, embed := range embedsOf(s) {
					embedded[embed.Origin()] = true
				}
			}
		}
	}
	return embedded
}

// embedsOf returns the types that a Go struct embeds, whether or not JSON nests them.
func embedsOf(s *model.Struct) []*model.Def {
	embeds := slices.Clone(s.GoEmbeds)
	for _, f := range s.Fields {
		if f.Go.Anonymous && f.Go.Embed == nil && f.Type.Def != nil {
			embeds = append(embeds, f.Type.Def)
		}
	}
	return embeds
}

// memberNames returns the names of a Go struct's fields, promoted or not. A method must not hide one.
func memberNames(def *model.Def) map[string]bool {
	names := map[string]bool{}
	var add func(*model.Def)
	add = func(def *model.Def) {
		s, isStruct := def.Origin().Type.Shape.(*model.Struct)
		if !isStruct {
			return
		}
		for _, f := range ownFields(s) {
			names[f.Go.Name] = true
		}
		for _, hidden := range def.Origin().Go.Hidden() {
			names[hidden.Name] = true
		}
		for _, embed := range embedsOf(s) {
			names[gotype.EmbeddedName(embed)] = true
			add(embed)
		}
	}
	add(def)
	return names
}

// takesMethod reports whether the struct that def declares has room for a method of apigen's.
func takesMethod(def *model.Def, name string) bool {
	_, isStruct := def.Type.Shape.(*model.Struct)
	return isStruct && gotype.Declared(def) && !gotype.IsAlias(def) && !def.HasOwn(name) && !memberNames(def)[name]
}
