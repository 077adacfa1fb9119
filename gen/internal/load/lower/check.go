package lower

import (
	"cmp"
	"slices"
	"strings"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/literal"
	"cuelang.org/go/cue/token"

	"apigen.dev/apigen/gen/internal/load/source"
	"apigen.dev/apigen/gen/internal/model"
)

// A check is a hidden field that fails on some objects:
//
//	_ordered: true & (min <= max)
//	_few:     len(hosts) & <=3
//	_same:    (name & metadata.name) | error("the names must agree")

// check returns the demand that the hidden field x makes of the object. It returns nil if x reads no
// field, and an empty struct if it only gives a name to what it reads.
func (s *structBuilder) check(x *ast.Field, in *ast.StructLit) *value {
	if message, fails := s.failure(x.Value); fails && x.Constraint != token.OPTION {
		return s.fail(at(x), "conflict", "%s", cmp.Or(message, "this field fails for every object; put it inside an if"))
	}
	var operands []ast.Expr
	var texts []string
	message := ""
	name, _ := source.LabelName(x.Label)
	decl := s.module.Local(in, name)
	for _, f := range decl.Fields {
		expr, own := s.withoutMessage(f.Value)
		operands, texts, message = append(operands, s.operands(expr, token.AND)...), append(texts, s.module.Text(expr)), cmp.Or(message, own)
	}
	pos := at(x)
	i := slices.IndexFunc(operands, s.isComputed)
	switch {
	case i < 0:
		return nil
	case x != decl.Fields[decl.Given] || x.Constraint == token.OPTION:
		return structOf(pos)
	}
	subject := operands[i]
	if !s.isCondition(subject) && !s.isPlain(subject) {
		return (&tester{Lowerer: s.Lowerer}).untestable(subject)
	}
	var demands []ast.Expr
	for _, other := range slices.Delete(operands, i, i+1) {
		if demand := s.demand(subject, other); demand != nil {
			demands = append(demands, demand)
		}
	}
	if demands == nil {
		return structOf(pos)
	}
	text := strings.Join(texts, " & ")
	if len(demands) == 1 && demands[0] == subject {
		text = s.module.Text(s.unalias(subject))
	}
	c := conditional{pos: pos, text: "!(" + text + ")", then: nothing(pos), message: cmp.Or(message, "must meet "+text)}
	return s.waitFor(waitingIf{conditional: c, conjuncts: demands, sense: whenViolated})
}

// isComputed reports whether expr is a value that comes from fields, and not a bound that names one.
func (l *Lowerer) isComputed(expr ast.Expr) bool {
	x, isUnary := l.unalias(expr).(*ast.UnaryExpr)
	return l.readsData(expr) && (!isUnary || x.Op == token.NOT || x.Op == token.SUB)
}

// isPlain reports whether expr has a value for every object, so that to name it demands nothing.
func (l *Lowerer) isPlain(expr ast.Expr) bool {
	if _, path := l.fieldPath(expr); path != nil || !l.readsData(expr) || l.localName(expr) != nil {
		return true // a name is checked where it is declared
	}
	switch x := l.unalias(expr).(type) {
	case *ast.Interpolation:
		return !slices.ContainsFunc(x.Elts, func(e ast.Expr) bool { return !l.isPlain(e) })
	case *ast.BinaryExpr:
		return (x.Op == token.ADD || x.Op == token.SUB || x.Op == token.MUL) && l.isPlain(x.X) && l.isPlain(x.Y)
	case *ast.CallExpr:
		return l.builtin(x) == "len" && len(x.Args) == 1 && l.isPlain(x.Args[0])
	}
	return false
}

// demand returns the condition under which subject unifies with other, or nil if it always does.
func (l *Lowerer) demand(subject, other ast.Expr) ast.Expr {
	// The findings of a made-up expression stand at subject.
	compare := func(op token.Token, right ast.Expr) ast.Expr { return &ast.BinaryExpr{X: subject, Op: op, Y: right} }
	_, path := l.fieldPath(subject)
	switch x := l.unalias(other).(type) {
	case *ast.Ident:
		if ref, _ := l.module.Resolve(x); ref.Builtin == "_" || ref.Builtin == "bool" && l.isCondition(subject) {
			return nil
		}
	case *ast.BasicLit:
		if x.Kind == token.TRUE && l.isCondition(subject) {
			return subject
		}
		return compare(token.EQL, x)
	case *ast.UnaryExpr:
		if _, compares := mirrored[x.Op]; compares || x.Op == token.MAT || x.Op == token.NMAT {
			return compare(x.Op, x.X)
		}
	}
	if path == nil || l.readsData(other) {
		return compare(token.EQL, other)
	}
	fits := &ast.BinaryExpr{X: compare(token.AND, other), Op: token.NEQ, Y: &ast.BottomLit{}}
	return &ast.BinaryExpr{X: compare(token.EQL, &ast.BottomLit{}), Op: token.LOR, Y: fits}
}

