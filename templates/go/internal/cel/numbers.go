package cel

import (
	"math"
	"math/bits"
	"strconv"
)

func unlessOverflow[T any](result T, overflowed bool) T {
	if overflowed {
		panic(overflow)
	}
	return result
}

// Add adds two integers or durations.
func Add[T ~int64](a, b T) T { return unlessOverflow(a+b, (a+b > a) != (b > 0)) }

// Sub subtracts two integers or durations.
func Sub[T ~int64](a, b T) T { return unlessOverflow(a-b, (a-b < a) != (b > 0)) }

// Neg negates an integer.
func Neg(a int64) int64 { return Sub(0, a) }

// Mul multiplies two integers.
func Mul(a, b int64) int64 {
	return unlessOverflow(a*b, a != 0 && (a*b/a != b || a == -1 && b == math.MinInt64))
}

// Div divides two integers.
func Div(a, b int64) int64 {
	return unlessOverflow(a/nonZero(b, "division"), a == math.MinInt64 && b == -1)
}

// Mod returns the remainder of Div.
func Mod(a, b int64) int64 {
	return unlessOverflow(a%nonZero(b, "modulus"), a == math.MinInt64 && b == -1)
}

func nonZero[T int64 | uint64](divisor T, operation string) T {
	if divisor == 0 {
		panic(fault(operation + " by zero"))
	}
	return divisor
}

// AddUint adds two unsigned integers.
func AddUint(a, b uint64) uint64 { return unlessOverflow(a+b, a+b < a) }

// SubUint subtracts two unsigned integers.
func SubUint(a, b uint64) uint64 { return unlessOverflow(a-b, b > a) }

// MulUint multiplies two unsigned integers.
func MulUint(a, b uint64) uint64 {
	high, low := bits.Mul64(a, b)
	return unlessOverflow(low, high != 0)
}

// DivUint divides two unsigned integers.
func DivUint(a, b uint64) uint64 { return a / nonZero(b, "division") }

// ModUint returns the remainder of DivUint.
func ModUint(a, b uint64) uint64 { return a % nonZero(b, "modulus") }

// Doubles go through functions because Go computes constants exactly, and may fuse two steps.

// AddDouble adds two doubles.
func AddDouble(a, b float64) float64 { return a + b }

// SubDouble subtracts two doubles.
func SubDouble(a, b float64) float64 { return a - b }

// MulDouble multiplies two doubles.
func MulDouble(a, b float64) float64 { return float64(a * b) }

// DivDouble divides two doubles.
func DivDouble(a, b float64) float64 { return a / b }

// NegDouble negates a double.
func NegDouble(a float64) float64 { return -a }

// Ordered returns a double that is about to be ordered.
func Ordered(a float64) float64 {
	if math.IsNaN(a) {
		panic(fault("NaN values cannot be ordered"))
	}
	return a
}

// IntOfDouble is int().
func IntOfDouble(a float64) int64 {
	return unlessOverflow(int64(a), math.IsNaN(a) || math.Abs(a) >= 1<<63)
}

// IntOfUint is int().
func IntOfUint(a uint64) int64 { return unlessOverflow(int64(a), a > math.MaxInt64) }

// UintOfDouble is uint().
func UintOfDouble(a float64) uint64 {
	return unlessOverflow(uint64(a), math.IsNaN(a) || a < 0 || a >= 1<<64)
}

// UintOfInt is uint().
func UintOfInt(a int64) uint64 { return unlessOverflow(uint64(a), a < 0) }

// ParseInt is int().
func ParseInt(s string) int64 {
	n, err := strconv.ParseInt(s, 10, 64)
	return converted(n, err, "int")
}

// ParseUint is uint().
func ParseUint(s string) uint64 {
	n, err := strconv.ParseUint(s, 10, 64)
	return converted(n, err, "uint")
}

// ParseDouble is double().
func ParseDouble(s string) float64 {
	f, err := strconv.ParseFloat(s, 64)
	return converted(f, err, "double")
}

// ParseBool is bool().
func ParseBool(s string) bool {
	b, err := strconv.ParseBool(s)
	return converted(b, err, "bool")
}

func converted[T any](v T, err error, to string) T {
	if err != nil {
		panic(faultf("type conversion error from 'string' to '%s'", to))
	}
	return v
}
