// Package api is the vocabulary that API authors import.
package api

import "strings"

// Package describes one version of an API group. Set the top-level field "apigen" to it.
#Package: {
	// A package without kinds needs none.
	group?: =~"^[a-z0-9-]+(\\.[a-z0-9-]+)+$"
	// The CUE package's name, unless given.
	version?: =~"^[a-z][-a-z0-9]*$"
	// Settings by kind. A kind needs no entry.
	resources?: [=~"^[A-Z]"]: #ResourceSettings
	// The folder below the Go output. The default is the group's first label, then the version.
	goDir?: =~"^([a-z0-9][a-z0-9_.-]*/)*[a-z][a-z0-9_]*$"
	// Declares Go fields as kubebuilder projects do: with omitempty, and with markers such as +optional.
	goLayout?: "kubebuilder"
	// The optional fields that are pointers in that layout: all but strings, unless given.
	goPointers?: [...("string" | "bool" | "number" | "struct")]
	// In that layout, gives required fields omitempty too, and adds omitzero to each struct that is no pointer.
	goOmit?: "always"
	// Markers for other generators, which go into the comment of the Go package.
	goMarkers?: [...=~"^\\+[^\r\n]*$"]
	// Leaves out the Go package, for definitions that are all bound to Go types which exist.
	bindingsOnly?: bool
}

// ResourceSettings shape the CRD of a kind. Those up to conversion hold for all its versions, so one
// version is enough to state them.
#ResourceSettings: {
	// The name of the definition, unless given. A CRD may have a kind that cannot name a Go type.
	kind?:     =~"^[A-Za-z]([-A-Za-z0-9]*[A-Za-z0-9])?$"
	plural?:   string
	singular?: string
	listKind?: string
	// Namespaced, unless given.
	scope?: "Namespaced" | "Cluster"
	shortNames?: [...string]
	categories?: [...string]
	labels?: [string]:      string
	annotations?: [string]: string
	// Overrides conversion in apigen.cue. apigen writes no conversions for such a kind.
	conversion?: {
		strategy!: "None" | "Webhook"
		webhook?: {
			url?: string
			service?: {namespace!: string, name!: string, path?: string, port?: int & >0 & <65536}
			caBundle?: string
			reviewVersions: *["v1"] | [...string]
		}
	}

	// false keeps this version out of the CRD, and leaves it its Go. If no version is left, there is no CRD.
	crd?:   bool
	served: *true | bool
	// Exactly one version of a kind is stored. A kind's only version needs no mark.
	storage?: bool
	// true, or the warning that kubectl prints.
	deprecated?: bool | string

	// On by default when the kind has a status field.
	subresources?: status?: bool
	subresources?: scale?: {specReplicasPath!: string, statusReplicasPath!: string, labelSelectorPath?: string, unchecked?: bool}
	selectableFields?: [...string]
	columns?: [...{
		name!:     string
		jsonPath!: string
		// The type of the field at jsonPath, unless given.
		type?:        "string" | "integer" | "number" | "boolean" | "date"
		format?:      string
		description?: string
		priority?:    int32
		// Accepts a path that the schema does not have.
		unchecked?: bool
	}]
}

// Resource makes the definition that embeds it a kind.
#Resource: {apiVersion?: string, kind?: string, metadata?: {...}}

// The duration patterns cap their digits, so no value that they admit overflows a time.Duration.
// The limits on length keep the cost of CEL rules low.

// GoDuration is a duration as Go's time.ParseDuration reads it, such as "1.5h" or "300ms".
#GoDuration: strings.MaxRunes(128) & =~#"^[-+]?(0|[0-9]?([0-9]{1,5}(\.[0-9]*)?h|[0-9]{1,6}(\.[0-9]*)?m|[0-9]{1,8}(\.[0-9]*)?s|[0-9]{1,11}(\.[0-9]*)?ms|[0-9]{1,14}(\.[0-9]*)?(us|µs|μs|ns)|\.[0-9]+(h|m|s|ms|us|µs|μs|ns)){1,6})$"#

