package rule

import (
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/model"
)

// immutables keeps immutable fields from changing or going away. The server runs a rule with
// oldSelf only where both values are there, so each struct guards its own fields, and each struct,
// map and list around it guards the removal of its members.
func (d *deriver) immutables(t *model.Type) []*Rule {
	frozen := d.firstFrozen(t)
	if frozen == nil {
		return nil
	}
	was := operand{text: "oldSelf", t: t}
	lower := func(pos diag.Pos, guard func(*translator) clause) []*Rule {
		return d.lower(pos, FromImmutable, func(tr *translator) []clause {
			c := guard(tr)
			c.reason = apiextensionsv1.FieldValueForbidden
			return unless(never, []clause{c})
		})
	}
	var rules []*Rule
	switch s := t.Shape.(type) {
	case *model.Struct:
		for _, f := range s.Fields {
			if f.Immutable {
				rules = append(rules, lower(f.Pos, func(tr *translator) clause { return d.unchanged(tr, was, f) })...)
			} else if d.firstFrozen(f.Type) != nil && !AlwaysSet(f) && (!f.Required || f.Type.Nullable) {
				rules = append(rules, lower(f.Pos, func(tr *translator) clause { return d.keepsField(tr, was, f) })...)
			}
		}
	case *model.Map:
		rules = lower(t.Pos, func(tr *translator) clause { return d.keepsEntries(tr, s) })
	case *model.List:
		if s.ListType != model.ListMap {
			d.findings.Errorf(frozen.Pos, "uncorrelatable", "%q is @immutable, but lies in the list at %s, whose old and new items the API server cannot pair; give that list @listType(map, key), or make the whole list immutable instead", frozen.Name, t.Pos)
			return nil
		}
		rules = lower(t.Pos, func(tr *translator) clause { return d.keepsItems(tr, s) })
	}
	return rules
}

// warnOfLimits reports what the rule of an immutable field gets wrong. missed is what it compares by spelling.
func (d *deriver) warnOfLimits(f *model.Field, missed part) {
	drift := d.driftOf(f.Type)
	if p := drift.unreadable; p.what != "" {
		d.findings.Warnf(f.Pos, "immutable-bytes", "the API server's rules cannot read base64 that has + or /, so it will refuse every update of an object with those in %s; declare that field as a string instead", p.of(f.Name))
	}
	if p := drift.open; p.what != "" {
		d.findings.Warnf(f.Pos, "immutable-open", "the API server's rules cannot see the names of unknown fields, so an update may put one in place of another in %s; declare its fields, or make it a map such as {[string]: string}", p.of(f.Name))
	}
	if missed.what != "" {
		d.findings.Warnf(f.Pos, "immutable-spelling", "a Go client writes %s back in a form of its own, and the API server will refuse that update, since no rule that it can afford compares all of %q by value; give the lists, maps and strings in and around it small limits, or put @immutable on single fields", missed.of(f.Name), f.Name)
	}
}

// firstFrozen returns an immutable field below t, or nil.
func (d *deriver) firstFrozen(t *model.Type) *model.Field {
	first, known := d.frozen[t.Shape]
	if known {
		return first
	}
	if s, ok := t.Shape.(*model.Struct); ok {
		for _, f := range s.Fields {
			if f.Immutable && first == nil {
				first = f
			}
		}
	}
	for child := range t.Children() {
		if first == nil {
			first = d.firstFrozen(child)
		}
	}
	d.frozen[t.Shape] = first
	return first
}

// unchanged gives:
//
//	!has(oldSelf.id) || has(self.id) && self.id == oldSelf.id
func (d *deriver) unchanged(tr *translator, was operand, f *model.Field) clause {
	before, wasSet := tr.field(was, f.Name)
	after, isSet := tr.field(self(was.t), f.Name)
	if tr.problem != nil {
		return clause{test: always}
	}
	same, missed := d.sameValue(tr, after, before, max(d.copies()[was.t.Shape], 1))
	d.warnOfLimits(f, missed)
	kept := and(isSet, same)
	if dropsZero(f) {
		kept = choose(isSet, same, (&comparer{deriver: d, tr: tr}).isZero(before, 1))
	}
	demand := "cannot be changed or removed once it is set"
	if wasSet == always || f.Required && !f.Type.Nullable {
		demand = "cannot be changed"
	}
	return about(was, f.Name, clause{test: or(not(wasSet), kept), demand: demand})
}

