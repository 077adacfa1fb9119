package cuetext

import (
	"cmp"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"apigen.dev/apigen/gen/internal/model"
)

// base adds the type of s to t. It returns s without the keywords that this has said.
func (p *printer) base(t *term, s Schema) Schema {
	switch {
	case s.Ref != nil:
	case s.XIntOrString:
		return p.intOrString(t, s)
	case s.Type == "object":
		return p.object(t, s)
	case s.Type == "string":
		return p.text(t, s)
	case s.Type == "integer":
		return integer(t, s)
	case s.Type == "number" && s.Format == "double":
		t.add("float64")
		s.Format = ""
	case s.Type == "number":
		t.add("number")
	case s.Type == "boolean" && !isLiteralEnum(&s):
		t.add("bool")
	case s.Type == "" && s.XPreserveUnknownFields != nil:
		s.Type, s.XPreserveUnknownFields = "any", nil
	}
	return s
}

func (p *printer) text(t *term, s Schema) Schema {
	plain := Schema{Pattern: s.Pattern, Enum: s.Enum, Default: s.Default, AllOf: s.AllOf, AnyOf: s.AnyOf, OneOf: s.OneOf, Not: s.Not}
	switch {
	case IsTime(&s):
		t.add(p.builtin(Vocabulary, "#Time"))
		s.Format, s.Pattern = "", ""
	case s.Format == "byte" && IsEmpty(&plain): // CUE would match the decoded bytes
		t.add("bytes")
		var limits []string
		if s.MinLength != nil {
			limits = append(limits, fmt.Sprint("min=", *s.MinLength))
		}
		if s.MaxLength != nil {
			limits = append(limits, fmt.Sprint("max=", *s.MaxLength))
		}
		if limits != nil {
			t.attribute("length", limits...)
		}
		s.Format, s.MinLength, s.MaxLength = "", nil, nil
	case !isLiteralEnum(&s):
		t.add("string")
	}
	return s
}

func integer(t *term, s Schema) Schema {
	switch {
	case s.Format == "int64" || s.Format == "int32" && within32(&s):
		t.add(s.Format)
		if s.Format == "int32" {
			s = Without32(s)
		}
		s.Format = ""
	case !isLiteralEnum(&s):
		t.add("int")
	}
	return s
}

// within32 reports whether every number that s names fits an int32.
func within32(s *Schema) bool {
	if s.Not != nil && IsEmpty(s.Not) {
		return false // its numbers are in @verbatim, and a cluster that ignores the format may have stored any
	}
	numbers := []*float64{s.Minimum, s.Maximum}
	values := s.Enum
	if s.Default != nil {
		values = append(slices.Clip(values), *s.Default)
	}
	for _, v := range values {
		if n, err := strconv.ParseFloat(string(v.Raw), 64); err == nil {
			numbers = append(numbers, &n)
		}
	}
	return !slices.ContainsFunc(numbers, func(n *float64) bool { return n != nil && (*n < math.MinInt32 || *n > math.MaxInt32) })
}

// Without32 returns s without bounds that are just the limits of an int32.
func Without32(s Schema) Schema {
	if s.Minimum != nil && *s.Minimum == math.MinInt32 && !s.ExclusiveMinimum {
		s.Minimum = nil
	}
	if s.Maximum != nil && *s.Maximum == math.MaxInt32 && !s.ExclusiveMaximum {
		s.Maximum = nil
	}
	return s
}

func (p *printer) intOrString(t *term, s Schema) Schema {
	s, spelt := WithoutTypes(s)
	if IsQuantity(&s) {
		t.add(p.builtin(Vocabulary, "#Quantity"))
		if s.Pattern == Pattern("#Quantity") && s.MaxLength != nil && *s.MaxLength == 64 {
			s.MaxLength = nil
		}
		s.Pattern = ""
		return s
	}
	if !spelt {
		t.attribute("bareIntOrString")
	}
	s = Without32(s)
	switch numbers, texts := p.numberKeywords(&s), p.textKeywords(&s); {
	case numbers != nil || texts != nil:
		t.choices = append(t.choices, sides("int32", numbers, texts))
		s.Minimum, s.Maximum, s.MultipleOf, s.MinLength, s.MaxLength, s.Pattern = nil, nil, nil, nil, nil, ""
	case !isLiteralEnum(&s):
		t.add(p.builtin(Vocabulary, "#IntOrString"))
	}
	return s
}

// sides spells keywords that each apply to one side of an integer or string.
func sides(integer string, numbers, texts []string) string {
	return strings.Join(append([]string{integer}, numbers...), " & ") + " | " + strings.Join(append([]string{"string"}, texts...), " & ")
}

// keywords adds what narrows a type, but for an enum of literals.
func (p *printer) keywords(t *term, s, outer *Schema) {
	if outer != nil && outer.Type == "" && !outer.XIntOrString && s.Type == "" && s.Ref == nil && p.anyType(t, s, outer) {
		return
	}
	numbers, texts := p.numberKeywords(s), p.textKeywords(s)
	if either := s.XIntOrString || outer != nil && outer.XIntOrString; numbers != nil && texts != nil || either && len(numbers)+len(texts) > 0 {
		t.choices = append(t.choices, sides("int", numbers, texts))
	} else {
		t.parts = slices.Concat(t.parts, numbers, texts)
	}
	if s.Items != nil && s.Items.Schema != nil {
		t.add(p.list(s.Items.Schema, outer))
	} else if s.Type == "array" && s.Ref == nil {
		t.add("[...]")
	}
	rest := p.narrowedFields(t, *s, outer)
	t.parts = slices.Concat(t.parts, p.counts("list", "Items", s.MinItems, s.MaxItems),
		p.counts("struct", "Fields", s.MinProperties, s.MaxProperties), p.logic(s, outer))
	marks(t, &rest)
}

