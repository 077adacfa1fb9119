package load

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strconv"

	"golang.org/x/mod/module"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/load/godep"
	"apigen.dev/apigen/gen/internal/load/lower"
	"apigen.dev/apigen/gen/internal/load/source"
	"apigen.dev/apigen/gen/internal/model"
)

// A library is a Go dependency that is an apigen project. It is loaded by itself, to learn what its Go
// has, and its packages are read again as part of the project that narrows and embeds their types.
type library struct {
	name string
	*loader
	api *model.API
}

// A shelf has the libraries of a project, and theirs. Go builds them all at the project's versions.
type shelf struct {
	// homes are the folders whose Go modules are asked, in turn.
	homes []string
	// byName has nil for a library that is being loaded.
	byName map[string]*library
	opened []godep.Project
}

func (s *shelf) close() {
	for _, p := range s.opened {
		p.Close()
	}
}

func (s *shelf) load(name string) (*library, error) {
	if lib, seen := s.byName[name]; seen && lib == nil {
		return nil, errors.New("it is among its own libraries; move what the projects share into a third")
	} else if seen {
		return lib, nil
	}
	if module.CheckImportPath(name) != nil {
		return nil, errors.New("it is no Go import path; write one such as example.com/lib")
	}
	project, err := godep.Find(s.homes[0], name, SettingsFile)
	if err != nil && len(s.homes) > 1 {
		project, err = godep.Find(s.homes[1], name, SettingsFile)
	}
	if err != nil {
		return nil, err
	}
	s.opened, s.byName[name] = append(s.opened, project), nil
	defer func() {
		maps.DeleteFunc(s.byName, func(n string, lib *library) bool { return n == name && lib == nil })
	}()
	lib := &library{name: name, loader: newLoader(project.Root, s)}
	lib.api, err = lib.load()
	if i := slices.IndexFunc(lib.found, func(f diag.Finding) bool { return f.Severity == diag.Error }); i >= 0 {
		return nil, fmt.Errorf("it has an error of its own, or needs a newer apigen: %s", lib.found[i])
	}
	if cmp.Or(lib.module.Err(), err) != nil || lib.api == nil {
		return nil, errors.New("there is no apigen project at that path; name the folder of its apigen.cue")
	}
	if !lib.api.Settings.Go.Enabled {
		return nil, errors.New("it generates no Go; import its CUE as a module instead")
	}
	lib.api.Settings.Go.ImportPath = cmp.Or(project.Output, lib.api.Settings.Go.ImportPath)
	s.byName[name] = lib
	return lib, nil
}

// openLibraries makes their packages importable, and reports whether all were found.
func (l *loader) openLibraries() bool {
	if l.shelf.byName == nil {
		l.shelf.byName = map[string]*library{}
		for i, root := range l.shelf.homes {
			l.shelf.homes[i] = filepath.Join(root, l.settings.Go.Dir)
		}
	}
	for i, name := range l.settings.Libraries {
		lib, err := l.shelf.load(name)
		if err != nil {
			l.found.Errorf(l.settings.pos("libraries", strconv.Itoa(i)), "library", "cannot use the library %s: %v", name, err)
			continue
		}
		for _, lib := range append(slices.Clone(lib.libraries), lib) {
			if !slices.Contains(l.libraries, lib) {
				l.libraries = append(l.libraries, lib)
				l.module.AddLibrary(lib.name, lib.root, lib.module.Dir)
				l.foreign = append(l.foreign, lib.settings.ForeignAttributes...)
			}
		}
	}
	return !l.found.Failed()
}

// generatedBy returns the library whose Go has a package, and the package as that library made it.
func (l *loader) generatedBy(p *source.Package) (*library, *model.Package) {
	for _, lib := range l.libraries {
		if theirs := lib.byPlace[l.module.Place(p)]; theirs != nil && theirs.Library == "" {
			return lib, theirs
		}
	}
	return nil, nil
}

