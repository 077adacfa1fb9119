package golang

import (
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/dave/jennifer/jen"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"apigen.dev/apigen/gen/internal/emit/golang/gotype"
	"apigen.dev/apigen/gen/internal/kube/structural"
	"apigen.dev/apigen/gen/internal/model"
)

type props = apiextensionsv1.JSONSchemaProps

// A table prints schema.go. It takes each node's keywords from package structural, as the CRD does:
//
//	var schemaBackupSpec = &wire.Schema{
//		Type:     wire.Object,
//		Keywords: wire.Keywords{wire.Required{"interval"}},
//		Fields: []wire.Field{
//			{Name: "interval", Schema: schemaPromDuration},
//			{Name: "timeout", Schema: schemaGoDuration, Default: `"30s"`},
//		},
//	}
type table struct {
	*emitter
	out      *source
	schemas  map[identity]string
	patterns map[patternKey]string
}

// An identity is equal for types that are judged alike, which @verbatim has a say in.
type identity struct {
	model.Identity
	untyped, prunes bool
}

func identityOf(t *model.Type) identity {
	return identity{t.Identity(), t.Untyped, t.PrunesBelowUnknown}
}

func (b *table) wire(name string) *jen.Statement { return b.Helper("wire", name) }

// root declares the schema of a kind, which unlike an embedded resource lists its implicit fields.
func (b *table) root(kind *model.Kind) *jen.Statement {
	t := kind.Def.Type
	name := b.names.New("schema", kind.Def.GoName)
	b.out.declare("").Var().Id(name).Op("=").Add(b.literal(t, t.Shape.(*model.Struct).Fields, kind.Def.GoName, gotype.Multiline))
	return jen.Id(name)
}

// named returns a variable that holds the schema of t.
func (b *table) named(t *model.Type, hint string) *jen.Statement {
	name, known := b.schemas[identityOf(t)]
	if !known {
		hint = hintFor(t, hint)
		name = b.names.New("schema", hint)
		b.schemas[identityOf(t)] = name
		var fields []*model.Field
		if s, isStruct := t.Shape.(*model.Struct); isStruct {
			fields = structural.Listed(s)
		}
		b.out.declare("").Var().Id(name).Op("=").Add(b.literal(t, fields, hint, gotype.Multiline))
	}
	return jen.Id(name)
}

// schema prints the schema of t in place if that is short and not shared.
func (b *table) schema(t *model.Type, hint string) *jen.Statement {
	if name := bareSchema(t); name != "" {
		return b.wire(name)
	}
	if element, _ := gotype.Element(t); t.Def != nil || element != nil {
		return b.named(t, hint)
	}
	return b.literal(t, nil, hint, jen.Values)
}

// bareSchema names the schema in package wire that says all about t, if there is one.
func bareSchema(t *model.Type) string {
	if hasKeywords(t.Constraints) || t.Constraints.Format != "" {
		return ""
	}
	switch s := t.Shape.(type) {
	case model.Bool:
		return "AnyBoolean"
	case model.Integer:
		return "AnyInteger"
	case model.Number:
		return "AnyNumber"
	case model.String:
		return "AnyString"
	case model.Any:
		if !s.Object && !s.Resource {
			return "AnyValue"
		}
	}
	return ""
}

// hasKeywords reports whether c has a keyword other than a format.
func hasKeywords(c *model.Constraints) bool {
	none := model.Count{}
	return len(c.Enum)+len(c.Patterns)+len(c.Logic)+len(c.Required)+len(c.Fields) > 0 || c.Item != nil || c.Types != 0 ||
		c.Min != nil || c.Max != nil || c.MultipleOf != nil || c.Length != none || c.Items != none || c.Properties != none
}

func (b *table) literal(t *model.Type, fields []*model.Field, hint string, braces func(...jen.Code) *jen.Statement) *jen.Statement {
	node := structural.WordedNode(&model.Type{Shape: t.Shape, Constraints: t.Constraints})
	parts := b.parts(t, &node, hint)
	if t.Untyped && t.Opaque() { // no other Go type could hold what that lets in
		parts = append(parts, gotype.Keyed("Untyped", jen.True()))
	}
	if node.XPreserveUnknownFields != nil && (!t.PrunesBelowUnknown || t.Untyped) {
		parts = append(parts, gotype.Keyed("Open", jen.True()))
	}
	if t.PrunesBelowUnknown {
		parts = append(parts, gotype.Keyed("Element", b.wire("Unknown")))
	}
	if node.XEmbeddedResource {
		parts = append(parts, gotype.Keyed("Resource", jen.True()))
	}
	if s, isStruct := t.Shape.(*model.Struct); isStruct && !s.Meta && (t.Opaque() && s.Omitted != nil || slices.ContainsFunc(s.Omitted, (*model.Field).WritesZero)) {
		parts = append(parts, gotype.Keyed("Zero", jen.New(b.Type(t))))
	}
	if s, isList := t.Shape.(*model.List); isList && s.ListType == model.ListSet {
		parts = append(parts, gotype.Keyed("Set", jen.True()))
	}
	if len(node.XListMapKeys) > 0 {
		parts = append(parts, gotype.Keyed("Keys", jen.Index().String().Add(texts(node.XListMapKeys))))
	}
	if element, _ := gotype.Element(t); element != nil {
		parts = append(parts, gotype.Keyed("Element", jen.Op("&").Add(b.wire("Field")).Values(b.use(element, hint+"Item")...)))
	}
	var uses []jen.Code
	for _, f := range fields {
		uses = append(uses, jen.Values(append([]jen.Code{gotype.Keyed("Name", gotype.Text(f.Name))}, b.use(f.Type, hint+f.Go.Name)...)...))
	}
	if uses != nil {
		parts = append(parts, gotype.Keyed("Fields", jen.Index().Add(b.wire("Field"), gotype.Multiline(uses...))))
	}
	return jen.Op("&").Add(b.wire("Schema"), braces(parts...))
}

