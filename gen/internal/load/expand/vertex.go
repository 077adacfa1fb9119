package expand

import (
	"fmt"
	"slices"
	"strconv"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/token"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/load/source"
)

// A vertex is one value, as the structs and lists that are unified to make it. It owns their syntax: what
// a name stands for is copied when the name is followed.
type vertex struct {
	*Expander
	// namespace marks a value that is only selected from, so that its regular fields are no data.
	namespace bool
	// beside are the values that hold wherever this one does: an alternative has that around it.
	beside []*vertex

	structs map[*ast.StructLit]bool
	copies  map[*source.Decl]*instance
	members map[label]*member
	order   []*member
	// parts has the values of the regular fields, patterns and items, and steps their order.
	parts    map[label][]slot
	steps    []label
	children map[label]*vertex
	patterns []*ast.Field
	choices  []*choice
	doubts   []doubt
	// later has what needs constants, which may be among the members.
	later []func()
	// late is a member that was declared again after it had been read.
	late *ast.Field
}

// An instance is the copy of what a name stands for.
type instance struct {
	decl *source.Decl
	// uses are the places that refer to the copy, with what they had before.
	uses []use
	// narrowed means that the copy differs from the original.
	narrowed, closed bool
}

type use struct {
	slot
	original ast.Expr
}

// A slot is where an expression stands.
type slot struct {
	expr *ast.Expr
	from *instance
}

// A choice is a value that may or may not hold: an alternative, or the body of an "if".
type choice struct {
	slot
	// Two choices of one group with different cases never hold together.
	group, which string
	vertex       *vertex
}

// A doubt is syntax that could not be expanded, and may declare fields.
type doubt struct {
	node   ast.Node
	faults diag.List
}

func (x *Expander) newVertex(slots []slot, namespace bool, beside []*vertex) *vertex {
	v := &vertex{
		Expander: x, namespace: namespace, beside: beside, structs: map[*ast.StructLit]bool{}, copies: map[*source.Decl]*instance{},
		members: map[label]*member{}, parts: map[label][]slot{}, children: map[label]*vertex{},
	}
	for _, s := range slots {
		v.add(s)
	}
	return v
}

func (v *vertex) complete() {
	for len(v.later) > 0 {
		next := v.later[0]
		v.later = v.later[1:]
		next()
	}
}

// try keeps the findings for whoever needs what node declares.
func (v *vertex) try(node ast.Node, do func()) {
	if faults := v.found.Aside(do); faults.Failed() {
		v.doubts = append(v.doubts, doubt{node, faults})
	}
}

func (v *vertex) postpone(node ast.Node, do func()) {
	v.later = append(v.later, func() { v.try(node, do) })
}

func (v *vertex) add(s slot) {
	if !v.namespace {
		v.linked[*s.expr] = done
	}
	switch e := (*s.expr).(type) {
	case *ast.ParenExpr:
		v.add(slot{&e.X, s.from})
	case *ast.Alias:
		v.add(slot{&e.Expr, s.from})
	case *ast.BinaryExpr:
		v.addBinary(e, s)
	case *ast.StructLit:
		v.addStruct(e, s.from)
	case *ast.ListLit:
		v.postpone(e, func() { v.addList(e, s.from) })
	case *ast.CallExpr:
		v.addCall(e, s)
	case *ast.Ident:
		if scope, _ := e.Scope.(*ast.StructLit); v.structs[scope] {
			v.postpone(e, func() { v.addName(s) })
		} else {
			v.try(e, func() { v.addName(s) })
		}
	case *ast.SelectorExpr, *ast.IndexExpr:
		if source.IsImported(e) {
			v.try(e, func() { v.addName(s) })
		} else {
			v.postpone(e, func() { v.addName(s) })
		}
	}
}

func (v *vertex) addBinary(e *ast.BinaryExpr, s slot) {
	switch e.Op {
	case token.AND:
		v.add(slot{&e.X, s.from})
		v.add(slot{&e.Y, s.from})
	case token.OR:
		v.addAlternatives(e, operandSlots(s.expr, token.OR, nil), s.from)
	}
}

func (v *vertex) addAlternatives(whole ast.Expr, options []*ast.Expr, from *instance) {
	for i, option := range options {
		if star, ok := (*option).(*ast.UnaryExpr); ok && star.Op == token.MUL {
			option = &star.X
		}
		v.choices = append(v.choices, &choice{slot: slot{option, from}, group: fmt.Sprintf("%p", whole), which: strconv.Itoa(i)})
	}
	v.undecided(whole, "the field differs between these alternatives; select it from one of them")
}

func (v *vertex) undecided(node ast.Node, message string) {
	if v.namespace {
		v.try(node, func() { v.errorf(node, "unsupported", "%s", message) })
	}
}