// anyType spells a branch on JSON that has no type. There each keyword passes the values of the types
// that it does not speak of, which CUE has to be told. It reports false if s has no such keyword.
func (p *printer) anyType(t *term, s, outer *Schema) bool {
	numbers, texts := p.numberKeywords(s), p.textKeywords(s)
	lists, objects := p.counts("list", "Items", s.MinItems, s.MaxItems), p.counts("struct", "Fields", s.MinProperties, s.MaxProperties)
	if s.Items != nil && s.Items.Schema != nil {
		lists = append(lists, p.list(s.Items.Schema, outer))
	}
	var fields term
	rest := p.narrowedFields(&fields, *s, outer)
	if objects = append(objects, fields.parts...); len(numbers)+len(texts)+len(lists)+len(objects) == 0 {
		return false
	}
	side := func(whole string, parts []string) string { return cmp.Or(strings.Join(parts, " & "), whole) }
	t.choices = append(t.choices, strings.Join([]string{"bool", side("number", numbers), side("string", texts), side("[...]", lists), side("{...}", objects)}, " | "))
	t.parts = append(t.parts, p.logic(s, outer)...)
	marks(t, &rest)
	return true
}

func (p *printer) list(item, outer *Schema) string {
	var outerItem *Schema
	if outer != nil && outer.Items != nil {
		outerItem = p.resolve(outer.Items.Schema)
	}
	text := p.element(item, outerItem)
	if !strings.HasPrefix(text, "{") && strings.Contains(text, " |") {
		text = "(" + text + ")"
	}
	return "[..." + text + "]"
}

func (p *printer) numberKeywords(s *Schema) (parts []string) {
	bound := func(op string, n *float64, exclusive bool) {
		if n == nil {
			return
		}
		if !exclusive {
			op += "="
		}
		if text := op + number(*n); strings.HasPrefix(text, "<-") {
			parts = append(parts, "<("+number(*n)+")") // "<-" is a token
		} else {
			parts = append(parts, text)
		}
	}
	bound(">", s.Minimum, s.ExclusiveMinimum)
	bound("<", s.Maximum, s.ExclusiveMaximum)
	if s.MultipleOf != nil {
		parts = append(parts, p.builtin("math", "MultipleOf("+number(*s.MultipleOf)+")"))
	}
	return parts
}

func (p *printer) textKeywords(s *Schema) []string {
	parts := p.counts("strings", "Runes", s.MinLength, s.MaxLength)
	if s.Pattern != "" {
		parts = append(parts, "=~"+Quote(s.Pattern))
	}
	return parts
}

func (p *printer) counts(pkg, unit string, least, most *int64) (parts []string) {
	if least != nil {
		parts = append(parts, p.builtin(pkg, fmt.Sprintf("Min%s(%d)", unit, *least)))
	}
	if most != nil {
		parts = append(parts, p.builtin(pkg, fmt.Sprintf("Max%s(%d)", unit, *most)))
	}
	return parts
}

// logic prints allOf, anyOf, oneOf and not, each as
//
//	matchN(1, [{url!: _}, {service!: _}])
func (p *printer) logic(s, outer *Schema) (parts []string) {
	match := func(count string, branches []Schema) {
		var texts []string
		for i := range branches {
			texts = append(texts, p.element(&branches[i], outer))
		}
		if texts != nil {
			parts = append(parts, fitted("matchN("+count+", [", texts, "])"))
		}
	}
	if len(s.AllOf) == 1 {
		match(">=1 & <=1", s.AllOf) // a plain 1 is oneOf
	} else {
		match(strconv.Itoa(len(s.AllOf)), s.AllOf)
	}
	match(">=1", s.AnyOf)
	match(choice(s.OneOf))
	switch not := s.Not; {
	case not == nil:
	case len(not.AnyOf) > 1 && reflect.DeepEqual(*not, Schema{AnyOf: not.AnyOf}):
		match("0", not.AnyOf)
	case outer != nil && outer.Type == "string" && outer.Format != "byte" && s.Enum == nil && negation(not) != nil:
		parts = append(parts, negation(not)...)
	default:
		match("0", []Schema{*not})
	}
	return parts
}

// choice returns the arguments of the matchN for a oneOf. One whose first or last branch is "none of
// the others" asks for at most one of those.
func choice(oneOf []Schema) (count string, branches []Schema) {
	excludes := func(none Schema, others []Schema) bool {
		return reflect.DeepEqual(none, Schema{Not: &Schema{AnyOf: others}})
	}
	switch last := len(oneOf) - 1; {
	case last < 2:
	case excludes(oneOf[0], oneOf[1:]):
		return "0 | 1", oneOf[1:]
	case excludes(oneOf[last], oneOf[:last]):
		return "<=1", oneOf[:last]
	}
	return "1", oneOf
}

// negation spells the opposite of a pattern or of a few strings with an operator, or returns nil.
func negation(s *Schema) (parts []string) {
	if s.Pattern != "" && reflect.DeepEqual(*s, Schema{Pattern: s.Pattern}) {
		return []string{"!~" + Quote(s.Pattern)}
	}
	// !="" would come back as a minLength.
	unfit := func(v apiextensionsv1.JSON) bool { text, _ := model.Value(v.Raw).Text(); return text == "" }
	if !reflect.DeepEqual(*s, Schema{Enum: s.Enum}) || slices.ContainsFunc(s.Enum, unfit) {
		return nil
	}
	for _, v := range s.Enum {
		parts = append(parts, "!="+Literal(v.Raw))
	}
	return parts
}
