package model

import "apigen.dev/apigen/gen/internal/diag"

// A Type is all that holds for the value at one place: a definition, a field, the items of a list,
// or the keys or values of a map.
type Type struct {
	// Pos is where this use was written.
	Pos diag.Pos
	// Def names the type. Every Struct has one. Shape and Constraints may be narrower than the
	// definition's; the Go type is the definition's all the same.
	Def   *Def
	Shape Shape
	// Constraints is never nil.
	Constraints *Constraints
	// Default includes the defaults of its children, at any depth.
	Default    Value
	DefaultPos diag.Pos
	// Notes are those of this place, or else those of Def.
	Notes
	Nullable bool
	Leeway
}

// Leeway is what the keywords of Notes.Verbatim change about the values that the server takes.
type Leeway struct {
	// Untyped marks an object or list whose CRD states no type, and so admits all other values too.
	Untyped bool
	// PrunesBelowUnknown is "additionalProperties: true". The server then keeps unknown fields, and
	// drops the fields of any object inside them.
	PrunesBelowUnknown bool
	// EmbeddedAtRoot marks a kind that the CRD calls an embedded resource. That means nothing there.
	EmbeddedAtRoot bool
}

// Notes describe a type and constrain nothing.
type Notes struct {
	Doc string
	// Upstream marks a Doc that came with a builtin package, not from the author.
	Upstream bool
	Title    string
	// Deprecated says what to use in its place.
	Deprecated string
	Example    Value
	// DocsURL and DocsText are OpenAPI's externalDocs.
	DocsURL, DocsText string
	// Verbatim is an object of schema keywords that go into the CRD as they are, and nowhere else.
	Verbatim Value
	Trim     Trim
}

// A Trim says which descriptions of a type the CRD leaves out, or is empty.
type Trim string

// The arguments of @trimDocs.
const (
	TrimAll   Trim = "all"
	TrimBelow Trim = "below"
)

// Identity is equal for two types that have one Go type and admit the same values, null aside. It
// is the key under which a walk remembers its work.
type Identity struct {
	def         *Def
	shape       Shape
	constraints *Constraints
}

// Identity returns the type's identity.
func (t *Type) Identity() Identity { return Identity{t.Def, t.Shape, t.Constraints} }

// Narrowed reports whether t has a definition and differs from it in what it admits, null aside.
func (t *Type) Narrowed() bool { return t.Def != nil && t.Identity() != t.Def.Type.Identity() }

// OwnDoc returns the doc that was written at this place, without falling back to the definition's.
func (t *Type) OwnDoc() string {
	if t.Def != nil && !t.Def.Inline && t.Def.Type != t && t.Doc == t.Def.Type.Doc {
		return ""
	}
	return t.Doc
}

// A Shape is the JSON form of a value. The set is sealed: Bool, Integer, Number, String, Bytes,
// Time, Quantity, IntOrString, Any, *List, *Map and *Struct.
//
// What a shape needs so that Go can decode it (the limits of an int32, the pattern of a duration or
// a time, the format "byte") is among the type's Constraints already.
type Shape interface{ isShape() }

type (
	// Bool is true or false.
	Bool struct{}
	// Integer is a whole number. Go is the name of its Go type, such as "int32".
	Integer struct{ Go string }
	// Number is any number. Go is "float64" or "float32".
	Number struct{ Go string }
	// String is text. Its Go type comes from its Def alone, whatever the Scalar.
	String struct{ Scalar Scalar }
	// Bytes is base64 text, and []byte in Go.
	Bytes struct{}
	// Time is RFC 3339 text, and metav1.Time in Go.
	Time struct{}
	// Quantity is an integer or a string, and resource.Quantity in Go.
	Quantity struct{}
	// IntOrString is intstr.IntOrString in Go.
	IntOrString struct {
		// Bare leaves out the anyOf that usually spells the two types out in the CRD.
		Bare bool
	}
	// Any is JSON that is kept as it is, and runtime.RawExtension in Go.
	Any struct {
		// Object admits only objects, and Resource only those with apiVersion and kind.
		Object, Resource bool
		MapType          MapType
		// Forms is set where the author gave a choice of types. Go then has a type of its own.
		Forms *Forms
	}
)