// adoptPackage reports whether a package is a library's. Its kinds are then no more than types.
func (l *loader) adoptPackage(p *lower.Package) bool {
	l.byPlace[l.module.Place(p.Source)] = p.Model
	lib, theirs := l.generatedBy(p.Source)
	if lib != nil {
		p.Model.Go = theirs.Go
		p.Model.Library = path.Join(lib.api.Settings.Go.ImportPath, theirs.GoDir)
		p.Model.GoDir = path.Join(goPackageName(path.Base(lib.name)), theirs.GoDir)
	}
	return lib != nil
}

// adoptTypes gives the types of libraries the names and layouts that their Go has.
func (l *loader) adoptTypes(api *model.API, packages []*lower.Package, structs []*model.Type) {
	layouts := map[goField]layout{}
	for _, p := range packages {
		lib, theirs := l.generatedBy(p.Source)
		if lib == nil {
			continue
		}
		byName := map[string]*model.Def{}
		for _, def := range theirs.Defs {
			byName[def.Name] = def
		}
		for _, def := range p.Model.Defs {
			original := byName[def.Name]
			if original == nil {
				l.found.Errorf(def.Pos, "library", "the library %s has no Go type for #%s; name the package's folder under its sources", lib.name, def.Name)
				continue
			}
			def.GoName, def.Constants = original.GoName, original.Constants
			if s, isStruct := original.Type.Shape.(*model.Struct); isStruct {
				for _, f := range s.Fields {
					layouts[goField{def, f.Name}] = layout{f.Go.Omit, f.Go.Absent}
				}
			}
		}
		l.shareScalars(api, lib, p.Model.ScalarTypes(), true)
	}
	relayout(structs, layouts)
	for _, lib := range l.libraries {
		l.shareScalars(api, lib, lib.scalars(), false)
		if lib.api.Settings.Go.Source != nil {
			api.Settings.Go.Carriers = append(api.Settings.Go.Carriers, path.Join(lib.api.Settings.Go.ImportPath, model.SourcePackage))
		}
	}
}

// scalars returns the types of the vocabulary that the library's Go has.
func (lib *library) scalars() (names []string) {
	for _, p := range lib.api.Packages {
		names = append(names, p.ScalarTypes()...)
	}
	if lib.api.Settings.Go.Source != nil {
		for _, row := range model.Scalars {
			names = append(names, string(row.Name))
		}
	}
	return names
}

// shareScalars takes types of the vocabulary from a library. They are needed if its structs have them.
func (l *loader) shareScalars(api *model.API, lib *library, names []string, needed bool) {
	theirs, ours := lib.api.Settings.Go, &api.Settings.Go
	if ours.Scalars == nil {
		ours.Scalars = map[string]string{}
	}
	for _, name := range names {
		home := cmp.Or(theirs.Scalars[name], path.Join(theirs.ImportPath, model.ScalarPackage))
		if ours.Scalars[name] = cmp.Or(ours.Scalars[name], home); needed && ours.Scalars[name] != home {
			l.found.Errorf(l.settings.pos("libraries"), "library", "%s and %s each have a Go type %s, and the generated code can use only one; name one library under the other's libraries, or import its CUE as a module",
				ours.Scalars[name], home, name)
			return
		}
	}
}

// offerSource has a library's Go output carry its CUE. A project counts as one if it has types for
// their own sake, which a package of documents has not.
func (l *loader) offerSource(api *model.API, roots []*source.Package) {
	documents := api.Settings.Documents
	isLibrary := len(api.Resources)+len(documents) == 0 || slices.ContainsFunc(roots, func(p *source.Package) bool {
		return p.Lookup(packageField) == nil && !slices.ContainsFunc(documents, func(d model.Document) bool { return d.Path == p.Path })
	})
	if chosen := api.Settings.Go.Library; chosen != nil {
		isLibrary = *chosen
	}
	if isLibrary {
		api.Settings.Go.Source = l.module.Texts(filepath.Join(l.root, SettingsFile))
	}
}
