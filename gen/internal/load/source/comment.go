package source

import (
	"strings"
	"unicode"
)

// Description returns what a comment says to the API's users. As in Kubernetes, that leaves out TODO
// lines, markers such as "+optional", and all from a line of "---" on, except in fenced code.
func Description(comment string) string {
	var kept strings.Builder
	fenced := false
	for line := range strings.Lines(comment) {
		fenced = fenced != (strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~"))
		if !fenced && strings.HasPrefix(line, "---") {
			break
		}
		isMarker := len(line) > 1 && line[0] == '+' && line[1] < unicode.MaxASCII && unicode.IsLetter(rune(line[1]))
		if fenced || !isMarker && !strings.HasPrefix(line, "TODO") {
			kept.WriteString(line)
		}
	}
	return strings.Trim(kept.String(), "\n")
}
