package rule_test

import (
	"fmt"
	"strings"
	"testing"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/emit/crd"
	"apigen.dev/apigen/gen/internal/kube/admit"
	"apigen.dev/apigen/gen/internal/kube/rule"
	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/testkit/loadtest"
)

func compile(t *testing.T, cluster, fields string) (*model.API, *rule.Set, diag.List) {
	t.Helper()
	api := loadtest.API(t, loadtest.Thing(fields)+fmt.Sprintf("-- apigen.cue --\nkubernetes: %q\n", cluster))
	set, findings := rule.Compile(api)
	return api, set, findings
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct{ cluster, fields, id, want string }{
		{"1.32", `replicas?: int32, @cel("self.replica > 0")`, "cel-field", `did you mean "replicas"?`},
		{"1.32", `"a-b"?: int32, @cel("self.a-b > 0")`, "cel-field", "a__dash__b"},
		{"1.32", `a?: int32, @cel("a > 0")`, "cel-compile", "write self.a"},
		{"1.32", `a?: int32 @cel("self >")`, "cel-compile", "Syntax error"},
		{"1.32", `a?: string @cel("self.startswith('a')")`, "cel-compile", `did you mean "startsWith"?`},
		{"1.32", `a?: int32 @cel("self == 1.0")`, "cel-compile", "double()"},
		{"1.32", `a?: {x?: int32}, b?: {x?: int32}, @cel("self.a == self.b")`, "cel-compile", "dyn(a) == b"},
		{"1.32", `a?: string @cel("duration(self) > duration('1d')")`, "cel-compile", "'24h'"},
		{"1.32", `a?: int32 @cel("self + 1")`, "cel-type", "must give a bool, but gives int"},
		{"1.32", `a?: int32 @cel("self > 1", messageExpression="self")`, "cel-type", "must give a string"},
		{"1.32", `a?: _ @cel("self == 1")`, "cel-untyped", "give the value a type"},
		{"1.32", `a?: _, @cel("has(self.a)")`, "cel-untyped", `"a"`},
		{"1.32", `a?: {[=~"^a"]: _}`, "cel-untyped", "keys"},
		{"1.33", `a?: api.#SemVer @cel("semver(self).major() < 3")`, "cel-version", "semver() needs Kubernetes 1.34"},
		{"1.30", `a?: string @cel("isIP(self)")`, "cel-version", "isIP() needs Kubernetes 1.31"},
		{"1.32", `a?: [...int32] @cel("self.first().hasValue()")`, "cel-version", "first() needs Kubernetes 1.33"},
		{"1.29", `a?: int32, @cel("optional.unwrap([self.?a]) != []")`, "cel-version", "optional.unwrap() needs Kubernetes 1.33"},
		{"1.29", `a?: string @cel("self.find('(') == ''")`, "cel-compile", "missing closing )"},
		{"1.32", `a?: int32 @cel("self > int('x')")`, "cel-compile", "conversion"},
		{"1.32", `a?: int32 @cel("self > 0", message="a\rb")`, "cel-option", "several lines"},
		{"1.29", `a?: string @cel("` + strings.Repeat("string(", 30) + "self" + strings.Repeat(".indexOf('a'))", 30) + ` != ''")`, "limit", "split it"},
		{"1.32", `a?: [...int32] @cel("self.all(i, v, v > i)")`, "cel-version", "needs Kubernetes 1.33"},
		{"1.31", `namespace?: string, @cel("has(self.namespace)")`, "cel-version", "write __namespace__"},
		{"1.29", `a?: int32 @cel("oldSelf.hasValue()", optionalOldSelf=true)`, "cel-version", "1.30"},
		{"1.33", `a?: api.#SemVer, b?: api.#SemVer & >=a`, "cel-version", "1.34"},
		{"1.32", `a?: int32 @cel("self > 0", optionalOldSelf=true)`, "cel-option", "does not read oldSelf"},
		{"1.32", `a?: int32 @cel("self > 0\n&& true")`, "cel-option", "message="},
		{"1.32", `a?: int32, @cel("true", fieldPath=".b")`, "cel-option", `fieldPath ".b"`},
		{"1.32", `a!: api.#GoDuration, @cel("self.a < '1h'")`, "cel-string-order", "duration(a)"},
		{"1.32", `a!: [...api.#PromDuration] @cel("self.isSorted()")`, "cel-string-order", "duration(a)"},
		{"1.32", `a!: [...api.#SemVer] @cel("self.filter(v, v != '').all(v, v >= '1.0.0')")`, "cel-string-order", "semver(a)"},
		{"1.32", `a?: api.#PromDuration @cel("duration(oldSelf.value()) > duration('1s')", optionalOldSelf=true)`, "cel-duration", "the field itself"},
		{"1.32", `a?: [...{id?: string @immutable()}]`, "uncorrelatable", "@listType(map"},
		{"1.32", `a?: [...{id?: string @cel("self == oldSelf")}]`, "uncorrelatable", "@listType(map"},
		{"1.32", `"a b"?: string @immutable()`, "cel-field", `cannot name the field "a b"`},
		{"1.32", `a?: int @cel("[self]` + strings.Repeat(".map(x, {x: x})", 40) + `.size() > 0")`, "limit", "limit of 8"},
		{"1.32", `a?: bytes @immutable()`, "immutable-bytes", "as a string"},
		{"1.32", `on!: bool, a?: float64, if on {a?: math.MultipleOf(0.5)}`, "cel-untranslatable", "multiple"},
	} {
		_, _, findings := compile(t, c.cluster, c.fields)
		if len(findings) != 1 || findings[0].Rule != c.id || findings[0].Pos.Line != 10 || !strings.Contains(findings[0].Message, c.want) {
			t.Errorf("%s\ngot  %v\nwant %s [%s]", c.fields, findings, c.want, c.id)
		}
	}
}