// keepsField gives:
//
//	has(self.disk) || !has(oldSelf.disk) || !has(oldSelf.disk.id)
func (d *deriver) keepsField(tr *translator, was operand, f *model.Field) clause {
	before, wasSet := tr.field(was, f.Name)
	_, isSet := tr.field(self(was.t), f.Name)
	test := or(isSet, not(wasSet), not(d.holdsFrozen(tr, before)))
	return about(was, f.Name, clause{test: test, demand: removalWords(d.frozenPaths(f.Name, f.Type))})
}

// keepsEntries gives:
//
//	oldSelf.all(key, key in self || !has(oldSelf[key].id))
func (d *deriver) keepsEntries(tr *translator, m *model.Map) clause {
	before, after := operand{"oldSelf[key]", m.Value, 1}, operand{"self[key]", m.Value, 1}
	kept := and(relation("key", "in", "self"), not(isNull(after)))
	test := all("oldSelf", "key", or(kept, isNull(before), not(d.holdsFrozen(tr, before))))
	return clause{test: test, subject: "an entry", demand: removalWords(d.frozenPaths("", m.Value))}
}

// keepsItems gives:
//
//	oldSelf.all(was, !has(was.id) || self.exists(item, item.name == was.name))
func (d *deriver) keepsItems(tr *translator, list *model.List) clause {
	before, after := operand{"was", list.Item, 1}, operand{"item", list.Item, 1}
	var sameKey []term
	for _, key := range list.Keys {
		oldKey, _ := tr.field(before, key)
		newKey, _ := tr.field(after, key)
		sameKey = append(sameKey, relation(newKey.text, "==", oldKey.text))
	}
	test := all("oldSelf", "was", or(not(d.holdsFrozen(tr, before)), exists("self", "item", and(sameKey...))))
	return clause{test: test, subject: "an item", demand: removalWords(d.frozenPaths("", list.Item))}
}

// holdsFrozen tests whether some immutable field below x is set.
func (d *deriver) holdsFrozen(tr *translator, x operand) term {
	var tests []term
	switch s := x.t.Shape.(type) {
	case *model.Struct:
		for _, f := range s.Fields {
			if f.Immutable {
				_, present := tr.field(x, f.Name)
				tests = append(tests, present)
			} else if d.firstFrozen(f.Type) != nil {
				member, present := tr.field(x, f.Name)
				tests = append(tests, and(present, d.holdsFrozen(tr, member)))
			}
		}
	case *model.Map:
		key := x.variable("key")
		value := operand{x.text + "[" + key + "]", s.Value, x.depth + 1}
		return exists(x.text, key, and(not(isNull(value)), d.holdsFrozen(tr, value)))
	case *model.List:
		item := operand{x.variable("item"), s.Item, x.depth + 1}
		return exists(x.text, item.text, d.holdsFrozen(tr, item))
	}
	return or(tests...)
}

func removalWords(paths []string) string {
	return "cannot be removed once the immutable " + enumerate(paths, "or") + " is set"
}

// frozenPaths lists the immutable fields below t, which lies at path.
func (d *deriver) frozenPaths(path string, t *model.Type) []string {
	if d.firstFrozen(t) == nil {
		return nil
	}
	var paths []string
	switch s := t.Shape.(type) {
	case *model.Struct:
		for _, f := range s.Fields {
			if own := strings.TrimPrefix(path+"."+f.Name, "."); f.Immutable {
				paths = append(paths, own)
			} else {
				paths = append(paths, d.frozenPaths(own, f.Type)...)
			}
		}
	case *model.Map:
		return d.frozenPaths(path+"[*]", s.Value)
	case *model.List:
		return d.frozenPaths(path+"[*]", s.Item)
	}
	return paths
}

// checkPairing refuses an author's oldSelf inside a list whose items have no keys.
func (s *Set) checkPairing(distinct []*model.Type) diag.List {
	var findings diag.List
	seen := map[model.Identity]bool{}
	var refuse func(t, list *model.Type)
	refuse = func(t, list *model.Type) {
		if seen[t.Identity()] {
			return
		}
		seen[t.Identity()] = true
		for _, r := range s.For(t) {
			if r.Transition && r.Origin == FromAuthor {
				findings.Errorf(r.Pos, "uncorrelatable", "the rule reads oldSelf inside the list at %s, whose old and new items the API server cannot pair; give that list @listType(map, key), or move the rule to the list", list.Pos)
			}
		}
		for child := range t.Children() {
			refuse(child, list)
		}
	}
	for _, t := range distinct {
		if list, ok := t.Shape.(*model.List); ok && list.ListType != model.ListMap {
			refuse(list.Item, t)
		}
	}
	return findings
}
