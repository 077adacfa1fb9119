package rule

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// A token is a word, a string or a sign of an expression that parses. CEL's tree has one position for
// each node, so an edit of the text needs these to find where an operand begins and ends.
type token struct {
	offset int
	// before is the white space and the comments since the last token.
	before, text string
}

type tokens []token

var tokenPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?s)//[^\n]*` +
		`|[bB]?[rR](?:""".*?"""|'''.*?'''|"[^"]*"|'[^']*')` +
		`|[bB]?(?:"""(?:\\.|.)*?"""|'''(?:\\.|.)*?'''|"(?:\\.|[^"])*"|'(?:\\.|[^'])*')` +
		"|`[^`]*`" + `|\w+|\S`)
})

func tokenize(text string) (list tokens) {
	end := 0
	for _, at := range tokenPattern().FindAllStringIndex(text, -1) {
		if word := text[at[0]:at[1]]; !strings.HasPrefix(word, "//") {
			list, end = append(list, token{at[0], text[end:at[0]], word}), at[1]
		}
	}
	return list
}

// String returns the text from the first token to the last.
func (list tokens) String() string {
	var text strings.Builder
	for i, t := range list {
		if i > 0 {
			text.WriteString(t.before)
		}
		text.WriteString(t.text)
	}
	return text.String()
}

// nesting is 1 for an opening bracket, and -1 for a closing one.
func (t token) nesting() int {
	switch t.text {
	case "(", "[", "{":
		return 1
	case ")", "]", "}":
		return -1
	}
	return 0
}

// endsOperand tells a(b) and a[b] from a && (b) and a in [b].
func (t token) endsOperand() bool {
	return t.text != "in" && (len(t.text) > 1 || !strings.ContainsAny(t.text, "([{,?:!<>=&|+-*/%"))
}

// partner returns the index of the bracket that matches the one at i.
func (list tokens) partner(i int) int {
	step := list[i].nesting()
	for depth := step; depth != 0; depth += list[i].nesting() {
		i += step
	}
	return i
}

// operandStart returns where the chain of selections, indexes and calls begins that has a token at i.
func (list tokens) operandStart(i int) int {
	for {
		if list[i].nesting() < 0 {
			i = list.partner(i)
		}
		switch {
		case i > 0 && list[i].nesting() > 0 && list[i-1].endsOperand():
			i--
		case i > 1 && list[i-1].text == "." && list[i-2].endsOperand():
			i -= 2
		case i > 2 && list[i-1].text == "?" && list[i-2].text == ".":
			i -= 3
		case i > 0 && list[i-1].text == ".": // a name from the root of all namespaces
			return i - 1
		default:
			return i
		}
	}
}

// arguments returns those of the call whose parenthesis is at open.
func (list tokens) arguments(open int) (args []tokens) {
	start, end := open+1, list.partner(open)
	for i := start; i < end; i++ {
		if list[i].nesting() > 0 {
			i = list.partner(i)
		} else if list[i].text == "," {
			args, start = append(args, list[start:i]), i+1
		}
	}
	return append(args, list[start:end])
}

// closing returns the offset of the parenthesis that closes the one at the offset open.
func closing(text string, open int) int {
	list := tokenize(text)
	return list[list.partner(slices.IndexFunc(list, func(t token) bool { return t.offset == open }))].offset
}
