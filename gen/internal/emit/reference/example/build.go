package example

import (
	"cmp"
	"slices"
	"strings"

	"apigen.dev/apigen/gen/internal/model"
)

// detail says how much of an object is shown beyond what it needs. It falls with each level.
type detail int

const (
	minimal detail = iota
	sparse
	_
	full
)

// fields is the most optional fields that an object shows.
func (d detail) fields() int { return [...]int{0, 2, 4, 12}[d] }

// room is the most leaves that optional fields may bring an object to.
func (d detail) room() int { return [...]int{0, 4, 9, 28}[d] }

func (d detail) inner() detail { return max(minimal, d-1) }

type request struct {
	t      *model.Type
	name   string
	detail detail
}

// value returns the best value that it can find for the field name. It may be invalid.
func (b *Builder) value(t *model.Type, name string, d detail) *node {
	r := request{t, name, d}
	if isLeaf(t) {
		r.detail = minimal
	}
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
		return b.enrich(n, r.detail)
	case r.detail > minimal:
		return b.enrich(b.value(r.t, r.name, minimal), r.detail)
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
				members = append(members, member{f.Name, b.value(f.Type, hint(s, f), r.detail.inner())})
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
		members = append(members, member{key, b.value(t, key, minimal)})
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
	for m := range b.newMembers(empty, r.name, r.detail, &clues{}) {
		if members = append(members, m); len(members) == int(want) {
			break
		}
	}
	if len(members) > 0 && !members[0].valid() && empty.valid() {
		return empty
	}
	return b.with(empty, members)
}

// enrich adds optional fields to a valid struct while there is room.
func (b *Builder) enrich(n *node, d detail) *node {
	if s, ok := n.t.Shape.(*model.Struct); !ok || s.Meta || !n.valid() || n.form != object {
		return n
	}
	left := d.fields()
	for _, f := range shortlist(n, 2*left) {
		wanted := f.Type.Example != ""
		if !wanted && (left <= 0 || n.leaves >= d.room()) {
			break
		}
		if child := b.value(f.Type, f.Name, d.inner()); wanted || !child.hollow && n.leaves+child.leaves <= d.room() {
			if richer := b.offer(n, f, child); richer != n {
				n, left = richer, left-1
			}
		}
	}
	return n
}

// offer returns n with the field if that is valid and says something, or else n. For a value of
// the author's, other fields may give way.
func (b *Builder) offer(n *node, f *model.Field, child *node) *node {
	if !child.valid() || child.leaves == 0 && f.Name != "spec" || n.index(f.Name) >= 0 {
		return n
	}
	richer := b.added(n, member{f.Name, child})
	if f.Type.Example != "" {
		richer = b.repair(richer, searchBudget/8)
	}
	if i := richer.index(f.Name); !richer.valid() || i < 0 || richer.members[i].node != child {
		return n
	}
	return richer
}

// shortlist returns the fields that n lacks and that have an @example, and after them as many of
// the most telling others as make up limit. Only a small struct shows those that tell nothing.
func shortlist(n *node, limit int) []*model.Field {
	const few = 3
	s := n.t.Shape.(*model.Struct)
	fields := slices.DeleteFunc(slices.Clone(s.Fields), func(f *model.Field) bool {
		return f.Type.Deprecated != "" || strings.Contains(f.Type.Doc, "Deprecated") || f.Depth > 0 || f.Implicit || n.index(f.Name) >= 0
	})
	slices.SortStableFunc(fields, func(a, b *model.Field) int { return cmp.Compare(interest(b), interest(a)) })
	if len(fields) > few {
		fields = slices.DeleteFunc(fields, func(f *model.Field) bool { return interest(f) == 0 })
	}
	for limit < len(fields) && fields[limit].Type.Example != "" {
		limit++
	}
	return fields[:min(limit, len(fields))]
}

// interest ranks a field by how much its value would tell a reader.
func interest(f *model.Field) int {
	t := f.Type
	text, _ := t.Shape.(model.String)
	switch {
	case t.Example != "":
		return 5
	case f.Gate != "", t.Default == `""`, isPodTuning(f.Name):
		return 0
	case slices.Contains([]string{"spec", "name", "image", "replicas", "selector", "port", "url", "value"}, f.Name):
		return 4
	case len(t.Constraints.Enum) > 0, text.Scalar != "", t.Default != "" && isLeaf(t):
		return 3
	case bland(t, f.Name):
		return 0
	case t.Def != nil && t.Def.Package.Builtin && !isLeaf(t):
		return 1
	}
	return 2
}

// bland reports whether nothing but its JSON type would shape the value.
func bland(t *model.Type, name string) bool {
	switch s := t.Shape.(type) {
	case model.Bool:
		return true
	case model.Integer, model.Number, model.IntOrString:
		return usualNumber(name) == 1
	case model.String:
		return s.Scalar == "" && usualText(name) == nil && t.Constraints.Format == "" && t.Constraints.Enum == nil && !strings.HasSuffix(name, "Name")
	case *model.List:
		return s.Item.Example == "" && bland(s.Item, singular(name))
	}
	return false
}
