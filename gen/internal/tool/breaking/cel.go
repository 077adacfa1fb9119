package breaking

import (
	"slices"

	"github.com/google/cel-go/common"
	"github.com/google/cel-go/parser"

	"apigen.dev/apigen/gen/internal/kube/rule"
	"apigen.dev/apigen/gen/internal/model"
)

// celChanges reports each rule that the old type lacks. What a rule means is not decided, so a
// changed one is a new one. Its message may change freely.
func celChanges(old, now *model.Type) (changes []change) {
	for _, r := range now.Constraints.Rules {
		rivals := slices.DeleteFunc(slices.Clone(old.Constraints.Rules), func(o *model.Rule) bool { return runsOnCreate(o) != runsOnCreate(r) })
		if slices.ContainsFunc(rivals, func(o *model.Rule) bool { return o.Expr == r.Expr }) {
			continue
		}
		text := normalize(r.Expr)
		if slices.ContainsFunc(rivals, func(o *model.Rule) bool { return normalize(o.Expr) == text }) {
			continue
		}
		added := ruleAdded
		if rule.ReadsOldSelf(r.Expr) && !runsOnCreate(r) {
			added = updateRuleAdded
		}
		changes = append(changes, added.saying("the rule %s is new or changed", quote(text)).about(digest(text)).locatedAt(r.Pos))
	}
	return changes
}

// runsOnCreate reports whether the rule runs without an old value even if it reads one.
func runsOnCreate(r *model.Rule) bool { return r.OptionalOldSelf != nil && *r.OptionalOldSelf }

// normalize prints an expression from its syntax tree, which has no spacing, comments, choice of
// quotes or needless parentheses.
func normalize(expr string) string {
	p, err := parser.NewParser(parser.EnableOptionalSyntax(true), parser.EnableIdentEscapeSyntax(true))
	if err != nil {
		return expr
	}
	tree, issues := p.Parse(common.NewTextSource(expr))
	if len(issues.GetErrors()) > 0 {
		return expr
	}
	text, err := parser.Unparse(tree.Expr(), tree.SourceInfo(), parser.WrapOnOperators())
	if err != nil {
		return expr
	}
	return text
}
