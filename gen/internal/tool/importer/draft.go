// Package importer holds what "import crd" and "import go" share once their CUE is drafted.
//
// An importer is never trusted. Its draft is loaded and generated like any project, and the CRDs that
// come out are compared with those that went in. So the printer needs no copy of the loader's rules:
// what those refuse is mended here if it can be, and reported if not.
//
// Package crdsrc reads CRDs and factor finds their definitions; gosrc reads Go types. Package cuetext
// prints for both, and inplace edits the Go packages that move.
package importer

import (
	"bytes"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/format"
	"cuelang.org/go/cue/parser"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/fileset"
	"apigen.dev/apigen/gen/internal/load/source"
	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/tool/importer/cuetext"
)

// Dir is the folder that imports write to.
const Dir = "api"

// Existing is the project before the import.
type Existing struct {
	Root string
	// API is nil if there is no project yet, or if it does not load.
	API *model.API
}

// A Draft is CUE that has not been tried yet.
type Draft struct {
	// Files have paths from the project's root.
	Files []fileset.File
	// Originals are the CRDs that the files have to generate.
	Originals []Original
	// Settings are lines that apigen.cue needs.
	Settings []string
	// Beside are the Go files that generation has to find.
	Beside []fileset.File
	// WholeFiles says that the files mirror the input, so that a kind which they no longer hold is meant to go.
	WholeFiles bool
}

// An Original is a CRD with the server's defaults applied.
type Original struct {
	CRD *apiextensionsv1.CustomResourceDefinition
	// Pos finds a path of the CRD, as the server spells it, in the input.
	Pos func(path string) diag.Pos
	// Intended, if set, removes from two schemas what else the import is meant to change. It may replace
	// their maps and slices, and must not write to them.
	Intended func(was, now *cuetext.Schema)
}

// CheckPaths makes sure that no name in the input has led a file astray. A package that exists may lie anywhere.
func (d Draft) CheckPaths(existing Existing) error {
	joins := func(name string) bool {
		return existing.API != nil && slices.ContainsFunc(existing.API.Packages, func(p *model.Package) bool {
			return p.Group != "" && path.Dir(p.Pos.File) == path.Dir(name)
		})
	}
	for _, f := range d.Files {
		inside := strings.HasPrefix(f.Path, Dir+"/") || strings.HasPrefix(f.Path, source.OwnBindings+"/") || joins(f.Path)
		if !inside || !fs.ValidPath(f.Path) || strings.ContainsAny(f.Path, `\:`) || !source.IsSchemaFile(path.Base(f.Path)) {
			return fmt.Errorf("cannot import to %q, which is no CUE file below %s", f.Path, Dir)
		}
	}
	return nil
}

// Mend returns the draft with the errors settled that only need consent, and a warning for each: a
// rule that Go cannot check is left to the server, and a path that leads nowhere is kept unchecked.
func (d Draft) Mend(found diag.List) (Draft, diag.List) {
	var notes diag.List
	d.Files = slices.Clone(d.Files)
	for i := 0; d.WholeFiles && i < len(d.Files); i++ {
		notes = append(notes, commentOutRules(&d.Files[i], found)...)
	}
	if notes != nil {
		return d, notes // the other findings may have moved
	}
	for i, f := range d.Files {
		mine := slices.DeleteFunc(found.Sorted(), func(finding diag.Finding) bool {
			return finding.Pos.File != f.Path || finding.Rule != "cel-unsupported" && finding.Rule != "bad-path"
		})
		if len(mine) == 0 {
			continue
		}
		syntax, err := parser.ParseFile(f.Path, f.Data, parser.ParseComments)
		if err != nil {
			continue // the loader has reported it
		}
		before := len(notes)
		ast.Walk(syntax, func(node ast.Node) bool {
			notes = append(notes, mend(node, mine)...)
			return true
		}, nil)
		if d.Files[i].Data, err = format.Node(syntax); err != nil {
			d.Files[i], notes = f, notes[:before]
		}
	}
	if len(notes) == 0 {
		return d, nil
	}
	return d, notes
}

