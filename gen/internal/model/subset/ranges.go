package subset

import (
	"math/big"
	"regexp"
	"slices"
	"time"

	prometheus "github.com/prometheus/common/model"
	"k8s.io/apimachinery/pkg/api/resource"

	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/model/semrange"
)

// Amount returns what a duration or a quantity stands for, or nil if v is neither under the shape.
// Where both dialects of duration can read a text, they agree.
func Amount(shape model.Shape, v model.Value) *big.Rat {
	text, isText := v.Text()
	if !isText {
		text = string(v)
	}
	switch s := shape.(type) {
	case model.Quantity:
		if q, err := resource.ParseQuantity(text); err == nil {
			amount, _ := new(big.Rat).SetString(q.AsDec().String())
			return amount
		}
	case model.String:
		if d, err := time.ParseDuration(text); err == nil && s.Scalar.IsDuration() {
			return big.NewRat(int64(d), 1)
		}
		if d, err := prometheus.ParseDuration(text); err == nil && s.Scalar.IsDuration() {
			return big.NewRat(int64(d), 1)
		}
	}
	return nil
}

// amount reads a value as the new type does, whose ranges are the ones in question.
func (p *place) amount(v model.Value) *big.Rat {
	if p.after != nil {
		if amount := Amount(p.after.Shape, v); amount != nil {
			return amount
		}
	}
	return Amount(p.before.Shape, v)
}

func (p *place) judgeRange(r model.Range, v model.Value) truth {
	if versions, ok := r.(*model.VersionRange); ok {
		text, _ := v.Text()
		matched, _ := regexp.MatchString(versions.Pattern, text)
		return truthOf(matched)
	}
	end, sign := endOf(r.(*model.ValueRange))
	amount, limit := p.amount(v), p.amount(model.ValueOf(end))
	if amount == nil || limit == nil {
		return unknown
	}
	return truthOf(amount.Cmp(limit) != sign)
}

// endOf returns the one end that a claim has, and the side on which it refuses values.
func endOf(r *model.ValueRange) (end string, sign int) {
	if r.Min != "" {
		return r.Min, -1
	}
	return r.Max, 1
}

func (p *place) rangeFollows(d demand, r model.Range) bool {
	if versions, ok := r.(*model.VersionRange); ok {
		return p.scalar().IsVersion() && len(d.versions().Minus(versions.Set)) == 0
	}
	_, side := endOf(r.(*model.ValueRange))
	return slices.ContainsFunc(p.ends(d, side), func(end string) bool { return p.judgeRange(r, model.ValueOf(end)) == yes })
}

// ends returns what is known to bound the values on one side.
func (p *place) ends(d demand, side int) []string {
	var ends []string
	for _, c := range d.met {
		if r, ok := c.Range.(*model.ValueRange); ok {
			if end, sign := endOf(r); sign == side {
				ends = append(ends, end)
			}
		}
	}
	if least := map[model.Scalar]string{model.PromDuration: "0", model.NonZeroPromDuration: "1ms"}[p.scalar()]; least != "" && side < 0 {
		ends = append(ends, least)
	}
	return ends
}

func (p *place) scalar() model.Scalar {
	s, _ := p.before.Shape.(model.String)
	return s.Scalar
}

// versions returns those in all the ranges that the value meets.
func (d demand) versions() semrange.Set {
	set := semrange.Set{{To: semrange.End}}
	for _, c := range d.met {
		if r, ok := c.Range.(*model.VersionRange); ok {
			set = set.Intersect(r.Set)
		}
	}
	return set
}

// rangeGuesses returns values at the ends of the ranges in a demand, and far beyond.
func (p *place) rangeGuesses(d demand) []model.Value {
	texts := slices.Concat(p.ends(d, -1), p.ends(d, 1))
	for _, end := range slices.Clone(texts) {
		texts = append(texts, "+"+end) // in the range, and in Go's dialect alone
	}
	for _, c := range d.broken {
		switch r := c.Range.(type) {
		case *model.ValueRange:
			end, _ := endOf(r)
			texts = append(texts, "0", "1"+end, end+"1s", "-1s", "-1", "-1"+end, "99y", "99999h", "1E")
		case *model.VersionRange:
			for _, gap := range d.versions().Minus(r.Set) {
				release := gap.From
				release.Stage = semrange.Release
				texts = append(texts, release.String(), "v"+release.String(), gap.From.String(), "v"+gap.From.String())
			}
		}
	}
	values := make([]model.Value, len(texts))
	for i, text := range texts {
		values[i] = model.ValueOf(text)
	}
	return values
}
