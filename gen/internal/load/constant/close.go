package constant

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/token"

	"apigen.dev/apigen/gen/internal/load/source"
)

// functions are those whose results are no larger than their arguments, or that resultSize bounds.
var functions = []string{
	"div", "len", "list.Concat", "list.Range", "list.SortStrings", "mod", "quo", "regexp.QuoteMeta", "rem",
	"strings.Join", "strings.ToLower", "strings.ToUpper",
}

// IsFunction reports whether a constant may call the named builtin.
func IsFunction(name string) bool { return slices.Contains(functions, name) }

func (e *Evaluator) close(expr ast.Expr) closed {
	c := e.closeAny(expr)
	if c.size > maxSize {
		return e.tooLarge(expr)
	}
	return c
}

func (e *Evaluator) tooLarge(at ast.Node) closed {
	return e.errorf(at, "limit", "the constant is larger than the limit of %d MiB", maxSize>>20)
}

func (e *Evaluator) closeAny(expr ast.Expr) closed {
	if ref, isName := e.module.Resolve(expr); isName {
		return e.closeRef(ref, expr)
	}
	switch x := expr.(type) {
	case *ast.BasicLit:
		if x.Kind != token.STRING && len(x.Value) > maxDigits {
			return e.errorf(x, "limit", "the number is longer than the limit of %d digits", maxDigits)
		}
		return closed{x, len(x.Value)}
	case *ast.ParenExpr:
		return e.close(x.X)
	case *ast.ListLit:
		return e.combine(x.Elts, func(items []ast.Expr) ast.Expr { return &ast.ListLit{Lbrack: x.Lbrack, Elts: items} })
	case *ast.StructLit:
		return e.closeStruct(x)
	case *ast.BinaryExpr:
		if x.Op == token.AND {
			return e.conjunction([]ast.Expr{x.X, x.Y})
		}
	}
	return e.operate(expr)
}

func (e *Evaluator) closeRef(ref source.Ref, at ast.Expr) closed {
	switch {
	case ref.Builtin != "":
		return e.errorf(at, "not-constant", "%s is not a constant; write a value here", ref.Builtin)
	case ref.Decl == nil:
		return closed{}
	case ref.Decl.Package.Builtin() && slices.Contains([]string{"#Package", "#ResourceSettings"}, ref.Decl.Name):
		// Decode checks against these in any case.
		return closed{&ast.StructLit{Lbrace: at.Pos()}, nodeSize}
	}
	before := len(*e.found)
	c := e.closeDecl(ref.Decl, at)
	if c.expr == nil && ref.Decl.IsData() {
		// The field's own line is right as it stands.
		*e.found = (*e.found)[:before]
		return e.errorf(at, "not-constant", "%s is a field of the object, and a CRD cannot compute a value or a default from one; write a constant, or check the relation with @cel", ref.Decl.Name)
	}
	return c
}

func (e *Evaluator) closeDecl(d *source.Decl, at ast.Node) closed {
	if c, seen := e.decls[d]; seen {
		if c == nil {
			return e.errorf(at, "cycle", "the constant %s depends on itself", d.Name)
		}
		return *c
	}
	if e.chain >= maxChain {
		return e.errorf(at, "limit", "the chain of constants is longer than the limit of %d", maxChain)
	}
	var values []ast.Expr
	for _, f := range d.Fields {
		values = append(values, f.Value)
	}
	e.decls[d] = nil
	e.chain++
	c := e.conjunction(values)
	e.chain--
	e.decls[d] = &c
	return c
}

// conjunction leaves out the operands that are types, as in "_max: int & 5": they add nothing.
func (e *Evaluator) conjunction(operands []ast.Expr) closed {
	values := slices.DeleteFunc(slices.Clone(operands), func(x ast.Expr) bool {
		ident, ok := x.(*ast.Ident)
		return ok && ident.Node == nil && slices.Contains([]string{"int", "number", "string", "bool", "_"}, ident.Name)
	})
	switch len(values) {
	case 0:
		return e.close(operands[0])
	case 1:
		return e.close(values[0])
	}
	return e.combine(values, func(parts []ast.Expr) ast.Expr { return ast.NewBinExpr(token.AND, parts...) })
}

