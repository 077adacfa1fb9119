package source

import (
	"bytes"

	"cuelang.org/go/cue/scanner"
	"cuelang.org/go/cue/token"

	"apigen.dev/apigen/gen/internal/diag"
)

// Limits on one file.
const (
	maxFileSize  = 16 << 20
	maxNesting   = 256
	maxAttribute = 128 << 10
	maxTokens    = 40_000 // in one expression
	maxDecls     = 25_000
)

// A level is what the scanner knows inside one pair of brackets.
type level struct {
	// nesting and tokens count from the top of the file to the opening bracket.
	nesting, tokens int
	interpolation   bool
}

// CheckLimits scans CUE text before the parser sees it. CUE's parser and resolver recurse once for
// each label in "a: b: c:" and each operator in a chain, and a stack overflow cannot be recovered.
// Syntax errors are left to the parser.
func CheckLimits(name string, text []byte) (found diag.List) {
	if len(text) <= maxAttribute { // or else an attribute needs its full length
		text = withoutProse(text)
	}
	var s scanner.Scanner
	s.Init(token.NewFile(name, -1, len(text)), text, func(token.Pos, string, []any) {}, 0)
	stack := []level{{}}
	var now level
	decls := 0
	for {
		pos, tok, literal := s.Scan()
		now.tokens++
		top := stack[len(stack)-1]
		switch tok {
		case token.EOF:
			return nil
		case token.ATTRIBUTE:
			if len(literal) > maxAttribute {
				found.Errorf(Pos(pos), "limit", "the attribute is longer than the limit of %d KiB; split it", maxAttribute>>10)
				return found
			}
		case token.COMMA:
			now = top
			if len(stack) == 1 {
				decls++
			}
		case token.COLON:
			now.nesting++
		case token.LBRACE, token.LBRACK, token.LPAREN, token.INTERPOLATION:
			now.nesting++
			stack = append(stack, level{now.nesting, now.tokens, tok == token.INTERPOLATION})
			if tok == token.INTERPOLATION {
				s.Scan() // its "("
			}
		case token.RBRACE, token.RBRACK, token.RPAREN:
			now = top
			if goesOn := top.interpolation && tok == token.RPAREN && resumes(&s); !goesOn && len(stack) > 1 {
				stack = stack[:len(stack)-1]
				now.nesting--
			}
		}
		if now.nesting > maxNesting {
			found.Errorf(Pos(pos), "limit", "labels and brackets nest deeper than the limit of %d; move a part into a definition", maxNesting)
			return found
		}
		if decls > maxDecls {
			found.Errorf(Pos(pos), "limit", "the file has more declarations than the limit of %d; split it", maxDecls)
			return found
		}
		if now.tokens > maxTokens {
			found.Errorf(Pos(pos), "limit", "the expression is longer than the limit of %d tokens; split it", maxTokens)
			return found
		}
	}
}

// withoutProse empties the comments that have a line to themselves, which are most of a documented API.
// Tokens keep their lines and columns. Such a line may also be inside a string, so it stays if it could
// end that or start an interpolation.
func withoutProse(text []byte) []byte {
	out := make([]byte, 0, len(text)/2)
	for line := range bytes.Lines(text) {
		if bytes.HasPrefix(bytes.TrimLeft(line, " \t"), []byte("//")) && bytes.IndexByte(line, '\\') < 0 &&
			!bytes.Contains(line, []byte(`"""`)) && !bytes.Contains(line, []byte(`'''`)) {
			line = []byte("//\n")
		}
		out = append(out, line...)
	}
	return out
}

// resumes reads on in a string after an interpolation, and reports whether another one follows.
func resumes(s *scanner.Scanner) bool {
	text := s.ResumeInterpolation()
	if text == "" || text[len(text)-1] != '(' {
		return false
	}
	s.Scan()
	return true
}
