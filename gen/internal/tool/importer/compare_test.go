package importer

import (
	"testing"

	"sigs.k8s.io/yaml"
)

func TestDisagreementNamesTheField(t *testing.T) {
	withItem := func(item string) *definition {
		crd := new(definition)
		text := "spec: {versions: [{name: v1, schema: {openAPIV3Schema: {properties: {spec: {properties: {items: {items: " + item + "}}}}}}}]}"
		if err := yaml.Unmarshal([]byte(text), crd); err != nil {
			t.Fatal(err)
		}
		return crd
	}
	made := withItem("{properties: {a: {type: string}}}")
	for installed, want := range map[string]string{
		"{properties: {a: {type: string, description: other}}}": "",
		"{properties: {a: {type: string, maxLength: 1}}}":       "it differs in spec.items.a.maxLength",
		"{properties: {a: {type: string}, b: {type: string}}}":  "it adds the field spec.items.b",
		"{}": "it lacks the field spec.items.a",
	} {
		if got := Disagreement(withItem(installed), made); got != want {
			t.Errorf("%s: got %q, want %q", installed, got, want)
		}
	}
}
