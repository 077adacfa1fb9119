package gotype

import (
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strconv"
	"strings"

	"apigen.dev/apigen/gen/internal/fileset"
)

// A head is the tree of a Go file up to its last import.
type head struct {
	*ast.File
	positions *token.FileSet
}

func headOf(file fileset.File) head {
	positions := token.NewFileSet()
	tree, err := parser.ParseFile(positions, file.Path, file.Data, parser.ImportsOnly|parser.SkipObjectResolution)
	mustBeGo(file.Path, err)
	return head{tree, positions}
}

func (h head) offset(pos token.Pos) int { return h.positions.File(pos).Offset(pos) }

// Imports returns the paths that a generated Go file imports.
func Imports(file fileset.File) (paths []string) {
	for _, spec := range headOf(file).Imports {
		paths = append(paths, pathOf(spec))
	}
	return paths
}

func pathOf(spec *ast.ImportSpec) string {
	importPath, _ := strconv.Unquote(spec.Path.Value) // the parser has read it as a string
	return importPath
}

// groupImports puts an empty line between the standard library, other modules, and the generated packages.
func (p *Printer) groupImports(file fileset.File) fileset.File {
	h := headOf(file)
	if len(h.Imports) < 2 {
		return file
	}
	groups := make([]string, 3)
	for _, spec := range h.Imports {
		groups[p.importGroup(pathOf(spec))] += "\n\t" + string(file.Data[h.offset(spec.Pos()):h.offset(spec.End())])
	}
	grouped := strings.Join(slices.DeleteFunc(groups, func(group string) bool { return group == "" }), "\n")
	block := h.Decls[0].(*ast.GenDecl)
	file.Data = slices.Concat(file.Data[:h.offset(block.Lparen)+1], []byte(grouped+"\n"), file.Data[h.offset(block.Rparen):])
	return file
}

func (p *Printer) importGroup(importPath string) int {
	switch host, _, _ := strings.Cut(importPath, "/"); {
	case strings.HasPrefix(importPath, p.Path("")+"/"):
		return 2
	case strings.Contains(host, "."):
		return 1
	}
	return 0
}
