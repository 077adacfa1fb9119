package expand

import (
	"slices"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/token"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/load/source"
)

// A linking is what Link made of an expression.
type linking struct {
	result ast.Expr
	faults diag.List
}

// done marks an expression that is to be read as it stands.
var done = &linking{}

// Link returns expr so that each hidden field and inner definition in it means all the declarations that
// "&" and embedding bring together, at any depth. A name for something that is narrowed so is bound to
// an instance of it. Where nothing is narrowed, the result is expr. It is nil after a fault.
func (x *Expander) Link(expr ast.Expr) ast.Expr {
	l := x.linked[expr]
	if l == nil {
		if !x.mayMeet([]ast.Expr{expr}) {
			return expr
		}
		x.linked[expr], l = done, &linking{}
		l.faults = x.found.Aside(func() { l.result = x.link([]ast.Expr{expr})[0] })
		x.linked[expr] = l
	}
	if l == done {
		return expr
	}
	if *x.found = append(*x.found, l.faults...); l.faults.Failed() {
		return nil
	}
	return l.result
}

// LinkDecl is Link for the declarations of one name.
func (x *Expander) LinkDecl(d *source.Decl) *source.Decl {
	values := d.Values()
	if len(values) == 1 || d.Of != nil || !x.mayMeet(values) {
		return d
	}
	faults := x.found.Aside(func() { values = x.link(values) })
	if *x.found = append(*x.found, faults...); faults.Failed() {
		return nil
	}
	linked := new(*d)
	linked.Fields = make([]*ast.Field, len(values))
	for i, f := range d.Fields {
		linked.Fields[i] = new(*f)
		linked.Fields[i].Value = values[i]
	}
	return linked
}

// mayMeet rules out the common case, in which at most one part of a value has hidden fields.
func (x *Expander) mayMeet(values []ast.Expr) bool {
	if len(values) > 1 {
		var all []ast.Expr
		for _, value := range values {
			all = operands(value, token.AND, all)
		}
		return x.countHidden(all) > 1
	}
	switch e := values[0].(type) {
	case *ast.BinaryExpr:
		return e.Op == token.AND && x.countHidden(Conjuncts(e)) > 1
	case *ast.StructLit:
		return x.mayMeetInside(e)
	case *ast.CallExpr:
		ref, _ := x.peek(e.Fun)
		return ref.Builtin == "and" && x.hasHidden(e)
	}
	return false
}

// countHidden counts, up to two, the values that have hidden fields. Two names for one thing count once.
func (x *Expander) countHidden(values []ast.Expr) (n int) {
	seen := map[*source.Decl]bool{}
	for i, value := range values {
		if n == 2 || n == 0 && i == len(values)-1 {
			break
		}
		if ref, _ := x.peek(value); (ref.Decl == nil || !seen[ref.Decl]) && x.hasHidden(value) {
			seen[ref.Decl] = true
			n++
		}
	}
	return n
}

func (x *Expander) mayMeetInside(s *ast.StructLit) bool {
	var embedded, values []ast.Expr
	declares, overlaps, names := false, false, map[string]bool{}
	for _, decl := range s.Elts {
		switch decl := decl.(type) {
		case *ast.EmbedDecl:
			embedded = append(embedded, decl.Expr)
		case *ast.Comprehension:
			if x.hasHidden(decl) {
				return true
			}
		case *ast.Field:
			name, plain := source.LabelName(decl.Label)
			if source.IsHidden(decl.Label) {
				declares = true
				continue
			}
			overlaps, names[name], values = overlaps || !plain || names[name], true, append(values, decl.Value)
		}
	}
	if slices.ContainsFunc(embedded, x.hasHidden) {
		return declares || x.countHidden(slices.Concat(embedded, values)) > 1
	}
	return overlaps && x.countHidden(values) > 1
}

func (x *Expander) link(values []ast.Expr) []ast.Expr {
	if !x.instances.Spend(x.found, source.Pos(values[0].Pos()), 0) {
		return values
	}
	root, own := &instance{}, slices.Clone(values)
	slots := make([]slot, len(own))
	for i := range own {
		var ok bool
		if own[i], ok = copyOf(x, own[i], nil); !ok {
			return values
		}
		slots[i] = slot{&own[i], root}
	}
	k := &linker{Expander: x, at: values[0]}
	k.vertex(slots, nil)
	if !root.narrowed || !x.instances.Spend(x.found, source.Pos(k.at.Pos()), 1) {
		return values
	}
	for _, v := range k.vertices {
		for _, copied := range v.copies {
			for _, u := range copied.uses {
				if !copied.narrowed {
					*u.expr = u.original
				}
			}
		}
	}
	return own
}

// A linker links one value, and those inside it that more than one part declares.
type linker struct {
	*Expander
	at       ast.Node
	vertices []*vertex
	// failed stops the work after the first limit.
	failed bool
}

func (k *linker) vertex(slots []slot, beside []*vertex) *vertex {
	if k.failed = k.failed || !k.descend(k.at); k.failed {
		return &vertex{}
	}
	defer k.ascend()
	v := k.newVertex(slots, false, beside)
	v.complete()
	k.vertices = append(k.vertices, v)
	for _, d := range v.doubts {
		// The reader meets other faults again, but would not ask for the copy that passed a limit.
		if i := slices.IndexFunc(d.faults, func(f diag.Finding) bool { return f.Rule == "limit" }); i >= 0 {
			*k.found, k.failed = append(*k.found, d.faults[i]), true
		}
	}
	v.refuseLate()
	for _, m := range v.order {
		if len(m.decl.Fields) > 1 {
			for _, d := range m.own {
				d.from.narrow()
			}
		}
	}
	for _, step := range v.steps {
		var values []ast.Expr
		for _, s := range v.parts[step] {
			values = append(values, *s.expr)
		}
		if k.countHidden(values) > 1 || slices.ContainsFunc(beside, func(b *vertex) bool { return b.parts[step] != nil }) {
			k.child(v, step)
		}
	}
	k.linkChoices(v)
	k.compareSteps(v, v)
	return v
}

