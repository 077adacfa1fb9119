package golang

import (
	"fmt"

	"github.com/dave/jennifer/jen"

	"apigen.dev/apigen/gen/internal/emit/golang/gotype"
	"apigen.dev/apigen/gen/internal/model"
)

// A supplier prints the functions that set the defaults which the server cannot apply:
//
//	func supplyProbe(in *Probe) {
//		if in.Tries == nil && check.In(in.Kind, "HTTP") {
//			in.Tries = check.Ptr[int32](3)
//			in.TriesSupplied = check.Canonical(&in.Tries)
//		}
//	}
type supplier struct {
	*validator
	out       *source
	functions map[model.Identity]string
}

// supplyMethod is what UnmarshalJSON and Default of a kind call.
const supplyMethod = "supplyDefaults"

func suppliedDoc(f *model.Field) string {
	return fmt.Sprintf("%s is the JSON of the default that decoding has put into %s. While the field\nhas that value, it is left out when the object is written.", f.Go.Supplied, f.Go.Name)
}

// emitSupply returns the statement that supplies the defaults of the kind "in", or nil.
func (s *supplier) emitSupply(kind *model.Kind) jen.Code {
	t := kind.Def.Type
	if !t.Shape.(*model.Struct).Supplies {
		return nil
	}
	body := s.inside(gotype.Var("in", t, true), kind.Def.GoName, 0)
	if gotype.IsAlias(kind.Def) {
		return jen.Add(body...)
	}
	method(s.out.declare(""), kind.Def.GoName, supplyMethod).Params().Block(body...)
	return jen.Id("in").Dot(supplyMethod).Call()
}

// inside prints what supplies the defaults at and below a value that is not null.
func (s *supplier) inside(e gotype.Expr, hint string, depth int) []jen.Code {
	if e.Type.Opaque() {
		return nil
	}
	switch shape := e.Type.Shape.(type) {
	case *model.List:
		i := jen.Id(loopVar("i", depth))
		if body := when(s.NotNull(e.Index(i)), s.inside(e.Index(i), hint+"Item", depth+1)...); body != nil {
			return []jen.Code{jen.For(jen.Add(i).Op(":=").Range().Add(e.Value())).Block(body...)}
		}
	case *model.Map:
		key, value := jen.Id(loopVar("key", depth)), gotype.Var(loopVar("value", depth), shape.Value, shape.Pointers)
		if body := when(s.NotNull(value), s.inside(value, hint+"Value", depth+1)...); body != nil {
			body = append(body, e.Index(key).Raw().Op("=").Add(value.Raw()))
			return []jen.Code{jen.For(jen.List(key, value.Raw()).Op(":=").Range().Add(e.Value())).Block(body...)}
		}
	case *model.Struct:
		if name := s.function(e.Type, shape, hint); name != "" {
			return []jen.Code{jen.Id(name).Call(e.Addr())}
		}
	}
	return nil
}

// function returns the name of the function for a struct, or "" if it needs none.
func (s *supplier) function(t *model.Type, shape *model.Struct, hint string) string {
	name, known := s.functions[t.Identity()]
	if known || shape.Meta {
		return name
	}
	in, hint := gotype.Var("in", t, true), hintFor(t, hint)
	var body []jen.Code
	for _, d := range t.Constraints.LateDefaults {
		body = append(body, s.assign(in, d, hint)...)
	}
	for _, f := range shape.Fields {
		body = append(body, when(s.reaches(in, f), s.inside(in.Field(f), hint+f.Go.Name, 0)...)...)
	}
	if body != nil {
		name = s.names.New("supply", hint)
		s.out.declare("").Func().Id(name).Params(jen.Id("in").Op("*").Add(s.Type(t))).Block(body...)
	}
	s.functions[t.Identity()] = name
	return name
}

// reaches holds where a field can take defaults inside it. One in a spec that is absent would make Go write that.
func (s *supplier) reaches(parent gotype.Expr, f *model.Field) gotype.Cond {
	if f.Go.Pointer || f.Type.Nilable() || defaultOf(f.Type) != "" {
		return s.NotNull(parent.Field(f))
	}
	return s.Present(parent, f)
}

func (s *supplier) assign(in gotype.Expr, d model.LateDefault, hint string) []jen.Code {
	parent, reached := in, gotype.True
	fieldOf := func(name string) *model.Field { return parent.Type.Shape.(*model.Struct).Field(name) }
	for _, name := range d.Path[:len(d.Path)-1] {
		reached, parent = gotype.And(reached, s.reaches(parent, fieldOf(name))), parent.Field(fieldOf(name))
	}
	f := fieldOf(d.Path[len(d.Path)-1])
	if f.Go.Supplied == "" {
		return nil // load has warned of it
	}
	e := parent.Field(f)
	return when(gotype.And(reached, gotype.Compare(e.Raw(), "==", jen.Nil()), s.holds(in, d.When, hint)),
		e.Raw().Op("=").Add(s.literal(e.Type, e.Pointer, d.Value)),
		parent.Raw().Dot(f.Go.Supplied).Op("=").Add(s.Check("Canonical")).Call(jen.Op("&").Add(e.Raw())))
}

// holds tests a value that is not null, and that may yet lack the defaults of the server.
func (s *supplier) holds(e gotype.Expr, c *model.Constraints, hint string) gotype.Cond {
	shape, isStruct := e.Type.Shape.(*model.Struct)
	if !isStruct || e.Type.Opaque() {
		e.Type = &model.Type{Def: e.Type.Def, Shape: e.Type.Shape, Constraints: c}
		if cond, exact := s.keywords(subject{Expr: e}, c, hint); exact {
			return cond
		}
		return s.admits(e, hint+"Case")
	}
	var conds []gotype.Cond
	for _, name := range c.Required {
		if f := shape.Field(name); f == nil {
			return gotype.False
		} else if defaultOf(f.Type) == "" {
			conds = append(conds, s.Marshalled(e, f))
		}
	}
	for _, inner := range c.Fields {
		if f := shape.Field(inner.Name); f != nil {
			present, holds := s.Present(e, f), s.holds(e.Field(f), inner.Constraints, hint+f.Go.Name)
			if value := defaultOf(f.Type); value != "" && inner.Constraints.Check(value) != nil {
				conds = append(conds, present, holds)
			} else {
				conds = append(conds, gotype.Or(present.Not(), holds))
			}
		}
	}
	for _, logic := range c.Logic {
		var branches []gotype.Cond
		for _, branch := range logic.Branches {
			branches = append(branches, s.holds(e, branch, hint))
		}
		conds = append(conds, s.combine(logic.Op, branches))
	}
	return gotype.And(conds...)
}
