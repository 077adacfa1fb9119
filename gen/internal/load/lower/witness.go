package lower

import (
	"math/big"
	"regexp"
	"slices"
	"strings"

	"apigen.dev/apigen/gen/internal/model"
)

// A witness shows that an "if" can hold for a member of a union. It is a value, or none, for each field that
// the "if" speaks of. The member's other fields are taken to have some value that fits.

// maxTries bounds the values that are tried for one field of an "if".
const maxTries = 500

// A probe is a field that the premises speak of, with all that they say of it.
type probe struct {
	path  []string
	tests []*value
}

func (t taker) hasWitness() bool {
	var probes []probe
	for _, p := range t.premises {
		probes = t.addProbes(probes, p.value, t.path[:p.depth], p.isBody)
	}
	var search func(facts []*value, rest []probe) bool
	search = func(facts []*value, rest []probe) bool {
		if *t.tries--; *t.tries < 0 || t.contradicts(facts) {
			return false
		}
		if len(rest) == 0 {
			return t.isWitness(facts, probes)
		}
		return slices.ContainsFunc(t.choices(rest[0]), func(choice *value) bool { return search(append(slices.Clip(facts), choice), rest[1:]) })
	}
	return search(t.facts, probes)
}

// addProbes adds the innermost fields of v, which stands at path. It leaves out those that a body brings.
func (t taker) addProbes(probes []probe, v *value, path []string, isBody bool) []probe {
	if v = t.force(v); v.body == nil || !t.spend(&t.merging, v.pos, 1) {
		return probes
	}
	for _, lg := range v.body.logic {
		for _, branch := range lg.branches {
			probes = t.addProbes(probes, branch, path, isBody)
		}
	}
	fields := v.body.object.fieldsOrNone()
	for _, f := range fields {
		if !isBody || t.declarations(path, f.name) != nil {
			probes = t.addProbes(probes, f.declared().value, slices.Concat(path, []string{f.name}), isBody)
		}
	}
	if len(fields) > 0 || len(path) <= len(t.path) && slices.Equal(path, t.path[:len(path)]) {
		return probes
	}
	i := slices.IndexFunc(probes, func(p probe) bool { return slices.Equal(p.path, path) })
	if i < 0 {
		i, probes = len(probes), append(probes, probe{path: path})
	}
	probes[i].tests = append(probes[i].tests, v)
	return probes
}

// declarations returns the field of that name in each struct at path that surely has it.
func (t taker) declarations(path []string, name string) (fields []*field) {
	for _, v := range t.descend(t.facts, path) {
		if f := fieldOf(v.body, name); f != nil && !f.isPartial() {
			fields = append(fields, f.declared())
		}
	}
	return fields
}

// choices returns facts that each settle the field of p in a way that the member admits.
func (t taker) choices(p probe) (facts []*value) {
	pos, last := t.field.pos, len(p.path)-1
	if !slices.ContainsFunc(t.declarations(p.path[:last], p.path[last]), func(f *field) bool { return f.presence != optional || f.value.fallback != "" }) {
		facts = append(facts, below(pos, p.path[:last], required, below(pos, p.path[last:], optional, &value{pos: pos, body: bottom})))
	}
	types := t.descend(t.facts, p.path)
	values := t.valuesOf(types)
	if values == nil {
		values = guesses(slices.Concat(p.tests, types))
	}
	for _, c := range values {
		fact := below(pos, p.path, required, t.exactly(pos, c))
		if !slices.ContainsFunc(types, func(v *value) bool { return t.admits(v, c, true) != yes }) && t.meets(fact, t.facts, false) != no {
			facts = append(facts, fact)
		}
	}
	return facts
}

// guesses returns values at and around the constants in types, and a few of each kind.
func guesses(types []*value) []model.Value {
	values := []model.Value{"0", "1", "true", "false", `""`, `"a"`, "[]", "{}"}
	for _, v := range types {
		for _, e := range v.body.Enum {
			values = append(values, e.Value)
		}
		for _, b := range []*model.Bound{v.body.Min, v.body.Max} {
			for step := int64(-1); b != nil && step <= 1; step++ {
				values = append(values, model.Value(model.Decimal(new(big.Rat).Add(b.Value, big.NewRat(step, 1)))))
			}
		}
		for _, pattern := range v.body.Patterns {
			if re, err := regexp.Compile(strings.TrimPrefix(pattern, "^")); err == nil {
				prefix, _ := re.LiteralPrefix()
				values = append(values, model.ValueOf(prefix))
			}
		}
	}
	slices.Sort(values)
	return slices.DeleteFunc(slices.Compact(values), func(c model.Value) bool { return c == model.Null })
}

// isWitness reports whether the conditions hold by facts that settle the probes, and nothing else objects.
func (t taker) isWitness(facts []*value, probes []probe) bool {
	for _, p := range t.premises {
		here := t.descend(facts, t.path[:p.depth])
		if body := t.force(p.value); p.isBody && t.mayObject(body, here, probes) || !p.isBody && t.meets(p.value, here, false) != yes {
			return false
		}
	}
	for depth := range len(t.path) + 1 {
		here := t.descend(facts, t.path[:depth])
		if slices.ContainsFunc(t.descend(t.facts, t.path[:depth]), func(v *value) bool { return t.mayObject(v, here, probes) }) {
			return false
		}
	}
	return true
}

// mayObject reports whether what the struct v demands of several fields together may rule out the facts.
func (t taker) mayObject(v *value, facts []*value, probes []probe) bool {
	isProbed := func(name string) bool {
		return slices.ContainsFunc(probes, func(p probe) bool { return slices.Contains(p.path, name) })
	}
	compares := func(c model.Comparison) bool { return slices.ContainsFunc(slices.Concat(c.Left, c.Right), isProbed) }
	reads := func(r *model.Rule) bool { return slices.ContainsFunc(identifier.FindAllString(r.Expr, -1), isProbed) }
	fits := func(branch *value) answer { return t.meets(branch, facts, true) }
	b := v.body
	return slices.ContainsFunc(b.Comparisons, compares) || slices.ContainsFunc(b.Rules, reads) ||
		slices.ContainsFunc(v.siblings, func(s sibling) bool { return s.waiting == nil && compares(s.Comparison) }) ||
		slices.ContainsFunc(b.logic, func(lg logic) bool { return t.counts(lg.op, lg.branches, fits) == no }) ||
		slices.ContainsFunc(b.conditionals, func(c conditional) bool { return t.meets(c.when, facts, false) != no && fits(c.then) == no })
}

var identifier = regexp.MustCompile(`\w+`)
