package rule

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apiservercel "k8s.io/apiserver/pkg/cel"

	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/model/release"
)

// A translator says in CEL and in words what constraints demand.
type translator struct {
	cluster release.Release
	// problem is the first thing that CEL could not say.
	problem *problem
	// given are the tests that earlier operands of && have made. Only a terse translator keeps them.
	given []term
	terse bool
}

func (tr *translator) failf(rule, format string, args ...any) {
	tr.problem = cmp.Or(tr.problem, problemf(rule, format, args...))
}

func (tr *translator) cannot(what string) {
	tr.failf("cel-untranslatable", "this constraint becomes a CEL rule, which cannot check %s; state that part unconditionally on a field, or write a @cel rule", what)
}

// An operand is a value that is there, and how a rule names it.
type operand struct {
	text string
	t    *model.Type
	// depth counts the loops around it, whose variables need different names.
	depth int
}

func (o operand) variable(name string) string {
	if o.depth == 0 {
		return name
	}
	return fmt.Sprint(name, o.depth+1)
}

// A clause is one demand, which becomes one rule so that its message can be precise.
type clause struct {
	test term
	// path leads to the field that the message is about.
	path []string
	// subject is what the message is about, where that is not self. demand is the rest.
	subject, demand string
	reason          apiextensionsv1.FieldValueErrorReason
	// excused holds the two sides of a test that unless has made.
	excused *excusedTest
	// message, if set, is the author's, and replaces the sentence.
	message string
}

type excusedTest struct{ excuse, test term }

func (c clause) sentence() string {
	return cmp.Or(c.message, strings.TrimSpace(c.subject+" "+c.demand))
}

func must(test term, format string, args ...any) clause {
	return clause{test: test, demand: "must " + fmt.Sprintf(format, args...)}
}

// conjunction does not ask again for a field that an earlier clause demands.
func conjunction(clauses []clause) term {
	terms := make([]term, len(clauses))
	for i, c := range clauses {
		terms[i] = c.test
		if c.excused != nil && slices.ContainsFunc(terms[:i], func(earlier term) bool { return not(earlier) == c.excused.excuse }) {
			terms[i] = c.excused.test
		}
	}
	return and(terms...)
}

// unless makes each clause hold where the excuse does.
func unless(excuse term, clauses []clause) []clause {
	for i := range clauses {
		clauses[i].excused = &excusedTest{excuse, clauses[i].test}
		clauses[i].test = or(excuse, clauses[i].test)
	}
	return slices.DeleteFunc(clauses, func(c clause) bool { return c.test == always })
}

// constraints returns what c demands of x. As in a schema, a keyword for another JSON type demands
// nothing.
func (tr *translator) constraints(x operand, c *model.Constraints) []clause {
	if c == nil {
		return nil
	}
	if c.Format != "" && c.Format != x.t.Constraints.Format {
		tr.cannot(fmt.Sprintf("the format %q", c.Format))
	}
	clauses := slices.Concat(tr.types(x, c.Types), tr.enum(x, c.Enum), tr.numbers(x, c), tr.strings(x, c), tr.inRange(x, c.Range), tr.collections(x, c), tr.fields(x, c))
	for _, logic := range c.Logic {
		clauses = append(clauses, tr.logic(x, logic)...)
	}
	for _, comparison := range c.Comparisons {
		clauses = append(clauses, tr.comparison(x, comparison)...)
	}
	for _, conditional := range c.Conditionals {
		clauses = append(clauses, tr.conditional(x, conditional)...)
	}
	return clauses
}

// conditional gives, for `if mode == "Remote" {url!: _}`:
//
//	self.mode != 'Remote' || has(self.url)
func (tr *translator) conditional(x operand, c model.Conditional) []clause {
	defer func(was bool) { tr.terse = was }(tr.terse)
	tr.terse = c.Message != ""
	clauses := unless(not(conjunction(tr.constraints(x, c.If))), tr.constraints(x, c.Then))
	for i := range clauses {
		if clauses[i].message = cmp.Or(clauses[i].message, c.Message); c.Text != "" {
			clauses[i].demand += " " + When(oneLine(c.Text))
		}
		if c.Message != "" {
			clauses[i].reason = ""
		}
	}
	return clauses
}

// field returns a field of x and the test for its presence. A field that the type lacks, as in a
// channel without its gate, is never there.
func (tr *translator) field(x operand, name string) (operand, term) {
	var f *model.Field
	switch s := x.t.Shape.(type) {
	case *model.Struct:
		f = s.Field(name)
		if f == nil && s.Open || s.Meta && Select(x.t, name) == nil {
			tr.cannot(fmt.Sprintf("the field %q, which the schema does not declare", name))
		}
	case *model.Map:
		return operand{x.text + "[" + quote(name) + "]", s.Value, x.depth}, relation(quote(name), "in", x.text)
	case model.Any:
		tr.cannot(fmt.Sprintf("the field %q, which the schema does not declare", name))
	}
	if f == nil {
		return x, never
	}
	escaped, ok := apiservercel.Escape(name)
	switch {
	case !ok:
		tr.failf("cel-field", "this constraint becomes a CEL rule, which cannot name the field %q; use only ASCII letters, digits and _ . - / in its name, and no digit first", name)
	case !Visible(f.Type):
		tr.failf("cel-untyped", "this constraint becomes a CEL rule, which cannot see the field %q, since it holds JSON of any type (_); give it a type, or {...} for an object", name)
	}
	member := operand{x.text + "." + escaped, f.Type, x.depth}
	if present := callf("has(%s)", member.text); !AlwaysSet(f) && !slices.Contains(tr.given, present) {
		return member, present
	}
	return member, always
}

