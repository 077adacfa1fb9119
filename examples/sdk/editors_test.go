package sdk

import (
	"encoding/json"
	"maps"
	"os/exec"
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

// samples are well formed, and the invalid ones are refused by a keyword. The other invalid ones need CEL.
var samples = []string{
	"valid/minimal", "valid/full",
	"invalid/agent-too-new", "invalid/customer-key-missing", "invalid/interval-not-prometheus", "invalid/misspelt-field",
	"invalid/repeated-exclude", "invalid/two-stores", "invalid/unknown-policy", "invalid/upper-case-tag",
}

func TestManifestsInAjv(t *testing.T) {
	var texts []string
	for _, name := range samples {
		texts = append(texts, read(t, filepath.Join(manifests, name+".yaml")))
	}
	for _, schema := range []string{backupSchema, allSchema} {
		for i, errors := range ajv(t, schema, texts...) {
			if (errors == "") != strings.HasPrefix(samples[i], "valid/") {
				t.Errorf("%s on %s: %q", schema, samples[i], errors)
			}
		}
	}
}

func TestManifestsInKubeconform(t *testing.T) {
	accepts := func(manifest string) bool {
		t.Helper()
		cmd := exec.CommandContext(t.Context(), "go", "run", "github.com/yannh/kubeconform/cmd/kubeconform@v0.8.0",
			"-schema-location", out+"/jsonschema/{{.Group}}/{{.ResourceKind}}_{{.ResourceAPIVersion}}.json", "-")
		cmd.Stdin = strings.NewReader(manifest)
		_, err := output(cmd)
		if err != nil && !strings.Contains(err.Error(), "is invalid") {
			t.Fatal(err)
		}
		return err == nil
	}
	for _, name := range samples {
		if got := accepts(read(t, filepath.Join(manifests, name+".yaml"))); got != strings.HasPrefix(name, "valid/") {
			t.Errorf("%s is accepted: %v", name, got)
		}
	}
	// A template that leaves a member of a union empty gives a null.
	if !accepts(read(t, manifests+"/valid/minimal.yaml") + "    s3:\n") {
		t.Error("a null counts as a member of the union")
	}
}

func TestCompletionKeepsToTheVersion(t *testing.T) {
	for version, want := range map[string][2]string{"v1": {"interval", "period"}, "v1alpha1": {"period", "interval"}} {
		var got struct{ Offers map[string]string }
		manifest := "apiVersion: backup.example.com/" + version + "\nkind: Backup\nspec:\n  "
		check(t, json.Unmarshal([]byte(node(t, "testdata/scripts/editor.js", allSchema, manifest, "3", "2")), &got))
		if offered := slices.Collect(maps.Keys(got.Offers)); !slices.Contains(offered, want[0]) || slices.Contains(offered, want[1]) {
			t.Errorf("%s offers %q", version, offered)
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
