// Package attribute splits a CUE attribute into its arguments. CUE offers that only on evaluated
// values, and without positions.
package attribute

import (
	"strings"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/literal"
	"cuelang.org/go/cue/scanner"
	"cuelang.org/go/cue/token"
)

// An Attribute is "@name(arg, key=arg)".
type Attribute struct {
	Name string
	Args []Arg
}

// An Arg is one argument. Key is empty for a positional one.
type Arg struct {
	Key string
	// Raw is the value as written, with its quotes.
	Raw string
}

// Text returns the value of a quoted argument, or a bare one as it is. ok is false for an argument
// that starts as a string and is not one.
func (a Arg) Text() (text string, ok bool) {
	if !a.Quoted() {
		return a.Raw, true
	}
	text, err := literal.Unquote(a.Raw)
	return text, err == nil
}

// Quoted reports whether the argument starts with a string.
func (a Arg) Quoted() bool { return strings.HasPrefix(strings.TrimLeft(a.Raw, "#"), `"`) }

// Parse splits the text of an attribute that CUE's parser has accepted.
func Parse(text string) Attribute {
	name, body, _ := strings.Cut(strings.TrimPrefix(text, "@"), "(")
	attr := Attribute{Name: strings.TrimSpace(name)}
	for _, part := range split(strings.TrimSuffix(strings.ReplaceAll(body, "\r", ""), ")")) {
		arg := Arg{Raw: part}
		if key, value, found := strings.Cut(part, "="); found && ast.IsValidIdent(strings.TrimSpace(key)) {
			arg = Arg{strings.TrimSpace(key), strings.TrimSpace(value)}
		}
		attr.Args = append(attr.Args, arg)
	}
	return attr
}

// split cuts at the commas outside strings and brackets, and drops comments and empty parts.
func split(body string) (parts []string) {
	if !strings.ContainsAny(body, `"'/([{`) { // most are so, and a scanner is dear to start
		for part := range strings.SplitSeq(body, ",") {
			if part = strings.TrimSpace(part); part != "" {
				parts = append(parts, part)
			}
		}
		return parts
	}
	var s scanner.Scanner
	s.Init(token.NewFile("", -1, len(body)), []byte(body), func(token.Pos, string, []any) {}, scanner.DontInsertCommas)
	start, end, depth := -1, 0, 0
	for {
		pos, tok, _ := s.Scan()
		if tok == token.EOF || tok == token.COMMA && depth == 0 {
			if start >= 0 && start < end {
				parts = append(parts, strings.TrimSpace(body[start:end]))
			}
			if start = -1; tok == token.EOF {
				return parts
			}
			continue
		}
		switch tok {
		case token.LPAREN, token.LBRACK, token.LBRACE:
			depth++
		case token.RPAREN, token.RBRACK, token.RBRACE:
			depth--
		}
		if start < 0 {
			start = pos.Offset()
		}
		end = min(s.Offset(), len(body))
	}
}
