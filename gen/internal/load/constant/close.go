package constant

import (
	"cmp"
	"slices"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/token"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/load/expand"
	"apigen.dev/apigen/gen/internal/load/source"
)

// A closed expression has no references. Its expr is nil if it has a fault.
type closed struct {
	expr ast.Expr
	size int
	// open means that it may have types or defaults, which CUE has yet to settle to one value.
	open bool
	// extensible means that an object could add items or fields to it.
	extensible bool
	// ways bounds the alternatives that CUE would try, less one.
	ways int
	// parameter is a hidden field to which a use may still give a value.
	parameter *source.Decl
}

// A result is what came of a declaration.
type result struct {
	closed
	faults diag.List
}

// close returns one value.
func (e *Evaluator) close(expr ast.Expr) closed { return e.settle(expr, e.closeType(expr)) }

// closeType leaves types and defaults as they are, since "&" may still meet them.
func (e *Evaluator) closeType(expr ast.Expr) closed {
	if !e.steps.Spend(e.found, source.Pos(expr.Pos()), 1) {
		return closed{}
	}
	c := e.closeAny(expr)
	if c.size > maxSize || c.ways*c.size > maxBranching {
		return e.tooLarge(expr)
	}
	return c
}

func (e *Evaluator) tooLarge(at ast.Node) closed {
	return e.errorf(at, "limit", "the constant is larger than the limit of %d MiB", maxSize>>20)
}

func (e *Evaluator) closeAny(expr ast.Expr) closed {
	if ref, isName := e.module.Resolve(expr); isName {
		return e.closeRef(ref, expr)
	}
	switch x := e.syntax.Link(expr).(type) {
	case nil:
		return closed{}
	case *ast.BasicLit:
		if x.Kind != token.STRING && len(x.Value) > maxDigits {
			return e.errorf(x, "limit", "the number is longer than the limit of %d digits", maxDigits)
		}
		return closed{expr: x, size: len(x.Value)}
	case *ast.BottomLit:
		return closed{expr: x, size: nodeSize, open: true}
	case *ast.ParenExpr:
		return e.closeType(x.X)
	case *ast.Alias:
		return e.closeType(x.Expr)
	case *ast.ListLit:
		return e.closeList(x)
	case *ast.StructLit:
		return e.closeStruct(x)
	case *ast.SelectorExpr, *ast.IndexExpr:
		return e.closeRef(source.Ref{Decl: e.syntax.Follow(x)}, x)
	case *ast.UnaryExpr:
		return e.unary(x)
	case *ast.BinaryExpr:
		return e.binary(x)
	case *ast.Interpolation:
		return e.interpolation(x)
	case *ast.SliceExpr:
		return e.slice(x)
	case *ast.CallExpr:
		return e.call(x)
	}
	return e.errorf(expr, "not-constant", "%.60s is not a constant; write a value here", e.module.Text(expr))
}

func (e *Evaluator) closeRef(ref source.Ref, at ast.Expr) closed {
	d := ref.Decl
	switch {
	case ref.Builtin != "" && builtin(ref.Builtin) != nil:
		return closed{expr: builtin(ref.Builtin), size: nodeSize, open: true}
	case ref.Builtin != "":
		return e.errorf(at, "not-constant", "%s is not a constant; write a value here", ref.Builtin)
	case d == nil:
		return closed{}
	case d.Package != nil && d.Package.Builtin() && slices.Contains([]string{"#Package", "#ResourceSettings"}, d.Name):
		// Decode checks against these in any case.
		return closed{expr: &ast.StructLit{Lbrace: at.Pos()}, size: nodeSize}
	case d.IsData():
		return e.closeData(d, at)
	case !d.Has(token.ILLEGAL) && d.IsParameter():
		return e.unset(at, d)
	case !d.Has(token.ILLEGAL) && !d.Has(token.NOT):
		return e.errorf(at, expand.Missing, "%s is optional, so CUE gives it no value; remove its ?", d.Name)
	}
	c := e.closeDecl(d, at)
	if c.open && d.IsParameter() {
		c.parameter = cmp.Or(c.parameter, d)
	}
	return c
}

