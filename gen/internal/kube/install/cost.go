package install

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	crdvalidation "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/model"
)

// An overrun is a complaint about the estimated cost of rules. The server makes it at the rule, but
// the cure is nearly always a bound on a list, map or string that the rule runs in or reads.
type overrun struct {
	at *place
	// rule is an index among the rules at the place, or -1 for the sum over the kind.
	rule int
	// inMessage blames the rule's messageExpression.
	inMessage bool
	// alone is set where the rule exceeds its own budget, and does not just add to the sum.
	alone bool
}

func isOverrun(err *field.Error) bool {
	return err.Type == field.ErrorTypeForbidden && strings.Contains(err.Detail, "estimated") && strings.Contains(err.Detail, "cost")
}

func newOverrun(at *place, rule int, inRule bool, option string, err *field.Error) overrun {
	if !inRule {
		rule = -1
	}
	return overrun{at, rule, option == ".messageExpression", !strings.Contains(err.Detail, "total")}
}

// reportOverruns reports the rules that exceed their own budget or, if none does, the kind's.
func (tr *translator) reportOverruns() {
	overruns := slices.DeleteFunc(slices.Clone(tr.overruns), func(o overrun) bool { return !o.alone })
	if len(overruns) == 0 {
		// The server names a few rules that add to the sum, but picks among equals at random.
		for _, o := range tr.overruns {
			if o.rule < 0 {
				overruns = append(overruns, tr.dearest(o.at))
			}
		}
	}
	estimates := map[estimateKey]estimate{}
	blamed := map[diag.Pos]bool{}
	for _, o := range overruns {
		for _, f := range tr.explain(o, estimates) {
			if !blamed[f.Pos] {
				blamed[f.Pos] = true
				tr.findings = append(tr.findings, f)
			}
		}
	}
}

// dearest returns the rule that adds most to the sum of a kind, over all the places where it stands,
// at the place where it runs most often.
func (tr *translator) dearest(root *place) overrun {
	type share struct {
		cost, total, mostRuns float64
		runsIfUnbounded       float64
		overrun
	}
	shares := map[estimateKey]*share{}
	best := &share{total: -1}
	root.walk(func(at *place) {
		for i := range tr.rules.For(at.t) {
			key := estimateKey{t: at.t, rule: i}
			if shares[key] == nil {
				result := tr.compiler(key).compile()
				shares[key] = &share{cost: float64(result.MaxCost), runsIfUnbounded: float64(result.MaxCardinality), mostRuns: -1}
			}
			s, runs := shares[key], 1.0
			for _, outer := range enclosing(at) {
				bound := limitOf(outer.t).max
				if bound == nil {
					runs = s.runsIfUnbounded
					break
				}
				runs *= float64(*bound)
			}
			if runs > s.mostRuns {
				s.mostRuns, s.overrun = runs, overrun{at: at, rule: i}
			}
			if s.total += s.cost * runs; s.total > best.total {
				best = s
			}
		}
	})
	return best.overrun
}

func (tr *translator) explain(o overrun, estimates map[estimateKey]estimate) (findings diag.List) {
	key := estimateKey{o.at.t, o.rule, o.inMessage}
	if _, known := estimates[key]; !known {
		estimates[key] = tr.estimate(key)
	}
	around := enclosing(o.at)
	factors := slices.Concat(around, estimates[key].inputsAt(o.at))
	problem := tr.describeOverrun(o)

	unbounded := slices.DeleteFunc(slices.Clone(factors), func(at *place) bool { return limitOf(at.t).max != nil && !ignoresName(tr.cluster, at) })
	for _, at := range unbounded {
		advice := ""
		if ignoresName(tr.cluster, at) {
			advice = fmt.Sprintf(" to both metadata.name and metadata.generateName, as Kubernetes %s heeds neither alone", tr.cluster)
		} else if len(unbounded) == 1 && slices.Contains(around, at) && o.alone {
			advice = room(estimates[key].cost, around, at)
		}
		findings.Errorf(tr.position(at), "rule-cost", "%s has no bound, so %s; add %s(n)%s", at, problem, limitOf(at.t).function, advice)
	}
	switch {
	case len(unbounded) > 0:
	case len(factors) > 0:
		at := slices.MaxFunc(factors, func(a, b *place) int { return cmp.Compare(*limitOf(a.t).max, *limitOf(b.t).max) })
		limit, advice := limitOf(at.t), ""
		if slices.Contains(around, at) && o.alone {
			advice = room(estimates[key].cost, around, at)
		}
		findings.Errorf(tr.position(at), "rule-cost", "%s has a bound of %d, at which %s; lower its %s(n)%s, or simplify the rule", at, *limit.max, problem, limit.function, advice)
	default:
		findings.Errorf(tr.position(o.at, tr.rules.For(o.at.t)[o.rule].Pos), "rule-cost", "%s; simplify it, or bound what it reads with "+
			"list.MaxItems, struct.MaxFields or strings.MaxRunes", problem)
	}
	return findings
}

func (tr *translator) describeOverrun(o overrun) string {
	subject := "the rule"
	if o.inMessage {
		subject = "the messageExpression of the rule"
	}
	subject += " on " + o.at.String()
	if pos := tr.rules.For(o.at.t)[o.rule].Pos; tr.files[pos.File] {
		subject += " (" + pos.String() + ")"
	}
	if o.alone {
		return subject + " may cost more than the API server allows"
	}
	return subject + " and the others together may cost more than the API server allows"
}

// room says how large the bound of one of the collections around a rule may be.
func room(cost uint64, around []*place, at *place) string {
	n := crdvalidation.StaticEstimatedCostLimit / max(cost, 1)
	for _, other := range around {
		if other != at {
			n /= uint64(max(*limitOf(other.t).max, 1))
		}
	}
	if n == 0 || cost == 0 {
		return ""
	}
	return fmt.Sprintf(" with n at most %d", n)
}

// enclosing returns the lists and maps for each of whose elements a rule at the place runs.
func enclosing(at *place) []*place {
	var around []*place
	for at = at.parent; at != nil; at = at.parent {
		if limitOf(at.t).function != "" {
			around = append(around, at)
		}
	}
	return around
}

// A limit is the upper bound on the size of a value, and the CUE function that sets it.
type limit struct {
	function string
	max      *int64
}

// limitOf returns the zero limit for a type whose size is not the author's to bound.
func limitOf(t *model.Type) limit {
	c := t.Constraints
	switch t.Shape.(type) {
	case *model.List:
		return limit{"list.MaxItems", c.Items.Max}
	case *model.Map:
		return limit{"struct.MaxFields", c.Properties.Max}
	case model.String, model.Bytes, model.IntOrString, model.Quantity:
		if len(c.Enum) == 0 {
			return limit{"strings.MaxRunes", c.Length.Max}
		}
	}
	return limit{}
}
