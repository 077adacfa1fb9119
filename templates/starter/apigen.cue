// Settings for apigen. This file's folder is the root of the project.

// The oldest cluster on which the CRDs have to install.
kubernetes: "1.32"

// The folders that hold the API.
sources: ["./api/..."]

// SDKs get a type for each member of a union with a tag.
openapi: unions: "oneOf"

// Each output gets a folder below this one. To move one or switch it off:
//
//	crd: dir: "config/crd"
//	docs: enabled: false
out: "out"

// What the Go types get, beside Parse, Validate and Default on each kind.
go: {
	getters:  true
	equal:    true
	validate: true
	parsers:  true
}
