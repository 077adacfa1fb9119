// Package scalar has the durations, versions and other common values of an API.
//
// Each is a named string, so a value keeps its spelling ("8760h" stays "8760h") and decoding never
// fails. A type's pattern is its definition: the Parse functions accept exactly what the API server
// does. The methods never panic; on a value that is not valid they return zero.
package scalar

import (
	"fmt"
	"unicode/utf8"

	"apigen.dev/apigen/templates/go/internal/pattern"
)

// A grammar says which strings are values of a type.
type grammar struct {
	maxLength int
	// also is a second pattern to match, or nil.
	pattern, also *pattern.Pattern
	mayBeEmpty    bool
	// expected completes "... is not".
	expected string
}

const (
	number     = `(0|[1-9][0-9]{0,14})`
	preRelease = `(` + number + `|[0-9]*[a-zA-Z-][0-9a-zA-Z-]*)`
	version    = number + `\.` + number + `\.` + number +
		`(-` + preRelease + `(\.` + preRelease + `)*)?(\+[0-9a-zA-Z-]+(\.[0-9a-zA-Z-]+)*)?`
)

// The patterns cap their digits, so that no value overflows.
var (
	goDuration = grammar{
		maxLength: 128,
		pattern:   pattern.New(`^[-+]?(0|[0-9]?([0-9]{1,5}(\.[0-9]*)?h|[0-9]{1,6}(\.[0-9]*)?m|[0-9]{1,8}(\.[0-9]*)?s|[0-9]{1,11}(\.[0-9]*)?ms|[0-9]{1,14}(\.[0-9]*)?(us|µs|μs|ns)|\.[0-9]+(h|m|s|ms|us|µs|μs|ns)){1,6})$`),
		expected:  `a Go duration, such as "1.5h" or "300ms"`,
	}
	promDuration = grammar{
		maxLength: 50,
		pattern:   pattern.New(`^(0|([0-9]{1,2}y)?([0-9]{1,3}w)?([0-9]{1,4}d)?([0-9]{1,5}h)?([0-9]{1,7}m)?([0-9]{1,9}s)?([0-9]{1,12}ms)?|1[0-9]{2}y|[0-9]{4}w|[0-9]{5}d|1?[0-9]{6}h|[0-9]{8}m|[0-8][0-9]{9}s)$`),
		expected:  `a Prometheus duration, such as "15d" or "1h30m"`,
	}
	semVer = grammar{
		maxLength: 256,
		pattern:   pattern.New(`^` + version + `$`),
		expected:  `a semantic version, such as "1.2.3" or "1.2.3-rc.1"`,
	}
	semVerTag = grammar{
		maxLength: 256,
		pattern:   pattern.New(`^v` + version + `$`),
		expected:  `a semantic version with a leading "v", such as "v1.2.3"`,
	}
)

func (g *grammar) tooLong(s string) bool {
	return len(s) > g.maxLength && utf8.RuneCountInString(s) > g.maxLength
}

func (g *grammar) admits(s string) bool {
	return (s != "" || g.mayBeEmpty) && !g.tooLong(s) && g.pattern.Match(s) && (g.also == nil || g.also.Match(s))
}

func parse[T ~string](g *grammar, s string) (T, error) {
	switch {
	case g.admits(s):
		return T(s), nil
	case g.tooLong(s):
		return "", fmt.Errorf("text of more than %d characters is not %s", g.maxLength, g.expected)
	}
	return "", fmt.Errorf("%q is not %s", s, g.expected)
}
