package lower_test

import (
	"fmt"
	"strings"
	"testing"

	"apigen.dev/apigen/gen/internal/testkit/loadtest"
)

func TestMisusedGoAttributesAreRefused(t *testing.T) {
	for definition, want := range map[string]string{
		`#A: {a?: int @goTag("json:b")}`:                          "cannot set the json tag",
		`#A: {a?: int @goTag("yaml")}`:                            `cannot read "yaml"`,
		`#A: {a?: int @goMarker("genclient")}`:                    `cannot read "genclient"`,
		`#A: {a?: int, @goField(B, type=int; func init(){})}`:     "cannot read the type",
		`#A: {a?: int, @goField(B, type=int), @goField(B, "+a")}`: "names B twice",
		`#A: {a?: int, @goList(Items, "yaml:a")}`:                 "@goList is for a kind",
		`#A: string @goType(object=true)`:                         "are for a struct",
		`#A: int @goType(alias=false)`:                            "is for a string",
		`#A: "a" | "b" @goConst(B)`:                               "needs a value",
		`#A: {a?: {"a", @goConst(B)} | "b"}`:                      "cannot be a Go constant",
	} {
		if _, found := loadtest.Load(t, loadtest.Thing("a?: #A", definition)); !strings.Contains(fmt.Sprint(found), want) {
			t.Errorf("%s: got %v, want %q", definition, found, want)
		}
	}
}
