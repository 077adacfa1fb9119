package gotype

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/dave/jennifer/jen"

	"apigen.dev/apigen/gen/internal/fileset"
)

// Render returns a file as gofmt leaves it, with its imports in the usual groups.
func (p *Printer) Render(path string, file *jen.File) fileset.File {
	return p.groupImports(render(path, file))
}

func render(path string, file *jen.File) fileset.File {
	var text bytes.Buffer
	mustBeGo(path, file.Render(&text))
	return fileset.File{Path: path, Data: text.Bytes()}
}

func mustBeGo(path string, err error) {
	if err != nil {
		reason, _, _ := strings.Cut(err.Error(), "\n") // the whole file may follow
		panic(fmt.Errorf("%s is not valid Go: %s", path, reason))
	}
}
