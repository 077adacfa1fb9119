package reference

import (
	"crypto/sha256"
	"encoding/base64"
	"html"
	"html/template"
	"strconv"
	"strings"

	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/templates/pages"
)

// htmlPage writes the page between the parts of the layout. What grows with the API goes straight
// into the buffer, which is many times faster than a template.
func htmlPage(m *manual, banner string) []byte {
	var w htmlWriter
	hash := sha256.Sum256([]byte(pages.Script))
	layout, data := template.Must(template.New("").Parse(pages.Layout)), struct {
		Title, ScriptHash string
		Style             template.CSS
		Script            template.JS
	}{m.title, base64.StdEncoding.EncodeToString(hash[:]), template.CSS(pages.Style), template.JS(pages.Script)}
	part := func(name string) {
		if err := layout.ExecuteTemplate(&w, name, data); err != nil {
			panic(err) // the layout and its fields are both ours
		}
	}

	w.WriteString("<!DOCTYPE html>\n" + banner)
	part("start")
	for _, c := range m.chapters {
		w.contents(c, len(m.entries))
	}
	part("middle")
	w.table(m.overview())
	w.table(m.documentList())
	for _, c := range m.chapters {
		w.chapter(c)
	}
	part("end")
	return w.page()
}

// markup is HTML that we wrote. A constant converts to it by itself, and an author's text does not.
type markup string

type htmlWriter struct{ pageBuffer }

// put writes markup, with the escaped texts in place of each %s.
func (w *htmlWriter) put(format markup, texts ...string) {
	rest := string(format)
	for _, text := range texts {
		before, after, _ := strings.Cut(rest, "%s")
		w.WriteString(before)
		w.WriteString(html.EscapeString(text))
		rest = after
	}
	w.WriteString(rest)
}

func (w *htmlWriter) line(before markup, l line, after markup) {
	w.put(before)
	for _, s := range l {
		switch {
		case s.anchor != "":
			w.put(`<a href="#%s">`, s.anchor)
		case s.to != nil:
			w.put(`<a href="#%s">`, s.to.id)
		case s.url != "":
			w.put(`<a href="%s" rel="noreferrer">`, s.url)
		}
		if s.code {
			w.put("<code>%s</code>", s.text)
		} else {
			w.put("%s", s.text)
		}
		if s.to != nil || s.url != "" {
			w.put("</a>")
		}
	}
	w.put(after)
}

// contents lists a chapter's kinds, and its other types in a list that starts open in a small API.
func (w *htmlWriter) contents(c *chapter, total int) {
	const few = 30
	var kinds, types []*entry
	for _, e := range byName(c.entries) {
		if e.standsAlone() {
			kinds = append(kinds, e)
		} else {
			types = append(types, e)
		}
	}
	cut := strings.LastIndex(c.title, "/") + 1
	w.put(`<a class="chapter" href="#%s">%s<wbr>%s</a>`, c.id, c.title[:cut], c.title[cut:])
	w.links(`<ul class="kinds">`, kinds)
	if types == nil {
		return
	}
	if total <= few {
		w.links("<ul>", types)
		return
	}
	w.put("<details><summary>%s</summary>", counted(int64(len(types)), "type", "types"))
	w.links("<ul>", types)
	w.put("</details>\n")
}

func (w *htmlWriter) links(open markup, entries []*entry) {
	if entries == nil {
		return
	}
	w.put(open)
	for _, e := range entries {
		w.line("\n<li>", link(e), "</li>")
	}
	w.put("</ul>\n")
}

func (w *htmlWriter) chapter(c *chapter) {
	w.put("<section id=\"%s\"><h2>%s</h2>\n", c.id, c.title)
	if !c.pkg.Builtin {
		w.prose(prose(c.pkg.Doc))
	}
	for _, e := range c.entries {
		w.entry(e)
		w.settle()
	}
	w.put("</section>\n")
}

