package pattern

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
)

var sources = []string{
	``, `^$`, `$^`, `a`, `^a`, `b$`, `^(a|b)*$`, `(?i)^ab+$`, `^a{2,4}b?$`, `^.$`, `(?s)^a.b$`, `[^a]`, `^\w+(\.\w+)*$`,
	`\bab\b`, `(?m)^b$`, `^é|a$`, `(^a|b$)a?`, `[^\x00-\x{10FFFF}]`,
	`a[ab]{11}$`, // it has more states than a machine keeps
}

func TestAgreesWithRegexp(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, source := range sources {
		p, want := New(source), regexp.MustCompile(source)
		for range 3000 {
			alphabet := [][]string{{"a", "b"}, {"a", "b", "A", ".", " ", "\n", "é", "\xff"}}[random.IntN(2)]
			var s strings.Builder
			for range random.IntN(1 + random.IntN(30)) {
				s.WriteString(alphabet[random.IntN(len(alphabet))])
			}
			if got := p.Match(s.String()); got != want.MatchString(s.String()) {
				t.Fatalf("%#q on %q: got %v", source, &s, got)
			}
		}
	}
}

func TestMatchDoesNotAllocate(t *testing.T) {
	p := New(`^[a-z]+(\.[a-z]+)*$`)
	if n := testing.AllocsPerRun(10, func() { p.Match("www.example.com") }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func FuzzMatch(f *testing.F) {
	for _, source := range sources {
		f.Add(source, "ab")
	}
	f.Fuzz(func(t *testing.T, source, s string) {
		if want, err := regexp.Compile(source); err == nil && New(source).Match(s) != want.MatchString(s) {
			t.Errorf("%#q on %q: want %v", source, s, want.MatchString(s))
		}
	})
}
