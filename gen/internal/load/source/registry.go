package source

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/mod/modcache"
	"cuelang.org/go/mod/modfile"
	"cuelang.org/go/mod/modregistry"
	"cuelang.org/go/mod/module"
)

// localModuleFile replaces dependencies on one machine.
const localModuleFile = "cue.mod/local-module.cue"

// dependencies are those of a module file. The file is nil if there is none, or an error.
type dependencies struct {
	file *modfile.File
	err  error
}

// dependenciesOf reads them only when an import needs them, since a module without any need not have a
// file that today's CUE accepts.
func (m *Module) dependenciesOf(t *tree) *dependencies {
	if t.deps != nil {
		return t.deps
	}
	d := &dependencies{}
	t.deps = d
	hasLocal := t == m.main && Exists(filepath.Join(t.dir, localModuleFile))
	if t.spec == nil || !hasLocal && !strings.Contains(string(t.spec.text), "deps") {
		return d
	}
	name := t.spec.name
	if d.file, d.err = modfile.ParseNonStrict(t.spec.text, name); d.err == nil && hasLocal {
		name = m.nameIn(t, localModuleFile)
		if f := m.read(os.DirFS(t.dir), localModuleFile, name); f != nil && m.parse([]*file{f}) {
			d.file, d.err = modfile.ParseLocal(f.text, name, d.file)
		}
	}
	if d.err != nil {
		d.err = fmt.Errorf("CUE cannot read the dependencies in %s: %w", name, d.err)
	}
	return d
}

// majors returns the major versions in which a module is required.
func (d *dependencies) majors(modulePath string) (majors []string) {
	if d.file == nil {
		return nil
	}
	for _, name := range slices.Sorted(maps.Keys(d.file.Deps)) {
		if base, major, _ := ast.SplitPackageVersion(name); base == modulePath {
			majors = append(majors, major)
		}
	}
	return majors
}

// defaultMajors returns those that an import without a version could mean.
func (d *dependencies) defaultMajors(modulePath string) []string {
	majors := d.majors(modulePath)
	if len(majors) > 1 && d.file.DefaultMajorVersions()[modulePath] != "" {
		return []string{d.file.DefaultMajorVersions()[modulePath]}
	}
	return majors
}

// dependency returns the entry for a module such as "example.com/m@v1", or nil.
func (d *dependencies) dependency(qualified string) *modfile.Dep {
	if d.file == nil {
		return nil
	}
	return d.file.Deps[qualified]
}

// fromRegistry finds a package among the modules that "cue mod tidy" has listed and downloaded. As in
// CUE, the importer chooses the major version, and the project the rest.
func (m *Module) fromRegistry(from *tree, wanted ast.ImportPath) (*Package, error) {
	own, project := m.dependenciesOf(from), m.dependenciesOf(m.main)
	failure := cmp.Or(own.err, project.err)
	for prefix := wanted.Path; prefix != "."; prefix = path.Dir(prefix) {
		majors := []string{wanted.Version}
		if wanted.Version == "" {
			if majors = own.defaultMajors(prefix); majors == nil {
				majors = project.defaultMajors(prefix)
			}
		}
		if len(majors) > 1 {
			return nil, fmt.Errorf("%s is required in several major versions; end the import path with one, as in @%s", prefix, majors[0])
		}
		qualified := prefix + "@" + strings.Join(majors, "")
		dep := cmp.Or(project.dependency(qualified), own.dependency(qualified))
		if majors == nil || dep == nil {
			continue
		}
		t, err := m.dependencyTree(qualified, dep)
		if failure = cmp.Or(failure, err); err != nil {
			continue
		}
		if t.name = prefix; len(project.majors(prefix)) > 1 || prefix == m.Path {
			t.suffix = "@" + majors[0]
		}
		rel, _ := below(prefix, wanted.Path)
		if p := m.packageOf(t, rel, wanted.Qualifier); p != nil {
			return p, nil
		}
		failure = cmp.Or(failure, fmt.Errorf("%s %s has no package %s in its folder %s", prefix, dep.Version, wanted.Qualifier, rel))
	}
	return nil, failure
}

func (m *Module) dependencyTree(qualified string, dep *modfile.Dep) (*tree, error) {
	version, err := module.NewVersion(qualified, dep.Version)
	switch target := dep.ReplaceWith; {
	case strings.HasPrefix(target, ".") || filepath.IsAbs(target):
		if !filepath.IsAbs(target) {
			target = filepath.Join(m.Dir, target)
		}
		if !Exists(filepath.Join(target, moduleFile)) {
			return nil, fmt.Errorf("%s is replaced with %s, which has no %s", qualified, dep.ReplaceWith, moduleFile)
		}
		return m.openTree(target, ""), nil
	case target != "":
		version, err = module.ParseVersion(target)
	}
	if err != nil {
		return nil, err
	}
	dir, err := cachedModule(version)
	if errors.Is(err, modregistry.ErrNotFound) {
		return nil, fmt.Errorf(`%s is not in CUE's cache, and apigen downloads nothing; run "cue mod tidy" in the folder that has cue.mod`, version)
	} else if err != nil {
		return nil, err
	}
	return m.openTree(dir, version.String()), nil
}

// cachedModule returns the folder into which the cue command has unpacked a module.
func cachedModule(version module.Version) (string, error) {
	dir := os.Getenv("CUE_CACHE_DIR")
	if dir == "" {
		user, err := os.UserCacheDir()
		if err != nil {
			return "", fmt.Errorf("%w; set CUE_CACHE_DIR", err)
		}
		dir = filepath.Join(user, "cue")
	}
	cache, err := modcache.New(nil, dir) // without a registry, it cannot download
	if err != nil {
		return "", err
	}
	place, err := cache.FetchFromCache(version)
	if err != nil {
		return "", err
	}
	return filepath.Abs(filepath.Join(place.FS.(module.OSRootFS).OSRoot(), place.Dir))
}