// entry prints:
//
//	<article id="backup-v1.BackupSpec"><h3><a href="#…">BackupSpec</a></h3><span class="type">object</span>
//	<p>…</p><dl class="fields"><div id="backup-v1.BackupSpec.interval"><dt>…</dt><dd>…</dd></div></dl></article>
func (w *htmlWriter) entry(e *entry) {
	w.header(e)
	w.notice(e.deprecated)
	w.prose(e.doc)
	if e.kind != nil {
		w.kind(e)
	} else if e.document != nil {
		w.sample(*e.document)
	}
	w.picture(e)
	if e.standsAlone() {
		w.put("<h4>Fields</h4>")
	}
	w.values(e.values)
	w.facts(e.facts)
	w.fields(e.fields)
	w.usedBy(e.usedBy)
	w.put("</article>\n")
}

// header stays in view while its article does, so it has all that tells a reader where they are.
func (w *htmlWriter) header(e *entry) {
	w.put(`<article id="%s"`, e.id)
	if e.kind != nil {
		w.put(` class="kind" data-rank="%s"`, strconv.Itoa(e.kind.rank()))
	} else if e.document != nil {
		w.put(` class="kind" data-rank="0"`)
	}
	w.lead(lead{enum: e.enum})
	w.put(`><header><h3><a href="#%s">%s</a></h3> `, e.id, e.name)
	if e.kind != nil {
		w.put(`<span class="mark">kind</span>`)
	} else if e.document != nil {
		w.put(`<span class="mark">document</span>`)
	} else {
		w.line(`<span class="type">`, e.typ, "</span>")
	}
	if pkg := e.chapter.pkg; pkg.Group != "" {
		w.put(` <span class="version" title="%s">%s</span>`, e.chapter.title, pkg.Version)
	}
	if warning := e.warning(); warning != "" {
		w.put(` <span class="mark warning">%s</span>`, warning)
	}
	if text, isPath := e.where(); isPath {
		w.put(` <span class="path" data-exact>%s</span>`, text)
	} else if text != "" {
		w.put(` <span class="path">%s</span>`, text)
	}
	w.put("</header>\n")
}

func (w *htmlWriter) lead(l lead) {
	if l.steps != "" {
		w.put(` data-steps="%s"`, l.steps)
	}
	if l.inner != nil {
		w.put(` data-to="%s"`, l.inner.withFields().id)
	}
	if l.enum != nil {
		w.put(` data-values="%s"`, string(model.ValueOf(each(l.enum, func(e model.EnumValue) model.Value { return e.Value }))))
	}
}

func (w *htmlWriter) kind(e *entry) {
	k := e.kind
	w.put(`<dl class="details">`)
	for _, d := range k.details {
		w.put("<div><dt>%s</dt>", d.label)
		w.line("<dd>", d.value, "</dd></div>\n")
	}
	w.put("</dl>")
	w.sample(k.sample)
	if k.comparison != nil {
		w.comparison(changesID(e), k.comparison)
	}
	if len(k.Columns) > 0 {
		w.put("<h4>Columns of <code>kubectl get</code></h4>")
		w.table(k.columns())
	}
}

func (w *htmlWriter) sample(s sample) {
	w.put("<h4>Example</h4>")
	if s.yaml != "" {
		w.manifest(s.yaml)
	}
	if s.remark != nil {
		w.line(`<p class="remark">`, s.remark, "</p>\n")
	}
}

func (w *htmlWriter) comparison(id string, c *comparison) {
	const few = 15
	w.put(`<div class="changes" id="%s"><h4>Changes from <code>%s</code></h4>`, id, c.since)
	switch {
	case c.rows == nil:
		w.put("<p>%s</p>", noChanges)
	case len(c.rows) > few:
		w.put("<details><summary>%s fields</summary>", strconv.Itoa(len(c.rows)))
		w.table(c.table)
		w.put("</details>")
	default:
		w.table(c.table)
	}
	w.put("</div>\n")
}

// manifest sets off what looks like a key.
func (w *htmlWriter) manifest(yaml string) {
	w.put(`<div class="example"><pre tabindex="0">`)
	for row := range strings.Lines(yaml) {
		text := strings.TrimLeft(row, " -")
		key, rest, found := strings.Cut(text, ":")
		if found && !strings.ContainsAny(key, ` "'`) && (rest == "\n" || strings.HasPrefix(rest, " ")) {
			w.put("%s<b>%s</b>:%s", row[:len(row)-len(text)], key, rest)
		} else {
			w.put("%s", row)
		}
	}
	w.put("</pre></div>\n")
}

