package portable

import (
	"fmt"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"
)

// A printer writes a parsed pattern in portable tokens. It drops what cannot change whether there
// is a match: laziness and the names of groups.
type printer struct {
	text strings.Builder
	err  error
}

// edges says whether nothing precedes, and nothing follows, a part of the pattern.
type edges struct{ first, last bool }

func (p *printer) print(re *syntax.Regexp, at edges) {
	switch re.Op {
	case syntax.OpLiteral:
		for _, r := range re.Rune {
			p.literal(r, re.Flags&syntax.FoldCase != 0)
		}
	case syntax.OpCharClass:
		p.class(re.Rune)
	case syntax.OpBeginLine:
		p.lineAnchor(`(^|\n)`, at.first)
	case syntax.OpEndLine:
		p.lineAnchor(`(\n|$)`, at.last)
	case syntax.OpCapture:
		p.group(re.Sub[0], at)
	case syntax.OpStar, syntax.OpPlus, syntax.OpQuest, syntax.OpRepeat:
		p.repeat(re)
	case syntax.OpConcat:
		p.concat(re.Sub, at)
	case syntax.OpAlternate:
		for i, sub := range re.Sub {
			if i > 0 {
				p.text.WriteByte('|')
			}
			p.print(sub, at)
		}
	default:
		p.text.WriteString(fixed[re.Op])
	}
}

var fixed = [...]string{
	syntax.OpNoMatch:        `[^\s\S]`,
	syntax.OpEmptyMatch:     `()`,
	syntax.OpAnyCharNotNL:   `[^\n]`,
	syntax.OpAnyChar:        `[\s\S]`,
	syntax.OpBeginText:      `^`,
	syntax.OpEndText:        `$`,
	syntax.OpWordBoundary:   `\b`,
	syntax.OpNoWordBoundary: `\B`,
}

// lineAnchor consumes the line break that the anchor only looks at, which is harmless at an edge.
func (p *printer) lineAnchor(text string, atEdge bool) {
	if !atEdge {
		p.err = ErrLineAnchor
	}
	p.text.WriteString(text)
}

func (p *printer) group(re *syntax.Regexp, at edges) {
	p.text.WriteByte('(')
	p.print(re, at)
	p.text.WriteByte(')')
}

func (p *printer) concat(subs []*syntax.Regexp, at edges) {
	for i, sub := range subs {
		here := edges{at.first && i == 0, at.last && i == len(subs)-1}
		if sub.Op == syntax.OpAlternate {
			p.group(sub, here)
		} else {
			p.print(sub, here)
		}
	}
}

func (p *printer) repeat(re *syntax.Regexp) {
	if sub := re.Sub[0]; isAtom(sub) {
		p.print(sub, edges{})
	} else {
		p.group(sub, edges{})
	}
	switch {
	case re.Op == syntax.OpStar:
		p.text.WriteByte('*')
	case re.Op == syntax.OpPlus:
		p.text.WriteByte('+')
	case re.Op == syntax.OpQuest:
		p.text.WriteByte('?')
	case re.Max < 0:
		fmt.Fprintf(&p.text, "{%d,}", re.Min)
	case re.Min == re.Max:
		fmt.Fprintf(&p.text, "{%d}", re.Min)
	default:
		fmt.Fprintf(&p.text, "{%d,%d}", re.Min, re.Max)
	}
}

func isAtom(re *syntax.Regexp) bool {
	switch re.Op {
	case syntax.OpCharClass, syntax.OpAnyChar, syntax.OpAnyCharNotNL, syntax.OpCapture:
		return true
	}
	return re.Op == syntax.OpLiteral && len(re.Rune) == 1
}

func (p *printer) literal(r rune, fold bool) {
	cases := []rune{r}
	for c := unicode.SimpleFold(r); fold && c != r; c = unicode.SimpleFold(c) {
		cases = append(cases, c)
	}
	if len(cases) == 1 && !utf16.IsSurrogate(r) {
		p.char(r, `$()*+.?[\]^{|}`)
		return
	}
	slices.Sort(cases)
	var ranges []rune
	for _, c := range cases {
		ranges = append(ranges, c, c)
	}
	p.class(ranges)
}

// class prints ranges, which are pairs of a first and a last rune in ascending order.
func (p *printer) class(ranges []rune) {
	negated := len(ranges) > 0 && ranges[len(ranges)-1] == unicode.MaxRune
	if negated {
		ranges = complement(ranges)
	}
	ranges = withoutSurrogates(ranges)
	p.text.WriteByte('[')
	// There is no portable empty class, but there is a full one.
	if negated != (len(ranges) == 0) {
		p.text.WriteByte('^')
	}
	if len(ranges) == 0 {
		p.text.WriteString(`\s\S`)
	}
	const special = `-[\]^`
	for pair := range slices.Chunk(ranges, 2) {
		p.char(pair[0], special)
		if pair[1] > pair[0]+1 {
			p.text.WriteByte('-')
		}
		if pair[1] > pair[0] {
			p.char(pair[1], special)
		}
	}
	p.text.WriteByte(']')
}

// complement takes ranges that reach the last rune.
func complement(ranges []rune) (gaps []rune) {
	var next rune
	for pair := range slices.Chunk(ranges, 2) {
		if pair[0] > next {
			gaps = append(gaps, next, pair[0]-1)
		}
		next = pair[1] + 1
	}
	return gaps
}

// withoutSurrogates moves the ends of ranges off the code points that no text holds.
func withoutSurrogates(ranges []rune) (kept []rune) {
	for pair := range slices.Chunk(ranges, 2) {
		first, last := pair[0], pair[1]
		if utf16.IsSurrogate(first) {
			first = 0xE000
		}
		if utf16.IsSurrogate(last) {
			last = 0xD7FF
		}
		if first <= last {
			kept = append(kept, first, last)
		}
	}
	return kept
}

// char prints a rune. Above U+00FF the engines share no escape, so the rune stands for itself.
func (p *printer) char(r rune, special string) {
	switch control := strings.IndexRune("\f\n\r\t", r); {
	case control >= 0:
		p.text.WriteString(`\` + "fnrt"[control:control+1])
	case strings.ContainsRune(special, r):
		p.text.WriteString(`\` + string(r))
	case r <= unicode.MaxLatin1 && !unicode.IsPrint(r):
		fmt.Fprintf(&p.text, `\x%02X`, r)
	default:
		p.text.WriteRune(r)
	}
}
