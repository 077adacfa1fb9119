package source

import "testing"

func FuzzBuildCondition(f *testing.F) {
	for _, condition := range []string{"prod", "!prod", "a && !b", "!(a || b) || c", "a == 1", "", "(", `"a"`} {
		f.Add(condition)
	}
	f.Fuzz(func(t *testing.T, condition string) {
		holds, valid := holdsWithoutTags(condition)
		if opposite, alsoValid := holdsWithoutTags("!(" + condition + ")"); valid && alsoValid && opposite == holds {
			t.Errorf("%q and its negation are both %t", condition, holds)
		}
	})
}
