package soak_test

import (
	"maps"
	"slices"
	"testing"

	"apigen.dev/apigen/gen/internal/testkit/gotest"
)

// ceilings has the most objects in a million that each exception may excuse, which is about twice what
// docs/one-verdict.md counts. One that is not listed excuses none.
var ceilings = map[gotest.Exception]int{
	gotest.ArrayForString: 1000,
	gotest.Undecodable:    3500,
	gotest.Varies:         100,
	gotest.UnwritableRead: 600,
	laxFormat:             200,
	cutFraction:           300,
	sameAsFloats:          100,

	gotest.NullOrAbsent: 400,
	gotest.ZeroOrAbsent: 500,
	gotest.Respelt:      100,
	gotest.Rounded:      100,
	gotest.WholeFloat:   200,
	gotest.Unwritable:   500,

	gotest.ChosenLayout:                 400,
	gotest.Changed(gotest.ChosenLayout): 75000,
	gotest.Refused(gotest.ChosenLayout): 15000,
	gotest.Refused(gotest.Rounded):      800,
	gotest.Frozen(gotest.ChosenLayout):  1000,
	gotest.Frozen(gotest.ZeroOrAbsent):  1000,
	gotest.Frozen(gotest.NullOrAbsent):  300,
	gotest.Frozen(gotest.Rounded):       300,
	gotest.Frozen(gotest.Unwritable):    100,
	gotest.Frozen(gotest.Respelt):       300,
	gotest.Defaulted:                    5000,
	gotest.Changed(gotest.NullOrAbsent): 30000,
	gotest.Changed(gotest.ZeroOrAbsent): 65000,
	gotest.Changed(gotest.Rounded):      4500,
	gotest.Changed(gotest.Unwritable):   4500,
	gotest.Refused(gotest.NullOrAbsent): 3000,
	gotest.Refused(gotest.ZeroOrAbsent): 3500,
	gotest.Refused(gotest.Respelt):      1800,
	gotest.Refused(gotest.Unwritable):   3500,
}

// checkCeilings fails where an excuse has grown into a hiding place. The objects of one schema share
// their oddities, so a short run gets a part of one schema on top.
func (sum *tally) checkCeilings(t *testing.T) {
	if sum.schemas == 1 {
		return // this repeats a failure, and says nothing of shares
	}
	for _, e := range slices.Sorted(maps.Keys(sum.exceptions)) {
		most := 0
		if perMillion, listed := ceilings[e]; listed {
			most = perMillion*sum.objects/1_000_000 + *objects/5
		}
		if sum.exceptions[e] > most {
			t.Errorf("%d objects are excused as %q, and the ceiling is %d", sum.exceptions[e], e, most)
		}
	}
}