// combine closes each part, and makes one expression of them.
func (e *Evaluator) combine(parts []ast.Expr, join func([]ast.Expr) ast.Expr) closed {
	done := make([]ast.Expr, len(parts))
	size, sound := 0, true
	for i, part := range parts {
		c := e.close(part)
		done[i], size, sound = c.expr, size+c.size+nodeSize, sound && c.expr != nil
	}
	if !sound {
		return closed{}
	}
	return closed{join(done), size}
}

func (e *Evaluator) closeStruct(x *ast.StructLit) closed {
	var labels []ast.Label
	var values []ast.Expr
	for _, decl := range x.Elts {
		switch decl := decl.(type) {
		case *ast.Field:
			if !source.IsHidden(decl.Label) {
				labels, values = append(labels, e.closeLabel(decl.Label)), append(values, decl.Value)
				if labels[len(labels)-1] == nil {
					return closed{}
				}
			}
		case *ast.EmbedDecl:
			labels, values = append(labels, nil), append(values, decl.Expr)
		case *ast.LetClause, *ast.Attribute:
		default:
			return e.errorf(decl, "not-constant", "a constant holds only fields with values; write them out")
		}
	}
	return e.combine(values, func(values []ast.Expr) ast.Expr {
		out := &ast.StructLit{Lbrace: x.Pos()}
		for i, value := range values {
			if labels[i] == nil {
				out.Elts = append(out.Elts, &ast.EmbedDecl{Expr: value})
			} else {
				out.Elts = append(out.Elts, &ast.Field{Label: labels[i], Value: value})
			}
		}
		return out
	})
}

func (e *Evaluator) closeLabel(l ast.Label) ast.Label {
	if pattern, ok := l.(*ast.ListLit); ok && len(pattern.Elts) == 1 {
		if ident, ok := pattern.Elts[0].(*ast.Ident); ok && (ident.Name == "string" || ident.Name == "_") {
			return ast.NewList(ast.NewIdent("_"))
		}
	}
	if name, ok := e.Label(l); ok {
		return label(name, l.Pos())
	}
	return nil
}

// Label returns the name of a field, which may be computed from constants.
func (e *Evaluator) Label(l ast.Label) (string, bool) {
	if name, ok := source.LabelName(l); ok {
		return name, true
	}
	var v ast.Expr
	switch l := l.(type) {
	case *ast.Interpolation:
		v = l
	case *ast.ParenExpr:
		v = l
	default:
		e.errorf(l, "unsupported", "apigen does not read this form of label; write a name or a string")
		return "", false
	}
	value, ok := e.Value(v)
	name, isText := value.Text()
	if ok && !isText {
		e.errorf(l, "bad-constant", "a label must be a string, not %s", value)
	}
	return name, isText
}

// operate has CUE do one operation, and returns the result as a literal.
func (e *Evaluator) operate(expr ast.Expr) closed {
	c := e.operation(expr)
	if c.expr == nil {
		return c
	}
	if c.size > maxSize {
		return e.tooLarge(expr)
	}
	v, ok := e.build(expr, c)
	if !ok {
		return closed{}
	}
	result, _ := v.Syntax(cue.Final(), cue.Concrete(true)).(ast.Expr)
	size := 0
	ast.Walk(result, func(n ast.Node) bool {
		size += nodeSize
		if lit, ok := n.(*ast.BasicLit); ok {
			size += len(lit.Value)
		}
		return true
	}, nil)
	if f, _ := v.Float64(); v.Kind()&cue.NumberKind != 0 && (size > maxDigits || math.IsInf(f, 0)) {
		return e.errorf(expr, "limit", "the number is longer than the limit of %d digits", maxDigits)
	}
	return closed{result, size}
}

