package gotype

import (
	"github.com/dave/jennifer/jen"

	"apigen.dev/apigen/gen/internal/model"
)

// An Expr is a Go expression that holds a value of Type, or points to one. Its methods return new
// statements, so it can be used many times.
type Expr struct {
	// Code is an operand that needs no parentheses, such as in.Spec or items[i].
	Code    jen.Code
	Type    *model.Type
	Pointer bool
}

// Var returns the variable with the given name.
func Var(name string, t *model.Type, pointer bool) Expr { return Expr{jen.Id(name), t, pointer} }

// Raw prints the expression as it is, pointer or not.
func (e Expr) Raw() *jen.Statement { return jen.Add(e.Code) }

// Value prints the value: x or *x.
func (e Expr) Value() *jen.Statement {
	if e.Pointer {
		return jen.Op("*").Add(e.Code)
	}
	return e.Raw()
}

// Addr prints a pointer to the value: &x or x. An entry of a map must be in a variable for that.
func (e Expr) Addr() *jen.Statement {
	if e.Pointer {
		return e.Raw()
	}
	return jen.Op("&").Add(e.Code)
}

// Field returns a field of a struct that is not opaque.
// It goes by way of the embedded structs, since a promoted name may be hidden or ambiguous.
func (e Expr) Field(f *model.Field) Expr {
	code, of := e.Raw(), e.Type
	for embed := f.Go.Embed; embed != nil && of.Def.Origin().Binding == nil; {
		code, of = code.Dot(EmbeddedName(embed)), embed.Origin().Type
		embed = nil
		if s, isStruct := of.Shape.(*model.Struct); isStruct && s.Field(f.Name) != nil {
			embed = s.Field(f.Name).Go.Embed
		}
	}
	return Expr{code.Dot(f.Go.Name), f.Type, f.Go.Pointer}
}

// EmbeddedName returns the name of the field by which a struct embeds def.
func EmbeddedName(def *model.Def) string {
	switch {
	case def.Binding != nil:
		return def.Binding.Name
	case !Declared(def) && def.Alias != nil:
		return EmbeddedName(def.Alias)
	}
	return def.GoName
}

// Index returns an item of a list, or an entry of a map, that is not opaque.
func (e Expr) Index(index jen.Code) Expr {
	operand := e.Raw()
	if e.Pointer {
		operand = jen.Parens(e.Value())
	}
	t, pointer := Element(e.Type)
	return Expr{operand.Index(index), t, pointer}
}

// Element returns the type of a list's items or a map's values, and whether Go holds pointers to them.
func Element(t *model.Type) (element *model.Type, pointer bool) {
	switch s := t.Shape.(type) {
	case *model.List:
		return s.Item, s.Pointers
	case *model.Map:
		return s.Value, s.Pointers
	}
	return nil, false
}

// Wire prints what a value that is not null marshals to: a string for String, Bytes, Time and
// Quantity, an int64 for Integer, a float64 for Number and a bool for Bool. An IntOrString is an
// intstr.IntOrString. Any other shape gives Kubernetes' unstructured JSON, which is slow, so read a
// list, map or struct through Index and Field unless it is opaque.
func (p *Printer) Wire(e Expr) *jen.Statement {
	plain := wireType(e.Type.Shape)
	if e.Type.Opaque() {
		return p.Check("As").Types(plain).Call(e.Addr())
	}
	named := Named(e.Type)
	switch s := e.Type.Shape.(type) {
	case model.Bool, model.String:
		return convert(named, plain, e.Value())
	case model.Integer:
		return convert(named || s.Go != "int64", plain, e.Value())
	case model.Number:
		if s.Go == "float32" {
			return p.Check("Float32").Call(convert(named, jen.Float32(), e.Value()))
		}
		return convert(named, plain, e.Value())
	case model.Bytes:
		return p.Check("BytesText").Call(e.Value())
	case model.Time:
		return p.Check("TimeText").Call(e.Value())
	case model.Quantity:
		return p.Check("QuantityText").Call(e.Value())
	case model.IntOrString:
		return convert(named && e.Type.GoDef().Origin().Binding.Path != IntStr, plain, e.Value())
	}
	return p.Check("As").Types(plain).Call(e.Addr())
}

func wireType(shape model.Shape) *jen.Statement {
	switch shape.(type) {
	case model.Bool:
		return jen.Bool()
	case model.Integer:
		return jen.Int64()
	case model.Number:
		return jen.Float64()
	case model.String, model.Bytes, model.Time, model.Quantity:
		return jen.String()
	case model.IntOrString:
		return jen.Qual(IntStr, "IntOrString")
	}
	return jen.Any()
}

func convert(needed bool, to, value *jen.Statement) *jen.Statement {
	if needed {
		return to.Call(value)
	}
	return value
}
