package breaking

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/model/subset"
)

// typeChanges compares two types, but not what lies below them.
func (c *comparison) typeChanges(old, now *model.Type) []change {
	if kindsOf(old)&^kindsOf(now) != 0 || narrowsShape(old.Shape, now.Shape) {
		example := subset.Confirm(old, now, c.prover.Samples(old)...)
		return []change{typeChanged.saying("the type went from %s to %s", describe(old), describe(now)).refusing(example)}
	}
	return slices.Concat(
		widening(old, now), nullChanges(old, now), c.defaultChanges(old, now), c.structureChanges(old, now),
		c.constraintChanges(old, now), enumGrowth(old, now), celChanges(old, now), untypedChanges(old, now),
	)
}

func narrowsShape(old, now model.Shape) bool {
	if subset.KindsOf(old)&^subset.KindsOf(now) != 0 || isResource(now) && !isResource(old) {
		return true
	}
	_, anything := now.(model.Any)
	return !anything && objectForm(old) != objectForm(now)
}

func isResource(shape model.Shape) bool {
	s, isStruct := shape.(*model.Struct)
	a, _ := shape.(model.Any)
	return isStruct && s.Resource || a.Resource
}

// objectForm tells apart the shapes that admit objects.
func objectForm(shape model.Shape) string {
	switch shape.(type) {
	case *model.Struct:
		return "struct"
	case *model.Map:
		return "map"
	case model.Any:
		return "any object"
	}
	return ""
}

// widening is safe for the server. An SDK that was generated before cannot decode the new values.
func widening(old, now *model.Type) []change {
	switch {
	case kindsOf(old) != kindsOf(now), !old.Untyped && objectForm(old.Shape) != objectForm(now.Shape),
		isNarrowNumber(old) && !isNarrowNumber(now):
		return []change{typeWidened.saying("the type went from %s to %s, which typed clients cannot decode", describe(old), describe(now))}
	case isNarrowNumber(now) && !isNarrowNumber(old) && now.Constraints.Format == "float":
		return []change{formatChanged.saying("numbers must now fit a float32")}
	}
	return nil
}

func isNarrowNumber(t *model.Type) bool {
	return t.Constraints.Format == "int32" || t.Constraints.Format == "float"
}

func describe(t *model.Type) string {
	if t.Untyped {
		return "any JSON"
	}
	switch s := t.Shape.(type) {
	case model.Bool:
		return "boolean"
	case model.Integer:
		return cmp.Or(t.Constraints.Format, "integer")
	case model.Number:
		return cmp.Or(t.Constraints.Format, "number")
	case model.Quantity:
		return "quantity"
	case model.IntOrString:
		return "integer or string"
	case *model.List:
		return "list"
	case *model.Struct, *model.Map, model.Any:
		if isResource(s) {
			return "embedded resource"
		} else if subset.KindsOf(s) == subset.Objects {
			return objectForm(s)
		}
		return "any JSON"
	}
	return "string"
}

func nullChanges(old, now *model.Type) []change {
	switch {
	case keepsNull(old) && !keepsNull(now):
		return []change{nullableRemoved.saying("null is no longer kept").refusing(subset.Confirm(old, now, model.Null))}
	case keepsNull(now) && !keepsNull(old):
		return []change{nullableAdded.saying("readers may now meet null")}
	}
	return nil
}

// keepsNull allows for the server, which refuses null wherever an enum stands on the type itself.
func keepsNull(t *model.Type) bool { return t.Nullable && len(t.Constraints.Enum) == 0 }

// structureChanges compares how two types are pruned and merged.
func (c *comparison) structureChanges(old, now *model.Type) (changes []change) {
	if from, to := keepingOf(old), keepingOf(now); to == keepsNone && from > to {
		changes = append(changes, unknownFieldsDropped.saying("unknown fields used to be kept, and are now dropped"))
	} else if from > to {
		changes = append(changes, unknownFieldsDropped.saying("objects inside unknown fields used to be kept, and now lose their fields"))
	}
	before, after := mergeOf(old.Shape), mergeOf(now.Shape)
	from, wasList := old.Shape.(*model.List)
	to, isList := now.Shape.(*model.List)
	switch {
	case before == after || before == "" || wasList != isList:
	case isList && !staysUnique(from, to):
		example := subset.Confirm(old, now, pairs(c.prover.Samples(from.Item))...)
		changes = append(changes, listKeysChanged.saying("the list type went from %s to %s, which refuses items that repeat", before, after).refusing(example))
	default:
		changes = append(changes, mergeChanged.saying("server-side apply treated it as %s, and now as %s", before, after))
	}
	return changes
}

// pairs returns every list of two of the items.
func pairs(items []model.Value) (lists []model.Value) {
	for i, first := range items {
		for _, second := range items[i:] {
			lists = append(lists, model.ValueOf([]model.Value{first, second}))
		}
	}
	return lists
}

func isOpen(shape model.Shape) bool {
	switch s := shape.(type) {
	case *model.Struct:
		return s.Open
	case *model.Map:
		return s.Open
	case *model.List:
		return s.Open
	case model.Any:
		return true
	}
	return false
}

// mergeOf returns a shape's list type or map type, with the server's default for none.
func mergeOf(shape model.Shape) string {
	var mapType model.MapType
	switch s := shape.(type) {
	case *model.List:
		if s.ListType == model.ListMap {
			return fmt.Sprintf("map(%s)", strings.Join(slices.Sorted(slices.Values(s.Keys)), ", "))
		}
		return string(cmp.Or(s.ListType, model.ListAtomic))
	case *model.Map:
		mapType = s.MapType
	case *model.Struct:
		mapType = s.MapType
	case model.Any:
		mapType = s.MapType
	default:
		return ""
	}
	return string(cmp.Or(mapType, model.MapGranular))
}

// staysUnique reports whether the items of every old list differ as the new list type demands.
func staysUnique(old, now *model.List) bool {
	switch now.ListType {
	case model.ListMap:
		return old.ListType == model.ListMap && len(missing(old.Keys, now.Keys)) == 0
	case model.ListSet:
		return old.ListType == model.ListMap
	}
	return true
}
