package reference

import (
	"slices"

	"apigen.dev/apigen/gen/internal/model"
)

// fieldClaims says "`a` is 1" of a field that must be there, and "`a`, if set, is 1" of another.
func fieldClaims(p path, c *model.Constraints) []claim {
	var out []claim
	implied := map[string]bool{}
	for _, f := range c.Fields {
		at, required := p.field(f.Name), slices.Contains(c.Required, f.Name)
		if admitsNothing(f.Constraints) {
			out = append(out, claim{subject: at.subject(), verb: be, negated: true, rest: plain("set")})
			continue
		}
		for _, inner := range claims(at, f.Constraints) {
			switch {
			case required:
			case inner.subject.String() == string(at):
				inner.subject, inner.hedged = say("%s, if set,", inner.subject), true
			default:
				inner.subject, inner.hedged = say("if %s is set, %s", code(at), inner.subject), true
			}
			implied[f.Name] = implied[f.Name] || !inner.negated && !inner.hedged
			out = append(out, inner)
		}
	}
	var present []claim
	for _, name := range c.Required {
		if !implied[name] {
			present = append(present, p.field(name).claim(be, "set"))
		}
	}
	return append(present, out...)
}

func admitsNothing(c *model.Constraints) bool {
	return slices.ContainsFunc(c.Logic, func(l model.Logic) bool { return l.Op == model.Not && len(claims("", l.Branches[0])) == 0 })
}

func logicClaims(p path, logic model.Logic) []claim {
	if logic.Op == model.Not {
		return negation(p, logic.Branches[0])
	}
	branches := each(logic.Branches, func(c *model.Constraints) []claim { return claims(p, c) })
	if logic.Op == model.AllOf || len(branches) == 1 {
		return slices.Concat(branches...)
	}
	quantity := "at least one of"
	if logic.Op == model.OneOf {
		quantity = "exactly one of"
	}
	if fields := slices.Concat(branches...); len(fields) == len(branches) && onlyPresence(fields) && !slices.ContainsFunc(branches, func(b []claim) bool { return len(b) != 1 }) {
		return []claim{{subject: say(quantity+" %s", subjects(fields)), verb: be, rest: plain("set"), hedged: true}}
	}
	return []claim{{subject: plain(quantity + " these"), verb: hold, cases: each(branches, conditions), hedged: true}}
}

// negation words the opposite of c as plainly as it can.
func negation(p path, c *model.Constraints) []claim {
	inner := claims(p, c)
	switch {
	case len(inner) == 1 && !inner[0].hedged:
		inner[0].negated = !inner[0].negated
		return inner
	case len(inner) == 1 && len(c.Logic) == 1 && c.Logic[0].Op == model.AnyOf:
		return slices.Concat(each(c.Logic[0].Branches, func(b *model.Constraints) []claim { return negation(p, b) })...)
	case len(inner) > 1 && onlyPresence(inner):
		return []claim{{subject: subjects(inner), verb: are, negated: true, rest: plain("set together")}}
	}
	return []claim{{subject: plain("this"), verb: hold, negated: true, cases: []line{conditions(inner)}}}
}

// onlyPresence reports whether each claim asks for one field and for nothing else.
func onlyPresence(claims []claim) bool {
	return !slices.ContainsFunc(claims, func(c claim) bool { return c.negated || c.hedged || c.rest.String() != "set" })
}

func subjects(claims []claim) line {
	return series(each(claims, func(c claim) line { return c.subject }), " and ")
}
