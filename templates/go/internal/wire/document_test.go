package wire

import (
	"fmt"
	"strings"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// The tests of the Go emitter compare this package's verdicts with the API server's.
var kindThing = Kind[metav1.PartialObjectMetadata]{Resource: Resource{
	APIVersion: "demo.example.com/v1",
	Name:       "Thing",
	Namespaced: true,
	Schema: &Schema{Type: Object, Resource: true, Fields: []Field{
		{Name: "size", Schema: &Schema{Type: Integer, Keywords: Keywords{Maximum(3), MultipleOf(2)}}, Default: "2"},
		{Name: "tags", Schema: &Schema{Type: Array, Set: true, Element: &Field{Schema: AnyString}}},
	}},
}}

const (
	thingYAML = "apiVersion: demo.example.com/v1\nkind: Thing\nmetadata:\n  name: a\n"
	thingJSON = `{"apiVersion": "demo.example.com/v1", "kind": "Thing", "metadata": {"name": "a"}}`
)

func TestParseReadsFilesAsPeopleSaveThem(t *testing.T) {
	var manyAliases string
	for i := range 200 {
		manyAliases += fmt.Sprintf("    a%d: *a\n    b%[1]d: *b\n", i)
	}
	for name, text := range map[string]string{
		"yaml":            thingYAML,
		"json":            thingJSON,
		"bom":             "\uFEFF" + thingJSON,
		"bom and crlf":    "\uFEFF" + strings.ReplaceAll("---\n"+thingYAML, "\n", "\r\n"),
		"UTF-16":          "\xFF\xFE" + strings.Join(strings.Split(thingYAML+"---\n", ""), "\x00") + "\x00",
		"big-endian JSON": "\xFE\xFF\x00" + strings.Join(strings.Split(thingJSON, ""), "\x00"),
		"Latin-1 comment": "# caf\xE9\n" + thingYAML,
		"empty documents": "# a comment\n---\n---\n" + thingYAML + "---\n",
		"flow style":      "{apiVersion: demo.example.com/v1, kind: Thing, metadata: {name: a}}",
		"aliases":         thingYAML + "  labels: &labels {a: b}\n  annotations: *labels\n",
		"many aliases":    thingYAML + "  annotations:\n    a: &a x*a\n    b: &b '&a *b'\n" + manyAliases + "  labels:\n    <<: &c {c: d}\n    <<: *c\n",
		"whole float":     strings.Replace(thingJSON, "{", `{"size": 2.0, `, 1),
	} {
		if obj, err := kindThing.Parse([]byte(text)); err != nil || obj.Name != "a" {
			t.Errorf("%s: %v, %v", name, obj, err)
		}
	}
}

func TestParseNamesTheCause(t *testing.T) {
	long := "a: &a " + strings.Repeat("x", 1<<20) + "\n"
	bomb := "a0: &a0 [x, x]\n"
	for i := range 40 {
		bomb += fmt.Sprintf("a%d: &a%d [*a%d, *a%d]\n", i+1, i+1, i, i)
	}
	for _, c := range []struct{ text, want string }{
		{"", "there is no document"},
		{"# nothing\n", "there is no document"},
		{thingYAML + "---\n" + thingYAML, "there are 2 documents"},
		{thingJSON + "\n" + thingJSON, "there are 2 documents"},
		{"- a\n", "of type array, not an object"},
		{"a: [\n", "line 1"},
		{thingYAML + "tags: [caf\xE9]", "save it as UTF-8"},
		{"{\"tags\": [\"caf\xE9\"]}", "save it as UTF-8"},
		{"a\x00:\x00", "save it as UTF-8"},
		{strings.Repeat(" ", maxSize+1), "the limit is 3145728"},
		{strings.Repeat("[", 20000), "exceeded max depth"},
		{bomb, "aliases may expand"},
		{long + "b: [" + strings.Repeat("*a,", 1000) + "]", "aliases may expand"},
		{long + "# &a\nb: [" + strings.Repeat("*a,", 1000) + "]", "aliases may expand"},
		{long + "b: &b [ # *b\n" + strings.Repeat("*a,", 9) + "]\nc: [" + strings.Repeat("*b,", 9) + "]", "aliases may expand"},
		{long + "b: &b [' *b ', " + strings.Repeat("*a,", 9) + "]\nc: [" + strings.Repeat("*b,", 9) + "]", "aliases may expand"},
		{long + "x: [&b 1, *b]\nb: &b [" + strings.Repeat("*a,", 9) + "]\nc: [" + strings.Repeat("*b,", 9) + "]", "aliases may expand"},
		{strings.Replace(thingYAML, "Thing", "Other", 1), `kind: Invalid value: "Other": must be Thing`},
		{"kind: Thing", "apiVersion: Required value: must be demo.example.com/v1"},
		{thingYAML + "  lables: {}\n", "metadata.lables: Forbidden: unknown field"},
		{thingYAML + "size: 5\nSize: 2\ntags: [a, a]\n", `[Size: Forbidden: unknown field, size: Invalid value: 5: should be less than or equal to 3, ` +
			`size: Invalid value: 5: should be a multiple of 2, tags[1]: Duplicate value: "a"]`},
	} {
		if _, err := kindThing.Parse([]byte(c.text)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.60q: got %v, want %q", c.text, err, c.want)
		}
	}
}

func TestParseKeepsGenerateName(t *testing.T) {
	obj, err := kindThing.Parse([]byte(strings.Replace(thingYAML, "name: a", "generateName: a-", 1)))
	if err != nil || obj.Name != "" || obj.GenerateName != "a-" {
		t.Errorf("%v, %v", obj, err)
	}
	if _, err := kindThing.Parse([]byte(strings.Replace(thingYAML, "name: a", "{}", 1))); !apierrors.IsInvalid(err) {
		t.Errorf("without any name: %v", err)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(thingYAML + "tags: [&a b, *a]\nsize: null\n")
	f.Add(thingJSON)
	f.Fuzz(func(t *testing.T, text string) {
		if obj, err := kindThing.Parse([]byte(text)); (obj == nil) == (err == nil) {
			t.Errorf("%v, %v", obj, err)
		}
	})
}
