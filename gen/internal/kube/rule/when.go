package rule

import (
	"cmp"
	"regexp"
	"strings"
	"sync"
)

// The parts of a condition in CUE.
const (
	cueString = `"(?:\\.|[^"\\])*"`
	cuePath   = `[\pL_$#][\pL\pN_$#]*(?:\.[\pL\pN_$#]+|\.` + cueString + `|\[` + cueString + `\])*`
	// bottomTest is `f != _|_` or `(f & T) != _|_`, or either with ==. Its groups are the first f, the second, T and the operator.
	bottomTest = `(?:(` + cuePath + `)|\((` + cuePath + `)\s*&\s*((?:` + cueString + `|\([^()]*\)|[^()"])+)\))\s*([!=]=)\s*_\|_`
)

var conditionPart = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(bottomTest + `|!\(` + bottomTest + `\)|` + cueString + `|&&|\|\||!\(`)
})

var logicWords = map[string]string{"&&": "and", "||": "or", "!(": "not ("}

// When returns the end of a message about a condition in CUE. Whoever writes a manifest can read `mode == "Remote"`,
// but not `!(size != _|_)`, so a condition that has such a test is put in words: "when size is not set".
func When(condition string) string {
	if !strings.Contains(condition, "_|_") {
		return "when " + condition
	}
	return "when " + conditionPart().ReplaceAllStringFunc(condition, func(part string) string {
		groups, negated := conditionPart().FindStringSubmatch(part)[1:], strings.HasPrefix(part, "!(")
		if negated {
			groups = groups[len(groups)/2:]
		}
		field, state, operator := cmp.Or(groups[0], groups[1]), cmp.Or(groups[2], "set"), groups[3]
		switch {
		case operator == "":
			return cmp.Or(logicWords[part], part)
		case negated == (operator == "!="):
			return field + " is not " + state
		}
		return field + " is " + state
	})
}
