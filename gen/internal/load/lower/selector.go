package lower

import (
	"fmt"
	"slices"
	"strings"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/model"
)

// A selector tells the members of a union apart: by the value of a tag, or without one by which of
// their keys is set. Every valid value meets exactly one case.
type selector struct {
	pos   diag.Pos
	tag   string
	cases []selection
}

// A selection is one case, with the members that it leaves open.
type selection struct {
	members []int
	values  []model.EnumValue
	// key is a field that the member requires and all others forbid.
	key string
	// absent means that the case also holds without the tag, or with none of the keys.
	absent bool
}

// byTag returns the selector whose tag tells most members apart, or nil.
func (b brancher) byTag(ch choice, members []*value, owners map[string][]int) (best *selector) {
	var tried []string
	for _, m := range members[:min(2, len(members))] {
		for _, f := range m.body.object.fields {
			if slices.Contains(tried, f.name) || slices.Contains(ch.decided, f.name) || b.tagValues(ch, f) == nil {
				continue
			}
			tried = append(tried, f.name)
			s := b.withTag(ch, f.name, members, owners)
			if s != nil && (best == nil || len(s.cases) > len(best.cases)) {
				best = s
			}
		}
	}
	return best
}

// tagValues returns the values of a member's field, or nil if it cannot be a tag.
func (b brancher) tagValues(ch choice, f *field) []model.EnumValue {
	v := b.resolved(f.declared().value)
	if v.body.Enum == nil || v.body.kinds&(kindBool|kindInt|kindString) != v.body.kinds || v.nullable ||
		ch.outer[f.name] == nil || lacks(ch.t, f.name) || isNullable(ch.t, f.name) || len(v.body.Rules)+len(v.body.ranges) > 0 {
		return nil
	}
	return slices.DeleteFunc(admittedValues(v.body), func(e model.EnumValue) bool { return b.admits(v, e.Value, true) == no })
}

// withTag returns nil unless members that share a value of the tag share all of them.
func (b brancher) withTag(ch choice, tag string, members []*value, owners map[string][]int) *selector {
	s, t := &selector{pos: ch.pos, tag: tag}, b.fieldType(ch.pos, ch.t, tag)
	byValues, taken, declared := map[string]int{}, map[model.Value]bool{}, 0
	for i, m := range members {
		one := selection{members: []int{i}, absent: true}
		if f := m.body.object.field(tag); f != nil && !f.value.forbidden() {
			if one.values = b.tagValues(ch, f); one.values == nil {
				return nil
			}
			one.values = slices.DeleteFunc(one.values, func(e model.EnumValue) bool { return t.Check(e.Value) != nil })
			one.absent, declared = !isRequired(f, f.value), declared+1
		} else if owners[tag] == nil || slices.Contains(owners[tag], i) {
			return nil
		}
		if one.absent = one.absent && t.Default == ""; !one.absent && len(one.values) == 0 {
			continue // "&" has ruled the member out
		}
		all := one.choices()
		key := fmt.Sprint(all)
		if n, seen := byValues[key]; seen {
			s.cases[n].members = append(s.cases[n].members, i)
			continue
		}
		for _, v := range all {
			if taken[v] {
				return nil
			}
			taken[v] = true
		}
		byValues[key], s.cases = len(s.cases), append(s.cases, one)
	}
	if declared < 2 || len(s.cases) == 0 || len(s.cases[0].members) == len(members) {
		return nil
	}
	return s
}

// choices returns the values in order, with "" for absent.
func (one selection) choices() (all []model.Value) {
	for _, e := range one.values {
		all = append(all, e.Value)
	}
	if one.absent {
		all = append(all, "")
	}
	slices.Sort(all)
	return all
}

// byKeys returns nil unless all members, or all but one, have a key.
func (b brancher) byKeys(ch choice, members []*value, owners map[string][]int) *selector {
	s, keyless := &selector{pos: ch.pos}, 0
	for i, m := range members {
		one := selection{members: []int{i}}
		if n := slices.IndexFunc(m.body.object.fields, func(f *field) bool {
			return isRequired(f, f.value) && len(owners[f.name]) == 1 && !isNullable(ch.t, f.name)
		}); n >= 0 {
			one.key = m.body.object.fields[n].name
		} else {
			one.absent, keyless = true, keyless+1
		}
		s.cases = append(s.cases, one)
	}
	if keyless > 1 || len(members) < 2 {
		return nil
	}
	return s
}

