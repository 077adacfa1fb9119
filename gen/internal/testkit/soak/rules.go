package soak

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apiserver/pkg/cel"
)

// A term is a value that a rule can read, where its guards hold.
type term struct {
	text   string
	guards []string
	*node
}

// A ruleWriter writes one expression.
type ruleWriter struct {
	*writer
	terms  []term
	guards []string
	loops  int
}

// rule writes a @cel attribute for a value of n.
func (w *writer) rule(n *node, at place) string {
	r := &ruleWriter{writer: w}
	r.reach(term{text: "self", node: n}, 2)
	var expr, options string
	if at.paired && w.percent(30) {
		expr, options = r.transition(n)
	} else {
		expr = r.about(pick(w.dice, r.terms), 2)
		if w.percent(35) {
			expr = fmt.Sprintf(w.oneOf("%s || %s", "%s || %s", "%s && %s", "(%s) == (%s)", "!(%s) || %s"), expr, r.about(pick(w.dice, r.terms), 1))
		}
	}
	return "@cel(" + strconv.Quote(r.guarded(expr)) + options + r.options(n) + ")"
}

// guarded leaves a few guards out, so that rules also meet fields that are absent.
func (r *ruleWriter) guarded(expr string) string {
	for _, guard := range slices.Backward(r.guards) {
		if r.percent(94) {
			expr = "!" + guard + " || " + expr
		}
	}
	return expr
}

func (r *ruleWriter) options(n *node) string {
	options := r.maybe(30, `, message="100% \"wrong\""`)
	options += r.maybe(15, `, reason="FieldValue`+r.oneOf("Forbidden", "Required", "Duplicate", "Invalid")+`"`)
	if n.sort == sortString {
		options += r.maybe(15, `, messageExpression="'not ' + self"`)
	}
	if named := filter(n.members, (*member).plain); named != nil {
		options += r.maybe(25, `, fieldPath=".`+pick(r.dice, named).name+`"`)
	}
	return options
}

// reach adds t and the fields below it to the terms.
func (r *ruleWriter) reach(t term, depth int) {
	r.terms = append(r.terms, t)
	for _, m := range t.members {
		if name, ok := cel.Escape(m.name); ok && depth > 0 && m.sort != sortHidden && !m.untyped() {
			child := term{t.text + "." + name, t.guards, m.node}
			if m.optional {
				child.guards = append(slices.Clone(t.guards), "has("+child.text+")")
			}
			r.reach(child, depth-1)
		}
	}
}

func (r *ruleWriter) use(t term) string {
	for _, guard := range t.guards {
		if !slices.Contains(r.guards, guard) {
			r.guards = append(r.guards, guard)
		}
	}
	return t.text
}

func (r *ruleWriter) transition(n *node) (expr, options string) {
	now := pick(r.dice, r.terms)
	old := "oldSelf"
	if r.minor >= 30 && r.percent(25) {
		old, options = "oldSelf.value()", ", optionalOldSelf=true"
		r.guards = append(r.guards, "oldSelf.hasValue()")
	}
	first := len(r.terms)
	r.reach(term{text: old, node: n}, 2)
	before := r.terms[first+slices.IndexFunc(r.terms, func(t term) bool { return t.text == now.text })]
	form := pick(r.dice, append([]string{"$ == @", "$ == @", "$ != @"}, transitions[now.sort]...))
	if options != "" && now.sort == sortSpan {
		form = "$ == @"
	}
	if r.percent(20) && options == "" {
		return r.about(now, 1) + " || " + r.about(before, 1), options
	}
	return strings.NewReplacer("$", r.use(now), "@", r.use(before)).Replace(form), options
}

// about writes a condition that reads t.
func (r *ruleWriter) about(t term, depth int) string {
	text := r.use(t)
	switch {
	case t.sort == sortHidden:
		return "true"
	case t.sort == sortStruct:
		return r.aboutStruct(t, depth)
	case t.element != nil && t.element.sort != sortHidden && r.loops < 2 && r.percent(60):
		return r.loop(t, depth)
	}
	forms := conditions[t.sort]
	if t.element != nil {
		forms = slices.Concat(forms, conditions[t.sort+" of "+t.element.sort], conditions[t.sort+" of "+t.element.sort])
	}
	return r.expand(r.form(forms), text, depth)
}

