package sdk

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// TestPatternsInNode gives apigen random RE2 patterns, and asks Node about what comes out.
func TestPatternsInNode(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	patterns, texts := randomPatterns(random, 600), randomTexts(random, 300)
	var fields strings.Builder
	for i, pattern := range patterns {
		fmt.Fprintf(&fields, "p%d?: =~###\"%s\"###\n", i, pattern)
	}
	project := t.TempDir()
	write(t, filepath.Join(project, "apigen.cue"), "go: enabled: false\ndocs: enabled: false\n")
	write(t, filepath.Join(project, "v1/thing.cue"), `package v1
		import "apigen.dev/api"
		apigen: api.#Package & {group: "demo.example.com"}
		#Thing: {api.#Resource, spec!: {`+fields.String()+"}}\n")
	printed := node(t, "testdata/scripts/patterns.js", filepath.Join(generate(t, project), "openapi/openapi.json"), marshal(t, texts))

	var verdicts map[string]struct {
		Pattern string
		Matches []bool
	}
	check(t, json.Unmarshal([]byte(printed), &verdicts))
	for i, pattern := range patterns {
		got := verdicts[fmt.Sprint("p", i)]
		for j, text := range texts {
			if want := pattern.MatchString(text); got.Matches[j] != want {
				t.Errorf("on %q, %#q in Go is %v, and %#q in Node is not", text, pattern, want, got.Pattern)
				break
			}
		}
	}
}

func randomPatterns(random *rand.Rand, n int) (patterns []*regexp.Regexp) {
	patterns = append(patterns, regexp.MustCompile(`(?m)^a$`), regexp.MustCompile(`^\pL+$`), regexp.MustCompile(`^\PL$`))
	tokens := strings.Fields(`a b k S é 😀 - _ . \. \- \/ \d \D \s \S \w \W \b \p{Greek} \PN [[:alpha:]] [[:^digit:]] [a-k] [^a\n] [\d-] []a]
		[a-b-k] [\_] \Q.*\E ^ $ \A \z ( ( ) ) (?: (?i) (?s) (?i: (?P<n> | | * + ? *? {2} {1,2} {,2} { } ] \n \x41 \x{212A} \v`)
	for len(patterns) < n {
		var text strings.Builder
		for range 1 + random.IntN(5) {
			text.WriteString(tokens[random.IntN(len(tokens))])
		}
		if pattern, err := regexp.Compile(text.String()); err == nil {
			patterns = append(patterns, pattern)
		}
	}
	return patterns
}

func randomTexts(random *rand.Rand, n int) []string {
	letters := []rune("aaAbkK\u212asSſéÉα😀-_./*]{1٣ \t\n\r\v\u00a0\u2028")
	texts := make([]string, n)
	for i := range texts {
		for range random.IntN(4) {
			texts[i] += string(letters[random.IntN(len(letters))])
		}
	}
	return texts
}

func marshal[T any](t *testing.T, v T) string {
	t.Helper()
	data, err := json.Marshal(v)
	check(t, err)
	return string(data)
}
