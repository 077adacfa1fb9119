package rules

import (
	"strconv"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"

	"apigen.dev/apigen/gen/internal/kube/rule"
)

// path names the place that an expression reads, or is empty. An optional has that of its value.
func (c *compiler) path(e ast.Expr) string {
	of, step := c.split(e)
	if of == nil {
		return step
	}
	if parent := c.path(of); parent != "" && step != "?" {
		return parent + step
	}
	return ""
}

// paths returns the path of an expression and those above it, which are set if it is.
func (c *compiler) paths(e ast.Expr) []string {
	var paths []string
	for e != nil {
		paths = append(paths, c.path(e))
		e, _ = c.split(e)
	}
	return paths
}

// split returns the last step of a path, which is "?" if it has no name, and what it starts from.
func (c *compiler) split(e ast.Expr) (of ast.Expr, step string) {
	switch e.Kind() {
	case ast.IdentKind:
		return nil, c.variables[e.AsIdent()].path
	case ast.SelectKind:
		return e.AsSelect().Operand(), "[" + strconv.Quote(e.AsSelect().FieldName()) + "]"
	case ast.CallKind:
		switch args := rule.Operands(e.AsCall()); e.AsCall().FunctionName() {
		case operators.Index, operators.OptIndex, operators.OptSelect:
			return args[0], c.keyStep(args[1])
		case "value":
			return args[0], ""
		}
	default:
	}
	return nil, ""
}

func (c *compiler) keyStep(key ast.Expr) string {
	if text, ok := key.AsLiteral().(types.String); ok {
		return "[" + strconv.Quote(string(text)) + "]"
	}
	if path := c.path(key); path != "" && (key.Kind() != ast.SelectKind || !key.AsSelect().IsTestOnly()) {
		return "[" + path + "]"
	}
	return "?"
}

// entryPath returns the path of m[key].
func (c *compiler) entryPath(m ast.Expr, step string) string {
	if path := c.path(m); path != "" && step != "?" {
		return path + step
	}
	return ""
}
