package gosrc

import (
	"cmp"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"sigs.k8s.io/controller-tools/pkg/loader"

	"apigen.dev/apigen/gen/internal/model"
)

// A ballot counts the attributes that each setting of a layout would save, less those that it would cost.
type ballot struct {
	pointers   map[model.GoClass]int
	omitAlways int
}

func (b *ballot) add(f goField) {
	t, pointer := deref(f.Type())
	omit, marked := f.tag.omit(), f.info.Markers
	required := marked.Get("required") != nil || marked.Get("kubebuilder:validation:Required") != nil
	switch isValue := !pointer && !isContainer(t) && classOf(t) == model.StructClass; {
	case isValue && omit == "both", !isValue && omit == "empty" && required:
		b.omitAlways++
	case omit == "never", isValue && omit == "empty" && !required:
		b.omitAlways--
	}
	switch {
	case required || omit == "never" || isContainer(t):
	case pointer:
		b.pointers[classOf(t)]++
	default:
		b.pointers[classOf(t)]--
	}
}

// layoutFor returns the layout in which the fewest fields of a package need @go.
func (c *converter) layoutFor(pkg *loader.Package) model.GoLayout {
	votes := ballot{pointers: map[model.GoClass]int{}}
	for _, obj := range declaredIn[*types.TypeName](pkg) {
		if !isStruct(obj.Type()) || isResource(obj) || isList(obj) || c.unfit(obj.Type()) != nil || c.structOwner(obj) != obj {
			continue
		}
		for _, f := range c.fieldsOf(obj) {
			if !f.tag.skipped && !f.tag.inline {
				votes.add(f)
			}
		}
	}
	// A setting of its own is worth it only if it saves some attributes.
	const bias = 3
	layout := model.GoLayout{Kubebuilder: true, Pointers: []model.GoClass{}, OmitAlways: votes.omitAlways >= bias}
	for _, class := range []model.GoClass{model.StringClass, model.BoolClass, model.NumberClass, model.StructClass} {
		if usual := slices.Contains(model.UsualPointers, class); usual && votes.pointers[class] > -bias || votes.pointers[class] >= bias {
			layout.Pointers = append(layout.Pointers, class)
		}
	}
	return layout
}

func isContainer(t types.Type) bool {
	_, is := t.Underlying().(interface{ Elem() types.Type })
	return is
}

func classOf(t types.Type) model.GoClass {
	switch schemaType(t) {
	case "string":
		return model.StringClass
	case "boolean":
		return model.BoolClass
	case "integer", "number":
		return model.NumberClass
	}
	return model.StructClass
}

// layout returns the arguments of @go for whatever apigen would declare otherwise.
func (at site) layout(m member, f *spelling, pointer bool) (args []string) {
	outline := &model.Type{Shape: model.Any{}, Nullable: f.Nullable}
	t, _ := deref(m.Type())
	switch {
	case f.nilable:
		outline.Shape = &model.List{}
	case f.structured:
		outline.Shape = &model.Struct{}
	case !f.opaque && classOf(t) != model.StructClass:
		outline.Shape = map[model.GoClass]model.Shape{model.StringClass: model.String{}, model.BoolClass: model.Bool{}, model.NumberClass: model.Number{}}[classOf(t)]
	}
	if f.Default != nil {
		outline.Default = model.Value(f.Default.Raw)
	}
	usualPointer, usualOmit := at.home.layout.Of(&model.Struct{Resource: m.inKind}, &model.Field{Name: m.tag.name, Type: outline, Required: m.required})
	// What is usual for a field that shadows depends on the markers of the other as well.
	if pointer != usualPointer || m.shadows {
		args = append(args, "pointer="+strconv.FormatBool(pointer))
	}
	omit, usual := m.tag.omit(), strings.TrimPrefix(cmp.Or(string(usualOmit), "never"), "omit")
	if at.home.layout.AddsOmitZero(outline, pointer) {
		usual = "both"
	}
	if at.bound && omit != "never" && usual != "never" && pointer {
		omit = usual // no tag is printed, and each option leaves out a nil pointer
	} else if at.bound && omit == "both" {
		omit = map[bool]string{true: "zero", false: "empty"}[isStruct(m.Type())]
	}
	if omit != usual || m.shadows {
		args = append(args, "omit="+omit)
	}
	return args
}
