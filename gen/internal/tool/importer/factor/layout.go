package factor

import (
	"slices"
	"strings"

	"apigen.dev/apigen/gen/internal/model/goname"
	"apigen.dev/apigen/gen/internal/tool/importer/cuetext"
)

// A file is split once it has about fullFile lines, and no part below leastFile gets one of its own.
const (
	fullFile  = 800
	leastFile = 120
)

// A part is a definition with those below it that stay in its file.
type part struct {
	defs  []cuetext.Def
	lines int
}

func (p *part) add(other part) { p.defs, p.lines = append(p.defs, other.defs...), p.lines+other.lines }

// A layout deals definitions out to files.
type layout struct {
	*factoring
	// owners has the one kind that uses a shape, or "" if several do.
	owners map[*shape]string
	placed map[*shape]bool
	// split are the parts that got files of their own.
	split []part
}

// layOut gives each kind a file with the definitions that only it uses, and puts the others into
// shared.cue. Large branches move into files that are named after them.
func (f *factoring) layOut(group *cuetext.Group, kinds []cuetext.Kind, taken []string) (files []cuetext.File) {
	l := &layout{factoring: f, owners: f.owners(), placed: map[*shape]bool{}}
	names := goname.Scope{"apigen": true} // that file would start another project
	for _, name := range taken {
		names[strings.ToLower(strings.TrimSuffix(name, ".cue"))] = true
	}
	fileName := func(name string) string { return names.Claim(strings.ToLower(name)) + ".cue" }
	for i, root := range f.roots {
		files = append(files, cuetext.File{Name: fileName(root.kind), Kinds: kinds[i : i+1], Defs: l.gather(root.shape).defs})
	}
	var shared []part
	for _, s := range f.reached(f.roots...) {
		if !l.placed[s] {
			shared = append(shared, l.gather(s))
		}
	}
	if rest := l.pack(part{}, shared); rest.defs != nil {
		files = append(files, cuetext.File{Name: fileName("shared"), Defs: rest.defs})
	}
	for _, p := range l.split {
		files = append(files, cuetext.File{Name: fileName(p.defs[0].Name), Defs: p.defs})
	}
	if len(kinds) == 1 {
		files[0].Group = group
	} else if group != nil {
		files = append(files, cuetext.File{Name: fileName("group"), Group: group})
	}
	return files
}

func (f *factoring) owners() map[*shape]string {
	owners := map[*shape]string{}
	for _, root := range f.roots {
		for _, s := range f.reached(root) {
			if _, used := owners[s]; used {
				owners[s] = ""
			} else {
				owners[s] = root.kind
			}
		}
	}
	return owners
}

func (l *layout) gather(s *shape) part {
	l.placed[s] = true
	def := l.definition(s)
	var below []part
	for _, next := range l.refersTo(s) {
		if !l.placed[next] && l.owners[next] == l.owners[s] {
			below = append(below, l.gather(next))
		}
	}
	return l.pack(part{[]cuetext.Def{def}, lines(&def.Schema)}, below)
}

// pack adds to head the parts that fit, and splits off the others, the largest first.
func (l *layout) pack(head part, below []part) part {
	total := head.lines
	for _, p := range below {
		total += p.lines
	}
	for total > fullFile && len(below) > 0 {
		largest := slices.MaxFunc(below, func(a, b part) int { return a.lines - b.lines })
		if largest.lines < leastFile {
			break
		}
		below = slices.DeleteFunc(below, func(p part) bool { return p.defs[0].Name == largest.defs[0].Name })
		l.split, total = append(l.split, largest), total-largest.lines
	}
	// What is left are many small parts. They overflow in their order.
	current, left := &head, total-head.lines
	for _, p := range below {
		if current.lines+p.lines > fullFile && left > 2*leastFile {
			l.split = append(l.split, part{})
			current = &l.split[len(l.split)-1]
		}
		current.add(p)
		left -= p.lines
	}
	return head
}

// lines estimates the length of a schema in CUE.
func lines(s *schema) int {
	n := 1 + len(s.XValidations)
	if s.Description != "" {
		n += 2 + strings.Count(s.Description, "\n")
	}
	for _, child := range s.Properties {
		n += lines(&child)
	}
	if len(s.Properties) > 0 {
		n += 2
	}
	if s.Items != nil && s.Items.Schema != nil {
		n += lines(s.Items.Schema) - 1
	}
	return n
}