// A ListType is the value of x-kubernetes-list-type, or empty.
type ListType string

// The list types.
const (
	ListAtomic ListType = "atomic"
	ListSet    ListType = "set"
	ListMap    ListType = "map"
)

// A MapType is the value of x-kubernetes-map-type, or empty.
type MapType string

// The map types.
const (
	MapAtomic   MapType = "atomic"
	MapGranular MapType = "granular"
)

// A List is a JSON array.
type List struct {
	Item     *Type
	ListType ListType
	// Keys are the fields that identify an item of a ListMap.
	Keys []string
	// Open sets x-kubernetes-preserve-unknown-fields on the list itself.
	Open bool
	// Pointers makes the Go type []*T.
	Pointers bool
}

// A Map is a JSON object whose values have one type.
type Map struct {
	// Key is a String. A CRD has no keyword for its constraints, so they become a rule.
	Key, Value *Type
	MapType    MapType
	// Open sets x-kubernetes-preserve-unknown-fields on the map itself.
	Open bool
	// Pointers makes the Go type map[K]*V.
	Pointers bool
}

// A Struct is a JSON object with named fields. Those of embedded definitions are among them.
type Struct struct {
	Fields []*Field
	// Omitted are fields that the Go type has and the schema lacks, by @omit or at the end of a
	// @depth. Of their types only the outermost Def and Shape mean anything.
	Omitted []*Field
	// Open keeps unknown fields. In Go they are in the field UnknownFields.
	Open    bool
	MapType MapType
	// Resource marks a kind or an embedded resource. Its first fields are apiVersion, kind and
	// metadata, which Go reaches through an embedded TypeMeta and ObjectMeta.
	Resource bool
	// Meta marks the metadata of a Resource. The server knows all its fields; Fields has name,
	// generateName and whatever else the author constrains.
	Meta bool
	// Unrolled marks a copy that @depth made of a recursive definition. An output that can refer to
	// a definition by name does so.
	Unrolled bool
	// Supplies marks a kind with a LateDefault somewhere in it.
	Supplies bool
	// GoEmbeds are the definitions that the Go struct embeds. Their fields are promoted, so code
	// reads them like any other.
	GoEmbeds []*Def
}

// Field returns the field with the given JSON name, or nil.
func (s *Struct) Field(name string) *Field {
	for _, f := range s.Fields {
		if f.Name == name {
			return f
		}
	}
	return nil
}

// Names returns the JSON names of the fields.
func (s *Struct) Names() []string {
	names := make([]string, len(s.Fields))
	for i, f := range s.Fields {
		names[i] = f.Name
	}
	return names
}

// A Field is a member of a Struct. Its doc and default are on its Type.
type Field struct {
	Pos diag.Pos
	// Name is the JSON name, which may be any text.
	Name     string
	Type     *Type
	Required bool
	// Implicit marks a field that the server supplies and the CRD does not list.
	Implicit  bool
	Immutable bool
	// Depth is the argument of @depth, Was that of @was, and Gate that of @gate.
	Depth int
	Was   Was
	Gate  string
	Go    GoField
}

func (Bool) isShape()        {}
func (Integer) isShape()     {}
func (Number) isShape()      {}
func (String) isShape()      {}
func (Bytes) isShape()       {}
func (Time) isShape()        {}
func (Quantity) isShape()    {}
func (IntOrString) isShape() {}
func (Any) isShape()         {}
func (*List) isShape()       {}
func (*Map) isShape()        {}
func (*Struct) isShape()     {}

// At returns the type of the field at a path through structs, or nil.
func (t *Type) At(path []string) *Type {
	for _, name := range path {
		s, isStruct := t.Shape.(*Struct)
		if !isStruct || s.Field(name) == nil {
			return nil
		}
		t = s.Field(name).Type
	}
	return t
}
