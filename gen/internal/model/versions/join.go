package versions

import (
	"cmp"
	"fmt"
	"slices"

	"apigen.dev/apigen/gen/internal/model"
)

// join gives a node its field.
func (l *linker) join(n *node) {
	v, form := l.version, n.form
	if n.earlier != nil && slices.ContainsFunc(*n.earlier.family, func(f *Field) bool { return f.has(v) }) {
		n.why, n.earlier, n.named = "@was names a field that another one continues already; remove it", nil, nil
	}
	if n.parent != nil {
		l.judge(n)
	}
	n.field = l.continuation(n)
	n.field.Forms[v] = form
	if n.parent != nil {
		form.Parent = n.parent.field
		n.parent.form.Children = append(n.parent.form.Children, n.field)
	}
	if n.named != nil && n.earlier == nil {
		l.addToGroup(n)
	}
}

// continuation returns the earlier field if the node has its shape, and else a new one.
func (l *linker) continuation(n *node) *Field {
	f := &Field{Shape: shapeOf(n.form.Type), Forms: make([]*Form, len(l.Versions)), family: new([]*Field)}
	if n.earlier != nil {
		if l.becomesList(n) {
			for _, form := range n.earlier.each {
				form.First = true
			}
			n.earlier.Shape = List
		}
		if n.form.First = n.earlier.Forms[n.at].First && f.Shape == Value; n.form.First {
			return n.earlier
		}
		if i := slices.IndexFunc(*n.earlier.family, func(kin *Field) bool { return kin.Shape == f.Shape }); i >= 0 {
			return (*n.earlier.family)[i]
		}
		f.family = n.earlier.family
	}
	*f.family = append(*f.family, f)
	return f
}

// becomesList reports whether @was makes a scalar the first item of a list. The author's own functions
// for that go first.
func (l *linker) becomesList(n *node) bool {
	list, isList := n.form.Type.Shape.(*model.List)
	earlier := n.earlier.Forms[n.at]
	if n.named == nil || !isList || !isScalar(list.Item) || !isScalar(earlier.Type) || len(*n.earlier.family) > 1 || n.earlier.Shape != Value {
		return false
	}
	return !n.form.change.IsPlain() || !l.hasFunctionFrom(n.at, earlier.site.stem) && !l.hasFunctionFrom(n.at, n.form.site.stem)
}

func isScalar(t *model.Type) bool {
	switch t.Shape.(type) {
	case *model.Struct, *model.List, *model.Map, model.Any:
		return false
	}
	return true
}

// judge decides whether the node's @was has an effect.
func (l *linker) judge(n *node) {
	decl := n.form.Decl
	if n.earlier != nil && n.named == nil && n.earlier.Forms[n.at].Decl.Was.Names(decl.Name) && n.earlier.Forms[n.at].Decl.Name != decl.Name {
		l.effect[n.earlier.Forms[n.at].Decl.Pos] = ""
	}
	if decl.Was.Paths() == nil {
		return
	}
	why := ""
	switch {
	case n.copied:
	case n.named == nil:
		why = n.why
	case n.earlier == nil && (decl.Was.Unit != "" || decl.Was.Values != ""):
		l.found.Errorf(decl.Pos, "bad-was", "several fields say @was(%s), so your functions split it, and unit and values do not apply; remove them", decl.Was)
	case n.earlier == nil:
	case !decl.Was.IsPlain():
		if problem := checkChange(decl.Was, n.earlier.Forms[n.earlier.newest()].Type, decl.Type); problem != "" {
			l.found.Errorf(decl.Pos, "bad-was", "%s", problem)
		} else {
			n.form.change = decl.Was
		}
	case n.earlier == n.parent.continued().child(n.at, decl.Name) && (!isScalar(n.earlier.Forms[n.at].Type) || shapeOf(decl.Type) != List):
		why = fmt.Sprintf("@was names the place that the field has anyway in %s; remove it", l.Plan.version(n.at))
	}
	if known, seen := l.effect[decl.Pos]; !seen || known != "" {
		l.effect[decl.Pos] = why
	}
}

// addToGroup puts a node with the fields that it names, and with all others that name one of those.
func (l *linker) addToGroup(n *node) {
	g := &group{versions: [2]int{n.at, l.version}, fields: [2][]*Field{n.named, {n.field}}, stem: n.form.Decl.Was.Func}
	l.scope.groups = slices.DeleteFunc(l.scope.groups, func(other *group) bool {
		if other.versions != g.versions || !slices.ContainsFunc(other.fields[0], func(f *Field) bool { return slices.Contains(n.named, f) }) {
			return false
		}
		more := slices.DeleteFunc(slices.Clone(g.fields[0]), func(f *Field) bool { return slices.Contains(other.fields[0], f) })
		g.fields, g.stem = [2][]*Field{slices.Concat(other.fields[0], more), slices.Concat(other.fields[1], g.fields[1])}, cmp.Or(other.stem, g.stem)
		return true
	})
	l.scope.groups = append(l.scope.groups, g)
	for _, f := range slices.Concat(g.fields[:]...) {
		f.groups = append(f.groups, g)
	}
}
