package golang

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"apigen.dev/apigen/gen/internal/emit/golang/gotype"
	"apigen.dev/apigen/gen/internal/model"
)

// A validator prints the functions of validation.go. Each is true only of a value that has all its
// defaults and passes all keywords:
//
//	func validBackupSpec(in *BackupSpec) bool {
//		return validPromDuration(in.Interval) &&
//			in.Timeout != nil && validGoDuration(*in.Timeout) &&
//			(in.Hosts == nil || validBackupSpecHosts(in.Hosts))
//	}
type validator struct {
	*emitter
	out   *source
	table *table
	// functions has "" for a type whose every value is valid.
	functions map[identity]string
}

// valid holds where a value that is not null is surely valid.
func (v *validator) valid(e gotype.Expr, hint string) gotype.Cond {
	t := e.Type
	if t.Opaque() {
		return v.admits(e, hint)
	}
	switch s := t.Shape.(type) {
	case model.Any:
		return v.validAny(e, s, hint)
	case model.Bool, model.Integer, model.Number, model.String:
		if t.GoDef() == nil {
			return v.validScalar(e, hint)
		}
	}
	var cond gotype.Cond
	s, isStruct := t.Shape.(*model.Struct)
	if name := v.function(t, hint); name != "" && isStruct {
		cond = gotype.Is(jen.Id(name).Call(e.Addr()))
	} else if name != "" {
		cond = gotype.Is(jen.Id(name).Call(e.Value()))
	}
	if isStruct && s.Resource {
		return gotype.And(gotype.Is(v.Check("IsPlainResource").Call(jen.Op("&").Add(e.Raw()).Dot("TypeMeta"), jen.Op("&").Add(e.Raw()).Dot("ObjectMeta"))), cond)
	}
	return cond
}

// admits leaves the question to the table, which is exact and slow.
func (v *validator) admits(e gotype.Expr, hint string) gotype.Cond {
	return gotype.Is(v.table.named(e.Type, hint).Dot("Admits").Call(e.Addr()))
}

func (v *validator) validAny(e gotype.Expr, s model.Any, hint string) gotype.Cond {
	switch c := e.Type.Constraints; {
	case s.Resource || hasKeywords(c) || c.Format != "" || e.Type.PrunesBelowUnknown:
		return v.admits(e, hint)
	case s.Object:
		return gotype.Is(v.Check("IsObject").Call(e.Addr()))
	}
	return gotype.Is(v.Check("IsJSON").Call(e.Addr()))
}

// function returns the name of the function for t, or "" if it needs none.
func (v *validator) function(t *model.Type, hint string) string {
	name, known := v.functions[identityOf(t)]
	if known {
		return name
	}
	hint = hintFor(t, hint)
	_, isStruct := t.Shape.(*model.Struct)
	v.out.pending++
	declaration := v.out.file.Null() // before those that the body needs
	if body := v.body(gotype.Var("in", t, isStruct), hint); body != nil {
		name = v.names.New("valid", hint)
		declaration.Line().Func().Id(name).Params(jen.Id("in").Add(v.Pointer(isStruct, t))).Bool().Block(body...)
	}
	v.functions[identityOf(t)] = name
	return name
}

func (v *validator) body(in gotype.Expr, hint string) []jen.Code {
	switch s := in.Type.Shape.(type) {
	case *model.Struct:
		return returnAll(v.validStruct(in, s, hint))
	case *model.List, *model.Map:
		return v.collection(in, hint)
	case model.Time, model.Quantity, model.Bytes:
		return v.marshalledText(in, hint)
	}
	return returnAll([]gotype.Cond{v.validScalar(in, hint)})
}

// returnAll prints the statement that returns whether all hold, one on each line, or nil if they always do.
func returnAll(conds []gotype.Cond) []jen.Code {
	if !slices.ContainsFunc(conds, func(c gotype.Cond) bool { return !c.IsTrue() }) {
		return nil
	}
	return []jen.Code{jen.Return(gotype.Lines(conds...))}
}

func (v *validator) validStruct(in gotype.Expr, s *model.Struct, hint string) (conds []gotype.Cond) {
	own, exact := v.keywords(subject{Expr: in}, in.Type.Constraints, hint)
	if in.Type.Opaque() || in.Type.PrunesBelowUnknown || !exact && !s.Resource && !s.Meta {
		return []gotype.Cond{v.admits(in, hint)}
	}
	if !exact {
		return []gotype.Cond{gotype.False}
	}
	for _, f := range s.Fields {
		conds = append(conds, v.validField(in, f, hint+f.Go.Name))
	}
	if !s.Open && !s.Meta {
		for _, f := range s.Omitted {
			conds = append(conds, v.unset(in, f))
		}
	}
	if unknown := in.Raw().Dot(model.UnknownFields); hasUnknownFields(in.Type) && s.Open {
		conds = append(conds, gotype.Is(v.Check("AreJSON").Call(unknown)))
	} else if hasUnknownFields(in.Type) {
		conds = append(conds, gotype.Compare(jen.Len(unknown), "==", jen.Lit(0)))
	}
	return append(conds, own) // last, since it relies on the defaults being there
}

// unset holds where a field that the schema lacks has no value. If Go writes its zero, the server drops that.
func (v *validator) unset(in gotype.Expr, f *model.Field) gotype.Cond {
	if f.Go.Pointer && f.WritesZero() {
		return gotype.Compare(in.Field(f).Raw(), "==", jen.Nil())
	}
	if f.WritesZero() {
		f = new(*f)
		f.Go.ZeroIsUnset = true
	}
	return v.Marshalled(in, f).Not()
}

