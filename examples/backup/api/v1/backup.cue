// Package v1 describes scheduled backups of volumes.
package v1

import (
	"list"
	"strings"
	"struct"

	"apigen.dev/api"
)

apigen: api.#Package & {
	group: "backup.example.com"
	resources: Backup: {
		storage: true
		shortNames: ["bk"]
		categories: ["storage"]
		labels: "app.kubernetes.io/part-of": "backup"
		subresources: scale: {specReplicasPath: ".spec.workers", statusReplicasPath: ".status.workers"}
		columns: [
			{name: "Every", jsonPath: ".spec.interval"},
			{name: "Ready", jsonPath: #".status.conditions[?(@.type=="Ready")].status"#},
			{name: "Last run", jsonPath: ".status.lastRunTime"},
			{name: "Agent", jsonPath: ".spec.agent", priority: 1},
			{name: "Age", jsonPath: ".metadata.creationTimestamp"},
		]
	}
}

// Backup copies a volume on a schedule.
#Backup: {
	api.#Resource

	// What to copy, where to, and how often.
	spec!: #BackupSpec
	// What the operator has done so far.
	status?: #BackupStatus
}

// BackupSpec is the desired state of a Backup.
#BackupSpec: {
	@cel("duration(self.timeout) <= duration(self.interval)", message="timeout must not exceed interval", fieldPath=".timeout")

	// The PersistentVolumeClaim to copy.
	volume!: #Name @immutable() @example("postgres-data")
	// Where the copies go.
	store!: #Store
	// How often to run.
	interval!: api.#PromDuration @range(min="1s", max="30d") @was(period) @example("6h")
	// How long one run may take.
	timeout: api.#GoDuration | *"30s" @range(min="100ms")
	// The version of the agent that makes the copies.
	agent!: api.#SemVer @range(">=1.2.0 <2.0.0") @example("1.4.0")
	// The agent's image, if it is not the operator's own.
	image?: api.#ImageRef
	// When to read all copies back and check them.
	verify?: api.#Cron
	// What happens when a run is due while the last one is still going.
	policy: #Policy | *"Forbid"
	// Stops new runs. Existing copies stay.
	suspend: bool | *false
	// How many workers copy side by side.
	workers: int32 & >=0 & <=_maxWorkers | *1
	// How hard to compress.
	compression?: #Compression
	// Which copies to keep.
	retention: #Retention | *{}
	// The pauses before each retry of a failed run.
	backoff?: [...#Pause] & list.MaxItems(8) @listType(atomic)
	// Paths to leave out, each from the root of the volume.
	exclude?: [...string & strings.MaxRunes(1024) & =~"^/"] & list.MaxItems(64) & list.UniqueItems()
	// Calls to make around each run.
	hooks?: [...#Hook] & list.MaxItems(8) @listType(map, name)
	// Tags for each copy.
	tags?: {[#TagKey]: string & strings.MaxRunes(256)} & struct.MaxFields(10) @mapType(atomic)
	// The most that one run may transfer each second.
	bandwidth?: api.#Quantity @range(min="1Mi", max="10Gi")
	// Settings that go to the agent as they are.
	agentConfig?: {...}
	// Whether to compress.
	gzip?: bool @deprecated("Use compression.")
}

_maxWorkers: 2 * 8

// Policy says what happens when runs overlap.
#Policy:
	// Runs go side by side.
	"Allow" |
	// The new run is skipped.
	"Forbid" |
	// The old run is cancelled.
	"Replace"

// Compression is a level of compression.
#Compression:
	// Copies are stored as they are.
	0 |
	// The fastest.
	1 |
	// The smallest.
	9

// Retention says which copies to keep.
#Retention: {
	// Copies older than this are removed.
	maxAge: api.#NonZeroPromDuration | *"30d"
	// This many are kept, however old.
	minCopies: int32 & >=0 | *1
	// No more than this many are kept.
	maxCopies?: int32 & >=minCopies
}

// Pause is the time to wait before a retry.
#Pause: api.#GoDuration @range(min="1s", max="1h")

// Hook is an HTTP call to the application that owns the volume.
#Hook: {
	// Identifies the hook.
	name!: #Name
	// When to make the call.
	when: *"Before" | "After"
	// The application's port, by number or name.
	port!: api.#IntOrString
	// The path to request.
	path: string & strings.MaxRunes(256) | *"/"
}

// BackupStatus is the observed state of a Backup.
#BackupStatus: {
	// The state of the Backup. Ready says whether runs are being scheduled.
	conditions?: [...api.#Condition] & list.MaxItems(8) @listType(map, type)
	// When the last run started.
	lastRunTime?: api.#Time
	// How many runs have finished.
	runs?: int32 & >=0
	// How many workers are running.
	workers?: int32 & >=0
	// The release of Kubernetes on which the last run was made.
	clusterVersion?: api.#SemVerTag
}
