package crd

import (
	"bytes"

	"apigen.dev/apigen/gen/internal/fileset"
)

// ForHelm returns templates that render to the files. Helm would run a "{{" in a description or a
// default, as in the text of an alert.
func ForHelm(files []fileset.File) []fileset.File {
	templates := make([]fileset.File, len(files))
	for i, f := range files {
		templates[i] = fileset.File{Path: f.Path, Data: bytes.ReplaceAll(f.Data, []byte("{{"), []byte("{{ `{{` }}"))}
	}
	return templates
}
