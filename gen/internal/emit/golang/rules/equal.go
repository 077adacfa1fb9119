package rules

import (
	"github.com/dave/jennifer/jen"
	"github.com/google/cel-go/common/types"

	"apigen.dev/apigen/gen/internal/emit/golang/gotype"
	"apigen.dev/apigen/gen/internal/kube/rule"
	"apigen.dev/apigen/gen/internal/model"
)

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
			return gotype.Is(c.cel("SameItems").Call(a.Value(), b.Value(), c.sameIdentity(s), c.sameElements(s.Item)))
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

// sameIdentity prints the function that pairs the items of two sets or map lists.
func (c *compiler) sameIdentity(list *model.List) jen.Code {
	if list.ListType == model.ListSet {
		return c.sameElements(list.Item)
	}
	var keys []*model.Field
	for _, key := range list.Keys {
		keys = append(keys, list.Item.Shape.(*model.Struct).Field(key))
	}
	return function(jen.Id("a, b").Add(c.types.Type(list.Item)), jen.Bool(), c.sameFields(list.Item, keys, false))
}

// sameFields compares fields of the structs a and b, one on each line.
func (c *compiler) sameFields(t *model.Type, fields []*model.Field, pointers bool) jen.Code {
	if len(fields) == 0 {
		return jen.True()
	}
	a, b := gotype.Var("a", t, pointers), gotype.Var("b", t, pointers)
	all := jen.Null()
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
	return all
}

// equalFunc returns the function that compares two structs:
//
//	func ruleEqualDisk(a, b *Disk) bool {
//		return a.ID == b.ID &&
//			(a.Size != nil) == (b.Size != nil) && (a.Size == nil || *a.Size == *b.Size)
//	}
func (c *compiler) equalFunc(t *model.Type) string {
	return c.declare(&c.helpers, declaration{prefix: "ruleEqual", of: t.Identity()}, hint(t), func(name string) jen.Code {
		all := c.sameFields(t, t.Shape.(*model.Struct).Fields, true)
		return jen.Func().Id(name).Params(jen.Id("a, b").Op("*").Add(c.types.Type(t))).Bool().Block(jen.Return(all))
	})
}
