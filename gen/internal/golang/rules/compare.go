package rules

import (
	"math"

	"github.com/dave/jennifer/jen"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/types"

	"apigen.dev/apigen/gen/internal/golang/gotype"
	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/rule"
)

func (c *compiler) equality(left, right ast.Expr, negated bool) boolean {
	a, b := c.compile(left), c.compile(right)
	cond, ok := c.staticEqual(a, b)
	switch {
	case ok && negated:
		return truth(cond.Not())
	case ok:
		return truth(cond)
	case negated:
		return truth(gotype.Is(c.cel("Differ").Call(c.box(a), c.box(b))))
	}
	return truth(gotype.Is(c.risk("Equal").Call(c.box(a), c.box(b))))
}

// staticEqual compares two values without boxing them, where it can.
func (c *compiler) staticEqual(a, b value) (cond gotype.Cond, ok bool) {
	if x, ok := a.(stored); ok {
		if y, ok := b.(stored); ok && x.Type.Identity() == y.Type.Identity() && c.isPlain(x.Type) {
			return c.same(x.Expr, y.Expr), true
		}
	}
	switch k := kindOfValue(a); {
	case k != kindOfValue(b) || k == dynKind:
		return cond, false
	case k == boolKind:
		return c.equalBooleans(a.(boolean), b.(boolean)), true
	case k != listKind:
		return c.relate(a.(scalar), "==", b.(scalar)), true
	}
	if k := c.itemKind(a); k.comparable() && k == c.itemKind(b) && !isUnordered(a) {
		return gotype.Is(jen.Qual("slices", "Equal").Call(c.scalars(a, k), c.scalars(b, k))), true
	}
	if _, isEmpty := b.(empty); isEmpty {
		return c.relate(c.size(a), "==", c.literal(types.IntZero).(scalar)), true
	}
	return cond, false
}

func (c *compiler) equalBooleans(a, b boolean) gotype.Cond {
	if isConstant(a.Cond) {
		a, b = b, a
	}
	switch {
	case b.IsTrue():
		return a.Cond
	case b.IsFalse():
		return a.Not()
	}
	return gotype.Compare(c.as(a, boolKind).operand(), "==", c.as(b, boolKind).operand())
}

// order compiles <, <=, > and >=.
func (c *compiler) order(a value, op string, b value) gotype.Cond {
	k, other := kindOfValue(a), kindOfValue(b)
	switch {
	case k == intKind && other == doubleKind:
		a, k = c.widen(a.(scalar)), doubleKind
	case k == doubleKind && other == intKind:
		b = c.widen(b.(scalar))
	case k != other || !isOrdered(k):
		k = dynKind
		c.faults++
	}
	x, y := c.as(a, k), c.as(b, k)
	if k == doubleKind {
		x, y = c.notNaN(x), c.notNaN(y)
	}
	return c.relate(x, op, y)
}

func isOrdered(k kind) bool {
	switch k {
	case boolKind, intKind, uintKind, doubleKind, stringKind, bytesKind, durationKind, timestampKind:
		return true
	default:
		return false
	}
}

func (c *compiler) widen(n scalar) value {
	if whole, ok := n.constant.(types.Int); ok {
		return c.literal(types.Double(whole))
	}
	return scalar{kind: doubleKind, code: jen.Float64().Call(n.code), limit: math.MaxFloat64}
}

func (c *compiler) notNaN(n scalar) scalar {
	if n.limit > 0 {
		return n
	}
	return scalar{kind: doubleKind, code: c.risk("Ordered").Call(n.code)}
}

// relate applies a comparison to two scalars of one kind.
func (c *compiler) relate(a scalar, op string, b scalar) gotype.Cond {
	switch comparator := c.comparator(a.kind); {
	case comparator != nil:
		return gotype.Compare(comparator.Call(a.code, b.code), op, gotype.Int(0))
	case a.constant != nil && b.constant != nil && op == "==":
		return constant(a.constant.Equal(b.constant) == types.True).Cond
	case b.fits(a.rawType):
		return gotype.Compare(a.raw, op, b.unconverted())
	case a.fits(b.rawType):
		return gotype.Compare(a.code, op, b.raw)
	}
	return gotype.Compare(a.code, op, b.code)
}

