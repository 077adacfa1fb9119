// Bindings for k8s.io/api/scheduling/v1alpha3, written by "apigen import go --bind". Do not edit.

package v1alpha3

import (
	"list"
	"strings"
	"struct"

	metav1 "apigen.dev/k8s/meta/v1"
)

#Workload: {
	metav1.#TypeMeta
	@go(embed=true)

	metadata?: metav1.#ObjectMeta @go(ObjectMeta, pointer=false)
	spec!:     #WorkloadSpec
} @go(type="k8s.io/api/scheduling/v1alpha3".Workload, transparent=true)

#WorkloadSpec: {
	controllerRef?: #TypedLocalObjectReference
	podGroupTemplates?: [...#PodGroupTemplate] & list.MaxItems(8) @listType(map, name) @go(omit=never)
	compositePodGroupTemplates?: [...#CompositePodGroupTemplate] & list.MaxItems(8) @listType(map, name) @go(omit=empty)
} @go(type="k8s.io/api/scheduling/v1alpha3".WorkloadSpec, transparent=true)

#TypedLocalObjectReference: {
	apiGroup?: string @go(pointer=false)
	kind!:     string & strings.MinRunes(1)
	name!:     string & strings.MinRunes(1)
} @go(type="k8s.io/api/scheduling/v1alpha3".TypedLocalObjectReference, transparent=true)

#PodGroupTemplate: {
	name!:                  string & strings.MinRunes(1)
	schedulingPolicy!:      #PodGroupSchedulingPolicy
	schedulingConstraints?: #PodGroupSchedulingConstraints @go(omit=never)
	resourceClaims?: [...#PodGroupResourceClaim] & list.MaxItems(4) @listType(map, name) @go(omit=empty)
	disruptionMode?:    #DisruptionMode
	priorityClassName?: string @go(pointer=false)
	priority?:          int32 & <=1000000000
	preemptionPolicy?:  #PreemptionPolicy
} @go(type="k8s.io/api/scheduling/v1alpha3".PodGroupTemplate, transparent=true)

#CompositePodGroupTemplate: {
	name!:                  string & strings.MinRunes(1)
	schedulingPolicy!:      #CompositePodGroupSchedulingPolicy
	schedulingConstraints?: #CompositePodGroupSchedulingConstraints
	disruptionMode?:        #CompositeDisruptionMode
	priorityClassName?:     string @go(pointer=false)
	priority?:              int32 & <=1000000000
	preemptionPolicy?:      #PreemptionPolicy
	podGroupTemplates?: [...#PodGroupTemplate] & list.MaxItems(8) @listType(map, name) @go(omit=empty)
	compositePodGroupTemplates?: [...#CompositePodGroupTemplate] & list.MaxItems(8) @listType(map, name) @depth(3) @go(omit=empty)
} @go(type="k8s.io/api/scheduling/v1alpha3".CompositePodGroupTemplate, transparent=true)

#PodGroupSchedulingPolicy: {
	basic?: #BasicSchedulingPolicy
	gang?:  #GangSchedulingPolicy
} @go(type="k8s.io/api/scheduling/v1alpha3".PodGroupSchedulingPolicy, transparent=true)

#BasicSchedulingPolicy: {} @go(type="k8s.io/api/scheduling/v1alpha3".BasicSchedulingPolicy, transparent=true)

#GangSchedulingPolicy: {
	minCount!: int32 & >=1
} @go(type="k8s.io/api/scheduling/v1alpha3".GangSchedulingPolicy, transparent=true)

#PodGroupResourceClaim: {
	name!:                      string & strings.MinRunes(1)
	resourceClaimName?:         string
	resourceClaimTemplateName?: string
} @go(type="k8s.io/api/scheduling/v1alpha3".PodGroupResourceClaim, transparent=true)

#DisruptionMode: {
	single?: #SingleDisruptionMode
	all?:    #AllDisruptionMode
} @go(type="k8s.io/api/scheduling/v1alpha3".DisruptionMode, transparent=true)

#SingleDisruptionMode: {} @go(type="k8s.io/api/scheduling/v1alpha3".SingleDisruptionMode, transparent=true)

#AllDisruptionMode: {} @go(type="k8s.io/api/scheduling/v1alpha3".AllDisruptionMode, transparent=true)

#PreemptionPolicy: "Never" | "PreemptLowerPriority" @go(type="k8s.io/api/scheduling/v1alpha3".PreemptionPolicy, transparent=true)

