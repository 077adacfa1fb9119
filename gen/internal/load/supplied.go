package load

import (
	"slices"
	"strings"

	"apigen.dev/apigen/gen/internal/model"
)

// markSupplied prepares the Go fields that get a default which the server cannot apply. Go sets it on
// reading and remembers so, since a client must write back no more than it has read.
func (l *loader) markSupplied(api *model.API, structs []*model.Type) {
	names := map[goField]string{}
	for _, t := range structs {
		for _, d := range t.Constraints.LateDefaults {
			if key, declared := suppliedField(t, d.Path); declared != nil {
				names[key] = freeFieldName(key.of.Type.Shape.(*model.Struct), declared.Go.Name+"Supplied")
			} else {
				l.found.Warnf(d.Pos, "late-default", "Go cannot supply this default either, since %s is no pointer in a struct that apigen declares; check for its absence in your code", strings.Join(d.Path, "."))
			}
		}
	}
	if len(names) == 0 {
		return
	}
	for _, t := range structs {
		s := t.Shape.(*model.Struct)
		for _, f := range slices.Concat(s.Fields, s.Omitted) {
			key, _ := declarationOf(t, f)
			f.Go.Supplied = names[key]
		}
	}
	for _, r := range api.Resources {
		for _, k := range r.Versions {
			root := k.Def.Type.Shape.(*model.Struct)
			model.Walk(func(t *model.Type) { root.Supplies = root.Supplies || t.Constraints.LateDefaults != nil }, k.Def.Type)
		}
	}
}

// suppliedField returns the Go field at path, unless generated code cannot tell that it is absent.
func suppliedField(t *model.Type, path []string) (goField, *model.Field) {
	f := t.Shape.(*model.Struct).Field(path[0])
	if t.Opaque() {
		return goField{}, nil
	}
	if len(path) > 1 {
		return suppliedField(f.Type, path[1:])
	}
	key, declared := declarationOf(t, f)
	if declared == nil || key.of.Binding != nil || key.of.Package.Builtin || f.Go.Omit == model.OmitNever || !f.Go.Pointer && !f.Type.Nilable() {
		return key, nil
	}
	return key, declared
}
