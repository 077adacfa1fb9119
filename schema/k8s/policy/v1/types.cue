// Bindings for k8s.io/api/policy/v1, written by "apigen import go --bind". Do not edit.

package v1

import (
	"apigen.dev/api"
	metav1 "apigen.dev/k8s/meta/v1"
)

#PodDisruptionBudgetSpec: {
	minAvailable?:               api.#IntOrString
	selector?:                   metav1.#LabelSelector
	maxUnavailable?:             api.#IntOrString
	unhealthyPodEvictionPolicy?: #UnhealthyPodEvictionPolicyType
} @go(type="k8s.io/api/policy/v1".PodDisruptionBudgetSpec, transparent=true)

#UnhealthyPodEvictionPolicyType: "AlwaysAllow" | "IfHealthyBudget" @go(type="k8s.io/api/policy/v1".UnhealthyPodEvictionPolicyType, transparent=true)

#PodDisruptionBudgetStatus: {
	observedGeneration?: int64 @go(pointer=false)
	disruptedPods?: {[string]: api.#Time} @go(omit=empty)
	disruptionsAllowed?: int32 @go(pointer=false, omit=never)
	currentHealthy?:     int32 @go(pointer=false, omit=never)
	desiredHealthy?:     int32 @go(pointer=false, omit=never)
	expectedPods?:       int32 @go(pointer=false, omit=never)
	conditions?: [...metav1.#Condition] @listType(map, type) @go(omit=empty)
} @go(type="k8s.io/api/policy/v1".PodDisruptionBudgetStatus, transparent=true)

#PodDisruptionBudget: {
	metav1.#TypeMeta
	@go(embed=true)

	metadata?: metav1.#ObjectMeta         @go(ObjectMeta, pointer=false)
	spec?:     #PodDisruptionBudgetSpec   @go(pointer=false)
	status?:   #PodDisruptionBudgetStatus @go(pointer=false)
} @go(type="k8s.io/api/policy/v1".PodDisruptionBudget, transparent=true)

#Eviction: {
	metav1.#TypeMeta
	@go(embed=true)

	metadata?:      metav1.#ObjectMeta @go(ObjectMeta, pointer=false)
	deleteOptions?: metav1.#DeleteOptions
} @go(type="k8s.io/api/policy/v1".Eviction, transparent=true)
