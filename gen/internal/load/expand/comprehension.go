package expand

import (
	"slices"
	"strconv"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/token"

	"apigen.dev/apigen/gen/internal/load/source"
)

// Run returns what a comprehension yields: its body, once for each round in which its conditions hold.
// Conditions on an object's fields cannot be decided, so they stay: the body then comes as a
// comprehension that has only those.
func (x *Expander) Run(c *ast.Comprehension) ([]ast.Expr, bool) {
	r := &run{Expander: x}
	if !r.clauses(c.Clauses, c.Value, nil) {
		return nil, false
	}
	undecided := slices.IndexFunc(r.yields, func(e ast.Expr) bool { return !isStruct(e) })
	switch {
	case c.Fallback == nil:
	case r.yields == nil:
		return []ast.Expr{c.Fallback.Body}, true
	case undecided >= 0 && r.looped:
		x.errorf(c.Fallback, "unsupported", "after a for, this would depend on fields of the object; write an if of its own")
		return nil, false
	case undecided >= 0:
		r.yields[undecided].(*ast.Comprehension).Fallback = c.Fallback
	}
	return r.yields, true
}

func isStruct(expr ast.Expr) bool {
	_, is := expr.(*ast.StructLit)
	return is
}

type run struct {
	*Expander
	yields []ast.Expr
	looped bool
}

// clauses runs what is left of a comprehension. kept are the conditions so far that stay.
func (r *run) clauses(clauses []ast.Clause, body ast.Expr, kept []ast.Clause) bool {
	for i, clause := range clauses {
		switch clause := clause.(type) {
		case *ast.LetClause: // read where it is used
		case *ast.ForClause:
			return r.loop(clause, &ast.Comprehension{Clauses: clauses[i+1:], Value: body}, kept)
		case *ast.IfClause:
			if r.ReadsData(clause.Condition) {
				kept = append(slices.Clip(kept), clause)
			} else if holds, ok := r.Decide(clause.Condition); !holds {
				return ok
			}
		default:
			r.errorf(clause, "unsupported", "apigen reads for, if and let in a comprehension; to test whether a field is there, write if FIELD != _|_")
			return false
		}
	}
	if kept != nil {
		body = &ast.Comprehension{Clauses: kept, Value: body}
	}
	r.yields = append(r.yields, body)
	return true
}

// Decide evaluates a condition on constants.
func (x *Expander) Decide(condition ast.Expr) (holds, ok bool) {
	result := x.evaluate(condition)
	if lit, isLiteral := result.(*ast.BasicLit); isLiteral && (lit.Kind == token.TRUE || lit.Kind == token.FALSE) {
		return lit.Kind == token.TRUE, true
	}
	if result != nil {
		x.errorf(condition, "bad-constant", "the condition %.60s must be true or false", x.module.Text(condition))
	}
	return false, false
}

func (r *run) loop(clause *ast.ForClause, rest *ast.Comprehension, kept []ast.Clause) bool {
	r.looped = true
	if r.ReadsData(clause.Source) {
		r.errorf(clause, "unsupported", "a CRD cannot loop over %.60s, which the object supplies; constrain the items with [...T] or [string]: T, make them unique with @listType, or use all() in @cel", r.module.Text(clause.Source))
		return false
	}
	entries, ok := r.entries(clause.Source, clause.Value)
	if !ok || !r.rounds.Spend(r.found, source.Pos(clause.Pos()), len(entries)) {
		return false
	}
	// The clause leads the copy, so that it has a position.
	rest.Clauses = slices.Concat([]ast.Clause{&ast.IfClause{If: clause.For}}, rest.Clauses)
	for _, e := range entries {
		bound := map[ast.Node]*source.Decl{clause.Value: e.value}
		if clause.Key != nil {
			bound[clause.Key] = r.named(clause.Key, e.key)
			if e.label != nil {
				bound[clause.Key].Fields[0].Label = e.label // the field's comment documents the key
			}
		}
		round, ok := copyOf(r.Expander, rest, bound)
		if !ok || !r.clauses(round.Clauses[1:], round.Value, kept) {
			return false
		}
	}
	return true
}

// An entry is an item of a list, or a regular field of a struct.
type entry struct {
	key   ast.Expr
	label ast.Label
	value *source.Decl
}

func (x *Expander) entries(collection ast.Expr, name *ast.Ident) (entries []entry, ok bool) {
	var items []ast.Expr
	if x.found.Aside(func() { items, ok = x.Items(collection) }); !ok {
		return x.fields(collection)
	}
	for i, item := range items {
		entries = append(entries, entry{key: ast.NewLit(token.INT, strconv.Itoa(i)), value: x.named(name, item)})
	}
	return entries, true
}

