package convert

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// A node is a place in the notes of one version. The notes need not be cut as the table is, since
// versions may have come and gone since they were written.
type node struct {
	// value is set where hasValue is. What lies below is added to it.
	value            any
	hasValue, absent bool
	below            map[string]*node
	basis            string
	// rank is the place of an item that is kept whole, from 1.
	rank int
	// ids name the items of a list without keys.
	ids []string
	// old is set in an annotation of format 1.
	old *oldNode
}

// A source is a node with its version.
type source struct {
	version int
	*node
}

func (s source) isAbsent() bool   { return s.absent }
func (s source) isBaseless() bool { return s.basis == "" && !s.absent }

// A step is a name, or an underscore and the id of an item. A name that starts with one gets a second.
func nameStep(name string) string {
	if strings.HasPrefix(name, "_") {
		return "_" + name
	}
	return name
}

func itemStep(id string) string { return "_" + id }

func stepName(step string) (name string, isName bool) {
	name, cut := strings.CutPrefix(step, "_")
	return name, !cut || strings.HasPrefix(name, "_")
}

// nameSteps may return its argument.
func nameSteps(names []string) []string {
	if !slices.ContainsFunc(names, func(name string) bool { return nameStep(name) != name }) {
		return names
	}
	steps := make([]string, len(names))
	for i, name := range names {
		steps[i] = nameStep(name)
	}
	return steps
}

// grow returns the node at a step, which it adds if need be.
func (n *node) grow(step string) *node {
	if n.below == nil {
		n.below = map[string]*node{}
	}
	if n.below[step] == nil {
		n.below[step] = &node{}
	}
	return n.below[step]
}

// member returns the node of an object's member, or nil.
func (n *node) member(name string) *node {
	if child := n.below[nameStep(name)]; child != nil {
		return child
	}
	members, isObject := n.value.(map[string]any)
	value, has := members[name]
	// Format 1 has a struct in one piece, so what that lacks was absent.
	if !has && (!isObject || n.old == nil) {
		return nil
	}
	child := n.grow(nameStep(name))
	child.value, child.hasValue, child.absent = value, has, !has
	if n.old != nil {
		child.old = &oldNode{}
	}
	return child
}

func (n *node) memberNames() []string {
	members, _ := n.value.(map[string]any)
	names := sortedKeys(members)
	for _, step := range sortedKeys(n.below) {
		if name, isName := stepName(step); isName && !slices.Contains(names[:len(members)], name) {
			names = append(names, name)
		}
	}
	return names
}

func (n *node) at(path []string) *node {
	for i := 0; n != nil && i < len(path); i++ {
		n = n.member(path[i])
	}
	return n
}

func below(notes []source, step string) (found []source) {
	for _, s := range notes {
		if n := s.below[step]; n != nil {
			found = append(found, source{s.version, n})
		}
	}
	return found
}

// valueOf returns what the note has for a whole field. It is absent where the note is only about parts.
func (s source) valueOf(f *Field, holder int, all []source) any {
	_, isObject := s.value.(map[string]any)
	switch {
	case f.shape == object && (isObject || !s.hasValue):
		return absent
	case f.shape == entries && !s.hasValue:
		// A map that was kept before its values came to differ has no mark.
		if f.forms[holder].has || slices.ContainsFunc(all, func(other source) bool { return other.hasValue }) {
			return absent
		}
	}
	return s.assemble()
}

// assemble puts together the value that was cut into the node and those below it.
func (n *node) assemble() any {
	base := absent
	if n.hasValue {
		base = n.value
	}
	if len(n.below) == 0 {
		return base
	}
	members, _ := base.(map[string]any)
	members = maps.Clone(members)
	var items []*node
	for _, step := range sortedKeys(n.below) {
		child := n.below[step]
		if name, isName := stepName(step); !isName && child.rank > 0 && child.hasValue {
			items = append(items, child)
		} else if value := child.assemble(); isName && isJSON(value) {
			if members == nil {
				members = map[string]any{}
			}
			members[name] = value
		}
	}
	if items != nil {
		slices.SortStableFunc(items, func(a, b *node) int { return cmp.Compare(a.rank, b.rank) })
		list := make([]any, len(items))
		for i, item := range items {
			list[i] = item.assemble()
		}
		return list
	}
	if members != nil {
		return members
	}
	return base
}
