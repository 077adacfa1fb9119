package versions

import (
	"fmt"
	"slices"
	"strings"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/model"
)

// Check refuses versions that differ with nothing to convert them, and warns of a @was that names
// no field.
func Check(api *model.API) (found diag.List) {
	for _, r := range api.Resources {
		if len(r.Versions) == 1 || r.Conversion.Strategy != model.Unstated && r.Conversion.Strategy != model.Generated {
			continue
		}
		p := NewPlanner()
		for _, k := range r.Versions {
			d := differences{versions: [2]string{k.Version(), r.Storage().Version()}, seen: map[Step]bool{}}
			if d.add(p.Plan(k), ""); r.Conversion.Strategy == model.Unstated && d.lines != nil {
				found.Errorf(k.Def.Pos, "needs-conversion", `%s differs between %s and %s, and without a webhook data would be lost: %s; in apigen.cue set conversion: webhook: service: {namespace: "…", name: "…"}, or conversion: strategy: "None" to accept the loss`,
					r.Kind, k.Version(), r.Storage().Version(), d)
			}
		}
		for f, followed := range p.renamed {
			if f.Was != "" && !followed {
				found.Warnf(f.Pos, "unknown-field", "@was names %s, which no version of %s has here; correct it, or remove it if that version is gone", f.Was, r.Kind)
			}
		}
	}
	return found.Sorted()
}

// differences lists what a step does, in words.
type differences struct {
	versions [2]string
	seen     map[Step]bool
	lines    []string
}

func (d differences) String() string {
	const shown = 20
	if len(d.lines) > shown {
		return fmt.Sprintf("%s, and %d more", strings.Join(d.lines[:shown], ", "), len(d.lines)-shown)
	}
	return strings.Join(d.lines, ", ")
}

func (d *differences) note(path, format string, args ...any) {
	d.lines = append(d.lines, strings.TrimPrefix(path, ".")+" "+fmt.Sprintf(format, args...))
}

func (d *differences) add(step Step, path string) {
	if d.seen[step] {
		return
	}
	d.seen[step] = true
	switch s := step.(type) {
	case *List:
		d.add(s.Item, path+"[]")
	case *Map:
		d.add(s.Value, path+".*")
	case *Value:
		// An enum that gains a value loses nothing.
		if slices.Contains(s.To[:], Respell) || slices.Contains(s.To[:], Author) {
			d.note(path, "changes its type")
		}
	case *Struct:
		d.addStruct(s, path)
	}
}

func (d *differences) addStruct(s *Struct, path string) {
	for _, side := range Sides {
		if s.Open(side) && !s.Open(side.Other()) {
			d.note(path+".*", "(unknown fields) is kept only in %s", d.versions[side])
		}
	}
	for _, f := range s.Fields {
		if side, only := f.Only(); only {
			d.note(path+"."+f.Sides[side].Name, "is only in %s", d.versions[side])
			continue
		}
		name := f.Sides[Stored].Name
		if f.Sides[Served].Name != name {
			d.note(path+"."+name, "is %s in %s", f.Sides[Served].Name, d.versions[Served])
		}
		d.add(f.Step, path+"."+name)
	}
}