// A fieldGroup is the fields that the same cases admit.
type fieldGroup struct {
	cases []int
	names []string
}

// sort returns the fields that each case admits, and in groups those that some case has to forbid.
func (s *selector) sort(fields []*field, owners map[string][]int) (admitted [][]*field, groups []fieldGroup) {
	caseOf, index := map[int]int{}, map[string]int{}
	for n, one := range s.cases {
		for _, i := range one.members {
			caseOf[i] = n
		}
	}
	admitted = make([][]*field, len(s.cases))
	for _, f := range fields {
		var cases []int
		for _, i := range owners[f.name] {
			if n, possible := caseOf[i]; possible {
				cases = append(cases, n)
			}
		}
		slices.Sort(cases)
		cases = slices.Compact(cases)
		for _, n := range cases {
			admitted[n] = append(admitted[n], f)
		}
		if key := fmt.Sprint(cases); len(cases) < len(s.cases) && !s.selects(f.name, cases) {
			if _, seen := index[key]; !seen {
				index[key], groups = len(groups), append(groups, fieldGroup{cases: cases})
			}
			groups[index[key]].names = append(groups[index[key]].names, f.name)
		}
	}
	return admitted, groups
}

// selects reports whether the field is what selects the given cases, so that the others need not forbid it.
func (s *selector) selects(name string, cases []int) bool {
	return name == s.tag && name != "" || len(cases) == 1 && s.cases[cases[0]].key == name && name != ""
}

// among returns the test for the given cases, and its words.
func (s *selector) among(cases []int) (*model.Constraints, string) {
	var words []string
	var keys []*model.Constraints
	enum, absent := &model.Constraints{}, false
	for _, n := range cases {
		one := s.cases[n]
		if absent = absent || one.absent; one.key != "" {
			words, keys = append(words, one.key), append(keys, &model.Constraints{Required: []string{one.key}})
		}
		for _, e := range one.values {
			words, enum.Enum = append(words, string(e.Value)), append(enum.Enum, model.EnumValue{Value: e.Value})
		}
	}
	switch {
	case s.tag == "" && absent:
		return s.otherThan(s.rest(cases))
	case s.tag == "":
		return anyOf(s.pos, keys), model.Series(words, "or") + " is set"
	case enum.Enum == nil:
		return negation(s.pos, &model.Constraints{Required: []string{s.tag}}), s.tag + " is not set"
	case absent:
		words = append(words, "not set")
	}
	return atPath([]string{s.tag}, enum, !absent), s.tag + " is " + model.Series(words, "or")
}

// otherThan returns the test for all cases but the given ones. It names whichever are fewer.
func (s *selector) otherThan(cases []int) (*model.Constraints, string) {
	const few = 3
	if len(cases) == 0 || slices.ContainsFunc(cases, func(n int) bool { return s.cases[n].absent }) {
		return s.among(s.rest(cases))
	}
	if s.tag != "" && len(s.cases)-len(cases) <= max(few, len(cases)) {
		return s.among(s.rest(cases))
	}
	test, text := s.among(cases)
	if subject, words, _ := strings.Cut(text, " is "); s.tag != "" {
		text = s.tag + " is not " + strings.TrimPrefix(text, s.tag+" is ")
	} else if len(cases) == 1 {
		text = subject + " is not " + words
	} else {
		text = "none of " + strings.Replace(subject, " or ", " and ", 1) + " is " + words
	}
	return negation(s.pos, test), text
}

// rest returns the cases that are not among the given ones, which are in order.
func (s *selector) rest(cases []int) (others []int) {
	for n := range s.cases {
		if _, found := slices.BinarySearch(cases, n); !found {
			others = append(others, n)
		}
	}
	return others
}
