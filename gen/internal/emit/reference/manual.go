package reference

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"apigen.dev/apigen/gen/internal/kube/rule"
	"apigen.dev/apigen/gen/internal/model"
)

// A manual is all that the pages say, in neither format.
type manual struct {
	title    string
	chapters []*chapter
	kinds    []*entry
	// documents are the other types that stand in a file by themselves.
	documents []*entry

	settings  *model.Settings
	rules     *rule.Set
	entries   map[*model.Def]*entry
	chapterOf map[*model.Package]*chapter
	ids       names
	comments  map[string][]block
	// unread lists the entries whose types have yet to be described.
	unread []*entry
}

// A chapter is one package.
type chapter struct {
	pkg       *model.Package
	id, title string
	// tag tells its types from their namesakes, where the API has several versions or groups.
	tag     string
	entries []*entry
}

// An entry is the section of one type.
type entry struct {
	def      *model.Def
	chapter  *chapter
	id, name string
	body
	enum   []model.EnumValue
	fields []*field
	// uses leads to the types directly inside this one, and usedBy back.
	uses, usedBy []*use
	// roots are the kinds that hold this type, and reachedBy the last step on a shortest way from the first.
	roots     []*entry
	reachedBy *use
	// shared says that there is more than one way here.
	shared bool
	// narrows is the type whose section has the fields of this one.
	narrows *entry
	picture *box
	kind    *kind
	// document is the example of a document, and nil for any other type.
	document *sample
}

// standsAlone reports whether e is a whole file: a kind or a document.
func (e *entry) standsAlone() bool { return e.kind != nil || e.document != nil }

// A body describes the value at one place.
type body struct {
	typ        line
	deprecated line
	doc        []block
	facts      []fact
	values     []value
}

// A value is one of an enum, with its meaning.
type value struct {
	text line
	doc  []block
}

type field struct {
	id, name string
	required bool
	// marks are short remarks, such as "immutable".
	marks []string
	// preset is the default.
	preset line
	body
	lead
}

// A use is a place where one type holds another.
type use struct {
	from, to *entry
	// field is nil where from is a list, a map or another name for to.
	field *field
	// step is what the use adds to a path, such as ".rules[]".
	step string
}

func newManual(api *model.API, rules *rule.Set) *manual {
	m := &manual{
		title:     title(api),
		settings:  &api.Settings,
		rules:     rules,
		entries:   map[*model.Def]*entry{},
		chapterOf: map[*model.Package]*chapter{},
		comments:  map[string][]block{},
		// The page itself has these ids, and README.md is the index.
		ids: names{"top": 1, "main": 1, "contents": 1, "search": 1, "results": 1, "readme": 1},
	}
	for _, pkg := range api.Packages {
		for _, k := range pkg.Kinds {
			e := m.entry(k.Def.Type)
			e.kind, m.kinds = &kind{Kind: k}, append(m.kinds, e)
		}
	}
	for _, pkg := range api.Packages {
		for _, def := range api.Settings.DocumentsIn(pkg) {
			e := m.entry(def.Type)
			e.document, m.documents = &sample{}, append(m.documents, e)
		}
		for _, def := range pkg.Defs {
			if !def.Inline {
				m.entry(def.Type)
			}
		}
	}
	for i := 0; i < len(m.unread); i++ {
		m.describe(m.unread[i])
	}
	m.arrange()
	m.trace()
	m.draw()
	return m
}

func title(api *model.API) string {
	if title := api.Settings.OpenAPI.Title; title != "" {
		return visible(title)
	}
	groups := slices.Compact(each(api.Resources, func(r *model.Resource) string { return r.Group }))
	if len(groups) == 0 || len(groups) > 2 {
		return "Custom resources"
	}
	return strings.Join(groups, " and ")
}

// entry returns the section that describes t, or nil where t is described in place.
func (m *manual) entry(t *model.Type) *entry {
	s, isStruct := t.Shape.(*model.Struct)
	if t.Def == nil || t.Def.Inline && !isStruct || isStruct && s.Meta {
		return nil
	}
	e := m.entries[t.Def]
	if e == nil {
		c := m.chapter(t.Def.Package)
		e = &entry{def: t.Def, chapter: c, name: visible(t.Def.Name), id: m.ids.claim(c.id + "." + slug(t.Def.Name))}
		m.entries[t.Def], m.unread, c.entries = e, append(m.unread, e), append(c.entries, e)
	}
	return e
}

func (m *manual) chapter(pkg *model.Package) *chapter {
	c := m.chapterOf[pkg]
	if c != nil {
		return c
	}
	name, title := cmp.Or(pkg.GoDir, pkg.Name), "Shared types: "+pkg.Name
	switch upstream, isUpstream := strings.CutPrefix(pkg.Path, "apigen.dev/k8s/"); {
	case pkg.Builtin && isUpstream:
		name, title = "k8s/"+upstream, "Kubernetes "+upstream
	case pkg.Builtin:
		name, title = "common", "Common types"
	case pkg.Group != "":
		title = pkg.APIVersion()
	case m.settings.DocumentsIn(pkg) != nil:
		title = "Documents: " + pkg.Name
	}
	c = &chapter{pkg: pkg, id: m.ids.claim(strings.ToLower(slug(name))), title: visible(title)}
	m.chapterOf[pkg], m.chapters = c, append(m.chapters, c)
	return c
}

// arrange puts the chapters with kinds first and the borrowed ones last. In the project's own, each
// type follows the first that uses it, so that a kind reads from top to bottom.
func (m *manual) arrange() {
	rank := func(c *chapter) int {
		switch {
		case len(c.pkg.Kinds) > 0:
			return 0
		case !c.pkg.Builtin:
			return 1
		}
		return 2
	}
	slices.SortStableFunc(m.chapters, func(a, b *chapter) int {
		return cmp.Or(rank(a)-rank(b), cmp.Compare(a.pkg.Path, b.pkg.Path))
	})
	for _, c := range m.chapters {
		if len(m.chapters) > 1 && rank(m.chapters[1]) == 0 && rank(c) == 0 {
			c.tag = c.pkg.Version
			if c.pkg.Group != m.chapters[0].pkg.Group {
				c.tag = c.title
			}
		}
		if c.pkg.Builtin {
			c.entries = byName(c.entries)
		} else {
			c.entries = inReadingOrder(c.entries)
		}
	}
}

func byName(entries []*entry) []*entry {
	return slices.SortedFunc(slices.Values(entries), func(a, b *entry) int { return cmp.Compare(a.name, b.name) })
}

func inReadingOrder(entries []*entry) []*entry {
	var ordered []*entry
	placed := map[*entry]bool{}
	var place func(*entry)
	place = func(e *entry) {
		if placed[e] {
			return
		}
		placed[e], ordered = true, append(ordered, e)
		for _, u := range e.uses {
			if u.to.chapter == e.chapter && u.to.kind == nil {
				place(u.to)
			}
		}
	}
	for _, e := range entries {
		place(e)
	}
	return ordered
}

// names hands out each name once, and counts as GitHub does for headings.
type names map[string]int

func (n names) claim(name string) string {
	claimed := name
	for n[claimed] > 0 {
		claimed = name + "-" + strconv.Itoa(n[name])
		n[name]++
	}
	n[claimed] = 1
	return claimed
}

// slug keeps what needs no escape in an id, a link or a file name.
func slug(name string) string {
	return strings.Map(func(r rune) rune {
		if r < unicode.MaxASCII && (r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r)) {
			return r
		}
		return '-'
	}, name)
}