// withoutMessage splits `T | error("message")`.
func (l *Lowerer) withoutMessage(expr ast.Expr) (ast.Expr, string) {
	if x, is := expr.(*ast.BinaryExpr); is && x.Op == token.OR {
		if message, fails := l.failure(x.Y); fails {
			return x.X, message
		}
	}
	return expr, ""
}

// failure reports whether expr is _|_ or a call of error, and returns the message of that.
func (l *Lowerer) failure(expr ast.Expr) (message string, fails bool) {
	switch x := expr.(type) {
	case *ast.ParenExpr:
		return l.failure(x.X)
	case *ast.BottomLit:
		return "", true
	case *ast.CallExpr:
		if l.builtin(x) == "error" && len(x.Args) == 1 {
			return strings.Join(strings.Fields(l.message(x.Args[0])), " "), true
		}
	}
	return "", false
}

// message keeps the name of a field that the text interpolates, since a rule's message is fixed.
func (l *Lowerer) message(expr ast.Expr) string {
	if x, is := expr.(*ast.Interpolation); is && l.readsData(x) {
		named := *x
		named.Elts = slices.Clone(x.Elts)
		for i, part := range named.Elts {
			if inner, wrapped := part.(*ast.ParenExpr); wrapped {
				part = inner.X
			}
			if l.readsData(part) {
				named.Elts[i] = &ast.BasicLit{Kind: token.STRING, Value: literal.String.Quote("<" + l.module.Text(part) + ">"), ValuePos: part.Pos()}
			}
		}
		expr = &named
	}
	v, _, ok := l.constant(expr)
	text, isText := v.Text()
	if ok && !isText {
		l.found.Errorf(at(expr), "bad-argument", "error takes a string, not %s", v)
	}
	return text
}

// comprehensionHint knows the comprehensions by which CUE authors demand that items differ, or count
// the fields that are set.
func (l *Lowerer) comprehensionHint(expr ast.Expr) (hint string) {
	const countHint = "a CRD cannot build a list from the object's fields; for exactly one of them write matchN(1, [{a!: _}, {b!: _}]), and say anything else with @cel"
	ast.Walk(l.unalias(expr), func(n ast.Node) bool {
		if hint != "" {
			return false
		}
		switch x := n.(type) {
		case *ast.IfClause:
			hint = countHint
		case *ast.ForClause:
			if _, overFields := x.Source.(*ast.ListLit); overFields {
				hint = countHint
				break
			}
			hint = "a CRD cannot run a comprehension over " + l.module.Text(x.Source) + "; to keep its items unique, give the list @listType(map, KEY) or @listType(set), and say anything else with @cel, as in self.all(item, …)"
		case *ast.CallExpr:
			if l.builtin(x) == "list.UniqueItems" {
				hint = "a rule cannot say list.UniqueItems; give the list @listType(set), or @listType(map, KEY) for unique keys"
			}
		}
		return true
	}, nil)
	return hint
}

// withMessage gives `T | error("message")` the author's words. T keeps its keywords, which clients read.
func (l *Lowerer) withMessage(v *value, message string) *value {
	if message == "" {
		return v
	}
	v = l.force(v)
	b := v.body
	if b == nil || b == broken || b == bottom {
		return v
	}
	if len(b.logic) == 1 && (b.logic[0].union || b.object == nil && b.IsZero()) {
		return v.withBody(b.with(func(b *body) {
			b.logic = slices.Clone(b.logic)
			b.logic[0].message = message
		}))
	}
	// The fields and items of T have their own errors.
	own := &body{kinds: b.kinds, Constraints: b.Constraints, excluded: b.excluded}
	own.Rules, own.Comparisons = nil, nil
	if b.object == nil && b.item == nil {
		own.logic = b.logic
	}
	if own.unconstrained() {
		return v
	}
	return v.withBody(b.with(func(b *body) {
		b.logic = append(slices.Clip(b.logic), logic{pos: v.pos, op: model.AnyOf, branches: []*value{{pos: v.pos, body: own}}, message: message})
	}))
}
