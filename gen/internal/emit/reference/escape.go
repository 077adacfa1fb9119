package reference

import (
	"iter"
	"strings"
	"unicode"
)

// escape makes text literal in Markdown. It spares what cannot be markup where it stands, so that
// the file reads well unrendered. A bar needs no escape, since no paragraph has a second line that
// could make it a table.
func escape(text string) string {
	var out strings.Builder
	copied := 0
	for i := range len(text) {
		if c := text[i]; c != ' ' && (c < 'a' || c > 'z') && special(text, i) {
			out.WriteString(text[copied:i])
			out.WriteByte('\\')
			copied = i
		}
	}
	return out.String() + text[copied:]
}

func special(text string, i int) bool {
	switch text[i] {
	case '\\', '`', '*', '[', ']', '<', '>', '&', '~', '#':
		return true
	case '$', '{', '}': // formulas on GitHub, and the templates of site generators
		return true
	case '_':
		return i == 0 || i == len(text)-1 || !alphanumeric(text[i-1]) || !alphanumeric(text[i+1])
	case '!': // before a link of ours
		return i == len(text)-1
	case ':': // a link or an emoji
		return i < len(text)-1 && !strings.Contains(" 0123456789", text[i+1:i+2])
	case '.':
		return strings.HasSuffix(text[:i], "www")
	}
	return false
}

func alphanumeric(c byte) bool {
	return c < unicode.MaxASCII && (unicode.IsLetter(rune(c)) || unicode.IsDigit(rune(c)))
}

// escapeStart keeps the start of a line from opening a list or drawing a rule.
func escapeStart(text string) string {
	rest := strings.TrimLeft(text, "0123456789")
	opens := "-+="
	if rest != text {
		opens = ".)"
	}
	if rest == "" || !strings.Contains(opens, rest[:1]) {
		return text
	}
	return text[:len(text)-len(rest)] + `\` + rest
}

// merged joins neighbours of one style, since markup can form across them.
func merged(l line) iter.Seq[span] {
	return func(yield func(span) bool) {
		for len(l) > 0 {
			s, n := l[0], 1
			for n < len(l) && s.to == nil && s.url == "" && (l[n].text == "" || l[n] == span{text: l[n].text, code: s.code}) {
				n++
			}
			if s.text, l = l[:n].String(), l[n:]; s.text != "" && !yield(s) {
				return
			}
		}
	}
}

func codeSpan(text string) string {
	if strings.Trim(text, "` ") != text && strings.Trim(text, " ") != "" {
		text = " " + text + " " // Markdown strips one space from each end
	}
	ticks := backticks(text, 1)
	return ticks + text + ticks
}

// backticks returns a run of at least n that is longer than any in text.
func backticks(text string, n int) string {
	run := 0
	for i := range len(text) {
		if run++; text[i] != '`' {
			run = 0
		}
		n = max(n, run+1)
	}
	return strings.Repeat("`", n)
}
