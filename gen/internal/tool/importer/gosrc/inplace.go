package gosrc

import (
	"errors"
	"fmt"
	"go/ast"
	"go/build/constraint"
	"go/types"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"sigs.k8s.io/controller-tools/pkg/loader"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/fileset"
	"apigen.dev/apigen/gen/internal/model"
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
func isBelow(dir, top string) bool { return filepath.IsLocal(relative(top, dir)) }

func relative(from, to string) string {
	rel, _ := filepath.Rel(from, to) // both are absolute, and "" is not local
	return filepath.ToSlash(rel)
}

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
	dir := relative(c.options.Root, dirOf(pkg))
	h := c.newHome(dir)
	if h.Name = packageName(h.Name); h.Name != path.Base(dir) {
		h.path += ":" + h.Name
	}
	h.group = &cuetext.Group{Name: group, GoDir: relative(c.goDir, dirOf(pkg))}
	if group != "" {
		h.group.Version = c.parser.GroupVersions[pkg].Version
	}
	return h
}

// whyStays says why the Go type of an imported package is not generated, or returns "".
func (c *converter) whyStays(obj *types.TypeName) string {
	if marshalsItself(obj.Type()) {
		return "marshals itself"
	} else if !c.options.InPlace {
		return ""
	}
	if info := c.info(obj); info != nil && !isPlainFile(info.RawFile) {
		return "is declared in a file that is generated or has a build constraint"
	}
	return c.stays[fullName(obj)]
}

// isPlainFile reports whether declarations may be taken out of a file.
func isPlainFile(file *ast.File) bool {
	return !ast.IsGenerated(file) && !slices.ContainsFunc(file.Comments, func(group *ast.CommentGroup) bool {
		return group.Pos() < file.Package && slices.ContainsFunc(group.List, func(c *ast.Comment) bool { return constraint.IsGoBuild(c.Text) })
	})
}

// moved lists what the CUE takes over from each imported package.
func (c *converter) moved() (all []Moved) {
	for _, pkg := range c.roots {
		h := c.homes[pkg.PkgPath]
		if h.bound {
			continue
		}
		m := Moved{Name: pkg.Name, Path: pkg.PkgPath, Dir: dirOf(pkg), CUEDir: h.Dir, Types: map[string]outline{}, Constants: map[string]bool{}, Imports: map[string]string{}}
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
			if why := c.stays[fullName(obj)]; why != "" && isList(obj) {
				c.found.Warnf(c.pos(obj.Pos()), "import-stays", "%s stays in Go, since %s", obj.Name(), why)
			} else if why != "" {
				c.found.Warnf(c.pos(obj.Pos()), "import-stays", "%s stays in Go, since %s; when you change it, change its CUE too", obj.Name(), why)
			}
		}
	}
}

// layoutFor returns the layout in which the fewest fields of a package need @go.
func (c *converter) layoutFor(pkg *loader.Package) model.GoLayout {
	votes := map[model.GoClass]int{}
	for _, obj := range declaredIn[*types.TypeName](pkg) {
		s, isStruct := obj.Type().Underlying().(*types.Struct)
		for i := 0; isStruct && !isResource(obj) && !isList(obj) && i < s.NumFields(); i++ {
			t, pointer := deref(s.Field(i).Type())
			if tag := tagOf(s, i); tag.skipped || tag.inline || tag.omit() == "never" || isContainer(t) {
				continue
			} else if pointer {
				votes[classOf(t)]++
			} else {
				votes[classOf(t)]--
			}
		}
	}
	// A setting of its own is worth it only if it saves some attributes.
	const bias = 3
	layout := model.GoLayout{Kubebuilder: true, Pointers: []model.GoClass{}}
	for _, class := range []model.GoClass{model.StringClass, model.BoolClass, model.NumberClass, model.StructClass} {
		if usual := slices.Contains(model.UsualPointers, class); usual && votes[class] > -bias || votes[class] >= bias {
			layout.Pointers = append(layout.Pointers, class)
		}
	}
	return layout
}

func isContainer(t types.Type) bool {
	_, is := t.Underlying().(interface{ Elem() types.Type })
	return is
}

func classOf(t types.Type) model.GoClass {
	if class, is := map[string]model.GoClass{"string": model.StringClass, "boolean": model.BoolClass, "integer": model.NumberClass, "number": model.NumberClass}[schemaType(t)]; is {
		return class
	}
	return model.StructClass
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
