package gotype

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"

	"apigen.dev/apigen/gen/internal/fileset"
)

// Render returns a file as gofmt leaves it, with its imports in the usual groups: the standard
// library, other modules, and the generated packages.
func (p *Printer) Render(path string, file *jen.File) fileset.File {
	const opening, closing = "\nimport (\n", "\n)\n"
	before, rest, found := bytes.Cut(render(path, file), []byte(opening))
	if !found {
		return fileset.File{Path: path, Data: before}
	}
	imports, after, _ := bytes.Cut(rest, []byte(closing))
	groups := make([]string, 3)
	for line := range strings.SplitSeq(string(imports), "\n") {
		groups[p.importGroup(line)] += line + "\n"
	}
	grouped := strings.Join(slices.DeleteFunc(groups, func(group string) bool { return group == "" }), "\n")
	return fileset.File{Path: path, Data: slices.Concat(before, []byte(opening+grouped+")\n"), after)}
}

func render(path string, file *jen.File) []byte {
	var text bytes.Buffer
	mustBeGo(path, file.Render(&text))
	return text.Bytes()
}

func mustBeGo(path string, err error) {
	if err != nil {
		reason, _, _ := strings.Cut(err.Error(), "\n") // the whole file may follow
		panic(fmt.Errorf("%s is not valid Go: %s", path, reason))
	}
}

func (p *Printer) importGroup(line string) int {
	_, importPath, _ := strings.Cut(line, `"`)
	switch host, _, _ := strings.Cut(importPath, "/"); {
	case strings.HasPrefix(importPath, p.Path("")+"/"):
		return 2
	case strings.Contains(host, "."):
		return 1
	}
	return 0
}