// closeData returns the value of a field that is the same in all objects.
func (e *Evaluator) closeData(d *source.Decl, at ast.Expr) (c closed) {
	// The field's own line is right as it stands.
	faults := e.found.Aside(func() {
		if c = e.closeDecl(d, at); c.ways > 0 || c.extensible || !d.Has(token.ILLEGAL) && !d.Has(token.NOT) {
			c = closed{}
		}
		c = e.settle(at, c)
	})
	if i := slices.IndexFunc(faults, func(f diag.Finding) bool { return f.Rule == Unset }); i >= 0 {
		*e.found = append(*e.found, faults[i])
	} else if c.expr == nil {
		e.errorf(at, "not-constant", "%s is a field of the object, and a CRD cannot compute a value or a default from one; write a constant, or check the relation with @cel", d.Name)
	}
	return c
}

func (e *Evaluator) unset(at ast.Node, parameter *source.Decl) closed {
	return e.errorf(at, Unset, "%s has no value; give it a default, or a value where its struct is used, as in #Name & {%[1]s: …}", parameter.Name)
}

func (e *Evaluator) closeDecl(d *source.Decl, at ast.Node) closed {
	r, seen := e.decls[d]
	switch {
	case seen && r == nil:
		return e.errorf(at, "cycle", "the constant %s depends on itself", d.Name)
	case !seen && e.chain >= maxChain:
		return e.errorf(at, "limit", "the chain of constants is longer than the limit of %d", maxChain)
	case !seen:
		e.decls[d], r = nil, &result{}
		e.chain++
		r.faults = e.found.Aside(func() {
			if linked := e.syntax.LinkDecl(d); linked != nil {
				r.closed = e.conjunction(linked.Values())
			}
		}).Sorted()
		if slices.ContainsFunc(r.faults, func(f diag.Finding) bool { return f.Rule == source.MapKey }) {
			r.faults = e.found.Aside(func() { r.closed = e.closeByFields(d) }).Sorted()
		}
		e.chain--
		e.decls[d] = r
	}
	*e.found = append(*e.found, r.faults...)
	return r.closed
}

// closeByFields closes a struct in which a pattern names its key. That has a value only in each field
// that the pattern matches.
func (e *Evaluator) closeByFields(d *source.Decl) closed {
	fields, ok := e.syntax.Fields(d)
	if !ok {
		return closed{}
	}
	values := make([]closed, len(fields))
	for i, f := range fields {
		values[i] = e.closeDecl(f, f.Fields[0])
	}
	return combine(values, func(values []ast.Expr) ast.Expr {
		out := &ast.StructLit{Lbrace: d.Fields[0].Pos()}
		for i, f := range fields {
			out.Elts = append(out.Elts, &ast.Field{Label: label(f.Name, f.Fields[len(f.Fields)-1].Pos()), Value: values[i]})
		}
		return out
	})
}

func (e *Evaluator) conjunction(operands []ast.Expr) closed {
	if len(operands) == 1 {
		return e.closeType(operands[0])
	}
	return unified(closeEach(operands, e.closeType), func(parts []ast.Expr) ast.Expr { return ast.NewBinExpr(token.AND, parts...) })
}

func closeEach(exprs []ast.Expr, close func(ast.Expr) closed) []closed {
	parts := make([]closed, len(exprs))
	for i, expr := range exprs {
		parts[i] = close(expr)
	}
	return parts
}

// combine makes one expression of parts that do not meet each other.
func combine(parts []closed, join func([]ast.Expr) ast.Expr) (all closed) {
	exprs := make([]ast.Expr, len(parts))
	for i, c := range parts {
		if c.expr == nil {
			return closed{}
		}
		exprs[i] = c.expr
		all = closed{size: all.size + c.size + nodeSize, open: all.open || c.open, extensible: all.extensible || c.extensible, ways: max(all.ways, c.ways), parameter: cmp.Or(all.parameter, c.parameter)}
	}
	all.expr = join(exprs)
	return all
}

// unified is combine for parts that CUE may unify, each alternative with each.
func unified(parts []closed, join func([]ast.Expr) ast.Expr) closed {
	all := combine(parts, join)
	all.open, all.ways = true, 0
	for _, c := range parts {
		all.ways = min((all.ways+1)*(c.ways+1)-1, maxBranching)
	}
	return all
}

func (e *Evaluator) disjunction(options []ast.Expr) closed {
	parts := closeEach(options, e.closeType)
	all := combine(parts, func(parts []ast.Expr) ast.Expr { return &ast.ParenExpr{X: ast.NewBinExpr(token.OR, parts...)} })
	all.open, all.ways = true, len(parts)-1
	for _, c := range parts {
		all.ways += c.ways
	}
	return all
}

