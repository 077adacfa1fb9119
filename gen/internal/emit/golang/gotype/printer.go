// Package gotype says how the model looks in Go: the type of a value, the import path of a package,
// and the expressions that read a value as the API server would see it once it is marshalled.
//
// Every emitter of Go asks here, so no two of them can disagree about a layout.
package gotype

import (
	"cmp"
	"go/token"
	"go/types"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"

	"apigen.dev/apigen/gen/internal/fileset"
	"apigen.dev/apigen/gen/internal/model"
)

// The import paths of apimachinery that generated code uses most.
const (
	MetaV1   = "k8s.io/apimachinery/pkg/apis/meta/v1"
	Runtime  = "k8s.io/apimachinery/pkg/runtime"
	Schema   = "k8s.io/apimachinery/pkg/runtime/schema"
	Field    = "k8s.io/apimachinery/pkg/util/validation/field"
	Resource = "k8s.io/apimachinery/pkg/api/resource"
	IntStr   = "k8s.io/apimachinery/pkg/util/intstr"
)

// A Printer prints for one Go package. It is safe for concurrent use.
type Printer struct {
	api *model.API
	dir string
	// helpers starts the import path of each copied package.
	helpers string
	// foreign has the name of each import path that the API's types can bring into a file.
	foreign map[string]string
}

// New returns the printer for the package in dir, a folder below the Go output such as a GoDir.
func New(api *model.API, dir string) *Printer {
	p := &Printer{api: api, dir: dir, foreign: map[string]string{}}
	p.helpers = p.Path("internal") + "/"
	paths := map[string]bool{MetaV1: true}
	for _, pkg := range api.Packages {
		paths[p.Package(pkg)] = true
	}
	model.WalkDefs(func(t *model.Type) {
		if t.Def != nil && t.Def.Origin().Binding != nil {
			paths[p.bindingPath(t.Def.Origin().Binding)] = true
		}
	}, api.Packages...)
	for importPath := range paths {
		p.foreign[importPath] = ImportName(importPath)
	}
	return p
}

// In returns the printer for another folder, which is cheaper than New.
func (p *Printer) In(dir string) *Printer { return &Printer{p.api, dir, p.helpers, p.foreign} }

// Path returns the import path of a folder below the Go output, such as "internal/cel".
func (p *Printer) Path(dir string) string { return path.Join(p.api.Settings.Go.ImportPath, dir) }

// Helper names something in the copied package internal/<pkg>.
func (p *Printer) Helper(pkg, name string) *jen.Statement {
	return jen.Qual(p.helpers+pkg, name)
}

// Check names something in the copied package internal/check.
func (p *Printer) Check(name string) *jen.Statement { return p.Helper("check", name) }

// Scalar names something in the copied package scalar.
func (p *Printer) Scalar(name string) *jen.Statement {
	return jen.Qual(p.scalarPath(name), name)
}

func (p *Printer) scalarPath(name string) string {
	return cmp.Or(p.api.Settings.Go.Scalars[name], p.Path(model.ScalarPackage))
}

// Package returns the import path of a package of types, which may be a library's.
func (p *Printer) Package(pkg *model.Package) string { return cmp.Or(pkg.Library, p.Path(pkg.GoDir)) }

// Header is the comment that every Go file starts with, and the empty line after it.
func Header(settings model.Settings) string {
	text := "// " + fileset.Mark + "\n\n"
	if header := strings.TrimSpace(settings.Header); header != "" {
		text = CommentText(header) + "\n\n" + text
	}
	return text
}

// NewFile returns an empty file of the package, with its header. Its imports get the names that
// Kubernetes projects use, such as corev1. They are all in lower case and none is among Locals, so
// a name with a capital letter in it never hides one.
func (p *Printer) NewFile() *jen.File {
	file := jen.NewFilePathName(p.Path(p.dir), path.Base(p.dir))
	file.HeaderComment(strings.TrimSpace(Header(p.api.Settings)))
	for importPath, name := range p.foreign {
		file.ImportAlias(importPath, name)
	}
	known := []string{Runtime, Schema, Field, Resource, IntStr, p.Path(model.ScalarPackage)}
	for _, helper := range []string{"cel", "check", "convert", "managed", "pattern", "wire"} {
		known = append(known, p.helpers+helper)
	}
	for _, importPath := range known {
		file.ImportName(importPath, path.Base(importPath))
	}
	return file
}

// Locals are the names that generated functions may give their variables, with or without a number
// at the end. So may they any single letter.
var Locals = []string{
	"in", "out", "old", "at", "key", "item", "value", "err", "ok", "data", "report", "scheme", "self",
	"plain", "entry", "list",
}

var (
	versionName = regexp.MustCompile(`^v[0-9]+((alpha|beta)[0-9]+)?$`)
	notInName   = regexp.MustCompile(`^[^a-z]+|[^a-z0-9]`)
)

// ImportName is the name under which generated files import a package of types.
func ImportName(importPath string) string {
	name := path.Base(importPath)
	if versionName.MatchString(name) {
		name = path.Base(path.Dir(importPath)) + name
	}
	name = notInName.ReplaceAllString(strings.ToLower(name), "")
	stem := strings.TrimRight(name, "0123456789")
	if len(stem) < 2 || slices.Contains(Locals, stem) || token.IsKeyword(name) || types.Universe.Lookup(name) != nil || name == "init" {
		return name + "pkg"
	}
	return name
}
