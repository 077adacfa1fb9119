package rules

import (
	"regexp"
	"strings"
	"time"

	"github.com/dave/jennifer/jen"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"

	"apigen.dev/apigen/gen/internal/emit/golang/gotype"
)

// arithmetic uses Go's operators on integers that are too small to overflow, and on strings.
func arithmetic(name string, args []value) (value, bool) {
	if len(args) != 2 {
		return nil, false
	}
	a, _ := args[0].(scalar)
	b, _ := args[1].(scalar)
	if name == operators.Add && a.kind == stringKind && b.kind == stringKind {
		return scalar{kind: stringKind, code: jen.Add(a.code).Op("+").Add(b.code), sum: true}, true
	}
	if a.kind != intKind || b.kind != intKind || a.constant != nil && b.constant != nil {
		return nil, false
	}
	op, _ := operators.FindReverse(name)
	left, limit := a.operand(), 0.0
	switch divisor, _ := b.constant.(types.Int); {
	case (op == "/" || op == "%") && divisor > 0:
		return scalar{kind: intKind, code: jen.Add(left).Op(op).Add(b.code), limit: a.limit, sum: true}, true
	case a.limit == 0 || b.limit == 0:
	case op == "+" || op == "-":
		left, limit = a.code, a.limit+b.limit
	case op == "*":
		limit = a.limit * b.limit
	}
	return scalar{kind: intKind, code: jen.Add(left).Op(op).Add(b.operand()), limit: limit, sum: true}, 0 < limit && limit < 1<<62
}

func (c *compiler) typeCall(e ast.Expr) value {
	v, risky := c.watch(e)
	if k := kindOfValue(v); k != dynKind && !risky {
		return typeName(string(k))
	}
	return c.typed(typeKind, c.cel("TypeOf").Call(c.box(v)))
}

func constantText(v value) (string, bool) {
	s, _ := v.(scalar)
	text, ok := s.constant.(types.String)
	return string(text), ok && s.kind == stringKind
}

func (c *compiler) duration(call ast.Expr, args []ast.Expr) value {
	v := c.compile(args[0])
	if c.tree.PromDurations[call.ID()] {
		return c.typed(durationKind, c.risk("PromDuration").Call(c.as(v, stringKind).code))
	}
	if text, ok := constantText(v); ok {
		if d, err := time.ParseDuration(text); err == nil {
			return c.typed(durationKind, durationLiteral(d))
		}
	}
	return c.overloaded("duration", args, []value{v})
}

// regexpCall compiles matches, find and findAll. A constant expression is compiled once, when it is
// first used:
//
//	var rulePattern = pattern.New(`^[a-z]+$`)
func (c *compiler) regexpCall(name string, args []value) value {
	text := c.as(args[0], stringKind).code
	var compiled *jen.Statement
	if source, ok := constantText(args[1]); ok && isRegexp(source) {
		variable := c.declare(&c.helpers, declaration{prefix: "rulePattern", detail: source}, "", func(name string) jen.Code {
			return jen.Var().Id(name).Op("=").Add(c.types.Helper("pattern", "New")).Call(gotype.Text(source))
		})
		if name == "matches" {
			return c.typed(boolKind, jen.Id(variable).Dot("Match").Call(text))
		}
		compiled = jen.Id(variable).Dot("Regexp").Call()
	} else {
		compiled = c.risk("Regexp").Call(c.as(args[1], stringKind).code)
	}
	switch {
	case name == "matches":
		return c.typed(boolKind, compiled.Dot("MatchString").Call(text))
	case name == "find":
		return c.typed(stringKind, compiled.Dot("FindString").Call(text))
	case len(args) == 2:
		return c.typed(stringsKind, compiled.Dot("FindAllString").Call(text, gotype.Int(-1)))
	}
	return c.typed(stringsKind, compiled.Dot("FindAllString").Call(text, c.cel("Limit").Call(c.as(args[2], intKind).code)))
}

func isRegexp(source string) bool {
	_, err := regexp.Compile(source)
	return err == nil
}

