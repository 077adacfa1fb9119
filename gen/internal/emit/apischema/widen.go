package apischema

import (
	"slices"

	"apigen.dev/apigen/gen/internal/emit/apischema/portable"
	"apigen.dev/apigen/gen/internal/model"
)

// widen returns a copy of c that keywords can carry, for a value of t before its defaults are filled
// in. The copy admits all that c admits, and is exact if it admits nothing else. That matters below
// "not", "oneOf" and "if", where to admit more is to refuse more.
func (tr *Translator) widen(c *model.Constraints, t *model.Type) (_ *model.Constraints, exact bool) {
	w := widening{Translator: tr, t: t, out: *c}
	// A validator is free to ignore a format.
	w.lossy = c.Format != "" || len(c.Comparisons) > 0 || len(c.Rules) > 0
	if c.Format == "duration" {
		w.out.Format = "" // outside Kubernetes this is ISO 8601, which refuses "5m"
	}
	w.patterns(c)
	w.fields(c)
	if tr.dialect == Draft7 && c != t.Constraints {
		w.nullsAreAbsent()
	}
	if list, ok := t.Shape.(*model.List); ok && c.Item != nil && list.Item.Nullable {
		w.out.Item, w.lossy = nil, true
	} else if ok && c.Item != nil {
		w.out.Item = w.below(c.Item, list.Item)
	}
	w.out.Logic, w.out.Conditionals = nil, nil
	for _, logic := range c.Logic {
		w.logic(logic)
	}
	for _, conditional := range c.Conditionals {
		w.conditional(conditional, c == t.Constraints)
	}
	return &w.out, !w.lossy
}

// A widening is one call of widen.
type widening struct {
	*Translator
	t     *model.Type
	out   model.Constraints
	lossy bool
}

func (w *widening) below(c *model.Constraints, t *model.Type) *model.Constraints {
	out, exact := w.widen(c, t)
	w.lossy = w.lossy || !exact
	return out
}

type rewritten struct {
	text string
	err  error
}

func (w *widening) patterns(c *model.Constraints) {
	patterns := c.Patterns
	switch r := c.Range.(type) {
	case *model.ValueRange:
		w.lossy = true
	case *model.VersionRange:
		// The range's pattern implies the scalar's.
		others := slices.DeleteFunc(slices.Clone(patterns), func(p string) bool { return slices.Contains(c.Grammar, p) })
		patterns = append([]string{r.Pattern}, others...)
	}
	w.out.Patterns = nil
	for _, re2 := range patterns {
		p, known := w.portable[re2]
		if !known {
			p.text, p.err = portable.Pattern(re2)
			w.portable[re2] = p
		}
		if p.err != nil {
			w.lossy = true
			w.Findings.Warnf(w.t.Pos, "pattern-not-portable", "the API documents and editor schemas leave out the pattern %#q: %v; match the line break itself, with \\n", re2, p.err)
			continue
		}
		w.out.Patterns = append(w.out.Patterns, p.text)
	}
}

// fields allows for defaults: to the server, a field that has one is never absent.
func (w *widening) fields(c *model.Constraints) {
	s, ok := w.t.Shape.(*model.Struct)
	if !ok {
		s = &model.Struct{}
	}
	w.out.Required = slices.DeleteFunc(slices.Clone(c.Required), func(name string) bool { return w.field(s, name).Default != "" })
	// To a rule, a null is absent.
	w.lossy = w.lossy || w.inRule && slices.ContainsFunc(c.Required, func(name string) bool { return w.field(s, name).Nullable })
	w.out.Fields = nil
	for _, f := range c.Fields {
		t := w.field(s, f.Name)
		if t.Nullable {
			w.lossy = true // validators disagree with the server, and each other, on what a null passes
			continue
		}
		w.out.Fields = append(w.out.Fields, model.FieldConstraints{Name: f.Name, Constraints: w.below(f.Constraints, t)})
		if t.Default != "" && !slices.Contains(w.out.Required, f.Name) && !meets(t, f.Constraints) {
			w.out.Required = append(w.out.Required, f.Name)
		}
	}
	if c.Properties == (model.Count{}) {
		return
	}
	for _, f := range s.Fields {
		if f.Type.Default == "" {
			continue
		}
		w.lossy = true
		if least := w.out.Properties.Min; least != nil {
			w.out.Properties.Min = new(max(0, *least-1))
		}
	}
}

// field returns the type of a field, which logic may also name in a map or in any JSON.
func (w *widening) field(s *model.Struct, name string) *model.Type {
	if f := s.Field(name); f != nil {
		return f.Type
	}
	return &model.Type{Pos: w.t.Pos, Shape: model.Any{}}
}

// meets reports whether the default of t meets c.
func meets(t *model.Type, c *model.Constraints) bool {
	return (&model.Type{Shape: t.Shape, Constraints: c, Nullable: t.Nullable}).Check(t.Default) == nil
}

func (w *widening) logic(logic model.Logic) {
	out := model.Logic{Op: logic.Op}
	allExact := true
	for _, branch := range logic.Branches {
		wide, exact := w.widen(branch, w.t)
		out.Branches = append(out.Branches, wide)
		allExact = allExact && exact
	}
	w.lossy = w.lossy || !allExact
	switch {
	case !allExact && logic.Op == model.Not:
		return
	case !allExact && logic.Op == model.OneOf:
		out.Op = model.AnyOf
	}
	// Leave out what always holds. kin-openapi takes a "not" around it for an empty schema.
	if out.Op == model.AllOf {
		out.Branches = slices.DeleteFunc(out.Branches, admitsAll)
	}
	if len(out.Branches) == 0 || out.Op == model.AnyOf && slices.ContainsFunc(out.Branches, admitsAll) {
		return
	}
	w.out.Logic = append(w.out.Logic, out)
}

func admitsAll(c *model.Constraints) bool {
	rest := *c
	rest.Required, rest.Fields = nil, nil
	return rest.IsZero() && len(c.Required) == 0 &&
		!slices.ContainsFunc(c.Fields, func(f model.FieldConstraints) bool { return !admitsAll(f.Constraints) })
}

// conditional keeps an outermost "if" as one, for the sake of a validator's messages.
func (w *widening) conditional(c model.Conditional, outermost bool) {
	defer func(was bool) { w.inRule = was }(w.inRule)
	w.inRule = true
	condition, exact := w.widen(c.If, w.t)
	if !exact {
		w.lossy = true
		return
	}
	then := w.below(c.Then, w.t)
	if outermost {
		w.out.Conditionals = append(w.out.Conditionals, model.Conditional{If: condition, Then: then})
		return
	}
	unmet := &model.Constraints{Logic: []model.Logic{{Op: model.Not, Branches: []*model.Constraints{condition}}}}
	w.out.Logic = append(w.out.Logic, model.Logic{Op: model.AnyOf, Branches: []*model.Constraints{unmet, then}})
}
