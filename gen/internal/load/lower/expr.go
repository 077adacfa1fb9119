package lower

import (
	"math"
	"math/big"
	"regexp/syntax"
	"strings"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/token"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/load/expand"
	"apigen.dev/apigen/gen/internal/load/source"
	"apigen.dev/apigen/gen/internal/model"
)

// predeclared has CUE's basic types. The limits of int64 and of the floats are left out, since every
// server mishandles a bound that large.
var predeclared = map[string]*body{
	"_": top, "bool": {kinds: kindBool}, "string": {kinds: kindString}, "bytes": {kinds: kindBytes},
	"int": {kinds: kindInt}, "int64": {kinds: kindInt, goNumber: "int64"},
	"uint": sized("", 0), "uint64": sized("uint64", 0),
	"int8": sized("int8", math.MinInt8, math.MaxInt8), "uint8": sized("uint8", 0, math.MaxUint8),
	"int16": sized("int16", math.MinInt16, math.MaxInt16), "uint16": sized("uint16", 0, math.MaxUint16),
	"int32": sized("int32", math.MinInt32, math.MaxInt32), "uint32": sized("uint32", 0, math.MaxUint32),
	"rune":   sized("int32", 0, 0x10ffff),
	"number": {kinds: kindNumber}, "float": {kinds: kindFloat}, "float64": {kinds: kindNumber, goNumber: "float64"},
	"float32": {kinds: kindNumber, goNumber: "float32"},
}

func sized(goNumber string, limits ...int64) *body {
	b := &body{kinds: kindInt, goNumber: goNumber}
	b.Min = &model.Bound{Value: big.NewRat(limits[0], 1)}
	if len(limits) > 1 {
		b.Max = &model.Bound{Value: big.NewRat(limits[1], 1)}
	}
	return b
}

func at(node ast.Node) diag.Pos { return source.Pos(node.Pos()) }

// expr lowers an expression that stands for a type.
func (l *Lowerer) expr(expr ast.Expr) *value {
	if ref, isName := l.module.Resolve(expr); isName {
		return l.reference(ref, expr)
	}
	switch x := l.expander.Link(expr).(type) {
	case nil:
		return &value{pos: at(expr), body: broken}
	case *ast.ParenExpr:
		return l.expr(x.X)
	case *ast.Alias:
		return l.expr(x.Expr)
	case *ast.StructLit:
		return l.structLit(x, nil)
	case *ast.ListLit:
		return l.list(x)
	case *ast.BottomLit:
		return &value{pos: at(x), body: bottom}
	case *ast.CallExpr:
		return l.call(x)
	case *ast.SelectorExpr, *ast.IndexExpr:
		return l.selection(x)
	case *ast.UnaryExpr:
		return l.unary(x)
	case *ast.BinaryExpr:
		switch x.Op {
		case token.AND:
			return l.conjunction(at(x), expand.Conjuncts(x))
		case token.OR:
			return l.disjunction(x)
		}
	case *ast.BasicLit, *ast.Interpolation, *ast.SliceExpr:
	default:
		return l.fail(at(expr), "unsupported", "apigen does not read %.60s as a type; write a type, a constraint or a constant", l.module.Text(expr))
	}
	return l.literal(expr)
}

func (l *Lowerer) conjunction(pos diag.Pos, operands []ast.Expr) *value {
	if len(operands) == 0 {
		return &value{pos: pos, body: top}
	}
	all := loosened(l.expr(operands[0]), operands[0], len(operands))
	pos = all.pos
	for _, operand := range operands[1:] {
		all = l.unify(all, loosened(l.expr(operand), operand, len(operands)), mergeMode{once: isLibraryCall(operand)})
		all.pos = pos
	}
	return all
}

// isLibraryCall reports whether expr has the form of "list.MaxItems(3)".
func isLibraryCall(expr ast.Expr) bool {
	call, is := expr.(*ast.CallExpr)
	if is {
		_, is = call.Fun.(*ast.SelectorExpr)
	}
	return is
}

// literal lowers a constant to the enum that has only it.
func (l *Lowerer) literal(expr ast.Expr) *value {
	pos := at(expr)
	v, k, ok := l.constant(expr)
	switch {
	case !ok:
		return &value{pos: pos, body: broken}
	case v == model.Null:
		return &value{pos: pos, body: bottom, nullable: true}
	}
	return &value{pos: pos, body: &body{kinds: k, Constraints: model.Constraints{Enum: []model.EnumValue{{Value: v}}}}}
}

