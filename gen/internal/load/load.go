// Package load reads a project: its settings and its CUE packages, lowered to the model.
//
// It walks CUE's syntax, and has CUE evaluate only constants and settings. CUE's value API loses
// constraints, and its evaluator takes exponential time on ordinary schemas. Package source reads the
// files, lower makes types of definitions, and this package makes resources of the kinds.
package load

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"cuelang.org/go/cue"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/fileset"
	"apigen.dev/apigen/gen/internal/load/constant"
	"apigen.dev/apigen/gen/internal/load/lower"
	"apigen.dev/apigen/gen/internal/load/source"
	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/parallel"
	"apigen.dev/apigen/schema"
)

// SettingsFile marks a project's root.
const SettingsFile = "apigen.cue"

// FindRoot returns the folder of the nearest apigen.cue at or above dir, or else dir.
func FindRoot(dir string) string {
	if abs, err := filepath.Abs(dir); err == nil {
		dir = abs
	}
	root, _ := source.Nearest(dir, SettingsFile)
	return cmp.Or(root, dir)
}

// Vocabulary returns the packages that apigen serves, with their paths below cue.mod/gen.
func Vocabulary() (files []fileset.File) {
	// Reading an embedded file cannot fail.
	_ = fs.WalkDir(schema.FS, ".", func(name string, entry fs.DirEntry, _ error) error {
		if !entry.IsDir() && strings.Contains(name, "/") {
			data, _ := schema.FS.ReadFile(name)
			files = append(files, fileset.File{Path: source.Builtin + name, Data: data})
		}
		return nil
	})
	return files
}

// A loader holds the state of one project.
type loader struct {
	root      string
	found     diag.List
	module    *source.Module
	constants *constant.Evaluator
	settings  settings
	// packageSchema waits for what the apigen field must fit. fitting is held while that is in use.
	packageSchema func() cue.Value
	fitting       sync.Mutex
	// early waits for the settings that layoutOf has begun to read. They are nil if they have a fault.
	early map[*source.Package]func() *packageSettings
	shelf *shelf
	// libraries has theirs too, and foreign the foreign attributes of them all.
	libraries []*library
	foreign   []string
	byPlace   map[string]*model.Package
	// links are the symbolic links that foldersBelow has met.
	links []string
}

// Project loads the project at root. The error means that it could not be read. The API is nil
// after findings that stop all; after others it has Any in place of each type that was refused.
func Project(root string) (*model.API, diag.List, error) { return Edition(root, root) }

// Edition is like Project, for another edition of the project at current. A library that the edition
// cannot find, such as one in a folder beside the repository, is the one that current has.
func Edition(root, current string) (*model.API, diag.List, error) {
	l, api, err := open(root, current)
	if err != nil {
		return nil, nil, err
	}
	return api, l.module.AtOwnLines(l.found).Sorted(), nil
}

// AtOwnLines moves the findings of later stages that stand in files which the author cannot edit. That
// is rare, so the project is loaded again for it.
func AtOwnLines(root string, found diag.List) diag.List {
	if !slices.ContainsFunc(found, func(f diag.Finding) bool { return !source.Editable(f.Pos) }) {
		return found
	}
	l, _, err := open(root, root)
	if err != nil {
		return found
	}
	return l.module.AtOwnLines(found)
}

func newLoader(root string, libraries *shelf) *loader {
	l := &loader{root: root, shelf: libraries, byPlace: map[string]*model.Package{}, early: map[*source.Package]func() *packageSettings{}}
	l.module = source.Open(root, &l.found)
	l.constants = constant.New(l.module, &l.found)
	l.packageSchema = parallel.Start(func() cue.Value {
		return l.constants.Compile("{}").FillPath(cue.ParsePath(packageField), l.schema("api/api.cue", "#Package"))
	})
	return l
}

func open(root string, current string) (*loader, *model.API, error) {
	root, err := filepath.Abs(root)
	if err != nil {
		return nil, nil, err
	}
	l := newLoader(root, &shelf{homes: slices.Compact([]string{root, current})})
	defer l.shelf.close()
	api, err := l.load()
	return l, api, cmp.Or(l.module.Err(), err)
}

