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
	whole := render(d.path, d.File)
	d.Group = jen.NewFile("").Group // the file still knows its imports
	d.parts = append(d.parts, whole[len(render(d.path, d.File)):])
	d.NoFormat = false
}

// RenderDraft is Render for a Draft.
func (p *Printer) RenderDraft(d *Draft) fileset.File {
	if d.parts == nil {
		return p.Render(d.path, d.File)
	}
	d.Flush()
	formatted := parallel.Map(d.parts, func(part []byte) []byte {
		const clause = "package p\n"
		text, err := format.Source(append([]byte(clause), part...))
		mustBeGo(d.path, err)
		return text[len(clause):]
	})
	file := p.Render(d.path, d.File)
	file.Data = bytes.Join(append([][]byte{file.Data}, formatted...), nil)
	return file
}
