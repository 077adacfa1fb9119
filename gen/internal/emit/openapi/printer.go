package openapi

import (
	"bytes"
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/kube-openapi/pkg/validation/spec"

	"apigen.dev/apigen/gen/internal/emit/apischema"
	"apigen.dev/apigen/gen/internal/kube/rule"
	"apigen.dev/apigen/gen/internal/kube/structural"
	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/model/goname"
)

// A printer writes the schemas of one document: each component that something refers to.
//
//	"BackupV1BackupSpec": {
//	  "type": "object",
//	  "required": ["interval"],
//	  "properties": {
//	    "interval": {"description": "How often to run.", "type": "string", "pattern": "…"},
//	    "policy": {"default": "Forbid", "allOf": [{"$ref": "#/components/schemas/BackupV1Policy"}]}
type printer struct {
	*apischema.Translator
	catalog   *catalog
	rules     *rule.Set
	swagger   bool
	openEnums bool
	// pending are the components that were referred to and are not printed yet.
	pending  []*component
	referred map[*component]bool
	// invented has the catalog's names, and those that ogen makes up for types written in place.
	invented apischema.Scope
	merges   map[model.Shape]bool
}

func newPrinter(c *catalog, rules *rule.Set, settings model.Settings, swagger bool) *printer {
	return &printer{
		Translator: apischema.NewTranslator(apischema.OpenAPI),
		catalog:    c, rules: rules, swagger: swagger, openEnums: settings.OpenAPI.OpenEnums,
		referred: map[*component]bool{}, invented: maps.Clone(c.scope), merges: map[model.Shape]bool{},
	}
}

// body returns the schema of a request or response.
func (p *printer) body(t *model.Type) *spec.Schema { return new(p.ref(p.catalog.of(t))) }

func (p *printer) ref(c *component) spec.Schema { return apischema.Ref(p.pointer(c)) }

// pointer returns where c stands in the document, and sees to it that it does.
func (p *printer) pointer(c *component) string {
	if !p.referred[c] {
		p.referred[c] = true
		p.pending = append(p.pending, c)
	}
	if p.swagger {
		return "#/definitions/" + p.name(c)
	}
	return "#/components/schemas/" + c.name
}

// name prefers an alias in Swagger, where no extension renames an enum.
func (p *printer) name(c *component) string {
	if p.swagger && c.alias != "" {
		return c.alias
	}
	return c.name
}

// schemasGoHere is the one component of a document, until finish puts the real ones in its place.
const schemasGoHere = "@schemas"

// finish returns the document in parts, with the components that it refers to, which stand at depth.
// Each is marshalled at once, as a schema takes many times the memory of its text.
func (p *printer) finish(document json.Marshaler, depth int) [][]byte {
	schemas := map[string][]byte{}
	for len(p.pending) > 0 {
		c := p.pending[0]
		p.pending = p.pending[1:]
		schemas[p.name(c)] = apischema.Marshal(p.component(c), depth)
	}
	placeholder := bytes.Join(apischema.Members(map[string][]byte{schemasGoHere: []byte("{}")}, depth), nil)
	before, after, _ := bytes.Cut(apischema.Marshal(document, 0), placeholder)
	return slices.Concat([][]byte{before}, apischema.Members(schemas, depth), [][]byte{after})
}

func (p *printer) component(c *component) spec.Schema {
	s := p.schema(c.t, c.name)
	if isEnum(c.t) {
		p.nameValues(&s, c)
	}
	if c.members != nil && !p.swagger {
		p.splitUnion(&s, c)
	}
	if c.gvk != nil {
		delete(s.Extensions, "x-kubernetes-embedded-resource")
		s.AddExtension("x-kubernetes-group-version-kind", []*metav1.GroupVersionKind{c.gvk})
	}
	if c.kind != nil && len(c.kind.SelectableFields) > 0 {
		var fields []map[string]string
		for _, f := range c.kind.SelectableFields {
			fields = append(fields, map[string]string{"fieldPath": strings.TrimPrefix(f.Text, ".")})
		}
		s.AddExtension("x-kubernetes-selectable-fields", fields)
	}
	return s
}

// use returns the schema at one place, which is a reference if it can be. goName is set for a field
// that needs one.
func (p *printer) use(use *model.Type, place, goName string) spec.Schema {
	t, c := p.catalog.resolved[use], p.catalog.of(use)
	var s spec.Schema
	if c != nil && !c.local {
		p.addDefault(&s, t)
	}
	if c != nil && (t.Notes != c.t.Notes || c.local && c.gvk == nil && !p.swagger) {
		p.addNotes(&s, t)
	}
	_, isStruct := t.Shape.(*model.Struct)
	switch {
	case c != nil && goName == "" && (reflect.ValueOf(s).IsZero() || p.swagger && isStruct && p.leadsToMerge(t)):
		return p.ref(c)
	case c == nil || p.swagger && !isStruct && !isEnum(t):
		s = p.schema(t, place)
		p.avoidInventedName(&s, t, place)
	default:
		s.AllOf = p.wrap(c)
		if s.Default != nil {
			p.avoidInventedName(&s, t, place) // ogen merges the two into a new type
		}
	}
	if goName != "" {
		s.AddExtension("x-go-name", goName)
	}
	return s
}

