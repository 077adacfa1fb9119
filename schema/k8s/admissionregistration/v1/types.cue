// Bindings for k8s.io/api/admissionregistration/v1, written by "apigen import go --bind". Do not edit.

package v1

import metav1 "apigen.dev/k8s/meta/v1"

#Rule: {
	apiGroups?: [...string] @listType(atomic) @go(omit=empty)
	apiVersions?: [...string] @listType(atomic) @go(omit=empty)
	resources?: [...string] @listType(atomic) @go(omit=empty)
	scope?: #ScopeType
} @go(type="k8s.io/api/admissionregistration/v1".Rule, transparent=true)

#ScopeType: "*" | "Cluster" | "Namespaced" @go(type="k8s.io/api/admissionregistration/v1".ScopeType, transparent=true)

#FailurePolicyType: "Fail" | "Ignore" @go(type="k8s.io/api/admissionregistration/v1".FailurePolicyType, transparent=true)

#ParameterNotFoundActionType: string @go(type="k8s.io/api/admissionregistration/v1".ParameterNotFoundActionType, transparent=true)

#MatchPolicyType: "Equivalent" | "Exact" @go(type="k8s.io/api/admissionregistration/v1".MatchPolicyType, transparent=true)

#SideEffectClass: "None" | "NoneOnDryRun" | "Some" | "Unknown" @go(type="k8s.io/api/admissionregistration/v1".SideEffectClass, transparent=true)

#ValidatingAdmissionPolicy: {
	metav1.#TypeMeta
	@go(embed=true)

	metadata?: metav1.#ObjectMeta               @go(ObjectMeta, pointer=false)
	spec?:     #ValidatingAdmissionPolicySpec   @go(pointer=false)
	status?:   #ValidatingAdmissionPolicyStatus @go(pointer=false)
} @go(type="k8s.io/api/admissionregistration/v1".ValidatingAdmissionPolicy, transparent=true)

#ValidatingAdmissionPolicyStatus: {
	observedGeneration?: int64 @go(pointer=false)
	typeChecking?:       #TypeChecking
	conditions?: [...metav1.#Condition] @listType(map, type) @go(omit=empty)
} @go(type="k8s.io/api/admissionregistration/v1".ValidatingAdmissionPolicyStatus, transparent=true)

#ValidatingAdmissionPolicyConditionType: string @go(type="k8s.io/api/admissionregistration/v1".ValidatingAdmissionPolicyConditionType, transparent=true)

#TypeChecking: {
	expressionWarnings?: [...#ExpressionWarning] @listType(atomic) @go(omit=empty)
} @go(type="k8s.io/api/admissionregistration/v1".TypeChecking, transparent=true)

#ExpressionWarning: {
	fieldRef!: string
	warning!:  string
} @go(type="k8s.io/api/admissionregistration/v1".ExpressionWarning, transparent=true)

#ValidatingAdmissionPolicySpec: {
	paramKind?:        #ParamKind
	matchConstraints?: #MatchResources
	validations?: [...#Validation] @listType(atomic) @go(omit=empty)
	failurePolicy?: #FailurePolicyType
	auditAnnotations?: [...#AuditAnnotation] @listType(atomic) @go(omit=empty)
	matchConditions?: [...#MatchCondition] @listType(map, name) @go(omit=empty)
	variables?: [...#Variable] @listType(map, name) @go(omit=empty)
} @go(type="k8s.io/api/admissionregistration/v1".ValidatingAdmissionPolicySpec, transparent=true)

#ParamKind: {
	@mapType(atomic)

	apiVersion?: string @go(pointer=false)
	kind?:       string @go(pointer=false)
} @go(type="k8s.io/api/admissionregistration/v1".ParamKind, transparent=true)

#Validation: {
	expression!:        string
	message?:           string @go(pointer=false)
	reason?:            metav1.#StatusReason
	messageExpression?: string @go(pointer=false)
} @go(type="k8s.io/api/admissionregistration/v1".Validation, transparent=true)

#Variable: {
	@mapType(atomic)

	name!:       string
	expression!: string
} @go(type="k8s.io/api/admissionregistration/v1".Variable, transparent=true)