// commentOutRules makes a comment of each rule on a field that the import from Go has left without a type.
func commentOutRules(f *fileset.File, found diag.List) (notes diag.List) {
	blind := slices.DeleteFunc(slices.Clone(found), func(finding diag.Finding) bool { return finding.Pos.File != f.Path || finding.Rule != "cel-untyped" })
	if len(blind) == 0 {
		return nil
	}
	syntax, err := parser.ParseFile(f.Path, f.Data, parser.ParseComments)
	if err != nil {
		return nil // the loader has reported it
	}
	var rules []*ast.Attribute
	ast.Walk(syntax, func(node ast.Node) bool {
		if rule, is := node.(*ast.Attribute); is {
			if i := slices.IndexFunc(blind, func(f diag.Finding) bool { return f.Pos == source.Pos(node.Pos()) }); i >= 0 {
				cause, _, _ := strings.Cut(blind[i].Message, "; ")
				notes.Warnf(blind[i].Pos, "import-rule-off", "%s, so this rule is a comment; give that JSON a type, and bring the rule back", cause)
				rules = append(rules, rule)
			}
		}
		return true
	}, nil)
	for _, rule := range slices.Backward(rules) {
		start := rule.Pos().Offset()
		line, rest, _ := bytes.Cut(f.Data[start+len(rule.Text):], []byte("\n"))
		f.Data = slices.Concat(f.Data[:start], line, []byte("// "+strings.ReplaceAll(rule.Text, "\n", "\n// ")+"\n"), rest)
	}
	return notes
}

func mend(node ast.Node, found diag.List) (notes diag.List) {
	at := func(node ast.Node, rule string) (diag.Finding, bool) {
		i := slices.IndexFunc(found, func(f diag.Finding) bool { return f.Rule == rule && f.Pos == source.Pos(node.Pos()) })
		return found[max(i, 0)], i >= 0
	}
	switch node := node.(type) {
	case *ast.Attribute:
		const consent = ", serverOnly=true)"
		if f, is := at(node, "cel-unsupported"); is && !strings.HasSuffix(node.Text, consent) {
			node.Text = strings.TrimSuffix(node.Text, ")") + consent
			cause, _, _ := strings.Cut(f.Message, "; ")
			notes.Warnf(f.Pos, "import-server-only", "%s, so the rule is marked serverOnly: the API server enforces it, and the generated Go does not", cause)
		}
	case *ast.StructLit:
		for _, decl := range node.Elts {
			field, isField := decl.(*ast.Field)
			if !isField || !strings.HasSuffix(labelOf(field), "Path") || labelOf(node.Elts[len(node.Elts)-1]) == "unchecked" {
				continue
			}
			f, is := at(field, "bad-path")
			if !is {
				f, is = at(field.Value, "bad-path")
			}
			if is {
				node.Elts = append(node.Elts, &ast.Field{Label: ast.NewIdent("unchecked"), Value: ast.NewBool(true)})
				ast.SetRelPos(node.Elts[len(node.Elts)-1], node.Elts[1].Pos().RelPos())
				cause, _, _ := strings.Cut(f.Message, "; ")
				notes.Warnf(f.Pos, "import-unchecked", "%s; it is kept as it was, and marked unchecked", cause)
			}
		}
	}
	return notes
}

func labelOf(decl ast.Decl) (name string) {
	if field, isField := decl.(*ast.Field); isField {
		name, _, _ = ast.LabelName(field.Label)
	}
	return name
}

// Explain returns the errors among found. One in the draft, which nobody will get to see, quotes its line.
func (d Draft) Explain(found diag.List) (errors diag.List) {
	for _, f := range found.Sorted() {
		if f.Severity != diag.Error {
			continue
		}
		if i := slices.IndexFunc(d.Files, func(file fileset.File) bool { return file.Path == f.Pos.File }); i >= 0 && f.Pos.Line > 0 {
			lines := bytes.Split(d.Files[i].Data, []byte("\n"))
			line := strings.Join(strings.Fields(string(lines[min(f.Pos.Line, len(lines))-1])), " ")
			if cause, _, _ := strings.Cut(f.Message, "; "); d.WholeFiles {
				f.Message = cause + "; nothing was written, so change the Go type or marker that this comes from"
			}
			f.Pos, f.Message = diag.Pos{}, fmt.Sprintf("%s would not generate, at `%.160s`: %s", f.Pos.File, line, f.Message)
		}
		errors = append(errors, f)
	}
	return errors
}
