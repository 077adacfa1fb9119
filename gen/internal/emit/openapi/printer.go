package openapi

import (
	"bytes"
	"maps"
	"reflect"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"apigen.dev/apigen/gen/internal/emit/apischema"
	"apigen.dev/apigen/gen/internal/fileset"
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
func (p *printer) body(t *model.Type) *schema { return p.ref(p.catalog.of(t)) }

func (p *printer) ref(c *component) *schema { return &schema{Ref: p.pointer(c)} }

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

// finish returns the file of a document, with the components that it refers to, which stand at depth.
// Each is marshalled at once, as a schema takes many times the memory of its text.
func (p *printer) finish(path, header string, document []byte, depth int) fileset.File {
	schemas := map[string][]byte{}
	for len(p.pending) > 0 {
		c := p.pending[0]
		p.pending = p.pending[1:]
		schemas[p.name(c)] = apischema.Marshal(p.component(c), depth)
	}
	placeholder := bytes.Join(apischema.Members(map[string][]byte{schemasGoHere: []byte("{}")}, depth), nil)
	before, after, _ := bytes.Cut(document, placeholder)
	parts := slices.Concat([][]byte{before}, apischema.Members(schemas, depth), [][]byte{after})
	return fileset.File{Path: path, Data: apischema.Marked("x-generated", header, parts...)}
}

func (p *printer) component(c *component) *schema {
	s := p.schema(c.t, c.name)
	if isEnum(c.t) {
		p.nameValues(s, c)
	}
	if c.members != nil && !p.swagger {
		p.splitUnion(s, c)
	}
	if c.gvk != nil {
		s.X().XGroupVersionKind, s.X().XEmbeddedResource = []*metav1.GroupVersionKind{c.gvk}, false
	}
	if c.kind != nil {
		for _, f := range c.kind.SelectableFields {
			s.XSelectableFields = append(s.XSelectableFields, apischema.SelectableField{FieldPath: strings.TrimPrefix(f.Text, ".")})
		}
	}
	return s
}

// use returns the schema at one place, which is a reference if it can be. goName is set for a field
// that needs one.
func (p *printer) use(use *model.Type, place, goName string) *schema {
	t, c := p.catalog.resolved[use], p.catalog.of(use)
	_, isStruct := t.Shape.(*model.Struct)
	var s *schema
	if c != nil {
		if s = p.beside(c, t); goName == "" && (reflect.ValueOf(s).Elem().IsZero() || p.swagger && isStruct && p.leadsToMerge(t)) {
			*s = schema{Ref: p.pointer(c)}
			return s
		}
	}
	if c == nil || p.swagger && !isStruct && !isEnum(t) {
		s = p.schema(t, place)
		p.avoidInventedName(s, t, place)
	} else if s.AllOf = p.wrap(c); s.Default != "" {
		p.avoidInventedName(s, t, place) // ogen merges the two into a new type
	}
	if goName != "" {
		s.X().XGoName = goName
	}
	return s
}

// beside returns what a use of c has to say beyond the reference.
func (p *printer) beside(c *component, t *model.Type) *schema {
	s := &schema{}
	if !c.local {
		p.addDefault(s, t)
	}
	if t.Notes != c.t.Notes || c.local && c.gvk == nil && !p.swagger {
		p.addNotes(s, t)
	}
	return s
}

// wrap returns an allOf that refers to c, since nothing may stand beside a "$ref". go-swagger makes a
// new struct of it unless a second branch asks for a pointer. The first still refuses null.
func (p *printer) wrap(c *component) []*schema {
	branches := []*schema{p.ref(c)}
	if p.swagger {
		branches = append(branches, &schema{Extensions: &apischema.Extensions{XNullable: true}})
	}
	return branches
}

// element returns the schema of a list's items or a map's values. In Swagger a reference there has
// no notes, which would make pointers of the elements.
func (p *printer) element(t *model.Type, place string) *schema {
	if c := p.catalog.of(t); c != nil && p.swagger {
		return p.ref(c)
	}
	return p.use(t, place+"Item", "")
}

// schema writes t out.
func (p *printer) schema(t *model.Type, place string) *schema {
	s, checks := p.Node(t)
	s.Default = ""
	p.addDefault(s, t)
	p.addNotes(s, t)
	if validations := p.rules.Validations(t); len(validations) > 0 {
		s.X().XValidations = validations
	}
	switch shape := t.Shape.(type) {
	case model.Integer:
		s.Format = integerFormat(shape)
	case model.Number:
		s.Format = map[string]string{"float32": "float", "float64": "double"}[shape.Go]
	case model.IntOrString, model.Quantity:
		p.splitIntOrString(s)
	case model.Any:
		if shape.Object || shape.Resource {
			s.AdditionalProperties = &apischema.Others{Allowed: true}
		}
	case *model.List:
		p.addItems(s, shape, place)
	case *model.Map:
		p.addValues(s, shape, place)
	case *model.Struct:
		p.addFields(s, shape, place)
	}
	nullable := apischema.Nullable(t)
	if nullable {
		p.allowNull(s)
	}
	p.addChecks(s, append(checks, p.hidePattern(s)...), nullable)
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

func (p *printer) addNotes(s *schema, t *model.Type) {
	s.Description, s.Title, s.Example = structural.Description(t), t.Title, t.Example
	if t.DocsURL != "" {
		s.ExternalDocs = &apiextensionsv1.ExternalDocumentation{URL: t.DocsURL, Description: t.DocsText}
	}
	switch {
	case t.Deprecated == "":
	case p.swagger:
		s.X().XDeprecated = true
	default:
		s.Deprecated = true
		s.X().XDeprecatedReason = t.Deprecated
	}
}

func (p *printer) addItems(s *schema, list *model.List, place string) {
	items := p.element(list.Item, place)
	// The server keeps a null among items that have no type.
	if isUntyped(list.Item) && !list.Item.Nullable {
		if p.catalog.of(list.Item) != nil {
			items = p.schema(list.Item, place+"Item") // its component refuses null
		}
		p.allowNull(items)
	}
	s.Items = items
	s.UniqueItems = s.UniqueItems && isPlainScalar(list.Item)
	if p.swagger {
		addMergeKey(s, list)
	}
}

func (p *printer) addValues(s *schema, m *model.Map, place string) {
	s.AdditionalProperties = &apischema.Others{Allowed: true}
	if !isUntyped(m.Value) || !reflect.ValueOf(*m.Value.Constraints).IsZero() {
		s.AdditionalProperties.Schema = p.element(m.Value, place)
	}
}

func (p *printer) addFields(s *schema, st *model.Struct, place string) {
	s.Properties = make(map[string]*schema, len(st.Fields))
	renamed := map[string]apischema.OgenProperty{}
	for _, f := range st.Fields {
		goName := p.catalog.goNames[st][f.Name]
		s.Properties[f.Name] = p.use(f.Type, place+goname.Suffix(f.Name), goName)
		if goName != "" {
			renamed[f.Name] = apischema.OgenProperty{Name: goName}
		}
	}
	if len(renamed) > 0 && !p.swagger {
		s.X().XOgenProperties = renamed
	}
	if st.Open {
		s.AdditionalProperties = &apischema.Others{Allowed: true}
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
