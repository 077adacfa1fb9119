package check

import (
	"math"
	"slices"
	"unicode/utf8"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// MinLength reports whether s has at least n characters.
func MinLength(s string, n int) bool {
	return len(s)/utf8.UTFMax >= n || utf8.RuneCountInString(s) >= n
}

// MaxLength reports whether s has at most n characters.
func MaxLength(s string, n int) bool { return len(s) <= n || utf8.RuneCountInString(s) <= n }

// IsTime reports whether t marshals to RFC 3339, which has four digits for the year.
func IsTime(t metav1.Time) bool {
	year := t.UTC().Year()
	return 0 <= year && year <= 9999
}

// IsFinite reports whether JSON can hold f.
func IsFinite[F ~float32 | ~float64](f F) bool { return math.Abs(float64(f)) <= math.MaxFloat64 }

// Count returns how many of the conditions hold.
func Count(conditions ...bool) (n int) {
	for _, holds := range conditions {
		if holds {
			n++
		}
	}
	return n
}

// In reports whether v is one of the allowed values.
func In[T comparable](v T, allowed ...T) bool { return slices.Contains(allowed, v) }
