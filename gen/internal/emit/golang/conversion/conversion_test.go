package conversion_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"apigen.dev/apigen/gen/internal/kube/rule"
	"apigen.dev/apigen/gen/internal/testkit/converttest"
	"apigen.dev/apigen/gen/internal/testkit/gotest"
	"apigen.dev/apigen/gen/internal/testkit/loadtest"
)

const webhook = `conversion: webhook: url: "https://127.0.0.1/convert"`

// three is the project from which the release d6fc15f wrote testdata/format1.jsonl, with the functions in
// testdata/author.go.
var three = converttest.Project(webhook,
	`every?: api.#GoDuration, size?: int & >=0, mode?: "A" | "B", old?: bool, steps?: [...{run!: string, note?: string}], extra?: {a?: int, ...},
	ports?: [...{name!: string}] @listType(map, name)`,
	`period?: api.#PromDuration @was(every), owner!: string, byName?: [string]: {wait?: api.#NonZeroPromDuration}`,
	`interval?: api.#PromDuration @was(period), owner!: string, size?: api.#Quantity, mode?: "A" | "B" | "C", limit: int & <=10 | *3,
	steps?: [...{run!: string, retries?: int & <=5}], byName?: [string]: {wait?: api.#GoDuration, n?: int}, extra?: {a?: int},
	ports?: [...{name!: string, tls?: {secret!: string}}] @listType(map, name)`,
)

// two has what the functions in testdata/pairs.go convert.
var two = converttest.Project(webhook,
	`storage!: int32 & >=0, host?: string, port?: int32, zone?: string, level?: string, target?: string, on?: bool, min?: int32, class?: string, tier?: string`,
	`volume!: {size!: int32 & >=0, kind?: string}, addr?: string @was(host, port), zones?: [...string] @was(zone), level?: int32 & >0,
	target?: {name!: string, weight?: int32}, off?: bool @was(on, func=flag), min?: int32, max?: int32 & >=min, page?: string,
	disk?: {class?: string @was("../class"), speed!: int32}, tier: string | *"low", keep?: int32 & <=100`,
)

// moved has a struct that v1 lacks but for one field, with required fields whose items differ in v3.
var moved = converttest.Project(webhook,
	`class?: string`,
	`disk?: {class?: string @was("../class"), parts!: [...{a?: int}], byName!: [string]: {a?: int}}`,
	`disk?: {class?: string, parts!: [...{a?: int, b?: int}], byName!: [string]: {a?: int, b?: int}}`,
)

// release has a function that gives text which reads as a number.
var release = converttest.Project(webhook, `series!: string, older?: [...string]`,
	`release!: string @was(series, func=release), past?: [...string] @was(older, func=past)`)

// TestGenerated builds conversions with the author's functions in testdata, and runs the tests there on them.
func TestGenerated(t *testing.T) {
	m := gotest.New(t)
	read := func(name string) string {
		text, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
	// add puts functions in place before apigen runs if they are there already, and else after.
	add := func(name, project, functions string, there bool, tests ...string) string {
		own := strings.ReplaceAll(read("testdata/"+functions), "/out/a/", "/out/"+name+"/")
		if there {
			project += "-- out/go/demo/conversion/own.go --\n" + own
		}
		api := loadtest.API(t, project)
		rules, found := rule.Compile(api)
		if len(found) > 0 {
			t.Fatal(found)
		}
		m.Add(name, api, rules)
		m.Write(name+"/demo/conversion/own.go", []byte(own))
		for _, file := range append(tests, "helpers_test.go") {
			m.Write(name+"/demo/conversion/"+file, []byte(strings.ReplaceAll(read("testdata/"+file), "/out/a/", "/out/"+name+"/")))
		}
		return read(filepath.Join(m.Dir, name, "demo/conversion/conversion.go"))
	}
	asks := func(generated, wanted string) {
		if !strings.Contains(generated, "//\n"+wanted+"package") {
			t.Errorf("the package should ask for exactly\n%s\nin\n%s", wanted, generated)
		}
	}
	const forThree = `//	func thingSpecSizeV3ToV1(resource.Quantity) (*int64, error)
//	func thingSpecModeV3ToV1(string) (*string, error)
//	func thingSpecOwnerV1ToV3(demov1.ThingSpec) (string, error)
`
	asks(add("a", three, "author.go", false, "author_test.go", "format1.jsonl"), forThree)
	// With another storage version, the same functions pass the same tests.
	storedInV1 := strings.Replace(strings.Replace(three, "storage: true", "storage: false", 1), "storage: false", "storage: true", 1)
	asks(add("b", storedInV1, "author.go", true, "author_test.go", "format1.jsonl"), forThree)
	add("c", two, "pairs.go", true, "pairs_test.go")
	add("d", moved, "moved.go", true, "moved_test.go")
	add("e", release, "release.go", true, "release_test.go")
	m.Go("test", "-ldflags=-s -w", "./a/demo/conversion", "./b/demo/conversion", "./c/demo/conversion", "./d/demo/conversion", "./e/demo/conversion")
}
