package gosrc

import (
	"cmp"
	"fmt"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/controller-tools/pkg/crd"

	"apigen.dev/apigen/gen/internal/kube/rule"
	"apigen.dev/apigen/gen/internal/tool/importer/cuetext"
)

// A spelling is a schema with what the CUE has to add to it.
type spelling struct {
	schema
	extra cuetext.Extra
	// goArgs are the arguments of @go.
	goArgs []string
	// nilable and structured say what apigen takes the Go type for, when it lays out a field.
	nilable, structured bool
	// embeddable marks a struct that brings no methods for JSON, and whose fields Go code may read.
	embeddable bool
	// opaque marks a Go type that is known only by its JSON.
	opaque bool
}

// finish returns the schema with all else attached to it.
func (h *home) finish(s spelling) schema {
	if s.goArgs != nil {
		s.extra.Attributes = append(slices.Clip(s.extra.Attributes), "@go("+strings.Join(s.goArgs, ", ")+")")
	}
	if h.linked {
		s.Description = ""
	}
	if h.bare {
		// What cannot change in a built-in object can in a template for one, and a CRD could not hold
		// such a rule inside a list.
		s.XValidations = slices.DeleteFunc(slices.Clone(s.XValidations), func(r apiextensionsv1.ValidationRule) bool { return rule.ReadsOldSelf(r.Rule) })
	}
	h.Attach(&s.schema, s.extra)
	return s.schema
}

// bind gives the spelling a Go type that exists.
func (s *spelling) bind(obj *types.TypeName, transparent bool) {
	name := obj.Name()
	if obj.Pkg() != nil {
		name = strconv.Quote(obj.Pkg().Path()) + "." + name
	}
	if s.goArgs = []string{"type=" + name}; transparent {
		s.goArgs = append(s.goArgs, "transparent=true")
	}
	s.nilable, s.embeddable, s.opaque = s.nilable && transparent, s.embeddable && transparent, !transparent
}

// A definition is a Go type as its home has it.
type definition struct {
	obj  *types.TypeName
	home *home
	spelling
	// busy is set while its fields are being read.
	busy bool
}

// A site is the place in the Go source that is being spelt.
type site struct {
	*converter
	home *home
	pos  token.Pos
	// owner is the type that is being defined. bound says that its Go type stays.
	owner *types.TypeName
	bound bool
	// name is that of the type or field, for messages.
	name string
	// inexact is set once the Go type that holds this place has turned out other than its spelling.
	inexact *bool
	// recursive is set where this place refers to a type that holds it.
	recursive *bool
}

// lose notes that the Go type cannot be spelt as it is.
func (at site) lose(format string, args ...any) {
	switch *at.inexact = true; {
	case at.bound:
	case !at.options.InPlace:
		at.warn("import-go-type", format, args...)
	case at.owner.Exported() && at.stays[fullName(at.owner)] == "":
		at.stays[fullName(at.owner)] = "otherwise " + at.name + " " + fmt.Sprintf(format, args...)
	}
}

func (at site) warn(rule, format string, args ...any) {
	if !at.home.bare {
		at.found.Warnf(at.converter.pos(at.pos), rule, "%s %s", at.name, fmt.Sprintf(format, args...))
	}
}

func (c *converter) define(obj *types.TypeName) *definition {
	if c.defs[obj] != nil {
		return c.defs[obj]
	}
	d := &definition{obj: obj, home: c.homeOf(obj), busy: true}
	c.defs[obj] = d
	d.structured, d.nilable = isStruct(obj.Type()), !isStruct(obj.Type()) // for its own fields to see
	at := site{converter: c, home: d.home, pos: obj.Pos(), owner: obj, name: obj.Name(), inexact: new(bool), recursive: new(bool)}
	at.bound = d.home.bound || c.whyStays(obj) != "" || c.options.InPlace && c.instances[fullName(obj)] != ""
	if obj.IsAlias() {
		d.spelling = at.alias(obj)
	} else {
		d.spelling = at.declaration(obj)
	}
	if !at.bound && d.structured && d.Ref == nil {
		d.extra.Inner = append(at.declarationNotes(obj), d.extra.Inner...)
	} else if !at.bound {
		d.extra.Attributes = append(d.extra.Attributes, at.declarationNotes(obj)...)
	}
	d.busy = false
	return d
}

