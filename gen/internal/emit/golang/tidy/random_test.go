package tidy

import (
	"flag"
	"go/format"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
)

var declarations = flag.Int("declarations", 3000, "how many random declarations to compare with gofmt")

// grammar gives the forms of each <symbol>. The first is the one that ends soonest.
var grammar = map[string][]string{
	"declaration": {
		"<doc>type <name> <type>", "<doc>type <name> struct {\n<fields>}", "<doc>func <name> <signature> <block>", "<doc>func (in * T) <name> <signature> <block>",
		"<doc>var <name> = <expr>", "<doc>var <name> <type> = <expr>", "<doc>const (\n<typed>)", "<doc>var (\n<untyped>)",
	},
	"name": {"a", "Bb", "Longer", "Größe", "名前", "_", strings.Repeat("n", 38), strings.Repeat("é", 20)},
	"doc":  {"", "", "<comment>", "<comment><comment><comment>", "<comment>\n<doc>"},
	"comment": {
		"// A <words>\n", "//\n", "// <words>\n", "//   <words>\n", "// \t<words>\n", "//\t<words>\n", " // <words>\n", "<comment><comment>",
	},
	"words": {
		"text", "é\u00a0", "- item", "1. item", "# Title", "Old Title", "``q''", "[a]: https://a.example", "[a] and [p.B]", "a\tb ", "+optional", "+build x",
		"Deprecated: no.", "go:generate x", "*/", "{", "}", "\u2028", "", "<words> <words>",
	},
	"fields":    {"<field>\n", "<field>\n<fields>", "<field>\n<fields>", "<doc><field>\n<gap><fields>"},
	"field":     {"<name> <type>", "<name> <type> <tag>", "<name> <type> <tag>", "p . <name> <tag>", "* <name>"},
	"tag":       {"`json:\"a\"`", "`json:\"größe,omitempty\" a:\"\t\"`", "\"json:\\\"`\\\"\""},
	"gap":       {"", "", "\n", "\n\n"},
	"typed":     {"<name> <type> = <expr>\n", "<doc><name> T = <literal>\n<gap><typed>"},
	"untyped":   {"<name> = <expr>\n", "<doc><name> = <literal>\n<gap><untyped>"},
	"type":      {"<name>", "p . <name>", "* <type>", "[] <type>", "map [<type>] <type>", "G [<type>,<type>]", "struct {}", "interface {}", "func <signature>"},
	"signature": {"()", "(<name> <type>) <type>", "(a,b <type>,c ... <type>) (<type>,error)", "(<type>) (n <type>)"},
	"literal":   {"1", "1.5", `"é\t"`, "'c'", "`\t`", `"` + strings.Repeat("s", 36) + `"`},
	"expr": {
		"<name>", "<literal>", "<operand>", "<operand>", "<sign> <expr>", "<expr> <operator> <expr>", "<expr> <operator>\n<expr>", "<composite>", "& <composite>",
		"func <signature> <block>", "func <signature> {return <expr>}",
	},
	"operand":   {"<name>", "(<expr>)", "<operand> . <name>", "<operand> (<list>)", "<operand> ()", "<operand> (a,<operand> ...)", "<operand> [<expr>]", "<operand> . (<type>)", "[] byte (<expr>)"},
	"sign":      {"!", "*", "&", "-"},
	"operator":  {"&&", "||", "==", "<", ">="},
	"list":      {"<expr>", "<expr>", "<expr>,<list>"},
	"composite": {"T <braces>", "[] <type> <braces>", "map [string] T <braces>"},
	"braces":    {"{}", "{<element>}", "{<element>,<element>}", "{\n<elements>}", "{\n<elements>}"},
	"elements":  {"<element>,\n", "<element>,\n<elements>", "<name> : <literal>,\n<elements>", "<doc><element>,\n<gap><elements>"},
	"element":   {"<expr>", "<name> : <expr>", "<literal> : <braces>", "<expr> : <expr>", "<braces>"},
	"block":     {"{\n<statement>\n}", "{\n<gap><statements><gap>}"},
	"statements": {
		"<statement>\n", "<doc><statement>\n<gap><statements>",
	},
	"statement": {
		"return", "return <list>", "<list> = <list>", "<name> := <expr>", "<operand> ++", "<operand> (<list>)", "var <name> <type>", "defer <operand> ()", "continue",
		"if <expr> <block>", "if a := <expr>;<expr> <block> else <block>", "if <expr> <block> else if <expr> <block>",
		"for i := range <expr> <block>", "for range <expr> <block>", "for i := 0;<expr>;i ++ <block>", "switch <expr> {\n<cases>}",
	},
	"cases": {"case <list>:\n", "<gap>case <list>:\n<gap><statements><gap>", "case <list>:\n<statements><cases>"},
}

var symbol = regexp.MustCompile(`<[a-z]+>`)

func derive(r *rand.Rand, text string, depth int) string {
	return symbol.ReplaceAllStringFunc(text, func(s string) string {
		forms := grammar[strings.Trim(s, "<>")]
		if depth <= 0 {
			return derive(r, forms[0], 0)
		}
		return derive(r, forms[r.IntN(len(forms))], depth-1)
	})
}

func TestRandomDeclarationsGetGofmtsLayout(t *testing.T) {
	compared := 0
	for seed := range uint64(*declarations) {
		r := rand.New(rand.NewPCG(seed, 0))
		declaration := derive(r, "<declaration>", 3+r.IntN(7))
		if !isQuick(declaration) {
			continue
		}
		if _, err := format.Source([]byte(clause + declaration + "\n")); err == nil {
			compare(t, declaration)
			compared++
		}
	}
	if compared < *declarations/3 {
		t.Errorf("only %d of %d took the quick path", compared, *declarations)
	}
}
