package load_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"golang.org/x/tools/txtar"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/load"
	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/testkit/loadtest"
)

// chain returns n declarations, each of which refers to the next by its number.
func chain(n int, format, last string) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, format+"\n", i, i+1)
	}
	return text.String() + fmt.Sprintf(last, n)
}

func TestLimits(t *testing.T) {
	for name, c := range map[string]struct{ spec, decls, want string }{
		"labels":           {strings.Repeat("a:", 500_000) + "int", "", "nest deeper than the limit"},
		"brackets":         {"a?: " + strings.Repeat("(", 500_000), "", "nest deeper than the limit"},
		"interpolations":   {"a?: " + strings.Repeat(`"\(`, 100_000), "", "nest deeper than the limit"},
		"terms":            {"a?: int" + strings.Repeat(" & int", 1_000_000), "", "longer than the limit"},
		"signs":            {"a?: " + strings.Repeat("- ", 1_000_000) + "1", "", "longer than the limit"},
		"size":             {"a?: int", strings.Repeat("// padding\n", 1_600_000), "larger than the limit"},
		"doubled string":   {"a?: =~_s0", chain(39, "_s%d: _s%[2]d + _s%[2]d", `_s%d: "ab"`), "larger than the limit"},
		"doubled text":     {"a?: =~_s0", chain(39, `_s%d: "\(_s%[2]d)\(_s%[2]d)"`, `_s%d: "ab"`), "larger than the limit"},
		"doubled list":     {"a: _ | *_l0", chain(39, "_l%d: [_l%[2]d, _l%[2]d]", "_l%d: 1"), "larger than the limit"},
		"squared number":   {"a?: <_n0", chain(39, "_n%d: _n%[2]d * _n%[2]d", "_n%d: 7"), "400 digits"},
		"repeated string":  {`a?: =~("abc" * 999999)`, "", "larger than the limit"},
		"range":            {"a?: or(list.Range(0, 1000000000, 1))", "", "larger than the limit"},
		"range of step 0":  {"a?: or(list.Range(0, 0, 0))", "", "larger than the limit"},
		"exponent":         {"a?: <1e99999", "", "limit"},
		"aliases":          {"a?: #A0", chain(20_000, "#A%d: #A%d", "#A%d: int"), "deeper than the limit"},
		"constants":        {"a?: <_c0", chain(20_000, "_c%d: _c%d", "_c%d: 1"), "longer than the limit"},
		"doubled default":  {"a?: #D0", chain(40, "#D%d: {a: #D%[2]d | *{}, b: #D%[2]d | *{}}", "#D%d: {n: int | *1}"), "larger than the limit"},
		"doubled logic":    {"a?: int & #M0", chain(40, "#M%d: matchN(1, [#M%[2]d, #M%[2]d])", "#M%d: matchN(1, [>1])"), "more than the limit"},
		"depths":           {"a?: #N", "#N: {" + chain(12, "f%d?: #N @depth(32) // %d", "z%d?: int") + "}", "more than the limit"},
		"attribute":        {"a?: _ @example(" + strings.Repeat("1+", 100_000) + "1)", "", "attribute is longer than the limit"},
		"example":          {"a?: _ @example({" + strings.Repeat("a:", 50_000) + "1})", "", "nest deeper than the limit"},
		"condition":        {"a?: bool, b?: int, if a" + strings.Repeat(" || a", 9000) + " {b!: _}", "", "condition is longer than the limit"},
		"pattern":          {`a?: =~"` + strings.Repeat("(a{100}){9}", 300) + `"`, "", "pattern is longer than the limit"},
		"references":       {"a?: #D0", chain(3000, "#D%d: {a?: #D%d}", "#D%d: int"), "nest deeper than the limit"},
		"declarations":     {"a?: #D0", chain(100_000, "#D%d: {a?: #D%d}", "#D%d: int"), "more declarations than the limit"},
		"embeddings":       {"a?: #E0", chain(900, "#E%d: {#E%[2]d, f%[1]d?: int}", "#E%d: {z?: int}"), "limit of 250000 fields"},
		"loops":            {"a?: or([" + strings.Repeat("for _ in _ten ", 9) + "{1}])", "_ten: list.Range(0, 10, 1)", "50000 rounds"},
		"loop bodies":      {"for i in list.Range(0, 9000, 1) {_x: {" + chain(300, "f%d: %d", "z%d: 1") + "}}", "", "nodes of syntax"},
		"loop fields":      {`for i in list.Range(0, 6000, 1) {"f\(i)"?: int}`, "", "more fields than the limit"},
		"doubled items":    {"a?: or(_l0)", chain(39, "_l%d: list.Concat([_l%[2]d, _l%[2]d])", "_l%d: [1]"), "longer than the limit"},
		"instances":        {"a?: #P0", chain(40, "#P%d: {_n: int, a?: #P%[2]d & {_n: 2}, b?: #P%[2]d & {_n: 3}}", "#P%d: {_n: int}"), "more than the limit"},
		"endless instance": {"a?: #P", "#P: {_n: int | *1, a?: #Q & {_n: 2}}, #Q: {_n: int | *1, a?: #P & {_n: 2}}", "limit"},
		"alternatives":     {"a?: <len(_c)", "_c: {" + chain(40, "*{a%d: 1} | {b%d: 1}", "z%d: 1") + "}", "larger than the limit"},
		"replace":          {`a?: =~strings.Replace(_s, "", _s, -1)`, `_s: "a" * 50000`, "larger than the limit"},
		"repeat":           {"a?: or(list.Repeat([1], 999999))", "", "larger than the limit"},
		"fields":           {chain(6000, "f%d?: <%d", "z%d?: int"), "", "more fields than the limit"},
	} {
		t.Run(name, func(t *testing.T) {
			// Thing would search the megabytes for imports.
			frame := loadtest.Thing("SPEC", "DECLS // list.Range strings.Replace")
			_, found := loadtest.Load(t, strings.NewReplacer("SPEC", c.spec, "DECLS", c.decls).Replace(frame))
			if !slices.ContainsFunc(found, func(f diag.Finding) bool {
				return f.Rule == "limit" && f.Pos.File == "api/v1/thing.cue" && strings.Contains(f.Message, c.want)
			}) {
				t.Errorf("want a limit with %q, got %.500v", c.want, fmt.Sprint(found))
			}
		})
	}
}

