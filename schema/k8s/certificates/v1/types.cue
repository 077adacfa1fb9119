// Bindings for k8s.io/api/certificates/v1, written by "apigen import go --bind". Do not edit.

package v1

import (
	"apigen.dev/api"
	corev1 "apigen.dev/k8s/core/v1"
	metav1 "apigen.dev/k8s/meta/v1"
)

#CertificateSigningRequest: {
	metav1.#TypeMeta
	@go(embed=true)

	metadata?: metav1.#ObjectMeta @go(ObjectMeta, pointer=false)
	spec!:     #CertificateSigningRequestSpec
	status?:   #CertificateSigningRequestStatus @go(pointer=false)
} @go(type="k8s.io/api/certificates/v1".CertificateSigningRequest, transparent=true)

#CertificateSigningRequestSpec: {
	request!:           bytes
	signerName!:        string
	expirationSeconds?: int32
	usages?: [...#KeyUsage] @listType(atomic) @go(omit=empty)
	username?: string @go(pointer=false)
	uid?:      string @go(pointer=false)
	groups?: [...string] @listType(atomic) @go(omit=empty)
	extra?: {[string]: #ExtraValue} @go(omit=empty)
} @go(type="k8s.io/api/certificates/v1".CertificateSigningRequestSpec, transparent=true)

#ExtraValue: [...string] @go(type="k8s.io/api/certificates/v1".ExtraValue, transparent=true)

#CertificateSigningRequestStatus: {
	conditions?: [...#CertificateSigningRequestCondition] @listType(map, type) @go(omit=empty)
	certificate?: bytes @go(omit=empty)
} @go(type="k8s.io/api/certificates/v1".CertificateSigningRequestStatus, transparent=true)

#RequestConditionType: string @go(type="k8s.io/api/certificates/v1".RequestConditionType, transparent=true)

#CertificateSigningRequestCondition: {
	type!:               #RequestConditionType
	status!:             corev1.#ConditionStatus
	reason?:             string    @go(pointer=false)
	message?:            string    @go(pointer=false)
	lastUpdateTime?:     api.#Time @go(pointer=false)
	lastTransitionTime?: api.#Time @go(pointer=false)
} @go(type="k8s.io/api/certificates/v1".CertificateSigningRequestCondition, transparent=true)

#KeyUsage:
	"any" |
	"cert sign" |
	"client auth" |
	"code signing" |
	"content commitment" |
	"crl sign" |
	"data encipherment" |
	"decipher only" |
	"digital signature" |
	"email protection" |
	"encipher only" |
	"ipsec end system" |
	"ipsec tunnel" |
	"ipsec user" |
	"key agreement" |
	"key encipherment" |
	"microsoft sgc" |
	"netscape sgc" |
	"ocsp signing" |
	"s/mime" |
	"server auth" |
	"signing" |
	"timestamping" @go(type="k8s.io/api/certificates/v1".KeyUsage, transparent=true)

#ClusterTrustBundle: {
	metav1.#TypeMeta
	@go(embed=true)

	metadata?: metav1.#ObjectMeta @go(ObjectMeta, pointer=false)
	spec!:     #ClusterTrustBundleSpec
} @go(type="k8s.io/api/certificates/v1".ClusterTrustBundle, transparent=true)

#ClusterTrustBundleSpec: {
	signerName?:  string @go(pointer=false)
	trustBundle!: string
} @go(type="k8s.io/api/certificates/v1".ClusterTrustBundleSpec, transparent=true)

#PodCertificateRequest: {
	metav1.#TypeMeta
	@go(embed=true)

	metadata?: metav1.#ObjectMeta @go(ObjectMeta, pointer=false)
	spec!:     #PodCertificateRequestSpec
	status?:   #PodCertificateRequestStatus @go(pointer=false)
} @go(type="k8s.io/api/certificates/v1".PodCertificateRequest, transparent=true)

#PodCertificateRequestSpec: {
	signerName!:          string
	podName!:             string
	podUID!:              string @go(type="k8s.io/apimachinery/pkg/types".UID, transparent=true)
	serviceAccountName!:  string
	serviceAccountUID!:   string @go(type="k8s.io/apimachinery/pkg/types".UID, transparent=true)
	nodeName!:            string @go(type="k8s.io/apimachinery/pkg/types".NodeName, transparent=true)
	nodeUID!:             string @go(type="k8s.io/apimachinery/pkg/types".UID, transparent=true)
	maxExpirationSeconds: int32 | *86400
	stubPKCS10Request!:   bytes
	unverifiedUserAnnotations?: {[string]: string} @go(omit=empty)
} @go(type="k8s.io/api/certificates/v1".PodCertificateRequestSpec, transparent=true)

#PodCertificateRequestStatus: {
	conditions?: [...metav1.#Condition] @listType(map, type) @go(omit=empty)
	certificateChain?: string @go(pointer=false)
	notBefore?:        api.#Time
	beginRefreshAt?:   api.#Time
	notAfter?:         api.#Time
} @go(type="k8s.io/api/certificates/v1".PodCertificateRequestStatus, transparent=true)
