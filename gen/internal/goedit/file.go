// Package goedit reads what a Go file declares, and takes declarations out of it.
//
// It edits the text and not the syntax tree, whose printer moves comments. So all that is not cut
// stays byte for byte as it was, but for the alignment that gofmt gives to a file that it had formatted.
package goedit

import (
	"bytes"
	"go/ast"
	"go/build"
	"go/build/constraint"
	"go/parser"
	"go/token"
	"io"
	"path/filepath"
	"slices"
	"strings"
)

// A File is parsed Go. Edits return another.
type File struct {
	Name   string
	Text   []byte
	Syntax *ast.File
	tokens *token.File
}

// Parse returns as much as it could read, even with an error.
func Parse(name string, text []byte) (*File, error) {
	fset := token.NewFileSet()
	syntax, err := parser.ParseFile(fset, name, text, parser.ParseComments)
	return &File{name, text, syntax, fset.File(syntax.FileStart)}, err
}

// A Decl is one name at the top level of a file.
type Decl struct {
	// Name is "Type.Method" for a method.
	Name string
	// Kind is token.TYPE, CONST, VAR or FUNC.
	Kind token.Token
	Line int
	// Node is the function, or the spec inside a declaration.
	Node ast.Node
}

// Receiver returns the type of which d is a method, or "".
func (d Decl) Receiver() string {
	if receiver, _, isMethod := strings.Cut(d.Name, "."); isMethod {
		return receiver
	}
	return ""
}

// Decls returns the declarations in their order.
func (f *File) Decls() (decls []Decl) {
	for _, decl := range f.Syntax.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			decls = append(decls, f.function(decl))
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				decls = append(decls, f.names(decl.Tok, spec)...)
			}
		}
	}
	return decls
}

func (f *File) function(decl *ast.FuncDecl) Decl {
	name := decl.Name.Name
	if decl.Recv != nil && len(decl.Recv.List) > 0 {
		name = TypeName(decl.Recv.List[0].Type) + "." + name
	}
	return Decl{name, token.FUNC, f.line(decl.Pos()), decl}
}

func (f *File) names(kind token.Token, spec ast.Spec) (decls []Decl) {
	switch spec := spec.(type) {
	case *ast.TypeSpec:
		decls = append(decls, Decl{spec.Name.Name, kind, f.line(spec.Pos()), spec})
	case *ast.ValueSpec:
		for _, name := range spec.Names {
			decls = append(decls, Decl{name.Name, kind, f.line(name.Pos()), spec})
		}
	}
	return decls
}

// TypeName returns T for a receiver or an embedded field such as *T, pkg.T or T[K].
func TypeName(expr ast.Expr) string {
	for node := range ast.Preorder(expr) {
		switch node := node.(type) {
		case *ast.SelectorExpr:
			return node.Sel.Name
		case *ast.Ident:
			return node.Name
		}
	}
	return ""
}

// Free returns the identifiers that the file uses and does not declare: imports, the names of the
// package's other files, and Go's own.
func (f *File) Free() map[string]bool {
	free := map[string]bool{}
	for _, id := range f.identifiers(false) {
		if id.Obj == nil {
			free[id.Name] = true
		}
	}
	return free
}

// identifiers lists those outside the imports. Members are the names after a dot, and those of methods.
func (f *File) identifiers(members bool) (ids []*ast.Ident) {
	isMember := map[*ast.Ident]bool{f.Syntax.Name: true}
	ast.Inspect(f.Syntax, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.ImportSpec:
			return false
		case *ast.SelectorExpr:
			isMember[node.Sel] = !members
		case *ast.FuncDecl:
			isMember[node.Name] = node.Recv != nil && !members
		case *ast.Ident:
			if !isMember[node] {
				ids = append(ids, node)
			}
		}
		return true
	})
	return ids
}

// Head returns the comments above the package clause that are not its doc, such as a licence.
func (f *File) Head() (groups []*ast.CommentGroup) {
	for _, group := range f.Syntax.Comments {
		if group.Pos() < f.Syntax.Package && group != f.Syntax.Doc {
			groups = append(groups, group)
		}
	}
	return groups
}

// IsPlain reports whether a file is an author's, and part of every build.
func IsPlain(name string, file *ast.File) bool {
	// No name, such as a_linux.go, matches a platform that does not exist.
	nowhere := build.Context{GOOS: "none", GOARCH: "none", OpenFile: func(string) (io.ReadCloser, error) {
		return io.NopCloser(strings.NewReader("package p")), nil
	}}
	everywhere, _ := nowhere.MatchFile(filepath.Split(name)) // that text can be read
	return everywhere && !ast.IsGenerated(file) && !slices.ContainsFunc(file.Comments, func(group *ast.CommentGroup) bool {
		return group.Pos() < file.Package && slices.ContainsFunc(group.List, func(c *ast.Comment) bool { return constraint.IsGoBuild(c.Text) })
	})
}

// CodeAt returns the first words of the line that a comment ends, or else of the next line of code.
func (f *File) CodeAt(group *ast.CommentGroup) string {
	before := f.Text[:f.offset(group.Pos())]
	line := before[bytes.LastIndexByte(before, '\n')+1:]
	for after := f.Text[f.offset(f.end(group)):]; len(after) > 0 && !isCode(line); {
		line, after, _ = bytes.Cut(after, []byte("\n"))
	}
	words := strings.Fields(strings.TrimPrefix(string(line), bom))
	return strings.Join(words[:min(len(words), 2)], " ")
}

const bom = "\uFEFF"

func isCode(line []byte) bool {
	line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte(bom)))
	return len(line) > 0 && !bytes.HasPrefix(line, []byte("//"))
}

// end returns where a comment ends in the text. Its End method does not count carriage returns.
func (f *File) end(group *ast.CommentGroup) token.Pos {
	last := group.List[len(group.List)-1]
	rest := f.Text[f.offset(last.Pos())+len("/*"):]
	if strings.HasPrefix(last.Text, "/*") {
		return last.Pos() + token.Pos(len("/**/")+bytes.Index(rest, []byte("*/")))
	}
	line, _, _ := bytes.Cut(rest, []byte("\n"))
	return last.Pos() + token.Pos(len("//")+len(bytes.TrimRight(line, "\r")))
}

func (f *File) line(pos token.Pos) int   { return f.tokens.PositionFor(pos, false).Line }
func (f *File) offset(pos token.Pos) int { return f.tokens.Offset(pos) }
