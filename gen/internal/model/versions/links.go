package versions

import (
	"fmt"
	"slices"
	"strings"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/model"
)

// A Link says what becomes of a field of one version in another.
type Link struct {
	// Path leads to the field from the top of the object, and Pos is where it is declared.
	Path string
	Pos  diag.Pos
	// To has the paths of the fields that it corresponds to. It is empty where there are none.
	To []string
	// Unit and Values say how the value changes, and ByAuthor that functions have a hand in it.
	Unit     string
	Values   map[model.Value]model.Value
	ByAuthor bool
	// Exact says that every value arrives as it is.
	Exact bool
	// Holds says that something in it arrives, if the field itself does not.
	Holds bool
}

func (l Link) String() string {
	switch to := strings.Join(l.To, " and "); {
	case l.To == nil:
		return "nothing"
	case l.Unit != "":
		return fmt.Sprintf("%s (unit %s)", to, l.Unit)
	case l.ByAuthor:
		return to + " (through functions)"
	default:
		return to
	}
}

// Links returns a link for each field of the version from, parents first.
func (p *Plan) Links(from, to string) (links []Link) {
	index := func(name string) int {
		return slices.IndexFunc(p.Versions, func(k *model.Kind) bool { return k.Version() == name })
	}
	e := pair{index(from), index(to)}
	var visit func(s *Scope)
	visit = func(s *Scope) {
		for _, f := range s.roots[e.from].below(e.from) {
			if f.Forms[e.from].site.path != "" {
				links = append(links, f.link(e))
			}
			if f.Items != nil && !f.Forms[e.from].First {
				visit(f.Items)
			}
		}
	}
	visit(p.Root)
	return links
}

func (f *Field) link(e pair) Link {
	form := f.Forms[e.from]
	l := Link{Path: form.site.name(), Pos: form.site.pos, Holds: f.carries(e.to, e.from)}
	partners := []*Field{f}
	for _, g := range f.groups {
		if !f.has(e.to) {
			partners = slices.Concat(partners, g.fields[0], g.fields[1])
		}
	}
	for _, partner := range partners {
		if there := partner.in(e.to); there != nil && !slices.Contains(l.To, there.Forms[e.to].site.name()) {
			l.To, l.ByAuthor = append(l.To, there.Forms[e.to].site.name()), l.ByAuthor || partner != f
		}
	}
	if !f.has(e.to) {
		return l
	}
	l.Exact = form.First == f.Forms[e.to].First && !slices.ContainsFunc(f.Ways, func(w Way) bool { return w.From == e.from && w.To == e.to })
	if form.First && !f.Forms[e.to].First {
		f = f.Items.roots[e.from]
	}
	if f.Shape == Value {
		l.Unit, _ = f.changes(e.from, e.to)
		l.Values = map[model.Value]model.Value{}
		for _, names := range f.sharedValues(e) {
			l.Values[names[0]] = names[1]
		}
	}
	return l
}
