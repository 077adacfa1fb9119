package cuetext

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// object adds a struct, a map or raw JSON to t. It returns what of s is left to say.
func (p *printer) object(t *term, s Schema) Schema {
	extra := p.Extra(&s)
	switch {
	case s.AdditionalProperties != nil && s.AdditionalProperties.Schema != nil:
		return s
	case len(s.Properties)+len(extra.Embeds)+len(extra.Inner)+len(extra.Among) > 0:
		t.add(p.structure(s, extra))
		return Schema{Type: s.Type}
	case s.XPreserveUnknownFields != nil:
		t.add("{...}")
	default:
		t.add("{}")
	}
	s.XPreserveUnknownFields = nil
	return s
}

// structure prints
//
//	{
//		#Embedded
//		matchN(1, [{url!: _}, {service!: _}])
//		@cel("self.port != 22")
//
//		// The port to call.
//		port: int32 | *443
//		...
//	}
func (p *printer) structure(s Schema, extra Extra) string {
	var head []string
	for _, ref := range extra.Embeds {
		if !slices.ContainsFunc(extra.Among, func(inset Inset) bool { return inset.Embed == ref }) {
			head = append(head, p.reference(ref))
		}
	}
	head = slices.Concat(head, p.counts("struct", "Fields", s.MinProperties, s.MaxProperties), p.logic(&s, &s))
	var fields []string
	if !declares(&s, "") {
		fields = p.insets(extra, "")
	}
	for _, name := range fieldOrder(&s, extra.Order) {
		fields = append(append(fields, p.fields(&s, nil, []string{name})...), p.insets(extra, name)...)
	}
	if s.XPreserveUnknownFields != nil {
		fields = append(fields, "...")
	}
	s.XPreserveUnknownFields = nil
	s.Required = slices.DeleteFunc(slices.Clone(s.Required), func(name string) bool { return declares(&s, name) })
	var inner term
	marks(&inner, &s)
	head = slices.Concat(head, extra.Inner, inner.attributes)
	return "{\n" + paragraphs(strings.Join(head, "\n"), spaced(fields)) + "\n}"
}

func (p *printer) insets(extra Extra, after string) (lines []string) {
	for _, inset := range extra.Among {
		if inset.After == after && inset.Embed != "" {
			lines = append(lines, p.reference(inset.Embed))
		} else if inset.After == after {
			lines = append(lines, inset.Attribute)
		}
	}
	return lines
}

func declares(s *Schema, name string) bool {
	_, declared := s.Properties[name]
	return declared
}

func fieldOrder(s *Schema, first []string) []string {
	rank := func(name string) int {
		if i := slices.Index(first, name); i >= 0 {
			return i
		} else if slices.Contains(s.Required, name) {
			return len(first)
		}
		return len(first) + 1
	}
	return slices.SortedFunc(maps.Keys(s.Properties), func(a, b string) int { return cmp.Or(rank(a)-rank(b), strings.Compare(a, b)) })
}

func (p *printer) fields(s, outer *Schema, names []string) (fields []string) {
	for _, name := range names {
		child, text := s.Properties[name], label(name)
		if p.hidden[text] {
			text = Quote(name)
		}
		if slices.Contains(s.Required, name) {
			text += "!"
		} else if child.Default == nil || s.Type == "" {
			text += "?"
		}
		if s.XEmbeddedResource && name == "metadata" && child.XPreserveUnknownFields != nil {
			// To CUE all metadata is open.
			child.XPreserveUnknownFields = nil
			extra := p.Extra(&child)
			extra.Attributes = append(slices.Clip(extra.Attributes), `@verbatim({"x-kubernetes-preserve-unknown-fields": true})`)
			p.Attach(&child, extra)
		}
		var narrowed *Schema
		if outer != nil && declares(outer, name) {
			narrowed = p.resolve(new(outer.Properties[name]))
		} else if outer != nil && outer.AdditionalProperties != nil {
			narrowed = p.resolve(outer.AdditionalProperties.Schema)
		}
		if outer != nil && s.Type == "" && s.Ref == nil && outer.Properties[name].Nullable && child.Enum == nil && !IsEmpty(&child) {
			child.Nullable = true // the server shows a null to no keyword of a branch but enum
		}
		fields = append(fields, p.declaration(text, &child, narrowed))
	}
	return fields
}

// spaced sets apart the fields that take several lines.
func spaced(fields []string) string {
	var text strings.Builder
	for i, f := range fields {
		if i > 0 && strings.Contains(fields[i-1]+f, "\n") {
			text.WriteString("\n\n")
		} else if i > 0 {
			text.WriteString("\n")
		}
		text.WriteString(f)
	}
	return text.String()
}

// narrowedFields adds the values of a map, or what s says of the fields of outer: {port!: >=1024}.
// It returns what of s is left to say.
func (p *printer) narrowedFields(t *term, s Schema, outer *Schema) Schema {
	if values := s.AdditionalProperties; values != nil && values.Schema != nil {
		key := "string"
		if named := p.Extra(&s).Key; named != nil {
			key = p.element(named, nil)
		}
		t.add(fitted("{", []string{p.declaration("["+key+"]", values.Schema, nil)}, "}"))
	}
	if s.Type != "" && s.Ref == nil {
		return s
	}
	// A required field cannot be listed for nothing, nor lack in a closed struct.
	asKeys := slices.ContainsFunc(s.Required, func(name string) bool {
		return declares(&s, name) && IsEmpty(new(s.Properties[name])) ||
			outer != nil && !declares(outer, name) && p.Extra(outer).Embeds == nil
	})
	named := Schema{Properties: s.Properties}
	if !asKeys {
		named.Properties = map[string]Schema{}
		for _, name := range s.Required {
			named.Properties[name] = Schema{}
		}
		maps.Copy(named.Properties, s.Properties)
		named.Required, s.Required = s.Required, nil
	}
	fields := p.fields(&named, outer, fieldOrder(&named, slices.Concat(p.Extra(&s).Order, named.Required)))
	if line := oneLine("{", fields, "}"); fields != nil && fits(line) {
		t.add(line)
	} else if fields != nil {
		t.add("{\n" + spaced(fields) + "\n}")
	}
	return s
}

// withoutImplicit returns the schema of a kind without what api.#Resource says already.
func withoutImplicit(root Schema) Schema {
	root.Type, root.Properties = "object", maps.Clone(root.Properties)
	if root.Properties == nil {
		root.Properties = map[string]Schema{}
	}
	for name, kind := range map[string]string{"apiVersion": "string", "kind": "string", "metadata": "object"} {
		f := root.Properties[name]
		if f.Type = ""; IsStandardDoc(name, f.Description) {
			f.Description = ""
		}
		if delete(root.Properties, name); !IsEmpty(&f) || slices.Contains(root.Required, name) {
			if name != "metadata" {
				f.Type = kind
			}
			root.Properties[name] = f
		}
	}
	return root
}

// IsStandardDoc reports whether text is some release's description of apiVersion or kind, which
// apigen supplies by itself at the root of a kind.
func IsStandardDoc(field, text string) bool {
	const enough = 30
	standard := metav1.TypeMeta{}.SwaggerDoc()[field]
	return field != "" && len(standard) > enough && strings.HasPrefix(text, standard[:enough])
}
