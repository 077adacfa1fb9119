// Package versions works out how the versions of a kind differ.
//
// It follows each field through all versions, by name and by @was (link.go), and then finds how its
// value gets from each to each (way.go), or which of the author's functions supplies it (bridge.go).
// The result is a Plan: Check reports on it, breaking compares two, and golang/conversion prints it as
// a table. The storage version decides only which functions are asked for, and under what names.
package versions

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/model"
)

// A Plan is all versions of one kind.
type Plan struct {
	Resource *model.Resource
	// Versions start with the oldest. Every slice that is "by version" has this order.
	Versions []*model.Kind
	Storage  int
	Root     *Scope

	found    diag.List
	warnings []warning
	// effect has each @was, and why it has no effect, or "" if it has one somewhere.
	effect map[diag.Pos]string
}

// A Scope has the fields of an object, of a list's items, or of a map's values. No field moves out of it.
type Scope struct {
	// Fields are in the order of the newest version, parents first, and then those that it lacks.
	Fields  []*Field
	Bridges []*Bridge
	roots   []*Field
	groups  []*group
}

// A Shape says how a field is taken apart.
type Shape int

// The shapes.
const (
	Value Shape = iota
	Object
	List
	Map
)

// A Field is one thing that an object says, in all versions that have it.
type Field struct {
	Shape Shape
	// Forms are by version, with nil where one lacks the field.
	Forms []*Form
	// Items is set for a List and a Map.
	Items *Scope
	// Ways has the conversions of a Value that do more than copy.
	Ways []Way
	// Calls says that one of them is the author's.
	Calls bool
	// Whole says that all versions agree on what lies inside, so it need not be taken apart. Inner
	// says that the field lies in such a one.
	Whole, Inner bool

	// family has the fields that stand for this one with another shape, and this one.
	family *[]*Field
	// groups are those in which functions make the field of others.
	groups []*group
	// bridged marks a field that a function supplies.
	bridged bool
}

// A Form is a field as one version has it.
type Form struct {
	// Path leads from the top of the scope.
	Path []string
	Type *model.Type
	// Decl is nil at the top of a scope.
	Decl     *model.Field
	Parent   *Field
	Children []*Field
	// Default is that of the type, or the least that a required struct has when its members are elsewhere.
	Default model.Value
	// First marks a scalar that stands for the first item of a list.
	First bool

	// change is the @was that took effect in this version, at the field or at the list or map around it.
	change model.Was
	site   site
}

// A site is where a value is declared, for messages and for the names of functions.
type site struct {
	pos   diag.Pos
	owner model.Identity
	// stem is the Go name of the struct and of its field, and path leads there from the top of the object.
	stem, path string
}

// Plans returns a plan for each resource that has several versions.
func Plans(api *model.API) (plans []*Plan) {
	names := newNamer()
	for _, r := range api.Resources {
		if len(r.Versions) > 1 && (r.Conversion.Strategy == model.Generated || r.Conversion.Strategy == model.Unstated) {
			plans = append(plans, newPlan(r, names))
		}
	}
	return plans
}

// PlanOf returns the plan for one resource, whatever converts it. Its functions may have other names.
func PlanOf(r *model.Resource) *Plan { return newPlan(r, newNamer()) }

// A planner makes one Plan.
type planner struct {
	*Plan
	names *namer
}

func newPlan(r *model.Resource, names *namer) *Plan {
	p := &planner{Plan: &Plan{Resource: r, Versions: slices.Clone(r.Versions), effect: map[diag.Pos]string{}}, names: names}
	slices.SortStableFunc(p.Versions, func(a, b *model.Kind) int { return compareVersions(a.Version(), b.Version()) })
	p.Storage = slices.Index(p.Versions, r.Storage())
	var tops []*Form
	for _, k := range p.Versions {
		tops = append(tops, &Form{Type: k.Def.Type, site: site{pos: k.Def.Pos, stem: k.Def.GoName}})
	}
	p.Root = p.scope(tops)
	p.Root.collapse(true)
	return p.Plan
}

var kubeVersion = regexp.MustCompile(`^v(\d+)(?:(alpha|beta)(\d+))?$`)

