package model

import (
	"cmp"
	"fmt"
	"math/big"
	"time"

	"k8s.io/apimachinery/pkg/api/resource"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/model/semrange"
)

// A Range bounds a string by what it means: *ValueRange or *VersionRange.
type Range interface{ isRange() }

// A ValueRange is a range on a duration or quantity. One of its ends may be nil. Each has a
// Spelling, and the Value that Amount gives for that.
type ValueRange struct {
	Pos      diag.Pos
	Min, Max *Bound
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

// Duration returns the value of one end of a range on durations.
func (b *Bound) Duration() time.Duration { return time.Duration(b.Value.Num().Int64()) }

// Amount returns what a quantity stands for, or a duration in nanoseconds. It fails on a value that
// is none of the shape, and on any other shape.
func Amount(shape Shape, v Value) (*big.Rat, error) {
	text, isText := v.Text()
	if !isText {
		text = string(v)
	}
	if s, _ := shape.(String); s.Scalar.IsDuration() {
		row := s.Scalar.Row()
		// An end of a range need not be a value itself, so "0s" may bound a duration above zero.
		if row.Within != "" {
			row = row.Within.Row()
		}
		if err := row.Parse(text); err != nil {
			return nil, err
		}
		return big.NewRat(int64(row.Duration(text)), 1), nil
	}
	if _, isQuantity := shape.(Quantity); !isQuantity {
		return nil, fmt.Errorf("%q is neither a duration nor a quantity", text)
	}
	// A long exponent takes ParseQuantity minutes.
	if compiled(`^[^eE]{1,64}(Ei|[eE]([+-]?[0-9]{1,3})?)?$`).MatchString(text) {
		if q, err := resource.ParseQuantity(text); err == nil {
			amount, _ := new(big.Rat).SetString(q.AsDec().String())
			return amount, nil
		}
	}
	return nil, fmt.Errorf("%q is no quantity, such as 500m or 1Gi", text)
}

// checkRange passes what is no value of the type, which its pattern refuses.
func (t *Type) checkRange(v Value) error {
	switch r := t.Constraints.Range.(type) {
	case *ValueRange:
		if amount, err := Amount(t.Shape, v); err == nil {
			return cmp.Or(r.Min.checkEnd(amount, ">"), r.Max.checkEnd(amount, "<"))
		}
	case *VersionRange:
		if text, _ := v.Text(); !r.Set.Contains(semrange.PointOf(text)) {
			return fmt.Errorf("must be in the range %s", r.Text)
		}
	}
	return nil
}

func (b *Bound) checkEnd(amount *big.Rat, op string) error {
	return expect(b.Admits(amount, op), b.Words(op))
}

// Words says an end of a range, as in "at least 1m". op is as for Op.
func (b *Bound) Words(op string) string {
	if b == nil {
		return ""
	}
	return OrderWords(b.Op(op)) + " " + b.Spelling
}

// OrderWords says what a comparison such as "<=" demands.
func OrderWords(op string) string {
	return map[string]string{"<": "less than", "<=": "at most", ">": "greater than", ">=": "at least", "==": "equal to", "!=": "different from"}[op]
}

// Among names a duration, a version or "Quantity" if t admits that beside other values, such as "never".
// Its shape then does not tell.
func (t *Type) Among() string {
	if _, isQuantity := t.Shape.(Quantity); isQuantity || t.Scalar() != "" {
		return ""
	}
	return t.Constraints.ordered()
}

func (c *Constraints) ordered() string {
	if c.GrammarOf == "Quantity" || Scalar(c.GrammarOf).Row().Order != Unordered {
		return c.GrammarOf
	}
	for _, l := range c.Logic {
		for _, branch := range l.Branches {
			if name := branch.ordered(); name != "" && l.Op != Not {
				return name
			}
		}
	}
	return ""
}
