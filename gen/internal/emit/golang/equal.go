package golang

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"apigen.dev/apigen/gen/internal/emit/golang/gotype"
	"apigen.dev/apigen/gen/internal/model"
)

// emitEqual prints equal.go:
//
//	func (in *BackupSpec) Equal(other *BackupSpec) bool {
//		if in == nil || other == nil {
//			return in == other
//		}
//		in, other = filledBackupSpec(*in), filledBackupSpec(*other)
//		return in.Volume == other.Volume &&
//			check.SameDuration(in.Timeout, other.Timeout) &&
//			check.SameSet(in.Hooks, other.Hooks, (*Hook).Equal)
//	}
func (e *emitter) emitEqual(defs []*model.Def, s *supplier) {
	printer := &comparer{e, e.newSource("equal.go"), s, map[*model.Def]string{}}
	for _, def := range defs {
		if takesMethod(def, "Equal") {
			declaration := printer.out.declare("Equal reports whether the two mean the same. An unset field counts as its default.")
			method(declaration, def.GoName, "Equal").Params(jen.Id("other").Op("*").Id(def.GoName)).Bool().Block(printer.body(def)...)
			e.settle()
		}
	}
}

// A comparer prints equal.go.
type comparer struct {
	*emitter
	out      *source
	supplier *supplier
	// functions stand in for Equal on a library's structs, and on those where that name is taken.
	functions map[*model.Def]string
}

func (e *comparer) function(def *model.Def) *jen.Statement {
	if e.functions[def] == "" {
		e.functions[def] = e.names.New("same", def.GoName)
		e.out.declare("").Func().Id(e.functions[def]).Params(jen.Id("in, other").Op("*").Add(e.Def(def))).Bool().Block(e.body(def)...)
	}
	return jen.Id(e.functions[def])
}

func (e *comparer) body(def *model.Def) []jen.Code {
	body := []jen.Code{jen.If(jen.Id("in == nil || other == nil")).Block(jen.Return(jen.Id("in == other")))}
	if fill := e.fillFunc(def); fill != "" {
		body = append(body, jen.Id("in, other =").List(jen.Id(fill).Call(jen.Id("*in")), jen.Id(fill).Call(jen.Id("*other"))))
	}
	return append(body, jen.Return(gotype.Lines(e.sameFields(def)...)))
}

// fillFunc declares the function that gives a shallow copy the defaults of its own fields, if it has any.
func (e *comparer) fillFunc(def *model.Def) (name string) {
	var body []jen.Code
	in := gotype.Var("in", def.Type, false)
	for _, f := range def.Type.Shape.(*model.Struct).Fields {
		body = append(body, e.setDefault(in, f)...)
	}
	for _, d := range def.Type.Constraints.LateDefaults {
		if len(d.Path) == 1 { // the copy shares what lies deeper
			body = append(body, e.supplier.assign(in, d, def.GoName)...)
		}
	}
	if body == nil {
		return ""
	}
	name = e.names.New("filled", def.GoName)
	e.out.declare("").Func().Id(name).Params(jen.Id("in").Add(e.Def(def))).Op("*").Add(e.Def(def)).Block(append(body, jen.Return(in.Addr()))...)
	return name
}

func (e *comparer) sameFields(def *model.Def) (conds []gotype.Cond) {
	s := def.Type.Shape.(*model.Struct)
	in, other := gotype.Var("in", def.Type, true), gotype.Var("other", def.Type, true)
	for _, f := range slices.Concat(s.Fields, s.Omitted) {
		if e.kindOf(def) != nil && (f.Name == "apiVersion" || f.Name == "kind") {
			continue // a typed client leaves them empty
		}
		a, b := in.Field(f), other.Field(f)
		presence := gotype.True
		if f.Go.Absent != "" {
			presence = gotype.Compare(jen.Parens(e.Marshalled(in, f).Code()), "==", jen.Parens(e.Marshalled(other, f).Code()))
		} else if f.Type.Nilable() && !f.Go.Pointer && f.Go.Omit == model.OmitZero {
			presence = bothNilOrNeither(a, b)
		}
		conds = append(conds, gotype.And(presence, e.same(a, b)))
	}
	if s.Open {
		conds = append(conds, gotype.Is(e.Check("SameMap").Call(in.Raw().Dot(model.UnknownFields), other.Raw().Dot(model.UnknownFields), e.Check("SameJSON"))))
	}
	return conds
}

