package manifest

import (
	"bytes"
	"regexp"
	"strings"
)

// HoldsLarger reports whether the document is one object of that kind, and takes more than limit bytes
// as JSON. It does not parse, and counts neither blanks nor what may be a comment or an escape.
func (d *Document) HoldsLarger(kind string, limit int) bool {
	if len(d.text) <= limit || apparentKind(d.text) != kind {
		return false
	}
	size := -len(`U0010FFFF`) * bytes.Count(d.text, []byte(`\`))
	for line := range bytes.Lines(d.text) {
		line, _, _ = bytes.Cut(line, []byte("#"))
		for word := range bytes.FieldsSeq(line) {
			size += len(word)
		}
	}
	return size > limit
}

var (
	preamble  = regexp.MustCompile(`^(?:[ \t\r]*(?:#.*)?\n)*`)
	kindEntry = regexp.MustCompile(`^(?:\s|#.*\n)*["']?kind["']?\s*:\s*["']?(\w*)["']?(?:\s|#.*)*$`)
)

// apparentKind returns the kind of the outermost mapping, or "" if it takes a parser to tell.
func apparentKind(text []byte) (kind string) {
	text = text[len(preamble.Find(text)):]
	entries := blockEntries
	if bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")) {
		entries = flowEntries
	}
	for _, entry := range entries(text) {
		if m := kindEntry.FindSubmatch(entry); m != nil && kind != "" {
			return "" // one of the two may be a line of a string
		} else if m != nil {
			kind = string(m[1])
		}
	}
	return kind
}

// blockEntries returns the lines that are indented like the first.
func blockEntries(text []byte) (entries [][]byte) {
	indent := func(line []byte) int { return len(line) - len(bytes.TrimLeft(line, " ")) }
	first := indent(text)
	for line := range bytes.Lines(text) {
		if indent(line) == first {
			entries = append(entries, line)
		}
	}
	return entries
}

// flowEntries cuts a mapping in braces at its own commas.
func flowEntries(text []byte) (entries [][]byte) {
	depth, start, previous := 0, 0, byte(0)
	for i := 0; i < len(text); i++ {
		c := text[i]
		switch {
		case isBlank(c):
			continue
		case c == '#' && i > 0 && isBlank(text[i-1]):
			comment, _, _ := bytes.Cut(text[i:], []byte("\n"))
			i += len(comment)
			continue
		case (c == '"' || c == '\'') && strings.IndexByte("{[,:", previous) >= 0:
			i = closingQuote(text, i)
		case c == '{' || c == '[':
			if depth++; depth == 1 {
				start = i + 1
			}
		case depth == 1 && (c == ',' || c == '}'):
			if entries, start = append(entries, text[start:i]), i+1; c == '}' {
				return entries
			}
		case c == '}' || c == ']':
			depth--
		}
		previous = c
	}
	return entries
}

func isBlank(c byte) bool { return c == ' ' || c == '\t' || c == '\r' || c == '\n' }

// closingQuote returns the end of the string that starts at open, or else that of the text.
func closingQuote(text []byte, open int) int {
	quote := text[open]
	for i := open + 1; i < len(text); i++ {
		if quote == '"' && text[i] == '\\' || quote == '\'' && bytes.HasPrefix(text[i:], []byte("''")) {
			i++
		} else if text[i] == quote {
			return i
		}
	}
	return len(text)
}
