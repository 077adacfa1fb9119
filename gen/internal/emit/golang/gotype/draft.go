package gotype

import (
	"bytes"
	"go/format"

	"github.com/dave/jennifer/jen"

	"apigen.dev/apigen/gen/internal/fileset"
	"apigen.dev/apigen/gen/internal/parallel"
)

// A Draft is a file that may grow large. Jennifer's tree and gofmt's each take many times the memory of
// their text, so it keeps what is finished as text, and is formatted in parts.
type Draft struct {
	*jen.File
	path  string
	parts [][]byte
}

// NewDraft is NewFile for a Draft.
func (p *Printer) NewDraft(path string) *Draft { return &Draft{File: p.NewFile(), path: path} }

// Flush ends a part. All declarations so far have to be complete, and the next has to stand apart.
func (d *Draft) Flush() {
	d.NoFormat = true
	d.parts = append(d.parts, bytes.Clone(declarations(render(d.path, d.File))))
	d.Group, d.NoFormat = jen.NewFile("").Group, false // the file still knows its imports
}

// RenderDraft is Render for a Draft.
func (p *Printer) RenderDraft(d *Draft) fileset.File {
	if d.parts == nil {
		return p.Render(d.path, d.File)
	}
	d.Flush()
	formatted := parallel.Map(d.parts, func(part []byte) []byte {
		text, err := format.Source(bytes.TrimSpace(part))
		mustBeGo(d.path, err)
		return text
	})
	d.parts = nil
	file := p.Render(d.path, d.File)
	texts := [][]byte{file.Data}
	for _, text := range formatted {
		if len(text) > 0 {
			texts = append(texts, []byte("\n"), text, []byte("\n"))
		}
	}
	file.Data = bytes.Join(texts, nil)
	return file
}
