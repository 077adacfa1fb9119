// Package gosrc drafts CUE from Go types with kubebuilder markers.
//
// What a marker means is left to controller-tools, so that the CRD stays the one that controller-gen
// wrote. Its schema of each type, in which other types are still references, is walked beside the Go
// type. The schema gives the keywords. The Go type gives the names, the order and the layout, which
// become @go attributes wherever apigen would choose otherwise.
//
// A type is generated anew, or bound to the Go type that exists. Where CUE cannot spell a Go type
// exactly, a generated type gets a warning, and a bound one is known only by its JSON.
//
// A binding of Kubernetes' differs a little from controller-tools' schema of its type, so each use of
// one is amended. What differs after all shows when the caller compares the CRDs.
package gosrc

import (
	"cmp"
	"go/token"
	"go/types"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"sigs.k8s.io/controller-tools/pkg/loader"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/fileset"
	"apigen.dev/apigen/gen/internal/load/source"
	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/model/goname"
	"apigen.dev/apigen/gen/internal/tool/importer"
	"apigen.dev/apigen/gen/internal/tool/importer/cuetext"
)

type schema = cuetext.Schema

// Options say what to import.
type Options struct {
	// Root is the project's root, and Dir the folder in which the go command resolves the patterns.
	Root, Dir string
	Patterns  []string
	// Bind refers to the Go types and does not replace them.
	Bind bool
	// Existing are the packages that the project has.
	Existing []*model.Package
	// NoUpstreamRules leaves out the rules that controller-gen finds in Kubernetes' types.
	NoUpstreamRules bool
}

// A converter holds the state of one import.
type converter struct {
	*program
	catalog catalog
	options Options
	module  *source.Module
	found   diag.List

	// homes has a package under its Go path, and that for its unserved types under the path and a "+".
	homes map[string]*home
	dirs  goname.Scope
	defs  map[*types.TypeName]*definition
	kinds map[*types.TypeName]cuetext.Kind
	// constants has each package's constants by their types, and kept those that the CUE names.
	constants map[*loader.Package]map[*types.TypeName][]goConstant
	kept      map[*types.Const]bool
	// rebinds is set where Kubernetes' own packages are bound, in place of apigen's bindings.
	rebinds       bool
	restatesRules bool
	originals     []importer.Original
}

// A Result is the CUE for some Go packages.
type Result struct {
	// Draft has an original for each kind.
	importer.Draft
	// RestatesRules says whether NoUpstreamRules would make a difference.
	RestatesRules bool
}

// Convert reads the Go packages. The findings have absolute paths; if they have failed, there are no files.
func Convert(options Options) (Result, diag.List, error) {
	p, found, err := load(options)
	if err != nil || found.Failed() {
		return Result{}, found, err
	}
	c := &converter{
		program: p, options: options, module: source.Open(options.Root, new(diag.List)), found: found,
		homes: map[string]*home{}, dirs: goname.Scope{}, defs: map[*types.TypeName]*definition{}, kinds: map[*types.TypeName]cuetext.Kind{},
		constants: map[*loader.Package]map[*types.TypeName][]goConstant{}, kept: map[*types.Const]bool{},
	}
	c.chooseBindings()
	if c.findKinds(); c.found.Failed() {
		return Result{}, c.found, nil
	}
	c.placeRoots()
	c.defineRoots(true)
	bindings, err := c.print(true)
	if err == nil {
		err = c.withCatalog(bindings, func() { c.defineRoots(false) })
	}
	if err != nil {
		return Result{}, nil, err
	}
	for _, pkg := range p.roots {
		if !c.homes[pkg.PkgPath].bound {
			c.reportRest(pkg)
		}
	}
	// controller-gen never looks at the types that no kind reaches, so their faults stop nothing.
	for _, f := range p.newErrors() {
		c.found.Warnf(f.Pos, "import-marker", "%s; the CUE lacks what this says", f.Message)
	}
	files, err := c.print(false)
	return Result{importer.Draft{Files: append(files, bindings...), Originals: c.originals, WholeFiles: true}, c.restatesRules}, c.found, err
}

// defineRoots defines either Kubernetes' bindings or all else.
func (c *converter) defineRoots(bindings bool) {
	for _, pkg := range c.roots {
		if c.homes[pkg.PkgPath].bare == bindings {
			c.defineAll(pkg)
		}
	}
}

// defineAll defines each exported type that JSON can hold.
func (c *converter) defineAll(pkg *loader.Package) {
	for _, obj := range declaredIn[*types.TypeName](pkg) {
		if obj.Exported() && !isList(obj) && c.unfit(obj.Type()) == nil && c.homeOf(obj) != nil {
			c.define(obj)
		}
	}
}

// print returns the files of either Kubernetes' bindings or all else.
func (c *converter) print(bindings bool) (files []fileset.File, _ error) {
	defs := make([]*definition, 0, len(c.defs))
	for _, d := range c.defs {
		if !d.home.served && d.home.bare == bindings {
			defs = append(defs, d)
		}
	}
	slices.SortFunc(defs, func(a, b *definition) int {
		return cmp.Or(strings.Compare(a.home.Dir, b.home.Dir), c.pos(a.obj.Pos()).Compare(c.pos(b.obj.Pos())))
	})
	for i, d := range defs {
		c.file(d)
		if i+1 == len(defs) || defs[i+1].home != d.home {
			printed, err := d.home.Print()
			if err != nil {
				return nil, err
			}
			files = append(files, printed...)
		}
	}
	return files, nil
}

// file adds a definition to the file that is named after its Go file.
func (c *converter) file(d *definition) {
	h := d.home
	name := strings.TrimSuffix(path.Base(c.pos(d.obj.Pos()).File), ".go")
	if !h.imported || h.bare {
		name = "types"
	} else if !source.IsSchemaFile(name + ".cue") {
		name += "_types"
	}
	if name += ".cue"; len(h.Files) == 0 {
		h.Files = []cuetext.File{{Name: name, Doc: h.doc, Group: h.group}}
	} else if h.Files[len(h.Files)-1].Name != name {
		h.Files = append(h.Files, cuetext.File{Name: name})
	}
	f := &h.Files[len(h.Files)-1]
	kind, isKind := c.kinds[d.obj]
	if isKind {
		f.Kinds = append(f.Kinds, kind)
	}
	f.Defs = append(f.Defs, cuetext.Def{Name: d.obj.Name(), Schema: h.finish(d.spelling), Kind: isKind})
}

// declaredIn returns a package's objects of one sort, in source order.
func declaredIn[T types.Object](pkg *loader.Package) (objects []T) {
	scope := pkg.Types.Scope()
	for _, name := range scope.Names() {
		if obj, is := scope.Lookup(name).(T); is {
			objects = append(objects, obj)
		}
	}
	// Files are parsed side by side, so their offsets are in no order.
	slices.SortFunc(objects, func(a, b T) int { return position(pkg.Fset, a.Pos()).Compare(position(pkg.Fset, b.Pos())) })
	return objects
}

func position(fset *token.FileSet, pos token.Pos) diag.Pos {
	p := fset.PositionFor(pos, false)
	return diag.Pos{File: filepath.ToSlash(p.Filename), Line: p.Line, Col: p.Column}
}
