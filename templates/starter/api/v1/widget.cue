// Package v1 is the first version of demo.example.com.
package v1

import (
	"list"
	"strings"

	"apigen.dev/api"
)

apigen: api.#Package & {
	group: "demo.example.com"

	// What "kubectl get" prints.
	resources: Widget: columns: [
		{name: "Version", jsonPath: ".spec.version"},
		{name: "Interval", jsonPath: ".spec.interval"},
		{name: "Age", jsonPath: ".metadata.creationTimestamp", type: "date"},
	]
}

// Widget runs a program and checks on it at an interval.
#Widget: {
	api.#Resource

	// The state that the user wants.
	spec!: #WidgetSpec

	// The state that the controller last saw.
	status?: #WidgetStatus
}

// WidgetSpec is the state that the user wants.
#WidgetSpec: {
	// The release of the program to run.
	version!: api.#SemVer @range(">=1.0.0 <2.0.0")

	// How many copies to run.
	replicas: int32 & >=0 & <=100 | *1

	// How often to check on the copies.
	interval: api.#GoDuration | *"5m" @range(min="10s", max="24h")

	// What to do with a copy that fails a check.
	policy: #WidgetPolicy | *"Restart"

	// Arguments for the program.
	args?: [...string & strings.MaxRunes(256)] & list.MaxItems(32) @listType(atomic)
}

// WidgetPolicy says what to do with a copy that fails a check.
#WidgetPolicy:
	// The copy is started again.
	"Restart" |
	// The copy is left as it is.
	"Ignore"

// WidgetStatus is the state that the controller last saw.
#WidgetStatus: {
	// The latest observations, one for each type.
	conditions?: [...api.#Condition] & list.MaxItems(16) @listType(map, type)
}
