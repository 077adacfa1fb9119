package rules

import (
	"math"
	"slices"

	"github.com/dave/jennifer/jen"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"

	"apigen.dev/apigen/gen/internal/emit/golang/gotype"
	"apigen.dev/apigen/gen/internal/model"
)

// elementSlot returns the slot of the items or values of a stored list or map.
func (c *compiler) elementSlot(of *model.Type) slot {
	t, pointer := gotype.Element(of)
	s := slot{id: slotID{stored: t.Identity(), pointer: pointer, element: true}, goType: c.types.Pointer(pointer, t)}
	s.read = func(code jen.Code) value { return c.element(gotype.Expr{Code: code, Type: t, Pointer: pointer}) }
	if pointer || t.Nullable {
		s.id.nullable = t.Nullable
		return s
	}
	s.direct, s.rawType = t, rawTypeOf(t)
	switch s.rawType {
	case rawType{basic: "string"}:
		s.id = slotID{kind: stringKind}
	case rawType{basic: "int64"}:
		s.id = slotID{kind: intKind}
	}
	return s
}

// list returns a value that must be a list as a slice.
func (c *compiler) list(v value) slice {
	switch v := v.(type) {
	case slice:
		return v
	case stored:
		if _, ok := v.Type.Shape.(*model.List); ok {
			return slice{code: v.Value(), item: c.elementSlot(v.Type)}
		}
	}
	return slice{code: c.risk("Items").Call(c.box(v)), item: c.soundSlot()}
}

// soundSlot holds the items of a dynamic list.
func (c *compiler) soundSlot() slot {
	s := c.kindSlot(dynKind)
	s.read = func(code jen.Code) value { return dynamic(c.risk("Sound").Call(code)) }
	return s
}

// itemKind returns the scalar kind that the items of a list have for certain, or dynKind.
func (c *compiler) itemKind(v value) kind {
	if _, isEmpty := v.(empty); isEmpty || kindOfValue(v) != listKind {
		return dynKind
	}
	defer func(faults int) { c.faults = faults }(c.faults)
	s := c.list(v).item
	if t := s.id.stored; t != (model.Identity{}) && s.direct == nil || s.direct != nil && needsJSON(s.direct) {
		return dynKind
	}
	if k := kindOfValue(s.read(jen.Id("_"))); k != listKind {
		return k
	}
	return dynKind
}

// scalars returns a list as a slice of a kind's Go type.
func (c *compiler) scalars(v value, k kind) jen.Code {
	list := c.list(v)
	if list.item.canonical(k) {
		if object, ok := v.(stored); ok && gotype.Named(object.Type) {
			return jen.Index().Add(c.goType(k)).Call(list.code)
		}
		return list.code
	}
	return c.cel("Transform").Call(list.code, function(jen.Id("x").Add(list.item.goType), c.goType(k), c.as(list.item.read(jen.Id("x")), k).code))
}

func (c *compiler) listLiteral(list ast.ListExpr) value {
	values := c.compileAll(list.Elements())
	if len(values) == 0 {
		return empty{list: true}
	}
	if len(list.OptionalIndices()) > 0 {
		for i, v := range values {
			if !list.IsOptional(int32(i)) {
				values[i] = optional{gotype.True, v}
			}
		}
		return dynamic(c.risk("Unwrap").Call(c.cel("NewList").Call(c.boxes(values)...)))
	}
	codes, item := c.unify(values...)
	return slice{code: jen.Index().Add(item.goType).Values(codes...), item: item, literal: values}
}

func (c *compiler) mapLiteral(m ast.MapExpr) value {
	if m.Size() == 0 {
		return empty{}
	}
	var pairs []jen.Code
	for _, entry := range m.Entries() {
		e := entry.AsMapEntry()
		if e.IsOptional() {
			return c.refuse("an optional entry of a map literal")
		}
		pairs = append(pairs, c.box(c.compile(e.Key())), c.box(c.compile(e.Value())))
	}
	return dynamic(c.risk("NewMap").Call(pairs...))
}

func (c *compiler) size(v value) scalar {
	length := func(call jen.Code) scalar {
		return scalar{kind: intKind, code: jen.Int64().Call(call), raw: call, rawType: rawType{basic: "int"}, limit: math.MaxUint32}
	}
	switch v := v.(type) {
	case slice:
		if v.count != nil {
			return scalar{kind: intKind, code: v.count, limit: math.MaxUint32}
		}
		return length(jen.Len(v.code))
	case stored:
		if v.Type.Nilable() {
			return length(gotype.Len(v.Expr))
		}
	case scalar:
		if v.kind == stringKind {
			return scalar{kind: intKind, code: c.cel("Length").Call(v.code), limit: math.MaxUint32}
		}
	}
	return scalar{kind: intKind, code: c.risk("Size").Call(c.box(v)), limit: math.MaxUint32}
}

