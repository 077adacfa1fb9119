package gosrc

import (
	"cmp"
	"go/types"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"sigs.k8s.io/controller-tools/pkg/loader"

	"apigen.dev/apigen/gen/internal/load/source"
	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/tool/importer"
	"apigen.dev/apigen/gen/internal/tool/importer/cuetext"
)

const (
	metaV1    = "k8s.io/apimachinery/pkg/apis/meta/v1"
	apiModule = "k8s.io/api"
)

// A home is the CUE package for the types of one Go package.
type home struct {
	cuetext.Package
	// path is the CUE import path.
	path  string
	doc   string
	group *cuetext.Group
	// imported marks a package that was asked for, and bound one whose Go types stay.
	imported, bound bool
	// bare marks Kubernetes' bindings, and served those that exist, and so are not printed.
	bare, served bool
	// linked leaves out the descriptions, which apigen has in its binary.
	linked bool
	layout model.GoLayout
}

// moves reports whether the types of h, which may be nil, get generated ones.
func (h *home) moves() bool { return h != nil && !h.bound }

// bindingPath returns a path such as "core/v1" for Kubernetes' own packages, and "" for any other.
func bindingPath(goPath string) string {
	if goPath == metaV1 {
		return "meta/v1"
	}
	if rest, is := strings.CutPrefix(goPath, apiModule+"/"); is && strings.Count(rest, "/") == 1 {
		return rest
	}
	return ""
}

func isKubernetes(pkg *loader.Package) bool { return bindingPath(pkg.PkgPath) != "" }

// placeRoots gives each imported package its folder: api/VERSION for one group, api/LABEL/VERSION for several.
func (c *converter) placeRoots() {
	groups := map[*loader.Package]string{}
	var names []string
	for obj, kind := range c.kinds {
		groups[c.ident(obj).Package] = kind.CRD.Spec.Group
		if !slices.Contains(names, kind.CRD.Spec.Group) {
			names = append(names, kind.CRD.Spec.Group)
		}
	}
	for _, pkg := range c.roots {
		var h *home
		switch group := groups[pkg]; {
		case c.rebinds && isKubernetes(pkg):
			h = c.bindings(pkg.PkgPath)
		case c.options.InPlace:
			h = c.beside(pkg, group)
		case group == "":
			h = c.shared(pkg)
		default:
			h = c.versioned(pkg, group, names)
		}
		h.imported, h.bound, h.doc = true, h.bound || c.options.Bind, cmp.Or(h.doc, packageDoc(pkg))
		if c.homes[pkg.PkgPath] = h; h.bound {
			continue
		}
		h.layout, h.group = c.layoutFor(pkg), cmp.Or(h.group, &cuetext.Group{})
		if h.group.Go.Layout = h.layout; !c.options.InPlace {
			h.group.Go.Markers = c.packageMarkers(pkg)
		}
	}
}

func packageDoc(pkg *loader.Package) string {
	for _, file := range pkg.Syntax {
		if doc := withoutMarkers(file.Doc.Text()); strings.HasPrefix(doc, "Package ") {
			return doc
		}
	}
	return ""
}

func (c *converter) versioned(pkg *loader.Package, group string, all []string) *home {
	version := c.parser.GroupVersions[pkg].Version
	name, _, _ := strings.Cut(group, ".")
	settings := &cuetext.Group{Name: group, Version: version}
	if name == "internal" || name == "vendor" || slices.ContainsFunc(all, func(other string) bool { return other != group && strings.HasPrefix(other, name+".") }) {
		name = group
		settings.GoDir = path.Join(group, packageName(version))
	}
	if len(all) == 1 && !c.hasOtherGroup(version, group) {
		name = ""
	}
	h := c.newHome(path.Join(importer.Dir, name, packageName(version)))
	h.group = settings
	return h
}

// hasOtherGroup reports whether the project keeps another group's types in the version's usual folder.
func (c *converter) hasOtherGroup(version, group string) bool {
	return slices.ContainsFunc(c.options.Existing, func(p *model.Package) bool {
		return p.Path == c.importPath(path.Join(importer.Dir, packageName(version))) && p.Group != group
	})
}

// shared names a package as Go code would import it: "example.com/acme/meta/v1" is metav1.
func (c *converter) shared(pkg *loader.Package) *home {
	name := pkg.Name
	if regexp.MustCompile(`^v[0-9]`).MatchString(name) {
		name = path.Base(path.Dir(pkg.PkgPath)) + name
	}
	if c.options.InPlace {
		return c.newHome(path.Join(importer.Relative(c.options.Root, c.goDir), "bindings", c.dirs.Claim(packageName(name))))
	}
	return c.newHome(path.Join(importer.Dir, "shared", c.dirs.Claim(packageName(name))))
}

func packageName(text string) string {
	return regexp.MustCompile(`^[^a-z]+|[^a-z0-9]`).ReplaceAllString(strings.ToLower(text), "")
}

func (c *converter) newHome(dir string) *home {
	return &home{Package: cuetext.Package{Dir: dir, Name: path.Base(dir)}, path: c.importPath(dir)}
}

func (c *converter) importPath(dir string) string {
	return path.Join(c.module.Path, importer.Relative(c.module.Dir, filepath.Join(c.options.Root, dir)))
}

func (c *converter) bindings(goPath string) *home {
	rest := bindingPath(goPath)
	return &home{
		Package: cuetext.Package{Dir: path.Join(importer.Relative(c.options.Root, c.module.Dir), source.OwnBindings, rest), Name: path.Base(rest)},
		path:    source.Builtin + "k8s/" + rest, bound: true, bare: true, linked: otherRelease(c.packages[goPath]) == "",
		doc: "Bindings for " + goPath + ", written by \"apigen import go --bind\". Do not edit.",
	}
}

// homeOf returns the package that defines a type, or nil for one that is spelt out wherever it is used:
// the plain values of Go's and Kubernetes' libraries, which would each need a package for one line.
func (c *converter) homeOf(obj *types.TypeName) *home {
	pkg := c.ident(obj).Package
	if spokenFor(obj) {
		return nil
	}
	if h := c.homes[pkg.PkgPath]; h != nil && h.imported {
		return h
	}
	if isKubernetes(pkg) {
		if c.homes[pkg.PkgPath] == nil {
			c.homes[pkg.PkgPath] = c.bindings(pkg.PkgPath)
			c.homes[pkg.PkgPath].served = true
		}
		if h := c.homes[pkg.PkgPath]; c.serves(h, obj.Name()) {
			return h
		}
	}
	if _, isKnown := known(obj); isKnown || (pkg.Module == nil || strings.HasPrefix(pkg.PkgPath, "k8s.io/")) && !isStruct(obj.Type()) {
		return nil
	}
	key := pkg.PkgPath + "+"
	if c.homes[key] == nil {
		c.homes[key] = c.shared(pkg)
		c.homes[key].bound, c.homes[key].doc = true, "These are types of "+pkg.PkgPath+", which Go code goes on using."
		c.homes[key].group = &cuetext.Group{Go: model.GoPackage{BindingsOnly: true}}
		if c.options.InPlace {
			c.homes[key].group.GoDir = path.Join("bindings", c.homes[key].Name)
		}
	}
	return c.homes[key]
}

func (c *converter) serves(h *home, name string) bool {
	p := c.module.Import(h.path)
	return p != nil && p.Lookup("#"+name) != nil
}
