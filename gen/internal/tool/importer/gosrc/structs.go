package gosrc

import (
	"go/types"
	"slices"
	"strconv"

	"sigs.k8s.io/controller-tools/pkg/markers"

	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/model/goname"
	"apigen.dev/apigen/gen/internal/tool/importer/cuetext"
)

// depth is how often a recursive field is unrolled. No marker says.
const depth = 3

// structure spells a struct, given its schema.
func (at site) structure(obj *types.TypeName, s schema) spelling {
	owner := obj
	for !isStructLiteral(at.declaredAs(owner)) {
		owner = types.Unalias(at.declaredAs(owner)).(*types.Named).Obj()
	}
	fields, infos := owner.Type().Underlying().(*types.Struct), at.info(owner).Fields
	_, isKind := at.kinds[obj]
	out := spelling{schema: s, structured: true, embeddable: s.XPreserveUnknownFields == nil && !marshalsItself(obj.Type())}
	out.Properties, out.AllOf, out.Required = map[string]schema{}, nil, nil
	embedded := s.AllOf
	for i := range fields.NumFields() {
		f, tag := fields.Field(i), tagOf(fields, i)
		here := at
		here.pos, here.name, here.recursive = f.Pos(), obj.Name()+"."+f.Name(), new(bool)
		switch {
		case tag.skipped && !at.home.bound:
			here.warn("import-go-field", "is not in the JSON, so the generated struct lacks it; keep the value outside the API type")
		case tag.skipped:
		case tag.inline:
			if !isKind || !isNamed(f.Type(), typeMeta) {
				here.embed(&out, f, embedded[0])
			}
			embedded = embedded[1:]
		case isKind && tag.name == "metadata":
			if slices.Contains(s.Required, tag.name) {
				out.Required = append(out.Required, tag.name)
			}
		default:
			m := member{f, tag, infos[i], slices.Contains(s.Required, tag.name), isKind, false}
			if fullName(obj) == objectMeta && tag.name == "finalizers" {
				s.Properties[tag.name] = schema{Type: "array", Items: withItems(schema{Type: "string"})} // as controller-gen embeds it
			}
			property := s.Properties[tag.name]
			if hidden := hiddenBy(fields, tag.name); hidden != nil {
				m.shadows, property.Description = here.canShadow(f, hidden), "" // controller-gen takes that of the embedded field
			}
			here.addField(&out, m, property)
		}
	}
	out.AllOf = embedded // what is left are keywords that merge could not join
	return out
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
	out.extra.Embeds = append(out.extra.Embeds, *at.named(obj, s).Ref)
	at.amendmentOf(at.define(obj)).embedIn(out)
	out.XValidations = slices.Concat(out.XValidations, s.XValidations)
	if s.XPreserveUnknownFields != nil {
		out.XPreserveUnknownFields = s.XPreserveUnknownFields
	}
}

// A member is a field that has a name in the JSON.
type member struct {
	*types.Var
	tag              tag
	info             markers.FieldInfo
	required, inKind bool
	// shadows marks a field that an embedded struct has too.
	shadows bool
}

func (at site) addField(out *spelling, m member, s schema) {
	if s.Default == nil {
		s.Default = at.defaultByRef(m)
	}
	t, pointer := deref(m.Type())
	f := at.use(t, s)
	if m.tag.text {
		at.lose("loses the option \"string\" of its json tag, which the CRD never knew of")
	}
	if *at.recursive {
		at.warn("import-recursion", "holds its own type, which a CRD cannot; it now nests %d times, as its @depth says", depth)
		m.required, f.extra.Attributes = false, append(f.extra.Attributes, "@depth("+strconv.Itoa(depth)+")")
	}
	var name []string
	if m.Exported() && (m.Embedded() || m.Name() != goname.Exported(m.tag.name)) {
		name = []string{m.Name()}
	}
	switch {
	case !m.Embedded() || at.home.bound:
	case f.embeddable && f.XPreserveUnknownFields == nil && name != nil:
		name = append(name, "embed=true")
	default:
		at.lose("is no longer embedded, so Go does not promote its fields and methods")
	}
	if m.shadows {
		name = append(name, "shadow=true")
	}
	f.goArgs = slices.Concat(name, f.goArgs, layout(m, &f, pointer))
	out.Properties[m.tag.name], out.extra.Order = at.home.finish(f), append(out.extra.Order, m.tag.name)
	if m.required {
		out.Required = append(out.Required, m.tag.name)
	}
}

// layout returns the arguments of @go for whatever apigen would declare otherwise.
func layout(m member, f *spelling, pointer bool) (args []string) {
	outline := &model.Type{Shape: model.String{}, Nullable: f.Nullable}
	if f.nilable {
		outline.Shape = &model.List{}
	} else if f.structured {
		outline.Shape = &model.Struct{}
	}
	if f.Default != nil {
		outline.Default = model.Value(f.Default.Raw)
	}
	usualPointer, usualOmit := model.Layout(&model.Struct{Resource: m.inKind}, &model.Field{Name: m.tag.name, Type: outline, Required: m.required})
	// What is usual for a field that shadows depends on the markers of the other as well.
	if pointer != usualPointer || m.shadows {
		args = append(args, "pointer="+strconv.FormatBool(pointer))
	}
	omit, word := model.OmitNever, "never"
	switch {
	case m.tag.omitZero && (!m.tag.omitEmpty || isStruct(m.Type())):
		omit, word = model.OmitZero, "zero"
	case m.tag.omitEmpty:
		omit, word = model.OmitEmpty, "empty"
	}
	// Both options leave out a nil pointer, and nothing else.
	if alike := pointer && omit != model.OmitNever && usualOmit != model.OmitNever; omit != usualOmit && !alike || m.shadows {
		args = append(args, "omit="+word)
	}
	return args
}
