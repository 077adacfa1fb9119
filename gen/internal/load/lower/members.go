package lower

import (
	"cmp"
	"slices"
	"strings"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/model/goname"
)

// An anyOf of whole members grows with the square of their number, and when it fails the server
// reports some member that was never meant. So where one field tells the members apart, a union becomes
// demands that each say one thing:
//
//	claimName is required when type is "pvc"
//	bucket must not be set when type is "pvc"

// A choice is a union on a value of type t.
type choice struct {
	pos    diag.Pos
	t      *model.Type
	holder *body
	// outer has the holder's fields by name.
	outer map[string]*field
	// decided are the tags that have led to the members.
	decided []string
}

// union adds to c what a disjunction of structs demands.
func (b brancher) union(c *model.Constraints, lg logic, holder *body, t *model.Type) {
	ch := choice{pos: lg.pos, t: t, holder: holder, outer: map[string]*field{}}
	among := lg.branches[0].body.object.among
	var hoisted []*field
	for _, f := range objectOf(holder).fieldsOrNone() {
		if ch.outer[f.name] = f; f.claim(among) != nil && f.claim(among).partial && !lacks(t, f.name) {
			hoisted = append(hoisted, f)
		}
	}
	members := slices.DeleteFunc(slices.Clone(lg.branches), func(m *value) bool {
		return slices.ContainsFunc(m.body.object.fields, func(f *field) bool { return f.own != nil && isRequired(f, f.value) && lacks(t, f.name) })
	})
	switch {
	case len(members) == 0:
		b.found.Errorf(lg.pos, "conflict", "each of these alternatives requires a field that the struct cannot have; embed the union instead of joining it with &")
	case b.checkOpen(ch, members, hoisted):
		// Only a definition closes a struct, and the list of matchN lies outside it.
		if o := objectOf(holder); o != nil && (o.open || b.matching && !o.closed) {
			hoisted = nil
		}
		if !b.matching {
			b.checkExclusive(ch, members, hoisted)
		}
		b.choose(c, ch, members, hoisted)
	}
}

func (o *object) fieldsOrNone() []*field {
	if o == nil {
		return nil
	}
	return o.fields
}

// checkOpen reports what "..." in a union means to CUE and cannot to a CRD.
func (b brancher) checkOpen(ch choice, members []*value, hoisted []*field) bool {
	among, allOpen := members[0].body.object.among, objectOf(ch.holder) != nil && ch.holder.object.open
	if i := slices.IndexFunc(members, func(m *value) bool { return !m.body.object.open }); i >= 0 && among.open && allOpen {
		if !isAny(ch.t) {
			b.found.Errorf(members[i].pos, "unsupported", "this alternative is closed and another has ..., and a CRD keeps unknown fields for all of them or for none; write ... in each, or in none")
			return false
		}
		b.skip(members[i].pos, ch.t, "unknown fields")
	}
	for _, f := range hoisted {
		if (allOpen || among.open) && !f.claim(among).opened && b.resolved(f.declared().value).body != top {
			b.found.Warnf(f.pos, "open-union", "with ..., CUE lets the other alternatives have any value in %s, and a CRD gives it this type in all; declare the field outside the union", f.name)
		}
	}
	return true
}

// checkExclusive warns of "{a!: _} | {b!: _}" where it reads as "exactly one" and is not.
func (b brancher) checkExclusive(ch choice, members []*value, hoisted []*field) {
	var names []string
	for _, m := range members {
		fields := m.body.object.fields
		if len(fields) != 1 || fields[0].presence == optional || fields[0].declared().value.body != top || slices.Contains(names, fields[0].name) {
			return
		}
		names = append(names, fields[0].name)
	}
	if len(names) > 1 && !slices.ContainsFunc(hoisted, func(f *field) bool { return !f.claim(members[0].body.object.among).opened }) {
		b.found.Warnf(ch.pos, "inclusive-union", "%s are declared outside this union, so to CUE they may be set together; write matchN(1, […]) for exactly one, or matchN(>=1, […]) for at least one", model.Series(names, "and"))
	}
}

