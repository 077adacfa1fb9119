package structural

import (
	"fmt"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/model"
)

// The limits on one type, with every reference in it expanded. All lie far beyond what etcd stores.
const (
	// MaxNodes counts fields, items, map values and branches of logic.
	MaxNodes = 200_000
	// MaxText counts the bytes of names, descriptions, patterns, values and rules.
	MaxText = 64 << 20
	// MaxDepth counts levels of nesting.
	MaxDepth = 250
)

// CheckSize refuses each type that would be too large with its references expanded, as a CRD has
// them. It expands nothing and takes linear time. Call it before all that does expand the model.
func CheckSize(api *model.API) diag.List {
	m := measurer{shapes: map[model.Shape]size{}, constraints: map[*model.Constraints]size{}}
	for _, pkg := range api.Packages {
		for _, def := range pkg.Defs {
			m.ofType(def.Type)
		}
	}
	return m.findings.Sorted()
}

// A size that is refused has been reported, and counts no further, so that it cannot overflow and
// the types around it are not reported too.
type size struct {
	nodes, text, depth int
	refused            bool
}

func (s *size) add(part size) {
	s.nodes = min(s.nodes+part.nodes, MaxNodes+1)
	s.text = min(s.text+part.text, MaxText+1)
	s.depth = max(s.depth, part.depth)
	s.refused = s.refused || part.refused
}

// excess names the limit that s is past, if any.
func (s size) excess() string {
	switch {
	case s.nodes > MaxNodes:
		return fmt.Sprintf("%d schema nodes", MaxNodes)
	case s.text > MaxText:
		return fmt.Sprintf("%d MiB of text", MaxText>>20)
	case s.depth > MaxDepth:
		return fmt.Sprintf("%d levels of nesting", MaxDepth)
	}
	return ""
}

type measurer struct {
	shapes      map[model.Shape]size
	constraints map[*model.Constraints]size
	findings    diag.List
}

func (m *measurer) ofType(t *model.Type) size {
	s := size{text: len(t.Doc) + len(t.Default) + len(t.Example)}
	s.add(m.ofConstraints(t.Constraints))
	s.add(m.ofShape(t.Shape))
	s.depth++
	if excess := s.excess(); excess != "" && !s.refused {
		s.refused = true
		name, pos := "this type", t.Pos
		if t.Def != nil && !t.Def.Inline && !t.Narrowed() {
			name, pos = "#"+t.Def.Name, t.Def.Pos
		}
		m.findings.Errorf(pos, "schema-too-large", "%s is past the limit of %s once its references are expanded, "+
			"as a CRD has no references; refer to large types less often, lower a @depth, or make a part schemaless with {...}", name, excess)
	}
	return s
}

func (m *measurer) ofShape(shape model.Shape) size {
	s, known := m.shapes[shape]
	if known {
		return s
	}
	switch shape := shape.(type) {
	case *model.List:
		s.add(m.ofType(shape.Item))
	case *model.Map:
		s.add(m.ofType(shape.Value))
	case *model.Struct:
		for _, f := range shape.Fields {
			s.add(size{text: len(f.Name)})
			s.add(m.ofType(f.Type))
		}
	}
	m.shapes[shape] = s
	return s
}

func (m *measurer) ofConstraints(c *model.Constraints) size {
	s, known := m.constraints[c]
	if known || c == nil {
		return s
	}
	s = size{nodes: 1, text: textOf(c)}
	for _, logic := range c.Logic {
		for _, branch := range logic.Branches {
			s.add(m.ofConstraints(branch))
		}
	}
	for _, f := range c.Fields {
		s.add(m.ofConstraints(f.Constraints))
	}
	for _, conditional := range c.Conditionals {
		s.add(m.ofConstraints(conditional.If))
		s.add(m.ofConstraints(conditional.Then))
	}
	s.add(m.ofConstraints(c.Item))
	m.constraints[c] = s
	return s
}

func textOf(c *model.Constraints) int {
	n := 0
	for _, e := range c.Enum {
		n += len(e.Value) + len(e.Doc)
	}
	for _, pattern := range c.Patterns {
		n += len(pattern)
	}
	for _, r := range c.Rules {
		n += len(r.Expr) + len(r.Message) + len(r.MessageExpression)
	}
	return n
}
