package rules

import (
	"math"

	"github.com/dave/jennifer/jen"
	"github.com/google/cel-go/common/types"

	"apigen.dev/apigen/gen/internal/emit/golang/gotype"
	"apigen.dev/apigen/gen/internal/kube/rule"
	"apigen.dev/apigen/gen/internal/model"
)

// read returns the value of a part of the object that is there.
func (c *compiler) read(e gotype.Expr) value {
	if needsJSON(e.Type) {
		return dynamic(c.risk("Sound").Call(c.cel("Read").Call(e.Addr(), c.schema(e.Type))))
	}
	s := scalar{code: c.types.Wire(e), raw: e.Value(), rawType: rawTypeOf(e.Type)}
	switch shape := e.Type.Shape.(type) {
	case *model.Struct, *model.List:
		return stored{Expr: e}
	case *model.Map:
		return stored{Expr: c.pruned(e, shape)}
	case model.Bool:
		return c.typed(boolKind, s.code)
	case model.Integer:
		s.kind = intKind
		if least, most := gotype.IntegerRange(gotype.IntegerName(e.Type)); most < math.MaxInt64 && !e.Type.Opaque() {
			s.limit = max(-float64(least), float64(most))
		}
	case model.Number:
		s.kind, s.limit = doubleKind, math.MaxFloat64
	case model.IntOrString:
		return dynamic(c.cel("IntOrString").Call(s.code))
	case model.Quantity:
		s.kind = stringKind
	default:
		return c.readString(e, s)
	}
	return s
}

// pruned returns a map without the entries that marshal to a null which the API server drops.
func (c *compiler) pruned(e gotype.Expr, m *model.Map) gotype.Expr {
	kept := c.types.NotNull(gotype.Var("v", m.Value, m.Pointers))
	if m.Value.Nullable || kept.IsTrue() {
		return e
	}
	test := function(jen.Id("v").Add(c.types.Pointer(m.Pointers, m.Value)), jen.Bool(), kept.Code())
	return gotype.Expr{Code: c.cel("Pruned").Call(e.Value(), test), Type: e.Type}
}

// readString reads what is a string in JSON. Its format decides what it is in CEL.
func (c *compiler) readString(e gotype.Expr, s scalar) value {
	_, isTime := e.Type.Shape.(model.Time)
	switch format := e.Type.Constraints.Format; {
	case format == "date-time" && isTime && !e.Type.Opaque():
		return c.typed(timestampKind, c.cel("Seconds").Call(e.Raw().Dot("Time")))
	case format == "date-time":
		return c.typed(timestampKind, c.risk("DateTime").Call(s.code))
	case format == "date":
		return c.typed(timestampKind, c.risk("Date").Call(s.code))
	case format == "duration":
		return c.typed(durationKind, c.risk("LooseDuration").Call(s.code))
	case format == "byte":
		return c.typed(bytesKind, c.risk("Bytes").Call(s.code))
	}
	s.kind = stringKind
	return s
}

// isParsed reports whether reading a value of t parses a string, which may fail.
func isParsed(t *model.Type) bool {
	switch t.Shape.(type) {
	case model.String, model.Bytes:
		return rule.TypeOf(t, "") != types.StringType
	case model.Time:
		return t.Opaque()
	}
	return false
}

// rawTypeOf returns the Go type of a string or integer that Go compares as CEL does.
func rawTypeOf(t *model.Type) rawType {
	var raw rawType
	switch t.Shape.(type) {
	case model.String:
		if rule.TypeOf(t, "") == types.StringType {
			raw.basic = "string"
		}
	case model.Integer:
		raw.basic = gotype.IntegerName(t)
	}
	if raw.basic == "" || t.Opaque() {
		return rawType{}
	}
	if gotype.Named(t) {
		raw.def = t.GoDef().Origin()
	}
	return raw
}

// needsAddress reports whether reading a value of t may take its address.
func needsAddress(t *model.Type) bool {
	switch t.Shape.(type) {
	case *model.Struct, model.Any, model.Time:
		return true
	}
	return t.Opaque()
}

// element reads an item or map value, which is there even where it is null.
func (c *compiler) element(e gotype.Expr) value {
	switch {
	case e.Type.Nullable:
		return c.choose(c.types.NotNull(e), dynamic(c.box(c.read(e))), dynamic(jen.Nil()))
	case e.Pointer:
		e.Code = c.risk("Need").Call(e.Code, jen.Lit("null"))
	}
	return c.read(e)
}
