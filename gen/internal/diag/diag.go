// Package diag holds findings as data, so that every stage can report all that it sees and the
// command decides how to print them.
package diag

import (
	"cmp"
	"fmt"
	"slices"
)

// Stdin is the name of standard input in a position.
const Stdin = "<stdin>"

// Pos is a place in a source file. Line and Col count from 1; zero means unknown.
type Pos struct {
	// File uses slashes, and is relative to the project's root where it lies below it.
	File      string
	Line, Col int
}

func (p Pos) String() string {
	switch {
	case p.Line == 0:
		return p.File
	case p.Col == 0:
		return fmt.Sprintf("%s:%d", p.File, p.Line)
	}
	return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Col)
}

// Compare orders positions by file, then by place in the file.
func (p Pos) Compare(q Pos) int {
	return cmp.Or(cmp.Compare(p.File, q.File), cmp.Compare(p.Line, q.Line), cmp.Compare(p.Col, q.Col))
}

// Severity says whether a finding fails the run.
type Severity string

// The severities.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
)

// A Finding is one problem. Its message names the cause and the way out.
type Finding struct {
	Pos      Pos
	Severity Severity
	// Rule is a stable id in kebab case, such as "unknown-attribute".
	Rule    string
	Message string
}

func (f Finding) String() string {
	text := f.Message + " [" + f.Rule + "]"
	if f.Severity == Warning {
		text = "warning: " + text
	}
	if f.Pos.File == "" {
		return text
	}
	return f.Pos.String() + ": " + text
}

// A List collects findings. It is not safe for concurrent use.
type List []Finding

// Errorf adds an error.
func (l *List) Errorf(pos Pos, rule, format string, args ...any) {
	*l = append(*l, Finding{pos, Error, rule, fmt.Sprintf(format, args...)})
}

// Warnf adds a warning.
func (l *List) Warnf(pos Pos, rule, format string, args ...any) {
	*l = append(*l, Finding{pos, Warning, rule, fmt.Sprintf(format, args...)})
}

// Failed reports whether the list holds an error.
func (l List) Failed() bool {
	return slices.ContainsFunc(l, func(f Finding) bool { return f.Severity == Error })
}

// Sorted returns the findings in source order. A shared type is met once for each use, so repeats
// are dropped.
func (l List) Sorted() List {
	return slices.Compact(slices.SortedFunc(slices.Values(l), func(a, b Finding) int {
		return cmp.Or(a.Pos.Compare(b.Pos), cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Message, b.Message))
	}))
}
