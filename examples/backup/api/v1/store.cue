package v1

import (
	"strings"

	"apigen.dev/api"
)

// Store is where copies go: a bucket or a disk.
#Store: {
	// A bucket in an S3 service.
	s3!: #Bucket
} | {
	// A folder on a node.
	disk!: #Disk
}

// Bucket is a place in an S3 service.
#Bucket: {
	// The bucket's name.
	name!: #Name & strings.MinRunes(3) @example("backups")
	// The service's address, if it is not AWS.
	endpointURL?: api.#URL
	// The authority that signed the service's certificate, as PEM.
	caBundle?: bytes @length(max=65536)
	// How copies are encrypted.
	encryption:
		// By the service, with its own key.
		*"Managed" |
		// With the key in keySecret.
		"CustomerKey"
	// The Secret that holds the key.
	keySecret?: #Name
	if encryption == "CustomerKey" {
		keySecret!: _
	}
}

// Disk is a folder on a node.
#Disk: {
	// The folder's absolute path.
	path!: string & strings.MaxRunes(1024) & =~"^/" @example("/var/backups")
}

// Name is the name of a Kubernetes object, as one DNS label.
#Name: string & strings.MaxRunes(63) & =~"^[a-z0-9]([-a-z0-9]*[a-z0-9])?$"

// TagKey is the key of a tag.
#TagKey: string & strings.MaxRunes(32) & =~"^[a-z][a-z0-9-]*$"
