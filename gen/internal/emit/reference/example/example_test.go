package example_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/util/yaml"

	"apigen.dev/apigen/gen/internal/emit/crd"
	"apigen.dev/apigen/gen/internal/emit/reference/example"
	"apigen.dev/apigen/gen/internal/kube/admit"
	"apigen.dev/apigen/gen/internal/kube/rule"
	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/testkit/loadtest"
)

// manifest returns the example of the API's one kind. It fails t unless the server's code, given the
// whole CRD with all its rules, admits it.
func manifest(t *testing.T, api *model.API) (string, error) {
	t.Helper()
	rules, findings := rule.Compile(api)
	if len(findings) > 0 {
		t.Fatal(findings)
	}
	kind := api.Resources[0].Storage()
	found, err := example.New(api, rules).Manifest(kind)
	text := found.YAML
	if again, _ := example.New(api, rules).Manifest(kind); again.YAML != text {
		t.Errorf("two runs differ:\n%s\n%s", text, again.YAML)
	}
	if err != nil {
		return text, err
	}
	server, err := admit.New(crd.Unchecked(kind.Resource, rules), kind.Version(), api.Settings.Kubernetes)
	if err != nil {
		t.Fatal(err)
	}
	var object admit.Object
	if err := yaml.Unmarshal([]byte(text), &object); err != nil {
		t.Fatal(err)
	}
	if _, errs := server.Create(object); len(errs) > 0 {
		t.Errorf("the server refuses the example: %v\n%s", errs, text)
	}
	return text, nil
}

func TestExamplesAreAdmitted(t *testing.T) {
	for _, c := range []struct{ fields, want string }{
		{`a?: string @example("mine"), b!: int | *7, c!: "" | "On", d?: int, e: int | *1`, `a: mine\n  b: 7\n  c: "On"\n$`},
		{`port!: int32, url!: string, old?: bool @deprecated("gone")`, `port: 8080\n  url: https://example.com\n$`},
		{`a!: int & >100 & math.MultipleOf(7), b!: int & < -5, c!: number & >0 & <1`, `a: 105\n  b: -6\n  c: 0.5`},
		{`a!: int & >9007199254740993`, `a: 9007199254740994`},
		{`a!: api.#PromDuration @range(min="2w"), b!: api.#GoDuration @range(max="10ms")`, `a: 2w\n  b: 10ms`},
		{`a!: api.#SemVerTag @range("^3.1.0"), b!: api.#Quantity @range(min="1Ti")`, `a: v3.1.0\n  b: 1Ti`},
		{`a!: api.#Time, b!: bytes, c!: api.#IntOrString, d!: _, e!: {...}`, `c: 1`},
		{`a!: =~"^[A-Z]{3}-[0-9]{4}$", b!: =~"^(foo|bar)+$" & strings.MinRunes(9) & !~"^foo"`, `a: EXA-\d{4}\n  b: bar`},
		{`a!: =~"[A-Z]" & =~"[0-9]" & =~"!" & strings.MinRunes(12)`, `a: `},
		{`a!: =~"^sha256:[a-f0-9]{64}$", b!: =~"^\\p{Greek}+$", c!: string & strings.MaxRunes(2)`, `c: ex`},
		{`a!: [...string] & list.MinItems(20) @listType(set)`, `example\d`},
		{`a!: [...{k!: int32, v?: string}] & list.MinItems(3) @listType(map, k)`, `(?s)k: .*k: .*k: `},
		{`a!: {[=~"^x-"]: int} & struct.MinFields(2)`, `x-`},
		{`a!: {x?: int, y?: int, z?: int} & struct.MinFields(2) & struct.MaxFields(2)`, `x: 1\n    "y": 1\n$`},
		{`u!: {a!: {n!: int}} | {b!: string}`, `u:\n    a:\n      "n": 1\n$`},
		{`a?: int, b?: int @example(5), matchN(1, [{a!: _}, {b!: _}])`, `spec:\n  b: 5\n$`},
		{`mode: *"Remote" | "Far", url?: string, if mode != _|_ {url!: =~"^ftp:"}`, `url: .?ftp:`},
		{`low: int | *50, high!: int & >low`, `high: `},
		{`a!: api.#GoDuration, b!: api.#GoDuration, @cel("duration(self.a) < duration(self.b)")`, `b: `},
		{`a!: string @cel("self.startsWith('arn:') && size(self) > 6")`, `a: arn:example`},
		{`a!: string @cel("self.matches('^[0-9]+x$')"), b!: string @cel("isCIDR(self)")`, `b: 192.0.2.0/24`},
		{`a!: int @cel("self > 4000"), b!: int, @cel("self.a == self.b")`, `a: 4001\n  b: 4001`},
		{`l!: [...{t!: "A" | "B", x?: int}] & list.MaxItems(4) @cel("self.exists(i, i.t == 'B' && has(i.x))")`, `t: B`},
		{`l!: [...int] & list.MaxItems(9) @cel("size(self) == 3")`, `(- \d+\s+){3}`},
		{`m!: {[string]: int} @cel("'needed' in self")`, `needed: 1`},
		{`namespace?: string, @cel("has(self.__namespace__)")`, `namespace: default`},
		{`a!: string @cel("self == oldSelf"), b!: int @cel("oldSelf.hasValue() || self == 9", optionalOldSelf=true)`, `b: 9`},
		{`a?: int @example(1) @cel("self > 1")`, `a: 2`},
		{`a!: "Up" | "Down" | null, b!: 3 | 4 | null`, `a: Up\n  b: 3`},
		{`a!: {[string]: int} @required(p, q), b!: {...} @required(r), c!: {z?: int, ...} @required(s)`, `(?s)p: 1.*q: 1.*r: value.*s: example`},
		{`template!: corev1.#PodTemplateSpec, pod!: corev1.#PodSpec`, `containers:\n +- name: `},
		{`r!: {api.#Resource, data?: string}`, `kind: ConfigMap`},
	} {
		t.Run(c.fields, func(t *testing.T) {
			text, err := manifest(t, loadtest.Spec(t, c.fields))
			if !regexp.MustCompile(c.want).MatchString(text) {
				t.Errorf("want %s, got %v:\n%s", c.want, err, text)
			}
		})
	}
}

