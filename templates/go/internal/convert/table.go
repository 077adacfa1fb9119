// Package convert moves objects between the versions of a kind, by a table of their fields.
//
// A Field is one thing that an object says, with a Form in each version that has it. To convert, an
// object is read into a record, which has every field of every version (read.go), and the record is
// shown in the other version (record.go). What reading that would not give back is kept in notes
// (keep.go), which travel in annotations. No step asks which version is stored.
//
// A note has a value as some version spells it. It returns only while it converts to what the object
// shows, or while the author's function gives what it gave then. So an edit wins.
//
// All this works on JSON, so an object of an older schema converts even where Go could not decode it.
package convert

import kjson "k8s.io/apimachinery/pkg/util/json"

// A Scope has the fields of an object, of a list's items, or of a map's values. No field moves out of it.
type Scope struct {
	// Fields start with the whole value, whose path is empty.
	Fields  []*Field
	Bridges []*Bridge

	// roots and schedules are by version.
	roots     []*Field
	schedules [][]task
}

type shape int

const (
	whole shape = iota
	object
	list
	entries
)

// A Field has a Form for each version, oldest first.
type Field struct {
	shape shape
	forms []Form
	items *Scope
	ways  []way
	// authors says that a way calls one of the author's functions.
	authors bool

	index int
	// home is the nearest object that holds the field in every version that has it.
	home *Field
	// funcs is by source and target. It is nil where all versions spell the value alike.
	funcs [][]Func
}

type way struct {
	from, to string
	convert  Func
}

// Value is a field that is converted as a whole.
func Value(forms ...Form) *Field { return &Field{shape: whole, forms: forms} }

// Object is a struct whose members are fields of the same scope.
func Object(forms ...Form) *Field { return &Field{shape: object, forms: forms} }

// List is a list whose items differ between versions.
func List(items *Scope, forms ...Form) *Field { return &Field{shape: list, forms: forms, items: items} }

// Map is a map whose values differ between versions.
func Map(values *Scope, forms ...Form) *Field {
	return &Field{shape: entries, forms: forms, items: values}
}

// Way says how a Value gets from one version to another. Without one it is copied.
func (f *Field) Way(from, to string, steps ...Func) *Field {
	f.ways = append(f.ways, way{from, to, chain(steps)})
	return f
}

// ByAuthor says that a way calls one of the author's functions.
func (f *Field) ByAuthor() *Field {
	f.authors = true
	return f
}

// Traits describe a Form.
type Traits uint

const (
	// Nullable admits null.
	Nullable Traits = 1 << iota
	// Open keeps unknown fields.
	Open
	// OmittedIfEmpty marks an object that Go leaves out while it is empty, so its absence removes nothing.
	OmittedIfEmpty
	// Canonicalized marks a quantity or a time, which Go writes in its own way.
	Canonicalized
	// FirstItem marks a scalar that stands for the first item of a list.
	FirstItem
	// CrossChecked marks a field that a rule of a struct around it may blame.
	CrossChecked
)

// A Form is a field as one version has it.
type Form struct {
	has      bool
	path     []string
	traits   Traits
	fallback any
	parts    *Parts

	parent   *Field
	children []*Field
}

// None is the Form in a version that lacks the field.
var None = Form{fallback: absent}

// At is a Form with a path from the top of its scope.
func At(path ...string) Form { return Form{has: true, path: path, fallback: absent} }

// Is adds traits.
func (f Form) Is(traits Traits) Form {
	f.traits |= traits
	return f
}

// Default gives a default, as JSON.
func (f Form) Default(json string) Form {
	_ = kjson.Unmarshal([]byte(json), &f.fallback) // apigen has checked it
	return f
}

// Parts says which lists in the value have keys.
func (f Form) Parts(parts *Parts) Form {
	f.parts = parts
	return f
}

func (f *Form) is(trait Traits) bool { return f.traits&trait != 0 }

func (f *Form) name() string { return f.path[len(f.path)-1] }

// Parts lead to the lists of a value that server-side apply merges item by item.
type Parts struct {
	// Set and Keys are those of a list, and Required the fields that each of its items has.
	Set            bool
	Keys, Required []string
	Fields         map[string]*Parts
	// Each is for the items of a list, or the values of a map.
	Each *Parts
}

func (p *Parts) member(name string) *Parts {
	if p == nil {
		return nil
	}
	if p.Each != nil {
		return p.Each
	}
	return p.Fields[name]
}

func (p *Parts) keys() []string {
	if p == nil {
		return nil
	}
	return p.Keys
}

// A Path leads from the top of a scope to a field.
type Path []string

// A Bridge gives fields of one version their values from another version, which lacks them.
type Bridge struct {
	From, To string
	// Func reads the value at In and returns that at Out. Nil copies.
	Func    Func
	In, Out Path
	// Sets has the fields that are taken from the result. Nil is all of it.
	Sets []Path
	// Paired says that a bridge leads back, so that the fields of both ends say the same thing.
	Paired bool

	from, to int
	// fields are those of To that it gives a value, parents first, and tops the outermost of them.
	fields, tops []*Field
}
