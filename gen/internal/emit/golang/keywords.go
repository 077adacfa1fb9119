package golang

import (
	"github.com/dave/jennifer/jen"

	"apigen.dev/apigen/gen/internal/emit/golang/gotype"
	"apigen.dev/apigen/gen/internal/model"
)

// A subject is a value that keywords are checked on. One that can be of two JSON types, or is slow
// to marshal, has its wire value in text or integer.
type subject struct {
	gotype.Expr
	text, integer jen.Code
}

// validScalar holds where a bool, number, string or IntOrString is surely valid.
func (v *validator) validScalar(e gotype.Expr, hint string) gotype.Cond {
	c := e.Type.Constraints
	cond, exact := v.keywords(subject{Expr: e}, c, hint)
	switch s := e.Type.Shape.(type) {
	case model.Integer:
		cond = gotype.And(cond, fitsInteger(e, s))
	case model.Number:
		exact = exact && (c.Format != "float" || s.Go == "float32")
		cond = gotype.And(gotype.Is(v.Check("IsFinite").Call(e.Value())), cond)
	case model.IntOrString:
		number, numberExact := v.keywords(subject{Expr: e, integer: e.Raw().Dot("IntVal")}, c, hint)
		text, textExact := v.keywords(subject{Expr: e, text: e.Raw().Dot("StrVal")}, c, hint)
		is := func(kind string) gotype.Cond {
			return gotype.Compare(e.Raw().Dot("Type"), "==", jen.Qual(gotype.IntStr, kind))
		}
		cond, exact = gotype.Or(gotype.And(is("Int"), number), gotype.And(is("String"), text)), numberExact && textExact
	}
	if !exact {
		return v.admits(e, hint)
	}
	return cond
}

// marshalledText prints the body of the function for a Time, a Quantity or Bytes.
func (v *validator) marshalledText(in gotype.Expr, hint string) []jen.Code {
	t, c := in.Type, in.Type.Constraints
	switch t.Shape.(type) {
	case model.Time:
		if stock := t.Def != nil && !gotype.Declared(t.Def) && !t.Def.Inline && !t.Narrowed(); stock || !hasKeywords(c) && c.Format == "date-time" {
			return returnAll([]gotype.Cond{gotype.Is(v.Check("IsTime").Call(in.Value()))})
		}
	case model.Bytes:
		if !hasKeywords(c) && c.Format == "byte" { // which refuses ""
			return returnAll([]gotype.Cond{gotype.Compare(gotype.Len(in), ">", jen.Lit(0))})
		}
	}
	cond, exact := v.keywords(subject{Expr: in, text: jen.Id("s")}, c, hint)
	if !exact {
		cond = v.admits(in, hint)
	}
	if !exact || cond.IsTrue() || cond.IsFalse() {
		return returnAll([]gotype.Cond{cond})
	}
	return []jen.Code{jen.Id("s").Op(":=").Add(v.Wire(in)), jen.Return(cond.Code())}
}

// keywords holds exactly where a value that is not null meets c, unless exact is false. That has to
// be so in both directions, since it may stand below a "not".
func (v *validator) keywords(s subject, c *model.Constraints, hint string) (cond gotype.Cond, exact bool) {
	cond, exact = v.ownKeywords(s, c, hint)
	for _, logic := range c.Logic {
		var branches []gotype.Cond
		for _, branch := range logic.Branches {
			holds, branchExact := v.keywords(s, branch, hint)
			branches, exact = append(branches, holds), exact && branchExact
		}
		cond = gotype.And(cond, v.combine(logic.Op, branches))
	}
	return cond, exact
}

func (v *validator) combine(op model.LogicOp, branches []gotype.Cond) gotype.Cond {
	switch op {
	case model.AllOf:
		return gotype.And(branches...)
	case model.AnyOf:
		return gotype.Or(branches...)
	case model.Not:
		return branches[0].Not()
	default:
		return gotype.Compare(v.count(branches), "==", jen.Lit(1))
	}
}

func (v *validator) count(conds []gotype.Cond) *jen.Statement {
	return v.Check("Count").CallFunc(func(g *jen.Group) {
		for _, cond := range conds {
			g.Add(cond.Code())
		}
	})
}

