package cuetext

import (
	"slices"
	"strconv"
	"strings"

	"apigen.dev/apigen/gen/internal/load/respell"
	"apigen.dev/apigen/gen/internal/load/source"
	"apigen.dev/apigen/gen/internal/model"
)

// A term is a type as CUE spells it, with the attributes that go with it.
type term struct {
	// parts are joined by "&". Each of choices is one part more, with "|" inside it.
	parts, choices []string
	// others are the alternatives to all that: null and the default.
	others     []string
	attributes []string
}

func (t *term) add(part string) { t.parts = append(t.parts, part) }

func (t *term) attribute(name string, args ...string) {
	t.attributes = append(t.attributes, "@"+name+"("+strings.Join(args, ", ")+")")
}

func (t *term) expr() string {
	parts := slices.Clone(t.parts)
	for _, choice := range t.choices {
		if len(t.parts)+len(t.choices) > 1 && strings.Contains(choice, " |") {
			// The comment on the first value needs a line of its own.
			if strings.HasPrefix(choice, "\n//") {
				choice = "(" + choice + ")"
			} else {
				choice = "(" + strings.TrimSpace(choice) + ")"
			}
		}
		parts = append(parts, choice)
	}
	if parts == nil {
		parts = []string{"_"}
	}
	return strings.Join(append([]string{strings.Join(parts, " & ")}, t.others...), " | ")
}

// enclosed spells the term where no label takes its attributes: {string, @format(uri)}.
func (t *term) enclosed() string {
	expr := strings.TrimSpace(t.expr())
	if t.attributes == nil {
		return expr
	}
	return fitted("{", append([]string{expr}, t.attributes...), "}")
}

// definition prints
//
//	// Hostname is a DNS name.
//	#Hostname: strings.MaxRunes(253) @format(hostname)
func (p *printer) definition(d Def) string {
	if !d.Kind {
		return p.declaration("#"+d.Name, &d.Schema, nil)
	}
	root := withoutImplicit(d.Schema)
	extra := p.Extra(&root)
	extra.Embeds = append([]string{*Ref(Vocabulary, "Resource")}, extra.Embeds...)
	extra.Order = append([]string{"apiVersion", "kind", "metadata"}, extra.Order...)
	if len(extra.Order) == 3 {
		extra.Order = append(extra.Order, "spec")
	}
	p.Attach(&root, extra)
	return p.declaration("#"+d.Name, &root, nil)
}

// declaration prints a field or definition with its doc. outer is the schema that s narrows, if known.
func (p *printer) declaration(label string, s, outer *Schema) string {
	t := p.value(s, outer)
	doc := comment(s.Description)
	if !isPlain(s.Description) {
		doc = ""
		t.attribute("doc", Quote(s.Description))
	} else if source.Description(s.Description) != strings.Trim(s.Description, "\n") { // a comment would hide a part
		doc = ""
		t.attribute("doc", Block(s.Description))
	}
	text := t.expr()
	if line := strings.Join(t.attributes, " "); len(t.attributes) > 1 && !fits(line) || strings.Contains(line, "\n") {
		text, t.attributes = stacked("{", append([]string{strings.TrimSpace(text)}, t.attributes...), "}"), nil
	}
	attributes := slices.Concat(t.attributes, p.Extra(s).Attributes)
	if inner, isMap := strings.CutPrefix(text, "{[string]: "); isMap && attributes == nil && fits(text) && !strings.ContainsAny(inner, "{@") && strings.HasSuffix(inner, "}") {
		text = text[1 : len(text)-1]
	}
	return strings.TrimPrefix(doc+"\n", "\n") + label + ": " + strings.Join(append([]string{text}, attributes...), " ")
}

// element prints the items of a list, or a branch.
func (p *printer) element(s, outer *Schema) string {
	t := p.value(s, outer)
	if s.Description != "" {
		t.attribute("doc", Block(s.Description))
	}
	t.attributes = append(t.attributes, p.Extra(s).Attributes...)
	return t.enclosed()
}

