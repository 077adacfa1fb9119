package lower

import (
	"cmp"
	"math/big"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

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
		return keywords(v, &model.Type{Shape: shape})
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
		if b.kinds == kindFloat && b.Enum != nil && b.logic == nil {
			b = exactEnum(v.pos, b)
		}
		if format := numberFormats[b.goNumber]; strings.HasPrefix(format, "int") == (b.kinds == kindInt) {
			b = b.with(func(b *body) { b.Format = cmp.Or(b.Format, format) })
		}
	}
	l.checkQuantity(v, shape)
	t := &model.Type{Pos: v.pos, Shape: shape}
	t.Constraints = l.allConstraints(v.withBody(b), t)
	l.checkSatisfiable(t)
	l.checkFormat(t)
	return t.Constraints
}

// keywords returns what v says of a value of type t by plain keywords.
func keywords(v *value, t *model.Type) *model.Constraints {
	b := v.body
	c := b.Constraints
	c.Rules, c.Comparisons = nil, nil
	_, isIntOrString := t.Shape.(model.IntOrString)
	if b.kinds&kindFloat == 0 || isIntOrString || shapeKinds(t.Shape) == kindInt {
		c.Min, c.Max = wholeBound(c.Min, 1), wholeBound(c.Max, -1)
	}
	if c.Enum != nil {
		c.Enum = admittedValues(b)
		return &c
	}
	var excluded []model.EnumValue
	for _, e := range b.excluded {
		switch {
		case e == model.Null: // whether null passes is no keyword
		case e == `""`:
			mergeCounts(&c.Length, model.Count{Min: new(int64(1))}, "")
		case kindOf(e) == kindInt && shapeKinds(t.Shape) == kindNumber:
			// Against a whole number in an enum, the server would cut the fraction off the value.
			c.Logic = append(c.Logic, model.Logic{Pos: v.pos, Op: model.Not, Branches: []*model.Constraints{new(point(v.pos, e))}, Message: "must not be " + string(e)})
		default:
			excluded = append(excluded, model.EnumValue{Value: e})
		}
	}
	if excluded != nil {
		c.Logic = append(c.Logic, negation(v.pos, &model.Constraints{Enum: excluded}).Logic...)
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

// fittingValues is admittedValues without those that a bound or a pattern refuses.
func fittingValues(b *body) []model.EnumValue {
	return slices.DeleteFunc(admittedValues(b), func(e model.EnumValue) bool { return b.Check(e.Value) != nil })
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
		l.checkNumberBounds(c)
	}
	if c.Enum == nil {
		return
	}
	l.checkEnum(t)
	if len(c.Enum) == 0 {
		l.found.Errorf(t.Pos, "conflict", "no value of the enum is left; remove a constraint")
	} else if !slices.ContainsFunc(c.Enum, func(e model.EnumValue) bool { return t.Check(e.Value) == nil }) {
		l.found.Errorf(t.Pos, "conflict", "no value of the enum fits its other constraints: %s %v", c.Enum[0].Value, t.Check(c.Enum[0].Value))
	}
}

// checkEnum warns where the server admits more than an enum lists: it converts a value to the type of
// each entry before it compares the two.
func (l *Lowerer) checkEnum(t *model.Type) {
	for _, e := range t.Constraints.Enum {
		text, _ := e.Value.Text()
		switch kinds := shapeKinds(t.Shape); {
		case kinds == kindNumber && kindOf(e.Value) == kindInt && t.Constraints.Logic == nil:
			l.found.Warnf(t.Pos, "inexact-enum", "the server cuts the fraction off a value before it compares it with %s; write the values with | in place of @enum", e.Value)
		case kinds == kindInt|kindString && utf8.RuneCountInString(text) == 1:
			l.found.Warnf(t.Pos, "inexact-enum", "the server takes the integer %d for %s, whose code point it is; write =~%q in its place", []rune(text)[0], e.Value, "^"+regexp.QuoteMeta(text)+"$")
		default:
			continue
		}
		return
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

func (l *Lowerer) checkNumberBounds(c *model.Constraints) {
	l.checkNumberBound(c.Min, 1)
	l.checkNumberBound(c.Max, -1)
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
