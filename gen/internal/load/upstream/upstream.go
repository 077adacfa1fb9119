// Package upstream reads the descriptions of Kubernetes' types from the modules that apigen links.
//
// The bindings hold structure only, so none of Kubernetes' text is copied into this project, and a
// schema that imports them parses a fraction of the bytes. The index is a switch and not a table of
// values: that costs nothing at start, and lets the linker drop all else of those packages.
package upstream

//go:generate go run mkindex.go

// Docs returns the descriptions of a struct's fields by their JSON names, and its own under "". The
// package is named as its bindings are, such as "core/v1". The result is nil for an unknown type.
func Docs(pkg, name string) map[string]string { return index(pkg + "." + name) }
