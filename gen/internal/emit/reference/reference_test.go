package reference

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	markdownhtml "github.com/yuin/goldmark/renderer/html"
	"golang.org/x/net/html"

	"apigen.dev/apigen/gen/internal/fileset"
	"apigen.dev/apigen/gen/internal/kube/rule"
	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/testkit/loadtest"
	"apigen.dev/apigen/templates/pages"
)

var update = flag.Bool("update", false, "rewrite the golden files")

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func fixture(t testing.TB, name string) *model.API {
	return loadtest.API(t, string(must(os.ReadFile("testdata/"+name+".txtar"))))
}

func emit(t testing.TB, api *model.API) map[string]string {
	t.Helper()
	rules, findings := rule.Compile(api)
	files, more := Emit(api, rules)
	if findings = append(findings, more...); len(findings) > 0 {
		t.Fatal(findings)
	}
	byPath := map[string]string{}
	for _, f := range files {
		byPath[f.Path] = string(f.Data)
	}
	return byPath
}

// parse reads a page as a browser would. Markdown is rendered as on GitHub, with its HTML let through.
func parse(path, text string) *html.Node {
	if strings.HasSuffix(path, ".md") {
		var out bytes.Buffer
		renderer := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(markdownhtml.WithUnsafe()))
		if err := renderer.Convert([]byte(text), &out); err != nil {
			panic(err)
		}
		text = out.String()
	}
	return must(html.Parse(strings.NewReader(text)))
}

func textOf(n *html.Node) string {
	var text strings.Builder
	for d := range n.Descendants() {
		if d.Type == html.TextNode {
			text.WriteString(d.Data)
		}
	}
	return text.String()
}

func attribute(n *html.Node, name string) string {
	if i := slices.IndexFunc(n.Attr, func(a html.Attribute) bool { return a.Key == name }); i >= 0 {
		return n.Attr[i].Val
	}
	return ""
}

