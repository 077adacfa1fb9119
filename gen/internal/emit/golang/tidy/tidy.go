// Package tidy gives generated Go the layout that gofmt would, in a fraction of the time.
//
// go/format parses a file, prints each nested list once more to measure it, and passes every byte through a
// tabwriter. That was the largest cost of a run. Most of what apigen prints is so plain that its layout
// follows from the tokens, in one pass. Any other declaration is left to go/format, which is also the judge
// in the tests. Only white space changes here, and doc comments.
package tidy

import (
	"bytes"
	"go/format"
	"strings"
)

// Append adds top-level declarations to a file, each after an empty line.
func Append(file []byte, declarations string) ([]byte, error) {
	p := printer{scanner: scanner{text: declarations}}
	for p.next(); p.kind != end; {
		file = append(file, '\n')
		before := p.scanner
		if p.out = p.out[:0]; p.paragraph() {
			file = appendAligned(file, p.out)
			continue
		}
		p.scanner, p.stuck = before, false
		formatted, err := format.Source([]byte(clause + p.skipParagraph() + "\n"))
		if err != nil {
			return nil, err
		}
		file = append(file, bytes.TrimPrefix(formatted, []byte(clause))...)
	}
	return file, nil
}

const clause = "package p\n\n"

// skipParagraph returns the text up to the next empty line that follows a whole declaration.
func (s *scanner) skipParagraph() string {
	start := strings.LastIndexByte(s.text[:s.at-len(s.word)], '\n') + 1
	for depth, whole := 0, false; ; {
		switch s.word {
		case "(", "[", "{":
			depth++
		case ")", "]", "}":
			depth--
		}
		if s.kind != comment {
			whole = depth == 0 && (s.kind != sign && s.kind != keyword || strings.Contains(")]}", s.word))
		} else if s.breaks > 0 {
			whole = false
		}
		stop := s.at
		if s.next(); s.kind == end || whole && s.breaks > 1 {
			return s.text[start:stop]
		}
	}
}
