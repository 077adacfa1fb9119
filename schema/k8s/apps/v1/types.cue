// Bindings for k8s.io/api/apps/v1, written by "apigen import go --bind". Do not edit.

package v1

import (
	"apigen.dev/api"
	corev1 "apigen.dev/k8s/core/v1"
	metav1 "apigen.dev/k8s/meta/v1"
)

#StatefulSet: {
	metav1.#TypeMeta
	@go(embed=true)

	metadata?: metav1.#ObjectMeta @go(ObjectMeta, pointer=false)
	spec!:     #StatefulSetSpec   @go(omit=empty)
	status?:   #StatefulSetStatus @go(pointer=false)
} @go(type="k8s.io/api/apps/v1".StatefulSet, transparent=true)

#PodManagementPolicyType: "OrderedReady" | "Parallel" @go(type="k8s.io/api/apps/v1".PodManagementPolicyType, transparent=true)

#StatefulSetUpdateStrategy: {
	type?:          "" | "OnDelete" | "Recreate" | "RollingUpdate" @go(type="k8s.io/api/apps/v1".StatefulSetUpdateStrategyType, transparent=true, pointer=false)
	rollingUpdate?: #RollingUpdateStatefulSetStrategy
} @go(type="k8s.io/api/apps/v1".StatefulSetUpdateStrategy, transparent=true)

#StatefulSetUpdateStrategyType: "OnDelete" | "Recreate" | "RollingUpdate" @go(type="k8s.io/api/apps/v1".StatefulSetUpdateStrategyType, transparent=true)

#RollingUpdateStatefulSetStrategy: {
	partition?:      int32
	maxUnavailable?: api.#IntOrString
} @go(type="k8s.io/api/apps/v1".RollingUpdateStatefulSetStrategy, transparent=true)

#PersistentVolumeClaimRetentionPolicyType: string @go(type="k8s.io/api/apps/v1".PersistentVolumeClaimRetentionPolicyType, transparent=true)

#StatefulSetPersistentVolumeClaimRetentionPolicy: {
	whenDeleted?: #PersistentVolumeClaimRetentionPolicyType @go(pointer=false)
	whenScaled?:  #PersistentVolumeClaimRetentionPolicyType @go(pointer=false)
} @go(type="k8s.io/api/apps/v1".StatefulSetPersistentVolumeClaimRetentionPolicy, transparent=true)

#StatefulSetOrdinals: {
	start?: int32 @go(pointer=false, omit=never)
} @go(type="k8s.io/api/apps/v1".StatefulSetOrdinals, transparent=true)

#StatefulSetSpec: {
	replicas?: int32
	selector!: metav1.#LabelSelector @go(pointer=true)
	template!: corev1.#PodTemplateSpec
	volumeClaimTemplates?: [...corev1.#PersistentVolumeClaim] @listType(atomic) @go(omit=empty)
	serviceName?:                          string                           @go(pointer=false, omit=never)
	podManagementPolicy?:                  "" | "OrderedReady" | "Parallel" @go(type="k8s.io/api/apps/v1".PodManagementPolicyType, transparent=true, pointer=false)
	updateStrategy?:                       #StatefulSetUpdateStrategy       @go(pointer=false)
	revisionHistoryLimit?:                 int32
	minReadySeconds?:                      int32 @go(pointer=false)
	persistentVolumeClaimRetentionPolicy?: #StatefulSetPersistentVolumeClaimRetentionPolicy
	ordinals?:                             #StatefulSetOrdinals
} @go(type="k8s.io/api/apps/v1".StatefulSetSpec, transparent=true)

#StatefulSetStatus: {
	observedGeneration?: int64 @go(pointer=false)
	replicas!:           int32
	readyReplicas?:      int32  @go(pointer=false)
	currentReplicas?:    int32  @go(pointer=false)
	updatedReplicas?:    int32  @go(pointer=false)
	currentRevision?:    string @go(pointer=false)
	updateRevision?:     string @go(pointer=false)
	collisionCount?:     int32
	conditions?: [...#StatefulSetCondition] @listType(atomic) @go(omit=empty)
	availableReplicas?: int32 @go(pointer=false, omit=never)
} @go(type="k8s.io/api/apps/v1".StatefulSetStatus, transparent=true)

