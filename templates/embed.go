// Package templates holds the Go that apigen copies out unchanged. Its packages are real ones, so
// they are compiled and tested here.
package templates

import "embed"

// GoImportPath is the import path of the folder "go", which a copy replaces with its own.
const GoImportPath = "apigen.dev/apigen/templates/go"

// Go is the folder "go", with the tests that no copy gets.
//
//go:embed go
var Go embed.FS
