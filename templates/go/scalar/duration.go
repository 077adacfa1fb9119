package scalar

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"
)

// GoDuration is a duration as Go's time.ParseDuration reads it, such as "1.5h" or "300ms".
type GoDuration string

// ParseGoDuration returns s if it is a GoDuration.
func ParseGoDuration(s string) (GoDuration, error) { return parse[GoDuration](&goDuration, s) }

// NewGoDuration spells d as time.Duration does. The result is valid below a million hours.
func NewGoDuration(d time.Duration) GoDuration { return GoDuration(d.String()) }

// IsValid reports whether d is a GoDuration.
func (d GoDuration) IsValid() bool { return goDuration.admits(string(d)) }

// Duration returns the value, or 0 if d is not valid.
func (d GoDuration) Duration() time.Duration {
	if !d.IsValid() {
		return 0
	}
	value, _ := time.ParseDuration(string(d)) // it reads all that the pattern admits
	return value
}

// Compare returns -1, 0 or +1 as d is shorter than, as long as, or longer than other.
func (d GoDuration) Compare(other GoDuration) int { return cmp.Compare(d.Duration(), other.Duration()) }

// PromDuration is a duration as Prometheus reads it, such as "15d" or "1h30m".
type PromDuration string

// ParsePromDuration returns s if it is a PromDuration.
func ParsePromDuration(s string) (PromDuration, error) { return parse[PromDuration](&promDuration, s) }

// NewPromDuration spells d as Prometheus does. It fails where that would change the value: below
// zero, on a fraction of a millisecond, and beyond the type's range.
func NewPromDuration(d time.Duration) (PromDuration, error) {
	if d < 0 || d%time.Millisecond != 0 {
		return "", fmt.Errorf("%v is not a Prometheus duration, which counts whole milliseconds from zero", d)
	}
	if d == 0 {
		return "0s", nil
	}
	var text []byte
	rest := d
	for _, unit := range promUnits {
		// "90d" is easier to read than "12w6d". From 10,000 days on, the pattern needs the years.
		if unit.size > day && d%unit.size != 0 && d < 10000*day {
			continue
		}
		if n := rest / unit.size; n > 0 {
			text = append(strconv.AppendInt(text, int64(n), 10), unit.name...)
			rest %= unit.size
		}
	}
	return ParsePromDuration(string(text))
}

const day = 24 * time.Hour

var promUnits = [...]struct {
	name string
	size time.Duration
}{
	{"y", 365 * day}, {"w", 7 * day}, {"d", day},
	{"h", time.Hour}, {"m", time.Minute}, {"s", time.Second}, {"ms", time.Millisecond},
}

// IsValid reports whether d is a PromDuration.
func (d PromDuration) IsValid() bool { return promDuration.admits(string(d)) }

// Duration returns the value, or 0 if d is not valid. A year has 365 days.
func (d PromDuration) Duration() time.Duration {
	if !d.IsValid() {
		return 0
	}
	var total time.Duration
	for rest := string(d); rest != ""; {
		var count int64
		count, rest = cutNumber(rest)
		end := 0
		for end < len(rest) && !isDigit(rest[end]) {
			end++
		}
		for _, unit := range promUnits {
			if unit.name == rest[:end] {
				total += time.Duration(count) * unit.size
			}
		}
		rest = rest[end:]
	}
	return total
}

// Compare returns -1, 0 or +1 as d is shorter than, as long as, or longer than other.
func (d PromDuration) Compare(other PromDuration) int {
	return cmp.Compare(d.Duration(), other.Duration())
}

// NonZeroPromDuration is a PromDuration above zero.
type NonZeroPromDuration string

// ParseNonZeroPromDuration returns s if it is a NonZeroPromDuration.
func ParseNonZeroPromDuration(s string) (NonZeroPromDuration, error) {
	d, err := parse[NonZeroPromDuration](&promDuration, s)
	if err == nil && !d.IsValid() {
		return "", fmt.Errorf("%q is not a duration above zero", s)
	}
	return d, err
}

// NewNonZeroPromDuration is like NewPromDuration, and also fails on zero.
func NewNonZeroPromDuration(d time.Duration) (NonZeroPromDuration, error) {
	text, err := NewPromDuration(d)
	if err != nil {
		return "", err
	}
	return ParseNonZeroPromDuration(string(text))
}

// IsValid reports whether d is a NonZeroPromDuration.
func (d NonZeroPromDuration) IsValid() bool {
	return PromDuration(d).IsValid() && strings.ContainsAny(string(d), "123456789")
}

// Duration returns the value, or 0 if d is not valid.
func (d NonZeroPromDuration) Duration() time.Duration { return PromDuration(d).Duration() }

// Compare returns -1, 0 or +1 as d is shorter than, as long as, or longer than other.
func (d NonZeroPromDuration) Compare(other NonZeroPromDuration) int {
	return cmp.Compare(d.Duration(), other.Duration())
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// cutNumber reads the digits at the start of s, which a pattern has limited.
func cutNumber(s string) (n int64, rest string) {
	for ; s != "" && isDigit(s[0]); s = s[1:] {
		n = n*10 + int64(s[0]-'0')
	}
	return n, s
}
