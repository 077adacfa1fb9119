// Bindings for k8s.io/api/batch/v1, written by "apigen import go --bind". Do not edit.

package v1

import (
	"list"

	"apigen.dev/api"
	corev1 "apigen.dev/k8s/core/v1"
	metav1 "apigen.dev/k8s/meta/v1"
	schedulingv1alpha3 "apigen.dev/k8s/scheduling/v1alpha3"
)

#Job: {
	metav1.#TypeMeta
	@go(embed=true)

	metadata?: metav1.#ObjectMeta @go(ObjectMeta, pointer=false)
	spec?:     #JobSpec           @go(pointer=false)
	status?:   #JobStatus         @go(pointer=false)
} @go(type="k8s.io/api/batch/v1".Job, transparent=true)

#CompletionMode: "Indexed" | "NonIndexed" @go(type="k8s.io/api/batch/v1".CompletionMode, transparent=true)

#PodFailurePolicyAction: "Count" | "FailIndex" | "FailJob" | "Ignore" @go(type="k8s.io/api/batch/v1".PodFailurePolicyAction, transparent=true)

#PodFailurePolicyOnExitCodesOperator: "In" | "NotIn" @go(type="k8s.io/api/batch/v1".PodFailurePolicyOnExitCodesOperator, transparent=true)

#PodReplacementPolicy: "Failed" | "TerminatingOrFailed" @go(type="k8s.io/api/batch/v1".PodReplacementPolicy, transparent=true)

#PodFailurePolicyOnExitCodesRequirement: {
	containerName?: string
	operator!:      #PodFailurePolicyOnExitCodesOperator
	values!: [...int32] @listType(set)
} @go(type="k8s.io/api/batch/v1".PodFailurePolicyOnExitCodesRequirement, transparent=true)

#PodFailurePolicyOnPodConditionsPattern: {
	type!:   corev1.#PodConditionType
	status?: corev1.#ConditionStatus @go(pointer=false, omit=never)
} @go(type="k8s.io/api/batch/v1".PodFailurePolicyOnPodConditionsPattern, transparent=true)

#PodFailurePolicyRule: {
	action!:      #PodFailurePolicyAction
	onExitCodes?: #PodFailurePolicyOnExitCodesRequirement
	onPodConditions?: [...#PodFailurePolicyOnPodConditionsPattern] @listType(atomic) @go(omit=empty)
} @go(type="k8s.io/api/batch/v1".PodFailurePolicyRule, transparent=true)

#PodFailurePolicy: {
	rules!: [...#PodFailurePolicyRule] @listType(atomic)
} @go(type="k8s.io/api/batch/v1".PodFailurePolicy, transparent=true)

#SuccessPolicy: {
	rules!: [...#SuccessPolicyRule] @listType(atomic)
} @go(type="k8s.io/api/batch/v1".SuccessPolicy, transparent=true)

#SuccessPolicyRule: {
	succeededIndexes?: string
	succeededCount?:   int32
} @go(type="k8s.io/api/batch/v1".SuccessPolicyRule, transparent=true)

#JobSpec: {
	parallelism?:             int32
	completions?:             int32
	activeDeadlineSeconds?:   int64
	podFailurePolicy?:        #PodFailurePolicy
	successPolicy?:           #SuccessPolicy
	backoffLimit?:            int32
	backoffLimitPerIndex?:    int32
	maxFailedIndexes?:        int32
	selector?:                metav1.#LabelSelector
	manualSelector?:          bool
	template!:                corev1.#PodTemplateSpec
	ttlSecondsAfterFinished?: int32
	completionMode?:          #CompletionMode
	suspend?:                 bool
	podReplacementPolicy?:    #PodReplacementPolicy
	managedBy?:               string
	scheduling?:              #JobSchedulingConfiguration
} @go(type="k8s.io/api/batch/v1".JobSpec, transparent=true)

