package golang

import (
	"github.com/dave/jennifer/jen"

	"apigen.dev/apigen/gen/internal/emit/golang/gotype"
	"apigen.dev/apigen/gen/internal/model"
)

// A defaulter prints the functions of defaults.go, one for each struct with a default below it:
//
//	func defaultBackupSpec(in *BackupSpec) {
//		if in.Timeout == nil {
//			in.Timeout = check.Ptr[scalar.GoDuration]("30s")
//		}
//		for i := range in.Targets {
//			defaultTarget(&in.Targets[i])
//		}
//	}
type defaulter struct {
	*emitter
	out       *source
	table     *table
	functions map[model.Identity]string
	below     map[model.Shape]bool
}

// defaultOf returns t's default. To the server, a null is none.
func defaultOf(t *model.Type) model.Value {
	if t.Default == model.Null {
		return ""
	}
	return t.Default
}

// defaultIsZero reports whether Go leaves a field out even when it has its default.
func defaultIsZero(f *model.Field) bool {
	if _, isAny := f.Type.Shape.(model.Any); isAny || f.Go.Pointer || f.Go.Unseen() == model.OmitNever {
		return false
	}
	switch f.Type.Default {
	case `""`, "0", "false", "[]", "{}":
		return f.Go.Unseen() == model.OmitEmpty || !f.Type.Nilable()
	}
	return false
}

func (d *defaulter) hasDefaultsBelow(t *model.Type) bool {
	found, known := d.below[t.Shape]
	if !known {
		for child := range t.Children() {
			found = found || defaultOf(child) != "" || d.hasDefaultsBelow(child)
		}
		d.below[t.Shape] = found
	}
	return found
}

// function returns the name of the function for a struct with defaults below it.
func (d *defaulter) function(t *model.Type, hint string) string {
	name, known := d.functions[t.Identity()]
	if known {
		return name
	}
	hint = hintFor(t, hint)
	name = d.names.New("default", hint)
	d.functions[t.Identity()] = name
	declaration := d.out.declare("")
	in := gotype.Var("in", t, true)
	var body []jen.Code
	if t.Opaque() {
		body = d.inside(in, hint, 0)
	} else {
		for _, f := range t.Shape.(*model.Struct).Fields {
			body = append(body, d.field(in, f, hint+f.Go.Name)...)
		}
	}
	declaration.Func().Id(name).Params(jen.Id("in").Op("*").Add(d.Type(t))).Block(body...)
	return name
}

func (d *defaulter) field(in gotype.Expr, f *model.Field, hint string) []jen.Code {
	e, present := in.Field(f), d.Present(in, f)
	body := d.setDefault(in, f)
	if body != nil && !f.Type.Nullable || !e.Pointer && e.Type.Nilable() { // a loop over nil does nothing
		present = gotype.True
	}
	return append(body, when(present, d.inside(e, hint, 0)...)...)
}

// setDefault prints what gives a field its own default.
func (e *emitter) setDefault(in gotype.Expr, f *model.Field) []jen.Code {
	if defaultOf(f.Type) == "" || defaultIsZero(f) {
		return nil
	}
	if f.Type.Nullable {
		return when(e.Marshalled(in, f).Not(), e.assignDefault(in.Field(f)))
	}
	return when(e.Present(in, f).Not(), e.assignDefault(in.Field(f)))
}

func (e *emitter) assignDefault(to gotype.Expr) jen.Code {
	return to.Raw().Op("=").Add(e.literal(to.Type, to.Pointer, to.Type.Default))
}

// inside prints what gives the defaults to all that lies below a value that is not null.
func (d *defaulter) inside(e gotype.Expr, hint string, depth int) []jen.Code {
	if !d.hasDefaultsBelow(e.Type) {
		return nil
	}
	if e.Type.Opaque() {
		return []jen.Code{d.Helper("wire", "Default").Call(e.Addr(), d.table.named(e.Type, hint))}
	}
	var loop *jen.Statement
	var body []jen.Code
	switch s := e.Type.Shape.(type) {
	case *model.List:
		i := jen.Id(loopVar("i", depth))
		loop, body = jen.For(jen.Add(i).Op(":=").Range().Add(e.Value())), d.element(e.Index(i), hint+"Item", depth)
	case *model.Map:
		key, value := jen.Id(loopVar("key", depth)), gotype.Var(loopVar("value", depth), s.Value, s.Pointers)
		loop, body = jen.For(jen.List(key, value.Raw()).Op(":=").Range().Add(e.Value())), d.element(value, hint+"Value", depth)
		if body != nil {
			body = append(body, e.Index(key).Raw().Op("=").Add(value.Raw()))
		}
	default:
		return []jen.Code{jen.Id(d.function(e.Type, hint)).Call(e.Addr())}
	}
	if body == nil {
		return nil
	}
	return []jen.Code{loop.Block(body...)}
}

func (d *defaulter) element(e gotype.Expr, hint string, depth int) []jen.Code {
	var body []jen.Code
	if defaultOf(e.Type) != "" && !e.Type.Nullable {
		body = when(d.NotNull(e).Not(), d.assignDefault(e))
	}
	return append(body, when(d.NotNull(e), d.inside(e, hint, depth+1)...)...)
}
