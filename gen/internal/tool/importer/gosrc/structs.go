package gosrc

import (
	"go/types"
	"slices"
	"strconv"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/model/goname"
	"apigen.dev/apigen/gen/internal/tool/importer/cuetext"
)

// depth is how often a recursive field of Kubernetes' bindings is unrolled.
const depth = 3

// structOwner follows "type A B" to the declaration that has the fields, or returns nil if there is none to read.
func (p *program) structOwner(obj *types.TypeName) *types.TypeName {
	for p.info(obj) != nil && !isStructLiteral(p.declaredAs(obj)) {
		named, isNamed := types.Unalias(p.declaredAs(obj)).(*types.Named)
		if !isNamed {
			return nil
		}
		obj = named.Obj()
	}
	if p.info(obj) == nil {
		return nil
	}
	return obj
}

// structure spells a struct, given its schema.
func (at site) structure(obj *types.TypeName, s schema) spelling {
	_, isKind := at.kinds[obj]
	isKind = isKind && at.owner == obj
	out := spelling{schema: s, structured: true, embeddable: s.XPreserveUnknownFields == nil && !marshalsItself(obj.Type())}
	out.Properties, out.AllOf, out.Required = map[string]schema{}, nil, nil
	embedded := s.AllOf
	for _, f := range at.fieldsOf(at.structOwner(obj)) {
		here := at
		here.pos, here.name, here.recursive = f.Pos(), obj.Name()+"."+f.Name(), new(bool)
		m := member{goField: f, required: slices.Contains(s.Required, f.tag.name), inKind: isKind}
		switch {
		case f.tag.skipped && !at.bound:
			for _, attribute := range here.hidden(f) {
				out.extra.Among = append(out.extra.Among, cuetext.Inset{After: lastField(&out), Attribute: attribute})
			}
		case f.tag.skipped:
		case f.tag.inline && len(embedded) == 0:
			here.lose("is inline, and has no schema")
		case f.tag.inline:
			if !isKind || !isNamed(f.Type(), typeMeta) {
				here.embed(&out, f.Var, embedded[0])
			}
			embedded = embedded[1:]
			here.describeEmbedded(&out, f)
		case isKind && f.tag.name == "metadata":
			here.addMetadata(&out, m)
		default:
			property := at.propertyOf(obj, &s, f.tag.name)
			if hidden := hiddenBy(obj.Type().Underlying().(*types.Struct), f.tag.name); hidden != nil {
				m.shadows, property.Description = here.canShadow(f.Var, hidden), "" // controller-gen takes that of the embedded field
			}
			here.addField(&out, m, property)
		}
	}
	for i := 0; isKind && i < len(at.relaxed[obj]); i++ {
		out.extra.Inner = append(out.extra.Inner, "@optional("+at.relaxed[obj][i]+")")
	}
	out.AllOf = embedded // what is left are keywords that merge could not join
	return out
}

func (at site) propertyOf(obj *types.TypeName, s *schema, name string) schema {
	property := s.Properties[name]
	switch {
	case fullName(obj) == objectMeta && name == "finalizers":
		return schema{Type: "array", Items: withItems(schema{Type: "string"})} // as controller-gen embeds it
	case at.owner == obj && slices.Contains(at.opened[obj], name):
		return schema{Type: "object", XPreserveUnknownFields: new(true), Description: property.Description}
	}
	return property
}

func lastField(s *spelling) string {
	if len(s.extra.Order) == 0 {
		return ""
	}
	return s.extra.Order[len(s.extra.Order)-1]
}

func (at site) describeEmbedded(out *spelling, f goField) {
	if !at.bound && f.Embedded() && !*at.inexact {
		out.extra.Inner = append(out.extra.Inner, f.described("goField")...)
	}
}

// addMetadata says what api.#Resource does not of a kind's metadata.
func (at site) addMetadata(out *spelling, m member) {
	usual := "empty"
	if m.required {
		out.Required, usual = append(out.Required, m.tag.name), "never"
	}
	if at.describeEmbedded(out, m.goField); !at.bound && m.tag.omit() != usual {
		out.Properties[m.tag.name] = at.home.finish(spelling{goArgs: []string{"omit=" + m.tag.omit()}})
	}
	if _, stated := out.Properties[m.tag.name]; stated || m.required {
		out.extra.Order = append(out.extra.Order, m.tag.name)
	}
}

// derivedFrom returns B for "type A B", if B is a plain struct that has a definition.
func (at site) derivedFrom(obj *types.TypeName) *types.TypeName {
	if _, isKnown := known(obj); isKnown || !isStruct(obj.Type()) {
		return nil
	}
	from, isNamed := at.declaredAs(obj).(*types.Named)
	if !isNamed || embeds(from, objectMeta) || at.homeOf(from.Obj()) == nil || !at.define(from.Obj()).embeddable {
		return nil
	}
	return from.Obj()
}

// derived respells a struct as {#B}, which has B's fields and is a Go type of its own.
func (at site) derived(obj, from *types.TypeName, s spelling) spelling {
	inner := at.named(from, at.unflattened(obj))
	s.extra = cuetext.Extra{Embeds: []string{*inner.Ref}, Inner: inner.extra.Attributes}
	inner.Ref, inner.Type, inner.Description = nil, "object", s.Description
	if s.schema = inner.schema; s.Properties == nil {
		s.Properties = map[string]schema{}
	}
	return s
}

