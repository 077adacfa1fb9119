// Package client prints the Go that talks to a cluster. All of it is opt-in, and lies in packages of
// its own, so that the types stay free of client-go:
//
//	backup/v1/client       a typed client, listers and informers
//	backup/v1/client/fake  the same client, in memory
//	backup/v1/apply        apply configurations
//	crds                   the CRDs, embedded
//
// A client is little more than names. The work is done by client-go's generics, and by the copied
// packages internal/typed and internal/typedfake.
package client

import (
	"path"
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/emit/golang/gotype"
	"apigen.dev/apigen/gen/internal/fileset"
	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/parallel"
)

// The folders below that of a package's types.
const (
	applyDir  = model.ApplyFolder
	clientDir = "client"
	fakeDir   = "client/fake"
)

// Emit returns the clients and apply configurations that the settings ask for.
func Emit(api *model.API, printer *gotype.Printer) ([]fileset.File, diag.List) {
	settings := api.Settings.Go
	var configs *configurations
	if settings.ApplyConfigurations {
		configs = nameConfigurations(api, printer)
	}
	var jobs []func() fileset.File
	var findings diag.List
	for _, pkg := range api.Packages {
		add := func(dir, name, setting string, emit func(*file)) {
			dir = path.Join(pkg.GoDir, dir)
			findings = append(findings, claim(api, dir, setting)...)
			jobs = append(jobs, func() fileset.File {
				f := newFile(api, printer.In(dir), pkg, configs)
				emit(f)
				return printer.Render(path.Join(dir, name), f.out)
			})
		}
		if len(configs.of(pkg)) > 0 {
			add(applyDir, "apply.go", "applyConfigurations", (*file).emitConfigurations)
		}
		if settings.Client && len(served(pkg)) > 0 {
			add(clientDir, "client.go", "client", (*file).emitClient)
			add(clientDir, "informers.go", "client", (*file).emitInformers)
			add(fakeDir, "fake.go", "client", (*file).emitFake)
		}
	}
	return parallel.Map(jobs, func(job func() fileset.File) fileset.File { return job() }), slices.Compact(findings)
}

// claim has a finding if one of the API's own packages lies in a folder that a setting needs.
func claim(api *model.API, dir, setting string) (findings diag.List) {
	for _, pkg := range api.Packages {
		if strings.EqualFold(pkg.GoDir, dir) {
			findings.Errorf(pkg.Pos, "go-name", "go.%s in apigen.cue needs the Go package %s; rename this package, or set goDir in its apigen field", setting, dir)
		}
	}
	return findings
}

// served returns the kinds that get a client. One that is bound to an existing Go type has no list
// type here, and is left to that type's package.
func served(pkg *model.Package) []*model.Kind {
	return slices.DeleteFunc(slices.Clone(pkg.Kinds), func(k *model.Kind) bool { return !k.Served || gotype.IsAlias(k.Def) })
}

// A file is being written for one package of the API.
type file struct {
	*gotype.Printer
	out *jen.File
	pkg *model.Package
	// configs is nil without apply configurations.
	configs *configurations
}

func newFile(api *model.API, printer *gotype.Printer, pkg *model.Package, configs *configurations) *file {
	out := printer.NewFile()
	for _, other := range api.Packages {
		types := printer.Path(other.GoDir)
		out.ImportAlias(path.Join(types, applyDir), gotype.ImportName(types)+"apply")
	}
	out.ImportAlias(autoscalingV1, "autoscalingv1")
	out.ImportAlias(metaV1Apply, "metav1apply")
	for _, importPath := range []string{
		cachePath, labelsPath, listersPath, restPath, testingPath, typesPath, watchPath,
		printer.Path(path.Join(pkg.GoDir, clientDir)), printer.Path("internal/typed"), printer.Path("internal/typedfake"),
	} {
		out.ImportName(importPath, path.Base(importPath))
	}
	// A parameter must not hide the package with the types.
	for _, other := range api.Packages {
		if types := printer.Path(other.GoDir); slices.Contains(parameters, gotype.ImportName(types)) {
			out.ImportAlias(types, gotype.ImportName(types)+"pkg")
		}
	}
	return &file{printer, out, pkg, configs}
}

// parameters are the names in generated functions that could hide an import, beside gotype.Locals.
var parameters = []string{"config", "conn", "entries", "fake", "indexer", "name", "namespace", "objects", "options", "values"}

const (
	autoscalingV1 = "k8s.io/api/autoscaling/v1"
	labelsPath    = "k8s.io/apimachinery/pkg/labels"
	typesPath     = "k8s.io/apimachinery/pkg/types"
	watchPath     = "k8s.io/apimachinery/pkg/watch"
	metaV1Apply   = "k8s.io/client-go/applyconfigurations/meta/v1"
	listersPath   = "k8s.io/client-go/listers"
	restPath      = "k8s.io/client-go/rest"
	testingPath   = "k8s.io/client-go/testing"
	cachePath     = "k8s.io/client-go/tools/cache"
)

func (f *file) packageDoc(doc string) {
	f.out.PackageComment(gotype.CommentText(doc))
}

// declare starts a declaration.
func (f *file) declare(doc string) *jen.Statement {
	f.out.Line()
	return f.out.Add(gotype.Comment(doc))
}

// method starts a method with a pointer receiver. Its doc follows its name.
func (f *file) method(receiver, typeName, name, doc string) *jen.Statement {
	return f.declare(name + " " + doc).Func().Params(jen.Id(receiver).Op("*").Id(typeName)).Id(name)
}

// inTypes names something in the package with the types.
func (f *file) inTypes(name string) *jen.Statement { return jen.Qual(f.Path(f.pkg.GoDir), name) }

func pointer(to jen.Code) *jen.Statement { return jen.Op("*").Add(to) }

func empty(of jen.Code) *jen.Statement { return jen.Op("&").Add(of).Values() }

// names hands out the exported names of one scope.
type names map[string]bool

// take returns name, with as many underscores after it as make it free.
func (n names) take(name string) string {
	for n[name] {
		name += "_"
	}
	n[name] = true
	return name
}
