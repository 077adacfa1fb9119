package constant

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/literal"
	"cuelang.org/go/cue/token"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/load/expand"
	"apigen.dev/apigen/gen/internal/load/source"
)

// settle has CUE unify an open expression and choose its defaults.
func (e *Evaluator) settle(at ast.Expr, c closed) closed {
	if !c.open || c.expr == nil {
		return c
	}
	if done, ok := e.settled[c.expr]; ok {
		return done
	}
	v, ok := e.compile(at, c)
	if !ok {
		return closed{}
	}
	switch v, _ = v.Default(); {
	case v.Validate(cue.Concrete(true)) == nil:
		e.settled[c.expr] = e.literal(at, v)
		return e.settled[c.expr]
	case v.Validate() != nil:
		e.report(at, v.Validate())
		return closed{}
	case c.parameter != nil:
		return e.unset(at, c.parameter)
	}
	return e.errorf(at, "not-constant", "%.60s is not a constant; write a value here", e.module.Text(at))
}

// operate has CUE do one operation, and returns the result as a literal.
func (e *Evaluator) operate(at ast.Expr, c closed) closed {
	if c.expr == nil {
		return c
	}
	if c.size > maxSize {
		return e.tooLarge(at)
	}
	v, ok := e.build(at, c)
	if !ok {
		return closed{}
	}
	return e.literal(at, v)
}

func (e *Evaluator) literal(at ast.Expr, v cue.Value) closed {
	result, _ := v.Syntax(cue.Final(), cue.Concrete(true)).(ast.Expr)
	size := 0
	ast.Walk(result, func(n ast.Node) bool {
		if lit, ok := n.(*ast.BasicLit); ok {
			size += len(lit.Value)
		}
		if n != result {
			size += nodeSize
		}
		return true
	}, nil)
	if f, _ := v.Float64(); v.Kind()&cue.NumberKind != 0 && (size > maxDigits || math.IsInf(f, 0)) {
		return e.errorf(at, "limit", "the number is longer than the limit of %d digits", maxDigits)
	}
	// A small call can return much.
	if size > maxSize || !e.work.Spend(e.found, source.Pos(at.Pos()), size) {
		return e.tooLarge(at)
	}
	return closed{expr: result, size: size}
}

func (e *Evaluator) unary(x *ast.UnaryExpr) closed {
	join := func(p []ast.Expr) ast.Expr { return &ast.UnaryExpr{Op: x.Op, X: &ast.ParenExpr{X: p[0]}} }
	switch x.Op {
	case token.SUB, token.ADD, token.NOT:
		return e.operate(x, combine([]closed{e.close(x.X)}, join))
	case token.MUL:
		return unified([]closed{e.closeType(x.X)}, join)
	}
	return unified([]closed{e.close(x.X)}, join)
}

func (e *Evaluator) binary(x *ast.BinaryExpr) closed {
	_, bottomLeft := x.X.(*ast.BottomLit)
	_, bottomRight := x.Y.(*ast.BottomLit)
	switch compares := x.Op == token.EQL || x.Op == token.NEQ; {
	case x.Op == token.AND:
		return e.conjunction(expand.Conjuncts(x))
	case x.Op == token.OR:
		return e.disjunction(e.syntax.Present(expand.Disjuncts(x)))
	case compares && bottomRight:
		return e.exists(x, x.X)
	case compares && bottomLeft:
		return e.exists(x, x.Y)
	}
	left, right := e.close(x.X), e.close(x.Y)
	if equal, known := sameText(left.expr, right.expr); known && (x.Op == token.EQL || x.Op == token.NEQ) {
		return boolean(equal == (x.Op == token.EQL))
	}
	c := combine([]closed{left, right}, func(p []ast.Expr) ast.Expr { return &ast.BinaryExpr{X: p[0], Op: x.Op, Y: p[1]} })
	repeats := c.expr != nil && x.Op == token.MUL && (!isNumber(left.expr) || !isNumber(right.expr))
	if repeats && float64(c.size)*(math.Abs(number(left.expr))+math.Abs(number(right.expr))) > maxSize ||
		(x.Op == token.MAT || x.Op == token.NMAT) && left.size*right.size > maxBranching {
		return e.tooLarge(x)
	}
	return e.operate(x, c)
}

func boolean(b bool) closed { return closed{expr: ast.NewBool(b), size: len("false")} }

// plainText returns the text of a string that is printable ASCII, which has one spelling in CUE. Loops
// compare and interpolate little else, and doing that here is many times faster.
func plainText(expr ast.Expr) (string, bool) {
	lit, ok := expr.(*ast.BasicLit)
	if !ok || lit.Kind != token.STRING || source.IsBytes(lit) {
		return "", false
	}
	text, err := literal.Unquote(lit.Value)
	return text, err == nil && !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' })
}

func sameText(a, b ast.Expr) (equal, known bool) {
	left, plainLeft := plainText(a)
	right, plainRight := plainText(b)
	return left == right, plainLeft && plainRight
}

