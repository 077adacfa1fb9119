package model

import (
	"math/big"
	"reflect"
	"strconv"
	"strings"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/model/semrange"
)

// Constraints limit a value. As in JSON Schema, each applies only to values of the JSON type that
// it speaks of. Bounds are merged already.
type Constraints struct {
	Enum   []EnumValue
	Format string

	// Min and Max are whole on an integer, and never the limits of int64. Beyond 2^53 a schema
	// keyword holds few of them: see Bound.Exact.
	Min, Max   *Bound
	MultipleOf *big.Rat

	// Length counts runes, Items the items of a list, and Properties the entries of an object.
	Length, Items, Properties Count
	// Patterns must all match. They are RE2, and not anchored unless they say so.
	Patterns []string

	Logic []Logic
	// Required, Fields and Item occur below Logic and Conditionals, where there is no shape to carry
	// them. A field that is absent passes. On a type itself, Required names keys that are no fields.
	Required []string
	Fields   []FieldConstraints
	Item     *Constraints

	// No schema keyword carries the rest, so package rule turns them into CEL. None occurs below
	// Logic, and Rules do not occur below Conditionals.
	Range        Range
	Comparisons  []Comparison
	Conditionals []Conditional
	Rules        []*Rule
}

// IsZero reports whether c admits everything.
func (c *Constraints) IsZero() bool { return reflect.ValueOf(c).Elem().IsZero() }

// EnumText lists the first values of an enum, for a message.
func EnumText(enum []EnumValue) string {
	const shown = 12
	var values []string
	for _, e := range enum[:min(shown, len(enum))] {
		values = append(values, string(e.Value))
	}
	if len(enum) > shown {
		values = append(values, "…")
	}
	return strings.Join(values, ", ")
}

// An EnumValue is one value of an enum.
type EnumValue struct {
	Value Value
	Doc   string
}

// A Bound is one end of a range of numbers.
type Bound struct {
	Pos       diag.Pos
	Value     *big.Rat
	Exclusive bool
}

// Exact reports whether the bound survives as a schema keyword, which is a float64. A bound on an
// integer that does not becomes a rule.
func (b *Bound) Exact() bool {
	if !b.Value.IsInt() {
		return true
	}
	// Past 2^53 that is so for round numbers such as 1e18, which JSON also prints with their own digits.
	f, exact := b.Value.Float64()
	return exact && b.Value.Num().IsInt64() && strconv.FormatFloat(f, 'f', -1, 64) == b.Value.Num().String()
}

// Text spells the bound as CUE does. op is ">" for a lower bound, and "<" for an upper one.
func (b *Bound) Text(op string) string {
	if !b.Exclusive {
		op += "="
	}
	digits, _ := b.Value.FloatPrec()
	return op + b.Value.FloatString(digits)
}

// A Count is an inclusive range of sizes. Nil is no limit.
type Count struct{ Min, Max *int64 }

// FieldConstraints are the constraints on one field.
type FieldConstraints struct {
	Name        string
	Constraints *Constraints
}

// Logic combines constraints, as the schema keyword Op does. Not has one branch.
type Logic struct {
	Pos      diag.Pos
	Op       LogicOp
	Branches []*Constraints
}

// A LogicOp is the name of a schema keyword.
type LogicOp string

// The ways to combine.
const (
	AllOf LogicOp = "allOf"
	AnyOf LogicOp = "anyOf"
	OneOf LogicOp = "oneOf"
	Not   LogicOp = "not"
)

// A Range bounds a string by what it means: *ValueRange or *VersionRange.
type Range interface{ isRange() }

// A ValueRange is an inclusive range on a duration or quantity. Min and Max are spelt as values of
// the type, and one may be empty.
type ValueRange struct {
	Pos      diag.Pos
	Min, Max string
}

// A VersionRange is a range on a semantic version.
type VersionRange struct {
	Pos diag.Pos
	// Text is the range in the syntax of @range, for people.
	Text string
	Set  semrange.Set
	// Pattern is anchored, and matches exactly the values of the scalar that are in the range.
	Pattern string
}

func (*ValueRange) isRange()   {}
func (*VersionRange) isRange() {}

// A Comparison holds between two fields of a struct, by value, unless either is absent.
type Comparison struct {
	Pos diag.Pos
	// Left and Right are paths of field names. Left is the field that carries the bound.
	Left, Right []string
	// Op is one of == != < <= > >=.
	Op string
}

// A Conditional is an "if" in a struct: where the struct meets If, it must meet Then.
type Conditional struct {
	Pos diag.Pos
	// Text is the condition as the author wrote it.
	Text     string
	If, Then *Constraints
}

// A Rule is a CEL rule as the author wrote it.
type Rule struct {
	Pos                                                 diag.Pos
	Expr, Message, MessageExpression, Reason, FieldPath string
	// OptionalOldSelf is nil where the author did not say.
	OptionalOldSelf *bool
	// ServerOnly leaves the rule out of the generated Go.
	ServerOnly bool
	// Gate limits the rule to the channels that enable it.
	Gate string
}
