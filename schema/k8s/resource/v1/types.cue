// Bindings for k8s.io/api/resource/v1, written by "apigen import go --bind". Do not edit.

package v1

import (
	"list"
	"strings"

	"apigen.dev/api"
	corev1 "apigen.dev/k8s/core/v1"
	metav1 "apigen.dev/k8s/meta/v1"
)

#ResourceSlice: {
	metav1.#TypeMeta
	@go(embed=true)

	metadata?: metav1.#ObjectMeta @go(ObjectMeta, pointer=false)
	spec!:     #ResourceSliceSpec
} @go(type="k8s.io/api/resource/v1".ResourceSlice, transparent=true)

#ResourceSliceSpec: {
	driver!:       string
	pool!:         #ResourcePool
	nodeName?:     string
	nodeSelector?: corev1.#NodeSelector
	allNodes?:     bool
	devices?: [...#Device] @listType(atomic) @go(omit=empty)
	perDeviceNodeSelection?: bool
	sharedCounters?: [...#CounterSet] @listType(atomic) @go(omit=empty)
	partitionTypeAttribute?: #FullyQualifiedName
	skipNodeOperations?: [...#SkipNodeOperation] @listType(set) @go(omit=empty)
} @go(type="k8s.io/api/resource/v1".ResourceSliceSpec, transparent=true)

#SkipNodeOperation: "*" | "NodePrepareResources" | "NodeUnprepareResources" @go(type="k8s.io/api/resource/v1".SkipNodeOperation, transparent=true)

#CounterSet: {
	name!: string
	counters!: {[string]: #Counter} @go(omit=empty)
} @go(type="k8s.io/api/resource/v1".CounterSet, transparent=true)

#ResourcePool: {
	name!:               string
	generation!:         int64
	resourceSliceCount!: int64
} @go(type="k8s.io/api/resource/v1".ResourcePool, transparent=true)

#Device: {
	name!: string
	attributes?: {[#QualifiedName]: #DeviceAttribute} @go(omit=empty)
	capacity?: {[#QualifiedName]: #DeviceCapacity} @go(omit=empty)
	consumesCounters?: [...#DeviceCounterConsumption] @listType(atomic) @go(omit=empty)
	nodeName?:     string
	nodeSelector?: corev1.#NodeSelector
	allNodes?:     bool
	taints?: [...#DeviceTaint] @listType(atomic) @go(omit=empty)
	bindsToNode?: bool
	bindingConditions?: [...string] @listType(atomic) @go(omit=empty)
	bindingFailureConditions?: [...string] @listType(atomic) @go(omit=empty)
	allowMultipleAllocations?: bool
	nodeAllocatableResources?: {[corev1.#ResourceName]: #NodeAllocatableResource} @go(omit=empty)
} @go(type="k8s.io/api/resource/v1".Device, transparent=true)

#NodeAllocatableResource: {
	mapping?:  #NodeAllocatableMapping
	overhead?: #NodeAllocatableOverhead
} @go(type="k8s.io/api/resource/v1".NodeAllocatableResource, transparent=true)

#NodeAllocatableMapping: {
	capacityKey?:        #QualifiedName
	capacityMultiplier?: api.#Quantity
	deviceMultiplier?:   api.#Quantity
} @go(type="k8s.io/api/resource/v1".NodeAllocatableMapping, transparent=true)

#NodeAllocatableOverhead: {
	perPod?:       api.#Quantity
	perContainer?: api.#Quantity
} @go(type="k8s.io/api/resource/v1".NodeAllocatableOverhead, transparent=true)

#DeviceCounterConsumption: {
	counterSet!: string
	counters!: {[string]: #Counter} @go(omit=empty)
	compatibilityGroups?: [...string] & list.MaxItems(2) @listType(atomic) @go(omit=empty)
} @go(type="k8s.io/api/resource/v1".DeviceCounterConsumption, transparent=true)

#DeviceCapacity: {
	value!:         api.#Quantity
	requestPolicy?: #CapacityRequestPolicy
} @go(type="k8s.io/api/resource/v1".DeviceCapacity, transparent=true)

#Counter: {
	value!: api.#Quantity
} @go(type="k8s.io/api/resource/v1".Counter, transparent=true)

#CapacityRequestPolicy: {
	default?: api.#Quantity @go(omit=never)
	validValues?: [...api.#Quantity] @listType(atomic) @go(omit=empty)
	validRange?: #CapacityRequestPolicyRange
} @go(type="k8s.io/api/resource/v1".CapacityRequestPolicy, transparent=true)

#CapacityRequestPolicyRange: {
	min!:  api.#Quantity @go(pointer=true, omit=empty)
	max?:  api.#Quantity
	step?: api.#Quantity
} @go(type="k8s.io/api/resource/v1".CapacityRequestPolicyRange, transparent=true)

#QualifiedName: string @go(type="k8s.io/api/resource/v1".QualifiedName, transparent=true)

#FullyQualifiedName: string @go(type="k8s.io/api/resource/v1".FullyQualifiedName, transparent=true)

#DeviceAttribute: {
	"int"?:    int64  @go(IntValue)
	"bool"?:   bool   @go(BoolValue)
	"string"?: string @go(StringValue)
	version?:  string @go(VersionValue)
	ints?: [...int64] @listType(atomic) @go(IntValues, omit=empty)
	bools?: [...bool] @listType(atomic) @go(BoolValues, omit=empty)
	"strings"?: [...string] @listType(atomic) @go(StringValues, omit=empty)
	versions?: [...string] @listType(atomic) @go(VersionValues, omit=empty)
} @go(type="k8s.io/api/resource/v1".DeviceAttribute, transparent=true)

#DeviceTaint: {
	key!:       string
	value?:     string @go(pointer=false)
	effect!:    #DeviceTaintEffect
	timeAdded?: api.#Time
} @go(type="k8s.io/api/resource/v1".DeviceTaint, transparent=true)

