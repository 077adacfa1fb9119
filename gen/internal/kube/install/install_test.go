package install_test

import (
	"flag"
	"fmt"
	"testing"

	"golang.org/x/tools/txtar"

	"apigen.dev/apigen/gen/internal/emit/crd"
	"apigen.dev/apigen/gen/internal/kube/rule"
	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/testkit/loadtest"
)

var (
	update  = flag.Bool("update", false, "rewrite the want/ sections of testdata")
	schemas = flag.Int("schemas", 60, "on how many random schemas to compare with the server's whole check")
)

// The projects name different clusters and run side by side.
func TestArchives(t *testing.T) {
	loadtest.Archives(t, *update, func(t *testing.T, api *model.API) []txtar.File {
		rules, findings := rule.Compile(api)
		if findings != nil {
			t.Fatal(findings)
		}
		_, findings = crd.Build(api, rules)
		var text []byte
		for _, f := range findings {
			text = fmt.Appendln(text, f)
		}
		return []txtar.File{{Name: "findings", Data: text}}
	})
}