func TestGuessesAreNamed(t *testing.T) {
	api := loadtest.Spec(t, `a!: int, b!: int @example(2), c!: int | *3, d!: "Only", e!: [...{f!: string}], g!: [...{h!: int}] @example([{h: 4}]), i!: int & >5 @example(6) @cel("self > 6")`)
	rules, _ := rule.Compile(api)
	found, err := example.New(api, rules).Manifest(api.Resources[0].Storage())
	if got := strings.Join(found.Guessed, " "); got != "spec.a spec.e[0].f spec.i" {
		t.Errorf("got %s and %v for\n%s", got, err, found.YAML)
	}
}

func TestFormats(t *testing.T) {
	var fields string
	for i, format := range strings.Fields("bsonobjectid uri email hostname ipv4 ipv6 cidr mac uuid uuid3 uuid4 uuid5 isbn isbn10 isbn13 creditcard ssn hexcolor rgbcolor date date-time") {
		fields += fmt.Sprintf("f%d!: string @format(%s)\n", i, format)
	}
	if _, err := manifest(t, loadtest.Spec(t, fields)); err != nil {
		t.Error(err)
	}
}

func TestRoot(t *testing.T) {
	for body, want := range map[string]string{
		`spec?: {a?: int}, status?: {b?: int}`:                     "apiVersion: demo.example.com/v1\nkind: Thing\nmetadata:\n  name: example\nspec: {}\n",
		`@cel("self.metadata.name == 'cluster'")`:                  "apiVersion: demo.example.com/v1\nkind: Thing\nmetadata:\n  name: cluster\n",
		`metadata?: name?: =~"^(A|b)-x$"`:                          "apiVersion: demo.example.com/v1\nkind: Thing\nmetadata:\n  name: b-x\n",
		`spec!: {a?: int, b?: int} @example({b: 2}), data?: bytes`: "apiVersion: demo.example.com/v1\nkind: Thing\nmetadata:\n  name: example\nspec:\n  b: 2\n",
	} {
		api := loadtest.API(t, "-- api/v1/x.cue --\npackage v1\nimport \"apigen.dev/api\"\napigen: api.#Package & {group: \"demo.example.com\"}\n#Thing: {\napi.#Resource\n"+body+"\n}")
		if got, err := manifest(t, api); got != want {
			t.Errorf("%s: got %v:\n%s", body, err, got)
		}
	}
}

func TestNoExampleNamesTheField(t *testing.T) {
	const hard = `string @cel("size(self) == 3 && self.charAt(0) == self.charAt(2).upperAscii() && self.charAt(0) != self.charAt(2)")`
	for fields, want := range map[string]string{
		`a!: {b!: ` + hard + `}`:                     "Thing.spec.a.b",
		`a!: [...int] & list.MinItems(1000000)`:      "Thing.spec.a",
		`a!: string & strings.MinRunes(1000000)`:     "Thing.spec.a",
		`a!: int, b!: int, @cel("self.a != self.a")`: "Thing.spec",
	} {
		if text, err := manifest(t, loadtest.Spec(t, fields)); err == nil || err.Error() != want || text != "" {
			t.Errorf("%s: got %q and %v, want the error %s", fields, text, err, want)
		}
	}
	for _, fields := range []string{`a?: ` + hard, `a!: ` + hard + ` @example("A-a")`} {
		if _, err := manifest(t, loadtest.Spec(t, fields)); err != nil {
			t.Errorf("%s: %v", fields, err)
		}
	}
}

// Each guess runs this rule up to the server's limit on cost, and there are hundreds of guesses.
func TestDearRuleEndsTheSearch(t *testing.T) {
	loops := strings.Repeat("[1, 2, 3, 4, 5, 6, 7, 8, 9, 0].all(x, ", 12) + "self != 5" + strings.Repeat(")", 12)
	api := loadtest.Spec(t, `a!: int @cel("`+loops+`")`)
	rules, _ := rule.Compile(api)
	if _, err := example.New(api, rules).Manifest(api.Resources[0].Storage()); err == nil || err.Error() != "Thing.spec.a" {
		t.Errorf("got %v, want the error Thing.spec.a", err)
	}
}

func TestRequiredDiamondEnds(t *testing.T) {
	decls := []string{"#D40: {n!: int}"}
	for i := range 40 {
		decls = append(decls, fmt.Sprintf("#D%d: {a!: #D%d, b!: #D%[2]d}", i, i+1))
	}
	for fields, solvable := range map[string]bool{
		"d!: #D0":                           false,
		"d!: [...#D0] & list.MinItems(1)":   false,
		"d?: #D0, matchN(1, [{d!: _}])":     false,
		"d?: [...#D0], e?: {[string]: #D0}": true,
	} {
		api := loadtest.Spec(t, fields, decls...)
		if text, err := example.New(api, nil).Manifest(api.Resources[0].Storage()); (err == nil) != solvable {
			t.Errorf("%s: got %v and a manifest of %d bytes", fields, err, len(text.YAML))
		}
	}
}
