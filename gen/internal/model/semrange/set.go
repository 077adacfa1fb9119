// Package semrange reads ranges of semantic versions, and compiles them to patterns.
//
// Every bound is a release or ends in "-0", so all pre-releases of one version are on the same
// side of it. That makes a range a set of half-open intervals over Points, and keeps its pattern
// short.
package semrange

import (
	"cmp"
	"fmt"
	"slices"
)

// maxNumber is the largest number in a version: the scalar allows 15 digits.
const maxNumber = 999_999_999_999_999

// A Point is a place in the order of versions.
type Point struct {
	Major, Minor, Patch uint64
	Stage               Stage
}

// A Stage orders the versions that have the same three numbers.
type Stage int

// The stages.
const (
	// First is the pre-release "0", which precedes all others.
	First Stage = iota
	// PreRelease is any other pre-release.
	PreRelease
	Release
)

// End lies beyond every version.
var End = Point{Major: maxNumber + 1}

// Compare orders points by precedence.
func (p Point) Compare(q Point) int {
	return cmp.Or(cmp.Compare(p.Major, q.Major), cmp.Compare(p.Minor, q.Minor), cmp.Compare(p.Patch, q.Patch), cmp.Compare(p.Stage, q.Stage))
}

// String returns the lowest version at p.
func (p Point) String() string {
	return fmt.Sprintf("%d.%d.%d%s", p.Major, p.Minor, p.Patch, [...]string{"-0", "-0.0", ""}[p.Stage])
}

// next returns the point that follows p.
func (p Point) next() Point {
	if p.Stage < Release {
		p.Stage++
		return p
	}
	return Point{p.Major, p.Minor, p.Patch + 1, First}.carry()
}

// carry moves a point whose numbers no version can have to the next that one can.
func (p Point) carry() Point {
	if p.Patch > maxNumber {
		p = Point{Major: p.Major, Minor: p.Minor + 1}
	}
	if p.Minor > maxNumber {
		p = Point{Major: p.Major + 1}
	}
	return p
}

// An Interval has From and lacks To.
type Interval struct{ From, To Point }

// A Set is a list of ascending intervals that do not touch.
type Set []Interval

// Contains reports whether p is in the set.
func (s Set) Contains(p Point) bool {
	return slices.ContainsFunc(s, func(i Interval) bool { return i.From.Compare(p) <= 0 && p.Compare(i.To) < 0 })
}

// Intersect returns the versions that are in both sets.
func (s Set) Intersect(t Set) Set {
	var both []Interval
	for _, a := range s {
		for _, b := range t {
			both = append(both, Interval{slices.MaxFunc([]Point{a.From, b.From}, Point.Compare), slices.MinFunc([]Point{a.To, b.To}, Point.Compare)})
		}
	}
	return union(both)
}

// Minus returns the versions that are in s and not in t.
func (s Set) Minus(t Set) Set {
	var gaps []Interval
	var from Point
	for _, i := range t {
		gaps = append(gaps, Interval{from, i.From})
		from = i.To
	}
	return s.Intersect(append(gaps, Interval{from, End}))
}

func union(intervals []Interval) Set {
	slices.SortFunc(intervals, func(a, b Interval) int { return a.From.Compare(b.From) })
	var set Set
	for _, i := range intervals {
		last := len(set) - 1
		switch {
		case i.From.Compare(i.To) >= 0:
		case last < 0 || set[last].To.Compare(i.From) < 0:
			set = append(set, i)
		case set[last].To.Compare(i.To) < 0:
			set[last].To = i.To
		}
	}
	return set
}
