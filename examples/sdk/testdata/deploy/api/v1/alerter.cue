package v1

import "apigen.dev/api"

apigen: api.#Package & {
	group: "demo.example.com"
	resources: Alerter: labels: app: "alerter"
}

#Alerter: {
	api.#Resource

	// What to send, and where.
	spec!: #AlerterSpec
}

#AlerterSpec: {
	// The text, such as "{{ $labels.instance }} is down". Braces come as {{{ .Three }}} too.
	text: string | *"{{ .Summary }}"
	// Who gets it.
	receivers?: [...#Receiver] @listType(map, name)
	// Replaced as a whole.
	mutes?: [...{name!: string}]
}

#Receiver: {
	name!: string
	url?:  string
	ports?: [...{port!: int32, protocol!: string, note?: string}] @listType(map, port, protocol)
}
