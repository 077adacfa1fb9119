package conversion

import (
	"bytes"
	"encoding/json"
	"net/http/httptest"
	"testing"
)

type object = map[string]any

func decode(text string) (v object) {
	if err := json.Unmarshal([]byte(text), &v); err != nil {
		panic(err)
	}
	return v
}

func encode(v any) string {
	data, _ := json.Marshal(v)
	return string(data)
}

func thing(version, spec string) object {
	return object{"apiVersion": "demo.example.com/" + version, "kind": "Thing", "metadata": object{"name": "a"}, "spec": decode(spec)}
}

// to converts through the webhook.
func to(t *testing.T, version string, obj object) object {
	t.Helper()
	review := object{"request": object{"uid": "7", "desiredAPIVersion": "demo.example.com/" + version, "objects": []object{obj}}}
	answer := httptest.NewRecorder()
	Handler().ServeHTTP(answer, httptest.NewRequest("POST", "/", bytes.NewBufferString(encode(review))))
	response := decode(answer.Body.String())["response"].(object)
	if response["uid"] != "7" || response["convertedObjects"] == nil {
		t.Fatal(response)
	}
	return response["convertedObjects"].([]any)[0].(object)
}

func expect(t *testing.T, obj object, spec string) {
	t.Helper()
	if got := encode(obj["spec"]); got != encode(decode(spec)) {
		t.Errorf("got %s, want %s", got, spec)
	}
}

func annotations(obj object) object {
	all, _ := obj["metadata"].(object)["annotations"].(object)
	return all
}
