// Package golang prints the Go packages of an API, and copies the fixed Go that they import.
//
// A package gets its types, deep copy, scheme, defaults and validation. Validation comes in two
// parts. Functions that are generated for each distinct type answer, quickly and without
// allocating, whether a value is surely valid. They may say no in error, but never yes. Only after
// a no does templates/go/internal/wire marshal the value and judge it from a table of the schema,
// as it does for all that is parsed. So errors, paths and ratcheting are decided in one place, and the
// generated code is free to give up on a rare shape. Package rules prints the CEL.
//
// Defaults and validation are plain functions and not methods, one for each Type.Identity, so that
// they serve narrowed types and those of other packages alike.
package golang

import (
	"fmt"
	"path"
	"slices"

	"github.com/dave/jennifer/jen"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/emit/golang/client"
	"apigen.dev/apigen/gen/internal/emit/golang/conversion"
	"apigen.dev/apigen/gen/internal/emit/golang/gotype"
	"apigen.dev/apigen/gen/internal/fileset"
	"apigen.dev/apigen/gen/internal/kube/rule"
	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/parallel"
)

// Emit returns the files below the Go output.
func Emit(api *model.API, set *rule.Set) ([]fileset.File, diag.List) {
	printer := gotype.New(api, "")
	api = api.Generated()
	packages := parallel.Map(api.Packages, func(pkg *model.Package) *emitter {
		e := &emitter{Printer: printer.In(pkg.GoDir), api: api, settings: api.Settings, pkg: pkg, rules: set, names: gotype.Names{}}
		e.emit()
		return e
	})
	var sources []*source
	var findings diag.List
	for _, e := range packages {
		sources = append(sources, e.sources...)
		findings = append(findings, e.findings...)
	}
	if findings.Failed() {
		return nil, findings
	}
	types := parallel.Map(sources, func(s *source) fileset.File {
		file := s.file
		s.file = nil // it takes many times the memory of its text
		return printer.RenderDraft(file)
	})
	types = withoutMereBindings(api, types)
	clients, more := client.Emit(api, printer)
	conversions := conversion.Emit(api)
	files, findings := slices.Concat(types, conversions, clients, emitSharing(api, printer)), slices.Concat(findings, more, checkFolders(api, conversions))
	giveWay(api, files)
	files = append(files, Helpers(api, files)...)
	if api.Settings.Go.Module != "" {
		files = append(files, goMod(api.Settings, types, files))
	}
	if source := api.Settings.Go.Source; source != nil {
		files = append(files, archive(source))
	}
	return files, findings
}

// withoutMereBindings drops the files of each package that has bindingsOnly, unless one that stays imports it.
func withoutMereBindings(api *model.API, files []fileset.File) []fileset.File {
	dropped := map[string]bool{}
	for _, pkg := range api.Packages {
		if pkg.Go.BindingsOnly {
			dropped[path.Join(api.Settings.Go.ImportPath, pkg.GoDir)] = true
		}
	}
	isDropped := func(f fileset.File) bool { return dropped[path.Join(api.Settings.Go.ImportPath, path.Dir(f.Path))] }
	for before := 0; before != len(dropped); {
		before = len(dropped)
		for _, f := range slices.DeleteFunc(slices.Clone(files), isDropped) {
			for _, imported := range gotype.Imports(f) {
				delete(dropped, imported)
			}
		}
	}
	return slices.DeleteFunc(files, isDropped)
}

// An emitter prints one package.
type emitter struct {
	*gotype.Printer
	api      *model.API
	settings model.Settings
	pkg      *model.Package
	rules    *rule.Set
	names    gotype.Names

	sources  []*source
	findings diag.List
}

func (e *emitter) emit() {
	declared := slices.DeleteFunc(slices.Clone(e.pkg.Defs), func(def *model.Def) bool {
		return !gotype.Declared(def) || gotype.IsAlias(def)
	})
	e.checkOwnTypes()
	e.emitTypes()
	e.emitJSON(declared)
	e.emitForms(declared)
	e.emitDeepCopy(declared)
	if e.pkg.Group != "" {
		e.emitRegister()
	}
	supplier := e.emitKinds()
	if e.settings.Go.Getters {
		e.emitGetters(declared)
	}
	if e.settings.Go.Equal {
		e.emitEqual(declared, supplier)
	}
	e.sources = slices.DeleteFunc(e.sources, func(s *source) bool { return s.empty })
}

// A source is a file that is being written. It is dropped if it stays empty.
type source struct {
	file  *gotype.Draft
	empty bool
	// pending counts the declarations since the last flush.
	pending int
}

func (e *emitter) newSource(name string) *source {
	s := &source{file: e.NewDraft(path.Join(e.pkg.GoDir, e.settings.Go.FilePrefix+name)), empty: true}
	e.sources = append(e.sources, s)
	return s
}

// declare adds a declaration and returns it, to be filled in. What it turns out to need follows it.
func (s *source) declare(doc string) *jen.Statement {
	s.empty = false
	s.pending++
	s.file.Line()
	return s.file.Add(gotype.Comment(doc))
}

// settle says that all declarations so far are complete.
func (e *emitter) settle() {
	const perPart = 64
	for _, s := range e.sources {
		if s.pending >= perPart {
			s.file.Flush()
			s.pending = 0
		}
	}
}

// when guards statements with a condition, and prints no more than is needed.
func when(cond gotype.Cond, body ...jen.Code) []jen.Code {
	switch {
	case cond.IsFalse() || len(body) == 0:
		return nil
	case cond.IsTrue():
		return body
	}
	return []jen.Code{jen.If(cond.Code()).Block(body...)}
}

// loopVar names the variable of a loop that lies within depth others.
func loopVar(name string, depth int) string {
	switch {
	case depth == 0:
		return name
	case name == "i" && depth < 3:
		return "ijk"[depth : depth+1]
	}
	return fmt.Sprint(name, depth+1)
}

// hintFor returns the name that functions and tables for t are named after, given that of its place.
func hintFor(t *model.Type, place string) string {
	if t.Def == nil || t.Def.GoName == "" || t.Narrowed() && !t.Def.Inline {
		return place
	}
	return t.Def.GoName
}
