package breaking

import (
	"strings"

	"apigen.dev/apigen/gen/internal/diag"
)

// A Rule is one kind of change. Its id is in users' settings, so it never changes.
type Rule struct {
	ID string
	// Severity is an error for a break, and a warning for a risk.
	Severity diag.Severity
	Hurts    Parties
}

// Parties is a set of those whom a change hurts.
type Parties uint8

// The parties.
const (
	StoredObjects Parties = 1 << iota
	APIClients
	GoCallers
)

// IDs names the parties for programs.
func (p Parties) IDs() []string { return p.pick("stored-objects", "api-clients", "go-callers") }

func (p Parties) String() string {
	return strings.Join(p.pick("stored objects", "API clients", "Go callers"), " and ")
}

func (p Parties) pick(names ...string) []string {
	var picked []string
	for i, name := range names {
		if p&(1<<i) != 0 {
			picked = append(picked, name)
		}
	}
	return picked
}

// Resources and versions.
var (
	channelRemoved         = &Rule{"channel-removed", diag.Error, StoredObjects | APIClients}
	kindRemoved            = &Rule{"kind-removed", diag.Error, StoredObjects | APIClients}
	kindRenamed            = &Rule{"kind-renamed", diag.Error, StoredObjects | APIClients}
	pluralChanged          = &Rule{"plural-changed", diag.Error, StoredObjects | APIClients}
	nameChanged            = &Rule{"name-changed", diag.Error, APIClients}
	aliasRemoved           = &Rule{"alias-removed", diag.Error, APIClients}
	scopeChanged           = &Rule{"scope-changed", diag.Error, StoredObjects | APIClients}
	conversionRemoved      = &Rule{"conversion-removed", diag.Error, StoredObjects | APIClients}
	wasChanged             = &Rule{"was-changed", diag.Error, StoredObjects | APIClients}
	keptValuesLost         = &Rule{"kept-values-lost", diag.Error, StoredObjects | APIClients}
	keptValuesDropped      = &Rule{"kept-values-dropped", diag.Warning, StoredObjects}
	storedVersionRemoved   = &Rule{"stored-version-removed", diag.Error, StoredObjects | APIClients}
	versionRemoved         = &Rule{"version-removed", diag.Error, APIClients}
	versionUnserved        = &Rule{"version-unserved", diag.Error, APIClients}
	storageChanged         = &Rule{"storage-changed", diag.Warning, StoredObjects}
	statusChanged          = &Rule{"status-changed", diag.Error, APIClients}
	scaleChanged           = &Rule{"scale-changed", diag.Error, APIClients}
	selectableFieldRemoved = &Rule{"selectable-field-removed", diag.Error, APIClients}
	columnRemoved          = &Rule{"column-removed", diag.Warning, APIClients}
)

// Fields and types.
var (
	fieldRemoved         = &Rule{"field-removed", diag.Error, StoredObjects | APIClients}
	fieldGated           = &Rule{"field-gated", diag.Error, StoredObjects | APIClients}
	fieldRequired        = &Rule{"field-required", diag.Error, StoredObjects | APIClients}
	fieldOptional        = &Rule{"field-optional", diag.Warning, APIClients}
	fieldImmutable       = &Rule{"field-immutable", diag.Error, APIClients}
	unknownFieldDeclared = &Rule{"unknown-field-declared", diag.Error, StoredObjects | APIClients}
	unknownFieldsDropped = &Rule{"unknown-fields-dropped", diag.Error, StoredObjects | APIClients}
	typeChanged          = &Rule{"type-changed", diag.Error, StoredObjects | APIClients}
	typeWidened          = &Rule{"type-widened", diag.Error, APIClients}
	nullableRemoved      = &Rule{"nullable-removed", diag.Error, StoredObjects | APIClients}
	nullableAdded        = &Rule{"nullable-added", diag.Warning, APIClients}
	defaultAdded         = &Rule{"default-added", diag.Error, StoredObjects | APIClients}
	defaultChanged       = &Rule{"default-changed", diag.Error, APIClients}
	defaultRemoved       = &Rule{"default-removed", diag.Error, APIClients}
	listKeysChanged      = &Rule{"list-keys-changed", diag.Error, StoredObjects | APIClients}
	mergeChanged         = &Rule{"merge-changed", diag.Error, APIClients}
)

