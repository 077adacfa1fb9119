package soak

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"apigen.dev/apigen/gen/internal/model"
)

// scalar writes a type without children. Its literals are small, as those of rules and objects are,
// so that they meet.
func (w *writer) scalar(at place) *node {
	switch roll := w.IntN(100); {
	case roll < 7:
		return &node{sort: sortBool, cue: "bool", sample: w.oneOf("true", "false"), tests: []string{"", " == false"}}
	case roll < 27:
		return w.integer(at)
	case roll < 35:
		return w.number()
	case roll < 55:
		return w.text(at)
	case roll < 65:
		return w.enum()
	case roll < 73:
		return w.formatted(at)
	case roll < 84:
		return w.measure(at)
	case roll < 89:
		row := pick(w.dice, model.Scalars)
		return &node{sort: sortHidden, cue: "api.#" + string(row.Name), sample: strconv.Quote(row.Samples[0])}
	}
	n := pick(w.dice, otherScalars)
	return &n
}

var otherScalars = []node{
	{sort: sortBytes, cue: "bytes"},
	{sort: sortTime, cue: "api.#Time", base: "api.#Time", sample: `"2024-02-29T12:00:00Z"`},
	{sort: sortTime, cue: "api.#Time", base: "api.#Time"},
	{sort: sortIntOrString, cue: "api.#IntOrString", sample: "0"},
	{sort: sortIntOrString, cue: "api.#IntOrString", sample: `"a"`},
	{sort: sortIntOrString, cue: `(int32 & >0 & <=10 | =~"%$" & strings.MaxRunes(4))`, sample: `"50%"`},
	{sort: sortIntOrString, cue: "api.#IntOrPercent", sample: `"50%"`},
	{sort: sortHidden, cue: "api.#Port", sample: "1"},
	{sort: sortHidden, cue: "_", any: true},
	{sort: sortHidden, cue: "{...}", sample: "{a: [1]}"},
}

// some joins base with a few of the constraints.
func (w *writer) some(base string, constraints []string) string {
	for _, c := range constraints {
		base += w.maybe(25, " & "+c)
	}
	return base
}

func (w *writer) integer(at place) *node {
	base := w.oneOf("int", "int32", "int32", "int32", "int64", "int64", "int8", "int16", "uint8", "uint16", "uint32", "uint64", "uint")
	v := w.IntN(7)
	n := &node{sort: sortInt, base: base, sample: strconv.Itoa(v)}
	n.limits = []string{
		fmt.Sprint(w.oneOf(">= ", "> "), v-1-w.IntN(3)),
		fmt.Sprint(w.oneOf("<=", "<"), v+1+w.IntN(4)),
		fmt.Sprint("!=", v+1),
	}
	n.tests = []string{fmt.Sprint(" ", w.oneOf("==", "!=", "<", "<=", ">", ">="), " ", v)}
	n.cue = w.some(base, n.limits)
	switch roll := w.IntN(100); {
	case roll < 10 && v > 1:
		n.cue += fmt.Sprintf(" & math.MultipleOf(%d)", v)
	case roll < 20:
		n.cue += fmt.Sprintf(" & matchN(%s, [<=%d, >%d])", w.oneOf("1", ">=1"), v, v+2)
	case roll < 50 && at.ruled && (base == "int" || strings.HasSuffix(base, "64")):
		n.cue = base + " & " + w.oneOf("<=9007199254740993", "<9223372036854775806", "> -9007199254740995", "<=9007199254740992")
	}
	return n
}

func (w *writer) number() *node {
	base := w.oneOf("number", "float64", "float64", "float32")
	v := float64(w.IntN(9)) / 2
	n := &node{sort: sortDouble, base: base, sample: fmt.Sprint(v), tests: []string{fmt.Sprint(w.oneOf(" < ", " >= "), v)}}
	n.limits = []string{
		fmt.Sprint(w.oneOf(">= ", "> "), v-pick(w.dice, []float64{1.5, 2, 3})),
		fmt.Sprint(w.oneOf("<=", "<"), v+pick(w.dice, []float64{1.5, 2, 2.25})),
	}
	n.cue = w.some(base, n.limits)
	if w.percent(15) {
		n.cue, n.sample = n.cue+" & math.MultipleOf("+w.oneOf("0.5", "0.1", "2", "1.5")+")", ""
	}
	return n
}

// textLimits has constraints that each word meets.
var textLimits = map[string][]string{
	"":      {`=~"^[a-z]*$"`, `!~"b"`, `!="a"`},
	"a":     {`=~"^[a-z]+$"`, `(strings.HasPrefix("a"))`, `!=""`, `!~"^b"`},
	"ab":    {`=~"^a.?$"`, `(strings.HasSuffix("b"))`, `(strings.MinRunes(2))`, `=~"(?i)^AB?"`},
	"a-b":   {`=~"^[a-z0-9]([-a-z0-9]*[a-z0-9])?$"`, `(strings.Contains("-"))`, `!="ab"`, `=~"\\bb"`},
	"héé":   {`=~"^\\pL+$"`, `(strings.MinRunes(3))`, `!~"\\s"`, `=~"^...$"`},
	"12":    {`=~"^\\d+$"`, `=~"^[[:alnum:]]{1,3}$"`, `!~"^0"`},
	"a\"\n": {`=~"(?s)^a.*$"`, `=~"(?m)^$"`, `(strings.Contains("\""))`},
}

