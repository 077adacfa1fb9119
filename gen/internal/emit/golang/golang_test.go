package golang_test

import (
	"encoding/json"
	"fmt"
	"go/format"
	"maps"
	"path/filepath"
	"strings"
	"testing"

	"apigen.dev/apigen/gen/internal/emit/crd"
	"apigen.dev/apigen/gen/internal/emit/golang"
	"apigen.dev/apigen/gen/internal/fileset"
	"apigen.dev/apigen/gen/internal/kube/admit"
	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/testkit/converttest"
	"apigen.dev/apigen/gen/internal/testkit/gotest"
	"apigen.dev/apigen/gen/internal/testkit/gotest/probe"
	"apigen.dev/apigen/gen/internal/testkit/loadtest"
)

const apiVersion = "demo.example.com/v1"

// A testCase is a file in testdata: a project with the kind Thing, and these sections.
//
//	objects  a JSON object on each line, after "ok" or "bad". With "fast", it is ok and Validate
//	         allocates nothing. It gets an apiVersion, a kind and a name unless it has them.
//	use      a Go file without its package clause, whose init must not panic. OUT is the Go output.
//
// Every object, and hundreds of edits of it, must get the API server's verdict on creation and as
// an update from and to the original. Go must be able to write back each that the server stores.
type testCase struct {
	name      string
	oracle    gotest.Oracle
	questions []probe.Question
	// verdicts are those of the first questions.
	verdicts []string
}

func TestGeneratedCode(t *testing.T) {
	module := gotest.New(t)
	files, _ := filepath.Glob("testdata/*.txtar")
	var cases []*testCase
	var questions []probe.Question
	for _, file := range files {
		c := readCase(t, module, file)
		cases, questions = append(cases, c), append(questions, c.questions...)
	}
	module.Go("vet", "./...")
	answers := module.Ask(questions)
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) { c.check(t, answers[:len(c.questions)]) })
		answers = answers[len(c.questions):]
	}
	t.Logf("%d questions", len(questions))
}

func readCase(t *testing.T, module *gotest.Module, file string) *testCase {
	t.Helper()
	c := &testCase{name: strings.TrimSuffix(filepath.Base(file), ".txtar")}
	api, sections := gotest.ReadCase(t, file)
	api.Settings.Go.Getters, api.Settings.Go.Equal, api.Settings.Go.Validate, api.Settings.Go.Parsers = true, true, true, true
	api.Settings.Go.Markers = true
	rules := gotest.Rules(t, api)
	c.oracle.Kind = api.Resources[0].Storage().Def.Type
	var err error
	if c.oracle.Server, err = admit.New(crd.Unchecked(api.Resources[0], rules), "v1", api.Settings.Kubernetes); err != nil {
		t.Fatal(err)
	}
	module.Add(c.name, api, rules)
	if use := sections["use"]; use != "" {
		use = strings.ReplaceAll(use, "OUT/scalar", gotest.ImportPath+"/scalar")
		module.Write("ask/"+c.name+"_use.go", []byte("package main\n"+strings.ReplaceAll(use, "OUT", gotest.ImportPath+"/"+c.name)))
	}
	c.ask(sections["objects"])
	return c
}

func (c *testCase) ask(lines string) {
	key := probe.Key(c.name, apiVersion, "Thing")
	var edited []probe.Question
	for line := range strings.Lines(lines) {
		verdict, text, _ := strings.Cut(line, " ")
		body := model.Value(text).Unstructured().(admit.Object)
		original := thing(body)
		c.verdicts = append(c.verdicts, verdict)
		q := c.oracle.Question(key, original, nil)
		q.CountAllocations = verdict == "fast"
		c.questions = append(c.questions, q)
		for _, edit := range gotest.Edits(body) {
			if body, ok := edit.(admit.Object); ok {
				edited = append(edited, c.oracle.Question(key, thing(body), nil), probe.Question{Key: key, Object: thing(body), Old: original})
			}
		}
	}
	c.questions = append(c.questions, edited...)
}

func thing(body admit.Object) json.RawMessage {
	object := admit.Object{"apiVersion": apiVersion, "kind": "Thing", "metadata": admit.Object{"name": "a"}}
	maps.Copy(object, body)
	return json.RawMessage(model.ValueOf(object))
}

func (c *testCase) check(t *testing.T, answers []probe.Answer) {
	for i, verdict := range c.verdicts {
		a := answers[i]
		if (verdict == "bad") != (a.Parse != nil) || verdict == "fast" && (a.Allocations > 0 || a.Validate != nil) {
			t.Errorf("%s is not %s: %v, %v, %v allocations", c.questions[i].Object, verdict, a.Parse, a.Validate, a.Allocations)
		}
	}
	failures := 0
	for i, q := range c.questions {
		for _, problem := range c.oracle.Compare(q, answers[i]).Problems {
			t.Errorf("%s after %s:\n%s", q.Object, q.Old, problem)
			if failures++; failures == 3 {
				return
			}
		}
	}
}

func emit(t *testing.T, api *model.API) map[string]string {
	t.Helper()
	files, findings := golang.Emit(api, gotest.Rules(t, api))
	if len(findings) > 0 {
		t.Fatal(findings)
	}
	texts := map[string]string{}
	for _, file := range files {
		texts[file.Path] = string(file.Data)
	}
	return texts
}

