package rule

import (
	"cmp"
	"slices"

	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/model/release"
)

// A drift is what keeps == from telling whether a value has changed. Of each kind it has the first part.
type drift struct {
	// rewritten is a part that a Go client writes back in another form.
	rewritten part
	// blanks says that a Go client drops an empty value or a null somewhere, or that the cluster cannot compare a null.
	blanks bool
	// unreadable is base64, and open an object with unknown fields.
	unreadable, open part
}

// A part is a place below a value. The zero part is none.
type part struct{ what, path string }

func (p part) below(step string) part {
	if p.what != "" {
		p.path = step + p.path
	}
	return p
}

// of words the part for a message about the field with the given name.
func (p part) of(name string) string { return p.what + " " + name + p.path }

func (d *drift) add(step string, inner drift) {
	d.rewritten, d.blanks = cmp.Or(d.rewritten, inner.rewritten.below(step)), d.blanks || inner.blanks
	d.unreadable, d.open = cmp.Or(d.unreadable, inner.unreadable.below(step)), cmp.Or(d.open, inner.open.below(step))
}

func (d *deriver) driftOf(t *model.Type) drift {
	found, known := d.drifts[t.Identity()]
	if known {
		return found
	}
	switch s := t.Shape.(type) {
	case model.Quantity:
		found.rewritten.what = "the quantity"
	case model.Time:
		found.rewritten.what = "the time"
	case model.String, model.Bytes:
		if isGoDuration(t) {
			found.rewritten.what = "the duration"
		} else if t.Constraints.Format == "byte" {
			found.unreadable.what = "the bytes"
		}
	case model.Any:
		if s.Object || s.Resource {
			found.open.what = "the object"
		}
	case *model.List:
		found.add("[*]", d.driftOf(s.Item))
	case *model.Map:
		found.add("[*]", d.driftOf(s.Value))
	case *model.Struct:
		if s.Open {
			found.open.what = "the object"
		}
		for _, f := range slices.DeleteFunc(slices.Clone(s.Fields), func(f *model.Field) bool { return f.Implicit || s.Meta }) {
			own := drift{blanks: dropsZero(f) || f.Type.Nullable && (!f.WritesZero() || !d.cluster.Has(release.EqualWithNull))}
			if addsZero(f) {
				own.rewritten.what = "the absent field"
			}
			found.add("."+f.Name, d.driftOf(f.Type))
			found.add("."+f.Name, own)
		}
	}
	d.drifts[t.Identity()] = found
	return found
}

// isGoDuration reports whether Go holds a duration as a number, as metav1.Duration does.
func isGoDuration(t *model.Type) bool { return t.Opaque() && t.Scalar().IsDuration() }

// dropsZero reports whether a Go client leaves out a zero that it has read.
func dropsZero(f *model.Field) bool {
	if f.WritesZero() || f.Go.Absent != "" || f.Type.Default != "" {
		return false
	}
	if _, isQuantity := f.Type.Shape.(model.Quantity); isQuantity {
		return f.Go.Omit == model.OmitZero // which asks the value, even behind a pointer
	}
	if f.Type.Nilable() {
		return !f.Go.Pointer && f.Go.Omit == model.OmitEmpty
	}
	return !f.Go.Pointer && f.Type.Zero() != model.Null
}

// addsZero reports whether a Go client writes a zero for a field that was absent.
func addsZero(f *model.Field) bool {
	return (!f.Required || f.Type.Nullable) && f.Type.Default == "" && f.WritesZero() && f.Zero() != model.Null
}

// copiesOf returns how often one object can hold each shape, which multiplies the cost of its rules.
func copiesOf(api *model.API) map[model.Shape]float64 {
	var childrenFirst []*model.Type
	copies := map[model.Shape]float64{}
	var visit func(*model.Type)
	visit = func(t *model.Type) {
		if copies[t.Shape] == 0 {
			copies[t.Shape] = 1
			for child := range t.Children() {
				visit(child)
			}
			childrenFirst = append(childrenFirst, t)
		}
	}
	for _, r := range api.Resources {
		for _, k := range r.Versions {
			visit(k.Def.Type)
		}
	}
	for _, t := range slices.Backward(childrenFirst) {
		for child := range t.Children() {
			copies[child.Shape] = max(copies[child.Shape], copies[t.Shape]*elements(t))
		}
	}
	return copies
}

// unbounded is about the most elements that fit into a request.
const unbounded = 1 << 20

// elements returns the most items or entries of a list or map, and 1 for any other type.
func elements(t *model.Type) float64 {
	var most *int64
	switch t.Shape.(type) {
	case *model.List:
		most = t.Constraints.Items.Max
	case *model.Map:
		most = t.Constraints.Properties.Max
	default:
		return 1
	}
	if most == nil {
		return unbounded
	}
	return float64(*most)
}
