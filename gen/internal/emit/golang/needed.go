package golang

import (
	"go/ast"
	"go/token"
	"path"
	"slices"
	"strings"
	"sync"

	"apigen.dev/apigen/gen/internal/emit/golang/tidy"
	"apigen.dev/apigen/gen/internal/fileset"
	"apigen.dev/apigen/gen/internal/goedit"
	"apigen.dev/apigen/gen/internal/parallel"
)

// toolboxes are the copied packages of which an API needs a part that depends on its schema.
var toolboxes = []string{"internal/cel", "internal/check", "internal/pattern", "internal/wire"}

var toolboxSyntax = sync.OnceValue(func() map[string]*goedit.File {
	files := map[string]*goedit.File{}
	for _, dir := range toolboxes {
		for _, f := range templatesIn(dir) {
			files[f.Path] = edited(goedit.Parse(f.Path, f.Data))
		}
	}
	return files
})

// Prepare does the part of Emit that needs no API.
func Prepare() { toolboxSyntax() }

// calledByLibraries are the methods that no code here has to name.
var calledByLibraries = []string{"Error", "Unwrap", "String", "IsZero", "MarshalJSON", "UnmarshalJSON", "MarshalText", "UnmarshalText"}

// A symbol is a name at the top level of a toolbox.
type symbol struct{ dir, name string }

// A reach finds the declarations of the toolboxes that some code needs. It goes by names alone, so it
// may keep too much, and never too little.
type reach struct {
	// nodes has the syntax of each symbol. A method is called "Type.Method".
	nodes  map[symbol]ast.Node
	needed map[symbol]bool
	// selected has each name after a dot, for which a method is kept.
	selected map[string]bool
}

// onlyNeeded returns the copies without the declarations that no file leads to.
func onlyNeeded(copies, files []fileset.File) []fileset.File {
	parsed := make([]*goedit.File, len(copies))
	for i, f := range copies {
		parsed[i] = toolboxSyntax()[f.Path]
	}
	r := reach{map[symbol]ast.Node{}, map[symbol]bool{}, map[string]bool{}}
	for _, name := range calledByLibraries {
		r.selected[name] = true
	}
	users := slices.Clone(files)
	for i, f := range parsed {
		if f != nil {
			r.declare(f)
		} else {
			users = append(users, copies[i])
		}
	}
	for _, symbols := range parallel.Map(users, symbolsIn) {
		for s := range symbols {
			r.selected[s.name] = true
			r.need(s)
		}
	}
	r.needMethods()
	parallel.Each(len(parsed), func(i int) {
		if parsed[i] != nil {
			copies[i].Data = r.trim(parsed[i])
		}
	})
	return slices.DeleteFunc(copies, func(f fileset.File) bool { return f.Data == nil })
}

func (r reach) declare(f *goedit.File) {
	for _, d := range f.Decls() {
		node := d.Node
		if d.Kind == token.CONST { // one that counts with iota depends on those before it
			for _, decl := range f.Syntax.Decls {
				if group, is := decl.(*ast.GenDecl); is && group.Pos() <= d.Node.Pos() && d.Node.End() <= group.End() && slices.ContainsFunc(group.Specs, hasNoValue) {
					node = group
				}
			}
		}
		r.nodes[symbol{path.Dir(f.Name), d.Name}] = node
	}
}

func hasNoValue(spec ast.Spec) bool { return spec.(*ast.ValueSpec).Values == nil }

// symbolsIn returns each name after a dot, with the toolbox that it may be from. It scans, since the file may be large.
func symbolsIn(f fileset.File) map[symbol]bool {
	symbols := map[symbol]bool{}
	for qualifier, name := range tidy.Selectors(string(f.Data)) {
		symbols[symbol{toolboxOf(qualifier), name}] = true
	}
	return symbols
}

// toolboxOf returns the toolbox that an import of this name may be. A clash adds to the end of a name.
func toolboxOf(qualifier string) string {
	for _, dir := range toolboxes {
		if strings.HasPrefix(qualifier, dir[len("internal/"):]) {
			return dir
		}
	}
	return ""
}

func (r reach) need(s symbol) {
	if r.nodes[s] == nil || r.needed[s] {
		return
	}
	r.needed[s] = true
	var visit func(ast.Node) bool
	visit = func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.SelectorExpr:
			r.selected[node.Sel.Name] = true
			if qualifier, is := node.X.(*ast.Ident); is {
				r.need(symbol{toolboxOf(qualifier.Name), node.Sel.Name})
			}
			ast.Inspect(node.X, visit)
		case *ast.FuncDecl:
			for _, part := range []ast.Node{node.Type, node.Body} {
				ast.Inspect(part, visit)
			}
		case *ast.InterfaceType:
			for _, method := range node.Methods.List {
				for _, name := range method.Names {
					r.selected[name.Name] = true
				}
			}
			return true
		case *ast.Field: // its names refer to nothing
			ast.Inspect(node.Type, visit)
		case *ast.KeyValueExpr:
			key, isName := node.Key.(*ast.Ident)
			if !isName || isValue(r.nodes[symbol{s.dir, key.Name}]) { // or else it names a field
				return true
			}
			ast.Inspect(node.Value, visit)
		case *ast.Ident:
			r.need(symbol{s.dir, node.Name})
		default:
			return true
		}
		return false
	}
	ast.Inspect(r.nodes[s], visit)
}

func isValue(node ast.Node) bool {
	switch node.(type) {
	case *ast.ValueSpec, *ast.GenDecl:
		return true
	}
	return false
}

// needMethods keeps each method of a needed type that anything may call.
func (r reach) needMethods() {
	for before := -1; before < len(r.needed); {
		before = len(r.needed)
		for s := range r.nodes {
			if receiver, name, isMethod := strings.Cut(s.name, "."); isMethod && r.needed[symbol{s.dir, receiver}] && r.selected[name] {
				r.need(s)
			}
		}
	}
}

// trim returns the text of a file with what is needed of it, or nil.
func (r reach) trim(f *goedit.File) []byte {
	unneeded := func(d goedit.Decl) bool { return !r.needed[symbol{path.Dir(f.Name), d.Name}] }
	if !slices.ContainsFunc(f.Decls(), func(d goedit.Decl) bool { return !unneeded(d) }) {
		return nil
	}
	return f.TextWithout(unneeded, path.Base)
}
