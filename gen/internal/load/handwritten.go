package load

import (
	"bytes"
	"errors"
	"go/ast"
	"go/scanner"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/fileset"
	"apigen.dev/apigen/gen/internal/goedit"
	"apigen.dev/apigen/gen/internal/model"
)

// readHandwritten finds what the author's Go files declare in each generated package. It reads those of
// every platform, so that the output is the same on all.
func (l *loader) readHandwritten(api *model.API) {
	if !api.Settings.Go.Enabled {
		return
	}
	conversions := map[string]model.Handwritten{}
	for _, p := range api.Packages {
		p.Own = l.readOwnFolder(path.Join(api.Settings.Go.Dir, p.GoDir))
		if api.Settings.Go.ApplyConfigurations {
			p.Apply = l.readOwnFolder(path.Join(api.Settings.Go.Dir, p.GoDir, model.ApplyFolder))
		}
		if _, read := conversions[p.ConversionDir()]; !read && p.Group != "" {
			conversions[p.ConversionDir()] = l.readOwnFolder(path.Join(api.Settings.Go.Dir, p.ConversionDir()))
		}
		p.Conversions = conversions[p.ConversionDir()]
	}
}

func (l *loader) readOwnFolder(dir string) (own model.Handwritten) {
	entries, _ := os.ReadDir(filepath.Join(l.root, dir)) // writing reports a folder that cannot be read
	for _, entry := range entries {
		if name := entry.Name(); path.Ext(name) == ".go" && name[0] != '.' && name[0] != '_' {
			l.readOwnFile(&own, path.Join(dir, name))
		}
	}
	return own
}

func (l *loader) readOwnFile(own *model.Handwritten, name string) {
	if info, err := os.Stat(filepath.Join(l.root, name)); err != nil || !info.Mode().IsRegular() {
		return
	}
	text, err := os.ReadFile(filepath.Join(l.root, name))
	if err == nil && bytes.Contains(text, []byte("// "+fileset.Mark)) {
		return
	}
	file, parseErr := goedit.Parse(name, text)
	const hint = "; fix that and generate again, or generated names may collide with those in this file"
	if list, _ := errors.AsType[scanner.ErrorList](parseErr); err != nil {
		l.found.Warnf(diag.Pos{File: name}, "go-unreadable", "%v"+hint, errors.Unwrap(err))
	} else if len(list) > 0 {
		l.found.Warnf(diag.Pos{File: name, Line: list[0].Pos.Line, Col: list[0].Pos.Column}, "go-unreadable", "%s"+hint, list[0].Msg)
	}
	if isInPackage(file) {
		addOwn(own, file)
	}
}

// isInPackage is false of a program, an external test, and a file that no build has.
func isInPackage(file *goedit.File) bool {
	name := file.Syntax.Name.Name
	return name != "" && name != "main" && !strings.HasSuffix(name, "_test") && !slices.ContainsFunc(file.Head(), func(group *ast.CommentGroup) bool {
		return slices.ContainsFunc(group.List, func(c *ast.Comment) bool { return c.Text == "//go:build ignore" })
	})
}

func addOwn(own *model.Handwritten, file *goedit.File) {
	if own.Names == nil {
		*own = model.Handwritten{Names: map[string]diag.Pos{}, Structs: map[string][]string{}, Uses: map[string]bool{}}
	}
	own.Package = file.Syntax.Name.Name
	if !strings.HasSuffix(file.Name, "_test.go") {
		own.Documented = own.Documented || strings.Contains(file.Syntax.Doc.Text(), "Package ")
		for name := range file.Free() {
			own.Uses[name] = true
		}
	}
	for _, d := range file.Decls() {
		pos := diag.Pos{File: file.Name, Line: d.Line, Col: 1}
		own.Names[d.Name] = pos
		if fields, isStruct := fieldNames(d.Node); isStruct {
			own.Structs[d.Name] = fields
			for _, field := range fields {
				own.Names[d.Name+"."+field] = pos
			}
		}
	}
}

func fieldNames(decl ast.Node) (names []string, isStruct bool) {
	spec, isType := decl.(*ast.TypeSpec)
	if !isType || spec.TypeParams != nil {
		return nil, false
	}
	s, isStruct := spec.Type.(*ast.StructType)
	if !isStruct {
		return nil, false
	}
	for _, field := range s.Fields.List {
		if field.Names == nil {
			names = append(names, goedit.TypeName(field.Type))
		}
		for _, name := range field.Names {
			if name.Name != "_" {
				names = append(names, name.Name)
			}
		}
	}
	return names, true
}
