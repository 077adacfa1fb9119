package rule

import (
	"slices"
	"strings"

	"github.com/google/cel-go/common/ast"

	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/model/release"
)

// Guarded returns the author's rule r, which speaks of the value at path below t, as a rule on t that
// holds only where t meets when:
//
//	!(has(self.type) && self.type == 'A') || (self.settings.low <= self.settings.high)
//
// It returns nil for a transition rule, since the old value may have been another member, and where
// no rule can test when.
func Guarded(t *model.Type, when *model.Constraints, path []string, r *model.Rule) *model.Rule {
	tr := &translator{cluster: release.Newest}
	test, value := conjunction(tr.constraints(self(t), when)), self(t)
	for _, name := range path {
		value, _ = tr.field(value, name)
	}
	out := *r
	expr, isPlain := withSelf(r.Expr, value.text)
	if r.MessageExpression != "" && isPlain {
		out.MessageExpression, isPlain = withSelf(r.MessageExpression, value.text)
	}
	if !isPlain || tr.problem != nil {
		return nil
	}
	if strings.Contains(expr, "//") {
		expr += "\n" // ends a comment
	}
	out.Expr = or(not(test), term{text: "(" + expr + ")", binding: bindsTight}).text
	out.Message, out.FieldPath = oneLine(authored(r).Message), fieldPath(path)+r.FieldPath
	return &out
}

// withSelf returns an expression with value in place of self. It reports false for one that reads
// oldSelf or has a variable of its own called self.
func withSelf(text, value string) (string, bool) {
	parsed, issues := environmentOf(release.Newest).Parse(text)
	if issues.Err() != nil {
		return text, true // the check of the whole rule says what is wrong
	}
	tree, isPlain := parsed.NativeRep(), true
	var offsets []int32
	ast.PreOrderVisit(tree.Expr(), ast.NewExprVisitor(func(e ast.Expr) {
		isPlain = isPlain && (e.Kind() != ast.ComprehensionKind || e.AsComprehension().IterVar() != "self" && e.AsComprehension().IterVar2() != "self")
		if at, found := tree.SourceInfo().GetOffsetRange(e.ID()); found && e.AsIdent() == "self" {
			offsets = append(offsets, at.Start)
		}
	}))
	slices.Sort(offsets)
	runes := []rune(text)
	for _, at := range slices.Backward(slices.Compact(offsets)) {
		runes = slices.Replace(runes, int(at), int(at)+len("self"), []rune(value)...)
	}
	return string(runes), isPlain && !readsOldSelf(tree)
}
