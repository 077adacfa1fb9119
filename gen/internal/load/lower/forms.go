package lower

import (
	"cmp"
	"slices"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/model"
)

// A CRD gives a value one type or none. So a string or a struct is any JSON there, with keywords that
// say as much of each form as keywords can.

// mixed joins options of several JSON types.
func (l *Lowerer) mixed(pos diag.Pos, options []*value) *body {
	out := &body{}
	for _, k := range []kinds{kindBool, kindNumber, kindString, kindBytes, kindList, kindStruct} {
		var mine []*value
		for _, option := range options {
			mine = append(mine, l.part(option, k))
		}
		switch form := l.join(pos, mine); form.body {
		case broken:
			return broken
		case bottom:
		default:
			out.kinds, out.forms = out.kinds|form.body.kinds, append(out.forms, form)
		}
	}
	if out.kinds&kindString != 0 && out.kinds&kindBytes != 0 {
		return l.fail(pos, "unsupported", "bytes are a string in JSON, so nothing tells these two apart; keep one of them").body
	}
	return out
}

// unifyForms is "&" where a has forms: those that b rules out are gone.
func (l *Lowerer) unifyForms(pos diag.Pos, a, b *body, mode mergeMode) *body {
	var kept []*value
	for _, form := range a.forms {
		if other := l.part(&value{pos: pos, body: b}, form.body.kinds.class()); other.body.kinds&form.body.kinds != 0 {
			kept = append(kept, l.unify(form, other, mode))
		}
	}
	if kept == nil {
		return l.fail(pos, "conflict", "no value is both %s and %s; remove one of them, or write | for either", a.kinds, b.kinds).body
	}
	rest := a.with(func(b *body) { b.kinds, b.forms = kindAny, nil })
	return l.unifyBodies(pos, l.join(pos, kept).body, rest, mode)
}

// freezeForms names what the accessors of the Go type return.
func (l *Lowerer) freezeForms(b *body, at place) *body {
	return b.with(func(b *body) {
		b.forms = slices.Clone(b.forms)
		for i, form := range b.forms {
			suffix := "Value"
			if form.body.isStruct() {
				suffix = "Object"
			} else if form.body.kinds == kindList {
				suffix = "Item"
			}
			b.forms[i] = l.freeze(form, place{owner: at.owner, name: at.name + suffix})
		}
	})
}

// pendingForms are finished after the type that has them, which they may contain: the CRD does not
// spell them out, so it needs no @depth.
type pendingForms struct {
	values []*value
	forms  *model.Forms
}

func (l *Lowerer) formsShape(b *body) model.Shape {
	forms := &model.Forms{}
	l.unfinished = append(l.unfinished, pendingForms{b.forms, forms})
	return model.Any{Forms: forms}
}

func (l *Lowerer) finishForms() {
	for ; len(l.unfinished) > 0; l.unfinished = l.unfinished[1:] {
		next := l.unfinished[0]
		for _, form := range next.values {
			t, _ := l.finish(form)
			next.forms.Types = append(next.forms.Types, t)
		}
	}
}

// forms adds to c what each form demands of the values of its type.
func (b brancher) forms(c *model.Constraints, v *value, t *model.Type) {
	whole := b.where == onType
	b.where, b.guarded = max(b.where, inLogic), false
	for _, form := range v.body.forms {
		if form.body.kinds.class()&shapeKinds(t.Shape) == 0 {
			continue
		}
		inner := b.branch(form, nil, t)
		inner.Types = 0
		switch {
		case inner.Enum != nil || inner.Logic != nil || inner.Format != "": // these speak of all types
			lg := model.Logic{Pos: form.pos, Op: model.AnyOf, Branches: []*model.Constraints{inner, negation(form.pos, &model.Constraints{Types: form.body.kinds.json()})}}
			if inner.Enum != nil {
				lg.Message = "as " + form.body.kinds.json().String() + ", must be one of " + model.EnumText(inner.Enum)
			}
			c.Logic = append(c.Logic, lg)
		case whole && (inner.Fields != nil || inner.Item != nil): // on the type itself these would need types
			c.Logic = append(c.Logic, model.Logic{Pos: form.pos, Op: model.AllOf, Branches: []*model.Constraints{inner}})
		default:
			mergeConstraints(c, inner) // nothing contradicts, as each speaks of its own type
			c.Fields, c.Item = slices.Concat(c.Fields, inner.Fields), cmp.Or(c.Item, inner.Item)
		}
	}
}

func (k kinds) json() (set model.JSONTypes) {
	for kind, bit := range map[kinds]model.JSONTypes{
		kindBool: model.JSONBool, kindNumber: model.JSONNumber, kindString | kindBytes: model.JSONString, kindList: model.JSONList, kindStruct: model.JSONObject,
	} {
		if k&kind != 0 {
			set |= bit
		}
	}
	return set
}
