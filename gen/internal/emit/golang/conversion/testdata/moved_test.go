package conversion

import (
	"testing"

	v1 "scratch.example/out/a/demo/v1"
)

func TestRequiredItemsNeedTheirStruct(t *testing.T) {
	for _, version := range []string{"v2", "v3"} {
		obj := to(t, version, thing("v1", `{}`))
		if expect(t, obj, `{}`); annotations(obj) != nil {
			t.Errorf("%s has %v", version, annotations(obj))
		}
	}
	held := to(t, "v2", thing("v1", `{"class":"c"}`))
	expect(t, held, `{"disk":{"class":"c","parts":[{}],"byName":{"x":{}}}}`)
	expect(t, to(t, "v3", held), `{"disk":{"class":"c","parts":[{"b":1}],"byName":{"x":{"b":2}}}}`)
	CheckLaws(t, &v1.Thing{Spec: v1.ThingSpec{Class: new("c")}})
}
