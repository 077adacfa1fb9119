package breaking

import (
	"maps"
	"slices"
	"strings"

	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/model/subset"
)

// defaultChanges leaves a type's own new default to fieldChanges: only there is it known whether the
// field could be absent.
func (c *comparison) defaultChanges(old, now *model.Type) []change {
	return slices.Concat(ownDefaultChanges(old, now), lateDefaultChanges(old, now), c.newLateDefaults(old, now))
}

// lateDefaultChanges reports the defaults that only Go supplies, and that have changed or gone.
func lateDefaultChanges(old, now *model.Type) (changes []change) {
	for _, before := range old.Constraints.LateDefaults {
		name := strings.Join(before.Path, ".")
		from, to := old.At(before.Path), now.At(before.Path)
		if from == nil || to == nil {
			continue // reported at the field
		}
		switch after, found := counterpart(before, old, now); {
		case found && !sameMeaning(from, to, before.Value, after.Value):
			changes = append(changes, defaultChanged.saying("when %s, the default of %s went from %s to %s", before.Text, name, brief(before.Value), brief(after.Value)).about(":"+name).locatedAt(after.Pos))
		case !found && !sameMeaning(from, to, before.Value, to.Default):
			changes = append(changes, defaultRemoved.saying("when %s, %s had the default %s, which was removed", before.Text, name, brief(before.Value)).about(":"+name))
		}
	}
	return changes
}

// newLateDefaults reports the defaults that Go now supplies where an old object could lack the field.
func (c *comparison) newLateDefaults(old, now *model.Type) (changes []change) {
	for _, d := range now.Constraints.LateDefaults {
		if old.At(d.Path) != nil && c.mayLack(old, now, d) {
			name := strings.Join(d.Path, ".")
			changes = append(changes, defaultAdded.saying("when %s, objects without %s now get %s", d.Text, name, brief(d.Value)).about(":"+name).locatedAt(d.Pos))
		}
	}
	return changes
}

// counterpart pairs a late default of old with one of now, by its condition or else by its value.
// Both types have the field.
func counterpart(d model.LateDefault, old, now *model.Type) (model.LateDefault, bool) {
	rivals := lateDefaultsAt(now, d.Path)
	i := slices.IndexFunc(rivals, func(o model.LateDefault) bool { return o.Text == d.Text })
	if i < 0 {
		i = slices.IndexFunc(rivals, func(o model.LateDefault) bool { return sameMeaning(old.At(d.Path), now.At(d.Path), d.Value, o.Value) })
	}
	if i < 0 {
		return model.LateDefault{}, false
	}
	return rivals[i], true
}

func lateDefaultsAt(t *model.Type, path []string) []model.LateDefault {
	return slices.DeleteFunc(slices.Clone(t.Constraints.LateDefaults), func(d model.LateDefault) bool { return !slices.Equal(d.Path, path) })
}

// mayLack reports whether an old value may meet the condition of d with neither its field nor a default for that.
func (c *comparison) mayLack(old, now *model.Type, d model.LateDefault) bool {
	last := len(d.Path) - 1
	present := &model.Constraints{Required: d.Path[last:]}
	for _, name := range slices.Backward(d.Path[:last]) {
		present = &model.Constraints{Fields: []model.FieldConstraints{{Name: name, Constraints: present}}}
	}
	supplied := model.Logic{Op: model.AnyOf, Branches: []*model.Constraints{present}}
	for _, before := range lateDefaultsAt(old, d.Path) {
		supplied.Branches = append(supplied.Branches, before.When)
	}
	demanding := *now
	demanding.Constraints = &model.Constraints{Conditionals: []model.Conditional{{If: d.When, Then: &model.Constraints{Logic: []model.Logic{supplied}}}}}
	return len(c.prover.Gaps(old, &demanding)) > 0
}

func ownDefaultChanges(old, now *model.Type) []change {
	switch {
	case old.Default == "" || sameMeaning(old, now, old.Default, now.Default):
		return nil
	case now.Default == "":
		return []change{defaultRemoved.saying("the default %s was removed", brief(old.Default))}
	}
	return []change{defaultChanged.saying("the default went from %s to %s", brief(old.Default), brief(now.Default)).locatedAt(now.DefaultPos)}
}

// sameMeaning compares a value of old with one of now: "24h" is "1d".
func sameMeaning(old, now *model.Type, a, b model.Value) bool {
	if a == b || a == "" || b == "" {
		return a == b
	}
	if x, y := subset.Amount(old.Shape, a), subset.Amount(now.Shape, b); x != nil && y != nil {
		return x.Cmp(y) == 0
	}
	switch from := old.Shape.(type) {
	case *model.List:
		to, ok := now.Shape.(*model.List)
		x, wasList := a.List()
		y, isList := b.List()
		return ok && wasList && isList && slices.EqualFunc(x, y, func(a, b model.Value) bool { return sameMeaning(from.Item, to.Item, a, b) })
	case *model.Map:
		to, ok := now.Shape.(*model.Map)
		x, wasObject := a.Object()
		y, isObject := b.Object()
		return ok && wasObject && isObject && maps.EqualFunc(x, y, func(a, b model.Value) bool { return sameMeaning(from.Value, to.Value, a, b) })
	case *model.Struct:
		to, ok := now.Shape.(*model.Struct)
		x, wasObject := a.Object()
		y, isObject := b.Object()
		return ok && wasObject && isObject && sameFields(from, to, x, y)
	}
	return false
}

// sameFields ignores what is reported at a field itself: its own default, and that it came or went.
func sameFields(old, now *model.Struct, x, y map[string]model.Value) bool {
	for _, name := range slices.Concat(slices.Collect(maps.Keys(x)), slices.Collect(maps.Keys(y))) {
		switch from, to := old.Field(name), now.Field(name); {
		case from == nil && to == nil:
			if x[name] != y[name] {
				return false
			}
		case from == nil || to == nil || x[name] == from.Type.Default && y[name] == to.Type.Default:
		case !sameMeaning(from.Type, to.Type, x[name], y[name]):
			return false
		}
	}
	return true
}
