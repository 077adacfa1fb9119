package lower

import (
	"slices"

	"cuelang.org/go/cue/ast"

	"apigen.dev/apigen/gen/internal/diag"
)

// closeAll closes the structs of a value at every depth, as an inner or hidden definition does. For a
// definition at the top of a file, freeze does it.
func (l *Lowerer) closeAll(v *value) *value {
	if v == nil || v.body == nil || v.body.item == nil && v.body.object == nil || v.def != nil && v.def.value != nil && v.def.value.body == v.body {
		return v
	}
	closed := l.closed[v.body]
	if closed == nil {
		conditionals := l.withGifts(v.body, false) // while the members still show as open
		closed = v.body.with(func(b *body) { b.item, b.conditionals = l.closeAll(b.item), conditionals })
		if closed.object != nil {
			closed = closed.withObject(func(o *object) {
				o.closed, o.elem, o.fields = !o.open, l.closeAll(o.elem), slices.Clone(o.fields)
				for i, f := range o.fields {
					o.fields[i] = f.with(func(f *field) { f.value, f.claims = l.closeAll(f.value), closedClaims(f.claims) })
				}
			})
		}
		l.closed[v.body], l.closed[closed] = closed, closed
	}
	return v.withBody(closed)
}

// closedClaims returns the claims of alternatives that a definition around them has closed.
func closedClaims(claims []claim) []claim {
	claims = slices.Clone(claims)
	for i := range claims {
		claims[i].literal = false
	}
	return claims
}

// closeTop is CUE's close, which leaves the structs inside as they are.
func (l *Lowerer) closeTop(v *value) *value {
	if v.body == nil || v.body.object == nil || v.body.object.closed || v.body.object.open {
		return v
	}
	return v.withBody(v.body.withObject(func(o *object) { o.closed = true }))
}

// loosened returns the value of one of several conjuncts.
func loosened(v *value, written ast.Expr, conjuncts int) *value {
	if conjuncts == 1 || !isStructLiteral(written) {
		return v
	}
	return opened(v)
}

// opened lets other conjuncts add fields to one that is written in braces. What those embed does not
// close them: the definition around all the conjuncts does.
func opened(v *value) *value {
	if v.body == nil || v.body.object == nil || !v.body.object.closed {
		return v
	}
	return v.withBody(v.body.withObject(func(o *object) { o.closed = false }))
}

// keepClosed takes back the fields that an embedding has added to f in "{#Base, f: #Closed}". Embedding
// opens what is embedded, and not what stands beside it.
func (s *structBuilder) keepClosed() {
	whole := s.result.body
	if whole == nil || whole.object == nil {
		return
	}
	merged := make(map[string]int, len(whole.object.fields))
	for i, f := range whole.object.fields {
		merged[f.name] = i
	}
	for _, f := range s.written {
		i, present := merged[f.name]
		if !present || whole.object.fields[i] == f || whole.object.fields[i].value.body == nil {
			continue
		}
		v, own := whole.object.fields[i].value, objectOf(s.force(f.value).body)
		if o := v.body.object; own != nil && own.closed && own.elem == nil && o != nil && len(o.fields) > len(own.fields) {
			whole = whole.withObject(func(o *object) {
				o.fields = slices.Clone(o.fields)
				o.fields[i] = o.fields[i].with(func(g *field) { g.value = v.withBody(s.within(f.pos, v.body, own)) })
			})
			s.result = s.result.withBody(whole)
		}
	}
}

// within returns b without the fields that a closed struct lacks.
func (l *Lowerer) within(pos diag.Pos, b *body, closed *object) *body {
	return b.withObject(func(o *object) {
		o.fields = slices.Clone(o.fields)
		for i, f := range o.fields {
			if closed.field(f.name) == nil {
				o.fields[i] = l.notAllowed(pos, f, closed)
			}
		}
		l.takeAway(pos, o, b.object, closed)
	})
}

// declaringAll gives a closed struct the fields that only its conditions declare, so that they are allowed.
func (l *Lowerer) declaringAll(b *body) *body {
	if b.object == nil || !b.object.closed || slices.ContainsFunc(b.object.fields, func(f *field) bool { return f.decl != nil }) {
		return b // freeze has done it
	}
	return l.hoist(b)
}
