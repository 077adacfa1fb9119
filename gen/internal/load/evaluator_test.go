package load_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/cuecontext"

	"apigen.dev/apigen/gen/internal/emit/crd"
	"apigen.dev/apigen/gen/internal/kube/admit"
	"apigen.dev/apigen/gen/internal/kube/rule"
	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/testkit/loadtest"
)

// A sample is a CUE type with values at and around its limits.
type sample struct {
	expr   string
	values []string
}

var (
	numbers = strings.Fields(`-129 -1 0 1 2 3 4 6 10 11 255 256 2147483648 1.5 "1" true`)
	texts   = strings.Fields(`"" "a" "ab" "abc" "b" "Allow" "日本" "a-b" "7" 7 []`)
	objects = strings.Fields(`{} {"a":1} {"a":0} {"b":"x"} {"a":1,"b":"x"} {"a":5,"b":""} {"c":true} {"a":1,"c":false} {"a":3,"b":"x","c":true} {"a":"x"} {"z":1}`)

	// Any two of one family can be joined by &, unless they contradict each other.
	families = [][]sample{
		samples(numbers, "int", "int & >0", "int & <=10", "int32", "uint8", "int & !=3", "int & math.MultipleOf(2)", "(1 | 2 | 4)", "int & (<0 | >3)", "#Count", "int & matchN(1, [>1, <4])"),
		samples(numbers, "number", "number & >1.5", "number & <6"),
		samples(texts, "string", `!=""`, `=~"^a"`, `!~"b"`, "strings.MinRunes(2)", "strings.MaxRunes(2)", `("a" | "ab" | "Allow")`, `("" | =~"^[a-z]+$")`, `strings.HasSuffix("b")`, "#Name", `!="a"`, `string & matchN(0, [=~"-"])`),
		samples(append(texts, "1", "0"), "(int32 | string)", `(int32 & >0 | =~"^a")`),
		samples(objects, "#Base", "#Base & {a!: >0}", `#Base & {b?: !=""}`, "#Base & matchN(1, [{a!: _, ...}, {b!: _, ...}])", "#Base & struct.MaxFields(1)", "#Twice"),
		samples(objects, "{#Base, c?: bool}"), samples(objects, "{a?: int, ...}"), samples(objects, "({a!: int} | {b!: string})"),
		samples(objects, "({a!: int, c?: bool} | {b!: string, c!: true})"), samples(objects, `{[=~"^[ab]$"]: int} & struct.MaxFields(4)`),
		samples(objects, `{a?: int, c!: bool, if c {a!: >2, b?: string}}`), samples(objects, `{a?: int, b?: string, if a != _|_ {b!: _}}`),
	}
)

const shared = `
#Count: int & >=0 & <=_most
_most: 2 * 3
#Name: string & =~"^[a-z]"
#Base: {a?: int, b?: string}
#Twice: #Base
#Twice: {a?: <4}
`

func samples(values []string, exprs ...string) (out []sample) {
	for _, expr := range exprs {
		out = append(out, sample{expr, values})
	}
	return out
}

func randomSample(r *rand.Rand, depth int) sample {
	family := families[r.IntN(len(families))]
	if r.IntN(2) == 0 {
		family = families[r.IntN(5)]
	}
	s := family[r.IntN(len(family))]
	if other := family[r.IntN(len(family))]; len(family) > 1 && r.IntN(2) == 0 {
		s.expr += " & " + other.expr
	}
	if depth == 0 {
		return s
	}
	s = randomSample(r, depth-1)
	wrap := func(expr string, forms ...string) sample {
		out := sample{expr: fmt.Sprintf(expr, s.expr)}
		for _, v := range s.values {
			out.values = append(out.values, strings.NewReplacer("V", v, "W", s.values[r.IntN(len(s.values))]).Replace(forms[r.IntN(len(forms))]))
		}
		return out
	}
	switch r.IntN(3) {
	case 0:
		// Beside a list validator, CUE v0.17 forgets that the structs in the list are closed.
		if strings.ContainsAny(s.expr, "{#") {
			return wrap("[...(%s)]", "[V]", "[V,W]", "[]")
		}
		return wrap("[...(%s)] & list.MaxItems(2)", "[V]", "[V]", "[V,W]", "[]", "[V,V,V]")
	case 1:
		return wrap("{[string]: %s} & struct.MaxFields(2)", `{"k":V}`, `{"k":V}`, `{"k":V,"l":W}`)
	}
	return wrap("{in!: %s}", `{"in":V}`, `{"in":V}`, `{"in":V}`, `{}`, `{"in":V,"out":1}`)
}

// TestAgreesWithCUE holds the API server's verdict under the generated CRD against that of CUE's own
// evaluator on the source.
func TestAgreesWithCUE(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	verdicts := map[bool]int{}
	for range 250 {
		s := randomSample(r, r.IntN(3))
		api, found := loadtest.Load(t, loadtest.Thing("f!: "+s.expr, shared))
		cueAdmits := evaluator(t, s.expr)
		var serverAdmits func(string) bool
		if !found.Failed() {
			serverAdmits = server(t, api)
		} else if found[0].Rule != "conflict" {
			t.Fatalf("%s: %v", s.expr, found)
		}
		for _, v := range s.values {
			want := cueAdmits(v)
			verdicts[want]++
			if got := serverAdmits != nil && serverAdmits(v); got != want {
				t.Errorf("%s on %s: CUE admits it: %t; the server: %t %v", s.expr, v, want, got, found)
			}
		}
	}
	if verdicts[true] < 500 || verdicts[false] < 500 {
		t.Errorf("the samples are one-sided: %v", verdicts)
	}
}

func evaluator(t *testing.T, expr string) func(string) bool {
	ctx := cuecontext.New()
	schema := ctx.CompileString(shared+"#Spec: {f!: "+expr+"}", cue.InferBuiltins(true)).LookupPath(cue.ParsePath("#Spec"))
	if !schema.Exists() {
		t.Fatalf("%s: %v", expr, schema.Err())
	}
	return func(v string) bool {
		return schema.Unify(ctx.CompileString(`{f: `+v+`}`)).Validate(cue.Concrete(true)) == nil
	}
}

func server(t *testing.T, api *model.API) func(string) bool {
	rules, found := rule.Compile(api)
	if found.Failed() {
		t.Fatal(found)
	}
	kind, err := admit.New(crd.Unchecked(api.Resources[0], rules), "v1", api.Settings.Kubernetes)
	if err != nil {
		t.Fatal(err)
	}
	return func(v string) bool {
		object := model.Value(`{"apiVersion":"demo.example.com/v1","kind":"Thing","metadata":{"name":"a"},"spec":{"f":` + v + `}}`)
		_, errs := kind.Create(object.Unstructured().(map[string]any))
		return len(errs) == 0
	}
}
