package model

import "apigen.dev/apigen/gen/internal/diag"

// Handwritten is what the author's own Go files declare in a generated package. Generated names give
// way to it. The zero value is that of a package without such files.
type Handwritten struct {
	// Package is the name in their package clause, and Documented says that one has the package's comment.
	Package    string
	Documented bool
	// Names has each name at the top level, and each method and field as "Type.Name". Tests count.
	Names map[string]diag.Pos
	// Structs has the field names of each struct type.
	Structs map[string][]string
	// Uses has the names that a file refers to and leaves to another to declare. Tests do not count.
	Uses map[string]bool
}

// Has reports whether the author declares a name, or a member given as "Type.Name".
func (h Handwritten) Has(name string) bool {
	_, has := h.Names[name]
	return has
}

// HasOwn reports whether the author has given the Go type of d a method or field of that name, which
// may be promoted from a type that it embeds.
func (d *Def) HasOwn(member string) bool {
	if d = d.Origin(); d.Package != nil && d.Package.Own.Has(d.GoName+"."+member) {
		return true
	}
	if s, isStruct := d.Type.Shape.(*Struct); isStruct {
		for _, embed := range s.GoEmbeds {
			if embed.HasOwn(member) {
				return true
			}
		}
	}
	return false
}
