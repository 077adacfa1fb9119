package cel

import (
	"math"
	"time"

	"apigen.dev/apigen/templates/go/internal/check"
)

// AtLeast is Within for a range that has only a lower end.
func AtLeast[S ~string](at *check.Place, s S, read func(string) time.Duration, least time.Duration, message string) {
	Within(at, s, read, least, math.MaxInt64, message)
}

// AtMost is Within for a range that has only an upper end.
func AtMost[S ~string](at *check.Place, s S, read func(string) time.Duration, most time.Duration, message string) {
	Within(at, s, read, math.MinInt64, most, message)
}

// Within runs the rule that a duration lies in a range. It reads the text as the CRD's rule does, so the
// two agree on a stored value that is no duration.
func Within[S ~string](at *check.Place, s S, read func(string) time.Duration, least, most time.Duration, message string) {
	if d, err := Try(func() time.Duration { return read(string(s)) }); err != nil {
		at.Fault("string", message, err)
	} else if d < least || d > most {
		at.Fail(check.Failure{Message: message, Value: string(s)})
	}
}
