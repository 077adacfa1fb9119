package lower

import (
	"math/big"
	"slices"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/token"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/model"
)

// mirrored gives the operator that says the same with its operands swapped.
var mirrored = map[token.Token]token.Token{
	token.EQL: token.EQL, token.NEQ: token.NEQ, token.LSS: token.GTR, token.GTR: token.LSS, token.LEQ: token.GEQ, token.GEQ: token.LEQ,
}

// A tester lowers a condition to the value that the structs which meet it have in common. A test on a
// field that is absent is false.
type tester struct {
	*Lowerer
	// prefixes lead from the struct that is tested to each struct whose fields the condition names.
	prefixes map[*ast.StructLit][]string
	// needed has a test for each field whose value is read, and so has to be there.
	needed []*value
	depth  int
}

func (t *tester) test(expr ast.Expr) *value {
	pos := at(expr)
	if t.depth++; t.depth > maxChain || !t.spend(&t.branching, pos, 1) {
		return t.fail(pos, "limit", "the condition nests deeper than the limit of %d; split it", maxChain)
	}
	defer func() { t.depth-- }()
	if !t.readsData(expr) {
		return t.constantTest(expr)
	}
	if t.path(expr) != nil {
		return t.fieldIs(expr, t.literal(ast.NewBool(true)))
	}
	var v *value
	switch x := t.unalias(expr).(type) {
	case *ast.UnaryExpr:
		if x.Op == token.NOT && t.path(x.X) != nil {
			v = t.fieldIs(x.X, t.literal(ast.NewBool(false)))
		} else if x.Op == token.NOT {
			v = logicOf(pos, model.Not, t.test(x.X))
		}
	case *ast.BinaryExpr:
		switch x.Op {
		case token.LAND:
			v = logicOf(pos, model.AllOf, t.test(x.X), t.test(x.Y))
		case token.LOR:
			v = logicOf(pos, model.AnyOf, t.test(x.X), t.test(x.Y))
		default:
			v = t.comparison(pos, x.X, x.Op, x.Y)
		}
	case *ast.CallExpr:
		v = t.callTest(x)
	}
	if v == nil {
		return t.untestable(expr)
	}
	return v
}

func (t *tester) untestable(expr ast.Expr) *value {
	if hint := t.comprehensionHint(expr); hint != "" {
		return t.fail(at(expr), "unsupported", "%s", hint)
	}
	return t.fail(at(expr), "unsupported", "a condition compares a field or its len with a constant, another field or _|_, and joins such tests with && || and !; say %.60s with @cel", t.module.Text(expr))
}

func (t *tester) constantTest(expr ast.Expr) *value {
	switch v, _, ok := t.constant(expr); {
	case !ok:
		return &value{pos: at(expr), body: broken}
	case v == "true":
		return &value{pos: at(expr), body: top}
	case v == "false":
		return nothing(at(expr))
	default:
		return t.fail(at(expr), "bad-constant", "the condition is %s, and must be true or false", v)
	}
}

// nothing admits no value, in a form that a rule can say.
func nothing(pos diag.Pos) *value { return logicOf(pos, model.Not, &value{pos: pos, body: top}) }

// comparison returns nil for what it does not understand.
func (t *tester) comparison(pos diag.Pos, left ast.Expr, op token.Token, right ast.Expr) *value {
	mirror, compares := mirrored[op]
	equality := op == token.EQL || op == token.NEQ
	_, isBottom := t.unalias(right).(*ast.BottomLit)
	leftPath, rightPath := t.path(left), t.path(right)
	switch {
	case !t.readsData(left) && compares:
		return t.comparison(pos, right, mirror, left)
	case isBottom && equality:
		return negatedIf(op == token.EQL, t.exists(left))
	case equality && (t.isCondition(left) || t.isCondition(right)):
		return negatedIf(op == token.EQL, logicOf(pos, model.OneOf, t.test(left), t.test(right)))
	case leftPath != nil && rightPath != nil && compares:
		holds := counted(kindStruct, model.Constraints{Comparisons: []model.Comparison{{Pos: pos, Left: leftPath, Op: op.String(), Right: rightPath}}})
		anything := &value{pos: pos, body: top}
		return logicOf(pos, model.AllOf, t.fieldIs(left, anything), t.fieldIs(right, anything), anything.withBody(holds))
	case t.readsData(right), !compares && op != token.MAT && op != token.NMAT:
		return nil
	case leftPath != nil:
		return t.fieldIs(left, t.against(op, right, pos))
	}
	if sized := t.lenOf(left); sized != nil && compares {
		return t.sizeIs(sized, op, right)
	}
	return nil
}

func negatedIf(negate bool, v *value) *value {
	if !negate || v == nil {
		return v
	}
	return logicOf(v.pos, model.Not, v)
}

