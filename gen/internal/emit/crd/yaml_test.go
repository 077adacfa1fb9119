package crd

import (
	"encoding/json"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"

	yaml12 "go.yaml.in/yaml/v3"
	yaml11 "sigs.k8s.io/yaml"
)

func TestQuoting(t *testing.T) {
	for text, want := range map[string]string{
		"plain": `plain`, "30s": `30s`, "1d": `1d`, ".spec.size": `.spec.size`, "a:b": `a:b`, "-x": `-x`, "é": `é`,
		"": `""`, "=": `"="`, "<<": `"<<"`, "~": `"~"`, "No": `"No"`, "y": `"y"`, "OFF": `"OFF"`, "Null": `"Null"`,
		"1:30": `"1:30"`, "0o17": `"0o17"`, "0xFF": `"0xFF"`, "1_000": `"1_000"`, "1e3": `"1e3"`, "-.inf": `"-.inf"`,
		"2026-01-02": `"2026-01-02"`, "2026-01-02T03:04:05Z": `"2026-01-02T03:04:05Z"`, "-": `"-"`,
		"*": `'*'`, "a: b": `'a: b'`, "a #b": `'a #b'`, "'a'": `'''a'''`, " a": `' a'`, "!=": `'!='`,
		"a\tb": `"a\tb"`, "a\u2028b": `"a\u2028b"`, "\x00": `"\x00"`,
	} {
		if got := oneLine(text); got != want {
			t.Errorf("%q is spelt %s, want %s", text, got, want)
		}
	}
}

func TestNumbers(t *testing.T) {
	for text, want := range map[string]string{
		"9223372036854775807": "9223372036854775807", "0.5": "0.5", "1e+21": "1.0e+21", "1E3": "1.0e+3", "1.5e-7": "1.5e-7", "true": "true",
	} {
		if got := portableLiteral(text); got != want {
			t.Errorf("%s is spelt %s, want %s", text, got, want)
		}
	}
}

var fragments = []string{
	" ", " ", "  ", "\n", "\n", "\t", "\r", "-", "---", "...", ":", "#", "?", "'", `"`, `\`, "|", ">", "<", "&", "*", "%", "[", "{", ",",
	"0", "1", ".", "_", "e", "x", "no", "word", "é", "\u00a0", "\u0085", "\u2028", "\ufeff", "\x7f", "😀", strings.Repeat("long", 22),
}

func TestRandomTextSurvives(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		var text strings.Builder
		for range random.IntN(8) {
			text.WriteString(fragments[random.IntN(len(fragments))])
		}
		survives(t, text.String())
	}
}

func FuzzYAML(f *testing.F) {
	for _, text := range append(fragments, strings.Repeat("key ", 300), "a\n\tb\n", "a\n\n  b") {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if utf8.ValidString(text) {
			survives(t, text)
		}
	})
}

// survives prints text as a key, a value, an item and the header, and reads it back.
func survives(t *testing.T, text string) {
	t.Helper()
	want := map[string]any{"root": map[string]any{text: []any{text, map[string]any{text: text}, []any{text}}}}
	document := unstructured(want)
	data := printYAML(text, document)
	for name, unmarshal := range map[string]func([]byte, any) error{
		"1.1": func(data []byte, out any) error { return yaml11.Unmarshal(data, out) },
		"1.2": yaml12.Unmarshal,
	} {
		var got map[string]any
		if err := unmarshal(data, &got); err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("YAML %s reads %q as %q (%v) from\n%s", name, text, got, err, data)
		}
	}
	if marshalled, _ := json.Marshal(want); document.size != len(marshalled) {
		t.Fatalf("the size of %s is %d, not %d", marshalled, len(marshalled), document.size)
	}
}