// in compiles the operator in. A few constants become a chain:
//
//	in.Type == "Exact" || in.Type == "PathPrefix"
func (c *compiler) in(needle, haystack ast.Expr) boolean {
	if haystack.Kind() == ast.ListKind && haystack.AsList().Size() == 0 {
		return constant(false) // the API server does not even evaluate the needle
	}
	x, valid := c.operand(needle)
	v := c.compile(haystack)
	if object, ok := v.(stored); ok {
		if m, ok := object.Type.Shape.(*model.Map); ok && kindOfValue(x) == stringKind {
			return boolean{Cond: c.entry(object, m, x).has, ifTrue: []string{c.entryPath(haystack, c.keyStep(needle))}}
		}
	}
	k := kindOfValue(x)
	s, isScalar := x.(scalar)
	if !isScalar || !k.comparable() || c.itemKind(v) != k {
		return truth(gotype.Is(c.risk("Contains").Call(c.box(v), c.box(x))))
	}
	list := c.list(v)
	if constants := distinctConstants(list.literal); constants != nil {
		var terms []gotype.Cond
		for _, item := range constants {
			terms = append(terms, c.relate(s, "==", item))
		}
		return truth(after(valid, gotype.Or(terms...)))
	}
	if s.fits(list.item.rawType) {
		return truth(gotype.Is(jen.Qual("slices", "Contains").Call(list.code, s.unconverted())))
	}
	return truth(gotype.Is(jen.Qual("slices", "Contains").Call(c.scalars(v, k), s.code)))
}

// distinctConstants returns the items of a short list if all are constants.
func distinctConstants(items []value) []scalar {
	const longestChain = 6
	var constants []scalar
	for _, item := range items {
		s, ok := item.(scalar)
		if !ok || s.constant == nil || len(items) > longestChain {
			return nil
		}
		if !slices.ContainsFunc(constants, func(other scalar) bool { return other.constant == s.constant }) {
			constants = append(constants, s)
		}
	}
	return constants
}

// listCall compiles the functions that are generic in the items of a list.
func (c *compiler) listCall(name string, args []ast.Expr, values []value) (value, bool) {
	switch name {
	case "isSorted", "min", "max", "sum":
		return c.reduce(name, args[0], values[0]), true
	case operators.Add:
		if kindOfValue(values[0]) == listKind && kindOfValue(values[1]) == listKind && !isUnordered(values[0]) {
			a, b := c.list(values[0]), c.list(values[1])
			if a.item.id == b.item.id {
				return slice{code: jen.Qual("slices", "Concat").Types(jen.Index().Add(a.item.goType)).Call(a.code, b.code), item: a.item}, true
			}
		}
	case "sets.contains", "sets.equivalent", "sets.intersects":
		if k := c.itemKind(values[0]); k.comparable() && k == c.itemKind(values[1]) {
			helper := map[string]string{"sets.contains": "ContainsAll", "sets.equivalent": "Equivalent", "sets.intersects": "Intersects"}[name]
			return c.typed(boolKind, c.cel(helper).Call(c.scalars(values[0], k), c.scalars(values[1], k))), true
		}
	}
	return nil, false
}

func (c *compiler) reduce(name string, e ast.Expr, list value) value {
	k := c.itemKind(list)
	if params := c.typeOf(e).Parameters(); k == dynKind && len(params) == 1 {
		k = c.kindOf(params[0])
	}
	items := c.scalars(list, k)
	compare := c.comparator(k)
	if compare == nil {
		compare = c.cel("Order")
	}
	switch name {
	case "isSorted":
		if k == dynKind {
			c.faults++
		}
		return c.typed(boolKind, jen.Qual("slices", "IsSortedFunc").Call(items, compare))
	case "min":
		return c.typed(k, c.risk("Min").Call(items, compare))
	case "max":
		return c.typed(k, c.risk("Max").Call(items, compare))
	}
	add, ok := map[kind]string{intKind: "Add", durationKind: "Add", uintKind: "AddUint", doubleKind: "AddDouble"}[k]
	if !ok {
		return c.refuse("sum() of a list whose items have no one type")
	}
	return c.typed(k, c.risk("Sum").Call(items, c.cel(add)))
}