#DeviceTaintEffect: "NoExecute" | "NoSchedule" | "None" @go(type="k8s.io/api/resource/v1".DeviceTaintEffect, transparent=true)

#DeviceTaintRule: {
	metav1.#TypeMeta
	@go(embed=true)

	metadata?: metav1.#ObjectMeta @go(ObjectMeta, pointer=false)
	spec!:     #DeviceTaintRuleSpec
	status?:   #DeviceTaintRuleStatus @go(pointer=false)
} @go(type="k8s.io/api/resource/v1".DeviceTaintRule, transparent=true)

#DeviceTaintRuleSpec: {
	deviceSelector?: #DeviceTaintSelector
	taint!:          #DeviceTaint @go(omit=empty)
} @go(type="k8s.io/api/resource/v1".DeviceTaintRuleSpec, transparent=true)

#DeviceTaintSelector: {
	driver?: string
	pool?:   string
	device?: string
} @go(type="k8s.io/api/resource/v1".DeviceTaintSelector, transparent=true)

#DeviceTaintRuleStatus: {
	conditions?: [...metav1.#Condition] @listType(map, type) @go(omit=empty)
} @go(type="k8s.io/api/resource/v1".DeviceTaintRuleStatus, transparent=true)

#ResourceClaim: {
	metav1.#TypeMeta
	@go(embed=true)

	metadata?: metav1.#ObjectMeta   @go(ObjectMeta, pointer=false)
	spec?:     #ResourceClaimSpec   @go(pointer=false, omit=never)
	status?:   #ResourceClaimStatus @go(pointer=false)
} @go(type="k8s.io/api/resource/v1".ResourceClaim, transparent=true)

#ResourceClaimSpec: {
	devices?: #DeviceClaim @go(pointer=false, omit=never)
} @go(type="k8s.io/api/resource/v1".ResourceClaimSpec, transparent=true)

