package golang

import (
	"math"
	"math/big"

	"github.com/dave/jennifer/jen"

	"apigen.dev/apigen/gen/internal/emit/golang/gotype"
	"apigen.dev/apigen/gen/internal/model"
)

// fitsInteger holds where the server can read an integer at all.
func fitsInteger(e gotype.Expr, s model.Integer) gotype.Cond {
	least, most := gotype.IntegerRange(gotype.IntegerName(e.Type))
	var cond gotype.Cond
	if c := e.Type.Constraints; c.Format == "int32" {
		x := e.Value()
		if s.Go == "int64" && gotype.Named(e.Type) {
			x = jen.Int64().Call(x) // a bound type may be too narrow for these constants
		}
		if least < math.MinInt32 {
			cond = gotype.Compare(x, ">=", jen.Qual("math", "MinInt32"))
		}
		if most > math.MaxInt32 {
			cond = gotype.And(cond, gotype.Compare(x, "<=", jen.Qual("math", "MaxInt32")))
		}
	} else if least == 0 && most == math.MaxInt64 {
		cond = gotype.Compare(jen.Uint64().Call(e.Value()), "<=", jen.Qual("math", "MaxInt64"))
	}
	return cond
}

// integerKeywords leaves out the bounds that the Go type guarantees.
func (v *validator) integerKeywords(x jen.Code, goType string, c *model.Constraints) (cond gotype.Cond, exact bool) {
	least, most := gotype.IntegerRange(goType)
	fits := func(r *big.Rat) bool {
		return r.IsInt() && r.Num().IsInt64() && least <= r.Num().Int64() && r.Num().Int64() <= most
	}
	exact = true
	bound := func(b *model.Bound, op string, limit int64, sign int) {
		if b == nil {
			return
		}
		switch beyond := b.Value.Cmp(new(big.Rat).SetInt64(limit)) * sign; {
		case beyond > 0 || beyond == 0 && !b.Exclusive:
		case !fits(b.Value) || !b.Exact():
			exact = false
		case b.Exclusive:
			cond = gotype.And(cond, gotype.Compare(x, op, jen.Id(b.Value.RatString())))
		default:
			cond = gotype.And(cond, gotype.Compare(x, op+"=", jen.Id(b.Value.RatString())))
		}
	}
	bound(c.Min, ">", least, -1)
	bound(c.Max, "<", most, +1)
	if c.MultipleOf != nil {
		exact = exact && fits(c.MultipleOf) && c.MultipleOf.Sign() > 0
		cond = gotype.And(cond, gotype.Compare(jen.Add(x).Op("%").Id(c.MultipleOf.RatString()), "==", jen.Lit(0)))
	}
	return gotype.And(cond, v.among(x, c.Enum, func(value model.Value) bool {
		n, isNumber := value.Number()
		return isNumber && fits(n)
	})), exact
}

// numberKeywords is exact for whole bounds. The server cuts the fraction off a bound when the value
// has none, which only the table follows.
func numberKeywords(x jen.Code, c *model.Constraints) (cond gotype.Cond, exact bool) {
	exact = c.Enum == nil && c.MultipleOf == nil
	bound := func(b *model.Bound, op string) {
		if b == nil {
			return
		}
		if !b.Exclusive {
			op += "="
		}
		value, _ := b.Value.Float64()
		cond, exact = gotype.And(cond, gotype.Compare(x, op, float(value))), exact && b.Value.IsInt() && (b.Exact() || !b.Value.Num().IsInt64())
	}
	bound(c.Min, ">")
	bound(c.Max, "<")
	return cond, exact
}
