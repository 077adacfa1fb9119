package semrange

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// The grammar of a version, in pieces. A test holds it against the vocabulary.
const (
	anyNumber  = `(0|[1-9][0-9]{0,14})`
	identifier = `(` + anyNumber + `|[0-9]*[a-zA-Z-][0-9a-zA-Z-]*)`
	preRelease = `-` + identifier + `(\.` + identifier + `)*`
	// laterPreRelease is any pre-release but "0".
	laterPreRelease = `-(0\.` + identifier + `|[1-9][0-9]{0,14}|[0-9]*[a-zA-Z-][0-9a-zA-Z-]*)(\.` + identifier + `)*`
	build           = `(\+[0-9a-zA-Z-]+(\.[0-9a-zA-Z-]+)*)?`
)

// Pattern returns an anchored pattern that matches exactly the versions in s, each after prefix.
// It uses only syntax that RE2, JavaScript, Python and Java read alike.
func (s Set) Pattern(prefix string) string {
	// Cores that admit the same stages share one copy of the long pre-release grammar.
	var cores [1 << (Release + 1)][]string
	for _, i := range s {
		for _, b := range boxes(coordinates(i.From), coordinates(i.To.previous()), 0) {
			stages := 1<<(b[3].hi+1) - 1<<b[3].lo
			cores[stages] = append(cores[stages], numbers(b[0])+`\.`+numbers(b[1])+`\.`+numbers(b[2]))
		}
	}
	const first, later, release = 1 << First, 1 << PreRelease, 1 << Release
	suffixes := [len(cores)]string{
		first: "-0", later: laterPreRelease, first | later: preRelease,
		later | release: "(" + laterPreRelease + ")?", first | later | release: "(" + preRelease + ")?",
	}
	var alternatives []string
	for stages, list := range cores {
		if len(list) > 0 {
			alternatives = append(alternatives, oneOf(list)+suffixes[stages])
		}
	}
	return "^" + prefix + oneOf(alternatives) + build + "$"
}

// A span is an inclusive range of numbers, and a box has one for each coordinate of a Point.
type (
	span struct{ lo, hi uint64 }
	box  [4]span
)

var highest = [4]uint64{maxNumber, maxNumber, maxNumber, uint64(Release)}

func coordinates(p Point) [4]uint64 { return [4]uint64{p.Major, p.Minor, p.Patch, uint64(p.Stage)} }

func (p Point) previous() Point {
	c := coordinates(p)
	for i := len(c) - 1; i >= 0; i-- {
		if c[i] > 0 {
			c[i]--
			break
		}
		c[i] = highest[i]
	}
	return Point{c[0], c[1], c[2], Stage(c[3])}
}

// boxes splits the points from lo to hi, which agree before coordinate i, into boxes.
func boxes(lo, hi [4]uint64, i int) []box {
	if i < len(lo)-1 && lo[i] == hi[i] {
		return boxes(lo, hi, i+1)
	}
	loEnd, hiStart := lo, hi
	var middle box
	for j := range middle {
		middle[j] = span{lo[j], hi[j]}
		if j > i {
			middle[j], loEnd[j], hiStart[j] = span{0, highest[j]}, highest[j], 0
		}
	}
	var before, after []box
	if !slices.Equal(lo[i+1:], hiStart[i+1:]) {
		before = boxes(lo, loEnd, i+1)
		middle[i].lo++
	}
	if !slices.Equal(hi[i+1:], loEnd[i+1:]) {
		after = boxes(hiStart, hi, i+1)
		middle[i].hi--
	}
	if middle[i].lo <= middle[i].hi {
		before = append(before, middle)
	}
	return append(before, after...)
}

// numbers returns a pattern for the numbers in s, without leading zeros.
func numbers(s span) string {
	if s == (span{0, maxNumber}) {
		return anyNumber
	}
	lo, hi := strconv.FormatUint(s.lo, 10), strconv.FormatUint(s.hi, 10)
	if len(lo) == len(hi) {
		return oneOf(digits(lo, hi))
	}
	parts := digits(lo, strings.Repeat("9", len(lo)))
	longest := len(hi)
	var last []string
	if strings.Trim(hi, "9") != "" {
		last = digits("1"+strings.Repeat("0", longest-1), hi)
		longest--
	}
	if longest > len(lo) {
		parts = append(parts, fmt.Sprintf("[1-9][0-9]{%d,%d}", len(lo), longest-1))
	}
	return oneOf(append(parts, last...))
}

// digits returns alternatives for the digit strings from lo to hi, which have one length.
func digits(lo, hi string) []string {
	if lo == hi {
		return []string{lo}
	}
	if lo[0] == hi[0] {
		return []string{lo[:1] + oneOf(digits(lo[1:], hi[1:]))}
	}
	rest := len(lo) - 1
	zeros, nines := strings.Repeat("0", rest), strings.Repeat("9", rest)
	from, to := lo[0], hi[0]
	var before, after []string
	if lo[1:] != zeros {
		before = digits(lo, lo[:1]+nines)
		from++
	}
	if hi[1:] != nines {
		after = digits(hi[:1]+zeros, hi)
		to--
	}
	if from <= to {
		before = append(before, class(from, to)+anyDigits(rest))
	}
	return append(before, after...)
}

func class(from, to byte) string {
	if from == to {
		return string(from)
	}
	return fmt.Sprintf("[%c-%c]", from, to)
}

func anyDigits(n int) string {
	if n <= 1 {
		return strings.Repeat("[0-9]", n)
	}
	return fmt.Sprintf("[0-9]{%d}", n)
}

func oneOf(alternatives []string) string {
	if len(alternatives) == 1 {
		return alternatives[0]
	}
	return "(" + strings.Join(alternatives, "|") + ")"
}
