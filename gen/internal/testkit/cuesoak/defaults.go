package cuesoak

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/token"
)

// This file has the rewritings that are about defaults.

// hasDefault reports whether one of the values has a starred alternative, itself or behind a name.
func (s *syntax) hasDefault(values ...ast.Expr) bool {
	return slices.ContainsFunc(values, func(value ast.Expr) bool {
		switch x := value.(type) {
		case *ast.UnaryExpr:
			return x.Op == token.MUL
		case *ast.BinaryExpr:
			return s.hasDefault(x.X, x.Y)
		case *ast.ParenExpr:
			return s.hasDefault(x.X)
		case *ast.Ident:
			return !dataLabel.MatchString(x.Name) && s.hasDefault(s.values[x.Name]...)
		case *ast.SelectorExpr:
			// Several structs declare one such name, and one may select from another.
			name, _, _ := ast.LabelName(x.Sel)
			all := s.values[name]
			defer func() { s.values[name] = all }()
			s.values[name] = nil
			return s.hasDefault(all...)
		case *ast.CallExpr:
			return s.textOf(x.Fun) == "or" && (strings.Contains(s.textOf(x), "*") ||
				slices.ContainsFunc(constantName.FindAllString(s.textOf(x), -1), func(name string) bool { return s.hasDefault(s.values[name]...) }))
		case *ast.StructLit:
			return slices.ContainsFunc(x.Elts, func(d ast.Decl) bool {
				embedded, ok := d.(*ast.EmbedDecl)
				return ok && !slices.ContainsFunc(x.Elts, s.needsField) && s.hasDefault(embedded.Expr)
			})
		}
		return false
	})
}

var constantName = regexp.MustCompile(`[_#][cp][0-9]+`)

func (s *syntax) needsField(decl ast.Decl) bool {
	f, isField := decl.(*ast.Field)
	return isField && f.Constraint != token.OPTION && !s.hasDefault(f.Value) && (labelOf(f) == "" || dataLabel.MatchString(labelOf(f)))
}

// requireFields writes "f!: T" for "f: T" without a default.
func requireFields(s *syntax, _ *Trial) []string {
	var splices []splice
	for _, f := range s.dataFields() {
		if f.Constraint == token.ILLEGAL && !s.hasDefault(f.Value) {
			splices = append(splices, splice{s.end(f.Label), s.end(f.Label), "!"})
		}
	}
	return []string{s.apply(splices...)}
}

// applyDefaults writes "f: T | *v" for "f?: T | *v" and "f!: T | *v". Since "&" may have ruled
// a default out, the second rewriting leaves the fields that have none in the CRD.
func applyDefaults(s *syntax, t *Trial) []string {
	var splices, kept []splice
	for _, f := range s.dataFields() {
		if f.Constraint != token.ILLEGAL && s.hasDefault(f.Value) {
			if splices = append(splices, splice{s.end(f.Label), s.end(f.Label) + 1, ""}); t.defaulted[labelOf(f)] {
				kept = append(kept, splices[len(splices)-1])
			}
		}
	}
	return slices.Compact([]string{s.apply(splices...), s.apply(kept...)})
}

// withDefaults adds to an object the fields that the server has filled in before it validated.
func withDefaults(o Object, out Outcome) Object {
	filled, _ := fillFrom(o, out.Server.Result).(Object)
	return filled
}

func fillFrom(given, stored any) any {
	switch given := given.(type) {
	case Object:
		fields, _ := stored.(Object)
		out := Object{}
		maps.Copy(out, fields)
		for name, value := range given {
			out[name] = fillFrom(value, fields[name])
		}
		return out
	case []any:
		items, _ := stored.([]any)
		out := slices.Clone(given)
		for i := range min(len(given), len(items)) {
			out[i] = fillFrom(given[i], items[i])
		}
		return out
	}
	return given
}

// dropStructDefaults takes out one default such as *{k: 2}, in each way. CUE merges it into a given object.
func dropStructDefaults(s *syntax, _ *Trial) (schemas []string) {
	for _, n := range s.nodes {
		if x, ok := n.(*ast.UnaryExpr); ok && x.Op == token.MUL && strings.HasPrefix(s.textOf(x), `*{"`) {
			schemas = append(schemas, s.apply(s.replace(x, "_|_")))
		}
	}
	return schemas
}

// dropNullDefaults writes "f?: T | null" for "f: T | *null".
func dropNullDefaults(s *syntax, _ *Trial) []string {
	var splices []splice
	for _, f := range s.dataFields() {
		if value := s.textOf(f.Value); strings.HasPrefix(value, "*null") || strings.HasSuffix(value, "*null") {
			splices = append(splices, splice{s.end(f.Label), f.Value.Pos().Offset(), "?: "})
		}
	}
	return []string{s.apply(splices...)}
}

// dropOneDefault takes the star off one alternative, in each way.
func dropOneDefault(s *syntax, _ *Trial) (schemas []string) {
	for _, n := range s.nodes {
		if x, ok := n.(*ast.UnaryExpr); ok && x.Op == token.MUL {
			schemas = append(schemas, s.apply(splice{x.Pos().Offset(), x.Pos().Offset() + 1, ""}))
		}
	}
	return schemas
}

// emptyDefaults makes "*{}" admit only the empty object, and not what other conjuncts declare.
func emptyDefaults(s *syntax, _ *Trial) []string {
	const empty = "*({} & struct.MaxFields(0))"
	return []string{strings.ReplaceAll(s.text, "| *{}", "| "+empty), strings.ReplaceAll(s.text, "*{} |", empty+" |")}
}
