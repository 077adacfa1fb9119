package cuesoak

import (
	"fmt"
	"strings"
)

// A scope is a struct that is being written. The top of the file is nil.
type scope struct {
	outer *scope
	decls []string
	// fields are those that the struct itself declares, so that an expression can refer to them.
	fields []*field
	// args is set in a definition with parameters. Each writes one parameter's value for a use.
	args *[]func(use *scope) string
}

func (sc *scope) add(format string, args ...any) {
	sc.decls = append(sc.decls, fmt.Sprintf(format, args...))
}

// template returns the nearest struct that takes parameters, or nil.
func (sc *scope) template() *scope {
	for sc != nil && sc.args == nil {
		sc = sc.outer
	}
	return sc
}

// declare gives a value a name at the top of the file.
func (w *writer) declare(prefix, value string) string {
	name := w.name(prefix)
	w.top = append(w.top, declaration(name, value))
	return name
}

// declareIn gives a value a name inside a struct.
func (w *writer) declareIn(sc *scope, prefix string, value func() string) string {
	if sc == nil {
		return ""
	}
	name := w.name(prefix)
	sc.add("%s", declaration(name, value()))
	return name
}

func declaration(name, value string) string {
	if strings.HasPrefix(name, "L") {
		return "let " + name + " = " + value
	}
	return name + ": " + value
}

// parameter declares one in the nearest definition that takes them.
func (w *writer) parameter(sc *scope, prefix string, declared func() string, given func(use *scope) string) string {
	if sc = sc.template(); sc == nil {
		return ""
	}
	name := w.declareIn(sc, prefix, declared)
	*sc.args = append(*sc.args, func(use *scope) string { return name + ": " + given(use) })
	return name
}

// constant writes what draw returns. A parameter draws again at each use.
func (w *writer) constant(sc *scope, draw func() any) string {
	v := draw()
	plain, typeName := literal(v), map[bool]string{true: "string", false: "number"}[isText(v)]
	if _, whole := v.(int64); whole {
		typeName = "int"
	}
	asParameter := 0
	if sc.template() != nil {
		asParameter = 150
	}
	return w.choose(
		fixed(80, plain),
		option{3, func() string { return w.declare(w.oneOf("_c", "_c", "L", "#C"), plain) }},
		option{2, func() string { return w.declare("_c", typeName+w.oneOf(" & ", " | *")+plain) }},
		option{3, func() string { return w.declareIn(sc, w.oneOf("_c", "L"), func() string { return plain }) }},
		option{1, func() string { return w.declare("_c", braces("x: "+plain)) + w.oneOf(".x", `["x"]`) }},
		option{1, func() string { return w.declare("_c", "["+literal(draw())+", "+plain+"]") + "[1]" }},
		option{3, func() string { return w.computed(v) }},
		option{asParameter, func() string {
			declared := func() string { return w.oneOf(typeName, typeName+" | *"+plain, "*"+plain+" | "+typeName) }
			return w.parameter(sc, w.oneOf("_p", "_p", "#p"), declared, func(use *scope) string { return w.constant(use, draw) })
		}},
	)
}

func isText(v any) bool {
	_, ok := v.(string)
	return ok
}

func (w *writer) computed(v any) string {
	switch v := v.(type) {
	case int64:
		return w.oneOf(fmt.Sprintf("(%d + 1)", v-1), fmt.Sprintf("div(%d, 2)", 2*v), fmt.Sprintf("list.Max([%d, %d])", v-2, v), fmt.Sprintf("(len([0, 0]) + %d)", v-2))
	case string:
		return w.oneOf(`("" + `+literal(v)+")", `strings.TrimSpace(`+literal(" "+v)+")", `"\(`+literal(v)+`)"`, `strings.Split(`+literal(v+",z")+`, ",")[0]`)
	}
	return ""
}

// typeOf writes a whole type for a slot, in place or behind a name.
func (w *writer) typeOf(s *slot, sc *scope) string {
	asParameter := 0
	if sc.template() != nil {
		asParameter = 40
	}
	inPlace := func() string { return w.spell(s, sc) }
	return w.choose(
		option{60, inPlace},
		option{20, func() string { return w.definition(s, sc) }},
		option{6, func() string { return w.declareIn(sc, w.oneOf("#I", "#I", "_t", "L"), inPlace) }},
		option{2, func() string {
			inner := w.oneOf("#X", "x")
			return w.declare("#D", braces(inner+": "+w.spell(s, nil))) + "." + inner
		}},
		option{asParameter, func() string {
			if s.kind == mixed {
				return ""
			}
			if s.isScalar() && w.percent(60) {
				return w.parameter(sc, w.oneOf("#P", "_p"), func() string { return baseName(s) }, func(use *scope) string { return w.narrow(s, use) })
			}
			given := w.spell(s, nil)
			return w.parameter(sc, "#P", func() string { return "_" }, func(*scope) string { return given })
		}},
	)
}

// definition writes a type at the top of the file, and returns a use of it.
func (w *writer) definition(s *slot, sc *scope) string {
	value := w.spell(s, nil)
	if s.isScalar() && w.percent(10) {
		value += " | *" + literal(s.fits)
	}
	name := w.declare(w.oneOf("#D", "#D", "#D", "#D", "#D", "_#D", "_t", "L"), value)
	if name[0] != 'L' && w.percent(12) {
		w.top = append(w.top, name+": "+w.narrow(s, nil))
	}
	use := func(sc *scope) string {
		return w.choose(
			fixed(60, name),
			option{35, func() string { return name + " & " + group(w.narrow(s, sc)) }},
			option{5, func() string { return braces(name) }},
		)
	}
	w.named = append(w.named, namedType{s, use})
	return use(sc)
}

// withParameters writes a struct whose hidden fields and inner definitions each use narrows.
func (w *writer) withParameters(s *slot, sc *scope) string {
	var args []func(*scope) string
	name := w.declare("#D", w.structIn(s, &scope{args: &args}))
	use := func(sc *scope) string {
		var given []string
		for _, arg := range args {
			given = append(given, arg(sc))
		}
		switch {
		case given == nil:
			return name
		case w.percent(25):
			return braces(append([]string{name}, given...)...)
		case w.percent(20):
			return name + " & " + braces(given[0]) + " & " + braces(given[1:]...)
		}
		return name + " & " + braces(given...)
	}
	w.named = append(w.named, namedType{s, use})
	return use(sc)
}
