package sdk

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const (
	backupSchema = out + "/jsonschema/backup.example.com/backup_v1.json"
	allSchema    = out + "/jsonschema/all.json"
	manifests    = "../backup/manifests"
)

// ajv compiles a schema strictly, and returns the errors of each manifest.
func ajv(t *testing.T, schema string, manifests ...string) (errors []string) {
	t.Helper()
	check(t, json.Unmarshal([]byte(node(t, "testdata/scripts/ajv.js", append([]string{schema}, manifests...)...)), &errors))
	return errors
}

func TestManifestsInAjv(t *testing.T) {
	// Each of these is well formed, and refused by a keyword. The other invalid ones need CEL.
	refused := []string{
		"agent-too-new", "customer-key-missing", "interval-not-prometheus", "misspelt-field",
		"repeated-exclude", "two-stores", "unknown-policy", "upper-case-tag",
	}
	names := []string{"valid/minimal", "valid/full"}
	for _, name := range refused {
		names = append(names, "invalid/"+name)
	}
	var texts []string
	for _, name := range names {
		texts = append(texts, read(t, filepath.Join(manifests, name+".yaml")))
	}
	for _, schema := range []string{backupSchema, allSchema} {
		for i, errors := range ajv(t, schema, texts...) {
			if (errors == "") != strings.HasPrefix(names[i], "valid/") {
				t.Errorf("%s on %s: %q", schema, names[i], errors)
			}
		}
	}
}

func TestLanguageServer(t *testing.T) {
	const manifest = `apiVersion: backup.example.com/v1
kind: Backup
spec:
  policy: Allow
  store: {disk: {path: /a}}
  volume: data
  agent: 1.4.0
  interval: 1h
  timeuot: 1m
  gzip: true
`
	for _, schema := range []string{backupSchema, allSchema} {
		var policy, store struct {
			Problems []string
			Hover    string
			Offers   map[string]string
		}
		check(t, json.Unmarshal([]byte(node(t, "testdata/scripts/editor.js", schema, manifest, "3", "10")), &policy))
		check(t, json.Unmarshal([]byte(node(t, "testdata/scripts/editor.js", schema, manifest, "4", "4")), &store))
		slices.Sort(policy.Problems)
		if want := []string{"Deprecated: Use compression.", "Property timeuot is not allowed."}; !slices.Equal(policy.Problems, want) {
			t.Errorf("%s: problems are %q, want %q", schema, policy.Problems, want)
		}
		if !strings.Contains(policy.Hover, "What happens when a run is due") || !strings.Contains(store.Hover, "Where the copies go") {
			t.Errorf("%s: hovers are %q and %q", schema, policy.Hover, store.Hover)
		}
		if policy.Offers["Forbid"] != "The new run is skipped." {
			t.Errorf("%s: offers are %q", schema, policy.Offers)
		}
	}
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	check(t, err)
	return string(data)
}