// wrap returns an allOf that refers to c, since nothing may stand beside a "$ref". go-swagger makes a
// new struct of it unless a second branch asks for a pointer. The first still refuses null.
func (p *printer) wrap(c *component) []spec.Schema {
	branches := []spec.Schema{p.ref(c)}
	if p.swagger {
		branches = append(branches, spec.Schema{ExtraProps: map[string]any{"x-nullable": true}})
	}
	return branches
}

// element returns the schema of a list's items or a map's values. In Swagger a reference there has
// no notes, which would make pointers of the elements.
func (p *printer) element(t *model.Type, place string) *spec.Schema {
	if c := p.catalog.of(t); c != nil && p.swagger {
		return new(p.ref(c))
	}
	return new(p.use(t, place+"Item", ""))
}

// schema writes t out.
func (p *printer) schema(t *model.Type, place string) spec.Schema {
	s, checks := p.Node(t)
	s.Default = nil
	p.addDefault(&s, t)
	p.addNotes(&s, t)
	if validations := p.rules.Validations(t); len(validations) > 0 {
		s.AddExtension("x-kubernetes-validations", validations)
	}
	switch shape := t.Shape.(type) {
	case model.Integer:
		s.Format = integerFormat(shape)
	case model.Number:
		s.Format = map[string]string{"float32": "float", "float64": "double"}[shape.Go]
	case model.IntOrString, model.Quantity:
		p.splitIntOrString(&s)
	case model.Any:
		if shape.Object || shape.Resource {
			s.AdditionalProperties = &spec.SchemaOrBool{Allows: true}
		}
	case *model.List:
		p.addItems(&s, shape, place)
	case *model.Map:
		p.addValues(&s, shape, place)
	case *model.Struct:
		p.addFields(&s, shape, place)
	}
	nullable := apischema.Nullable(t)
	if nullable {
		p.allowNull(&s)
	}
	p.addChecks(&s, append(checks, p.hidePattern(&s)...), nullable)
	return s
}

// integerFormat is a size that holds every value. Without one, generators choose 32 bits.
func integerFormat(shape model.Integer) string {
	switch shape.Go {
	case "int8", "int16", "int32", "uint8", "uint16":
		return "int32"
	}
	return "int64"
}

func (p *printer) addNotes(s *spec.Schema, t *model.Type) {
	s.Description, s.Title = structural.Description(t), t.Title
	if t.Example != "" {
		s.Example = t.Example
	}
	if t.DocsURL != "" {
		s.ExternalDocs = &spec.ExternalDocumentation{URL: t.DocsURL, Description: t.DocsText}
	}
	switch {
	case t.Deprecated == "":
	case p.swagger:
		s.AddExtension("x-deprecated", true)
	default:
		apischema.Set(s, "deprecated", true)
		s.AddExtension("x-deprecated-reason", t.Deprecated)
	}
}

func (p *printer) addItems(s *spec.Schema, list *model.List, place string) {
	items := p.element(list.Item, place)
	// The server keeps a null among items that have no type.
	if isUntyped(list.Item) && !list.Item.Nullable {
		if p.catalog.of(list.Item) != nil {
			items = new(p.schema(list.Item, place+"Item")) // its component refuses null
		}
		p.allowNull(items)
	}
	s.Items = &spec.SchemaOrArray{Schema: items}
	s.UniqueItems = s.UniqueItems && isPlainScalar(list.Item)
	if p.swagger {
		addMergeKey(s, list)
	}
}

func (p *printer) addValues(s *spec.Schema, m *model.Map, place string) {
	s.AdditionalProperties = &spec.SchemaOrBool{Allows: true}
	if !isUntyped(m.Value) || !reflect.ValueOf(*m.Value.Constraints).IsZero() {
		s.AdditionalProperties.Schema = p.element(m.Value, place)
	}
}

func (p *printer) addFields(s *spec.Schema, st *model.Struct, place string) {
	s.Properties = make(map[string]spec.Schema, len(st.Fields))
	renamed := map[string]map[string]string{}
	for _, f := range st.Fields {
		goName := p.catalog.goNames[st][f.Name]
		s.Properties[f.Name] = p.use(f.Type, place+goname.Suffix(f.Name), goName)
		if goName != "" {
			renamed[f.Name] = map[string]string{"name": goName}
		}
	}
	if len(renamed) > 0 && !p.swagger {
		s.AddExtension("x-ogen-properties", renamed)
	}
	if st.Open {
		s.AdditionalProperties = &spec.SchemaOrBool{Allows: true}
	}
}

func isUntyped(t *model.Type) bool {
	shape, ok := t.Shape.(model.Any)
	return ok && !shape.Object && !shape.Resource
}

// isPlainScalar reports whether every generator has a comparable type and a literal for t.
func isPlainScalar(t *model.Type) bool {
	switch t.Shape.(type) {
	case model.Bool, model.Integer, model.Number, model.String:
		return true
	}
	return false
}
