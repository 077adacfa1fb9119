// Package lower turns the syntax of CUE definitions into the model's types.
//
// It works in three steps. An expression becomes a value, with "&", "|" and embedding done as CUE
// does them. A definition then freezes its value: inline structs get names, and fields their Go
// layout, which later narrowing keeps. Last, finish makes model types, unrolls recursion, and checks
// what only a complete value shows. What is not understood is refused at its line.
package lower

import (
	"math/big"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/load/constant"
	"apigen.dev/apigen/gen/internal/load/expand"
	"apigen.dev/apigen/gen/internal/load/source"
	"apigen.dev/apigen/gen/internal/model"
)

// Limits on a schema.
const (
	maxFields = 5000
	maxDepth  = 32
	// maxChain bounds definitions that are built on one another.
	maxChain = 1000
	// maxCondition bounds the text of an "if", and maxPattern a pattern with its repeats written out.
	maxCondition = 2000
	maxPattern   = 100_000
	// maxDefault bounds a default with those of its children, in bytes.
	maxDefault = 128 << 10
)

// A Lowerer holds the state of one project.
type Lowerer struct {
	module    *source.Module
	constants *constant.Evaluator
	expander  *expand.Expander
	found     *diag.List
	// inherited has the findings of earlier work that the present work builds on.
	inherited diag.List
	placed    map[diag.Finding]bool
	// LayoutOf, if set, gives the Go layout of a package.
	LayoutOf func(*source.Package) model.GoLayout
	// NoKubernetesEnums lets each enum in Kubernetes' bindings admit any string.
	NoKubernetesEnums bool
	// foreign are the attributes of other tools.
	foreign []string

	packages map[*source.Package]*pkg
	order    []*pkg
	defs     map[*source.Decl]*definition
	byModel  map[*model.Def]*definition
	macros   map[*source.Decl]*macro
	merged   map[mergeKey]*merger
	closed   map[*body]*body
	numbers  map[model.Value]*big.Rat
	patterns map[string]error
	// reading is the innermost definition that is being read.
	reading                                  *definition
	chain                                    int
	declaring, merging, unrolling, branching diag.Budget
	tooLarge                                 bool
	finisher
}

// A pkg is a package whose definitions have been reached.
type pkg struct {
	source *source.Package
	model  *model.Package
	// library marks a package that is only imported, and kept one that has a definition in the model.
	library, kept bool
	// layout is nil until it is needed.
	layout *model.GoLayout
	frozen map[freezeKey]frozen
}

// New returns a Lowerer that reports to found.
func New(module *source.Module, constants *constant.Evaluator, foreignAttributes []string, found *diag.List) *Lowerer {
	return &Lowerer{
		module: module, constants: constants, expander: constants.Expander(), found: found, placed: map[diag.Finding]bool{}, foreign: foreignAttributes,
		packages: map[*source.Package]*pkg{}, defs: map[*source.Decl]*definition{}, macros: map[*source.Decl]*macro{},
		byModel: map[*model.Def]*definition{}, closed: map[*body]*body{},
		merged: map[mergeKey]*merger{}, numbers: map[model.Value]*big.Rat{}, patterns: map[string]error{},
		finisher:  newFinisher(),
		declaring: diag.Budget{Limit: 250_000, Message: "with those that they embed, the structs have more than the limit of %d fields; nest a struct in place of embedding it"},
		merging:   diag.Budget{Limit: 2_000_000, Message: "& and embedding merge more than the limit of %d fields and constraints; use fewer levels of them"},
		unrolling: diag.Budget{Limit: 100_000, Message: "@depth unrolls more than the limit of %d fields; lower a depth, or have fewer recursive fields"},
		branching: diag.Budget{Limit: 200_000, Message: "the schema expands to more than the limit of %d alternatives; nest fewer of them"},
	}
}

// A Package is a lowered package of the project.
type Package struct {
	Source *source.Package
	Model  *model.Package
	// Roots are the definitions that embed api.#Resource.
	Roots []*model.Def
	defs  []*definition
}

// Definition lowers one definition of a builtin package.
func (l *Lowerer) Definition(decl *source.Decl) *model.Def {
	d := l.definition(decl)
	l.reach(d)
	l.keep(d)
	return d.model
}

func (l *Lowerer) pkg(src *source.Package) *pkg {
	if l.packages[src] == nil {
		p := &pkg{source: src, model: &model.Package{Pos: src.Pos, Path: src.Path, Name: src.Name, Doc: src.Doc, Builtin: src.Builtin()}, frozen: map[freezeKey]frozen{}}
		p.library = src.Builtin() || src.Lookup(PackageField) == nil
		l.packages[src], l.order = p, append(l.order, p)
	}
	return l.packages[src]
}

// TooLarge reports whether the project declares so many fields that no later step should look at it.
func (l *Lowerer) TooLarge() bool { return l.tooLarge }

// spend counts work, and reports whether there is budget for it.
func (l *Lowerer) spend(b *diag.Budget, pos diag.Pos, n int) bool { return b.Spend(l.found, pos, n) }

// fail reports an error, and returns the value that stands for it.
func (l *Lowerer) fail(pos diag.Pos, rule, format string, args ...any) *value {
	l.found.Errorf(pos, rule, format, args...)
	return &value{pos: pos, body: broken}
}