func (v *validator) validField(in gotype.Expr, f *model.Field, hint string) gotype.Cond {
	valid, present := v.valid(in.Field(f), hint), v.Present(in, f)
	hasDefault := defaultOf(f.Type) != ""
	needed := hasDefault && !defaultIsZero(f) || f.Required && !hasDefault
	switch null := v.Null(in, f); {
	case f.Type.Nullable && needed:
		return gotype.Or(gotype.And(null, admitsNull(f.Type)), gotype.And(present, valid))
	case needed:
		return gotype.And(present, valid)
	case !f.Go.Pointer && isComparable(f.Type) && f.Type.AdmitsZero():
		return valid // which is true of the zero that stands for none
	case f.Type.Nullable:
		return gotype.And(gotype.Or(null.Not(), admitsNull(f.Type)), gotype.Or(present.Not(), valid))
	}
	return gotype.Or(present.Not(), valid)
}

// admitsNull says whether a null passes. To the server it is in no enum.
func admitsNull(t *model.Type) gotype.Cond {
	if t.Nullable && len(t.Constraints.Enum) == 0 {
		return gotype.True
	}
	return gotype.False
}

func (v *validator) collection(in gotype.Expr, hint string) []jen.Code {
	own, exact := v.keywords(subject{Expr: in}, in.Type.Constraints, hint)
	distinct, known := v.distinct(in)
	if !exact || !known {
		return returnAll([]gotype.Cond{v.admits(in, hint)})
	}
	loop, element := jen.For(jen.Id("i").Op(":=").Range().Id("in")), in.Index(jen.Id("i"))
	if _, isMap := in.Type.Shape.(*model.Map); isMap {
		loop, element.Code = jen.For(jen.Id("_, value").Op(":=").Range().Id("in")), jen.Id("value")
	}
	valid, notNull := v.valid(element, hint+"Item"), v.NotNull(element)
	if admitsNull(element.Type).IsTrue() {
		valid = gotype.Or(notNull.Not(), valid)
	} else {
		valid = gotype.And(notNull, valid)
	}
	switch last := gotype.And(own, distinct); {
	case valid.IsTrue():
		return returnAll([]gotype.Cond{last})
	case valid.IsFalse():
		return returnAll([]gotype.Cond{gotype.Compare(gotype.Len(in), "==", jen.Lit(0)), last})
	default:
		return []jen.Code{loop.Block(when(valid.Not(), jen.Return(jen.False()))...), jen.Return(last.Code())}
	}
}

// distinct holds where a set or a list with keys surely has no duplicates. Its items are not null.
func (v *validator) distinct(in gotype.Expr) (cond gotype.Cond, known bool) {
	s, isList := in.Type.Shape.(*model.List)
	switch {
	case !isList || s.ListType != model.ListSet && s.ListType != model.ListMap:
		return gotype.True, true
	case s.Item.Nullable || s.Pointers || s.Item.Opaque():
		return gotype.False, false
	case s.ListType == model.ListSet && isComparable(s.Item):
		return gotype.Is(v.Check("Distinct").Call(in.Raw())), true
	case s.ListType == model.ListSet:
		return gotype.Is(v.Check("DistinctBy").Call(in.Raw(), v.Check("Canonical"))), true
	}
	fields, isStruct := s.Item.Shape.(*model.Struct)
	var declared, types, values []jen.Code
	for _, name := range s.Keys {
		if !isStruct || fields.Field(name) == nil {
			return gotype.False, false
		}
		f := fields.Field(name)
		keyType, key := v.key(gotype.Var("item", s.Item, true).Field(f))
		declared, types, values = append(declared, jen.Id(f.Go.Name).Add(keyType)), append(types, keyType), append(values, key)
	}
	if len(values) > 1 {
		return gotype.Is(v.Check("DistinctBy").Call(in.Raw(), v.compositeKey(s.Item, declared, values))), true
	}
	return gotype.Is(v.Check("DistinctBy").Call(in.Raw(),
		jen.Func().Params(jen.Id("item").Op("*").Add(v.Type(s.Item))).Add(types[0]).Values(jen.Return(values[0])))), true
}

// compositeKey declares a struct for the keys of a list, and prints the function that fills it.
func (v *validator) compositeKey(item *model.Type, fields, values []jen.Code) *jen.Statement {
	name := v.names.New("keyOf", hintFor(item, "Item"))
	v.out.declare("").Type().Id(name).Struct(fields...)
	return jen.Func().Params(jen.Id("item").Op("*").Add(v.Type(item))).Id(name).Block(jen.Return(jen.Id(name).Values(values...)))
}

// key prints a comparable value that is equal wherever the server finds two keys equal.
func (v *validator) key(e gotype.Expr) (keyType, value *jen.Statement) {
	switch {
	case !isComparable(e.Type):
		return jen.String(), v.Check("Canonical").Call(e.Addr())
	case e.Pointer:
		return v.Type(e.Type), v.Check("Deref").Call(e.Raw())
	}
	return v.Type(e.Type), e.Raw()
}

func isComparable(t *model.Type) bool {
	switch t.Shape.(type) {
	case model.Bool, model.Integer, model.Number, model.String:
		return !t.Opaque()
	}
	return false
}
