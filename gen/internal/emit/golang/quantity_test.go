package golang_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/api/resource"

	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/testkit/loadtest"
)

func TestQuantitiesSurviveGo(t *testing.T) {
	quantity := loadtest.SpecOf(loadtest.Spec(t, `q!: api.#Quantity`)).Shape.(*model.Struct).Field("q").Type
	admits := func(text string) bool { return quantity.Check(model.ValueOf(text)) == nil }
	for text, want := range map[string]bool{
		"0": true, "0.0": true, ".5": true, "1.": true, "+1.5Gi": true, "1000P": true, "999E": true, "1e999": true, "1000e-999": true,
		"9223372036854775807": true, "1000E": false, "1000e999": false, "1" + strings.Repeat("0", 21): false, "": false, ".": false, "E": false,
	} {
		if admits(text) != want {
			t.Errorf("%q is admitted: %v", text, !want)
		}
	}
	dice := rand.New(rand.NewPCG(1, 1))
	pick := func(options ...string) string { return options[dice.IntN(len(options))] }
	digits := func() string {
		return pick("", "1", "12", "9") + strings.Repeat(pick("0", "0", "9"), dice.IntN(26)) + pick("", "", "1")
	}
	for range 20000 {
		text := pick("", "-") + digits() + pick("", "", "."+digits()) +
			pick("", "n", "u", "m", "k", "M", "G", "T", "P", "E", "Ki", "Ei", "e0", "e1", "e-20", "E99", "e899", "e900", "e+999")
		if !admits(text) {
			continue
		}
		read := resource.MustParse(text)
		if written := read.String(); !admits(written) || read.Cmp(resource.MustParse(written)) != 0 {
			t.Fatalf("%s is written back as %s", text, written)
		}
	}
}
