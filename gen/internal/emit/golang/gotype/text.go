package gotype

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/dave/jennifer/jen"
)

// CommentText turns an author's text into line comments that no tool takes for a directive.
func CommentText(text string) string {
	if strings.ContainsFunc(text, func(r rune) bool { return r > '~' || r < ' ' && r != '\n' }) {
		text = strings.Map(func(r rune) rune {
			if r == '\uFEFF' || unicode.IsControl(r) && r != '\n' && r != '\t' {
				return -1
			}
			return r
		}, strings.ToValidUTF8(text, "\uFFFD"))
	}
	var out strings.Builder
	out.Grow(len(text) + len("// ")*(1+strings.Count(text, "\n")))
	for line := range strings.SplitSeq(strings.TrimSpace(text), "\n") {
		// gofmt would turn "+build" into a build constraint.
		if rest, found := strings.CutPrefix(strings.TrimSpace(line), "+build"); found {
			line = `\+build` + rest
		}
		if out.Len() > 0 {
			out.WriteByte('\n')
		}
		out.WriteString("//")
		if line = strings.TrimRightFunc(line, unicode.IsSpace); line != "" {
			out.WriteByte(' ')
			out.WriteString(line)
		}
	}
	return out.String()
}

// Comment prints an author's text as a comment that ends its line, and nothing for no text.
func Comment(text string) *jen.Statement {
	if strings.TrimSpace(text) == "" {
		return jen.Null()
	}
	return jen.Comment(CommentText(text)).Line()
}

// Text prints a string, in backquotes where that saves escapes.
func Text(s string) *jen.Statement {
	if strings.ContainsAny(s, `\"`) && strconv.CanBackquote(s) {
		return jen.Id("`" + s + "`")
	}
	return jen.Lit(s)
}

// FitsTag reports whether encoding/json and apimachinery both read name from a struct tag.
func FitsTag(name string) bool {
	return name != "" && name != "-" && !strings.ContainsFunc(name, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("!#$%&()*+-./:;<=>?@[]^_{|}~", r)
	})
}

// Names hands out the unexported names of one package. Emitters that use different prefixes need
// not share one.
type Names map[string]int

// New returns prefix+hint, with a number added if that is taken. The hint is an exported Go name.
func (n Names) New(prefix, hint string) string {
	base := prefix + hint
	name := base
	for n[name] > 0 {
		n[base]++
		name = base + strconv.Itoa(n[base])
	}
	n[name] = 1
	return name
}
