package gotype

import (
	"bytes"
	"go/format"
	"slices"

	"github.com/dave/jennifer/jen"

	"apigen.dev/apigen/gen/internal/fileset"
)

// A Draft is a file that may grow large. Jennifer's tree takes many times the memory of its text, so it
// keeps what is finished as text.
type Draft struct {
	*jen.File
	path  string
	parts [][]byte
}

// NewDraft is NewFile for a Draft.
func (p *Printer) NewDraft(path string) *Draft { return &Draft{File: p.NewFile(), path: path} }

// Flush ends a part. All declarations so far have to be complete, and the next has to stand apart.
func (d *Draft) Flush() {
	_, declarations := render(d.path, d.File)
	d.parts = append(d.parts, declarations)
	d.Group = jen.NewFile("").Group // the file still knows its imports
}

// RenderDraft is Render for a Draft.
func (p *Printer) RenderDraft(d *Draft) fileset.File {
	head, declarations := render(d.path, d.File)
	head, err := format.Source(head)
	mustBeGo(d.path, err)
	file := p.groupImports(fileset.File{Path: d.path, Data: head})
	file.Data = bytes.Join(slices.Concat([][]byte{file.Data}, d.parts, [][]byte{declarations}), nil)
	return file
}