// exists lowers "f != _|_", and "(f & T) != _|_", which asks whether f is a T.
func (t *tester) exists(expr ast.Expr) *value {
	var name ast.Expr
	demand := &value{pos: at(expr), body: top}
	for _, operand := range t.operands(expr, token.AND) {
		switch {
		case name == nil && t.path(operand) != nil:
			name = operand
		case t.readsData(operand):
			return nil
		default:
			demand = t.unify(demand, t.expr(operand), mergeMode{})
		}
	}
	if name == nil {
		return nil
	}
	return below(at(name), t.path(name), required, demand)
}

// against lowers an operator and the constant on its right.
func (t *tester) against(op token.Token, operand ast.Expr, pos diag.Pos) *value {
	v, _, ok := t.constant(operand)
	text, isText := v.Text()
	switch {
	case ok && isText && (op == token.LSS || op == token.LEQ || op == token.GTR || op == token.GEQ):
		return &value{pos: pos, body: &body{kinds: kindAny, ranges: []rangeArgs{{pos: pos, op: op.String(), limit: text}}}}
	// Unlike the bound !=, the test holds for null and for a value of another type too.
	case ok && op == token.NEQ && v == `""`:
		return &value{pos: pos, body: &body{kinds: kindAny, excluded: []model.Value{v}}, nullable: true}
	case ok && op == token.NEQ && v != model.Null:
		return logicOf(pos, model.Not, t.literal(operand))
	}
	return t.bound(op, operand, pos)
}

// lenOf returns the field in "len(field)", or nil.
func (t *tester) lenOf(expr ast.Expr) ast.Expr {
	if x, isCall := t.unalias(expr).(*ast.CallExpr); isCall && t.builtin(x) == "len" && len(x.Args) == 1 && t.path(x.Args[0]) != nil {
		return x.Args[0]
	}
	return nil
}

// sizeIs sets the count for every type that has one, since the field's type is not known yet.
func (t *tester) sizeIs(name ast.Expr, op token.Token, limit ast.Expr) *value {
	pos := at(name)
	v, _, ok := t.constant(limit)
	number, isNumber := v.Number()
	if !ok {
		return &value{pos: pos, body: broken}
	}
	if !isNumber || !number.IsInt() || number.Sign() < 0 || number.Cmp(big.NewRat(1<<62, 1)) > 0 {
		return t.fail(at(limit), "bad-argument", "compare len with a whole number that is not negative, not with %s", v)
	}
	n := number.Num().Int64()
	count := map[token.Token]model.Count{
		token.LSS: {Min: &n}, token.LEQ: {Max: &n}, token.GTR: {Min: new(n + 1)}, token.GEQ: {Min: &n},
		token.EQL: {Min: &n, Max: &n}, token.NEQ: {Min: &n, Max: &n},
	}[op]
	sized := &value{pos: pos, body: counted(kindList|kindStruct|kindString, model.Constraints{Length: count, Items: count, Properties: count})}
	return t.fieldIs(name, negatedIf(op == token.LSS || op == token.NEQ, sized))
}

// callTest lowers the functions of the standard library that test a field, or returns nil.
func (t *tester) callTest(x *ast.CallExpr) *value {
	name, pos := t.builtin(x), at(x)
	if len(x.Args) != 2 {
		return nil
	}
	first, second := x.Args[0], x.Args[1]
	_, isAffix := affixes[name]
	switch onFirst, onSecond := t.path(first) != nil && !t.readsData(second), t.path(second) != nil && !t.readsData(first); {
	case onSecond && name == "list.Contains":
		var options []*value
		for _, element := range t.elements(first) {
			options = append(options, t.literal(element))
		}
		if options == nil {
			return &value{pos: pos, body: broken}
		}
		return t.fieldIs(second, t.join(pos, options))
	case onFirst && name == "list.Contains":
		return t.fieldIs(first, t.containing(pos, second))
	case onSecond && name == "regexp.Match":
		return t.fieldIs(second, t.bound(token.MAT, first, pos))
	case onFirst && (isAffix || counts[name] != nil || name == "math.MultipleOf"):
		return t.fieldIs(first, t.withConstant(name, second, pos))
	}
	return nil
}

// fieldIs returns the struct that has the named field, with a value that v admits.
func (t *tester) fieldIs(name ast.Expr, v *value) *value {
	pos, path := at(name), t.path(name)
	t.needed = append(t.needed, below(pos, path, required, &value{pos: pos, body: top}))
	return below(pos, path, required, v)
}

// path leads from the struct that is tested to the field that expr names. It is nil for anything else.
func (t *tester) path(expr ast.Expr) []string {
	scope, path := t.fieldPath(expr)
	if path == nil {
		return nil
	}
	return slices.Concat(t.prefixes[scope], path)
}

// eachItem is the step of a path that enters the items of a list. No field has this name, since it is no UTF-8.
const eachItem = "\xff"

// below returns the value that has v at the end of a path.
func below(pos diag.Pos, path []string, p presence, v *value) *value {
	for _, step := range slices.Backward(path) {
		if step == eachItem {
			v = &value{pos: pos, body: &body{kinds: kindList, item: v}}
		} else {
			v = structOf(pos, &field{pos: pos, name: step, presence: p, value: v})
		}
	}
	return v
}
