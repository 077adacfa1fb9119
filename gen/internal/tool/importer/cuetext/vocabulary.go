package cuetext

import (
	"reflect"
	"slices"
	"sync"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/literal"
	"cuelang.org/go/cue/parser"
	"cuelang.org/go/cue/token"

	"apigen.dev/apigen/schema"
)

// generatedQuantity is the pattern that controller-gen gives a resource.Quantity.
const generatedQuantity = `^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$`

// releasedQuantity is the pattern of api.#Quantity in the CRDs of apigen's first release.
const releasedQuantity = `^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,3})?$`

// Pattern returns the pattern of a definition or field of the vocabulary, such as "#Time".
func Pattern(label string) string { return patterns()[label] }

var patterns = sync.OnceValue(func() map[string]string {
	text, _ := schema.FS.ReadFile("api/api.cue") // it is embedded, and tested
	file, _ := parser.ParseFile("api.cue", text)
	found, current := map[string]string{}, ""
	ast.Walk(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.Field:
			current, _, _ = ast.LabelName(node.Label)
		case *ast.UnaryExpr:
			if lit, isLiteral := node.X.(*ast.BasicLit); isLiteral && node.Op == token.MAT {
				found[current], _ = literal.Unquote(lit.Value)
			}
		}
		return true
	}, nil)
	return found
})

// IsQuantity reports whether s is printed as api.#Quantity, whose pattern replaces that of s.
func IsQuantity(s *Schema) bool {
	has := func(s Schema) bool {
		return slices.Contains([]string{generatedQuantity, releasedQuantity, Pattern("#Quantity")}, s.Pattern)
	}
	return s.XIntOrString && (has(*s) || s.Pattern == "" && slices.ContainsFunc(s.AllOf, has))
}

// IsTime reports whether s is printed as api.#Time, which adds a pattern. A time that has a pattern or
// values of its own stays a string, so that they stay as they are.
func IsTime(s *Schema) bool {
	return s.Type == "string" && s.Format == "date-time" && s.Enum == nil && (s.Pattern == "" || s.Pattern == Pattern("#Time"))
}

// WithoutTypes returns an int-or-string without the anyOf that spells out its two types, and whether
// it had that.
func WithoutTypes(s Schema) (_ Schema, had bool) {
	types := []Schema{{Type: "integer"}, {Type: "string"}}
	if reflect.DeepEqual(s.AnyOf, types) {
		s.AnyOf, had = nil, true
	}
	if len(s.AllOf) > 0 && reflect.DeepEqual(s.AllOf[0].AnyOf, types) {
		s.AllOf, had = slices.Clone(s.AllOf), true
		if s.AllOf[0].AnyOf = nil; IsEmpty(&s.AllOf[0]) {
			s.AllOf = s.AllOf[1:]
		}
	}
	return s, had
}

// IsEmpty reports whether s has no keyword.
func IsEmpty(s *Schema) bool { return reflect.ValueOf(s).Elem().IsZero() }
