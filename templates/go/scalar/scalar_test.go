package scalar

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/cuecontext"
	"github.com/blang/semver/v4"
	"github.com/prometheus/common/model"

	"apigen.dev/apigen/schema"
)

func pick(random *rand.Rand, choices ...string) string { return choices[random.IntN(len(choices))] }

func randomDuration(random *rand.Rand) string {
	text := pick(random, "", "", "", "", "-", "+")
	for range random.IntN(4) {
		text += pick(random, "0", "1", "07", "90", "199", "99999", "1234567", "8999999999", "1.5", ".5", "") +
			pick(random, "y", "w", "d", "h", "h", "m", "m", "s", "s", "ms", "us", "µs", "ns", "")
	}
	return text
}

func randomVersion(random *rand.Rand) string {
	number := func() string { return pick(random, "0", "0", "1", "1", "1", "10", "9", "999999999999999", "01") }
	word := func() string { return pick(random, "0", "2", "10", "rc", "a-b", "0a", "A", "01", "") }
	return number() + "." + number() + "." + number() +
		pick(random, "", "-"+word(), "-"+word()+"."+word()) + pick(random, "", "", "+"+word())
}

// checkValues holds each type to the library whose dialect it speaks, and returns how many admit s.
func checkValues(t *testing.T, s string) (admitted int) {
	t.Helper()
	if d, err := ParseGoDuration(s); err == nil {
		admitted++
		if want, err := time.ParseDuration(s); err != nil || d.Duration() != want {
			t.Errorf("GoDuration %q: got %v, want %v, %v", s, d.Duration(), want, err)
		}
	} else if GoDuration(s).Duration() != 0 {
		t.Errorf("GoDuration %q is not valid, and not zero", s)
	}
	if d, err := ParsePromDuration(s); err == nil {
		admitted++
		if want, err := model.ParseDuration(s); err != nil || d.Duration() != time.Duration(want) {
			t.Errorf("PromDuration %q: got %v, want %v, %v", s, d.Duration(), want, err)
		}
	}
	if _, err := ParseNonZeroPromDuration(s); (err == nil) != (PromDuration(s).Duration() > 0) {
		t.Errorf("NonZeroPromDuration %q: %v", s, err)
	}
	if v := SemVer(s); v.IsValid() {
		admitted++
		want, err := semver.Parse(s)
		want.Pre, want.Build = nil, nil
		if tag := v.Tag(); err != nil || string(NewSemVer(tag.Major(), tag.Minor(), tag.Patch())) != want.String() {
			t.Errorf("SemVer %q: want %v, %v", s, want, err)
		}
	} else if v.Major() != 0 || v.Tag().PreRelease() != "" || v.Compare("0.0.0-0") >= 0 {
		t.Errorf("SemVer %q is not valid, and not zero", s)
	}
	return admitted
}

func TestValuesAgreeWithTheLibraries(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	admitted := 0
	for range 10000 {
		admitted += checkValues(t, randomDuration(random)) + checkValues(t, randomVersion(random))
	}
	if admitted < 5000 {
		t.Errorf("only %d values were admitted", admitted)
	}
}

func FuzzParse(f *testing.F) {
	for _, s := range []string{"1.5h", "1y2w3d4h5m6s7ms", "1.2.3-rc.1+b"} {
		f.Add(s)
	}
	f.Fuzz(func(t *testing.T, s string) { checkValues(t, s) })
}

func TestVersionsCompareAsSemverDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 20000 {
		a, b := SemVer(randomVersion(random)), SemVer(randomVersion(random))
		if random.IntN(2) == 0 {
			a, b = "1.0.0-"+SemVer(a.PreRelease()), "1.0.0-"+SemVer(b.PreRelease())
		}
		if a.IsValid() && b.IsValid() && a.Tag().Compare(b.Tag()) != semver.MustParse(string(a)).Compare(semver.MustParse(string(b))) {
			t.Fatalf("%s against %s: got %d", a, b, a.Compare(b))
		}
	}
}

func TestDurationsSurviveBeingSpelt(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 5000 {
		d := time.Duration(random.Int64N(int64(99*365*day)) >> random.IntN(60))
		if got := NewGoDuration(d); got.Duration() != d {
			t.Fatalf("%v became %q", d, got)
		}
		d = d.Truncate([]time.Duration{time.Millisecond, time.Hour, day, 7 * day}[random.IntN(4)])
		if got, err := NewPromDuration(d); err != nil || got.Duration() != d {
			t.Fatalf("%v became %q, %v", d, got, err)
		}
	}
	if got, _ := NewPromDuration(90*day + time.Hour); got != "90d1h" {
		t.Errorf("got %q", got)
	}
	for _, d := range []time.Duration{0, -time.Second, time.Microsecond, 290 * 365 * day} {
		if got, err := NewNonZeroPromDuration(d); err == nil {
			t.Errorf("%v became %q", d, got)
		}
	}
}

func TestGrammarsAreThoseOfTheVocabulary(t *testing.T) {
	for file, grammars := range map[string]map[string]grammar{
		"api": {"#GoDuration": goDuration, "#PromDuration": promDuration, "#SemVer": semVer, "#SemVerTag": semVerTag},
		"values": {
			"#DNSLabel": dnsLabelGrammar, "#DNSSubdomain": dnsSubdomainGrammar, "#LabelKey": labelKeyGrammar, "#LabelValue": labelValueGrammar,
			"#IP": ipGrammar, "#IPv4": ipv4Grammar, "#IPv6": ipv6Grammar, "#CIDR": cidrGrammar, "#URL": urlGrammar,
			"#Percent": percentGrammar, "#Cron": cronGrammar, "#ImageRef": imageGrammar, "#SemVerRange": rangeGrammar,
		},
	} {
		source, _ := schema.FS.ReadFile("api/" + file + ".cue")
		if file == "values" {
			source = append(source, "_number: "+strconv.Quote(number)...) // the other file has it
		}
		vocabulary := cuecontext.New().CompileBytes(source)
		for name, g := range grammars {
			want := []string{g.pattern.String()}
			if g.also != nil {
				want = append(want, g.also.String())
			}
			patterns, maxLength := keywords(vocabulary.LookupPath(cue.ParsePath(name)))
			if !slices.Equal(patterns, want) || maxLength != int64(g.maxLength) {
				t.Errorf("%s has the patterns %s and the limit %d", name, patterns, maxLength)
			}
		}
	}
	if _, err := ParseSemVer("1.0.0+" + strings.Repeat("a", 1<<20)); err == nil || len(err.Error()) > 200 {
		t.Errorf("a long version: %.300v", err)
	}
}

func keywords(definition cue.Value) (patterns []string, maxLength int64) {
	_, terms := definition.Eval().Expr()
	for _, term := range terms {
		if op, arguments := term.Expr(); op == cue.RegexMatchOp {
			pattern, _ := arguments[0].String()
			patterns = append(patterns, pattern)
		} else if op == cue.CallOp {
			maxLength, _ = arguments[1].Int64()
		}
	}
	return patterns, maxLength
}
