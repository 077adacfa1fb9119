// Package factor turns the flat schemas of CRDs into named definitions, and deals them out to files.
//
// A CRD repeats a type wherever it is used, each time with the description, default and rules of that
// field. So those are set aside as facets, and what remains is interned as a shape. Each struct gets a
// definition, and so does each repeated enum or pattern. The facets that all its uses share go into the
// definition, and the rest stay with the fields.
//
// Descriptions inside a struct are part of its shape, because they have to survive. Where two structs
// differ only in a few of them, one is written as the other with those few restated. Where most differ,
// they are two types that happen to look alike. A copy from which all were stripped, to keep a CRD small,
// becomes the documented type with @trimDocs.
package factor

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"apigen.dev/apigen/gen/internal/tool/importer/cuetext"
)

// Taken are the names that a package has already, of definitions and of files.
type Taken struct{ Defs, Files []string }

// A factoring is the work on one package.
type factoring struct {
	table
	pkg   *cuetext.Package
	roots []node
	// shapes are those that could be named, each after the struct that first uses it.
	shapes    []*shape
	condition *shape
	common    map[*shape]schema
}

// Fill gives a package the files for its kinds. The group goes into them unless it is nil.
func Fill(pkg *cuetext.Package, group *cuetext.Group, kinds []cuetext.Kind, taken Taken) {
	f := &factoring{pkg: pkg, table: table{map[string]*shape{}, map[string]int{}}, common: map[*shape]schema{}}
	f.condition = f.intern(standardCondition(), "", false).shape
	for _, k := range kinds {
		kind := k.Name()
		f.roots = append(f.roots, f.intern(*k.Version.Schema.OpenAPIV3Schema, kind, false))
		taken.Defs = append(slices.Clip(taken.Defs), kind, k.CRD.Spec.Names.ListKind, kind+"List")
	}
	f.findUses()
	f.findTwins()
	f.findUses()
	f.findVariants()
	f.name(f.reached(f.roots...), taken.Defs)
	f.shareFacets()
	pkg.Files = f.layOut(group, kinds, taken.Files)
}

func (f *factoring) findUses() {
	for _, s := range f.shapes {
		s.uses = nil
	}
	f.shapes = nil
	for _, root := range f.roots {
		f.visit(root, use{kind: root.kind})
	}
}

// visit records the uses at and below n. It enters each struct once, as its definition will.
func (f *factoring) visit(n node, at use) {
	at.facets, at.trimmed, n.shape = &n.facets, n.twin != nil, cmp.Or(n.twin, n.shape)
	if n.uses = append(n.uses, at); len(n.uses) == 1 {
		f.shapes = append(f.shapes, n.shape)
	} else if n.isStruct() {
		return
	}
	n.children(func(field string, element bool, child node) {
		if element {
			f.visit(child, use{parent: at.parent, field: at.field, element: true, kind: at.kind})
		} else if n.inline {
			f.visit(child, use{parent: at.parent, field: field, kind: at.kind})
		} else {
			f.visit(child, use{parent: n.shape, field: field, kind: at.kind})
		}
	})
}

// needsName reports whether a shape gets a definition.
func (s *shape) needsName() bool {
	if s.kind != "" || s.isStruct() {
		return true
	}
	isScalar := s.own.Type == "string" || s.own.Type == "integer" || s.own.XIntOrString
	distinctive := len(s.own.Enum) > 1 || s.own.Pattern != "" && !cuetext.IsQuantity(&s.own) && !cuetext.IsTime(&s.own)
	return isScalar && distinctive && (len(s.uses) > 1 || len(s.uses) == 1 && s.uses[0].element && s.uses[0].facets.Description != "")
}

// refersTo returns the named shapes that the text of s names.
func (f *factoring) refersTo(s *shape) (named []*shape) {
	if s.base == f.condition {
		return nil
	} else if s.base != nil {
		return []*shape{s.base}
	}
	s.children(func(_ string, _ bool, n node) {
		if n.shape = cmp.Or(n.twin, n.shape); n.needsName() {
			named = append(named, n.shape)
		} else {
			named = append(named, f.refersTo(n.shape)...)
		}
	})
	return named
}

// reached returns the named shapes at and below the roots, each after one that refers to it.
func (f *factoring) reached(roots ...node) (order []*shape) {
	seen := map[*shape]bool{}
	var walk func(*shape)
	walk = func(s *shape) {
		if !seen[s] {
			seen[s], order = true, append(order, s)
			for _, next := range f.refersTo(s) {
				walk(next)
			}
		}
	}
	for _, root := range roots {
		walk(root.shape)
	}
	return order
}

