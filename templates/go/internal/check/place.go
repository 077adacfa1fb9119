// Package check is what generated validation calls on Go values.
//
// A valid object costs no allocation: a Place lives on the stack and points to its parent, and only
// a failure turns that chain into a path. That holds while a *Place is passed to functions that are
// called directly, and not through an interface or a func value.
package check

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"
)

// A Step leads from a value to one inside it.
type Step struct {
	// Name is that of a field, or the key of an entry. Index is that of an item, or else negative.
	Name  string
	Index int
}

const (
	fieldStep = -1
	keyStep   = -2
)

// A Place is a position in the object that is being judged.
type Place struct {
	report *Report
	parent *Place
	name   string
	index  int
}

// Field returns the place of a field, given its JSON name.
func (p *Place) Field(name string) *Place { return &Place{p.report, p, name, fieldStep} }

// Key returns the place of an entry of a map.
func (p *Place) Key(key string) *Place { return &Place{p.report, p, key, keyStep} }

// Index returns the place of an item of a list.
func (p *Place) Index(i int) *Place { return &Place{p.report, p, "", i} }

// steps copies the names, or else the compiler would move every Place to the heap.
func (p *Place) steps() []Step {
	var steps []Step
	for ; p.parent != nil; p = p.parent {
		steps = append(steps, Step{strings.Clone(p.name), p.index})
	}
	slices.Reverse(steps)
	return steps
}

// Path returns the place as Kubernetes' errors name it.
func (p *Place) Path() *field.Path {
	var path *field.Path
	for _, step := range p.steps() {
		switch step.Index {
		case fieldStep:
			path = path.Child(step.Name)
		case keyStep:
			path = path.Key(step.Name)
		default:
			path = path.Index(step.Index)
		}
	}
	return path
}

// Sent reports whether the object, whose place this is, was decoded from JSON with the given field.
// Go cannot tell an empty spec from none.
func (p *Place) Sent(name string) bool { return p.parent == nil && p.report.Document[name] != nil }

// Add records an error that is never ratcheted.
func (p *Place) Add(errs ...*field.Error) {
	for _, err := range errs {
		p.report.add(&finding{err: err})
	}
}

// A Report collects the errors of one object. The zero value is ready for use.
type Report struct {
	// Document is the JSON that the object was decoded from, if any.
	Document map[string]any

	// The findings are a linked list. Appending to a slice would copy what a Place points to onto
	// the heap, and the compiler would then put the places there too.
	first, last *finding
}

type finding struct {
	err *field.Error
	// A ratchetable error is dropped if an update leaves the value at steps as it was.
	ratchetable bool
	steps       []Step
	ratcheted   bool
	next        *finding
}

func (r *Report) add(f *finding) {
	if r.last == nil {
		r.first = f
	} else {
		r.last.next = f
	}
	r.last = f
}

// Root returns the place of the whole object.
func (r *Report) Root() *Place { return &Place{report: r} }

// Blocked reports whether there is an error after which the API server runs no rules.
func (r *Report) Blocked() bool {
	for f := r.first; f != nil; f = f.next {
		switch f.err.Type {
		case field.ErrorTypeNotSupported, field.ErrorTypeRequired, field.ErrorTypeTooLong,
			field.ErrorTypeTooMany, field.ErrorTypeTypeInvalid:
			return true
		default:
		}
	}
	return false
}

// Ratchet drops the failures of rules on values that an update leaves unchanged.
func (r *Report) Ratchet(unchanged func([]Step) bool) {
	for f := r.first; f != nil; f = f.next {
		f.ratcheted = f.ratchetable && unchanged(f.steps)
	}
}

// Errors returns the errors ordered by path, so that the order of a map does not show.
func (r *Report) Errors() field.ErrorList {
	var errs field.ErrorList
	for f := r.first; f != nil; f = f.next {
		if !f.ratcheted {
			errs = append(errs, f.err)
		}
	}
	slices.SortStableFunc(errs, func(a, b *field.Error) int { return comparePaths(a.Field, b.Field) })
	return errs
}

// comparePaths orders as text does, but puts [2] before [10].
func comparePaths(a, b string) int {
	const digits = "0123456789"
	same := 0
	for same < len(a) && same < len(b) && a[same] == b[same] {
		same++
	}
	a, b = a[same:], b[same:]
	m, n := len(a)-len(strings.TrimLeft(a, digits)), len(b)-len(strings.TrimLeft(b, digits))
	if m != n {
		return m - n
	}
	return strings.Compare(a, b)
}
