package structural

import (
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"apigen.dev/apigen/gen/internal/model"
)

// Node returns t's own keywords and description, without its children and rules. It includes
// "required", and marks a resource as embedded, which the root of a kind is not.
func Node(t *model.Type) apiextensionsv1.JSONSchemaProps { return printer{}.node(t) }

// WordedNode is Node for a judge that words its own errors: the first branch of each logic has
// Logic.Demand as its title.
func WordedNode(t *model.Type) apiextensionsv1.JSONSchemaProps { return printer{worded: true}.node(t) }

func (pr printer) node(t *model.Type) props {
	p := pr.keywords(t.Constraints)
	p.Nullable = t.Nullable
	p.Default = rawJSON(t.Default)
	p.Description, p.Title, p.Example = Description(t), t.Title, rawJSON(t.Example)
	if t.DocsURL != "" || t.DocsText != "" {
		p.ExternalDocs = &apiextensionsv1.ExternalDocumentation{URL: t.DocsURL, Description: t.DocsText}
	}
	addShape(&p, t.Shape)
	if p.Type == "integer" || p.XIntOrString {
		dropInexactBounds(&p, t.Constraints)
	}
	return p
}

// Description returns t's doc, the meanings of its documented enum values, and its deprecation:
//
//	Policy says what happens while a run is under way.
//
//	- `Allow`: Runs go side by side.
//	- `Forbid`: The new run is skipped.
//
//	Deprecated: use concurrency.
func Description(t *model.Type) string {
	paragraphs := []string{t.Doc, enumMeanings(t.Enum())}
	if notice := "Deprecated: " + t.Deprecated; t.Deprecated != "" && !strings.Contains(t.Doc, notice) {
		paragraphs = append(paragraphs, notice)
	}
	return strings.Join(slices.DeleteFunc(paragraphs, func(text string) bool { return text == "" }), "\n\n")
}

func enumMeanings(enum []model.EnumValue) string {
	var lines []string
	for _, e := range enum {
		if e.Doc == "" {
			continue
		}
		name, _ := e.Value.Text()
		if name == "" {
			name = string(e.Value)
		}
		lines = append(lines, "- `"+name+"`: "+strings.ReplaceAll(e.Doc, "\n", "\n  "))
	}
	return strings.Join(lines, "\n")
}

func addShape(p *props, shape model.Shape) {
	switch s := shape.(type) {
	case model.Bool:
		p.Type = "boolean"
	case model.Integer:
		p.Type = "integer"
	case model.Number:
		p.Type = "number"
	case model.String, model.Bytes, model.Time:
		p.Type = "string"
	case model.Quantity:
		addIntOrString(p, false)
	case model.IntOrString:
		addIntOrString(p, s.Bare)
	case model.Any:
		if s.Object || s.Resource {
			p.Type = "object"
		}
		p.XPreserveUnknownFields, p.XEmbeddedResource, p.XMapType = new(true), s.Resource, unlessEmpty(s.MapType)
	case *model.List:
		p.Type = "array"
		p.XPreserveUnknownFields, p.XListType, p.XListMapKeys = ifSet(s.Open), unlessEmpty(s.ListType), s.Keys
	case *model.Map:
		p.Type = "object"
		p.XPreserveUnknownFields, p.XMapType = ifSet(s.Open), unlessEmpty(s.MapType)
	case *model.Struct:
		p.Type = "object"
		p.XPreserveUnknownFields, p.XEmbeddedResource, p.XMapType = ifSet(s.Open), s.Resource, unlessEmpty(s.MapType)
		p.Required = required(s, p.Required)
	}
}

// addIntOrString spells the two types out. The server allows that only as the whole of anyOf, or
// of the anyOf in the first entry of allOf.
func addIntOrString(p *props, bare bool) {
	p.XIntOrString = true
	if bare {
		return
	}
	types := []props{{Type: "integer"}, {Type: "string"}}
	if p.AnyOf == nil {
		p.AnyOf = types
	} else {
		p.AllOf = slices.Insert(p.AllOf, 0, props{AnyOf: types})
	}
}

// required adds the struct's required fields to the undeclared names that its constraints have.
func required(s *model.Struct, names []string) []string {
	for _, f := range s.Fields {
		if f.Required {
			names = append(names, f.Name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// dropInexactBounds removes the bounds that a float64 would move. Each has a rule in its place.
func dropInexactBounds(p *props, c *model.Constraints) {
	if c.Min != nil && !c.Min.Exact() {
		p.Minimum, p.ExclusiveMinimum = nil, false
	}
	if c.Max != nil && !c.Max.Exact() {
		p.Maximum, p.ExclusiveMaximum = nil, false
	}
}

func rawJSON(v model.Value) *apiextensionsv1.JSON {
	if v == "" {
		return nil
	}
	return &apiextensionsv1.JSON{Raw: []byte(v)}
}

func ifSet(flag bool) *bool {
	if !flag {
		return nil
	}
	return &flag
}

func unlessEmpty[T ~string](text T) *string {
	if text == "" {
		return nil
	}
	return new(string(text))
}