// AlwaysSet reports whether a field is there whenever rules run. To them a null field is absent, and
// a required one may be missing from an object that was stored before it became so.
func AlwaysSet(f *model.Field) bool {
	return f.Type.Default != "" && !f.Type.Nullable && f.Gate == ""
}

func (tr *translator) fields(x operand, c *model.Constraints) []clause {
	var clauses []clause
	for _, name := range c.Required {
		if _, present := tr.field(x, name); present != always {
			clauses = append(clauses, about(x, name, clause{test: present, demand: "is required", reason: apiextensionsv1.FieldValueRequired}))
		}
	}
	for _, f := range c.Fields {
		member, present := tr.field(x, f.Name)
		if present == never {
			continue
		}
		for _, inner := range unless(not(present), tr.constraints(member, f.Constraints)) {
			clauses = append(clauses, about(x, f.Name, inner))
		}
	}
	return clauses
}

// about restates a clause on a field of x as one on x.
func about(x operand, name string, c clause) clause {
	switch {
	case c.subject == "":
		c.subject = name
	case len(c.path) > 0:
		c.subject = name + "." + c.subject
	default:
		c.subject += " of " + name
	}
	c.path = append([]string{name}, c.path...)
	if s, ok := x.t.Shape.(*model.Struct); !ok || s.Field(name) == nil {
		c.path = nil
	}
	return c
}

func (tr *translator) collections(x operand, c *model.Constraints) []clause {
	switch s := x.t.Shape.(type) {
	case *model.List:
		clauses := sizes(x, c.Items, "item", "items")
		item := operand{x.variable("item"), s.Item, x.depth + 1}
		for _, inner := range unless(isNull(item), tr.constraints(item, c.Item)) {
			subject := "each item"
			if inner.subject != "" {
				subject = inner.subject + " in each item"
			}
			clauses = append(clauses, clause{test: all(x.text, item.text, inner.test), subject: subject, demand: inner.demand, message: inner.message})
		}
		return clauses
	case *model.Map:
		return sizes(x, c.Properties, "entry", "entries")
	case *model.Struct, model.Any:
		return sizes(operand{text: "dyn(" + x.text + ")"}, c.Properties, "field", "fields")
	}
	return nil
}

// isNull tests an item or map value, which unlike a field is there even when it is null.
func isNull(x operand) term {
	if !x.t.Nullable {
		return never
	}
	return relation("dyn("+x.text+")", "==", "null")
}

func sizes(x operand, count model.Count, one, many string) []clause {
	var clauses []clause
	limit := func(n *int64, op, words string) {
		if n == nil {
			return
		}
		unit := many
		if *n == 1 {
			unit = one
		}
		clauses = append(clauses, must(relation("size("+x.text+")", op, fmt.Sprint(*n)), "have %s %d %s", words, *n, unit))
	}
	limit(count.Min, ">=", "at least")
	limit(count.Max, "<=", "at most")
	return clauses
}

func (tr *translator) logic(x operand, logic model.Logic) []clause {
	var flat []clause
	var tests []term
	var texts []string
	defer func(n int) { tr.given = tr.given[:n] }(len(tr.given))
	for _, branch := range logic.Branches {
		clauses := tr.constraints(x, branch)
		for i := 0; i < len(clauses) && tr.terse && logic.Op == model.AllOf; i++ {
			tr.given = append(tr.given, clauses[i].test)
		}
		flat, tests, texts = append(flat, clauses...), append(tests, conjunction(clauses)), append(texts, describe(clauses))
	}
	switch logic.Op {
	case model.AnyOf:
		return unless(never, []clause{must(or(tests...), "meet one of these: %s", strings.Join(texts, "; "))})
	case model.OneOf:
		counts := make([]string, len(tests))
		for i, t := range tests {
			counts[i] = "(" + t.text + " ? 1 : 0)"
		}
		return []clause{must(relation(strings.Join(counts, " + "), "==", "1"), "meet exactly one of these: %s", strings.Join(texts, "; "))}
	case model.Not:
		return unless(never, []clause{negate(flat)})
	}
	return flat
}

func negate(clauses []clause) clause {
	test := not(conjunction(clauses))
	if len(clauses) == 0 {
		return clause{test: test, demand: "must not be set", reason: apiextensionsv1.FieldValueForbidden}
	}
	c := clauses[0]
	c.excused = nil
	demand, simple := strings.CutPrefix(c.demand, "must ")
	switch {
	case len(clauses) == 1 && c.demand == "is required":
		c.test, c.demand, c.reason = test, "must not be set", apiextensionsv1.FieldValueForbidden
	case len(clauses) == 1 && simple && c.subject == "":
		c.test, c.demand = test, strings.Replace("must not "+demand, "not not ", "", 1)
	default:
		c = must(test, "not meet this: %s", describe(clauses))
	}
	return c
}

func describe(clauses []clause) string {
	texts := make([]string, len(clauses))
	for i, c := range clauses {
		texts[i] = c.sentence()
	}
	return cmp.Or(strings.Join(texts, " and "), "anything")
}
