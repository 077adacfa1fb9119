// Bindings for k8s.io/api/flowcontrol/v1, written by "apigen import go --bind". Do not edit.

package v1

import (
	"apigen.dev/api"
	metav1 "apigen.dev/k8s/meta/v1"
)

#FlowSchema: {
	metav1.#TypeMeta
	@go(embed=true)

	metadata?: metav1.#ObjectMeta @go(ObjectMeta, pointer=false)
	spec!:     #FlowSchemaSpec    @go(omit=empty)
	status?:   #FlowSchemaStatus  @go(pointer=false)
} @go(type="k8s.io/api/flowcontrol/v1".FlowSchema, transparent=true)

#FlowSchemaSpec: {
	priorityLevelConfiguration!: #PriorityLevelConfigurationReference
	matchingPrecedence?:         int32 @go(pointer=false, omit=never)
	distinguisherMethod?:        #FlowDistinguisherMethod
	rules?: [...#PolicyRulesWithSubjects] @listType(atomic) @go(omit=empty)
} @go(type="k8s.io/api/flowcontrol/v1".FlowSchemaSpec, transparent=true)

#FlowDistinguisherMethodType: string @go(type="k8s.io/api/flowcontrol/v1".FlowDistinguisherMethodType, transparent=true)

#FlowDistinguisherMethod: {
	type!: #FlowDistinguisherMethodType
} @go(type="k8s.io/api/flowcontrol/v1".FlowDistinguisherMethod, transparent=true)

#PriorityLevelConfigurationReference: {
	name!: string
} @go(type="k8s.io/api/flowcontrol/v1".PriorityLevelConfigurationReference, transparent=true)

#PolicyRulesWithSubjects: {
	subjects!: [...#Subject] @listType(atomic)
	resourceRules?: [...#ResourcePolicyRule] @listType(atomic) @go(omit=empty)
	nonResourceRules?: [...#NonResourcePolicyRule] @listType(atomic) @go(omit=empty)
} @go(type="k8s.io/api/flowcontrol/v1".PolicyRulesWithSubjects, transparent=true)

#Subject: {
	kind!:           #SubjectKind
	user?:           #UserSubject
	group?:          #GroupSubject
	serviceAccount?: #ServiceAccountSubject
} @go(type="k8s.io/api/flowcontrol/v1".Subject, transparent=true)

#SubjectKind: string @go(type="k8s.io/api/flowcontrol/v1".SubjectKind, transparent=true)

#UserSubject: {
	name!: string
} @go(type="k8s.io/api/flowcontrol/v1".UserSubject, transparent=true)

#GroupSubject: {
	name!: string
} @go(type="k8s.io/api/flowcontrol/v1".GroupSubject, transparent=true)

#ServiceAccountSubject: {
	namespace!: string
	name!:      string
} @go(type="k8s.io/api/flowcontrol/v1".ServiceAccountSubject, transparent=true)

#ResourcePolicyRule: {
	verbs!: [...string] @listType(set)
	apiGroups!: [...string] @listType(set)
	resources!: [...string] @listType(set)
	clusterScope?: bool @go(pointer=false)
	namespaces?: [...string] @listType(set) @go(omit=never)
} @go(type="k8s.io/api/flowcontrol/v1".ResourcePolicyRule, transparent=true)

#NonResourcePolicyRule: {
	verbs!: [...string] @listType(set)
	nonResourceURLs!: [...string] @listType(set)
} @go(type="k8s.io/api/flowcontrol/v1".NonResourcePolicyRule, transparent=true)

#FlowSchemaStatus: {
	conditions?: [...#FlowSchemaCondition] @listType(map, type) @go(omit=empty)
} @go(type="k8s.io/api/flowcontrol/v1".FlowSchemaStatus, transparent=true)

#FlowSchemaCondition: {
	type!:               #FlowSchemaConditionType @go(omit=empty)
	status?:             #ConditionStatus         @go(pointer=false)
	lastTransitionTime?: api.#Time                @go(pointer=false)
	reason?:             string                   @go(pointer=false)
	message?:            string                   @go(pointer=false)
} @go(type="k8s.io/api/flowcontrol/v1".FlowSchemaCondition, transparent=true)

#FlowSchemaConditionType: string @go(type="k8s.io/api/flowcontrol/v1".FlowSchemaConditionType, transparent=true)

#PriorityLevelConfiguration: {
	metav1.#TypeMeta
	@go(embed=true)

	metadata?: metav1.#ObjectMeta                @go(ObjectMeta, pointer=false)
	spec!:     #PriorityLevelConfigurationSpec   @go(omit=empty)
	status?:   #PriorityLevelConfigurationStatus @go(pointer=false)
} @go(type="k8s.io/api/flowcontrol/v1".PriorityLevelConfiguration, transparent=true)

#PriorityLevelConfigurationSpec: {
	type!:    #PriorityLevelEnablement
	limited?: #LimitedPriorityLevelConfiguration
	exempt?:  #ExemptPriorityLevelConfiguration
} @go(type="k8s.io/api/flowcontrol/v1".PriorityLevelConfigurationSpec, transparent=true)

#PriorityLevelEnablement: string @go(type="k8s.io/api/flowcontrol/v1".PriorityLevelEnablement, transparent=true)

#LimitedPriorityLevelConfiguration: {
	nominalConcurrencyShares?: int32          @go(omit=never)
	limitResponse!:            #LimitResponse @go(omit=empty)
	lendablePercent?:          int32
	borrowingLimitPercent?:    int32
} @go(type="k8s.io/api/flowcontrol/v1".LimitedPriorityLevelConfiguration, transparent=true)

#ExemptPriorityLevelConfiguration: {
	nominalConcurrencyShares?: int32
	lendablePercent?:          int32
} @go(type="k8s.io/api/flowcontrol/v1".ExemptPriorityLevelConfiguration, transparent=true)

#LimitResponse: {
	type!:    #LimitResponseType
	queuing?: #QueuingConfiguration
} @go(type="k8s.io/api/flowcontrol/v1".LimitResponse, transparent=true)

#LimitResponseType: string @go(type="k8s.io/api/flowcontrol/v1".LimitResponseType, transparent=true)

#QueuingConfiguration: {
	queues?:           int32 @go(pointer=false, omit=never)
	handSize?:         int32 @go(pointer=false, omit=never)
	queueLengthLimit?: int32 @go(pointer=false, omit=never)
} @go(type="k8s.io/api/flowcontrol/v1".QueuingConfiguration, transparent=true)

#PriorityLevelConfigurationConditionType: string @go(type="k8s.io/api/flowcontrol/v1".PriorityLevelConfigurationConditionType, transparent=true)

#PriorityLevelConfigurationStatus: {
	conditions?: [...#PriorityLevelConfigurationCondition] @listType(map, type) @go(omit=empty)
} @go(type="k8s.io/api/flowcontrol/v1".PriorityLevelConfigurationStatus, transparent=true)

#PriorityLevelConfigurationCondition: {
	type!:               #PriorityLevelConfigurationConditionType @go(omit=empty)
	status?:             #ConditionStatus                         @go(pointer=false)
	lastTransitionTime?: api.#Time                                @go(pointer=false)
	reason?:             string                                   @go(pointer=false)
	message?:            string                                   @go(pointer=false)
} @go(type="k8s.io/api/flowcontrol/v1".PriorityLevelConfigurationCondition, transparent=true)

#ConditionStatus: string @go(type="k8s.io/api/flowcontrol/v1".ConditionStatus, transparent=true)