#PodGroup: {
	metav1.#TypeMeta
	@go(embed=true)

	metadata?: metav1.#ObjectMeta @go(ObjectMeta, pointer=false)
	spec!:     #PodGroupSpec
	status?:   #PodGroupStatus @go(pointer=false)
} @go(type="k8s.io/api/scheduling/v1alpha3".PodGroup, transparent=true)

#PodGroupSpec: {
	parentCompositePodGroupName?: string
	workloadRef?:                 #WorkloadReference
	schedulingPolicy!:            #PodGroupSchedulingPolicy
	schedulingConstraints?:       #PodGroupSchedulingConstraints
	resourceClaims?: [...#PodGroupResourceClaim] & list.MaxItems(4) @listType(map, name) @go(omit=empty)
	disruptionMode: #DisruptionMode | *{single: {}}
	priorityClassName?: string @go(pointer=false)
	priority?:          int32 & <=1000000000
	preemptionPolicy?:  #PreemptionPolicy
} @go(type="k8s.io/api/scheduling/v1alpha3".PodGroupSpec, transparent=true)

#PodGroupStatus: {
	conditions?: [...metav1.#Condition] @listType(map, type) @go(omit=empty)
	resourceClaimStatuses?: [...#PodGroupResourceClaimStatus] & list.MaxItems(4) @listType(map, name) @go(omit=empty)
} @go(type="k8s.io/api/scheduling/v1alpha3".PodGroupStatus, transparent=true)

#PodGroupResourceClaimStatus: {
	name!:              string
	resourceClaimName?: string
} @go(type="k8s.io/api/scheduling/v1alpha3".PodGroupResourceClaimStatus, transparent=true)

#WorkloadReference: {
	workloadName!: string & strings.MinRunes(1)
	templateName!: string & strings.MinRunes(1)
} @go(type="k8s.io/api/scheduling/v1alpha3".WorkloadReference, transparent=true)

#PodGroupSchedulingConstraints: {
	topology?: [...#TopologyConstraint] & list.MaxItems(1) @listType(atomic) @go(omit=empty)
} @go(type="k8s.io/api/scheduling/v1alpha3".PodGroupSchedulingConstraints, transparent=true)

#TopologyConstraint: {
	key!: string & strings.MinRunes(1)
} @go(type="k8s.io/api/scheduling/v1alpha3".TopologyConstraint, transparent=true)

#WorkloadPodGroupSchedulingPolicy: {
	basic?: #WorkloadPodGroupBasicSchedulingPolicy
	gang?:  #WorkloadPodGroupGangSchedulingPolicy
} @go(type="k8s.io/api/scheduling/v1alpha3".WorkloadPodGroupSchedulingPolicy, transparent=true)

#WorkloadPodGroupBasicSchedulingPolicy: {} @go(type="k8s.io/api/scheduling/v1alpha3".WorkloadPodGroupBasicSchedulingPolicy, transparent=true)

#WorkloadPodGroupGangSchedulingPolicy: {
	minCount?: int32 & >=1
} @go(type="k8s.io/api/scheduling/v1alpha3".WorkloadPodGroupGangSchedulingPolicy, transparent=true)

#WorkloadPodGroupSchedulingConstraints: {
	topology?: [...#TopologyConstraint] & list.MaxItems(1) @listType(atomic) @go(omit=empty)
} @go(type="k8s.io/api/scheduling/v1alpha3".WorkloadPodGroupSchedulingConstraints, transparent=true)

#WorkloadPodGroupResourceClaim: {
	name!:                      string & strings.MinRunes(1)
	resourceClaimName?:         string
	resourceClaimTemplateName?: string
} @go(type="k8s.io/api/scheduling/v1alpha3".WorkloadPodGroupResourceClaim, transparent=true)

#WorkloadPodGroupDisruptionMode: {
	single?: #WorkloadPodGroupSingleDisruptionMode
	all?:    #WorkloadPodGroupAllDisruptionMode
} @go(type="k8s.io/api/scheduling/v1alpha3".WorkloadPodGroupDisruptionMode, transparent=true)

#WorkloadPodGroupSingleDisruptionMode: {} @go(type="k8s.io/api/scheduling/v1alpha3".WorkloadPodGroupSingleDisruptionMode, transparent=true)

#WorkloadPodGroupAllDisruptionMode: {} @go(type="k8s.io/api/scheduling/v1alpha3".WorkloadPodGroupAllDisruptionMode, transparent=true)

#WorkloadCompositePodGroupSchedulingPolicy: {
	basic?: #WorkloadCompositePodGroupBasicSchedulingPolicy
	gang?:  #WorkloadCompositePodGroupGangSchedulingPolicy
} @go(type="k8s.io/api/scheduling/v1alpha3".WorkloadCompositePodGroupSchedulingPolicy, transparent=true)

