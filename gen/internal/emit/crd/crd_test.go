package crd

import (
	"encoding/json"
	"flag"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
	"sigs.k8s.io/yaml"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/kube/rule"
	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/testkit/loadtest"
)

var update = flag.Bool("update", false, "rewrite the want/ sections of testdata")

func build(t *testing.T, api *model.API) ([]CRD, diag.List) {
	t.Helper()
	rules, findings := rule.Compile(api)
	if findings != nil {
		t.Fatal(findings)
	}
	return Build(api, rules)
}

func TestArchives(t *testing.T) { loadtest.Archives(t, *update, outputs) }

func outputs(t *testing.T, api *model.API) (files []txtar.File) {
	t.Helper()
	crds, findings := build(t, api)
	if findings.Failed() {
		t.Error(findings)
	}
	for _, c := range crds {
		var read definition
		if err := yaml.UnmarshalStrict(c.File.Data, &read); err != nil || !sameJSON(&read, c.Object) {
			t.Errorf("%s does not hold its object (%v)", c.File.Path, err)
		}
		files = append(files, txtar.File{Name: c.File.Path, Data: c.File.Data})
	}
	return files
}

func sameJSON(a, b *definition) bool {
	return reflect.DeepEqual(model.ValueOf(a).Unstructured(), model.ValueOf(b).Unstructured())
}

// weighted returns an API whose spec has two fields with descriptions of the given sizes.
func weighted(t *testing.T, descriptions string, upstream, own int) *model.API {
	t.Helper()
	api := loadtest.Spec(t, "theirs?: string\nours?: [...{deep?: string}]")
	api.Settings.CRD.Descriptions = descriptions
	spec := api.Resources[0].Versions[0].Def.Type.Shape.(*model.Struct).Field("spec").Type.Shape.(*model.Struct)
	spec.Field("theirs").Type.Notes = model.Notes{Doc: "Theirs. " + strings.Repeat("X", upstream), Upstream: true}
	spec.Field("ours").Type.Doc = "Ours. " + strings.Repeat("X", own)
	return api
}

func TestDescriptions(t *testing.T) {
	const large = 300 << 10
	for _, c := range []struct {
		setting       string
		upstream, own int
		theirs, ours  string
	}{
		{"all", 1, 1, "Theirs. X", "Ours. X"},
		{"own", 1, 1, "", "Ours. X"},
		{"none", 1, 1, "", ""},
		{"fit", 1, 1, "Theirs. X", "Ours. X"},
		{"fit", large, 1, "Theirs.", "Ours. X"},
		{"fit", 1, large, "", "Ours."},
	} {
		crds, findings := build(t, weighted(t, c.setting, c.upstream, c.own))
		if findings != nil {
			t.Fatal(c, findings)
		}
		fields := crds[0].Object.Spec.Versions[0].Schema.OpenAPIV3Schema.Properties["spec"].Properties
		if theirs, ours := fields["theirs"].Description, fields["ours"].Description; theirs != c.theirs || ours != c.ours {
			t.Errorf("%v: kept %.20q and %.20q", c, theirs, ours)
		}
	}
}

func TestFitDropsTheDeepestFirst(t *testing.T) {
	api := loadtest.Spec(t, "// Outer.\nouter?: [...{\n// "+strings.Repeat("x", 300<<10)+"\ninner?: string\n}]")
	api.Settings.CRD.Descriptions = "fit"
	crds, findings := build(t, api)
	if findings != nil || !strings.Contains(string(crds[0].File.Data), "Outer.") {
		t.Errorf("findings %v, CRD %.2000s", findings, crds[0].File.Data)
	}
}

func TestSizeLimits(t *testing.T) {
	crds, _ := build(t, weighted(t, "all", 0, 0))
	data, err := yaml.YAMLToJSON(crds[0].File.Data)
	if err != nil {
		t.Fatal(err)
	}
	var applied map[string]any
	if err := json.Unmarshal(data, &applied); err != nil {
		t.Fatal(err)
	}
	applied["metadata"].(map[string]any)["annotations"] = map[string]any{}
	data, _ = json.Marshal(applied)
	room := 256<<10 - len(lastApplied) - len(data) - len("\n")

	for size, want := range map[int]string{room: "", room + 1: "crd-large", etcdLimit - 8<<10: "crd-large", etcdLimit: "crd-too-large"} {
		_, findings := build(t, weighted(t, "all", 0, size))
		if want == "" && findings == nil {
			continue
		}
		if len(findings) != 1 || findings[0].Rule != want || !strings.Contains(findings[0].Message, `"fit"`) ||
			!strings.Contains(findings[0].Message, "heaviest are spec.ours (") {
			t.Errorf("with %d more bytes: got %v, want %q", size, findings, want)
		}
	}
}