#StatefulSetConditionType: string @go(type="k8s.io/api/apps/v1".StatefulSetConditionType, transparent=true)

#StatefulSetCondition: {
	type?:               #StatefulSetConditionType @go(pointer=false, omit=never)
	status?:             corev1.#ConditionStatus   @go(pointer=false, omit=never)
	lastTransitionTime?: api.#Time                 @go(pointer=false)
	reason?:             string                    @go(pointer=false)
	message?:            string                    @go(pointer=false)
} @go(type="k8s.io/api/apps/v1".StatefulSetCondition, transparent=true)

#Deployment: {
	metav1.#TypeMeta
	@go(embed=true)

	metadata?: metav1.#ObjectMeta @go(ObjectMeta, pointer=false)
	spec!:     #DeploymentSpec    @go(omit=empty)
	status?:   #DeploymentStatus  @go(pointer=false)
} @go(type="k8s.io/api/apps/v1".Deployment, transparent=true)

#DeploymentSpec: {
	replicas?:                int32
	selector!:                metav1.#LabelSelector @go(pointer=true)
	template!:                corev1.#PodTemplateSpec
	strategy?:                #DeploymentStrategy @go(pointer=false)
	minReadySeconds?:         int32               @go(pointer=false)
	revisionHistoryLimit?:    int32
	paused?:                  bool @go(pointer=false)
	progressDeadlineSeconds?: int32
} @go(type="k8s.io/api/apps/v1".DeploymentSpec, transparent=true)

#DeploymentStrategy: {
	type?:          "" | "Recreate" | "RollingUpdate" @go(type="k8s.io/api/apps/v1".DeploymentStrategyType, transparent=true, pointer=false)
	rollingUpdate?: #RollingUpdateDeployment
} @go(type="k8s.io/api/apps/v1".DeploymentStrategy, transparent=true)

#DeploymentStrategyType: "Recreate" | "RollingUpdate" @go(type="k8s.io/api/apps/v1".DeploymentStrategyType, transparent=true)

#RollingUpdateDeployment: {
	maxUnavailable?: api.#IntOrString
	maxSurge?:       api.#IntOrString
} @go(type="k8s.io/api/apps/v1".RollingUpdateDeployment, transparent=true)

#DeploymentStatus: {
	observedGeneration?:  int64 @go(pointer=false)
	replicas?:            int32 @go(pointer=false)
	updatedReplicas?:     int32 @go(pointer=false)
	readyReplicas?:       int32 @go(pointer=false)
	availableReplicas?:   int32 @go(pointer=false)
	unavailableReplicas?: int32 @go(pointer=false)
	terminatingReplicas?: int32
	conditions?: [...#DeploymentCondition] @listType(atomic) @go(omit=empty)
	collisionCount?: int32
} @go(type="k8s.io/api/apps/v1".DeploymentStatus, transparent=true)

#DeploymentConditionType: string @go(type="k8s.io/api/apps/v1".DeploymentConditionType, transparent=true)

#DeploymentCondition: {
	type?:               #DeploymentConditionType @go(pointer=false, omit=never)
	status?:             corev1.#ConditionStatus  @go(pointer=false, omit=never)
	lastUpdateTime?:     api.#Time                @go(pointer=false)
	lastTransitionTime?: api.#Time                @go(pointer=false)
	reason?:             string                   @go(pointer=false)
	message?:            string                   @go(pointer=false)
} @go(type="k8s.io/api/apps/v1".DeploymentCondition, transparent=true)

#DaemonSetUpdateStrategy: {
	type?:          "" | "OnDelete" | "RollingUpdate" @go(type="k8s.io/api/apps/v1".DaemonSetUpdateStrategyType, transparent=true, pointer=false)
	rollingUpdate?: #RollingUpdateDaemonSet
} @go(type="k8s.io/api/apps/v1".DaemonSetUpdateStrategy, transparent=true)

#DaemonSetUpdateStrategyType: "OnDelete" | "RollingUpdate" @go(type="k8s.io/api/apps/v1".DaemonSetUpdateStrategyType, transparent=true)

#RollingUpdateDaemonSet: {
	maxUnavailable?: api.#IntOrString
	maxSurge?:       api.#IntOrString
} @go(type="k8s.io/api/apps/v1".RollingUpdateDaemonSet, transparent=true)