// choose adds to c that one of members holds. hoisted has the fields that some of them forbid.
func (b brancher) choose(c *model.Constraints, ch choice, members []*value, hoisted []*field) {
	owners := ownersOf(members, hoisted)
	s := b.byTag(ch, members, owners)
	if s == nil {
		s = b.byKeys(ch, members, owners)
	}
	if s == nil {
		c.Logic = append(c.Logic, b.anyMember(ch, members, hoisted, owners))
		return
	}
	b.demandCase(c, ch, s)
	admitted, groups := s.sort(hoisted, owners)
	// What only one case forbids goes with its other demands.
	forbidden := make([][]string, len(s.cases))
	groups = slices.DeleteFunc(groups, func(group fieldGroup) bool {
		if len(group.cases) == len(s.cases)-1 {
			forbidden[s.rest(group.cases)[0]] = group.names
		}
		return len(group.cases) == len(s.cases)-1
	})
	demands := make([]*model.Constraints, len(s.cases))
	for n, one := range s.cases {
		test, text := s.among([]int{n})
		demands[n] = b.under(test, strings.Join(append(slices.Clip(b.path), text), ".")).inCase(ch, s.tag, one, members, admitted[n])
		b.demand(c, ch.t, model.Conditional{Pos: members[one.members[0]].pos, Text: text, If: test, Then: b.without(*demands[n], ch.t, forbidden[n]), OfUnion: true})
	}
	for _, group := range groups {
		test, text := s.otherThan(group.cases)
		b.demand(c, ch.t, model.Conditional{Pos: ch.pos, Text: text, If: test, Then: b.without(model.Constraints{}, ch.t, group.names), OfUnion: true})
	}
	if b.where == onType {
		c.Unions = append(c.Unions, record(ch, s, members, admitted, demands)...)
	}
}

// without returns c with the named fields forbidden, each by itself.
func (b brancher) without(c model.Constraints, t *model.Type, names []string) *model.Constraints {
	c.Logic = slices.Clip(c.Logic)
	for _, name := range names {
		b.forbid(&c, t, []string{name})
	}
	return &c
}

// ownersOf returns, for each of the hoisted fields, the members that admit it.
func ownersOf(members []*value, hoisted []*field) map[string][]int {
	owners := map[string][]int{}
	for _, f := range hoisted {
		owners[f.name] = []int{}
	}
	for i, m := range members {
		o := m.body.object
		for _, f := range o.fields {
			if owners[f.name] != nil && !f.value.forbidden() {
				owners[f.name] = append(owners[f.name], i)
			}
		}
	}
	for _, f := range hoisted {
		among := members[0].body.object.among
		if !among.open && !f.claim(among).opened {
			continue
		}
		for i, m := range members {
			if o := m.body.object; o.field(f.name) == nil && !o.excludes(f) {
				owners[f.name] = append(owners[f.name], i)
			}
		}
	}
	return owners
}

// member returns what m demands, but for the fields that it forbids by not having them.
func (b brancher) member(ch choice, m *value) *model.Constraints {
	m = &value{pos: m.pos, body: m.body.withObject(func(o *object) { o.among, o.closed = nil, false })}
	c := b.branch(m, ch.holder, ch.t)
	c.Types = 0 // the struct has said so
	c.Required = without(c.Required, ch.decided)
	c.Fields = slices.DeleteFunc(c.Fields, func(f model.FieldConstraints) bool { return slices.Contains(ch.decided, f.Name) })
	if len(c.Fields) == 0 {
		c.Fields = nil
	}
	return c
}

