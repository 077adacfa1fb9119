// Package portable rewrites RE2 patterns so that other engines read them as the API server does.
//
// JSON Schema prescribes ECMAScript's dialect, yet validators and SDKs hand a pattern to whatever
// engine their language has, Go's among them. So the target is what RE2, ECMAScript with the "u"
// flag, Java and Python share: literals, explicit classes, groups, repeats, ^ and $. A pattern that
// keeps to those stays as its author wrote it. Any other is parsed and printed anew:
//
//	(?i)^no\d+\z    ^[Nn][Oo][0-9]+$
package portable

import (
	"errors"
	"regexp"
	"regexp/syntax"
	"sync"
)

// ErrLineAnchor is the one thing that has no portable spelling: RE2 lacks look-around, and
// ECMAScript lacks flags inside a pattern.
var ErrLineAnchor = errors.New("with (?m), ^ is portable only at the start of a pattern and $ only at its end")

// Pattern returns a pattern that finds a match in the same strings as the RE2 pattern does.
func Pattern(re2 string) (string, error) {
	if isPortable(re2) {
		return re2, nil
	}
	tree, err := syntax.Parse(re2, syntax.Perl)
	if err != nil {
		return "", err
	}
	var p printer
	p.print(tree, edges{first: true, last: true})
	return p.text.String(), p.err
}

// The tokens that mean the same in every engine.
const (
	escape   = `\\[$()*+./?\[\\\]^{|}fnrt]|\\x[0-9A-Fa-f]{2}`
	class    = `\[\^?(?:[^\[\\\]]|\\-|` + escape + `)+\]|\[\^?\\s\\S\]`
	atom     = `[^$()*+.?\[\\\]^{|}]|\)|` + escape + `|` + class
	count    = `(?:0|[1-9][0-9]*)`
	repeat   = `(?:[*+?]|\{` + count + `(?:,` + count + `?)?\})\??`
	token    = `(?:` + atom + `)(?:` + repeat + `)?|\((?:\?:)?|[$^|]|\\[bB]`
	doubtful = `&&|--|\|\||~~|\[\^\]` // set operations in Java and Python, and a class that starts with "]"
)

var grammar = sync.OnceValues(func() (tokens, doubts *regexp.Regexp) {
	return regexp.MustCompile(`^(?:` + token + `)*$`), regexp.MustCompile(doubtful)
})

func isPortable(re2 string) bool {
	tokens, doubts := grammar()
	return tokens.MatchString(re2) && !doubts.MatchString(re2)
}