func TestFiles(t *testing.T) {
	api := loadtest.Spec(t, `
		// Runs often.
		//go:generate false
		// +build never
		every!: api.#GoDuration @deprecated("use at.")
		size?: int32 @cel("self != 3", serverOnly=true)
	`)
	api.Settings.Header = "Copyright Us\n\nAll */ rights"
	api.Settings.Go.Module, api.Settings.Go.ImportPath = "example.com/apis", "example.com/apis"
	files := emit(t, api)
	for name, text := range files {
		if !strings.HasPrefix(text, "// Copyright Us\n//\n// All */ rights\n\n// "+fileset.Mark+"\n\n") {
			t.Errorf("%s starts with %.100q", name, text)
		}
		if strings.Contains(text, "apigen.dev") || strings.Contains(text, "//go:") || strings.HasSuffix(name, "_test.go") {
			t.Errorf("%s has what it should not:\n%s", name, text)
		}
		if formatted, _ := format.Source([]byte(text)); name != "go.mod" && string(formatted) != text {
			t.Errorf("%s is not formatted", name)
		}
	}
	for name, want := range map[string]string{
		"go.mod":                "module example.com/apis\n",
		"demo/v1/types.go":      "\t//\n\t// Deprecated: use at.\n\tEvery scalar.GoDuration `json:\"every\"`\n",
		"demo/v1/validation.go": "// Only the server checks these rules:\n//   - self != 3\n",
		"scalar/scalar.go":      `"example.com/apis/internal/pattern"`,
	} {
		if !strings.Contains(files[name], want) {
			t.Errorf("%s lacks %q:\n%s", name, want, files[name])
		}
	}
	if !maps.Equal(files, emit(t, api)) {
		t.Error("a second run differs")
	}
}

func TestOnlyNeededPackagesAreCopied(t *testing.T) {
	for name := range emit(t, loadtest.Spec(t, `name!: string`)) {
		if strings.HasPrefix(name, "scalar/") || strings.HasPrefix(name, "internal/cel/") {
			t.Errorf("%s is not needed", name)
		}
	}
}

func TestOnlyNeededHelpersAreCopied(t *testing.T) {
	var copied strings.Builder
	for name, text := range emit(t, loadtest.Spec(t, `every!: api.#GoDuration @range(min="1s", max="1h")`)) {
		if !strings.HasPrefix(name, "demo/") {
			copied.WriteString(text)
		}
	}
	lines := strings.Count(copied.String(), "\n")
	t.Logf("%d lines are copied", lines)
	if lines > 2400 || strings.Contains(copied.String(), "IsCardNumber") {
		t.Errorf("too much is copied:\n%s", &copied)
	}
}

// The last release had no Extract functions, so authors have written their own.
func TestPackagesBesideTheTypesGiveWay(t *testing.T) {
	settings := `go: applyConfigurations: true, conversion: webhook: url: "https://127.0.0.1/convert"`
	files := emit(t, loadtest.API(t, converttest.Project(settings, "a?: int32", `a?: api.#GoDuration @was(a, unit="s")`)+`
-- out/go/demo/v1/apply/own.go --
package apply
var managed, shapeOfThing int
func ExtractThing() {}
-- out/go/demo/conversion/own.go --
package conversion
var time, runtime int
`))
	for name, taken := range map[string][]string{
		"demo/v1/apply/apply.go":        {"func ExtractThing(", "var shapeOfThing ", " managed."},
		"demo/conversion/fields.go":     {"(time."},
		"demo/conversion/conversion.go": {"...runtime."},
	} {
		for _, text := range taken {
			if files[name] == "" || strings.Contains(files[name], text) {
				t.Errorf("%s is missing, or has %q:\n%s", name, text, files[name])
			}
		}
	}
	if !strings.Contains(files["demo/v2/apply/apply.go"], "func ExtractThing(") {
		t.Error("v2 has lost a function that only v1 has by hand")
	}
}

func TestKeysOfTheVocabularyAreNamedInWords(t *testing.T) {
	rules := emit(t, loadtest.Spec(t, `hosts?: {[api.#IP]: bool} & struct.MaxFields(2)`))["demo/v1/rules.go"]
	if !strings.Contains(rules, "each key must be an IP address") {
		t.Error(rules)
	}
}

// BenchmarkEmit prints 1,000 documented structs of five fields each.
func BenchmarkEmit(b *testing.B) {
	var fields, decls strings.Builder
	for i := range 1000 {
		fmt.Fprintf(&fields, "part%d?: #Part%[1]d\n", i)
		fmt.Fprintf(&decls, `
			// Part%d is one of many parts, each with a comment that is about as long as a real one.
			#Part%[1]d: {
				// The name by which other objects refer to this part, and which must be unique.
				name!: =~"^[a-z]+$" & strings.MaxRunes(63)
				// How many there are.
				size: int32 & >0 | *1
				mode?: "A" | "B"
				hosts?: [...string & !=""]
				labels?: [string]: string
			}`, i)
	}
	api := loadtest.Spec(b, fields.String(), decls.String())
	for b.Loop() {
		golang.Emit(api, nil)
	}
}
