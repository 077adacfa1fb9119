package lower

import (
	"cmp"
	"slices"
	"strings"

	"apigen.dev/apigen/gen/internal/model"
)

// A field without a default may get one in some cases:
//
//	{tls!: bool, port: int, if tls {port: *443 | int}}
//
// CUE needs no port where that default applies. So the field becomes optional, and the other cases require it.

// relaxForDefaults does that to b, which is a copy down to its list of fields. It reports whether it changed b.
func (l *Lowerer) relaxForDefaults(b *body) (changed bool) {
	ifs, unions := map[string][]conditional{}, map[string]int{}
	for _, c := range b.conditionals {
		for _, name := range l.defaulted(c.then) {
			ifs[name] = append(ifs[name], c)
		}
	}
	for i, lg := range b.logic {
		for n := 0; lg.union && n < len(lg.branches); n++ {
			for _, name := range l.defaulted(lg.branches[n]) {
				unions[name] = i
			}
		}
	}
	for i, f := range b.object.fields {
		union, inUnion := unions[f.name]
		if inUnion == (ifs[f.name] != nil) || f.presence == optional || f.embed != nil || l.force(f.value).fallback != "" || l.isTested(b, f.name) {
			continue
		}
		needed := &field{pos: f.pos, name: f.name, presence: required, value: &value{pos: f.pos, body: top}}
		if inUnion {
			b.logic[union].branches = l.requireUnlessDefaulted(b.logic[union].branches, f, needed)
		} else {
			b.conditionals = append(slices.Clip(b.conditionals), unless(ifs[f.name], structOf(f.pos, needed)))
		}
		b.object.fields[i], changed = f.with(func(f *field) { f.presence = optional }), true
	}
	return changed
}

// defaulted returns the fields that v fills in.
func (l *Lowerer) defaulted(v *value) (names []string) {
	for _, f := range objectOf(l.force(v).body).fieldsOrNone() {
		if c := l.force(f.value).fallback; f.presence == regular && c != "" && c != model.Null {
			names = append(names, f.name)
		}
	}
	return names
}

// isTested reports whether a condition or a bound in b reads the field. It would not see the default.
func (l *Lowerer) isTested(b *body, name string) bool {
	var names func(v *value) bool
	names = func(v *value) bool {
		test := v.body
		return test != nil && (test.object != nil && test.object.field(name) != nil || l.isTested(test, name) ||
			slices.ContainsFunc(test.logic, func(lg logic) bool { return slices.ContainsFunc(lg.branches, names) }))
	}
	return slices.ContainsFunc(b.conditionals, func(c conditional) bool { return names(c.when) }) ||
		slices.ContainsFunc(b.Comparisons, func(c model.Comparison) bool { return c.Left[0] == name || c.Right[0] == name })
}

func (l *Lowerer) requireUnlessDefaulted(members []*value, outer, needed *field) []*value {
	members = slices.Clone(members)
	for i, m := range members {
		switch o, own := m.body.object, m.body.object.field(needed.name); {
		case own == nil && !o.excludes(outer):
			members[i] = withFields(m, append(slices.Clip(o.fields), needed))
		case own == nil || own.presence == optional:
			members[i] = m.withBody(demanding(m.pos, m.body, []*field{needed}))
		}
	}
	return members
}

// unless returns the conditional that demands then where none of the others holds.
func unless(others []conditional, then *value) conditional {
	var when []*value
	var texts []string
	for _, c := range others {
		when, texts = append(when, c.when), append(texts, cmp.Or(c.text, "its condition"))
	}
	return conditional{
		pos: then.pos, text: "!(" + strings.Join(texts, " || ") + ")", hoisted: true,
		when: logicOf(then.pos, model.Not, logicOf(then.pos, model.AnyOf, when...)), then: then,
	}
}
