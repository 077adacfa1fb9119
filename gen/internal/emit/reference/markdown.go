package reference

import (
	"bytes"
	"fmt"
	"strings"
	"unicode"

	"apigen.dev/apigen/gen/internal/fileset"
)

// markdownPages returns README.md and a page for each chapter. They are GitHub's Markdown without
// any HTML but the banner, and only types have headings, so that each anchor is a type's name.
func markdownPages(m *manual, banner string) []fileset.File {
	anchors := map[*entry]string{}
	for _, c := range m.chapters {
		taken := names{anchor(c.title): 1}
		for _, e := range c.entries {
			anchors[e] = taken.claim(anchor(e.name))
		}
	}
	page := func(name string, c *chapter, write func(*markdownWriter)) fileset.File {
		w := &markdownWriter{anchors: anchors, current: c}
		w.WriteString(banner + "\n")
		write(w)
		return fileset.File{Path: name + ".md", Data: bytes.TrimSuffix(w.page(), []byte("\n"))}
	}
	files := []fileset.File{page("README", nil, func(w *markdownWriter) { w.index(m) })}
	for _, c := range m.chapters {
		files = append(files, page(c.id, c, func(w *markdownWriter) { w.chapter(c) }))
	}
	return files
}

// anchor is the id that GitHub gives a heading.
func anchor(heading string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == ' ':
			return '-'
		case r == '-', r == '_', unicode.IsLetter(r), unicode.IsDigit(r):
			return unicode.ToLower(r)
		}
		return -1
	}, heading)
}

type markdownWriter struct {
	pageBuffer
	anchors map[*entry]string
	current *chapter
}

func (w *markdownWriter) index(m *manual) {
	w.paragraph("# ", plain(m.title+" API reference"))
	w.table("", m.overview())
	w.table("", m.documentList())
	w.WriteString("Packages:\n\n")
	for _, c := range m.chapters {
		w.WriteString("- [" + escape(c.title) + "](" + c.id + ".md)\n")
	}
	w.WriteString("\n[index.html](index.html) has all of this on one page, with search.\n\n")
}

func (w *markdownWriter) chapter(c *chapter) {
	w.paragraph("# ", plain(c.title))
	if !c.pkg.Builtin {
		w.prose("", prose(c.pkg.Doc))
	}
	var kinds []line
	for _, e := range c.entries {
		if e.kind != nil {
			kinds = append(kinds, link(e))
		}
	}
	if kinds != nil {
		w.paragraph("Kinds: ", joined(kinds, ", "))
	}
	w.WriteString("[All kinds and packages](README.md)\n\n")
	for _, e := range c.entries {
		w.entry(e)
		w.settle()
	}
}

// entry prints:
//
//	## BackupSpec
//
//	Type: object. Used by [Backup.spec](#backup).
//
//	- **`interval`** · [PromDuration](common.md#promduration) (string) · required
//
//	  How often to run.
//
//	  - Must be from `1m` to `30d`.
func (w *markdownWriter) entry(e *entry) {
	w.paragraph("## ", plain(e.name))
	w.notice("", e.deprecated)
	w.prose("", e.doc)
	if e.kind != nil {
		w.kind(e.kind)
	} else if e.document != nil {
		w.sample(*e.document)
	} else {
		w.paragraph("**Type:** ", e.typ)
	}
	if e.usedBy != nil {
		w.paragraph("**Used by:** ", joined(each(e.usedBy, (*use).source), ", "))
	}
	if e.picture != nil {
		w.WriteString("**Structure**\n\n")
		w.fenced("", "text", tree(e.picture, "", ""))
	}
	w.values("", e.values)
	w.facts("", e.facts)
	if e.fields != nil {
		w.WriteString("**Fields**\n\n")
	}
	for _, f := range e.fields {
		w.field(f)
	}
}

func (w *markdownWriter) kind(k *kind) {
	for _, d := range k.details {
		w.WriteString("- " + d.label + ": " + w.inline(d.value) + "\n")
	}
	w.WriteString("\n")
	w.sample(k.sample)
	if c := k.comparison; c != nil {
		w.WriteString("**Changes from " + escape(c.since) + "**\n\n")
		if w.table("", c.table); c.rows == nil {
			w.paragraph("", plain(noChanges))
		}
	}
	if len(k.Columns) > 0 {
		w.WriteString("**Columns of `kubectl get`**\n\n")
		w.table("", k.columns())
	}
}

func (w *markdownWriter) sample(s sample) {
	w.WriteString("**Example**\n\n")
	if s.yaml != "" {
		w.fenced("", "yaml", s.yaml)
	}
	if s.remark != nil {
		w.paragraph("", s.remark)
	}
}