// A diamond has 2^40 paths, so it loads only if every step shares its work.
func TestDiamondsStayShared(t *testing.T) {
	for _, use := range []string{"#D%[2]d", "#D%[2]d | null", "#D%[2]d & {n?: <9}", "{#D%[2]d, z%[1]d?: int}", "[...#D%[2]d]"} {
		api := loadtest.Spec(t, "d?: #D0", chain(40, "#D%[1]d: {n?: int, a?: "+use+", b?: "+use+"}", "#D%d: {n?: int}"))
		visits := 0
		model.Walk(func(*model.Type) { visits++ }, loadtest.SpecOf(api))
		if visits < 80 || visits > 4000 {
			t.Errorf("%s: the model has %d nodes", use, visits)
		}
	}
}

func TestFilesAsSaved(t *testing.T) {
	clean := txtar.Parse([]byte(loadtest.Thing("// Größe.\n// More.\na?: int @cel(\"\"\"\n\tself > 0 &&\n\tself < 9\n\t\"\"\")"))).Files[0].Data
	wide := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(string(clean))) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	for name, text := range map[string]string{
		"clean": string(clean), "BOM": "\ufeff" + string(clean), "CRLF": strings.ReplaceAll(string(clean), "\n", "\r\n"), "UTF-16": string(wide),
	} {
		api, found := loadText(t, text)
		if len(found) > 0 {
			t.Fatalf("%s: %v", name, found)
		}
		a := loadtest.SpecOf(api).Shape.(*model.Struct).Field("a").Type
		if a.Doc != "Größe.\nMore." || a.Constraints.Rules[0].Expr != "self > 0 &&\nself < 9" || a.Pos.Line != 12 {
			t.Errorf("%s: got %q and %q on line %d", name, a.Doc, a.Constraints.Rules[0].Expr, a.Pos.Line)
		}
	}
	if _, found := loadText(t, strings.ReplaceAll(string(clean), "\n", "\r")); len(found) != 1 || !strings.Contains(found[0].Message, "carriage return") {
		t.Errorf("CR: got %v", found)
	}
	_, found := loadText(t, strings.Replace(string(clean), "ö", "\xf6", 1))
	if want := "thing.cue:10:1: this line is not UTF-8; save the file as UTF-8 [encoding]"; len(found) != 1 || found[0].String() != want {
		t.Errorf("Latin-1: got %v", found)
	}
}