func (v *vertex) addName(s slot) {
	original := *s.expr
	d := v.Follow(original)
	if d == nil || d.IsData() || !v.namespace && !slices.ContainsFunc(d.Values(), v.hasHidden) || !v.descend(original) {
		return
	}
	defer v.ascend()
	copied, seen := v.copies[d]
	if !seen {
		v.opened[d] = v.opened[d] || v.namespace
		copied = &instance{decl: d.Instance(), closed: d.IsClosed() || s.from.closed}
		for _, f := range d.Fields {
			own, ok := copyOf(v.Expander, f, nil)
			if !ok {
				return
			}
			copied.decl.Fields = append(copied.decl.Fields, own)
		}
		v.copies[d] = copied
	}
	*s.expr = source.Bind(original.Pos(), v.module.Written(original), copied.decl)
	if copied.uses = append(copied.uses, use{s, original}); copied.narrowed {
		s.from.narrow()
	}
	if !seen {
		for _, f := range copied.decl.Fields {
			v.add(slot{&f.Value, copied})
		}
	}
}

func (i *instance) narrow() {
	if !i.narrowed {
		i.narrowed = true
		for _, u := range i.uses {
			u.from.narrow()
		}
	}
}

func (v *vertex) addCall(call *ast.CallExpr, s slot) {
	ref, _ := v.peek(call.Fun)
	switch name, n := ref.Builtin, len(call.Args); {
	case name == "close" && n == 1:
		v.add(slot{&call.Args[0], s.from})
	case (name == "and" || name == "or") && n == 1:
		v.postpone(call, func() {
			options := v.ownItems(&call.Args[0])
			if name != "and" {
				v.addAlternatives(call, options, s.from)
				return
			}
			for _, option := range options {
				v.add(slot{option, s.from})
			}
		})
	case v.namespace && !isValidator(name):
		v.postpone(call, func() {
			if result := v.evaluate(call); result != nil {
				v.add(slot{&result, s.from})
			}
		})
	}
}

// ownItems writes out the list at a place, and returns the places of its items.
func (v *vertex) ownItems(at *ast.Expr) (slots []*ast.Expr) {
	items, ok := v.Items(*at)
	if !ok || len(items) == 0 {
		return nil
	}
	list := &ast.ListLit{Lbrack: (*at).Pos(), Elts: slices.Clone(items)}
	for i := range list.Elts {
		if list.Elts[i], ok = copyOf(v.Expander, list.Elts[i], nil); !ok {
			return nil
		}
		slots = append(slots, &list.Elts[i])
	}
	*at = list
	return slots
}

func (v *vertex) addList(list *ast.ListLit, from *instance) {
	for i, element := range list.Elts {
		switch e := element.(type) {
		case *ast.Ellipsis:
			if e.Type != nil {
				v.addPart(label{kind: itemLabel}, slot{&e.Type, from})
			}
		case *ast.Comprehension: // only constants come of it
		default:
			v.addPart(label{kind: itemLabel}, slot{&list.Elts[i], from})
		}
	}
}

func (v *vertex) addPart(l label, s slot) {
	if v.parts[l] == nil {
		v.steps = append(v.steps, l)
	}
	v.parts[l] = append(v.parts[l], s)
}

func (v *vertex) addStruct(s *ast.StructLit, from *instance) {
	v.structs[s] = true
	for _, decl := range s.Elts {
		switch decl := decl.(type) {
		case *ast.Field:
			v.addField(declaration{decl, s, from})
		case *ast.EmbedDecl:
			v.add(slot{&decl.Expr, from})
		case *ast.Comprehension:
			v.postpone(decl, func() { v.addComprehension(decl, s, from) })
		}
	}
}

// addComprehension puts what c yields in its place.
func (v *vertex) addComprehension(c *ast.Comprehension, in *ast.StructLit, from *instance) {
	yields, ok := v.Run(c)
	if !ok {
		return
	}
	var decls []ast.Decl
	for _, y := range yields {
		test, undecided := y.(*ast.Comprehension)
		if undecided {
			v.addTest(test, from)
		} else {
			test = &ast.Comprehension{Clauses: []ast.Clause{&ast.IfClause{If: c.Pos(), Condition: ast.NewBool(true)}}, Value: y}
			v.add(slot{&test.Value, from})
		}
		decls = append(decls, test)
	}
	i := slices.Index(in.Elts, ast.Decl(c))
	in.Elts = slices.Concat(in.Elts[:i], decls, in.Elts[i+1:])
}

// addTest adds an "if" on fields of the object.
func (v *vertex) addTest(test *ast.Comprehension, from *instance) {
	then := &choice{slot: slot{&test.Value, from}, group: fmt.Sprintf("%p", test), which: "if"}
	v.choices = append(v.choices, then)
	if test.Fallback != nil {
		v.choices = append(v.choices, &choice{slot: slot{new(ast.Expr(test.Fallback.Body)), from}, group: then.group, which: "else"})
	} else if b, ok := test.Clauses[0].(*ast.IfClause).Condition.(*ast.BinaryExpr); ok && b.Op == token.EQL {
		if value, isLiteral := v.tryConstant(b.Y).(*ast.BasicLit); isLiteral {
			then.group, then.which = v.module.Text(b.X), value.Value
		}
	}
	v.undecided(test, "the field depends on this condition, which only an object can decide; select from a struct without it")
}