func (w *htmlWriter) picture(e *entry) {
	switch {
	case e.picture == nil:
	case e.standsAlone():
		w.put("<h4>Structure</h4>")
		w.figure(e.picture)
	default:
		w.put(`<details class="structure"><summary>Structure</summary>`)
		w.figure(e.picture)
		w.put("</details>")
	}
}

func (w *htmlWriter) fields(fields []*field) {
	if fields == nil {
		return
	}
	w.put(`<dl class="fields">` + "\n")
	for _, f := range fields {
		w.put(`<div id="%s"`, f.id)
		w.lead(f.lead)
		w.put(`><dt><a href="#%s">%s</a> `, f.id, f.name)
		w.line(`<span class="type">`, f.typ, "</span> ")
		if f.required {
			w.put(`<span class="mark required">required</span>`)
		} else {
			w.put(`<span class="optional">optional</span>`)
		}
		for _, mark := range f.marks {
			w.put(` <span class="mark">%s</span>`, mark)
		}
		w.put("</dt><dd>")
		w.notice(f.deprecated)
		w.prose(f.doc)
		if f.preset != nil {
			w.line(`<p class="default">Default: `, f.preset, "</p>")
		}
		w.values(f.values)
		w.facts(f.facts)
		w.put("</dd></div>\n")
	}
	w.put("</dl>\n")
}

func (w *htmlWriter) notice(deprecated line) {
	if deprecated != nil {
		w.line(`<p class="notice"><strong>Deprecated.</strong> `, deprecated, "</p>")
	}
}

func (w *htmlWriter) prose(blocks []block) {
	for _, b := range blocks {
		switch {
		case b.verbatim != "":
			w.put("<pre>%s</pre>", b.verbatim)
		case b.heading:
			w.line("<p><strong>", b.line, "</strong></p>")
		case b.marker != "":
			w.put(`<p class="item"><span>%s</span> `, strings.Replace(b.marker, "-", "•", 1))
			w.line("", b.line, "</p>")
		default:
			w.line("<p>", b.line, "</p>")
		}
	}
}

func (w *htmlWriter) values(values []value) {
	switch {
	case len(values) == 0:
	case !meaningful(values):
		w.facts([]fact{listed(values)})
	default:
		w.put(`<dl class="values">`)
		for _, v := range values {
			w.line("<dt>", v.text, "</dt><dd>")
			w.prose(v.doc)
			w.put("</dd>")
		}
		w.put("</dl>")
	}
}

func (w *htmlWriter) facts(facts []fact) {
	if len(facts) == 0 {
		return
	}
	w.put("<ul>")
	for _, f := range facts {
		w.line("<li>", f.line, "")
		if f.onlyInCEL() {
			w.put("<pre>%s</pre>", f.expr)
		} else if f.expr != "" {
			w.put(" <details><summary>CEL</summary><pre>%s</pre></details>", f.expr)
		}
		w.facts(f.sub)
		w.put("</li>")
	}
	w.put("</ul>")
}

func (w *htmlWriter) usedBy(uses []*use) {
	const few = 6
	sources := joined(each(uses, (*use).source), ", ")
	switch {
	case len(uses) > few:
		w.put(`<details class="used"><summary>Used in %s places</summary>`, strconv.Itoa(len(uses)))
		w.line("", sources, "</details>")
	case len(uses) > 0:
		w.line(`<p class="used">Used by `, sources, "</p>")
	}
}

func (w *htmlWriter) table(t table) {
	if len(t.rows) == 0 {
		return
	}
	w.put(`<div class="table"><table><thead><tr>`)
	for _, name := range t.head {
		w.put("<th>%s</th>", name)
	}
	w.put("</tr></thead><tbody>\n")
	for _, row := range t.rows {
		w.put("<tr>")
		for _, cell := range row {
			w.line("<td>", cell, "</td>")
		}
		w.put("</tr>\n")
	}
	w.put("</tbody></table></div>\n")
}
