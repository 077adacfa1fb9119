package cuetext

import (
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"cuelang.org/go/cue/literal"

	"apigen.dev/apigen/gen/internal/model"
)

// width is the length beyond which an expression goes on several lines.
const width = 100

// reserved are CUE's keywords, and the names that printed schemas refer to.
var reserved = []string{
	"package", "import", "for", "in", "if", "let", "else", "try", "otherwise", "fallback", "func", "null", "true", "false",
	"bool", "string", "bytes", "int", "int32", "int64", "number", "float64", "matchN",
	"api", "list", "math", "strings", "struct",
}

var (
	identifier = lazyPattern(`^[A-Za-z][A-Za-z0-9_]*$`)
	bareWord   = lazyPattern(`^[A-Za-z][A-Za-z0-9]*(-[a-z][a-z0-9]*)*$`)
)

func lazyPattern(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

func label(name string) string {
	if identifier().MatchString(name) && !slices.Contains(reserved, name) {
		return name
	}
	return literal.String.Quote(name)
}

// Word spells an argument of an attribute, in quotes only where it needs them.
func Word(text string) string {
	if bareWord().MatchString(text) {
		return text
	}
	return Quote(text)
}

// Quote spells a string on one line, as #"…"# where that saves escapes.
func Quote(text string) string {
	if strings.ContainsAny(text, `"\`) && isRaw(text) && !strings.ContainsAny(text, "\n\t") && text[0] != '"' {
		return `#"` + text + `"#`
	}
	return literal.String.Quote(text)
}

// isRaw reports whether text stands for itself between #" and "#.
func isRaw(text string) bool {
	return isPlain(text) && !strings.Contains(text, `"#`) && !strings.Contains(text, `\#`)
}

// isPlain reports whether text survives in a file without escapes.
func isPlain(text string) bool {
	const harmless = "\n\t\u00ad\u200b\u200c\u200d" // the last four join or part letters and emoji
	return !strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsGraphic(r) && !strings.ContainsRune(harmless, r) })
}

// Block spells a string inside an attribute, and keeps its lines.
func Block(text string) string {
	if !strings.Contains(strings.TrimSpace(text), "\n") || !isRaw(text) || strings.Contains(text, `"""`) {
		return Quote(text)
	}
	hash := ""
	if strings.Contains(text, `\`) {
		hash = "#"
	}
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		if line != strings.TrimRight(line, " \t") {
			return Quote(text) // an editor would trim it
		} else if line != "" {
			lines[i] = "\t\t" + line
		}
	}
	return hash + `"""` + "\n" + strings.Join(lines, "\n") + "\n\t\t" + `"""` + hash
}

// comment returns "" for no text. It keeps all but the white space at the ends of lines.
func comment(text string) string {
	if strings.TrimSpace(text) == "" {
		return ""
	}
	lines := strings.Split(strings.Trim(text, "\n"), "\n")
	for i, line := range lines {
		lines[i] = strings.TrimRightFunc("// "+line, unicode.IsSpace)
	}
	return strings.Join(lines, "\n")
}

func number(n float64) string {
	if size := math.Abs(n); size >= 1e21 || size != 0 && size < 1e-7 {
		return strconv.FormatFloat(n, 'e', -1, 64)
	}
	return strconv.FormatFloat(n, 'f', -1, 64)
}

// Literal spells JSON as CUE, on one line.
func Literal(raw []byte) string { return constant(model.Value(raw).Unstructured(), oneLine) }

// constant spells unstructured JSON. enclose lays out the parts of a list or struct.
func constant(value any, enclose func(open string, parts []string, closing string) string) string {
	var parts []string
	switch value := value.(type) {
	case string:
		return Quote(value)
	case float64:
		return number(value)
	case []any:
		for _, item := range value {
			parts = append(parts, constant(item, enclose))
		}
		return enclose("[", parts, "]")
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			parts = append(parts, label(key)+": "+constant(value[key], enclose))
		}
		return enclose("{", parts, "}")
	}
	return string(model.ValueOf(value))
}

func oneLine(open string, parts []string, closing string) string {
	return open + strings.Join(parts, ", ") + closing
}

// fitted puts each part on a line of its own unless all fit on one.
func fitted(open string, parts []string, closing string) string {
	if line := oneLine(open, parts, closing); fits(line) {
		return line
	}
	return stacked(open, parts, closing)
}

func stacked(open string, parts []string, closing string) string {
	end := "\n"
	if strings.HasSuffix(open, "[") {
		end = ",\n"
	}
	return open + "\n" + strings.Join(parts, end) + end + closing
}

func fits(text string) bool { return len(text) <= width && !strings.Contains(text, "\n") }
