package load

import (
	"cmp"
	"go/token"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/ast"
	"golang.org/x/mod/module"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/load/constant"
	"apigen.dev/apigen/gen/internal/load/lower"
	"apigen.dev/apigen/gen/internal/load/source"
	"apigen.dev/apigen/gen/internal/model"
)

const packageField = lower.PackageField

// packageSettings is api.#Package.
type packageSettings struct {
	Group     string                      `json:"group"`
	Version   string                      `json:"version"`
	GoDir     string                      `json:"goDir"`
	Resources map[string]resourceSettings `json:"resources"`
	goSettings
	value cue.Value
}

// assemble adds the packages and their resources to api. It reports whether later stages can use it.
func (l *loader) assemble(api *model.API, packages []*lower.Package) (sound bool) {
	sound = true
	versions := map[string][]version{}
	for _, p := range packages {
		api.Packages = append(api.Packages, p.Model)
		if l.adoptPackage(p) {
			continue
		}
		settings, ok := l.settingsOf(p)
		p.Model.Go = settings.model()
		if sound = sound && ok; ok && settings.Group == "" {
			l.sharedPackage(p, settings)
		} else if ok {
			for _, v := range l.versionsIn(p, settings) {
				key := p.Model.Group + "/" + v.kind.Def.Name
				versions[key] = append(versions[key], v)
			}
		}
	}
	l.separate(packages)
	sound = sound && l.checkDistinct(api.Packages)
	for _, key := range slices.Sorted(maps.Keys(versions)) {
		api.Resources = append(api.Resources, l.resourceWithCRD(versions[key]))
	}
	return sound && l.checkDistinctResources(api.Resources)
}

// sharedPackage completes a package that has no group.
func (l *loader) sharedPackage(p *lower.Package, settings *packageSettings) {
	p.Model.GoDir = cmp.Or(settings.GoDir, goPackageName(p.Model.Name))
	for _, root := range p.Roots {
		l.found.Errorf(root.Pos, "no-group", `#%s is a kind, so its package needs a group; add apigen: api.#Package & {group: "example.com"}`, root.Name)
	}
	if p.Roots == nil && (settings.Version != "" || len(settings.Resources) > 0) {
		l.found.Errorf(p.Source.Lookup(packageField).Pos(), "no-group", `version and resources need a group; add group: "example.com"`)
	}
}

// packageFields is the top of a package, as far as it is settings.
type packageFields struct {
	Settings packageSettings `json:"apigen"`
}

func (f *packageFields) settings(value cue.Value) *packageSettings {
	f.Settings.value = value.LookupPath(cue.ParsePath(packageField))
	return &f.Settings
}

func (l *loader) packageSettings(decl *source.Decl) (*packageSettings, bool) {
	l.fitting.Lock()
	defer l.fitting.Unlock()
	var fields packageFields
	value, ok := constant.Decode(l.constants, []*source.Decl{decl}, l.packageSchema(), &fields)
	if !ok {
		return &fields.Settings, false
	}
	return fields.settings(value), true
}

// settingsOf takes the settings that were read early, unless they have a fault or their entries are not the kinds'.
func (l *loader) settingsOf(p *lower.Package) (*packageSettings, bool) {
	decl := p.Source.Lookup(packageField)
	if decl == nil {
		return &packageSettings{}, true
	}
	if wait := l.early[p.Source]; wait != nil && wait() != nil && wait().haveEntries(p.Roots) {
		return wait(), true
	}
	return l.packageSettings(withEntries(decl, p))
}

func (s *packageSettings) haveEntries(kinds []*model.Def) bool {
	for _, kind := range kinds {
		if _, has := s.Resources[kind.Name]; !has {
			return false
		}
	}
	return len(s.Resources) == len(kinds)
}

// withEntries gives each kind an entry under resources, since CUE applies a pattern only to the fields
// that exist.
func withEntries(decl *source.Decl, p *lower.Package) *source.Decl {
	entries := &ast.StructLit{}
	for _, root := range p.Roots {
		if 'A' <= root.Name[0] && root.Name[0] <= 'Z' {
			entries.Elts = append(entries.Elts, &ast.Field{Label: ast.NewString(root.Name), Value: &ast.StructLit{}})
		}
	}
	return withResources(decl, entries)
}

func withResources(decl *source.Decl, entries *ast.StructLit) *source.Decl {
	out := *decl
	out.Fields = append(slices.Clone(decl.Fields), &ast.Field{Label: decl.Fields[0].Label, Value: ast.NewStruct("resources", entries)})
	return &out
}

