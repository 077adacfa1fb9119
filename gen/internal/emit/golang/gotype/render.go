package gotype

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/dave/jennifer/jen"

	"apigen.dev/apigen/gen/internal/emit/golang/tidy"
	"apigen.dev/apigen/gen/internal/fileset"
)

// Render returns a file as gofmt leaves it, with its imports in the usual groups.
func (p *Printer) Render(path string, file *jen.File) fileset.File {
	return p.RenderDraft(&Draft{File: file, path: path})
}

// render returns a file up to its last import, as jennifer prints it, and the rest in gofmt's layout.
func render(path string, file *jen.File) (head, declarations []byte) {
	var text bytes.Buffer
	file.NoFormat = true
	mustBeGo(path, file.Render(&text))
	h := headOf(fileset.File{Path: path, Data: text.Bytes()})
	head = text.Next(h.offset(h.End()))
	declarations, err := tidy.Append(make([]byte, 0, text.Len()+text.Len()/16), text.String())
	mustBeGo(path, err)
	return head, declarations
}

func mustBeGo(path string, err error) {
	if err != nil {
		reason, _, _ := strings.Cut(err.Error(), "\n") // the whole file may follow
		panic(fmt.Errorf("%s is not valid Go: %s", path, reason))
	}
}
