package versions_test

import (
	"fmt"
	"strings"
	"testing"

	"apigen.dev/apigen/gen/internal/model/versions"
	"apigen.dev/apigen/gen/internal/testkit/converttest"
	"apigen.dev/apigen/gen/internal/testkit/loadtest"
)

func TestCheck(t *testing.T) {
	const webhook = `conversion: webhook: url: "https://127.0.0.1/convert"`
	for name, c := range map[string]struct {
		settings string
		specs    []string
		want     string
	}{
		"same":             {"", []string{"a?: int", "a?: int"}, ""},
		"only constraints": {"", []string{`a!: int & >0, b?: "A" | "B"`, `a?: int, b?: "A" | "B" | "C"`}, ""},
		"lost fields":      {"", []string{"a?: int, l?: [...{x?: int}]", "b?: int, l?: [...{}]"}, "spec.b is only in v2, spec.l[].x is only in v1, spec.a is only in v1;"},
		"renamed":          {"", []string{"a?: int", "b?: int @was(a)"}, "spec.b is a in v1;"},
		"renamed twice":    {"", []string{"a?: int", "b?: int @was(a)", "c?: int @was(b)"}, "spec.c is a in v1;"},
		"name reused":      {"", []string{"a?: int", "a?: string, b?: int @was(a)"}, "spec.a is only in v2, spec.b is a in v1;"},
		"dialect":          {"", []string{"a?: [string]: api.#GoDuration", "a?: [string]: api.#PromDuration"}, "spec.a.* changes its type;"},
		"vocabulary":       {"", []string{"a?: api.#DNSLabel, b?: api.#URL", "a?: api.#DNSSubdomain, b?: string"}, ""},
		"text to duration": {"", []string{"a?: string", "a?: api.#GoDuration"}, "spec.a changes its type;"},
		"wider integer":    {"", []string{"a?: int32", "a?: int64"}, "spec.a changes its type;"},
		"open":             {"", []string{"a?: int, ...", "a?: int"}, "spec.* (unknown fields) is kept only in v1;"},
		"meant":            {`conversion: strategy: "None"`, []string{"a?: int", "b?: int"}, ""},
		"converted":        {webhook, []string{"a?: int", "b?: int @was(a)"}, ""},
		"moved":            {"", []string{"a?: int", `s?: {a?: int @was("../a")}`}, "spec.s.a is spec.a in v1;"},

		"copied":             {webhook, []string{"a?: int", "b?: int @was(a)", "b?: int @was(a)"}, ""},
		"at the earlier end": {webhook, []string{"a?: int @was(b)", "b?: int"}, ""},
		"swapped":            {webhook, []string{"a?: int, b?: bool", "b?: int @was(a), a?: bool @was(b)"}, ""},
		"moved out":          {webhook, []string{"tls!: {secret!: string}", `secret!: string @was("tls/secret")`}, ""},
		"items":              {webhook, []string{`l?: [..."A" | "B"]`, `l?: [..."X" | "B"] @was(l, values={A: "X"})`}, ""},
		"misspelt":           {webhook, []string{"name?: int", "b?: int @was(nam)"}, `v1 has no spec.nam; did you mean`},
		"path forgotten":     {webhook, []string{"a?: int", "s?: {a?: int @was(a)}"}, `write @was("../a")`},
		"same place":         {webhook, []string{"a?: int", "a?: int @was(a)"}, "has anyway in v1"},
		"first version":      {webhook, []string{"a?: int @was(z)", "a?: int"}, "no version of Thing comes before v1"},
		"only version":       {webhook, []string{"a?: int @was(z)"}, "warning: @was converts nothing"},
		"out of a list":      {webhook, []string{"a?: int, l?: [...{}]", `l?: [...{a?: int @was("../a")}]`}, "leads out of"},
		"into a list":        {webhook, []string{"l?: [...{a?: int}]", `a?: int @was("l/a")`}, "leads into a list"},
		"unit of text":       {webhook, []string{"a?: string", `b?: api.#GoDuration @was(a, unit="s")`}, "a is none"},
		"wrong unit":         {webhook, []string{"a?: int", `b?: api.#Quantity @was(a, unit="s")`}, "which this type lacks"},
		"unit to integer":    {webhook, []string{"a?: int", `b?: int @was(a, unit="s")`}, "this field is neither"},
		"values backwards":   {webhook, []string{`a?: "A" | "B"`, `a?: "X" | "B" @was(a, values={X: "A"})`}, `has no value "X"`},
		"unknown new value":  {webhook, []string{`a?: "A" | "B"`, `a?: "X" | "B" @was(a, values={A: "Y"})`}, `gives "Y"`},

		"wider":         {"", []string{"a?: int & <=50", "a?: int & <=5"}, "Thing.spec.a admits "},
		"less required": {"", []string{"a?: int", "a!: int"}, "Thing.spec.a may be missing in v1"},
		"wider range":   {webhook, []string{"a?: int & >=0", `a?: api.#GoDuration @was(a, unit="s") @range(max="1h")`}, "admits more than 1h"},
		"wider text":    {"", []string{"a?: string", "a?: api.#URL"}, "Thing.spec.a admits "},
		"wider union":   {webhook, []string{"u?: {a!: int} | {b!: int} | {c!: int}", "u?: {a!: int} | {b!: int}"}, "Thing.spec.u admits just c in v1"},
		"same union":    {webhook, []string{"u?: {a!: int} | {b!: int}", "u?: {a!: int} | {c!: int @was(b)}"}, ""},
		"same range":    {webhook, []string{"a?: int & <=3600", `a?: api.#GoDuration @was(a, unit="s") @range(max="1h")`}, ""},
		"open bound":    {webhook, []string{"a?: int & >0", `a?: api.#GoDuration @was(a, unit="s") @range(min="1s")`}, ""},
		"never below 0": {webhook, []string{"a?: api.#PromDuration", `a?: api.#GoDuration @range(min="0s")`}, ""},
		"wider semver":  {webhook, []string{"a?: api.#SemVer", `a?: api.#SemVerTag @range("^1.0.0")`}, `admits versions outside "^1.0.0"`},
		"same semver":   {webhook, []string{`a?: api.#SemVer @range("~1.2.0")`, `a?: api.#SemVerTag @range("^1.0.0")`}, ""},
		"accepted":      {`conversion: accept: [{rule: "conversion-wider", at: "Thing.spec"}]`, []string{"a?: int", "a!: int"}, ""},
		"replace":       {webhook, []string{"a?: int", "a?: int, b?: int"}, "keeps spec.b in an annotation in v1"},
		"size":          {webhook, []string{"a?: int", "a?: int, b?: string"}, "[conversion-size]"},
		"no keys":       {webhook, []string{"l?: [...{a?: int}]", "l?: [...{a?: int, b?: int}]"}, "[conversion-items]"},
		"one default":   {webhook, []string{"a?: int", "a: int | *1"}, "has a default only in v2"},
		"split":         {webhook, []string{"a?: string", "b?: string @was(a), c?: string @was(a)"}, "goes through a function to v1"},
		"unlinked":      {webhook, []string{"a?: bool", "a?: string", "b?: int"}, "write the function thingSpecAV1ToV2"},
	} {
		found := versions.Check(loadtest.API(t, converttest.Project(c.settings, c.specs...)))
		if (len(found) == 0) != (c.want == "") || !strings.Contains(fmt.Sprint(found), c.want) {
			t.Errorf("%s: got %v, want %q", name, found, c.want)
		}
	}
}
