package rules

import (
	"strings"

	"github.com/dave/jennifer/jen"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"

	"apigen.dev/apigen/gen/internal/emit/golang/gotype"
	"apigen.dev/apigen/gen/internal/model"
)

// loop compiles a macro. The parser has expanded it, so its step tells which it was.
func (c *compiler) loop(l ast.ComprehensionExpr) value {
	if l.LoopCondition().AsLiteral() == types.False {
		return c.let(l.AccuVar(), l.AccuInit(), l.Result())
	}
	step := l.LoopStep().AsCall()
	switch step.FunctionName() {
	case operators.LogicalAnd:
		return c.quantify(l, step.Args()[1], "All", "AllEntries")
	case operators.LogicalOr:
		return c.quantify(l, step.Args()[1], "Exists", "ExistsEntry")
	}

	it := c.iterate(l, c.compile(l.IterRange()))
	var filter jen.Code
	if step.FunctionName() == operators.Conditional {
		filter = c.predicate(it, step.Args()[0])
		step = step.Args()[1].AsCall()
	}
	count := c.cel("Count").Call(it.over.code, filter)
	added := step.Args()[1]
	if added.Kind() == ast.LiteralKind && step.FunctionName() == operators.Add {
		return truth(gotype.Compare(count, "==", gotype.Int(1)))
	}
	if filter != nil {
		it.over.code = c.cel("Filter").Call(it.over.code, filter)
	}
	if step.FunctionName() != operators.Add {
		return c.mergeEntries(it, step.Args()[1:])
	}
	item := added.AsList().Elements()[0]
	if filter != nil && item.Kind() == ast.IdentKind && item.AsIdent() == l.IterVar() && !l.HasIterVar2() {
		return slice{code: it.over.code, item: it.over.item, count: count}
	}
	return c.transform(it, func() value { return c.compile(item) })
}

// An iteration is a slice, and how a loop's variables come from one of its items.
type iteration struct {
	over slice
	name string
	bind func(item jen.Code) (unbind func())
}

func (c *compiler) iterate(l ast.ComprehensionExpr, v value) iteration {
	var keys, values slot
	var single, pairs jen.Code
	object, _ := v.(stored)
	switch {
	case kindOfValue(v) == listKind:
		list := c.list(v)
		if !l.HasIterVar2() {
			return c.iterateItems(l, list)
		}
		keys, values, pairs = c.kindSlot(intKind), list.item, c.cel("Indexed").Call(list.code)
	case isMap(v):
		keys, values = c.keySlot(object.Type), c.elementSlot(object.Type)
		single, pairs = c.cel("Keys").Call(object.Value()), c.cel("Entries").Call(object.Value())
	default:
		keys, values = c.soundSlot(), c.soundSlot()
		single, pairs = c.risk("Range").Call(c.box(v)), c.cel("Pairs").Call(c.box(v))
	}
	if !l.HasIterVar2() {
		return c.iterateItems(l, slice{code: single, item: keys})
	}
	over := slice{code: pairs, item: slot{goType: c.cel("Pair").Types(keys.goType, values.goType)}}
	return iteration{over, "entry", func(pair jen.Code) func() {
		unbind := c.bind(l.IterVar(), func() value { return keys.read(jen.Add(pair).Dot("Key")) })
		c.bind(l.IterVar2(), func() value { return values.read(jen.Add(pair).Dot("Value")) })
		return unbind
	}}
}

func (c *compiler) iterateItems(l ast.ComprehensionExpr, list slice) iteration {
	return iteration{list, goName(l.IterVar()), func(item jen.Code) func() {
		return c.bind(l.IterVar(), func() value { return list.item.read(item) })
	}}
}

func isMap(v value) bool {
	object, ok := v.(stored)
	if ok {
		_, ok = object.Type.Shape.(*model.Map)
	}
	return ok
}