func (b *table) use(t *model.Type, hint string) []jen.Code {
	parts := []jen.Code{gotype.Keyed("Schema", b.schema(t, hint))}
	if t.Nullable {
		parts = append(parts, gotype.Keyed("Nullable", jen.True()))
	}
	if value := defaultOf(t); value != "" {
		parts = append(parts, gotype.Keyed("Default", gotype.Text(string(value))))
	}
	return parts
}

// parts prints the type and keywords of a node, and the children that a branch of logic has.
func (b *table) parts(t *model.Type, node *props, hint string) (parts []jen.Code) {
	if node.Title != "" {
		parts = append(parts, gotype.Keyed("Demand", gotype.Text(node.Title)))
	}
	if node.XIntOrString {
		parts = append(parts, gotype.Keyed("Type", b.wire("IntOrString")))
	} else if node.Type != "" {
		parts = append(parts, gotype.Keyed("Type", b.wire(strings.ToUpper(node.Type[:1])+node.Type[1:])))
	}
	if keywords := append(b.valueKeywords(t, node, hint), b.logicKeywords(t, node, hint)...); len(keywords) > 0 {
		parts = append(parts, gotype.Keyed("Keywords", b.wire("Keywords").Add(listOf(keywords))))
	}
	branch := func(child *props) jen.Code {
		return gotype.Keyed("Schema", jen.Op("&").Add(b.wire("Schema")).Values(b.parts(t, child, hint)...))
	}
	if node.Items != nil {
		parts = append(parts, gotype.Keyed("Element", jen.Op("&").Add(b.wire("Field")).Values(branch(node.Items.Schema))))
	}
	var fields []jen.Code
	for _, name := range slices.Sorted(maps.Keys(node.Properties)) {
		fields = append(fields, jen.Values(gotype.Keyed("Name", gotype.Text(name)), branch(new(node.Properties[name]))))
	}
	if fields != nil {
		parts = append(parts, gotype.Keyed("Fields", jen.Index().Add(b.wire("Field"), gotype.Multiline(fields...))))
	}
	return parts
}

func (b *table) valueKeywords(t *model.Type, node *props, hint string) (keywords []jen.Code) {
	if node.Enum != nil {
		var values []jen.Code
		for _, v := range node.Enum {
			values = append(values, b.enumValue(model.Value(v.Raw)))
		}
		keywords = append(keywords, b.wire("Enum").Add(listOf(values)))
	}
	if test := b.formatTest(node.Format); test != nil {
		keywords = append(keywords, b.wire("Format").Values(gotype.Keyed("Name", jen.Lit(node.Format)), gotype.Keyed("Test", test)))
	} else if node.Format == "int32" || node.Format == "float" {
		keywords = append(keywords, b.wire("Width").Call(jen.Lit(node.Format)))
	}
	number := func(name string, exclusive bool, value *float64) {
		if exclusive {
			name = "Exclusive" + name
		}
		if value != nil {
			keywords = append(keywords, b.wire(name).Call(float(*value)))
		}
	}
	number("Minimum", node.ExclusiveMinimum, node.Minimum)
	number("Maximum", node.ExclusiveMaximum, node.Maximum)
	number("MultipleOf", false, node.MultipleOf)
	count := func(name string, least, most *int64) {
		if least != nil {
			keywords = append(keywords, b.wire("Min"+name).Call(gotype.Int(*least)))
		}
		if most != nil {
			keywords = append(keywords, b.wire("Max"+name).Call(gotype.Int(*most)))
		}
	}
	count("Length", node.MinLength, node.MaxLength)
	count("Items", node.MinItems, node.MaxItems)
	count("Properties", node.MinProperties, node.MaxProperties)
	if node.Pattern != "" {
		keywords = append(keywords, b.pattern(t, node.Pattern, hint))
	}
	if len(node.Required) > 0 {
		keywords = append(keywords, b.wire("Required").Add(texts(node.Required)))
	}
	return keywords
}

func (b *table) logicKeywords(t *model.Type, node *props, hint string) (keywords []jen.Code) {
	add := func(name string, branches []props) {
		var printed []jen.Code
		for i := range branches {
			// Only the two types of an int-or-string are ever spelt out in a branch.
			if branch := &branches[i]; branch.Type == "" && (branch.AnyOf == nil || branch.AnyOf[0].Type == "") {
				printed = append(printed, jen.Values(b.parts(t, branch, hint)...))
			}
		}
		if printed != nil {
			keywords = append(keywords, b.wire(name).Add(gotype.Multiline(printed...)))
		}
	}
	add("AllOf", node.AllOf)
	add("AnyOf", node.AnyOf)
	add("OneOf", node.OneOf)
	if node.Not != nil {
		add("Not", []props{*node.Not})
	}
	return keywords
}

// enumValue prints v with the Go type that Kubernetes decodes it to.
func (b *table) enumValue(v model.Value) *jen.Statement {
	switch value := v.Unstructured().(type) {
	case nil:
		return jen.Nil()
	case string, bool:
		return constant(v)
	case int64:
		return jen.Int64().Call(gotype.Int(value))
	case float64:
		return jen.Float64().Call(float(value))
	}
	return b.wire("JSON").Call(gotype.Text(string(v)))
}

func float(f float64) *jen.Statement {
	if f == math.Trunc(f) && math.Abs(f) < 1e18 {
		return gotype.Int(int64(f))
	}
	return jen.Id(strconv.FormatFloat(f, 'g', -1, 64))
}

func texts(values []string) *jen.Statement { return listOf(gotype.Texts(values)) }
