package expand

import (
	"slices"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/token"

	"apigen.dev/apigen/gen/internal/load/source"
)

// walk visits the nodes of an expression that can hold a reference: no plain label, no name after a dot.
func walk(node ast.Node, visit func(ast.Node) bool) {
	ast.Walk(node, func(n ast.Node) bool {
		if !visit(n) {
			return false
		}
		switch n := n.(type) {
		case *ast.Field:
			if _, plain := source.LabelName(n.Label); !plain {
				walk(n.Label, visit)
			}
			walk(n.Value, visit)
		case *ast.SelectorExpr:
			walk(n.X, visit)
		case *ast.Alias:
			walk(n.Expr, visit)
		case *ast.LetClause:
			walk(n.Expr, visit)
		case *ast.ForClause:
			walk(n.Source, visit)
		default:
			return true
		}
		return false
	}, nil)
}

// ReadsData reports whether an expression depends on a field of the object around it, itself or through
// hidden fields and lets.
func (x *Expander) ReadsData(expr ast.Expr) bool { return x.ScopesRead(expr) != nil }

// ScopesRead returns the structs around an expression on whose fields it depends.
func (x *Expander) ScopesRead(expr ast.Expr) (scopes []*ast.StructLit) {
	read := func(scope *ast.StructLit) {
		if scope != nil && !slices.Contains(scopes, scope) {
			scopes = append(scopes, scope)
		}
	}
	inside, seen := map[ast.Node]bool{}, map[*source.Decl]bool{}
	for queue := []ast.Expr{expr}; len(queue) > 0; queue = queue[1:] {
		walk(queue[0], func(n ast.Node) bool {
			ident, isIdent := n.(*ast.Ident)
			switch n := n.(type) {
			case *ast.StructLit, *ast.Alias:
				inside[n] = true
			case *ast.SelectorExpr:
				if ident, isIdent = n.X.(*ast.Ident); !isIdent || source.Aliased(ident) == nil || !source.IsHidden(n.Sel) {
					return true
				}
			}
			if !isIdent || !source.IsLocal(ident) || inside[ident.Scope] || inside[ident.Node] {
				return true
			}
			ref, _ := x.peek(n.(ast.Expr))
			switch d := ref.Decl; {
			case d == nil || d.IsDefinition():
				read(source.Aliased(ident))
			case d.IsData():
				read(d.Scope)
			case !seen[d]:
				seen[d], queue = true, append(queue, d.Values()...)
			}
			return false
		})
	}
	return scopes
}

// hasHidden reports whether a struct in expr, or in what it names at any depth, has a hidden field or an
// inner definition. Most schemas have none, and are then read as they stand.
func (x *Expander) hasHidden(expr ast.Expr) bool {
	if has, known := x.hidden[expr]; known || x.isPlain(expr) {
		return has
	}
	// from leads back to expr, since all on the way to a find have it too.
	from := map[ast.Node]ast.Node{expr: nil}
	for queue := []ast.Expr{expr}; len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		has, known := x.hidden[at]
		if !known {
			has = x.scan(at, func(next ast.Expr) {
				if _, seen := from[next]; !seen {
					from[next], queue = at, append(queue, next)
				}
			})
		}
		if has {
			for n := ast.Node(at); n != nil; n = from[n] {
				x.hidden[n] = true
			}
			return true
		}
	}
	for n := range from {
		x.hidden[n] = false
	}
	return false
}

// isPlain reports whether expr is a literal or a builtin, with at most an operator or a literal argument.
// Those are too many to remember.
func (x *Expander) isPlain(expr ast.Expr) bool {
	switch e := expr.(type) {
	case *ast.UnaryExpr:
		return isLiteral(e.X)
	case *ast.CallExpr:
		return len(e.Args) == 1 && isLiteral(e.Args[0]) && x.isPlain(e.Fun)
	case *ast.Ident, *ast.SelectorExpr:
		ref, _ := x.peek(e)
		return ref.Builtin != ""
	}
	return isLiteral(expr)
}

// scan reports whether expr is a struct with a hidden field, and hands on the structs and names in it.
func (x *Expander) scan(expr ast.Expr, next func(ast.Expr)) (has bool) {
	walk(expr, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.Field:
			has = has || source.IsHidden(n.Label)
		case *ast.StructLit:
			if n != expr {
				next(n)
				return false
			}
		case *ast.Ident, *ast.SelectorExpr:
			ref, isName := x.peek(n.(ast.Expr))
			if ref.Decl != nil && !ref.Decl.IsData() {
				for _, f := range ref.Decl.Fields {
					next(f.Value)
				}
			}
			return !isName
		}
		return !has
	})
	return has
}

// mentions reports whether a struct may refer to its field of that name.
func mentions(s *ast.StructLit, f *ast.Field) bool {
	name, _ := source.LabelName(f.Label)
	_, found := f.Label.(*ast.Alias)
	walk(s, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.Ident:
			found = found || n.Name == name
		case *ast.SelectorExpr:
			selected, _ := source.LabelName(n.Sel)
			found = found || selected == name
		}
		return !found
	})
	return found
}

// MayDeclare reports whether a declaration could give a value to the field with that label.
func (x *Expander) MayDeclare(node ast.Node, label ast.Label) bool {
	name, _ := source.LabelName(label)
	hidden := source.IsHidden(label)
	seen := map[*source.Decl]bool{}
	var may func(ast.Node) bool
	may = func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.Field:
			own, plain := source.LabelName(n.Label)
			return plain && own == name || !plain && !hidden
		case *ast.StructLit:
			return slices.ContainsFunc(n.Elts, func(d ast.Decl) bool { return may(d) })
		case *ast.EmbedDecl:
			return may(n.Expr)
		case *ast.Comprehension:
			return may(n.Value) || n.Fallback != nil && may(n.Fallback.Body)
		case *ast.BinaryExpr:
			return may(n.X) || may(n.Y)
		case *ast.UnaryExpr:
			return n.Op == token.MUL && may(n.X)
		case *ast.ParenExpr, *ast.Alias:
			return may(bare(n.(ast.Expr)))
		case *ast.CallExpr:
			ref, _ := x.peek(n.Fun)
			if ref.Builtin == "close" && len(n.Args) == 1 {
				return may(n.Args[0])
			}
			return !isValidator(ref.Builtin)
		case *ast.Ident, *ast.SelectorExpr, *ast.IndexExpr:
			var d *source.Decl
			faults := x.found.Aside(func() { d = x.Follow(n.(ast.Expr)) })
			if d == nil || seen[d] {
				return faults.Failed()
			}
			seen[d] = true
			return slices.ContainsFunc(d.Fields, func(f *ast.Field) bool { return may(f.Value) })
		case *ast.Attribute, *ast.LetClause, *ast.Ellipsis, *ast.BasicLit, *ast.ListLit, *ast.CommentGroup:
			return false
		}
		return true
	}
	return may(node)
}

// isValidator reports whether a builtin checks a struct, and adds nothing to it.
func isValidator(builtin string) bool {
	return slices.Contains([]string{"matchN", "matchIf", "error", "struct.MinFields", "struct.MaxFields"}, builtin)
}
