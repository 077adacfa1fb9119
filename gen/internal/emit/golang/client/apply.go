package client

import (
	"fmt"
	"slices"

	"github.com/dave/jennifer/jen"

	"apigen.dev/apigen/gen/internal/emit/golang/gotype"
	"apigen.dev/apigen/gen/internal/model"
)

// emitConfigurations prints apply/apply.go. Each field is absent until it is set:
//
//	type HookApplyConfiguration struct {
//		Name *backupv1.Name `json:"name,omitempty"`
//	}
//
//	func Hook() *HookApplyConfiguration
//	func (b *HookApplyConfiguration) WithName(value backupv1.Name) *HookApplyConfiguration
func (f *file) emitConfigurations() {
	of := f.pkg.Name
	if f.pkg.Group != "" {
		of = f.pkg.APIVersion()
	}
	f.packageDoc(fmt.Sprintf("Package apply has builders for server-side apply of the types of %s.\nThey send only the fields that were set.", of))
	for _, c := range f.configs.of(f.pkg) {
		b := newBuilder(f, c)
		b.emitStruct()
		b.emitConstructor()
		if b.kind != nil {
			b.emitExtract()
		}
		for _, m := range b.members {
			b.emitSetter(m)
		}
		if b.shape.Resource {
			b.emitResource()
		}
		if b.shape.Open {
			b.emitUnknownSetter()
		}
		if b.shape.Open || slices.ContainsFunc(b.members, func(m member) bool { return !gotype.FitsTag(m.Name) }) {
			b.emitJSON()
		}
	}
}

// A builder prints one configuration.
type builder struct {
	*file
	*configuration
	shape *model.Struct
	// kind is nil unless the struct is a kind.
	kind *model.Kind
	// members include the fields of embedded structs, and not apiVersion, kind and metadata of a resource.
	members []member
	// setters are the names of the members' methods.
	setters names
}

type member struct {
	*model.Field
	goName, setter string
}

func newBuilder(f *file, c *configuration) *builder {
	b := &builder{file: f, configuration: c, shape: c.def.Type.Shape.(*model.Struct), setters: names{}}
	if at := slices.IndexFunc(f.pkg.Kinds, func(k *model.Kind) bool { return k.Def == c.def }); at >= 0 {
		b.kind = f.pkg.Kinds[at]
	}
	// Fields and methods share one scope. Callers use the methods, so those keep their names.
	taken := names{"MarshalJSON": true, "UnmarshalJSON": true}
	if b.shape.Open {
		taken[model.UnknownFields], taken[unknownSetter] = true, true
	}
	if b.shape.Resource {
		for _, name := range resourceNames {
			taken[name] = true
		}
	}
	for _, field := range slices.Concat(b.shape.Fields, b.shape.Omitted) {
		if !b.shape.Resource || !slices.Contains([]string{"apiVersion", "kind", "metadata"}, field.Name) {
			setter := taken.take("With" + field.Go.Name)
			b.members, b.setters[setter] = append(b.members, member{Field: field, setter: setter}), true
		}
	}
	if b.shape.Resource {
		for _, s := range metadataSetters() {
			taken[s.name] = true
		}
	}
	for i, m := range b.members {
		b.members[i].goName = taken.take(m.Go.Name)
	}
	return b
}

// tag omits a nil. On a pointer omitzero would ask the value, and drop a quantity of 0 that was set.
func tag(name string, pointer bool) *jen.Statement {
	if !gotype.FitsTag(name) {
		return jen.Id("`json:\"-\"`")
	}
	if pointer {
		return jen.Id("`json:\"" + name + ",omitempty\"`")
	}
	return jen.Id("`json:\"" + name + ",omitzero\"`")
}

// hasNil reports whether a field of type t needs no pointer to be absent.
func hasNil(t *model.Type) bool {
	if def := t.GoDef(); def != nil {
		t = def.Origin().Type
	}
	return t.Nilable()
}

func (b *builder) emitStruct() {
	doc := fmt.Sprintf("%s holds the fields of [%s.%s] that one manager sets.", b.name, gotype.ImportName(b.Path(b.pkg.GoDir)), b.def.GoName)
	b.declare(doc).Type().Id(b.name).StructFunc(func(g *jen.Group) {
		if b.shape.Resource {
			g.Id("APIVersion").Op("*").String().Add(tag("apiVersion", true))
			g.Id("Kind").Op("*").String().Add(tag("kind", true))
			g.Id("ObjectMeta").Qual(metaV1Apply, "ObjectMetaApplyConfiguration").Add(tag("metadata", false))
		}
		for _, m := range b.members {
			g.Id(m.goName).Add(b.valueType(!hasNil(m.Type), m.Type), tag(m.Name, !hasNil(m.Type)))
		}
		if b.shape.Open {
			g.Id(model.UnknownFields).Add(unknownFields(), tag("-", false))
		}
	})
}

func (b *builder) emitConstructor() {
	if b.kind == nil {
		b.declare(b.constructor + " returns a configuration that sets nothing.").
			Func().Id(b.constructor).Params().Op("*").Id(b.name).Block(jen.Return(empty(jen.Id(b.name))))
		return
	}
	params, metadata := []jen.Code{jen.Id("name")}, field("ObjectMeta").Dot("WithName").Call(jen.Id("name"))
	if b.kind.Resource.Namespaced {
		params, metadata = append(params, jen.Id("namespace")), metadata.Dot("WithNamespace").Call(jen.Id("namespace"))
	}
	b.declare(b.constructor+" returns a configuration that names an object, and sets nothing else.").
		Func().Id(b.constructor).Params(jen.List(params...).String()).Op("*").Id(b.name).Block(
		jen.Id("b").Op(":=").Add(empty(jen.Id(b.name))),
		metadata,
		jen.Return(jen.Id("b").Dot("WithAPIVersion").Call(jen.Lit(b.pkg.APIVersion())).Dot("WithKind").Call(jen.Lit(b.kind.Resource.Kind))))
}

