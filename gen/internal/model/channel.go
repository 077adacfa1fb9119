package model

import "slices"

// ForChannel returns a copy of the API without the fields and rules whose gate c does not enable,
// and without the definitions that only those reach.
func (api *API) ForChannel(c Channel) *API {
	p := &pruner{
		gates: c.Gates, packages: map[*Package]*Package{}, defs: map[*Def]*Def{},
		shapes: map[Shape]Shape{}, constraints: map[prunedKey]*Constraints{},
	}
	out := &API{Settings: api.Settings}
	for _, pkg := range api.Packages {
		own := *pkg
		own.Defs, own.Kinds = nil, nil
		p.packages[pkg], out.Packages = &own, append(out.Packages, &own)
	}
	kinds := map[*Kind]*Kind{}
	for _, r := range api.Resources {
		own := *r
		own.Versions = nil
		for _, k := range r.Versions {
			kinds[k] = p.kind(k, &own)
			own.Versions = append(own.Versions, kinds[k])
		}
		out.Resources = append(out.Resources, &own)
	}
	gated := p.reachedOnlyByGates(api)
	for _, pkg := range api.Packages {
		own := p.packages[pkg]
		for _, k := range pkg.Kinds {
			if kinds[k] == nil {
				kinds[k] = p.kind(k, k.Resource)
			}
			own.Kinds = append(own.Kinds, kinds[k])
		}
		for _, d := range pkg.Defs {
			if !gated[d] {
				own.Defs = append(own.Defs, p.def(d))
			}
		}
	}
	return out
}

// A pruner copies each node once, so that the copy shares what the original does.
type pruner struct {
	gates       []string
	packages    map[*Package]*Package
	defs        map[*Def]*Def
	shapes      map[Shape]Shape
	constraints map[prunedKey]*Constraints
}

type prunedKey struct {
	shape       Shape
	constraints *Constraints
}

func (p *pruner) closed(gate string) bool { return gate != "" && !slices.Contains(p.gates, gate) }

// reachedOnlyByGates is called when p has copied all that the kinds still reach.
func (p *pruner) reachedOnlyByGates(api *API) map[*Def]bool {
	gated := map[*Def]bool{}
	for _, r := range api.Resources {
		for _, k := range r.Versions {
			Walk(func(t *Type) { gated[t.Def] = p.defs[t.Def] == nil }, k.Def.Type)
		}
	}
	return gated
}

func (p *pruner) kind(k *Kind, r *Resource) *Kind {
	out := *k
	out.Resource, out.Def = r, p.def(k.Def)
	gone := func(path JSONPath) bool { return slices.ContainsFunc(path.Gates, p.closed) }
	out.Columns = slices.DeleteFunc(slices.Clone(k.Columns), func(c Column) bool { return gone(c.Path) })
	out.SelectableFields = slices.DeleteFunc(slices.Clone(k.SelectableFields), gone)
	if s := k.Scale; s != nil && (gone(s.SpecReplicas) || gone(s.StatusReplicas) || gone(s.LabelSelector)) {
		out.Scale = nil
	}
	return &out
}

func (p *pruner) def(d *Def) *Def {
	if d == nil || d.Package.Builtin {
		return d
	}
	if p.defs[d] == nil {
		out := *d
		p.defs[d] = &out
		out.Package, out.Alias, out.Type = p.packages[d.Package], p.def(d.Alias), p.typ(d.Type)
	}
	return p.defs[d]
}

func (p *pruner) typ(t *Type) *Type {
	if t.Def != nil && t.Def.Package.Builtin && !t.Narrowed() {
		return t
	}
	out := *t
	out.Shape = p.shape(t.Shape)
	out.Def, out.Constraints = p.def(t.Def), p.shared(t)
	out.Default, out.Example = p.value(t, t.Default), p.value(t, t.Example)
	return &out
}