// same holds where two values of one type mean the same. Pointers may be nil.
func (e *comparer) same(a, b gotype.Expr) gotype.Cond {
	t := a.Type
	switch function := e.sameFunc(t); {
	case function == nil && a.Pointer:
		return gotype.Is(e.Check("SameBy").Call(a.Raw(), b.Raw(), e.sameClosure(t, false)))
	case function == nil:
		return e.sameElements(a, b)
	case e.hasEqual(t):
		return gotype.Is(a.Raw().Dot("Equal").Call(b.Addr()))
	case isComparable(t) && !isScalarDuration(t) && !a.Pointer:
		return gotype.Compare(a.Raw(), "==", b.Raw())
	default:
		return gotype.Is(function.Call(a.Addr(), b.Addr()))
	}
}

// sameFunc returns a function that compares two values of t through pointers, or nil for a list or map.
func (e *comparer) sameFunc(t *model.Type) *jen.Statement {
	switch {
	case e.hasEqual(t):
		return jen.Parens(e.Pointer(true, t)).Dot("Equal")
	case t.Opaque():
		return e.Check("SameJSON")
	case isScalarDuration(t):
		return e.Check("SameDuration")
	}
	switch s := t.Shape.(type) {
	case *model.List, *model.Map, model.Bytes:
		return nil
	case model.Quantity:
		return e.Check("SameQuantity")
	case model.Time:
		return e.Check("SameTime")
	case model.Any:
		return e.Check("SameJSON")
	case *model.Struct:
		if s.Meta || t.Def.Origin().Package.Builtin {
			return e.Check("SameObject")
		}
		if def := t.Def.Origin(); def.Binding == nil {
			return e.function(def)
		}
		return e.Check("SameJSON")
	}
	return e.Check("Same")
}

func (e *comparer) hasEqual(t *model.Type) bool {
	s, isStruct := t.Shape.(*model.Struct)
	return isStruct && !s.Meta && slices.Contains(e.api.Packages, t.Def.Origin().Package) && takesMethod(t.Def.Origin(), "Equal")
}

// isScalarDuration reports whether the Go type of t is one of the durations in package scalar.
func isScalarDuration(t *model.Type) bool {
	if !t.Scalar().IsDuration() || t.GoDef() == nil {
		return false
	}
	b := t.Def.Origin().Binding
	return b != nil && b.Path == model.ScalarPackage
}

func bothNilOrNeither(a, b gotype.Expr) gotype.Cond {
	return gotype.Compare(jen.Parens(a.Value().Op("==").Nil()), "==", jen.Parens(b.Value().Op("==").Nil()))
}

func (e *comparer) sameElements(a, b gotype.Expr) gotype.Cond {
	sameNull := gotype.True
	if a.Type.Nullable {
		sameNull = bothNilOrNeither(a, b)
	}
	element, pointers := gotype.Element(a.Type)
	if element == nil {
		return gotype.And(sameNull, gotype.Is(jen.Qual("bytes", "Equal").Call(a.Value(), b.Value())))
	}
	helper := "SameMap"
	if list, isList := a.Type.Shape.(*model.List); isList && (list.ListType == model.ListSet || list.ListType == model.ListMap) {
		helper = "SameSet"
	} else if isList {
		helper = "SameList"
	}
	function := e.sameFunc(element)
	if function == nil || pointers {
		function = e.sameClosure(element, pointers)
	}
	return gotype.And(sameNull, gotype.Is(e.Check(helper).Call(a.Value(), b.Value(), function)))
}

// sameClosure compares two values of t, or two pointers to such, through pointers that are not nil.
func (e *comparer) sameClosure(t *model.Type, pointers bool) *jen.Statement {
	var cond gotype.Cond
	if pointers {
		cond = e.same(gotype.Var("(*a)", t, true), gotype.Var("(*b)", t, true))
	} else {
		cond = e.sameElements(gotype.Var("a", t, true), gotype.Var("b", t, true))
	}
	return jen.Func().Params(jen.Id("a, b").Op("*").Add(e.Pointer(pointers, t))).Bool().Values(jen.Return(cond.Code()))
}
