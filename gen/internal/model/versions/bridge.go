package versions

import (
	"cmp"
	"slices"
	"strings"

	"apigen.dev/apigen/gen/internal/model"
)

// A Bridge gives fields of one version their values from another version, which lacks them.
type Bridge struct {
	From, To int
	// Function reads the value at In and returns that at Out. Nil copies.
	Function *Function
	In, Out  []string
	// Sets has the fields that are taken from the result. Nil is all of it.
	Sets [][]string
	// Paired says that a bridge leads back.
	Paired bool
}

func (s *Scope) add(b *Bridge, tops ...*Field) {
	s.Bridges = append(s.Bridges, b)
	for _, top := range tops {
		for _, f := range top.below(b.To) {
			f.bridged = true
		}
	}
}

// in returns the field of the family that a version has, or nil.
func (f *Field) in(v int) *Field {
	for _, kin := range *f.family {
		if kin.has(v) {
			return kin
		}
	}
	return nil
}

// isFed reports whether a version has the field, or others of which functions make it.
func (f *Field) isFed(v int) bool {
	return f.in(v) != nil || slices.ContainsFunc(f.groups, func(g *group) bool {
		return slices.ContainsFunc(slices.Concat(g.fields[:]...), func(other *Field) bool { return other.in(v) != nil })
	})
}

// bridgeFamily joins the shapes of a field, as ways does the types of a Value.
func (p *planner) bridgeFamily(s *Scope, f *Field) {
	if len(*f.family) == 1 || f != (*f.family)[len(*f.family)-1] {
		return
	}
	pairs := p.pairs(func(from, to int) bool { return f.in(from) != nil && f.in(to) != nil })
	edges, wanted, written := map[pair]edge{}, map[pair]*Function{}, false
	build := func(e pair) {
		edges[e] = edge{cost: copyCost}
		s.add(&Bridge{From: e.from, To: e.to, Function: wanted[e], In: f.in(e.from).Forms[e.from].Path, Out: f.in(e.to).Forms[e.to].Path, Paired: true}, f.in(e.to))
	}
	for _, e := range pairs {
		from, to := f.in(e.from).Forms[e.from], f.in(e.to).Forms[e.to]
		if f.in(e.from) == f.in(e.to) {
			edges[e] = edge{cost: copyCost}
		} else if need(from.Type, to.Type) == copying {
			build(e)
		} else if wanted[e] = p.valueFunction(from, to, e); wanted[e].Written {
			written = true
			build(e)
		}
	}
	p.reachStorage(edges, pairs, written, build)
	for _, e := range pairs {
		if _, leads := route(edges, pairs, e); !leads {
			p.warnUnlinked(f.in(e.to).Forms[e.to], e, wanted[e])
		}
	}
}

// bridgeRequired supplies a required field without a default to the versions that lack it, from the
// struct around it. One function serves them all, since each can reach the version that it starts at.
func (p *planner) bridgeRequired(s *Scope, f *Field) {
	pairs := p.pairs(func(from, to int) bool { return s.roots[from] != nil && f.needsValue(from, to) })
	var bridges []*Bridge
	for _, e := range pairs {
		to := f.Forms[e.to]
		around := to.Parent
		for !around.has(e.from) {
			around = around.Forms[e.to].Parent
		}
		in, parent := around.Forms[e.from], to.Parent.Forms[e.to].Type
		stems := [2]string{in.Type.Def.GoName + to.Decl.Go.Name, to.site.stem}
		if around != to.Parent {
			stems[0] = stems[1]
		}
		function := p.name(&Function{In: in.Type, Out: to.Type}, e, stems, [2]model.Identity{in.Type.Identity(), parent.Identity()})
		bridges = append(bridges, &Bridge{From: e.from, To: e.to, Function: function, In: in.Path, Out: to.Path})
	}
	written := slices.ContainsFunc(bridges, func(b *Bridge) bool { return b.Function.Written })
	for _, b := range bridges {
		if b.Function.Written || !written && p.isStored(pair{b.From, b.To}) {
			s.add(b, f)
		}
	}
}

// needsValue reports whether the version to demands a value of which the version from has no part.
func (f *Field) needsValue(from, to int) bool {
	form := f.Forms[to]
	if form == nil || form.Decl == nil || !form.Decl.Required || form.Type.Default != "" || f.carries(from, to) {
		return false
	}
	// A struct that from lacks has a function of its own, unless fields have moved into it.
	for outer := form.Parent; !outer.has(from); outer = outer.Forms[to].Parent {
		if outer.isFed(from) || !outer.carries(from, to) || outer.Forms[to].Parent == nil {
			return false
		}
	}
	return true
}

// carries reports whether the field, or anything that it holds in the version to, comes from the version from.
func (f *Field) carries(from, to int) bool {
	return slices.ContainsFunc(f.below(to), func(inner *Field) bool { return inner.isFed(from) })
}

// bridgeGroup joins the two sides of a group by a pair of functions on the struct that holds them all.
func (p *planner) bridgeGroup(s *Scope, g *group) {
	earlier, later := g.versions[0], g.versions[1]
	holds := func(around *Field) bool {
		for side, fields := range g.fields {
			if slices.ContainsFunc(fields, func(f *Field) bool { return f == around || !f.liesIn(around, g.versions[side]) }) {
				return false
			}
		}
		return true
	}
	around := g.fields[1][0].Forms[later].Parent
	for !holds(around) {
		around = around.Forms[later].Parent
	}
	stem := g.fields[0][0].Forms[earlier].site.stem
	if len(g.fields[0]) > 1 {
		stem = g.fields[1][0].Forms[later].site.stem
	}
	stem = cmp.Or(g.stem, stem)
	for _, side := range []int{1, 0} {
		e := pair{g.versions[1-side], g.versions[side]}
		in, out := around.Forms[e.from], around.Forms[e.to]
		b := &Bridge{From: e.from, To: e.to, Function: &Function{In: in.Type, Out: out.Type}, In: in.Path, Out: out.Path, Paired: true}
		for _, f := range g.fields[side] {
			path := f.Forms[e.to].Path
			b.Sets, b.Function.Sets = append(b.Sets, path), append(b.Function.Sets, strings.Join(path[len(out.Path):], "."))
		}
		p.name(b.Function, e, [2]string{stem, stem}, [2]model.Identity{in.Type.Identity(), out.Type.Identity()})
		s.add(b, g.fields[side]...)
	}
}
