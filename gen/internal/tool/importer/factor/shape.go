package factor

import (
	"fmt"
	"maps"
	"slices"

	"apigen.dev/apigen/gen/internal/tool/importer/cuetext"
)

type schema = cuetext.Schema

// A node is a shape in one place.
type node struct {
	// facets are the keywords that a field can add to a named type.
	facets schema
	*shape
}

// A shape is a schema without its facets. Equal shapes are one pointer.
type shape struct {
	// own lacks the children.
	own         schema
	fields      map[string]node
	item, value *node
	// inline marks a resource's metadata, whose Go type is fixed.
	inline bool

	id int
	// outline is equal for shapes that differ only in the descriptions inside them.
	outline int
	// described counts those descriptions.
	described int

	uses []use
	// base is the shape that this one only rewords.
	base *shape
	// twin is the shape that this one is a copy of, with all descriptions removed.
	twin *shape
	kind string
	name string
}

// A use is a field whose value, or whose items, have a shape.
type use struct {
	facets  *schema
	parent  *shape
	field   string
	element bool
	// trimmed marks a use through an undocumented twin.
	trimmed bool
	// kind is the first kind that leads here.
	kind string
}

func (s *shape) fieldNames() []string { return slices.Sorted(maps.Keys(s.fields)) }

func (s *shape) isStruct() bool { return len(s.fields) > 0 && !s.inline }

// children calls visit for the items, the values and each field, whose name it passes.
func (s *shape) children(visit func(field string, element bool, n node)) {
	for _, n := range []*node{s.item, s.value} {
		if n != nil {
			visit("", true, *n)
		}
	}
	for _, name := range s.fieldNames() {
		visit(name, false, s.fields[name])
	}
}

// A table holds each shape once.
type table struct {
	shapes   map[string]*shape
	outlines map[string]int
}

// intern returns the node of s. kind is set at the root, and inline for a resource's metadata.
func (t *table) intern(s schema, kind string, inline bool) node {
	sh := &shape{own: s, kind: kind, inline: inline}
	facets := takeFacets(&sh.own)
	if s.Type == "object" && len(s.Properties) > 0 {
		if kind == "" && !inline && failsVet(&s) {
			facets.OneOf, sh.own.OneOf = s.OneOf, nil
		}
		sh.fields, sh.own.Properties = map[string]node{}, nil
		for name, child := range s.Properties {
			sh.fields[name] = t.intern(child, "", name == "metadata" && (kind != "" || s.XEmbeddedResource))
		}
	}
	if s.Type == "array" && s.Items != nil && s.Items.Schema != nil {
		sh.item, sh.own.Items = new(t.intern(*s.Items.Schema, "", false)), nil
	}
	if s.Type == "object" && s.AdditionalProperties != nil && s.AdditionalProperties.Schema != nil {
		sh.value, sh.own.AdditionalProperties = new(t.intern(*s.AdditionalProperties.Schema, "", false)), nil
	}
	return node{facets, t.canonical(sh)}
}

// failsVet reports whether the oneOf of a struct has to stand where the struct is used. "cue vet" holds
// a definition that requires a field against its matchN, as if it were data, and then finds that all
// branches match which require nothing.
func failsVet(s *schema) bool {
	defaulted := func(name string) bool { return s.Properties[name].Default != nil }
	matching := 0
	for _, branch := range s.OneOf {
		if len(branch.Required) == 0 && branch.Not == nil && !slices.ContainsFunc(slices.Collect(maps.Keys(branch.Properties)), defaulted) {
			matching++
		}
	}
	return matching > 1 && (len(s.Required) > 0 || slices.ContainsFunc(slices.Collect(maps.Keys(s.Properties)), defaulted))
}

func (t *table) canonical(sh *shape) *shape {
	outline := fmt.Appendf(nil, "%q %t %q", sh.kind, sh.inline, encode(&sh.own))
	var wording []byte
	sh.children(func(field string, _ bool, n node) {
		wording = fmt.Appendf(wording, " %d %d:%s", n.id, len(n.facets.Description), n.facets.Description)
		if sh.described += n.described; n.facets.Description != "" {
			sh.described++
		}
		n.facets.Description = ""
		outline = fmt.Appendf(outline, " %q %d %q", field, n.outline, encode(&n.facets))
	})
	key := string(outline) + string(wording)
	if t.shapes[key] == nil {
		if t.outlines[string(outline)] == 0 {
			t.outlines[string(outline)] = len(t.outlines) + 1
		}
		sh.id, sh.outline = len(t.shapes), t.outlines[string(outline)]
		t.shapes[key] = sh
	}
	return t.shapes[key]
}

// encode gives equal bytes for equal schemas, and is much quicker than JSON.
func encode(s *schema) []byte {
	data, _ := s.Marshal() // it fails for no schema
	return data
}

func takeFacets(s *schema) (facets schema) {
	swapFacets(s, &facets)
	return facets
}

func swapFacets(a, b *schema) {
	a.Description, b.Description = b.Description, a.Description
	a.Title, b.Title = b.Title, a.Title
	a.Example, b.Example = b.Example, a.Example
	a.ExternalDocs, b.ExternalDocs = b.ExternalDocs, a.ExternalDocs
	a.Default, b.Default = b.Default, a.Default
	a.Nullable, b.Nullable = b.Nullable, a.Nullable
	a.XValidations, b.XValidations = b.XValidations, a.XValidations
	a.XMapType, b.XMapType = b.XMapType, a.XMapType
}