// compareVersions orders versions as they are released: v1alpha1, v1beta1, v1, v2alpha1. Other names come first.
func compareVersions(a, b string) int {
	rank := func(version string) []int {
		m := kubeVersion.FindStringSubmatch(version)
		if m == nil {
			return nil
		}
		major, _ := strconv.Atoi(m[1]) // too many digits give the largest number
		minor, _ := strconv.Atoi(m[3])
		return []int{major, slices.Index([]string{"alpha", "beta", ""}, m[2]), minor}
	}
	return cmp.Or(slices.Compare(rank(a), rank(b)), strings.Compare(a, b))
}

func (p *Plan) version(v int) string { return p.Versions[v].Version() }

// scope plans a value that has the given form in each version, or nil.
func (p *planner) scope(tops []*Form) *Scope {
	s := &Scope{roots: make([]*Field, len(tops))}
	for v, top := range tops {
		if top != nil {
			p.link(s, v, top)
		}
	}
	for v := range slices.Backward(tops) {
		for _, f := range s.roots[v].below(v) {
			if f.newest() == v {
				s.Fields = append(s.Fields, f)
			}
		}
	}
	for _, f := range s.Fields {
		p.bridgeFamily(s, f)
		switch f.Shape {
		case Value:
			p.ways(f)
		case List, Map:
			f.Items = p.scope(f.itemForms())
		}
		p.bridgeRequired(s, f)
		f.standIn()
	}
	for _, g := range s.groups {
		p.bridgeGroup(s, g)
	}
	return s
}

func (f *Field) itemForms() []*Form {
	items := make([]*Form, len(f.Forms))
	for v, form := range f.each {
		item := &Form{Type: form.Type, change: form.change, site: form.site}
		switch s := form.Type.Shape.(type) {
		case *model.List:
			item.Type, item.site.stem, item.site.path = s.Item, item.site.stem+"Item", item.site.path+"[]"
		case *model.Map:
			item.Type, item.site.stem, item.site.path = s.Value, item.site.stem+"Value", item.site.path+".*"
		}
		items[v] = item
	}
	return items
}

// each yields the forms that exist.
func (f *Field) each(yield func(int, *Form) bool) {
	for v, form := range f.Forms {
		if form != nil && !yield(v, form) {
			return
		}
	}
}

func (f *Field) has(v int) bool { return f != nil && f.Forms[v] != nil }

func (f *Field) newest() (newest int) {
	for v := range f.each {
		newest = v
	}
	return newest
}

// below returns f and all that it holds in one version of its scope, parents first.
func (f *Field) below(v int) []*Field {
	if !f.has(v) {
		return nil
	}
	all := []*Field{f}
	for _, child := range f.Forms[v].Children {
		all = append(all, child.below(v)...)
	}
	return all
}

func (f *Field) liesIn(outer *Field, v int) bool {
	return f.has(v) && (f == outer || f.Forms[v].Parent.liesIn(outer, v))
}

func (f *Field) child(v int, name string) *Field {
	if !f.has(v) {
		return nil
	}
	for _, child := range f.Forms[v].Children {
		if child.Forms[v].Decl.Name == name {
			return child
		}
	}
	return nil
}

// standIn gives a default to a required struct that may be left without members of its own.
func (f *Field) standIn() {
	if f.Shape != Object {
		return
	}
	moves := false
	for v := range f.each {
		for _, inner := range f.below(v)[1:] {
			for other := range f.Forms {
				moves = moves || inner.has(other) && !inner.liesIn(f, other) || inner.isFed(other) && !f.isFed(other) && !f.has(other)
			}
		}
	}
	for _, form := range f.each {
		if moves && form.Default == "" && form.Decl != nil && form.Decl.Required {
			form.Default = form.Type.Defaulted("{}")
		}
	}
}

func (f *Form) isOpen() bool {
	s, isStruct := f.Type.Shape.(*model.Struct)
	return isStruct && s.Open && !s.Meta
}

// walk visits the fields of the scope and of all below it.
func (s *Scope) walk(visit func(*Field)) {
	for _, f := range s.Fields {
		if visit(f); f.Items != nil {
			f.Items.walk(visit)
		}
	}
}
