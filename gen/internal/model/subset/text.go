package subset

import (
	"regexp"
	"slices"
	"strings"

	"k8s.io/kube-openapi/pkg/validation/strfmt"

	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/model/subset/automaton"
)

// texts looks for strings. Formats and ranges of values are left out, which can only find more.
func (s *solver) texts(d demand, kinds Kinds, count int) ([]model.Value, automaton.Answer) {
	if kinds&Strings == 0 {
		return nil, automaton.None
	}
	length := d.span(func(c Claim) model.Count { return c.Length })
	q := automaton.Query{Match: patterns(d.met), Fail: patterns(d.broken), MinLength: length.min, MaxLength: length.max}
	texts, answer := automaton.Find(q, count, s.budget)
	values := make([]model.Value, len(texts))
	for i, text := range texts {
		values[i] = model.ValueOf(text)
	}
	return values, answer
}

// patterns returns a pattern for each claim that is one in effect.
func patterns(claims []Claim) []string {
	var all []string
	for _, c := range claims {
		all = append(all, c.Patterns...)
		if r, ok := c.Range.(*model.VersionRange); ok {
			all = append(all, r.Pattern)
		}
		var literals []string
		for _, e := range c.Enum {
			if text, ok := e.Value.Text(); ok {
				literals = append(literals, regexp.QuoteMeta(text))
			}
		}
		if len(literals) > 0 {
			all = append(all, "^(?:"+strings.Join(literals, "|")+")$")
		}
	}
	return all
}

// isEnforced reports whether a format makes the server refuse any string.
func isEnforced(format string) bool {
	return format != "" && format != "password" && strfmt.Default.ContainsName(format)
}

func hasFormat(format string, v model.Value) bool {
	if !isEnforced(format) {
		return true
	}
	text, isText := v.Text()
	return !isText || strfmt.Default.Validates(format, text)
}

// formatGuesses has a value of each common format, which no automaton would hit upon.
func formatGuesses(d demand) []model.Value {
	if !slices.ContainsFunc(d.met, func(c Claim) bool { return c.Format != "" }) {
		return nil
	}
	return []model.Value{
		`"example.com"`, `"https://example.com"`, `"a@example.com"`, `"192.0.2.1"`, `"2001:db8::1"`, `"192.0.2.0/24"`,
		`"2026-01-02"`, `"2026-01-02T03:04:05Z"`, `"1h"`, `"YQ=="`, `"00:00:5e:00:53:01"`, `"123e4567-e89b-42d3-a456-426614174000"`,
	}
}
