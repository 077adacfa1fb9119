package lower

import (
	"cmp"
	"slices"
	"strings"

	"cuelang.org/go/cue/ast"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/model"
)

// kinds is a set of CUE's kinds of value. "&" intersects it, and "|" unites it.
type kinds uint8

const (
	kindBool kinds = 1 << iota
	kindInt
	kindFloat
	kindString
	kindBytes
	kindList
	kindStruct

	kindNumber = kindInt | kindFloat
	kindAny    = kindStruct<<1 - 1
)

// class is equal for kinds that have one Go type: JSON cannot tell 1.0 from 1.
func (k kinds) class() kinds {
	if k&kindFloat != 0 {
		return k | kindInt
	}
	return k
}

func (k kinds) String() string {
	var names []string
	for i, name := range []string{"bool", "int", "float", "string", "bytes", "list", "struct"} {
		if k&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	switch k {
	case 0:
		return "null"
	case kindAny:
		return "_"
	}
	return strings.Replace(strings.Join(names, " | "), "int | float", "number", 1)
}

// A value is a CUE expression, understood but not yet complete: it may still lack a kind, or refer
// to a definition that has not been read. Values are never changed, only copied.
type value struct {
	pos diag.Pos
	// def gives the Go type.
	def *definition
	// body is nil while the value is only ref, to be narrowed by each of pending. That is what lets
	// a definition refer to itself.
	body    *body
	ref     *definition
	pending []*value

	fallback            model.Value
	fallbackAt          diag.Pos
	notes               notes
	nullable, immutable bool
	// pointer asks for []*T where the value is an item.
	pointer bool
	// siblings wait for the struct that declares the fields they name.
	siblings []sibling
}

// notes are model.Notes in little room, since values are copied often and most have only a doc.
type notes struct {
	Doc      string
	Upstream bool
	// others is nil, or has the rest. Copies share it.
	others *model.Notes
}

var noNotes model.Notes

// rest returns all but the doc, for reading.
func (n notes) rest() *model.Notes { return cmp.Or(n.others, &noNotes) }

// edit is rest for writing.
func (n *notes) edit() *model.Notes {
	n.others = new(*n.rest())
	return n.others
}

func (n notes) model() model.Notes {
	all := *n.rest()
	all.Doc, all.Upstream = n.Doc, n.Upstream
	return all
}

// A sibling is a bound that names another field, or an "if" that does. Left leads to where it stands.
type sibling struct {
	model.Comparison
	scope   *ast.StructLit
	waiting *waitingIf
}

// A body is the part of a value that decides what it admits.
type body struct {
	kinds kinds
	// goNumber is the sized type that the author named, such as "int32".
	goNumber string
	scalar   model.Scalar
	// special is the shape of a Time or a Quantity.
	special model.Shape

	// Constraints has no Logic, Conditionals or Range; the fields below become those.
	model.Constraints
	excluded     []model.Value
	logic        []logic
	conditionals []conditional
	ranges       []rangeArgs

	item   *value
	object *object
	// forms has one value for each JSON type, where there are several and a CRD has no name for them.
	forms []*value
	marks
}

// marks are what attributes say of a shape.
type marks struct {
	listMarks
	mapType model.MapType
	unique  bool
	// preserve, bare and nullKeyword spell what only imported CRDs have.
	preserve, bare, nullKeyword bool
	// uncheckedKeys keeps only the Go type of a map's keys.
	uncheckedKeys bool
}

type listMarks struct {
	listType model.ListType
	listKeys string // joined by NUL, so that marks can be compared
}

var (
	// top is "_".
	top = &body{kinds: kindAny}
	// broken stands for what has been reported. It absorbs everything, so no error causes another.
	broken = &body{kinds: kindAny}
	// bottom is "_|_", and the body of null.
	bottom = &body{}
)

type logic struct {
	pos      diag.Pos
	op       model.LogicOp
	branches []*value
	// union marks a disjunction of structs, whose fields have been hoisted.
	union bool
	// joined marks any other disjunction that may hold structs, and so defaults.
	joined  bool
	message string
}

type conditional struct {
	pos        diag.Pos
	text       string
	when, then *value
	// message, if set, replaces the one that would be derived.
	message string
	// hoisted means that the struct has the fields that then declares. guard is set on what forbids one.
	hoisted bool
	guard   *guard
	// faults are reported once the struct is finished.
	faults []giftFault
}

// An object is a struct, or with key and elem a map.
type object struct {
	fields, omitted []*field
	key, elem       *value
	// open is "...". closed is CUE's: the object belongs to a definition, so "&" adds no field.
	open, closed bool
	// root embeds api.#Resource; resource is that, or an embedded resource.
	root, resource bool
	goEmbeds       []*definition
	// among is set on one of several alternatives that share a struct.
	among *hoisting
}

func (o *object) field(name string) *field {
	if i := slices.IndexFunc(o.fields, func(f *field) bool { return f.name == name }); i >= 0 {
		return o.fields[i]
	}
	return nil
}

// untyped reports whether the object is kept as raw JSON, since it declares nothing.
func (o *object) untyped() bool {
	return o.open && o.elem == nil && len(o.omitted) == 0 && !o.root && !slices.ContainsFunc(o.fields, func(f *field) bool { return !f.implicit })
}

// presence is ordered: the stronger of two wins.
type presence uint8

const (
	optional presence = iota
	regular
	required
)

type field struct {
	pos      diag.Pos
	name     string
	value    *value
	presence presence
	implicit bool
	// listed marks "f?: _", which says nothing, and in an alternative only lists the field in the CRD.
	listed bool
	depth  int
	was    model.Was
	gate   string
	goOptions
	goNotes model.GoNotes
	// embed is the Go-embedded definition that declares the field.
	embed *definition
	// decl is the field as its Go struct declares it. Narrowing keeps it.
	decl *declaration
	// claims are set on a field that was hoisted. The alternative keeps a field with what is left, which
	// has the original in own.
	claims []claim
	own    *field
	by     *hoisting
}

// goOptions are what @go says of a field.
type goOptions struct {
	goName      string
	goPointer   *bool
	goOmit      *model.Omit
	goAnonymous bool
	// goShadow declares the field although an embedded struct has it too.
	goShadow bool
}

type declaration struct {
	goName     string
	field      *field
	inResource bool
	layout     *model.GoLayout
}

func (v *value) with(change func(*value)) *value {
	out := *v
	change(&out)
	return &out
}

func (b *body) with(change func(*body)) *body {
	out := *b
	change(&out)
	return &out
}

func (b *body) withObject(change func(*object)) *body {
	o := *b.object
	change(&o)
	return b.with(func(b *body) { b.object = &o })
}

func (f *field) with(change func(*field)) *field {
	out := *f
	change(&out)
	return &out
}

func (v *value) withBody(b *body) *value { return v.with(func(v *value) { v.body = b }) }

func (v *value) forbidden() bool { return v.body == bottom && !v.nullable }

func (b *body) isStruct() bool { return b.object != nil && b.object.elem == nil && !b.object.untyped() }

func structOf(pos diag.Pos, fields ...*field) *value {
	return &value{pos: pos, body: &body{kinds: kindStruct, object: &object{fields: fields}}}
}

func logicOf(pos diag.Pos, op model.LogicOp, branches ...*value) *value {
	return &value{pos: pos, body: &body{kinds: kindAny, logic: []logic{{pos: pos, op: op, branches: branches}}}}
}

func (o *object) names() (names []string) {
	for _, f := range o.fields {
		names = append(names, f.name)
	}
	return names
}
