package reference

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"
)

// checkComment holds that a comment keeps its text in Markdown, and makes no element but ours.
func checkComment(t *testing.T, doc string) {
	blocks := prose(strings.ToValidUTF8(doc, "?"))
	var markdown markdownWriter
	var page htmlWriter
	markdown.prose("", blocks)
	page.prose(blocks)
	want := strings.Join(each(blocks, func(b block) string { return b.line.String() + b.verbatim }), "")
	unspaced := func(text string) string { return strings.Join(strings.Fields(text), "") }
	rendered := parse(".md", markdown.String())
	if got := textOf(rendered); unspaced(got) != unspaced(want) {
		t.Errorf("Markdown %q shows %q, want %q", markdown.String(), got, want)
	}
	for _, tree := range []*html.Node{rendered, parse(".html", page.String())} {
		for n := range tree.Descendants() {
			if n.Type == html.ElementNode && !slices.Contains(strings.Fields("html head body p span strong ul ol li pre code a"), n.Data) {
				t.Errorf("%q makes the element %s", doc, n.Data)
			}
		}
	}
}

func TestRandomCommentsStayText(t *testing.T) {
	pieces := append(strings.Fields("a 1 . ) ( * _ ` ``` ~ - + = # ! [ ] < > & ; : | \\ $ é <u> &amp; www.a.com https://a.com/ [x] a@b.com (https://a.com/?b&amp;)"), "# ", " ", " ", "\n", "\n\n", "\t", "\r", "\u00a0")
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		var doc strings.Builder
		for range random.IntN(12) {
			doc.WriteString(pieces[random.IntN(len(pieces))])
		}
		checkComment(t, doc.String())
	}
}

func FuzzComment(f *testing.F) {
	for _, seed := range []string{
		"a`b@c.de <u>`", "a_b _c_ __d__", "1. one\n2) two\n+ three", "- - -", "* * *", "`a``b` `` ` `", "www.example.com (https://example.com/a_b_)",
		"\tcode\n```go\n~~~\n```", "a\\", "&#35; &copy", "![x]", "a | b\n--|--", "x\x00\u202e\r\ny", "- [ ] task", "https://example.com/?a=1&copy;b",
	} {
		f.Add(seed)
	}
	f.Fuzz(checkComment)
}

func TestMarkdownInComments(t *testing.T) {
	for doc, want := range map[string]string{
		"See [the `spec`](https://a.example/b).": `<p>See <a href="https://a.example/b" rel="noreferrer">the spec</a>.</p>`,
		"`[a](https://a.example)`":               `<p><code>[a](https://a.example)</code></p>`,
		"![a](https://a.example) [b](data:c)":    `<p>![a](https://a.example) [b](data:c)</p>`,
		"## Ports\nText\n# more\n\n#Type":        `<p><strong>Ports</strong></p><p>Text # more</p><p>#Type</p>`,
	} {
		var page htmlWriter
		if page.prose(prose(doc)); page.String() != want {
			t.Errorf("%q gives %s", doc, &page)
		}
	}
	if rest, notice := cutDeprecation("Size.\nDeprecated: use\nlimit.\n\nMore.", ""); rest != "Size.\n\n\nMore." || notice != " use\nlimit." {
		t.Errorf("got %q and the notice %q", rest, notice)
	}
}
