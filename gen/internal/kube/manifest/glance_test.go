package manifest

import (
	"encoding/json"
	"testing"

	"sigs.k8s.io/yaml"
)

// No text inside an object may pass for its kind.
func FuzzApparentKind(f *testing.F) {
	f.Add("kind: B\n", "kind")
	f.Add(`", kind: B}, {'`, "a, kind: B")
	f.Add("{kind: 'A', # b\n c: [\"}\"]}", "#")
	f.Fuzz(func(t *testing.T, text, key string) {
		apparentKind([]byte(text)) // it has to end, whatever the text
		object := map[string]json.RawMessage{}
		object["a"+key], _ = json.Marshal(text)
		object["z"], _ = json.Marshal([]map[string]string{{key: text}})
		object["kind"] = json.RawMessage(`"A"`)
		flow, err := json.Marshal(object)
		if err != nil {
			t.Fatal(err)
		}
		if got := apparentKind(flow); got != "A" {
			t.Errorf("%s has the kind %q", flow, got)
		}
		if block, err := yaml.JSONToYAML(flow); err == nil && apparentKind(block) != "A" {
			t.Errorf("%s has the kind %q", block, apparentKind(block))
		}
	})
}
