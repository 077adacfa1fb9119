package cuesoak

import (
	"iter"
	"maps"
	"slices"
	"strings"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/token"
)

// Shrink returns the smallest schema and object that it finds on which fails still holds. The object may be nil.
func (p Project) Shrink(schema string, o Object, fails func(*Trial, Object) bool) (*Trial, Object) {
	best, _ := p.Try(schema)
	valid := Invalid(schema) == nil
	tried := map[string]bool{}
	for progress := true; progress; {
		progress = false
		for smaller := range smallerValues(o) {
			if candidate, isObject := smaller.(Object); isObject && fails(best, candidate) {
				o, progress = candidate, true
				break
			}
		}
		if progress {
			continue
		}
		for _, q := range smallerQuestions(question{schema: best.Schema, object: o}) {
			key := OneLine(q.schema) + literal(q.object)
			if tried[key] || !compiles(q.schema) || valid && Invalid(q.schema) != nil {
				continue
			}
			tried[key] = true
			if t, err := p.Try(q.schema); err == nil && fails(t, q.object) {
				best, o, progress = t, q.object, true
				break
			}
		}
	}
	return best, o
}

// compiles reports whether a schema parses, and declares each name that it uses.
func compiles(schema string) bool {
	s := parse(schema)
	return s.values["#Spec"] != nil && !slices.ContainsFunc(s.nodes, func(n ast.Node) bool {
		name, ok := n.(*ast.Ident)
		return ok && name.Name[0] != 'A' && strings.ContainsAny(name.Name, "123456789") && strings.ContainsAny(name.Name[:1], "#_Lf") && s.values[name.Name] == nil
	})
}

// smallerValues yields v without one field or item, at any depth.
func smallerValues(v any) iter.Seq[any] {
	return func(yield func(any) bool) {
		switch v := v.(type) {
		case Object:
			for _, name := range slices.Sorted(maps.Keys(v)) {
				for _, smaller := range append([]any{gone{}}, slices.Collect(smallerValues(v[name]))...) {
					out := maps.Clone(v)
					if out[name] = smaller; smaller == (gone{}) {
						delete(out, name)
					}
					if !yield(out) {
						return
					}
				}
			}
		case []any:
			for i := range v {
				if !yield(slices.Delete(slices.Clone(v), i, i+1)) {
					return
				}
				for smaller := range smallerValues(v[i]) {
					if !yield(slices.Replace(slices.Clone(v), i, i+1, smaller)) {
						return
					}
				}
			}
		}
	}
}

type gone struct{}

// withoutField returns v without the fields of that name, at any depth.
func withoutField(v any, name string) any {
	switch v := v.(type) {
	case Object:
		out := Object{}
		for key, value := range v {
			if key != name {
				out[key] = withoutField(value, name)
			}
		}
		return out
	case []any:
		out := slices.Clone(v)
		for i := range out {
			out[i] = withoutField(out[i], name)
		}
		return out
	}
	return v
}

// smallerQuestions returns the schemas that are one step shorter, the shortest first.
func smallerQuestions(q question) (out []question) {
	s := parse(q.schema)
	add := func(o Object, splices ...splice) {
		if text := s.apply(splices...); len(OneLine(text)) < len(OneLine(q.schema)) {
			out = append(out, question{schema: text, object: o})
		}
	}
	for _, n := range s.nodes {
		for _, text := range s.simpler(n) {
			add(q.object, s.replace(n, text))
		}
		switch n := n.(type) {
		case *ast.Field:
			if q.object != nil && dataLabel.MatchString(labelOf(n)) {
				o, _ := withoutField(q.object, labelOf(n)).(Object)
				add(o, s.replace(n, ""))
			}
			if inner, isObject := q.object[labelOf(n)].(Object); isObject || q.object == nil {
				add(inner, s.replace(s.values["#Spec"][0], s.textOf(n.Value)))
			}
		case *ast.ListLit:
			for i := 1; i < len(n.Elts); i++ {
				add(q.object, splice{s.end(n.Elts[i-1]), s.end(n.Elts[i]), ""})
			}
		}
	}
	slices.SortStableFunc(out, func(a, b question) int { return len(a.schema) - len(b.schema) })
	return append(out, s.inlined(q.object)...)
}

// simpler returns what could stand in the place of a node.
func (s *syntax) simpler(n ast.Node) []string {
	switch n := n.(type) {
	case *ast.Field:
		if !dataLabel.MatchString(labelOf(n)) {
			return []string{""}
		}
		head := s.text[n.Pos().Offset():n.Value.Pos().Offset()]
		return []string{"", head + "int", head + "string"}
	case *ast.EmbedDecl, *ast.LetClause, *ast.Ellipsis, *ast.IfClause:
		return []string{""}
	case *ast.Comprehension:
		return []string{"", s.textOf(n.Value)}
	case *ast.BinaryExpr:
		if slices.Contains([]token.Token{token.AND, token.OR, token.LAND, token.LOR}, n.Op) {
			return []string{s.textOf(n.X), s.textOf(n.Y)}
		}
	case *ast.ParenExpr:
		return []string{s.textOf(n.X)}
	case *ast.CallExpr:
		if s.textOf(n.Fun) == "close" {
			return []string{s.textOf(n.Args[0])}
		}
	}
	return nil
}

// inlined returns the schemas in which a name with one declaration and one use has given way to its value.
func (s *syntax) inlined(o Object) (out []question) {
	for _, n := range s.nodes {
		var name string
		switch n := n.(type) {
		case *ast.Field:
			name = labelOf(n)
		case *ast.LetClause:
			name = n.Ident.Name
		}
		uses := slices.DeleteFunc(slices.Clone(s.nodes), func(use ast.Node) bool {
			ident, ok := use.(*ast.Ident)
			return !ok || ident.Name != name || n.Pos().Offset() <= use.Pos().Offset() && use.Pos().Offset() < s.end(n)
		})
		if len(uses) == 1 && len(s.values[name]) == 1 && !dataLabel.MatchString(name) {
			out = append(out, question{schema: s.apply(s.replace(n, ""), s.replace(uses[0], group(s.textOf(s.values[name][0])))), object: o})
		}
	}
	return out
}