// value spells all of s but its description and its extra attributes.
func (p *printer) value(s, outer *Schema) *term {
	t := &term{}
	switch {
	case s.Ref != nil:
		t.add(p.reference(*s.Ref))
		outer = p.resolve(s)
	case s.Type != "" || s.XIntOrString || s.XPreserveUnknownFields != nil:
		if name := respell.TypeOf(s); p.RawUntyped && s.Type == "" && (name == "object" || name == "array") {
			defer t.attribute("go", `type="k8s.io/apimachinery/pkg/runtime".RawExtension`)
		}
		s = new(*s)
		if keywords := takeVerbatim(s); keywords != "" {
			defer t.attribute("verbatim", keywords)
		}
		outer = s
	}
	rest := p.base(t, *s)
	p.keywords(t, &rest, outer)
	if s.Nullable && (rest.Enum != nil || outer != nil && outer.Enum != nil) {
		t.attribute("nullable") // "| null" would move the enum, so that null passes
	} else if s.Nullable {
		t.others = append(t.others, "null")
	}
	marked := isLiteralEnum(&rest) && markable(t, &rest)
	if s.Default != nil && !marked {
		t.others = append(t.others, "*"+constant(model.Value(s.Default.Raw).Unstructured(), fitted))
	}
	if isLiteralEnum(&rest) {
		t.choices = append(t.choices, p.enum(&rest, marked))
	}
	notes(t, s)
	if s.Type != "object" {
		t.attributes = append(t.attributes, p.Extra(s).Inner...)
	}
	return t
}

// resolve follows references to the package's own definitions. It returns nil for any other.
func (p *printer) resolve(s *Schema) *Schema {
	for hops := 0; s != nil && s.Ref != nil && hops <= len(p.defs); hops++ {
		s = p.defs[*s.Ref]
	}
	return s
}

func notes(t *term, s *Schema) {
	if s.Title != "" {
		t.attribute("title", Quote(s.Title))
	}
	if s.Example != nil {
		t.attribute("example", Literal(s.Example.Raw))
	}
	if docs := s.ExternalDocs; docs != nil && docs.Description != "" {
		t.attribute("externalDocs", Quote(docs.URL), Quote(docs.Description))
	} else if docs != nil {
		t.attribute("externalDocs", Quote(docs.URL))
	}
}

// marks adds the keywords that are spelt as attributes.
func marks(t *term, s *Schema) {
	if s.Format != "" {
		t.attribute("format", Word(s.Format))
	}
	if s.Enum != nil && !isLiteralEnum(s) {
		var values []string
		for _, v := range s.Enum {
			values = append(values, Literal(rawValue(v.Raw)))
		}
		t.attribute("enum", values...)
	}
	if s.XEmbeddedResource {
		t.attribute("embeddedResource")
	}
	if s.XPreserveUnknownFields != nil {
		t.attribute("preserveUnknownFields")
	}
	if s.XListType != nil {
		t.attribute("listType", words(append([]string{*s.XListType}, s.XListMapKeys...))...)
	}
	if s.XMapType != nil {
		t.attribute("mapType", Word(*s.XMapType))
	}
	if len(s.Required) > 0 {
		t.attribute("required", words(s.Required)...)
	}
	rules(t, s)
}

func words(texts []string) (spelt []string) {
	for _, text := range texts {
		spelt = append(spelt, Word(text))
	}
	return spelt
}

func rules(t *term, s *Schema) {
	for _, r := range s.XValidations {
		args := []string{Block(r.Rule)}
		option := func(name, text string, spell func(string) string) {
			if text != "" {
				args = append(args, name+"="+spell(text))
			}
		}
		option("message", r.Message, Quote)
		option("messageExpression", r.MessageExpression, Block)
		if r.Reason != nil {
			option("reason", string(*r.Reason), Quote)
		}
		option("fieldPath", r.FieldPath, Quote)
		if r.OptionalOldSelf != nil {
			args = append(args, "optionalOldSelf="+strconv.FormatBool(*r.OptionalOldSelf))
		}
		t.attribute("cel", args...)
	}
}
