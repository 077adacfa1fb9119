// Package conversion prints the package that converts a group's kinds between their versions.
//
// It is a package of its own, because two versions that import each other for different kinds would
// be a cycle. It holds a table for templates/go/internal/convert that accounts for every field:
//
//	var backupSpecV1alpha1 = &convert.Struct{Fields: []convert.Field{
//		convert.Both("volume", nil),
//		convert.Renamed("period", "interval", convert.Value{convert.Served: convert.ToGoDuration, …}),
//		convert.Only(convert.Stored, "workers").Default("1"),
//	}}
package conversion

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dave/jennifer/jen"

	"apigen.dev/apigen/gen/internal/emit/golang/gotype"
	"apigen.dev/apigen/gen/internal/fileset"
	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/model/goname"
	"apigen.dev/apigen/gen/internal/model/versions"
)

// Emit returns the files below the Go output, without the copied packages that they import.
func Emit(api *model.API) (files []fileset.File) {
	byDir := map[string][]*model.Resource{}
	for _, r := range api.Resources {
		if r.Conversion.Strategy == model.Generated {
			dir := path.Join(path.Dir(r.Storage().Def.Package.GoDir), "conversion")
			byDir[dir] = append(byDir[dir], r)
		}
	}
	for _, dir := range slices.Sorted(maps.Keys(byDir)) {
		e := &emitter{Printer: gotype.New(api, dir), planner: versions.NewPlanner(), names: goname.Scope{}, tables: map[*versions.Struct]string{}}
		e.api, e.table = e.NewFile(), e.NewFile()
		e.emit(byDir[dir])
		files = append(files, e.Render(path.Join(dir, "conversion.go"), e.api), e.Render(path.Join(dir, "fields.go"), e.table))
	}
	return files
}

type emitter struct {
	*gotype.Printer
	planner    *versions.Planner
	api, table *jen.File
	names      goname.Scope
	tables     map[*versions.Struct]string
	// versions are those of the two sides, as they appear in names.
	versions [2]string
	// missing has the signatures of the functions that the author writes.
	missing []string
}

func (e *emitter) helper(name string) *jen.Statement { return e.Helper("convert", name) }

func (e *emitter) emit(resources []*model.Resource) {
	var kinds []jen.Code
	for _, r := range resources {
		kinds = append(kinds, jen.Id(e.emitKind(r)))
	}
	e.api.Line().Add(gotype.Comment("Handler returns the conversion webhook. Serve it over TLS, at the path that the CRDs name.")).
		Func().Id("Handler").Params().Qual("net/http", "Handler").Block(jen.Return(e.helper("Webhook").Values(kinds...)))
	doc := "Package conversion converts objects between versions, through the storage version. What a version\ncannot hold is kept in an annotation, so that a round trip loses nothing."
	if e.missing != nil {
		doc += "\n\nIt builds once another file in this folder has the conversions that cannot be derived:\n\n\t" + strings.Join(e.missing, "\n\t")
	}
	for _, line := range gotype.CommentLines(doc) {
		e.api.PackageComment(line)
	}
}

// emitKind prints the functions and tables of a kind, and returns the name of its variable.
func (e *emitter) emitKind(r *model.Resource) string {
	kind := e.names.Claim("kind" + goname.Exported(r.Kind))
	declaration := e.table.Line().Var().Id(kind).Op("=")
	versions := jen.Dict{}
	for _, from := range r.Versions {
		e.versions = [2]string{goname.Exported(from.Version()), goname.Exported(r.Storage().Version())}
		entry := []jen.Code{jen.Id("Judge").Op(":").Add(e.helper("Judge")).Call(jen.Qual(e.Path(from.Def.Package.GoDir), "Parse"+from.Def.GoName))}
		if step := e.planner.Plan(from); step != nil {
			entry = append(entry, jen.Id("Step").Op(":").Add(e.step(step, from.Def.GoName)))
		}
		versions[jen.Lit(from.Version())] = jen.Values(entry...)
		for _, to := range r.Versions {
			if to != from {
				e.emitFunction(kind, from, to)
			}
		}
	}
	declaration.Op("&").Add(e.helper("Kind")).Add(lines(
		jen.Id("Group").Op(":").Lit(r.Group), jen.Id("Name").Op(":").Lit(r.Kind), jen.Id("Storage").Op(":").Lit(r.Storage().Version()),
		jen.Id("Versions").Op(":").Map(jen.String()).Add(e.helper("Version")).Values(versions),
	))
	return kind
}

func (e *emitter) emitFunction(kind string, from, to *model.Kind) {
	name := e.names.Claim(goname.Exported(from.Resource.Kind) + goname.Exported(from.Version()) + "To" + goname.Exported(to.Version()))
	e.api.Line().Add(gotype.Comment(fmt.Sprintf("%s returns the object in %s. It shares nothing with in.", name, to.Version()))).
		Func().Id(name).Params(jen.Id("in").Op("*").Add(e.Def(from.Def))).Params(jen.Op("*").Add(e.Def(to.Def)), jen.Error()).
		Block(jen.Return(e.helper("To").Types(e.Def(to.Def)).Call(jen.Id(kind), jen.Id("in"), jen.Lit(from.Version()), jen.Lit(to.Version()))))
}

