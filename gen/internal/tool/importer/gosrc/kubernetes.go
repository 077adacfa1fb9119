package gosrc

import (
	"cmp"
	"errors"
	"maps"
	"os"
	"slices"
	"strings"

	"golang.org/x/mod/semver"
	"sigs.k8s.io/controller-tools/pkg/loader"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/fileset"
	"apigen.dev/apigen/gen/internal/load/constant"
	"apigen.dev/apigen/gen/internal/load/lower"
	"apigen.dev/apigen/gen/internal/load/source"
	"apigen.dev/apigen/gen/internal/load/upstream"
	"apigen.dev/apigen/gen/internal/model"
)

// otherRelease returns the version of one of Kubernetes' packages, or "" if apigen links that release.
func otherRelease(pkg *loader.Package) string {
	if pkg.Module == nil {
		return ""
	}
	version := pkg.Module.Version
	if replaced := pkg.Module.Replace; replaced != nil {
		version = cmp.Or(replaced.Version, version)
	}
	if semver.MajorMinor(version) == upstream.Release {
		return ""
	}
	return version
}

// chooseBindings decides whether the project gets bindings of its own, and adds their packages to the roots.
func (c *converter) chooseBindings() {
	var used []*loader.Package
	var version string
	for _, path := range slices.Sorted(maps.Keys(c.packages)) {
		// controller-tools checks only the packages that declarations refer to.
		if pkg := c.packages[path]; isKubernetes(pkg) && pkg.Types != nil && path != metaV1 && !slices.Contains(c.roots, pkg) {
			used, version = append(used, pkg), cmp.Or(otherRelease(pkg), version)
		}
	}
	const rule, mismatch = "import-kubernetes-version", "this module has %s %s, and apigen's bindings are for %s"
	switch {
	case c.options.Bind && slices.ContainsFunc(c.roots, isKubernetes):
		used = c.roots
	case version == "" || c.module.HasOwnBindings():
		return
	case UsesBindings(c.options.Existing): // perhaps of packages that this import would not bind
		c.found.Warnf(diag.Pos{}, rule, mismatch+"; to generate for yours, run \"apigen import go --bind %[1]s/...\"", apiModule, version, upstream.Release)
		return
	default:
		c.found.Warnf(diag.Pos{}, rule, mismatch+", so the project gets its own in %s; commit that folder", apiModule, version, upstream.Release, source.OwnBindings)
	}
	c.rebinds = true
	c.addKubernetes(used)
}

// UsesBindings reports whether any of the packages refers to one of Kubernetes' types.
func UsesBindings(packages []*model.Package) (uses bool) {
	isBinding := func(def *model.Def) bool {
		return def != nil && def.Origin().Package != nil && strings.HasPrefix(def.Origin().Package.Path, source.Builtin+"k8s/")
	}
	model.WalkDefs(func(t *model.Type) {
		s, isStruct := t.Shape.(*model.Struct)
		uses = uses || isBinding(t.Def) || isStruct && slices.ContainsFunc(s.GoEmbeds, isBinding)
	}, packages...)
	return uses
}

// A catalog has the bindings as the project will read them.
type catalog struct {
	module  *source.Module
	lowerer *lower.Lowerer
	// strict keeps Kubernetes' enums, whatever the project does.
	strict *lower.Lowerer
}

func newCatalog(root string, noEnums bool) catalog {
	found := new(diag.List) // the trial will report these
	module := source.Open(root, found)
	open := func() *lower.Lowerer { return lower.New(module, constant.New(module, found), nil, found) }
	c := catalog{module, open(), open()}
	c.lowerer.NoKubernetesEnums = noEnums
	return c
}

// withCatalog calls use once the catalog is open. Bindings that this import writes are read from a copy.
func (c *converter) withCatalog(bindings []fileset.File, use func()) (err error) {
	if !c.rebinds {
		c.catalog = newCatalog(c.options.Root, c.options.NoKubernetesEnums)
		use()
		return nil
	}
	scratch, err := os.MkdirTemp("", "apigen-bindings-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()
	files := []fileset.File{{Path: "cue.mod/module.cue", Data: []byte(`module: "` + source.DefaultModule + `"`)}}
	for _, f := range bindings {
		_, rest, _ := strings.Cut(f.Path, source.OwnBindings) // the project may lie below its module
		files = append(files, fileset.File{Path: source.OwnBindings + rest, Data: f.Data})
	}
	if _, err := fileset.Scaffold(scratch, files, "cue.mod/gen", nil); err != nil {
		return err
	}
	c.catalog = newCatalog(scratch, c.options.NoKubernetesEnums)
	use()
	return nil
}

// bindingOf returns the type that a binding gives, or nil.
func (c catalog) bindingOf(d *definition) *model.Type { return c.lowered(c.lowerer, d) }

func (c catalog) lowered(l *lower.Lowerer, d *definition) *model.Type {
	if p := c.module.Import(d.home.path); p != nil && p.Lookup("#"+d.obj.Name()) != nil {
		return l.Definition(p.Lookup("#" + d.obj.Name())).Type
	}
	return nil
}

// hasEnums reports whether a binding has an enum, at any depth, that the project leaves out.
func (c catalog) hasEnums(d *definition) bool {
	count := func(l *lower.Lowerer) (n int) {
		model.Walk(func(t *model.Type) { n += len(t.Enum()) }, c.lowered(l, d))
		return n
	}
	return count(c.strict) != count(c.lowerer)
}