// anyMember is for members that no field tells apart.
func (b brancher) anyMember(ch choice, members []*value, hoisted []*field, owners map[string][]int) model.Logic {
	b.where, b.guarded = max(b.where, inLogic), false
	out := model.Logic{Pos: ch.pos, Op: model.AnyOf}
	var sets []string
	for i, m := range members {
		c := b.member(ch, m)
		var absent, own []string
		for _, f := range hoisted {
			if slices.Contains(owners[f.name], i) {
				own = append(own, f.name)
			} else {
				absent = append(absent, f.name)
			}
		}
		b.spend(&b.branching, m.pos, len(absent))
		b.forbid(c, ch.t, absent)
		out.Branches, sets = append(out.Branches, c), append(sets, "{"+strings.Join(own, ", ")+"}")
	}
	if len(hoisted) > 0 && len(sets) <= 12 {
		out.Message = "must fit one of the alternatives, which have the fields " + model.Series(sets, "or")
	}
	return out
}

// demandCase adds to c that some case is selected.
func (b brancher) demandCase(c *model.Constraints, ch choice, s *selector) {
	var keys []*model.Constraints
	var values []model.EnumValue
	mayLack := false
	for _, one := range s.cases {
		if one.key != "" {
			keys = append(keys, &model.Constraints{Required: []string{one.key}})
		}
		values, mayLack = append(values, one.values...), mayLack || one.absent
	}
	if s.tag == "" {
		if mayLack {
			keys = append(keys, negation(ch.pos, anyOf(ch.pos, keys)))
		}
		if len(keys) > 2 || !mayLack {
			c.Logic = append(c.Logic, model.Logic{Pos: ch.pos, Op: model.OneOf, Branches: keys})
		}
		return
	}
	tag := b.fieldType(ch.pos, ch.t, s.tag)
	if !mayLack && tag.Default == "" && ch.outer[s.tag].presence == optional {
		c.Required = append(slices.Clip(c.Required), s.tag)
	}
	if enum := tag.Enum(); enum == nil || len(enum) > len(values) {
		c.Logic = append(c.Logic, model.Logic{Pos: ch.pos, Op: model.AllOf, Branches: []*model.Constraints{atPath([]string{s.tag}, &model.Constraints{Enum: values}, false)}})
	}
}

// inCase returns what holds where one is selected.
func (b brancher) inCase(ch choice, tag string, one selection, members []*value, hoisted []*field) *model.Constraints {
	if b.where = max(b.where, inMember); tag != "" {
		ch.decided = append(slices.Clip(ch.decided), tag)
	}
	if len(one.members) == 1 {
		c := b.member(ch, members[one.members[0]])
		c.Required = without(c.Required, []string{one.key})
		return c
	}
	var group []*value
	for _, i := range one.members {
		group = append(group, members[i])
	}
	c := &model.Constraints{}
	b.choose(c, ch, group, hoisted)
	return c
}

// record returns the union for the model, or none unless a tag that is always there selects each member.
func record(ch choice, s *selector, members []*value, own [][]*field, demands []*model.Constraints) []model.Union {
	shape, isStruct := ch.t.Shape.(*model.Struct)
	if !isStruct || s.tag == "" || slices.ContainsFunc(s.cases, func(one selection) bool { return one.absent || len(one.members) > 1 }) {
		return nil
	}
	u := model.Union{Pos: ch.pos, Tag: s.tag}
	among, names := members[0].body.object.among, goname.Scope{}
	for _, f := range shape.Fields {
		if c := ch.outer[f.Name].claim(among); c == nil || !c.partial || shape.Open {
			u.Shared = append(u.Shared, f.Name)
		}
	}
	for n, one := range s.cases {
		v := members[one.members[0]]
		word, _ := one.values[0].Value.Text()
		m := model.Member{Pos: v.pos, Name: goname.Exported(cmp.Or(word, string(one.values[0].Value))), Doc: cmp.Or(v.notes.Doc, one.values[0].Doc), Constraints: demands[n]}
		if v.def != nil && v.def.decl != nil {
			m.Name = v.def.name
		}
		m.Name = names.Claim(m.Name)
		for _, e := range one.values {
			m.Values = append(m.Values, e.Value)
		}
		for _, f := range own[n] {
			m.Fields = append(m.Fields, f.name)
		}
		u.Members = append(u.Members, m)
	}
	return []model.Union{u}
}
