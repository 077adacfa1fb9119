package install

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/google/cel-go/cel"
	crdvalidation "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/validation"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/kube/rule"
	"apigen.dev/apigen/gen/internal/model"
)

// An overrun is a rule whose estimated cost is too high. The server complains at the rule, but
// the cure is nearly always a bound on a list, map or string that the rule runs in or reads.
type overrun struct {
	at   stop
	rule *rule.Rule
	// inMessage blames the rule's messageExpression.
	inMessage bool
	// alone is set where the rule exceeds its own budget, and does not just add to the sum.
	alone bool
}

func (o overrun) expression() *cel.Ast {
	if o.inMessage {
		return o.rule.SentMessage
	}
	return o.rule.Sent
}

func (tr *translator) reportOverruns(overruns []overrun) {
	estimates := map[*cel.Ast]estimate{}
	for _, o := range overruns {
		if _, known := estimates[o.expression()]; !known {
			estimates[o.expression()] = tr.estimate(o)
		}
		for _, f := range tr.explain(o, estimates[o.expression()]) {
			if !tr.blamed[f.Pos] {
				tr.blamed[f.Pos] = true
				tr.findings = append(tr.findings, f)
			}
		}
	}
}

func (tr *translator) explain(o overrun, e estimate) (findings diag.List) {
	if b := e.blindSpot; b != nil {
		findings.Errorf(tr.position(o.at.place, o.rule.Pos), "rule-cost", "Kubernetes %s cannot estimate the cost of %s, and so refuses the rule; %s, or set kubernetes: %q in apigen.cue",
			tr.cluster, b.what, b.instead, b.until)
		return findings
	}
	around := enclosing(o.at.place)
	factors := slices.Concat(around, e.inputsAt(o.at.place))
	problem := tr.describeOverrun(o)

	unbounded := slices.DeleteFunc(slices.Clone(factors), func(at *place) bool { return limitOf(at.t).max != nil && !ignoresName(tr.cluster, at) })
	for _, at := range unbounded {
		advice := ""
		if ignoresName(tr.cluster, at) {
			advice = fmt.Sprintf(" to both metadata.name and metadata.generateName, as Kubernetes %s heeds neither alone", tr.cluster)
		} else if len(unbounded) == 1 && slices.Contains(around, at) && o.alone {
			advice = room(e.cost, around, at)
		}
		findings.Errorf(tr.position(at), "rule-cost", "%s has no bound, so %s; add %s(n)%s", at, problem, limitOf(at.t).function, advice)
	}
	switch {
	case len(unbounded) > 0:
	case len(factors) > 0:
		at := slices.MaxFunc(factors, func(a, b *place) int { return cmp.Compare(*limitOf(a.t).max, *limitOf(b.t).max) })
		limit, advice := limitOf(at.t), ""
		if slices.Contains(around, at) && o.alone {
			advice = room(e.cost, around, at)
		}
		findings.Errorf(tr.position(at), "rule-cost", "%s has a bound of %d, at which %s; lower its %s(n)%s, or simplify the rule", at, *limit.max, problem, limit.function, advice)
	default:
		findings.Errorf(tr.position(o.at.place, o.rule.Pos), "rule-cost", "%s; simplify it, or bound what it reads with "+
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
	if pos := o.rule.Pos; tr.files[pos.File] {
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
