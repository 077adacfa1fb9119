package lower

import (
	"reflect"
	"slices"

	"apigen.dev/apigen/gen/internal/model"
)

// meets says whether the values that fit all of facts pass a test: all of them, none, or maybe some. Each
// of facts has a body. With declares, the test may bring fields that a member of a union lacks.
func (l *Lowerer) meets(test *value, facts []*value, declares bool) answer {
	test = l.force(test)
	b := test.body
	if b == nil || b == broken || !l.spend(&l.merging, test.pos, 1) {
		return maybe
	}
	if values := l.valuesOf(facts); len(values) > 0 {
		out := l.admits(test, values[0], true)
		for i := 1; i < len(values) && out != maybe; i++ {
			out = either(out, l.admits(test, values[i], true))
		}
		return out
	}
	out := l.meetsKeywords(test, facts)
	for _, lg := range b.logic {
		out = min(out, l.counts(lg.op, lg.branches, func(branch *value) answer { return l.meets(branch, facts, declares) }))
	}
	for _, f := range b.object.fieldsOrNone() {
		out = min(out, l.meetsField(f, facts, declares))
	}
	return out
}

// either is the answer for a value that has one of two.
func either(a, b answer) answer {
	if a != b {
		return maybe
	}
	return a
}

func (l *Lowerer) meetsField(test *field, facts []*value, declares bool) answer {
	if declares { // the type that some members give the field says nothing of the others
		facts = slices.DeleteFunc(slices.Clone(facts), func(v *value) bool {
			f := fieldOf(v.body, test.name)
			return f != nil && f.isPartial()
		})
	}
	ifAbsent, present := answerOf(test.presence == optional), false
	for _, v := range facts {
		f := fieldOf(v.body, test.name)
		isExcluded := f != nil && slices.ContainsFunc(facts, func(m *value) bool { return m.body.object != nil && m.body.object.excludes(f) })
		if isExcluded || f != nil && f.value.forbidden() {
			return ifAbsent
		}
		present = present || f != nil && f.presence != optional
	}
	own := test.declared().value
	facts = l.descend(facts, []string{test.name})
	out := l.meets(own, facts, declares)
	if l.allAdmit(facts, model.Null) {
		out = either(out, l.admits(own, model.Null, true))
	}
	if !present {
		out = either(out, ifAbsent)
	}
	return out
}

// meetsKeywords is meets for all of a test but its logic and its fields, and for values other than null.
func (l *Lowerer) meetsKeywords(test *value, facts []*value) answer {
	b, k := test.body, kindAny
	for _, v := range facts {
		k &= v.body.kinds.class()
	}
	both := k & b.kinds.class()
	if both == 0 || b.Enum != nil && !slices.ContainsFunc(b.Enum, func(e model.EnumValue) bool { return l.allAdmit(facts, e.Value) }) {
		return no
	}
	implied := b.IsZero()
	for _, v := range facts {
		merged := v.body.Constraints
		problem := mergeConstraints(&merged, &b.Constraints)
		if problem != "" && b.Format == "" && slices.Contains([]kinds{kindInt, kindNumber, kindString, kindList, kindStruct}, both) {
			return no
		}
		implied = implied || problem == "" && reflect.DeepEqual(merged, v.body.Constraints)
		for _, lg := range v.body.logic {
			if k&kindStruct == 0 && l.counts(lg.op, lg.branches, func(branch *value) answer { return l.meets(branch, []*value{test}, false) }) == no {
				return no
			}
		}
	}
	isPlain := len(b.conditionals)+len(b.ranges)+len(b.forms) == 0 && b.item == nil && (b.object == nil || b.object.elem == nil && !b.object.closed)
	if implied && isPlain && both == k && !slices.ContainsFunc(b.excluded, func(c model.Value) bool { return c != model.Null && l.allAdmit(facts, c) }) {
		return yes
	}
	return maybe
}

func (l *Lowerer) allAdmit(facts []*value, c model.Value) bool {
	return !slices.ContainsFunc(facts, func(v *value) bool { return l.admits(v, c, true) == no })
}

// valuesOf lists the values other than null that may fit all of facts. It is nil unless one is an enum or a bool.
func (l *Lowerer) valuesOf(facts []*value) []model.Value {
	for _, v := range slices.Backward(facts) {
		enum := v.body.Enum
		if enum == nil && v.body.kinds == kindBool {
			enum = []model.EnumValue{{Value: "false"}, {Value: "true"}}
		}
		if enum == nil {
			continue
		}
		values := []model.Value{}
		for _, e := range enum {
			if e.Value != model.Null && l.allAdmit(facts, e.Value) {
				values = append(values, e.Value)
			}
		}
		return values
	}
	return nil
}

// descend returns what facts say of the value at a path, as their authors wrote it.
func (l *Lowerer) descend(facts []*value, path []string) []*value {
	for _, step := range path {
		var next []*value
		for _, v := range facts {
			var part *value
			if f := fieldOf(v.body, step); f != nil {
				part = f.declared().value
			} else if step == eachItem {
				part = v.body.item
			}
			if part != nil && l.force(part).body != nil {
				next = append(next, l.force(part))
			}
		}
		facts = next
	}
	return facts
}