// fits reports whether s can stand beside a value of a Go type without a conversion.
func (s scalar) fits(t rawType) bool {
	switch n := s.constant.(type) {
	case types.String:
		return t.basic == "string"
	case types.Int:
		least, most := integerRange(t.basic)
		if t.basic == "int" || t.basic == "uint" {
			least, most = 0, math.MaxInt32
		}
		return t.basic != "" && t.basic != "string" && least <= int64(n) && int64(n) <= most
	}
	return t.basic != "" && s.rawType == t
}

func (s scalar) unconverted() jen.Code {
	if s.constant != nil {
		return s.code
	}
	return s.raw
}

// isPlain reports whether Go can compare two values of t part by part. The rest have quirks on the
// API server that only package cel mirrors: nulls, unknown fields, and parts that it cannot read.
func (e *emitter) isPlain(t *model.Type) bool {
	plain, known := e.plain[t.Identity()]
	if known {
		return plain
	}
	plain = !needsJSON(t) && !isParsed(t)
	switch s := t.Shape.(type) {
	case *model.Struct:
		plain = plain && !s.Open && !s.Resource && !s.Meta
	case *model.List:
		item := rule.TypeOf(s.Item, "")
		composite := item == nil || item.Kind() == types.StructKind || item.Kind() == types.ListKind || item.Kind() == types.MapKind
		plain = plain && !s.Pointers && (s.ListType != model.ListSet || !composite) && len(effectiveKeys(s)) == len(s.Keys)
	case *model.Map:
		plain = plain && !s.Pointers && !s.Value.Nilable()
	}
	for child := range t.Children() {
		plain = plain && !child.Nullable && e.isPlain(child)
	}
	e.plain[t.Identity()] = plain
	return plain
}

// same compares two values of one plain type.
func (c *compiler) same(a, b gotype.Expr) gotype.Cond {
	switch s := a.Type.Shape.(type) {
	case *model.Struct:
		return gotype.Is(jen.Id(c.equalFunc(a.Type)).Call(a.Addr(), b.Addr()))
	case *model.List:
		if isUnordered(stored{Expr: a}) {
			return gotype.Is(c.cel("SameItems").Call(a.Value(), b.Value(), c.sameElements(s.Item)))
		}
		return c.sameCollections("slices", a, b, s.Item)
	case *model.Map:
		return c.sameCollections("maps", a, b, s.Value)
	case model.IntOrString:
		return gotype.Is(c.cel("Equal").Call(c.box(c.read(a)), c.box(c.read(b))))
	}
	cond, _ := c.staticEqual(c.read(a), c.read(b))
	return cond
}

func (c *compiler) sameCollections(pkg string, a, b gotype.Expr, element *model.Type) gotype.Cond {
	if rawTypeOf(element) != (rawType{}) {
		return gotype.Is(jen.Qual(pkg, "Equal").Call(a.Value(), b.Value()))
	}
	return gotype.Is(jen.Qual(pkg, "EqualFunc").Call(a.Value(), b.Value(), c.sameElements(element)))
}

func (c *compiler) sameElements(t *model.Type) jen.Code {
	return function(jen.Id("a, b").Add(c.types.Type(t)), jen.Bool(), c.same(gotype.Var("a", t, false), gotype.Var("b", t, false)).Code())
}

// equalFunc returns the function that compares two structs:
//
//	func ruleEqualDisk(a, b *Disk) bool {
//		return a.ID == b.ID &&
//			(a.Size != nil) == (b.Size != nil) && (a.Size == nil || *a.Size == *b.Size)
//	}
func (c *compiler) equalFunc(t *model.Type) string {
	return c.declare(&c.helpers, declaration{prefix: "ruleEqual", of: t.Identity()}, hint(t), func(name string) jen.Code {
		a, b := gotype.Var("a", t, true), gotype.Var("b", t, true)
		all := jen.Null()
		fields := t.Shape.(*model.Struct).Fields
		for i, f := range fields {
			if i > 0 {
				all.Op("&&").Line()
			}
			hasA, hasB := truth(c.present(a, f, false)), truth(c.present(b, f, false))
			if !hasA.IsTrue() {
				all.Add(c.equalBooleans(hasA, hasB).Code()).Op("&&")
			}
			all.Add(gotype.Or(hasA.Not(), c.same(a.Field(f), b.Field(f))).Operand())
		}
		if len(fields) == 0 {
			all.True()
		}
		return jen.Func().Id(name).Params(jen.Id("a, b").Op("*").Add(c.types.Type(t))).Bool().Block(jen.Return(all))
	})
}
