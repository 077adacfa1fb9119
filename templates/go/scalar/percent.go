package scalar

import (
	"fmt"
	"strconv"

	"k8s.io/apimachinery/pkg/util/intstr"

	"apigen.dev/apigen/templates/go/internal/pattern"
)

var percentGrammar = grammar{
	maxLength: 4,
	pattern:   pattern.New(`^(100|[1-9]?[0-9])%$`),
	expected:  `a percentage from "0%" to "100%"`,
}

// Percent is a share of a total, from "0%" to "100%".
type Percent string

// ParsePercent returns s if it is a Percent.
func ParsePercent(s string) (Percent, error) { return parse[Percent](&percentGrammar, s) }

// IsValid reports whether p is a Percent.
func (p Percent) IsValid() bool { return percentGrammar.admits(string(p)) }

// Number returns 25 for "25%", or 0 if p is not valid.
func (p Percent) Number() int {
	if !p.IsValid() {
		return 0
	}
	n, _ := cutNumber(string(p))
	return int(n)
}

// Of returns that share of a total. A fraction is rounded down, or up if roundUp is set.
func (p Percent) Of(total int32, roundUp bool) int32 {
	hundredths := int64(total) * int64(p.Number())
	share, rest := hundredths/100, hundredths%100
	switch {
	case rest > 0 && roundUp:
		share++
	case rest < 0 && !roundUp:
		share--
	}
	return int32(share)
}

// IntOrPercent is a count such as 2, or a share of a total such as "25%". It converts to and from
// intstr.IntOrString.
type IntOrPercent intstr.IntOrString

// ParseIntOrPercent reads a count such as "2", or a percentage.
func ParseIntOrPercent(s string) (IntOrPercent, error) {
	if n, err := strconv.ParseUint(s, 10, 31); err == nil {
		return IntOrPercent(intstr.FromInt32(int32(n))), nil
	}
	if !Percent(s).IsValid() {
		return IntOrPercent{}, fmt.Errorf(`%.40q is neither a count from 0 nor a percentage from "0%%" to "100%%"`, s)
	}
	return IntOrPercent(intstr.FromString(s)), nil
}

// IsValid reports whether v is a count from 0 or a Percent.
func (v IntOrPercent) IsValid() bool {
	return v.Type == intstr.Int && v.IntVal >= 0 || v.Type == intstr.String && Percent(v.StrVal).IsValid()
}

// Of returns the count, or the share of a total as Percent.Of does. It is 0 if v is not valid.
func (v IntOrPercent) Of(total int32, roundUp bool) int32 {
	if v.Type == intstr.Int {
		return max(v.IntVal, 0)
	}
	return Percent(v.StrVal).Of(total, roundUp)
}

// String returns the count or the percentage.
func (v IntOrPercent) String() string { return (*intstr.IntOrString)(&v).String() }

// MarshalJSON writes a number or a string.
func (v IntOrPercent) MarshalJSON() ([]byte, error) { return intstr.IntOrString(v).MarshalJSON() }

// UnmarshalJSON reads any 32-bit integer or string.
func (v *IntOrPercent) UnmarshalJSON(data []byte) error {
	return (*intstr.IntOrString)(v).UnmarshalJSON(data)
}
