package main

import "testing"

func TestMedian(t *testing.T) {
	for want, samples := range map[float64][]float64{7: {7}, 2: {90, 1, 2}, 2.5: {3, 90, 1, 2}} {
		if got := median(samples, func(f float64) float64 { return f }); got != want {
			t.Errorf("median(%v) = %v, want %v", samples, got, want)
		}
	}
}

// A generator that fails, or does nothing, must not pass for a fast one.
func TestContestantHasToFillItsOutput(t *testing.T) {
	dir := t.TempDir()
	for _, c := range []struct {
		script string
		counts bool
	}{{"mkdir out", true}, {"mkdir out", true}, {"true", false}, {"mkdir out; false", false}} {
		_, err := contestant{dir: dir, args: []string{"sh", "-c", c.script}, output: "out"}.run()
		if (err == nil) != c.counts {
			t.Errorf("%s: got the error %v", c.script, err)
		}
	}
}
