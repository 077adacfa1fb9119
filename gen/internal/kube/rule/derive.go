package rule

import (
	"slices"
	"strings"
	"sync"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/model/release"
)

// A deriver writes the rules that constraints stand for.
type deriver struct {
	cluster  release.Release
	findings diag.List
	// frozen remembers the first immutable field at or below a shape.
	frozen map[model.Shape]*model.Field
	drifts map[model.Identity]drift
	copies func() map[model.Shape]float64
}

func newDeriver(api *model.API) *deriver {
	return &deriver{
		cluster: api.Settings.Kubernetes, frozen: map[model.Shape]*model.Field{}, drifts: map[model.Identity]drift{},
		copies: sync.OnceValue(func() map[model.Shape]float64 { return copiesOf(api) }),
	}
}

// rules returns all rules at t, yet to be checked.
func (d *deriver) rules(t *model.Type) []*Rule {
	derived := slices.Concat(d.ranges(t), d.bounds(t), d.comparisons(t), d.conditionals(t), d.mapKeys(t), d.immutables(t))
	slices.SortStableFunc(derived, func(a, b *Rule) int { return a.Pos.Compare(b.Pos) })

	// The author's rules keep their order, even where embedding draws them from several files.
	var rules []*Rule
	for _, m := range t.Constraints.Rules {
		for len(derived) > 0 && derived[0].Pos.Compare(m.Pos) < 0 {
			rules, derived = append(rules, derived[0]), derived[1:]
		}
		rules = append(rules, authored(m))
	}
	return append(rules, derived...)
}

// lower runs a translation that belongs to the constraint at pos, and makes a rule of each clause.
func (d *deriver) lower(pos diag.Pos, origin Origin, translate func(*translator) []clause) []*Rule {
	tr := &translator{cluster: d.cluster}
	clauses := translate(tr)
	if tr.problem != nil {
		d.findings.Errorf(pos, tr.problem.rule, "%s", tr.problem.message)
		return nil
	}
	var rules []*Rule
	for _, c := range clauses {
		r := &Rule{Pos: pos, Origin: origin, Expr: c.test.text, Message: c.sentence()}
		r.CRD = apiextensionsv1.ValidationRule{Rule: r.Expr, Message: r.Message, FieldPath: fieldPath(c.path)}
		if c.reason != "" {
			r.CRD.Reason = new(c.reason)
		}
		rules = append(rules, r)
	}
	return rules
}

func fieldPath(names []string) string {
	var path strings.Builder
	for _, name := range names {
		if strings.Contains(name, ".") {
			path.WriteString("['" + name + "']")
		} else {
			path.WriteString("." + name)
		}
	}
	return path.String()
}

func self(t *model.Type) operand { return operand{text: "self", t: t} }

func (d *deriver) ranges(t *model.Type) []*Rule {
	var pos diag.Pos
	switch r := t.Constraints.Range.(type) {
	case *model.ValueRange:
		pos = r.Pos
	case *model.VersionRange:
		pos = r.Pos
	default:
		return nil
	}
	rules := d.lower(pos, FromRange, func(tr *translator) []clause { return tr.inRange(self(t), t.Constraints.Range) })
	if t.Scalar().Row().LongUnits {
		for _, r := range rules {
			r.CRD.Rule = strings.ReplaceAll(r.Expr, "duration(self)", promDuration("self"))
		}
	}
	return rules
}

// bounds covers the bounds on integers that a schema keyword would round.
func (d *deriver) bounds(t *model.Type) []*Rule {
	if _, isFloat := t.Shape.(model.Number); isFloat {
		return nil
	}
	var rules []*Rule
	for _, c := range []model.Constraints{{Min: t.Constraints.Min}, {Max: t.Constraints.Max}} {
		for _, b := range []*model.Bound{c.Min, c.Max} {
			if b != nil && !b.Exact() {
				rules = append(rules, d.lower(b.Pos, FromBound, func(tr *translator) []clause { return tr.numbers(self(t), &c) })...)
			}
		}
	}
	return rules
}

func (d *deriver) comparisons(t *model.Type) []*Rule {
	var rules []*Rule
	for _, c := range t.Constraints.Comparisons {
		rules = append(rules, d.lower(c.Pos, FromComparison, func(tr *translator) []clause { return tr.comparison(self(t), c) })...)
	}
	return rules
}

func (d *deriver) conditionals(t *model.Type) []*Rule {
	var rules []*Rule
	for _, c := range t.Constraints.Conditionals {
		rules = append(rules, d.lower(c.Pos, FromConditional, func(tr *translator) []clause { return tr.conditional(self(t), c) })...)
	}
	return rules
}

func (d *deriver) mapKeys(t *model.Type) []*Rule {
	m, ok := t.Shape.(*model.Map)
	if !ok {
		return nil
	}
	return d.lower(m.Key.Pos, FromMapKey, func(tr *translator) []clause {
		key := operand{text: "key", t: unconstrained(m.Key.Shape)}
		clauses := tr.constraints(key, m.Key.Constraints)
		for i, c := range clauses {
			clauses[i] = clause{test: all("self", "key", c.test), subject: "each key", demand: c.demand}
		}
		for _, r := range m.Key.Constraints.Rules {
			clauses = append(clauses, tr.keyRule(r))
		}
		if len(clauses) > 0 && !Visible(t) {
			tr.failf("cel-untyped", "only a rule can constrain keys, and the API server runs none on a map of any JSON (_); give the values a type, or {...} for objects")
		}
		return clauses
	})
}

// keyRule applies an author's rule to each key, under the name that the rule has for it.
func (tr *translator) keyRule(r *model.Rule) clause {
	if ReadsOldSelf(r.Expr) || r.MessageExpression != "" || r.ServerOnly {
		tr.failf("cel-option", "a rule on the keys of a map cannot have oldSelf, messageExpression or serverOnly; put it on the map, as self.all(key, …)")
	}
	text := r.Expr
	if strings.Contains(text, "//") {
		text += "\n" // ends a comment
	}
	return clause{
		test:    all("self", "self", term{text: text}),
		subject: "a key is invalid:", demand: oneLine(authored(r).Message),
		reason: apiextensionsv1.FieldValueErrorReason(r.Reason),
	}
}

func oneLine(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = strings.TrimSpace(line)
	}
	return strings.Join(lines, " ")
}
