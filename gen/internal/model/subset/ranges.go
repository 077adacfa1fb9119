package subset

import (
	"math/big"
	"regexp"
	"slices"

	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/model/semrange"
)

// Amount returns what a duration or a quantity stands for, or nil if v is neither under the shape.
func Amount(shape model.Shape, v model.Value) *big.Rat {
	amount, _ := model.Amount(shape, v)
	return amount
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
	amount := p.amount(v)
	if amount == nil {
		return unknown
	}
	ends := r.(*model.ValueRange)
	return truthOf(ends.Min.Admits(amount, ">") && ends.Max.Admits(amount, "<"))
}

// endOf returns the one end that a claim has, and ">" if that is a lower one or else "<".
func endOf(r *model.ValueRange) (end *model.Bound, op string) {
	if r.Min != nil {
		return r.Min, ">"
	}
	return r.Max, "<"
}

func (p *place) rangeFollows(d demand, r model.Range) bool {
	if versions, ok := r.(*model.VersionRange); ok {
		return p.before.Scalar().IsVersion() && len(d.versions().Minus(versions.Set)) == 0
	}
	limit, side := endOf(r.(*model.ValueRange))
	return slices.ContainsFunc(p.ends(d, side), func(end *model.Bound) bool {
		amount := p.amount(model.ValueOf(end.Spelling))
		return amount != nil && (limit.Admits(amount, side) || end.Exclusive && amount.Cmp(limit.Value) == 0)
	})
}

// ends returns what is known to bound the values on one side. An end may have only its spelling.
func (p *place) ends(d demand, side string) []*model.Bound {
	var ends []*model.Bound
	for _, c := range d.met {
		if r, ok := c.Range.(*model.ValueRange); ok {
			if end, op := endOf(r); op == side {
				ends = append(ends, end)
			}
		}
	}
	if least := p.before.Scalar().Row().Least; least != "" && side == ">" {
		ends = append(ends, &model.Bound{Spelling: least})
	}
	return ends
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
	var texts []string
	for _, end := range slices.Concat(p.ends(d, ">"), p.ends(d, "<")) {
		texts = append(texts, end.Spelling)
	}
	for _, end := range slices.Clone(texts) {
		texts = append(texts, "+"+end) // in the range, and in Go's dialect alone
	}
	for _, c := range d.broken {
		switch r := c.Range.(type) {
		case *model.ValueRange:
			bound, _ := endOf(r)
			end := bound.Spelling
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
