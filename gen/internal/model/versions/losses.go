package versions

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	apivalidation "k8s.io/apimachinery/pkg/api/validation"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/model"
)

// A warning is a finding that the author can accept. at is the kind and the path of the field.
type warning struct {
	diag.Finding
	at string
}

func (w warning) isAccepted(a model.Accepted) bool {
	return a.Rule == w.Rule && (w.at == a.At || strings.HasPrefix(w.at, a.At+".") || strings.HasPrefix(w.at, a.At+"["))
}

// warn warns of a field. The text goes on from its path.
func (p *Plan) warn(at site, rule, format string, args ...any) {
	key := p.Resource.Kind + at.path
	message := fmt.Sprintf("%s %s. To live with it, add to conversion.accept: {rule: %q, at: %q}", key, fmt.Sprintf(format, args...), rule, key)
	p.warnings = append(p.warnings, warning{diag.Finding{Pos: at.pos, Severity: diag.Warning, Rule: rule, Message: message}, key})
}

// A gap is an outermost field that some versions in use lack.
type gap struct {
	form    *Form
	lacking string
	// size is the most bytes that all its values in one object can have.
	size float64
	// unkeyed is the list without keys that it lies in, if any.
	unkeyed *Form
}

// warnOfLosses warns where annotations cannot do what fields do.
func (p *Plan) warnOfLosses() {
	var used []int
	for v, k := range p.Versions {
		if k.Served || k.Storage {
			used = append(used, v)
		}
	}
	gaps := p.gaps(p.Root, used, 1, nil)
	hasStatus := slices.ContainsFunc(used, func(v int) bool { return p.Versions[v].Status })
	var inSpec []gap
	for _, g := range gaps {
		if hasStatus && strings.HasPrefix(g.form.site.path+".", ".status.") {
			p.warn(g.form.site, "conversion-status", "is not in %s, where an annotation keeps it, so kubectl replace there erases this part of the status; give both versions the field, or have the controller write it anew", g.lacking)
		} else {
			inSpec = append(inSpec, g)
		}
		if g.unkeyed != nil {
			p.warn(g.form.site, "conversion-items", "is not in %s, whose list %s has no keys, so a write there that changes an item and also adds or removes its neighbour loses the field; give the list keys with @listType(map, KEY)", g.lacking, g.unkeyed.site.name())
		}
	}
	if inSpec != nil {
		others := ""
		if len(inSpec) > 1 {
			others = fmt.Sprintf(", like %d more that some version lacks,", len(inSpec)-1)
		}
		p.warn(site{pos: inSpec[0].form.site.pos}, "conversion-replace", "keeps %s%s in an annotation in %s, so kubectl replace there erases it and metadata.generation does not move; write with apply or patch, and have the controller watch annotations too",
			inSpec[0].form.site.name(), others, inSpec[0].lacking)
	}
	p.warnOfSizes(gaps)
	p.Root.walk(func(f *Field) { p.warnOfApply(f, used) })
}

// gaps lists those of a scope, of which an object has up to count.
func (p *Plan) gaps(s *Scope, used []int, count float64, unkeyed map[int]*Form) (all []gap) {
	for _, f := range s.Fields {
		having := slices.DeleteFunc(slices.Clone(used), func(v int) bool { return !f.has(v) })
		if len(having) == 0 {
			continue
		}
		newest := having[len(having)-1]
		g, form := gap{form: f.Forms[newest]}, f.Forms[newest]
		var lacking []string
		for _, v := range used {
			inside := form.Parent != nil && (form.Parent.has(v) || !form.Parent.isFed(v) && form.Parent.carries(v, newest))
			if inside && !f.carries(v, newest) {
				if lacking = append(lacking, p.version(v)); unkeyed[v] != nil {
					g.unkeyed = unkeyed[v]
				}
			}
		}
		if lacking != nil {
			g.lacking, g.size = strings.Join(lacking, " or "), count*sizeOf(form.Type)
			all = append(all, g)
		}
		if f.Items != nil && !f.Whole {
			all = append(all, p.gaps(f.Items, having, count*countOf(form.Type), f.unkeyed(unkeyed))...)
		}
	}
	return all
}

// unkeyed adds the versions in which the field is a list without keys.
func (f *Field) unkeyed(outer map[int]*Form) map[int]*Form {
	lists := map[int]*Form{}
	for v, form := range f.each {
		if list, isList := form.Type.Shape.(*model.List); isList && list.Keys == nil {
			lists[v] = form
		} else {
			lists[v] = outer[v]
		}
	}
	return lists
}

// warnOfSizes warns of the largest gaps, until the rest would fit.
func (p *Plan) warnOfSizes(gaps []gap) {
	slices.SortStableFunc(gaps, func(a, b gap) int { return cmp.Compare(a.size, b.size) })
	total := 0.0
	for _, g := range gaps {
		if total += g.size; total > float64(apivalidation.TotalAnnotationSizeLimitB) {
			p.warn(g.form.site, "conversion-size", "is not in %s, and can outgrow the 256 KiB of annotations that keep it there, which would fail every list that holds the object; limit its size", g.lacking)
		}
	}
}

// sizeOf returns the most bytes of JSON that a value can have, which may be infinite.
func sizeOf(t *model.Type) float64 {
	const scalar = 64
	switch s := t.Shape.(type) {
	case *model.Struct:
		size := 2.0
		for _, f := range s.Fields {
			size += float64(len(f.Name)+4) + sizeOf(f.Type)
		}
		if s.Open || s.Meta {
			return math.Inf(1)
		}
		return size
	case *model.List:
		return 2 + countOf(t)*(1+sizeOf(s.Item))
	case *model.Map:
		return 2 + countOf(t)*(2+sizeOf(s.Key)+sizeOf(s.Value))
	case model.Any:
		return math.Inf(1)
	case model.String, model.Bytes:
		if t.Enum() == nil && (t.Scalar() == "" || t.Constraints.Length.Max != nil) {
			return 2 + most(t.Constraints.Length)
		}
	}
	return scalar
}

func countOf(t *model.Type) float64 {
	switch t.Shape.(type) {
	case *model.List:
		return max(most(t.Constraints.Items), 1)
	case *model.Map:
		return max(most(t.Constraints.Properties), 1)
	}
	return 1
}

func most(c model.Count) float64 {
	if c.Max == nil {
		return math.Inf(1)
	}
	return float64(*c.Max)
}

// warnOfApply warns where removing a field in one version only changes one in another. Server-side apply
// carries nothing but removals through the versions that have managers.
func (p *Plan) warnOfApply(f *Field, used []int) {
	for _, v := range slices.Backward(used) {
		form := f.Forms[v]
		if form == nil || form.Decl == nil || !p.Versions[v].Served {
			continue
		}
		for _, other := range used {
			why := ""
			switch twin := f.Forms[other]; {
			case other == v || !p.Versions[other].Served:
			case twin != nil && twin.First && !form.First && form.Type.Shape.(*model.List).ListType == model.ListSet:
				why = "is a set of which %s has the first item"
			case form.Decl.Required && f.Shape == Value:
			case twin != nil && twin.Type.Default != "" && form.Type.Default == "":
				why = "has a default only in %s"
			case twin == nil && f.isFed(other) && (f.Shape != Value || f.in(other) == nil):
				why = "goes through a function to %s"
			}
			if why != "" {
				p.warn(form.site, "conversion-apply", why+", so server-side apply may not remove it, or a part of it, once a client has written through that version; remove it with a patch", p.version(other))
				return
			}
		}
	}
}
