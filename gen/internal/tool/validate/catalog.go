package validate

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/emit/crd"
	"apigen.dev/apigen/gen/internal/kube/admit"
	"apigen.dev/apigen/gen/internal/kube/rule"
	"apigen.dev/apigen/gen/internal/model"
)

// A catalog is what a cluster would serve with the project's CRDs installed.
type catalog struct {
	groups map[string][]*model.Resource
	kinds  map[typeMeta]*kind
}

type typeMeta struct{ apiVersion, kind string }

type kind struct {
	*model.Kind
	// server compiles the kind's rules when the first object needs them.
	server func() (*admit.Server, error)
}

func newCatalog(api *model.API, rules *rule.Set) *catalog {
	c := &catalog{map[string][]*model.Resource{}, map[typeMeta]*kind{}}
	for _, r := range api.Resources {
		c.groups[r.Group] = append(c.groups[r.Group], r)
		for _, k := range r.Versions {
			c.kinds[typeMeta{k.Def.Package.APIVersion(), r.Kind}] = &kind{k, sync.OnceValues(func() (*admit.Server, error) {
				return admit.New(crd.Unchecked(r, rules), k.Version(), api.Settings.Kubernetes)
			})}
		}
	}
	return c
}

func (c *catalog) hasGroup(group string) bool { return c.groups[group] != nil }

// find returns the served kind of an object of the project's groups, or else nil and the reason.
func (c *catalog) find(e entry) (*kind, []Finding) {
	k := c.kinds[typeMeta{e.APIVersion(), e.Kind()}]
	switch {
	case k == nil:
		return nil, []Finding{c.unknown(e)}
	case !k.Served:
		return nil, []Finding{e.errorf("apiVersion", "unserved-version", "%s is not served; %s", e.APIVersion(), servedVersions(k.Resource))}
	case k.Deprecated:
		return k, []Finding{e.warnf("apiVersion", "deprecated-version", "%s", cmp.Or(k.DeprecationWarning, e.APIVersion()+" is deprecated"))}
	}
	return k, nil
}

func (c *catalog) unknown(e entry) Finding {
	group := groupOf(e.APIVersion())
	var names []string
	for _, r := range c.groups[group] {
		if r.Kind == e.Kind() {
			return e.errorf("apiVersion", "unknown-version", "%q is no version of this kind; %s", e.APIVersion(), servedVersions(r))
		}
		names = append(names, r.Kind)
	}
	return e.errorf("kind", "unknown-kind", "the group %s has no such kind%s", group, cmp.Or(diag.Suggest(e.Kind(), names), "; it has "+strings.Join(names, ", ")))
}

func servedVersions(r *model.Resource) string {
	var served []string
	for _, k := range r.Versions {
		if k.Served {
			served = append(served, k.Def.Package.APIVersion())
		}
	}
	if served == nil {
		return "no version is served"
	}
	return "use " + strings.Join(served, " or ")
}

// nearMiss warns of one of the project's kinds in what looks like a misspelling of its group.
func (c *catalog) nearMiss(e entry) []Finding {
	var groups []string
	for group, resources := range c.groups {
		if slices.ContainsFunc(resources, func(r *model.Resource) bool { return r.Kind == e.Kind() }) {
			groups = append(groups, group)
		}
	}
	slices.Sort(groups)
	if suggestion := diag.Suggest(groupOf(e.APIVersion()), groups); suggestion != "" {
		return []Finding{e.warnf("apiVersion", "similar-group", "skipped, as %s is not a group of this project%s", groupOf(e.APIVersion()), suggestion)}
	}
	return nil
}
