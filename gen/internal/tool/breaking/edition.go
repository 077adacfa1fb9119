package breaking

import (
	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/model"
)

// An edition is the old or the new API, with the indexes that pairing needs.
type edition struct {
	*model.API
	// defs has the project's own definitions by their keys.
	defs map[string]*model.Def
	// homes has, by a field's position, the definition in whose text it stands.
	homes map[diag.Pos]*model.Def
	files map[string]bool
}

func newEdition(api *model.API) *edition {
	e := &edition{api, map[string]*model.Def{}, map[diag.Pos]*model.Def{}, map[string]bool{}}
	for _, pkg := range api.Packages {
		e.files[pkg.Pos.File] = true
		for _, def := range pkg.Defs {
			e.defs[keyOf(def)] = def
			if !def.Inline {
				e.files[def.Pos.File] = true
				e.addHome(def)
			}
		}
	}
	return e
}

// addHome prefers the nearest definition above a field: the others embed or narrow that one.
func (e *edition) addHome(def *model.Def) {
	s, ok := def.Type.Shape.(*model.Struct)
	if !ok {
		return
	}
	for _, f := range s.Fields {
		above := f.Pos.File == def.Pos.File && def.Pos.Compare(f.Pos) < 0
		if rival := e.homes[f.Pos]; above && (rival == nil || rival.Pos.Compare(def.Pos) < 0) {
			e.homes[f.Pos] = def
		}
	}
}

// keyOf returns a key such as "backup/v1.BackupSpec".
func keyOf(def *model.Def) string { return def.Package.GoDir + "." + def.Name }

// field returns a field of the definition with the given key, in any channel, or nil.
func (e *edition) field(key, name string) *model.Field {
	if def := e.defs[key]; def != nil {
		if s, ok := def.Type.Shape.(*model.Struct); ok {
			return s.Field(name)
		}
	}
	return nil
}

// own returns pos unless it lies in the vocabulary, where the author can change nothing.
func (e *edition) own(pos, fallback diag.Pos) diag.Pos {
	if pos.File != "" && e.files[pos.File] {
		return pos
	}
	return fallback
}

// packagePos returns where the package that took old's place starts, or else the fallback.
func (e *edition) packagePos(old *model.Package, fallback diag.Pos) diag.Pos {
	for _, pkg := range e.Packages {
		if pkg.GoDir == old.GoDir || old.Group != "" && pkg.APIVersion() == old.APIVersion() {
			return pkg.Pos
		}
	}
	return fallback
}
