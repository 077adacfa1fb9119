// The examples are one project, and out/ is its output.
sources: ["examples/backup/...", "examples/monitoring/..."]

// The examples are tested on the oldest cluster that apigen knows.
kubernetes: "1.29"

go: {
	getters:             true
	equal:               true
	validate:            true
	parsers:             true
	client:              true
	applyConfigurations: true
	embedCRDs:           true
}

openapi: title: "apigen examples"

// examples/operator serves the generated conversions.
conversion: webhook: service: {namespace: "backup-system", name: "backup-operator", path: "/convert"}

// v1alpha1 lacks much of v1, and annotations cannot make up for all of that.
conversion: accept: [
	{rule: "conversion-replace", at: "Backup", reason: "The operator reconciles on every change."},
	{rule: "conversion-status", at: "Backup.status", reason: "The operator writes the status anew."},
	{rule: "conversion-size", at: "Backup", reason: "Conditions and the agent's settings are short."},
]
