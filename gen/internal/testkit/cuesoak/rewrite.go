package cuesoak

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/token"
)

var dataLabel = regexp.MustCompile(`^f[0-9]+$`)

func (s *syntax) dataFields() (fields []*ast.Field) {
	for _, n := range s.nodes {
		if f, ok := n.(*ast.Field); ok {
			_, isPattern := f.Label.(*ast.ListLit)
			// The constant that a loop runs over has quoted labels and numbers.
			_, isQuoted := f.Label.(*ast.BasicLit)
			_, isLiteral := f.Value.(*ast.BasicLit)
			if name := labelOf(f); !isPattern && (!isQuoted || !isLiteral) && (name == "" || dataLabel.MatchString(name)) {
				fields = append(fields, f)
			}
		}
	}
	return fields
}

// guardTests makes each comparison in an "if" false, and each bound by a field void, where it has no value.
func guardTests(s *syntax, _ *Trial) []string {
	var splices []splice
	var guard func(ast.Expr)
	guard = func(expr ast.Expr) {
		switch x := expr.(type) {
		case *ast.ParenExpr:
			guard(x.X)
			return
		case *ast.UnaryExpr:
			if _, isName := x.X.(*ast.Ident); !isName {
				guard(x.X)
				return
			}
		case *ast.BinaryExpr:
			if _, presence := x.Y.(*ast.BottomLit); presence {
				return
			}
			if x.Op == token.LAND || x.Op == token.LOR {
				guard(x.X)
				guard(x.Y)
				return
			}
		case *ast.Ident:
			if values := s.values[x.Name]; len(values) == 1 && !dataLabel.MatchString(x.Name) {
				guard(values[0])
				return
			}
		}
		if text := s.textOf(expr); namesField.MatchString(text) {
			splices = append(splices, s.replace(expr, "[if (("+text+") & bool) != _|_ {"+text+"}, false][0]"))
		}
	}
	for _, n := range s.nodes {
		switch n := n.(type) {
		case *ast.IfClause:
			guard(n.Condition)
		case *ast.UnaryExpr:
			if other, isName := n.X.(*ast.Ident); isName && n.Op != token.NOT && namesField.MatchString(other.Name) {
				splices = append(splices, s.replace(n, "[if "+other.Name+" != _|_ if "+other.Name+" != null {"+s.textOf(n)+"}, _][0]"))
			}
		}
	}
	return []string{s.apply(splices...)}
}

// guardChecks lets a check pass while a field that it reads is absent or null. For an absent one the
// evaluator does so itself, except beside a union.
func guardChecks(s *syntax, _ *Trial) []string {
	var splices []splice
	for _, n := range s.nodes {
		f, ok := n.(*ast.Field)
		if !ok || !strings.HasPrefix(labelOf(f), "_ok") && !strings.HasPrefix(labelOf(f), "_b") {
			continue
		}
		guards := ""
		for _, name := range namesField.FindAllString(presenceTest.ReplaceAllString(s.textOf(f.Value), ""), -1) {
			guards += "if " + name + " != _|_ if " + name + " != null "
		}
		if guards != "" {
			splices = append(splices, s.replace(f.Value, "["+guards+"{"+s.textOf(f.Value)+"}, _][0]"))
		}
	}
	return []string{s.apply(splices...)}
}

var presenceTest = regexp.MustCompile(`\w+ [!=]= _\|_`)

var namesField = regexp.MustCompile(`\b[fA][0-9]+\b`)

// dropNulls takes from an object the nulls that the server does not store.
func dropNulls(o Object, out Outcome) Object {
	kept, _ := withoutNulls(o, out.Server.Result).(Object)
	return kept
}

func withoutNulls(given, stored any) any {
	switch given := given.(type) {
	case Object:
		fields, _ := stored.(Object)
		out := Object{}
		for name, value := range given {
			if kept, isKept := fields[name]; value != nil || isKept && kept == nil {
				out[name] = withoutNulls(value, kept)
			}
		}
		return out
	case []any:
		items, _ := stored.([]any)
		out := slices.Clone(given)
		for i := range min(len(given), len(items)) {
			if out[i] = withoutNulls(given[i], items[i]); given[i] == nil {
				out[i] = items[i] // an item cannot be left out, so it gets its default
			}
		}
		return out
	}
	return given
}

// dropValidators takes out the validators of lists and structs. If CUE refuses the object with fewer
// constraints, they had made it forget that a struct is closed.
func dropValidators(s *syntax, _ *Trial) []string {
	var splices []splice
	for _, n := range s.nodes {
		switch n := n.(type) {
		case *ast.EmbedDecl:
			if s.isValidator(n.Expr) {
				splices = append(splices, s.replace(n, ""))
			}
		case *ast.Field:
			if s.isValidator(n.Value) && dataLabel.MatchString(labelOf(n)) && len(s.values[labelOf(n)]) > 1 {
				splices = append(splices, s.replace(n, ""))
			}
		case *ast.BinaryExpr:
			if n.Op == token.AND && s.isValidator(n.Y) {
				splices = append(splices, splice{s.end(n.X), s.end(n), ""})
			}
		}
	}
	return []string{s.apply(splices...)}
}

