package versions

// collapse finds the fields that can be copied whole, and reports whether that is all of the scope.
func (s *Scope) collapse(top bool) bool {
	seen := map[*Field]bool{}
	var visit func(f *Field)
	visit = func(f *Field) {
		if seen[f] {
			return
		}
		seen[f] = true
		f.Whole = f.Ways == nil && (f.Items == nil || f.Items.collapse(false))
		for v, form := range f.each {
			for _, child := range form.Children {
				visit(child)
				f.Whole = f.Whole && child.Whole && f.keeps(child, v)
			}
			f.Whole = f.Whole && !form.First && form.isOpen() == f.Forms[f.newest()].isOpen()
		}
		// Notes on a function's result go by its members, so that an edit to one leaves the others.
		f.Whole = f.Whole && (f.Shape != Object || !f.bridged && (!top || f != s.roots[0]))
	}
	for _, f := range s.Fields {
		visit(f)
	}
	for _, f := range s.Fields {
		parent := f.Forms[f.newest()].Parent
		f.Inner = parent != nil && parent.Whole
	}
	root := s.Fields[0]
	return root.Whole && len(*root.family) == 1 && root.isUniform()
}

// keeps reports whether a child is the same member in all versions of f, and is nowhere else.
func (f *Field) keeps(child *Field, v int) bool {
	for other, form := range child.Forms {
		if f.has(other) != (form != nil) || form != nil && (form.Parent != f || form.Decl.Name != child.Forms[v].Decl.Name) {
			return false
		}
	}
	return child.isUniform() && !child.bridged
}

// isUniform reports whether the server treats null and absence alike in all versions.
func (f *Field) isUniform() bool {
	newest := f.Forms[f.newest()]
	for _, form := range f.each {
		if form.Default != newest.Default || form.Type.Nullable != newest.Type.Nullable {
			return false
		}
	}
	return true
}
