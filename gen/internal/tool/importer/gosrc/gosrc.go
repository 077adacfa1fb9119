// Package gosrc drafts CUE from Go types with kubebuilder markers.
//
// What a marker means is left to controller-tools, so that the CRD stays the one that controller-gen
// wrote. Its schema of each type, in which other types are still references, is walked beside the Go
// type. The schema gives the keywords. The Go type gives the names, the order and the layout, which
// become @go attributes wherever apigen would choose otherwise.
//
// A type is generated anew, or bound to the Go type that exists. Where CUE cannot spell a Go type
// exactly, a generated type gets a warning, and a bound one is known only by its JSON. In place, such
// a type stays in Go and is bound, so that nothing changes for its callers.
//
// A binding of Kubernetes' differs a little from controller-tools' schema of its type, so each use of
// one is amended. What differs after all shows when the caller compares the CRDs.
package gosrc

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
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
	// NoKubernetesEnums is that setting of the project, as it will be.
	NoKubernetesEnums bool
	// NoCRD has the names of the CRDs that are not to be generated.
	NoCRD []string

	// InPlace puts the CUE beside the Go, for packages that keep their paths.
	InPlace bool
	// Repository is the folder that is searched for the CRDs, and GoDir the Go output if the project has one.
	Repository, GoDir string
	// Stays has the reason for each type that has to stay in Go, by its import path and name.
	Stays map[string]string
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
	usesEnums     bool
	// inBindings is set while Kubernetes' bindings are being defined.
	inBindings bool
	originals  []importer.Original
	// stays starts as Options.Stays, and goDir is the Go output in place.
	stays map[string]string
	goDir string
	Installation
}

// A Result is the CUE for some Go packages.
type Result struct {
	// Draft has an original for each kind.
	importer.Draft
	// RestatesRules says whether NoUpstreamRules would make a difference.
	RestatesRules bool
	// UsesEnums says whether NoKubernetesEnums does.
	UsesEnums bool
	Moved     []Moved
	// GoDir is the Go output, ModuleDir the folder of the Go module and GoPath the import path of GoDir. Header is
	// the comment that most Go files start with. All are set only in place.
	GoDir, ModuleDir, GoPath, Header string
	Installation
}

// A Program is the Go packages to import.
type Program struct {
	program
	asked []*loader.Package
}

// Load reads the Go packages. The findings have absolute paths; if they have failed, the program is nil.
func Load(options Options) (*Program, diag.List, error) {
	p, found, err := load(options)
	if err != nil || found.Failed() {
		return nil, found, err
	}
	return &Program{*p, p.roots}, found, nil
}

// Convert drafts the CUE. It can be called again with other options.
func (p *Program) Convert(options Options) (Result, diag.List, error) {
	p.roots = slices.Clone(p.asked)
	c := &converter{
		program: &p.program, options: options, module: source.Open(options.Root, new(diag.List)),
		homes: map[string]*home{}, dirs: goname.Scope{}, defs: map[*types.TypeName]*definition{}, kinds: map[*types.TypeName]cuetext.Kind{},
		constants: map[*loader.Package]map[*types.TypeName][]goConstant{}, kept: map[*types.Const]bool{}, stays: map[string]string{},
		Installation: Installation{CRDFiles: map[string]string{}, installedAsGuessed: map[*types.TypeName]bool{}, opened: map[*types.TypeName][]string{}, relaxed: map[*types.TypeName][]string{}},
	}
	if maps.Copy(c.stays, options.Stays); options.InPlace {
		if err := c.chooseMoved(); err != nil {
			return Result{}, nil, err
		}
	}
	c.chooseBindings()
	if c.findKinds(); c.found.Failed() {
		return Result{}, c.found, nil
	}
	c.placeRoots()
	c.defineRoots(true)
	bindings, err := c.print(true)
	if err == nil {
		err = c.withCatalog(bindings, c.defineUntilSettled)
	}
	if err != nil {
		return Result{}, nil, err
	}
	files, err := c.print(false)
	return c.result(append(files, bindings...)), c.finalFindings(), err
}

func (c *converter) result(files []fileset.File) Result {
	r := Result{
		Draft:         importer.Draft{Files: files, Originals: c.originals, WholeFiles: true},
		RestatesRules: c.restatesRules, UsesEnums: c.usesEnums, Moved: c.moved(), Installation: c.Installation,
	}
	if c.options.InPlace {
		module := c.packages[r.Moved[0].Path].Module
		r.GoDir, r.ModuleDir, r.GoPath, r.Header = c.goDir, module.Dir, path.Join(module.Path, importer.Relative(module.Dir, c.goDir)), c.usualHeader()
	}
	return r
}

func (c *converter) finalFindings() diag.List {
	for _, pkg := range c.roots {
		if !c.homes[pkg.PkgPath].bound && !c.options.InPlace {
			c.reportRest(pkg)
		}
	}
	c.reportStays()
	// controller-gen never looks at the types that no kind reaches, so their faults stop nothing.
	for _, f := range c.newErrors() {
		c.unreached.Warnf(f.Pos, "import-marker", "%s; the CUE lacks what this says", f.Message)
	}
	return append(c.found, c.unreached...)
}

// defineRoots defines either Kubernetes' bindings or all else.
func (c *converter) defineRoots(bindings bool) {
	c.inBindings = bindings
	for _, pkg := range c.roots {
		if c.homes[pkg.PkgPath].bare == bindings {
			c.defineAll(pkg)
		}
	}
}

// defineAll defines each exported type that JSON can hold, or in place those of the API. Kinds come
// first, so that a recursion is cut where controller-gen cuts it.
func (c *converter) defineAll(pkg *loader.Package) {
	all := declaredIn[*types.TypeName](pkg)
	for _, obj := range all {
		if _, isKind := c.kinds[obj]; isKind {
			c.define(obj)
		}
	}
	for _, obj := range all {
		if c.options.InPlace && !isKubernetes(pkg) && !c.isAPIStruct(obj) {
			continue
		}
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
	at := slices.IndexFunc(h.Files, func(f cuetext.File) bool { return f.Name == name+".cue" })
	if at < 0 {
		at, h.Files = len(h.Files), append(h.Files, cuetext.File{Name: name + ".cue"})
		if h.Files[0].Doc, h.Files[0].Group = h.doc, h.group; c.options.InPlace && h.imported && !h.bare {
			h.Files[at].Head = headerOf(c.info(d.obj).RawFile)
		}
	}
	f := &h.Files[at]
	kind, isKind := c.kinds[d.obj]
	if isKind {
		f.Kinds = append(f.Kinds, kind)
	}
	f.Defs = append(f.Defs, cuetext.Def{Name: d.obj.Name(), Schema: h.finish(d.spelling), Kind: isKind})
}

// headerOf returns the first comment of a file if that is about its copyright.
func headerOf(file *ast.File) string {
	for _, group := range file.Comments {
		text := strings.TrimSpace(group.Text())
		if lower := strings.ToLower(text); group.Pos() < file.Package && group != file.Doc && (strings.Contains(lower, "copyright") || strings.Contains(lower, "licens")) {
			return text
		}
	}
	return ""
}

func (c *converter) usualHeader() (usual string) {
	counts := map[string]int{}
	for _, pkg := range slices.DeleteFunc(slices.Clone(c.roots), isKubernetes) {
		for _, file := range pkg.Syntax {
			if header := headerOf(file); header != "" {
				if counts[header]++; counts[header] > counts[usual] {
					usual = header
				}
			}
		}
	}
	return usual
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
