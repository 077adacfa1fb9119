package cuesoak

import (
	"regexp"
	"slices"
)

// A Cause is a known reason for the judges to differ. It excuses a case only if CUE gives the
// server's verdict once the schema, or the object, says outright what the manual says that it means.
type Cause struct {
	// Name stands under "Where stock CUE differs" in docs/language.md.
	Name string
	// Ceiling is the most that it may excuse of 10,000 objects.
	Ceiling int
	ways    []*way
}

// A way takes a cause out of a question.
type way struct {
	// warning is the rule of one that apigen must have given.
	warning string
	// when limits a way that changes what the schema means to the verdicts that it can prove.
	when func(Outcome) bool
	// One of schema and object does the work. A schema may have several rewritings.
	schema func(*syntax, *Trial) []string
	object func(Object, Outcome) Object
}

// Causes is the closed list of differences.
var Causes = []*Cause{
	{"A field without a default is required", 110, []*way{{schema: requireFields}}},
	{"A default holds on any field", 65, []*way{{schema: applyDefaults}}},
	{"Of two defaults, the later holds", 3, []*way{{warning: "two-defaults", when: isAmbiguous, object: asStored}}},
	{"A test on an absent field is false", 70, []*way{{schema: guardTests}}},
	{"The server drops a null", 110, []*way{{object: dropNulls}, {schema: dropNullDefaults}}},
	{"One alternative that fits is enough", 90, []*way{{when: Outcome.Admitted, schema: pickAlternatives}}},
	{"A struct stays a struct, and closed", 100, []*way{{when: mayBeOpened, schema: dropValidators}, {when: refused, schema: affirmStructs}}},
	{"A field has one type in all alternatives", 8, []*way{{warning: "open-union", when: refused, schema: dropEllipses}}},
	{"A value of several types is checked in part", 10, []*way{{warning: "untyped-union", when: Outcome.Admitted, schema: dropTypes}}},
	{"The server cuts the fraction off a bound", 15, []*way{{warning: "inexact-bound", schema: cutBounds}}},
}

func refused(out Outcome) bool { return !out.Admitted() }

var ambiguity = regexp.MustCompile(`incomplete value .* \| |unresolved disjunction`)

func isAmbiguous(out Outcome) bool {
	return out.Admitted() && slices.ContainsFunc(out.CUE.Faults, ambiguity.MatchString)
}

// mayBeOpened holds where CUE admits too much, and where too many alternatives fit for that reason.
func mayBeOpened(out Outcome) bool { return refused(out) || isAmbiguous(out) }

func asStored(_ Object, out Outcome) Object { return out.Server.Result }
