package gosrc

import (
	"bytes"
	"cmp"
	"go/types"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"apigen.dev/apigen/gen/internal/load/respell"
	"apigen.dev/apigen/gen/internal/tool/importer/cuetext"
)

func deref(t types.Type) (_ types.Type, pointer bool) {
	if p, is := t.(*types.Pointer); is {
		return p.Elem(), true
	}
	return t, false
}

func typeText(t types.Type) string { return types.TypeString(t, (*types.Package).Name) }

// use spells a Go type at one place, whose markers are in s.
func (at site) use(t types.Type, s schema) spelling {
	if p, is := t.(*types.Pointer); is {
		at.lose("loses the pointer in %s", typeText(t))
		return at.use(p.Elem(), s)
	}
	if s.Ref != nil {
		return at.named(referent(t, &s), s)
	}
	if named, is := t.(interface{ Obj() *types.TypeName }); is {
		if basic, isBasic := types.Unalias(t).(*types.Basic); isBasic {
			return at.use(basic, s)
		}
		return at.schemaless(named.Obj(), s)
	}
	if !describes(&s, t) {
		if out := plain(s); at.bindContainer(&out, t) {
			return out
		}
		at.lose("has a schema that is not that of %s, and gets the Go type of that schema", typeText(t))
		return plain(s)
	}
	switch t := t.(type) {
	case *types.Basic:
		return basic(t, s)
	case *types.Map:
		return at.mapOf(t, s)
	case *types.Array:
		at.lose("becomes a slice")
	}
	if itemsOf(&s) != nil {
		item := t.(interface{ Elem() types.Type }).Elem()
		if key := at.optionalKey(item, &s); key != "" {
			at.warn("import-difference", "has the list key %s, which may be absent; the server refuses that, so the list is atomic now", key)
			s.XListType, s.XListMapKeys = new("atomic"), nil
		}
		s.Items = withItems(at.element(item, *itemsOf(&s)))
	}
	return spelling{schema: s, nilable: true}
}

// optionalKey returns a key of the list that is neither required nor has a default, or "".
func (at site) optionalKey(item types.Type, list *schema) string {
	if list.XListMapKeys == nil || itemsOf(list).Ref == nil {
		return ""
	}
	flat := at.flattened(referent(item, itemsOf(list)))
	for _, key := range list.XListMapKeys {
		if f, exists := flat.Properties[key]; exists && f.Default == nil && !slices.Contains(flat.Required, key) {
			return key
		}
	}
	return ""
}

func withItems(item schema) *apiextensionsv1.JSONSchemaPropsOrArray {
	return &apiextensionsv1.JSONSchemaPropsOrArray{Schema: &item}
}

// element spells the items of a list or the values of a map.
func (at site) element(t types.Type, s schema) schema {
	target, pointer := deref(t)
	out := at.use(target, s)
	if pointer && out.nilable {
		at.lose("loses the pointer in %s", typeText(t))
	} else if pointer {
		out.goArgs = append(out.goArgs, "pointer=true")
	}
	return at.home.finish(out)
}

func (at site) mapOf(t *types.Map, s schema) spelling {
	s.AdditionalProperties = withValues(at.element(t.Elem(), *valuesOf(&s)))
	out := spelling{schema: s, nilable: true}
	named, isNamed := types.Unalias(t.Key()).(*types.Named)
	switch {
	case !isNamed:
	case schemaType(named) != "string" || marshalsItself(named) || at.unfit(named) != nil:
		at.lose("gets keys of type string in place of %s", typeText(named))
	default:
		spelt := at.named(named.Obj(), schema{})
		spelt.Description = ""
		out.extra.Key = new(at.home.finish(spelt))
		// controller-gen says nothing of keys, so their markers never held.
		key := at.schemaOf(named.Obj())
		if key.Type, key.Description = "", ""; !cuetext.IsEmpty(&key) {
			out.extra.Attributes = []string{"@uncheckedKeys()"}
		}
	}
	return out
}

// exists reports whether the Go type is still there after the import.
func (at site) exists(obj *types.TypeName) bool {
	h := at.homes[obj.Pkg().Path()]
	return obj.Exported() && (h == nil || h.bound || at.options.InPlace || marshalsItself(obj.Type()))
}

// named spells a reference to a type, which s may narrow.
func (at site) named(obj *types.TypeName, s schema) spelling {
	base := at.schemaOf(obj)
	if !isStruct(obj.Type()) && (s.Type == "array" || s.Type == "object") {
		s.Type = base.Type // controller-tools goes by the Go type, even for bytes
	}
	if s.Type == "" && respell.TypeOf(&base) != "" {
		respell.TakeInert(&s, respell.TypeOf(&base)) // a marker cannot see the type behind a reference
	}
	if s.Enum != nil && at.hasMarkedEnum(obj) {
		if !sameValues(s.Enum, base.Enum) {
			at.warn("import-marker", "has an enum that never held, since controller-gen takes that of %s; the CUE lacks it too", obj.Name())
		}
		s.Enum = nil
	}
	h := at.homeOf(obj)
	_, isKind := at.kinds[obj]
	switch d := at.defs[obj]; {
	case d != nil && d.busy && !at.home.bare:
		return at.cutRecursion(obj, s)
	case h == nil, at.exists(obj) && (contradicts(&s, &base) || isKind && !s.XEmbeddedResource || isStruct(obj.Type()) && isRaw(&base) && base.Type == "" && s.Type != ""):
		return at.speltOut(obj, at.merge(obj, base, s))
	}
	if isRaw(&base) && base.Type == "" {
		s.Format = "" // controller-tools goes by the Go type
	}
	d := at.define(obj)
	*at.recursive = *at.recursive || d.busy
	if *at.inexact = *at.inexact || !obj.Exported(); !obj.Exported() && at.options.InPlace {
		at.lose("has the unexported type %s", obj.Name())
	}
	if isKind && !s.XEmbeddedResource {
		at.warn("import-difference", "holds the kind %s, so the server will require its apiVersion and kind; to avoid that, give the field a type of its own", obj.Name())
	}
	out := spelling{schema: at.narrowing(s, &base), nilable: d.nilable, structured: d.structured, embeddable: d.embeddable && !obj.IsAlias(), opaque: d.opaque}
	if out.Ref = cuetext.Ref(h.path, obj.Name()); h == at.home {
		out.Ref = cuetext.Ref("", obj.Name())
	}
	at.amendmentOf(d).narrow(&out)
	if opens := out.XPreserveUnknownFields != nil && d.structured; (s.XEmbeddedResource || opens) && at.exists(obj) {
		out.bind(obj, false)
	} else if s.XEmbeddedResource {
		at.lose("is an embedded resource, so it gets a Go type of its own in place of %s", obj.Name())
	}
	return out
}

