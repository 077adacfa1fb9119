package tidy

import (
	"go/format"
	"io/fs"
	"maps"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// quick are declarations whose layout has to be found without go/format.
var quick = []string{
	"// F is ``quoted''.\n//\n// * one\n//   two\n//\n// # Heading\n//\n//   code\nfunc (in * T) F (a,b int,c ...[] * p . T) (n int,err error) {\nreturn\n}",
	"// +marker\n\n// T is a type. \n type T struct {\np . Meta `json:\",inline\"`\nLonger string `a`\nÉ map [string] [] byte\n\n// B is\tnot\n//  reflowed. \n B * G [int,p . T] `b`\nembedded\nC struct {}\n}",
	"const (\nA T = \"a\"\nLonger Other = - 1.5\n// C stands apart.\n C T = 'c'\n)",
	"var (\na = f (1,2)\nlonger = `\t`\n)",
	"var v = & T {\nA : 1,\nLonger : [] T {{A : 1},{\nB : 2,\nCc : 3,\n}},\n\"b\" : func (x int) bool {return ! x},\nDddd : a &&\nb,\n\nE : nil,\n}",
	"func f () {\nif x,ok := v . (* T);ok && (a || * b < - 1) {\nx . n ++\n} else if ! ok {\ndefer g (list ...)\n} else {\nvar n [] T\n}\n\n// Why.\n for i := range ([] T {a}) [0] {\ncontinue\n}\n}",
	"func f () (T,error) {\nswitch s {\ncase \"a\",\"b\": \nreturn A,nil\ncase \"c\":\n}\nreturn T {\nA : 1,\n},nil\n}",
	"func f () bool {\nreturn a ||\nb &&\nc ||\ng (func () {\nh ()\n}) == 1\n}",
	"type A = p . B",
}

// slow are those whose layout gofmt decides in ways of its own.
var slow = []string{
	"var x = f (a + b * c,d [i + 1 :])",
	"var x = ((a))",
	"var x = 0XFF",
	"var x = - - a",
	"func f () (int) {\nif (a) {\nreturn 1 // why\n}\n}",
	"const (\nA T = iota\nLonger\n)",
	"var x = T {\n" + strings.Repeat("long", 20) + " : 1,\nb : 2,\n}",
	"var x = func () int {return " + strings.Repeat("long", 21) + "}",
	"// F does.\n//go:noinline\n// More.\nfunc F () {}\nfunc Longer () {}",
	"/* a\n\n b */\nvar x = `a\n\nb`",
}

func compare(t *testing.T, declarations string) {
	t.Helper()
	want, err := format.Source([]byte(clause + declarations + "\n"))
	if err != nil {
		t.Fatal(err)
	}
	got, err := Append([]byte("package p\n"), declarations)
	if diff := cmp.Diff(string(want), string(got)); err != nil || diff != "" {
		t.Errorf("%q: error %v, and against gofmt:\n%s", declarations, err, diff)
	}
}

func isQuick(declaration string) bool {
	p := printer{scanner: scanner{text: declaration}}
	p.next()
	return p.paragraph() && p.kind == end
}

func TestLayoutIsGofmts(t *testing.T) {
	for _, declaration := range quick {
		if compare(t, declaration); !isQuick(declaration) {
			t.Errorf("%q is left to go/format", declaration)
		}
	}
	for _, declaration := range slow {
		compare(t, declaration)
	}
	compare(t, strings.Join(append(slow, quick...), "\n\n\n"))
}

// The copied packages are written by hand, and so have more of Go than the emitters print.
func TestRestoresWhatGofmtWrote(t *testing.T) {
	imports, indentation := regexp.MustCompile(`(?ms)\A.*?^package \w+\n+(import (\(.*?^\)|\S+)\n+)?`), regexp.MustCompile(`(?m)^\t+`)
	for _, dir := range []string{"templates/go/internal", "out/go"} {
		tree := os.DirFS("../../../../../" + dir)
		names, _ := fs.Glob(tree, "*/*.go")
		deeper, _ := fs.Glob(tree, "*/*/*.go")
		if names = append(names, deeper...); len(names) == 0 {
			t.Fatalf("no Go in %s", dir)
		}
		for _, name := range names {
			text, err := fs.ReadFile(tree, name)
			if err != nil {
				t.Fatal(err)
			}
			if declarations := imports.ReplaceAll(text, nil); len(declarations) > 0 {
				compare(t, string(indentation.ReplaceAll(declarations, []byte(" "))))
			}
		}
	}
}

func TestBadGoIsAnError(t *testing.T) {
	for _, text := range []string{"func f () {", "var x = T {\n1\n}", "type", "var a b c", "func f () {\nreturn a b\n}"} {
		if got, err := Append(nil, text); err == nil {
			t.Errorf("%q gives %q", text, got)
		}
	}
}

func TestSelectors(t *testing.T) {
	got := maps.Collect(Selectors("a.B(\"c.D\\\".E\", '\"', `f.G`, 1.5, h.I) // j.K\n/* l.M */ n .\nO"))
	if diff := cmp.Diff(map[string]string{"a": "B", "h": "I", "n": "O"}, got); diff != "" {
		t.Error(diff)
	}
}

func FuzzLayoutIsGofmts(f *testing.F) {
	for _, declaration := range append(quick, slow...) {
		f.Add(declaration)
	}
	f.Fuzz(func(t *testing.T, declaration string) {
		_, _ = Append(nil, declaration) // it has to end, whatever the text
		if _, err := format.Source([]byte(clause + declaration + "\n")); err == nil && isQuick(declaration) {
			compare(t, declaration)
		}
	})
}
