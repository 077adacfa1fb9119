package model

// Untyped reports whether the CRD states no type for t, which is an object or a list, and so admits
// values of all other types too.
func (t *Type) Untyped() bool { return t.verbatim("type") == `""` }

// PrunesBelowUnknown reports whether t has "additionalProperties: true". The server then keeps unknown
// fields, and drops the fields of any object inside them.
func (t *Type) PrunesBelowUnknown() bool { return t.verbatim("additionalProperties") == "true" }

// EmbeddedAtRoot reports whether the CRD marks t, the type of a kind, as an embedded resource. That means
// nothing there.
func (t *Type) EmbeddedAtRoot() bool { return t.verbatim("x-kubernetes-embedded-resource") == "true" }

func (t *Type) verbatim(keyword string) Value {
	keywords, _ := t.Verbatim.Object()
	return keywords[keyword]
}