#DaemonSetSpec: {
	selector!:             metav1.#LabelSelector @go(pointer=true)
	template!:             corev1.#PodTemplateSpec
	updateStrategy?:       #DaemonSetUpdateStrategy @go(pointer=false)
	minReadySeconds?:      int32                    @go(pointer=false)
	revisionHistoryLimit?: int32
} @go(type="k8s.io/api/apps/v1".DaemonSetSpec, transparent=true)

#DaemonSetStatus: {
	currentNumberScheduled!: int32
	numberMisscheduled!:     int32
	desiredNumberScheduled!: int32
	numberReady!:            int32
	observedGeneration?:     int64 @go(pointer=false)
	updatedNumberScheduled?: int32 @go(pointer=false)
	numberAvailable?:        int32 @go(pointer=false)
	numberUnavailable?:      int32 @go(pointer=false)
	collisionCount?:         int32
	conditions?: [...#DaemonSetCondition] @listType(atomic) @go(omit=empty)
} @go(type="k8s.io/api/apps/v1".DaemonSetStatus, transparent=true)

#DaemonSetConditionType: string @go(type="k8s.io/api/apps/v1".DaemonSetConditionType, transparent=true)

#DaemonSetCondition: {
	type?:               #DaemonSetConditionType @go(pointer=false, omit=never)
	status?:             corev1.#ConditionStatus @go(pointer=false, omit=never)
	lastTransitionTime?: api.#Time               @go(pointer=false)
	reason?:             string                  @go(pointer=false)
	message?:            string                  @go(pointer=false)
} @go(type="k8s.io/api/apps/v1".DaemonSetCondition, transparent=true)

#DaemonSet: {
	metav1.#TypeMeta
	@go(embed=true)

	metadata?: metav1.#ObjectMeta @go(ObjectMeta, pointer=false)
	spec!:     #DaemonSetSpec     @go(omit=empty)
	status?:   #DaemonSetStatus   @go(pointer=false)
} @go(type="k8s.io/api/apps/v1".DaemonSet, transparent=true)

#ReplicaSet: {
	metav1.#TypeMeta
	@go(embed=true)

	metadata?: metav1.#ObjectMeta @go(ObjectMeta, pointer=false)
	spec!:     #ReplicaSetSpec    @go(omit=empty)
	status?:   #ReplicaSetStatus  @go(pointer=false)
} @go(type="k8s.io/api/apps/v1".ReplicaSet, transparent=true)

#ReplicaSetSpec: {
	replicas?:        int32
	minReadySeconds?: int32                   @go(pointer=false)
	selector!:        metav1.#LabelSelector   @go(pointer=true)
	template?:        corev1.#PodTemplateSpec @go(pointer=false)
} @go(type="k8s.io/api/apps/v1".ReplicaSetSpec, transparent=true)

#ReplicaSetStatus: {
	replicas!:             int32
	fullyLabeledReplicas?: int32 @go(pointer=false)
	readyReplicas?:        int32 @go(pointer=false)
	availableReplicas?:    int32 @go(pointer=false)
	terminatingReplicas?:  int32
	observedGeneration?:   int64 @go(pointer=false)
	conditions?: [...#ReplicaSetCondition] @listType(atomic) @go(omit=empty)
} @go(type="k8s.io/api/apps/v1".ReplicaSetStatus, transparent=true)

#ReplicaSetConditionType: string @go(type="k8s.io/api/apps/v1".ReplicaSetConditionType, transparent=true)

#ReplicaSetCondition: {
	type?:               #ReplicaSetConditionType @go(pointer=false, omit=never)
	status?:             corev1.#ConditionStatus  @go(pointer=false, omit=never)
	lastTransitionTime?: api.#Time                @go(pointer=false)
	reason?:             string                   @go(pointer=false)
	message?:            string                   @go(pointer=false)
} @go(type="k8s.io/api/apps/v1".ReplicaSetCondition, transparent=true)

#ControllerRevision: {
	metav1.#TypeMeta
	@go(embed=true)

	metadata?: metav1.#ObjectMeta @go(ObjectMeta, pointer=false)
	data!: {...}
	revision?: int64 @go(pointer=false, omit=never)
} @go(type="k8s.io/api/apps/v1".ControllerRevision, transparent=true)
