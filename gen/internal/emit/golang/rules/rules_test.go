package rules_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"apigen.dev/apigen/gen/internal/emit/crd"
	"apigen.dev/apigen/gen/internal/emit/golang"
	"apigen.dev/apigen/gen/internal/kube/admit"
	"apigen.dev/apigen/gen/internal/kube/rule"
	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/testkit/gotest"
	"apigen.dev/apigen/gen/internal/testkit/gotest/probe"
	"apigen.dev/apigen/gen/internal/testkit/loadtest"
)

// A suite is a file in testdata. Its sections are "fields" and "decls" in CUE, "rules" on the spec
// with one a line, and "values" with a line of JSON values for each field. "cheap" has a valid spec
// on which Validate must not allocate.
type suite struct {
	name     string
	sections map[string]string
	server   *admit.Server
}

func (s *suite) lines(section string) []string {
	return slices.DeleteFunc(strings.Split(s.sections[section], "\n"), func(line string) bool { return line == "" })
}

func readSuite(t *testing.T, path string) *suite {
	t.Helper()
	archive, err := txtar.ParseFile(path)
	if err != nil {
		t.Fatal(err)
	}
	s := &suite{name: strings.TrimSuffix(filepath.Base(path), ".txtar"), sections: map[string]string{}}
	for _, f := range archive.Files {
		s.sections[f.Name] = string(f.Data)
	}
	return s
}

func compile(t *testing.T, fields, decls string) (*model.API, *rule.Set) {
	t.Helper()
	api := loadtest.API(t, loadtest.Thing(fields, decls)+"-- apigen.cue --\nkubernetes: \"1.37\"\n")
	set, findings := rule.Compile(api)
	if findings.Failed() {
		t.Fatal(findings)
	}
	return api, set
}

func (s *suite) generate(t *testing.T, module *gotest.Module) {
	t.Helper()
	fields := s.sections["fields"]
	for _, expr := range s.lines("rules") {
		fields += "@cel(" + strconv.Quote(expr) + ")\n"
	}
	api, set := compile(t, fields, s.sections["decls"])
	var err error
	if s.server, err = admit.New(crd.Unchecked(api.Resources[0], set), "v1", api.Settings.Kubernetes); err != nil {
		t.Fatal(err)
	}
	module.Add(s.name, api, set)
}

func thing(spec string) json.RawMessage {
	return json.RawMessage(`{"apiVersion":"demo.example.com/v1","kind":"Thing","metadata":{"name":"a","namespace":"n"},"spec":` + spec + `}`)
}

// questions combines the values at random. Every other question is an update that keeps some fields.
func (s *suite) questions() []probe.Question {
	const count = 200
	random := rand.New(rand.NewPCG(1, 2))
	draw := func(spec map[string]model.Value, oneIn int) json.RawMessage {
		for _, line := range s.lines("values") {
			name, list, _ := strings.Cut(line, " ")
			values, _ := model.Value("[" + list + "]").List()
			if random.IntN(oneIn) > 0 {
				continue
			}
			if spec[name] = values[random.IntN(len(values))]; random.IntN(8) == 0 {
				delete(spec, name)
			}
		}
		return thing(string(model.ValueOf(spec)))
	}
	key := probe.Key(s.name, "demo.example.com/v1", "Thing")
	var questions []probe.Question
	for i := range count {
		spec := map[string]model.Value{}
		q := probe.Question{Key: key, Object: draw(spec, 1)}
		if i%2 == 1 {
			q.Old = draw(spec, 2)
		}
		questions = append(questions, q)
	}
	for _, spec := range s.lines("cheap") {
		questions = append(questions, probe.Question{Key: key, Object: thing(spec), CountAllocations: true})
	}
	return questions
}

var faultMessage = regexp.MustCompile(`(?s)^.*(evaluating rule|for rule): `)

// outcomes keeps all of an error but the wording of a fault.
func outcomes(errs []probe.Error) map[string]bool {
	set := map[string]bool{}
	for _, err := range errs {
		message, _, _ := strings.Cut(strings.Replace(err.Message, err.Field+" in body ", "", 1), "should match")
		set[err.Field+": "+faultMessage.ReplaceAllString(message, "no result: ")] = true
	}
	return set
}

func objectOf(data json.RawMessage) admit.Object {
	object, _ := model.Value(data).Unstructured().(admit.Object)
	return object
}

