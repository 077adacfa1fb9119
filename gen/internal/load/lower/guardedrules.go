package lower

import (
	"slices"

	"apigen.dev/apigen/gen/internal/kube/rule"
	"apigen.dev/apigen/gen/internal/model"
)

// keepRules makes the author's rules in a member, or under an "if", rules of the struct that hold
// only there. c is what else the branch demands of the value.
func (b brancher) keepRules(rules []*model.Rule, c *model.Constraints) {
	// The rule may rely on the fields that its struct requires, whose absence has an error of its own.
	there := atPath(b.path, &model.Constraints{Required: c.Required, Types: c.Types}, true)
	for _, r := range rules {
		if guarded := rule.Guarded(b.owner, allOf(append(slices.Clip(b.when), there)), b.path, r); guarded != nil {
			b.rules = append(b.rules, guarded)
		} else {
			b.found.Errorf(r.Pos, "unsupported", "this rule reads oldSelf, or lies where no rule can test which alternative holds; put it on the struct around the alternatives")
		}
	}
}
