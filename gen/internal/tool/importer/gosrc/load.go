package gosrc

import (
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/packages"
	"sigs.k8s.io/controller-tools/pkg/crd"
	crdmarkers "sigs.k8s.io/controller-tools/pkg/crd/markers"
	"sigs.k8s.io/controller-tools/pkg/loader"
	"sigs.k8s.io/controller-tools/pkg/markers"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/load/source"
	"apigen.dev/apigen/gen/internal/tool/importer"
)

// A program is the Go packages to import, with all that they import.
type program struct {
	// roots are ordered by path.
	roots    []*loader.Package
	packages map[string]*loader.Package
	fset     *token.FileSet
	parser   *crd.Parser
	// reported counts the errors of each package that newErrors has returned.
	reported map[*loader.Package]int
	copiers  map[*loader.Package]map[string]bool
	aliased  map[*loader.Package]bool
	faults   map[*types.TypeName]*fault
	// instances has the Go type for each declaration that instantiate has made up, by its full name.
	instances map[string]string
	// installed and unreached are kept from one conversion to the next.
	installed []importer.Installed
	unreached diag.List
}

func load(options Options) (*program, diag.List, error) {
	paths, found, err := compile(options)
	if err != nil || found.Failed() {
		return nil, found, err
	}
	p := &program{
		packages: map[string]*loader.Package{}, fset: token.NewFileSet(), reported: map[*loader.Package]int{}, instances: map[string]string{},
		aliased: map[*loader.Package]bool{}, copiers: map[*loader.Package]map[string]bool{}, faults: map[*types.TypeName]*fault{},
	}
	if p.roots, err = loader.LoadRootsWithConfig(&packages.Config{Dir: options.Dir, Fset: p.fset, Mode: packages.NeedModule}, paths...); err != nil {
		return nil, nil, err
	}
	if p.parser, err = newParser(); err != nil {
		return nil, nil, err
	}
	for _, pkg := range p.roots {
		p.index(pkg)
		p.instantiate(pkg)
	}
	p.readRoots()
	return p, p.newErrors(), nil
}

func (p *program) readRoots() {
	slices.SortFunc(p.roots, func(a, b *loader.Package) int { return strings.Compare(a.PkgPath, b.PkgPath) })
	for _, pkg := range p.roots {
		p.checkConstants(pkg)
	}
	for _, pkg := range p.roots {
		p.parser.NeedPackage(pkg)
	}
}

// compile returns the import paths that the patterns match. controller-tools checks only declarations
// and passes over what is wrong with them, so the compiler is asked first.
func compile(options Options) (paths []string, found diag.List, _ error) {
	if _, err := exec.LookPath("go"); err != nil {
		return nil, nil, errors.New("import go needs the go command; install Go, or import the CRDs with \"apigen import crd\"")
	}
	const mode = packages.NeedName | packages.NeedFiles | packages.NeedImports | packages.NeedDeps | packages.NeedExportFile
	roots, err := packages.Load(&packages.Config{Dir: options.Dir, Mode: mode}, options.Patterns...)
	if err != nil {
		return nil, nil, fmt.Errorf("cannot list %s; run this inside a Go module that has it: %s", strings.Join(options.Patterns, " "), strings.TrimSpace(err.Error()))
	}
	for pkg := range packages.Postorder(roots) {
		for _, e := range pkg.Errors {
			if len(pkg.GoFiles) == 0 && slices.Contains(roots, pkg) {
				return nil, nil, fmt.Errorf("cannot find the Go package %s: %s", pkg.ID, strings.Join(strings.Fields(e.Msg), " "))
			}
			found = append(found, compileErrors(options.Dir, pkg.ID, e)...)
		}
	}
	for _, pkg := range roots {
		if pkg.PkgPath == "command-line-arguments" {
			return nil, nil, errors.New("import go takes packages and not files; name the folder, such as ./api/v1")
		} else if len(pkg.GoFiles) > 0 {
			paths = append(paths, pkg.PkgPath)
		}
	}
	if _, inModule := source.Nearest(options.Dir, "go.mod"); paths == nil && found == nil && !inModule {
		return nil, nil, fmt.Errorf("no go.mod is in or above %s; run this inside a Go module that has %s", options.Dir, strings.Join(options.Patterns, " "))
	} else if paths == nil && found == nil {
		return nil, nil, fmt.Errorf("%s matches no Go package", strings.Join(options.Patterns, " "))
	}
	return paths, found, nil
}

// compileErrors takes apart the compiler's output, which the go command gives as one error.
func compileErrors(dir, pkg string, e packages.Error) (found diag.List) {
	const rule, format = "go-compile", "%s does not compile: %s; fix that, and import again"
	for _, m := range regexp.MustCompile(`(?m)^(.+\.go:\d+(?::\d+)?): (.*)$`).FindAllStringSubmatch(e.Msg, -1) {
		found.Errorf(parsePos(dir, m[1]), rule, format, pkg, m[2])
	}
	if found == nil {
		found.Errorf(parsePos(dir, e.Pos), rule, format, pkg, strings.Join(strings.Fields(e.Msg), " "))
	}
	return found
}

