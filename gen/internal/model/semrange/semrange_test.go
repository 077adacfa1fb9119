package semrange

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/blang/semver/v4"

	"apigen.dev/apigen/templates/go/scalar"
)

func TestParse(t *testing.T) {
	for text, want := range map[string]string{
		"^1.2.0":                     ">=1.2.0 <2.0.0-0",
		"^0.2.3":                     ">=0.2.3 <0.3.0-0",
		"^0.0.3":                     ">=0.0.3 <0.0.4-0",
		"~1.2.3":                     ">=1.2.3 <1.3.0-0",
		"3.0.0":                      ">=3.0.0 <3.0.1-0",
		">= v1.0.0 || <1.0.0":        ">=0.0.0-0",
		">1.0.0-0 <=2.0.0-0":         ">1.0.0-0 <=2.0.0-0",
		"^2.0.0 || ^1.0.0 || ~1.1.0": ">=1.0.0 <2.0.0-0 || >=2.0.0 <3.0.0-0",
		">=1.2":                      `cannot read ">=1.2"`,
		">=1.2.3-rc.1":               "cannot read",
		">=2.0.0 <1.0.0":             "no version satisfies",
		"^1.0.0 ||":                  "is empty",
	} {
		if set, err := Parse(text); err == nil && set.String() != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, %v; want %s", text, set, err, want)
		}
	}
}

// TestAgainstBlang holds the set and its pattern against the library that the API server uses.
func TestAgainstBlang(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	pick := func(from ...string) string { return from[r.IntN(len(from))] }
	near := []string{"0", "1", "2", "9", "10", "11", "19", "20", "99", "100", "109", "1234", "999999999999998", "999999999999999"}
	for range 300 {
		numbers := []string{pick(near...), pick(near...), pick(near...)}
		core := func() string {
			some := append(numbers, pick(near...), "0")
			return pick(some...) + "." + pick(some...) + "." + pick(some...)
		}
		bound := func() string { return pick("=", "<", "<=", ">", ">=") + core() + pick("", "", "-0") }
		text := bound() + pick("", " "+bound(), " || "+bound(), " "+bound()+" || "+bound())
		set, err := Parse(text)
		if err != nil {
			continue
		}
		want, pattern := semver.MustParseRange(text), regexp.MustCompile(set.Pattern("v"))
		for range 200 {
			version := core() + pick("", "", "-0", "-0.0", "-1", "-rc.1", "-0a", "-01", "-", ".1") + pick("", "", "+b-0", "+")
			in := scalar.SemVer(version).IsValid() && want(semver.MustParse(version))
			if pattern.MatchString("v"+version) != in || scalar.SemVer(version).IsValid() && set.Contains(PointOf(version)) != in {
				t.Fatalf("%s in %s should be %t; the pattern is %s", version, text, in, pattern)
			}
		}
	}
}

func TestMinus(t *testing.T) {
	wide, _ := Parse(">=1.0.0")
	narrow, _ := Parse("^1.2.0")
	if got := fmt.Sprint(wide.Minus(narrow), "; ", len(narrow.Minus(wide))); got != ">=1.0.0 <1.2.0 || >=2.0.0-0; 0" {
		t.Error(got)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(">=1.2.0 <2.0.0-0 || ^0.3.1 || ~999999999999999.999999999999999.0")
	f.Fuzz(func(t *testing.T, text string) {
		set, err := Parse(text)
		if err != nil {
			return
		}
		if lowest := set[0].From.String(); !regexp.MustCompile(set.Pattern("")).MatchString(lowest) {
			t.Errorf("the pattern of %q lacks %s", text, lowest)
		}
		if again, err := Parse(set.String()); len(set.String()) <= maxLength && (err != nil || !slices.Equal(again, set)) {
			t.Errorf("%q is printed as %q, which reads as %v, %v", text, set, again, err)
		}
	})
}
