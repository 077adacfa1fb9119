package rules

import (
	"github.com/dave/jennifer/jen"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/types"
	apiservercel "k8s.io/apiserver/pkg/cel"

	"apigen.dev/apigen/gen/internal/emit/golang/gotype"
	"apigen.dev/apigen/gen/internal/kube/rule"
	"apigen.dev/apigen/gen/internal/model"
)

// A member is a field, entry or item that may be absent.
type member struct {
	has gotype.Cond
	// read may be evaluated only where has holds. need has no result elsewhere.
	read, need func() value
	// formatted marks a string that the API server parses even to see whether it is there.
	formatted bool
}

// member looks into a value. Of a field, key is the name as the rule spells it.
func (c *compiler) member(of, key value, object bool) member {
	ident := ""
	if s, ok := key.(scalar); ok {
		text, _ := s.constant.(types.String)
		ident = string(text)
	}
	if s, ok := of.(stored); ok {
		if m, ok := s.Type.Shape.(*model.Map); ok {
			return c.entry(s, m, key)
		}
		if f := rule.Select(s.Type, ident); f != nil && rule.Visible(f.Type) {
			return c.field(s, f)
		}
	}
	if kindOfValue(of) == listKind {
		return c.item(c.list(of), c.as(key, intKind).code)
	}
	if name, ok := apiservercel.Unescape(ident); object && ok && ident != "" {
		key = c.literal(types.String(name))
	}
	args := []jen.Code{c.box(of), c.box(key)}
	get := func() value { return dynamic(c.cel("Get").Call(args...)) }
	return member{has: gotype.Is(c.risk("Has").Call(args...)), read: get, need: get}
}

func (c *compiler) field(parent stored, f *model.Field) member {
	e, name := parent.Field(f), gotype.Text(f.Name)
	has := c.present(parent.Expr, f, parent.root)
	read := func() value { return c.read(e) }
	return member{has: has, read: read, formatted: isParsed(f.Type), need: func() value {
		needed := e
		switch {
		case has.IsTrue():
		case e.Pointer && has.Equal(notNil(e)):
			needed.Code = c.risk("Need").Call(e.Raw(), name)
		case e.Pointer || needsAddress(e.Type):
			needed.Code, needed.Pointer = c.risk("Field").Call(has.Code(), e.Addr(), name), true
		default:
			needed.Code = c.risk("Field").Call(has.Code(), e.Raw(), name)
		}
		return c.read(needed)
	}}
}

func (c *compiler) entry(m stored, shape *model.Map, key value) member {
	text := c.as(key, stringKind)
	k := text.code
	switch {
	case text.constant != nil:
	case text.rawType == rawTypeOf(shape.Key) && text.raw != nil:
		k = text.raw
	case gotype.Named(shape.Key):
		k = c.types.Type(shape.Key).Call(k)
	}
	result := func(code jen.Code) value {
		e := gotype.Expr{Code: code, Type: shape.Value, Pointer: shape.Pointers}
		if e.Pointer || !needsAddress(e.Type) {
			return c.element(e)
		}
		e.Code, e.Pointer = c.cel("Ref").Call(code), true
		if e.Type.Nullable {
			return c.element(e)
		}
		return c.read(e)
	}
	return member{
		has:  gotype.Is(c.cel("HasKey").Call(m.Value(), k)),
		read: func() value { return result(m.Index(k).Code) },
		need: func() value { return result(c.risk("Entry").Call(m.Value(), k)) },
	}
}

func (c *compiler) item(list slice, index jen.Code) member {
	at := func(helper *jen.Statement) value {
		address := helper.Call(list.code, index)
		if t := list.item.direct; t != nil {
			return c.read(gotype.Expr{Code: address, Type: t, Pointer: true})
		}
		return list.item.read(jen.Parens(jen.Op("*").Add(address)))
	}
	return member{
		has:  gotype.Is(c.cel("InBounds").Call(list.code, index)),
		read: func() value { return at(c.cel("At")) },
		need: func() value { return at(c.risk("At")) },
	}
}

// selection compiles a.b and has(a.b).
func (c *compiler) selection(e ast.Expr) value {
	s := e.AsSelect()
	key := c.literal(types.String(s.FieldName()))
	if !s.IsTestOnly() {
		return c.access(e, s.Operand(), key, false)
	}
	if c.known[c.path(e)] {
		return constant(true)
	}
	return boolean{Cond: c.presence(c.lookup(s.Operand(), key)), ifTrue: c.paths(e)}
}

func (c *compiler) presence(m member) gotype.Cond {
	if m.formatted {
		return gotype.And(m.has, c.valid(m.read()))
	}
	return m.has
}

// index compiles a[b], a[?b] and a.?b.
func (c *compiler) index(e, of, key ast.Expr, lenient bool) value {
	k, valid := c.operand(key)
	v := c.access(e, of, k, lenient)
	if o, ok := v.(optional); ok {
		o.has = after(valid, o.has)
		return o
	}
	return v
}

func (c *compiler) access(e, of ast.Expr, key value, lenient bool) value {
	m := c.lookup(of, key)
	if lenient || isOptional(c.typeOf(of)) {
		return optional{c.presence(m), m.read()}
	}
	if c.known[c.path(e)] {
		return m.read()
	}
	return m.need()
}

// lookup finds a member of an expression. An optional that is empty has none.
func (c *compiler) lookup(of ast.Expr, key value) member {
	v, valid := c.operand(of)
	t, outer := c.typeOf(of), gotype.True
	if isOptional(t) {
		t = t.Parameters()[0]
		if s, ok := v.(scalar); !ok || s.kind != dynKind {
			o := c.asOptional(v)
			v, outer, valid = o.value, o.has, gotype.True
		} else {
			// In a messageExpression the API server passes a plain value for an optional oldSelf.
			v = dynamic(c.cel("Inside").Call(s.code))
		}
	}
	m := c.member(v, key, t.Kind() != types.MapKind)
	m.has = gotype.And(outer, after(valid, m.has))
	return m
}

func isOptional(t *types.Type) bool { return t.TypeName() == "optional_type" }
