package lower

import (
	"slices"

	"cuelang.org/go/cue/ast"
)

// closeAll closes the structs of a value at every depth, as an inner or hidden definition does. For a
// definition at the top of a file, freeze does it.
func (l *Lowerer) closeAll(v *value) *value {
	if v == nil || v.body == nil || v.body.item == nil && v.body.object == nil || v.def != nil && v.def.value != nil && v.def.value.body == v.body {
		return v
	}
	closed := l.closed[v.body]
	if closed == nil {
		closed = v.body.with(func(b *body) { b.item = l.closeAll(b.item) })
		if closed.object != nil {
			closed = closed.withObject(func(o *object) {
				o.closed, o.elem, o.fields = !o.open, l.closeAll(o.elem), slices.Clone(o.fields)
				for i, f := range o.fields {
					o.fields[i] = f.with(func(f *field) { f.value = l.closeAll(f.value) })
				}
			})
		}
		l.closed[v.body], l.closed[closed] = closed, closed
	}
	return v.withBody(closed)
}

// closeTop is CUE's close, which leaves the structs inside as they are.
func (l *Lowerer) closeTop(v *value) *value {
	if v.body == nil || v.body.object == nil || v.body.object.closed || v.body.object.open {
		return v
	}
	return v.withBody(v.body.withObject(func(o *object) { o.closed = true }))
}

// loosened lets the other conjuncts add fields to one that is written in braces. What those embed does not
// close them: the definition around all the conjuncts does.
func loosened(v *value, written ast.Expr, conjuncts int) *value {
	if conjuncts == 1 || !isStructLiteral(written) || v.body == nil || v.body.object == nil || !v.body.object.closed {
		return v
	}
	return v.withBody(v.body.withObject(func(o *object) { o.closed = false }))
}

// declaringAll gives a closed struct the fields that only its conditions declare, so that they are allowed.
func (l *Lowerer) declaringAll(b *body) *body {
	if b.object == nil || !b.object.closed || slices.ContainsFunc(b.object.fields, func(f *field) bool { return f.decl != nil }) {
		return b // freeze has done it
	}
	return l.hoist(b)
}
