package source

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"cuelang.org/go/cue/ast"

	"apigen.dev/apigen/gen/internal/diag"
)

// Editable reports whether a place is in one of the author's files. Messages put angle brackets around
// the others.
func Editable(pos diag.Pos) bool { return !strings.HasPrefix(pos.File, "<") || pos.File == diag.Stdin }

// MoveTo returns a finding in a file that the author cannot edit as one at a line of theirs.
func MoveTo(pos diag.Pos, f diag.Finding) diag.Finding {
	if !Editable(f.Pos) && Editable(pos) && pos.File != "" {
		f.Pos, f.Message = pos, fmt.Sprintf("%s (reached from here, at %s)", f.Message, f.Pos)
	}
	return f
}

// AtOwnLines moves each finding that is in none of the author's files to the name that leads to it.
func (m *Module) AtOwnLines(found diag.List) diag.List {
	if !slices.ContainsFunc(found, func(f diag.Finding) bool { return !Editable(f.Pos) }) {
		return found
	}
	uses, out := m.firstUses(), slices.Clone(found)
	for i, f := range out {
		if Editable(f.Pos) {
			continue
		}
		var best use
		for _, u := range uses[f.Pos.File] {
			if u.from <= f.Pos.Line && f.Pos.Line <= u.to && (best.at.File == "" || u.to-u.from < best.to-best.from) {
				best = u
			}
		}
		out[i] = MoveTo(cmp.Or(best.at, diag.Pos{File: m.nameIn(m.main, moduleFile)}), f)
	}
	return out
}

// A use is a place in the author's files that leads to some lines of another's.
type use struct {
	at       diag.Pos
	from, to int
}

// firstUses follows the names in the author's files, and returns what they reach by its file's name.
func (m *Module) firstUses() map[string][]use {
	type step struct {
		node ast.Node
		in   *Package
		at   diag.Pos
	}
	var queue []step
	for _, f := range m.files {
		if Editable(diag.Pos{File: f.name}) {
			queue = append(queue, step{node: f.syntax, in: f.pkg})
		}
	}
	slices.SortFunc(queue, func(a, b step) int { return Pos(a.node.Pos()).Compare(Pos(b.node.Pos())) })
	uses, seen := map[string][]use{}, map[*Decl]bool{}
	for ; len(queue) > 0; queue = queue[1:] {
		s := queue[0]
		ast.Walk(s.node, func(n ast.Node) bool {
			p, name := m.topLevelName(n, s.in)
			if p == nil || Editable(p.Pos) && p.Pos.File != "" || seen[p.byName[name]] && p.byName[name] != nil {
				return true
			}
			at := cmp.Or(s.at, Pos(n.Pos()))
			for _, f := range p.files {
				if uses[f.name] == nil {
					uses[f.name] = []use{{at, 0, maxFileSize}}
				}
			}
			if d := p.byName[name]; d != nil {
				seen[d] = true
				for _, f := range d.Fields {
					start := Pos(f.Pos())
					uses[start.File] = append(uses[start.File], use{at, start.Line, f.End().Line()})
					queue = append(queue, step{f.Value, p, at})
				}
			}
			return true
		}, nil)
	}
	return uses
}

// topLevelName returns the package in which a node may name a declaration, or nil.
func (m *Module) topLevelName(n ast.Node, in *Package) (*Package, string) {
	switch n := n.(type) {
	case *ast.Ident:
		return in, n.Name
	case *ast.SelectorExpr:
		if x, isIdent := n.X.(*ast.Ident); isIdent {
			if spec, isImport := x.Node.(*ast.ImportSpec); isImport {
				name, _ := LabelName(n.Sel)
				return m.imports[spec], name
			}
		}
	}
	return nil, ""
}