// canShadow reports whether the generated struct can have both fields. A schema has one field of a name.
func (at site) canShadow(f, hidden *types.Var) bool {
	same := types.Identical(f.Type(), hidden.Type())
	if !same {
		at.lose("hides an embedded field of the type %s; the generated struct has only that one, with the markers of both", typeText(hidden.Type()))
	}
	return same
}

// hiddenBy returns the field with that JSON name which an inline struct brings, or nil.
func hiddenBy(fields *types.Struct, name string) *types.Var {
	for i := range fields.NumFields() {
		if tag, t := tagOf(fields, i), fields.Field(i).Type(); tag.inline && !tag.skipped && !isNamed(t, typeMeta) {
			if hidden := fieldNamed(t, name, map[types.Type]bool{}); hidden != nil {
				return hidden
			}
		}
	}
	return nil
}

func isStructLiteral(t types.Type) bool {
	_, is := t.(*types.Struct)
	return is
}

// embed adds a struct whose fields are inline in the JSON.
func (at site) embed(out *spelling, f *types.Var, s schema) {
	t, pointer := deref(f.Type())
	if s.Ref == nil || !isStruct(t) || at.homeOf(referent(t, &s)) == nil {
		at.lose("is inline and no plain struct, so the struct keeps unknown fields in its place")
		out.XPreserveUnknownFields = new(true)
		return
	}
	if pointer || !f.Embedded() {
		at.lose("becomes an embedded %s", typeText(t))
	}
	if out.extra.Embeds == nil {
		out.extra.Inner = append(out.extra.Inner, "@go(embed=true)")
	}
	obj := referent(t, &s)
	ref := at.named(obj, s)
	if ref.Ref == nil {
		at.lose("is inline and holds the struct that embeds it, so that keeps unknown fields in its place")
		out.XPreserveUnknownFields = new(true)
		return
	}
	if at.options.InPlace && ref.opaque && at.stays[fullName(obj)] != "" {
		at.lose("embeds %s, which stays too", obj.Name())
	}
	if out.extra.Embeds = append(out.extra.Embeds, *ref.Ref); !at.bound && len(out.extra.Order)+len(out.extra.Among) > 0 {
		out.extra.Among = append(out.extra.Among, cuetext.Inset{After: lastField(out), Embed: *ref.Ref})
	}
	at.amendmentOf(at.define(obj)).embedIn(out)
	out.XValidations = slices.Concat(out.XValidations, s.XValidations)
	if s.XPreserveUnknownFields != nil {
		out.XPreserveUnknownFields = s.XPreserveUnknownFields
	}
}

// A member is a field that has a name in the JSON.
type member struct {
	goField
	required, inKind bool
	// shadows marks a field that an embedded struct has too.
	shadows bool
}

func (at site) addField(out *spelling, m member, s schema) {
	if s.Default == nil {
		s.Default = at.defaultByRef(m)
	}
	if s.Default != nil && !fitsType(canonical(*s.Default), &s) {
		at.found.Errorf(at.converter.pos(at.pos), "import-marker", "the default %s of %s does not fit its type; correct the marker", s.Default.Raw, at.name)
	}
	t, pointer := deref(m.Type())
	f := at.use(t, at.admitUnset(m, s))
	if m.tag.text {
		at.lose("loses the option \"string\" of its json tag, which the CRD never knew of")
	}
	if *at.recursive {
		m.required, f.extra.Attributes = false, append(f.extra.Attributes, "@depth("+strconv.Itoa(depth)+")")
	}
	var name []string
	if m.Exported() && (m.Embedded() || m.Name() != goname.Exported(m.tag.name)) {
		name = []string{m.Name()}
	}
	switch {
	case !m.Embedded() || at.bound:
	case f.embeddable && f.XPreserveUnknownFields == nil && name != nil:
		name = append(name, "embed=true")
	default:
		at.lose("is no longer embedded, so Go does not promote its fields and methods")
	}
	if m.shadows {
		name = append(name, "shadow=true")
	}
	f.goArgs = slices.Concat(name, f.goArgs, at.layout(m, &f, pointer))
	if !at.bound {
		f.extra.Attributes = slices.Concat(f.extra.Attributes, attribute("goTag", m.tags...), attribute("goMarker", m.markers...))
	}
	out.Properties[m.tag.name], out.extra.Order = at.home.finish(f), append(out.extra.Order, m.tag.name)
	if m.required {
		out.Required = append(out.Required, m.tag.name)
	}
}

// fitsType finds a default of another JSON type, with which CUE would widen the field.
func fitsType(v model.Value, s *schema) bool {
	_, isText := v.Text()
	_, isNumber := v.Number()
	fits, isScalar := map[string]bool{"string": isText, "integer": isNumber, "number": isNumber}[s.Type]
	return fits || !isScalar || s.XIntOrString || v == model.Null
}

// admitUnset adds "" to the enum of a field of Kubernetes' that cannot tell it from none.
func (at site) admitUnset(m member, s schema) schema {
	named, isNamed := m.Type().(*types.Named)
	if !at.home.bare || !isNamed || m.required || s.Ref == nil || schemaType(named) != "string" || isContainer(named) {
		return s
	}
	if enum, unset := at.schemaOf(named.Obj()).Enum, (apiextensionsv1.JSON{Raw: []byte(`""`)}); enum != nil && !hasValue(enum, unset) {
		s.Enum = append([]apiextensionsv1.JSON{unset}, enum...)
	}
	return s
}
