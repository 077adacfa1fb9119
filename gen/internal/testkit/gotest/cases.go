package gotest

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"apigen.dev/apigen/gen/internal/kube/rule"
	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/testkit/loadtest"
)

// ReadCase loads the project in an archive. A file whose name has no dot is a section for the test.
func ReadCase(t testing.TB, file string) (api *model.API, sections map[string]string) {
	t.Helper()
	archive, err := txtar.ParseFile(file)
	if err != nil {
		t.Fatal(err)
	}
	sections = map[string]string{}
	archive.Files = slices.DeleteFunc(archive.Files, func(f txtar.File) bool {
		sections[f.Name] = string(f.Data)
		return !strings.Contains(f.Name, ".")
	})
	return loadtest.API(t, string(txtar.Format(archive))), sections
}

// Rules compiles the rules of an API that has no error in them.
func Rules(t testing.TB, api *model.API) *rule.Set {
	t.Helper()
	rules, findings := rule.Compile(api)
	if findings.Failed() {
		t.Fatal(findings)
	}
	return rules
}
