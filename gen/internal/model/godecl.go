package model

import "slices"

// GoPackage is what a package's settings say of its Go.
type GoPackage struct {
	Layout GoLayout
	// Markers are for other generators, and stand in the package's comment.
	Markers []string
	// BindingsOnly leaves the Go package out, unless other generated code imports it.
	BindingsOnly bool
}

// A GoLayout is how a package declares the fields that say nothing else. The zero value is apigen's own.
type GoLayout struct {
	// Kubebuilder gives each optional field omitempty, keeps embedded structs in their place, prints the
	// markers that Kubernetes' generators read, and gives an enum that is written in place no constants.
	Kubebuilder bool
	// Pointers are the optional fields that are pointers under Kubebuilder.
	Pointers []GoClass
	// OmitAlways gives required fields omitempty too, and structs omitzero: see [GoLayout.AddsOmitZero].
	OmitAlways bool
}

// A GoClass is a sort of value that has no nil.
type GoClass string

// The classes. StructClass has all that the others do not, such as times, quantities and bound types.
const (
	StringClass GoClass = "string"
	BoolClass   GoClass = "bool"
	NumberClass GoClass = "number"
	StructClass GoClass = "struct"
)

// UsualPointers are those of a package that names none.
var UsualPointers = []GoClass{BoolClass, NumberClass, StructClass}

func classOf(t *Type) GoClass {
	if t.Opaque() {
		return StructClass
	}
	switch t.Shape.(type) {
	case String:
		return StringClass
	case Bool:
		return BoolClass
	case Integer, Number:
		return NumberClass
	}
	return StructClass
}

// Of decides how a field is declared, unless the author says otherwise.
func (l GoLayout) Of(parent *Struct, f *Field) (pointer bool, omit Omit) {
	pointer, omit = Layout(parent, f)
	switch {
	case !l.Kubebuilder:
		return pointer, omit
	case f.Required && f.Gate == "" && l.OmitAlways:
		return f.Type.Nullable && !f.Type.Nilable(), OmitEmpty
	case f.Required && f.Gate == "":
		return f.Type.Nullable && !f.Type.Nilable(), OmitNever
	}
	return pointer && slices.Contains(l.Pointers, classOf(f.Type)), OmitEmpty
}

// AddsOmitZero reports whether a field has omitzero beside omitempty, which alone leaves no struct out.
func (l GoLayout) AddsOmitZero(t *Type, pointer bool) bool {
	return l.OmitAlways && !pointer && !t.Nilable() && classOf(t) == StructClass
}

// GoNotes are what a declaration says to other tools.
type GoNotes struct {
	// Tags is a struct tag without the key json, such as `yaml:"name"`.
	Tags string
	// Markers has one on each line, such as "+genclient".
	Markers string
}

// A GoDecl is what a definition says of its Go type beyond the schema.
type GoDecl struct {
	Markers string
	// Object gives a struct that is no kind DeepCopyObject.
	Object bool
	// Members are in the order of the source. They are empty where neither that nor @goField matters.
	Members []GoMember
	// List describes the fields of a kind's list. The member without a name stands for the list itself.
	List []GoMember
}

// A GoMember is one line of a Go struct: a field of the JSON, an embedded struct, or a field of Go's alone.
type GoMember struct {
	// JSON is set for a field of the JSON, and Name for the others.
	JSON, Name string
	// Type is set for a field of Go's alone. It is Go, with each package as a quoted import path.
	Type     string
	Embedded bool
	Doc      string
	// Omit has the options of the json tag of a list's field, such as ",omitzero". It is nil where they are as usual.
	Omit *string
	GoNotes
}

// Hidden returns the fields that are not in the JSON.
func (d GoDecl) Hidden() []GoMember {
	return slices.DeleteFunc(slices.Clone(d.Members), func(m GoMember) bool { return m.Type == "" })
}
