package versions

import (
	"fmt"
	"math/big"
	"slices"
	"strings"

	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/model/semrange"
	"apigen.dev/apigen/gen/internal/model/subset"
)

// warnOfWiderVersions warns where a served version admits what the storage version refuses. The server
// validates only the version of the request, so it stores such an object.
func (p *Plan) warnOfWiderVersions() {
	var prover subset.Prover
	p.Root.walk(func(f *Field) {
		for v, form := range f.each {
			if v == p.Storage || !p.Versions[v].Served || !f.has(p.Storage) {
				continue
			}
			if what := f.excess(&prover, pair{v, p.Storage}); what != "" {
				p.warn(form.site, "conversion-wider", "%s in %s, which %s refuses, and the server stores such an object all the same; give both versions the same constraints", what, p.version(v), p.version(p.Storage))
			}
		}
	})
}

// excess says what a field admits in one version and not in another, or returns "".
func (f *Field) excess(prover *subset.Prover, e pair) string {
	from, to := f.Forms[e.from], f.Forms[e.to]
	way := slices.IndexFunc(f.Ways, func(w Way) bool { return w.From == e.from && w.To == e.to })
	switch {
	case f.mayBeMissing(e):
		return "may be missing"
	case from.Type.Identity() == to.Type.Identity() || from.First != to.First:
		return ""
	case way >= 0:
		return rangeExcess(from.Type, to.Type, f.Ways[way].Steps[0])
	case f.Shape == Object && !f.hasSameNames(e):
		return f.unionExcess(e) // its other constraints speak of other names
	}
	if gaps := prover.Gaps(from.Type, to.Type); len(gaps) > 0 {
		if i := slices.IndexFunc(gaps, func(g subset.Gap) bool { return g.Example != "" && len(g.Example) < 60 }); i >= 0 {
			return "admits " + string(gaps[i].Example)
		}
		return "admits values"
	}
	for _, rule := range to.Type.Constraints.Rules {
		if !slices.ContainsFunc(from.Type.Constraints.Rules, func(r *model.Rule) bool { return r.Expr == rule.Expr }) {
			return fmt.Sprintf("admits values against the rule %.60q", rule.Expr)
		}
	}
	return ""
}

// unionExcess names a member of a union that leaves the target's union with none.
func (f *Field) unionExcess(e pair) string {
	if alternatives(f.Forms[e.to].Type) == nil {
		return ""
	}
	arrives := func(name string) bool {
		child := f.child(e.from, name)
		return child == nil || child.carries(e.to, e.from)
	}
	for _, member := range alternatives(f.Forms[e.from].Type) {
		if !slices.ContainsFunc(member.Required, arrives) {
			return "admits just " + strings.Join(member.Required, " and ")
		}
	}
	return ""
}

// alternatives returns the members of a union in which each requires a field, or nil.
func alternatives(t *model.Type) []*model.Constraints {
	for _, logic := range t.Constraints.Logic {
		mayBeEmpty := slices.ContainsFunc(logic.Branches, func(member *model.Constraints) bool { return len(member.Required) == 0 })
		if (logic.Op == model.OneOf || logic.Op == model.AnyOf) && !mayBeEmpty {
			return logic.Branches
		}
	}
	return nil
}

// mayBeMissing reports whether the field can be absent where the target demands it.
func (f *Field) mayBeMissing(e pair) bool {
	from, to := f.Forms[e.from], f.Forms[e.to]
	if to.Decl == nil || !to.Decl.Required || to.Default != "" {
		return false
	}
	if to.First && !from.First {
		if least := from.Type.Constraints.Items.Min; least == nil || *least == 0 {
			return true
		}
	}
	for at := f; !to.Parent.liesIn(at, e.to) && at.Forms[e.from].Decl != nil; at = at.Forms[e.from].Parent {
		if !subset.IsAlwaysPresent(at.Forms[e.from].Decl) {
			// A struct that only this field brings into being demands nothing.
			return to.Parent.has(e.from) || len(to.Parent.Forms[e.to].Children) > 1 || to.Parent.Forms[e.to].Default != ""
		}
	}
	return false
}

func (f *Field) hasSameNames(e pair) bool {
	children := f.Forms[e.to].Children
	return len(children) == len(f.Forms[e.from].Children) && !slices.ContainsFunc(children, func(child *Field) bool {
		return f.child(e.from, child.Forms[e.to].Decl.Name) != child
	})
}

// rangeExcess compares ranges by what they mean, where a step changes the spelling.
func rangeExcess(from, to *model.Type, step Step) string {
	var least, most *big.Rat
	switch s := step.(type) {
	case Respell:
		if target, has := to.Constraints.Range.(*model.VersionRange); has {
			return versionExcess(from, target)
		}
		least, most = durations(from)
	case FromCount:
		least, most = amounts(from, to, s.Unit)
	default:
		return ""
	}
	switch target, bounded := to.Constraints.Range.(*model.ValueRange); {
	case bounded && target.Min != nil && (least == nil || !target.Min.Admits(least, ">")):
		return "admits less than " + target.Min.Spelling
	case bounded && target.Max != nil && (most == nil || !target.Max.Admits(most, "<")):
		return "admits more than " + target.Max.Spelling
	}
	return ""
}

func versionExcess(from *model.Type, target *model.VersionRange) string {
	admitted := semrange.Set{{To: semrange.End}}
	if source, has := from.Constraints.Range.(*model.VersionRange); has {
		admitted = source.Set
	}
	if len(admitted.Minus(target.Set)) == 0 {
		return ""
	}
	return fmt.Sprintf("admits versions outside %q", target.Text)
}

// durations returns the shortest and the longest that a type admits. Nil is no limit.
func durations(t *model.Type) (least, most *big.Rat) {
	if shortest := t.Scalar().Row().Least; shortest != "" {
		least = subset.Amount(t.Shape, model.ValueOf(shortest))
	}
	r, bounded := t.Constraints.Range.(*model.ValueRange)
	if bounded && r.Min != nil && (least == nil || r.Min.Value.Cmp(least) > 0) {
		least = r.Min.Value
	}
	if bounded && r.Max != nil {
		most = r.Max.Value
	}
	return least, most
}

// amounts returns what the first and the last value of an integer come to in the type to. Nil is no limit.
func amounts(integer, to *model.Type, unit Unit) (least, most *big.Rat) {
	scale := big.NewRat(int64(unit.Duration), 1)
	if unit.Duration == 0 {
		scale = subset.Amount(to.Shape, model.ValueOf(unit.Quantity))
	}
	end := func(b *model.Bound, inward int64) *big.Rat {
		if b == nil {
			return nil
		}
		return new(big.Rat).Mul(big.NewRat(limit(b, inward), 1), scale)
	}
	return end(integer.Constraints.Min, 1), end(integer.Constraints.Max, -1)
}