// Constraints.
var (
	enumAdded        = &Rule{"enum-added", diag.Error, StoredObjects | APIClients}
	enumValueRemoved = &Rule{"enum-value-removed", diag.Error, StoredObjects | APIClients}
	enumValueAdded   = &Rule{"enum-value-added", diag.Warning, APIClients}
	enumRemoved      = &Rule{"enum-removed", diag.Warning, APIClients}
	minimumRaised    = &Rule{"minimum-raised", diag.Error, StoredObjects | APIClients}
	maximumLowered   = &Rule{"maximum-lowered", diag.Error, StoredObjects | APIClients}
	multipleChanged  = &Rule{"multiple-changed", diag.Error, StoredObjects | APIClients}
	minSizeRaised    = &Rule{"min-size-raised", diag.Error, StoredObjects | APIClients}
	maxSizeLowered   = &Rule{"max-size-lowered", diag.Error, StoredObjects | APIClients}
	patternNarrowed  = &Rule{"pattern-narrowed", diag.Error, StoredObjects | APIClients}
	formatChanged    = &Rule{"format-changed", diag.Error, StoredObjects | APIClients}
	rangeNarrowed    = &Rule{"range-narrowed", diag.Error, StoredObjects | APIClients}
	logicNarrowed    = &Rule{"logic-narrowed", diag.Error, StoredObjects | APIClients}
	conditionalAdded = &Rule{"conditional-added", diag.Error, StoredObjects | APIClients}
	comparisonAdded  = &Rule{"comparison-added", diag.Error, StoredObjects | APIClients}
	ruleAdded        = &Rule{"rule-added", diag.Error, StoredObjects | APIClients}
	updateRuleAdded  = &Rule{"update-rule-added", diag.Error, APIClients}
	undecided        = &Rule{"undecided", diag.Error, StoredObjects | APIClients}
)

// The generated Go.
var (
	goPackageRemoved   = &Rule{"go-package-removed", diag.Error, GoCallers}
	goTypeRemoved      = &Rule{"go-type-removed", diag.Error, GoCallers}
	goTypeChanged      = &Rule{"go-type-changed", diag.Error, GoCallers}
	goFieldRemoved     = &Rule{"go-field-removed", diag.Error, GoCallers}
	goFieldRenamed     = &Rule{"go-field-renamed", diag.Error, GoCallers}
	goFieldTypeChanged = &Rule{"go-field-type-changed", diag.Error, GoCallers}
	goTagChanged       = &Rule{"go-tag-changed", diag.Warning, GoCallers}
	goEmbedRemoved     = &Rule{"go-embed-removed", diag.Error, GoCallers}
	goNotComparable    = &Rule{"go-not-comparable", diag.Error, GoCallers}
	goConstantRemoved  = &Rule{"go-constant-removed", diag.Error, GoCallers}
	goConstantChanged  = &Rule{"go-constant-changed", diag.Error, GoCallers}
	goFunctionRemoved  = &Rule{"go-function-removed", diag.Error, GoCallers}
)

// Settings.
var (
	acceptUnused = &Rule{"accept-unused", diag.Warning, 0}
)

// Rules are all the rules, in the order of the manual.
var Rules = []*Rule{
	channelRemoved, kindRemoved, kindRenamed, pluralChanged, nameChanged, aliasRemoved, scopeChanged,
	conversionRemoved, wasChanged, keptValuesLost, keptValuesDropped,
	storedVersionRemoved, versionRemoved, versionUnserved, storageChanged, statusChanged,
	scaleChanged, selectableFieldRemoved, columnRemoved,

	fieldRemoved, fieldGated, fieldRequired, fieldOptional, fieldImmutable, unknownFieldDeclared,
	unknownFieldsDropped, typeChanged, typeWidened, nullableRemoved, nullableAdded, defaultAdded,
	defaultChanged, defaultRemoved, listKeysChanged, mergeChanged,

	enumAdded, enumValueRemoved, enumValueAdded, enumRemoved, minimumRaised, maximumLowered, multipleChanged,
	minSizeRaised, maxSizeLowered, patternNarrowed, formatChanged, rangeNarrowed, logicNarrowed,
	conditionalAdded, comparisonAdded, ruleAdded, updateRuleAdded, undecided,

	goPackageRemoved, goTypeRemoved, goTypeChanged, goFieldRemoved, goFieldRenamed, goFieldTypeChanged,
	goTagChanged, goEmbedRemoved, goNotComparable, goConstantRemoved, goConstantChanged, goFunctionRemoved,

	acceptUnused,
}
