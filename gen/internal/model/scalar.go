package model

import (
	"slices"
	"time"

	"apigen.dev/apigen/templates/go/scalar"
)

// A Scalar is one of the string types of the vocabulary. Its value is its name there and in the Go
// package scalar. A plain string has none. All else that is known of it is in its Row.
type Scalar string

// The scalars that code names.
const (
	GoDuration          Scalar = "GoDuration"
	PromDuration        Scalar = "PromDuration"
	NonZeroPromDuration Scalar = "NonZeroPromDuration"
	SemVer              Scalar = "SemVer"
	SemVerTag           Scalar = "SemVerTag"
)

// An Order says how the values of a scalar rank, and so what @range and comparisons mean.
type Order int

// The orders.
const (
	Unordered Order = iota
	ByDuration
	ByVersion
)

// A ScalarRow is all that apigen knows of a scalar, beyond its definition in schema/api.
type ScalarRow struct {
	Name Scalar
	// Within names a scalar that admits all values of this one, with the same meaning.
	Within Scalar
	// Parse is the parser of the Go type.
	Parse func(string) error

	Order Order
	// Duration gives the value of valid text, and Least is the shortest there is, if any.
	Duration func(string) time.Duration
	Least    string
	// Prefix stands before a version.
	Prefix string

	// CEL is a format that reads an operand as a value that CEL can order. GoReader is the function of
	// the Go package cel that does the same for a duration.
	CEL, GoReader string
	// LongUnits marks a duration with years, weeks and days, for which CEL's reader is spelt out.
	LongUnits bool

	// Samples are valid, the most usual first.
	Samples []string
	// Expected completes "must be". Grammar has the sentences of a reference page.
	Expected string
	Grammar  []string
}

// Row returns the zero row for a plain string.
func (s Scalar) Row() ScalarRow {
	for i := range Scalars {
		if Scalars[i].Name == s {
			return Scalars[i]
		}
	}
	return ScalarRow{}
}

// IsDuration reports whether s is a duration in any dialect.
func (s Scalar) IsDuration() bool { return s.Row().Order == ByDuration }

// IsVersion reports whether s is a semantic version.
func (s Scalar) IsVersion() bool { return s.Row().Order == ByVersion }

// Scalar returns the scalar of a string, or else "".
func (t *Type) Scalar() Scalar {
	s, _ := t.Shape.(String)
	return s.Scalar
}

// Scalars has a row for each scalar.
var Scalars = []ScalarRow{
	{
		Name: GoDuration, Parse: parserOf(scalar.ParseGoDuration),
		Order: ByDuration, Duration: durationOf[scalar.GoDuration],
		CEL: "duration(%s)", GoReader: "Duration",
		Samples:  durationSamples,
		Expected: `a duration such as "1.5h" or "300ms"`,
		Grammar: []string{
			"Write up to six numbers, each with a unit and without spaces: `30s`, `1.5h`, `1h30m`. Only `0` needs no unit.",
			"The units are `h`, `m`, `s`, `ms`, `us` (or `µs`) and `ns`. There is none for days.",
			"Numbers may have decimals, and the whole may have a sign.",
			cappedDigits,
		},
	},
	{
		Name: PromDuration, Parse: parserOf(scalar.ParsePromDuration),
		Order: ByDuration, Duration: durationOf[scalar.PromDuration], Least: "0",
		CEL: "duration(%s)", GoReader: "PromDuration", LongUnits: true,
		Samples:  durationSamples,
		Expected: `a duration in whole units, largest first, such as "15d" or "1h30m"`,
		Grammar:  promGrammar,
	},
	{
		Name: NonZeroPromDuration, Within: PromDuration, Parse: parserOf(scalar.ParseNonZeroPromDuration),
		Order: ByDuration, Duration: durationOf[scalar.NonZeroPromDuration], Least: "1ms",
		CEL: "duration(%s)", GoReader: "PromDuration", LongUnits: true,
		Samples:  durationSamples,
		Expected: `a duration above zero in whole units, largest first, such as "15d" or "1h30m"`,
		Grammar:  append(slices.Clip(promGrammar), "The duration must be above zero."),
	},
	{
		Name: SemVer, Parse: parserOf(scalar.ParseSemVer),
		Order:    ByVersion,
		CEL:      "semver(%s)",
		Samples:  []string{"1.2.3", "2.0.0", "1.0.0", "0.1.0"},
		Expected: `a semantic version such as "1.2.3"`,
		Grammar:  versionGrammar("Write the major, minor and patch numbers with dots between them, and without a leading `v`: `1.2.3`.", ""),
	},
	{
		Name: SemVerTag, Parse: parserOf(scalar.ParseSemVerTag),
		Order: ByVersion, Prefix: "v",
		CEL:      "semver(%s.substring(1))",
		Samples:  []string{"v1.2.3", "v2.0.0", "v1.0.0", "v0.1.0"},
		Expected: `a semantic version such as "v1.2.3"`,
		Grammar:  versionGrammar("Write `v`, then the major, minor and patch numbers with dots between them: `v1.2.3`.", "v"),
	},
}

func parserOf[T ~string](parse func(string) (T, error)) func(string) error {
	return func(text string) error {
		_, err := parse(text)
		return err
	}
}

func durationOf[T interface {
	~string
	Duration() time.Duration
}](text string) time.Duration {
	return T(text).Duration()
}

const cappedDigits = "The digits of each number are limited, so that no duration exceeds about 290 years."

var (
	durationSamples = []string{"5m", "1h", "30s", "24h", "1s", "100ms", "720h"}
	promGrammar     = []string{
		"Write whole numbers, each with a unit and without spaces or a sign: `30s`, `15d`, `1h30m`. Only `0` needs no unit.",
		"The units are `y` (365 days), `w`, `d`, `h`, `m`, `s` and `ms`, in this order and each at most once.",
		cappedDigits,
	}
)

func versionGrammar(first, prefix string) []string {
	return []string{
		first,
		"Each number has at most 15 digits and no leading zero.",
		"A pre-release may follow after `-`, and build data after `+`: `" + prefix + "1.2.3-rc.1+linux`. Both have letters, digits and hyphens, in parts with dots between them.",
		"A pre-release counts as lower than its release. Build data does not count.",
	}
}
