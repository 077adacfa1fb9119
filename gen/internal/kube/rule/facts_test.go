package rule_test

import (
	"maps"
	"slices"
	"testing"

	"apigen.dev/apigen/gen/internal/kube/rule"
	"apigen.dev/apigen/gen/internal/testkit/loadtest"
)

func TestReadsOldSelf(t *testing.T) {
	for text, want := range map[string]bool{
		"self == oldSelf": true, "self.all(x, x in oldSelf)": true,
		"self != 'oldSelf'": false, "self.oldSelf > 0": false, "true // oldSelf": false, "oldSelf ==": false,
	} {
		if got := rule.ReadsOldSelf(text); got != want {
			t.Errorf("%s: got %v", text, got)
		}
	}
}

func TestKeyRuleMayQuoteOldSelf(t *testing.T) {
	for text, refused := range map[string]bool{"self != 'oldSelf'": false, "self != oldSelf": true} {
		_, _, findings := compile(t, "1.32", "#Key: string @cel(\""+text+"\")\na?: {[#Key]: int32}")
		if findings.Failed() != refused || refused && findings[0].Rule != "cel-option" {
			t.Errorf("%s: got %v", text, findings)
		}
	}
}

func TestFieldNames(t *testing.T) {
	api, set, findings := compile(t, "1.32", `"a-b"?: int32, kindness?: {x?: int32}, kind?: string, why?: string
		@cel("self.a__dash__b > self.?kindness.x.orValue(0) // kind", messageExpression="self.why")`)
	if findings != nil {
		t.Fatal(findings)
	}
	got := slices.Sorted(maps.Keys(set.For(loadtest.SpecOf(api))[0].FieldNames()))
	if want := []string{"a-b", "kindness", "why", "x"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
