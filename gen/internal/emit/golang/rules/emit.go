// Package rules prints the pass of the generated Go that runs CEL rules.
//
// A walk visits each place that has rules, with its old value where the API server would have one.
// Each rule is compiled from its checked tree into one Go expression.
//
// The compiler keeps values in the form that the Go types have them (see value), and knows which
// fields a rule has tested, so a typical rule becomes plain operators on plain fields. It counts the
// steps that can have no result; only an expression with such a step goes through the helpers that
// absorb faults as CEL does. What has no static Go type falls back to the dynamic values of the
// copied package cel, which are slower and just as exact.
package rules

import (
	"github.com/dave/jennifer/jen"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/emit/golang/gotype"
	"apigen.dev/apigen/gen/internal/kube/rule"
	"apigen.dev/apigen/gen/internal/model"
)

// Entries has the function of each definition with rules.
type Entries struct {
	// Roots are kinds and documents. Both objects must have their defaults, and old is nil on create:
	//
	//	func rulesBackup(in, old *Backup, at *check.Place)
	Roots map[*model.Def]jen.Code
	// Parts take no old value.
	Parts map[*model.Def]jen.Code
}

// Emit adds the rules of roots and parts to a file. All names start with "rule".
func Emit(file *jen.File, types *gotype.Printer, roots, parts []*model.Def, set *rule.Set) (Entries, diag.List) {
	e := &emitter{
		types: types, set: set, names: gotype.Names{},
		needs: map[model.Identity]needs{}, plain: map[model.Identity]bool{},
		declared: map[declaration]string{},
	}
	entries := Entries{Roots: map[*model.Def]jen.Code{}, Parts: map[*model.Def]jen.Code{}}
	for _, def := range roots {
		if e.needsOf(def.Type).rules {
			entries.Roots[def] = jen.Id(e.structFunc(def.Type, true))
		}
	}
	for _, def := range parts {
		if e.needsOf(def.Type).rules {
			entries.Parts[def] = jen.Id(e.partFunc(def.Type))
		}
	}
	for _, code := range append(e.functions, e.helpers...) {
		file.Add(code).Line()
	}
	return entries, e.findings.Sorted()
}

// An emitter prints the rules of one package.
type emitter struct {
	types    *gotype.Printer
	set      *rule.Set
	names    gotype.Names
	findings diag.List

	needs    map[model.Identity]needs
	plain    map[model.Identity]bool
	declared map[declaration]string
	// functions make up the walk, and helpers are all that rules refer to.
	functions, helpers []*jen.Statement
}

// A declaration says what a name at the top level of the file is for.
type declaration struct {
	prefix string
	of     model.Identity
	detail string
}

// declare returns the name of a declaration, and prints it the first time. It keeps its place in
// the list, so callers come before what they call.
func (e *emitter) declare(list *[]*jen.Statement, d declaration, hint string, code func(name string) jen.Code) string {
	name, ok := e.declared[d]
	if !ok {
		name = e.names.New(d.prefix, hint)
		e.declared[d] = name
		place := jen.Null()
		*list = append(*list, place)
		place.Add(code(name))
	}
	return name
}

func hint(t *model.Type) string {
	if t.Def == nil {
		return ""
	}
	return t.Def.GoName
}

// needs says what the rules at and below a type ask of the walk.
type needs struct{ rules, old bool }

func (e *emitter) needsOf(t *model.Type) needs {
	n, known := e.needs[t.Identity()]
	if known {
		return n
	}
	for _, r := range e.set.For(t) {
		n.rules = n.rules || !r.ServerOnly
		n.old = n.old || r.Transition
	}
	for child := range t.Children() {
		if m, ok := t.Shape.(*model.Map); !ok || child == m.Value {
			below := e.needsOf(child)
			n = needs{n.rules || below.rules, n.old || below.old}
		}
	}
	e.needs[t.Identity()] = n
	return n
}

// cel names something in the copied package cel.
func (e *emitter) cel(name string) *jen.Statement { return e.types.Helper("cel", name) }