// origin returns the shape whose definition holds the keywords of s.
func (f *factoring) origin(s *shape) *shape {
	if s.base == nil || s.base == f.condition {
		return s
	}
	return s.base
}

// shareFacets finds what each definition can say for all its uses, and for those of its variants.
func (f *factoring) shareFacets() {
	families := map[*shape][]use{}
	for _, s := range f.shapes {
		families[f.origin(s)] = append(families[f.origin(s)], s.uses...)
	}
	for _, s := range f.shapes {
		if s.name == "" {
			continue
		}
		uses := families[f.origin(s)]
		common := schema{XMapType: uses[0].facets.XMapType, XValidations: slices.Clone(uses[0].facets.XValidations)}
		documented := true
		for _, u := range uses {
			if !reflect.DeepEqual(u.facets.XMapType, common.XMapType) {
				common.XMapType = nil
			}
			common.XValidations = slices.DeleteFunc(common.XValidations, func(r apiextensionsv1.ValidationRule) bool {
				return count(u.facets.XValidations, r) != 1
			})
			documented = documented && (u.facets.Description != "" || u.trimmed)
		}
		// A field without a description would take the definition's.
		if documented {
			common.Description = s.doc()
		}
		f.common[s] = common
	}
}

func count(rules []apiextensionsv1.ValidationRule, r apiextensionsv1.ValidationRule) (n int) {
	for _, other := range rules {
		if reflect.DeepEqual(r, other) {
			n++
		}
	}
	return n
}

// doc returns the description of the type itself. Generators put that on the items of a list, and on
// each field that has none of its own.
func (s *shape) doc() string {
	ofItems, votes := mostCommon(s.uses, func(u use) string {
		if u.element {
			return u.facets.Description
		}
		return ""
	})
	if votes > 0 {
		return ofItems
	}
	if text, votes := mostCommon(s.uses, func(u use) string { return u.facets.Description }); votes == len(s.uses) &&
		(votes > 2 || strings.HasPrefix(text, s.name+" ") && !strings.EqualFold(s.name, s.uses[0].field)) {
		return text
	}
	return s.whereUsed()
}

// mostCommon returns the text that most uses have, the earliest among equals. It passes over "".
func mostCommon(uses []use, text func(use) string) (best string, votes int) {
	counts := map[string]int{}
	for _, u := range uses {
		if t := text(u); t != "" {
			if counts[t]++; counts[t] > votes {
				best, votes = t, counts[t]
			}
		}
	}
	return best, votes
}

func (f *factoring) definition(s *shape) cuetext.Def {
	common := f.common[s]
	var body schema
	switch {
	case s.kind != "":
		body, common = f.spell(s), *s.uses[0].facets
	case s.base == f.condition:
		body = rewording(s.base, s)
		body.Ref = cuetext.Ref(cuetext.Vocabulary, "Condition")
	case s.base != nil:
		body, common = rewording(s.base, s), schema{Description: common.Description}
		body.Ref = cuetext.Ref("", s.base.name)
	default:
		body = f.spell(s)
	}
	swapFacets(&body, &common)
	return cuetext.Def{Name: cmp.Or(s.kind, s.name), Schema: body, Kind: s.kind != ""}
}

// spell returns a shape with references in place of the named shapes inside it.
func (f *factoring) spell(s *shape) schema {
	out := s.own
	if s.fields != nil {
		out.Properties = map[string]schema{}
	}
	for name, n := range s.fields {
		out.Properties[name] = f.place(n)
	}
	if s.item != nil {
		out.Items = &apiextensionsv1.JSONSchemaPropsOrArray{Schema: new(f.place(*s.item))}
	}
	if s.value != nil {
		out.AdditionalProperties = &apiextensionsv1.JSONSchemaPropsOrBool{Allows: true, Schema: new(f.place(*s.value))}
	}
	return out
}

// place returns the schema of a field or item.
func (f *factoring) place(n node) schema {
	if n.twin != nil {
		out, trim := f.place(node{n.facets, n.twin}), "@trimDocs(below)"
		if n.facets.Description == "" {
			trim = "@trimDocs(all)"
		}
		f.pkg.Attach(&out, cuetext.Extra{Attributes: []string{trim}})
		return out
	}
	if n.name == "" {
		out := f.spell(n.shape)
		swapFacets(&out, &n.facets)
		return out
	}
	out, common := n.facets, f.common[n.shape]
	out.Ref = cuetext.Ref("", n.name)
	if out.Description == common.Description {
		out.Description = ""
	}
	if common.XMapType != nil {
		out.XMapType = nil
	}
	out.XValidations = slices.DeleteFunc(slices.Clone(out.XValidations), func(r apiextensionsv1.ValidationRule) bool {
		return count(common.XValidations, r) > 0
	})
	return out
}
