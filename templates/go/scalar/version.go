package scalar

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// SemVer is a Semantic Versioning 2.0.0 version, such as "1.2.3-rc.1".
type SemVer string

// ParseSemVer returns s if it is a SemVer.
func ParseSemVer(s string) (SemVer, error) { return parse[SemVer](&semVer, s) }

// NewSemVer returns the version of a release. It is valid if each number has at most 15 digits and
// is not negative.
func NewSemVer(major, minor, patch int64) SemVer {
	return SemVer(fmt.Sprintf("%d.%d.%d", major, minor, patch))
}

// IsValid reports whether v is a SemVer.
func (v SemVer) IsValid() bool { return semVer.admits(string(v)) }

// Major returns the first number.
func (v SemVer) Major() int64 { return v.parts().numbers[0] }

// Minor returns the second number.
func (v SemVer) Minor() int64 { return v.parts().numbers[1] }

// Patch returns the third number.
func (v SemVer) Patch() int64 { return v.parts().numbers[2] }

// PreRelease returns what follows the "-", such as "rc.1". It is empty for a release.
func (v SemVer) PreRelease() string { return v.parts().preRelease }

// Build returns what follows the "+".
func (v SemVer) Build() string { return v.parts().build }

// Tag returns the version with a leading "v".
func (v SemVer) Tag() SemVerTag { return SemVerTag("v" + v) }

// Compare returns -1, 0 or +1 as v precedes, ranks with, or follows other. Build metadata does not
// count, and what is not valid precedes all that is.
func (v SemVer) Compare(other SemVer) int {
	a, b := v.parts(), other.parts()
	return cmp.Or(
		compareBools(a.valid, b.valid),
		slices.Compare(a.numbers[:], b.numbers[:]),
		compareBools(a.preRelease == "", b.preRelease == ""),
		comparePreReleases(a.preRelease, b.preRelease),
	)
}

type versionParts struct {
	valid             bool
	numbers           [3]int64
	preRelease, build string
}

func (v SemVer) parts() (p versionParts) {
	if p.valid = v.IsValid(); !p.valid {
		return p
	}
	var rest string
	rest, p.build, _ = strings.Cut(string(v), "+")
	rest, p.preRelease, _ = strings.Cut(rest, "-")
	for i := range p.numbers {
		p.numbers[i], rest = cutNumber(strings.TrimPrefix(rest, "."))
	}
	return p
}

func comparePreReleases(a, b string) int {
	for a != "" && b != "" {
		var x, y string
		x, a, _ = strings.Cut(a, ".")
		y, b, _ = strings.Cut(b, ".")
		if order := compareIdentifiers(x, y); order != 0 {
			return order
		}
	}
	return cmp.Compare(len(a), len(b))
}

// compareIdentifiers puts numbers, by value, before words.
func compareIdentifiers(x, y string) int {
	const digits = "0123456789"
	xIsWord, yIsWord := strings.TrimLeft(x, digits) != "", strings.TrimLeft(y, digits) != ""
	if !xIsWord && !yIsWord && len(x) != len(y) {
		return cmp.Compare(len(x), len(y))
	}
	return cmp.Or(compareBools(xIsWord, yIsWord), cmp.Compare(x, y))
}

func compareBools(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return +1
	}
	return -1
}

// SemVerTag is a SemVer with a leading "v", as in git tags and Kubernetes releases.
type SemVerTag string

// ParseSemVerTag returns s if it is a SemVerTag.
func ParseSemVerTag(s string) (SemVerTag, error) { return parse[SemVerTag](&semVerTag, s) }

// IsValid reports whether v is a SemVerTag.
func (v SemVerTag) IsValid() bool { return semVerTag.admits(string(v)) }

// SemVer returns the version without its "v", or "" if v is not valid.
func (v SemVerTag) SemVer() SemVer {
	if !v.IsValid() {
		return ""
	}
	return SemVer(v[1:])
}

// Major returns the first number.
func (v SemVerTag) Major() int64 { return v.SemVer().Major() }

// Minor returns the second number.
func (v SemVerTag) Minor() int64 { return v.SemVer().Minor() }

// Patch returns the third number.
func (v SemVerTag) Patch() int64 { return v.SemVer().Patch() }

// PreRelease returns what follows the "-", such as "rc.1". It is empty for a release.
func (v SemVerTag) PreRelease() string { return v.SemVer().PreRelease() }

// Build returns what follows the "+".
func (v SemVerTag) Build() string { return v.SemVer().Build() }

// Compare orders as SemVer.Compare does.
func (v SemVerTag) Compare(other SemVerTag) int { return v.SemVer().Compare(other.SemVer()) }
