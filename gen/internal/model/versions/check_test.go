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
		"only constraints": {"", []string{`a?: int & >0, b?: "A" | "B"`, `a!: int, b?: "A" | "B" | "C"`}, ""},
		"lost fields":      {"", []string{"a?: int, l?: [...{x?: int}]", "b?: int, l?: [...{}]"}, "spec.b is only in v2, spec.l[].x is only in v1, spec.a is only in v1;"},
		"renamed":          {"", []string{"a?: int", "b?: int @was(a)"}, "spec.b is a in v1;"},
		"renamed twice":    {"", []string{"a?: int", "b?: int @was(a)", "c?: int @was(b)"}, "spec.c is a in v1;"},
		"name reused":      {"", []string{"a?: int", "a?: string, b?: int @was(a)"}, "spec.a is only in v2, spec.b is a in v1;"},
		"dialect":          {"", []string{"a?: [string]: api.#GoDuration", "a?: [string]: api.#PromDuration"}, "spec.a.* changes its type;"},
		"wider integer":    {"", []string{"a?: int32", "a?: int64"}, "spec.a changes its type;"},
		"open":             {"", []string{"a?: int, ...", "a?: int"}, "spec.* (unknown fields) is kept only in v1;"},
		"meant":            {`conversion: strategy: "None"`, []string{"a?: int", "b?: int"}, ""},
		"converted":        {webhook, []string{"a?: int", "b?: int @was(a)"}, ""},
		"misspelt":         {webhook, []string{"a?: int", "b?: int @was(z)"}, "warning: @was names z"},
	} {
		found := versions.Check(loadtest.API(t, converttest.Project(c.settings, c.specs...)))
		if (len(found) == 0) != (c.want == "") || !strings.Contains(fmt.Sprint(found), c.want) {
			t.Errorf("%s: got %v, want %q", name, found, c.want)
		}
	}
}
