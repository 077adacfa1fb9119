package subset

import (
	"math/big"
	"slices"

	"apigen.dev/apigen/gen/internal/model"
)

// Confirm returns the first of the values that before admits and after refuses, or none.
func Confirm(before, after *model.Type, values ...model.Value) model.Value {
	for _, v := range values {
		if v != "" && admits(before, before.Defaulted(v)) && !admits(after, after.Defaulted(v)) {
			return v
		}
	}
	return ""
}

// admits is Check, and what Check leaves to the server but for CEL: formats, list types, comparisons
// and conditionals. It adds those at t alone, since the parts of a guess have been through here.
func admits(t *model.Type, v model.Value) bool {
	return t.Check(v) == nil && (v == model.Null || meets(t, t.Constraints, v) && isUnique(t, v))
}

// meets reads the value, and its parts, as of type t. It enters the parts and the branches itself, since
// Check passes over the ranges and formats in them.
func meets(t *model.Type, c *model.Constraints, v model.Value) bool {
	if t == nil || v == model.Null {
		return c.Check(v) == nil
	}
	own := *c
	own.Logic, own.Fields, own.Item = nil, nil, nil
	if own.Check(v) != nil || !hasFormat(c.Format, v) || c.Range != nil && (&place{before: t}).judgeRange(c.Range, v) == no {
		return false
	}
	return meetsInParts(t, c, v) && !slices.ContainsFunc(c.Logic, func(logic model.Logic) bool {
		return !meetsLogic(t, logic, v)
	}) && !slices.ContainsFunc(c.Conditionals, func(conditional model.Conditional) bool {
		return meets(t, conditional.If, v) && !meets(t, conditional.Then, v)
	}) && !slices.ContainsFunc(c.Comparisons, func(comparison model.Comparison) bool {
		return judgeComparison(t, comparison, v) == no
	})
}

func meetsInParts(t *model.Type, c *model.Constraints, v model.Value) bool {
	for _, f := range c.Fields {
		if value := valueAt(v, f.Name); value != "" && !meets(fieldType(t, f.Name), f.Constraints, value) {
			return false
		}
	}
	if c.Item == nil {
		return true
	}
	var itemType *model.Type
	if list, isList := t.Shape.(*model.List); isList {
		itemType = list.Item
	}
	items, _ := v.List()
	return !slices.ContainsFunc(items, func(item model.Value) bool { return !meets(itemType, c.Item, item) })
}

func meetsLogic(t *model.Type, logic model.Logic, v model.Value) bool {
	branches := make([]formula, len(logic.Branches))
	for i, branch := range logic.Branches {
		branches[i] = constant(meets(t, branch, v))
	}
	value, _ := combine(logic.Op, branches)()
	return value == yes
}

func judgeComparison(t *model.Type, c model.Comparison, v model.Value) truth {
	left, right := valueAt(v, c.Left...), valueAt(v, c.Right...)
	if left == "" || right == "" {
		return yes
	}
	x, y := magnitude(fieldType(t, c.Left...), left), magnitude(fieldType(t, c.Right...), right)
	switch {
	case x != nil && y != nil:
		return truthOf(slices.Contains(orders[c.Op], x.Cmp(y)))
	case left == right:
		return truthOf(slices.Contains(orders[c.Op], 0))
	}
	return unknown
}

func magnitude(t *model.Type, v model.Value) *big.Rat {
	if n, isNumber := v.Number(); isNumber || t == nil {
		return n
	}
	return Amount(t.Shape, v)
}

func valueAt(v model.Value, path ...string) model.Value {
	for _, name := range path {
		entries, _ := v.Object()
		v = entries[name]
	}
	return v
}

func isUnique(t *model.Type, v model.Value) bool {
	list, ok := t.Shape.(*model.List)
	if !ok || list.ListType != model.ListSet && list.ListType != model.ListMap {
		return true
	}
	items, _ := v.List()
	seen := map[model.Value]bool{}
	for _, item := range items {
		identity := item
		if list.ListType == model.ListMap {
			identity = ""
			for _, key := range list.Keys {
				identity += valueAt(item, key) + ","
			}
		}
		seen[identity] = true
	}
	return len(seen) == len(items)
}
