package conversion

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http/httptest"
	"strings"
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

func TestValues(t *testing.T) {
	expect(t, to(t, "v3", thing("v1", `{"every":"1.5h","size":5,"old":true}`)), `{"interval":"1h30m","size":5,"owner":"nobody","limit":3}`)
	expect(t, to(t, "v1", thing("v3", `{"interval":"1d","size":"1Ki","mode":"C","owner":"me"}`)), `{"every":"24h","size":1024,"mode":"B"}`)
	expect(t, to(t, "v2", thing("v1", `{"every":"90s"}`)), `{"period":"90s","owner":"nobody"}`)
	expect(t, to(t, "v3", thing("v1", `{"every":"stored before the pattern"}`)), `{"interval":"stored before the pattern","owner":"nobody","limit":3}`)
	if plain := to(t, "v2", thing("v3", `{"interval":"1d","owner":"me","limit":3}`)); encode(plain["metadata"]) != `{"name":"a"}` {
		t.Errorf("nothing was lost, but there is an annotation: %v", plain)
	}
}

func TestRoundTrips(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	choices := map[string][][]string{
		"v1": {
			{`"every":"1.5h"`, `"every":"-1s"`, `"every":"1500us"`, `"every":"0"`, `"every":"999999h"`}, {`"size":0`, `"size":7`}, {`"mode":"B"`}, {`"old":false`},
			{`"steps":[]`, `"steps":[{"run":"a","note":"x"},{"run":"a"},{"run":"a","note":"y"}]`}, {`"extra":{"a":1,"b":[null],"":2}`, `"extra":{}`},
		},
		"v2": {{`"period":"1w"`, `"period":"199y"`, `"period":"0"`}, {`"byName":{"k":{"wait":"1d"},"l":{}}`}},
		"v3": {
			{`"interval":"36h"`, `"interval":"1d12h"`}, {`"size":"1500m"`, `"size":"1Ki"`, `"size":3`}, {`"mode":"C"`, `"mode":"A"`},
			{`"steps":[{"run":"a"},{"run":"a","retries":2},{"run":"b","retries":0}]`}, {`"byName":{"k":{"wait":"0","n":1},"l":{"wait":"1.5s"}}`},
		},
	}
	always := map[string][]string{"v2": {`"owner":"me"`}, "v3": {`"owner":"me"`, `"limit":4`}}
	for range 300 {
		from := fmt.Sprint("v", 1+r.IntN(3))
		fields := always[from]
		for _, options := range choices[from] {
			if r.IntN(3) > 0 {
				fields = append(fields, options[r.IntN(len(options))])
			}
		}
		spec := "{" + strings.Join(fields, ",") + "}"
		obj := thing(from, spec)
		for range 1 + r.IntN(3) {
			obj = to(t, fmt.Sprint("v", 1+r.IntN(3)), obj)
		}
		expect(t, to(t, from, obj), spec)
	}
}

func TestEditsWin(t *testing.T) {
	old := to(t, "v1", thing("v3", `{"interval":"1d","mode":"C","owner":"me","limit":9,"steps":[{"run":"a","retries":1},{"run":"b","retries":2}]}`))
	old["spec"] = decode(`{"every":"2h","mode":"A","steps":[{"run":"new"},{"run":"b"},{"run":"a"}]}`)
	expect(t, to(t, "v3", old), `{"interval":"2h","mode":"A","owner":"me","limit":9,"steps":[{"run":"new"},{"run":"b","retries":2},{"run":"a","retries":1}]}`)
	old["spec"] = decode(`{"steps":[{"run":"edited"},{"run":"b"}]}`)
	expect(t, to(t, "v3", old), `{"owner":"me","limit":9,"steps":[{"run":"edited","retries":1},{"run":"b","retries":2}]}`)
}

// The first annotation is one of format 1, which objects are stored with. It must always be read.
func TestAnnotations(t *testing.T) {
	const plain = `{"interval":"24h","owner":"nobody","limit":3,"steps":[{"run":"a"}]}`
	for note, want := range map[string]string{
		`{"format":1,"fields":{"spec":{"fields":{"interval":{"value":"1d"},"owner":{"value":"me"},"steps":{"items":[{"id":"653a15c7b55227be","index":5,"fields":{"retries":{"value":1}}}],"length":6}}}}}`: `{"interval":"1d","owner":"me","limit":3,"steps":[{"run":"a","retries":1}]}`,
		`{"format":1,"fields":{"spec":{"fields":{"limit":{"value":11},"owner":{"value":"me"},"unknown":{"value":1}}}}}`:                                                                                    `{"interval":"24h","owner":"me","limit":3,"steps":[{"run":"a"}]}`,
		`{"format":1,"fields":{"spec":{"fields":{"limit":{"value":"x"},"interval":{"value":"2d"},"mode":{"value":"A"}}}}}`:                                                                                 plain,
		`{"format":1,"fields":{"spec":{"value":1,"fields":{"limit":null}},"metadata":{"value":{"name":"b"}}}}`:                                                                                             plain,
		`{"format":2,"fields":{"spec":{"fields":{"owner":{"value":"me"}}}}}`:                                                                                                                               plain,
		`not JSON`: plain,
	} {
		obj := thing("v1", `{"every":"24h","steps":[{"run":"a"}]}`)
		obj["metadata"] = object{"name": "a", "annotations": object{"conversion.apigen.dev/v3": note, "other": "x"}}
		got := to(t, "v3", obj)
		if expect(t, got, want); encode(got["metadata"]) != `{"annotations":{"other":"x"},"name":"a"}` {
			t.Errorf("%s: the metadata is %v", note, got["metadata"])
		}
	}
}
