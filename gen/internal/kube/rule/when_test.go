package rule

import "testing"

func TestWhen(t *testing.T) {
	for condition, want := range map[string]string{
		`!(mode == "A" && n > 2)`:                 `!(mode == "A" && n > 2)`,
		`size != _|_`:                             `size is set`,
		`!(size != _|_)`:                          `size is not set`,
		`disk.größe==_|_`:                         `disk.größe is not set`,
		`!(disk["a-b"] == _|_)`:                   `disk["a-b"] is set`,
		`!(a != _|_ && b == _|_) || c`:            `not (a is set and b is not set) or c`,
		`a != _|_ && a == "b != _|_ && c"`:        `a is set and a == "b != _|_ && c"`,
		`(port & string) != _|_`:                  `port is string`,
		`!((name & strings.MinRunes(2)) != _|_)`:  `name is not strings.MinRunes(2)`,
		`(a && b) || (port & ("x" | "y")) == _|_`: `(a and b) or port is not ("x" | "y")`,
	} {
		if got := When(condition); got != "when "+want {
			t.Errorf("%s: got %s, want when %s", condition, got, want)
		}
	}
}
