package rules

import (
	"slices"

	"github.com/dave/jennifer/jen"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"

	"apigen.dev/apigen/gen/internal/emit/golang/gotype"
)

// test compiles an expression that must be a bool.
func (c *compiler) test(e ast.Expr) boolean { return c.asBoolean(c.compile(e)) }

func (c *compiler) asBoolean(v value) boolean {
	if b, ok := v.(boolean); ok {
		return b
	}
	return c.typed(boolKind, c.as(v, boolKind).code).(boolean)
}

func (b boolean) not() boolean { return boolean{Cond: b.Not(), ifTrue: b.ifFalse, ifFalse: b.ifTrue} }

// function prints a func literal that returns b.
func (b boolean) function(params jen.Code) jen.Code {
	if b.body != nil {
		return jen.Func().Params(params).Bool().Block(b.body...)
	}
	return function(params, jen.Bool(), b.Code())
}

func isConstant(cond gotype.Cond) bool { return cond.IsTrue() || cond.IsFalse() }

// assume takes paths to be set until the result is called.
func (c *compiler) assume(paths ...string) (forget func()) {
	added := slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return path == "" || c.known[path] })
	for _, path := range added {
		c.known[path] = true
	}
	return func() {
		for _, path := range added {
			delete(c.known, path)
		}
	}
}

// junction compiles a chain of && or ||. In CEL any term settles it, even if an earlier one has no
// result, so the safe terms can go first, and one risky term last needs no helper:
//
//	in.B != nil || *cel.Need(in.A, "a") > 0
func (c *compiler) junction(e ast.Expr) boolean {
	op := e.AsCall().FunctionName()
	// All terms are brought to the form of &&.
	flip, join, helper := func(b boolean) boolean { return b }, gotype.And, "And"
	if op == operators.LogicalOr {
		flip, join, helper = boolean.not, gotype.Or, "Or"
	}
	start := c.faults
	var safe, risky []gotype.Cond
	var learnt []string
	for _, term := range chain(e, op) {
		before := c.faults
		b := c.test(term)
		learnt = append(learnt, flip(b).ifTrue...)
		if c.faults > before && !isConstant(b.Cond) {
			risky = append(risky, b.Cond)
			continue
		}
		safe = append(safe, b.Cond)
		defer c.assume(flip(b).ifTrue...)()
	}
	if len(risky) > 1 {
		var terms []jen.Code
		for _, cond := range risky {
			terms = append(terms, function(nil, jen.Bool(), cond.Code()))
		}
		risky = []gotype.Cond{gotype.Is(c.cel(helper).Call(terms...))}
	}
	cond := join(append(safe, risky...)...)
	if len(risky) == 0 || isConstant(cond) {
		c.faults = start
	}
	facts := flip(boolean{ifTrue: learnt})
	facts.Cond = cond
	return facts
}

func chain(e ast.Expr, op string) []ast.Expr {
	if e.Kind() != ast.CallKind || e.AsCall().FunctionName() != op {
		return []ast.Expr{e}
	}
	var terms []ast.Expr
	for _, arg := range e.AsCall().Args() {
		terms = append(terms, chain(arg, op)...)
	}
	return terms
}

func (c *compiler) conditional(condition, then, otherwise ast.Expr) value {
	before := c.faults
	b := c.test(condition)
	risky := c.faults > before
	branch := func(e ast.Expr, known []string) value {
		defer c.assume(known...)()
		return c.compile(e)
	}
	switch {
	case b.IsTrue():
		return branch(then, b.ifTrue)
	case b.IsFalse():
		return branch(otherwise, b.ifFalse)
	}
	x, y := branch(then, b.ifTrue), branch(otherwise, b.ifFalse)
	v := c.choose(b.Cond, x, y)
	if folded, ok := v.(boolean); ok && risky && isConstant(folded.Cond) {
		return truth(after(c.valid(b), folded.Cond))
	}
	return v
}