#AuditAnnotation: {
	key!:             string
	valueExpression!: string
} @go(type="k8s.io/api/admissionregistration/v1".AuditAnnotation, transparent=true)

#ValidatingAdmissionPolicyBinding: {
	metav1.#TypeMeta
	@go(embed=true)

	metadata?: metav1.#ObjectMeta                    @go(ObjectMeta, pointer=false)
	spec!:     #ValidatingAdmissionPolicyBindingSpec @go(omit=empty)
} @go(type="k8s.io/api/admissionregistration/v1".ValidatingAdmissionPolicyBinding, transparent=true)

#ValidatingAdmissionPolicyBindingSpec: {
	policyName!:     string @go(omit=empty)
	paramRef?:       #ParamRef
	matchResources?: #MatchResources
	validationActions!: [...#ValidationAction] @listType(set) @go(omit=empty)
} @go(type="k8s.io/api/admissionregistration/v1".ValidatingAdmissionPolicyBindingSpec, transparent=true)

#ParamRef: {
	@mapType(atomic)

	name?:                    string @go(pointer=false)
	namespace?:               string @go(pointer=false)
	selector?:                metav1.#LabelSelector
	parameterNotFoundAction?: #ParameterNotFoundActionType
} @go(type="k8s.io/api/admissionregistration/v1".ParamRef, transparent=true)

#MatchResources: {
	@mapType(atomic)

	namespaceSelector?: metav1.#LabelSelector
	objectSelector?:    metav1.#LabelSelector
	resourceRules?: [...#NamedRuleWithOperations] @listType(atomic) @go(omit=empty)
	excludeResourceRules?: [...#NamedRuleWithOperations] @listType(atomic) @go(omit=empty)
	matchPolicy?: #MatchPolicyType
} @go(type="k8s.io/api/admissionregistration/v1".MatchResources, transparent=true)

#ValidationAction: "Audit" | "Deny" | "Warn" @go(type="k8s.io/api/admissionregistration/v1".ValidationAction, transparent=true)

#NamedRuleWithOperations: {
	#RuleWithOperations
	@go(embed=true)
	@mapType(atomic)

	resourceNames?: [...string] @listType(atomic) @go(omit=empty)
} @go(type="k8s.io/api/admissionregistration/v1".NamedRuleWithOperations, transparent=true)

#ValidatingWebhookConfiguration: {
	metav1.#TypeMeta
	@go(embed=true)

	metadata?: metav1.#ObjectMeta @go(ObjectMeta, pointer=false)
	webhooks?: [...#ValidatingWebhook] @listType(map, name) @go(omit=empty)
} @go(type="k8s.io/api/admissionregistration/v1".ValidatingWebhookConfiguration, transparent=true)

#MutatingWebhookConfiguration: {
	metav1.#TypeMeta
	@go(embed=true)

	metadata?: metav1.#ObjectMeta @go(ObjectMeta, pointer=false)
	webhooks?: [...#MutatingWebhook] @listType(map, name) @go(omit=empty)
} @go(type="k8s.io/api/admissionregistration/v1".MutatingWebhookConfiguration, transparent=true)

