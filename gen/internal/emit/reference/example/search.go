package example

import (
	"iter"
	"slices"

	"apigen.dev/apigen/gen/internal/model"
)

const (
	// searchBudget is the most edits that one repair tries.
	searchBudget = 400
	// alternatives is the most guesses of its own that a leaf is changed to in one step.
	alternatives = 10
)

// repair searches for a valid value near start, and returns start if it finds none. It works on
// the value with the fewest faults so far, and there only on the first fault, which any solution
// must mend too.
func (b *Builder) repair(start *node, budget int) *node {
	if start.valid() || start.size > maxSize {
		return start
	}
	seen := map[model.Value]bool{model.ValueOf(start.json): true}
	for open := []*node{start}; len(open) > 0; {
		n := open[0]
		open = open[1:]
		for next := range b.mendings(n, "") {
			switch budget--; {
			case next.valid():
				return next
			case budget <= 0 || b.exhausted():
				return start
			case next.size > maxSize:
				continue
			}
			key := model.ValueOf(next.json)
			if seen[key] {
				continue
			}
			seen[key] = true
			at, _ := slices.BinarySearchFunc(open, next.faults+1, func(o *node, faults int) int { return o.faults - faults })
			open = slices.Insert(open, at, next)
			if next.faults < n.faults {
				open = append(open, n) // its other edits are the last resort
				break
			}
		}
	}
	return start
}

// mendings yields the edits that may mend n's first fault.
func (b *Builder) mendings(n *node, name string) iter.Seq[*node] {
	if len(n.broken) > 0 {
		return b.edits(n, name, n.broken[0].withValuesOf(n))
	}
	return func(yield func(*node) bool) {
		i := slices.IndexFunc(n.members, func(m member) bool { return !m.valid() })
		if s, ok := n.t.Shape.(*model.Struct); ok && isNeeded(s, n.members[i].name) {
			// What is solved has had its search. Only an edit from above makes a new fault.
			if f := s.Field(n.members[i].name); b.value(f.Type, hint(s, f)).faults > 0 {
				return
			}
		} else if !yield(b.without(n, i)) {
			return
		}
		for child := range b.mendings(n.members[i].node, n.members[i].name) {
			if !yield(b.replaced(n, i, child)) {
				return
			}
		}
	}
}

func isNeeded(s *model.Struct, name string) bool {
	f := s.Field(name)
	return f != nil && needed(s, f)
}

// edits yields the values that differ from n in one place that the clues mention.
func (b *Builder) edits(n *node, name string, c *clues) iter.Seq[*node] {
	if isLeaf(n.t) || n.form == leaf {
		return b.otherLeaves(n.t, name, c)
	}
	if s, ok := n.t.Shape.(*model.Struct); ok {
		return b.structEdits(n, s, c)
	}
	return b.collectionEdits(n, name, c)
}

func (b *Builder) otherLeaves(t *model.Type, name string, c *clues) iter.Seq[*node] {
	return func(yield func(*node) bool) {
		if !isLeaf(t) {
			return // an author's null
		}
		seen := map[model.Value]bool{}
		try := func(values iter.Seq[model.Value], limit int) bool {
			for v := range values {
				if seen[v] {
					continue
				}
				seen[v] = true
				if n := b.parse(t, v); n.valid() {
					if limit--; !yield(n) {
						return false
					}
				}
				if limit <= 0 {
					break
				}
			}
			return true
		}
		_ = try(suggested(t, name, c), 4*alternatives) && try(guesses(t, name), max(alternatives, len(t.Constraints.Enum), c.variety))
	}
}

// structEdits tries adding a field, then changing one, then removing one. It comes to the author's
// own examples last.
func (b *Builder) structEdits(n *node, s *model.Struct, c *clues) iter.Seq[*node] {
	fields := slices.DeleteFunc(slices.Clone(s.Fields), func(f *model.Field) bool {
		return !c.any && !c.names[f.Name] || s.Resource && (f.Name == "apiVersion" || f.Name == "kind") && len(c.names) > 1
	})
	slices.SortStableFunc(fields, func(a, b *model.Field) int { return min(len(a.Type.Example), 1) - min(len(b.Type.Example), 1) })
	return func(yield func(*node) bool) {
		for _, f := range fields {
			if n.index(f.Name) < 0 && !yield(b.added(n, member{f.Name, b.value(f.Type, hint(s, f))})) {
				return
			}
		}
		for _, f := range fields {
			if i := n.index(f.Name); i >= 0 && !b.editMember(n, i, hint(s, f), c, yield) {
				return
			}
		}
		for _, f := range fields {
			if i := n.index(f.Name); i >= 0 && !needed(s, f) && !yield(b.without(n, i)) {
				return
			}
		}
		// Spelling a default out changes nothing, so it and its edit are one step.
		for _, f := range fields {
			if n.index(f.Name) < 0 && f.Type.Default != "" {
				spelt := b.added(n, member{f.Name, b.parse(f.Type, f.Type.Default)})
				if !b.editMember(spelt, spelt.index(f.Name), f.Name, c, yield) {
					return
				}
			}
		}
	}
}

func (b *Builder) editMember(n *node, i int, name string, c *clues, yield func(*node) bool) bool {
	for child := range b.edits(n.members[i].node, name, c) {
		if !yield(b.replaced(n, i, child)) {
			return false
		}
	}
	return true
}

func (b *Builder) collectionEdits(n *node, name string, c *clues) iter.Seq[*node] {
	return func(yield func(*node) bool) {
		for i := range n.members {
			if !b.editMember(n, i, name, c, yield) {
				return
			}
		}
		tries := 1
		if n.form == object {
			tries += len(c.values) + len(c.keys)
		}
		for m := range b.newMembers(n, name, c) {
			if !yield(b.added(n, m)) {
				return
			}
			if tries--; tries == 0 {
				break
			}
		}
		for i := range n.members {
			if !yield(b.without(n, i)) {
				return
			}
		}
	}
}

// newMembers yields members for a list or map that differ from its own and from each other, for as
// long as it finds such. A list that allows repeats gets them after that.
func (b *Builder) newMembers(n *node, name string, c *clues) iter.Seq[member] {
	return func(yield func(member) bool) {
		if s, ok := n.t.Shape.(*model.Map); ok {
			value := b.value(s.Value, singular(name)+"Value")
			for key := range b.variants(b.value(s.Key, singular(name)+"Key"), "key", &clues{values: slices.Concat(c.values, c.keys), variety: maxSize}) {
				if text, _ := key.json.(string); n.index(text) < 0 && !yield(member{text, value}) {
					return
				}
			}
			return
		}
		s := n.t.Shape.(*model.List)
		first, taken := b.value(s.Item, singular(name)), map[model.Value]bool{}
		for _, m := range n.members {
			taken[identity(s, m.node)] = true
		}
		for item := range b.variants(first, singular(name), keyClues(s)) {
			if id := identity(s, item); !taken[id] {
				if taken[id] = true; !yield(member{node: item}) {
					return
				}
			}
		}
		for !unique(s) && yield(member{node: first}) {
		}
	}
}

// variants yields first, and then the valid values that are one edit away.
func (b *Builder) variants(first *node, name string, c *clues) iter.Seq[*node] {
	return func(yield func(*node) bool) {
		if !yield(first) || !first.valid() {
			return
		}
		for n := range b.edits(first, name, c) {
			if n.valid() && !yield(n) {
				return
			}
		}
	}
}