// cutRecursion spells a type inside itself. A CRD cannot refer to itself, and any depth would prune what lies below it.
func (at site) cutRecursion(obj *types.TypeName, s schema) spelling {
	out := spelling{schema: schema{XPreserveUnknownFields: new(true), Description: s.Description, Nullable: s.Nullable}}
	if isStruct(obj.Type()) {
		out.Type = "object"
	}
	at.warn("import-recursion", "holds %s inside itself, which a CRD cannot, so the server keeps that value unchecked; to check some levels, write #%[1]s with @depth(n)", obj.Name())
	if !at.bindOpaque(&out, "", obj) {
		at.lose("gets the Go type of that schema in place of %s", obj.Name())
	}
	return out
}

// hasMarkedEnum reports whether controller-gen gives a type an enum.
func (at site) hasMarkedEnum(obj *types.TypeName) bool {
	_, isKnown := known(obj)
	return !isKnown && !at.home.bare && at.flattened(obj).Enum != nil
}

// speltOut spells a type without referring to a definition.
func (at site) speltOut(obj *types.TypeName, s schema) spelling {
	if isDuration(&s) && s.Format != "" {
		_, name, _ := strings.Cut(*s.Ref, "#")
		s.Ref, s.Pattern = nil, cmp.Or(s.Pattern, cuetext.Pattern("#"+name))
	}
	at.inexact, at.bound = new(bool), true // whatever this type holds, the place has exactly this type
	if at.homeOf(obj) == nil {
		at.warnOfMarshalling(obj, &s)
	}
	out, exact := at.body(obj, s)
	if !spokenFor(obj) || s.Ref == nil && !isRaw(&s) {
		out.bind(obj, exact && !*at.inexact && (!out.structured || at.hasDeepCopy(obj) && !at.homes[obj.Pkg().Path()].moves()))
	}
	return out
}

// contradicts reports whether "&" cannot add the keywords of a place to those of its type.
func contradicts(place, base *schema) bool {
	return differ(&place.Type, &base.Type) || differ(&place.Format, &base.Format) || differ(place.XListType, base.XListType) ||
		differ(place.XMapType, base.XMapType) || len(outside(place, base)) > 0 || isDuration(base) && place.Format != ""
}

// isDuration reports whether s is a duration of the vocabulary, which takes no format.
func isDuration(s *schema) bool { return s.Ref != nil && strings.HasSuffix(*s.Ref, "Duration") }

func differ(a, b *string) bool { return a != nil && b != nil && *a != "" && *b != "" && *a != *b }

// outside returns the values and the default of a place that the enum of its type lacks.
func outside(place, base *schema) []apiextensionsv1.JSON {
	if base.Enum == nil {
		return nil
	}
	values := slices.Clone(place.Enum)
	if place.Default != nil {
		values = append(values, *place.Default)
	}
	return slices.DeleteFunc(values, func(v apiextensionsv1.JSON) bool { return hasValue(base.Enum, v) })
}

func hasValue(enum []apiextensionsv1.JSON, v apiextensionsv1.JSON) bool {
	return slices.ContainsFunc(enum, func(e apiextensionsv1.JSON) bool { return bytes.Equal(e.Raw, v.Raw) })
}

// narrowing returns what a place adds to the schema of its type.
func (at site) narrowing(s schema, base *schema) schema {
	if extra := outside(&s, base); len(extra) > 0 {
		at.warn("import-difference", "names %s, which the enum of its type lacks, so the server will refuse it; add the value to that type", extra[0].Raw)
	}
	if differ(&s.Format, &base.Format) || differ(s.XListType, base.XListType) || differ(s.XMapType, base.XMapType) {
		at.warn("import-difference", "has another format, list type or map type than its type, whose marker now holds; give the field a type of its own")
	}
	if s.Type = ""; base.Format != "" {
		s.Format = ""
	}
	if base.XListType != nil {
		s.XListType, s.XListMapKeys = nil, nil
	}
	if base.XMapType != nil {
		s.XMapType = nil
	}
	if base.XPreserveUnknownFields != nil {
		s.XPreserveUnknownFields = nil
	}
	if base.Enum != nil && !slices.ContainsFunc(base.Enum, func(v apiextensionsv1.JSON) bool { return !hasValue(s.Enum, v) }) {
		s.Enum = nil
	}
	s.XIntOrString = base.XIntOrString
	return s
}