#DeviceClaim: {
	requests?: [...#DeviceRequest] @listType(atomic) @go(omit=never)
	constraints?: [...#DeviceConstraint] @listType(atomic) @go(omit=empty)
	config?: [...#DeviceClaimConfiguration] @listType(atomic) @go(omit=empty)
} @go(type="k8s.io/api/resource/v1".DeviceClaim, transparent=true)

#DeviceRequest: {
	name!:    string
	exactly?: #ExactDeviceRequest
	firstAvailable?: [...#DeviceSubRequest] @listType(atomic) @go(omit=empty)
} @go(type="k8s.io/api/resource/v1".DeviceRequest, transparent=true)

#ExactDeviceRequest: {
	deviceClassName!: string
	selectors?: [...#DeviceSelector] @listType(atomic) @go(omit=empty)
	allocationMode?: "" | "All" | "ExactCount" @go(type="k8s.io/api/resource/v1".DeviceAllocationMode, transparent=true, pointer=false)
	count?:          int64                     @go(pointer=false)
	adminAccess?:    bool
	tolerations?: [...#DeviceToleration] @listType(atomic) @go(omit=empty)
	capacity?: #CapacityRequirements
	derivedAttributes?: [...#DeviceDerivedAttribute] & list.MaxItems(32) @listType(atomic) @go(omit=empty)
} @go(type="k8s.io/api/resource/v1".ExactDeviceRequest, transparent=true)

#DeviceSubRequest: {
	name!:            string
	deviceClassName!: string
	selectors?: [...#DeviceSelector] @listType(atomic) @go(omit=empty)
	allocationMode?: "" | "All" | "ExactCount" @go(type="k8s.io/api/resource/v1".DeviceAllocationMode, transparent=true, pointer=false)
	count?:          int64                     @go(pointer=false)
	tolerations?: [...#DeviceToleration] @listType(atomic) @go(omit=empty)
	capacity?: #CapacityRequirements
	derivedAttributes?: [...#DeviceDerivedAttribute] & list.MaxItems(32) @listType(atomic) @go(omit=empty)
} @go(type="k8s.io/api/resource/v1".DeviceSubRequest, transparent=true)

#CapacityRequirements: {
	requests?: {[#QualifiedName]: api.#Quantity} @go(omit=empty)
} @go(type="k8s.io/api/resource/v1".CapacityRequirements, transparent=true)

#DeviceAllocationMode: "All" | "ExactCount" @go(type="k8s.io/api/resource/v1".DeviceAllocationMode, transparent=true)

#DeviceSelector: {
	cel?: #CELDeviceSelector @go(CEL)
} @go(type="k8s.io/api/resource/v1".DeviceSelector, transparent=true)

#CELDeviceSelector: {
	expression!: string
} @go(type="k8s.io/api/resource/v1".CELDeviceSelector, transparent=true)

#DeviceDerivedAttribute: {
	name!:       #FullyQualifiedName & strings.MinRunes(1)
	expression!: string & strings.MinRunes(1)
} @go(type="k8s.io/api/resource/v1".DeviceDerivedAttribute, transparent=true)

#DeviceConstraint: {
	requests?: [...string] @listType(atomic) @go(omit=empty)
	matchAttribute?:    #FullyQualifiedName
	distinctAttribute?: #FullyQualifiedName
} @go(type="k8s.io/api/resource/v1".DeviceConstraint, transparent=true)

#DeviceClaimConfiguration: {
	#DeviceConfiguration
	@go(embed=true)

	requests?: [...string] @listType(atomic) @go(omit=empty)
} @go(type="k8s.io/api/resource/v1".DeviceClaimConfiguration, transparent=true)

#DeviceConfiguration: {
	opaque?: #OpaqueDeviceConfiguration
} @go(type="k8s.io/api/resource/v1".DeviceConfiguration, transparent=true)

#OpaqueDeviceConfiguration: {
	driver!: string
	parameters!: {...}
} @go(type="k8s.io/api/resource/v1".OpaqueDeviceConfiguration, transparent=true)

#DeviceToleration: {
	key?:               string                                   @go(pointer=false)
	operator:           "" | *"Equal" | "Exists"                 @go(type="k8s.io/api/resource/v1".DeviceTolerationOperator, transparent=true, pointer=false)
	value?:             string                                   @go(pointer=false)
	effect?:            "" | "NoExecute" | "NoSchedule" | "None" @go(type="k8s.io/api/resource/v1".DeviceTaintEffect, transparent=true, pointer=false)
	tolerationSeconds?: int64
} @go(type="k8s.io/api/resource/v1".DeviceToleration, transparent=true)

#DeviceTolerationOperator: "Equal" | "Exists" @go(type="k8s.io/api/resource/v1".DeviceTolerationOperator, transparent=true)

#ResourceClaimStatus: {
	allocation?: #AllocationResult
	reservedFor?: [...#ResourceClaimConsumerReference] @listType(map, uid) @go(omit=empty)
	devices?: [...#AllocatedDeviceStatus] @listType(atomic) @go(omit=empty)
} @go(type="k8s.io/api/resource/v1".ResourceClaimStatus, transparent=true)

#ResourceClaimConsumerReference: {
	apiGroup?: string @go(pointer=false)
	resource!: string
	name!:     string
	uid!:      string @go(type="k8s.io/apimachinery/pkg/types".UID, transparent=true)
} @go(type="k8s.io/api/resource/v1".ResourceClaimConsumerReference, transparent=true)

