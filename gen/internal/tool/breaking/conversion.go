package breaking

import (
	"maps"
	"slices"
	"strings"

	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/model/versions"
)

// conversions reports the changes that alter or lose a value on its way between versions.
func (c *comparison) conversions(old, now *model.Resource) {
	if len(old.Versions) == 1 && old.Storage().Version() == now.Storage().Version() {
		return
	}
	before, after := versions.PlanOf(old), versions.PlanOf(now)
	if len(now.Versions) > 1 && now.Conversion.Webhook == nil {
		c.unconvertedStorage(after, old)
	}
	if old.Conversion.Strategy != model.Generated {
		return
	}
	if now.Conversion.Strategy == model.OwnWebhook && len(now.Versions) > 1 && keepsValues(before) {
		c.report(place{at: old.Name(), subject: old.Kind, pos: now.Pos},
			keptValuesLost.saying("another webhook converts it, which does not read the values that stored objects keep in annotations"))
	}
	for i, earlier := range before.Versions {
		if versionOf(now, earlier.Version()) == nil {
			c.removedVersion(before, after, earlier)
			continue
		}
		for _, later := range before.Versions[i+1:] {
			if versionOf(now, later.Version()) != nil && now.Conversion.Strategy == model.Generated {
				c.links(before, after, earlier.Version(), later.Version())
			}
		}
	}
}

func keepsValues(p *versions.Plan) bool {
	for v := range p.Versions {
		if p.Differences(v, p.Storage) != nil {
			return true
		}
	}
	return false
}

func linksByPath(links []versions.Link) map[string]versions.Link {
	byPath := make(map[string]versions.Link, len(links))
	for _, l := range links {
		byPath[l.Path] = l
	}
	return byPath
}

// outermost remembers the paths that have been reported, since what lies below them follows from that.
type outermost []string

func (o *outermost) isNew(path string) bool {
	if slices.ContainsFunc(*o, func(outer string) bool {
		return strings.HasPrefix(path, outer+".") || strings.HasPrefix(path, outer+"[")
	}) {
		return false
	}
	*o = append(*o, path)
	return true
}

func linkPlace(r *model.Resource, version string, l versions.Link) place {
	return place{at: r.Name() + "/" + version + "." + l.Path, subject: r.Kind + " " + version, path: l.Path, pos: l.Pos}
}

// links compares what each field of the later version stands for in the earlier one. A field that has come
// or gone at either end is reported as that.
func (c *comparison) links(before, after *versions.Plan, earlier, later string) {
	now := linksByPath(after.Links(later, earlier))
	had, has := linksByPath(before.Links(earlier, later)), linksByPath(after.Links(earlier, later))
	var told outermost
	for _, was := range before.Links(later, earlier) {
		is, stays := now[was.Path]
		lacks := func(in map[string]versions.Link) func(string) bool {
			return func(path string) bool { return in[path].Path == "" }
		}
		if !stays || slices.ContainsFunc(was.To, lacks(has)) || was.To == nil && slices.ContainsFunc(is.To, lacks(had)) {
			continue
		}
		p := linkPlace(after.Resource, later, is)
		if was.String() != is.String() {
			if told.isNew(was.Path) {
				c.report(p, wasChanged.saying("it stood for %s in %s, and now stands for %s", was, earlier, is).about("="+earlier))
			}
		} else if name, differs := otherMeaning(was, is); differs {
			c.report(p, wasChanged.saying("%s stood for %s in %s, and now stands for %s", name, was.Values[name], earlier, is.Values[name]).about("="+earlier))
		} else if len(is.To) == 1 {
			// Several old values may have one new name, which shows only from their side.
			if name, differs := otherMeaning(had[is.To[0]], has[is.To[0]]); differs {
				c.report(p, wasChanged.saying("%s of %s became %s, and now becomes %s", name, earlier, had[is.To[0]].Values[name], has[is.To[0]].Values[name]).about("="+earlier))
			}
		}
	}
}

// otherMeaning returns a value of an enum that is converted to another one than it was.
func otherMeaning(was, is versions.Link) (model.Value, bool) {
	for _, name := range slices.Sorted(maps.Keys(was.Values)) {
		if to, has := is.Values[name]; has && to != was.Values[name] {
			return name, true
		}
	}
	return "", false
}

// removedVersion reports the values that stored objects keep in annotations under the name of a version
// that is gone. They serve the newest other version, if that has them at the same place.
func (c *comparison) removedVersion(before, after *versions.Plan, gone *model.Kind) {
	storage := before.Resource.Storage().Version()
	if gone.Storage {
		return
	}
	heir, shared := "", map[string]map[string]versions.Link{}
	for _, k := range after.Versions {
		if k.Version() != storage {
			if heir = k.Version(); versionOf(before.Resource, heir) != nil {
				shared[heir] = linksByPath(before.Links(gone.Version(), heir))
			}
		}
	}
	var inherited map[string]versions.Link
	if heir != "" {
		inherited = linksByPath(after.Links(heir, heir))
	}
	var told outermost
	for _, l := range before.Links(gone.Version(), storage) {
		old, known := shared[heir][l.Path]
		if l.Holds || inherited[l.Path].Path != "" && (!known || old.Exact && slices.Equal(old.To, []string{l.Path})) || !told.isNew(l.Path) {
			continue
		}
		p := linkPlace(before.Resource, gone.Version(), l)
		p.pos = after.Resource.Pos
		ch := keptValuesDropped.saying("no other version has the field, so the values that stored objects keep for it go with the version")
		for _, other := range slices.Sorted(maps.Keys(shared)) {
			if shared[other][l.Path].Holds {
				ch = keptValuesLost.saying("%s has the field too, but objects that are stored as %s may keep its value under the name of this version; first store and rewrite them in a version that has it", other, storage)
			}
		}
		c.report(p, ch)
	}
}

// unconvertedStorage reports the fields that the server prunes once it stores another version as it is.
func (c *comparison) unconvertedStorage(after *versions.Plan, old *model.Resource) {
	from, to := old.Storage().Version(), after.Resource.Storage().Version()
	if from == to || versionOf(after.Resource, from) == nil {
		return
	}
	kept := linksByPath(after.Links(to, to))
	var told outermost
	for _, l := range after.Links(from, from) {
		if kept[l.Path].Path == "" && told.isNew(l.Path) {
			c.report(linkPlace(after.Resource, from, l), keptValuesLost.saying("objects are now stored as %s, which lacks the field, and nothing converts them", to))
		}
	}
}
