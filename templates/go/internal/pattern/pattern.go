// Package pattern matches the regular expressions of a schema.
//
// A pattern costs nothing until it is first used. From then on it remembers each step that it has
// taken on ASCII text, so that a typical name is matched with one table look-up a byte and no
// allocation. All else goes to package regexp, whose verdict is always the same.
package pattern

import (
	"regexp"
	"sync"
)

// A Pattern is a regular expression in RE2 syntax. It is safe for concurrent use.
type Pattern struct {
	source string

	machineOnce sync.Once
	machine     *machine
	regexpOnce  sync.Once
	regexp      *regexp.Regexp
}

// New returns the pattern with the given source, which must be valid.
func New(source string) *Pattern { return &Pattern{source: source} }

// String returns the source.
func (p *Pattern) String() string { return p.source }

// Match reports whether s contains a match.
func (p *Pattern) Match(s string) bool {
	p.machineOnce.Do(func() { p.machine = newMachine(p.source) })
	if p.machine != nil {
		if matched, sure := p.machine.run(s); sure {
			return matched
		}
	}
	return p.Regexp().MatchString(s)
}

// Regexp returns the compiled expression.
func (p *Pattern) Regexp() *regexp.Regexp {
	p.regexpOnce.Do(func() { p.regexp = regexp.MustCompile(p.source) })
	return p.regexp
}
