package cel

import (
	"cmp"
	"strconv"
	"strings"
)

// A Version is the result of semver(). Unlike the versions of a schema, its numbers have 64 bits.
type Version struct {
	Major, Minor, Patch uint64
	preRelease          string
}

// Semver is semver().
func Semver(s string, normalize bool) Version {
	v, ok := parseVersion(s, normalize)
	if !ok {
		panic(faultf("%q is not a semantic version", s))
	}
	return v
}

// IsSemver is isSemver().
func IsSemver(s string, normalize bool) bool {
	_, ok := parseVersion(s, normalize)
	return ok
}

func parseVersion(s string, normalize bool) (v Version, ok bool) {
	if normalize {
		s = normalized(s)
	}
	s, build, hasBuild := strings.Cut(s, "+")
	s, preRelease, hasPreRelease := strings.Cut(s, "-")
	if hasBuild && !validIdentifiers(build, false) || hasPreRelease && !validIdentifiers(preRelease, true) {
		return v, false
	}
	major, s, _ := strings.Cut(s, ".")
	minor, patch, _ := strings.Cut(s, ".")
	var numbers [3]uint64
	for i, text := range [...]string{major, minor, patch} {
		if numbers[i], ok = versionNumber(text); !ok {
			return v, false
		}
	}
	return Version{numbers[0], numbers[1], numbers[2], preRelease}, true
}

// normalized drops a "v" and leading zeros, and completes a short version.
func normalized(s string) string {
	parts := strings.SplitN(strings.TrimPrefix(s, "v"), ".", 3)
	if len(parts) < 3 && strings.ContainsAny(parts[len(parts)-1], "+-") {
		return ""
	}
	full := []string{"0", "0", "0"}
	for i, part := range parts {
		if full[i] = part; len(part) > 1 {
			if full[i] = strings.TrimLeft(part, "0"); full[i] == "" || !isDigit(full[i][0]) {
				full[i] = "0" + full[i]
			}
		}
	}
	return strings.Join(full, ".")
}

func isNumeric(s string) bool { return s != "" && strings.Trim(s, "0123456789") == "" }

func versionNumber(s string) (uint64, bool) {
	if !isNumeric(s) || s[0] == '0' && s != "0" {
		return 0, false
	}
	n, err := strconv.ParseUint(s, 10, 64)
	return n, err == nil
}

func validIdentifiers(s string, withNumbers bool) bool {
	const alphabet = "-0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	for identifier := range strings.SplitSeq(s, ".") {
		if identifier == "" || strings.Trim(identifier, alphabet) != "" {
			return false
		}
		if _, ok := versionNumber(identifier); withNumbers && isNumeric(identifier) && !ok {
			return false
		}
	}
	return true
}

// CompareVersions orders two versions by precedence.
func CompareVersions(a, b Version) int {
	order := cmp.Or(cmp.Compare(a.Major, b.Major), cmp.Compare(a.Minor, b.Minor), cmp.Compare(a.Patch, b.Patch),
		CompareBools(a.preRelease == "", b.preRelease == ""))
	for left, right := a.preRelease, b.preRelease; order == 0 && left != right; {
		var x, y string
		x, left, _ = strings.Cut(left, ".")
		y, right, _ = strings.Cut(right, ".")
		// Nothing precedes a number, and a number precedes a word.
		order = cmp.Or(CompareBools(x != "", y != ""), CompareBools(!isNumeric(x), !isNumeric(y)))
		if order == 0 && isNumeric(x) {
			order = cmp.Compare(len(x), len(y))
		}
		order = cmp.Or(order, strings.Compare(x, y))
	}
	return order
}

// CompareBools puts false before true.
func CompareBools(a, b bool) int { return If(a, 1, 0) - If(b, 1, 0) }
