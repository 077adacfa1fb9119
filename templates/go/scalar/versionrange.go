package scalar

import (
	"strings"

	"apigen.dev/apigen/templates/go/internal/pattern"
)

const (
	rangeBound  = `((<=|>=|[=<>^~]) ?)?v?` + number + `\.` + number + `\.` + number + `(-0)?`
	rangeBounds = rangeBound + `( +` + rangeBound + `)*`
)

var rangeGrammar = grammar{
	maxLength: 200,
	pattern:   pattern.New(`^` + rangeBounds + `( *\|\| *` + rangeBounds + `)*$`),
	expected:  `a range of versions, such as ">=1.2.0 <2.0.0 || ^3.1.0"`,
}

// SemVerRange is a set of versions, such as ">=1.2.0 <2.0.0 || ^3.1.0".
type SemVerRange string

// ParseSemVerRange returns s if it is a SemVerRange.
func ParseSemVerRange(s string) (SemVerRange, error) { return parse[SemVerRange](&rangeGrammar, s) }

// IsValid reports whether r is a SemVerRange.
func (r SemVerRange) IsValid() bool { return rangeGrammar.admits(string(r)) }

// Contains reports whether v is in the range, by precedence: "2.0.0-rc.1" is in "<2.0.0". It is false
// if either is not valid.
func (r SemVerRange) Contains(v SemVer) bool {
	if !r.IsValid() || !v.IsValid() {
		return false
	}
	for alternative := range strings.SplitSeq(string(r), "||") {
		if meetsAll(v, strings.TrimSpace(alternative)) {
			return true
		}
	}
	return false
}

func meetsAll(v SemVer, bounds string) bool {
	for bounds != "" {
		digit := strings.IndexAny(bounds, "0123456789")
		op := strings.Trim(bounds[:digit], " v")
		limit, rest, _ := strings.Cut(bounds[digit:], " ")
		if !meets(v, op, SemVer(limit)) {
			return false
		}
		bounds = rest
	}
	return true
}

func meets(v SemVer, op string, limit SemVer) bool {
	order := v.Compare(limit)
	have, want := v.parts().numbers, limit.parts().numbers
	switch op {
	case "<":
		return order < 0
	case "<=":
		return order <= 0
	case ">":
		return order > 0
	case ">=":
		return order >= 0
	case "~":
		return order >= 0 && have[0] == want[0] && have[1] == want[1]
	case "^": // holds the first number that is not zero
		return order >= 0 && have[0] == want[0] && (want[0] > 0 || have[1] == want[1] && (want[1] > 0 || have[2] == want[2]))
	}
	return order == 0
}
