package reference

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestVersionsAreCompared(t *testing.T) {
	m := newManual(fixture(t, "routes"), nil)
	var got []string
	for _, e := range m.kinds {
		if c := m.compare(e); c != nil {
			got = append(got, e.name+" since "+c.since)
			for _, row := range c.rows {
				got = append(got, strings.Join(each(row, line.String), " | "))
			}
		}
	}
	if diff := cmp.Diff([]string{
		"Route since v1alpha1",
		`spec.rules[].matches[].path.type | changed | New values: "PathPrefix". Dropped values: "Glob".`,
		"spec.fallback | changed | As at spec.rules[].",
		"spec.interval | renamed | Was period. The type is PromDuration, and was GoDuration. New: Must be 1 to 50 characters long. Dropped: Must be at most 128 characters long.",
		"spec.weight | changed | Is required. The default is 2, and was 1. New: Must be at most 5. Dropped: Must be at most 10.",
		"spec.hosts | added | list of string.",
		"spec.legacy | removed | Was boolean.",
	}, got); diff != "" {
		t.Error(diff)
	}
}
