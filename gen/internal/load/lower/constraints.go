package lower

import (
	"cmp"
	"math/big"
	"slices"
	"strings"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/model"
)

// numberFormats gives the format that holds each sized type.
var numberFormats = map[string]string{
	"int8": "int32", "int16": "int32", "int32": "int32", "uint8": "int32", "uint16": "int32",
	"int64": "int64", "uint32": "int64", "uint64": "int64", "float32": "float", "float64": "double",
}

// constraints returns all that v says of a value of the given shape.
func (l *Lowerer) constraints(v *value, shape model.Shape, faulty bool) *model.Constraints {
	if faulty {
		return keywords(v)
	}
	b := v.body
	switch shape.(type) {
	case model.IntOrString:
		// Go keeps the integer in 32 bits.
		if b.Enum == nil {
			b = l.unifyBodies(v.pos, b, predeclared["int32"].with(func(b *body) { b.kinds = kindAny }), mergeMode{keep: true})
		}
	case model.Bytes:
		b = b.with(func(b *body) { b.Format = cmp.Or(b.Format, "byte") })
	case model.Integer, model.Number:
		if format := numberFormats[b.goNumber]; strings.HasPrefix(format, "int") == (b.kinds == kindInt) {
			b = b.with(func(b *body) { b.Format = cmp.Or(b.Format, format) })
		}
	}
	t := &model.Type{Pos: v.pos, Shape: shape}
	t.Constraints = l.allConstraints(v.withBody(b), t, onType)
	l.checkSatisfiable(t)
	l.checkFormat(t)
	return t.Constraints
}

// A position is where constraints stand, which limits what they can say.
type position int

const (
	onType position = iota
	inConditional
	inLogic
)

// keywords returns the constraints that need no knowledge of the shape.
func keywords(v *value) *model.Constraints {
	b := v.body
	c := b.Constraints
	c.Rules, c.Comparisons = nil, nil
	if b.kinds&kindFloat == 0 {
		c.Min, c.Max = wholeBound(c.Min, 1), wholeBound(c.Max, -1)
	}
	if c.Enum != nil {
		c.Enum = admittedValues(b)
		return &c
	}
	var excluded []model.EnumValue
	for _, e := range b.excluded {
		if e == `""` {
			mergeCounts(&c.Length, model.Count{Min: new(int64(1))}, "")
		} else {
			excluded = append(excluded, model.EnumValue{Value: e})
		}
	}
	if excluded != nil {
		c.Logic = []model.Logic{{Pos: v.pos, Op: model.Not, Branches: []*model.Constraints{{Enum: excluded}}}}
	}
	return &c
}

// admittedValues returns the enum without what "!=" or a narrower kind has taken away.
func admittedValues(b *body) []model.EnumValue {
	kept := slices.DeleteFunc(slices.Clone(b.Enum), func(e model.EnumValue) bool {
		k := kindOf(e.Value)
		return slices.Contains(b.excluded, e.Value) || k != 0 && k&b.kinds.class() == 0 && b.kinds != kindBytes
	})
	return slices.Clip(kept)
}

// allConstraints returns what v says of a value of type t, at the given position.
func (l *Lowerer) allConstraints(v *value, t *model.Type, where position) *model.Constraints {
	b := v.body
	c := keywords(v)
	c.Rules, c.Comparisons, c.Range = b.Rules, b.Comparisons, l.valueRange(b.ranges, t)
	for _, comparison := range c.Comparisons {
		l.checkPath(comparison.Pos, t, comparison.Right)
	}
	for _, lg := range b.logic {
		out := model.Logic{Pos: lg.pos, Op: lg.op}
		for _, branch := range lg.branches {
			out.Branches = append(out.Branches, l.branch(branch, t, cmp.Or(where, inLogic)))
		}
		c.Logic = append(c.Logic, out)
	}
	for _, cond := range b.conditionals {
		c.Conditionals = append(c.Conditionals, model.Conditional{
			Pos: cond.pos, Text: cond.text, If: l.branch(cond.when, t, inConditional), Then: l.branch(cond.then, t, inConditional),
		})
	}
	return c
}

