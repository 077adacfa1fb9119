package automaton

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

func find(q Query) ([]string, Answer) { return Find(q, 3, new(Budget(1_000_000))) }

func TestFind(t *testing.T) {
	for _, c := range []struct {
		match, fail string
		min, max    int64
		want        Answer
		first       string
	}{
		{`^[a-z]+$`, `^[a-z0-9]*$`, 0, Unlimited, None, ""},
		{`^[a-z0-9]+$`, `^[a-z]+$`, 0, Unlimited, Some, "1"},
		{`^\d+$`, `^[0-9][0-9]*$`, 0, Unlimited, None, ""},
		{`^a+$`, `^a{1,5}$`, 0, 5, None, ""},
		{`^a+$`, `^a{1,5}$`, 0, 6, Some, "aaaaaa"},
		{`^(aa)+$`, `b`, 1_000_000_001, 1_000_000_001, None, ""},
		{`^(aa)+$`, `b`, 1_000_000_001, 1_000_000_002, Some, ""},
		{`^(ab)+$`, `c`, 7, Unlimited, Some, "abababab"},
		{`(?i)^k$`, `^[kK]$`, 0, Unlimited, Some, "\u212a"},
		{`(?m)^a$`, `^a$`, 0, Unlimited, Some, "a\n"},
		{`^(?s:.)$`, `^.$`, 0, Unlimited, Some, "\n"},
		{`^[^\x00-\x{D7FF}]$`, `[\x{E000}-\x{10FFFF}]`, 0, Unlimited, None, ""},
		{`^[ab]*a[ab]{20}$`, `^[ab]*a[ab]{19}[abc]$`, 0, Unlimited, Unknown, ""},
		{`^[ab]*a[ab]{20}$|^c$`, `^[ab]*a[ab]{19}[abc]$`, 0, Unlimited, Some, "c"},
		{`(`, `a`, 0, Unlimited, Unknown, ""},
	} {
		texts, got := find(Query{[]string{c.match}, []string{c.fail}, c.min, c.max})
		if first := append(texts, "")[0]; got != c.want || first != c.first {
			t.Errorf("%+v: got %v and %q", c, got, texts)
		}
	}
}

func randomPattern(r *rand.Rand, depth int) string {
	if depth == 0 {
		leaves := []string{"a", "b", "[ab]", "[^a]", ".", "-", "^", "$", `\b`, `\B`, "(?m:^)", "(?m:$)", "(?i:A)", ""}
		return leaves[r.IntN(len(leaves))]
	}
	forms := []string{"XY", "XY", "(X|Y)", "(X)*", "(X)+Y", "(X)?Y", "(X){2,3}", "^(X)$"}
	return strings.NewReplacer("X", randomPattern(r, depth-1), "Y", randomPattern(r, depth-1)).Replace(forms[r.IntN(len(forms))])
}

// Package regexp is the judge: on each text found, and on all short texts where none was.
func TestFindAgreesWithRegexp(t *testing.T) {
	short := []string{""}
	for i := 0; len(short[i]) < 4; i++ {
		for _, r := range "abA-\n" {
			short = append(short, short[i]+string(r))
		}
	}
	r := rand.New(rand.NewPCG(1, 2))
	answers := map[Answer]int{}
	for range 1000 {
		q := Query{[]string{randomPattern(r, 3), randomPattern(r, 1)}, []string{randomPattern(r, 3)}, r.Int64N(3), 2 + r.Int64N(6)}
		first, second, fail := regexp.MustCompile(q.Match[0]), regexp.MustCompile(q.Match[1]), regexp.MustCompile(q.Fail[0])
		fits := func(text string) bool {
			n := int64(utf8.RuneCountInString(text))
			return q.MinLength <= n && n <= q.MaxLength && first.MatchString(text) && second.MatchString(text) && !fail.MatchString(text)
		}
		texts, answer := find(q)
		answers[answer]++
		if slices.ContainsFunc(texts, func(text string) bool { return !fits(text) }) || answer == Some && len(texts) == 0 {
			t.Fatalf("%+v: found %q", q, texts)
		}
		if answer == None && slices.ContainsFunc(short, fits) {
			t.Fatalf("%+v: missed %q", q, short[slices.IndexFunc(short, fits)])
		}
	}
	if answers[None] < 100 || answers[Some] < 100 || answers[Unknown] > 0 {
		t.Errorf("lopsided answers: %v", answers)
	}
}
