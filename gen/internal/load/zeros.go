package load

import (
	"slices"

	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/model/goname"
)

// A goField is a field of a Go struct. Each narrowing of the struct has a copy of it in the model.
type goField struct {
	of   *model.Def
	name string
}

// declarationOf returns the Go field behind a field of the struct t, and the field as it is declared.
func declarationOf(t *model.Type, f *model.Field) (goField, *model.Field) {
	def := t.Def.Origin()
	s, isStruct := def.Type.Shape.(*model.Struct)
	if !isStruct || s.Field(f.Name) == nil {
		return goField{def, f.Name}, nil
	}
	declared := s.Field(f.Name)
	if declared.Go.Embed != nil {
		return declarationOf(declared.Go.Embed.Type, f)
	}
	return goField{def, f.Name}, declared
}

// settleZeros decides when Go writes the zero of a field that is no pointer, where only all the uses
// of its struct can tell. A client must write back neither less nor more than it has read.
func (l *loader) settleZeros(api *model.API, structs []*model.Type) {
	apart := statusesApart(api)
	relayout(structs, relaxedFields(structs))
	relayout(structs, zeroSpecs(structs, apart))
	markZeroStatuses(apart)
	for _, t := range structs {
		l.warnOfWrittenZeros(t)
		l.warnOfDefaultedNulls(t)
	}
}

// structsOf returns one type for each struct that Go code can look into.
func structsOf(api *model.API) (structs []*model.Type) {
	seen := map[model.Shape]bool{}
	model.WalkDefs(func(t *model.Type) {
		if s, isStruct := t.Shape.(*model.Struct); isStruct && !seen[s] && !s.Meta && t.Def != nil && !t.Opaque() {
			seen[s], structs = true, append(structs, t)
		}
	}, api.Packages...)
	return structs
}

// A layout replaces that of a Go field.
type layout struct {
	omit   model.Omit
	absent string
}

func relayout(structs []*model.Type, layouts map[goField]layout) {
	if len(layouts) == 0 {
		return
	}
	names := map[string]bool{}
	for key := range layouts {
		names[key.name] = true
	}
	for _, t := range structs {
		s := t.Shape.(*model.Struct)
		for _, f := range slices.Concat(s.Fields, s.Omitted) {
			if !names[f.Name] {
				continue
			}
			key, _ := declarationOf(t, f)
			if chosen, found := layouts[key]; found {
				f.Go.Omit, f.Go.Absent = chosen.omit, chosen.absent
			}
		}
	}
}

// mayRelayout reports whether apigen declares a field, and the author has left its tag to it.
func mayRelayout(key goField, declared *model.Field) bool {
	return declared != nil && key.of.Binding == nil && !key.of.Package.Builtin && key.of.Package.Library == "" && !declared.Go.OmitChosen && !declared.Go.Pointer
}

// relaxedFields finds the required fields that @optional or @omit lets a value lack. Go can leave out
// their zero if no valid value has it.
func relaxedFields(structs []*model.Type) map[goField]layout {
	layouts := map[goField]layout{}
	for _, t := range structs {
		s := t.Shape.(*model.Struct)
		for _, f := range slices.Concat(s.Fields, s.Omitted) {
			if f.Required || f.Go.Omit != model.OmitNever {
				continue
			}
			if key, declared := declarationOf(t, f); mayRelayout(key, declared) && refusesZero(declared) {
				layouts[key] = layout{omit: model.OmitZero}
			}
		}
	}
	return layouts
}

// refusesZero reports whether a field is known to be invalid or missing while it is zero.
func refusesZero(f *model.Field) bool {
	if f.Zero() == model.Null {
		return !f.Type.Nullable
	}
	return f.Zero() != "" && !f.Type.AdmitsZero()
}

// zeroSpecs finds each optional spec and status whose zero says something, such as {replicas: 0}. Go
// always writes it where that cannot be mistaken, and else remembers whether it has read one.
func zeroSpecs(structs []*model.Type, apart map[model.Shape]bool) map[goField]layout {
	layouts := map[goField]layout{}
	for _, t := range structs {
		s := t.Shape.(*model.Struct)
		if !s.Resource || t.Def.Origin().Type.Shape != t.Shape {
			continue
		}
		for _, f := range []*model.Field{s.Field("spec"), s.Field("status")} {
			if f == nil || f.Go.Omit != model.OmitZero || f.Type.Nilable() || f.Type.Nullable || !f.Type.AdmitsZero() {
				continue
			}
			switch key, declared := declarationOf(t, f); {
			case !mayRelayout(key, declared):
			case f.Type.Default != "" && f.Type.Default == f.Type.Defaulted(f.Type.Zero()):
			case f.Type.Default != "" && f.Gate == "": // no stored object lacks it
				layouts[key] = layout{omit: model.OmitNever}
			case f.Type.Zero() == "{}" && f.Type.Default == "":
			case f.Name == "status" && apart[s]: // only an update of the status stores it
				layouts[key] = layout{omit: model.OmitNever}
			default:
				layouts[key] = layout{model.OmitZero, freeFieldName(s, f.Go.Name+"Absent")}
			}
		}
	}
	return layouts
}

func freeFieldName(s *model.Struct, name string) string {
	taken := goname.Scope{}
	for _, f := range slices.Concat(s.Fields, s.Omitted) {
		taken[f.Go.Name] = true
	}
	return taken.Claim(name)
}

// warnOfWrittenZeros reports each field that @optional lets a value lack, and that Go fills in with
// something that matters. An empty string that is valid means the same as none.
func (l *loader) warnOfWrittenZeros(t *model.Type) {
	for _, f := range t.Shape.(*model.Struct).Fields {
		if f.Required || f.Go.Omit != model.OmitNever || f.Type.Default != "" {
			continue
		}
		key, declared := declarationOf(t, f)
		zero := f.Zero()
		if declared == nil || !declared.Required || zero == "" || zero == model.Null {
			continue
		}
		refusal := ""
		if refusesZero(f) {
			refusal = ", which the API server refuses"
		} else if zero == `""` || zero == "{}" {
			continue
		}
		remedy := "put @go(pointer=true, omit=empty) on the field in #" + key.of.Name
		if key.of.Binding != nil {
			remedy = "give it a default, or declare a struct of your own"
		}
		l.found.Warnf(t.Pos, "write-back", "%q is optional here, but Go cannot leave it out: a client that reads an object without it writes back %s%s; %s", f.Name, zero, refusal, remedy)
	}
}

// warnOfDefaultedNulls reports each field whose null Go leaves out, so that the server sets its default.
func (l *loader) warnOfDefaultedNulls(t *model.Type) {
	for _, f := range t.Shape.(*model.Struct).Fields {
		if !f.Type.Nullable || f.Type.Default == "" || f.Type.Default == model.Null || f.WritesZero() || f.Go.OmitChosen {
			continue
		}
		if key, declared := declarationOf(t, f); declared == f && key.of.Binding == nil {
			l.found.Warnf(f.Pos, "write-back", "Go has one nil for an absent %q and for null, so a client that reads null writes back the default; add @go(omit=never) to send nil as null, or @go(omit=zero) to accept this", f.Name)
		}
	}
}
