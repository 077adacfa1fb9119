package jsonschema

import (
	"slices"
	"strings"

	"apigen.dev/apigen/gen/internal/emit/apischema"
	"apigen.dev/apigen/gen/internal/kube/structural"
	"apigen.dev/apigen/gen/internal/model"
)

type schema = apischema.Schema

// A printer writes schemas:
//
//	"policy": {
//	  "description": "What happens when runs overlap. …",
//	  "type": ["string", "null"],
//	  "default": "Forbid",
//	  "enum": ["Allow", "Forbid", null],
//	  "enumDescriptions": ["Runs go side by side.", "The new run is skipped.", ""]
//	}
type printer struct {
	*apischema.Translator
	types       *apischema.Types
	names       apischema.Scope
	definitions map[model.Identity]*definition
}

// A definition is the schema of a struct. It admits null, which a place refuses if it must.
type definition struct {
	name string
	uses []*definition
	text []byte
}

// definitionDepth is where definitions stand in a file.
const definitionDepth = 2

func (d *definition) ref() *schema { return &schema{Ref: "#/definitions/" + d.name} }

func newPrinter() *printer {
	return &printer{apischema.NewTranslator(apischema.Draft7), apischema.NewTypes(), apischema.Scope{}, map[model.Identity]*definition{}}
}

func (p *printer) root(k *model.Kind) (*definition, *schema) {
	t := apischema.Root(k)
	d := &definition{name: p.names.Claim(apischema.Name(k.Def))}
	s := p.schema(d, t, false)
	addNotes(s, t)
	if s.Title == "" {
		s.Title = k.Resource.Kind
	}
	d.text = apischema.Marshal(s, definitionDepth)
	return d, s
}

// use returns the schema at one place in a definition.
func (p *printer) use(in *definition, t *model.Type, nullable bool) (s *schema) {
	t = p.types.Resolve(t)
	nullable = nullable || apischema.Nullable(t)
	if _, isStruct := t.Shape.(*model.Struct); isStruct {
		d := p.define(t)
		in.uses = append(in.uses, d)
		s = &schema{AllOf: []*schema{d.ref()}} // draft 7 ignores what stands beside a "$ref"
		if !nullable {
			s.Type = apischema.TypeNames{"object"}
		}
	} else {
		s = p.schema(in, t, nullable)
	}
	addNotes(s, t)
	return s
}

func (p *printer) define(t *model.Type) *definition {
	d := p.definitions[t.Identity()]
	if d == nil {
		name := apischema.Name(t.Def)
		if t.Narrowed() {
			name += "Narrowed"
		}
		d = &definition{name: p.names.Claim(name)}
		p.definitions[t.Identity()] = d
		s := p.schema(d, t, true)
		s.Description, s.Title, s.Default = "", "", ""
		d.text = apischema.Marshal(s, definitionDepth)
	}
	return d
}

func (p *printer) schema(in *definition, t *model.Type, nullable bool) *schema {
	s, checks := p.Node(t)
	switch shape := t.Shape.(type) {
	case model.IntOrString, model.Quantity:
		s.Type = apischema.TypeNames{"integer", "string"}
	case *model.List:
		// The server puts the default in place of a null.
		s.Items = p.use(in, shape.Item, shape.Item.Default != "")
	case *model.Map:
		s.AdditionalProperties = &apischema.Others{Schema: p.use(in, shape.Value, true)}
		p.addKeys(s, in, shape.Key)
	case *model.Struct:
		s.Properties = make(map[string]*schema, len(shape.Fields))
		for _, f := range shape.Fields {
			s.Properties[f.Name] = p.use(in, f.Type, !apischema.Required(f))
		}
		s.AdditionalProperties = &apischema.Others{Allowed: shape.Open}
	}
	addChecks(s, checks, nullable)
	if nullable {
		allowNull(s)
	}
	describeValues(s, t.Constraints.Enum)
	return s
}

func (p *printer) addKeys(s *schema, in *definition, key *model.Type) {
	names := p.schema(in, key, false)
	if names.Pattern != "" || names.Enum != nil || names.AllOf != nil || names.MinLength != nil || names.MaxLength != nil {
		s.PropertyNames = names
	}
}

func addChecks(s *schema, checks []apischema.Check, nullable bool) {
	var all []*schema
	for _, check := range checks {
		if check.If == nil {
			all = append(all, check.Then)
		} else {
			all = append(all, &schema{If: check.If, Then: check.Then})
		}
	}
	if nullable && all != nil {
		// A null meets every "required", and so would fail a "oneOf" or a "not".
		all = []*schema{{If: apischema.Typed("null"), Else: &schema{AllOf: all}}}
	}
	s.AllOf = all
}

func allowNull(s *schema) {
	if len(s.Type) > 0 {
		s.Type = append(s.Type, "null")
	}
	if len(s.Enum) > 0 && !slices.Contains(s.Enum, model.Null) {
		s.Enum = append(s.Enum, model.Null)
	}
}

// describeValues adds what an editor shows beside each value that it offers.
func describeValues(s *schema, enum []model.EnumValue) {
	docs := make([]string, len(s.Enum))
	for i, e := range enum {
		docs[i] = e.Doc
	}
	if strings.Join(docs, "") != "" {
		s.EnumDescriptions = docs
	}
}

func addNotes(s *schema, t *model.Type) {
	s.Description, s.Title = structural.Description(t), t.Title
	if t.Default != "" {
		s.Default = t.Default
	}
	if t.Example != "" {
		s.Examples = []model.Value{t.Example}
	}
	if t.Deprecated != "" {
		s.DeprecationMessage = "Deprecated: " + t.Deprecated
	}
}