func (r *ruleWriter) aboutStruct(t term, depth int) string {
	inner := &ruleWriter{}
	inner.reach(t, 1)
	if len(inner.terms) == 1 {
		return t.text + " == " + t.text
	}
	a, b := pick(r.dice, inner.terms[1:]), pick(r.dice, inner.terms[1:])
	optional := t.text + ".?" + strings.TrimPrefix(a.text, t.text+".")
	switch roll := r.IntN(100); {
	case roll < 25:
		return fmt.Sprintf(r.oneOf("(has(%s) == has(%s))", "(!has(%s) || has(%s))", "!(has(%s) && !has(%s))"), a.text, b.text)
	case roll < 35:
		return "(" + optional + ".hasValue() || has(" + b.text + "))"
	case roll < 55 && literals[a.sort] != nil:
		fallback := pick(r.dice, literals[a.sort])
		if a.sort == sortString { // the server knows no bound on a string in an optional
			return r.about(term{text: fmt.Sprintf("(has(%s) ? %[1]s : %s)", a.text, fallback), node: a.node}, depth)
		} else if a.sort != sortSpan {
			return r.about(term{text: optional + ".orValue(" + fallback + ")", node: a.node}, depth)
		}
	}
	return r.about(a, depth)
}

func (r *ruleWriter) loop(t term, depth int) string {
	v, w := fmt.Sprint("v", r.loops), fmt.Sprint("w", r.loops)
	inner := &ruleWriter{writer: r.writer, terms: slices.Clone(r.terms), loops: r.loops + 1}
	variables, element := v, v
	macro := r.oneOf("%s.all(%s, %s)", "%s.all(%s, %s)", "%s.exists(%s, %s)", "!%s.exists_one(%s, %s)", "%s.filter(%s, %s).size() != 1")
	if r.minor >= 33 && r.percent(30) {
		variables, macro = w+", "+v, r.oneOf("%s.all(%s, %s)", "%s.exists(%s, %s)", "%s.transformList(%s, %s).exists(b, b)")
	} else if t.sort == sortMap {
		element = t.text + "[" + v + "]"
	} else if r.percent(15) {
		return fmt.Sprintf("%s.all(%s, %[1]s.exists_one(%[3]s, %[2]s == %[3]s))", t.text, v, w)
	}
	item := term{text: element, node: t.element}
	inner.reach(item, 1)
	return fmt.Sprintf(macro, t.text, variables, inner.guarded(inner.about(item, depth-1)))
}

// form picks one that the oldest cluster runs. "33 x" needs 1.33.
func (r *ruleWriter) form(forms []string) string {
	for {
		form := pick(r.dice, forms)
		prefix, rest, _ := strings.Cut(form, " ")
		if minor, err := strconv.Atoi(prefix); err != nil {
			return form
		} else if minor <= r.minor {
			return rest
		}
	}
}

var placeholder = regexp.MustCompile(`\$\$|\$|<[a-z]+>`)

// expand fills a form: $ is the subject, <op> a comparison, and <int> an expression of that sort.
func (r *ruleWriter) expand(form, subject string, depth int) string {
	return "(" + placeholder.ReplaceAllStringFunc(form, func(hole string) string {
		switch hole {
		case "$":
			return subject
		case "$$":
			return "$"
		case "<op>":
			return r.oneOf("<", "<=", ">", ">=", "!=", "!=")
		}
		return r.expression(sort(strings.Trim(hole, "<>")), depth-1)
	}) + ")"
}

func (r *ruleWriter) expression(s sort, depth int) string {
	terms := filter(r.terms, func(t term) bool { return t.sort == s })
	switch roll := r.IntN(100); {
	case roll < 35 && terms != nil:
		return r.use(pick(r.dice, terms))
	case roll < 60 && depth > 0 && expressions[s] != nil:
		return r.expand(r.form(expressions[s]), "", depth)
	}
	return pick(r.dice, literals[s])
}
