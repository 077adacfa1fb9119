package openapi

import (
	"maps"
	"reflect"

	autoscalingv1 "k8s.io/api/autoscaling/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"apigen.dev/apigen/gen/internal/emit/apischema"
	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/model/goname"
)

// A catalog decides which types are components, and names them.
//
// A definition is named after itself. Any other type that an SDK declares a type for (a narrowed
// struct, an enum, an integer-or-string) is named after its place. Definitions ask first, and places
// in source order, so a place never takes a definition's name.
type catalog struct {
	types      *apischema.Types
	scope      apischema.Scope
	defNames   map[*model.Def]string
	components map[variant]*component
	ordered    []*component
	// resolved has each type that the catalog has seen, so printers only read.
	resolved map[*model.Type]*model.Type
	// used marks the definitions whose names a component has.
	used    map[*model.Def]bool
	entered map[model.Shape]bool
	// goNames has, for a struct, the fields that need a Go name.
	goNames map[*model.Struct]map[string]string
	kinds   []servedKind
}

// A component is a named schema.
type component struct {
	name string
	t    *model.Type
	// local marks a component that belongs to one place, and so carries that place's default.
	local bool
	// constants name the values of an enum.
	constants []string
	// alias is another name for an enum one of whose constants would have the name of a type.
	alias string
	// closed marks an enum that never gains a value.
	closed bool
	// members are set on a union that is written as a oneOf.
	members []member
	// kind is set on a kind and on its list.
	kind *model.Kind
	gvk  *metav1.GroupVersionKind
}

// A variant is what two types must share to be one component.
type variant struct {
	identity     model.Identity
	nullable     bool
	localDefault model.Value
}

type servedKind struct {
	*model.Kind
	object, list *model.Type
}

func newCatalog(api *model.API) *catalog {
	c := &catalog{
		types: apischema.NewTypes(), scope: apischema.Scope{},
		defNames: map[*model.Def]string{}, components: map[variant]*component{}, resolved: map[*model.Type]*model.Type{},
		used: map[*model.Def]bool{}, entered: map[model.Shape]bool{}, goNames: map[*model.Struct]map[string]string{},
	}
	for _, p := range api.Packages {
		for _, def := range p.Defs {
			c.defName(def)
		}
	}
	for _, r := range api.Resources {
		for _, k := range r.Versions {
			if k.Served {
				c.declareKind(k)
			}
		}
	}
	for _, k := range c.kinds {
		c.enter(k.object, c.defName(k.Def))
		c.visit(k.list, "")
		c.of(k.list).kind, c.of(k.list).gvk = k.Kind, k.gvk(k.Resource.ListKind)
	}
	return c
}

func (k servedKind) gvk(kind string) *metav1.GroupVersionKind {
	return &metav1.GroupVersionKind{Group: k.Resource.Group, Version: k.Version(), Kind: kind}
}

func (c *catalog) declareKind(k *model.Kind) {
	served := servedKind{Kind: k, object: apischema.Root(k)}
	root := c.add(served.object, c.defName(k.Def), served.object)
	root.kind, root.gvk = k, served.gvk(k.Resource.Kind)
	c.used[k.Def], c.resolved[served.object] = true, served.object

	served.list = listOf(c.types, served)
	c.defName(served.list.Def)
	c.kinds = append(c.kinds, served)
}

// defName reserves the name of a definition, whether or not a document comes to use it.
func (c *catalog) defName(def *model.Def) string {
	if c.defNames[def] == "" {
		c.defNames[def] = c.scope.Claim(apischema.Name(def))
	}
	return c.defNames[def]
}

// of returns the component of a type that the catalog has seen, or nil if it is written in place.
func (c *catalog) of(t *model.Type) *component { return c.components[variantOf(c.resolved[t])] }

func variantOf(t *model.Type) variant {
	v := variant{identity: t.Identity(), nullable: apischema.Nullable(t)}
	if isLocal(t) {
		v.localDefault = t.Default
	}
	return v
}

func isLocal(t *model.Type) bool { return t.Def == nil || t.Def.Inline || t.Narrowed() }

// needsName reports whether an SDK declares a type for t, and would otherwise invent the name.
func needsName(t *model.Type) bool {
	switch t.Shape.(type) {
	case *model.Struct, model.IntOrString, model.Quantity:
		return true
	}
	return isEnum(t)
}

