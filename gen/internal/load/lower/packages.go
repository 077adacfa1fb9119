package lower

import (
	"slices"

	"cuelang.org/go/cue/ast"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/load/constant"
	"apigen.dev/apigen/gen/internal/load/source"
)

// PackageField is the top-level field that makes a package a version of a group.
const PackageField = "apigen"

// Packages lowers the given packages, and what they reach of those that they import. Their definitions
// have no Go names until Name is called.
func (l *Lowerer) Packages(roots []*source.Package) (out []*Package) {
	for _, p := range roots {
		l.pkg(p).library = p.Builtin()
	}
	l.each(false, func(p *pkg) { l.defineAll(p, false) })
	l.each(false, func(p *pkg) { l.defineAll(p, true) })
	// What only reading needs makes room for the model.
	l.each(false, func(p *pkg) { p.frozen = map[freezeKey]frozen{} })
	l.expander.Forget()
	l.tooLarge = l.declaring.Exhausted()
	l.each(false, l.keepSources)
	for _, p := range source.WithImports(roots) {
		if !p.Builtin() {
			l.checkTopLevel(p, l.packages[p] == nil || l.packages[p].library)
		}
	}
	if !l.found.Failed() {
		l.each(true, l.keepSpares)
	}
	for _, p := range l.order {
		if !p.source.Builtin() && (p.kept || !p.library) {
			out = append(out, l.listPackage(p))
		}
	}
	for _, p := range out {
		for i := 0; i < len(p.Roots) && l.hasConditionals; i++ {
			afford(p.Roots[i].Type)
		}
	}
	return out
}

// each visits the project's libraries, or its other packages, and those that this reaches.
func (l *Lowerer) each(library bool, visit func(*pkg)) {
	for i := 0; i < len(l.order); i++ {
		if p := l.order[i]; p.library == library && !p.source.Builtin() {
			visit(p)
		}
	}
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

func (l *Lowerer) definitionsOf(p *pkg) (defs []*definition) {
	for _, decl := range p.source.Decls {
		if d := l.defs[decl]; d != nil && d.value != nil {
			defs = append(defs, d)
		}
	}
	return defs
}

// keepSources keeps each definition of a package, except those that are of use without being a type.
func (l *Lowerer) keepSources(p *pkg) {
	for _, d := range l.definitionsOf(p) {
		if !d.mixin && d.value.body != broken {
			l.modelDef(d)
			l.finishQueued()
		}
		unset := slices.IndexFunc(d.found, func(f diag.Finding) bool { return f.Rule == constant.Unset })
		isKind := d.embedsResource || d.value.body.object != nil && d.value.body.object.root
		switch {
		case !d.found.Failed(), isKind && !d.instantiated:
			l.keep(d)
		case d.instantiated && (unset >= 0 || !isKind), !isKind && l.constants.Used(d.decl):
		case unset >= 0:
			l.found.Warnf(d.pos, constant.Unset, "#%s gets no Go type: %s", d.name, d.found[unset].Message)
		default:
			l.keep(d)
		}
	}
}

// keepSpares gives Go types to the definitions of a library that nothing reaches, since Go code may use
// them. Those that apigen cannot read are left out.
func (l *Lowerer) keepSpares(p *pkg) {
	if slices.ContainsFunc(p.source.Others, func(d ast.Decl) bool { return !isAttribute(d) }) {
		return
	}
	l.defineAll(p, false)
	l.defineAll(p, true)
	for _, d := range l.definitionsOf(p) {
		l.keepIfSound(d, l.standsAlone)
	}
}

// standsAlone reports whether keeping d would ask for nothing: no group for a kind, no other name for its
// Go package.
func (l *Lowerer) standsAlone(d *definition) bool {
	if o := d.value.body.object; o != nil && o.root && !d.mixin {
		return false
	}
	return d.pkg.kept || d.pkg.source.Builtin() || d.pkg.library && !slices.ContainsFunc(l.order, func(other *pkg) bool {
		return other.kept && !other.source.Builtin() && other.source.Lookup(PackageField) == nil && other.source.Name == d.pkg.source.Name
	})
}

func (l *Lowerer) listPackage(p *pkg) *Package {
	out := &Package{Source: p.source, Model: p.model}
	for _, owner := range l.definitionsOf(p) {
		for _, d := range append([]*definition{owner}, owner.inline...) {
			if !d.kept || d.mixin || d.value.body == broken {
				continue
			}
			out.defs, p.model.Defs = append(out.defs, d), append(p.model.Defs, d.model)
			if o := d.value.body.object; d == owner && o != nil && o.root && d.alias == nil {
				out.Roots = append(out.Roots, d.model)
			}
		}
	}
	return out
}

// checkTopLevel refuses what stands at the top of a file and is no field.
func (l *Lowerer) checkTopLevel(p *source.Package, library bool) {
	for _, decl := range p.Others {
		attr, isAttribute := decl.(*ast.Attribute)
		switch {
		case !isAttribute && library && !l.touchesUsed(decl, p):
		case !isAttribute:
			l.found.Errorf(source.Pos(decl.Pos()), "unsupported", "at the top of a file apigen reads only definitions, constants and the apigen field; move this into a definition")
		case !slices.Contains(l.foreign, attr.Name()):
			l.found.Errorf(source.Pos(decl.Pos()), "misplaced-attribute", "@%s belongs to no field here; put it on the line of its field, or list it under foreignAttributes in apigen.cue", attr.Name())
		}
	}
}

// touchesUsed reports whether decl could narrow a name of the package that has been read.
func (l *Lowerer) touchesUsed(decl ast.Decl, p *source.Package) bool {
	return slices.ContainsFunc(p.Decls, func(d *source.Decl) bool { return d.Read && l.expander.MayDeclare(decl, d.Fields[0].Label) })
}