func (w *writer) text(at place) *node {
	word := pick(w.dice, slices.Sorted(maps.Keys(textLimits)))
	n := &node{sort: sortString, base: "string & strings.MaxRunes(8)", sample: strconv.Quote(word), limits: textLimits[word]}
	n.tests = []string{w.oneOf(" == ", " != ") + n.sample, ` =~ "^a"`}
	n.cue = w.some("string", n.limits)
	if at.ruled || w.percent(50) {
		n.cue += fmt.Sprintf(" & strings.MaxRunes(%d)", utf8.RuneCountInString(word)+pick(w.dice, []int{0, 1, 3, 24}))
	}
	if w.percent(8) {
		n.cue, n.sample = n.cue+` & matchN(`+w.oneOf("1", ">=1", "0", "<=1")+`, [=~"^a", =~"b$"])`, ""
	}
	return n
}

var enums = []node{
	{sort: sortString, cue: `("a" | "b" | "ab")`, sample: `"b"`, limits: []string{`!="a"`, `("b" | "ab")`}},
	{sort: sortString, cue: `("" | "A b" | "a-b" | "a_b")`, sample: `""`, limits: []string{`!="A b"`}},
	{sort: sortString, cue: `("no" | "1:30" | "=" | "null" | "12")`, sample: `"no"`},
	{sort: sortString, cue: `or(["a", "héé", "*"])`, sample: `"héé"`},
	{sort: sortString, cue: `"a"`},
	{sort: sortInt, cue: "(0 | 1 | 5)", sample: "0", limits: []string{"<5"}},
	{sort: sortInt, cue: "int32 & (-1 | 2 | 3)", sample: "2"},
	{sort: sortDouble, cue: "(0.5 | 1.5 | 2)", sample: "1.5"},
	{sort: sortBool, cue: "true"},
	{sort: sortIntOrString, cue: `(1 | 2 | "a")`, sample: `"a"`},
}

func (w *writer) enum() *node {
	n := pick(w.dice, enums)
	if n.sample != "" && n.sort != sortIntOrString {
		n.tests = []string{" == " + n.sample, " != " + n.sample}
	}
	return &n
}

func (w *writer) formatted(at place) *node {
	format := pick(w.dice, slices.Sorted(maps.Keys(formatted)))
	if w.percent(30) {
		format = w.oneOf("date", "date-time", "duration", "byte")
	}
	n := &node{sort: sortString, cue: "string", attributes: " @format(" + format + ")", sample: strconv.Quote(formatted[format][0])}
	if at.ruled {
		n.cue += " & strings.MaxRunes(40)"
	}
	if special, ok := map[string]sort{"date": sortTime, "date-time": sortTime, "duration": sortDuration, "byte": sortBytes}[format]; ok {
		n.sort = special
	}
	return n
}

// measures are the types that have a range, each with ranges that its sample is in.
var measures = []struct {
	sort        sort
	cue, sample string
	ranges      []string
}{
	{sortSpan, "api.#GoDuration", `"90s"`, []string{`min="1s"`, `max="1h"`, `min="-5s", max="1.5m"`}},
	{sortSpan, "api.#PromDuration", `"1h"`, []string{`min="90s"`, `max="30d"`, `min="1ms", max="1y"`}},
	{sortSpan, "api.#NonZeroPromDuration", `"1h"`, []string{`min="1h", max="1w"`}},
	{sortAmount, "api.#Quantity", `"1Gi"`, []string{`min="64Mi"`, `max="1Gi"`, `min="500m", max="2G"`}},
	{sortAmount, "api.#Quantity", `"2"`, []string{`min="0"`, `min="1", max="1k"`}},
	{sortVersion, "api.#SemVer", `"1.2.3"`, []string{`"^1.2.0"`, `">=1.2.0 <2.0.0 || =3.0.0"`, `"~1.2.0"`, `">0.9.9"`}},
	{sortHidden, "api.#SemVerTag", `"v1.2.3"`, []string{`"<=1.10.0"`, `">=1.2.0-0"`}},
}

func (w *writer) measure(at place) *node {
	m := pick(w.dice, measures)
	n := &node{sort: m.sort, cue: m.cue, sample: m.sample}
	if m.sort == sortSpan || m.sort == sortAmount && at.depth < 3 || m.sort == sortVersion && w.minor >= 34 {
		n.base = m.cue
	}
	if at.ruled && (at.depth < 3 || m.sort != sortAmount) && w.percent(60) {
		n.attributes = " @range(" + pick(w.dice, m.ranges) + ")"
	}
	return n
}
