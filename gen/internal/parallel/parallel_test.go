package parallel

import (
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