func (p *pruner) shape(s Shape) Shape {
	if done := p.shapes[s]; done != nil {
		return done
	}
	// A definition may be reached again from below, so each copy is known before it is filled.
	switch s := s.(type) {
	case *List:
		out := *s
		p.shapes[s] = &out
		out.Item = p.typ(s.Item)
	case *Map:
		out := *s
		p.shapes[s] = &out
		out.Key, out.Value = p.typ(s.Key), p.typ(s.Value)
	case *Struct:
		out := *s
		p.shapes[s], out.Fields = &out, nil
		for _, f := range s.Fields {
			if own := *f; !p.closed(f.Gate) {
				own.Type = p.typ(f.Type)
				out.Fields = append(out.Fields, &own)
			}
		}
	default:
		return s
	}
	return p.shapes[s]
}

func (p *pruner) shared(t *Type) *Constraints {
	key := prunedKey{t.Shape, t.Constraints}
	if p.constraints[key] == nil {
		p.constraints[key] = p.prune(t.Constraints, t)
	}
	return p.constraints[key]
}

// prune drops what c says of fields that are gone. Required may still name one, and then fails, as
// it should: that alternative is not open in this channel.
func (p *pruner) prune(c *Constraints, t *Type) *Constraints {
	out := *c
	out.Rules = slices.DeleteFunc(slices.Clone(c.Rules), func(r *Rule) bool { return p.closed(r.Gate) })
	out.Comparisons = slices.DeleteFunc(slices.Clone(c.Comparisons), func(c Comparison) bool { return p.at(t, c.Left) == nil || p.at(t, c.Right) == nil })
	out.Fields, out.Logic, out.Conditionals = nil, nil, nil
	for _, f := range c.Fields {
		if child := p.at(t, []string{f.Name}); child != nil {
			out.Fields = append(out.Fields, FieldConstraints{f.Name, p.prune(f.Constraints, child)})
		}
	}
	if list, isList := t.Shape.(*List); isList && c.Item != nil {
		out.Item = p.prune(c.Item, list.Item)
	}
	for _, l := range c.Logic {
		l.Branches = slices.Clone(l.Branches)
		for i, branch := range l.Branches {
			l.Branches[i] = p.prune(branch, t)
		}
		out.Logic = append(out.Logic, l)
	}
	for _, cond := range c.Conditionals {
		if !slices.ContainsFunc(cond.If.Required, func(name string) bool { return p.at(t, []string{name}) == nil }) {
			cond.If, cond.Then = p.prune(cond.If, t), p.prune(cond.Then, t)
			out.Conditionals = append(out.Conditionals, cond)
		}
	}
	p.pruneUnions(&out, t)
	return &out
}

func (p *pruner) pruneUnions(c *Constraints, t *Type) {
	c.Unions = slices.DeleteFunc(slices.Clone(c.Unions), func(u Union) bool { return p.at(t, []string{u.Tag}) == nil })
	for i, u := range c.Unions {
		c.Unions[i].Members = slices.Clone(u.Members)
		for j, m := range u.Members {
			c.Unions[i].Members[j].Constraints = p.prune(m.Constraints, t)
		}
	}
	c.LateDefaults = slices.DeleteFunc(slices.Clone(c.LateDefaults), func(d LateDefault) bool { return p.at(t, d.Path) == nil })
}

// at returns the type at a path of fields, or nil if the channel lacks one of them.
func (p *pruner) at(t *Type, path []string) *Type {
	for _, name := range path {
		s, isStruct := t.Shape.(*Struct)
		if !isStruct || s.Field(name) == nil {
			return t
		}
		if p.closed(s.Field(name).Gate) {
			return nil
		}
		t = s.Field(name).Type
	}
	return t
}

// value returns v without the fields that are gone.
func (p *pruner) value(t *Type, v Value) Value {
	if items, isList := v.List(); isList {
		for i, item := range items {
			for child := range t.Children() {
				items[i] = p.value(child, item)
			}
		}
		return ValueOf(items)
	}
	entries, isObject := v.Object()
	for key, entry := range entries {
		if m, isMap := t.Shape.(*Map); isMap {
			entries[key] = p.value(m.Value, entry)
		} else if child := p.at(t, []string{key}); child == nil {
			delete(entries, key)
		} else if child != t {
			entries[key] = p.value(child, entry)
		}
	}
	if isObject {
		return ValueOf(entries)
	}
	return v
}
