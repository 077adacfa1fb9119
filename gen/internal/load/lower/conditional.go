package lower

import (
	"maps"
	"slices"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/token"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/model"
)

// A rule sees only the struct that it stands at, and all below. So an "if" that names the fields of an
// outer struct moves out to that one:
//
//	{tls!: bool, port!: {n!: int, if tls {n: 443}}}
//	{tls!: bool, port!: {n!: int}, if tls {port?: {n: 443}}}

// A waitingIf is an "if" or a check on its way out, among the siblings of a value.
type waitingIf struct {
	conditional
	// conjuncts must all hold. A check has one, whose failure is the condition.
	conjuncts []ast.Expr
	sense     sense
	// depths has, for each struct on the way so far that they read, the number of steps from it down to the "if".
	depths map[*ast.StructLit]int
}

// A sense says when the body of a waitingIf applies.
type sense int

const (
	whenTrue sense = iota
	whenFalse
	// whenViolated needs every field that is read to be there. As in CUE, a check passes until then.
	whenViolated
)

// comprehension lowers what the expander has left of one: "if" clauses that read fields.
func (s *structBuilder) comprehension(x *ast.Comprehension) *value {
	pos := at(x)
	var conjuncts []ast.Expr
	var texts []string
	for _, clause := range x.Clauses {
		condition := clause.(*ast.IfClause).Condition
		conjuncts, texts = append(conjuncts, condition), append(texts, s.module.Text(condition))
	}
	text := conjoin(texts...)
	if len(text) > maxCondition {
		return s.fail(pos, "limit", "the condition is longer than the limit of %d characters; split it", maxCondition)
	}
	then, _ := x.Value.(*ast.StructLit) // the parser gives nothing else
	out := s.waitFor(waitingIf{conditional: s.ifBody(pos, text, then), conjuncts: conjuncts})
	if x.Fallback != nil {
		otherwise := waitingIf{conditional: s.ifBody(pos, "!("+text+")", x.Fallback.Body), conjuncts: conjuncts, sense: whenFalse}
		out.siblings = append(out.siblings, s.waitFor(otherwise).siblings...)
	}
	return out
}

// ifBody returns a conditional that lacks only its condition.
func (s *structBuilder) ifBody(pos diag.Pos, text string, syntax *ast.StructLit) conditional {
	c := conditional{pos: pos, text: text}
	for _, decl := range syntax.Elts {
		var expr ast.Expr
		forbids := false
		switch decl := decl.(type) {
		case *ast.EmbedDecl:
			expr = decl.Expr
		case *ast.Field:
			_, isPattern := decl.Label.(*ast.ListLit)
			expr, forbids = decl.Value, isPattern || decl.Constraint == token.OPTION
		}
		switch message, fails := s.failure(expr); {
		case fails && !forbids:
			if c.then, c.message = nothing(pos), message; message == "" {
				c.message = "must not meet " + text
			}
			return c
		case fails && len(syntax.Elts) == 1:
			c.message = message
		}
	}
	c.then = s.structLit(syntax, s.scopes)
	return c
}

// waitFor returns an empty struct with w among its siblings. What waits inside the body of w moves out
// too, and gains its condition.
func (s *structBuilder) waitFor(w waitingIf) *value {
	out := structOf(w.pos)
	var rest []sibling
	for _, inner := range w.then.siblings {
		if inner.waiting == nil || w.sense != whenTrue || inner.waiting.sense != whenTrue {
			rest = append(rest, inner)
			continue
		}
		both := *inner.waiting
		both.conjuncts, both.text = slices.Concat(w.conjuncts, both.conjuncts), conjoin(w.text, both.text)
		inner.waiting = &both
		out.siblings = append(out.siblings, inner)
	}
	w.then = w.then.with(func(v *value) { v.siblings = rest })
	out.siblings = append(out.siblings, sibling{Comparison: model.Comparison{Pos: w.pos}, waiting: &w})
	return out
}

// outOfItems moves what waits at the items of a list to the list.
func outOfItems(list *value) *value {
	item := list.body.item
	if !slices.ContainsFunc(item.siblings, func(s sibling) bool { return s.waiting != nil }) {
		return list
	}
	out := *list
	var rest []sibling
	for _, s := range item.siblings {
		if s.waiting == nil {
			rest = append(rest, s)
			continue
		}
		s.Left = slices.Concat([]string{eachItem}, s.Left)
		out.siblings = append(out.siblings, s)
	}
	out.body = list.body.with(func(b *body) { b.item = item.with(func(v *value) { v.siblings = rest }) })
	return &out
}

