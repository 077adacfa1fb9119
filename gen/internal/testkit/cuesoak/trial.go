package cuesoak

import (
	"regexp"
	"slices"

	"apigen.dev/apigen/gen/internal/diag"
)

// A Trial is one schema before both judges.
type Trial struct {
	Schema string
	// Refusal is apigen's first error. Then there is no server to ask.
	Refusal *diag.Finding
	server  judge
	// warnings has the rules of apigen's, and untyped the fields that hold a value without a type in the CRD.
	warnings, untyped, intOrString map[string]bool
	// defaulted has the fields with a default in the CRD, and open those that keep unknown fields.
	defaulted, open map[string]bool
	// evaluators has CUE's for the schema, and for each rewriting of it.
	evaluators map[string]judge
	rewritten  map[rewriting][]string
}

type rewriting struct {
	way    *way
	schema string
}

// Try generates the CRD of a schema.
func (p Project) Try(schema string) (*Trial, error) {
	t := &Trial{
		Schema: schema, warnings: map[string]bool{}, untyped: map[string]bool{}, intOrString: map[string]bool{},
		defaulted: map[string]bool{}, open: map[string]bool{}, evaluators: map[string]judge{}, rewritten: map[rewriting][]string{},
	}
	return t, p.generate(t)
}

// Faults counts the server's reasons to refuse an object.
func (t *Trial) Faults(o Object) int { return len(t.server(o).Faults) }

func (t *Trial) evaluate(schema string, o Object) Verdict {
	if t.evaluators[schema] == nil {
		t.evaluators[schema] = evaluator(withoutUnused(schema))
	}
	return t.evaluators[schema](o)
}

// An Outcome is both verdicts on an object.
type Outcome struct {
	CUE, Server Verdict
	// Causes are the fewest without which the verdicts would agree.
	Causes []*Cause
	// Unexplained says that they differ, and for no known cause.
	Unexplained bool
}

// Admitted reports whether the server admits the object.
func (o Outcome) Admitted() bool { return o.Server.admits() }

// noVerdict matches the evaluator's own failures, and an error in a helper that is no part of the object.
var noVerdict = regexp.MustCompile(`^the evaluator panics|cycle with field|\.(#I|#P|_t)[0-9]+[.:]`)

// FailsInCUE reports whether CUE's error is about the schema, so that it has no verdict on the object.
func (t *Trial) FailsInCUE(out Outcome) bool {
	return Invalid(t.Schema) != nil || slices.ContainsFunc(out.CUE.Faults, noVerdict.MatchString)
}

// Judge asks both judges, and looks for the cause if they differ.
func (t *Trial) Judge(o Object) Outcome {
	out := Outcome{CUE: t.evaluate(t.Schema, o), Server: t.server(o)}
	if agree(o, out.CUE, out.Server) {
		return out
	}
	asked := question{schema: t.Schema, object: o}
	present := slices.DeleteFunc(slices.Clone(Causes), func(c *Cause) bool { return t.without(c, asked, out) == nil })
	for size := 1; size <= len(present); size++ {
		if out.Causes = t.explain(asked, out, present, size); out.Causes != nil {
			return out
		}
	}
	if lacksFixedField(out) {
		out.Causes = []*Cause{requiredWithoutDefault}
	}
	out.Unexplained = out.Causes == nil
	return out
}

// miswritten matches the errors of a rewriting that does not compile, and so would refuse every object.
var miswritten = regexp.MustCompile(`reference "[^"]*" not found|^expected |^missing ','`)

// settles reports whether CUE answers the question as the server did, and for a good reason.
func (t *Trial) settles(q question, out Outcome) bool {
	v := t.evaluate(q.schema, q.object)
	return agree(q.object, v, out.Server) && !slices.ContainsFunc(v.Faults, miswritten.MatchString) &&
		(q.withNulls == nil || !t.evaluate(q.schema, q.withNulls).admits())
}

// explain returns n of the causes without which CUE gives the server's verdict, or nil.
func (t *Trial) explain(q question, out Outcome, causes []*Cause, n int) []*Cause {
	if n == 0 && t.settles(q, out) {
		return []*Cause{}
	}
	for i := 0; n > 0 && i <= len(causes)-n; i++ {
		for _, next := range t.without(causes[i], q, out) {
			if rest := t.explain(next, out, causes[i+1:], n-1); rest != nil {
				return append(rest, causes[i])
			}
		}
	}
	return nil
}

// A question is what the evaluator is asked.
type question struct {
	schema string
	object Object
	// withNulls is the object before its nulls were dropped. If the schema admits that, it is nullable.
	withNulls Object
}

// without returns the question with a cause taken out, in each way. There is none if it is not in it.
func (t *Trial) without(c *Cause, q question, out Outcome) (questions []question) {
	for _, w := range c.ways {
		switch key := (rewriting{w, q.schema}); {
		case w.warning != "" && !t.warnings[w.warning], w.when != nil && !w.when(out):
		case w.settle != nil:
			if schema := w.settle(parse(q.schema), q.object); schema != q.schema {
				questions = append(questions, question{schema, q.object, q.withNulls})
			}
		case w.object != nil:
			if o := w.object(q.object, out); literal(o) != literal(q.object) {
				next := question{q.schema, o, q.withNulls}
				if w == nullsDropped {
					next.withNulls = q.object
				}
				questions = append(questions, next)
			}
		default:
			if _, done := t.rewritten[key]; !done {
				t.rewritten[key] = slices.DeleteFunc(w.schema(parse(q.schema), t), func(schema string) bool { return schema == q.schema })
			}
			for _, schema := range t.rewritten[key] {
				questions = append(questions, question{schema, q.object, q.withNulls})
			}
		}
	}
	return questions
}

var particulars = regexp.MustCompile(`"[^"]*"|\S*[0-9]\S*`)

// RefusalCause returns the refusal without the names and values of this schema.
func (t *Trial) RefusalCause() string {
	if t.Refusal == nil {
		return ""
	}
	general := []rune(particulars.ReplaceAllString(t.Refusal.Message, "…"))
	return t.Refusal.Rule + ": " + string(general[:min(len(general), 60)])
}
