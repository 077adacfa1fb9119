package model

// A Document is a struct that stands in a file by itself and is no kind, such as a chart's values.
type Document struct {
	// Package and Definition are as apigen.cue has them.
	Package    string `json:"package"`
	Definition string `json:"definition"`
	// Schema is the path of its JSON Schema from the project's root, or empty for the usual place.
	Schema string `json:"schema"`
	// Path is that of the Package, and Name that of the Def.
	Path, Name string `json:"-"`
}

// Def returns the document's definition if that is in the package, or else nil.
func (d Document) Def(pkg *Package) *Def {
	if pkg.Path == d.Path {
		for _, def := range pkg.Defs {
			if def.Name == d.Name && !def.Inline {
				return def
			}
		}
	}
	return nil
}

// DocumentsIn returns the definitions of the package that are documents.
func (s *Settings) DocumentsIn(pkg *Package) (defs []*Def) {
	for _, d := range s.Documents {
		if def := d.Def(pkg); def != nil {
			defs = append(defs, def)
		}
	}
	return defs
}
