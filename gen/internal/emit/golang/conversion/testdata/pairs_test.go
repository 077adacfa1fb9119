package conversion

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	v2 "scratch.example/out/a/demo/v2"
)

func TestFunctions(t *testing.T) {
	for _, c := range []struct{ name, from, written, shown, edited, want string }{
		{"a move by functions", "v2", `{"volume":{"size":2,"kind":"ssd"},"tier":"a"}`, `{"storage":2,"tier":"a"}`, `{"storage":5,"tier":"a"}`, `{"volume":{"size":5,"kind":"ssd"},"tier":"a"}`},
		{"a join", "v1", `{"storage":1,"host":"h","port":80,"tier":"a"}`, `{"volume":{"size":1},"addr":"h:80","tier":"a"}`, `{"volume":{"size":1},"tier":"a"}`, `{"storage":1,"tier":"a"}`},
		{"half of a join", "v1", `{"storage":1,"port":80,"tier":"a"}`, `{"volume":{"size":1},"tier":"a"}`, `{"volume":{"size":1},"addr":"g:1","tier":"a"}`, `{"storage":1,"host":"g","port":1,"tier":"a"}`},
		{"absent", "v1", `{"storage":1,"level":"high","tier":"a"}`, `{"volume":{"size":1},"tier":"a"}`, `{"volume":{"size":1},"level":2,"tier":"a"}`, `{"storage":1,"level":"2","tier":"a"}`},
		{"a struct", "v2", `{"volume":{"size":1},"target":{"name":"a","weight":3},"tier":"a"}`, `{"storage":1,"target":"a","tier":"a"}`, `{"storage":1,"target":"b","tier":"a"}`, `{"volume":{"size":1},"target":{"name":"b","weight":3},"tier":"a"}`},
		{"a struct removed", "v2", `{"volume":{"size":1},"target":{"name":"a","weight":3},"tier":"a"}`, `{"storage":1,"target":"a","tier":"a"}`, `{"storage":1,"tier":"a"}`, `{"volume":{"size":1},"tier":"a"}`},
		{"own list", "v1", `{"storage":1,"zone":"z","on":true,"tier":"a"}`, `{"volume":{"size":1},"zones":["default","z"],"off":false,"tier":"a"}`, `{"volume":{"size":1},"zones":[],"off":true,"tier":"a"}`, `{"storage":1,"on":false,"tier":"a"}`},
		{"required beside a move", "v1", `{"storage":1,"class":"c","tier":"a"}`, `{"volume":{"size":1},"disk":{"class":"c","speed":100},"tier":"a"}`, `{"volume":{"size":1},"tier":"a"}`, `{"storage":1,"tier":"a"}`},
		{"kept beside a move", "v2", `{"volume":{"size":1},"disk":{"speed":100},"tier":"a"}`, `{"storage":1,"tier":"a"}`, `{"storage":1,"class":"c","tier":"a"}`, `{"volume":{"size":1},"disk":{"class":"c","speed":100},"tier":"a"}`},
		{"a default at one end", "v1", `{"storage":1}`, `{"volume":{"size":1},"tier":"low"}`, `{"volume":{"size":1},"tier":"b"}`, `{"storage":1,"tier":"b"}`},
		{"an edit against a rule", "v2", `{"volume":{"size":1},"min":1,"max":2,"page":"p","tier":"a"}`, `{"storage":1,"min":1,"tier":"a"}`, `{"storage":1,"min":3,"tier":"a"}`, `{"volume":{"size":1},"min":3,"page":"p","tier":"a"}`},
		{"ratcheted", "v2", `{"volume":{"size":1},"keep":500,"tier":"a"}`, `{"storage":1,"tier":"a"}`, `{"storage":2,"tier":"a"}`, `{"volume":{"size":2},"keep":500,"tier":"a"}`},
	} {
		t.Run(c.name, func(t *testing.T) {
			other := to(t, map[string]string{"v1": "v2", "v2": "v1"}[c.from], thing(c.from, c.written))
			expect(t, other, c.shown)
			expect(t, to(t, c.from, other), c.written)
			other["spec"] = decode(c.edited)
			expect(t, to(t, c.from, other), c.want)
		})
	}
}

// Format 1 does not say what a value was derived from, so the function back has to.
func TestEditBeatsFormat1(t *testing.T) {
	obj := thing("v1", `{"storage":5,"tier":"a"}`)
	obj["metadata"].(object)["annotations"] = object{"conversion.apigen.dev/v2": `{"format":1,"fields":{"spec":{"fields":{"volume":{"value":{"size":2,"kind":"ssd"}}}}}}`}
	expect(t, to(t, "v2", obj), `{"volume":{"size":5,"kind":"ssd"},"tier":"a"}`)
}

func TestSeal(t *testing.T) {
	const key, plain = "conversion.apigen.dev/2.v2.spec.keep", `{"volume":{"size":1},"page":"p","tier":"a"}`
	held := func(keep string) object {
		return to(t, "v1", thing("v2", `{"volume":{"size":1},"page":"p","tier":"a","keep":`+keep+`}`))
	}
	changed := held("50")
	annotations(changed)[key] = "500"
	expect(t, to(t, "v2", changed), plain)

	forged := held("500")
	SealWith([]byte("secret"))
	expect(t, to(t, "v2", forged), plain)
	expect(t, to(t, "v2", held("500")), `{"volume":{"size":1},"page":"p","tier":"a","keep":500}`)
}

func TestLargeValues(t *testing.T) {
	for _, size := range []int{80 << 10, 1 << 20} {
		spec := encode(object{"volume": object{"size": 1}, "tier": "a", "page": strings.Repeat("<b>x</b>", size/8)})
		held := to(t, "v1", thing("v2", spec))
		if back := to(t, "v2", held); encode(back["spec"]) != spec || len(annotations(held)) != 2 {
			t.Errorf("%d bytes did not return from %v", size, maps.Keys(annotations(held)))
		}
	}
}

type report struct{ strings.Builder }

func (*report) Helper()                             {}
func (r *report) Errorf(format string, args ...any) { fmt.Fprintf(r, format+"\n", args...) }

func TestCheckLaws(t *testing.T) {
	obj, err := v2.ParseThing([]byte(encode(thing("v2", `{"volume":{"size":8},"addr":"h:80","level":3,"target":{"name":"a","weight":1},"off":true}`))))
	if err != nil {
		t.Fatal(err)
	}
	CheckLaws(t, obj)
	defer func() { mistake = "" }()
	for how, want := range map[string]string{"fails": "storage: no size", "invalid": "gives what v1 refuses: spec.storage", "disagrees": "do not undo each other"} {
		var r report
		mistake = how
		if CheckLaws(&r, obj); !strings.Contains(r.String(), want) {
			t.Errorf("a function that %s: got %q, want %q", how, r.String(), want)
		}
	}
}