func field(name string) *jen.Statement { return jen.Id("b").Dot(name) }

// setter prints a method that returns its receiver.
func (b *builder) setter(name, doc string, param jen.Code, body ...jen.Code) {
	b.method("b", b.name, name, doc).Params(param).Op("*").Id(b.name).Block(append(body, jen.Return(jen.Id("b")))...)
}

func (b *builder) emitSetter(m member) {
	doc := func(verb string) string {
		text := fmt.Sprintf("%s %q.", verb, m.Name)
		if own := m.Type.OwnDoc(); own != "" {
			text += "\n\n" + own
		}
		if m.Type.Deprecated != "" {
			text += "\n\nDeprecated: " + m.Type.Deprecated
		}
		return text
	}
	value, goType := jen.Id("value"), b.valueType(false, m.Type)
	switch s := collection(m.Type).(type) {
	case *model.List:
		b.emitAppend(m, s, doc("adds to"))
	case *model.Map:
		b.emitMerge(m.setter, doc("adds to"), m.goName, goType)
	default:
		param := jen.Id("value").Add(goType)
		if b.configs.typeOf(m.Type) != nil {
			param = jen.Id("value").Add(pointer(goType))
		} else if !hasNil(m.Type) {
			value = jen.Op("&").Id("value")
		}
		b.setter(m.setter, doc("sets"), param, field(m.goName).Op("=").Add(value))
	}
}

// create makes a list or map present, so that a setter without elements sets an empty one.
func create(name string, goType jen.Code) *jen.Statement {
	return jen.If(field(name).Op("==").Nil()).Block(field(name).Op("=").Add(goType).Values())
}

func (b *builder) emitAppend(m member, list *model.List, doc string) {
	add := func(values jen.Code) *jen.Statement { return field(m.goName).Op("=").Append(field(m.goName), values) }
	item, body := b.valueType(list.Pointers, list.Item), add(jen.Id("values").Op("..."))
	if !list.Pointers && b.configs.typeOf(list.Item) != nil {
		item = pointer(item)
		body = jen.For(jen.List(jen.Id("_"), jen.Id("value")).Op(":=").Range().Id("values")).Block(add(jen.Op("*").Id("value")))
	}
	b.setter(m.setter, doc, jen.Id("values").Op("...").Add(item), create(m.goName, b.valueType(false, m.Type)), body)
}

func (b *builder) emitMerge(setter, doc, name string, goType jen.Code) {
	b.setter(setter, doc, jen.Id("entries").Add(goType), create(name, goType), jen.Qual("maps", "Copy").Call(field(name), jen.Id("entries")))
}

const unknownSetter = "With" + model.UnknownFields

func unknownFields() *jen.Statement {
	return jen.Map(jen.String()).Qual(gotype.Runtime, "RawExtension")
}

func (b *builder) emitUnknownSetter() {
	b.emitMerge(unknownSetter, "sets fields that the schema does not list.", model.UnknownFields, unknownFields())
}

// emitJSON prints the methods of a struct that tags cannot describe.
func (b *builder) emitJSON() {
	var members []jen.Code
	add := func(name, goName string, omit jen.Code) {
		members = append(members, jen.Values(gotype.Keyed("Name", gotype.Text(name)), gotype.Keyed("Value", jen.Op("&").Add(field(goName))), gotype.Keyed("Omit", omit)))
	}
	if b.shape.Resource {
		add("apiVersion", "APIVersion", field("APIVersion").Op("==").Nil())
		add("kind", "Kind", field("Kind").Op("==").Nil())
		add("metadata", "ObjectMeta", jen.Qual("reflect", "ValueOf").Call(field("ObjectMeta")).Dot("IsZero").Call())
	}
	for _, m := range b.members {
		add(m.Name, m.goName, field(m.goName).Op("==").Nil())
	}
	unknown, unknownAddr, call := jen.Nil(), jen.Nil(), field("jsonMembers").Call()
	if b.shape.Open {
		unknown, unknownAddr = field(model.UnknownFields), jen.Op("&").Add(field(model.UnknownFields))
	}
	b.declare("MarshalJSON implements json.Marshaler.").
		Func().Params(jen.Id("b").Id(b.name)).Id("MarshalJSON").Params().Params(jen.Index().Byte(), jen.Error()).
		Block(jen.Return(b.Helper("wire", "Marshal").Call(call, unknown)))
	b.method("b", b.name, "UnmarshalJSON", "implements json.Unmarshaler.").Params(jen.Id("data").Index().Byte()).Error().
		Block(jen.Return(b.Helper("wire", "Unmarshal").Call(jen.Id("data"), call, unknownAddr)))
	b.declare("").Func().Params(jen.Id("b").Op("*").Id(b.name)).Id("jsonMembers").Params().Index().Add(b.Helper("wire", "Member")).
		Block(jen.Return(jen.Index().Add(b.Helper("wire", "Member"), gotype.Multiline(members...))))
}
