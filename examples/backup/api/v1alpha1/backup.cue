// Package v1alpha1 is the first version of Backup. Objects are stored as v1, and converted.
package v1alpha1

import (
	"list"
	"strings"

	"apigen.dev/api"
)

apigen: api.#Package & {
	group: "backup.example.com"
	resources: Backup: {
		deprecated: "backup.example.com/v1alpha1 Backup is deprecated; use backup.example.com/v1"
		columns: [{name: "Every", jsonPath: ".spec.period"}, {name: "Age", jsonPath: ".metadata.creationTimestamp"}]
	}
}

// Backup copies a volume on a schedule.
#Backup: {
	api.#Resource

	// What to copy, where to, and how often.
	spec!: {
		// The PersistentVolumeClaim to copy.
		volume!: #Name @immutable() @example("postgres-data")
		// Where the copies go.
		store!: #Store
		// How often to run.
		period!: api.#GoDuration @range(min="30s", max="720h") @example("6h")
		// The release of the agent that makes the copies.
		agent!: api.#SemVerTag @range(">=1.2.0 <2.0.0") @example("v1.4.0")
		// Stops new runs. Existing copies stay.
		suspend: bool | *false
		// Runs with a higher priority go first. v1 has no priorities.
		priority?: int32 & >=0
		// Calls to make before each run.
		hooks?: [...{
			// Identifies the hook.
			name!: #Name
			// The application's port, by number or name.
			port!: api.#IntOrString
		}] & list.MaxItems(8) @listType(map, name)
	}
	// What the operator has done so far.
	status?: {
		// When the last run started.
		lastRunTime?: api.#Time
		// How many runs have finished.
		runs?: int32 & >=0
	}
}

// Store is where copies go: a bucket or a disk.
#Store: {
	// A bucket in AWS S3.
	s3!: {
		// The bucket's name.
		name!: #Name & strings.MinRunes(3) @example("backups")
	}
} | {
	// A folder on a node.
	disk!: {
		// The folder's absolute path.
		path!: string & strings.MaxRunes(1024) & =~"^/"
	}
}

// Name is the name of a Kubernetes object, as one DNS label.
#Name: string & strings.MaxRunes(63) & =~"^[a-z0-9]([-a-z0-9]*[a-z0-9])?$"