var validator = regexp.MustCompile(`^(_$|\[_, \.\.\.]$|list\.\w+Items\(|struct\.|matchN\([^[]*\[\{)`)

func (s *syntax) isValidator(x ast.Expr) bool { return validator.MatchString(s.textOf(x)) }

// pickAlternatives stars one alternative of each union of structs, in each way. CUE then takes that
// one where it would have found several.
func pickAlternatives(s *syntax, _ *Trial) (schemas []string) {
	const most = 36
	picks := [][]splice{nil}
	inner := map[ast.Node]bool{}
	for _, n := range s.nodes {
		var members []ast.Expr
		for x, ok := n.(*ast.BinaryExpr); ok && x.Op == token.OR && !inner[n]; x, ok = x.X.(*ast.BinaryExpr) {
			members, inner[x.X] = append(members[:max(0, len(members)-1)], x.Y, x.X), true
		}
		isPicked := slices.ContainsFunc(members, func(m ast.Expr) bool { return strings.HasPrefix(s.textOf(m), "*{") })
		if members = slices.DeleteFunc(members, func(m ast.Expr) bool { return !s.isStruct(m) }); len(members) < 2 {
			continue
		}
		var more [][]splice
		for _, pick := range picks[:min(len(picks), most)] {
			if isPicked {
				more = append(more, pick)
			}
			for _, m := range members {
				more = append(more, append(slices.Clone(pick), splice{m.Pos().Offset(), m.Pos().Offset(), "*"}))
			}
		}
		picks = more
	}
	for _, pick := range picks {
		// close() takes no union at all, and adds nothing inside a definition.
		picked := strings.ReplaceAll(s.apply(pick...), "close(", "(")
		if schemas = append(schemas, picked); pick != nil && strings.Contains(picked, "*null") {
			schemas = append(schemas, strings.ReplaceAll(picked, "*null", "null")) // that star outranks the pick
		}
	}
	return schemas
}

func (s *syntax) isStruct(expr ast.Expr) bool {
	if name, ok := expr.(*ast.Ident); ok {
		return slices.ContainsFunc(s.values[name.Name], s.isStruct)
	}
	_, ok := expr.(*ast.StructLit)
	return ok
}

// cutBounds gives each bound that may have a fraction a whole one for whole values.
func cutBounds(s *syntax, _ *Trial) []string {
	var splices []splice
	for _, n := range s.nodes {
		bound, ok := n.(*ast.UnaryExpr)
		if !ok || !strings.ContainsAny(bound.Op.String(), "<>") || namesField.MatchString(s.textOf(bound)) || !strings.Contains(s.text, ".5") {
			continue
		}
		if lit, isLiteral := bound.X.(*ast.BasicLit); !isLiteral || lit.Kind == token.FLOAT {
			splices = append(splices, s.replace(n, fmt.Sprintf("(int & %smath.Trunc(%s) | float & %s)", bound.Op, s.textOf(bound.X), s.textOf(bound))))
		}
	}
	// A test becomes a bound only where no rule can say it.
	return []string{s.apply(splices...), fractionTest.ReplaceAllString(s.apply(splices...), "$1 $2 [if ($1 & int) != _|_ {math.Trunc($3)}, $3][0]")}
}

var fractionTest = regexp.MustCompile(`\b([fA][0-9]+(?:\.f[0-9]+)*) ([<>]=?) (-?[0-9]+\.5)`)

// affirmStructs says of each struct with an "if" that it is a struct. If none of its fields is set, the
// evaluator lets it pass for any value.
func affirmStructs(s *syntax, _ *Trial) []string {
	var splices []splice
	for _, n := range s.nodes {
		if x, ok := n.(*ast.StructLit); ok && slices.ContainsFunc(x.Elts, isComprehension) {
			splices = append(splices, splice{s.end(x), s.end(x), " & struct.MinFields(0)"})
		}
	}
	return []string{s.apply(splices...)}
}

func isComprehension(decl ast.Decl) bool {
	_, ok := decl.(*ast.Comprehension)
	return ok
}

// dropTypes admits anything in the fields that have no type in the CRD.
func dropTypes(s *syntax, t *Trial) []string {
	var splices []splice
	for _, n := range s.nodes {
		if f, ok := n.(*ast.Field); ok && t.untyped[strings.Replace(labelOf(f), "#Spec", "spec", 1)] {
			if splices = append(splices, s.replace(f.Value, "_")); s.hasDefault(f.Value) {
				splices[len(splices)-1].text += " | *null"
			}
		}
	}
	return []string{s.apply(splices...)}
}