#AllocationResult: {
	devices?:             #DeviceAllocationResult @go(pointer=false)
	nodeSelector?:        corev1.#NodeSelector
	allocationTimestamp?: api.#Time
} @go(type="k8s.io/api/resource/v1".AllocationResult, transparent=true)

#DeviceAllocationResult: {
	results?: [...#DeviceRequestAllocationResult] @listType(atomic) @go(omit=empty)
	config?: [...#DeviceAllocationConfiguration] @listType(atomic) @go(omit=empty)
} @go(type="k8s.io/api/resource/v1".DeviceAllocationResult, transparent=true)

#DeviceRequestAllocationResult: {
	request!:     string
	driver!:      string
	pool!:        string
	device!:      string
	adminAccess?: bool
	tolerations?: [...#DeviceToleration] @listType(atomic) @go(omit=empty)
	bindingConditions?: [...string] @listType(atomic) @go(omit=empty)
	bindingFailureConditions?: [...string] @listType(atomic) @go(omit=empty)
	shareID?: string @go(type="k8s.io/apimachinery/pkg/types".UID, transparent=true)
	consumedCapacity?: {[#QualifiedName]: api.#Quantity} @go(omit=empty)
	skipNodeOperations?: [...#SkipNodeOperation] @listType(set) @go(omit=empty)
} @go(type="k8s.io/api/resource/v1".DeviceRequestAllocationResult, transparent=true)

#DeviceAllocationConfiguration: {
	#DeviceConfiguration
	@go(embed=true)

	source!: #AllocationConfigSource
	requests?: [...string] @listType(atomic) @go(omit=empty)
} @go(type="k8s.io/api/resource/v1".DeviceAllocationConfiguration, transparent=true)

#AllocationConfigSource: "FromClaim" | "FromClass" @go(type="k8s.io/api/resource/v1".AllocationConfigSource, transparent=true)

#DeviceClass: {
	metav1.#TypeMeta
	@go(embed=true)

	metadata?: metav1.#ObjectMeta @go(ObjectMeta, pointer=false)
	spec?:     #DeviceClassSpec   @go(pointer=false, omit=never)
} @go(type="k8s.io/api/resource/v1".DeviceClass, transparent=true)

#DeviceClassSpec: {
	selectors?: [...#DeviceSelector] @listType(atomic) @go(omit=empty)
	config?: [...#DeviceClassConfiguration] @listType(atomic) @go(omit=empty)
	extendedResourceName?: string
} @go(type="k8s.io/api/resource/v1".DeviceClassSpec, transparent=true)

#DeviceClassConfiguration: {
	#DeviceConfiguration
	@go(embed=true)
} @go(type="k8s.io/api/resource/v1".DeviceClassConfiguration, transparent=true)

#ResourceClaimTemplate: {
	metav1.#TypeMeta
	@go(embed=true)

	metadata?: metav1.#ObjectMeta         @go(ObjectMeta, pointer=false)
	spec?:     #ResourceClaimTemplateSpec @go(pointer=false, omit=never)
} @go(type="k8s.io/api/resource/v1".ResourceClaimTemplate, transparent=true)

#ResourceClaimTemplateSpec: {
	metadata?: metav1.#ObjectMeta @go(ObjectMeta, pointer=false)
	spec?:     #ResourceClaimSpec @go(pointer=false, omit=never)
} @go(type="k8s.io/api/resource/v1".ResourceClaimTemplateSpec, transparent=true)

#AllocatedDeviceStatus: {
	driver!:  string
	pool!:    string
	device!:  string
	shareID?: string
	conditions?: [...metav1.#Condition] @listType(map, type) @go(omit=never)
	data?: {...}
	networkData?: #NetworkDeviceData
} @go(type="k8s.io/api/resource/v1".AllocatedDeviceStatus, transparent=true)

#NetworkDeviceData: {
	interfaceName?: string @go(pointer=false)
	ips?: [...string] @listType(atomic) @go(omit=empty)
	hardwareAddress?: string @go(pointer=false)
} @go(type="k8s.io/api/resource/v1".NetworkDeviceData, transparent=true)
