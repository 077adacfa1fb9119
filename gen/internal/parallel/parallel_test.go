package parallel

import (
	"runtime"
	"slices"
	"strings"
	"testing"
)

func TestMapKeepsOrder(t *testing.T) {
	got := Map([]string{"a", "b", "c", "d", "e"}, strings.ToUpper)
	if want := []string{"A", "B", "C", "D", "E"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestPanicReachesTheCaller(t *testing.T) {
	defer func() {
		got := Recovered(recover()).Error()
		if !strings.Contains(got, "index out of range") || !strings.Contains(got, "(parallel_test.go:") {
			t.Errorf("want the cause and its place, got: %s", got)
		}
	}()
	one := []int{0}
	Each(2, func(int) { Each(2, func(i int) { _ = one[i] }) })
}

func TestHeaviestFirst(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	weights := []int{2, 9, 2, 5}
	var got []int
	HeaviestFirst(len(weights), func(i int) int { return weights[i] }, func(i int) { got = append(got, i) })
	if want := []int{1, 3, 0, 2}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestStart(t *testing.T) {
	if got := Start(func() int { return 7 })(); got != 7 {
		t.Errorf("got %d, want 7", got)
	}
	wait := Start(func() int { panic("early") })
	defer func() {
		if got := Recovered(recover()).Error(); !strings.Contains(got, "early") || !strings.Contains(got, "(parallel_test.go:") {
			t.Errorf("want the cause and its place, got: %s", got)
		}
	}()
	wait()
}
