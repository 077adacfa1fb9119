package convert

import "slices"

// A task fills in fields that the version at hand lacks, through a bridge if there is one.
type task struct {
	bridge *Bridge
	fields []*Field
}

// prepare works out what the table leaves unsaid.
func (s *Scope) prepare(versions []string) {
	s.roots = make([]*Field, len(versions))
	for i, f := range s.Fields {
		f.index = i
		f.prepareWays(versions)
		if f.items != nil {
			f.items.prepare(versions)
		}
	}
	for v := range versions {
		s.link(v)
	}
	for _, f := range s.Fields {
		f.home = f.findHome()
	}
	for _, b := range s.Bridges {
		b.prepare(s, versions)
	}
	for v := range versions {
		s.schedules = append(s.schedules, s.schedule(v))
	}
}

func (f *Field) prepareWays(versions []string) {
	if f.ways == nil {
		return
	}
	for range versions {
		f.funcs = append(f.funcs, make([]Func, len(versions)))
	}
	for _, w := range f.ways {
		f.funcs[slices.Index(versions, w.from)][slices.Index(versions, w.to)] = w.convert
	}
}

// link makes a tree of the fields of one version.
func (s *Scope) link(v int) {
	for _, f := range s.Fields {
		if form := &f.forms[v]; form.has && len(form.path) == 0 {
			s.roots[v] = f
		}
	}
	fields := slices.Clone(s.Fields)
	slices.SortStableFunc(fields, func(a, b *Field) int { return len(a.forms[v].path) - len(b.forms[v].path) })
	for _, f := range fields {
		if form := &f.forms[v]; len(form.path) > 0 {
			form.parent = s.at(v, form.path[:len(form.path)-1])
			form.parent.forms[v].children = append(form.parent.forms[v].children, f)
		}
	}
}

func (s *Scope) at(v int, path []string) *Field {
	f := s.roots[v]
	for _, name := range path {
		f = f.child(v, name)
	}
	return f
}

func (f *Field) child(v int, name string) *Field {
	for _, child := range f.forms[v].children {
		if child.forms[v].name() == name {
			return child
		}
	}
	return nil
}

// below returns f and all that it holds in one version, parents first.
func (f *Field) below(v int) []*Field {
	if f == nil {
		return nil
	}
	all := []*Field{f}
	for _, child := range f.forms[v].children {
		all = append(all, child.below(v)...)
	}
	return all
}

func (f *Field) findHome() *Field {
	first := slices.IndexFunc(f.forms, func(form Form) bool { return form.has })
	for home := f.forms[first].parent; home != nil; home = home.forms[first].parent {
		holds := true
		for v := range f.forms {
			holds = holds && (!f.forms[v].has || f.liesIn(home, v))
		}
		if holds {
			return home
		}
	}
	return nil
}

func (f *Field) liesIn(outer *Field, v int) bool {
	parent := f.forms[v].parent
	return parent != nil && (parent == outer || parent.liesIn(outer, v))
}

// newest returns the last version that has the field, other than except, or -1.
func (f *Field) newest(except int) int {
	for v := len(f.forms) - 1; v >= 0; v-- {
		if v != except && f.forms[v].has {
			return v
		}
	}
	return -1
}

func (b *Bridge) prepare(s *Scope, versions []string) {
	b.from, b.to = slices.Index(versions, b.From), slices.Index(versions, b.To)
	if b.Sets == nil {
		b.Sets = []Path{b.Out}
	}
	for _, path := range b.Sets {
		top := s.at(b.to, path)
		b.tops = append(b.tops, top)
		b.fields = append(b.fields, slices.DeleteFunc(top.below(b.to), func(f *Field) bool { return f.forms[b.from].has })...)
	}
}

// schedule orders the fields that the version holder lacks. It completes one version after another,
// the nearest first, but a version waits for those from which its bridges come.
func (s *Scope) schedule(holder int) (tasks []task) {
	done, known := make([]bool, len(s.roots)), make([]bool, len(s.Fields))
	for _, f := range s.Fields {
		known[f.index] = f.forms[holder].has
	}
	isKnown := func(f *Field) bool { return known[f.index] }
	waits := func(v int) bool {
		return slices.ContainsFunc(s.roots[v].below(v), func(f *Field) bool {
			b, exists := s.bridgeTo(f, holder, done)
			return !isKnown(f) && exists && b == nil
		})
	}
	var rest []int
	for v := range s.roots {
		if done[v] = v == holder; !done[v] {
			rest = append(rest, v)
		}
	}
	slices.SortStableFunc(rest, func(a, b int) int { return distance(a, holder) - distance(b, holder) })
	for len(rest) > 0 {
		next := max(0, slices.IndexFunc(rest, func(v int) bool { return !waits(v) }))
		v := rest[next]
		for _, f := range s.roots[v].below(v) {
			if isKnown(f) {
				continue
			}
			t := task{fields: []*Field{f}}
			if t.bridge, _ = s.bridgeTo(f, holder, done); t.bridge != nil {
				t.fields = slices.DeleteFunc(slices.Clone(t.bridge.fields), isKnown)
			}
			for _, f := range t.fields {
				known[f.index] = true
			}
			tasks = append(tasks, t)
		}
		done[v], rest = true, slices.Delete(rest, next, next+1)
	}
	return tasks
}

// bridgeTo returns the best bridge to f from a version that is done, and whether any bridge leads to f.
func (s *Scope) bridgeTo(f *Field, holder int, done []bool) (best *Bridge, exists bool) {
	cost := func(b *Bridge) int { return distance(b.from, holder)*len(done) + distance(b.from, b.to) }
	for _, b := range s.Bridges {
		if slices.Contains(b.fields, f) {
			if exists = true; done[b.from] && (best == nil || cost(b) < cost(best)) {
				best = b
			}
		}
	}
	return best, exists
}

func distance(a, b int) int { return max(a-b, b-a) }
