package gosrc

import (
	"maps"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"apigen.dev/apigen/gen/internal/kube/structural"
	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/tool/importer/cuetext"
)

// An amendment is what a place has to say so that a binding gives the schema that controller-gen
// makes of the Go type.
type amendment struct {
	// The schema has the descriptions and rules that the binding lacks.
	schema
	// defaulted are the paths of the fields that have a default in the binding alone.
	defaulted []string
	// omitted are those of the fields of metadata that the CRD prunes.
	omitted []string
}

// amendmentOf returns nothing for a type that is no binding of Kubernetes'.
func (at site) amendmentOf(d *definition) (a amendment) {
	if at.home.bare || !d.home.bare {
		return a
	}
	ours := at.catalog.bindingOf(d)
	if ours == nil {
		return a
	}
	at.usesEnums = at.usesEnums || at.catalog.hasEnums(d)
	a.schema = at.lacking(&a, ours, at.flattened(d.obj), "")
	return a
}

// lacking returns what theirs says and ours does not, at any depth.
func (c *converter) lacking(a *amendment, ours *model.Type, theirs schema, path string) (out schema) {
	if ours.Default != "" && theirs.Default == nil && path != "" {
		a.defaulted = append(a.defaulted, path)
	}
	if !keepsText(theirs.Description, structural.Description(ours)) {
		out.Description = theirs.Description
	}
	out.XValidations = c.lackingRules(ours, theirs)
	if ours.Enum() == nil {
		out.Enum = theirs.Enum
	}
	switch s := ours.Shape.(type) {
	case *model.List:
		if item := c.lackingInElement(a, s.Item, itemsOf(&theirs), path); item != nil {
			out.Items = withItems(*item)
		}
	case *model.Map:
		if value := c.lackingInElement(a, s.Value, valuesOf(&theirs), path); value != nil {
			out.AdditionalProperties = withValues(*value)
		}
	case *model.Struct:
		if isObjectMeta(&theirs) {
			for i := 0; c.bareMetadata && i < len(s.Fields); i++ {
				a.omitted = append(a.omitted, strings.TrimPrefix(path+"."+s.Fields[i].Name, "."))
			}
			break // controller-gen has none of this
		}
		for _, f := range s.Fields {
			if field, has := theirs.Properties[f.Name]; has {
				setField(&out, f.Name, c.lacking(a, f.Type, field, strings.TrimPrefix(path+"."+f.Name, ".")))
			}
		}
	}
	return out
}

func (c *converter) lackingInElement(a *amendment, ours *model.Type, theirs *schema, path string) *schema {
	if theirs == nil {
		return nil
	}
	if out := c.lacking(a, ours, *theirs, path); !cuetext.IsEmpty(&out) {
		return &out
	}
	return nil
}

func (c *converter) lackingRules(ours *model.Type, theirs schema) (rules apiextensionsv1.ValidationRules) {
	for _, r := range theirs.XValidations {
		if !c.options.NoUpstreamRules && !slices.ContainsFunc(ours.Constraints.Rules, func(have *model.Rule) bool { return have.Expr == r.Rule }) {
			rules, c.restatesRules = append(rules, r), true
		}
	}
	return rules
}

func setField(s *schema, name string, field schema) {
	if cuetext.IsEmpty(&field) {
		return
	}
	if s.Properties == nil {
		s.Properties = map[string]schema{}
	}
	s.Properties[name] = field
}

// keepsText allows a description to gain text, and to be wrapped anew.
func keepsText(was, now string) bool {
	return strings.Contains(strings.Join(strings.Fields(now), " "), strings.Join(strings.Fields(was), " "))
}

// attributes returns those that go with the reference to the binding.
func (a amendment) attributes() (attributes []string) {
	if a.defaulted != nil {
		attributes = []string{"@noDefault(" + strings.Join(a.defaulted, ", ") + ")"}
	}
	if a.omitted != nil {
		attributes = append(attributes, "@omit("+strings.Join(a.omitted, ", ")+")")
	}
	return attributes
}

// narrow adds the amendment to a reference, whose own markers win.
func (a amendment) narrow(s *spelling) {
	overlay(&s.schema, a.schema)
	s.extra.Attributes = append(s.extra.Attributes, a.attributes()...)
}

// embedIn adds the amendment to a struct that embeds the binding.
func (a amendment) embedIn(s *spelling) {
	a.Description = ""
	overlay(&s.schema, a.schema)
	s.extra.Inner = append(s.extra.Inner, a.attributes()...)
}

func overlay(s *schema, more schema) {
	if s.Description == "" {
		s.Description = more.Description
	}
	s.XValidations = slices.Concat(more.XValidations, s.XValidations)
	if s.Enum == nil {
		s.Enum = more.Enum
	}
	if s.Items == nil {
		s.Items = more.Items
	}
	if s.AdditionalProperties == nil {
		s.AdditionalProperties = more.AdditionalProperties
	}
	if more.Properties != nil {
		own := s.Properties
		s.Properties = maps.Clone(more.Properties)
		maps.Copy(s.Properties, own)
	}
}