var sideNames = [2]string{versions.Served: "Served", versions.Stored: "Stored"}

// step prints a step. place names the functions that it needs from the author.
func (e *emitter) step(step versions.Step, place string) jen.Code {
	switch s := step.(type) {
	case *versions.Struct:
		return jen.Id(e.structTable(s))
	case *versions.Map:
		return e.helper("Map").Values(jen.Id("Value").Op(":").Add(e.step(s.Value, place+"Value")))
	case *versions.List:
		fields := []jen.Code{jen.Id("Item").Op(":").Add(e.step(s.Item, place+"Item"))}
		if s.Lists[versions.Served].Keys != nil || s.Lists[versions.Stored].Keys != nil {
			fields = append(fields, jen.Id("Keys").Op(":").Index(jen.Lit(2)).Index().String().Values(texts(s.Lists[versions.Served].Keys), texts(s.Lists[versions.Stored].Keys)))
		}
		return e.helper("List").Values(fields...)
	case *versions.Value:
		var funcs []jen.Code
		for _, to := range versions.Sides {
			if s.To[to] == versions.Respell {
				funcs = append(funcs, e.helper(sideNames[to]).Op(":").Add(e.helper("To"+string(s.Types[to].Shape.(model.String).Scalar))))
			} else if s.To[to] != versions.Copy {
				funcs = append(funcs, e.helper(sideNames[to]).Op(":").Add(e.authors(place, to, s.Types[to.Other()], s.Types[to])))
			}
		}
		return e.helper("Value").Add(lines(funcs...))
	}
	return jen.Nil()
}

func (e *emitter) structTable(s *versions.Struct) string {
	if e.tables[s] != "" {
		return e.tables[s]
	}
	served, stored := s.Types[versions.Served].Def, s.Types[versions.Stored].Def
	e.tables[s] = e.names.Claim("fields" + served.GoName + e.versions[versions.Served])
	declaration := e.table.Line().Var().Id(e.tables[s]).Op("=")
	var fields []jen.Code
	for _, f := range s.Fields {
		fields = append(fields, e.field(s, f, stored.GoName))
	}
	members := []jen.Code{jen.Id("Fields").Op(":").Index().Add(e.helper("Field")).Add(lines(fields...))}
	if s.Open(versions.Served) || s.Open(versions.Stored) {
		members = append(members, jen.Id("Open").Op(":").Index(jen.Lit(2)).Bool().Values(jen.Lit(s.Open(versions.Served)), jen.Lit(s.Open(versions.Stored))))
	}
	declaration.Op("&").Add(e.helper("Struct")).Values(members...)
	return e.tables[s]
}

func (e *emitter) field(s *versions.Struct, f versions.Field, place string) jen.Code {
	side, only := f.Only()
	if served, stored := f.Sides[versions.Served], f.Sides[versions.Stored]; !only && served.Name == stored.Name {
		return e.helper("Both").Call(jen.Lit(stored.Name), e.step(f.Step, place+stored.Go.Name))
	} else if !only {
		return e.helper("Renamed").Call(jen.Lit(served.Name), jen.Lit(stored.Name), e.step(f.Step, place+stored.Go.Name))
	}
	own := f.Sides[side]
	code := e.helper("Only").Call(e.helper(sideNames[side]), jen.Lit(own.Name))
	switch {
	case own.Type.Default != "":
		code.Dot("Default").Call(gotype.Text(string(own.Type.Default)))
	case own.Required:
		code.Dot("From").Call(e.authors(place+own.Go.Name, side, s.Types[side.Other()], own.Type))
	}
	return code
}

// authors prints a function that the author has to write. Its type arguments make the compiler say
// what signature it wants.
func (e *emitter) authors(place string, to versions.Side, in, out *model.Type) jen.Code {
	first, size := utf8.DecodeRuneInString(place)
	name := e.names.Claim(string(unicode.ToLower(first)) + place[size:] + e.versions[to.Other()] + "To" + e.versions[to])
	e.missing = append(e.missing, e.signature(jen.Func().Id(name).Params(e.Type(in)).Params(e.Type(out), jen.Error())))
	return e.helper("With").Types(e.Type(in), e.Type(out)).Call(jen.Id(name))
}

// signature returns a declaration with the import names that the package uses.
func (e *emitter) signature(declaration *jen.Statement) string {
	var text strings.Builder
	if err := declaration.RenderWithFile(&text, e.NewFile()); err != nil {
		panic(err)
	}
	return text.String()
}

func lines(elements ...jen.Code) *jen.Statement {
	return jen.Custom(jen.Options{Open: "{", Close: "}", Separator: ",", Multi: true}, elements...)
}

func texts(list []string) jen.Code {
	if list == nil {
		return jen.Nil()
	}
	return jen.ValuesFunc(func(g *jen.Group) {
		for _, text := range list {
			g.Lit(text)
		}
	})
}
