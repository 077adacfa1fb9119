package conversion

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dave/jennifer/jen"

	"apigen.dev/apigen/gen/internal/emit/golang/gotype"
	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/model/versions"
)

// scope prints a table. outer has, by version, the constraints of the structs around it.
func (e *emitter) scope(s *versions.Scope, outer []blame) jen.Code {
	var fields, bridges []jen.Code
	for _, f := range s.Fields {
		if !f.Inner {
			fields = append(fields, e.field(f, outer))
		}
	}
	for _, b := range s.Bridges {
		bridges = append(bridges, e.bridge(b))
	}
	members := []jen.Code{gotype.Keyed("Fields", jen.Index().Op("*").Add(e.helper("Field")).Add(gotype.Multiline(fields...)))}
	if bridges != nil {
		members = append(members, gotype.Keyed("Bridges", jen.Index().Op("*").Add(e.helper("Bridge")).Add(gotype.Multiline(bridges...))))
	}
	return jen.Op("&").Add(e.helper("Scope")).Values(members...)
}

var constructors = map[versions.Shape]string{versions.Value: "Value", versions.Object: "Object", versions.List: "List", versions.Map: "Map"}

func (e *emitter) field(f *versions.Field, outer []blame) jen.Code {
	var arguments []jen.Code
	around := make([]blame, len(outer))
	for v, form := range f.Forms {
		if form == nil {
			arguments = append(arguments, e.helper("None"))
			continue
		}
		around[v] = slices.Clone(outer[v])
		for parent := form.Parent; parent != nil; parent = parent.Forms[v].Parent {
			around[v] = append(around[v], parent.Forms[v].Type.Constraints)
		}
		arguments = append(arguments, e.form(f, form, around[v]))
	}
	constructor := constructors[f.Shape]
	if f.Whole {
		constructor = "Value"
	} else if f.Items != nil {
		for i, form := range arguments {
			arguments[i] = jen.Line().Add(form)
		}
		arguments = slices.Insert(arguments, 0, e.scope(f.Items, around))
	}
	code := e.helper(constructor).Call(arguments...)
	if f.Calls {
		code.Dot("ByAuthor").Call()
	}
	for _, w := range f.Ways {
		code.Op(".").Line().Id("Way").Call(append([]jen.Code{e.version(w.From), e.version(w.To)}, e.steps(w.Steps)...)...)
	}
	return code
}

func (e *emitter) version(v int) jen.Code { return jen.Lit(e.plan.Versions[v].Version()) }

func (e *emitter) form(f *versions.Field, form *versions.Form, around blame) jen.Code {
	code := e.helper("At").Call(gotype.Texts(form.Path)...)
	s, isStruct := form.Type.Shape.(*model.Struct)
	apart := isStruct && !f.Whole
	var traits []jen.Code
	add := func(name string, has bool) {
		if has {
			traits = append(traits, e.helper(name))
		}
	}
	add("Nullable", form.Type.Nullable)
	add("Open", apart && s.Open)
	add("OmittedIfEmpty", apart && form.Decl != nil && !form.Decl.Go.Pointer && form.Decl.Go.Unseen() == model.OmitZero)
	add("Canonicalized", form.Type.Shape == model.Quantity{} || form.Type.Shape == model.Time{})
	add("FirstItem", form.First)
	add("CrossChecked", form.Decl != nil && around.mayFallOn(form.Decl.Name))
	if traits != nil {
		code.Dot("Is").Call(jen.Custom(jen.Options{Separator: "|"}, traits...))
	}
	if form.Default != "" {
		code.Dot("Default").Call(gotype.Text(string(form.Default)))
	}
	if parts := e.parts(form.Type); parts != nil && !apart {
		code.Dot("Parts").Call(jen.Op("&").Add(e.helper("Parts")).Add(parts))
	}
	return code
}

// blame has the constraints of the structs around a field.
type blame []*model.Constraints

// mayFallOn reports whether a constraint on several fields may report its fault at the one with that name.
func (b blame) mayFallOn(name string) bool {
	return slices.ContainsFunc(b, func(c *model.Constraints) bool {
		var inner blame
		for _, conditional := range c.Conditionals {
			inner = append(inner, conditional.Then)
		}
		for _, logic := range c.Logic {
			inner = append(inner, logic.Branches...)
		}
		for _, f := range c.Fields {
			if inner = append(inner, f.Constraints); f.Name == name {
				return true
			}
		}
		return inner.mayFallOn(name) ||
			slices.ContainsFunc(c.Rules, func(r *model.Rule) bool { return strings.Contains(r.FieldPath, name) }) ||
			slices.ContainsFunc(c.Comparisons, func(c model.Comparison) bool { return slices.Contains(c.Left, name) })
	})
}

