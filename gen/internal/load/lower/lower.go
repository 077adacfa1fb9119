// Package lower turns the syntax of CUE definitions into the model's types.
//
// It works in three steps. An expression becomes a value, with "&", "|" and embedding done as CUE
// does them. A definition then freezes its value: inline structs get names, and fields their Go
// layout, which later narrowing keeps. Last, finish makes model types, unrolls recursion, and checks
// what only a complete value shows. What is not understood is refused at its line.
package lower

import (
	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/load/constant"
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
	found     *diag.List
	// foreign are the attributes of other tools.
	foreign []string

	packages map[*source.Package]*pkg
	order    []*pkg
	defs     map[*source.Decl]*definition
	macros   map[*source.Decl]*value
	merged   map[mergeKey]*body
	frozen   map[freezeKey]*value
	patterns map[string]error
	// reading is the innermost definition that is being read.
	reading                                  *definition
	chain                                    int
	declaring, merging, unrolling, branching budget
	finisher
}

// A pkg is a package whose definitions have been reached.
type pkg struct {
	source *source.Package
	model  *model.Package
}

// New returns a Lowerer that reports to found.
func New(module *source.Module, constants *constant.Evaluator, foreignAttributes []string, found *diag.List) *Lowerer {
	return &Lowerer{
		module: module, constants: constants, found: found, foreign: foreignAttributes,
		packages: map[*source.Package]*pkg{}, defs: map[*source.Decl]*definition{}, macros: map[*source.Decl]*value{},
		merged: map[mergeKey]*body{}, frozen: map[freezeKey]*value{}, patterns: map[string]error{},
		finisher:  newFinisher(),
		declaring: budget{limit: 250_000, message: "with those that they embed, the structs have more than the limit of %d fields; nest a struct in place of embedding it"},
		merging:   budget{limit: 2_000_000, message: "& and embedding merge more than the limit of %d fields and constraints; use fewer levels of them"},
		unrolling: budget{limit: 100_000, message: "@depth unrolls more than the limit of %d fields; lower a depth, or have fewer recursive fields"},
		branching: budget{limit: 200_000, message: "the schema expands to more than the limit of %d alternatives; nest fewer of them"},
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

// Packages lowers the given packages and those of the project that they import. Their definitions
// have no Go names until Name is called.
func (l *Lowerer) Packages(roots []*source.Package) (out []*Package) {
	for _, p := range roots {
		l.pkg(p)
	}
	for i := 0; i < len(l.order); i++ { // lowering one package may reach more
		if p := l.order[i]; !p.source.Builtin() {
			l.checkTopLevel(p.source)
			l.defineAll(p, false)
		}
	}
	for i := 0; i < len(l.order); i++ {
		if p := l.order[i]; !p.source.Builtin() {
			l.defineAll(p, true)
			out = append(out, l.finishPackage(p))
		}
	}
	l.finishQueued()
	for _, p := range out {
		for _, root := range p.Roots {
			afford(root.Type)
		}
	}
	return out
}

// Definition lowers one definition of a builtin package.
func (l *Lowerer) Definition(decl *source.Decl) *model.Def {
	d := l.definition(decl)
	l.reach(d)
	def := l.modelDef(d)
	l.finishQueued()
	return def
}

func (l *Lowerer) pkg(src *source.Package) *pkg {
	if l.packages[src] == nil {
		p := &pkg{source: src, model: &model.Package{Pos: src.Pos, Path: src.Path, Name: src.Name, Doc: src.Doc, Builtin: src.Builtin()}}
		l.packages[src], l.order = p, append(l.order, p)
	}
	return l.packages[src]
}

// defineAll reads a package's definitions. One that looks like a constant waits for the second
// round, and is no type if by then it has been used as a constant.
func (l *Lowerer) defineAll(p *pkg, second bool) {
	for _, d := range p.source.Decls {
		if d.IsDefinition() && (!looksConstant(d.Fields[0].Value) || second && !l.constants.Used(d)) {
			// Reading all that it reaches now finds every package and constant that is in use.
			l.reach(l.definition(d))
		}
	}
}

func (l *Lowerer) finishPackage(p *pkg) *Package {
	out := &Package{Source: p.source, Model: p.model}
	for _, decl := range p.source.Decls {
		d := l.defs[decl]
		if d == nil || d.mixin || d.value.body == broken {
			continue
		}
		for _, d := range append([]*definition{d}, d.inline...) {
			out.defs, p.model.Defs = append(out.defs, d), append(p.model.Defs, l.modelDef(d))
		}
		if o := d.value.body.object; o != nil && o.root && d.alias == nil {
			out.Roots = append(out.Roots, d.model)
		}
	}
	return out
}

// A budget bounds one kind of work in a project, since a few lines can ask for an exponential amount.
type budget struct {
	limit, spent int
	message      string
}

// TooLarge reports whether the project declares so many fields that no later step should look at it.
func (l *Lowerer) TooLarge() bool { return l.declaring.spent > l.declaring.limit }

// spend counts work, and reports whether there is budget for it.
func (l *Lowerer) spend(b *budget, pos diag.Pos, n int) bool {
	if b.spent <= b.limit && b.spent+n > b.limit {
		l.found.Errorf(pos, "limit", b.message, b.limit)
	}
	b.spent += n
	return b.spent <= b.limit
}

// fail reports an error, and returns the value that stands for it.
func (l *Lowerer) fail(pos diag.Pos, rule, format string, args ...any) *value {
	l.found.Errorf(pos, rule, format, args...)
	return &value{pos: pos, body: broken}
}
