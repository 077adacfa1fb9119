package rules

import (
	"slices"

	"github.com/dave/jennifer/jen"
	"github.com/google/cel-go/common/types/ref"

	"apigen.dev/apigen/gen/internal/emit/golang/gotype"
	"apigen.dev/apigen/gen/internal/model"
)

// A value is a compiled expression: a boolean, scalar, stored, slice, optional or empty.
type value interface{ isValue() }

// A boolean is a condition, with the paths that are known to be set once it is true or false.
type boolean struct {
	gotype.Cond
	ifTrue, ifFalse []string
	// operand is the condition where it needs no parentheses.
	operand jen.Code
	// body is set where the condition is a call of a func literal with these statements.
	body []jen.Code
}

// A scalar is an expression whose Go type is that of its kind.
type scalar struct {
	kind kind
	code jen.Code
	// raw is the value before its conversion from rawType, which is not always needed.
	raw     jen.Code
	rawType rawType
	// constant is set for a literal, whose code is untyped.
	constant ref.Val
	// limit bounds the magnitude of a number. Zero means that it may be anything, even NaN.
	limit float64
	// sum marks code that needs parentheses beside another operator.
	sum bool
}

// A rawType tells Go types apart. The zero value is none.
type rawType struct {
	def   *model.Def
	basic string
}

// A stored is a struct, list or map of the object, in its own Go type.
type stored struct {
	gotype.Expr
	// root marks the kind itself.
	root bool
}

// A slice is a list that the rule has made, or a view of a stored one.
type slice struct {
	code jen.Code
	item slot
	// literal holds the items of a list that is written out.
	literal []value
	// count is the length, where that is cheaper than the list.
	count jen.Code
}

// An optional has a value, which may be evaluated only where has holds. It is nil in optional.none().
type optional struct {
	has   gotype.Cond
	value value
}

// An empty is the literal [] or {}, which takes the Go type of whatever it stands beside.
type empty struct{ list bool }

func (boolean) isValue()  {}
func (scalar) isValue()   {}
func (stored) isValue()   {}
func (slice) isValue()    {}
func (optional) isValue() {}
func (empty) isValue()    {}

func dynamic(code jen.Code) scalar { return scalar{kind: dynKind, code: code} }

func truth(cond gotype.Cond) boolean { return boolean{Cond: cond} }

// typed returns the value of an expression that has a kind's Go type.
func (c *compiler) typed(k kind, code jen.Code) value {
	switch k {
	case boolKind:
		return boolean{Cond: gotype.Is(code), operand: code}
	case stringsKind:
		return slice{code: code, item: c.kindSlot(stringKind)}
	default:
		return scalar{kind: k, code: code}
	}
}

// A slot is the Go type in which values are passed around or put into a slice.
type slot struct {
	id     slotID
	goType jen.Code
	read   func(jen.Code) value
	// direct is set where the slot holds a stored type by value, so that a pointer reads it too.
	direct  *model.Type
	rawType rawType
}

// A slotID is equal for two slots that are interchangeable.
type slotID struct {
	// kind is set where the Go type is that of a kind, perhaps inside lists.
	kind   kind
	stored model.Identity
	// element marks a slot of the object's own lists and maps, whose pointers may be nil.
	pointer, element, nullable bool
	lists                      int
}

// canonical reports whether the slot has the Go type of a kind.
func (s slot) canonical(k kind) bool { return s.id == slotID{kind: k} }

func (c *compiler) kindSlot(k kind) slot {
	return slot{id: slotID{kind: k}, goType: c.goType(k), read: func(code jen.Code) value { return c.typed(k, code) }}
}

// hold returns a value as one Go expression, and the slot that takes it.
func (c *compiler) hold(v value) (jen.Code, slot) {
	switch v := v.(type) {
	case boolean:
		return v.Code(), c.kindSlot(boolKind)
	case scalar:
		return v.code, c.kindSlot(v.kind)
	case stored:
		code, pointer := v.Value(), needsAddress(v.Type)
		if pointer {
			code = v.Addr()
		}
		read := func(code jen.Code) value {
			return stored{Expr: gotype.Expr{Code: code, Type: v.Type, Pointer: pointer}}
		}
		return code, slot{id: slotID{stored: v.Type.Identity(), pointer: pointer}, goType: c.types.Pointer(pointer, v.Type), read: read}
	case slice:
		id := v.item.id
		id.lists++
		read := func(code jen.Code) value { return slice{code: code, item: v.item} }
		return v.code, slot{id: id, goType: jen.Index().Add(v.item.goType), read: read}
	}
	return c.box(v), c.kindSlot(dynKind)
}

