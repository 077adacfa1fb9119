package model

import (
	"slices"
	"strings"

	"apigen.dev/apigen/gen/internal/diag"
)

// A Union is a choice among the members of a struct, which the value of one field makes. It adds no
// demand: the Logic and Conditionals beside it hold all that it says.
type Union struct {
	Pos diag.Pos
	// Tag names the field. It is always there once the server has filled in defaults.
	Tag     string
	Members []Member
	// Shared are the fields that every member admits, the tag among them.
	Shared []string
}

// A Member is one alternative of a Union.
type Member struct {
	Pos diag.Pos
	// Name is that of the member's definition, or else made of its first value. It is unique in the union.
	Name, Doc string
	// Values are those of the tag that select the member. No other member has one of them.
	Values []Value
	// Fields are those that the member admits beside the shared ones. A channel may lack some.
	Fields []string
	// Constraints are what it demands beyond the struct's types, such as its required fields.
	Constraints *Constraints
}

// A LateDefault holds only in a member of a union, or under an "if". The server cannot apply it.
type LateDefault struct {
	Pos diag.Pos
	// When has only keywords, and Text says it in words.
	When *Constraints
	Text string
	// Path leads through structs to the field.
	Path  []string
	Value Value
}

// Forms are the types of an Any that is, say, a string or a struct. Each is of another JSON type. They
// give Go its accessors, constrain nothing, and may contain the Any itself: no walk enters them.
type Forms struct{ Types []*Type }

// Forms returns nil unless t has a choice of JSON types.
func (t *Type) Forms() *Forms {
	s, _ := t.Shape.(Any)
	return s.Forms
}

// JSONTypes is a set of the types that JSON has beside null.
type JSONTypes uint8

// The types.
const (
	JSONBool JSONTypes = 1 << iota
	JSONNumber
	JSONString
	JSONList
	JSONObject
)

// JSONType returns the type of v, or none for null.
func (v Value) JSONType() JSONTypes {
	switch v[0] {
	case 'n':
		return 0
	case 't', 'f':
		return JSONBool
	case '"':
		return JSONString
	case '[':
		return JSONList
	case '{':
		return JSONObject
	}
	return JSONNumber
}

// String gives words such as "a string or an object".
func (set JSONTypes) String() string {
	var words []string
	for i, word := range []string{"true or false", "a number", "a string", "a list", "an object"} {
		if set&(1<<i) != 0 {
			words = append(words, word)
		}
	}
	return Series(words, "or")
}

// Series joins words as in "a, b and c".
func Series(words []string, conjunction string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:len(words)-1], ", ") + " " + conjunction + " " + words[len(words)-1]
}

// Demand says what a value that fails l lacks, where the server says only that it fails some schema.
// It returns "" if there are no better words.
func (l Logic) Demand() string {
	if l.Message != "" {
		return l.Message
	}
	branches, quantity := l.Branches, map[LogicOp]string{AnyOf: "at least one", OneOf: "exactly one"}[l.Op]
	if l.Op == Not && branches[0].IsZero() {
		return "must not be set"
	}
	if l.Op == Not && len(branches[0].Required) > 1 && branches[0].only(Constraints{Required: branches[0].Required}) {
		return Series(branches[0].Required, "and") + " must not be set together"
	}
	if none := slices.IndexFunc(branches, func(c *Constraints) bool { return len(c.Logic) > 0 }); l.Op == OneOf && none >= 0 {
		rest := slices.Delete(slices.Clone(branches), none, none+1)
		if !slices.Equal(branches[none].forbidden(), requiredAlone(rest)) {
			return ""
		}
		branches, quantity = rest, "at most one"
	}
	switch names := requiredAlone(branches); {
	case l.Op == Not && l.forbidden() != nil:
		return Series(l.forbidden(), "and") + " must not be set"
	case len(names) < 2 || quantity == "":
		return ""
	default:
		return quantity + " of " + Series(names, "and") + " must be set"
	}
}

// requiredAlone returns the one field that each branch requires, or nil if a branch says anything else.
func requiredAlone(branches []*Constraints) (names []string) {
	for _, c := range branches {
		if len(c.Required) != 1 || !c.only(Constraints{Required: c.Required}) {
			return nil
		}
		names = append(names, c.Required[0])
	}
	return names
}

// forbidden returns the fields that c forbids, or nil if it says anything else.
func (c *Constraints) forbidden() []string {
	if len(c.Logic) != 1 || !c.only(Constraints{Logic: c.Logic}) {
		return nil
	}
	return c.Logic[0].forbidden()
}

func (l Logic) forbidden() []string {
	inner := l.Branches[0]
	switch {
	case l.Op != Not:
		return nil
	case len(inner.Logic) == 1 && inner.Logic[0].Op == AnyOf && inner.only(Constraints{Logic: inner.Logic}):
		return requiredAlone(inner.Logic[0].Branches)
	}
	return requiredAlone(l.Branches)
}