// constant returns a constant with its kind, which JSON alone does not tell for 1.0 and for bytes.
func (l *Lowerer) constant(expr ast.Expr) (model.Value, kinds, bool) {
	expanded := l.constants.Expand(expr)
	if expanded == nil {
		return "", 0, false
	}
	v, ok := l.constants.Value(expr)
	if sign, isSigned := expanded.(*ast.UnaryExpr); isSigned {
		expanded = sign.X
	}
	lit, isLiteral := expanded.(*ast.BasicLit)
	switch {
	case !ok:
		return "", 0, false
	case isLiteral && lit.Kind == token.FLOAT:
		return v, kindFloat, true
	case source.IsBytes(expanded):
		return v, kindBytes, true
	}
	return v, kindOf(v), true
}

func kindOf(v model.Value) kinds {
	switch v[0] {
	case 'n':
		return 0
	case 't', 'f':
		return kindBool
	case '"':
		return kindString
	case '[':
		return kindList
	case '{':
		return kindStruct
	}
	if !strings.ContainsAny(string(v), ".eE") {
		return kindInt
	}
	if n, _ := v.Number(); n != nil && n.IsInt() {
		return kindInt
	}
	return kindFloat
}

func (l *Lowerer) unary(x *ast.UnaryExpr) *value {
	switch x.Op {
	case token.MUL:
		return l.fail(at(x), "bad-default", "a default needs a type beside it; write TYPE | %s", l.module.Text(x))
	case token.LSS, token.LEQ, token.GTR, token.GEQ, token.EQL, token.NEQ:
		if scope, path := l.dataPath(x.X); path != nil {
			comparison := model.Comparison{Pos: at(x), Op: x.Op.String(), Right: path}
			return &value{pos: at(x), body: top, siblings: []sibling{{Comparison: comparison, scope: scope}}}
		}
		return l.bound(x.Op, x.X, at(x))
	case token.MAT, token.NMAT:
		return l.bound(x.Op, x.X, at(x))
	}
	return l.literal(x)
}

// bound lowers an operator with a constant on its right.
func (l *Lowerer) bound(op token.Token, operand ast.Expr, pos diag.Pos) *value {
	if op == token.EQL {
		return l.literal(operand)
	}
	v, k, ok := l.constant(operand)
	if ok && (op == token.MAT || op == token.NMAT) {
		return l.pattern(op, v, pos)
	}
	number, isNumber := l.number(v)
	b := &body{kinds: k.class()}
	switch {
	case !ok:
		b = broken
	case op == token.NEQ && v == model.Null:
		b = notNull
	case op == token.NEQ:
		b.excluded = []model.Value{v}
		if isNumber {
			b.kinds = kindNumber
		}
	case !isNumber:
		return l.fail(pos, "unsupported", "%s%s would order strings by their spelling, which a schema cannot say; use @range for a duration, version or quantity, or else @cel", op, v)
	case op == token.GTR || op == token.GEQ:
		b.kinds, b.Min = kindNumber, &model.Bound{Pos: pos, Value: number, Exclusive: op == token.GTR}
	default:
		b.kinds, b.Max = kindNumber, &model.Bound{Pos: pos, Value: number, Exclusive: op == token.LSS}
	}
	return &value{pos: pos, body: b}
}

// number is v.Number, with one Rat for all uses of a value.
func (l *Lowerer) number(v model.Value) (*big.Rat, bool) {
	if l.numbers[v] == nil {
		l.numbers[v], _ = v.Number()
	}
	return l.numbers[v], l.numbers[v] != nil
}

func (l *Lowerer) pattern(op token.Token, v model.Value, pos diag.Pos) *value {
	text, isText := v.Text()
	if !isText {
		return l.fail(pos, "bad-pattern", "a pattern must be a string, not %s", v)
	}
	err, seen := l.patterns[text]
	if !seen {
		var tree *syntax.Regexp
		if tree, err = syntax.Parse(text, syntax.Perl); err == nil && expandedSize(tree) > maxPattern {
			return l.fail(pos, "limit", "with its repeats written out, the pattern is longer than the limit of %d characters; bound the length with strings.MaxRunes instead", maxPattern)
		}
		l.patterns[text] = err
	}
	if err != nil {
		return l.fail(pos, "bad-pattern", "%.200v; patterns use Go's RE2 syntax", err)
	}
	matches := &value{pos: pos, body: &body{kinds: kindString, Constraints: model.Constraints{Patterns: []string{text}}}}
	if op == token.MAT {
		return matches
	}
	return matches.withBody(&body{kinds: kindString, logic: []logic{{pos: pos, op: model.Not, branches: []*value{matches}}}})
}

func expandedSize(re *syntax.Regexp) int {
	size := 1
	if re.Op == syntax.OpLiteral {
		size = len(re.Rune)
	}
	for _, sub := range re.Sub {
		size += expandedSize(sub) * max(1, re.Min, re.Max)
	}
	return size
}
