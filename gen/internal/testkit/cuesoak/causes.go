package cuesoak

import (
	"regexp"
	"slices"
	"strings"

	"cuelang.org/go/cue"
)

// A Cause is a known reason for the judges to differ. It explains a case only if CUE gives the
// server's verdict once the schema, or the object, says outright what the manual says that it means.
type Cause struct {
	// Name stands under "Where stock CUE differs" in docs/language.md.
	Name string
	// Ceiling is the most that it may explain of 10,000 objects.
	Ceiling int
	ways    []*way
}

// A way takes a cause out of a question.
type way struct {
	// warning is the rule of one that apigen must have given.
	warning string
	// when limits a way that changes what the schema means to the verdicts that it can prove.
	when func(Outcome) bool
	// One of schema, object and settle does the work. A schema may have several rewritings.
	schema func(*syntax, *Trial) []string
	object func(Object, Outcome) Object
	// settle rewrites the schema for one object.
	settle func(*syntax, Object) string
}

// Causes is the closed list of differences.
var Causes = []*Cause{
	requiredWithoutDefault,
	{"A default holds on any field", 65, []*way{{schema: applyDefaults}}},
	{"A default comes first, and only for an absent field", 2, []*way{{when: refused, object: withDefaults}, {when: refusesFilledStruct, schema: dropStructDefaults}}},
	{"Of two defaults, the later holds", 3, []*way{{warning: "two-defaults", when: isAmbiguous, object: asStored}}},
	{"A test on an absent field is false", 70, []*way{{schema: guardTests}, {when: Outcome.Admitted, schema: guardChecks}}},
	{"The server drops a null", 110, []*way{nullsDropped, {schema: dropNullDefaults}}},
	{"One alternative that fits is enough", 90, []*way{{when: Outcome.Admitted, schema: pickAlternatives}}},
	{"A struct stays a struct, and closed", 100, []*way{{when: mayBeOpened, schema: dropValidators}, {when: mayBeOpened, schema: affirmStructs}, {when: refused, schema: closeParameters}}},
	{"A field has one type in all alternatives", 8, []*way{{warning: "open-union", when: refused, schema: dropEllipses}, {warning: "open-union", when: Outcome.Admitted, schema: shareEllipses}, {warning: "open-union", when: Outcome.Admitted, schema: forbidNulls}}},
	{"A value of several types is checked in part", 10, []*way{{warning: "untyped-union", when: Outcome.Admitted, schema: dropTypes}, {warning: "untyped-union", when: lacksFieldOfForm, schema: dropOneDefault}}},
	{"The server cuts the fraction off a bound", 15, []*way{{warning: "inexact-bound", schema: cutBounds}}},
	{"An integer or string has 32 bits", 3, []*way{{when: refused, schema: narrowIntOrStrings}}},
	{"A default after its type does not widen it", 3, []*way{{when: refused, schema: emptyDefaults}}},
	{"The evaluator contradicts itself", 1, []*way{{settle: settlePresence}, {schema: spellOutMatchN}}},
}

func refused(out Outcome) bool { return !out.Admitted() }

var nullsDropped = &way{object: dropNulls}

// refusesFilledStruct holds where the server refuses a value, and misses no field, as it would without a default.
func refusesFilledStruct(out Outcome) bool {
	return refused(out) && !slices.ContainsFunc(out.Server.Faults, func(fault string) bool { return strings.Contains(fault, ": Required value") })
}

var requiredWithoutDefault = &Cause{"A field without a default is required", 110, []*way{{schema: requireFields}}}

// lacksFixedField reports whether the server requires a field to which CUE gives a plain value that is no
// default. No rewriting shows that where "&" has ruled a default out.
func lacksFixedField(out Outcome) bool {
	return out.CUE.admits() && slices.ContainsFunc(out.Server.Faults, func(fault string) bool {
		path, _, isRequired := strings.Cut(fault, ": Required value")
		if !isRequired {
			return false
		}
		v, isDefault := out.CUE.value.LookupPath(cue.ParsePath(path)).Default()
		return !isDefault && v.Kind()&(cue.BoolKind|cue.NumberKind|cue.StringKind) != 0
	})
}

func lacksFieldOfForm(out Outcome) bool {
	return slices.ContainsFunc(out.Server.Faults, func(fault string) bool { return strings.Contains(fault, "(allOf)") })
}

var ambiguity = regexp.MustCompile(`incomplete value .* \| |unresolved disjunction`)

func isAmbiguous(out Outcome) bool {
	return out.Admitted() && slices.ContainsFunc(out.CUE.Faults, ambiguity.MatchString)
}

// mayBeOpened holds where CUE admits too much, and where too many alternatives fit for that reason.
func mayBeOpened(out Outcome) bool { return out.CUE.admits() || refused(out) || isAmbiguous(out) }

func asStored(_ Object, out Outcome) Object { return out.Server.Result }
