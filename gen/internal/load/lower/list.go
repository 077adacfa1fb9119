package lower

import (
	"cmp"
	"slices"

	"cuelang.org/go/cue/ast"

	"apigen.dev/apigen/gen/internal/model"
)

// list lowers "[...T]", "[T, T, ...T]", whose leading items only count, and a list of constants.
func (l *Lowerer) list(x *ast.ListLit) *value {
	pos := at(x)
	items, ok := l.expander.Items(x)
	if !ok {
		return &value{pos: pos, body: broken}
	}
	b := &body{kinds: kindList, item: &value{pos: pos, body: top}}
	count := int64(len(items))
	if b.Items.Max = &count; count > 0 {
		b.Items.Min = &count
	}
	if n := len(x.Elts); n > 0 {
		if rest, isRest := x.Elts[n-1].(*ast.Ellipsis); isRest {
			items, b.Items.Max = append(slices.Clip(items), cmp.Or[ast.Expr](rest.Type, &ast.Ident{NamePos: rest.Pos(), Name: "_"})), nil
		}
	}
	if len(items) == 0 {
		return &value{pos: pos, body: b}
	}
	last := items[len(items)-1]
	b.item = l.expr(last)
	for _, item := range items[:len(items)-1] {
		switch v := l.expr(item); {
		case v.body == broken || b.item.body == broken:
			return &value{pos: pos, body: broken}
		case l.sameItem(v, b.item, item, last):
		case v.body == top && b.Items.Max == nil:
			l.found.Warnf(at(item), "list-item", "CUE admits any value as this item, and the CRD gives it the type of the others; write that type in place of _, or use list.MinItems")
		case b.item.body == top && b.Items.Max == nil:
			return l.fail(at(item), "unsupported", "all items of a list in a CRD have one type, and ... admits any; for at least one item write [T, ...T]")
		default:
			return l.constantList(x, b, items, item)
		}
	}
	return outOfItems(&value{pos: pos, body: b})
}

// sameItem reports whether two items of a list, with their syntax, are one type.
func (l *Lowerer) sameItem(a, b *value, x, y ast.Expr) bool {
	switch {
	case a.body == b.body && a.ref == b.ref && a.nullable == b.nullable && a.fallback == b.fallback && len(a.pending)+len(b.pending)+len(a.siblings)+len(b.siblings) == 0:
		return true
	case a.body != nil && b.body != nil && len(a.body.Enum) == 1 && len(b.body.Enum) == 1:
		return a.body.Enum[0].Value == b.body.Enum[0].Value && a.nullable == b.nullable
	}
	// Two rounds of a loop have one text, and need not mean the same.
	return x.Pos() != y.Pos() && l.module.Written(x) != "" && l.module.Text(x) == l.module.Text(y)
}

// constantList lowers a list whose items differ, such as ["get", "list"], to the enum that has only it.
func (l *Lowerer) constantList(x *ast.ListLit, b *body, items []ast.Expr, differs ast.Expr) *value {
	var options []*value
	var all kinds
	for _, item := range items {
		v := l.force(l.expr(item))
		if v.body == nil || len(v.body.Enum) != 1 || v.nullable || v.fallback != "" {
			all = kindAny
			break
		}
		options, all = append(options, v), all|v.body.kinds
	}
	if b.Items.Max == nil || !slices.Contains([]kinds{kindBool, kindInt, kindNumber, kindString}, all.class()) {
		return l.fail(cmp.Or(at(differs), at(x)), "unsupported", "all items of a list in a CRD have one type; write [...T], or a struct for items that differ")
	}
	var whole []model.Value
	for _, v := range options {
		whole = append(whole, v.body.Enum[0].Value)
	}
	b.item, b.Enum = &value{pos: at(x), body: &body{kinds: all}}, []model.EnumValue{{Value: model.ValueOf(whole)}}
	return &value{pos: at(x), body: b}
}
