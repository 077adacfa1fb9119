package v1

import "apigen.dev/api"

apigen: api.#Package & {
	group: "two.example.com"
	resources: Thing: {scope: "Cluster", deprecated: true}
}

// Thing has the name of a kind in another group.
#Thing: {
	api.#Resource
	policy?: #Policy
	status?: #Status
}

#Policy: "Allow" | "Deny"
#Status: ready?: bool
