package breaking

import (
	"slices"

	"k8s.io/apimachinery/pkg/util/validation"

	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/model/subset"
)

// removal says what became of a field that the struct now lacks.
func (c *comparison) removal(f *model.Field, now *model.Type) []change {
	shape := now.Shape.(*model.Struct)
	if shape.Meta {
		return nil // the server knows the field, and only its constraints are gone
	}
	if gated := c.after.field(keyOf(now.Def), f.Name); gated != nil && gated.Gate != "" && c.channel != "" {
		return []change{fieldGated.saying("the field now needs the gate %s", gated.Gate).locatedAt(gated.Pos)}
	}
	if heir := find(shape.Fields, func(other *model.Field) bool { return other.Was.Names(f.Name) }); heir != nil {
		return []change{fieldRemoved.saying("the field is now %q, and @was only leads from one version to another", heir.Name).locatedAt(heir.Pos)}
	}
	return []change{fieldRemoved.saying("the field was removed")}
}

// addition reports a new field that old objects need, or may have had with another meaning.
func (c *comparison) addition(p place, old, now *model.Type, f *model.Field) {
	shape := old.Shape.(*model.Struct)
	_, anything := f.Type.Shape.(model.Any)
	switch {
	case !subset.IsAlwaysPresent(f) && shape.Meta:
		c.types(p, unconstrained(f.Type), f.Type)
	case f.Required && f.Type.Default == "":
		c.report(p, fieldRequired.saying("the new field is required and has no default").refusing(c.refused(old, now, f.Name)))
	case keepingOf(old) != keepsNone && anything:
		c.types(p, &model.Type{Shape: model.Any{}, Constraints: &model.Constraints{}, Nullable: true}, f.Type)
	case keepingOf(old) != keepsNone:
		c.report(p, unknownFieldDeclared.saying("objects could hold any value under this name, and now it has a type"))
	}
}

// unconstrained returns a field of metadata as the server has it when the schema says nothing.
func unconstrained(t *model.Type) *model.Type {
	plain := &model.Type{Shape: t.Shape, Constraints: &model.Constraints{}, Nullable: t.Nullable}
	switch s := t.Shape.(type) {
	case model.String:
		plain.Shape = model.String{}
	case *model.List:
		list := *s
		list.Item = unconstrained(s.Item)
		plain.Shape = &list
	case *model.Map:
		entries := *s
		entries.Key, entries.Value = unconstrained(s.Key), unconstrained(s.Value)
		plain.Shape = &entries
	}
	return plain
}

// asObjectName adds what the server has always demanded of a custom resource's name.
func asObjectName(t *model.Type) *model.Type {
	const label = "[a-z0-9]([a-z0-9-]*[a-z0-9])?"
	name, constraints := *t, *t.Constraints
	constraints.Patterns = append(slices.Clip(constraints.Patterns), "^"+label+`(\.`+label+")*$")
	if limit := int64(validation.DNS1123SubdomainMaxLength); constraints.Length.Max == nil || *constraints.Length.Max > limit {
		constraints.Length.Max = &limit
	}
	name.Constraints = &constraints
	return &name
}

// refused returns an object that is refused for want of the field, or none.
func (c *comparison) refused(old, now *model.Type, name string) model.Value {
	for _, sample := range c.prover.Samples(old) {
		if object, _ := sample.Object(); object[name] == "" {
			return subset.Confirm(old, now, sample)
		}
	}
	return ""
}

// fieldChanges compares two fields of the structs old and now, but not their types.
func (c *comparison) fieldChanges(old, now *model.Type, from, to *model.Field) (changes []change) {
	switch {
	case !subset.IsAlwaysPresent(from) && to.Required && to.Type.Default == "":
		changes = append(changes, fieldRequired.saying("the field is now required").refusing(c.refused(old, now, to.Name)))
	case from.Required && from.Type.Default == "" && !subset.IsAlwaysPresent(to):
		changes = append(changes, fieldOptional.saying("the field is now optional, and readers may count on it"))
	case !subset.IsAlwaysPresent(from) && to.Type.Default != "":
		changes = append(changes, defaultAdded.saying("objects without the field now get %s", brief(to.Type.Default)).locatedAt(to.Type.DefaultPos))
	}
	if to.Immutable && !from.Immutable {
		changes = append(changes, fieldImmutable.saying("the field can no longer be changed"))
	}
	return changes
}
