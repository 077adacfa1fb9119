package sdk

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func lint(t *testing.T, documents string) {
	t.Helper()
	npx(t, "redocly", "lint", "--extends", "spec", "--format", "stylish", documents+"/openapi.json", documents+"/swagger.json")
}

func TestDocumentsMeetTheSpecifications(t *testing.T) { lint(t, out+"/openapi") }

// TestAwkwardAPI holds every tool against an API made of the shapes and names that trip generators.
func TestAwkwardAPI(t *testing.T) {
	generated := copied(t, "awkward") + "/out"
	t.Run("redocly", func(t *testing.T) { lint(t, generated+"/openapi") })
	t.Run("ajv", func(t *testing.T) { ajv(t, filepath.Join(generated, "jsonschema/all.json")) })
	for _, name := range slices.Sorted(maps.Keys(generators)) {
		t.Run(name, func(t *testing.T) {
			documents := generated + "/openapi"
			if name == "python" {
				// Its generator gives twins one name, and reads no extension that would keep them apart.
				project := copied(t, "awkward")
				check(t, os.Remove(project+"/one/v1/twins.cue"))
				documents = generate(t, project) + "/openapi"
			}
			generators[name](t, documents, fresh(t, "awkward/"+name))
		})
	}
	t.Run("hey-api unions", func(t *testing.T) {
		typeCheck(t, "testdata/scripts/unions.ts")
		if got, want := node(t, "_generated/js/testdata/scripts/unions.js"), "a b\ntrue\nfalse\nfalse\ntrue\nfalse\ntrue\nfalse\n"; got != want {
			t.Errorf("got\n%swant\n%s", got, want)
		}
	})
}

func TestCDK8s(t *testing.T) {
	dir := fresh(t, "cdk8s")
	npx(t, "cdk8s", "import", backupCRD, "--no-check-upgrade", "--no-save", "--language", "typescript", "--output", dir)
	typeCheck(t, "testdata/cdk8s/main.ts")
	manifest := node(t, "_generated/js/testdata/cdk8s/main.js")
	if got := ajv(t, backupSchema, manifest); got[0] != "" {
		t.Errorf("cdk8s made %s: %s", manifest, got[0])
	}
}
