package reference

import (
	"math/big"
	"slices"
	"strconv"
	"strings"

	"apigen.dev/apigen/gen/internal/model"
)

// A verb has the forms that a demand and a condition need.
type verb struct{ must, does, doesNot string }

var (
	be    = verb{"be", "is", "is not"}
	are   = verb{"be", "are", "are not"}
	have  = verb{"have", "has", "does not have"}
	match = verb{"match", "matches", "does not match"}
	hold  = verb{"hold", "holds", "does not hold"}
)

// A claim is one constraint in words. It can be worded as a demand ("`url` must be set") or as a
// condition ("`url` is set").
type claim struct {
	// subject is empty for the value itself.
	subject line
	verb    verb
	negated bool
	rest    line
	// hedged marks a claim such as "`a`, if set, is 1", whose opposite takes more than a "not".
	hedged bool
	// cases are the alternatives that the subject counts.
	cases []line
}

func (c claim) must() line {
	words := "must " + c.verb.must
	if c.negated {
		words = "must not " + c.verb.must
	}
	return c.worded(c.subject, words)
}

func (c claim) condition() line {
	subject, words := c.subject, c.verb.does
	if subject == nil {
		subject = plain("it")
	}
	if c.negated {
		words = c.verb.doesNot
	}
	if c.cases == nil {
		return c.worded(subject, words)
	}
	return say("%s (%s)", c.worded(subject, words), joined(c.cases, "; "))
}

func (c claim) worded(subject line, verb string) line {
	return joined(slices.DeleteFunc([]line{subject, plain(verb), c.rest}, func(l line) bool { return l == nil }), " ")
}

func (c claim) fact() fact {
	if c.cases == nil {
		return fact{line: c.must().sentence(".")}
	}
	return fact{line: c.must().sentence(":"), sub: each(c.cases, func(l line) fact { return fact{line: l} })}
}

func conditions(claims []claim) line {
	if len(claims) == 0 {
		return plain("it is any value")
	}
	return joined(each(claims, claim.condition), " and ")
}

// A path leads from the value that is described to a value inside it.
type path string

func (p path) field(name string) path {
	if p == "" {
		return path(fieldName(name))
	}
	return p + "." + path(fieldName(name))
}

func (p path) subject() line {
	switch p {
	case "":
		return nil
	case "[]":
		return plain("each item")
	}
	return code(p)
}

func (p path) claim(v verb, format string, parts ...line) claim {
	return claim{subject: p.subject(), verb: v, rest: say(format, parts...)}
}

// claims words the constraints on the value at p, but for conditionals and rules.
func claims(p path, c *model.Constraints) []claim {
	var out []claim
	if len(c.Enum) > 0 {
		out = append(out, enumClaim(p, c.Enum))
	}
	if c.Types != 0 {
		out = append(out, p.claim(be, "%s", plain(c.Types.String())))
	}
	out = append(out, keywordClaims(p, c)...)
	out = append(out, rangeClaims(p, c.Range)...)
	out = append(out, fieldClaims(p, c)...)
	if c.Item != nil {
		for _, inner := range claims(p+"[]", c.Item) {
			inner.hedged = true
			out = append(out, inner)
		}
	}
	for _, logic := range c.Logic {
		out = append(out, logicClaims(p, logic)...)
	}
	for _, comparison := range c.Comparisons {
		left, right := p.field(strings.Join(comparison.Left, ".")), p.field(strings.Join(comparison.Right, "."))
		out = append(out, left.claim(be, relation(comparison.Op)+" %s", code(right)))
	}
	return out
}

func enumClaim(p path, enum []model.EnumValue) claim {
	return p.claim(be, "%s", series(each(enum, func(v model.EnumValue) line { return code(v.Value) }), " or "))
}

func keywordClaims(p path, c *model.Constraints) []claim {
	var out []claim
	if c.Format != "" {
		out = append(out, p.claim(be, "%s", formatName(c.Format)))
	}
	if c.Min != nil || c.Max != nil {
		out = append(out, p.claim(be, "%s", bounds(c.Min, c.Max)))
	}
	if c.MultipleOf != nil {
		out = append(out, p.claim(be, "a multiple of %s", number(c.MultipleOf)))
	}
	if size := sizes(c.Length, "character", "characters"); size == "at least 1 character" {
		out = append(out, claim{subject: p.subject(), verb: be, negated: true, rest: plain("empty")})
	} else if size != "" {
		out = append(out, p.claim(be, size+" long"))
	}
	for _, size := range []string{sizes(c.Items, "item", "items"), sizes(c.Properties, "entry", "entries")} {
		if size != "" {
			out = append(out, p.claim(have, size))
		}
	}
	for _, pattern := range c.Patterns {
		out = append(out, p.claim(match, "%s", code(pattern)))
	}
	return out
}

func bounds(low, high *model.Bound) line {
	if low != nil && high != nil && !low.Exclusive && !high.Exclusive {
		return say("from %s to %s", number(low.Value), number(high.Value))
	}
	var ends []line
	for i, b := range []*model.Bound{low, high} {
		if b == nil {
			continue
		}
		op := "><"[i : i+1]
		if !b.Exclusive {
			op += "="
		}
		ends = append(ends, say(relation(op)+" %s", number(b.Value)))
	}
	return joined(ends, " and ")
}

func relation(op string) string {
	switch op {
	case "<":
		return "less than"
	case "<=":
		return "at most"
	case ">":
		return "greater than"
	case ">=":
		return "at least"
	case "!=":
		return "different from"
	}
	return "equal to"
}

func number(n *big.Rat) line { return code(model.Decimal(n)) }

func sizes(c model.Count, one, many string) string {
	hasMin := c.Min != nil && *c.Min > 0
	switch {
	case hasMin && c.Max != nil && *c.Min == *c.Max:
		return "exactly " + counted(*c.Min, one, many)
	case hasMin && c.Max != nil:
		return strconv.FormatInt(*c.Min, 10) + " to " + counted(*c.Max, one, many)
	case hasMin:
		return "at least " + counted(*c.Min, one, many)
	case c.Max != nil:
		return "at most " + counted(*c.Max, one, many)
	}
	return ""
}

func rangeClaims(p path, r model.Range) []claim {
	switch r := r.(type) {
	case *model.VersionRange:
		return []claim{p.claim(be, "%s (%s)", versions(r.Set), code(r.Text))}
	case *model.ValueRange:
		switch {
		case r.Min == r.Max:
			return []claim{p.claim(be, "%s", code(r.Min.Spelling))}
		case r.Min == nil && r.Max.Exclusive:
			return []claim{p.claim(be, "less than %s", code(r.Max.Spelling))}
		case r.Max == nil && r.Min.Exclusive:
			return []claim{p.claim(be, "greater than %s", code(r.Min.Spelling))}
		case r.Min == nil:
			return []claim{p.claim(be, "at most %s", code(r.Max.Spelling))}
		case r.Max == nil:
			return []claim{p.claim(be, "at least %s", code(r.Min.Spelling))}
		}
		return []claim{p.claim(be, "from %s to %s", code(r.Min.Spelling), code(r.Max.Spelling))}
	}
	return nil
}
