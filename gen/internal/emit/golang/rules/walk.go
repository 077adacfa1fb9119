package rules

import (
	"strconv"

	"github.com/dave/jennifer/jen"

	"apigen.dev/apigen/gen/internal/emit/golang/gotype"
	"apigen.dev/apigen/gen/internal/kube/rule"
	"apigen.dev/apigen/gen/internal/model"
)

// A spot is a place that the walk has reached.
type spot struct {
	in gotype.Expr
	// old is a pointer to the old value, which may be nil. It is unset where no rule needs one.
	old *gotype.Expr
	at  jen.Code
	// root marks the kind itself.
	root bool
}

// locals hands out the variables of one function.
type locals map[string]bool

// take returns a name that hides no other, and a function that frees it.
func (l locals) take(base string) (name string, release func()) {
	name = base
	for n := 2; l[name]; n++ {
		name = base + strconv.Itoa(n)
	}
	l[name] = true
	return name, func() { delete(l, name) }
}

// A walker prints the body of one function of the walk.
type walker struct {
	*emitter
	locals locals
}

// structFunc returns the function for a struct:
//
//	func rulesBackupSpec(in, old *BackupSpec, at *check.Place) {
//		// self.min <= self.max
//		if in.Min > in.Max {
//			at.Fail(check.Failure{Message: "min must not exceed max"})
//		}
//		if in.Store != nil {
//			rulesStore(in.Store, at.Field("store"))
//		}
//	}
func (e *emitter) structFunc(t *model.Type, root bool) string {
	d := declaration{prefix: "rules", of: t.Identity(), detail: strconv.FormatBool(root)}
	return e.declare(&e.functions, d, hint(t), func(name string) jen.Code {
		w := walker{e, locals{"old": true}}
		s := spot{in: gotype.Var("in", t, true), at: jen.Id("at"), root: root}
		params := []jen.Code{jen.Id("in")}
		if e.needsOf(t).old {
			s.old = new(gotype.Var("old", t, true))
			params = append(params, jen.Id("old"))
		} else if root {
			params = append(params, jen.Id("_"))
		}
		body := w.rules(s)
		for _, f := range t.Shape.(*model.Struct).Fields {
			if e.needsOf(f.Type).rules {
				body = append(body, w.field(s, f))
			}
		}
		return jen.Func().Id(name).Params(jen.List(params...).Op("*").Add(e.types.Type(t)), e.placeParam()).Block(body...)
	})
}

// partFunc returns the function that runs the rules on a new value of t.
func (e *emitter) partFunc(t *model.Type) string {
	if _, isStruct := t.Shape.(*model.Struct); isStruct && !e.needsOf(t).old {
		return e.structFunc(t, false)
	}
	return e.declare(&e.functions, declaration{prefix: "rulesOfNew", of: t.Identity()}, hint(t), func(name string) jen.Code {
		body := walker{e, locals{}}.visit(spot{in: gotype.Var("in", t, true), at: jen.Id("at")})
		return jen.Func().Id(name).Params(jen.Id("in").Op("*").Add(e.types.Type(t)), e.placeParam()).Block(body...)
	})
}

func (e *emitter) placeParam() jen.Code { return jen.Id("at").Op("*").Add(e.types.Check("Place")) }

// present holds where the API server sees a field of a defaulted object.
func (e *emitter) present(parent gotype.Expr, f *model.Field, root bool) gotype.Cond {
	if rule.AlwaysSet(f) {
		return gotype.True
	}
	present := e.types.Present(parent, f)
	if _, isStruct := f.Type.Shape.(*model.Struct); root && isStruct && !f.Go.Pointer && f.Go.Unseen() == model.OmitZero {
		return gotype.Or(present, gotype.Is(jen.Id("at").Dot("Sent").Call(gotype.Text(f.Name))))
	}
	return present
}

func (w walker) field(parent spot, f *model.Field) jen.Code {
	s := spot{in: parent.in.Field(f), at: jen.Add(parent.at).Dot("Field").Call(gotype.Text(f.Name))}
	var body []jen.Code
	if parent.old != nil && w.needsOf(f.Type).old {
		found := gotype.And(notNil(*parent.old), w.present(*parent.old, f, false))
		body, _ = w.pair(&s, f.Go.Name, found, parent.old.Field(f).Addr()) // the name stays taken, since no block may end it
	}
	present := w.present(parent.in, f, parent.root)
	if element, _ := gotype.Element(f.Type); element != nil && f.Type.Nilable() && !f.Go.Pointer && f.Go.Supplied == "" && len(w.set.For(f.Type)) == 0 {
		present = gotype.True // a loop over nil does nothing
	}
	return when(present, append(body, w.visit(s)...))
}

// pair declares the old value of a spot.
func (w walker) pair(s *spot, what string, found gotype.Cond, address jen.Code) (code []jen.Code, release func()) {
	name, release := w.locals.take("old" + what)
	s.old = new(gotype.Var(name, s.in.Type, true))
	return []jen.Code{
		jen.Var().Id(name).Op("*").Add(w.types.Type(s.in.Type)),
		jen.If(found.Code()).Block(jen.Id(name).Op("=").Add(address)),
	}, release
}

func notNil(e gotype.Expr) gotype.Cond { return gotype.Compare(e.Raw(), "!=", jen.Nil()) }

// when prints statements that run under a condition.
func when(cond gotype.Cond, body []jen.Code) jen.Code {
	if !cond.IsTrue() {
		return jen.If(cond.Code()).Block(body...)
	}
	lines := jen.Null()
	for i, statement := range body {
		if i > 0 {
			lines.Line()
		}
		lines.Add(statement)
	}
	return lines
}

