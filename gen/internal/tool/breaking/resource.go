package breaking

import (
	"cmp"
	"slices"

	"apigen.dev/apigen/gen/internal/model"
)

func (c *comparison) resources(channel string, before, after *model.API) {
	c.channel, c.entered = channel, map[[2]*model.Struct]bool{}
	for _, old := range before.Resources {
		p := place{at: old.Name(), subject: old.Kind}
		now := successor(old, before, after)
		if now == nil {
			p.pos = c.after.packagePos(old.Storage().Def.Package, old.Pos)
			c.report(p, kindRemoved.saying("the kind was removed from %s", old.Group))
			continue
		}
		p.pos = now.Pos
		c.report(p, slices.Concat(nameChanges(old, now), storageChanges(old, now))...)
		c.conversions(old, now)
		for _, version := range old.Versions {
			c.version(version, now)
		}
	}
}

// successor pairs by kind, or else with a new kind that has taken over the CRD's name.
func successor(old *model.Resource, before, after *model.API) *model.Resource {
	sameKind := func(a *model.Resource) func(*model.Resource) bool {
		return func(b *model.Resource) bool { return a.Group == b.Group && a.Kind == b.Kind }
	}
	return cmp.Or(find(after.Resources, sameKind(old)), find(after.Resources, func(r *model.Resource) bool {
		return r.Name() == old.Name() && find(before.Resources, sameKind(r)) == nil
	}))
}

// find returns the first item that matches, or nil.
func find[T any](items []*T, match func(*T) bool) *T {
	if i := slices.IndexFunc(items, match); i >= 0 {
		return items[i]
	}
	return nil
}

func nameChanges(old, now *model.Resource) (changes []change) {
	if old.Kind != now.Kind {
		changes = append(changes, kindRenamed.saying("the kind is now %s", now.Kind))
	}
	if old.Plural != now.Plural {
		changes = append(changes, pluralChanged.saying("the plural went from %q to %q, which makes it another CRD", old.Plural, now.Plural))
	}
	if old.Singular != now.Singular && old.Kind == now.Kind {
		changes = append(changes, nameChanged.saying("the singular went from %q to %q", old.Singular, now.Singular).about(".singular"))
	}
	if old.ListKind != now.ListKind && old.Kind == now.Kind {
		changes = append(changes, nameChanged.saying("the list kind went from %s to %s", old.ListKind, now.ListKind).about(".listKind"))
	}
	for _, name := range missing(old.ShortNames, now.ShortNames) {
		changes = append(changes, aliasRemoved.saying("the short name %q was removed", name).about(".shortNames="+name))
	}
	for _, name := range missing(old.Categories, now.Categories) {
		changes = append(changes, aliasRemoved.saying("it left the category %q", name).about(".categories="+name))
	}
	if old.Namespaced != now.Namespaced {
		scopes := map[bool]string{true: "Namespaced", false: "Cluster"}
		changes = append(changes, scopeChanged.saying("the scope went from %s to %s", scopes[old.Namespaced], scopes[now.Namespaced]))
	}
	return changes
}

// missing returns the items of old that now lacks.
func missing[T comparable](old, now []T) []T {
	kept := make(map[T]bool, len(now))
	for _, item := range now {
		kept[item] = true
	}
	return slices.DeleteFunc(slices.Clone(old), func(item T) bool { return kept[item] })
}

func storageChanges(old, now *model.Resource) (changes []change) {
	if from, to := old.Storage().Version(), now.Storage().Version(); from != to && versionOf(now, from) != nil {
		changes = append(changes, storageChanged.saying(
			"objects are now stored as %s, not %s, so a rollback needs %[1]s and its conversion", to, from).locatedAt(now.Storage().Pos))
	}
	if len(old.Versions) > 1 && len(now.Versions) > 1 && old.Conversion.Webhook != nil && now.Conversion.Strategy == model.NoConversion {
		changes = append(changes, conversionRemoved.saying("its versions are no longer converted by a webhook"))
	}
	return changes
}

func versionOf(r *model.Resource, version string) *model.Kind {
	return find(r.Versions, func(k *model.Kind) bool { return k.Version() == version })
}

func (c *comparison) version(old *model.Kind, resource *model.Resource) {
	p := place{at: old.Resource.Name() + "/" + old.Version(), subject: old.Resource.Kind + " " + old.Version(), pos: resource.Pos}
	now := versionOf(resource, old.Version())
	switch {
	case now == nil && old.Storage:
		c.report(p, storedVersionRemoved.saying("the version in which objects are stored was removed"))
	case now == nil && old.Served:
		c.report(p, versionRemoved.saying("the version was removed while it was served"))
	case now != nil && (old.Served || old.Storage):
		p.pos = now.Pos
		c.report(p, slices.Concat(endpointChanges(old, now), listingChanges(old, now))...)
		p.at, p.pos = keyOf(old.Def), now.Def.Pos
		c.types(p, old.Def.Type, now.Def.Type)
	}
}

func endpointChanges(old, now *model.Kind) (changes []change) {
	if old.Served && !now.Served {
		changes = append(changes, versionUnserved.saying("the version is no longer served"))
	}
	if old.Status && !now.Status {
		changes = append(changes, statusChanged.saying("the status subresource was removed"))
	}
	if root := old.Def.Type.Shape.(*model.Struct); !old.Status && now.Status && (root.Field("status") != nil || root.Open) {
		changes = append(changes, statusChanged.saying("status is now a subresource, so a write to the object no longer changes it"))
	}
	switch from, to := old.Scale, now.Scale; {
	case from == nil:
	case to == nil:
		changes = append(changes, scaleChanged.saying("the scale subresource was removed"))
	case from.SpecReplicas.Text != to.SpecReplicas.Text || from.StatusReplicas.Text != to.StatusReplicas.Text ||
		from.LabelSelector.Text != "" && from.LabelSelector.Text != to.LabelSelector.Text:
		changes = append(changes, scaleChanged.saying("the scale subresource now stands for other fields").locatedAt(to.SpecReplicas.Pos))
	}
	return changes
}

func listingChanges(old, now *model.Kind) (changes []change) {
	for _, path := range old.SelectableFields {
		if !slices.ContainsFunc(now.SelectableFields, func(p model.JSONPath) bool { return p.Text == path.Text }) {
			changes = append(changes, selectableFieldRemoved.saying("objects can no longer be selected by %s", path.Text).about("="+path.Text))
		}
	}
	for _, column := range old.Columns {
		if !slices.ContainsFunc(now.Columns, func(c model.Column) bool { return c.Name == column.Name }) {
			changes = append(changes, columnRemoved.saying("the column %q was removed", column.Name).about("="+column.Name))
		}
	}
	return changes
}