// choose is the operator ?: on compiled values.
func (c *compiler) choose(cond gotype.Cond, then, otherwise value) value {
	if cond.IsTrue() {
		return then
	} else if cond.IsFalse() {
		return otherwise
	}
	x, isBool := then.(boolean)
	if y, alsoBool := otherwise.(boolean); isBool && alsoBool {
		switch {
		case y.IsTrue():
			return truth(gotype.Or(cond.Not(), x.Cond))
		case y.IsFalse():
			return truth(gotype.And(cond, x.Cond))
		case x.IsTrue():
			return truth(gotype.Or(cond, y.Cond))
		case x.IsFalse():
			return truth(gotype.And(cond.Not(), y.Cond))
		}
	}
	codes, s := c.unify(then, otherwise)
	a, _ := then.(scalar)
	b, _ := otherwise.(scalar)
	body := []jen.Code{jen.If(cond.Code()).Block(jen.Return(codes[0])), jen.Return(codes[1])}
	code := jen.Func().Params().Add(s.goType).Block(body...).Call()
	if a.constant != nil && b.constant != nil {
		code = c.cel("If").Types(s.goType).Call(cond.Code(), codes[0], codes[1])
	}
	v := s.read(code)
	if test, ok := v.(boolean); ok {
		test.body = body
		return test
	}
	if number, ok := v.(scalar); ok && a.limit > 0 && b.limit > 0 {
		number.limit = max(a.limit, b.limit)
		return number
	}
	return v
}

// require returns v, and has no result unless cond holds.
func (c *compiler) require(cond gotype.Cond, v value, reason string) value {
	if cond.IsTrue() {
		return v
	}
	code, s := c.hold(v)
	fail := c.risk("Fail").Types(s.goType).Call(jen.Lit(reason))
	if cond.IsFalse() {
		return s.read(fail)
	}
	return s.read(jen.Func().Params().Add(s.goType).Block(jen.If(cond.Code()).Block(jen.Return(code)), jen.Return(fail)).Call())
}

// valid is true once a value is evaluated. It keeps the faults of one that is otherwise not needed.
func (c *compiler) valid(v value) gotype.Cond {
	code, _ := c.hold(v)
	return gotype.Is(c.cel("Valid").Call(code))
}

// operand compiles an expression whose value may turn out not to be needed.
func (c *compiler) operand(e ast.Expr) (v value, valid gotype.Cond) {
	v, risky := c.watch(e)
	if risky {
		return v, c.valid(v)
	}
	return v, gotype.True
}

// after keeps the faults of an operand in a condition on it that has folded to a constant.
func after(valid, cond gotype.Cond) gotype.Cond {
	switch {
	case cond.IsTrue():
		return valid
	case cond.IsFalse():
		return valid.Not()
	}
	return cond
}

func (c *compiler) optionalCall(name string, args []ast.Expr) value {
	switch name {
	case "optional.none":
		return optional{has: gotype.False}
	case "optional.of":
		v, valid := c.operand(args[0])
		return optional{valid, v}
	}
	o := c.asOptional(c.compile(args[0]))
	if c.known[c.path(args[0])] {
		o.has = gotype.True
	}
	switch name {
	case "hasValue":
		return boolean{Cond: o.has, ifTrue: c.paths(args[0])}
	case "value":
		return c.require(o.has, o.value, "optional.none() dereference")
	case "or":
		return c.choose(o.has, optional{gotype.True, o.value}, c.compile(args[1]))
	}
	return c.choose(o.has, o.value, c.compile(args[1]))
}

// asOptional returns an optional whose value is never nil.
func (c *compiler) asOptional(v value) optional {
	o, ok := v.(optional)
	switch {
	case !ok:
		code := c.box(v)
		return optional{gotype.Is(c.risk("HasValue").Call(code)), dynamic(c.cel("Value").Call(code))}
	case o.value == nil:
		o.value = dynamic(jen.Nil())
	}
	return o
}
