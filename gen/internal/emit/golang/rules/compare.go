package rules

import (
	"math"

	"github.com/dave/jennifer/jen"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/types"

	"apigen.dev/apigen/gen/internal/emit/golang/gotype"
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
		least, most := gotype.IntegerRange(t.basic)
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
