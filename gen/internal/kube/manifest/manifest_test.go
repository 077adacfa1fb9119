package manifest

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"apigen.dev/apigen/gen/internal/diag"
)

func read(t testing.TB, text string) (objects []Object, findings diag.List) {
	t.Helper()
	documents, findings, err := Source{Name: "f", stdin: strings.NewReader(text)}.Documents()
	if err != nil {
		t.Fatal(err)
	}
	for _, d := range documents {
		more, problems := d.Parse()
		objects, findings = append(objects, more...), append(findings, problems...)
	}
	return objects, findings
}

func TestEverySpellingGivesTheSameObjects(t *testing.T) {
	const clean = "apiVersion: g/v1\nkind: A\nsize: 1\n---\napiVersion: g/v1\nkind: A\nsize: 2\n"
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{
		"clean":           clean,
		"BOM":             "\ufeff" + clean,
		"UTF-16":          utf16,
		"Latin-1 comment": "# caf\xe9\n" + clean,
		"CRLF":            strings.ReplaceAll(clean, "\n", "\r\n"),
		"empty documents": "---\n# nothing\n--- # here\n---\n" + clean + "...\n---\n\n",
		"flow":            "{apiVersion: g/v1, kind: A, size: 1.0}\n---\n{apiVersion: g/v1, kind: A, size: 0x2}",
		"JSON stream":     `{"apiVersion":"g\/v1","kind":"A","size":1.0} {"apiVersion":"g/v1","kind":"A","size":2}`,
		"JSON documents":  `{"apiVersion":"g/v1","kind":"A","size":1}` + "\n---\n" + `{"apiVersion":"g/v1","kind":"A","size":2}`,
		"typed list":      "apiVersion: g/v1\nkind: AList\nitems: [{size: 1}, {size: 2}]",
		"merged list":     "kind: List\nitems:\n- &a {apiVersion: g/v1, kind: A, size: 1}\n- {<<: *a, size: 2}\n- {kind: List, items: }",
	} {
		objects, findings := read(t, text)
		if len(objects) != 2 || findings != nil {
			t.Errorf("%s: %d objects, findings %v", name, len(objects), findings)
			continue
		}
		for i, o := range objects {
			if want := (map[string]any{"apiVersion": "g/v1", "kind": "A", "size": int64(i + 1)}); !reflect.DeepEqual(o.Value, want) {
				t.Errorf("%s: got %#v, want %#v", name, o.Value, want)
			}
		}
	}
}

func TestValuesAreKubectls(t *testing.T) {
	objects, _ := read(t, "kind: A\nmetadata: {name: a}\nitems: [no, 010, 2026-01-02, 9223372036854775807]")
	if want := []any{false, int64(8), "2026-01-02", int64(1<<63 - 1)}; !reflect.DeepEqual(objects[0].Value["items"], want) {
		t.Errorf("got %#v, want %#v", objects[0].Value, want)
	}
}

func TestPos(t *testing.T) {
	objects, _ := read(t, `kind: Other
---
base: &base {size: 1, kept: 2}
spec:
  a: {c: 1}
  a.b: {é: 1, c: 2}
  hosts:
  - one
  - name: two
  merged:
    <<: *base
    size: 3
`)
	for path, want := range map[string]string{
		"": "f:3:1", "spec": "f:4:1", "spec.missing": "f:4:1", "spec.a.c": "f:5:7", "spec.a.b.c": "f:6:16", "spec[a.b].c": "f:6:16",
		"spec.hosts[0]": "f:8:5", "spec.hosts[1].name": "f:9:5", "spec.hosts[7]": "f:7:3",
		"spec.merged.size": "f:12:5", "spec.merged.kept": "f:3:23",
	} {
		if got := objects[1].Pos(path).String(); got != want {
			t.Errorf("%q is at %s, want %s", path, got, want)
		}
	}
	objects, _ = read(t, "{\n\t\"a\": 1\n} {\"kind\":\"List\",\"items\":[{\"b\":1}]}")
	if got := objects[1].Pos("b").String(); got != "f:3:28" {
		t.Errorf("in a stream of JSON, b is at %s", got)
	}
}

func TestColumnsCountBytes(t *testing.T) {
	const line = `{"é":"€","a":1,"😀":{"b":"é"},"c":2}`
	objects, _ := read(t, "# é\n"+line)
	for _, path := range []string{"é", "a", "😀", "😀.b", "c"} {
		want := diag.Pos{File: "f", Line: 2, Col: strings.Index(line, `"`+strings.TrimPrefix(path, "😀.")+`":`) + 1}
		if got := objects[0].Pos(path); got != want {
			t.Errorf("%s is at %v, want %v", path, got, want)
		}
	}
}

// The time for each item should not depend on their number.
func BenchmarkPosInOneLine(b *testing.B) {
	for _, items := range []int{1000, 10_000} {
		b.Run(fmt.Sprint(items), func(b *testing.B) {
			objects, _ := read(b, `{"kind":"List","items":[`+strings.Repeat(`{"a":"é"},`, items)+`{"a":1}]}`)
			objects[0].Pos("a")
			for b.Loop() {
				objects[items].Pos("a")
			}
		})
	}
}

