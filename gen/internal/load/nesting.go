package load

import (
	"slices"

	"apigen.dev/apigen/gen/internal/model"
)

// checkGoNesting refuses a Go struct that would hold itself by value. Such a type has no size, and the
// emitters would follow it without end.
func (l *loader) checkGoNesting(api *model.API) (sound bool) {
	const open, done = 1, 2
	state := map[*model.Def]int{}
	sound = true
	// blamed is the latest field with @depth on the way, or else the latest field: @omit can close a cycle too.
	var visit func(t *model.Type, blamed *model.Field)
	visit = func(t *model.Type, blamed *model.Field) {
		if _, isStruct := t.Shape.(*model.Struct); !isStruct || t.Opaque() {
			return
		}
		def := t.Def.Origin()
		if state[def] == open {
			sound = false
			if blamed.Depth == 0 || !blamed.Required { // or else that has been reported
				l.found.Errorf(blamed.Pos, "recursion", "the Go struct would contain itself through %s; give the field @go(pointer=true)", blamed.Name)
			}
		}
		s, isStruct := def.Type.Shape.(*model.Struct)
		if state[def] != 0 || !isStruct {
			return
		}
		state[def] = open
		for _, embed := range s.GoEmbeds {
			visit(embed.Type, blamed)
		}
		for _, f := range slices.Concat(s.Fields, s.Omitted) {
			switch {
			case f.Go.Pointer:
			case f.Depth > 0 || blamed == nil || blamed.Depth == 0:
				visit(f.Type, f)
			default:
				visit(f.Type, blamed)
			}
		}
		state[def] = done
	}
	for _, p := range api.Packages {
		for _, def := range p.Defs {
			visit(def.Type, nil)
		}
	}
	return sound
}
