package rule

import (
	"fmt"
	"strconv"
	"strings"
)

// A term is a boolean CEL expression that is being put together. Constants fold away.
type term struct {
	text string
	// binding is how tightly the outermost operator binds.
	binding binding
	// opposite is the negation, where that reads better than one with "!".
	opposite        string
	oppositeBinding binding
}

type binding int

const (
	bindsOr binding = iota
	bindsAnd
	bindsRelation
	bindsTight
)

var (
	always = term{"true", bindsTight, "false", bindsTight}
	never  = term{"false", bindsTight, "true", bindsTight}
)

func callf(format string, args ...any) term {
	return term{text: fmt.Sprintf(format, args...), binding: bindsTight}
}

func relation(left, op, right string) term {
	t := term{text: left + " " + op + " " + right, binding: bindsRelation}
	if opposite := map[string]string{"==": "!=", "!=": "==", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}[op]; opposite != "" {
		t.opposite, t.oppositeBinding = left+" "+opposite+" "+right, bindsRelation
	}
	return t
}

func (t term) within(outer binding) string {
	if t.binding < outer {
		return "(" + t.text + ")"
	}
	return t.text
}

func not(t term) term {
	if t.opposite != "" {
		return term{t.opposite, t.oppositeBinding, t.text, t.binding}
	}
	return term{"!" + t.within(bindsTight), bindsTight, t.text, t.binding}
}

func and(terms ...term) term { return join(terms, " && ", bindsAnd, always) }
func or(terms ...term) term  { return join(terms, " || ", bindsOr, never) }

func join(terms []term, op string, b binding, neutral term) term {
	var texts []string
	only := neutral
	for _, t := range terms {
		if t == not(neutral) {
			return t
		}
		if t != neutral {
			texts, only = append(texts, t.within(b)), t
		}
	}
	if len(texts) < 2 {
		return only
	}
	return term{text: strings.Join(texts, op), binding: b}
}

func all(over, variable string, t term) term {
	if t == always {
		return t
	}
	return callf("%s.all(%s, %s)", over, variable, t.text)
}

func exists(over, variable string, t term) term {
	switch t {
	case never:
		return t
	case always:
		return relation("size("+over+")", ">", "0")
	}
	return callf("%s.exists(%s, %s)", over, variable, t.text)
}

// quote returns a CEL string literal. Go's escapes are among CEL's.
func quote(s string) string {
	quoted := strconv.Quote(s)
	switch {
	case strings.Contains(s, "'"):
		return quoted
	case quoted == `"`+s+`"`:
		return "'" + s + "'"
	case strconv.CanBackquote(s) && !strings.HasSuffix(s, `\`):
		return "r'" + s + "'"
	}
	return quoted
}