#ValidatingWebhook: {
	name!:         string
	clientConfig!: #WebhookClientConfig
	rules?: [...#RuleWithOperations] @listType(atomic) @go(omit=empty)
	failurePolicy?:     #FailurePolicyType
	matchPolicy?:       #MatchPolicyType
	namespaceSelector?: metav1.#LabelSelector
	objectSelector?:    metav1.#LabelSelector
	sideEffects!:       #SideEffectClass @go(pointer=true)
	timeoutSeconds?:    int32
	admissionReviewVersions!: [...string] @listType(atomic)
	matchConditions?: [...#MatchCondition] @listType(map, name) @go(omit=empty)
} @go(type="k8s.io/api/admissionregistration/v1".ValidatingWebhook, transparent=true)

#MutatingWebhook: {
	name!:         string
	clientConfig!: #WebhookClientConfig
	rules?: [...#RuleWithOperations] @listType(atomic) @go(omit=empty)
	failurePolicy?:     #FailurePolicyType
	matchPolicy?:       #MatchPolicyType
	namespaceSelector?: metav1.#LabelSelector
	objectSelector?:    metav1.#LabelSelector
	sideEffects!:       #SideEffectClass @go(pointer=true)
	timeoutSeconds?:    int32
	admissionReviewVersions!: [...string] @listType(atomic)
	reinvocationPolicy?: #ReinvocationPolicyType
	matchConditions?: [...#MatchCondition] @listType(map, name) @go(omit=empty)
} @go(type="k8s.io/api/admissionregistration/v1".MutatingWebhook, transparent=true)

#MutatingAdmissionPolicy: {
	metav1.#TypeMeta
	@go(embed=true)

	metadata?: metav1.#ObjectMeta           @go(ObjectMeta, pointer=false)
	spec?:     #MutatingAdmissionPolicySpec @go(pointer=false)
} @go(type="k8s.io/api/admissionregistration/v1".MutatingAdmissionPolicy, transparent=true)

#MutatingAdmissionPolicySpec: {
	paramKind?:        #ParamKind
	matchConstraints?: #MatchResources
	variables?: [...#Variable] @listType(atomic) @go(omit=empty)
	mutations?: [...#Mutation] @listType(atomic) @go(omit=empty)
	failurePolicy?: #FailurePolicyType
	matchConditions?: [...#MatchCondition] @listType(map, name) @go(omit=empty)
	reinvocationPolicy?: "" | "IfNeeded" | "Never" @go(type="k8s.io/api/admissionregistration/v1".ReinvocationPolicyType, transparent=true, pointer=false)
} @go(type="k8s.io/api/admissionregistration/v1".MutatingAdmissionPolicySpec, transparent=true)

#Mutation: {
	patchType!:          #PatchType
	applyConfiguration?: #ApplyConfiguration
	jsonPatch?:          #JSONPatch
} @go(type="k8s.io/api/admissionregistration/v1".Mutation, transparent=true)

#PatchType: "ApplyConfiguration" | "JSONPatch" @go(type="k8s.io/api/admissionregistration/v1".PatchType, transparent=true)

#ApplyConfiguration: {
	expression?: string @go(pointer=false)
} @go(type="k8s.io/api/admissionregistration/v1".ApplyConfiguration, transparent=true)

#JSONPatch: {
	expression?: string @go(pointer=false)
} @go(type="k8s.io/api/admissionregistration/v1".JSONPatch, transparent=true)

#MutatingAdmissionPolicyBinding: {
	metav1.#TypeMeta
	@go(embed=true)

	metadata?: metav1.#ObjectMeta                  @go(ObjectMeta, pointer=false)
	spec?:     #MutatingAdmissionPolicyBindingSpec @go(pointer=false)
} @go(type="k8s.io/api/admissionregistration/v1".MutatingAdmissionPolicyBinding, transparent=true)

#MutatingAdmissionPolicyBindingSpec: {
	policyName?:     string @go(pointer=false)
	paramRef?:       #ParamRef
	matchResources?: #MatchResources
} @go(type="k8s.io/api/admissionregistration/v1".MutatingAdmissionPolicyBindingSpec, transparent=true)

#ReinvocationPolicyType: "IfNeeded" | "Never" @go(type="k8s.io/api/admissionregistration/v1".ReinvocationPolicyType, transparent=true)

#RuleWithOperations: {
	#Rule
	@go(embed=true)

	operations?: [...#OperationType] @listType(atomic) @go(omit=empty)
} @go(type="k8s.io/api/admissionregistration/v1".RuleWithOperations, transparent=true)

#OperationType: "*" | "CONNECT" | "CREATE" | "DELETE" | "UPDATE" @go(type="k8s.io/api/admissionregistration/v1".OperationType, transparent=true)

#WebhookClientConfig: {
	url?:      string
	service?:  #ServiceReference
	caBundle?: bytes @go(omit=empty)
} @go(type="k8s.io/api/admissionregistration/v1".WebhookClientConfig, transparent=true)

#ServiceReference: {
	namespace!: string
	name!:      string
	path?:      string
	port?:      int32
} @go(type="k8s.io/api/admissionregistration/v1".ServiceReference, transparent=true)

#MatchCondition: {
	name!:       string
	expression!: string
} @go(type="k8s.io/api/admissionregistration/v1".MatchCondition, transparent=true)
