package model

import (
	"math/big"
	"reflect"
	"strconv"

	"apigen.dev/apigen/gen/internal/diag"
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
	// Grammar has those of Patterns that define a type of the vocabulary, and that words can replace.
	// GrammarOf names that type.
	Grammar   []string
	GrammarOf string

	Logic []Logic
	// Required, Fields and Item occur below Logic and Conditionals, where there is no shape to carry
	// them. A field that is absent passes. On a type itself, Required names keys that are no fields.
	Required []string
	Fields   []FieldConstraints
	Item     *Constraints
	// Types, unless empty, are those that a value other than null may have. They occur where the shape
	// admits several.
	Types JSONTypes

	// No schema keyword carries the rest, so package rule turns them into CEL. Below Logic they
	// occur only inside Conditionals, and Rules occur below neither.
	Range        Range
	Comparisons  []Comparison
	Conditionals []Conditional
	Rules        []*Rule

	// These two demand nothing, and occur only on a struct itself.
	Unions       []Union
	LateDefaults []LateDefault
}

// IsZero reports whether c admits everything.
func (c *Constraints) IsZero() bool { return reflect.ValueOf(c).Elem().IsZero() }

// only reports whether c says no more than part, which has some of its fields.
func (c *Constraints) only(part Constraints) bool { return reflect.DeepEqual(*c, part) }

// A Bound is one end of a range of numbers.
type Bound struct {
	Pos       diag.Pos
	Value     *big.Rat
	Exclusive bool
	// Spelling is set in a ValueRange, to the end as the author wrote it.
	Spelling string
}

// Op returns the comparison that the bound demands. op is ">" for a lower bound, and "<" for an upper one.
func (b *Bound) Op(op string) string {
	if b.Exclusive {
		return op
	}
	return op + "="
}

// Admits reports whether n lies on the right side of b, which may be nil. op is as for Op.
func (b *Bound) Admits(n *big.Rat, op string) bool {
	if b == nil {
		return true
	}
	order := n.Cmp(b.Value)
	return order == 0 && !b.Exclusive || order != 0 && (order > 0) == (op == ">")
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

// Text spells the bound as CUE does. op is as for Op.
func (b *Bound) Text(op string) string { return b.Op(op) + Decimal(b.Value) }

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
	// Message, if set, says what a value that fails lacks: see Demand.
	Message string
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
	// Message, if set, is the whole of what a struct that fails is told.
	Message string
	// OfUnion marks a demand of a member of a union, whose Text is in words.
	OfUnion bool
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
