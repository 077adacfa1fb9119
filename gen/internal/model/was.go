package model

import (
	"strings"
	"unique"
)

// Was is what @was says of a field in an earlier version. The zero value is no attribute.
type Was struct {
	// paths are joined by NUL, so that a Was compares with ==. Every field has room for them, so they are a handle.
	paths unique.Handle[string]
	// Unit is what the integer counted.
	Unit string
	// Values is an object that gives the new name for each old value of an enum.
	Values Value
	// Func starts the names of the author's functions.
	Func string
}

// WasAt returns a Was with the given paths.
func WasAt(paths ...string) Was {
	if joined := strings.Join(paths, "\x00"); joined != "" {
		return Was{paths: unique.Make(joined)}
	}
	return Was{}
}

// Paths lead from the struct that holds the field, with slashes. More than one is a join.
func (w Was) Paths() []string {
	if w.paths == (Was{}).paths {
		return nil
	}
	return strings.Split(w.paths.Value(), "\x00")
}

// Names reports whether the one path is the given name.
func (w Was) Names(name string) bool { return w.paths != Was{}.paths && w.paths.Value() == name }

// IsPlain reports whether the value is the same as it was.
func (w Was) IsPlain() bool { return w == Was{paths: w.paths} }

// String lists the paths.
func (w Was) String() string { return strings.Join(w.Paths(), ", ") }
