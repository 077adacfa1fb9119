package rule

import (
	"github.com/google/cel-go/common/types"

	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/model/release"
)

// Translates reports whether a rule can say what c demands of a value of type t.
func Translates(t *model.Type, c *model.Constraints) bool {
	tr := &translator{cluster: release.Newest}
	tr.constraints(self(t), c)
	return tr.problem == nil
}

// types narrows an integer or string to one of the two.
func (tr *translator) types(x operand, set model.JSONTypes) []clause {
	switch both := model.JSONNumber | model.JSONString; {
	case set == 0, kindOf(x.t) == types.DynKind && set&both == both:
	case kindOf(x.t) != types.DynKind:
		tr.cannot("that a value is " + set.String())
	case set&model.JSONNumber != 0:
		return []clause{must(hasType(x, "int"), "be an integer")}
	default:
		return []clause{must(hasType(x, "string"), "be a string")}
	}
	return nil
}