func (e *Evaluator) operation(expr ast.Expr) closed {
	switch x := expr.(type) {
	case *ast.UnaryExpr:
		if x.Op == token.SUB || x.Op == token.ADD || x.Op == token.NOT {
			return e.combine([]ast.Expr{x.X}, func(p []ast.Expr) ast.Expr { return &ast.UnaryExpr{Op: x.Op, X: p[0]} })
		}
	case *ast.BinaryExpr:
		if x.Op != token.OR {
			return e.binary(x)
		}
	case *ast.SelectorExpr:
		name, _ := source.LabelName(x.Sel)
		return e.combine([]ast.Expr{x.X}, func(p []ast.Expr) ast.Expr { return &ast.IndexExpr{X: p[0], Index: ast.NewString(name)} })
	case *ast.IndexExpr:
		return e.combine([]ast.Expr{x.X, x.Index}, func(p []ast.Expr) ast.Expr { return &ast.IndexExpr{X: p[0], Index: p[1]} })
	case *ast.Interpolation:
		return e.combine(x.Elts, func(p []ast.Expr) ast.Expr { return &ast.Interpolation{Elts: p} })
	case *ast.CallExpr:
		return e.call(x)
	case *ast.Comprehension:
		return e.errorf(x, "unsupported", "apigen does not run comprehensions; write the values out")
	}
	return e.errorf(expr, "not-constant", "%.60s is not a constant; write a value here", e.module.Text(expr))
}

func (e *Evaluator) binary(x *ast.BinaryExpr) closed {
	c := e.combine([]ast.Expr{x.X, x.Y}, func(p []ast.Expr) ast.Expr { return &ast.BinaryExpr{X: p[0], Op: x.Op, Y: p[1]} })
	if b, ok := c.expr.(*ast.BinaryExpr); ok && x.Op == token.MUL && float64(c.size)*(magnitude(b.X)+magnitude(b.Y)) > maxSize && (!isNumber(b.X) || !isNumber(b.Y)) {
		return e.tooLarge(x)
	}
	return c
}

func (e *Evaluator) call(x *ast.CallExpr) closed {
	ref, isName := e.module.Resolve(x.Fun)
	if isName && ref == (source.Ref{}) {
		return closed{}
	}
	if !IsFunction(ref.Builtin) {
		return e.errorf(x, "not-constant", "a constant cannot call %s; it may call %s", e.module.Text(x.Fun), strings.Join(functions, ", "))
	}
	var fun ast.Expr = ast.NewIdent(ref.Builtin)
	if pkg, name, found := strings.Cut(ref.Builtin, "."); found {
		fun = ast.NewSel(ast.NewIdent(pkg), name)
	}
	c := e.combine(x.Args, func(args []ast.Expr) ast.Expr { return ast.NewCall(fun, args...) })
	if call, ok := c.expr.(*ast.CallExpr); ok && !(resultSize(ref.Builtin, call.Args, c.size) <= maxSize) {
		return e.tooLarge(x)
	}
	return c
}

// resultSize bounds what a function returns, given the size of its arguments. It may be NaN.
func resultSize(function string, args []ast.Expr, size int) float64 {
	switch {
	case function == "list.Range" && len(args) == 3:
		return nodeSize * (magnitude(args[0]) + magnitude(args[1])) / magnitude(args[2])
	case function == "strings.Join" && len(args) == 2:
		if separator, ok := args[1].(*ast.BasicLit); ok {
			return float64(size / nodeSize * len(separator.Value))
		}
		return float64(size / nodeSize * size)
	}
	return float64(size)
}

func isNumber(x ast.Expr) bool {
	if sign, ok := x.(*ast.UnaryExpr); ok {
		x = sign.X
	}
	lit, ok := x.(*ast.BasicLit)
	return ok && (lit.Kind == token.INT || lit.Kind == token.FLOAT)
}

// magnitude returns the absolute value of a number, 0 for a string, and much for anything else.
func magnitude(x ast.Expr) float64 {
	if sign, ok := x.(*ast.UnaryExpr); ok {
		x = sign.X
	}
	lit, ok := x.(*ast.BasicLit)
	if ok && lit.Kind == token.STRING {
		return 0
	}
	if ok {
		if f, err := strconv.ParseFloat(strings.ReplaceAll(lit.Value, "_", ""), 64); err == nil {
			return max(f, -f)
		}
	}
	return math.Inf(1)
}