// parts prints the braces of a convert.Parts, or returns nil for a type without a list that merges by item.
func (e *emitter) parts(t *model.Type) *jen.Statement {
	var members []jen.Code
	each := func(t *model.Type) {
		if inner := e.parts(t); inner != nil {
			members = append(members, gotype.Keyed("Each", jen.Op("&").Add(e.helper("Parts")).Add(inner)))
		}
	}
	switch s := t.Shape.(type) {
	case *model.List:
		if s.ListType == model.ListSet {
			members = append(members, gotype.Keyed("Set", jen.True()))
		} else if item, isStruct := s.Item.Shape.(*model.Struct); isStruct && s.Keys != nil {
			members = append(members, gotype.Keyed("Keys", jen.Index().String().Values(gotype.Texts(s.Keys)...)), gotype.Keyed("Required", jen.Index().String().Values(gotype.Texts(lasting(s, item))...)))
			each(s.Item)
		}
	case *model.Map:
		each(s.Value)
	case *model.Struct:
		fields := jen.Dict{}
		for _, f := range s.Fields {
			if inner := e.parts(f.Type); inner != nil {
				fields[jen.Lit(f.Name)] = inner
			}
		}
		if len(fields) > 0 {
			members = append(members, gotype.Keyed("Fields", jen.Map(jen.String()).Op("*").Add(e.helper("Parts")).Values(fields)))
		}
	}
	if members == nil {
		return nil
	}
	return jen.Values(members...)
}

// lasting returns the fields of an item of which no apply can remove a part.
func lasting(list *model.List, item *model.Struct) (names []string) {
	for _, f := range item.Fields {
		whole := true
		switch f.Type.Shape.(type) {
		case *model.Struct, *model.List, *model.Map, model.Any:
			whole = false
		}
		if slices.Contains(list.Keys, f.Name) || f.Required && f.Type.Default == "" && whole {
			names = append(names, f.Name)
		}
	}
	return names
}

func (e *emitter) steps(steps []versions.Step) (code []jen.Code) {
	for _, step := range steps {
		code = append(code, e.step(step))
	}
	return code
}

func (e *emitter) step(step versions.Step) jen.Code {
	number := func(n int64) jen.Code { return jen.Id(strconv.FormatInt(n, 10)) }
	switch s := step.(type) {
	case versions.Respell:
		return e.helper("To" + string(s.To))
	case versions.FromCount:
		name, unit := unitOf(s.Unit)
		return e.helper("CountTo" + name).Call(unit)
	case versions.ToCount:
		name, unit := unitOf(s.Unit)
		return e.helper(name+"ToCount").Call(unit, number(s.Least), number(s.Most))
	case versions.Rename:
		return e.helper("Rename").Call(append([]jen.Code{gotype.Text(string(model.ValueOf(s.Pairs)))}, e.steps(s.Rest)...)...)
	case *versions.Function:
		return e.authors(s)
	}
	return e.helper("Absent")
}

var timeUnits = map[time.Duration]string{
	time.Nanosecond: "Nanosecond", time.Microsecond: "Microsecond", time.Millisecond: "Millisecond", time.Second: "Second", time.Minute: "Minute", time.Hour: "Hour",
}

func unitOf(u versions.Unit) (name string, unit jen.Code) {
	switch {
	case u.Duration == 0:
		return "Quantity", jen.Lit(u.Quantity)
	case u.Duration > time.Hour:
		return "Duration", jen.Lit(int(u.Duration/time.Hour)).Op("*").Qual("time", "Hour")
	}
	return "Duration", jen.Qual("time", timeUnits[u.Duration])
}

func (e *emitter) bridge(b *versions.Bridge) jen.Code {
	path := func(names []string) jen.Code { return e.helper("Path").Values(gotype.Texts(names)...) }
	members := []jen.Code{gotype.Keyed("From", e.version(b.From)), gotype.Keyed("To", e.version(b.To)), gotype.Keyed("In", path(b.In)), gotype.Keyed("Out", path(b.Out))}
	if b.Sets != nil {
		var sets []jen.Code
		for _, names := range b.Sets {
			sets = append(sets, jen.Values(gotype.Texts(names)...))
		}
		members = append(members, gotype.Keyed("Sets", jen.Index().Add(e.helper("Path")).Values(sets...)))
	}
	if b.Paired {
		members = append(members, gotype.Keyed("Paired", jen.True()))
	}
	if b.Function != nil {
		members = append(members, gotype.Keyed("Func", e.authors(b.Function)))
	}
	return jen.Values(members...)
}
