package gosrc

import (
	"go/types"
	"slices"
	"strings"
)

var marshalMethods = []string{"MarshalJSON", "UnmarshalJSON", "MarshalText", "UnmarshalText"}

// marshalsItself reports whether the JSON of t may be other than its fields say.
func marshalsItself(t types.Type) bool {
	return slices.ContainsFunc(marshalMethods, func(name string) bool { return hasMethod(t, name) })
}

// marshalledSchema corrects s, which controller-tools has made of a type that marshals itself. Unless a
// marker states the type, it goes by the Go type, which the JSON need not resemble.
func (c *converter) marshalledSchema(obj *types.TypeName, s schema) schema {
	t := obj.Type()
	switch inner := marshallingPart(t); {
	case c.info(obj).Markers.Get("kubebuilder:validation:Type") != nil:
	case inner != nil && !c.installedAsGuessed[obj]:
		return c.schemaOf(inner)
	case hasMethod(t, "MarshalText") && s.Type != "string":
		return schema{Type: "string"} // a type with both methods is text, whatever controller-tools takes it for
	case c.hasUnknownJSON(obj) && !c.installedAsGuessed[obj]:
		return schema{XPreserveUnknownFields: new(true)}
	}
	return s
}

// hasUnknownJSON reports whether nothing says what a type marshals to. With only one of the two methods,
// the other direction goes by the Go type.
func (c *converter) hasUnknownJSON(obj *types.TypeName) bool {
	t := obj.Type()
	if !hasMethod(t, "MarshalJSON") || !hasMethod(t, "UnmarshalJSON") || hasMethod(t, "MarshalText") || schemaType(t) == "string" && !isContainer(t) {
		return false
	}
	for name := range c.info(obj).Markers {
		if name == "kubebuilder:validation:Type" || strings.HasPrefix(name, "kubebuilder:validation:") && !isStruct(t) {
			return false
		}
	}
	return !isResource(obj)
}

// marshallingPart returns the embedded type whose MarshalJSON a struct has taken over, or nil.
func marshallingPart(t types.Type) *types.TypeName {
	if _, path, _ := types.LookupFieldOrMethod(t, true, nil, "MarshalJSON"); len(path) > 1 && !embeds(t, objectMeta) {
		inner, _ := deref(t.Underlying().(*types.Struct).Field(path[0]).Type())
		if named, is := types.Unalias(inner).(*types.Named); is {
			return named.Obj()
		}
	}
	return nil
}

// warnOfMarshalling says what is known of the schema of a type that marshals itself.
func (at site) warnOfMarshalling(obj *types.TypeName, s *schema) {
	if isRawMessage(obj) && isRaw(s) && s.Type == "" {
		at.warn("import-difference", "has the type %s, so the CRD admits any JSON there, where controller-gen's asks for a string in base64", typeText(obj.Type()))
	}
	if _, isKnown := known(obj); isKnown || !marshalsItself(obj.Type()) {
		return
	}
	what := "the schema may admit what it cannot decode; narrow that, since one such object stops an informer"
	switch decodes := hasMethod(obj.Type(), "UnmarshalJSON") || hasMethod(obj.Type(), "UnmarshalText"); {
	case isRaw(s) && s.Type == "":
		what = "no marker says to what, so the schema admits any JSON; narrow it to what the type decodes"
	case !decodes && !hasMethod(obj.Type(), "MarshalText") && at.info(obj).Markers.Get("kubebuilder:validation:Type") == nil:
		what = "its schema is that of its Go type, by which it decodes"
	case at.hasUnknownJSON(obj) && at.installedAsGuessed[obj]:
		what = "its schema is that of its fields, as in your CRD, which need not be its JSON; check that"
	}
	where := "it stays in Go"
	if !at.options.InPlace && at.home.imported && !at.home.bound {
		where = "the CUE refers to the Go type, which has to stay"
	}
	at.warn("import-go-type", "marshals itself: %s, and %s", where, what)
}
