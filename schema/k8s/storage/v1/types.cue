// Bindings for k8s.io/api/storage/v1, written by "apigen import go --bind". Do not edit.

package v1

import (
	"apigen.dev/api"
	corev1 "apigen.dev/k8s/core/v1"
	metav1 "apigen.dev/k8s/meta/v1"
)

#StorageClass: {
	metav1.#TypeMeta
	@go(embed=true)

	metadata?:    metav1.#ObjectMeta @go(ObjectMeta, pointer=false)
	provisioner!: string
	parameters?: {[string]: string} @go(omit=empty)
	reclaimPolicy?: corev1.#PersistentVolumeReclaimPolicy
	mountOptions?: [...string] @listType(atomic) @go(omit=empty)
	allowVolumeExpansion?: bool
	volumeBindingMode?:    #VolumeBindingMode
	allowedTopologies?: [...corev1.#TopologySelectorTerm] @listType(atomic) @go(omit=empty)
} @go(type="k8s.io/api/storage/v1".StorageClass, transparent=true)

#VolumeBindingMode: "Immediate" | "WaitForFirstConsumer" @go(type="k8s.io/api/storage/v1".VolumeBindingMode, transparent=true)

#VolumeAttachment: {
	metav1.#TypeMeta
	@go(embed=true)

	metadata?: metav1.#ObjectMeta @go(ObjectMeta, pointer=false)
	spec!:     #VolumeAttachmentSpec
	status?:   #VolumeAttachmentStatus @go(pointer=false)
} @go(type="k8s.io/api/storage/v1".VolumeAttachment, transparent=true)

#VolumeAttachmentSpec: {
	attacher!: string
	source!:   #VolumeAttachmentSource
	nodeName!: string
} @go(type="k8s.io/api/storage/v1".VolumeAttachmentSpec, transparent=true)

#VolumeAttachmentSource: {
	persistentVolumeName?: string
	inlineVolumeSpec?:     corev1.#PersistentVolumeSpec
} @go(type="k8s.io/api/storage/v1".VolumeAttachmentSource, transparent=true)

#VolumeAttachmentStatus: {
	attached!: bool
	attachmentMetadata?: {[string]: string} @go(omit=empty)
	attachError?: #VolumeError
	detachError?: #VolumeError
} @go(type="k8s.io/api/storage/v1".VolumeAttachmentStatus, transparent=true)

#VolumeError: {
	time?:      api.#Time @go(pointer=false)
	message?:   string    @go(pointer=false)
	errorCode?: int32
} @go(type="k8s.io/api/storage/v1".VolumeError, transparent=true)

#CSIDriver: {
	metav1.#TypeMeta
	@go(embed=true)

	metadata?: metav1.#ObjectMeta @go(ObjectMeta, pointer=false)
	spec!:     #CSIDriverSpec
} @go(type="k8s.io/api/storage/v1".CSIDriver, transparent=true)

#CSIDriverSpec: {
	attachRequired?: bool
	podInfoOnMount?: bool
	volumeLifecycleModes?: [...#VolumeLifecycleMode] @listType(set) @go(omit=empty)
	storageCapacity?: bool
	fsGroupPolicy?:   #FSGroupPolicy @go(FSGroupPolicy)
	tokenRequests?: [...#TokenRequest] @listType(atomic) @go(omit=empty)
	requiresRepublish?:                  bool
	seLinuxMount?:                       bool @go(SELinuxMount)
	nodeAllocatableUpdatePeriodSeconds?: int64
	serviceAccountTokenInSecrets?:       bool
	preventPodSchedulingIfMissing?:      bool
} @go(type="k8s.io/api/storage/v1".CSIDriverSpec, transparent=true)

#FSGroupPolicy: string @go(type="k8s.io/api/storage/v1".FSGroupPolicy, transparent=true)

#VolumeLifecycleMode: string @go(type="k8s.io/api/storage/v1".VolumeLifecycleMode, transparent=true)

#TokenRequest: {
	audience!:          string
	expirationSeconds?: int64
} @go(type="k8s.io/api/storage/v1".TokenRequest, transparent=true)

#CSINode: {
	metav1.#TypeMeta
	@go(embed=true)

	metadata?: metav1.#ObjectMeta @go(ObjectMeta, pointer=false)
	spec!:     #CSINodeSpec
	status?:   #CSINodeStatus @go(pointer=false)
} @go(type="k8s.io/api/storage/v1".CSINode, transparent=true)

#CSINodeSpec: {
	drivers!: [...#CSINodeDriver] @listType(map, name)
} @go(type="k8s.io/api/storage/v1".CSINodeSpec, transparent=true)

#CSINodeDriver: {
	name!:   string
	nodeID!: string
	topologyKeys?: [...string] @listType(atomic) @go(omit=never)
	allocatable?: #VolumeNodeResources
} @go(type="k8s.io/api/storage/v1".CSINodeDriver, transparent=true)

#VolumeNodeResources: {
	count?: int32
} @go(type="k8s.io/api/storage/v1".VolumeNodeResources, transparent=true)

#StorageHealthStatusType: "StorageDegraded" | "StorageUnreachable" @go(type="k8s.io/api/storage/v1".StorageHealthStatusType, transparent=true)

#StorageHealthCondition: {
	status!:             #StorageHealthStatusType
	reason!:             string
	message?:            string @go(pointer=false)
	accessMode?:         corev1.#PersistentVolumeAccessMode
	volumeMode?:         corev1.#PersistentVolumeMode
	lastTransitionTime?: api.#Time @go(pointer=false)
} @go(type="k8s.io/api/storage/v1".StorageHealthCondition, transparent=true)

#StorageHealth: {
	name!: string
	healthConditions?: [...#StorageHealthCondition] @listType(atomic) @go(omit=empty)
} @go(type="k8s.io/api/storage/v1".StorageHealth, transparent=true)

#CSINodeStatus: {
	storageHealth?: [...#StorageHealth] @listType(map, name) @go(omit=empty)
} @go(type="k8s.io/api/storage/v1".CSINodeStatus, transparent=true)

#CSIStorageCapacity: {
	metav1.#TypeMeta
	@go(embed=true)

	metadata?:          metav1.#ObjectMeta @go(ObjectMeta, pointer=false)
	nodeTopology?:      metav1.#LabelSelector
	storageClassName!:  string
	capacity?:          api.#Quantity
	maximumVolumeSize?: api.#Quantity
} @go(type="k8s.io/api/storage/v1".CSIStorageCapacity, transparent=true)

#VolumeAttributesClass: {
	metav1.#TypeMeta
	@go(embed=true)

	metadata?:   metav1.#ObjectMeta @go(ObjectMeta, pointer=false)
	driverName!: string
	parameters?: {[string]: string} @go(omit=empty)
} @go(type="k8s.io/api/storage/v1".VolumeAttributesClass, transparent=true)