func loadText(t *testing.T, text string) (*model.API, diag.List) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "thing.cue"), []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	api, found, _ := load.Project(dir) // the error is that a fuzzed file is no API
	return api, found
}

var verdictLine = regexp.MustCompile(`(?m)^([?!>+-]|warns|refused) .*$`)

func FuzzLoad(f *testing.F) {
	files, _ := filepath.Glob("testdata/*.txtar")
	for _, file := range files {
		archive, err := txtar.ParseFile(file)
		if err != nil {
			f.Fatal(err)
		}
		for _, file := range txtar.Parse([]byte(project(archive))).Files {
			if strings.HasSuffix(file.Name, ".cue") {
				f.Add(string(file.Data))
			}
		}
	}
	// These have the loops, parameters, checks and unions.
	sections, _ := filepath.Glob("testdata/*/*.txtar")
	for _, file := range sections {
		archive, err := txtar.ParseFile(file)
		if err != nil {
			f.Fatal(err)
		}
		for _, section := range archive.Files {
			decls := verdictLine.ReplaceAllString(string(section.Data), "")
			for _, file := range txtar.Parse([]byte(loadtest.Thing("f!: #S", decls))).Files {
				f.Add(string(file.Data))
			}
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		api, found := loadText(t, text)
		for _, finding := range found {
			if finding.Pos.File == "" || strings.Contains(finding.Message, "%!") && !strings.Contains(text, "%") {
				t.Errorf("malformed finding: %s", finding)
			}
		}
		if api == nil {
			return
		}
		for _, p := range api.Packages {
			for _, d := range p.Defs {
				model.Walk(func(n *model.Type) {
					if _, isStruct := n.Shape.(*model.Struct); n.Shape == nil || isStruct && (n.Def == nil || n.Def.GoName == "") {
						t.Errorf("%s has a type without a shape or a struct without a name", d.Name)
					}
				}, d.Type)
			}
		}
	})
}

// Each of these goes round in circles, or fails at the bottom of a nest whose levels try two ways.
func TestExpansionsEnd(t *testing.T) {
	for _, c := range []struct{ spec, decls string }{
		{"a?: _a.b", "_a: _a.b"},
		{"a?: _a.b", "_a: b: _a.b"},
		{"a?: <_a.b", "_a: b: _a.b + 1"},
		{"a?: _a[0]", "_a: _a[0]"},
		{"a?: or(_l)", "_l: [for x in _l {x}]"},
		{"a?: or(_l)", "_l: list.Concat([_l, _l])"},
		{"a?: or(_l)", "_l: _l & _l"},
		{"for k, _ in _a {(k)?: int}", "_a: {for k, v in _b {(k): v}}, _b: {for k, v in _a {(k): v + nope}, z: nope.x & [1][3], (z): 1}"},
		{"a?: _a & {_n: 1}", "_a: {_n: int, _a & {_n: 2}}"},
		{"a?: #A & #B", "#A: {_n: int, a?: #A}, #B: {_n: 1, a?: #B}"},
		{"a?: _l" + strings.Repeat("[0]", 60), "_l: 1"},
		{"a?: <" + strings.Repeat("len(", 60) + "1" + strings.Repeat(")", 60), ""},
		{"a?: or(" + strings.Repeat("[for x in ", 40) + "1" + strings.Repeat(" {x}]", 40) + ")", ""},
	} {
		t.Run(fmt.Sprintf("%.20s", c.spec), func(t *testing.T) {
			_, found := loadtest.Load(t, loadtest.Thing(c.spec, c.decls))
			if !found.Failed() || found[0].Pos.File != "api/v1/thing.cue" {
				t.Errorf("with %s: got %.300v", c.decls, fmt.Sprint(found))
			}
		})
	}
}