// narrowIntOrStrings keeps the integer of each integer or string to 32 bits.
func narrowIntOrStrings(s *syntax, t *Trial) []string {
	var splices []splice
	for _, f := range s.dataFields() {
		if t.intOrString[labelOf(f)] {
			splices = append(splices, s.replace(f.Value, "("+s.textOf(f.Value)+") & matchN(0, [>2147483647, < -2147483648, [>2147483647, ...]])"))
		}
	}
	return []string{s.apply(splices...)}
}

// closeParameters closes the structs in inner definitions, which the evaluator leaves open if they are
// declared beside an embedding.
func closeParameters(s *syntax, _ *Trial) []string {
	var splices []splice
	var closeIn func(ast.Expr)
	closeIn = func(value ast.Expr) {
		first := value
		for x, ok := first.(*ast.BinaryExpr); ok && x.Op == token.AND; x, ok = first.(*ast.BinaryExpr) {
			first = x.X
		}
		if x, ok := first.(*ast.StructLit); ok && x.Lbrace.IsValid() {
			splices = append(splices, splice{x.Pos().Offset(), x.Pos().Offset(), "close("}, splice{s.end(value), s.end(value), ")"})
		} else if x, ok := value.(*ast.BinaryExpr); ok && x.Op == token.OR {
			closeIn(x.X)
			closeIn(x.Y)
		}
	}
	for _, n := range s.nodes {
		if f, ok := n.(*ast.Field); ok && strings.HasPrefix(labelOf(f), "#P") {
			ast.Walk(f, func(n ast.Node) bool {
				switch n := n.(type) {
				case *ast.Ellipsis:
					closeIn(n.Type)
				case *ast.Field:
					closeIn(n.Value)
				case *ast.ParenExpr:
					closeIn(n.X)
				}
				return true
			}, nil)
		}
	}
	return []string{s.apply(splices...)}
}

func dropEllipses(s *syntax, _ *Trial) []string {
	return []string{ellipsis.ReplaceAllString(s.text, "$1")}
}

// forbidNulls keeps "..." from admitting a null in a field that only an alternative or an "if" declares.
func forbidNulls(s *syntax, _ *Trial) []string {
	var names []string
	for _, f := range s.dataFields() {
		if name := labelOf(f); !slices.ContainsFunc(s.values[name], func(v ast.Expr) bool { return strings.Contains(s.textOf(v), "null") }) {
			names = append(names, name)
		}
	}
	return []string{ellipsis.ReplaceAllString(s.text, `[=~"^(`+strings.Join(names, "|")+`)$$"]: !=null, ...$1`)}
}

var ellipsis = regexp.MustCompile(`\.\.\.(\s*})`)

// shareEllipses opens a struct that one alternative declares, if another's is open.
func shareEllipses(s *syntax, t *Trial) []string {
	var splices []splice
	for _, f := range s.dataFields() {
		if name := labelOf(f); t.open[name] && len(s.values[name]) > 1 && s.isStruct(f.Value) {
			splices = append(splices, s.replace(f.Value, "{"+s.textOf(f.Value)+", ...}"))
		}
	}
	return []string{s.apply(splices...)}
}

// The last two rewritings keep the meaning, so a verdict that changes with one is the evaluator's fault.

// settlePresence writes true or false for "f != _|_" and "f == _|_", where the object's top level has f.
// So it does for a field that the object lacks and that is declared once, with a default.
func settlePresence(s *syntax, o Object) string {
	var splices []splice
	for _, n := range s.nodes {
		x, ok := n.(*ast.BinaryExpr)
		if !ok || presenceTest.FindString(s.textOf(x)) != s.textOf(x) {
			continue
		}
		name := s.textOf(x.X)
		isFilled := func(f *ast.Field) bool {
			return labelOf(f) == name && f.Constraint == token.ILLEGAL && len(s.values[name]) == 1 && s.hasDefault(f.Value)
		}
		if o[name] != nil || slices.ContainsFunc(s.dataFields(), isFilled) {
			splices = append(splices, s.replace(x, fmt.Sprint(x.Op == token.NEQ)))
		}
	}
	return s.apply(splices...)
}

// spellOutMatchN writes "and([a, b])" for "matchN(2, [a, b])" on plain values.
func spellOutMatchN(s *syntax, _ *Trial) []string {
	var splices []splice
	for _, n := range s.nodes {
		if x, ok := n.(*ast.CallExpr); ok && s.textOf(x.Fun) == "matchN" && !strings.ContainsAny(s.textOf(x), "{*") {
			if list, isList := x.Args[1].(*ast.ListLit); isList && s.textOf(x.Args[0]) == fmt.Sprint(len(list.Elts)) && !slices.ContainsFunc(list.Elts, s.isStruct) {
				splices = append(splices, s.replace(x, "and("+s.textOf(list)+")"))
			}
		}
	}
	return []string{s.apply(splices...)}
}