// Items returns the items of a list that is written out, named or computed. They may be types.
func (x *Expander) Items(list ast.Expr) ([]ast.Expr, bool) {
	if !x.descend(list) {
		return nil, false
	}
	defer x.ascend()
	switch e := bare(list).(type) {
	case *ast.ListLit:
		return x.written(e)
	case *ast.CallExpr:
		if ref, _ := x.peek(e.Fun); ref.Builtin == "list.Concat" && len(e.Args) == 1 {
			return x.concatenated(e)
		}
	case *ast.BinaryExpr:
		if e.Op == token.AND {
			return x.unified(list, Conjuncts(e))
		}
	case *ast.Ident, *ast.SelectorExpr, *ast.IndexExpr:
		var d *source.Decl
		if x.found.Aside(func() { d = x.Follow(e) }); d != nil && !d.IsData() {
			return x.declaredItems(list, d)
		}
	}
	return x.computed(list)
}

func (x *Expander) declaredItems(name ast.Expr, d *source.Decl) (items []ast.Expr, ok bool) {
	if items, done := x.lists[d]; done {
		return items, true
	}
	if items, ok = x.unified(name, d.Values()); ok {
		x.lists[d], x.opened[d] = items, true
	}
	return items, ok
}

func (x *Expander) written(list *ast.ListLit) (items []ast.Expr, ok bool) {
	for _, element := range list.Elts {
		switch e := element.(type) {
		case *ast.Ellipsis:
		case *ast.Comprehension:
			yields, ok := x.Run(e)
			if !ok {
				return nil, false
			}
			for _, body := range yields {
				if !isStruct(body) {
					x.errorf(body, "unsupported", "the items of this list depend on fields of the object; put the if around the field instead, as in if CONDITION {FIELD: T}")
					return nil, false
				}
				items = append(items, yielded(body.(*ast.StructLit)))
			}
		default:
			items = append(items, e)
		}
	}
	return items, true
}

// yielded returns x for the body "{x}".
func yielded(body *ast.StructLit) ast.Expr {
	decls := slices.DeleteFunc(slices.Clone(body.Elts), func(d ast.Decl) bool {
		_, isLet := d.(*ast.LetClause)
		return isLet
	})
	if len(decls) == 1 {
		if embed, ok := decls[0].(*ast.EmbedDecl); ok {
			return embed.Expr
		}
	}
	return body
}

func (x *Expander) concatenated(call *ast.CallExpr) (items []ast.Expr, ok bool) {
	lists, ok := x.Items(call.Args[0])
	for _, list := range lists {
		more, ok := x.Items(list)
		if !ok || !x.copied.Spend(x.found, source.Pos(call.Pos()), len(more)) {
			return nil, false
		}
		if items = append(items, more...); len(items) > maxRounds {
			x.errorf(call, "limit", "the list is longer than the limit of %d items", maxRounds)
			return nil, false
		}
	}
	return items, ok
}

// unified returns the items of a list that is declared more than once, as a parameter is.
func (x *Expander) unified(whole ast.Expr, lists []ast.Expr) (items []ast.Expr, ok bool) {
	lists = slices.DeleteFunc(slices.Clone(lists), isTop)
	if len(lists) == 1 {
		if b, isBinary := bare(lists[0]).(*ast.BinaryExpr); !isBinary || b.Op != token.OR {
			return x.Items(lists[0])
		}
	}
	if constant, isList := x.tryConstant(whole).(*ast.ListLit); isList {
		return constant.Elts, true
	}
	var each []ast.Expr
	lists = slices.DeleteFunc(lists, func(list ast.Expr) bool {
		item, isOpen := openList(list)
		if isOpen && item != nil && !isTop(item) {
			each = append(each, item)
		}
		return isOpen
	})
	if len(lists) != 1 || lists[0] == whole {
		return x.computed(whole)
	}
	if b, isBinary := bare(lists[0]).(*ast.BinaryExpr); isBinary && b.Op == token.OR {
		return x.computed(whole)
	}
	written, ok := x.Items(lists[0])
	for _, item := range written {
		items = append(items, ast.NewBinExpr(token.AND, append([]ast.Expr{item}, each...)...))
	}
	return items, ok
}

func isTop(expr ast.Expr) bool {
	ident, ok := expr.(*ast.Ident)
	return ok && ident.Name == "_"
}

// openList returns T for "[...T]".
func openList(expr ast.Expr) (item ast.Expr, ok bool) {
	if list, isList := expr.(*ast.ListLit); isList && len(list.Elts) == 1 {
		if rest, isRest := list.Elts[0].(*ast.Ellipsis); isRest {
			return rest.Type, true
		}
	}
	return nil, false
}

func (x *Expander) computed(expr ast.Expr) ([]ast.Expr, bool) {
	result := x.evaluate(expr)
	if list, isList := result.(*ast.ListLit); isList {
		return list.Elts, true
	}
	if result != nil {
		x.errorf(expr, "bad-argument", "%.60s must be a list", x.module.Text(expr))
	}
	return nil, false
}
