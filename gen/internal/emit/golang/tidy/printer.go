package tidy

import (
	doc "go/doc/comment"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A printer copies tokens, and puts white space between them. It follows Go's grammar for as long as
// it knows the layout, and is stuck from then on.
type printer struct {
	scanner
	out    []byte
	indent int
	// lines counts those that have been ended.
	lines int
	stuck bool
}

func (p *printer) need(known bool) {
	if !known {
		p.stuck, p.kind, p.word, p.at = true, end, "", len(p.text)
	}
}

// is reports whether word comes next, on this line.
func (p *printer) is(word string) bool { return p.word == word && p.breaks == 0 }

// put copies the next token, which has to be on this line, and adds after.
func (p *printer) put(after string) {
	p.need(p.breaks == 0 && p.kind != end && p.kind != odd && p.kind != comment)
	p.out = append(append(p.out, p.word...), after...)
	p.next()
}

func (p *printer) space() { p.out = append(p.out, ' ') }

// accept is put, if word comes next.
func (p *printer) accept(word, after string) bool {
	is := p.is(word)
	if is {
		p.put(after)
	}
	return is
}

// infix is accept with a space on both sides.
func (p *printer) infix(word string) bool {
	if p.is(word) {
		p.space()
	}
	return p.accept(word, " ")
}

func (p *printer) expect(word, after string) { p.need(p.accept(word, after)) }

func (p *printer) name(after string) {
	p.need(p.kind == name)
	p.put(after)
}

// line starts the new line on which the next token has to be. One empty line is kept.
func (p *printer) line() {
	p.need(p.breaks > 0)
	p.out = append(p.out, "\n\n"[:min(p.breaks, 2)]...)
	for range p.indent {
		p.out = append(p.out, '\t')
	}
	p.lines++
	p.breaks = 0
}

// each copies what stands between an opening bracket and closing, one item on a line. Only statements
// may have an empty line at either end.
func (p *printer) each(closing string, statements bool, item func()) {
	p.need(p.word != closing && (statements || p.breaks == 1))
	for p.indent++; p.word != closing && !p.stuck; {
		p.line()
		p.comments()
		item()
	}
	p.indent--
	p.need(statements || p.breaks == 1)
	p.line()
	p.put("")
}

// comments copies those that stand on lines of their own before a token.
func (p *printer) comments() {
	for p.kind == comment {
		start := p.at - len(p.word)
		unindented := start == 0 || p.text[start-1] == '\n'
		var stop int
		var group []string
		for p.breaks = 1; p.kind == comment && p.breaks == 1; p.next() {
			// Anything else may be a directive, which gofmt moves.
			p.need((p.word == "//" || strings.HasPrefix(p.word, "// ")) && !strings.Contains(p.word, "+build"))
			group, stop = append(group, p.word), p.at
		}
		if unindented && p.kind != comment && p.at-len(p.word) == stop+1 {
			group = asDoc(group)
		}
		p.need(len(group) > 0)
		breaks := p.breaks
		for i, text := range group {
			p.out = append(p.out, strings.TrimRightFunc(text, unicode.IsSpace)...)
			if p.breaks = 1; i == len(group)-1 {
				p.breaks = breaks
			}
			p.line()
		}
	}
}

// asDoc rewrites a doc comment as gofmt does.
func asDoc(group []string) []string {
	if len(group) == 1 && len(group[0]) > 3 && isLetter(group[0][3]) && group[0][3] < utf8.RuneSelf && !strings.ContainsAny(group[0], "`'") {
		return group
	}
	var text strings.Builder
	for _, line := range group {
		text.WriteString(strings.TrimPrefix(line[len("//"):], " ") + "\n")
	}
	group = group[:0]
	for line := range strings.Lines(string(new(doc.Printer).Comment(new(doc.Parser).Parse(text.String())))) {
		if line = strings.TrimSuffix(line, "\n"); !strings.HasPrefix(line, "\t") {
			line = " " + line
		}
		group = append(group, "//"+line)
	}
	return group
}