func TestDerivedRuleReadsPlainly(t *testing.T) {
	api, set, _ := compile(t, "1.32", `mode!: "A" | "B", if mode == "A" {x?: int}`)
	const want = "has(self.mode) && self.mode == 'A' || !has(self.x)"
	if rules := set.For(loadtest.SpecOf(api)); len(rules) != 1 || rules[0].Expr != want {
		t.Errorf("got %v, want %s", set.Validations(loadtest.SpecOf(api)), want)
	}
}

func TestAuthorsTextReachesTheCRD(t *testing.T) {
	const spaced = "self.namespace  !=\t'é' // why"
	api, set, findings := compile(t, "1.32", fmt.Sprintf(`
		namespace?: string
		every?: api.#PromDuration
		wait?: api.#GoDuration
		@cel(%q)
		@cel("'é)' != 'duration(' && duration(self.wait) <= duration (self.every)")
		high?: int32 & >=low
		low: int32 | *0
		@cel("true")`, spaced))
	rules := set.For(loadtest.SpecOf(api))
	if findings != nil || len(rules) != 4 {
		t.Fatal(findings, rules)
	}
	if got := rules[0].CRD; got.Rule != spaced || got.Message != "" {
		t.Errorf("got %+v", got)
	}
	got := rules[1].CRD
	if !strings.HasPrefix(got.Rule, "'é)' != 'duration(' && duration(self.wait) <= (self.every.matches(") || got.Message != "failed rule: "+rules[1].Expr {
		t.Errorf("got %+v", got)
	}
	if rules[2].Origin != rule.FromComparison {
		t.Errorf("the third rule comes from %s, want source order", rules[2].Origin)
	}
}

