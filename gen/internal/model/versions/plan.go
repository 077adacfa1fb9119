// Package versions works out how the versions of a kind differ.
//
// Each version is paired with the storage version, field by field. The result is a Step: Check reports
// it where nothing converts, and golang/conversion prints it as a table.
package versions

import (
	"slices"

	"apigen.dev/apigen/gen/internal/model"
)

// A Side indexes the two ends of a conversion.
type Side int

// The sides: any version, and the storage version.
const (
	Served Side = iota
	Stored
)

// Sides lists both.
var Sides = [2]Side{Served, Stored}

// Other returns the opposite side.
func (s Side) Other() Side { return 1 - s }

// A Step converts a value: *Struct, *List, *Map or *Value. A nil Step copies it.
type Step interface{ isStep() }

// A Struct pairs the fields of two structs.
type Struct struct {
	Types  [2]*model.Type
	Fields []Field
}

// Open reports whether the struct on one side keeps unknown fields.
func (s *Struct) Open(side Side) bool { return s.Types[side].Shape.(*model.Struct).Open }

// A Field has nil for a side that lacks it.
type Field struct {
	Sides [2]*model.Field
	Step  Step
}

// Only returns the side that has the field, if the other lacks it.
func (f Field) Only() (Side, bool) {
	if f.Sides[Served] == nil {
		return Stored, true
	}
	return Served, f.Sides[Stored] == nil
}

// A List converts each item.
type List struct {
	Lists [2]*model.List
	Item  Step
}

// A Map converts each value.
type Map struct{ Value Step }

// A Value converts as a whole, by one Way for each side to convert to.
type Value struct {
	Types [2]*model.Type
	To    [2]Way
}

// A Way is how a value gets to one side.
type Way int

const (
	// Copy needs nothing.
	Copy Way = iota
	// Respell gives a duration or version the dialect of the target.
	Respell
	// Choose needs the author, since the target's enum lacks some values.
	Choose
	// Author needs the author, since the types differ.
	Author
)

func (*Struct) isStep() {}
func (*List) isStep()   {}
func (*Map) isStep()    {}
func (*Value) isStep()  {}

// A Planner remembers its work, so that a type which several fields share has one Step.
type Planner struct {
	structs map[[2]model.Identity]Step
	// renamed has the fields whose @was has been followed.
	renamed map[*model.Field]bool
}

// NewPlanner returns a Planner that knows nothing yet.
func NewPlanner() *Planner {
	return &Planner{map[[2]model.Identity]Step{}, map[*model.Field]bool{}}
}

// Plan returns the step between a version and the storage version.
func (p *Planner) Plan(k *model.Kind) Step {
	var all []*model.Type
	for _, version := range k.Resource.Versions {
		all = append(all, version.Def.Type)
	}
	return p.step([2]*model.Type{k.Def.Type, k.Resource.Storage().Def.Type}, all)
}

// step pairs two types. peers are the types at the same place in all versions, through which a field
// that was renamed twice is followed.
func (p *Planner) step(types [2]*model.Type, peers []*model.Type) Step {
	if types[Served].Identity() == types[Stored].Identity() {
		return nil
	}
	if structs, both := shapes[*model.Struct](types); both {
		key := [2]model.Identity{types[Served].Identity(), types[Stored].Identity()}
		if _, done := p.structs[key]; !done {
			p.structs[key] = p.structStep(types, structs, peers)
		}
		return p.structs[key]
	}
	if lists, both := shapes[*model.List](types); both {
		if item := p.step([2]*model.Type{lists[Served].Item, lists[Stored].Item}, elements(peers)); item != nil {
			return &List{lists, item}
		}
		return nil
	}
	if maps, both := shapes[*model.Map](types); both {
		if value := p.step([2]*model.Type{maps[Served].Value, maps[Stored].Value}, elements(peers)); value != nil {
			return &Map{value}
		}
		return nil
	}
	to := [2]Way{way(types[Stored], types[Served]), way(types[Served], types[Stored])}
	if to == [2]Way{Copy, Copy} {
		return nil
	}
	return &Value{types, to}
}

