package rule

import (
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/types"
	apiservercel "k8s.io/apiserver/pkg/cel"

	"apigen.dev/apigen/gen/internal/model/release"
)

// ReadsOldSelf reports whether an expression that has not been checked is a transition rule. One
// that does not parse is none.
func ReadsOldSelf(text string) bool {
	parsed, issues := environmentOf(release.Newest).Parse(text)
	return issues.Err() == nil && readsOldSelf(parsed.NativeRep())
}

// readsOldSelf also counts a loop's variable of that name, as the server does.
func readsOldSelf(tree *ast.AST) (reads bool) {
	ast.PreOrderVisit(tree.Expr(), ast.NewExprVisitor(func(e ast.Expr) { reads = reads || e.AsIdent() == "oldSelf" }))
	return reads
}

// Trees returns the rule's checked expressions.
func (r *Rule) Trees() (trees []*Tree) {
	for _, tree := range []*Tree{r.Tree, r.MessageTree} {
		if tree != nil {
			trees = append(trees, tree)
		}
	}
	return trees
}

// FieldNames returns the names that the rule or its messageExpression may look up, at any depth and
// as a schema spells them. A string counts, since x.?a and dyn(x)['a'] take the name as one.
func (r *Rule) FieldNames() map[string]bool {
	names := map[string]bool{}
	for _, tree := range r.Trees() {
		ast.PreOrderVisit(tree.Expr(), ast.NewExprVisitor(func(e ast.Expr) {
			ident := e.AsSelect().FieldName()
			if text, ok := e.AsLiteral().(types.String); ok {
				ident = string(text)
			}
			if name, ok := apiservercel.Unescape(ident); ok && name != "" {
				names[name] = true
			}
		}))
	}
	return names
}
