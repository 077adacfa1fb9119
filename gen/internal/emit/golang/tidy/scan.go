package tidy

import (
	"iter"
	"strings"
	"unicode/utf8"
)

type kind uint8

const (
	end kind = iota
	name
	keyword
	literal
	comment
	sign
	// odd is a literal or comment that gofmt may change, or that spans lines.
	odd
)

// A scanner stands at one token. Unlike go/scanner it keeps no positions and checks nothing, which
// the compiler will do.
type scanner struct {
	text string
	// at is where the token ends.
	at   int
	kind kind
	word string
	// breaks counts the line ends before the token.
	breaks int
}

// Selectors yields each name that follows a dot in Go source, with the token before that dot.
func Selectors(text string) iter.Seq2[string, string] {
	return func(yield func(qualifier, name string) bool) {
		s := scanner{text: text}
		var qualifier, previous string
		for s.next(); s.kind != end; s.next() {
			if s.kind == name && previous == "." && !yield(qualifier, s.word) {
				return
			}
			qualifier, previous = previous, s.word
		}
	}
}

func (s scanner) following() scanner {
	s.next()
	return s
}

func (s *scanner) next() {
	for s.breaks = 0; s.at < len(s.text); s.at++ {
		if c := s.text[s.at]; c == '\n' {
			s.breaks++
		} else if c != ' ' && c != '\t' {
			break
		}
	}
	rest, length := s.text[s.at:], 0
	s.kind, length = first(rest)
	s.word, s.at = rest[:length], s.at+length
}

// first returns the kind and length of the token that text starts with.
func first(text string) (kind, int) {
	if text == "" {
		return end, 0
	}
	switch c := text[0]; {
	case isDigit(c):
		n := wordLength(text, true)
		if strings.Trim(text[:n], "0123456789.") != "" {
			return odd, n
		}
		return literal, n
	case isLetter(c):
		n := wordLength(text, false)
		switch text[:n] {
		case "break", "case", "chan", "const", "continue", "default", "defer", "else", "fallthrough", "for", "func", "go", "goto",
			"if", "import", "interface", "map", "package", "range", "return", "select", "struct", "switch", "type", "var":
			return keyword, n
		}
		return name, n
	case c == '"', c == '\'':
		n := 1
		for ; n < len(text) && text[n] != c; n++ {
			if text[n] == '\\' {
				n++
			}
		}
		return plain(literal, text[:min(n+1, len(text))])
	case c == '`':
		return plain(literal, through(text, 1, "`"))
	case c == '(', c == ')', c == ',', c == '{', c == '}':
	case strings.HasPrefix(text, "//"):
		return plain(comment, strings.TrimSuffix(through(text, 2, "\n"), "\n"))
	case strings.HasPrefix(text, "/*"):
		return odd, len(through(text, 2, "*/"))
	case strings.HasPrefix(text, "..."):
		return sign, 3
	case len(text) > 1:
		switch text[:2] {
		case ":=", "==", "!=", "<=", ">=", "&&", "||", "++", "--", "+=", "-=", "<-", "<<", ">>", "&^":
			return sign, 2
		}
	}
	return sign, 1
}

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' || c == '_' || c >= utf8.RuneSelf }

func wordLength(text string, dots bool) (n int) {
	for n < len(text) && (isLetter(text[n]) || isDigit(text[n]) || dots && text[n] == '.') {
		n++
	}
	return n
}

// through returns text up to and with the first closing at or after from, or else all of it.
func through(text string, from int, closing string) string {
	if i := strings.Index(text[from:], closing); i >= 0 {
		return text[:from+i+len(closing)]
	}
	return text
}

// plain finds a token odd if it holds a byte that ends a line or a cell.
func plain(k kind, word string) (kind, int) {
	for _, c := range []byte("\n\v\f\r") {
		if strings.IndexByte(word, c) >= 0 {
			return odd, len(word)
		}
	}
	return k, len(word)
}
