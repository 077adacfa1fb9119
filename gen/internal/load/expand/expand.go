// Package expand rewrites CUE syntax, so that its readers meet no "for", parameter or selection.
//
// A reference in CUE means the field as it is after unification: in "#Name & {_max: 2}", the _max
// inside #Name is 2. A loop's variable likewise differs in each round. Both are done here by copying
// the syntax and binding the names in the copy. A copy keeps its positions and is read like any other
// syntax, so readers need no environment, and can remember their work by node.
package expand

import (
	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/token"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/load/source"
)

// Limits on a project.
const (
	maxRounds    = 50_000
	maxCopied    = 2_000_000
	maxInstances = 10_000
	// maxDepth bounds expansions that wait for one another.
	maxDepth = 1000
)

// An Expander reports its own findings. A false or nil result means that it has.
type Expander struct {
	module *source.Module
	found  *diag.List
	// evaluate returns a constant as a literal, or nil after a finding.
	evaluate func(ast.Expr) ast.Expr

	hidden     map[ast.Node]bool
	linked     map[ast.Expr]*linking
	namespaces map[*source.Decl]*vertex
	selected   map[ast.Expr]selection
	lists      map[*source.Decl][]ast.Expr
	opened     map[*source.Decl]bool

	rounds, copied, instances diag.Budget
	depth                     int
}

// New returns an Expander that has evaluate compute its constants.
func New(module *source.Module, found *diag.List, evaluate func(ast.Expr) ast.Expr) *Expander {
	return &Expander{
		module: module, found: found, evaluate: evaluate,
		hidden: map[ast.Node]bool{}, linked: map[ast.Expr]*linking{}, namespaces: map[*source.Decl]*vertex{},
		selected: map[ast.Expr]selection{}, lists: map[*source.Decl][]ast.Expr{}, opened: map[*source.Decl]bool{},
		rounds:    diag.Budget{Limit: maxRounds, Message: "the for clauses of the project run more than the limit of %d rounds; nest fewer of them, or shorten their lists"},
		instances: diag.Budget{Limit: maxInstances, Message: "uses narrow parameters more than the limit of %d times; give a narrowed type that is used often a definition of its own"},
		copied:    diag.Budget{Limit: maxCopied, Message: "for and parameters expand to more than the limit of %d nodes of syntax; move what does not vary into a definition of its own"},
	}
}

// Forget frees what is remembered only to save time.
func (x *Expander) Forget() { x.hidden = map[ast.Node]bool{} }

// Opened reports whether a field or an item has been taken from d.
func (x *Expander) Opened(d *source.Decl) bool { return x.opened[d] }

func (x *Expander) errorf(at ast.Node, rule, format string, args ...any) {
	x.found.Errorf(source.Pos(at.Pos()), rule, format, args...)
}

// descend reports whether there is room for one more level. If so, the caller defers x.ascend.
func (x *Expander) descend(at ast.Node) bool {
	if x.depth >= maxDepth {
		x.errorf(at, "limit", "this depends on itself, or on a chain that is longer than the limit of %d", maxDepth)
		return false
	}
	x.depth++
	return true
}

func (x *Expander) ascend() { x.depth-- }

// peek resolves a name without a word. Whoever reads the name reports what is wrong with it.
func (x *Expander) peek(expr ast.Expr) (ref source.Ref, isName bool) {
	x.found.Aside(func() { ref, isName = x.module.Resolve(expr) })
	return ref, isName
}

// tryConstant is evaluate without a word.
func (x *Expander) tryConstant(expr ast.Expr) (literal ast.Expr) {
	x.found.Aside(func() { literal = x.evaluate(expr) })
	return literal
}

// Conjuncts returns the operands of "a & b & c".
func Conjuncts(expr ast.Expr) []ast.Expr { return operands(expr, token.AND, nil) }

// Disjuncts returns the operands of "a | b | c".
func Disjuncts(expr ast.Expr) []ast.Expr { return operands(expr, token.OR, nil) }

func operands(expr ast.Expr, op token.Token, all []ast.Expr) []ast.Expr {
	if b, ok := expr.(*ast.BinaryExpr); ok && b.Op == op {
		return append(operands(b.X, op, all), b.Y)
	}
	return append(all, expr)
}

func operandSlots(expr *ast.Expr, op token.Token, slots []*ast.Expr) []*ast.Expr {
	if b, ok := (*expr).(*ast.BinaryExpr); ok && b.Op == op {
		return append(operandSlots(&b.X, op, slots), &b.Y)
	}
	return append(slots, expr)
}

// bare returns an expression without its parentheses and its alias.
func bare(expr ast.Expr) ast.Expr {
	switch e := expr.(type) {
	case *ast.ParenExpr:
		return bare(e.X)
	case *ast.Alias:
		return bare(e.Expr)
	}
	return expr
}

// named returns a declaration that stands for one value, as a "let" does.
func (x *Expander) named(label *ast.Ident, value ast.Expr) *source.Decl {
	return &source.Decl{Package: x.module.PackageOf(label), Name: "let " + label.Name, Fields: []*ast.Field{{Label: label, Value: value}}}
}
