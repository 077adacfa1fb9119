package subset

import (
	"fmt"
	"slices"
	"strings"

	"apigen.dev/apigen/gen/internal/model"
)

// A Claim is a set of constraints with one keyword: one bound, one pattern, one required field.
// Each end of a count or of a ValueRange is a claim of its own.
type Claim struct {
	*model.Constraints
	// Key is the claim without positions and in a fixed order. Claims with one key mean the same.
	Key string
}

func newClaim(c model.Constraints) Claim { return Claim{&c, keyOf(&c)} }

func (c Claim) same(other Claim) bool { return c.Key == other.Key }

// split returns claims that together say all that c does, but for its CEL rules.
func split(c *model.Constraints) []Claim {
	var claims []Claim
	add := func(present bool, part model.Constraints) {
		if present {
			claims = append(claims, newClaim(part))
		}
	}
	add(len(c.Enum) > 0, model.Constraints{Enum: c.Enum})
	add(isEnforced(c.Format), model.Constraints{Format: c.Format})
	add(c.Types != 0, model.Constraints{Types: c.Types})
	add(c.Min != nil, model.Constraints{Min: c.Min})
	add(c.Max != nil, model.Constraints{Max: c.Max})
	add(c.MultipleOf != nil, model.Constraints{MultipleOf: c.MultipleOf})
	add(c.Length.Min != nil, model.Constraints{Length: model.Count{Min: c.Length.Min}})
	add(c.Length.Max != nil, model.Constraints{Length: model.Count{Max: c.Length.Max}})
	add(c.Items.Min != nil, model.Constraints{Items: model.Count{Min: c.Items.Min}})
	add(c.Items.Max != nil, model.Constraints{Items: model.Count{Max: c.Items.Max}})
	add(c.Properties.Min != nil, model.Constraints{Properties: model.Count{Min: c.Properties.Min}})
	add(c.Properties.Max != nil, model.Constraints{Properties: model.Count{Max: c.Properties.Max}})
	add(c.Item != nil, model.Constraints{Item: c.Item})
	switch r := c.Range.(type) {
	case *model.ValueRange:
		add(r.Min != nil, model.Constraints{Range: &model.ValueRange{Pos: r.Pos, Min: r.Min}})
		add(r.Max != nil, model.Constraints{Range: &model.ValueRange{Pos: r.Pos, Max: r.Max}})
	case *model.VersionRange:
		add(true, model.Constraints{Range: r})
	}
	for i := range c.Patterns {
		add(true, model.Constraints{Patterns: c.Patterns[i : i+1]})
	}
	for i := range c.Required {
		add(true, model.Constraints{Required: c.Required[i : i+1]})
	}
	for i := range c.Fields {
		add(true, model.Constraints{Fields: c.Fields[i : i+1]})
	}
	for i := range c.Comparisons {
		add(true, model.Constraints{Comparisons: c.Comparisons[i : i+1]})
	}
	for i := range c.Conditionals {
		add(true, model.Constraints{Conditionals: c.Conditionals[i : i+1]})
	}
	for i, logic := range c.Logic {
		all := logic.DemandsAll()
		add(!all, model.Constraints{Logic: c.Logic[i : i+1]})
		if all {
			for _, branch := range logic.Branches {
				claims = append(claims, split(branch)...)
			}
		}
	}
	return claims
}

// keyOf takes constraints with one keyword.
func keyOf(c *model.Constraints) string {
	switch {
	case len(c.Enum) > 0:
		return "enum " + sortedKeys(c.Enum, func(e model.EnumValue) string { return string(e.Value) })
	case c.Format != "":
		return "format " + strings.ReplaceAll(c.Format, "-", "") // as the server reads it
	case c.Types != 0:
		return "types " + c.Types.String()
	case c.Min != nil:
		return fmt.Sprint("min ", c.Min.Value, c.Min.Exclusive)
	case c.Max != nil:
		return fmt.Sprint("max ", c.Max.Value, c.Max.Exclusive)
	case c.MultipleOf != nil:
		return fmt.Sprint("multiple ", c.MultipleOf)
	case len(c.Patterns) > 0:
		return fmt.Sprintf("pattern %q", c.Patterns[0])
	case len(c.Required) > 0:
		return fmt.Sprintf("required %q", c.Required[0])
	case len(c.Fields) > 0:
		return fmt.Sprintf("field %q %s", c.Fields[0].Name, keyOfAll(c.Fields[0].Constraints))
	case c.Item != nil:
		return "item " + keyOfAll(c.Item)
	case len(c.Logic) > 0:
		return string(c.Logic[0].Op) + sortedKeys(c.Logic[0].Branches, keyOfAll)
	case len(c.Conditionals) > 0:
		return "if " + keyOfAll(c.Conditionals[0].If) + keyOfAll(c.Conditionals[0].Then)
	case len(c.Comparisons) > 0:
		return fmt.Sprintf("compare %q %s %q", c.Comparisons[0].Left, c.Comparisons[0].Op, c.Comparisons[0].Right)
	}
	switch r := c.Range.(type) {
	case *model.ValueRange:
		return fmt.Sprintf("range %q %q", r.Min.Words(">"), r.Max.Words("<"))
	case *model.VersionRange:
		return fmt.Sprint("versions ", r.Set)
	}
	return fmt.Sprint("counts ", spanOf(c.Length), spanOf(c.Items), spanOf(c.Properties))
}

func keyOfAll(c *model.Constraints) string {
	return sortedKeys(split(c), func(claim Claim) string { return claim.Key })
}

func sortedKeys[T any](items []T, key func(T) string) string {
	keys := make([]string, len(items))
	for i, item := range items {
		keys[i] = key(item)
	}
	slices.Sort(keys)
	return "(" + strings.Join(keys, ", ") + ")"
}