func (e *Evaluator) closeList(x *ast.ListLit) closed {
	items, ok := e.syntax.Items(x)
	if !ok {
		return closed{}
	}
	parts := closeEach(items, e.closeType)
	if len(x.Elts) > 0 {
		if rest, isOpen := x.Elts[len(x.Elts)-1].(*ast.Ellipsis); isOpen {
			each := e.closeType(cmp.Or[ast.Expr](rest.Type, ast.NewIdent("_")))
			if each.expr != nil {
				each.expr, each.open, each.extensible = &ast.Ellipsis{Type: each.expr}, true, true
			}
			parts = append(parts, each)
		}
	}
	return combine(parts, func(items []ast.Expr) ast.Expr { return &ast.ListLit{Lbrack: x.Lbrack, Elts: items} })
}

// A structCloser gathers the declarations of a struct, with those that its comprehensions yield.
type structCloser struct {
	*Evaluator
	// fields has a field without a value for each of values, or nil for an embedding.
	fields []*ast.Field
	values []closed
	names  map[string]bool
	// meets means that two of the values may be unified.
	meets, ellipsis bool
}

func (e *Evaluator) closeStruct(x *ast.StructLit) closed {
	s := &structCloser{Evaluator: e, names: map[string]bool{}}
	if !s.add(x) {
		return closed{}
	}
	join := func(values []ast.Expr) ast.Expr {
		out := &ast.StructLit{Lbrace: x.Pos()}
		for i, value := range values {
			if f := s.fields[i]; f == nil {
				out.Elts = append(out.Elts, &ast.EmbedDecl{Expr: value})
			} else {
				f.Value, out.Elts = value, append(out.Elts, f)
			}
		}
		return out
	}
	merge := combine
	if s.meets {
		merge = unified
	}
	c := merge(s.values, join)
	c.extensible = c.extensible || s.ellipsis
	return c
}

func (s *structCloser) add(x *ast.StructLit) bool {
	for _, decl := range x.Elts {
		switch decl := decl.(type) {
		case *ast.Field:
			if !source.IsHidden(decl.Label) && !s.addField(decl) {
				return false
			}
		case *ast.EmbedDecl:
			s.fields, s.values, s.meets = append(s.fields, nil), append(s.values, s.closeType(decl.Expr)), true
		case *ast.Comprehension:
			if !s.addYields(decl) {
				return false
			}
		case *ast.Ellipsis:
			s.ellipsis = true
		case *ast.LetClause, *ast.Attribute, *ast.CommentGroup:
		default:
			s.errorf(decl, "not-constant", "a constant holds only fields with values; write them out")
			return false
		}
	}
	return true
}

func (s *structCloser) addYields(c *ast.Comprehension) bool {
	yields, ok := s.syntax.Run(c)
	for _, y := range yields {
		body, decided := y.(*ast.StructLit)
		if test, stays := y.(*ast.Comprehension); stays {
			// The fields that it reads are those of this constant.
			body, decided = s.decide(test)
		}
		if !decided || !s.add(body) {
			return false
		}
	}
	return ok
}

func (s *structCloser) decide(test *ast.Comprehension) (*ast.StructLit, bool) {
	for _, clause := range test.Clauses {
		switch holds, ok := s.syntax.Decide(clause.(*ast.IfClause).Condition); {
		case !ok:
			return nil, false
		case !holds && test.Fallback != nil:
			return test.Fallback.Body, true
		case !holds:
			return &ast.StructLit{}, true
		}
	}
	return test.Value.(*ast.StructLit), true
}

func (s *structCloser) addField(x *ast.Field) bool {
	f, value := &ast.Field{Constraint: x.Constraint}, s.closeType(x.Value)
	if pattern := source.Pattern(x.Label); pattern != nil {
		key := s.closeType(pattern)
		if key.expr == nil {
			return false
		}
		f.Label, s.meets, value.size = &ast.ListLit{Lbrack: x.Pos(), Elts: []ast.Expr{key.expr}}, true, value.size+key.size
	} else {
		name, ok := s.syntax.Label(x.Label)
		if !ok {
			return false
		}
		f.Label, s.meets, s.names[name] = label(name, x.Pos()), s.meets || s.names[name], true
	}
	value.open = value.open || x.Constraint != token.ILLEGAL
	value.extensible = value.extensible || x.Constraint != token.ILLEGAL || source.Pattern(x.Label) != nil
	s.fields, s.values = append(s.fields, f), append(s.values, value)
	return true
}