func (c *compiler) format(layout, args value) value {
	text, ok := constantText(layout)
	if !ok {
		return c.refuse("format() on a string that is not a literal")
	}
	if regexp.MustCompile(`%[.0-9]*e`).MatchString(strings.ReplaceAll(text, "%%", "")) {
		return c.refuse("format() with %%e")
	}
	return c.typed(stringKind, c.risk("Format").Call(gotype.Text(text), c.cel("Items").Call(c.box(args))))
}

// overloaded compiles a call through the table. Where the kind of an argument is known only at run
// time, so is the overload:
//
//	func(a any) int64 {
//		if cel.Is[int64](a) {
//			return cel.As[int64](a)
//		}
//		return cel.ParseInt(cel.As[string](a))
//	}(cel.IntOrString(in.Port))
func (c *compiler) overloaded(name string, args []ast.Expr, values []value) value {
	all, known := overloads()[name]
	if !known {
		return c.refuse("%s()", name)
	}
	var candidates []overload
	for _, o := range all {
		if c.accepts(o, args, values) {
			candidates = append(candidates, o)
		}
	}
	switch len(candidates) {
	case 0:
		return dynamic(c.risk("Fail").Types(jen.Any()).Call(jen.Lit("no such overload")))
	case 1:
		return c.apply(candidates[0], values)
	}
	var params []jen.Code
	var bound, results []value
	for i := range values {
		param := jen.Id(string(rune('a' + i)))
		params, bound = append(params, param), append(bound, dynamic(param))
	}
	for _, o := range candidates {
		results = append(results, c.apply(o, bound))
	}
	codes, result := c.unify(results...)
	var body []jen.Code
	for i, o := range candidates[:len(candidates)-1] {
		var tests []gotype.Cond
		for j, k := range o.params {
			tests = append(tests, gotype.Is(c.cel("Is").Types(c.goType(k)).Call(params[j])))
		}
		body = append(body, jen.If(gotype.And(tests...).Code()).Block(jen.Return(codes[i])))
	}
	body = append(body, jen.Return(codes[len(codes)-1]))
	return result.read(jen.Func().Params(jen.List(params...).Any()).Add(result.goType).Block(body...).Call(c.boxes(values)...))
}

func (c *compiler) accepts(o overload, args []ast.Expr, values []value) bool {
	if len(o.params) != len(values) {
		return false
	}
	for i, want := range o.params {
		have := kindOfValue(values[i])
		if have == dynKind {
			have = c.kindOf(c.typeOf(args[i]))
		}
		if have != want && have != dynKind && want != dynKind && (want != stringsKind || have != listKind) {
			return false
		}
	}
	return true
}

func (c *compiler) apply(o overload, values []value) value {
	args := make([]jen.Code, len(values))
	for i, v := range values {
		args[i] = c.as(v, o.params[i]).code
	}
	if o.risky {
		c.faults++
	}
	if o.template == "$1" {
		return c.coerced(values[0], o.result)
	}
	return c.typed(o.result, c.expand(o.template, args))
}

// coerced is a conversion of a value to the kind that it should have already.
func (c *compiler) coerced(v value, k kind) value {
	if k == boolKind {
		return c.asBoolean(v)
	}
	return c.as(v, k)
}

// expand prints the template of an overload.
func (c *compiler) expand(template string, args []jen.Code) jen.Code {
	code, done := jen.Null(), 0
	for _, at := range placeholders().FindAllStringSubmatchIndex(template, -1) {
		if at[0] > done {
			code.Id(template[done:at[0]])
		}
		done = at[1]
		switch match := template[at[0]:at[1]]; {
		case match[0] == '$':
			code.Add(args[match[1]-'1'])
		case strings.HasPrefix(match, "cel."):
			code.Add(c.cel(match[len("cel."):]))
		default:
			pkg, name, _ := strings.Cut(match, ".")
			code.Qual(pkg, name)
		}
	}
	return code.Id(template[done:])
}
