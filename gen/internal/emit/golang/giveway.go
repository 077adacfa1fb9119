package golang

import (
	"go/token"
	"path"
	"strings"

	"github.com/dave/jennifer/jen"

	"apigen.dev/apigen/gen/internal/emit/golang/gotype"
	"apigen.dev/apigen/gen/internal/fileset"
	"apigen.dev/apigen/gen/internal/goedit"
	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/model/goname"
)

// giveWay makes the rendered files of each package fit beside the author's own. An exported name that
// the author declares is left out, and an unexported one or an import gets another name.
//
// So an emitter has to ask, through Package.Own or Def.HasOwn, only where its code uses an exported
// name, which may then be the author's and mean something else.
func giveWay(api *model.API, files []fileset.File) {
	folders := map[string]model.Handwritten{}
	for _, pkg := range api.Packages {
		folders[path.Join(pkg.GoDir, model.ApplyFolder)] = pkg.Apply
		if pkg.Group != "" {
			folders[pkg.ConversionDir()] = pkg.Conversions
		}
	}
	for _, pkg := range api.Packages { // one of which may have the name of such a folder
		folders[pkg.GoDir] = pkg.Own
	}
	for dir, own := range folders {
		if own.Names != nil {
			giveWayIn(dir, own, files)
		}
	}
}

func giveWayIn(dir string, own model.Handwritten, files []fileset.File) {
	parsed := map[int]*goedit.File{}
	for i, f := range files {
		if path.Dir(f.Path) == dir {
			parsed[i] = edited(goedit.Parse(f.Path, f.Data))
		}
	}
	private := privateNames(own, parsed)
	for i, f := range parsed {
		f = edited(f.Without(func(d goedit.Decl) bool { return isAuthors(own, d) }, path.Base))
		f = edited(f.Renamed(private))
		f = edited(f.WithImportNames(func(name string) string { return freeName(own, name, "pkg") }, path.Base))
		files[i].Data = edited(f.InPackage(own.Package)).Text
	}
}

func edited(f *goedit.File, err error) *goedit.File {
	if err != nil {
		panic(err) // it was Go when it was rendered
	}
	return f
}

func isAuthors(own model.Handwritten, d goedit.Decl) bool {
	return own.Has(d.Name) && token.IsExported(strings.TrimPrefix(d.Name, d.Receiver()+"."))
}

// privateNames returns another name for each unexported one that the author has too.
func privateNames(own model.Handwritten, files map[int]*goedit.File) map[string]string {
	names := map[string]string{}
	for _, f := range files {
		for _, d := range f.Decls() {
			if name := strings.TrimPrefix(d.Name, d.Receiver()+"."); own.Has(d.Name) && !token.IsExported(name) && name != "_" {
				names[name] = freeName(own, name+"_gen", "_")
			}
		}
	}
	return names
}

// freeName adds the suffix for as long as the author has the name.
func freeName(own model.Handwritten, name, suffix string) string {
	for own.Has(name) {
		name += suffix
	}
	return name
}

// checkOwnTypes refuses a name that the author declares where the schema needs it for a type. To leave
// that out would let the two drift apart.
func (e *emitter) checkOwnTypes() {
	for _, def := range e.pkg.Defs {
		if pos, taken := e.pkg.Own.Names[def.GoName]; taken && gotype.Declared(def) && !e.staysInGo(def) {
			e.findings.Errorf(def.Pos, "go-name-taken", "%s declares the Go name %s too; remove it there, give this type another name with @go(Name), or use that type with @go(type=%q.%[2]s)",
				pos.File, def.GoName, e.Path(e.pkg.GoDir))
		}
	}
}

// staysInGo reports whether def is bound to the type of its own name in the generated package.
func (e *emitter) staysInGo(def *model.Def) bool {
	b := def.Binding
	return b != nil && b.Prefix == "" && b.Name == def.GoName && b.Path == e.Path(e.pkg.GoDir)
}

// schemaNames returns the Go names of the package's types and constants.
func (e *emitter) schemaNames() goname.Scope {
	names := goname.Scope{}
	for _, def := range e.pkg.Defs {
		names[def.GoName] = gotype.Declared(def)
		for _, c := range def.Constants {
			names[c.GoName] = true
		}
	}
	for _, kind := range e.pkg.Kinds {
		names[kind.ListGoName] = true
	}
	return names
}

// takesFunctions reports whether a kind's operations are functions: it is bound, or the author has
// given it a method with the name of one.
func takesFunctions(kind *model.Kind) bool {
	def := kind.Def
	return gotype.IsAlias(def) || def.HasOwn("Default") || def.HasOwn("Validate") || def.HasOwn("ValidateUpdate")
}

// keepMethod prints the method that calls such a function, unless the type cannot have it. So one
// method of the author's takes no other from the kind's callers.
func keepMethod(out *source, kind *model.Kind, name, function string, params []jen.Code) {
	if gotype.IsAlias(kind.Def) || kind.Def.HasOwn(name) || kind.Def.Package.Own.Has(function) {
		return
	}
	call := jen.Id(function).Call(jen.Id("in" + strings.Repeat(", old", len(params))))
	declaration := method(out.declare(name+" calls "+function+"."), kind.Def.GoName, name).Params(params...)
	if name == "Default" {
		declaration.Block(call)
		return
	}
	declaration.Qual(gotype.Field, "ErrorList").Block(jen.Return(call))
}

// constantName returns the name by which generated code may refer to a constant, or "" if that is the
// author's, whose value is not known.
func constantName(def *model.Def, c model.Constant) string {
	if def.Package.Own.Has(c.GoName) {
		return ""
	}
	return c.GoName
}