// unify returns values as expressions of one Go type.
func (c *compiler) unify(values ...value) ([]jen.Code, slot) {
	if codes, s, ok := c.holdAlike(values); ok {
		return codes, s
	}
	if codes, s, ok := c.holdAlike(c.plainLists(values)); ok {
		return codes, s
	}
	return c.boxes(values), c.kindSlot(dynKind)
}

func (c *compiler) holdAlike(values []value) (codes []jen.Code, common slot, ok bool) {
	for _, v := range values {
		if _, isEmpty := v.(empty); isEmpty && slices.ContainsFunc(values, isNilable) {
			codes = append(codes, jen.Nil())
			continue
		}
		code, s := c.hold(v)
		if ok && s.id != common.id {
			return nil, slot{}, false
		}
		codes, common, ok = append(codes, code), s, true
	}
	return codes, common, ok
}

func isNilable(v value) bool {
	object, isStored := v.(stored)
	_, isSlice := v.(slice)
	return isSlice || isStored && object.Type.Nilable()
}

// plainLists gives each ordered list of scalars the Go type of its kind.
func (c *compiler) plainLists(values []value) []value {
	values = slices.Clone(values)
	for i, v := range values {
		if k := c.itemKind(v); k != dynKind && !isUnordered(v) {
			values[i] = slice{code: c.scalars(v, k), item: c.kindSlot(k)}
		}
	}
	return values
}

func isUnordered(v value) bool {
	object, ok := v.(stored)
	if !ok {
		return false
	}
	list, ok := object.Type.Shape.(*model.List)
	return ok && (list.ListType == model.ListSet || list.ListType == model.ListMap)
}

// box returns a value as one of the dynamic values of package cel.
func (c *compiler) box(v value) jen.Code {
	switch v := v.(type) {
	case boolean:
		return v.Code()
	case scalar:
		if v.constant != nil && v.kind != stringKind && v.kind != dynKind {
			return c.goType(v.kind).Call(v.code)
		}
		return v.code
	case stored:
		code, _ := c.hold(v)
		return c.cel("Read").Call(code, c.schema(v.Type))
	case slice:
		if v.literal != nil {
			return c.cel("NewList").Call(c.boxes(v.literal)...)
		}
		return c.cel("NewList").Call(jen.Add(c.scalars(v, dynKind)).Op("..."))
	case optional:
		if v.value == nil {
			return c.cel("None").Call()
		}
		return c.box(c.choose(v.has, dynamic(c.cel("Some").Call(c.box(v.value))), dynamic(c.cel("None").Call())))
	case empty:
		if v.list {
			return c.cel("NewList").Call()
		}
	}
	return c.cel("NewMap").Call()
}

func (c *compiler) boxes(values []value) []jen.Code {
	codes := make([]jen.Code, len(values))
	for i, v := range values {
		codes[i] = c.box(v)
	}
	return codes
}

// kindOfValue returns the kind that a value has for certain, or dynKind.
func kindOfValue(v value) kind {
	switch v := v.(type) {
	case boolean:
		return boolKind
	case scalar:
		return v.kind
	case slice:
		return listKind
	case empty:
		if v.list {
			return listKind
		}
	case stored:
		if _, ok := v.Type.Shape.(*model.List); ok {
			return listKind
		}
	}
	return dynKind
}

// as returns a value in the Go type of a kind. The rule has no result if it is of another.
func (c *compiler) as(v value, k kind) scalar {
	s, isScalar := v.(scalar)
	b, isBool := v.(boolean)
	switch {
	case isScalar && s.kind == k:
		return s
	case isBool && k == boolKind:
		return scalar{kind: k, code: b.Code(), sum: b.operand == nil}
	case k == dynKind:
		return dynamic(c.box(v))
	case k == stringsKind:
		return scalar{kind: k, code: c.scalars(v, stringKind)}
	}
	return scalar{kind: k, code: c.risk("As").Types(c.goType(k)).Call(c.box(v))}
}

func (s scalar) operand() jen.Code {
	if s.sum {
		return jen.Parens(s.code)
	}
	return s.code
}