// PromDuration is a duration as Prometheus reads it, such as "15d" or "1h30m".
#PromDuration: !="" & strings.MaxRunes(50) & =~"^(0|([0-9]{1,2}y)?([0-9]{1,3}w)?([0-9]{1,4}d)?([0-9]{1,5}h)?([0-9]{1,7}m)?([0-9]{1,9}s)?([0-9]{1,12}ms)?|1[0-9]{2}y|[0-9]{4}w|[0-9]{5}d|1?[0-9]{6}h|[0-9]{8}m|[0-8][0-9]{9}s)$"

// NonZeroPromDuration is a PromDuration above zero.
#NonZeroPromDuration: #PromDuration & =~"[1-9]"

_number:     "(0|[1-9][0-9]{0,14})"
_preRelease: "(\(_number)|[0-9]*[a-zA-Z-][0-9a-zA-Z-]*)"
_semver:     #"\#(_number)\.\#(_number)\.\#(_number)(-\#(_preRelease)(\.\#(_preRelease))*)?(\+[0-9a-zA-Z-]+(\.[0-9a-zA-Z-]+)*)?"#

// SemVer is a Semantic Versioning 2.0.0 version, such as "1.2.3-rc.1".
#SemVer: strings.MaxRunes(256) & =~"^\(_semver)$"

// SemVerTag is a SemVer with a leading "v", as in git tags and Kubernetes releases.
#SemVerTag: strings.MaxRunes(256) & =~"^v\(_semver)$"

// The rest are apimachinery's types in Go. They admit only what those types decode.
//
// Go's Quantity moves trailing zeros into the suffix, has none after E, and writes 1000E back as 1. So a
// number with a decimal suffix stays below 1e20, and an exponent below 900, unless Go has no zeros to move.

// Time is a point in time in RFC 3339, such as "2026-01-02T03:04:05Z".
#Time: =~#"^[0-9]{4}-[0-9]{2}-[0-9]{2}T([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]{1,9})?(Z|[+-]([01][0-9]|2[0-3]):[0-5][0-9])$"# @format(date-time)

// Quantity is an amount of a resource, such as 2, "500m" or "1Gi".
#Quantity: int | strings.MaxRunes(64) & =~#"^[+-]?([0-9]*[1-9]0{0,2}([numkMGTPE]|[eE]\+?9[0-9]{2})?|([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[eE](-[0-9]{1,3}|\+?[0-8]?[0-9]{1,2}))|\.[0-9]+[numkMGTPE]?|[0-9]{1,20}(\.[0-9]*)?[num]?|[0-9]{1,14}(\.[0-9]*)?[kM]|[0-9]{1,8}(\.[0-9]*)?[GT]|[0-9]{1,5}(\.[0-9]*)?P|[0-9]{1,2}(\.[0-9]*)?E)$"#

// IntOrString is a 32-bit integer or a string.
#IntOrString: int32 | string

// Condition is one aspect of a resource's current state.
#Condition: {
	// The aspect, in CamelCase, with an optional domain before a slash.
	type!: strings.MaxRunes(316) & =~#"^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$"#
	// Whether the condition holds.
	status!: "True" | "False" | "Unknown" @go(type="k8s.io/apimachinery/pkg/apis/meta/v1".ConditionStatus, transparent=true)
	// The metadata.generation that the controller saw when it set the condition.
	observedGeneration?: int64 & >=0 @go(pointer=false, omit=empty)
	// When the status last changed.
	lastTransitionTime!: #Time
	// Why the status last changed, in CamelCase, for programs.
	reason!: strings.MinRunes(1) & strings.MaxRunes(1024) & =~"^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$"
	// Why the status last changed, for people. It may be empty.
	message!: strings.MaxRunes(32768)
} @go(type="k8s.io/apimachinery/pkg/apis/meta/v1".Condition, transparent=true)
