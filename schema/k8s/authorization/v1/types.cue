// Bindings for k8s.io/api/authorization/v1, written by "apigen import go --bind". Do not edit.

package v1

import metav1 "apigen.dev/k8s/meta/v1"

#SubjectAccessReview: {
	metav1.#TypeMeta
	@go(embed=true)

	metadata?: metav1.#ObjectMeta @go(ObjectMeta, pointer=false)
	spec!:     #SubjectAccessReviewSpec
	status?:   #SubjectAccessReviewStatus @go(pointer=false)
} @go(type="k8s.io/api/authorization/v1".SubjectAccessReview, transparent=true)

#SelfSubjectAccessReview: {
	metav1.#TypeMeta
	@go(embed=true)

	metadata?: metav1.#ObjectMeta @go(ObjectMeta, pointer=false)
	spec!:     #SelfSubjectAccessReviewSpec
	status?:   #SubjectAccessReviewStatus @go(pointer=false)
} @go(type="k8s.io/api/authorization/v1".SelfSubjectAccessReview, transparent=true)

#LocalSubjectAccessReview: {
	metav1.#TypeMeta
	@go(embed=true)

	metadata?: metav1.#ObjectMeta @go(ObjectMeta, pointer=false)
	spec!:     #SubjectAccessReviewSpec
	status?:   #SubjectAccessReviewStatus @go(pointer=false)
} @go(type="k8s.io/api/authorization/v1".LocalSubjectAccessReview, transparent=true)

#ResourceAttributes: {
	namespace?:     string @go(pointer=false)
	verb?:          string @go(pointer=false)
	group?:         string @go(pointer=false)
	version?:       string @go(pointer=false)
	resource?:      string @go(pointer=false)
	subresource?:   string @go(pointer=false)
	name?:          string @go(pointer=false)
	fieldSelector?: #FieldSelectorAttributes
	labelSelector?: #LabelSelectorAttributes
} @go(type="k8s.io/api/authorization/v1".ResourceAttributes, transparent=true)

#LabelSelectorAttributes: {
	rawSelector?: string @go(pointer=false)
	requirements?: [...metav1.#LabelSelectorRequirement] @listType(atomic) @go(omit=empty)
} @go(type="k8s.io/api/authorization/v1".LabelSelectorAttributes, transparent=true)

#FieldSelectorAttributes: {
	rawSelector?: string @go(pointer=false)
	requirements?: [...metav1.#FieldSelectorRequirement] @listType(atomic) @go(omit=empty)
} @go(type="k8s.io/api/authorization/v1".FieldSelectorAttributes, transparent=true)

#NonResourceAttributes: {
	path?: string @go(pointer=false)
	verb?: string @go(pointer=false)
} @go(type="k8s.io/api/authorization/v1".NonResourceAttributes, transparent=true)

#SubjectAccessReviewSpec: {
	resourceAttributes?:    #ResourceAttributes
	nonResourceAttributes?: #NonResourceAttributes
	user?:                  string @go(pointer=false)
	groups?: [...string] @listType(atomic) @go(omit=empty)
	extra?: {[string]: #ExtraValue} @go(omit=empty)
	uid?: string @go(pointer=false)
} @go(type="k8s.io/api/authorization/v1".SubjectAccessReviewSpec, transparent=true)

#ExtraValue: [...string] @go(type="k8s.io/api/authorization/v1".ExtraValue, transparent=true)

#SelfSubjectAccessReviewSpec: {
	resourceAttributes?:    #ResourceAttributes
	nonResourceAttributes?: #NonResourceAttributes
} @go(type="k8s.io/api/authorization/v1".SelfSubjectAccessReviewSpec, transparent=true)

#SubjectAccessReviewStatus: {
	allowed!:         bool
	denied?:          bool   @go(pointer=false)
	reason?:          string @go(pointer=false)
	evaluationError?: string @go(pointer=false)
} @go(type="k8s.io/api/authorization/v1".SubjectAccessReviewStatus, transparent=true)

#SelfSubjectRulesReview: {
	metav1.#TypeMeta
	@go(embed=true)

	metadata?: metav1.#ObjectMeta @go(ObjectMeta, pointer=false)
	spec!:     #SelfSubjectRulesReviewSpec
	status?:   #SubjectRulesReviewStatus @go(pointer=false)
} @go(type="k8s.io/api/authorization/v1".SelfSubjectRulesReview, transparent=true)

#SelfSubjectRulesReviewSpec: {
	namespace?: string @go(pointer=false)
} @go(type="k8s.io/api/authorization/v1".SelfSubjectRulesReviewSpec, transparent=true)

#SubjectRulesReviewStatus: {
	resourceRules!: [...#ResourceRule] @listType(atomic)
	nonResourceRules!: [...#NonResourceRule] @listType(atomic)
	incomplete!:      bool
	evaluationError?: string @go(pointer=false)
} @go(type="k8s.io/api/authorization/v1".SubjectRulesReviewStatus, transparent=true)

#ResourceRule: {
	verbs!: [...string] @listType(atomic)
	apiGroups?: [...string] @listType(atomic) @go(omit=empty)
	resources?: [...string] @listType(atomic) @go(omit=empty)
	resourceNames?: [...string] @listType(atomic) @go(omit=empty)
} @go(type="k8s.io/api/authorization/v1".ResourceRule, transparent=true)

#NonResourceRule: {
	verbs!: [...string] @listType(atomic)
	nonResourceURLs?: [...string] @listType(atomic) @go(omit=empty)
} @go(type="k8s.io/api/authorization/v1".NonResourceRule, transparent=true)