func isEnum(t *model.Type) bool {
	switch t.Shape.(type) {
	case model.String, model.Integer:
		return len(t.Constraints.Enum) > 0
	}
	return false
}

// visit names t, if it is a component, and all below it.
func (c *catalog) visit(use *model.Type, place string) {
	if c.resolved[use] != nil {
		return
	}
	t := c.types.Resolve(use)
	c.resolved[use] = t
	// A narrowed copy shares most of its parts with its definition, whose names they should have.
	if t.Narrowed() && !t.Def.Inline && c.of(use) == nil {
		c.visit(t.Def.Type, place)
	}
	if c.of(use) == nil {
		c.declare(t, place, t.Def != nil && t.Def == use.Def && (t.Def.Inline || use == t.Def.Type))
	}
	if named := c.of(use); named != nil {
		place = named.name
	}
	c.enter(t, place)
}

// declare names t if it needs a name. With own, t is what its definition declares.
func (c *catalog) declare(t *model.Type, place string, own bool) {
	switch {
	case !isLocal(t):
		c.declareDefinition(t)
	case needsName(t) && own && !c.used[t.Def]:
		c.used[t.Def] = true
		c.add(t, c.defName(t.Def), t)
	case needsName(t) && t.Def != nil && !t.Def.Inline:
		c.add(t, c.scope.Claim(place, place+t.Def.GoName), t)
	case needsName(t):
		c.add(t, c.scope.Claim(place), t)
	}
}

// declareDefinition gives a nullable use a component of its own, since "nullable" beside a
// reference has no effect.
func (c *catalog) declareDefinition(t *model.Type) {
	declared := *t.Def.Type
	declared.Default, declared.Nullable = "", t.Nullable
	name := c.defName(t.Def)
	switch nullable := apischema.Nullable(t); {
	case nullable == apischema.Nullable(t.Def.Type) && !c.used[t.Def]:
		c.used[t.Def] = true
	case !needsName(t):
		return
	case nullable:
		name = c.scope.Claim(name + "OrNull")
	default:
		name = c.scope.Claim(name + "Value")
	}
	c.add(t, name, &declared)
}

func (c *catalog) add(t *model.Type, name string, printed *model.Type) *component {
	named := &component{name: name, t: printed, local: isLocal(t)}
	c.components[variantOf(t)] = named
	c.ordered = append(c.ordered, named)
	return named
}

func (c *catalog) enter(t *model.Type, place string) {
	if c.entered[t.Shape] {
		return
	}
	c.entered[t.Shape] = true
	switch s := t.Shape.(type) {
	case *model.List:
		c.visit(s.Item, goname.Singular(place))
	case *model.Map:
		c.visit(s.Value, goname.Singular(place))
	case *model.Struct:
		c.goNames[s] = goNames(s)
		for _, embedded := range s.GoEmbeds {
			c.enter(embedded.Type, apischema.Name(embedded))
		}
		for _, f := range s.Fields {
			c.visit(f.Type, place+goname.Suffix(f.Name))
			if named := c.of(f.Type); named != nil && s.Resource && f.Type.Def == nil {
				named.closed = f.Name == "apiVersion" || f.Name == "kind"
			}
		}
	}
}

// nameConstants comes last, so that no constant takes a type's name. Each starts with the name of its
// enum: a generator that found two alike would rename both.
func (c *catalog) nameConstants() {
	types := maps.Clone(c.scope)
	for _, named := range c.ordered {
		if !isEnum(named.t) {
			continue
		}
		for _, e := range named.t.Constraints.Enum {
			name := named.name + valueName(e.Value)
			named.constants = append(named.constants, c.scope.Claim(name))
			if types.Has(name) && named.alias == "" {
				named.alias = c.scope.Claim(named.name + "Enum")
			}
		}
	}
}

func valueName(v model.Value) string {
	if text, ok := v.Text(); ok {
		return goname.Suffix(text)
	}
	return goname.Suffix(string(v))
}

// builtin adds one of Kubernetes' own Go types to the catalog.
func builtin[T metav1.Status | metav1.DeleteOptions | autoscalingv1.Scale](c *catalog) *model.Type {
	return c.supply(c.types.Of(reflect.TypeFor[T]()))
}

// supply adds a type that no kind refers to.
func (c *catalog) supply(t *model.Type) *model.Type {
	c.visit(t, "")
	return t
}