#WorkloadCompositePodGroupBasicSchedulingPolicy: {} @go(type="k8s.io/api/scheduling/v1alpha3".WorkloadCompositePodGroupBasicSchedulingPolicy, transparent=true)

#WorkloadCompositePodGroupGangSchedulingPolicy: {
	minGroupCount?: int32 & >=1
} @go(type="k8s.io/api/scheduling/v1alpha3".WorkloadCompositePodGroupGangSchedulingPolicy, transparent=true)

#WorkloadCompositePodGroupSchedulingConstraints: {
	topology?: [...#TopologyConstraint] & list.MaxItems(1) @listType(atomic) @go(omit=empty)
} @go(type="k8s.io/api/scheduling/v1alpha3".WorkloadCompositePodGroupSchedulingConstraints, transparent=true)

#WorkloadCompositePodGroupDisruptionMode: {
	single?: #WorkloadCompositePodGroupSingleDisruptionMode
	all?:    #WorkloadCompositePodGroupAllDisruptionMode
} @go(type="k8s.io/api/scheduling/v1alpha3".WorkloadCompositePodGroupDisruptionMode, transparent=true)

#WorkloadCompositePodGroupSingleDisruptionMode: {} @go(type="k8s.io/api/scheduling/v1alpha3".WorkloadCompositePodGroupSingleDisruptionMode, transparent=true)

#WorkloadCompositePodGroupAllDisruptionMode: {} @go(type="k8s.io/api/scheduling/v1alpha3".WorkloadCompositePodGroupAllDisruptionMode, transparent=true)

#CompositePodGroup: {
	metav1.#TypeMeta
	@go(embed=true)

	metadata?: metav1.#ObjectMeta @go(ObjectMeta, pointer=false)
	spec!:     #CompositePodGroupSpec
	status?:   #CompositePodGroupStatus @go(pointer=false)
} @go(type="k8s.io/api/scheduling/v1alpha3".CompositePodGroup, transparent=true)

#CompositePodGroupSpec: {
	parentCompositePodGroupName?: string
	workloadRef!:                 #WorkloadReference & struct.MinFields(1) @go(pointer=true)
	schedulingPolicy!:            #CompositePodGroupSchedulingPolicy
	schedulingConstraints?:       #CompositePodGroupSchedulingConstraints
	disruptionMode: #CompositeDisruptionMode | *{single: {}}
	priorityClassName?: string @go(pointer=false)
	priority?:          int32 & <=1000000000
	preemptionPolicy?:  #PreemptionPolicy
} @go(type="k8s.io/api/scheduling/v1alpha3".CompositePodGroupSpec, transparent=true)

#CompositePodGroupSchedulingPolicy: {
	basic?: #CompositeBasicSchedulingPolicy
	gang?:  #CompositeGangSchedulingPolicy
} @go(type="k8s.io/api/scheduling/v1alpha3".CompositePodGroupSchedulingPolicy, transparent=true)

#CompositeBasicSchedulingPolicy: {} @go(type="k8s.io/api/scheduling/v1alpha3".CompositeBasicSchedulingPolicy, transparent=true)

#CompositeGangSchedulingPolicy: {
	minGroupCount!: int32 & >=1
} @go(type="k8s.io/api/scheduling/v1alpha3".CompositeGangSchedulingPolicy, transparent=true)

#CompositeDisruptionMode: {
	single?: #SingleCompositeDisruptionMode
	all?:    #AllCompositeDisruptionMode
} @go(type="k8s.io/api/scheduling/v1alpha3".CompositeDisruptionMode, transparent=true)

#SingleCompositeDisruptionMode: {} @go(type="k8s.io/api/scheduling/v1alpha3".SingleCompositeDisruptionMode, transparent=true)

#AllCompositeDisruptionMode: {} @go(type="k8s.io/api/scheduling/v1alpha3".AllCompositeDisruptionMode, transparent=true)

#CompositePodGroupStatus: {
	conditions?: [...metav1.#Condition] @listType(map, type) @go(omit=empty)
} @go(type="k8s.io/api/scheduling/v1alpha3".CompositePodGroupStatus, transparent=true)

#CompositePodGroupSchedulingConstraints: {
	topology?: [...#TopologyConstraint] & list.MaxItems(1) @listType(atomic) @go(omit=empty)
} @go(type="k8s.io/api/scheduling/v1alpha3".CompositePodGroupSchedulingConstraints, transparent=true)
