package model

import (
	"slices"
	"strings"
	"time"
	"unicode"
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
	// NameEnds are last words in the names of fields that usually have this type.
	NameEnds []string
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

// ScalarTypes returns the types of the Go package scalar that the package's own types refer to.
func (p *Package) ScalarTypes() (names []string) {
	WalkDefs(func(t *Type) {
		if def := t.GoDef(); def != nil {
			if b := def.Origin().Binding; b != nil && b.Path == ScalarPackage && !slices.Contains(names, b.Name) {
				names = append(names, b.Name)
			}
		}
	}, p)
	return names
}

// Suggest names a type of the vocabulary that a field of this name usually has, if t is a plain value
// whose default and example would fit that type. It leaves out durations and versions, which have dialects.
func Suggest(field string, t *Type) string {
	c := t.Constraints
	if t.Def != nil && t.Def.Origin().Package.Builtin || t.Enum() != nil {
		return ""
	}
	_, isInteger := t.Shape.(Integer)
	if isInteger && endsInWord(field, "port") && t.Default != "0" && c.Check("65535") == nil {
		return "Port"
	}
	for _, row := range Scalars {
		named := slices.ContainsFunc(row.NameEnds, func(end string) bool { return endsInWord(field, end) })
		if named && t.Shape == (String{}) && t.Check(ValueOf(row.Samples[0])) == nil && row.admits(t.Default) && row.admits(t.Example) {
			return string(row.Name)
		}
	}
	return ""
}

// endsInWord finds "ip" in "ip", "hostIP" and "hostIp", and not in "gzip".
func endsInWord(name, word string) bool {
	start := len(name) - len(word)
	return start >= 0 && strings.EqualFold(name[start:], word) && (start == 0 || unicode.IsUpper(rune(name[start])))
}

// admits passes a value that is not given.
func (r ScalarRow) admits(v Value) bool {
	text, given := v.Text()
	return !given || r.Parse(text) == nil
}