func TestRefusals(t *testing.T) {
	bomb := "a0: &a0 [x, x]\n"
	for i := 1; i < 40; i++ {
		bomb += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d]\n", i, i-1)
	}
	for _, c := range []struct{ text, pos, rule, words string }{
		{"a: 1\n---\nb: 1\nb: 2\n", "f:4:1", duplicateKey, "line 3"},
		{"<<: {a: 1}\nb: 1\nb: 2\n", "f:3:1", duplicateKey, "line 2"},
		{"yes: 1\ntrue: 2\n", "f:2", duplicateKey, "true"},
		{`{"a": {"b": 1, "b": 2}}`, "f:1:16", duplicateKey, `"b"`},
		{"a: 1\n---\nb: c: d\ne: f: g\n", "f:3:1", syntax, "mapping values"},
		{"a:\n\tb: 1\n", "f:2", syntax, "tabs"},
		{"a: {{ .Values.a }}\n", "f:1:1", syntax, "template"},
		{"--- {a: 1}\n", "f:1:1", syntax, "comment"},
		{"a: 1\n...\nb: 2\n", "f:1:1", syntax, "ignore"},
		{"a: 1\r---\rb: 2\r", "f:1:1", syntax, "ignore"},
		{"  a: 1\nb: 2\n", "f:1:3", syntax, "ignore"},
		{"a\x00:\x00", "f:1:1", syntax, "UTF-8"},
		{"a: 1\nb: caf\xe9\n", "f:2:7", syntax, "UTF-8"},
		{"{\"a\": \"caf\xe9\"}", "f:1:11", syntax, "UTF-8"},
		{"- a\n", "f:1:1", NotAManifest, "mapping"},
		{"kind: List\nitems: [1]\n", "f:2:9", NotAManifest, "mapping"},
		{bomb, "f:1:1", TooLarge, "aliases"},
		{"a: &a [*a]", "f:1:1", TooLarge, "aliases"},
		{"a: &a " + strings.Repeat("x", 1<<16) + "\nb: [" + strings.Repeat("*a,", 300) + "]", "f:1:1", TooLarge, "aliases"},
		{"a: " + strings.Repeat("[", 20_000), "f:1:1", TooLarge, "nesting"},
		{"a: [" + strings.Repeat("1,", maxValues) + "]", "f:1:1", TooLarge, "commas"},
		{"a: " + strings.Repeat("x", MaxDocument), "f:1:1", TooLarge, "16 MiB"},
	} {
		_, findings := read(t, c.text)
		if len(findings) != 1 || findings[0].Pos.String() != c.pos || findings[0].Rule != c.rule || !strings.Contains(findings[0].Message, c.words) {
			t.Errorf("%.40q: got %v, want %s at %s with %q", c.text, findings, c.rule, c.pos, c.words)
		}
	}
}

func TestSources(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{"a.yaml", "b.txt", "c.md", "sub/d.YML", "sub/e.json", ".git/f.yaml", ".g.yaml"} {
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, nil, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	got, err := Sources([]string{"b.txt", ".", "a.yaml"}, nil)
	want := []Source{{Name: "b.txt"}, {Name: "a.yaml", Found: true}, {Name: filepath.Join("sub", "d.YML"), Found: true}, {Name: filepath.Join("sub", "e.json"), Found: true}}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
	if _, err := Sources([]string{"missing"}, nil); !os.IsNotExist(err) {
		t.Errorf("a missing file gives %v", err)
	}
}

func FuzzRead(f *testing.F) {
	f.Add("kind: List\nitems:\n- &a {é: [1]}\n- {<<: [*a], b: 1}\n---\n", "é[0]")
	f.Add(`{"a":{"b.c":1}} {"a":1,"a":2}`, "a.b.c")
	f.Fuzz(func(t *testing.T, text, path string) {
		objects, _ := read(t, text)
		for _, o := range objects {
			if pos := o.Pos(path); pos.Line < 1 || pos.Col < 1 {
				t.Errorf("%q is at %v", path, pos)
			}
		}
	})
}

func TestSizeIsNeverOverrated(t *testing.T) {
	long := strings.Repeat("x", 100)
	for text, want := range map[string]bool{
		"kind: A\nb: " + long:                                        true,
		"{kind: A, listKind: AList, b: " + long + "}":                true,
		"kind: B\nb: " + long:                                        false,
		"kind: A\nb: 1 # " + long:                                    false,
		"kind: A\nb:" + strings.Repeat(" ", 100) + "1":               false,
		`{"kind": "A", "b": "` + strings.Repeat(`\u0041`, 30) + `"}`: false,
		"kind: List\nitems: [{kind: A, b: " + long + "}]":            false,
	} {
		if documents, _ := Split("f", []byte(text)); documents[0].HoldsLarger("A", 90) != want {
			t.Errorf("%q: want %v", text, want)
		}
	}
}

func TestOnlyTheOutermostKindCounts(t *testing.T) {
	for text, want := range map[string]string{
		"# kind: A\n\nkind: B # or A\ndata:\n  a: |\n    kind: A\n":   "B",
		"  data:\r\n    kind: A\r\n  'kind': \"B\"\r\n":               "B",
		"a: \"b\nkind: A\n\"\nkind: B\n":                              "",
		"- kind: A\n":                                                 "",
		"kind: A-B\n":                                                 "",
		`{"a": "\", kind: A, ", "b": [{"kind": "A"}], "kind":"B"}`:    "B",
		"# c\n{a: 'it''s, kind: A, }', b: it's, # {\n kind: B # c\n}": "B",
		"{spec: {kind: A, b: 1}}":                                     "",
		`{a: "b, kind: A}`:                                            "",
	} {
		if got := apparentKind([]byte(text)); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