// placeIfs makes conditionals of those waiting for no struct further out than this one.
func (s *structBuilder) placeIfs(v *value) *value {
	if len(v.siblings) == 0 {
		return v
	}
	var placed []conditional
	var rest []sibling
	for _, each := range v.siblings {
		if each.waiting != nil {
			w := *each.waiting
			w.depths = map[*ast.StructLit]int{}
			maps.Copy(w.depths, each.waiting.depths)
			for _, x := range w.conjuncts {
				for _, scope := range s.scopesRead(x) {
					if s.yielded[scope] || slices.Contains(s.scopes, scope) {
						w.depths[scope] = len(each.Left)
					}
				}
			}
			if each.waiting = &w; !slices.ContainsFunc(w.conjuncts, func(x ast.Expr) bool { return s.reach(x, w.depths) < 0 }) {
				placed = append(placed, gift{Lowerer: s.Lowerer, root: v, embedded: true, written: each.Left, direct: true}.checked(s.place(w, each.Left)))
				continue
			}
		}
		rest = append(rest, each)
	}
	v = v.with(func(v *value) { v.siblings = rest })
	if placed == nil {
		return v
	}
	return s.unify(v, &value{pos: v.pos, body: &body{kinds: kindStruct, object: &object{}, conditionals: placed}}, mergeMode{embedding: true})
}

// reach returns how many steps above the "if" lies the outermost struct that expr reads, or -1 if that
// is still to come.
func (s *structBuilder) reach(expr ast.Expr, depths map[*ast.StructLit]int) (most int) {
	for _, scope := range s.scopesRead(expr) {
		depth, passed := depths[scope]
		if !passed {
			return -1
		}
		most = max(most, depth)
	}
	return most
}

// place completes w for the struct from which path leads to where w was written.
func (s *structBuilder) place(w waitingIf, path []string) conditional {
	c, conjuncts := w.conditional, w.conjuncts
	if list := slices.Index(path, eachItem); list >= 0 {
		// No path leads to one item. So what is said of the item is tested there, and the rest out here.
		var inner []ast.Expr
		conjuncts = nil
		for _, whole := range w.conjuncts {
			for _, x := range s.operands(whole, token.LAND) {
				scopes := s.scopesRead(x)
				switch {
				case !slices.ContainsFunc(scopes, func(scope *ast.StructLit) bool { return w.depths[scope] < len(path)-list }):
					conjuncts = append(conjuncts, x)
				case s.reach(x, w.depths) == 0 && w.sense == whenTrue:
					inner = append(inner, x)
				default:
					c.then = s.fail(at(x), "sibling", "this tests a list's item together with a field outside the list; say it with @cel beside that field, as in self.list.all(item, …)")
				}
			}
		}
		if inner != nil {
			own := conditional{pos: c.pos, text: c.text, when: s.when(w, inner, nil), then: c.then}
			c.then = &value{pos: c.pos, body: &body{kinds: kindStruct, object: &object{}, conditionals: []conditional{own}}}
			c.text = ""
		}
	}
	c.when, c.then = s.when(w, conjuncts, path), below(c.pos, path, optional, c.then)
	return c
}

func (s *structBuilder) when(w waitingIf, conjuncts []ast.Expr, path []string) *value {
	t := &tester{Lowerer: s.Lowerer, prefixes: map[*ast.StructLit][]string{}}
	for scope, depth := range w.depths {
		t.prefixes[scope] = path[:max(0, len(path)-depth)]
	}
	when := &value{pos: w.pos, body: top}
	for i, x := range conjuncts {
		if test := t.test(x); i == 0 {
			when = test
		} else {
			when = logicOf(w.pos, model.AllOf, when, test)
		}
	}
	switch w.sense {
	case whenFalse:
		return logicOf(w.pos, model.Not, when)
	case whenViolated:
		return logicOf(w.pos, model.AllOf, append(t.needed, logicOf(w.pos, model.Not, when))...)
	}
	return when
}
