package versions

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/model"
)

// A group has fields of two versions that the author's functions make of each other.
type group struct {
	versions [2]int
	fields   [2][]*Field
	// stem starts the names of the functions, if the author has chosen it.
	stem string
}

// A node is a field of the version that is being linked.
type node struct {
	form     *Form
	parent   *node
	children []*node
	// earlier is the field that it continues, as found in the version at.
	earlier *Field
	at      int
	// named has what its @was names, and why says what keeps that from having an effect.
	named []*Field
	why   string
	// copied says that the version before has the same @was.
	copied bool
	field  *Field
}

// A linker joins the fields of one version to those of the versions before.
type linker struct {
	*planner
	scope   *Scope
	version int
	// claims has the nodes whose @was names a field.
	claims map[*Field][]*node
	all    []*node
}

func (p *planner) link(s *Scope, v int, top *Form) {
	l := &linker{planner: p, scope: s, version: v}
	root := l.grow(top, nil)
	// A @was goes before an equal name, and may lie deeper, so the first pass only finds the claims.
	for range 2 {
		claims := map[*Field][]*node{}
		for _, n := range l.all {
			l.match(n)
			for _, f := range n.named {
				claims[f] = append(claims[f], n)
			}
		}
		l.claims = claims
	}
	for _, n := range l.all {
		l.join(n)
	}
	s.roots[v] = root.field
}

func (l *linker) grow(form *Form, parent *node) *node {
	form.Default = form.Type.Default
	n := &node{form: form, parent: parent}
	l.all = append(l.all, n)
	if shapeOf(form.Type) != Object {
		return n
	}
	for _, f := range form.Type.Shape.(*model.Struct).Fields {
		if form.site.path == "" && slices.Contains([]string{"apiVersion", "kind", "metadata"}, f.Name) {
			continue
		}
		at := site{f.Pos, form.Type.Identity(), form.Type.Def.GoName + f.Go.Name, form.site.path + "." + f.Name}
		if !isOwn(form.Type) {
			at.pos = form.site.pos
		}
		n.children = append(n.children, l.grow(&Form{Path: append(slices.Clip(form.Path), f.Name), Type: f.Type, Decl: f, site: at}, n))
	}
	return n
}

// isOwn reports whether the author can edit the fields of a struct.
func isOwn(t *model.Type) bool {
	origin := t.Def.Origin()
	return origin.Package == nil || !origin.Package.Builtin
}

func shapeOf(t *model.Type) Shape {
	switch s := t.Shape.(type) {
	case *model.Struct:
		if !s.Meta {
			return Object
		}
	case *model.List:
		return List
	case *model.Map:
		return Map
	}
	return Value
}

// match finds the earlier field of a node, in the latest version that has one.
func (l *linker) match(n *node) {
	n.earlier, n.named, n.copied = nil, nil, false
	if n.parent == nil {
		for v, root := range l.scope.roots[:l.version] {
			if root != nil {
				n.earlier, n.at = root, v
			}
		}
		return
	}
	was := n.form.Decl.Was
	if was.Paths() != nil {
		if l.follow(n, was); n.named != nil {
			if len(n.named) == 1 && was.Func == "" && len(l.claims[n.named[0]]) <= 1 {
				n.earlier = n.named[0]
			}
			return
		}
	}
	for v := l.version - 1; v >= 0 && n.earlier == nil; v-- {
		if f := cmp.Or(n.parent.continued().child(v, n.form.Decl.Name), l.foretold(n, v)); f != nil && !l.isTaken(f, n) {
			n.earlier, n.at = f, v
		} else if f != nil {
			return
		}
	}
}

// continued returns the earlier struct that a struct continues, or nil.
func (n *node) continued() *Field {
	if n.earlier != nil {
		for _, f := range *n.earlier.family {
			if f.Shape == Object {
				return f
			}
		}
	}
	return nil
}

// isTaken reports whether another node continues the field, under the name that it had later.
func (l *linker) isTaken(f *Field, n *node) bool {
	return slices.ContainsFunc(*f.family, func(kin *Field) bool {
		last := kin.Forms[kin.newest()]
		if len(l.claims[kin]) > 0 || slices.ContainsFunc(kin.groups, func(g *group) bool { return slices.Contains(g.fields[0], kin) }) {
			return true
		}
		if last.Parent == n.parent.continued() && last.Decl.Name == n.form.Decl.Name {
			return false
		}
		return slices.ContainsFunc(l.all, func(other *node) bool {
			return other != n && other.parent != nil && other.form.Decl.Name == last.Decl.Name && other.named == nil && l.standsFor(other.parent, last.Parent, kin.newest())
		})
	})
}

