package model

import "strings"

// An EnumValue is one value of an enum.
type EnumValue struct {
	Value Value
	Doc   string
}

// Enum returns the values that t is limited to, null aside, or nil if it is no enum.
//
// Constraints.Enum is only the keyword. The server refuses null wherever that stands, so a nullable
// type has it inside an anyOf of one branch.
func (t *Type) Enum() []EnumValue { return t.Constraints.enum() }

func (c *Constraints) enum() []EnumValue {
	if c.Enum != nil {
		return c.Enum
	}
	for _, l := range c.Logic {
		for i := 0; i < len(l.Branches) && l.DemandsAll(); i++ {
			if enum := l.Branches[i].enum(); enum != nil {
				return enum
			}
		}
	}
	return nil
}

// DemandsAll reports whether every branch must hold.
func (l Logic) DemandsAll() bool { return l.Op == AllOf || l.Op != Not && len(l.Branches) == 1 }

// HoldsEnum reports whether l is no more than the anyOf around the enum of a nullable type.
func (l Logic) HoldsEnum() bool {
	c := l.Branches[0]
	return l.Op == AnyOf && len(l.Branches) == 1 && c.Enum != nil && c.only(Constraints{Enum: c.Enum})
}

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