// visit prints the rules at and below a value that is there.
func (w walker) visit(s spot) []jen.Code {
	t := s.in.Type
	if needsJSON(t) {
		return []jen.Code{w.visitJSON(s)}
	}
	switch shape := t.Shape.(type) {
	case *model.Struct:
		args := []jen.Code{s.in.Addr()}
		if s.old != nil {
			args = append(args, s.old.Raw())
		} else if w.needsOf(t).old {
			args = append(args, jen.Nil())
		}
		return []jen.Code{jen.Id(w.structFunc(t, false)).Call(append(args, s.at)...)}
	case *model.List:
		if w.needsOf(shape.Item).rules {
			return append(w.rules(s), w.items(s, shape))
		}
	case *model.Map:
		if w.needsOf(shape.Value).rules {
			return append(w.rules(s), w.entries(s, shape))
		}
	}
	return w.rules(s)
}

// needsJSON reports whether rules know a composite value only by what it marshals to.
func needsJSON(t *model.Type) bool {
	switch t.Shape.(type) {
	case *model.Struct, *model.List, *model.Map, model.Quantity:
		return t.Opaque()
	case model.Any:
		return true
	}
	return false
}

// items prints:
//
//	for i := range in.Ports {
//		var oldItem *Port
//		if old != nil {
//			oldItem = cel.Partner(*old, func(o *Port) bool { return o.Name == in.Ports[i].Name })
//		}
//		rulesPort(&in.Ports[i], oldItem, at.Field("ports").Index(i))
//	}
func (w walker) items(list spot, shape *model.List) jen.Code {
	i, release := w.locals.take("i")
	defer release()
	s := spot{in: list.in.Index(jen.Id(i)), at: jen.Add(list.at).Dot("Index").Call(jen.Id(i))}
	var body []jen.Code
	if list.old != nil && shape.ListType == model.ListMap && w.needsOf(shape.Item).old {
		old := list.old.Value()
		if shape.Pointers {
			old = w.cel("Values").Call(old)
		}
		sameKey := function(jen.Id("o").Op("*").Add(w.types.Type(shape.Item)), jen.Bool(), w.sameKey(s.in, shape).Code())
		body, release = w.pair(&s, "Item", notNil(*list.old), w.cel("Partner").Call(old, sameKey))
		defer release()
	}
	return jen.For(jen.Id(i).Op(":=").Range().Add(list.in.Value())).Block(when(w.types.NotNull(s.in), append(body, w.visit(s)...)))
}

// sameKey compares the keys of an item with those of o, as they are spelt in JSON.
func (w walker) sameKey(item gotype.Expr, list *model.List) gotype.Cond {
	other := gotype.Var("o", list.Item, true)
	if list.Item.Opaque() {
		tree := func(e gotype.Expr) jen.Code { return w.cel("Read").Call(e.Addr(), w.schema(e.Type)) }
		found := w.cel("Counterpart").Call(append([]jen.Code{w.cel("NewList").Call(tree(other)), tree(item)}, gotype.Texts(list.Keys)...)...)
		return gotype.Compare(found, "!=", jen.Nil())
	}
	var terms []gotype.Cond
	for _, key := range list.Keys {
		f := list.Item.Shape.(*model.Struct).Field(key)
		a, b := other.Field(f), item.Field(f)
		same := gotype.Compare(w.types.Wire(a), "==", w.types.Wire(b))
		switch f.Type.Shape.(type) {
		case model.String, model.Integer:
			if !f.Type.Opaque() {
				same = gotype.Compare(a.Value(), "==", b.Value())
			}
		}
		terms = append(terms, w.present(other, f, false), w.present(item, f, false), same)
	}
	return gotype.And(terms...)
}

// entries prints:
//
//	for key, value := range in.Disks {
//		rulesDisk(&value, at.Field("disks").Key(key))
//	}
func (w walker) entries(m spot, shape *model.Map) jen.Code {
	key, releaseKey := w.locals.take("key")
	defer releaseKey()
	value, releaseValue := w.locals.take("value")
	defer releaseValue()
	s := spot{
		in: gotype.Var(value, shape.Value, shape.Pointers),
		at: jen.Add(m.at).Dot("Key").Call(w.types.Wire(gotype.Var(key, shape.Key, false))),
	}
	var body []jen.Code
	if m.old != nil && w.needsOf(shape.Value).old {
		entry := m.old.Index(jen.Id(key))
		found, address := gotype.And(notNil(*m.old), notNil(entry)), entry.Raw()
		if !shape.Pointers {
			found, address = notNil(*m.old), w.cel("Lookup").Call(m.old.Value(), jen.Id(key))
		}
		code, release := w.pair(&s, "Value", found, address)
		defer release()
		if null := w.types.NotNull(gotype.Expr{Code: jen.Parens(s.old.Value()), Type: shape.Value}).Not(); !null.IsFalse() {
			code = append(code, jen.If(gotype.And(notNil(*s.old), null).Code()).Block(s.old.Raw().Op("=").Nil()))
		}
		body = code
	}
	body = append(body, w.visit(s)...)
	return jen.For(jen.List(jen.Id(key), jen.Id(value)).Op(":=").Range().Add(m.in.Value())).Block(when(w.types.NotNull(s.in), body))
}

// function prints a func literal that returns an expression.
func function(params, result, expression jen.Code) *jen.Statement {
	return jen.Func().Params(params).Add(result).Block(jen.Return(expression))
}
