// Bindings for k8s.io/api/authentication/v1, written by "apigen import go --bind". Do not edit.

package v1

import (
	"apigen.dev/api"
	metav1 "apigen.dev/k8s/meta/v1"
)

#TokenReview: {
	metav1.#TypeMeta
	@go(embed=true)

	metadata?: metav1.#ObjectMeta @go(ObjectMeta, pointer=false)
	spec!:     #TokenReviewSpec
	status?:   #TokenReviewStatus @go(pointer=false)
} @go(type="k8s.io/api/authentication/v1".TokenReview, transparent=true)

#TokenReviewSpec: {
	token!: string @go(omit=empty)
	audiences?: [...string] @listType(atomic) @go(omit=empty)
} @go(type="k8s.io/api/authentication/v1".TokenReviewSpec, transparent=true)

#TokenReviewStatus: {
	authenticated?: bool      @go(pointer=false)
	user?:          #UserInfo @go(pointer=false)
	audiences?: [...string] @listType(atomic) @go(omit=empty)
	error?: string @go(pointer=false)
} @go(type="k8s.io/api/authentication/v1".TokenReviewStatus, transparent=true)

#UserInfo: {
	username?: string @go(pointer=false)
	uid?:      string @go(pointer=false)
	groups?: [...string] @listType(atomic) @go(omit=empty)
	extra?: {[string]: #ExtraValue} @go(omit=empty)
} @go(type="k8s.io/api/authentication/v1".UserInfo, transparent=true)

#ExtraValue: [...string] @go(type="k8s.io/api/authentication/v1".ExtraValue, transparent=true)

#AttestationValue: [...string] @go(type="k8s.io/api/authentication/v1".AttestationValue, transparent=true)

#TokenRequest: {
	metav1.#TypeMeta
	@go(embed=true)

	metadata?: metav1.#ObjectMeta  @go(ObjectMeta, pointer=false)
	spec?:     #TokenRequestSpec   @go(pointer=false, omit=never)
	status?:   #TokenRequestStatus @go(pointer=false)
} @go(type="k8s.io/api/authentication/v1".TokenRequest, transparent=true)

#TokenRequestSpec: {
	audiences?: [...string] @listType(atomic) @go(omit=never)
	expirationSeconds?: int64                 @go(omit=never)
	boundObjectRef?:    #BoundObjectReference @go(omit=never)
	attestations?: {[string]: #AttestationValue} @go(omit=empty)
} @go(type="k8s.io/api/authentication/v1".TokenRequestSpec, transparent=true)

#TokenRequestStatus: {
	token?:               string    @go(pointer=false, omit=never)
	expirationTimestamp?: api.#Time @go(pointer=false, omit=never)
} @go(type="k8s.io/api/authentication/v1".TokenRequestStatus, transparent=true)

#BoundObjectReference: {
	kind?:       string @go(pointer=false)
	apiVersion?: string @go(pointer=false)
	name?:       string @go(pointer=false)
	uid?:        string @go(type="k8s.io/apimachinery/pkg/types".UID, transparent=true, pointer=false)
} @go(type="k8s.io/api/authentication/v1".BoundObjectReference, transparent=true)

#SelfSubjectReview: {
	metav1.#TypeMeta
	@go(embed=true)

	metadata?: metav1.#ObjectMeta       @go(ObjectMeta, pointer=false)
	status?:   #SelfSubjectReviewStatus @go(pointer=false)
} @go(type="k8s.io/api/authentication/v1".SelfSubjectReview, transparent=true)

#SelfSubjectReviewStatus: {
	userInfo?: #UserInfo @go(pointer=false)
} @go(type="k8s.io/api/authentication/v1".SelfSubjectReviewStatus, transparent=true)
