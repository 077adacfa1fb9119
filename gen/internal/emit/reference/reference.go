// Package reference writes an API's field reference, as Markdown and as one HTML page.
//
// The model is first put into words, as a manual that belongs to neither format: a chapter for each
// package, an entry for each type, and lines of spans that never hold markup. Each format then
// escapes all that it prints, so an author's text stays text.
//
// A type is described once, and a use of it says only what it changes. So the pages grow with the
// definitions, and not with the CRDs, which repeat a type at every use.
package reference

import (
	"strings"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/emit/reference/example"
	"apigen.dev/apigen/gen/internal/fileset"
	"apigen.dev/apigen/gen/internal/kube/rule"
	"apigen.dev/apigen/gen/internal/model"
)

// Emit returns index.html, README.md, and a Markdown page for each package.
func Emit(api *model.API, rules *rule.Set) ([]fileset.File, diag.List) {
	m, examples := newManual(api, rules), example.New(api, rules)
	for _, e := range m.kinds {
		m.describeKind(e)
		e.kind.sample = sampleOf(examples.Manifest(e.kind.Kind))
	}
	for _, e := range m.documents {
		*e.document = sampleOf(examples.Document(e.def))
	}
	banner := comment(api.Settings.Header)
	return append(markdownPages(m, banner), fileset.File{Path: "index.html", Data: htmlPage(m, banner)}), nil
}

// comment returns the mark and the project's header in the syntax that both formats share.
func comment(header string) string {
	text := "<!-- " + fileset.Mark + " -->\n"
	if header = strings.TrimSpace(header); header == "" {
		return text
	}
	unclosed := strings.NewReplacer("-->", "-- >", "--!>", "--! >")
	return text + "<!--\n" + unclosed.Replace(verbatim(strings.Split(header, "\n"))) + "\n-->\n"
}
