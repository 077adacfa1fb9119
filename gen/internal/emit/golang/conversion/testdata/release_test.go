package conversion

import "testing"

// As quantities, "1.1" and "1.10" would be the same.
func TestEditToAnEqualNumeralCounts(t *testing.T) {
	const spec = `{"release":"1.1.5","past":["0.1.2"]}`
	held := to(t, "v1", thing("v2", spec))
	expect(t, to(t, "v2", held), spec)
	held["spec"].(object)["series"] = "1.10"
	expect(t, to(t, "v2", held), `{"release":"1.10","past":["0.1.2"]}`)
	held["spec"].(object)["older"] = []string{"0.10"}
	expect(t, to(t, "v2", held), `{"release":"1.10","past":["0.10"]}`)
}
