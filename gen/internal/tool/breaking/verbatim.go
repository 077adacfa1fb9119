package breaking

import (
	"maps"
	"slices"

	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/model/subset"
)

// This file has what @verbatim makes the server admit or keep beyond a type's shape.

func kindsOf(t *model.Type) subset.Kinds {
	if t.Untyped {
		return subset.KindsOf(model.Any{})
	}
	return subset.KindsOf(t.Shape)
}

// untypedChanges compares what two types demand of the values that only their lack of a type lets in.
func untypedChanges(old, now *model.Type) (changes []change) {
	if !old.Untyped {
		return nil
	}
	before, _ := old.Verbatim.Object()
	after, _ := now.Verbatim.Object()
	for _, name := range slices.Sorted(maps.Keys(after)) {
		if before[name] != after[name] && !slices.Contains([]string{"type", "additionalProperties", "x-kubernetes-preserve-unknown-fields"}, name) {
			changes = append(changes, logicNarrowed.saying("the keyword %s in @verbatim is new or changed", name).about(digest(name+string(after[name]))))
		}
	}
	// Logic on fields can refuse what has none: a string meets both branches of a oneOf.
	if now.Untyped && len(now.Constraints.Logic) > 0 {
		others := func(t *model.Type) *model.Type {
			return &model.Type{Shape: model.Bool{}, Constraints: &model.Constraints{Logic: t.Constraints.Logic}}
		}
		if subset.Confirm(others(old), others(now), "true") != "" {
			changes = append(changes, logicNarrowed.saying("values of other types no longer pass").about(":untyped").refusing("true"))
		}
	}
	return changes
}

// A keeping is how much of its unknown fields a stored value can have.
type keeping int

const (
	keepsNone keeping = iota
	// keepsOuter has the fields, without those of any object inside them.
	keepsOuter
	keepsAll
)

func keepingOf(t *model.Type) keeping {
	switch keywords, _ := t.Verbatim.Object(); {
	case t.PrunesBelowUnknown:
		return keepsOuter
	case keywords["additionalProperties"] == "false" && subset.KindsOf(t.Shape) == subset.Objects, !isOpen(t.Shape):
		return keepsNone
	}
	return keepsAll
}
