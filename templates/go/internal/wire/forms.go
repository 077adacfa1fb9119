package wire

import (
	"encoding/json"

	kjson "k8s.io/apimachinery/pkg/util/json"
)

// Form decodes raw, on top of the defaults, if it is of type t and fits T.
func Form[T any](raw []byte, t Type, defaults JSON) (value T, ok bool) {
	var tree any
	if kjson.Unmarshal(raw, &tree) != nil || !hasType(tree, t) {
		return value, false
	}
	if entries, isObject := tree.(map[string]any); isObject && defaults != "" {
		for name, entry := range defaults.tree().(map[string]any) {
			if entries[name] == nil {
				entries[name] = entry
			}
		}
	}
	var decoded T
	data, _ := json.Marshal(tree) // it was JSON a moment ago, and 1.0 is now an integer
	if kjson.Unmarshal(data, &decoded) != nil {
		return value, false
	}
	return decoded, true
}

// SetForm stores a value of type t in raw. A nil list or map is an empty one.
func SetForm(raw *[]byte, t Type, value any) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	if empty := map[Type]string{Array: "[]", Object: "{}"}[t]; empty != "" && string(data) == "null" {
		data = []byte(empty)
	}
	*raw = data
	return nil
}

// OrNull returns raw, or null if it is empty.
func OrNull(raw []byte) []byte {
	if len(raw) == 0 {
		return []byte("null")
	}
	return raw
}