// branch returns the constraints of an alternative, or of a part of an "if", on a value of type t.
func (l *Lowerer) branch(v *value, t *model.Type, where position) *model.Constraints {
	v = l.resolved(v)
	if v.body == broken || !l.spend(&l.branching, v.pos, 1) || !l.fitsBranch(v, t, where) {
		return &model.Constraints{}
	}
	c := l.allConstraints(v, t, where)
	if list, isList := t.Shape.(*model.List); isList && v.body.item != nil {
		if item := l.branch(v.body.item, list.Item, where); !item.IsZero() {
			c.Item = item
		}
	}
	if v.body.object != nil {
		l.branchFields(c, v.body.object, t, where)
	}
	return c
}

func (l *Lowerer) branchFields(c *model.Constraints, o *object, t *model.Type, where position) {
	var absent []*model.Constraints
	for _, f := range o.fields {
		child := l.fieldType(f.pos, t, f.name)
		if child == nil {
			continue
		}
		if f.value.forbidden() {
			absent = append(absent, &model.Constraints{Required: []string{f.name}})
			continue
		}
		if f.presence != optional {
			c.Required = append(slices.Clip(c.Required), f.name)
		}
		inner := l.branch(f.value, child, where)
		s, isStruct := t.Shape.(*model.Struct)
		_, isMap := t.Shape.(*model.Map)
		declared := isStruct && s.Field(f.name) != nil || isMap && where == inLogic
		if !inner.IsZero() && !declared {
			l.found.Errorf(f.pos, "unsupported", "a CRD can constrain %s here only if the struct declares it; add the field outside", f.name)
		} else if !inner.IsZero() || f.listed && where == inLogic && declared {
			c.Fields = append(c.Fields, model.FieldConstraints{Name: f.name, Constraints: inner})
		}
	}
	if len(absent) > 1 {
		absent = []*model.Constraints{{Logic: []model.Logic{{Pos: t.Pos, Op: model.AnyOf, Branches: absent}}}}
	}
	if absent != nil {
		c.Logic = append(c.Logic, model.Logic{Pos: t.Pos, Op: model.Not, Branches: absent})
	}
}

// fieldType returns nil, and reports it, if a value of type t cannot have the named field.
func (l *Lowerer) fieldType(pos diag.Pos, t *model.Type, name string) *model.Type {
	anything := &model.Type{Pos: pos, Shape: model.Any{}, Constraints: &model.Constraints{}}
	var names []string
	switch s := t.Shape.(type) {
	case model.Any:
		return anything
	case *model.Map:
		return s.Value
	case *model.Struct:
		if f := s.Field(name); f != nil {
			return f.Type
		}
		if s.Open || slices.ContainsFunc(s.Omitted, func(f *model.Field) bool { return f.Name == name }) {
			return anything
		}
		names = s.Names()
	}
	l.found.Errorf(pos, "unknown-field", "the struct has no field %s%s", name, cmp.Or(diag.Suggest(name, names), "; declare it"))
	return nil
}

func (l *Lowerer) checkPath(pos diag.Pos, t *model.Type, path []string) {
	for _, name := range path {
		if t = l.fieldType(pos, t, name); t == nil {
			return
		}
	}
}

// fitsBranch refuses what an alternative or an "if" cannot say.
func (l *Lowerer) fitsBranch(v *value, t *model.Type, where position) bool {
	b, have := v.body, shapeKinds(t.Shape)
	what := ""
	switch {
	case b.kinds.class()&have == 0 || have == kindNumber && b.kinds == kindInt && b.Enum == nil:
		l.found.Errorf(v.pos, "conflict", "this is %s, and the value that it applies to is %s; a CRD gives a value one type", b.kinds, have)
		return false
	case v.fallback != "" && v.def == nil:
		what = "a default"
	case len(b.Rules) > 0:
		what = "@cel"
	case v.immutable:
		what = "@immutable"
	case len(v.siblings) > 0:
		what = "a bound on a field of an outer struct"
	case b.marks != marks{}:
		what = "a list type or map type"
	case b.object != nil && b.object.elem != nil:
		what = "a map"
	case where == inLogic && len(b.ranges)+len(b.Comparisons)+len(b.conditionals) > 0:
		what = "@range, an if or a bound on a sibling"
	case where == inLogic && have&kindFloat == 0 && slices.ContainsFunc([]*model.Bound{wholeBound(b.Min, 1), wholeBound(b.Max, -1)}, func(b *model.Bound) bool { return b != nil && !b.Exact() }):
		what = "a bound beyond 2^53"
	default:
		return true
	}
	l.found.Errorf(v.pos, "unsupported", "a CRD cannot have %s inside an alternative or an if; move it outside, or say the whole with @cel", what)
	return false
}

