package cel

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

const day = 24 * time.Hour

// Duration is duration().
func Duration(s string) time.Duration {
	d, err := time.ParseDuration(s)
	return converted(d, err, "google.protobuf.Duration")
}

// PromDuration is duration() on a string that may have years, weeks and days. It takes the steps of
// the rule in the CRD, and so agrees with it even on a string that is no duration.
func PromDuration(s string) time.Duration {
	if !strings.ContainsAny(s, "ywd") {
		return Duration(s)
	}
	count := func(unit string) int64 {
		if digits, _ := firstNumber(s, unit); digits != "" {
			return ParseInt(digits)
		}
		return 0
	}
	days := Add(Add(Mul(count("y"), 365), Mul(count("w"), 7)), count("d"))
	total := time.Duration(Mul(days, int64(day)))
	if _, rest := firstNumber(s, "hms"); rest != "" {
		line, _, _ := strings.Cut(rest, "\n")
		return Add(total, Duration(line))
	}
	return total
}

// firstNumber returns the first digits that one of the units follows, and all of s from there.
func firstNumber(s, units string) (digits, rest string) {
	start := 0
	for i := range len(s) {
		if isDigit(s[i]) {
			continue
		}
		if i > start && strings.IndexByte(units, s[i]) >= 0 {
			return s[start:i], s[start:]
		}
		start = i + 1
	}
	return "", ""
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

var amounts = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`([0-9]+)\s*([a-zA-Zµ]+)`) })

var looseUnits = [...]struct {
	size   time.Duration
	short  []string
	prefix string
}{
	{time.Nanosecond, []string{"ns"}, "nano"},
	{time.Microsecond, []string{"us", "µs"}, "micro"},
	{time.Millisecond, []string{"ms"}, "milli"},
	{time.Second, []string{"s"}, "sec"},
	{time.Minute, []string{"m"}, "min"},
	{time.Hour, []string{"h", "hr"}, "hour"},
	{day, []string{"d"}, "day"},
	{7 * day, []string{"w", "wk"}, "week"},
}

// LooseDuration reads a string of the format "duration". The API server adds up whatever looks
// like an amount of time, and ignores the rest.
func LooseDuration(s string) time.Duration {
	total, err := time.ParseDuration(s)
	if err == nil {
		return total
	}
	for _, amount := range amounts().FindAllStringSubmatch(s, -1) {
		n, word := ParseInt(amount[1]), strings.ToLower(amount[2])
		for _, unit := range looseUnits {
			if slices.Contains(unit.short, word) || strings.HasPrefix(word, unit.prefix) {
				total, err = total+time.Duration(n)*unit.size, nil
			}
		}
	}
	return must(total, err)
}

// Date reads a string of the format "date".
func Date(s string) time.Time { return must(time.Parse(time.DateOnly, s)) }

// DateTime reads a string of the format "date-time".
func DateTime(s string) time.Time {
	if s == "" {
		return Unix(0)
	}
	if t, err := time.Parse(time.RFC3339, s); err == nil {
		return t
	}
	return must(time.Parse("2006-01-02T15:04:05", s))
}

// Seconds returns a time as Kubernetes marshals it.
func Seconds(t time.Time) time.Time { return t.UTC().Truncate(time.Second) }

// Timestamp is timestamp() on a string.
func Timestamp(s string) time.Time {
	t, err := time.Parse(time.RFC3339, s)
	return inCalendar(converted(t, err, "google.protobuf.Timestamp"))
}

// Unix is timestamp() on an integer.
func Unix(seconds int64) time.Time { return inCalendar(time.Unix(seconds, 0).UTC()) }

// inCalendar admits the years 1 to 9999.
func inCalendar(t time.Time) time.Time {
	if !Between(t.Unix(), -62135596800, 253402300799) {
		panic(fault("timestamp overflow"))
	}
	return t
}

// After adds a duration to a time.
func After(t time.Time, d time.Duration) time.Time { return inCalendar(t.Add(d)) }

// Nanoseconds is int() on a duration.
func Nanoseconds(d time.Duration) int64 { return int64(d) }

// Before subtracts a duration from a time.
func Before(t time.Time, d time.Duration) time.Time { return After(t, Sub(0, d)) }

// Since subtracts two times.
func Since(a, b time.Time) time.Duration {
	whole := Mul(Sub(a.Unix(), b.Unix()), int64(time.Second))
	return time.Duration(Add(whole, int64(a.Nanosecond()-b.Nanosecond())))
}

// CompareTimes orders two times.
func CompareTimes(a, b time.Time) int { return a.Compare(b) }

// In returns t in a zone that is named, or given as in "-07:30".
func In(t time.Time, zone string) time.Time {
	hoursText, minutesText, fixed := strings.Cut(zone, ":")
	if !fixed {
		return t.In(must(time.LoadLocation(zone)))
	}
	hours, minutes := must(strconv.Atoi(hoursText)), must(strconv.Atoi(minutesText))
	return t.In(time.FixedZone("", 3600*hours+60*If(zone[0] == '-', -minutes, minutes)))
}

// Whole returns how many of a unit a duration has, by way of a double as in CEL.
func Whole(d, unit time.Duration) int64 {
	return int64(float64(d/unit) + float64(d%unit)/float64(unit))
}
