package reference

import (
	"fmt"
	"strings"
	"testing"

	"apigen.dev/apigen/gen/internal/testkit/loadtest"
)

func TestWording(t *testing.T) {
	const decls = `
#Pair: {a?: int, b?: string, list?: [...#Leaf]}
#Leaf: {n?: int}
#Color: "Red" | "Green" | "Blue"
#Mode:
	// It runs. That takes a while.
	"On" |
	"Off"
#Small: #Pair & {a?: <5}
#Every: api.#GoDuration @range(min="1s")
#Tree: {name?: string, kids?: [...#Tree] @depth(2)}`
	for _, c := range []struct{ fields, want, not string }{
		{`n?: int32`, "integer (int32) · optional", "2147483647"},
		{`n?: number & >0.5 & <=2`, "Must be greater than `0.5` and at most `2`.", ""},
		{`n?: int & math.MultipleOf(5)`, "Must be a multiple of `5`.", ""},
		{`s?: string & !=""`, "Must not be", ""},
		{`s?: string & !~"^x"`, "Must not match `^x`.", ""},
		{`s?: string & strings.MinRunes(2) & strings.MaxRunes(2)`, "Must be exactly 2 characters long.", ""},
		{`s?: string @format(ipv4)`, "Must be an IPv4 address.", ""},
		{`s?: string | null`, "string or null", ""},
		{`s?: bytes`, "string (base64)", "base64 text"},
		{`d?: api.#GoDuration`, "The units are `h`, `m`, `s`", "[0-9]"},
		{`d?: api.#NonZeroPromDuration`, "The duration must be above zero.", "[1-9]"},
		{`d?: api.#PromDuration & =~"d$"`, "Must match `d$`.", "[0-9]"},
		{`d?: =~"d$" & api.#PromDuration`, "Must match `d$`.", "[0-9]"},
		{`d?: #Every`, "Must be at least `1s`.", "[0-9]"},
		{`v?: api.#SemVerTag @range("^1.2.0 || =3.0.0")`, "at least `1.2.0` and below `2.0.0-0`, or `3.0.0`", "[0-9]"},
		{`q?: api.#Quantity @range(max="1Gi")`, "Must be at most `1Gi`.", "[0-9]"},
		{`t?: api.#Time`, "an offset from UTC", "[0-9]"},
		{`m?: {[=~"^a"]: int & >0} & struct.MaxFields(3)`, "Each key: Must match `^a`.", ""},
		{`l?: [...{k!: string}] @listType(map, k)`, "No two items may have the same `k`.", ""},
		{`l?: [..."A" | "B"]`, "Each item: Must be `\"A\"` or `\"B\"`.", ""},
		{`c?: #Color`, "optional\n\n  - Must be `\"Red\"`, `\"Green\"` or `\"Blue\"`.", ""},
		{`c?: #Mode`, "optional\n\n  | Value | Meaning |\n  |---|---|\n  | `\"On\"` | It runs. |", ""},
		{"c?:\n// It runs.\n\"Up\" | \"Down\" | null", "| `\"Up\"` | It runs. |", "Must be `\"Up"},
		{`m?: {[string]: int} @required(a)`, "`a` must be set.", ""},
		{`c?: #Color & ("Red" | "Blue")`, "- Must be `\"Red\"` or `\"Blue\"`.", ""},
		{`u?: {a!: int} | {b!: int}`, "Exactly one of `a` and `b` must be set.", ""},
		{`a?: int, b?: int, matchN(>=1, [{a!: _}, {b!: _}])`, "At least one of `a` and `b` must be set.", ""},
		{`a?: int, b?: int, matchN(0, [{a!: _, b!: _}])`, "`a` and `b` must not be set together.", ""},
		{`a?: int, b?: int, matchN(1, [{a!: >1}, {b?: <0}])`, "  - `a` is greater than `1`\n  - `b`, if set, is less than", ""},
		{`m!: "A" | "B", u?: string, if m == "B" {u!: _}`, "If `m` is `\"B\"`: `u` must be set.", ""},
		{`m!: "A" | "B", if m == "B" {u?: string}`, "If `m` is not `\"B\"`: `u` must not be set.", ""},
		{`u?: {a!: int, c?: int} | {b!: int}`, "- Exactly one of `a` and `b` must be set.\n- If `b` is set: `c` must not be set.", ""},
		{`a?: int, matchN(0, [{a?: >1}])`, "This must not hold:\n  - `a`, if set, is greater than `1`", ""},
		{`a?: int, b!: string, @cel("!has(self.a) || (self.a > 1 && self.b in ['x', 'y'])")`, "Rule: `a` is not set, or (`a` is greater than `1` and `b` is `\"x\"` or `\"y\"`).", ""},
		{`s?: string @cel("size(self) != 3 && !self.startsWith('a')")`, "Rule: the size of the value is not `3` and the value does not start with `\"a\"`.", ""},
		{`s?: string @cel("self == oldSelf")`, "Rule for updates: the value is unchanged.", ""},
		{`s?: string @cel("self.lowerAscii() == self")`, "Rule: this must be true:", ""},
		{`lo!: int, hi?: int & >lo`, "`hi` must be greater than `lo`.", ""},
		{`s?: string @cel("self == oldSelf", message="must not change")`, "Rule for updates: “must not change”", ""},
		{`s?: string @cel("self != 'oldSelf'", message="odd")`, "Rule: the value is not `\"oldSelf\"`. If not, the error is “odd”", ""},
		{`p?: #Pair & {list?: [...{n?: >0}]}`, "`list[].n`: Must be greater than `0`.", ""},
		{`p?: #Pair & {b!: _} @omit(a)`, "`b`: Required.\n    - `a`: Not available.", ""},
		{`p?: #Small`, "**Type:** [Pair](#pair)", ""},
		{`t?: #Tree`, "Nests at most 2 levels deep.", "Differs"},
		{`n!: int @cel("self > 1 && self < 1")`, "add `@example(…)` to `Thing.spec.n`", "```yaml"},
	} {
		files := emit(t, loadtest.Spec(t, c.fields, decls))
		text := files["demo-v1.md"] + files["common.md"]
		if !strings.Contains(text, c.want) || c.not != "" && strings.Contains(text, c.not) {
			t.Errorf("%s: want %q and not %q in:\n%s", c.fields, c.want, c.not, text)
		}
	}
}

func TestNarrowedDiamondIsDescribedOnce(t *testing.T) {
	const depth = 40
	decls := []string{fmt.Sprintf("#Wide%d: {n?: int}\n#Tight%[1]d: #Wide%[1]d & {n?: >0}", depth)}
	for i := range depth {
		decls = append(decls, fmt.Sprintf("#Wide%d: {a?: #Wide%d, b?: #Wide%[2]d}\n#Tight%[1]d: #Wide%[1]d & {a?: #Tight%[2]d, b?: #Tight%[2]d}", i, i+1))
	}
	text := emit(t, loadtest.Spec(t, "n?: int", decls...))["demo-v1.md"]
	if len(text) > 200_000 || !strings.Contains(text, "[Tight40](#tight40)") {
		t.Errorf("the page has %d bytes, or does not lead to Tight40", len(text))
	}
}
