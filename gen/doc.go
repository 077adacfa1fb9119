// Package gen is apigen as a library: it turns a project's CUE into Go types, CRDs, API documents
// and reference pages. The apigen command is a thin layer over it.
//
// Functions that take a folder look for apigen.cue there and above it. Where there is none, the
// folder itself is the project's root.
//
// Trouble comes back in two ways. [Findings] are problems in the input, all that one run can see,
// each at its position. An error means that the work could not be done, as with a full disk or a
// bug in apigen.
//
// gen links parts of the Kubernetes API server, and sets none of their process-wide state: no version
// and no feature gate. That code reads the gates, so a program that changes them may change a verdict.
package gen
