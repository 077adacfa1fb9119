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
	addresses?: [...#Address]
	status: #Status | *{conditions: [{type: "Ready", since: "1970-01-01T00:00:00Z"}]}
}

#Policy: "Allow" | "Deny"
#Status: conditions?: [...{type!: string, since!: api.#Time}] @listType(map, type)

// Address is a choice that turns on a field with a default.
#Address: {
	type:   string | *"IP"
	value?: string
	matchN(1, [{type?: "IP", value?: =~"^[0-9.]+$"}, {type?: !="IP"}])
}
