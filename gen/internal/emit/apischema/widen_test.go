package apischema

import (
	"testing"

	"apigen.dev/apigen/gen/internal/model"
)

// To a validator that ignores formats, every string is in both.
func TestNoFormatDecidesAChoice(t *testing.T) {
	formats := []*model.Constraints{{Format: "ipv4"}, {Format: "ipv6"}}
	address := Plain(model.String{}, "")
	address.Constraints.Logic = []model.Logic{{Op: model.OneOf, Branches: formats}, {Op: model.Not, Branches: formats[:1]}}
	_, checks := NewTranslator(OpenAPI).Node(address)
	if len(checks) != 1 || len(checks[0].Then.AnyOf) != 2 {
		t.Errorf("got %s, want one anyOf", model.ValueOf(checks))
	}
}

func TestPatternThatIsLeftOutWarns(t *testing.T) {
	lines := Plain(model.String{}, "")
	lines.Constraints.Patterns = []string{`(?m)a$\n^b`, `\d`}
	tr := NewTranslator(Draft7)
	if schema, _ := tr.Node(lines); schema.Pattern != "[0-9]" {
		t.Errorf("pattern %#q, want the second", schema.Pattern)
	}
	if len(tr.Findings) != 1 || tr.Findings[0].Rule != "pattern-not-portable" || tr.Findings.Failed() {
		t.Errorf("got %v, want one warning", tr.Findings)
	}
}