func (v *vertex) refuseLate() {
	if v.late != nil {
		name, _ := source.LabelName(v.late.Label)
		v.errorf(v.late, "unsupported", "%s is declared here after a comprehension or an embedding of the same struct has read it; move this before them", name)
	}
}

// child returns the value of a field, of the patterns or of the items. It is nil without hidden fields.
func (k *linker) child(v *vertex, step label) *vertex {
	if child, made := v.children[step]; made || v.parts[step] == nil {
		return child
	}
	v.children[step] = nil
	if slices.ContainsFunc(v.parts[step], func(s slot) bool { return k.hasHidden(*s.expr) }) {
		var beside []*vertex
		for _, b := range v.beside {
			if child := k.child(b, step); child != nil {
				beside = append(beside, child)
			}
		}
		v.children[step] = k.vertex(v.parts[step], beside)
	}
	return v.children[step]
}

// linkChoices gives each choice the parameters of the value around it.
func (k *linker) linkChoices(v *vertex) {
	v.choices = slices.DeleteFunc(v.choices, func(c *choice) bool { return !k.hasHidden(*c.expr) })
	for i, c := range v.choices {
		c.vertex = k.vertex([]slot{c.slot}, append(slices.Clip(v.beside), v))
		k.compare(v, c.vertex, false)
		for _, earlier := range v.choices[:i] {
			if earlier.group != c.group || earlier.which == c.which {
				k.compare(earlier.vertex, c.vertex, true)
			}
		}
	}
}

// compare refuses two values that can hold together, where one narrows a parameter of the other that has
// not been linked to it. whole includes a's choices.
func (k *linker) compare(a, b *vertex, whole bool) {
	if a == nil || b == nil || k.failed {
		return
	}
	if k.failed = !k.copied.Spend(k.found, source.Pos(k.at.Pos()), 1); k.failed {
		return
	}
	for _, m := range a.order {
		if other := b.members[m.label]; other != nil {
			k.refuseClash(m, other)
			k.requireLinked(m, other)
			k.requireLinked(other, m)
		}
	}
	for _, step := range b.steps {
		if a.parts[step] != nil {
			k.compare(k.child(a, step), k.child(b, step), true)
		}
	}
	k.compareSteps(a, b)
	k.compareSteps(b, a)
	for _, c := range b.choices {
		k.compare(a, c.vertex, false)
	}
	if whole {
		for _, c := range a.choices {
			k.compare(c.vertex, b, true)
		}
	}
}

// compareSteps compares a's patterns with b's fields.
func (k *linker) compareSteps(a, b *vertex) {
	if pattern := (label{kind: patternLabel}); a.parts[pattern] != nil {
		for _, step := range b.steps {
			if step.kind == regularLabel {
				k.compare(k.child(a, pattern), k.child(b, step), true)
			}
		}
	}
}

func (k *linker) requireLinked(m, other *member) {
	if slices.ContainsFunc(m.decl.Values(), isLiteral) {
		return // nothing can change it
	}
	for _, d := range other.own {
		if m.has(d) {
			continue
		}
		if i := slices.IndexFunc(m.own, func(d declaration) bool { return mentions(d.in, d.field) }); i >= 0 {
			k.errorf(d.field, "unsupported", "this would narrow the %s of line %d only in some objects or fields, and a parameter has one value; narrow the whole struct in each case, as in #Name & {%[1]s: …}", m.name, m.own[i].field.Pos().Line())
		}
		return
	}
}

func (m *member) has(d declaration) bool {
	return slices.ContainsFunc(m.decl.Fields, func(f *ast.Field) bool { return f.Pos() == d.field.Pos() })
}

// refuseClash refuses "if a {_x: 1}, if b {_x: 2}", which in CUE forbids a and b together.
func (k *linker) refuseClash(m, other *member) {
	first, second := m.own[0].field, other.own[0].field
	if first.Pos() != second.Pos() && (m.has(other.own[0]) || other.has(m.own[0])) {
		return // the one that has both declarations shows the clash
	}
	if a, b := k.outcome(first.Value), k.outcome(second.Value); a != "" && b != "" && a != b {
		k.errorf(second, "unsupported", "%s has another value on line %d, and both can apply to one object; to forbid that, write if A if B {_err: error(\"…\")}, or else rename one of them", m.name, first.Pos().Line())
	}
}

// outcome returns text that is equal for hidden fields that agree, and "" for one that always fails.
func (x *Expander) outcome(value ast.Expr) string {
	for _, operand := range Conjuncts(bare(Disjuncts(value)[0])) {
		switch e := bare(operand).(type) {
		case *ast.BottomLit:
			return ""
		case *ast.CallExpr:
			if ref, _ := x.peek(e.Fun); ref.Builtin == "error" {
				return ""
			}
		case *ast.BasicLit:
			return e.Value
		}
	}
	return x.module.Text(value)
}

func isLiteral(expr ast.Expr) bool {
	_, is := expr.(*ast.BasicLit)
	return is
}