func TestGolden(t *testing.T) {
	for path, text := range emit(t, fixture(t, "backup")) {
		if !strings.Contains(text[:100], fileset.Mark) {
			t.Errorf("%s does not start with the mark", path)
		}
		if path == "index.html" {
			_, text, _ = strings.Cut(text, "</head>\n") // the rest is a copy of the templates
		}
		golden := "testdata/backup/" + path
		if *update {
			if err := os.WriteFile(golden, []byte(text), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		if diff := cmp.Diff(string(must(os.ReadFile(golden))), text); diff != "" {
			t.Errorf("%s differs; -update rewrites it:\n%s", golden, diff)
		}
	}
}

const twoVersions = `
-- api/v1/x.cue --
package v1
import "apigen.dev/api"
apigen: api.#Package & {group: "demo.example.com", resources: Thing: storage: true}
#Thing: {api.#Resource, spec!: {a?: #URL, b?: #Url, conditions?: [...api.#Condition]}}
#URL: {x?: string}
#Url: {y?: string} @go(Other)
#Unused: [...#URL]
-- api/v2/x.cue --
package v2
import "apigen.dev/api"
import corev1 "apigen.dev/k8s/core/v1"
apigen: api.#Package & {group: "demo.example.com"}
#Thing: {api.#Resource, spec!: {every?: api.#GoDuration, pod?: corev1.#PodSpec}}
-- apigen.cue --
conversion: strategy: "None"
`

func TestLinksResolve(t *testing.T) {
	for _, api := range []*model.API{fixture(t, "backup"), fixture(t, "hostile"), loadtest.API(t, twoVersions)} {
		targets, links := map[string]bool{}, map[string]string{}
		for path, text := range emit(t, api) {
			targets[path] = true
			headings := names{}
			for n := range parse(path, text).Descendants() {
				id := attribute(n, "id")
				if path != "index.html" && (n.Data == "h1" || n.Data == "h2") {
					id = headings.claim(anchor(textOf(n)))
				}
				if id != "" && targets[path+"#"+id] {
					t.Errorf("%s has the id %s twice", path, id)
				}
				targets[path+"#"+id] = true
				if to := attribute(n, "href"); strings.HasPrefix(to, "#") {
					links[path+to] = path
				} else if n.Data == "a" && n.Type == html.ElementNode && !strings.HasPrefix(to, "http") {
					links[to] = path
				}
			}
		}
		targets["index.html#top"] = true // every browser knows it
		for to, from := range links {
			if !targets[to] {
				t.Errorf("%s links to %s, which does not exist", from, to)
			}
		}
		if len(links) < 10 {
			t.Errorf("found only %d links", len(links))
		}
	}
}

func TestTextStaysText(t *testing.T) {
	files := emit(t, fixture(t, "hostile"))
	for path, text := range files {
		for n := range parse(path, text).Descendants() {
			ours := n.Data == "script" && textOf(n) == pages.Script || n.Data == "h1" && !strings.Contains(textOf(n), "package")
			if n.Type == html.ElementNode && !ours && slices.Contains(strings.Fields("script img iframe marquee u em del hr h1"), n.Data) {
				t.Errorf("%s has the element <%s>%s", path, n.Data, textOf(n))
			}
			for _, a := range n.Attr {
				if strings.HasPrefix(a.Key, "on") || a.Key == "src" || a.Key == "href" && (strings.HasPrefix(a.Val, "http") || strings.HasPrefix(a.Val, "javascript")) {
					t.Errorf("%s has the attribute %s=%q", path, a.Key, a.Val)
				}
			}
		}
	}
	for _, path := range []string{"index.html", "demo-v1.md"} {
		shown := textOf(parse(path, files[path]))
		for _, want := range []string{
			"<h1>package</h1>", "<marquee>old</marquee>", "<u>A|B</u>", `a | b \| c d|e`,
			"<script>window.hacked = 1</script> ![pixel](http://127.0.0.1:1/pixel) [click](javascript:alert(1))",
			"Not a heading", "> Not a quote, _nor_ **bold**, ~~struck~~, $x$ or {{ templated }}.", "---", "===",
			"[label]: javascript:alert(1)", "<!-- unclosed", "</pre><img src=x onerror=window.hacked=1>",
			"self.mode != '</pre><u>```'", "<u>rule</u> *stars* &amp;", "\"a`b\"", `"</code><u>"`,
			`"><img src=x onerror=window.hacked=1>`, "</text></svg><u>", "<u>gone</u>", "^`<u>|\\n$",
		} {
			if !strings.Contains(shown, want) {
				t.Errorf("%s does not show %s", path, want)
			}
		}
	}
}

// tangle has n definitions, each of which holds up to three later ones, most of them by many paths.
func tangle(t testing.TB, n int) *model.API {
	decls := make([]string, n)
	for i := range decls {
		decls[i] = fmt.Sprintf("// Type%d is one of many.\n#Type%[1]d: {\n// The name.\nname?: string\ncount: int32 & >=0 | *1\n", i)
		for j, child := range []int{3*i + 1, 3*i + 2, 3*i + 3, n - 1} {
			if child < n && child > i {
				decls[i] += fmt.Sprintf("part%d?: #Type%d\n", j, child)
			}
		}
		decls[i] += "}"
	}
	return loadtest.Spec(t, "root?: #Type0", decls...)
}

func TestPagesGrowWithTheDefinitions(t *testing.T) {
	small, large := emit(t, tangle(t, 100)), emit(t, tangle(t, 1000))
	for _, path := range []string{"index.html", "demo-v1.md"} {
		if a, b := len(small[path]), len(large[path]); a == 0 || b > 12*a {
			t.Errorf("%s has %d bytes for 100 definitions and %d for 1000", path, a, b)
		}
	}
}

func TestPicturesShowEveryRelationAndStaySmall(t *testing.T) {
	m := newManual(tangle(t, 400), nil)
	drawn := map[[2]*entry]bool{}
	var walk func(*box)
	walk = func(b *box) {
		for _, child := range b.children {
			drawn[[2]*entry{b.entry, child.entry}] = true
			walk(child)
		}
	}
	for _, e := range m.entries {
		if e.picture == nil {
			continue
		}
		if walk(e.picture); e.picture.leaves() > maxRows {
			t.Errorf("the picture of %s has %d rows", e.name, e.picture.leaves())
		}
	}
	for _, e := range m.entries {
		for _, u := range e.uses {
			if !drawn[[2]*entry{e, u.to}] {
				t.Errorf("no picture leads from %s to %s", e.name, u.to.name)
			}
		}
	}
}

func BenchmarkEmit(b *testing.B) {
	for _, n := range []int{1000, 10000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			api := tangle(b, n)
			rules, _ := rule.Compile(api)
			b.ReportAllocs()
			for b.Loop() {
				Emit(api, rules)
			}
		})
	}
}
