// Package release is the table of Kubernetes releases: which apigen knows, and what each can do.
//
// The CEL libraries and string formats of a release are not listed, since the linked server code
// knows them. This table has what that code cannot be made to forget.
package release

import (
	"fmt"

	"k8s.io/apimachinery/pkg/util/version"
)

// A Release is Kubernetes 1.x, by its minor number.
type Release uint

const (
	// Oldest is the first that a project may name.
	Oldest Release = 29
	// Default stands where a project names none.
	Default Release = 32
	// Newest is the one whose code apigen links.
	Newest Release = 37
)

// A Feature is the first release that can do something without a feature gate being set.
type Feature Release

// What a CRD may hold, and how its objects are judged.
const (
	// Ratcheting excuses an invalid value that an update leaves as it was.
	Ratcheting       Feature = 30
	OptionalOldSelf  Feature = 30
	SelectableFields Feature = 31
	// BareKeywords reads self.namespace as self.__namespace__.
	BareKeywords Feature = 32
	// StatusRatcheting is Ratcheting for a request to the status subresource.
	StatusRatcheting Feature = 33
	// OptionalLists are first(), last(), optional.unwrap() and unwrapOpt().
	OptionalLists Feature = 33
	Semver        Feature = 34
)

// What CEL's functions get right.
const (
	// IndexPastEnd gives -1, and no error, for a search that starts at the end of a string or beyond.
	IndexPastEnd Feature = 32
	// NestedCIDRs knows that 10.0.0.0/8 contains 10.1.0.0/16.
	NestedCIDRs Feature = 33
	// LastIndexInEmpty gives -1, and no error, for lastIndexOf() on the empty string.
	LastIndexInEmpty Feature = 34
	// EqualWithNull finds two objects equal in which the same field is null.
	EqualWithNull Feature = 34
)

// What the estimator of a rule's cost knows, as seen on kube-apiserver 1.29 to 1.34.
const (
	// ResultSizes knows how long the list from map() or filter() is.
	ResultSizes Feature = 30
	// CheapEquality knows the cost of == on quantities, URLs, IPs and CIDRs.
	CheapEquality Feature = 32
	// WrappedSizes sees through dyn(), and knows that an optional number is small.
	WrappedSizes Feature = 33
	// IntOrStringLength heeds maxLength on an int-or-string.
	IntOrStringLength Feature = 34
	// NameLength knows that metadata.name is short. It is read from the source.
	NameLength Feature = 37
)

// Has reports whether r can do f.
func (r Release) Has(f Feature) bool { return r >= Release(f) }

// Lacks ends a sentence about something that came after r.
func (r Release) Lacks(f Feature) string {
	return fmt.Sprintf("needs Kubernetes %s, but the project supports %s; set kubernetes: \"%[1]s\" in apigen.cue", f, r)
}

// Version is r as the server's code takes it.
func (r Release) Version() *version.Version { return version.MajorMinor(1, uint(r)) }

// Compatibility is the version by which r judges a new CRD. It is the one before r: a server accepts
// nothing that a rollback would break.
func (r Release) Compatibility() *version.Version { return (r - 1).Version() }

func (r Release) String() string { return fmt.Sprintf("1.%d", uint(r)) }

func (f Feature) String() string { return Release(f).String() }

// Of returns the release of a version such as "1.32" or "v1.32.3", and 0 for any other text.
func Of(text string) Release {
	if v, err := version.ParseGeneric(text); err == nil && v.Major() == 1 {
		return Release(v.Minor())
	}
	return 0
}
