package golang_test

import (
	"strings"
	"testing"

	"apigen.dev/apigen/gen/internal/emit/golang"
	"apigen.dev/apigen/gen/internal/testkit/gotest"
	"apigen.dev/apigen/gen/internal/testkit/loadtest"
)

func TestClashesAreReported(t *testing.T) {
	thing := func(kind, decls string) string {
		return "-- api/v1/thing.cue --\npackage v1\nimport \"apigen.dev/api\"\napigen: api.#Package & {group: \"demo.example.com\"}\n#Thing: {api.#Resource, " + kind + "}\n" + decls + "\n"
	}
	const client = "-- apigen.cue --\ngo: client: true\n"
	for archive, want := range map[string]string{
		thing(`getName?: string`, ""):                                            "thing.cue:4:25: warning: the Go name GetName hides",
		thing(`getName?: string`, "") + client:                                   "thing.cue:4:25: the Go name GetName hides",
		thing(`#A, @go(embed=true)`, `#A: setLabels?: bool`) + client:            "the Go name SetLabels hides",
		thing(`#A, @go(embed=true)`, `#A: getObjectKind?: bool`):                 "needs GetObjectKind for itself",
		thing(`#Validate, @go(embed=true)`, `#Validate: a?: bool`):               "another member called Validate",
		thing(`spec?: {#A, b?: bool, @go(embed=true)}`, `#A: {a?: bool} @go(B)`): "another member called B",
		thing(`spec?: {#A, #B, @go(embed=true)}`, `#A: x?: [string]: {n?: int @go(pointer=true, omit=zero)}, #B: x?: [string]: {n?: int @go(pointer=true, omit=zero)}`): "different Go types",
	} {
		api := loadtest.API(t, archive)
		if _, findings := golang.Emit(api, gotest.Rules(t, api)); len(findings) != 1 || !strings.Contains(findings[0].String(), want) {
			t.Errorf("got %v, want %q for\n%s", findings, want, archive)
		}
	}
}
