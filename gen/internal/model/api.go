// Package model is an API as data: what load makes of CUE, and all that an emitter sees.
//
// The model is immutable after load and in source order. Types form a graph without cycles, in
// which every use of a definition shares its nodes: a walk that does not remember what it has seen
// takes exponential time. Each Type states all that holds at its place, so no reader merges
// anything. Go names and layouts are decided here once, for every emitter.
package model

import (
	"path"

	"apigen.dev/apigen/gen/internal/diag"
)

// An API is one project.
type API struct {
	Settings Settings
	// Packages are the project's own, in order of their paths.
	Packages []*Package
	// Resources are ordered by group and kind.
	Resources []*Resource
}

// A Package is one version of one group, or a set of shared types.
type Package struct {
	Pos diag.Pos
	// Path is the CUE import path, and Name the name in the package clause.
	Path, Name string
	Doc        string
	// Group and Version are empty in a package of shared types.
	Group, Version string
	// GoDir is the folder below the Go output, such as "backup/v1". Its last element is the name
	// of the Go package.
	GoDir string
	Go    GoPackage
	// Own is what the author has written into that folder.
	Own Handwritten
	// Builtin marks the vocabulary and Kubernetes' bindings. They are reached through Def.Package,
	// are not among API.Packages, and get no Go package.
	Builtin bool
	// Library is the import path of the Go package, if a library generates it. GoDir then only names it.
	Library string
	// Defs lists each definition, followed by the inline ones inside it.
	Defs  []*Def
	Kinds []*Kind
	// Conversions is what the author has written in the package that converts the kinds.
	Conversions Handwritten
	// Apply is what the author has written beside the apply configurations.
	Apply Handwritten
}

// ApplyFolder is the folder below GoDir that has the apply configurations.
const ApplyFolder = "apply"

// APIVersion is what a manifest of this package has under apiVersion.
func (p *Package) APIVersion() string { return p.Group + "/" + p.Version }

// ConversionFolder is the last element of every ConversionDir.
const ConversionFolder = "conversion"

// ConversionDir is the folder below the Go output in which the kinds are converted.
func (p *Package) ConversionDir() string { return path.Join(path.Dir(p.GoDir), ConversionFolder) }

// A Def is a type with a name: a CUE definition, or a struct or enum that was written in place.
type Def struct {
	Pos     diag.Pos
	Package *Package
	// Name has no "#". An inline type is named after its place, such as BackupStatus. Names are
	// unique in their package.
	Name   string
	Inline bool
	// Type is the definition as declared; Type.Def points back here.
	Type *Type

	// GoName is unique in the package, and so are the names of an enum's functions: "Parse"+GoName
	// and GoName+"Values".
	GoName string
	Go     GoDecl
	// Alias is set where this definition only narrows another, and so shares its Go type.
	Alias *Def
	// Binding is set where the Go type exists already.
	Binding *Binding
	// Constants has an entry for each value of a string or integer enum, and any that @goConst adds.
	// It is empty for an alias and a bound type.
	Constants []Constant
}

// Origin follows aliases to the definition that declares or binds the Go type.
func (d *Def) Origin() *Def {
	for d.Alias != nil {
		d = d.Alias
	}
	return d
}
