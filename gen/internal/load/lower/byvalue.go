package lower

import (
	"fmt"
	"math/big"
	"slices"
	"strings"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/model"
)

// typedTest completes the constraints of a condition on a value of type t, which was not known when
// it was read. Durations and quantities are compared by value, whatever their spelling.
func (l *Lowerer) typedTest(pos diag.Pos, c *model.Constraints, t *model.Type) *model.Constraints {
	out := *c
	l.typedSize(pos, &out, t)
	l.typedAmounts(pos, &out, t)
	out.Logic, out.Fields = slices.Clone(out.Logic), slices.Clone(out.Fields)
	for i, lg := range out.Logic[:len(c.Logic)] {
		out.Logic[i].Branches = slices.Clone(lg.Branches)
		for j, branch := range lg.Branches {
			out.Logic[i].Branches[j] = l.typedTest(pos, branch, t)
		}
	}
	for i, f := range out.Fields {
		out.Fields[i].Constraints = l.typedTest(pos, f.Constraints, l.fieldType(pos, t, f.Name))
	}
	if list, isList := t.Shape.(*model.List); isList && c.Item != nil {
		out.Item = l.typedTest(pos, c.Item, list.Item)
	}
	return &out
}

// typedSize keeps the one count of a test on len that the type has.
func (l *Lowerer) typedSize(pos diag.Pos, c *model.Constraints, t *model.Type) {
	count, none := c.Length, model.Count{}
	if count == none || c.Items != count {
		return
	}
	switch shapeKinds(t.Shape) {
	case kindList:
		c.Length, c.Properties = none, none
	case kindStruct:
		c.Length, c.Items = none, none
	case kindString:
		c.Items, c.Properties = none, none
		if count.Min != nil && *count.Min > 1 || count.Max != nil && *count.Max > 0 {
			l.found.Errorf(pos, "unsupported", "len counts the bytes of a string, and Kubernetes its characters; test with strings.MaxRunes(field, n) or strings.MinRunes(field, n)")
		}
	default:
		l.found.Errorf(pos, "unsupported", "a rule can take len only of a list, an object or a string; say it with @cel")
	}
}

func (l *Lowerer) typedAmounts(pos diag.Pos, c *model.Constraints, t *model.Type) {
	_, isQuantity := t.Shape.(model.Quantity)
	if t.Constraints == nil {
		return // the struct that has the condition
	}
	if among := t.Among(); among != "" && slices.ContainsFunc(c.Enum, func(e model.EnumValue) bool { return amountAs(among, e.Value) != nil }) {
		l.found.Errorf(pos, "unsupported", "the field is an api.#%s or something else, so this would compare spellings and not values; say it with @cel, or move the alternative to a field of its own", among)
	}
	if !isQuantity && !t.Scalar().IsDuration() {
		return
	}
	end := func(b *model.Bound) *model.Bound {
		if b == nil {
			return nil
		}
		return &model.Bound{Pos: b.Pos, Value: b.Value, Exclusive: b.Exclusive, Spelling: model.Decimal(b.Value)}
	}
	if c.Min != nil || c.Max != nil {
		c.Range, c.Min, c.Max, c.Types = &model.ValueRange{Pos: pos, Min: end(c.Min), Max: end(c.Max)}, nil, nil, 0
	}
	var points []*model.Constraints
	for _, e := range c.Enum {
		if point := endAt(pos, t.Shape, e.Value); point != nil {
			points = append(points, &model.Constraints{Range: &model.ValueRange{Pos: pos, Min: point, Max: point}})
		}
	}
	switch {
	case len(points) == 0:
	case len(points) == 1 && c.Range == nil:
		c.Enum, c.Types, c.Range = nil, 0, points[0].Range
	default:
		c.Enum, c.Types, c.Logic = nil, 0, append(slices.Clip(c.Logic), model.Logic{Pos: pos, Op: model.AnyOf, Branches: points})
	}
}

// endAt returns nil if v is no duration or quantity of the shape.
func endAt(pos diag.Pos, shape model.Shape, v model.Value) *model.Bound {
	amount, err := model.Amount(shape, v)
	if err != nil {
		return nil
	}
	text, isText := v.Text()
	if !isText {
		text = string(v)
	}
	return &model.Bound{Pos: pos, Value: amount, Spelling: text}
}

func amountAs(name string, v model.Value) *model.Bound {
	if name == "Quantity" {
		return endAt(diag.Pos{}, model.Quantity{}, v)
	}
	return endAt(diag.Pos{}, model.String{Scalar: model.Scalar(name)}, v)
}

// checkQuantity refuses to narrow a quantity to numbers. Most quantities are strings, and Go writes
// every one as a string.
func (l *Lowerer) checkQuantity(v *value, shape model.Shape) {
	b := v.body
	if _, isQuantity := shape.(model.Quantity); !isQuantity || b.kinds&kindString != 0 || b.Enum != nil {
		return
	}
	var args []string
	pos := v.pos
	for i, end := range []*model.Bound{b.Min, b.Max} {
		if end != nil {
			pos = end.Pos
			args = append(args, []string{"min", "max"}[i]+`="`+inclusiveQuantity(end, int64(1-2*i))+`"`)
		}
	}
	if args == nil {
		args = []string{`min="1", max="4"`}
	}
	if pos.File == "" {
		pos = v.pos
	}
	l.found.Errorf(pos, "bad-range", `this admits only numbers, but a quantity is also text such as "500m", as Go writes it; bound its value with @range(%s)`, strings.Join(args, ", "))
}

// inclusiveQuantity moves an exclusive bound by the least step that a quantity has.
func inclusiveQuantity(b *model.Bound, sign int64) string {
	value := b.Value
	if b.Exclusive {
		if value = new(big.Rat).Add(value, big.NewRat(sign, 1e9)); b.Value.Sign() == 0 {
			return fmt.Sprint(sign, "n")
		}
	}
	return model.Decimal(value)
}
