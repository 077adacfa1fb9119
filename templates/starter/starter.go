// Package starter embeds the project that "apigen init" writes. It is a working project as it
// stands, in which init replaces the group and the kind.
//
// It serves apigen's own packages and is no part of its stable Go API.
package starter

import "embed"

// The names that the files use. The kind, in lower case, also names its file.
const (
	Group = "demo.example.com"
	Kind  = "Widget"
)

// ModuleFile makes the project a CUE module. It has the path under which apigen loads a project that
// is none, so adding it changes no import.
const ModuleFile = "cue.mod/module.cue"

// FS holds the project.
//
//go:embed apigen.cue api cue.mod
var FS embed.FS
