package semrange

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// maxLength bounds the text of a range, and with it the work of Intersect and the size of a pattern.
const maxLength = 1024

// Parse reads a range such as ">=1.2.0 <2.0.0 || ^3.1.0". Spaces mean "and", and "||" means "or".
func Parse(text string) (Set, error) {
	if len(text) > maxLength {
		return nil, fmt.Errorf("the range is longer than the limit of %d characters", maxLength)
	}
	bound := regexp.MustCompile(`^(<=|>=|[=<>^~]|)\s*v?(0|[1-9][0-9]{0,14})\.(0|[1-9][0-9]{0,14})\.(0|[1-9][0-9]{0,14})(-0)?(?:\s+|$)`)
	var intervals []Interval
	for alternative := range strings.SplitSeq(text, "||") {
		rest := strings.TrimSpace(alternative)
		if rest == "" {
			return nil, errors.New(`a part of the range is empty; write bounds such as ">=1.2.0 <2.0.0"`)
		}
		set := Set{{To: End}}
		for rest != "" {
			match := bound.FindStringSubmatch(rest)
			if match == nil {
				return nil, fmt.Errorf(`cannot read %q; a bound is one of = < <= > >= ^ ~ and a version with three numbers, a release or ending in "-0"`, rest)
			}
			set = set.Intersect(Set{interval(match[1], point(match[2:5], match[5] != ""))})
			rest = rest[len(match[0]):]
		}
		if len(set) == 0 {
			return nil, fmt.Errorf(`no version satisfies %q; separate alternatives with "||"`, strings.TrimSpace(alternative))
		}
		intervals = append(intervals, set...)
	}
	return union(intervals), nil
}

// PointOf returns the place of a valid version, which may have a leading "v".
func PointOf(version string) Point {
	version, _, _ = strings.Cut(strings.TrimPrefix(version, "v"), "+")
	core, pre, isPre := strings.Cut(version, "-")
	p := point(strings.Split(core, "."), pre == "0")
	if isPre && pre != "0" {
		p.Stage = PreRelease
	}
	return p
}

func point(numbers []string, first bool) Point {
	var n [3]uint64
	for i := range min(len(n), len(numbers)) {
		n[i], _ = strconv.ParseUint(numbers[i], 10, 64) // the caller has matched digits
	}
	if first {
		return Point{n[0], n[1], n[2], First}
	}
	return Point{n[0], n[1], n[2], Release}
}

func interval(op string, p Point) Interval {
	switch op {
	case "<":
		return Interval{To: p}
	case "<=":
		return Interval{To: p.next()}
	case ">":
		return Interval{p.next(), End}
	case ">=":
		return Interval{p, End}
	case "^", "~":
		return Interval{p, compatibleUntil(op, p).carry()}
	}
	return Interval{p, p.next()}
}

// compatibleUntil follows npm and Cargo: "^" holds the first number that is not zero.
func compatibleUntil(op string, p Point) Point {
	switch {
	case op == "^" && p.Major > 0:
		return Point{Major: p.Major + 1}
	case op == "~" || p.Minor > 0:
		return Point{Major: p.Major, Minor: p.Minor + 1}
	}
	return Point{Patch: p.Patch + 1}
}

// String returns a range that Parse reads as s, if s is not empty.
func (s Set) String() string {
	parts := make([]string, len(s))
	for n, i := range s {
		from, to := ">="+i.From.String(), "<"+i.To.String()
		if i.From.Stage == PreRelease {
			from = ">" + Point{i.From.Major, i.From.Minor, i.From.Patch, First}.String()
		}
		if i.To.Stage == PreRelease {
			to = "<=" + Point{i.To.Major, i.To.Minor, i.To.Patch, First}.String()
		}
		switch {
		case i.To == End:
			parts[n] = from
		case i.From == Point{}:
			parts[n] = to
		default:
			parts[n] = from + " " + to
		}
	}
	return strings.Join(parts, " || ")
}
