package sdk

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"
)

func asJSON(t *testing.T, text string) string {
	t.Helper()
	data, err := yaml.YAMLToJSON([]byte(text))
	check(t, err)
	return string(data)
}

func TestKustomizeMergesByKeys(t *testing.T) {
	project := copied(t, "deploy")
	got, want := asJSON(t, run(t, "kustomize", "build", project)), asJSON(t, read(t, project+"/merged.yaml"))
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestHelmRendersTheSameCRD(t *testing.T) {
	project := copied(t, "deploy")
	const name = "demo.example.com_alerters.yaml"
	got := asJSON(t, run(t, "helm", "template", project+"/chart", "--show-only", "templates/crds/"+name))
	if want := asJSON(t, read(t, filepath.Join(project, "out/crd", name))); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	for _, text := range []string{"{{ $labels.instance }}", "{{{ .Three }}}", `"annotations":{"helm.sh/resource-policy":"keep"}`, `"labels":{"app":"alerter","team":"demo"}`} {
		if !strings.Contains(got, text) {
			t.Errorf("the CRD lacks %s", text)
		}
	}
}

func TestHelmChecksValues(t *testing.T) {
	project := copied(t, "deploy")
	for setting, refusal := range map[string]string{
		"resync=90m": "", "image.tag=v1.2.3": "", "image.tag=null": "", "global.team=a": "",
		"resync=1d": "resync", "image.tag=latest": "tag", "resnyc=1h": "resnyc", "workers.least=1": "most",
	} {
		_, err := output(exec.CommandContext(t.Context(), "helm", "template", project+"/chart", "--set", setting))
		_, complaint, _ := strings.Cut(fmt.Sprint(err), "specifications of the schema")
		if (err == nil) != (refusal == "") || !strings.Contains(complaint, refusal) {
			t.Errorf("%s: %v", setting, err)
		}
	}
}