func (at site) alias(obj *types.TypeName) spelling {
	target := at.declaredAs(obj)
	s := at.use(target, at.unflattened(obj))
	if basic, is := target.(*types.Basic); is {
		s.bind(types.Universe.Lookup(basic.Name()).(*types.TypeName), true)
	} else if at.bound && (s.Ref == nil || *at.inexact) && obj.Exported() {
		s.bind(obj, !*at.inexact && !marshalsItself(target))
	}
	return s
}

func (at site) declaration(obj *types.TypeName) spelling {
	s, exact := at.body(obj, at.schemaOf(obj))
	if from := at.derivedFrom(obj); from != nil && exact {
		s = at.derived(obj, from, s)
	} else if _, isPointer := obj.Type().Underlying().(*types.Pointer); isPointer && at.unflattened(obj).Ref != nil {
		s = at.use(at.declaredAs(obj), at.unflattened(obj))
	}
	switch at.warnOfMarshalling(obj, &s.schema); {
	case at.bound && at.instances[fullName(obj)] != "":
		s.bind(obj, false)
		s.goArgs = []string{"type=" + at.instances[fullName(obj)]}
	case !obj.Exported():
		at.lose("is not exported, and every generated type is")
	case at.home.bound:
		s.bind(obj, exact && !*at.inexact && (!s.structured || at.hasDeepCopy(obj)))
	case at.bound:
		_, isBasic := obj.Type().Underlying().(*types.Basic)
		s.bind(obj, exact && isBasic && !isEncoded(&s.schema))
	case !describes(&s.schema, obj.Type()):
		at.lose("has a schema that is not that of its Go type, and gets the Go type of that schema")
	default:
		if at.nameConstants(obj, &s); at.instances[fullName(obj)] != "" {
			at.lose("is a type of its own in place of the generic %s", plainType(at.instances[fullName(obj)]))
		}
	}
	if fullName(obj) == objectMeta {
		s.extra.Attributes = append(s.extra.Attributes, serverOwned(s.extra.Order))
	}
	return s
}

// serverOwned omits the fields of ObjectMeta that mean nothing in a template.
func serverOwned(fields []string) string {
	kept := []string{"name", "namespace", "labels", "annotations", "finalizers"}
	return "@omit(" + strings.Join(slices.DeleteFunc(slices.Clone(fields), func(name string) bool { return slices.Contains(kept, name) }), ", ") + ")"
}

// body spells the type that obj declares, given its schema. exact says that Go code may treat the Go
// type as the schema describes it.
func (at site) body(obj *types.TypeName, s schema) (_ spelling, exact bool) {
	if _, isKnown := known(obj); isKnown || !describes(&s, obj.Type()) {
		return plain(s), false
	}
	exact = !marshalsItself(obj.Type())
	switch t := obj.Type().Underlying().(type) {
	case *types.Struct:
		if at.structOwner(obj) == nil {
			return plain(s), false
		}
		return at.structure(obj, s), exact
	case *types.Basic:
		out := limited(t, s)
		out.extra.EnumDocs = at.enumDocs(obj, s.Enum)
		return out, exact
	default:
		return at.use(t, s), exact
	}
}

// describes reports whether s has the form that encoding/json gives t.
func describes(s *schema, t types.Type) bool {
	if s.Type != schemaType(t) || s.XIntOrString || s.Ref != nil || isRaw(s) {
		return false
	}
	switch t.Underlying().(type) {
	case *types.Struct:
		return s.Properties != nil
	case *types.Map:
		return valuesOf(s) != nil
	case *types.Slice, *types.Array:
		return itemsOf(s) != nil || s.Format == "byte"
	}
	return true
}

