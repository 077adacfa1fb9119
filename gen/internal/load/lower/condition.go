package lower

import (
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

// comprehension lowers an "if" on sibling fields to a conditional, and decides one on constants.
func (s *structBuilder) comprehension(x *ast.Comprehension) *value {
	pos := at(x)
	var condition ast.Expr
	text := ""
	for _, clause := range x.Clauses {
		test, isIf := clause.(*ast.IfClause)
		switch {
		case !isIf:
			return s.fail(at(clause), "unsupported", "apigen does not run comprehensions; write the fields out")
		case condition == nil:
			condition, text = test.Condition, s.module.Text(test.Condition)
		default:
			condition, text = &ast.BinaryExpr{X: condition, Op: token.LAND, Y: test.Condition}, text+" && "+s.module.Text(test.Condition)
		}
	}
	if len(text) > maxCondition {
		return s.fail(pos, "limit", "the condition is longer than the limit of %d characters; split it", maxCondition)
	}
	then, _ := x.Value.(*ast.StructLit) // the parser gives nothing else
	if !s.namesData(condition) {
		return s.constantIf(condition, then, x.Fallback)
	}
	when := s.condition(condition)
	b := &body{kinds: kindStruct, object: &object{}, conditionals: []conditional{{pos, text, when, s.structLit(then, s.scopes)}}}
	if x.Fallback != nil {
		b.conditionals = append(b.conditionals, conditional{pos, "!(" + text + ")", logicOf(pos, model.Not, when), s.structLit(x.Fallback.Body, s.scopes)})
	}
	return &value{pos: pos, body: b}
}

func (s *structBuilder) constantIf(condition ast.Expr, then *ast.StructLit, otherwise *ast.FallbackClause) *value {
	switch v, _, ok := s.constant(condition); {
	case !ok:
		return &value{pos: at(condition), body: broken}
	case v == "true":
		return s.structLit(then, s.scopes)
	case v != "false":
		return s.fail(at(condition), "bad-constant", "the condition is %s, and must be true or false", v)
	case otherwise != nil:
		return s.structLit(otherwise.Body, s.scopes)
	}
	return structOf(at(condition))
}

func (s *structBuilder) namesData(expr ast.Expr) (found bool) {
	ast.Walk(expr, func(n ast.Node) bool {
		if ident, ok := n.(*ast.Ident); ok {
			_, path := s.dataPath(ident)
			found = found || path != nil
		}
		return !found
	}, nil)
	return found
}

// condition returns the value that the structs which meet a condition have in common. A test on a
// field that is absent is false.
func (s *structBuilder) condition(expr ast.Expr) *value {
	pos := at(expr)
	switch x := expr.(type) {
	case *ast.ParenExpr:
		return s.condition(x.X)
	case *ast.UnaryExpr:
		if _, path := s.dataPath(x.X); x.Op == token.NOT && path != nil {
			return s.fieldIs(x.X, s.literal(ast.NewBool(false)))
		} else if x.Op == token.NOT {
			return logicOf(pos, model.Not, s.condition(x.X))
		}
	case *ast.BinaryExpr:
		switch x.Op {
		case token.LAND:
			return logicOf(pos, model.AllOf, s.condition(x.X), s.condition(x.Y))
		case token.LOR:
			return logicOf(pos, model.AnyOf, s.condition(x.X), s.condition(x.Y))
		}
		if v := s.comparison(pos, x.X, x.Op, x.Y); v != nil {
			return v
		}
	default:
		if _, path := s.dataPath(x); path != nil {
			return s.fieldIs(x, s.literal(ast.NewBool(true)))
		}
	}
	return s.fail(pos, "unsupported", "a condition compares a sibling field with a constant, another field or _|_, and joins such tests with && || and !; say %.60s with @cel", s.module.Text(expr))
}

// comparison returns nil for what it does not understand.
func (s *structBuilder) comparison(pos diag.Pos, left ast.Expr, op token.Token, right ast.Expr) *value {
	_, leftPath := s.dataPath(left)
	_, rightPath := s.dataPath(right)
	mirror, compares := mirrored[op]
	_, isBottom := right.(*ast.BottomLit)
	anything := &value{pos: pos, body: top}
	switch {
	case leftPath == nil && rightPath != nil && compares:
		return s.comparison(pos, right, mirror, left)
	case leftPath == nil, !compares && op != token.MAT && op != token.NMAT:
		return nil
	case isBottom && op == token.NEQ:
		return s.fieldIs(left, anything)
	case isBottom && op == token.EQL:
		return logicOf(pos, model.Not, s.fieldIs(left, anything))
	case rightPath != nil && compares:
		holds := counted(kindStruct, model.Constraints{Comparisons: []model.Comparison{{Pos: pos, Left: leftPath, Op: op.String(), Right: rightPath}}})
		return logicOf(pos, model.AllOf, s.fieldIs(left, anything), s.fieldIs(right, anything), anything.withBody(holds))
	}
	return s.fieldIs(left, s.bound(op, right, pos))
}

// fieldIs returns the struct that has the named field, with a value that v admits.
func (s *structBuilder) fieldIs(name ast.Expr, v *value) *value {
	scope, path := s.dataPath(name)
	if !slices.Contains(s.scopes, scope) {
		return s.fail(at(name), "sibling", "%s belongs to an outer struct, and a rule sees only its own; move the if up beside %[1]s", path[0])
	}
	for _, step := range slices.Backward(path) {
		v = structOf(at(name), &field{pos: at(name), name: step, presence: required, value: v})
	}
	return v
}