#JobSchedulingConfiguration: {
	schedulingPolicy?:      schedulingv1alpha3.#WorkloadPodGroupSchedulingPolicy
	schedulingConstraints?: schedulingv1alpha3.#WorkloadPodGroupSchedulingConstraints
	disruptionMode?:        schedulingv1alpha3.#WorkloadPodGroupDisruptionMode
	resourceClaims?: [...schedulingv1alpha3.#WorkloadPodGroupResourceClaim] & list.MaxItems(4) @listType(map, name) @go(omit=empty)
} @go(type="k8s.io/api/batch/v1".JobSchedulingConfiguration, transparent=true)

#JobStatus: {
	conditions?: [...#JobCondition] @listType(atomic) @go(omit=empty)
	startTime?:               api.#Time
	completionTime?:          api.#Time
	active?:                  int32 @go(pointer=false)
	succeeded?:               int32 @go(pointer=false)
	failed?:                  int32 @go(pointer=false)
	terminating?:             int32
	completedIndexes?:        string @go(pointer=false)
	failedIndexes?:           string
	uncountedTerminatedPods?: #UncountedTerminatedPods
	ready?:                   int32
} @go(type="k8s.io/api/batch/v1".JobStatus, transparent=true)

#UncountedTerminatedPods: {
	succeeded?: [...{string, @go(type="k8s.io/apimachinery/pkg/types".UID, transparent=true)}] @listType(set) @go(omit=empty)
	failed?: [...{string, @go(type="k8s.io/apimachinery/pkg/types".UID, transparent=true)}] @listType(set) @go(omit=empty)
} @go(type="k8s.io/api/batch/v1".UncountedTerminatedPods, transparent=true)

#JobConditionType: string @go(type="k8s.io/api/batch/v1".JobConditionType, transparent=true)

#JobCondition: {
	type!:               #JobConditionType
	status!:             corev1.#ConditionStatus
	lastProbeTime?:      api.#Time @go(pointer=false)
	lastTransitionTime?: api.#Time @go(pointer=false)
	reason?:             string    @go(pointer=false)
	message?:            string    @go(pointer=false)
} @go(type="k8s.io/api/batch/v1".JobCondition, transparent=true)

#JobTemplateSpec: {
	metadata?: metav1.#ObjectMeta @go(ObjectMeta, pointer=false)
	spec?:     #JobSpec           @go(pointer=false)
} @go(type="k8s.io/api/batch/v1".JobTemplateSpec, transparent=true)

#CronJob: {
	metav1.#TypeMeta
	@go(embed=true)

	metadata?: metav1.#ObjectMeta @go(ObjectMeta, pointer=false)
	spec!:     #CronJobSpec       @go(omit=empty)
	status?:   #CronJobStatus     @go(pointer=false)
} @go(type="k8s.io/api/batch/v1".CronJob, transparent=true)

#CronJobSpec: {
	schedule!:                   string
	timeZone?:                   string
	startingDeadlineSeconds?:    int64
	concurrencyPolicy?:          "" | "Allow" | "Forbid" | "Replace" @go(type="k8s.io/api/batch/v1".ConcurrencyPolicy, transparent=true, pointer=false)
	suspend?:                    bool
	jobTemplate!:                #JobTemplateSpec
	successfulJobsHistoryLimit?: int32
	failedJobsHistoryLimit?:     int32
} @go(type="k8s.io/api/batch/v1".CronJobSpec, transparent=true)

#ConcurrencyPolicy: "Allow" | "Forbid" | "Replace" @go(type="k8s.io/api/batch/v1".ConcurrencyPolicy, transparent=true)

#CronJobStatus: {
	active?: [...corev1.#ObjectReference] @listType(atomic) @go(omit=empty)
	lastScheduleTime?:   api.#Time
	lastSuccessfulTime?: api.#Time
} @go(type="k8s.io/api/batch/v1".CronJobStatus, transparent=true)