// plain spells a schema without a Go type to go by.
func plain(s schema) spelling {
	if s.Ref != nil {
		s.Type = ""
		if s.Format == "date-time" {
			s.Format = ""
		}
		return spelling{schema: s}
	}
	// What lies below refers to Go types that will not be defined.
	anything := schema{XPreserveUnknownFields: new(true)}
	if s.Type != "object" || len(s.Properties)+len(s.AllOf) > 0 {
		if s.Type == "object" {
			s.XPreserveUnknownFields = new(true)
		}
		s.Properties, s.Required = nil, nil
		s.AllOf = slices.DeleteFunc(slices.Clone(s.AllOf), func(part schema) bool { return part.Ref != nil })
	}
	if s.Items = nil; s.Type == "array" {
		s.Items = withItems(anything)
	}
	s.AdditionalProperties = nil
	return spelling{schema: s, nilable: s.Type == "array" || s.Format == "byte", structured: s.Type == "object" && !isRaw(&s)}
}

// unflattened returns controller-tools' schema of a type.
func (p *program) unflattened(obj *types.TypeName) schema {
	p.parser.NeedSchemaFor(p.ident(obj))
	return p.parser.Schemata[p.ident(obj)]
}

// flattened returns the schema that controller-gen writes for a type.
func (p *program) flattened(obj *types.TypeName) schema {
	p.parser.NeedFlattenedSchemaFor(p.ident(obj))
	return p.parser.FlattenedSchemata[p.ident(obj)]
}

// schemaOf returns all that holds for a type. Only its fields and items are references.
func (c *converter) schemaOf(obj *types.TypeName) schema {
	if named, is := types.Unalias(obj.Type()).(*types.Named); is && isRawMessage(obj) && c.installedAsGuessed[named.Obj()] {
		return schema{Type: "string", Format: "byte", Description: c.unflattened(obj).Description}
	}
	if s, isKnown := known(obj); isKnown {
		return s
	}
	s := c.unflattened(obj)
	if s.Ref != nil {
		s = c.merge(obj, c.schemaOf(referent(c.declaredAs(obj), &s)), s)
	}
	if marshalsItself(obj.Type()) {
		s = c.marshalledSchema(obj, s)
	}
	if s.Description == "" {
		s.Description = c.info(obj).Doc
	}
	if c.isEnum(obj) && (s.Enum == nil || c.inBindings && c.info(obj).Markers.Get("kubebuilder:validation:Enum") == nil) {
		s.Enum = c.enumValues(obj)
	}
	return s
}

// referent returns the type that s refers to, which controller-tools may have looked for behind an alias.
func referent(t types.Type, s *schema) *types.TypeName {
	for pointer := true; pointer; {
		t, pointer = deref(t)
	}
	name, _, _ := crd.RefParts(*s.Ref) // it made the reference
	if alias, is := t.(*types.Alias); is && alias.Obj().Name() != name {
		t = alias.Rhs()
	}
	return t.(interface{ Obj() *types.TypeName }).Obj()
}

// merge adds the keywords of one place to the schema of a type, as controller-gen does. Where they
// disagree on the type, the format or the values, the place wins.
func (c *converter) merge(obj *types.TypeName, base, place schema) schema {
	ref, embedded, properties := base.Ref, base.AllOf, base.Properties
	base.Type, base.Format = cmp.Or(place.Type, base.Type), cmp.Or(place.Format, base.Format)
	if place.Enum != nil {
		base.Enum = nil
	}
	base.Ref, base.AllOf, base.Properties, place.Ref = nil, nil, nil, nil
	out := *crd.FlattenEmbedded(&schema{AllOf: []schema{base, place}}, c.ident(obj).Package)
	out.Ref, out.AllOf, out.Properties = ref, slices.Concat(embedded, out.AllOf), properties
	out.Description, out.Title = cmp.Or(place.Description, base.Description), cmp.Or(place.Title, base.Title)
	out.Example, out.ExternalDocs = cmp.Or(place.Example, base.Example), cmp.Or(place.ExternalDocs, base.ExternalDocs)
	return out
}
