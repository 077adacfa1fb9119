package lower

import (
	"slices"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/load/constant"
	"apigen.dev/apigen/gen/internal/load/source"
	"apigen.dev/apigen/gen/internal/model"
)

// A fault in a definition stops generation only if the definition is needed. One that no kind reaches in
// an imported package is not, nor is one that waits for its parameters. So each definition holds its
// findings, with those of all that it builds on, until that is known.

// maxRecalled bounds the findings that one piece of remembered work hands on to those that reuse it.
const maxRecalled = 20

// hold runs do, and returns what it finds and inherits in place of reporting that.
func (l *Lowerer) hold(do func()) diag.List {
	var own diag.List
	inherited := l.inherited.Aside(func() { own = l.found.Aside(do) })
	return slices.Concat(own, inherited).Sorted()
}

// remember runs do, and returns the findings that a later use of its result inherits.
func (l *Lowerer) remember(do func()) diag.List {
	own, inherited := len(*l.found), len(l.inherited)
	do()
	return firstFindings(slices.Concat((*l.found)[own:], l.inherited[inherited:]).Sorted())
}

func firstFindings(all diag.List) (first diag.List) {
	for _, severity := range []diag.Severity{diag.Error, diag.Warning} {
		for _, f := range all {
			if f.Severity == severity && len(first) < maxRecalled {
				first = append(first, f)
			}
		}
	}
	return first
}

// inherit hands the faults of d on to its user at pos. A parameter without a value is that user's fault.
func (l *Lowerer) inherit(d *definition, pos diag.Pos) {
	for _, f := range d.faults {
		if f.Rule == constant.Unset && !l.placed[f] {
			f.Pos, f.Message = pos, "in #"+d.name+", "+f.Message
			l.placed[f] = true
		}
		l.inherited = append(l.inherited, f)
	}
}

// keep marks d, and all whose Go types it needs, as a part of the model.
func (l *Lowerer) keep(d *definition) {
	for _, needed := range l.closure(d) {
		needed.kept, needed.pkg.kept = true, true
		for _, f := range needed.found {
			if f.Rule != constant.Unset || needed == d { // d has it at the place of the use
				*l.found = append(*l.found, f)
			}
		}
		if needed.decl != nil && needed.value.body == broken && !needed.found.Failed() {
			l.found.Errorf(needed.pos, "unsupported", "apigen could not read #%s; write it more simply", needed.name)
		}
	}
}

// keepIfSound keeps a definition that nothing needs, unless it or what it needs has a fault.
func (l *Lowerer) keepIfSound(d *definition, fits func(*definition) bool) {
	closure := l.closure(d)
	if !slices.ContainsFunc(closure, func(d *definition) bool { return d.found.Failed() || d.value.body == broken || !fits(d) }) {
		for _, needed := range closure {
			needed.kept, needed.pkg.kept = true, true
		}
	}
}

// closure returns d and the definitions that it needs, without those that are kept already.
func (l *Lowerer) closure(d *definition) (all []*definition) {
	seen, visited := map[*definition]bool{}, map[model.Identity]bool{}
	add := func(d *definition) {
		if d != nil && d.value != nil && !d.kept && !seen[d] {
			seen[d], all = true, append(all, d)
		}
	}
	var visit func(t *model.Type)
	visit = func(t *model.Type) {
		if add(l.byModel[t.Def]); visited[t.Identity()] || t.Def != nil && t.Def.Type != t && !t.Narrowed() {
			return
		}
		visited[t.Identity()] = true
		for child := range t.Children() {
			visit(child)
		}
		if forms := t.Forms(); forms != nil {
			for _, form := range forms.Types {
				visit(form)
			}
		}
		if s, isStruct := t.Shape.(*model.Struct); isStruct {
			for _, embed := range s.GoEmbeds {
				add(l.byModel[embed])
			}
			for _, f := range s.Omitted {
				add(l.byModel[f.Type.Def])
			}
		}
	}
	add(d)
	for i := 0; i < len(all); i++ {
		d := all[i]
		if d.mixin || d.value.body == broken {
			continue
		}
		def := l.modelDef(d)
		l.finishQueued()
		if add(d.alias); d.binding != nil {
			add(d.binding.to)
		}
		for _, inline := range d.inline {
			add(inline)
		}
		visit(def.Type)
	}
	return all
}

// blame moves what has been found since the call in files that the author cannot edit to pos, where the
// author uses them. It is for defer.
func (l *Lowerer) blame(pos diag.Pos) func() {
	own, inherited := len(*l.found), len(l.inherited)
	return func() {
		for _, found := range []diag.List{(*l.found)[own:], l.inherited[inherited:]} {
			for i, f := range found {
				found[i] = source.MoveTo(pos, f)
			}
		}
	}
}