// standsFor reports whether a node continues a struct. One that has not been matched yet goes by its path.
func (l *linker) standsFor(n *node, f *Field, v int) bool {
	return n.continued() == f || n.earlier == nil && n.named == nil && slices.Equal(n.form.Path, f.Forms[v].Path)
}

// foretold returns a field of the earlier version v whose @was names n. So a rename may stand at either end.
func (l *linker) foretold(n *node, v int) *Field {
	if parent := n.parent.continued(); parent.has(v) {
		for _, f := range parent.Forms[v].Children {
			decl := f.Forms[v].Decl
			stays := n.parent.form.Type.Shape.(*model.Struct).Field(decl.Name) != nil
			if decl.Was.Names(n.form.Decl.Name) && decl.Was.IsPlain() && l.effect[decl.Pos] != "" && !stays {
				return f
			}
		}
	}
	return nil
}

// follow looks for the fields that a @was names.
func (l *linker) follow(n *node, was model.Was) {
	n.why = fmt.Sprintf("@was names %s, but no version of %s comes before %s here; remove it if that version is gone", was, l.Resource.Kind, l.Plan.version(l.version))
	first := true
	for v := l.version - 1; v >= 0; v-- {
		if l.scope.roots[v] == nil {
			continue
		}
		twin := n.parent.continued().child(v, n.form.Decl.Name)
		if n.copied = twin != nil && twin.Forms[v].Decl.Was == was; n.copied {
			return
		}
		var named []*Field
		for _, path := range was.Paths() {
			if f, why := l.resolve(n, path, v); f != nil {
				named = append(named, f)
			} else if first {
				n.why = why
			}
		}
		if len(named) == len(was.Paths()) {
			n.named, n.at = named, v
			return
		}
		if first = false; twin != nil {
			return
		}
	}
}

// pathIn returns where a struct is in an earlier version, or would be.
func (n *node) pathIn(v int) []string {
	if f := n.continued(); f.has(v) {
		return slices.Clone(f.Forms[v].Path)
	}
	if n.parent == nil {
		return nil
	}
	return append(n.parent.pathIn(v), n.form.Decl.Name)
}

// resolve returns the field at a path of @was in the version v, or else why there is none.
func (l *linker) resolve(n *node, text string, v int) (*Field, string) {
	if f := n.parent.continued().child(v, text); f != nil {
		return f, "" // a name may have a slash in it
	}
	start, path := fmt.Sprintf("@was names %s, ", text), n.parent.pathIn(v)
	for step := range strings.SplitSeq(text, "/") {
		switch {
		case step == ".." && len(path) == 0:
			return nil, start + "which leads out of the object, or of a list or map; no field can move that far, so convert the whole list or map with @was(NAME, func=…)"
		case step == "..":
			path = path[:len(path)-1]
		case step != ".":
			path = append(path, step)
		}
	}
	f := l.scope.roots[v]
	for _, name := range path {
		form := f.Forms[v]
		if f = f.child(v, name); f != nil {
			continue
		}
		if shape := shapeOf(form.Type); shape == List || shape == Map {
			return nil, start + "which leads into a list or map; no field can move that far, so convert the whole of it with @was(NAME, func=…)"
		}
		return nil, fmt.Sprintf("%sbut %s has no %s%s", start, l.Plan.version(v), strings.TrimPrefix(form.site.path+"."+name, "."), l.advice(n, form, name, v))
	}
	if len(path) == 0 {
		return nil, start + "which is no field; name one"
	}
	return f, ""
}

func (l *linker) advice(n *node, form *Form, name string, v int) string {
	up := "../"
	for outer := n.parent.parent; outer != nil; outer, up = outer.parent, up+"../" {
		if outer.continued().child(v, n.form.Decl.Was.String()) != nil {
			return fmt.Sprintf("; the path starts at the struct that holds this field, so write @was(%q)", up+n.form.Decl.Was.String())
		}
	}
	var names []string
	for _, child := range form.Children {
		names = append(names, child.Forms[v].Decl.Name)
	}
	return cmp.Or(diag.Suggest(name, names), "; correct it, or remove it if the version that had it is gone")
}
