package expand

import (
	"cuelang.org/go/cue/ast"

	"apigen.dev/apigen/gen/internal/load/source"
)

// A copier copies syntax. A name that is declared inside the copy refers to the copy.
type copier struct {
	// bound gives the values of a loop's variables, or of a pattern's alias.
	bound  map[ast.Node]*source.Decl
	copies map[ast.Node]ast.Node
	size   int
}

// copyOf returns false past the limit.
func copyOf[T ast.Node](x *Expander, node T, bound map[ast.Node]*source.Decl) (T, bool) {
	pos := source.Pos(node.Pos())
	if !x.copied.Spend(x.found, pos, 0) {
		return node, false
	}
	c := &copier{bound: bound, copies: map[ast.Node]ast.Node{}}
	out := part(c, node)
	return out, x.copied.Spend(x.found, pos, c.size)
}

func part[T ast.Node](c *copier, node T) T {
	out, _ := c.node(node).(T) // nil stays nil
	return out
}

func parts[T ast.Node](c *copier, nodes []T) []T {
	// A name may be used before its declaration.
	for _, node := range nodes {
		switch n := ast.Node(node).(type) {
		case *ast.LetClause:
			c.copies[n] = new(*n)
		case *ast.Field:
			if _, aliased := n.Label.(*ast.Alias); aliased {
				c.copies[n] = new(*n)
			}
		}
	}
	out := make([]T, len(nodes))
	for i, node := range nodes {
		out[i] = part(c, node)
	}
	return out
}

// shallow returns the copy of n, whose parts are still those of n.
func shallow[T any, P interface {
	*T
	ast.Node
}](c *copier, n P) P {
	if out, made := c.copies[n].(P); made {
		return out
	}
	return new(*n)
}

// node returns leaves as they are, and so too the forms that it does not know, which no reader accepts.
func (c *copier) node(node ast.Node) ast.Node {
	c.size++
	switch n := node.(type) {
	case *ast.Ident:
		return c.ident(n)
	case *ast.StructLit:
		out := new(*n)
		c.copies[n] = out
		out.Elts = parts(c, n.Elts)
		return out
	case *ast.Alias:
		out := new(*n)
		c.copies[n] = out
		out.Expr = part(c, n.Expr)
		return out
	case *ast.Field:
		out := shallow(c, n)
		out.Label, out.Value = part(c, n.Label), part(c, n.Value)
		return out
	case *ast.LetClause:
		out := shallow(c, n)
		out.Expr = part(c, n.Expr)
		return out
	case *ast.EmbedDecl:
		return &ast.EmbedDecl{Expr: part(c, n.Expr)}
	case *ast.Ellipsis:
		return &ast.Ellipsis{Ellipsis: n.Ellipsis, Type: part(c, n.Type)}
	case *ast.Comprehension:
		out := &ast.Comprehension{Clauses: parts(c, n.Clauses), Value: part(c, n.Value)}
		if n.Fallback != nil {
			out.Fallback = &ast.FallbackClause{Fallback: n.Fallback.Fallback, Body: part(c, n.Fallback.Body)}
		}
		return out
	case *ast.ForClause:
		return &ast.ForClause{For: n.For, Key: n.Key, Value: n.Value, Source: part(c, n.Source)}
	case *ast.IfClause:
		return &ast.IfClause{If: n.If, Condition: part(c, n.Condition)}
	}
	return c.operation(node)
}

func (c *copier) operation(node ast.Node) ast.Node {
	switch n := node.(type) {
	case *ast.ListLit:
		return &ast.ListLit{Lbrack: n.Lbrack, Elts: parts(c, n.Elts), Rbrack: n.Rbrack}
	case *ast.Interpolation:
		return &ast.Interpolation{Elts: parts(c, n.Elts)}
	case *ast.ParenExpr:
		return &ast.ParenExpr{Lparen: n.Lparen, X: part(c, n.X), Rparen: n.Rparen}
	case *ast.SelectorExpr:
		return &ast.SelectorExpr{X: part(c, n.X), Period: n.Period, Sel: n.Sel}
	case *ast.IndexExpr:
		return &ast.IndexExpr{X: part(c, n.X), Lbrack: n.Lbrack, Index: part(c, n.Index), Rbrack: n.Rbrack}
	case *ast.SliceExpr:
		return &ast.SliceExpr{X: part(c, n.X), Lbrack: n.Lbrack, Low: part(c, n.Low), High: part(c, n.High), Rbrack: n.Rbrack}
	case *ast.CallExpr:
		return &ast.CallExpr{Fun: part(c, n.Fun), Lparen: n.Lparen, Args: parts(c, n.Args), Rparen: n.Rparen}
	case *ast.UnaryExpr:
		return &ast.UnaryExpr{OpPos: n.OpPos, Op: n.Op, X: part(c, n.X)}
	case *ast.BinaryExpr:
		return &ast.BinaryExpr{X: part(c, n.X), OpPos: n.OpPos, Op: n.Op, Y: part(c, n.Y)}
	}
	return node
}

func (c *copier) ident(n *ast.Ident) *ast.Ident {
	if d := c.bound[n.Node]; d != nil {
		return source.Bind(n.NamePos, n.Name, d)
	}
	scope, node := c.copies[n.Scope], c.copies[n.Node]
	if scope == nil && node == nil {
		return n
	}
	out := new(*n)
	if scope != nil {
		out.Scope = scope
	}
	if node != nil {
		out.Node = node
	}
	return out
}
