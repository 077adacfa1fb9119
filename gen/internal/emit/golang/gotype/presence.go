package gotype

import (
	"github.com/dave/jennifer/jen"

	"apigen.dev/apigen/gen/internal/model"
)

// Present holds where a field of the struct parent is marshalled, and not as null. The API server
// drops a null unless the field is nullable.
func (p *Printer) Present(parent Expr, f *model.Field) Cond {
	e := parent.Field(f)
	if asksIsZero(f) || f.Go.Supplied != "" {
		return p.Marshalled(parent, f)
	}
	if f.Go.Pointer || f.Go.Unseen() == model.OmitNever {
		return p.NotNull(e)
	}
	switch e.Type.Shape.(type) {
	case model.Time, model.Any:
		if !e.Type.Opaque() {
			return p.NotNull(e) // their zero is their null
		}
	}
	return p.Marshalled(parent, f)
}

// Null holds where a field of the struct parent is marshalled as null.
func (p *Printer) Null(parent Expr, f *model.Field) Cond {
	e := parent.Field(f)
	if f.Go.Unseen() != model.OmitNever && (e.Type.Nilable() && !e.Pointer || p.NotNull(Expr{e.Code, e.Type, false}).IsTrue()) {
		return False
	}
	return And(p.Marshalled(parent, f), p.NotNull(e).Not())
}

// Marshalled holds where the JSON of the struct parent has the field, if only as null.
func (p *Printer) Marshalled(parent Expr, f *model.Field) Cond {
	e := parent.Field(f)
	switch {
	case f.Go.Unseen() == model.OmitNever:
		return True
	case f.Go.Absent != "":
		return And(Is(parent.Raw().Dot(f.Go.Absent)), Is(p.Check("IsZero").Call(e.Addr()))).Not()
	case f.Go.Supplied != "":
		return And(Compare(e.Raw(), "!=", jen.Nil()), Is(p.Check("IsSupplied").Call(jen.Op("&").Add(e.Raw()), parent.Raw().Dot(f.Go.Supplied))).Not())
	case asksIsZero(f):
		return Is(p.Check("PointsToZero").Call(e.Raw())).Not()
	case e.Pointer, f.Go.Unseen() == model.OmitZero && e.Type.Nilable():
		return Compare(e.Raw(), "!=", jen.Nil())
	case !e.Type.Opaque():
		if cond, ok := notEmpty(e); ok {
			return cond
		}
	}
	if f.Go.Unseen() == model.OmitZero {
		return Is(p.Check("IsZero").Call(e.Addr())).Not()
	}
	if e.Type.Opaque() {
		return Is(p.Check("IsEmpty").Call(e.Addr())).Not()
	}
	return True // omitempty never leaves out a Go struct
}

// asksIsZero reports whether omitzero can leave out a pointer that is not nil, by the type's own IsZero.
func asksIsZero(f *model.Field) bool {
	_, isTime := f.Type.Shape.(model.Time)
	_, isQuantity := f.Type.Shape.(model.Quantity)
	return f.Go.Pointer && f.Go.Unseen() == model.OmitZero && (isTime || isQuantity || f.Type.Opaque())
}

func notEmpty(e Expr) (Cond, bool) {
	switch e.Type.Shape.(type) {
	case model.Bool:
		return Is(convert(Named(e.Type), wireType(model.Bool{}), e.Raw())), true
	case model.Integer, model.Number:
		return Compare(e.Raw(), "!=", Int(0)), true
	case model.String:
		return Compare(e.Raw(), "!=", Text("")), true
	case model.Bytes, *model.List, *model.Map:
		return Compare(Len(e), ">", Int(0)), true
	}
	return True, false
}

// NotNull holds where a value, such as an item of a list, marshals to something other than null.
func (p *Printer) NotNull(e Expr) Cond {
	pointer := True
	if e.Pointer {
		pointer = Compare(e.Raw(), "!=", jen.Nil())
	}
	if e.Type.Opaque() {
		return pointer
	}
	switch e.Type.Shape.(type) {
	case model.Bytes, *model.List, *model.Map:
		return And(pointer, Compare(e.Value(), "!=", jen.Nil()))
	case model.Time:
		return Is(e.Raw().Dot("IsZero").Call()).Not() // which is true of nil
	case model.Any:
		return And(pointer, Is(p.Check("IsNull").Call(e.Addr())).Not())
	}
	return pointer
}
