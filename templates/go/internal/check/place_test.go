package check

import (
	"errors"
	"slices"
	"testing"

	"k8s.io/apimachinery/pkg/util/validation/field"
)

func TestReport(t *testing.T) {
	var report Report
	items := report.Root().Field("spec").Field("items")
	items.Index(10).Fail(Failure{Message: "changed", Value: 1, Transition: true})
	items.Index(2).Key("a").Fail(Failure{Message: "no", Reason: field.ErrorTypeForbidden, FieldPath: "b"})
	items.Index(3).Fail(Failure{Message: "ratcheted"})
	items.Fault("array", "self[9] > 0", errors.New("index out of bounds"))
	report.Ratchet(func(steps []Step) bool { return steps[2].Index > 2 })

	var got []string
	for _, err := range report.Errors() {
		got = append(got, err.Error())
	}
	want := []string{
		`spec.items: Invalid value: "array": index out of bounds evaluating rule: self[9] > 0`,
		`spec.items[2][a].b: Forbidden: no`,
		`spec.items[10]: Invalid value: 1: changed`,
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

//go:noinline
func failIfNegative(n int, at *Place) {
	if n < 0 {
		at.Fail(Failure{Message: "negative"})
	}
}

func TestPlacesStayOnTheStack(t *testing.T) {
	root := new(Report).Root()
	allocations := testing.AllocsPerRun(10, func() {
		for i := range 3 {
			failIfNegative(i, root.Field("a").Index(i).Key("b"))
		}
	})
	if allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func TestDistinct(t *testing.T) {
	var items []int
	for i := range 2 * fewItems {
		if items = append(items, i); !Distinct(items) || Distinct(append(slices.Clone(items), i/2)) {
			t.Errorf("wrong for %d items", len(items))
		}
	}
}

func TestCopyIntoSharesNothing(t *testing.T) {
	type foreign struct{ Names []string }
	in, out := foreign{[]string{"a"}}, foreign{}
	CopyInto(&in, &out)
	if in.Names[0] = "b"; out.Names[0] != "a" {
		t.Errorf("got %v", out)
	}
}
