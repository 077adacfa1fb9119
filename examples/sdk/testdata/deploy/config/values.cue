package config

import "apigen.dev/api"

// Values configure the operator.
#Values: {
	// How often to look at every object again.
	resync: api.#GoDuration | *"10h" @range(min="1m")
	image: #Image | *{}
	workers?: {least!: int32, most!: int32 & >=least}
}

#Image: {
	repository: string | *"example.com/operator"
	tag?:       api.#SemVerTag
}
