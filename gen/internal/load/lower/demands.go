package lower

import (
	"cmp"
	"slices"
	"strings"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/kube/rule"
	"apigen.dev/apigen/gen/internal/model"
)

// A demand is one thing that must hold at a path where all of when do. Only a rule can word its own
// error, and only a keyword costs nothing and sees every field, so each demand takes the form that suits it.
type demand struct {
	pos  diag.Pos
	when *model.Constraints
	text string
	path []string
	c    *model.Constraints
}

// demand adds to c a conditional that stands for a part of a union.
func (b brancher) demand(c *model.Constraints, t *model.Type, cond model.Conditional) {
	switch {
	case cond.Then.IsZero():
	case b.where == inLogic:
		c.Logic = append(c.Logic, implications(t, cond)...)
	case b.where != onType:
		c.Conditionals = append(c.Conditionals, cond)
	default:
		first := len(c.Conditionals)
		for _, d := range demandsOf(cond) {
			own := model.Conditional{Pos: d.pos, Text: d.text, If: d.when, Then: atPath(d.path, d.c, false), OfUnion: true}
			if last := len(c.Conditionals) - 1; !needsRule(d.c) && !suitsRule(t, d, own) {
				c.Logic = append(c.Logic, d.implication(t))
			} else if last >= first && c.Conditionals[last].If == d.when && !needsRule(d.c) && !needsRule(c.Conditionals[last].Then) && d.c.Types == 0 {
				then := c.Conditionals[last].Then
				then.Required, then.Fields, then.Logic = slices.Concat(then.Required, own.Then.Required), slices.Concat(then.Fields, own.Then.Fields), slices.Concat(then.Logic, own.Then.Logic)
			} else {
				c.Conditionals = append(c.Conditionals, own)
			}
		}
	}
}

// demandsOf takes a conditional apart, with those of unions inside it.
func demandsOf(cond model.Conditional) (all []demand) {
	var split func(d demand)
	split = func(d demand) {
		rest := *d.c
		add := func(c *model.Constraints) {
			if d.c = c; !c.IsZero() {
				all = append(all, d)
			}
		}
		for _, name := range rest.Required {
			add(&model.Constraints{Required: []string{name}})
		}
		for _, lg := range rest.Logic {
			add(&model.Constraints{Logic: []model.Logic{lg}})
		}
		add(&model.Constraints{Types: rest.Types})
		add(&model.Constraints{Range: rest.Range, Comparisons: rest.Comparisons})
		for _, inner := range rest.Conditionals {
			if !inner.OfUnion {
				add(&model.Constraints{Conditionals: []model.Conditional{inner}})
				continue
			}
			text := d.text + " and " + strings.Join(append(slices.Clip(d.path), inner.Text), ".")
			split(demand{inner.Pos, allOf([]*model.Constraints{d.when, atPath(d.path, inner.If, true)}), text, d.path, inner.Then})
		}
		for _, f := range rest.Fields {
			split(demand{d.pos, d.when, d.text, append(slices.Clip(d.path), f.Name), f.Constraints})
		}
		rest.Required, rest.Logic, rest.Types, rest.Range, rest.Comparisons, rest.Conditionals, rest.Fields = nil, nil, 0, nil, nil, nil, nil
		add(&rest)
	}
	split(demand{cond.Pos, cond.If, cond.Text, nil, cond.Then})
	return all
}

// needsRule reports whether no keyword can say all of c.
func needsRule(c *model.Constraints) bool {
	inexact := func(b *model.Bound) bool { return b != nil && !b.Exact() }
	return c.Range != nil || len(c.Comparisons)+len(c.Conditionals) > 0 || inexact(c.Min) || inexact(c.Max) || c.Item != nil && needsRule(c.Item) ||
		slices.ContainsFunc(c.Fields, func(f model.FieldConstraints) bool { return needsRule(f.Constraints) }) ||
		slices.ContainsFunc(c.Logic, func(l model.Logic) bool { return slices.ContainsFunc(l.Branches, needsRule) })
}

// suitsRule reports whether a rule says d better than keywords do, exactly, and at a fixed cost.
func suitsRule(t *model.Type, d demand, cond model.Conditional) bool {
	ofPresence := d.c.Required != nil || d.c.Types != 0 || d.forbidden() != ""
	whole := &model.Constraints{Conditionals: []model.Conditional{cond}}
	return ofPresence && isPlain(t, cond.If) && isPlain(t, cond.Then) && rule.Translates(t, whole)
}

