package gen

import (
	"encoding/json"
	"path/filepath"
	"slices"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/load"
)

// Severity says whether a finding fails the run.
type Severity string

// An Error fails the run, and a Warning does not.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
)

// A Finding is one problem in the input.
type Finding struct {
	// File is absolute for a file of the project. It is empty if no file is to blame, and starts
	// with "<builtin>" for one inside apigen.
	File string
	// Line and Column count from 1, the latter in bytes. Zero means unknown.
	Line, Column int
	Severity     Severity
	// Rule is a stable id, such as "unknown-attribute".
	Rule string
	// Message names the cause and the way out. Its wording may change between releases.
	Message string
	// Field is set only in a finding about a manifest, to a path such as "spec.hosts[0]".
	Field string
	// Impact is set only in a finding about a change between two states of an API.
	Impact *Impact
}

// An Impact says where a change to the API is and whom it hurts.
type Impact struct {
	// At names the place, as an entry of breaking.accept in apigen.cue does.
	At string `json:"at"`
	// Hurts holds one or more of "stored-objects", "api-clients" and "go-callers".
	Hurts []string `json:"hurts"`
	// Channels are those in which the change is seen. There are none for a change to the Go API.
	Channels []string `json:"channels,omitempty"`
	// Example is a value that used to pass and now fails, if one was found.
	Example json.RawMessage `json:"example,omitempty"`
}

// String formats the finding as "file:line:col: message [rule]".
func (f Finding) String() string {
	return diag.Finding{
		Pos:      diag.Pos{File: f.File, Line: f.Line, Col: f.Column},
		Severity: diag.Severity(f.Severity),
		Rule:     f.Rule,
		Message:  f.Message,
	}.String()
}

// Findings are in the order of their positions.
type Findings []Finding

// Failed reports whether any finding is an [Error].
func (fs Findings) Failed() bool {
	return slices.ContainsFunc(fs, func(f Finding) bool { return f.Severity == Error })
}

// publish sorts the list and resolves its relative paths against root. An empty root keeps them.
func publish(root string, list diag.List) Findings {
	var findings Findings
	for _, f := range load.AtOwnLines(root, list).Sorted() {
		file := filepath.FromSlash(f.Pos.File)
		if file != "" && root != "" && file[0] != '<' && !filepath.IsAbs(file) {
			file = filepath.Join(root, file)
		}
		findings = append(findings, Finding{
			File: file, Line: f.Pos.Line, Column: f.Pos.Col,
			Severity: Severity(f.Severity), Rule: f.Rule, Message: f.Message,
		})
	}
	return findings
}
