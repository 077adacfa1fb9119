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

// TestGenerated builds the conversions of three versions with the author's functions in testdata, and
// runs the tests there on them.
func TestGenerated(t *testing.T) {
	api := loadtest.API(t, converttest.Project(`conversion: webhook: url: "https://127.0.0.1/convert"`,
		`every?: api.#GoDuration, size?: int & >=0, mode?: "A" | "B", old?: bool, steps?: [...{run!: string, note?: string}], extra?: {a?: int, ...}`,
		`period?: api.#PromDuration @was(every), owner!: string, byName?: [string]: {wait?: api.#NonZeroPromDuration}`,
		`interval?: api.#PromDuration @was(period), owner!: string, size?: api.#Quantity, mode?: "A" | "B" | "C", limit: int & <=10 | *3,
		steps?: [...{run!: string, retries?: int & <=5}], byName?: [string]: {wait?: api.#GoDuration, n?: int}, extra?: {a?: int}`,
	))
	rules, found := rule.Compile(api)
	if len(found) > 0 {
		t.Fatal(found)
	}
	m := gotest.New(t)
	m.Add("a", api, rules)

	generated, err := os.ReadFile(filepath.Join(m.Dir, "a/demo/conversion/conversion.go"))
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"author.go", "author_test.go"} {
		text, err := os.ReadFile(filepath.Join("testdata", name))
		if err != nil {
			t.Fatal(err)
		}
		m.Write("a/demo/conversion/"+name, text)
	}
	const wanted = `//	func thingSpecOwnerV1ToV3(demov1.ThingSpec) (string, error)
//	func thingSpecSizeV3ToV1(resource.Quantity) (int64, error)
//	func thingSpecModeV3ToV1(string) (string, error)
package`
	if !strings.Contains(string(generated), wanted) {
		t.Errorf("the package should ask for exactly\n%s\nin\n%s", wanted, generated)
	}
	m.Go("test", "./a/demo/conversion")
}
