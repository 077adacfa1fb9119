package crdsrc

import (
	"cmp"
	"go/token"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/module"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/tool/importer"
	"apigen.dev/apigen/gen/internal/tool/importer/cuetext"
	"apigen.dev/apigen/gen/internal/tool/importer/factor"
)

// A groupVersion is one package.
type groupVersion struct{ group, version string }

// A planner finds each package its place in the project.
type planner struct {
	importer.Existing
	// groups are those of the import and of the project.
	groups []string
	// several says that the import itself has more than one.
	several bool
}

// Draft returns the CUE for the originals: one package for each version of each group.
func Draft(originals []importer.Original, existing importer.Existing) (importer.Draft, error) {
	p := &planner{Existing: existing}
	kinds := map[groupVersion][]cuetext.Kind{}
	for _, o := range originals {
		for _, v := range o.CRD.Spec.Versions {
			v.Schema = v.Schema.DeepCopy()
			respellRoot(v.Schema.OpenAPIV3Schema)
			gv := groupVersion{o.CRD.Spec.Group, v.Name}
			kinds[gv] = append(kinds[gv], cuetext.Kind{CRD: o.CRD, Version: &v})
		}
		p.groups = append(p.groups, o.CRD.Spec.Group)
		p.several = p.several || o.CRD.Spec.Group != p.groups[0]
	}
	for _, pkg := range p.packages() {
		p.groups = append(p.groups, pkg.Group)
	}
	draft := importer.Draft{Originals: originals}
	for _, gv := range slices.SortedFunc(maps.Keys(kinds), func(a, b groupVersion) int {
		return cmp.Or(strings.Compare(a.group, b.group), strings.Compare(a.version, b.version))
	}) {
		pkg := p.plan(gv, kinds[gv])
		for _, k := range kinds[gv] {
			keepRoot(pkg, k)
		}
		files, err := pkg.Print()
		if err != nil {
			return importer.Draft{}, err
		}
		draft.Files = append(draft.Files, files...)
	}
	return draft, nil
}

// keepRoot gives the kind's definition what respellRoot took away. It means nothing at the root, which
// is a resource in any case.
func keepRoot(pkg *cuetext.Package, k cuetext.Kind) {
	versions := k.CRD.Spec.Versions
	root := versions[slices.IndexFunc(versions, func(v apiextensionsv1.CustomResourceDefinitionVersion) bool { return v.Name == k.Version.Name })].Schema.OpenAPIV3Schema
	var keywords []string
	if root.Type == "" {
		keywords = append(keywords, `type: ""`)
	}
	if root.XEmbeddedResource {
		keywords = append(keywords, `"x-kubernetes-embedded-resource": true`)
	}
	for _, f := range pkg.Files {
		if i := slices.IndexFunc(f.Defs, func(d cuetext.Def) bool { return d.Kind && d.Name == k.Name() }); i >= 0 && keywords != nil {
			pkg.Attach(&f.Defs[i].Schema, cuetext.Extra{Attributes: []string{"@verbatim({" + strings.Join(keywords, ", ") + "})"}})
		}
	}
}

// packages returns the project's versions of groups.
func (p *planner) packages() []*model.Package {
	if p.API == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(p.API.Packages), func(pkg *model.Package) bool { return pkg.Group == "" })
}

func (p *planner) plan(gv groupVersion, kinds []cuetext.Kind) *cuetext.Package {
	out := &cuetext.Package{Name: packageName(gv.version), RawUntyped: true}
	out.Dir = path.Join(importer.Dir, out.Name)
	group := &cuetext.Group{Name: gv.group, Version: gv.version}
	label := p.label(gv.group)
	if first, _, _ := strings.Cut(gv.group, "."); label != first {
		group.GoDir = path.Join(label, out.Name)
	}
	if p.several || slices.ContainsFunc(p.groups, func(other string) bool { return other != gv.group }) {
		out.Dir = path.Join(importer.Dir, label, out.Name)
	}
	for _, pkg := range p.packages() {
		if pkg.Group == gv.group && pkg.Version == gv.version {
			p.join(out, pkg, group, kinds)
			return out
		}
	}
	factor.Fill(out, group, kinds, factor.Taken{})
	return out
}

// join adds kinds to a package that exists. New kinds go beside what is there. If one is there already,
// files are replaced, and only the definitions in the remaining ones are avoided.
func (p *planner) join(out *cuetext.Package, pkg *model.Package, group *cuetext.Group, kinds []cuetext.Kind) {
	out.Dir, out.Name = path.Dir(pkg.Pos.File), pkg.Name
	replaces := slices.ContainsFunc(kinds, func(k cuetext.Kind) bool {
		return slices.ContainsFunc(pkg.Kinds, func(old *model.Kind) bool { return old.Resource.Kind == k.CRD.Spec.Names.Kind })
	})
	var taken factor.Taken
	if replaces {
		if group.GoDir = ""; pkg.GoDir != path.Join(strings.Split(group.Name, ".")[0], packageName(group.Version)) {
			group.GoDir = pkg.GoDir
		}
		factor.Fill(out, group, kinds, taken)
	} else {
		group = nil
		entries, _ := os.ReadDir(filepath.Join(p.Root, out.Dir)) // the package has just been read from it
		for _, entry := range entries {
			taken.Files = append(taken.Files, entry.Name())
		}
	}
	for _, def := range pkg.Defs {
		if !slices.ContainsFunc(out.Files, func(f cuetext.File) bool { return path.Join(out.Dir, f.Name) == def.Pos.File }) {
			taken.Defs = append(taken.Defs, def.Name)
		}
	}
	factor.Fill(out, group, kinds, taken)
}

// label returns the folder of a group: as many of its labels as set it apart, and that Go and the
// loader do not treat specially.
func (p *planner) label(group string) string {
	special := []string{"internal", "vendor", "testdata", model.ScalarPackage}
	labels := strings.Split(group, ".")
	if module.CheckImportPath(labels[0]) != nil {
		labels[0] = "pkg" + labels[0] // a name that Windows reserves
	}
	for n := 1; n < len(labels); n++ {
		name := strings.Join(labels[:n], ".")
		shared := slices.ContainsFunc(p.groups, func(other string) bool {
			others := strings.Split(other, ".")
			return other != group && len(others) >= n && slices.Equal(others[:n], strings.Split(group, ".")[:n])
		})
		if !shared && !slices.Contains(special, name) {
			return name
		}
	}
	return strings.Join(labels, ".")
}

// packageName returns a version as an identifier of both CUE and Go.
func packageName(version string) string {
	name := strings.ReplaceAll(version, "-", "")
	if !token.IsIdentifier(name) || slices.Contains([]string{"in", "let", "null", "true", "false", "main", "internal", "vendor", "testdata"}, name) {
		return "v" + name
	}
	return name
}
