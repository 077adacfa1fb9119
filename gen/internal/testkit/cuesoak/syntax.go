package cuesoak

import (
	"slices"
	"strings"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/parser"
)

// A syntax is a schema that is being rewritten. The changes are made to its text.
type syntax struct {
	text string
	// nodes is empty if the text does not parse.
	nodes []ast.Node
	// values has those of the declarations of each name. No schema uses a name for two things.
	values map[string][]ast.Expr
}

func parse(text string) *syntax {
	s := &syntax{text: text, values: map[string][]ast.Expr{}}
	file, err := parser.ParseFile("schema.cue", text)
	if err != nil {
		return s
	}
	ast.Walk(file, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.Field:
			s.values[labelOf(n)] = append(s.values[labelOf(n)], n.Value)
		case *ast.LetClause:
			s.values[n.Ident.Name] = append(s.values[n.Ident.Name], n.Expr)
		}
		s.nodes = append(s.nodes, n)
		return true
	}, nil)
	return s
}

// labelOf returns "" for a pattern or a computed label.
func labelOf(f *ast.Field) string {
	name, _, _ := ast.LabelName(f.Label)
	return name
}

// A splice replaces a part of the text.
type splice struct {
	from, to int
	text     string
}

func (s *syntax) end(n ast.Node) int {
	end := n.End().Offset()
	if strings.HasPrefix(s.text[end-1:], "_|_") {
		end += len("|_") // CUE takes it for one character long
	}
	return end
}

func (s *syntax) textOf(n ast.Node) string { return s.text[n.Pos().Offset():s.end(n)] }

func (s *syntax) replace(n ast.Node, text string) splice {
	return splice{n.Pos().Offset(), s.end(n), text}
}

// apply makes the splices. Of two that overlap, the first holds.
func (s *syntax) apply(splices ...splice) string {
	slices.SortStableFunc(splices, func(a, b splice) int { return a.from - b.from })
	var out strings.Builder
	at := 0
	for _, sp := range splices {
		if sp.from >= at {
			out.WriteString(s.text[at:sp.from] + sp.text)
			at = sp.to
		}
	}
	return out.String() + s.text[at:]
}

// OneLine returns a schema as it is printed in a report.
func OneLine(schema string) string {
	var lines []string
	for line := range strings.Lines(schema) {
		if line = strings.TrimSpace(line); line != "" {
			lines = append(lines, line)
		}
	}
	return strings.NewReplacer("{\n", "{", "\n}", "}", "\n", ", ").Replace(strings.Join(lines, "\n"))
}
