package model

// GoField is how a field is declared in Go. Narrowing a struct never changes it, so it says
// nothing of whether the field is required: it says when the field is marshalled.
type GoField struct {
	Name    string
	Omit    Omit
	Pointer bool
	// OmitChosen says that the author has set Omit.
	OmitChosen bool
	// Both gives the tag omitempty and omitzero. Omit is the one that decides.
	Both bool
	// ZeroIsUnset marks a status that is marshalled even while it is zero, and that the server then drops.
	ZeroIsUnset bool
	// Anonymous declares the field by its type alone, whose name is Name. Go promotes the type's
	// fields, and JSON still nests them.
	Anonymous bool
	// Absent names a bool beside the field, which says that it was missing from the JSON. Only then
	// is its zero left out. It is empty for nearly all fields.
	Absent string
	// Supplied names the field beside it that holds the JSON of a LateDefault once Go has set it. While
	// the field has that value, it is not marshalled.
	Supplied string
	// Embed is the entry of Struct.GoEmbeds that declares the field, or nil.
	Embed *Def
	Notes GoNotes
}

// Unseen says when the API server does not see the field. Omit alone decides the tag.
func (g GoField) Unseen() Omit {
	if g.ZeroIsUnset {
		return OmitZero
	}
	return g.Omit
}

// Omit is the option of a field's JSON tag.
type Omit string

// The options. With OmitNever, a nil is marshalled as null.
const (
	OmitNever Omit = ""
	OmitEmpty Omit = "omitempty"
	OmitZero  Omit = "omitzero"
)

// UnknownFields is the Go field in which an open struct keeps the fields that it does not declare.
const UnknownFields = "UnknownFields"

// A Binding is a Go type that apigen does not derive from the schema.
type Binding struct {
	// Path is the import path: empty for a predeclared type, and ScalarPackage for a Scalar.
	Path, Name string
	// Def, if set, gives the type in place of Path. It is one that apigen declares for another schema.
	Def *Def
	// Prefix makes slices and maps of the type, as in "[]*" or "map[string]".
	Prefix string
	// Arguments are those of a generic type, as in `["time".Month]`.
	Arguments string
	// Transparent promises that the Go type is laid out as the model says, so that generated code
	// may convert it, index it, read its fields, and call DeepCopyInto on a struct. Any other bound
	// type is known only by the JSON that it marshals to.
	Transparent bool
}

// ScalarPackage stands for the generated package "scalar", whose import path depends on the project.
const ScalarPackage = "scalar"

// A Constant is a Go constant of a Def's type. Those of an inline enum are untyped, since the
// field stays a plain string or integer.
type Constant struct {
	GoName string
	Value  Value
	Doc    string
}

// GoDef returns the definition that gives t its Go type, or nil where the shape alone does.
func (t *Type) GoDef() *Def {
	if t.Def == nil {
		return nil
	}
	if _, isStruct := t.Shape.(*Struct); t.Def.Inline && !isStruct && t.Forms() == nil && t.Def.Binding == nil {
		return nil
	}
	return t.Def
}

// Opaque reports whether Go code knows a value of t only by the JSON that it marshals to.
func (t *Type) Opaque() bool {
	if t.Def == nil {
		return false
	}
	binding := t.Def.Origin().Binding
	return binding != nil && !binding.Transparent || t.Forms() != nil
}

// Nilable reports whether the Go type of t has a nil, and so needs no pointer to be absent.
func (t *Type) Nilable() bool {
	switch t.Shape.(type) {
	case *List, *Map, Bytes:
		return !t.Opaque()
	}
	return false
}

// Layout decides how a field is declared, unless the author says otherwise. Only a pointer or a nil
// keeps false, 0, "" and [] apart from absent. The spec and status of a resource are values, as
// every controller expects.
func Layout(parent *Struct, f *Field) (pointer bool, omit Omit) {
	t := f.Type
	_, isStruct := t.Shape.(*Struct)
	// A gated field is absent in the channels that lack it.
	always := f.Required && t.Default == "" && f.Gate == ""
	switch {
	case always:
		return t.Nullable && !t.Nilable(), OmitNever
	case t.Nilable(), parent.Resource && isStruct && (f.Name == "spec" || f.Name == "status"):
		return false, OmitZero
	}
	return true, OmitEmpty
}