// isPlain reports whether rules, on the server and in Go, see the fields that c names just when they are there.
func isPlain(t *model.Type, c *model.Constraints) bool {
	if list, isList := t.Shape.(*model.List); isList && c.Item != nil && (list.Item.Nullable || !isPlain(list.Item, c.Item)) {
		return false
	}
	s, _ := t.Shape.(*model.Struct)
	plain := func(name string) bool {
		if s == nil || s.Field(name) == nil {
			return false
		}
		f := s.Field(name)
		return !f.Type.Nullable && !f.Implicit && (f.Required || f.Go.Pointer || f.Type.Nilable() && f.Go.Omit == model.OmitZero)
	}
	return !slices.ContainsFunc(c.Required, func(name string) bool { return !plain(name) }) &&
		!slices.ContainsFunc(c.Fields, func(f model.FieldConstraints) bool {
			return !plain(f.Name) || !isPlain(s.Field(f.Name).Type, f.Constraints)
		}) &&
		!slices.ContainsFunc(c.Logic, func(l model.Logic) bool {
			return slices.ContainsFunc(l.Branches, func(branch *model.Constraints) bool { return !isPlain(t, branch) })
		})
}

// forbidden returns the field that d forbids, or "".
func (d demand) forbidden() string {
	if d.c.Logic == nil || d.c.Logic[0].Op != model.Not {
		return ""
	}
	inner := *d.c.Logic[0].Branches[0]
	names := inner.Required
	if inner.Required = nil; len(names) != 1 || !inner.IsZero() {
		return ""
	}
	return names[0]
}

// implications says a conditional in keywords.
func implications(t *model.Type, cond model.Conditional) (logic []model.Logic) {
	for _, d := range demandsOf(cond) {
		logic = append(logic, d.implication(t))
		if cond.Message != "" {
			logic[len(logic)-1].Message = cond.Message
		}
	}
	return logic
}

// implication puts the demand first, since of branches that fail alike the server reports the first.
func (d demand) implication(t *model.Type) model.Logic {
	then := atPath(d.path, d.c, false)
	if name := d.forbidden(); name != "" && isPlain(t, atPath(d.path, d.c.Logic[0].Branches[0], false)) {
		then = atPath(append(slices.Clip(d.path), name), never(d.pos), false) // this way the server names the field
	}
	unmet := negation(d.pos, d.when)
	if inner := *d.when; len(inner.Logic) == 1 && inner.Logic[0].Op == model.Not && inner.Required == nil && inner.Fields == nil && inner.Logic[0].Branches[0].Fields == nil {
		unmet = inner.Logic[0].Branches[0]
	}
	return model.Logic{Pos: d.pos, Op: model.AnyOf, Branches: []*model.Constraints{then, unmet}, Message: d.sentence() + " " + rule.When(d.text)}
}

func (d demand) sentence() string {
	subject := func(more ...string) string {
		return cmp.Or(strings.Join(slices.Concat(d.path, more), "."), "the object")
	}
	switch {
	case d.c.Required != nil:
		return subject(d.c.Required[0]) + " is required"
	case d.forbidden() != "":
		return subject(d.forbidden()) + " must not be set"
	case d.c.Types != 0:
		return subject() + " must be " + d.c.Types.String()
	case d.c.Enum != nil:
		return subject() + " must be one of " + model.EnumText(d.c.Enum)
	case d.c.Logic != nil && d.c.Logic[0].Demand() != "" && d.path == nil:
		return d.c.Logic[0].Demand()
	case d.c.Logic != nil && d.c.Logic[0].Demand() != "":
		return "in " + subject() + ", " + d.c.Logic[0].Demand()
	}
	return subject() + " has a value that is not allowed"
}

// atPath restates c, which speaks of the value at path, for the struct in which path starts. With
// present the value has to be there.
func atPath(path []string, c *model.Constraints, present bool) *model.Constraints {
	for _, name := range slices.Backward(path) {
		if c = (&model.Constraints{Fields: []model.FieldConstraints{{Name: name, Constraints: c}}}); present {
			c.Required = []string{name}
		}
	}
	return c
}

func negation(pos diag.Pos, c *model.Constraints) *model.Constraints {
	return &model.Constraints{Logic: []model.Logic{{Pos: pos, Op: model.Not, Branches: []*model.Constraints{c}}}}
}

// never refuses every value but null, which the server shows to no logic.
func never(pos diag.Pos) *model.Constraints { return negation(pos, &model.Constraints{}) }

func anyOf(pos diag.Pos, branches []*model.Constraints) *model.Constraints {
	if len(branches) == 1 {
		return branches[0]
	}
	return &model.Constraints{Logic: []model.Logic{{Pos: pos, Op: model.AnyOf, Branches: branches}}}
}

func allOf(branches []*model.Constraints) *model.Constraints {
	if len(branches) == 1 {
		return branches[0]
	}
	return &model.Constraints{Logic: []model.Logic{{Op: model.AllOf, Branches: branches}}}
}
