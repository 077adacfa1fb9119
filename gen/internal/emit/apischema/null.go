package apischema

import (
	"slices"

	"apigen.dev/apigen/gen/internal/model"
)

// nullsAreAbsent makes logic read a null as the server does, which drops it first. That is for the
// editor schemas, where an optional field may be null.
func (w *widening) nullsAreAbsent() {
	null := &model.Constraints{Enum: []model.EnumValue{{Value: model.Null}}}
	logic := func(op model.LogicOp, branches ...*model.Constraints) *model.Constraints {
		return &model.Constraints{Logic: []model.Logic{{Op: op, Branches: branches}}}
	}
	for i, f := range w.out.Fields {
		// Every other keyword speaks of one type, and passes a null.
		if mayRefuse := f.Constraints.Enum != nil || f.Constraints.Logic != nil; mayRefuse && w.dropsNull(f.Name) && !slices.Contains(w.out.Required, f.Name) {
			w.out.Fields[i].Constraints = logic(model.AnyOf, null, f.Constraints)
		}
	}
	for _, name := range w.out.Required {
		if w.dropsNull(name) {
			w.out.Fields = append(w.out.Fields, model.FieldConstraints{Name: name, Constraints: logic(model.Not, null)})
		}
	}
}

// dropsNull reports whether the schema admits a null under this name, and the server does not keep it.
func (w *widening) dropsNull(name string) bool {
	switch s := w.t.Shape.(type) {
	case *model.Map:
		return !s.Value.Nullable && s.Value.Default == ""
	case *model.Struct:
		f := s.Field(name)
		return f != nil && !f.Type.Nullable && !Required(f)
	}
	return false
}