// keySlot holds the keys of a stored map, which are plain strings to a rule.
func (c *compiler) keySlot(m *model.Type) slot {
	key := *m.Shape.(*model.Map).Key
	key.Constraints = &model.Constraints{}
	return c.elementSlot(&model.Type{Shape: &model.List{Item: &key}})
}

// goName keeps a variable's name where it cannot hide an import.
func goName(name string) string {
	stem := strings.TrimRight(name, "0123456789")
	if len(stem) == 1 && "a" <= stem && stem <= "z" || stem == "key" || stem == "value" || stem == "entry" {
		return name
	}
	return "item"
}

// lambda prints a function of one item.
func (c *compiler) lambda(it iteration, literal func(param jen.Code) jen.Code) jen.Code {
	name, release := c.locals.take(it.name)
	defer release()
	defer it.bind(jen.Id(name))()
	return literal(jen.Id(name).Add(it.over.item.goType))
}

// mapper prints a function from one item to any value, and returns the slot of that.
func (c *compiler) mapper(it iteration, body func() value) (f jen.Code, result slot) {
	f = c.lambda(it, func(param jen.Code) jen.Code {
		var code jen.Code
		code, result = c.hold(body())
		return function(param, result.goType, code)
	})
	return f, result
}

func (c *compiler) predicate(it iteration, e ast.Expr) jen.Code {
	return c.lambda(it, func(param jen.Code) jen.Code { return c.test(e).function(param) })
}

func (c *compiler) transform(it iteration, body func() value) slice {
	f, result := c.mapper(it, body)
	return slice{code: c.cel("Transform").Call(it.over.code, f), item: result}
}

// mergeEntries compiles transformMap, given a key and a value, and transformMapEntry, given a map.
func (c *compiler) mergeEntries(it iteration, args []ast.Expr) value {
	parts := c.transform(it, func() value {
		if len(args) == 1 {
			return dynamic(c.box(c.compile(args[0])))
		}
		return dynamic(c.cel("NewMap").Call(c.boxes(c.compileAll(args))...))
	})
	return dynamic(c.risk("Merge").Call(parts.code))
}

// quantify compiles all and exists:
//
//	cel.All(in.Listeners, func(l Listener) bool {
//		return l.Protocol != "TLS" || l.TLS != nil
//	})
func (c *compiler) quantify(l ast.ComprehensionExpr, test ast.Expr, onLists, onMaps string) value {
	v := c.compile(l.IterRange())
	if !isMap(v) {
		it := c.iterate(l, v)
		return c.typed(boolKind, c.cel(onLists).Call(it.over.code, c.predicate(it, test)))
	}
	m := v.(stored)
	keys, values := c.keySlot(m.Type), c.elementSlot(m.Type)
	key, release := c.locals.take(goName(l.IterVar()))
	defer release()
	path := c.path(l.IterRange())
	defer c.bind(l.IterVar(), func() value { return keys.read(jen.Id(key)) })()
	if path != "" {
		defer c.assume(path + "[" + c.variables[l.IterVar()].path + "]")()
	}
	entry := "_"
	if l.HasIterVar2() {
		entry, release = c.locals.take(goName(l.IterVar2()))
		defer release()
		c.bind(l.IterVar2(), func() value { return values.read(jen.Id(entry)) })
	}
	params := jen.List(jen.Id(key).Add(keys.goType), jen.Id(entry).Add(values.goType))
	return c.typed(boolKind, c.cel(onMaps).Call(m.Value(), c.test(test).function(params)))
}

// let compiles the binding that optMap, optFlatMap and sortBy expand to.
func (c *compiler) let(name string, initial, body ast.Expr) value {
	argument, held := c.hold(c.compile(initial))
	it := iteration{slice{item: held}, goName(name), func(param jen.Code) func() {
		return c.bind(name, func() value { return held.read(param) })
	}}
	f, result := c.mapper(it, func() value { return c.compile(body) })
	return result.read(jen.Add(f).Call(argument))
}
