package conversion

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
)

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

// Each line has a spec, and the object that the release d6fc15f made of it in another version.
func TestRecordedFormat1(t *testing.T) {
	text, err := os.ReadFile("format1.jsonl")
	if err != nil || strings.Count(string(text), `\"format\":1`) < 14 {
		t.Fatal("the recorded objects are missing: ", err)
	}
	for line := range strings.Lines(string(text)) {
		recorded := decode(line)
		version, spec, held := recorded["version"].(string), encode(recorded["spec"]), recorded["held"].(object)
		expect(t, to(t, version, held), spec)
		for _, via := range []string{"v1", "v2", "v3"} {
			rewritten := to(t, via, held)
			expect(t, to(t, version, rewritten), spec)
			expect(t, to(t, strings.TrimPrefix(held["apiVersion"].(string), "demo.example.com/"), rewritten), encode(held["spec"]))
		}
	}
}

// Versions that the storage version does not stand between share their values.
func TestSharedWithoutTheMiddle(t *testing.T) {
	middle := to(t, "v2", thing("v1", `{"mode":"B","size":7}`))
	expect(t, to(t, "v3", middle), `{"mode":"B","size":7,"owner":"nobody","limit":3}`)
}

func TestNotesOfAVersionThatIsGone(t *testing.T) {
	obj := thing("v1", `{}`)
	obj["metadata"].(object)["annotations"] = object{
		"conversion.apigen.dev/v0":              `{"format":1,"fields":{"spec":{"fields":{"limit":{"value":7},"gone":{"value":1}}}}}`,
		"conversion.apigen.dev/2.v4.spec.owner": `"me"`,
	}
	got := to(t, "v3", obj)
	if expect(t, got, `{"owner":"me","limit":7}`); annotations(got) != nil {
		t.Errorf("left over: %v", annotations(got))
	}
}

// Objects are stored with format 2, so what is written must not change, and must always be read.
func TestFormat2(t *testing.T) {
	const spec = `{"owner":"me","limit":3,"interval":"1d","steps":[{"run":"a","retries":1},{"run":"0.5"}],"byName":{"a/b":{"n":1}},"ports":[{"name":"p","tls":{"secret":"s"}}]}`
	const want = `{
		"conversion.apigen.dev/2-78cca60cddbe8ae999a8":"{\"path\":[\"v3\",\"spec\",\"byName\",\"a/b\",\"n\"],\"value\":1}",
		"conversion.apigen.dev/2-seal":"7.a1f5ade67d.7ace431cb6.0b10af52d5d931749e0e2099",
		"conversion.apigen.dev/2.v3.spec.byName":"{}",
		"conversion.apigen.dev/2.v3.spec.interval":"\"1d\"",
		"conversion.apigen.dev/2.v3.spec.owner":"{\"value\":\"me\",\"basis\":\"71a63556d8\"}",
		"conversion.apigen.dev/2.v3.spec.ports._2b396fb8a6.tls.secret":"\"s\"",
		"conversion.apigen.dev/2.v3.spec.steps":"{\"ids\":[\"7060ebc6a2\",\"f00f938206\"]}",
		"conversion.apigen.dev/2.v3.spec.steps._0.retries":"1"}`
	held := to(t, "v1", thing("v3", spec))
	if got := encode(annotations(held)); got != encode(decode(want)) {
		t.Errorf("got %s", got)
	}
	expect(t, to(t, "v3", held), spec)
}

// No seal lets a value return that would stop Go clients.
func TestSealedAndUndecodable(t *testing.T) {
	expect(t, to(t, "v3", to(t, "v1", thing("v3", `{"owner":"me","limit":"x"}`))), `{"owner":"me","limit":3}`)
}
