package reference

import (
	"cmp"
	"slices"
	"strings"

	"apigen.dev/apigen/gen/internal/model"
)

// A lead is what the page's search needs to follow a path through a place. Paths are not listed, as
// there can be exponentially many.
type lead struct {
	// steps are the lists and maps around the innermost value, such as "[]{}", and inner is its section.
	steps string
	inner *entry
	// enum has that value's enum, unless inner has the same.
	enum []model.EnumValue
}

func (m *manual) leadOf(t *model.Type) (l lead) {
	switch s := t.Shape.(type) {
	case *model.List:
		l = m.leadOf(s.Item)
		l.steps = "[]" + l.steps
	case *model.Map:
		l = m.leadOf(s.Value)
		l.steps = "{}" + l.steps
	default:
		if l.inner = m.entry(t); l.inner == nil || len(t.Enum()) != len(t.Def.Type.Enum()) {
			l.enum = t.Enum()
		}
	}
	return l
}

// withFields returns the section that lists e's fields.
func (e *entry) withFields() *entry {
	for e.narrows != nil && e.enum == nil {
		e = e.narrows
	}
	return e
}

// rank puts first the version of a kind that a reader most likely wants.
func (k *kind) rank() int {
	switch {
	case !k.Served:
		return 3
	case k.Deprecated:
		return 2
	case !k.Storage:
		return 1
	}
	return 0
}

// trace finds for each type the kinds and documents that hold it, and a way to it.
func (m *manual) trace() {
	kinds := slices.SortedStableFunc(slices.Values(m.kinds), func(a, b *entry) int { return cmp.Compare(a.kind.rank(), b.kind.rank()) })
	for _, root := range append(kinds, m.documents...) {
		for queue := []*entry{root}; len(queue) > 0; queue = queue[1:] {
			for _, u := range queue[0].uses {
				to := u.to
				to.shared = to.shared || to.reachedBy != nil && to.reachedBy != u
				if !to.standsAlone() && !slices.Contains(to.roots[max(0, len(to.roots)-1):], root) {
					to.roots, to.reachedBy, queue = append(to.roots, root), cmp.Or(to.reachedBy, u), append(queue, to)
				}
			}
		}
	}
}

// where says where the type stands in manifests. Only its one place is a path, such as
// "Backup.spec.hosts[]". Any other would mislead a reader who came by a different way.
func (e *entry) where() (text string, isPath bool) {
	const deepest, few = 12, 3
	if e.roots == nil {
		return "", false
	}
	at, path := e, ""
	for steps := 0; at.reachedBy != nil && !at.shared && steps < deepest; steps++ {
		path, at = at.reachedBy.step+path, at.reachedBy.from
	}
	if at.reachedBy == nil {
		return at.name + path, true
	}
	var kinds []string
	for _, root := range e.roots {
		if !slices.Contains(kinds, root.name) {
			kinds = append(kinds, root.name)
		}
	}
	if len(kinds) > few+1 {
		return "in " + strings.Join(kinds[:few], ", ") + " and " + counted(int64(len(kinds)-few), "more kind", "more kinds"), false
	}
	return "in " + series(each(kinds, plain), " and ").String(), false
}

// warning says why a reader may not want this type, or is empty.
func (e *entry) warning() string {
	best := e.kind
	if e.roots != nil {
		best = e.roots[0].kind
	}
	switch {
	case best != nil && !best.Served:
		return "version not served"
	case best != nil && best.Deprecated:
		return "deprecated version"
	case e.deprecated != nil:
		return "deprecated"
	}
	return ""
}
