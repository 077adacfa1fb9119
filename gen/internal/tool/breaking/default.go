package breaking

import (
	"maps"
	"slices"
	"strings"

	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/model/subset"
)

// defaultChanges leaves a new default to fieldChanges: only there is it known whether the field
// could be absent.
func defaultChanges(old, now *model.Type) []change {
	return slices.Concat(ownDefaultChanges(old, now), lateDefaultChanges(old, now))
}

// lateDefaultChanges pairs the defaults that only Go supplies by their condition, or else by their value.
func lateDefaultChanges(old, now *model.Type) (changes []change) {
	for _, before := range old.Constraints.LateDefaults {
		name := strings.Join(before.Path, ".")
		after := slices.DeleteFunc(slices.Clone(now.Constraints.LateDefaults), func(d model.LateDefault) bool { return !slices.Equal(d.Path, before.Path) })
		i := slices.IndexFunc(after, func(d model.LateDefault) bool { return d.Text == before.Text })
		if i < 0 {
			i = slices.IndexFunc(after, func(d model.LateDefault) bool { return d.Value == before.Value })
		}
		switch {
		case i >= 0 && after[i].Value != before.Value:
			changes = append(changes, defaultChanged.saying("when %s, the default of %s went from %s to %s", before.Text, name, brief(before.Value), brief(after[i].Value)).about(":"+name).locatedAt(after[i].Pos))
		case i < 0 && lacksDefault(now, before):
			changes = append(changes, defaultRemoved.saying("when %s, %s had the default %s, which was removed", before.Text, name, brief(before.Value)).about(":"+name))
		}
	}
	return changes
}

// lacksDefault reports whether t still has the field of d, and the server does not give it that value.
func lacksDefault(t *model.Type, d model.LateDefault) bool {
	t = t.At(d.Path)
	return t != nil && t.Default != d.Value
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
