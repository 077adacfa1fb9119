package reference

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// A span is a run of text. It never holds markup, so each format escapes all of it.
type span struct {
	text string
	code bool
	// to links to a type, or to its field with the id anchor. url links to another site.
	to          *entry
	anchor, url string
}

// A line is a phrase or a paragraph.
type line []span

func plain(text string) line { return line{{text: visible(text)}} }

func code[T ~string](text T) line { return line{{text: visible(string(text)), code: true}} }

func link(to *entry) line { return line{{text: to.name, to: to}} }

// say puts the parts in place of each %s of a format that we wrote.
func say(format string, parts ...line) line {
	out := make(line, 0, spans(parts)+len(parts)+1)
	for _, part := range parts {
		before, after, _ := strings.Cut(format, "%s")
		out, format = append(out.ticked(before), part...), after
	}
	return out.ticked(format)
}

func spans(parts []line) (n int) {
	for _, part := range parts {
		n += len(part)
	}
	return n
}

// ticked appends text, with what stands between two backticks as code.
func (l line) ticked(text string) line {
	for {
		before, rest, _ := strings.Cut(text, "`")
		inside, after, closed := strings.Cut(rest, "`")
		// Some renderers read a`b@c.d as an email address, and so the rest of the code as markup.
		if !closed || inside == "" || strings.Contains(inside, "@") && strings.TrimRight(before, " (") == before && before != "" {
			break
		}
		l, text = append(l, span{text: before}, span{text: inside, code: true}), after
	}
	if text == "" {
		return l
	}
	return append(l, span{text: text})
}

func joined(parts []line, separator string) line {
	out := slices.Grow(line(nil), spans(parts)+len(parts))
	for i, part := range parts {
		if i > 0 {
			out = append(out, span{text: separator})
		}
		out = append(out, part...)
	}
	return out
}

// series joins parts as in "a, b or c".
func series(parts []line, last string) line {
	if n := len(parts) - 1; n > 0 {
		return joined([]line{joined(parts[:n], ", "), parts[n]}, last)
	}
	return joined(parts, "")
}

func each[T, U any](items []T, f func(T) U) []U {
	out := make([]U, len(items))
	for i, item := range items {
		out[i] = f(item)
	}
	return out
}

func (l line) String() string {
	if len(l) == 1 {
		return l[0].text
	}
	var text strings.Builder
	for _, s := range l {
		text.WriteString(s.text)
	}
	return text.String()
}

// sentence gives a phrase of ours its capital and its full stop.
func (l line) sentence(stop string) line {
	out := slices.Concat(l, line{{text: stop}})
	for i, s := range out {
		if s.text == "" {
			continue
		}
		if !s.code {
			out[i].text = strings.ToUpper(s.text[:1]) + s.text[1:]
		}
		break
	}
	return out
}

// visible spells out the characters that would end a line or reorder what follows them.
func visible(text string) string {
	if printableASCII(text) || !strings.ContainsFunc(text, hidden) {
		return text
	}
	var out strings.Builder
	for _, r := range text {
		if hidden(r) {
			out.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

// printableASCII is true of most text, which then needs no closer look.
func printableASCII(text string) bool {
	for i := range len(text) {
		if text[i] < ' ' || text[i] > '~' {
			return false
		}
	}
	return true
}

func hidden(r rune) bool {
	return unicode.IsControl(r) || r > unicode.MaxLatin1 && unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// A fact is one thing that holds for a value, with the facts that spell it out.
type fact struct {
	line line
	// expr is the CEL behind the line.
	expr string
	sub  []fact
}

func state(format string, parts ...line) fact { return fact{line: say(format, parts...)} }

// key is equal for two facts that read the same.
func (f fact) key() string {
	return f.line.String() + "\x00" + f.expr + strings.Join(each(f.sub, fact.key), "\x00")
}

// onlyInCEL reports whether the line says nothing without the expression.
func (f fact) onlyInCEL() bool { return f.expr != "" && f.line[len(f.line)-1].text == unworded }

// flat returns the fact on one line.
func (f fact) flat() line {
	parts := append([]line{f.line}, each(f.sub, fact.flat)...)
	if f.onlyInCEL() {
		parts = append(parts, block{verbatim: f.expr}.flat())
	}
	return joined(parts, " ")
}

// under groups facts below a heading, and on its line where there is only one.
func under(heading line, facts []fact) []fact {
	switch len(facts) {
	case 0:
		return nil
	case 1:
		return []fact{{say("%s: %s", heading, facts[0].line), facts[0].expr, facts[0].sub}}
	}
	return []fact{{line: say("%s:", heading), sub: facts}}
}