func (v *validator) ownKeywords(s subject, c *model.Constraints, hint string) (cond gotype.Cond, exact bool) {
	switch {
	case s.Type.Opaque():
		return gotype.False, false
	case c.Types != 0 && (s.text != nil && c.Types&model.JSONString == 0 || s.integer != nil && c.Types&model.JSONNumber == 0):
		return gotype.False, true
	case s.text != nil:
		return v.textKeywords(s.Type, s.text, c, hint), true
	case s.integer != nil:
		return v.integerKeywords(s.integer, "int32", c)
	}
	switch shape := s.Type.Shape.(type) {
	case model.Bool:
		return gotype.True, c.Enum == nil
	case model.String:
		return v.textKeywords(s.Type, v.Wire(s.Expr), c, hint), true
	case model.Integer:
		return v.integerKeywords(s.Value(), gotype.IntegerName(s.Type), c)
	case model.Number:
		return numberKeywords(v.Wire(s.Expr), c)
	case *model.List:
		return within(gotype.Len(s.Expr), c.Items), c.Enum == nil && c.Item == nil
	case *model.Map:
		// A null entry, which the server drops, has been refused before.
		return within(gotype.Len(s.Expr), c.Properties), c.Enum == nil && c.Required == nil && c.Fields == nil
	case *model.Struct:
		return v.structKeywords(s.Expr, shape, c, hint)
	}
	return gotype.False, false
}

func (v *validator) textKeywords(t *model.Type, text jen.Code, c *model.Constraints, hint string) gotype.Cond {
	var conds []gotype.Cond
	if least := c.Length.Min; least != nil && *least == 1 {
		conds = append(conds, gotype.Compare(text, "!=", jen.Lit("")))
	} else if least != nil && *least > 1 {
		conds = append(conds, gotype.Is(v.Check("MinLength").Call(text, gotype.Int(*least))))
	}
	if most := c.Length.Max; most != nil {
		conds = append(conds, gotype.Is(v.Check("MaxLength").Call(text, gotype.Int(*most))))
	}
	for _, source := range c.Patterns {
		conds = append(conds, gotype.Is(v.table.pattern(t, source, hint).Dot("Match").Call(text)))
	}
	if test := v.formatTest(c.Format); test != nil {
		conds = append(conds, gotype.Is(test.Call(text)))
	}
	return gotype.And(append(conds, v.among(text, c.Enum, func(value model.Value) bool {
		_, isText := value.Text()
		return isText
	}))...)
}

// among holds where there is no enum, or x is one of those of its values that x's type can have.
func (v *validator) among(x jen.Code, enum []model.EnumValue, possible func(model.Value) bool) gotype.Cond {
	if len(enum) == 0 {
		return gotype.True
	}
	arguments := []jen.Code{x}
	for _, allowed := range enum {
		if possible(allowed.Value) {
			arguments = append(arguments, constant(allowed.Value))
		}
	}
	if len(arguments) == 1 {
		return gotype.False
	}
	return gotype.Is(v.Check("In").Call(arguments...))
}

func within(size jen.Code, count model.Count) (cond gotype.Cond) {
	if count.Min != nil && *count.Min > 0 {
		cond = gotype.Compare(size, ">=", gotype.Int(*count.Min))
	}
	if count.Max != nil {
		cond = gotype.And(cond, gotype.Compare(size, "<=", gotype.Int(*count.Max)))
	}
	return cond
}

// structKeywords takes for granted that the defaults are there.
func (v *validator) structKeywords(in gotype.Expr, s *model.Struct, c *model.Constraints, hint string) (gotype.Cond, bool) {
	sent := func(f *model.Field) gotype.Cond {
		if defaultOf(f.Type) != "" {
			return gotype.True
		}
		if f.Type.Nullable {
			return v.Marshalled(in, f)
		}
		return v.Present(in, f)
	}
	var conds []gotype.Cond
	exact := c.Enum == nil
	if c.Properties != (model.Count{}) {
		var all []gotype.Cond
		for _, f := range s.Fields {
			all = append(all, sent(f))
		}
		conds, exact = append(conds, within(v.count(all), c.Properties)), exact && !s.Open && !s.Meta && !s.Resource
	}
	for _, name := range c.Required {
		f := s.Field(name)
		if f == nil || f.Implicit {
			return gotype.False, false
		}
		conds = append(conds, sent(f))
	}
	for _, inner := range c.Fields {
		f := s.Field(inner.Name)
		if f == nil || f.Implicit || f.Type.Nullable {
			return gotype.False, false
		}
		holds, innerExact := v.keywords(subject{Expr: in.Field(f)}, inner.Constraints, hint+f.Go.Name)
		conds, exact = append(conds, gotype.Or(sent(f).Not(), holds)), exact && innerExact
	}
	return gotype.And(conds...), exact
}