// judge reports each error that only one side has, once, and each rule that never had a result.
func (s *suite) judge(t *testing.T, questions []probe.Question, answers []probe.Answer) {
	reported, faults := map[string]bool{}, map[string]int{}
	for i, a := range answers {
		if a.Fault != "" || a.Decode != "" {
			t.Fatalf("%s: %s%s", questions[i].Object, a.Fault, a.Decode)
		}
		if questions[i].CountAllocations && (a.Allocations > 0 || a.Validate != nil) {
			t.Errorf("%s: %v allocations and %v, want none", a.Plain, a.Allocations, a.Validate)
		}
		_, errs := s.server.Update(objectOf(a.Plain), objectOf(a.PlainOld))
		want, got := outcomes(probe.Errors(errs)), outcomes(a.Validate)
		both := maps.Clone(want)
		maps.Copy(both, got)
		for outcome := range both {
			faults[outcome]++
			if want[outcome] != got[outcome] && !reported[outcome] {
				reported[outcome] = true
				t.Errorf("%s\nserver %v, Go %v\nnew %s\nold %s", outcome, want[outcome], got[outcome], specOf(a.Plain), specOf(a.PlainOld))
			}
		}
	}
	for _, expr := range s.lines("rules") {
		if faults["spec: no result: "+expr] == len(answers) {
			t.Errorf("the values never give this rule a result: %s", expr)
		}
	}
}

func specOf(data json.RawMessage) model.Value { return model.ValueOf(objectOf(data)["spec"]) }

func TestGoAgreesWithServer(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.txtar")
	module := gotest.New(t)
	var suites []*suite
	var questions []probe.Question
	for _, path := range paths {
		s := readSuite(t, path)
		s.generate(t, module)
		suites, questions = append(suites, s), append(questions, s.questions()...)
	}
	answers := module.Ask(questions)
	module.Go("vet", "./...")
	for _, s := range suites {
		own := s.questions()
		t.Run(s.name, func(t *testing.T) { s.judge(t, own, answers[:len(own)]) })
		answers = answers[len(own):]
	}
}

func emit(t *testing.T, fields string) (source, findings string) {
	t.Helper()
	api, set := compile(t, fields, "")
	api.Settings.Go.ImportPath = "example.com/out"
	files, found := golang.Emit(api, set)
	for _, f := range files {
		if strings.HasPrefix(f.Path, "demo/") {
			source += string(f.Data)
		}
	}
	return source, fmt.Sprint(found)
}

func TestReadsLikeGo(t *testing.T) {
	const fields = "a?: int32\nb?: int32\nmode!: \"x\" | \"y\"\nnames?: [...string]\nevery?: api.#PromDuration\n"
	for expr, want := range map[string]string{
		"!has(self.a) || self.a > 0":                          "if in.A != nil && *in.A <= 0 {",
		"self.a > 0 || has(self.b)":                           `return in.B != nil || *cel.Need(in.A, "a") > 0`,
		"self.mode in ['x', 'y'] ? has(self.a) : true":        `if (in.Mode == "x" || in.Mode == "y") && in.A == nil {`,
		"(has(self.a)?1:0) + (has(self.b)?1:0) == 1":          "if cel.If[int64](in.A != nil, 1, 0)+cel.If[int64](in.B != nil, 1, 0) != 1 {",
		"!has(self.names) || self.names.all(n, n != '')":      "if in.Names != nil && !cel.All(in.Names, func(n string) bool {",
		"duration(self.every) < duration('90s')":              "< 90*time.Second",
		"!has(self.a) || !has(self.b) || self.a + self.b < 9": "int64(*in.A)+int64(*in.B) >= 9",
	} {
		if source, _ := emit(t, fields+"@cel("+strconv.Quote(expr)+")"); !strings.Contains(source, want) {
			_, function, _ := strings.Cut(source, "func rulesThingSpec")
			t.Errorf("%s: want %s in\n%.600s", expr, want, function)
		}
	}
}

func TestUnsupportedOffersServerOnly(t *testing.T) {
	for expr, want := range map[string]string{
		"{?'a': optional.of(self)}.size() == 1": "optional entry",
		"'%e'.format([1.0]) == self":            "%e",
		"self.format([1]) == ''":                "not a literal",
	} {
		_, findings := emit(t, "s?: string @cel("+strconv.Quote(expr)+")")
		for _, word := range []string{"thing.cue:10:", want, "serverOnly=true", "cel-unsupported"} {
			if !strings.Contains(findings, word) {
				t.Errorf("%s: want %q in %s", expr, word, findings)
			}
		}
		if source, findings := emit(t, "s?: string @cel("+strconv.Quote(expr)+", serverOnly=true)"); findings != "[]" || strings.Contains(source, "func rules") {
			t.Errorf("%s: with serverOnly, got %s and\n%s", expr, findings, source)
		}
	}
}