func tree(b *box, first, rest string) string {
	var text strings.Builder
	text.WriteString(first + b.label())
	if b.closed > 0 {
		fmt.Fprintf(&text, " (+%d)", b.closed)
	}
	text.WriteString("\n")
	for i, child := range b.children {
		if i < len(b.children)-1 {
			text.WriteString(tree(child, rest+"├─ ", rest+"│  "))
		} else {
			text.WriteString(tree(child, rest+"└─ ", rest+"   "))
		}
	}
	return text.String()
}

func (w *markdownWriter) field(f *field) {
	head := []line{f.typ, plain("optional")}
	if f.required {
		head[1] = plain("required")
	}
	head = append(head, each(f.marks, plain)...)
	if f.preset != nil {
		head = append(head, say("default %s", f.preset))
	}
	w.paragraph("- **"+codeSpan(f.name)+"** · ", joined(head, " · "))
	w.notice("  ", f.deprecated)
	w.prose("  ", f.doc)
	w.values("  ", f.values)
	w.facts("  ", f.facts)
}

func (w *markdownWriter) notice(indent string, deprecated line) {
	if deprecated != nil {
		w.paragraph(indent+"> **Deprecated.** ", deprecated)
	}
}

func (w *markdownWriter) prose(indent string, blocks []block) {
	for _, b := range blocks {
		switch {
		case b.verbatim != "":
			w.fenced(indent, "text", b.verbatim)
		case b.heading:
			w.WriteString(indent + "**" + w.inline(b.line) + "**\n\n")
		case b.marker != "":
			// Another bullet than ours keeps the author's list apart from the facts after it.
			w.paragraph(indent+strings.Replace(b.marker, "-", "*", 1)+" ", b.line)
		default:
			w.paragraph(indent, b.line)
		}
	}
}

func (w *markdownWriter) values(indent string, values []value) {
	switch {
	case len(values) == 0:
	case !meaningful(values):
		w.facts(indent, []fact{listed(values)})
	default:
		w.table(indent, table{[]string{"Value", "Meaning"}, each(values, func(v value) []line {
			return []line{v.text, joined(each(v.doc, block.flat), " ")}
		})})
	}
}

func (w *markdownWriter) facts(indent string, facts []fact) {
	if len(facts) > 0 {
		w.list(indent, facts)
		w.WriteString("\n")
	}
}

func (w *markdownWriter) list(indent string, facts []fact) {
	for _, f := range facts {
		w.WriteString(indent + "- " + w.inline(f.line) + "\n")
		if f.expr != "" {
			w.fenced(indent+"  ", "cel", f.expr)
			w.Truncate(w.Len() - 1)
		}
		w.list(indent+"  ", f.sub)
	}
}

func (w *markdownWriter) table(indent string, t table) {
	if len(t.rows) == 0 {
		return
	}
	w.WriteString(indent + "| " + strings.Join(t.head, " | ") + " |\n" + indent + strings.Repeat("|---", len(t.head)) + "|\n")
	for _, row := range t.rows {
		w.WriteString(indent + "| " + strings.Join(each(row, w.cell), " | ") + " |\n")
	}
	w.WriteString("\n")
}

// cell escapes the bars, which end a cell even in code.
func (w *markdownWriter) cell(l line) string { return strings.ReplaceAll(w.inline(l), "|", `\|`) }

func (w *markdownWriter) paragraph(prefix string, l line) {
	w.WriteString(prefix)
	w.WriteString(w.inline(l))
	w.WriteString("\n\n")
}

func (w *markdownWriter) fenced(indent, language, text string) {
	fence := backticks(text, 3)
	w.WriteString(indent + fence + language + "\n")
	for row := range strings.SplitSeq(strings.TrimSuffix(text, "\n"), "\n") {
		w.WriteString(indent + row + "\n")
	}
	w.WriteString(indent + fence + "\n\n")
}

func (w *markdownWriter) inline(l line) string {
	parts := make([]string, 0, 16)
	for s := range merged(l) {
		var text string
		if s.code {
			text = codeSpan(s.text)
		} else {
			text = escape(s.text)
		}
		switch {
		case s.url == s.text:
			text = "<" + s.url + ">"
		case s.url != "":
			text = "[" + text + "](<" + strings.ReplaceAll(s.url, "&", "&amp;") + ">)"
		case s.to != nil && s.to.chapter == w.current:
			text = "[" + text + "](#" + w.anchors[s.to] + ")"
		case s.to != nil:
			text = "[" + text + "](" + s.to.chapter.id + ".md#" + w.anchors[s.to] + ")"
		}
		parts = append(parts, text)
	}
	return escapeStart(strings.TrimSpace(strings.Join(parts, "")))
}