// exists decides "operand != _|_", or with "==" its opposite.
func (e *Evaluator) exists(test *ast.BinaryExpr, operand ast.Expr) closed {
	var c closed
	faults := e.found.Aside(func() { c = e.closeType(operand) })
	if c.expr != nil {
		v, ok := e.compile(test, c)
		if !ok {
			return closed{}
		}
		v, _ = v.Default()
		return boolean((v.IsConcrete() && v.Validate() == nil) == (test.Op == token.NEQ))
	}
	// CUE takes these for the answer, and the rest are faults of the schema.
	faults = slices.DeleteFunc(faults, func(f diag.Finding) bool {
		return f.Rule == Unset || f.Rule == expand.Missing || f.Rule == "bad-constant"
	})
	if *e.found = append(*e.found, faults...); faults.Failed() {
		return closed{}
	}
	return boolean(test.Op == token.EQL)
}

func (e *Evaluator) interpolation(x *ast.Interpolation) closed {
	parts := closeEach(x.Elts, e.close)
	c := combine(parts, func(p []ast.Expr) ast.Expr { return &ast.Interpolation{Elts: p} })
	if c.expr == nil || c.size > maxSize {
		return e.operate(x, c)
	}
	var text strings.Builder
	for i, part := range parts {
		piece, plain := plainText(part.expr)
		if lit, _ := part.expr.(*ast.BasicLit); i%2 == 0 {
			// A piece of the string starts with its quote or a ")", and ends with its quote or a "\(".
			piece = strings.TrimSuffix(lit.Value[1:len(lit.Value)-1], `\`)
			plain = (i > 0 || lit.Value[0] == '"') && !strings.ContainsFunc(piece, func(r rune) bool { return r < ' ' || r > '~' || r == '\\' || r == '"' })
		}
		if !plain {
			return e.operate(x, c)
		}
		text.WriteString(piece)
	}
	if !e.work.Spend(e.found, source.Pos(x.Pos()), text.Len()) {
		return closed{}
	}
	lit := ast.NewString(text.String())
	return closed{expr: lit, size: len(lit.Value)}
}

func (e *Evaluator) slice(x *ast.SliceExpr) closed {
	operands := []ast.Expr{x.X, cmp.Or[ast.Expr](x.Low, ast.NewLit(token.INT, "0"))}
	if x.High != nil {
		operands = append(operands, x.High)
	}
	return e.operate(x, combine(closeEach(operands, e.close), func(p []ast.Expr) ast.Expr {
		return &ast.SliceExpr{X: p[0], Low: p[1], High: append(p, nil)[2]}
	}))
}

func (e *Evaluator) call(x *ast.CallExpr) closed {
	ref, isName := e.module.Resolve(x.Fun)
	name, n := ref.Builtin, len(x.Args)
	join := func(args []ast.Expr) ast.Expr { return ast.NewCall(builtin(name), args...) }
	switch {
	case isName && ref == (source.Ref{}):
		return closed{}
	case !isName:
		// A package that is not imported, or that a field hides.
		if selector, ok := x.Fun.(*ast.SelectorExpr); ok && e.closeType(selector.X).expr == nil {
			return closed{}
		}
		return e.errorf(x, "not-constant", "%.60s is no function", e.module.Text(x.Fun))
	case name == "close" && n == 1:
		return e.closeType(x.Args[0])
	case name == "error":
		return e.errorf(x, "bad-constant", "this ends in %.200s", e.module.Text(x))
	case (name == "and" || name == "or") && n == 1:
		return e.junction(x, name)
	case name == "len" && n == 1 && !isCall(x.Args[0]) && !e.syntax.ReadsData(x.Args[0]):
		// The items may be types.
		var items []ast.Expr
		if !e.found.Aside(func() { items, _ = e.syntax.Items(x.Args[0]) }).Failed() {
			return closed{expr: ast.NewLit(token.INT, strconv.Itoa(len(items))), size: nodeSize}
		}
	case arities[name] == nil:
		return e.errorf(x, "not-constant", "a constant cannot call %s%s", e.module.Text(x.Fun), cmp.Or(diag.Suggest(name, slices.Sorted(maps.Keys(arities))), "; write its result out"))
	case slices.Contains(arities[name], n+1) && !slices.Contains(arities[name], n) && strings.Contains(name, "."):
		return unified(closeEach(x.Args, e.close), join) // a validator
	case !slices.Contains(arities[name], n):
		return e.errorf(x, "bad-argument", "%s takes %d arguments, not %d", name, arities[name][0], n)
	}
	args := closeEach(x.Args, e.argument)
	c := combine(args, join)
	if c.expr != nil && !(effort(name, args) <= maxSize) {
		return e.tooLarge(x)
	}
	return e.operate(x, c)
}

// argument lets through the two orders of list.Sort, which are no values.
func (e *Evaluator) argument(arg ast.Expr) closed {
	c := e.closeType(arg)
	if order, ok := c.expr.(*ast.SelectorExpr); ok {
		if name, _ := source.LabelName(order.Sel); name == "Ascending" || name == "Descending" {
			return c
		}
	}
	return e.settle(arg, c)
}

func (e *Evaluator) junction(x *ast.CallExpr, name string) closed {
	switch items, ok := e.syntax.Items(x.Args[0]); {
	case !ok:
		return closed{}
	case name == "and":
		return e.conjunction(append([]ast.Expr{ast.NewIdent("_")}, items...))
	case len(items) > 0:
		return e.disjunction(items)
	}
	return e.errorf(x, "bad-constant", "%.60s has no alternative; give its list an item", e.module.Text(x))
}

func isCall(expr ast.Expr) bool {
	_, is := expr.(*ast.CallExpr)
	return is
}