// Each case is a spec, perhaps "after" an old one, and the server's errors under the oldest cluster.
func TestDerivedRules(t *testing.T) {
	for fields, cases := range map[string]map[string]string{
		`a?: api.#PromDuration @range(min="90s", max="30d")`: {
			`{"a":"1m30s"}`: ``, `{"a":"4w2d"}`: ``,
			`{"a":"1m29s999ms"}`: `spec.a: Invalid value: "1m29s999ms": must be between 90s and 30d`,
			`{"a":"30d1ms"}`:     `spec.a: Invalid value: "30d1ms": must be between 90s and 30d`,
		},
		`a?: api.#Quantity @range(min="1k")`: {
			`{"a":1000}`: ``, `{"a":"1Ki"}`: ``, `{"a":999}`: `spec.a: Invalid value: 999: must be at least 1k`,
		},
		`a?: api.#SemVerTag @range("^1.2.0")`: {
			`{"a":"v1.10.0"}`: ``, `{"a":"v2.0.0"}`: `spec.a: Invalid value: "v2.0.0": must be a version in the range ^1.2.0`,
		},
		`n?: int32, a?: string, b?: string, if n != _|_ if n > 2 {a?: _|_, b?: "x" | "y"}`: {
			`{"a":"","b":""}`: ``, `{"n":2,"a":""}`: ``, `{"n":3,"b":"x"}`: ``,
			`{"n":3,"a":""}`: `spec.a: Forbidden: a must not be set when n is set and n > 2`,
			`{"n":3,"b":""}`: `spec.b: Invalid value: b must be "x" or "y" when n is set and n > 2`,
		},
		`size?: int32, if size != _|_ {extra?: string}`: {
			`{"size":1,"extra":""}`: ``, `{"extra":""}`: `spec.extra: Forbidden: extra must not be set when size is not set`,
		},
		`on!: bool, a?: strings.MaxRunes(9), if on {a?: =~"^[^\r\n]*$"}`: {
			`{"on":true,"a":"rn"}`: ``, `{"on":true,"a":"\r"}`: `spec.a: Invalid value: a must match ^[^\r\n]*$ when on`,
		},
		`on!: bool, a?: int32, b?: int32, if on {matchN(1, [{a!: _}, {b!: _}])}`: {
			`{"on":false}`: ``, `{"on":true,"a":1}`: ``,
			`{"on":true}`: `spec: Invalid value: must meet exactly one of these: a is required; b is required when on`,
		},
		`a?: int64 & <=9007199254740993`: {
			`{"a":9007199254740993}`: ``,
			`{"a":9007199254740994}`: `spec.a: Invalid value: 9007199254740994: must be at most 9007199254740993`,
		},
		`a?: int64 & <=1000000000000000000`: {
			`{"a":1000000000000000000}`: ``,
			`{"a":1000000000000000001}`: `spec.a: Invalid value: 1000000000000000001: spec.a in body should be less than or equal to 1000000000000000000`,
		},
		`low?: float64, "hi.gh"?: int32 & >low`: {
			`{"hi.gh":1}`: ``, `{"low":0.5,"hi.gh":1}`: ``,
			`{"low":1,"hi.gh":1}`: `spec.hi.gh: Invalid value: hi.gh must be greater than low`,
		},
		`every!: api.#PromDuration, wait?: api.#GoDuration & <=every`: {
			`{"every":"1d","wait":"24h"}`: ``,
			`{"every":"9s","wait":"10s"}`: `spec.wait: Invalid value: wait must be at most every`,
		},
		`from?: api.#Time, to?: api.#Time & >from`: {
			`{"from":"2024-01-01T02:00:00+02:00","to":"2024-01-01T01:00:00Z"}`: ``,
			`{"from":"2024-01-01T01:00:00Z","to":"2024-01-01T02:00:00+02:00"}`: `spec.to: Invalid value: to must be after from`,
		},
		`mode!: "a" | "b", namespace?: string & strings.MaxRunes(9), n?: int32, l?: [...int32] & list.MaxItems(3)
		if mode == "a" {namespace!: =~"^x\\d", n?: >=3, l?: [...<5]}`: {
			`{"mode":"b","n":1}`: ``, `{"mode":"a","namespace":"x1","n":3,"l":[4]}`: ``,
			`{"mode":"a"}`:                          `spec.namespace: Required value: namespace is required when mode == "a"`,
			`{"mode":"a","namespace":"y"}`:          `spec.namespace: Invalid value: namespace must match ^x\d when mode == "a"`,
			`{"mode":"a","namespace":"x1","n":2}`:   `spec.n: Invalid value: n must be at least 3 when mode == "a"`,
			`{"mode":"a","namespace":"x1","l":[5]}`: `spec.l: Invalid value: each item of l must be less than 5 when mode == "a"`,
		},
		`m?: {["a" | "b"]: int32} & struct.MaxFields(2)`: {
			`{"m":{"a":1}}`: ``, `{"m":{"c":1}}`: `spec.m: Invalid value: each key must be "a" or "b"`,
		},
		`disk?: {id?: string @immutable(), size?: api.#Quantity @immutable()}`: {
			`{"disk":{"id":"a"}} after {}`: ``, `{} after {"disk":{}}`: ``,
			`{"disk":{"size":"1Ki"}} after {"disk":{"size":1024}}`: ``,
			`{"disk":{"id":"b"}} after {"disk":{"id":"a"}}`:        `spec.disk.id: Forbidden: id cannot be changed or removed once it is set`,
			`{} after {"disk":{"id":"a"}}`:                         `spec.disk: Forbidden: disk cannot be removed once the immutable disk.id or disk.size is set`,
		},
		`m?: {[string]: {id?: int32 @immutable()}} & struct.MaxFields(9)`: {
			`{"m":{}} after {"m":{"a":{}}}`:       ``,
			`{"m":{}} after {"m":{"a":{"id":1}}}`: `spec.m: Forbidden: an entry cannot be removed once the immutable id is set`,
			`{} after {"m":{"a":{"id":1}}}`:       `spec.m: Forbidden: m cannot be removed once the immutable m[*].id is set`,
		},
		`l?: [...{key!: int32, id?: int32 @immutable()}] & list.MaxItems(9) @listType(map, key)`: {
			`{"l":[{"key":2},{"key":1,"id":1}]} after {"l":[{"key":1,"id":1},{"key":3}]}`: ``,
			`{"l":[{"key":2,"id":1}]} after {"l":[{"key":1,"id":1}]}`:                     `spec.l: Forbidden: an item cannot be removed once the immutable id is set`,
		},
	} {
		server := install(t, fields)
		for specs, want := range cases {
			spec, old, _ := strings.Cut(specs, " after ")
			got := ""
			if _, errs := server.Update(thing(spec), thing(old)); errs != nil {
				got = errs.ToAggregate().Error()
			}
			if got != want {
				t.Errorf("%s\n%s\ngot  %s\nwant %s", fields, specs, got, want)
			}
		}
	}
}

func install(t *testing.T, fields string) *admit.Server {
	t.Helper()
	api, set, findings := compile(t, "1.29", fields)
	crds, refusals := crd.Build(api, set)
	if findings = append(findings, refusals...); findings != nil {
		t.Fatalf("%s: %v", fields, findings)
	}
	server, err := admit.New(crds[0].Object, "v1", api.Settings.Kubernetes)
	if err != nil {
		t.Fatal(err)
	}
	return server
}

func thing(spec string) admit.Object {
	object, _ := model.Value(`{"apiVersion":"demo.example.com/v1","kind":"Thing","metadata":{"name":"a","namespace":"n"},"spec":` + spec + `}`).Unstructured().(admit.Object)
	return object
}
