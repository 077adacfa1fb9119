package breaking

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/model/subset"
)

// constraintChanges puts into words each constraint that may refuse an old value.
func (c *comparison) constraintChanges(old, now *model.Type) (changes []change) {
	pair := [2]model.Identity{old.Identity(), now.Identity()}
	gaps, done := c.gaps[pair]
	if !done {
		gaps = c.prover.Gaps(old, now)
		c.gaps[pair] = gaps
	}
	for _, gap := range gaps {
		if len(gap.Claim.Enum) > 0 && len(old.Enum()) > 0 {
			changes = append(changes, enumLosses(old, now, gap.Claim.Enum)...)
			continue
		}
		ch := wordClaim(old.Constraints, gap.Claim).refusing(gap.Example)
		if gap.Undecided {
			ch.rule = undecided
			ch.text += fmt.Sprintf(", and %d steps did not settle whether that refuses an old value", subset.Budget)
		}
		changes = append(changes, ch)
	}
	return changes
}

func wordClaim(old *model.Constraints, c subset.Claim) change {
	switch {
	case len(c.Enum) > 0:
		return enumAdded.saying("the value must now be one of %s", brief(model.ValueOf(enumValues(c.Enum))))
	case c.Format != "":
		return formatChanged.saying("the format went from %s to %s", orNone(old.Format), c.Format)
	case c.Types != 0:
		return logicNarrowed.saying("the value must now be %s", c.Types).about(":types")
	case c.Min != nil:
		return minimumRaised.saying("the lower bound went from %s to %s", bound(">", old.Min), bound(">", c.Min))
	case c.Max != nil:
		return maximumLowered.saying("the upper bound went from %s to %s", bound("<", old.Max), bound("<", c.Max))
	case c.MultipleOf != nil:
		return multipleChanged.saying("the value must now be a multiple of %s", model.Decimal(c.MultipleOf))
	case len(c.Patterns) > 0:
		return patternNarrowed.saying("the value must now match %s", quote(c.Patterns[0]))
	case c.Range != nil:
		return wordRange(old.Range, c.Range)
	case len(c.Comparisons) > 0:
		cmp := c.Comparisons[0]
		left, right := strings.Join(cmp.Left, "."), strings.Join(cmp.Right, ".")
		return comparisonAdded.saying("it must now hold that %s %s %s", left, cmp.Op, right).about(":" + left + cmp.Op + right).locatedAt(cmp.Pos)
	case len(c.Conditionals) > 0:
		conditional := c.Conditionals[0]
		return conditionalAdded.saying("the demands under %s are new or stricter", quote("if "+conditional.Text)).about(digest(c.Key)).locatedAt(conditional.Pos)
	case len(c.Logic) > 0:
		return logicNarrowed.saying("%s", wordLogic(c.Logic[0])).about(digest(c.Key)).locatedAt(c.Logic[0].Pos)
	case len(c.Required) > 0:
		return fieldRequired.saying("the key %q is now required", c.Required[0]).about(selector(c.Required[0]))
	case len(c.Fields) > 0 || c.Item != nil:
		return logicNarrowed.saying("an allOf is new or stricter").about(digest(c.Key))
	}
	return wordSize(old, c)
}

func wordSize(old *model.Constraints, c subset.Claim) change {
	unit, from, to := "length", old.Length, c.Length
	if c.Items != (model.Count{}) {
		unit, from, to = "number of items", old.Items, c.Items
	} else if c.Properties != (model.Count{}) {
		unit, from, to = "number of entries", old.Properties, c.Properties
	}
	switch {
	case to.Min != nil:
		return minSizeRaised.saying("the least %s went from %s to %d", unit, count(from.Min), *to.Min)
	case from.Max != nil && *from.Max <= *to.Max:
		return maxSizeLowered.saying("new fields with defaults count towards the limit of %d entries", *to.Max)
	}
	return maxSizeLowered.saying("the greatest %s went from %s to %d", unit, count(from.Max), *to.Max)
}

func wordRange(old, now model.Range) change {
	if to, ok := now.(*model.VersionRange); ok {
		if from, ok := old.(*model.VersionRange); ok {
			return rangeNarrowed.saying("the range went from %q to %q", from.Text, to.Text)
		}
		return rangeNarrowed.saying("the version must now be in %q", to.Text)
	}
	from, to := &model.ValueRange{}, now.(*model.ValueRange)
	if r, ok := old.(*model.ValueRange); ok {
		from = r
	}
	if to.Min != nil {
		return rangeNarrowed.saying("the least value went from %s to %s", spellEnd(from.Min), spellEnd(to.Min)).about(":min")
	}
	return rangeNarrowed.saying("the greatest value went from %s to %s", spellEnd(from.Max), spellEnd(to.Max)).about(":max")
}

func spellEnd(end *model.Bound) string {
	if end == nil {
		return orNone("")
	}
	return end.Spelling
}

// wordLogic names the plain forms that != and !~ take, which their author does not know as "not".
func wordLogic(logic model.Logic) string {
	switch first := logic.Branches[0]; {
	case logic.Op == model.Not && len(first.Enum) > 0:
		return "the value must now be none of " + brief(model.ValueOf(enumValues(first.Enum)))
	case logic.Op == model.Not && len(first.Patterns) == 1:
		return "the value must now not match " + quote(first.Patterns[0])
	}
	return fmt.Sprintf("a combination of constraints (%s) is new or stricter", logic.Op)
}

func bound(op string, b *model.Bound) string {
	if b == nil {
		return "none"
	}
	return b.Text(op)
}

func count(n *int64) string {
	if n == nil {
		return "none"
	}
	return strconv.FormatInt(*n, 10)
}

// quote sets source text off from the message around it, on one line and at a length that can be read.
func quote(text string) string {
	const longest = 80
	if runes := []rune(text); len(runes) > longest {
		text = string(runes[:longest]) + "..."
	}
	return fmt.Sprintf("%#q", text)
}

// digest stands in a key for a constraint that has no name, so that accepting one accepts no other.
func digest(meaning string) string {
	sum := sha256.Sum256([]byte(meaning))
	return fmt.Sprintf("@%x", sum[:4])
}

func enumValues(enum []model.EnumValue) []model.Value {
	values := make([]model.Value, len(enum))
	for i, e := range enum {
		values[i] = e.Value
	}
	return slices.DeleteFunc(values, func(v model.Value) bool { return v == model.Null })
}

func enumLosses(old, now *model.Type, kept []model.EnumValue) (changes []change) {
	for _, v := range missing(enumValues(old.Enum()), enumValues(kept)) {
		changes = append(changes, enumValueRemoved.saying("the value %s was removed", brief(v)).about(valueDetail(v)).refusing(subset.Confirm(old, now, v)))
	}
	return changes
}

func enumGrowth(old, now *model.Type) (changes []change) {
	from, to := enumValues(old.Enum()), enumValues(now.Enum())
	if len(from) == 0 {
		return nil
	}
	if len(to) == 0 {
		return []change{enumRemoved.saying("it is no longer an enum, and readers may know only the old values")}
	}
	for _, v := range missing(to, from) {
		changes = append(changes, enumValueAdded.saying("readers may not know the new value %s", brief(v)).about(valueDetail(v)))
	}
	return changes
}

func valueDetail(v model.Value) string {
	if text, ok := v.Text(); ok {
		return "=" + text
	}
	return "=" + string(v)
}
