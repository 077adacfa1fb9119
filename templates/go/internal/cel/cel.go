// Package cel is what compiled validation rules call where Go's own operators would not give the
// API server's answer.
//
// It is no interpreter: rules are Go already. A step without a result, such as an overflow, panics
// with a type of this package. Or, And, All and Exists absorb that as CEL does, and Try turns what is
// left into an error, so no panic leaves a rule.
package cel

import (
	"fmt"
	"strings"
)

// A fault is the reason why an expression has no result.
type fault string

func (f fault) Error() string { return string(f) }

const (
	noOverload fault = "no such overload"
	overflow   fault = "integer overflow"
)

func faultf(format string, args ...any) fault { return fault(fmt.Sprintf(format, args...)) }

func must[T any](v T, err error) T {
	if err != nil {
		panic(fault(err.Error()))
	}
	return v
}

// Try evaluates an expression that may have no result.
func Try[T any](expression func() T) (result T, err error) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case fault:
			err = r
		default:
			panic(r)
		}
	}()
	return expression(), nil
}

// A search looks for the one answer that settles a question. A fault counts only if none does.
type search struct {
	answer bool
	first  error
}

func (s *search) settledBy(test func() bool) bool {
	result, err := Try(test)
	if s.first == nil {
		s.first = err
	}
	return err == nil && result == s.answer
}

func (s *search) unsettled() bool {
	if s.first != nil {
		panic(s.first)
	}
	return !s.answer
}

func settle[T any](answer bool, list []T, test func(T) bool) bool {
	s := search{answer: answer}
	for i := range list {
		if s.settledBy(func() bool { return test(list[i]) }) {
			return answer
		}
	}
	return s.unsettled()
}

func settleTerms(answer bool, terms []func() bool) bool {
	s := search{answer: answer}
	for _, term := range terms {
		if s.settledBy(term) {
			return answer
		}
	}
	return s.unsettled()
}

func settleEntries[K comparable, V any](answer bool, m map[K]V, test func(K, V) bool) bool {
	s := search{answer: answer}
	for key, value := range m {
		if s.settledBy(func() bool { return test(key, value) }) {
			return answer
		}
	}
	return s.unsettled()
}

// Or is true if any term is, even where another has no result.
func Or(terms ...func() bool) bool { return settleTerms(true, terms) }

// And is false if any term is, even where another has no result.
func And(terms ...func() bool) bool { return settleTerms(false, terms) }

// All is And over the items of a list.
func All[T any](list []T, test func(T) bool) bool { return settle(false, list, test) }

// Exists is Or over the items of a list.
func Exists[T any](list []T, test func(T) bool) bool { return settle(true, list, test) }

// AllEntries is And over the entries of a map.
func AllEntries[K comparable, V any](m map[K]V, test func(K, V) bool) bool {
	return settleEntries(false, m, test)
}

// ExistsEntry is Or over the entries of a map.
func ExistsEntry[K comparable, V any](m map[K]V, test func(K, V) bool) bool {
	return settleEntries(true, m, test)
}

// If chooses between two constants.
func If[T any](condition bool, then, otherwise T) T {
	if condition {
		return then
	}
	return otherwise
}

// Valid is true. It makes a rule evaluate something for the sake of its faults alone.
func Valid(any) bool { return true }

// Fail stands where an expression has no result.
func Fail[T any](reason string) T { panic(fault(reason)) }

// Need returns a field that a rule reads without asking whether it is set.
func Need[T any](field *T, name string) *T { return Field(field != nil, field, name) }

// Field is like Need, for a field that is no pointer.
func Field[T any](set bool, field T, name string) T {
	if !set {
		panic(fault("no such key: " + name))
	}
	return field
}

// Ref returns the address of a copy.
func Ref[T any](v T) *T { return &v }

// Message returns the result of a messageExpression, or the fallback where the API server would.
func Message(expression func() string, fallback string) string {
	const longest = 5 << 10
	message, _ := Try(expression)
	message = strings.TrimSpace(message)
	if message == "" || len(message) > longest || strings.Contains(message, "\n") {
		return fallback
	}
	return message
}
