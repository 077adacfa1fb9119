package source

import (
	"strings"
	"unicode"
)

// Description returns what a comment says to the API's users. As in Kubernetes, that leaves out TODO
// lines, markers such as "+optional", and all from a line of "---" on, except in fenced code.
func Description(comment string) string {
	// kept is the lines before the last one that was left out, and comment[from:to] those after it.
	var kept strings.Builder
	from, to, fenced := 0, 0, false
	for line := range strings.Lines(comment) {
		fenced = fenced != (strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~"))
		if !fenced && strings.HasPrefix(line, "---") {
			break
		}
		isMarker := len(line) > 1 && line[0] == '+' && line[1] < unicode.MaxASCII && unicode.IsLetter(rune(line[1]))
		if !fenced && (isMarker || strings.HasPrefix(line, "TODO")) {
			kept.WriteString(comment[from:to])
			from = to + len(line)
		}
		to += len(line)
	}
	return strings.Trim(kept.String()+comment[from:to], "\n")
}
