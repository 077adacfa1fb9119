package lower

import (
	"slices"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/token"

	"apigen.dev/apigen/gen/internal/load/source"
)

// This file says what an expression reads of an object, by its syntax. A let or a hidden field
// stands for what it is declared as.

// readsData reports whether an expression names a field of the object.
func (l *Lowerer) readsData(expr ast.Expr) bool { return l.expander.ReadsData(expr) }

// scopesRead returns the structs around expr whose fields it names.
func (l *Lowerer) scopesRead(expr ast.Expr) []*ast.StructLit { return l.expander.ScopesRead(expr) }

// localName returns the let or hidden field inside a definition that expr names, or nil.
func (l *Lowerer) localName(expr ast.Expr) *source.Decl {
	ident, isIdent := expr.(*ast.Ident)
	if isIdent && source.IsLocal(ident) && source.Aliased(ident) == nil {
		if ref, _ := l.module.Resolve(ident); ref.Decl != nil && !ref.Decl.IsData() && !ref.Decl.IsDefinition() {
			return ref.Decl
		}
	}
	return nil
}

// unalias looks through parentheses, and through names that stand for one expression on fields.
func (l *Lowerer) unalias(expr ast.Expr) ast.Expr {
	for range maxChain {
		if x, is := expr.(*ast.ParenExpr); is {
			expr = x.X
			continue
		}
		d := l.localName(expr)
		if d == nil {
			break
		}
		// Whatever else is declared of the name is a check of its own.
		i := slices.IndexFunc(d.Fields, func(f *ast.Field) bool { return l.readsData(f.Value) })
		if i < 0 {
			break
		}
		expr = d.Fields[i].Value
	}
	return expr
}

// fieldPath is dataPath through names, and through an index such as labels["app"].
func (l *Lowerer) fieldPath(expr ast.Expr) (*ast.StructLit, []string) {
	var steps []string
	for len(steps) < maxDepth {
		expr = l.unalias(expr)
		if scope, path := l.dataPath(expr); path != nil {
			return scope, slices.Concat(path, steps)
		}
		name, ok := "", false
		switch x := expr.(type) {
		case *ast.SelectorExpr:
			name, ok = source.LabelName(x.Sel)
			expr, ok = x.X, ok && !source.IsHidden(x.Sel)
		case *ast.IndexExpr:
			if expr = x.X; l.readsData(x.X) && !l.readsData(x.Index) {
				v, _, _ := l.constant(x.Index)
				name, ok = v.Text()
			}
		}
		if !ok {
			break
		}
		steps = slices.Insert(steps, 0, name)
	}
	return nil, nil
}

// operands splits "a & b & c", or another chain of one operator.
func (l *Lowerer) operands(expr ast.Expr, op token.Token) (operands []ast.Expr) {
	for stack, work := []ast.Expr{expr}, 0; len(stack) > 0; work++ {
		last := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if x, is := l.unalias(last).(*ast.BinaryExpr); is && x.Op == op && work < maxChain {
			stack = append(stack, x.Y, x.X)
		} else {
			operands = append(operands, last)
		}
	}
	return operands
}

// isCondition reports whether expr has the form of a test on fields.
func (l *Lowerer) isCondition(expr ast.Expr) bool {
	switch x := l.unalias(expr).(type) {
	case *ast.UnaryExpr:
		return x.Op == token.NOT && l.readsData(x)
	case *ast.BinaryExpr:
		_, compares := mirrored[x.Op]
		return (compares || slices.Contains([]token.Token{token.LAND, token.LOR, token.MAT, token.NMAT}, x.Op)) && l.readsData(x)
	case *ast.CallExpr:
		_, isAffix := affixes[l.builtin(x)]
		return (isAffix || counts[l.builtin(x)] != nil || slices.Contains([]string{"list.Contains", "list.UniqueItems", "regexp.Match", "math.MultipleOf"}, l.builtin(x))) && l.readsData(x)
	}
	return false
}

// builtin returns the name of the function of CUE's that x calls, or "".
func (l *Lowerer) builtin(x *ast.CallExpr) string {
	ref, _ := l.module.Resolve(x.Fun)
	return ref.Builtin
}
