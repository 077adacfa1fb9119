package golang

import (
	"fmt"
	"slices"
	"strings"

	"apigen.dev/apigen/gen/internal/emit/golang/gotype"
	"apigen.dev/apigen/gen/internal/model"
)

// longestWords is the most characters of a pattern or an enum that a comment quotes.
const longestWords = 80

// limitsOf says in a few sentences what a field's Go type does not:
//
//	It must have at most 8 items. Each item must be at least 1s and at most 1h.
func limitsOf(f *model.Field) string {
	var sentences []string
	say := func(subject string, t *model.Type) {
		if demands := demandsOf(t); demands != nil {
			sentences = append(sentences, subject+" must "+strings.Join(demands, ", and ")+".")
		}
	}
	say("It", f.Type)
	switch s := f.Type.Shape.(type) {
	case *model.List:
		say("Each item", s.Item)
	case *model.Map:
		say("Each key", s.Key)
		say("Each value", s.Value)
	}
	if f.Immutable {
		sentences = append(sentences, "It cannot be changed once it is set.")
	}
	return strings.Join(sentences, "\n")
}

// demandsOf leaves out what defines a type of the vocabulary, and the values of an enum that has constants.
func demandsOf(t *model.Type) (demands []string) {
	if t == nil || t.Constraints == nil { // in the outline of an omitted field
		return nil
	}
	c, known := t.Constraints, impliedBy(t)
	add := func(demand string, parts ...string) {
		if parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" }); len(parts) > 0 {
			demands = append(demands, fmt.Sprintf(demand, strings.Join(parts, " and ")))
		}
	}
	if enum := model.EnumText(t.Enum()); len(enum) <= longestWords && (!gotype.Named(t) || t.Narrowed()) {
		if len(t.Enum()) > 1 {
			enum = "one of " + enum
		}
		add("be %s", enum)
	}
	if t.Enum() == nil {
		add("be %s", boundWords(t, c.Min, known.Min, ">"), boundWords(t, c.Max, known.Max, "<"))
	}
	switch r := c.Range.(type) {
	case *model.ValueRange:
		add("be %s", r.Min.Words(">"), r.Max.Words("<"))
	case *model.VersionRange:
		add("be in the range %s", r.Text)
	}
	if c.MultipleOf != nil {
		add("be a multiple of %s", model.Decimal(c.MultipleOf))
	}
	if _, isText := t.Shape.(model.String); isText && c.Format != known.Format {
		add("have the format %s", c.Format)
	}
	if _, isBytes := t.Shape.(model.Bytes); isBytes {
		add("have %s in base64", countWords(c.Length, known.Length, "character", "characters"))
	} else {
		add("have %s", countWords(c.Length, known.Length, "character", "characters"))
	}
	add("have %s", countWords(c.Items, known.Items, "item", "items"), countWords(c.Properties, known.Properties, "entry", "entries"))
	for _, pattern := range c.Patterns {
		if !slices.Contains(known.Patterns, pattern) && !slices.Contains(c.Grammar, pattern) {
			add("match %s", patternWords(pattern))
		}
	}
	if list, isList := t.Shape.(*model.List); isList && list.ListType == model.ListSet {
		add("have %s", "no duplicates")
	} else if isList {
		add("have no two items with the same %s", slices.Clone(list.Keys)...)
	}
	return slices.Compact(demands)
}

// impliedBy returns the constraints that the Go type of t stands for. A port is a bare integer there.
func impliedBy(t *model.Type) *model.Constraints {
	_, isStruct := t.Shape.(*model.Struct)
	_, isInteger := t.Shape.(model.Integer)
	for def := t.Def; def != nil && !isStruct && !isInteger; def = def.Alias {
		if def.Package != nil && def.Package.Builtin && !def.Inline {
			return def.Type.Constraints
		}
	}
	return &model.Constraints{}
}

func patternWords(pattern string) string {
	if len(pattern) > longestWords || strings.Contains(pattern, "\n") {
		return "a pattern"
	}
	return "`" + pattern + "`"
}

// boundWords says nothing of a bound that is known, or that is the limit of the Go type.
func boundWords(t *model.Type, b, known *model.Bound, op string) string {
	if b == nil || known != nil && known.Text(op) == b.Text(op) {
		return ""
	}
	if s, isInteger := t.Shape.(model.Integer); isInteger && b.Value.Num().IsInt64() && !b.Exclusive {
		if least, most := gotype.IntegerRange(s.Go); b.Value.Num().Int64() == map[string]int64{">": least, "<": most}[op] {
			return ""
		}
	}
	return model.OrderWords(b.Op(op)) + " " + strings.TrimLeft(b.Text(op), "<=>")
}

func countWords(c, known model.Count, one, many string) string {
	own := func(n, known *int64) bool { return n != nil && (known == nil || *known != *n) }
	unit := func(n int64) string {
		if n == 1 {
			return "1 " + one
		}
		return fmt.Sprint(n, " ", many)
	}
	switch least, most := own(c.Min, known.Min) && *c.Min > 0, own(c.Max, known.Max); {
	case least && most && *c.Min == *c.Max:
		return "exactly " + unit(*c.Max)
	case least && most:
		return fmt.Sprint(*c.Min, " to ", unit(*c.Max))
	case least:
		return "at least " + unit(*c.Min)
	case most:
		return "at most " + unit(*c.Max)
	}
	return ""
}
