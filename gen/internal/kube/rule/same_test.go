package rule_test

import (
	"slices"
	"strings"
	"testing"

	"apigen.dev/apigen/gen/internal/diag"
)

func TestImmutableByValue(t *testing.T) {
	type update struct{ old, same, changed string }
	for fields, updates := range map[string][]update{
		`a?: {size!: api.#Quantity, note?: string | null}`: {
			{`{"size":"1.5Gi","note":null}`, `{"size":"1536Mi"}`, `{"size":"1536Mi","note":""}`},
			{`{"size":1,"note":"x"}`, `{"size":"1","note":"x"}`, `{"size":"2","note":"x"}`},
		},
		`a?: metav1.#Duration`: {{`"1h"`, `"1h0m0s"`, `"1h0m1s"`}},
		`a?: api.#Time`:        {{`"2024-01-01T02:00:00.5+02:00"`, `"2024-01-01T00:00:00Z"`, `"2024-01-01T00:00:01Z"`}},
		`a?: [...api.#Quantity] & list.MaxItems(3)`: {
			{`[1,2,3]`, `["1","2","3"]`, `["1","2","4"]`}, {`[1,2]`, `["1","2"]`, `["2","1"]`}, {`[1]`, `["1"]`, `["1","1"]`},
		},
		`a?: [...metav1.#Duration] & list.MaxItems(3) @listType(set)`: {{`["1h","1s"]`, `["1s","1h0m0s"]`, `["1h","60m"]`}},
		`a?: {[string]: api.#Quantity} & struct.MaxFields(3)`:         {{`{"cpu":1}`, `{"cpu":"1"}`, `{"gpu":"1"}`}},
		`a?: corev1.#SecretKeySelector`:                               {{`{"name":"","key":"k"}`, `{"key":"k"}`, `{"name":"n","key":"k"}`}},
		`a?: {inner?: {n?: int32} @go(pointer=false, omit=empty)}`:    {{`{}`, `{"inner":{}}`, `{"inner":{"n":0}}`}},
	} {
		server := install(t, fields+" @immutable()")
		for _, u := range updates {
			for value, refused := range map[string]bool{u.old: false, u.same: false, u.changed: true} {
				if _, errs := server.Update(thing(`{"a":`+value+`}`), thing(`{"a":`+u.old+`}`)); (errs != nil) != refused {
					t.Errorf("%s: from %s to %s: %v", fields, u.old, value, errs)
				}
			}
		}
	}
}

func TestImmutableWarnings(t *testing.T) {
	for fields, want := range map[string]string{
		`a?: corev1.#ResourceRequirements @immutable()`:    "the quantity a.limits[*] back",
		`a?: {size!: api.#Quantity, raw?: _} @immutable()`: "the quantity a.size back",
		`a?: {tls?: {ca!: bytes}} @immutable()`:            "the bytes a.tls.ca",
		`a?: {...} @immutable()`:                           "another in the object a;",
		`a?: metav1.#LabelSelector @immutable()`:           "",
		// A rule on each part would be too costly so many times over.
		`a?: {[string]: {b?: corev1.#SecretKeySelector @immutable()}} & struct.MaxFields(500)`: "",
	} {
		if want == "" {
			install(t, fields)
		} else if _, _, findings := compile(t, "1.32", fields); len(findings) != 1 || findings.Failed() || !strings.Contains(findings[0].Message, want) {
			t.Errorf("%s: got %v, want a warning with %q", fields, findings, want)
		}
	}
}

func TestComparingNullWarnsOfOlderServers(t *testing.T) {
	for _, c := range []struct {
		cluster, fields string
		warns           bool
	}{
		{"1.33", `a?: {b?: {n?: int32 | null}} @cel("self == oldSelf")`, true},
		{"1.33", `a?: [...{n?: int32 | null}] @cel("self[0] != self[1]")`, true},
		{"1.33", `a?: {n?: int32 | null, "a b"?: bool} @immutable()`, true},
		{"1.34", `a?: {n?: int32 | null} @cel("self == oldSelf")`, false},
		{"1.33", `a?: {n!: int32 | null} @immutable()`, false},
		{"1.33", `a?: [...{n?: int32 | null}] @cel("self != [] && self[0].n == self[1].n")`, false},
	} {
		_, _, findings := compile(t, c.cluster, c.fields)
		if slices.ContainsFunc(findings, func(f diag.Finding) bool { return f.Rule == "cel-null" }) != c.warns || findings.Failed() {
			t.Errorf("%s on %s: %v", c.fields, c.cluster, findings)
		}
	}
}