func shapeKinds(shape model.Shape) kinds {
	switch shape := shape.(type) {
	case model.Bool:
		return kindBool
	case model.Integer:
		return kindInt
	case model.Number:
		return kindNumber
	case model.String, model.Time:
		return kindString
	case model.Bytes:
		return kindBytes | kindString
	case model.Quantity, model.IntOrString:
		return kindInt | kindString
	case *model.List:
		return kindList
	case model.Any:
		if !shape.Object {
			return kindAny
		}
	}
	return kindStruct
}

func (l *Lowerer) checkSatisfiable(t *model.Type) {
	c := t.Constraints
	if _, isInteger := t.Shape.(model.Integer); isInteger {
		if emptyBounds(inclusive(c.Min, 1), inclusive(c.Max, -1)) != "" {
			l.found.Errorf(t.Pos, "conflict", "no integer is both %s and %s; correct one of the bounds", c.Min.Text(">"), c.Max.Text("<"))
		}
		if c.MultipleOf != nil && !c.MultipleOf.IsInt() {
			l.found.Errorf(t.Pos, "conflict", "the server refuses every integer against math.MultipleOf with a fraction; use a whole number")
		}
	}
	if _, isNumber := t.Shape.(model.Number); isNumber {
		l.checkNumberBound(c.Min, 1)
		l.checkNumberBound(c.Max, -1)
	}
	if c.Enum == nil {
		return
	}
	if len(c.Enum) == 0 {
		l.found.Errorf(t.Pos, "conflict", "no value of the enum is left; remove a constraint")
	} else if !slices.ContainsFunc(c.Enum, func(e model.EnumValue) bool { return t.Check(e.Value) == nil }) {
		l.found.Errorf(t.Pos, "conflict", "no value of the enum fits its other constraints: %s %v", c.Enum[0].Value, t.Check(c.Enum[0].Value))
	}
}

// enforcedFormats are those that the server checks on a string.
var enforcedFormats = strings.Fields(`bsonobjectid byte cidr creditcard date date-time datetime duration email hexcolor hostname ipv4 ipv6 isbn
	isbn10 isbn13 k8s-long-name k8s-short-name mac password rgbcolor ssn uri uuid uuid3 uuid4 uuid5`)

// checkFormat only warns, since OpenAPI leaves formats open and other tools may read them.
func (l *Lowerer) checkFormat(t *model.Type) {
	format := t.Constraints.Format
	switch shape := t.Shape.(type) {
	case model.String:
		if shape.Scalar != "" && format != "" {
			l.found.Errorf(t.Pos, "bad-attribute", "api.#%s has its own grammar, and the server reads @format(%s) otherwise; remove the format", shape.Scalar, format)
		} else if format != "" && !slices.Contains(enforcedFormats, format) {
			l.found.Warnf(t.Pos, "unknown-format", "the API server does not check the format %s%s", format, cmp.Or(diag.Suggest(format, enforcedFormats), "; add a pattern if it should be enforced"))
		}
	case *model.List, *model.Map, *model.Struct, model.Bool:
		if format != "" {
			l.found.Warnf(t.Pos, "unknown-format", "the API server checks a format only on a string or number; for the items of a list write [...{string, @format(%s)}]", format)
		}
	}
}

// checkNumberBound warns where the server's verdict is not the bound's: against a whole number, it
// first cuts the bound to an int64. sign is as for tighter.
func (l *Lowerer) checkNumberBound(b *model.Bound, sign int) {
	if b == nil {
		return
	}
	cut := new(big.Int).Quo(b.Value.Num(), b.Value.Denom())
	switch inside := b.Value.Sign() != sign; {
	case !cut.IsInt64():
		l.found.Warnf(b.Pos, "inexact-bound", "the server cuts this bound to an int64 against whole numbers, and so may refuse them all; remove it, or say it with @cel")
	case b.Value.IsInt():
	case inside && b.Exclusive:
		l.found.Warnf(b.Pos, "inexact-bound", "the server cuts this bound to %s against whole numbers, and so refuses %[1]s; say it with @cel", cut)
	case !inside && !b.Exclusive:
		l.found.Warnf(b.Pos, "inexact-bound", "the server cuts this bound to %s against whole numbers, and so admits %[1]s; add the same bound with @cel", cut)
	}
}
