package portable

import (
	"errors"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestPattern(t *testing.T) {
	for re2, want := range map[string]string{
		`(?i)^no\d+\z`:      `^[Nn][Oo][0-9]+$`,
		`(?i)k`:             "[Kk\u212a]",
		`\A[[:xdigit:]]{2}`: `^[0-9A-Fa-f]{2}`,
		`^\Qa.b\E+$`:        `^a\.b+$`,
		`^.\s\S$`:           `^[^\n][\t\n\f\r ][^\t\n\f\r ]$`,
		`(?s)a.`:            `a[\s\S]`,
		`\w\-\_`:            `[0-9A-Z_a-z]-_`,
		`(?P<year>a{2,}?)b`: `(a{2,})b`,
		`a{,2}]`:            `a\{,2\}\]`,
		`a{01}`:             `a\{01\}`,
		`[]a]`:              `[\]a]`,
		`[^]a]`:             `[^\]a]`,
		`[a&&b]`:            `[&ab]`,
		`^*a`:               `(^)*a`,
		`\x{1F600}\a`:       `😀\x07`,
		`\p{Ogham}`:         "[\u1680-\u169c]",
		`\p{Cs}`:            `[^\s\S]`,
		`(?m)^a$`:           `(^|\n)a(\n|$)`,
		`x(?:\d|ab)*`:       `x([0-9]|ab)*`,
	} {
		if got, err := Pattern(re2); got != want || err != nil {
			t.Errorf("Pattern(%#q) = %#q, %v; want %#q", re2, got, err, want)
		}
	}
}

func TestPatternStaysAsWritten(t *testing.T) {
	for _, re2 := range []string{
		``, `^[a-z0-9]([-a-z0-9]*[a-z0-9])?$`, `^(?:us|µs|ms){1,6}$`, `^https?:\/\/[^/\-]+\.io`, `a+?\bb{2,}`, `[.$]\x41[\s\S]`,
	} {
		if got, err := Pattern(re2); got != re2 || err != nil {
			t.Errorf("Pattern(%#q) = %#q, %v", re2, got, err)
		}
	}
}

func TestLineAnchorInside(t *testing.T) {
	if _, err := Pattern(`(?m)a$\n^b`); !errors.Is(err, ErrLineAnchor) {
		t.Errorf("got %v, want ErrLineAnchor", err)
	}
}

func TestRandomPatternsKeepTheirMeaning(t *testing.T) {
	tokens := strings.Fields(`a b k S é 😀 - _ . \. \d \D \s \S \w \W \b \B \pL \P{Greek} [[:alpha:]] [[:^digit:]] [a-k] [^a\n] [\d-] []a]
		\Q.*\E ^ $ \A \z ( ( ) ) (?: (?i) (?s) (?m) (?U) (?i: | | * + ? *? {2} {1,2} {2,} { } ] \n \x{212A} \v`)
	letters := []rune("aAbkK\u212asSſéÉα😀-_.*]{1٣ \t\n\r\v\u00a0\u2028")
	random := rand.New(rand.NewPCG(1, 2))
	for tried := 0; tried < 1500; {
		var re2 strings.Builder
		for range 1 + random.IntN(6) {
			re2.WriteString(tokens[random.IntN(len(tokens))])
		}
		texts := make([]string, 60)
		for i := range texts {
			for range random.IntN(4) {
				texts[i] += string(letters[random.IntN(len(letters))])
			}
		}
		if compare(t, re2.String(), texts...) {
			tried++
		}
	}
}

func FuzzPattern(f *testing.F) {
	f.Add(`(?i)^[[:alpha:]]\pN+\z`, "K1")
	f.Add(`(?m)^a|[^\x00-\x{D800}]$`, "b\na")
	f.Fuzz(func(t *testing.T, re2, text string) {
		if utf8.ValidString(text) {
			compare(t, re2, text)
		}
	})
}

// compare reports whether there was a portable pattern to compare with.
func compare(t *testing.T, re2 string, texts ...string) bool {
	t.Helper()
	original, err := regexp.Compile(re2)
	if err != nil {
		return false
	}
	portable, err := Pattern(re2)
	if errors.Is(err, ErrLineAnchor) {
		return false
	}
	rewritten, compileErr := regexp.Compile(portable)
	if tokens, _ := grammar(); err != nil || compileErr != nil || !tokens.MatchString(portable) {
		t.Fatalf("%#q became %#q, which is not portable: %v", re2, portable, errors.Join(err, compileErr))
	}
	for _, text := range texts {
		if want := original.MatchString(text); rewritten.MatchString(text) != want {
			t.Fatalf("%#q became %#q; only one of them matches %q", re2, portable, text)
		}
	}
	return true
}
