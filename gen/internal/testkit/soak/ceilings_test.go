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
	gotest.Undecodable:    3000,
	gotest.Varies:         100,
	gotest.UnwritableRead: 600,
	laxFormat:             600,
	cutFraction:           1000,

	gotest.NullOrAbsent: 400,
	gotest.ZeroOrAbsent: 2000,
	gotest.Respelt:      1000,
	gotest.Rounded:      100,
	gotest.WholeFloat:   200,
	gotest.Unwritable:   500,

	gotest.ChosenLayout:                 1000,
	gotest.Changed(gotest.ChosenLayout): 60000,
	gotest.Refused(gotest.ChosenLayout): 25000,
	gotest.Refused(gotest.Rounded):      300,
	gotest.Frozen(gotest.ChosenLayout):  1000,
	gotest.Frozen(gotest.ZeroOrAbsent):  1000,
	gotest.Frozen(gotest.NullOrAbsent):  300,
	gotest.Frozen(gotest.Rounded):       300,
	gotest.Frozen(gotest.Unwritable):    100,
	gotest.Frozen(gotest.Respelt):       300,
	gotest.Defaulted:                    10000,
	gotest.Changed(gotest.NullOrAbsent): 60000,
	gotest.Changed(gotest.ZeroOrAbsent): 80000,
	gotest.Changed(gotest.Rounded):      3000,
	gotest.Changed(gotest.Unwritable):   3000,
	gotest.Refused(gotest.NullOrAbsent): 1000,
	gotest.Refused(gotest.ZeroOrAbsent): 5000,
	gotest.Refused(gotest.Respelt):      1000,
	gotest.Refused(gotest.Unwritable):   1000,
}

// checkCeilings fails where an excuse has grown into a hiding place. The objects of one schema share
// their oddities, so a short run gets a part of one schema on top.
func (sum *tally) checkCeilings(t *testing.T) {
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
