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
