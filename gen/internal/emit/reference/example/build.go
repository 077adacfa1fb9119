package example

import (
	"slices"

	"apigen.dev/apigen/gen/internal/model"
)

type request struct {
	t    *model.Type
	name string
}

// value returns the best value that it can find for the field name. It may be invalid.
func (b *Builder) value(t *model.Type, name string) *node {
	r := request{t, name}
	n := b.values[r]
	if n == nil {
		n = b.solve(r)
		b.values[r] = n
	}
	return n
}

func isLeaf(t *model.Type) bool {
	switch t.Shape.(type) {
	case *model.Struct, *model.List, *model.Map:
		return len(t.Constraints.Enum) > 0
	}
	return true
}

func (b *Builder) solve(r request) *node {
	if r.t.Example != "" {
		if n := b.parse(r.t, r.t.Example); n.valid() {
			return n
		}
	}
	n := b.repair(b.draft(r), searchBudget)
	switch {
	case n.valid():
		return b.enrich(n)
	case r.t.Default != "":
		return b.parse(r.t, r.t.Default)
	case r.t.Nullable && b.leaf(r.t, model.Null).valid():
		return b.leaf(r.t, model.Null)
	}
	return n
}

// draft returns a value with all that its type plainly needs.
func (b *Builder) draft(r request) *node {
	if isLeaf(r.t) {
		return b.firstLeaf(r.t, r.name)
	}
	c := r.t.Constraints
	switch s := r.t.Shape.(type) {
	case *model.List:
		return b.filled(b.list(r.t, nil), r, c.Items)
	case *model.Map:
		if c.Required != nil {
			return b.object(r.t, b.keyed(c.Required, s.Value))
		}
		return b.filled(b.object(r.t, nil), r, c.Properties)
	case *model.Struct:
		var members []member
		for _, f := range s.Fields {
			if needed(s, f) {
				members = append(members, member{f.Name, b.value(f.Type, hint(s, f))})
			}
		}
		unlisted := slices.DeleteFunc(slices.Clone(c.Required), func(name string) bool { return s.Field(name) != nil })
		return b.object(r.t, append(members, b.keyed(unlisted, &model.Type{Shape: model.String{}, Constraints: &model.Constraints{}})...))
	}
	panic("example: a shape is neither a leaf nor a container")
}

// keyed returns a member of type t for each key.
func (b *Builder) keyed(keys []string, t *model.Type) []member {
	var members []member
	for _, key := range keys {
		members = append(members, member{key, b.value(t, key)})
	}
	return members
}

// needed adds to the required fields those that the server asks of every resource.
func needed(s *model.Struct, f *model.Field) bool {
	return f.Required || s.Meta && f.Name == "name" || s.Resource && (f.Name == "apiVersion" || f.Name == "kind")
}

// hint is the name by which a field's value is guessed.
func hint(s *model.Struct, f *model.Field) string {
	if s.Resource && f.Name == "kind" {
		return "objectKind"
	}
	return f.Name
}

func (b *Builder) firstLeaf(t *model.Type, name string) (n *node) {
	for v := range guesses(t, name) {
		if n = b.parse(t, v); n.valid() {
			break
		}
	}
	return n
}

// filled gives an empty list or map as many members as it needs, and one if it may have any.
func (b *Builder) filled(empty *node, r request, size model.Count) *node {
	want := int64(1)
	if size.Min != nil {
		want = max(want, *size.Min)
	}
	if size.Max != nil {
		want = min(want, *size.Max)
	}
	if want == 0 || want > maxSize {
		return empty
	}
	var members []member
	for m := range b.newMembers(empty, r.name, &clues{}) {
		if members = append(members, m); len(members) == int(want) {
			break
		}
	}
	if len(members) > 0 && !members[0].valid() && empty.valid() {
		return empty
	}
	return b.with(empty, members)
}

// enrich adds to a valid struct the optional fields that have an @example. Any other would be a guess,
// and may be one that its description forbids beside the rest.
func (b *Builder) enrich(n *node) *node {
	s, ok := n.t.Shape.(*model.Struct)
	if !ok || n.form != object {
		return n
	}
	for _, f := range s.Fields {
		if hasExample(f.Type) && f.Type.Deprecated == "" && f.Depth == 0 && (!s.Resource || f.Name != "status") {
			n = b.offer(n, f)
		}
	}
	return n
}

func hasExample(t *model.Type) bool {
	list, isList := t.Shape.(*model.List)
	return t.Example != "" || isList && hasExample(list.Item)
}

// offer returns n with the field if that can be valid, or else n. Other fields may give way.
func (b *Builder) offer(n *node, f *model.Field) *node {
	if n.index(f.Name) >= 0 {
		return n
	}
	child := b.value(f.Type, f.Name)
	if !child.valid() {
		return n
	}
	richer := b.repair(b.added(n, member{f.Name, child}), searchBudget/8)
	if i := richer.index(f.Name); !richer.valid() || i < 0 || richer.members[i].node != child {
		return n
	}
	return richer
}
