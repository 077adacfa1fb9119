package versions

import (
	"fmt"
	"slices"
	"strings"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/model"
)

// Check refuses versions that differ with nothing to convert them and each @was that has no effect, and
// warns of what conversions cannot keep.
func Check(api *model.API) (found diag.List) {
	plans := Plans(api)
	for _, p := range plans {
		if p.Resource.Conversion.Strategy == model.Generated {
			p.warnOfLosses()
		}
		if p.Resource.Conversion.Strategy == model.Generated || !p.refuseDifferences() {
			p.warnOfWiderVersions()
		}
		found = append(found, p.found...)
		for _, w := range p.warnings {
			if !slices.ContainsFunc(api.Settings.ConversionAccept, w.isAccepted) {
				found = append(found, w.Finding)
			}
		}
	}
	return append(found, unusedWas(api, plans)...).Sorted()
}

// unusedWas reports each @was that has an effect in no kind. A definition may serve several.
func unusedWas(api *model.API, plans []*Plan) (found diag.List) {
	used := map[diag.Pos]bool{}
	for _, p := range plans {
		for pos, why := range p.effect {
			used[pos] = used[pos] || why == ""
		}
	}
	for _, p := range plans {
		for pos, why := range p.effect {
			if !used[pos] {
				found.Errorf(pos, "was-unused", "%s", why)
			}
		}
	}
	for _, r := range api.Resources {
		if len(r.Versions) > 1 {
			continue
		}
		model.Walk(func(t *model.Type) {
			if s, isStruct := t.Shape.(*model.Struct); isStruct {
				for _, f := range s.Fields {
					if _, seen := used[f.Pos]; !seen && f.Was.Paths() != nil {
						found.Warnf(f.Pos, "was-unused", "@was converts nothing, since %s has only one version; remove it", r.Kind)
					}
				}
			}
		}, r.Versions[0].Def.Type)
	}
	return found
}

// refuseDifferences reports each version that differs from the storage version, and whether any does.
func (p *Plan) refuseDifferences() (differs bool) {
	const shown = 20
	for v, k := range p.Versions {
		lines := p.Differences(v, p.Storage)
		if len(lines) > shown {
			lines = append(lines[:shown], fmt.Sprintf("and %d more", len(lines)-shown))
		}
		if lines != nil {
			differs = true
			p.found.Errorf(k.Def.Pos, "needs-conversion", `%s differs between %s and %s, and without a webhook data would be lost: %s; in apigen.cue set conversion: webhook: service: {namespace: "…", name: "…"}, or conversion: strategy: "None" to accept the loss`,
				p.Resource.Kind, k.Version(), p.version(p.Storage), strings.Join(lines, ", "))
		}
	}
	return differs
}

// Differences says in words what a value would not survive between two versions without a conversion.
func (p *Plan) Differences(a, b int) (lines []string) {
	note := func(form *Form, format string, args ...any) {
		lines = append(lines, form.site.name()+fmt.Sprintf(format, args...))
	}
	p.Root.walk(func(f *Field) {
		for _, e := range []pair{{a, b}, {b, a}} {
			form := f.Forms[e.from]
			if form != nil && !f.isFed(e.to) && form.Parent.has(e.to) && !f.carries(e.to, e.from) {
				note(form, " is only in %s", p.version(e.from))
			} else if form != nil && f.has(e.to) && form.isOpen() && !f.Forms[e.to].isOpen() {
				note(form, ".* (unknown fields) is kept only in %s", p.version(e.from))
			}
		}
		switch from, to := f.Forms[a], f.Forms[b]; {
		case to == nil || !f.isFed(a):
		case from == nil || from.First != to.First || f.changesType(a, b):
			note(to, " changes its type")
		case from.Parent != to.Parent:
			note(to, " is %s in %s", from.site.name(), p.version(a))
		case from.Decl != nil && from.Decl.Name != to.Decl.Name:
			note(to, " is %s in %s", from.Decl.Name, p.version(a))
		}
	})
	return lines
}

// changesType reports whether a value is spelt otherwise. An enum that gains a value loses nothing.
func (f *Field) changesType(a, b int) bool {
	if f.Shape != Value {
		return false
	}
	unit, renames := f.changes(a, b)
	efforts := []effort{need(f.Forms[a].Type, f.Forms[b].Type), need(f.Forms[b].Type, f.Forms[a].Type)}
	return unit != "" || renames || slices.Contains(efforts, respelling) || slices.Contains(efforts, function)
}

func (s site) name() string { return strings.TrimPrefix(s.path, ".") }
