// Bindings for k8s.io/api/autoscaling/v1, written by "apigen import go --bind". Do not edit.

package v1

import (
	"apigen.dev/api"
	corev1 "apigen.dev/k8s/core/v1"
	metav1 "apigen.dev/k8s/meta/v1"
)

#CrossVersionObjectReference: {
	@mapType(atomic)

	kind!:       string
	name!:       string
	apiVersion?: string @go(pointer=false)
} @go(type="k8s.io/api/autoscaling/v1".CrossVersionObjectReference, transparent=true)

#HorizontalPodAutoscalerSpec: {
	scaleTargetRef!:                 #CrossVersionObjectReference
	minReplicas?:                    int32
	maxReplicas!:                    int32
	targetCPUUtilizationPercentage?: int32
} @go(type="k8s.io/api/autoscaling/v1".HorizontalPodAutoscalerSpec, transparent=true)

#HorizontalPodAutoscalerStatus: {
	observedGeneration?:              int64
	lastScaleTime?:                   api.#Time
	currentReplicas!:                 int32
	desiredReplicas!:                 int32
	currentCPUUtilizationPercentage?: int32
} @go(type="k8s.io/api/autoscaling/v1".HorizontalPodAutoscalerStatus, transparent=true)

#HorizontalPodAutoscaler: {
	metav1.#TypeMeta
	@go(embed=true)

	metadata?: metav1.#ObjectMeta             @go(ObjectMeta, pointer=false)
	spec!:     #HorizontalPodAutoscalerSpec   @go(omit=empty)
	status?:   #HorizontalPodAutoscalerStatus @go(pointer=false)
} @go(type="k8s.io/api/autoscaling/v1".HorizontalPodAutoscaler, transparent=true)

#Scale: {
	metav1.#TypeMeta
	@go(embed=true)

	metadata?: metav1.#ObjectMeta @go(ObjectMeta, pointer=false)
	spec?:     #ScaleSpec         @go(pointer=false)
	status?:   #ScaleStatus       @go(pointer=false)
} @go(type="k8s.io/api/autoscaling/v1".Scale, transparent=true)

#ScaleSpec: {
	replicas: int32 | *0 @go(pointer=false)
} @go(type="k8s.io/api/autoscaling/v1".ScaleSpec, transparent=true)

#ScaleStatus: {
	replicas!: int32
	selector?: string @go(pointer=false)
} @go(type="k8s.io/api/autoscaling/v1".ScaleStatus, transparent=true)

#MetricSourceType: "ContainerResource" | "External" | "Object" | "Pods" | "Resource" @go(type="k8s.io/api/autoscaling/v1".MetricSourceType, transparent=true)

#MetricSpec: {
	type!:              #MetricSourceType
	object?:            #ObjectMetricSource
	pods?:              #PodsMetricSource
	resource?:          #ResourceMetricSource
	containerResource?: #ContainerResourceMetricSource
	external?:          #ExternalMetricSource
} @go(type="k8s.io/api/autoscaling/v1".MetricSpec, transparent=true)

#ObjectMetricSource: {
	target!:       #CrossVersionObjectReference
	metricName!:   string
	targetValue!:  api.#Quantity
	selector?:     metav1.#LabelSelector
	averageValue?: api.#Quantity
} @go(type="k8s.io/api/autoscaling/v1".ObjectMetricSource, transparent=true)

#PodsMetricSource: {
	metricName!:         string
	targetAverageValue!: api.#Quantity
	selector?:           metav1.#LabelSelector
} @go(type="k8s.io/api/autoscaling/v1".PodsMetricSource, transparent=true)

#ResourceMetricSource: {
	name!:                     corev1.#ResourceName
	targetAverageUtilization?: int32
	targetAverageValue?:       api.#Quantity
} @go(type="k8s.io/api/autoscaling/v1".ResourceMetricSource, transparent=true)

#ContainerResourceMetricSource: {
	name!:                     corev1.#ResourceName
	targetAverageUtilization?: int32
	targetAverageValue?:       api.#Quantity
	container!:                string
} @go(type="k8s.io/api/autoscaling/v1".ContainerResourceMetricSource, transparent=true)

#ExternalMetricSource: {
	metricName!:         string
	metricSelector?:     metav1.#LabelSelector
	targetValue?:        api.#Quantity
	targetAverageValue?: api.#Quantity
} @go(type="k8s.io/api/autoscaling/v1".ExternalMetricSource, transparent=true)

#MetricStatus: {
	type!:              #MetricSourceType
	object?:            #ObjectMetricStatus
	pods?:              #PodsMetricStatus
	resource?:          #ResourceMetricStatus
	containerResource?: #ContainerResourceMetricStatus
	external?:          #ExternalMetricStatus
} @go(type="k8s.io/api/autoscaling/v1".MetricStatus, transparent=true)

#HorizontalPodAutoscalerConditionType: string @go(type="k8s.io/api/autoscaling/v1".HorizontalPodAutoscalerConditionType, transparent=true)

#HorizontalPodAutoscalerCondition: {
	type!:               #HorizontalPodAutoscalerConditionType
	status!:             corev1.#ConditionStatus
	lastTransitionTime?: api.#Time @go(pointer=false)
	reason?:             string    @go(pointer=false)
	message?:            string    @go(pointer=false)
	observedGeneration?: int64
} @go(type="k8s.io/api/autoscaling/v1".HorizontalPodAutoscalerCondition, transparent=true)

#ObjectMetricStatus: {
	target!:       #CrossVersionObjectReference
	metricName!:   string
	currentValue!: api.#Quantity
	selector?:     metav1.#LabelSelector
	averageValue?: api.#Quantity
} @go(type="k8s.io/api/autoscaling/v1".ObjectMetricStatus, transparent=true)

#PodsMetricStatus: {
	metricName!:          string
	currentAverageValue!: api.#Quantity
	selector?:            metav1.#LabelSelector
} @go(type="k8s.io/api/autoscaling/v1".PodsMetricStatus, transparent=true)

#ResourceMetricStatus: {
	name!:                      corev1.#ResourceName
	currentAverageUtilization?: int32
	currentAverageValue!:       api.#Quantity
} @go(type="k8s.io/api/autoscaling/v1".ResourceMetricStatus, transparent=true)

#ContainerResourceMetricStatus: {
	name!:                      corev1.#ResourceName
	currentAverageUtilization?: int32
	currentAverageValue!:       api.#Quantity
	container!:                 string
} @go(type="k8s.io/api/autoscaling/v1".ContainerResourceMetricStatus, transparent=true)

#ExternalMetricStatus: {
	metricName!:          string
	metricSelector?:      metav1.#LabelSelector
	currentValue!:        api.#Quantity
	currentAverageValue?: api.#Quantity
} @go(type="k8s.io/api/autoscaling/v1".ExternalMetricStatus, transparent=true)