func (l *loader) versionsIn(p *lower.Package, settings *packageSettings) (versions []version) {
	m := p.Model
	m.Pos = p.Source.Lookup(packageField).Pos()
	m.Group, m.Version = settings.Group, cmp.Or(settings.Version, m.Name)
	if !regexp.MustCompile(`^[a-z]([-a-z0-9]*[a-z0-9])?$`).MatchString(m.Version) {
		l.found.Errorf(m.Pos, "bad-setting", `the package's name %s is no API version; rename it, or add version: "v1"`, m.Version)
	}
	label, _, _ := strings.Cut(m.Group, ".")
	if module.CheckImportPath("m/"+label) != nil {
		label = "pkg" + label // Windows reserves names such as aux, so Go refuses them everywhere
	}
	m.GoDir = cmp.Or(settings.GoDir, path.Join(label, goPackageName(m.Version)))
	var names []string
	for _, root := range p.Roots {
		v := version{kind: &model.Kind{Def: root}, settings: settings.Resources[root.Name], all: settings}
		m.Kinds, versions, names = append(m.Kinds, v.kind), append(versions, v), append(names, root.Name)
	}
	if names == nil && !l.found.Failed() {
		l.found.Warnf(m.Pos, "no-kind", "the package has no kind, so it gets no CRD; a kind is a definition such as #Widget: {api.#Resource, spec!: {…}}")
	}
	for name := range settings.Resources {
		if !slices.Contains(names, name) && (p.Source.Lookup("#"+name) == nil || !l.found.Failed()) {
			pos, _ := constant.Position(settings.value, "resources", name)
			l.found.Errorf(pos, "unknown-kind", "%s is no kind of this package%s", name, cmp.Or(diag.Suggest(name, names), "; a kind is a definition that embeds api.#Resource"))
		}
	}
	return versions
}

func goPackageName(name string) string {
	name = strings.Map(func(r rune) rune {
		if r == '_' || 'a' <= r && r <= 'z' || '0' <= r && r <= '9' {
			return r
		}
		return -1
	}, strings.ToLower(name))
	if !token.IsIdentifier(name) || slices.Contains([]string{"main", "internal", "vendor", model.ScalarPackage}, name) || name[0] == '_' || module.CheckImportPath(name) != nil {
		return "pkg" + name
	}
	return name
}

// separate moves other modules' packages that would share a Go package into folders named as those
// above them, such as core/v1 and meta/v1.
func (l *loader) separate(packages []*lower.Package) {
	for depth, moved := 1, true; moved; depth++ {
		users := map[string]int{}
		for _, p := range packages {
			users[p.Model.GoDir]++
		}
		moved = false
		for _, p := range packages {
			base, major, _ := strings.Cut(p.Model.Path, "@")
			folders := strings.Split(path.Join(strings.TrimSuffix(base, "/"+p.Model.Name), major), "/")
			if users[p.Model.GoDir] > 1 && p.Model.Group == "" && l.module.IsForeign(p.Source) && depth <= len(folders) {
				p.Model.GoDir, moved = path.Join(goPackageName(folders[len(folders)-depth]), p.Model.GoDir), true
			}
		}
	}
}

// checkDistinct refuses two packages that are one version, or that would share a Go package.
func (l *loader) checkDistinct(packages []*model.Package) bool {
	before := len(l.found)
	versions, dirs := map[string]*model.Package{}, map[string]*model.Package{}
	for _, p := range packages {
		first, _, _ := strings.Cut(p.GoDir, "/")
		switch other := dirs[p.GoDir]; {
		case p.Group != "" && versions[p.APIVersion()] != nil:
			l.found.Errorf(p.Pos, "duplicate-version", "%s is also declared at %s; keep all its kinds in one package", p.APIVersion(), versions[p.APIVersion()].Pos)
		case other != nil && p.Group == "":
			l.found.Errorf(p.Pos, "go-name", "this package and the one at %s would both be the Go package %s; rename one", other.Pos, p.GoDir)
		case other != nil:
			l.found.Errorf(p.Pos, "go-name", "this package and the one at %s would both be the Go package %s; set goDir in its apigen field", other.Pos, p.GoDir)
		case first == "internal" || first == "vendor" || p.GoDir == model.ScalarPackage || !token.IsIdentifier(path.Base(p.GoDir)) ||
			module.CheckImportPath("m/"+p.GoDir) != nil:
			l.found.Errorf(p.Pos, "go-name", "other Go code could not import the folder %s; set goDir in the apigen field", p.GoDir)
		}
		versions[p.APIVersion()], dirs[p.GoDir] = p, p
	}
	return len(l.found) == before
}

func (l *loader) checkDistinctResources(resources []*model.Resource) bool {
	before := len(l.found)
	owners := map[string]*model.Resource{}
	for _, r := range resources {
		for _, name := range slices.Concat([]string{r.Plural, r.Singular, r.Kind, r.ListKind}, r.ShortNames) {
			key := name + "." + r.Group
			if other := owners[key]; other != nil && other != r {
				l.found.Errorf(r.Pos, "duplicate-name", "%s and %s both use the name %s, so the server would serve only one; rename it under resources", other.Kind, r.Kind, name)
			}
			owners[key] = r
		}
	}
	return len(l.found) == before
}
