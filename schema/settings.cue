package schema

// Settings is the schema of apigen.cue.
#Settings: {
	// The oldest cluster to support: "1.29" or later.
	kubernetes: *"1.32" | string
	// Folders with CUE packages. A trailing "/..." includes all below. The default is "./...".
	sources?: [...string]
	// Go dependencies that are apigen projects. Their CUE can be imported, and brings their Go types.
	libraries?: [...string]
	// Text, such as a licence, for a comment at the top of each generated file that can have one.
	header?: string
	// Attributes that belong to other tools, without the "@".
	foreignAttributes?: [...string]
	// Whether a string of Kubernetes' types, such as a pull policy, admits only the values that Kubernetes lists.
	kubernetesEnums: *true | bool

	// The folder below which each output has its own, unless its dir says otherwise.
	out: *"out" | #Dir
	crd: {
		#Output

		// Which descriptions the CRDs keep: all, the author's own, none, or as many as fit into a
		// client-side "kubectl apply".
		descriptions: *"all" | "own" | "none" | "fit"
		// For the metadata of every CRD. A kind's own entry of the same name wins.
		labels?: [string]:      string
		annotations?: [string]: string
		// A folder below a Helm chart's templates/. It gets copies that Helm renders to the same CRDs.
		helmDir?: #Dir
		// The path of each CRD that does not go into dir, by the CRD's name.
		files?: [string]: #Dir
	}
	go: {
		#Output

		// Gives the folder a go.mod with this module path.
		module?: string & !=""
		// Starts the name of each file in a package of types, so that your own files can have any other.
		filePrefix?: =~"^[a-z][a-z0-9_.]*$"
		// A method for each optional field that is safe on nil and returns the default.
		getters: *false | bool
		// Equal on each struct, which compares by meaning.
		equal: *false | bool
		// Validate and Default on each struct, and not only on kinds.
		validate: *false | bool
		// A parser for each named string with constraints.
		parsers: *false | bool
		// Comments from which controller-gen and openapi-gen read the constraints.
		markers: *false | bool
		// A typed client with a fake, listers and informers.
		client: *false | bool
		// Builders for server-side apply.
		applyConfigurations: *false | bool
		// The CRDs as a Go package.
		embedCRDs: *false | bool
		// Carries the CUE, for the projects that vendor this one as a library. It is on, unless given,
		// without a kind, and where sources names a package of shared types.
		library?: bool
	}
	openapi: {
		#Output
		title?:   string
		version?: string
		// Lists enum values without refusing others, so that an old SDK survives a new value.
		openEnums: *false | bool
		// How openapi.json has a union with a tag: as one struct, or as a oneOf with a type for each member.
		unions: *"flat" | "oneOf"
	}
	jsonschema: #Output
	docs:       #Output

	// Structs that stand in files of their own and are no kinds, such as a chart's values.
	documents?: [...{
		// The folder of the CUE package.
		package!:    #Dir
		definition!: =~"^#"
		// The path of its JSON Schema, if that is not to be in the folder of the others.
		schema?: #Dir
	}]

	// What happens between versions of a kind that differ: nothing ("None"), or a call to a webhook
	// that serves the generated conversions.
	conversion?: {
		strategy: *"Webhook" | "None"
		webhook?: #Webhook
		// Warnings on what conversions cannot keep, each for a kind or a path in one, such as "Backup.status".
		accept?: [...{rule!: =~"^conversion-(apply|items|replace|size|status|unlinked|wider)$", at!: string, reason?: string}]
	}
	// Sets of the CRDs and API documents, each with the gates that it enables.
	channels?: [=~"^[a-z][a-z0-9-]*$"]: gates: [...string]

	// Findings of "apigen breaking" that do not fail the run.
	breaking: accept: [...{rule!: string, at!: string, reason!: string & !=""}]
	// Rules of "apigen lint" to switch off.
	lint: disable: [...string]
}

#Dir: string & !=""

#Output: {
	enabled: *true | bool
	// Relative to the project's root.
	dir?: #Dir
}

#Webhook: {
	url?: string
	service?: {namespace!: string, name!: string, path?: string, port?: int & >0 & <65536}
	// The authority that signed the webhook's certificate: PEM, in base64.
	caBundle?: string
	reviewVersions: *["v1"] | [...string]
}
