package convert

import (
	"encoding/json"
	"testing"

	kjson "k8s.io/apimachinery/pkg/util/json"
)

func FuzzAppendJSON(f *testing.F) {
	for _, text := range []string{`{"b": [1, 2.5, null, true, [], {}], "a": {"<\"\\": "\u00e9\n\u2028\u007f"}}`, `""`, `1e30`} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var tree any
		if kjson.Unmarshal([]byte(text), &tree) != nil {
			return
		}
		if got, want := appendJSON(nil, tree), appendEncoded(nil, tree); string(got) != string(want) || !json.Valid(got) {
			t.Errorf("got %s, and the library gives %s", got, want)
		}
	})
}
