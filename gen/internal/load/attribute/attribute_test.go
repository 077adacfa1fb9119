package attribute

import (
	"reflect"
	"strings"
	"testing"
)

var cases = map[string]Attribute{
	`@immutable()`:                      {"immutable", nil},
	`@listType(map, name, port,)`:       {"listType", []Arg{{"", "map"}, {"", "name"}, {"", "port"}}},
	`@format(date-time)`:                {"format", []Arg{{"", "date-time"}}},
	`@cel("a == 'x,y'", message="b=c")`: {"cel", []Arg{{"", `"a == 'x,y'"`}, {"message", `"b=c"`}}},
	`@cel(#"\d"#)`:                      {"cel", []Arg{{"", `#"\d"#`}}},
	`@go(type="a/b".C)`:                 {"go", []Arg{{"type", `"a/b".C`}}},
	`@example({a: [1, 2], b: 3})`:       {"example", []Arg{{"", "{a: [1, 2], b: 3}"}}},
	"@range(\r\n\tmin = \"1s\", // low\r\n\tmax=\"2s\",\r\n)": {"range", []Arg{{"min", `"1s"`}, {"max", `"2s"`}}},
}

func TestParse(t *testing.T) {
	for text, want := range cases {
		if got := Parse(text); !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for text := range cases {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, arg := range Parse(text).Args {
			if _, ok := arg.Text(); !ok && !arg.Quoted() || !strings.Contains(strings.ReplaceAll(text, "\r", ""), arg.Raw) {
				t.Errorf("%q gives the argument %q", text, arg.Raw)
			}
		}
	})
}