func parsePos(dir, text string) diag.Pos {
	m := regexp.MustCompile(`^(.+?):(\d+)(?::(\d+))?$`).FindStringSubmatch(text)
	if m == nil {
		return diag.Pos{}
	}
	if !filepath.IsAbs(m[1]) {
		m[1] = filepath.Join(dir, m[1])
	}
	line, _ := strconv.Atoi(m[2]) // both are digits
	col, _ := strconv.Atoi(cmp.Or(m[3], "1"))
	return diag.Pos{File: filepath.ToSlash(m[1]), Line: line, Col: col}
}

func newParser() (*crd.Parser, error) {
	registry := &markers.Registry{}
	if err := crdmarkers.Register(registry); err != nil {
		return nil, err
	}
	if err := registry.Define(enumMarker, markers.DescribesType, struct{}{}); err != nil {
		return nil, err
	}
	p := &crd.Parser{
		Collector:           &markers.Collector{Registry: registry},
		Checker:             &loader.TypeChecker{NodeFilters: []loader.NodeFilter{crd.Generator{}.CheckFilter()}},
		AllowDangerousTypes: true, IgnoreUnexportedFields: true,
	}
	crd.AddKnownTypes(p)
	known := p.PackageOverrides[metaV1]
	p.PackageOverrides[metaV1] = func(p *crd.Parser, pkg *loader.Package) {
		known(p, pkg)
		delete(p.Schemata, crd.TypeIdent{Package: pkg, Name: "ObjectMeta"}) // it is known without its fields
	}
	return p, nil
}

func (p *program) index(pkg *loader.Package) {
	if p.packages[pkg.PkgPath] == nil {
		p.packages[pkg.PkgPath] = pkg
		for _, imported := range pkg.Imports() {
			p.index(imported)
		}
	}
}

// addKubernetes makes roots of Kubernetes' packages among those given and those that they import, since
// none of apigen's bindings will be left.
func (p *program) addKubernetes(from []*loader.Package) {
	seen := map[*loader.Package]bool{}
	for queue := slices.Clone(from); len(queue) > 0; queue = queue[1:] {
		if pkg := queue[0]; !seen[pkg] {
			seen[pkg], queue = true, slices.AppendSeq(queue, maps.Values(pkg.Imports()))
			if isKubernetes(pkg) && !slices.Contains(p.roots, pkg) {
				p.roots = append(p.roots, pkg)
			}
		}
	}
	p.readRoots()
}

// checkConstants has the packages checked that pkg's constants refer to. controller-tools follows only
// what its types do, which would leave those constants without a value.
func (p *program) checkConstants(pkg *loader.Package) {
	pkg.NeedSyntax()
	for _, file := range pkg.Syntax {
		byName := importsOf(pkg, file)
		for _, decl := range file.Decls {
			if decl, is := decl.(*ast.GenDecl); is && decl.Tok == token.CONST {
				for node := range ast.Preorder(decl) {
					if name, is := node.(*ast.Ident); is && byName[name.Name] != nil {
						p.parser.Checker.Check(byName[name.Name])
					}
				}
			}
		}
	}
}

// newErrors returns what controller-tools has found wrong since the last call. Its type errors are
// none: they come from the packages and generated files that it leaves out.
func (p *program) newErrors() (found diag.List) {
	for _, path := range slices.Sorted(maps.Keys(p.packages)) {
		pkg := p.packages[path]
		if pkg.Module == nil && !slices.Contains(p.roots, pkg) {
			continue // Go's library has no markers to lose
		}
		for _, e := range pkg.Errors[p.reported[pkg]:] {
			// Where a place and its type disagree, controller-tools cannot merge them, and merge can.
			if e.Kind == packages.UnknownError && !strings.HasPrefix(e.Msg, "conflicting types") {
				found.Errorf(parsePos("", e.Pos), "import-marker", "controller-gen refuses this: %s", e.Msg)
			}
		}
		p.reported[pkg] = len(pkg.Errors)
	}
	return found
}

func (p *program) pos(pos token.Pos) diag.Pos { return position(p.fset, pos) }

func (p *program) ident(obj *types.TypeName) crd.TypeIdent {
	return crd.TypeIdent{Package: p.packages[obj.Pkg().Path()], Name: obj.Name()}
}

// info returns the syntax and markers of a type, or nil where controller-tools does not read it.
func (p *program) info(obj *types.TypeName) *markers.TypeInfo {
	ident := p.ident(obj)
	p.parser.NeedPackage(ident.Package)
	p.indexAliases(ident.Package)
	return p.parser.Types[ident]
}

// indexAliases lets controller-tools find an alias of another package's type under that type's name,
// where it looks for it. It would panic otherwise.
func (p *program) indexAliases(pkg *loader.Package) {
	if p.aliased[pkg] || pkg.Types == nil {
		return
	}
	p.aliased[pkg] = true
	for _, name := range pkg.Types.Scope().Names() {
		alias, isAlias := pkg.Types.Scope().Lookup(name).Type().(*types.Alias)
		if !isAlias {
			continue
		}
		if target, isNamed := alias.Rhs().(interface{ Obj() *types.TypeName }); isNamed {
			if ident := (crd.TypeIdent{Package: pkg, Name: target.Obj().Name()}); p.parser.Types[ident] == nil {
				p.parser.Types[ident] = p.parser.Types[crd.TypeIdent{Package: pkg, Name: name}]
			}
		}
	}
}