func shapes[S model.Shape](types [2]*model.Type) ([2]S, bool) {
	a, isA := types[Served].Shape.(S)
	b, isB := types[Stored].Shape.(S)
	return [2]S{a, b}, isA && isB
}

func elements(peers []*model.Type) (out []*model.Type) {
	for _, t := range peers {
		switch s := t.Shape.(type) {
		case *model.List:
			out = append(out, s.Item)
		case *model.Map:
			out = append(out, s.Value)
		}
	}
	return out
}

func (p *Planner) structStep(types [2]*model.Type, structs [2]*model.Struct, peers []*model.Type) Step {
	if structs[Served].Meta && structs[Stored].Meta {
		return nil
	}
	out := &Struct{Types: types}
	differs := structs[Served].Open != structs[Stored].Open
	partners := p.pair(structs, peers)
	for _, stored := range structs[Stored].Fields {
		f := Field{Sides: [2]*model.Field{partners[stored], stored}}
		if served := f.Sides[Served]; served != nil {
			names := append(formerNames(stored, peers), formerNames(served, peers)...)
			f.Step = p.step([2]*model.Type{served.Type, stored.Type}, fieldTypes(peers, names))
		}
		differs = differs || f.Sides[Served] == nil || f.Sides[Served].Name != stored.Name || f.Step != nil
		out.Fields = append(out.Fields, f)
	}
	for _, served := range structs[Served].Fields {
		if !slices.ContainsFunc(out.Fields, func(f Field) bool { return f.Sides[Served] == served }) {
			differs, out.Fields = true, append(out.Fields, Field{Sides: [2]*model.Field{served, nil}})
		}
	}
	if !differs {
		return nil
	}
	return out
}

// pair gives each field of the storage version its partner. A rename goes before an equal name,
// since a version may give an old name to a new field.
func (p *Planner) pair(structs [2]*model.Struct, peers []*model.Type) map[*model.Field]*model.Field {
	partners, taken := map[*model.Field]*model.Field{}, map[*model.Field]bool{}
	link := func(served, stored *model.Field) {
		if served != nil && stored != nil && !taken[served] && !taken[stored] {
			partners[stored], taken[served], taken[stored] = served, true, true
		}
	}
	for _, side := range Sides {
		other := structs[side.Other()]
		for _, f := range structs[side].Fields {
			if twin := other.Field(f.Name); f.Was == "" || twin != nil && (twin.Was == f.Was || other.Field(f.Was) == nil) {
				continue
			}
			for _, name := range formerNames(f, peers)[1:] {
				var ends [2]*model.Field
				ends[side], ends[side.Other()] = f, other.Field(name)
				link(ends[Served], ends[Stored])
			}
		}
	}
	for _, stored := range structs[Stored].Fields {
		link(structs[Served].Field(stored.Name), stored)
	}
	for _, f := range slices.Concat(structs[Served].Fields, structs[Stored].Fields) {
		p.renamed[f] = p.renamed[f] || f.Was != "" && len(fieldTypes(peers, []string{f.Was})) > 0
	}
	return partners
}

// formerNames returns a field's name, followed by those that it had before.
func formerNames(f *model.Field, peers []*model.Type) []string {
	names := []string{f.Name}
	for was := f.Was; was != "" && !slices.Contains(names, was); {
		names = append(names, was)
		for _, peer := range peers {
			if s, isStruct := peer.Shape.(*model.Struct); isStruct && s.Field(was) != nil && s.Field(was).Was != "" {
				was = s.Field(was).Was
				break
			}
		}
	}
	return names
}

func fieldTypes(peers []*model.Type, names []string) (out []*model.Type) {
	for _, peer := range peers {
		s, isStruct := peer.Shape.(*model.Struct)
		if i := slices.IndexFunc(names, func(name string) bool { return isStruct && s.Field(name) != nil }); i >= 0 {
			out = append(out, s.Field(names[i]).Type)
		}
	}
	return out
}
