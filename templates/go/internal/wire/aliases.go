package wire

import (
	"bytes"
	"crypto/rand"
	"fmt"
	"strconv"

	"k8s.io/apimachinery/pkg/util/yaml"

	"apigen.dev/apigen/templates/go/internal/pattern"
)

var anchorOrAlias = pattern.New(`[&*][\w-]+`)

// expansion bounds the text that a document's aliases stand for. The YAML decoder limits how many
// nodes they add, but not how long those are. An anchor is taken to reach as far as each alias of it,
// and to hold all aliases until one of its own shows that it has ended.
func expansion(text []byte) (total int) {
	if !bytes.ContainsRune(text, '&') {
		return 0
	}
	type anchor struct {
		start, totalBefore, nested int
		ended                      bool
	}
	anchors := map[string]*anchor{}
	tokens := anchorOrAlias.Regexp().FindAllIndex(text, -1)
	sure := sureAliases(text, tokens)
	for _, at := range tokens {
		name := string(text[at[0]+1 : at[1]])
		switch a := anchors[name]; {
		case a == nil && text[at[0]] == '&':
			anchors[name] = &anchor{start: at[0], totalBefore: total}
		case a == nil:
		case text[at[0]] == '&':
			a.ended = false // this may be only text, so the first still counts
		default:
			if !a.ended {
				a.nested, a.ended = total-a.totalBefore, sure[at[0]]
			}
			if total += at[0] - a.start + a.nested; total > maxExpansion {
				return total
			}
		}
	}
	return total
}

// sureAliases returns the offsets of the tokens that are aliases, and not part of a string or comment.
// It has the decoder read the document with a marked mapping in place of each.
func sureAliases(text []byte, tokens [][]int) map[int]bool {
	mark := "x" + rand.Text()[:12]
	var marked []byte
	done, anchored := 0, map[string]bool{}
	for _, at := range tokens {
		if name := string(text[at[0]+1 : at[1]]); text[at[0]] == '&' {
			anchored[name] = true
		} else if anchored[name] {
			marked, done = fmt.Appendf(append(marked, text[done:at[0]]...), "{%s%d}", mark, at[0]), at[1]
		}
	}
	sure := map[int]bool{}
	if done == 0 {
		return sure
	}
	data, _ := yaml.ToJSON(append([]byte("---\n"), append(marked, text[done:]...)...)) // after an error, none is sure
	for _, rest := range bytes.Split(data, []byte(`{"`+mark))[1:] {
		digits, _, _ := bytes.Cut(rest, []byte(`"`))
		if offset, err := strconv.Atoi(string(digits)); err == nil {
			sure[offset] = true
		}
	}
	return sure
}