func (l *loader) load() (*model.API, error) {
	if !l.readSettings() || !l.openLibraries() {
		return nil, nil
	}
	roots, err := l.sources()
	if err != nil {
		return nil, err
	}
	if roots = l.withDocuments(roots); len(roots) == 0 && !l.found.Failed() {
		return nil, fmt.Errorf(`no CUE package with an apigen field is in %s; run "apigen init" to start one, or name its folder under sources in %s`, l.root, SettingsFile)
	}
	lowerer := lower.New(l.module, l.constants, append(l.foreign, l.settings.ForeignAttributes...), &l.found)
	lowerer.LayoutOf, lowerer.NoKubernetesEnums = l.layoutOf, !l.settings.KubernetesEnums
	packages := lowerer.Packages(roots)
	if lowerer.TooLarge() {
		return nil, nil
	}
	slices.SortFunc(packages, func(a, b *lower.Package) int { return strings.Compare(a.Model.Path, b.Model.Path) })
	api := &model.API{Settings: l.settings.Settings}
	sound := l.assemble(api, packages)
	for _, p := range packages {
		lowerer.Name(p)
		sound = sound && !p.Source.Broken
	}
	if !sound || len(roots) == 0 {
		return nil, nil
	}
	l.relaxNames(api)
	l.checkDocuments(api)
	l.checkGates(api)
	if !l.checkGoNesting(api) {
		return nil, nil
	}
	structs := structsOf(api)
	l.adoptTypes(api, packages, structs)
	l.offerSource(api, roots)
	l.settleZeros(api, structs)
	l.markSupplied(api, structs)
	l.readHandwritten(api.Generated())
	return api, l.findImportPath(api)
}

// sources returns the packages to generate from. They bring those that they import.
func (l *loader) sources() (packages []*source.Package, err error) {
	patterns := l.settings.Sources
	if patterns == nil {
		patterns = []string{"./..."}
	}
	var read []string
	for _, pattern := range patterns {
		dir, below := strings.CutSuffix(path.Clean(pattern), "...")
		dirs := []string{filepath.Join(l.root, dir)}
		if _, err := os.Stat(dirs[0]); err != nil {
			l.found.Errorf(l.settings.pos("sources"), "bad-setting", "sources names %s, which is no folder; correct it", pattern)
			continue
		}
		if below {
			if dirs, err = l.foldersBelow(dirs[0]); err != nil {
				return nil, err
			}
		}
		read = append(read, dirs...)
		for _, dir := range dirs {
			for _, p := range l.module.PackagesIn(dir, !below) {
				if (!below || p.Broken || p.Lookup(packageField) != nil || p.Mentions("api.#Resource")) && !slices.Contains(packages, p) {
					packages = append(packages, p)
				}
			}
		}
	}
	l.reportLinks(read, len(packages) == 0)
	return l.withoutParts(packages), nil
}

// foldersBelow lists the folders that have CUE files. It passes over what Go and CUE do, other
// people's code, and other projects.
func (l *loader) foldersBelow(top string) (dirs []string, err error) {
	skipped := []string{"cue.mod", "vendor", "node_modules", "testdata"}
	err = fs.WalkDir(os.DirFS(top), ".", func(name string, entry fs.DirEntry, err error) error {
		base, dir := path.Base(name), filepath.Join(top, filepath.FromSlash(name))
		switch {
		case name != "." && (base[0] == '.' || base[0] == '_' || slices.Contains(skipped, base)):
			if entry.IsDir() {
				return fs.SkipDir
			}
		case err != nil:
			return err
		case entry.Type()&fs.ModeSymlink != 0 && !source.IsSchemaFile(base):
			l.links = append(l.links, dir)
		case !entry.IsDir():
			if source.IsSchemaFile(base) && !slices.Contains(dirs[max(0, len(dirs)-1):], filepath.Dir(dir)) {
				dirs = append(dirs, filepath.Dir(dir))
			}
		case name != "." && (source.Exists(filepath.Join(dir, SettingsFile)) || source.Exists(filepath.Join(dir, "cue.mod"))):
			return fs.SkipDir
		}
		return nil
	})
	return dirs, err
}
