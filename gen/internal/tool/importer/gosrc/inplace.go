package gosrc

import (
	"errors"
	"fmt"
	"go/ast"
	"go/types"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"sigs.k8s.io/controller-tools/pkg/loader"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/fileset"
	"apigen.dev/apigen/gen/internal/goedit"
	"apigen.dev/apigen/gen/internal/tool/importer"
	"apigen.dev/apigen/gen/internal/tool/importer/cuetext"
)

// chooseMoved keeps the roots that have API types, and finds the folder of the Go output.
func (c *converter) chooseMoved() error {
	c.roots = slices.DeleteFunc(c.roots, func(pkg *loader.Package) bool {
		all := declaredIn[*types.TypeName](pkg)
		return slices.ContainsFunc(pkg.Syntax, isOurs) || !slices.ContainsFunc(all, c.isAPIStruct) && !slices.ContainsFunc(all, isResource)
	})
	if len(c.roots) == 0 {
		return fmt.Errorf("%s has no exported struct with json tags, but for those that apigen generates already", strings.Join(c.options.Patterns, " "))
	}
	module := c.roots[0].Module
	c.goDir = filepath.Dir(dirOf(c.roots[0]))
	for _, pkg := range c.roots {
		switch dir := dirOf(pkg); {
		case pkg.Module == nil || !pkg.Module.Main || !isBelow(dir, c.options.Root):
			return fmt.Errorf("%s lies outside this module or %s, so it cannot be moved in place; name only packages of your own, and run this in a folder above them", pkg.PkgPath, c.options.Root)
		case pkg.Module.Dir != module.Dir:
			return errors.New("the packages lie in several modules; move those of each in that module's folder")
		case dir == module.Dir || dir == c.options.Root:
			return fmt.Errorf("%s is the root of its module or of the project, and a generated package needs a folder above it for its helpers; leave it out of the patterns, or run this one folder up", pkg.PkgPath)
		case c.options.GoDir != "" && !isBelow(filepath.Dir(dir), c.options.GoDir):
			return fmt.Errorf("%s does not lie below %s, where this project generates its Go; change go.dir in apigen.cue first", dir, c.options.GoDir)
		}
		for !isBelow(filepath.Dir(dirOf(pkg)), c.goDir) {
			c.goDir = filepath.Dir(c.goDir)
		}
	}
	if c.options.GoDir != "" {
		c.goDir = c.options.GoDir
	}
	return nil
}

func isOurs(file *ast.File) bool {
	return slices.ContainsFunc(file.Comments, func(group *ast.CommentGroup) bool { return strings.TrimSpace(group.Text()) == fileset.Mark })
}

func dirOf(pkg *loader.Package) string { return filepath.Dir(pkg.GoFiles[0]) }

// isBelow is also true of top itself.
func isBelow(dir, top string) bool { return filepath.IsLocal(importer.Relative(top, dir)) }

// isAPIStruct reports whether a type is worth moving for its own sake. The others move if such a one uses them.
func (c *converter) isAPIStruct(obj *types.TypeName) bool {
	s, isStruct := obj.Type().Underlying().(*types.Struct)
	if !isStruct || !obj.Exported() || obj.IsAlias() || isList(obj) || c.instances[fullName(obj)] != "" || c.unfit(obj.Type()) != nil || c.whyStays(obj) != "" {
		return false
	}
	for i := range s.NumFields() {
		if tag := tagOf(s, i); tag.given && !tag.skipped {
			return true
		}
	}
	return false
}

// beside returns the home of a package whose CUE lies among its Go files.
func (c *converter) beside(pkg *loader.Package, group string) *home {
	dir := importer.Relative(c.options.Root, dirOf(pkg))
	h := c.newHome(dir)
	if h.Name = packageName(h.Name); h.Name != path.Base(dir) {
		h.path += ":" + h.Name
	}
	h.group = &cuetext.Group{Name: group, GoDir: importer.Relative(c.goDir, dirOf(pkg))}
	if group != "" {
		h.group.Version = c.parser.GroupVersions[pkg].Version
	}
	return h
}

// whyStays says why the Go type of an imported package is not generated, or returns "".
func (c *converter) whyStays(obj *types.TypeName) string {
	if marshalsItself(obj.Type()) {
		return "it marshals itself"
	} else if !c.options.InPlace {
		return ""
	}
	if info := c.info(obj); info != nil && !c.isPlainFile(info.RawFile) {
		return "it is declared in a file that is generated or has a build constraint"
	}
	return c.stays[fullName(obj)]
}

func (p *program) isPlainFile(file *ast.File) bool {
	return goedit.IsPlain(p.pos(file.Package).File, file)
}

// moved lists what the CUE takes over from each imported package.
func (c *converter) moved() (all []Moved) {
	for _, pkg := range c.roots {
		h := c.homes[pkg.PkgPath]
		if h.bound {
			continue
		}
		m := Moved{Name: pkg.Name, Path: pkg.PkgPath, Dir: dirOf(pkg), CUEDir: h.Dir, Types: map[string]Outline{}, Constants: map[string]bool{}, Imports: map[string]string{}}
		for _, obj := range declaredIn[*types.TypeName](pkg) {
			if c.generates(obj) || isList(obj) && c.whyStays(obj) == "" && c.generates(c.kindListedBy(obj)) {
				m.Types[obj.Name()] = c.outlineOf(obj)
			}
		}
		for _, obj := range declaredIn[*types.Const](pkg) {
			m.Constants[obj.Name()] = c.kept[obj]
		}
		for path, imported := range pkg.Imports() {
			m.Imports[path] = imported.Name
		}
		all = append(all, m)
	}
	return all
}

// generates reports whether a type of an imported package is replaced by a generated one.
func (c *converter) generates(obj *types.TypeName) bool {
	return c.defs[obj] != nil && obj.Exported() && c.whyStays(obj) == "" && c.instances[fullName(obj)] == ""
}

// reportStays names the API types that stay in Go for another reason than their marshalling, which has its own warning.
func (c *converter) reportStays() {
	for _, pkg := range c.roots {
		for _, obj := range declaredIn[*types.TypeName](pkg) {
			why := c.stays[fullName(obj)]
			if c.options.InPlace && !isKubernetes(pkg) && c.defs[obj] != nil && c.instances[fullName(obj)] == "" && !marshalsItself(obj.Type()) {
				why = c.whyStays(obj)
			}
			if why != "" && isList(obj) {
				c.found.Warnf(c.pos(obj.Pos()), "import-stays", "%s stays in Go, since %s", obj.Name(), why)
			} else if why != "" {
				c.found.Warnf(c.pos(obj.Pos()), "import-stays", "%s stays in Go, since %s; when you change it, change its CUE too", obj.Name(), why)
			}
		}
	}
}

// defineUntilSettled defines the roots. In place, a type that turns out to stay in Go changes how the
// others refer to it, so it starts again until there is no more such type.
func (c *converter) defineUntilSettled() {
	defs, found := maps.Clone(c.defs), slices.Clone(c.found)
	for before := -1; before != len(c.stays); {
		before, c.defs, c.found, c.kept = len(c.stays), maps.Clone(defs), append(diag.List(nil), found...), map[*types.Const]bool{}
		c.defineRoots(false)
	}
}
