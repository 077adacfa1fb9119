// Bindings for k8s.io/api/autoscaling/v2, written by "apigen import go --bind". Do not edit.

package v2

import (
	"apigen.dev/api"
	corev1 "apigen.dev/k8s/core/v1"
	metav1 "apigen.dev/k8s/meta/v1"
)

#HorizontalPodAutoscaler: {
	metav1.#TypeMeta
	@go(embed=true)

	metadata?: metav1.#ObjectMeta             @go(ObjectMeta, pointer=false)
	spec!:     #HorizontalPodAutoscalerSpec   @go(omit=empty)
	status?:   #HorizontalPodAutoscalerStatus @go(pointer=false)
} @go(type="k8s.io/api/autoscaling/v2".HorizontalPodAutoscaler, transparent=true)

#HorizontalPodAutoscalerSpec: {
	scaleTargetRef!: #CrossVersionObjectReference
	minReplicas?:    int32
	maxReplicas!:    int32
	metrics?: [...#MetricSpec] @listType(atomic) @go(omit=empty)
	behavior?: #HorizontalPodAutoscalerBehavior
} @go(type="k8s.io/api/autoscaling/v2".HorizontalPodAutoscalerSpec, transparent=true)

#CrossVersionObjectReference: {
	kind!:       string
	name!:       string
	apiVersion?: string @go(pointer=false)
} @go(type="k8s.io/api/autoscaling/v2".CrossVersionObjectReference, transparent=true)

#MetricSpec: {
	type!:              #MetricSourceType
	object?:            #ObjectMetricSource
	pods?:              #PodsMetricSource
	resource?:          #ResourceMetricSource
	containerResource?: #ContainerResourceMetricSource
	external?:          #ExternalMetricSource
} @go(type="k8s.io/api/autoscaling/v2".MetricSpec, transparent=true)

#HorizontalPodAutoscalerBehavior: {
	scaleUp?:   #HPAScalingRules
	scaleDown?: #HPAScalingRules
} @go(type="k8s.io/api/autoscaling/v2".HorizontalPodAutoscalerBehavior, transparent=true)

#ScalingPolicySelect: string @go(type="k8s.io/api/autoscaling/v2".ScalingPolicySelect, transparent=true)

#HPAScalingRules: {
	stabilizationWindowSeconds?: int32
	selectPolicy?:               #ScalingPolicySelect
	policies?: [...#HPAScalingPolicy] @listType(atomic) @go(omit=empty)
	tolerance?: api.#Quantity
} @go(type="k8s.io/api/autoscaling/v2".HPAScalingRules, transparent=true)

#HPAScalingPolicyType: string @go(type="k8s.io/api/autoscaling/v2".HPAScalingPolicyType, transparent=true)

#HPAScalingPolicy: {
	type!:          #HPAScalingPolicyType
	value!:         int32
	periodSeconds!: int32
} @go(type="k8s.io/api/autoscaling/v2".HPAScalingPolicy, transparent=true)

#MetricSourceType: string @go(type="k8s.io/api/autoscaling/v2".MetricSourceType, transparent=true)

#ObjectMetricSource: {
	describedObject!: #CrossVersionObjectReference
	target!:          #MetricTarget
	metric!:          #MetricIdentifier
} @go(type="k8s.io/api/autoscaling/v2".ObjectMetricSource, transparent=true)

#PodsMetricSource: {
	metric!: #MetricIdentifier
	target!: #MetricTarget
} @go(type="k8s.io/api/autoscaling/v2".PodsMetricSource, transparent=true)

#ResourceMetricSource: {
	name!:   corev1.#ResourceName
	target!: #MetricTarget
} @go(type="k8s.io/api/autoscaling/v2".ResourceMetricSource, transparent=true)

#ContainerResourceMetricSource: {
	name!:      corev1.#ResourceName
	target!:    #MetricTarget
	container!: string
} @go(type="k8s.io/api/autoscaling/v2".ContainerResourceMetricSource, transparent=true)

#ExternalMetricSource: {
	metric!: #MetricIdentifier
	target!: #MetricTarget
} @go(type="k8s.io/api/autoscaling/v2".ExternalMetricSource, transparent=true)

#MetricIdentifier: {
	name!:     string
	selector?: metav1.#LabelSelector
} @go(type="k8s.io/api/autoscaling/v2".MetricIdentifier, transparent=true)

#MetricTarget: {
	type!:               #MetricTargetType
	value?:              api.#Quantity
	averageValue?:       api.#Quantity
	averageUtilization?: int32
} @go(type="k8s.io/api/autoscaling/v2".MetricTarget, transparent=true)

#MetricTargetType: string @go(type="k8s.io/api/autoscaling/v2".MetricTargetType, transparent=true)

#HorizontalPodAutoscalerStatus: {
	observedGeneration?: int64
	lastScaleTime?:      api.#Time
	currentReplicas?:    int32 @go(pointer=false)
	desiredReplicas!:    int32
	currentMetrics?: [...#MetricStatus] @listType(atomic) @go(omit=never)
	conditions?: [...#HorizontalPodAutoscalerCondition] @listType(map, type) @go(omit=empty)
} @go(type="k8s.io/api/autoscaling/v2".HorizontalPodAutoscalerStatus, transparent=true)

#HorizontalPodAutoscalerConditionType: string @go(type="k8s.io/api/autoscaling/v2".HorizontalPodAutoscalerConditionType, transparent=true)

#HorizontalPodAutoscalerCondition: {
	type!:               #HorizontalPodAutoscalerConditionType
	status!:             corev1.#ConditionStatus
	lastTransitionTime?: api.#Time @go(pointer=false)
	reason?:             string    @go(pointer=false)
	message?:            string    @go(pointer=false)
	observedGeneration?: int64
} @go(type="k8s.io/api/autoscaling/v2".HorizontalPodAutoscalerCondition, transparent=true)

#MetricStatus: {
	type!:              #MetricSourceType
	object?:            #ObjectMetricStatus
	pods?:              #PodsMetricStatus
	resource?:          #ResourceMetricStatus
	containerResource?: #ContainerResourceMetricStatus
	external?:          #ExternalMetricStatus
} @go(type="k8s.io/api/autoscaling/v2".MetricStatus, transparent=true)

#ObjectMetricStatus: {
	metric!:          #MetricIdentifier
	current!:         #MetricValueStatus
	describedObject!: #CrossVersionObjectReference
} @go(type="k8s.io/api/autoscaling/v2".ObjectMetricStatus, transparent=true)

#PodsMetricStatus: {
	metric!:  #MetricIdentifier
	current!: #MetricValueStatus
} @go(type="k8s.io/api/autoscaling/v2".PodsMetricStatus, transparent=true)

#ResourceMetricStatus: {
	name!:    corev1.#ResourceName
	current!: #MetricValueStatus
} @go(type="k8s.io/api/autoscaling/v2".ResourceMetricStatus, transparent=true)

#ContainerResourceMetricStatus: {
	name!:      corev1.#ResourceName
	current!:   #MetricValueStatus
	container!: string
} @go(type="k8s.io/api/autoscaling/v2".ContainerResourceMetricStatus, transparent=true)

#ExternalMetricStatus: {
	metric!:  #MetricIdentifier
	current!: #MetricValueStatus
} @go(type="k8s.io/api/autoscaling/v2".ExternalMetricStatus, transparent=true)

#MetricValueStatus: {
	value?:              api.#Quantity
	averageValue?:       api.#Quantity
	averageUtilization?: int32
} @go(type="k8s.io/api/autoscaling/v2".MetricValueStatus, transparent=true)
