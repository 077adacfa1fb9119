// Package conversion prints the package that converts a group's kinds between their versions.
//
// It is a package of its own, because two versions that import each other for different kinds would
// be a cycle. It holds a table for templates/go/internal/convert that accounts for every field, with
// its place in each version:
//
//	convert.Value(convert.At("spec", "period"), convert.At("spec", "interval")).
//		Way("v1alpha1", "v1", convert.ToPromDuration).
//		Way("v1", "v1alpha1", convert.ToGoDuration),
//	convert.Value(convert.None, convert.At("spec", "workers").Default("1")),
package conversion

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"

	"apigen.dev/apigen/gen/internal/emit/golang/gotype"
	"apigen.dev/apigen/gen/internal/fileset"
	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/model/goname"
	"apigen.dev/apigen/gen/internal/model/versions"
)

// Emit returns the files below the Go output, without the copied packages that they import.
func Emit(api *model.API) (files []fileset.File) {
	byDir := map[string][]*versions.Plan{}
	for _, p := range versions.Plans(api) {
		if p.Resource.Conversion.Strategy == model.Generated {
			dir := p.Resource.Storage().Def.Package.ConversionDir()
			byDir[dir] = append(byDir[dir], p)
		}
	}
	for _, dir := range slices.Sorted(maps.Keys(byDir)) {
		e := &emitter{Printer: gotype.New(api, dir), names: goname.Scope{}, own: byDir[dir][0].Resource.Storage().Def.Package.Conversions}
		e.api, e.table = e.NewFile(), e.NewFile()
		e.emit(byDir[dir])
		files = append(files, e.Render(path.Join(dir, "conversion.go"), e.api), e.Render(path.Join(dir, "fields.go"), e.table))
	}
	return files
}

type emitter struct {
	*gotype.Printer
	api, table *jen.File
	names      goname.Scope
	own        model.Handwritten
	// plan is that of the kind at hand.
	plan *versions.Plan
	// wanted has the signatures of the functions that the author writes.
	wanted []string
}

func (e *emitter) helper(name string) *jen.Statement { return e.Helper("convert", name) }

// claim returns a name that the author's files leave free.
func (e *emitter) claim(name string) string {
	for {
		if claimed := e.names.Claim(name); !e.own.Has(claimed) {
			return claimed
		}
	}
}

func (e *emitter) emit(plans []*versions.Plan) {
	var kinds []jen.Code
	for _, e.plan = range plans {
		kinds = append(kinds, jen.Id(e.emitKind()))
	}
	all := e.helper("Webhook").Values(kinds...)
	e.declare("Handler", "returns the conversion webhook. Serve it over TLS, at the path that the CRDs name.").
		Params().Qual("net/http", "Handler").Block(jen.Return(all))
	e.declare(e.claim("SealWith"), "seals kept values with a secret, so that no client can forge one that the schema\nrefuses. Give all replicas of the webhook the same one.").
		Params(jen.Id("secret").Index().Byte()).Block(all.Clone().Dot("SealWith").Call(jen.Id("secret")))
	e.declare(e.claim("CheckLaws"), "tests your functions on valid objects of any versions, and on many edits of them.\nCall it from a test, with a *testing.T.").
		Params(jen.Id("t").Add(e.helper("T")), jen.Id("objects").Op("...").Qual(gotype.Runtime, "Object")).
		Block(jen.Id("t").Dot("Helper").Call(), all.Clone().Dot("CheckLaws").Call(jen.Id("t"), jen.Id("objects")))

	doc := "Package conversion converts objects between versions. What a version cannot hold is kept in\nannotations, so that a round trip loses nothing."
	if e.wanted != nil {
		doc += "\n\nIt builds once another file in this folder has the conversions that cannot be derived. A\nresult that is a pointer is nil for a field that is absent.\n\n\t" + strings.Join(e.wanted, "\n\t")
	}
	for line := range strings.SplitSeq(gotype.CommentText(doc), "\n") {
		e.api.PackageComment(line)
	}
}

func (e *emitter) declare(name, doc string) *jen.Statement {
	return e.api.Line().Add(gotype.Comment(name + " " + doc)).Func().Id(name)
}

// emitKind prints the functions and the table of a kind, and returns the name of its variable.
func (e *emitter) emitKind() string {
	r := e.plan.Resource
	kind := e.claim("kind" + goname.Exported(r.Kind))
	for _, from := range r.Versions {
		for _, to := range r.Versions {
			if to != from {
				e.emitFunction(kind, from, to)
			}
		}
	}
	var all []jen.Code
	for _, k := range e.plan.Versions {
		parse := jen.Qual(e.Path(k.Def.Package.GoDir), "Parse"+k.Def.GoName)
		all = append(all, jen.Values(gotype.Keyed("Name", jen.Lit(k.Version())), gotype.Keyed("Type", e.helper("TypeOf").Call(parse))))
	}
	e.table.Line().Add(gotype.Comment(fmt.Sprintf("%s has each field with its place in each version, in the order of Versions.", kind))).
		Var().Id(kind).Op("=").Op("&").Add(e.helper("Kind")).Add(gotype.Multiline(
		gotype.Keyed("Group", jen.Lit(r.Group)), gotype.Keyed("Name", jen.Lit(r.Kind)),
		gotype.Keyed("Versions", jen.Index().Add(e.helper("Version")).Add(gotype.Multiline(all...))),
		gotype.Keyed("Fields", e.scope(e.plan.Root, make([]blame, len(all)))),
	))
	return kind
}

func (e *emitter) emitFunction(kind string, from, to *model.Kind) {
	name := e.names.Claim(goname.Exported(from.Resource.Kind) + goname.Exported(from.Version()) + "To" + goname.Exported(to.Version()))
	e.declare(name, fmt.Sprintf("returns the object in %s. It shares nothing with in.", to.Version())).
		Params(jen.Id("in").Op("*").Add(e.Def(from.Def))).Params(jen.Op("*").Add(e.Def(to.Def)), jen.Error()).
		Block(jen.Return(e.helper("To").Types(e.Def(to.Def)).Call(jen.Id(kind), jen.Id("in"), jen.Lit(from.Version()), jen.Lit(to.Version()))))
}

// authors prints a function that the author writes. Its type arguments make the compiler say what
// signature it wants.
func (e *emitter) authors(f *versions.Function) jen.Code {
	adapter, declaration := "With", jen.Func().Id(f.Name)
	if f.Sets != nil {
		adapter = "Into"
		declaration.Params(jen.Id("in").Add(e.Type(f.In)), jen.Id("out").Op("*").Add(e.Type(f.Out))).Error()
	} else {
		declaration.Params(e.Type(f.In)).Params(e.Pointer(f.Optional && !f.Out.Nilable(), f.Out), jen.Error())
	}
	var text strings.Builder
	if err := declaration.RenderWithFile(&text, e.NewFile()); err != nil {
		panic(err)
	}
	if f.Sets != nil {
		text.WriteString(" // sets " + strings.Join(f.Sets, ", "))
	}
	if !slices.Contains(e.wanted, text.String()) {
		e.wanted = append(e.wanted, text.String())
	}
	return e.helper(adapter).Types(e.Type(f.In), e.Type(f.Out)).Call(jen.Id(f.Name))
}
