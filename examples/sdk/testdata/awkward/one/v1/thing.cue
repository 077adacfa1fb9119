package v1

import (
	"list"
	"strings"

	"apigen.dev/api"
)

apigen: api.#Package & {
	group: "one.example.com"
	resources: Thing: subresources: scale: {specReplicasPath: ".spec.replicas", statusReplicasPath: ".status.replicas"}
}

#Thing: {
	api.#Resource
	metadata?: name?: strings.MaxRunes(20)
	spec!: {
		replicas!: int32 & >=0 | *1
		scalars?:  #Scalars
		defaults?: #Defaults
		nulls?:    #Nulls
		logic?:    #Logic
		names?:    #Names
		shapes?:   #Shapes
	}
	status?: {
		replicas?: int32
		conditions?: [...api.#Condition] @listType(map, type)
	}
}

#Scalars: {
	// Ends a comment */ and has `backticks` and "quotes".
	every?:   api.#NonZeroPromDuration @example("5m") @deprecated("use timeout")
	timeout?: api.#GoDuration          @range(max="1h")
	agent?:   api.#SemVer              @range("^1.2.0")
	both?:    =~"(?i)^a`" & =~"\\pL$"
	at?:      api.#Time
	cpu?:     api.#Quantity
	port?:    api.#IntOrString & (int & >0 | string)
	data?:    bytes
	ratio?:   number & >0 & <1
	big?:     uint64
	url?:     string @format(uri)
	uid?:     string @format(uuid)
	lax?:     string @format(duration)
	yes?:     true
}

#Defaults: {
	// Has a doc of its own.
	policy:   #Policy | *"Forbid"
	mode:     *"Fast" | "Slow"
	code:     *301 | 302
	timeout:  api.#GoDuration | *"30s"
	port:     api.#IntOrString | *"http"
	cpu:      api.#Quantity | *"1Gi"
	since:    api.#Time | *"2026-01-02T03:04:05Z"
	home:     string | *"https://example.com" @format(uri)
	ratio:    number | *0.5
	rotation: #Rotation | *{}
	inline: {days: int32 | *7} | *{}
	hosts: [...string] | *["a"]
	none: [...string] | *[]
	policies: [...#Policy] | *["Allow"]
	rotations: [...#Rotation] | *[{days: 1}]
	labels: {[string]: string} | *{a: "b"}
}

#Nulls: {
	name!:     string | null
	policy?:   #Policy | null
	code?:     301 | 302 | null
	rotation?: #Rotation | null
	port?:     api.#IntOrString | null
	any?:      _ | null
	hosts?: [...(string | null)] | null
	choice?: {a!: string} | {b!: string} | null
}

#Logic: {
	probe?: #HTTP | {type!: "Exec" | "Shell", command!: [...string], tries?: int32}
	sink?: {to: *"Console" | "Screen", color?: bool} | {to!: "File", path!: string}
	store?: {s3!: #Rotation} | {disk!: {path!: string}}
	user?: string & !="root"
	mode:  *"Local" | "Remote"
	url?:  string
	if mode == "Remote" {url!: _}
}

#Names: {
	type?:     "Client" | "Server" | "Error"
	op?:       "=" | "!=" | "" | "*"
	action?:   "replace" | "Replace" | "a-b" | "a_b" | "4abc"
	"2fa"?:    bool
	"$ref"?:   string
	"a.b/c"?:  string
	"größe"?:  int32
	proxyURL?: string
	max_age?:  int32
	validate?: bool
	name?:     string
	setName?:  string
	policy?:   #PolicyAllow
	kind?:     #ThingKind
}

#Shapes: {
	route?: #Route
	tuned?: #Rotation & {days: <=100}
	fewer?: #Policy & ("Allow" | "Forbid")
	tags?: [...string] & list.UniqueItems()
	policies?: [...#Policy] & list.UniqueItems()
	grid?: [...[...int32]]
	byZone?: [string]: {weight?: int32}
	nested?: [string]: [string]: [...{on?: "A" | "B"}]
	rows?: [...{[string]: {n?: int}}]
	any?: _
	anys?: [..._]
	extra?: [string]: _
	object?: {...}
	open?: {set?: string, ...}
	empty?: close({})
	template?: {api.#Resource, ...}
	hosts?: #Hosts
	ref?: string | {name!: string}
	pet?: {type!: "Cat", legs!: int32 & <=4, size?: "S" | "M"} | {type!: "Bug", legs?: int32 & <=100, size?: "S" | "XS"}
}

#Policy: "Allow" | "Forbid" | "Replace"
#PolicyAllow: reason?: string
#ThingKind: name?:     string
#Rotation: days:       int32 & >0 | *90
#Hosts: [...string] & list.MaxItems(4)
#Route: children?: [...#Route] @depth(2)

#HTTP: {type!: "HTTP", path!: string, port?: int32, tries?: int32}
