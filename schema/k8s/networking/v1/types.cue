// Bindings for k8s.io/api/networking/v1, written by "apigen import go --bind". Do not edit.

package v1

import (
	"strings"

	"apigen.dev/api"
	corev1 "apigen.dev/k8s/core/v1"
	metav1 "apigen.dev/k8s/meta/v1"
)

#NetworkPolicy: {
	metav1.#TypeMeta
	@go(embed=true)

	metadata?: metav1.#ObjectMeta @go(ObjectMeta, pointer=false)
	spec?:     #NetworkPolicySpec @go(pointer=false)
} @go(type="k8s.io/api/networking/v1".NetworkPolicy, transparent=true)

#PolicyType: "Egress" | "Ingress" @go(type="k8s.io/api/networking/v1".PolicyType, transparent=true)

#NetworkPolicySpec: {
	podSelector?: metav1.#LabelSelector @go(pointer=false, omit=never)
	ingress?: [...#NetworkPolicyIngressRule] @listType(atomic) @go(omit=empty)
	egress?: [...#NetworkPolicyEgressRule] @listType(atomic) @go(omit=empty)
	policyTypes?: [...#PolicyType] @listType(atomic) @go(omit=empty)
} @go(type="k8s.io/api/networking/v1".NetworkPolicySpec, transparent=true)

#NetworkPolicyIngressRule: {
	ports?: [...#NetworkPolicyPort] @listType(atomic) @go(omit=empty)
	from?: [...#NetworkPolicyPeer] @listType(atomic) @go(omit=empty)
} @go(type="k8s.io/api/networking/v1".NetworkPolicyIngressRule, transparent=true)

#NetworkPolicyEgressRule: {
	ports?: [...#NetworkPolicyPort] @listType(atomic) @go(omit=empty)
	to?: [...#NetworkPolicyPeer] @listType(atomic) @go(omit=empty)
} @go(type="k8s.io/api/networking/v1".NetworkPolicyEgressRule, transparent=true)

#NetworkPolicyPort: {
	protocol?: corev1.#Protocol
	port?:     api.#IntOrString
	endPort?:  int32
} @go(type="k8s.io/api/networking/v1".NetworkPolicyPort, transparent=true)

#IPBlock: {
	cidr!: string
	except?: [...string] @listType(atomic) @go(omit=empty)
} @go(type="k8s.io/api/networking/v1".IPBlock, transparent=true)

#NetworkPolicyPeer: {
	podSelector?:       metav1.#LabelSelector
	namespaceSelector?: metav1.#LabelSelector
	ipBlock?:           #IPBlock
} @go(type="k8s.io/api/networking/v1".NetworkPolicyPeer, transparent=true)

#Ingress: {
	metav1.#TypeMeta
	@go(embed=true)

	metadata?: metav1.#ObjectMeta @go(ObjectMeta, pointer=false)
	spec?:     #IngressSpec       @go(pointer=false)
	status?:   #IngressStatus     @go(pointer=false)
} @go(type="k8s.io/api/networking/v1".Ingress, transparent=true)

#IngressSpec: {
	ingressClassName?: string
	defaultBackend?:   #IngressBackend
	tls?: [...#IngressTLS] @listType(atomic) @go(omit=empty)
	rules?: [...#IngressRule] @listType(atomic) @go(omit=empty)
} @go(type="k8s.io/api/networking/v1".IngressSpec, transparent=true)

#IngressTLS: {
	hosts?: [...string] @listType(atomic) @go(omit=empty)
	secretName?: string @go(pointer=false)
} @go(type="k8s.io/api/networking/v1".IngressTLS, transparent=true)

#IngressStatus: {
	loadBalancer?: #IngressLoadBalancerStatus @go(pointer=false)
} @go(type="k8s.io/api/networking/v1".IngressStatus, transparent=true)

#IngressLoadBalancerStatus: {
	ingress?: [...#IngressLoadBalancerIngress] @listType(atomic) @go(omit=empty)
} @go(type="k8s.io/api/networking/v1".IngressLoadBalancerStatus, transparent=true)

#IngressLoadBalancerIngress: {
	ip?:       string @go(pointer=false)
	hostname?: string @go(pointer=false)
	ports?: [...#IngressPortStatus] @listType(atomic) @go(omit=empty)
} @go(type="k8s.io/api/networking/v1".IngressLoadBalancerIngress, transparent=true)

#IngressPortStatus: {
	port!:     int32
	protocol!: corev1.#Protocol
	error!:    string & strings.MaxRunes(316) & =~#"^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$"# @go(pointer=true, omit=empty)
} @go(type="k8s.io/api/networking/v1".IngressPortStatus, transparent=true)

#IngressRule: {
	#IngressRuleValue
	@go(embed=true)

	host?: string @go(pointer=false)
} @go(type="k8s.io/api/networking/v1".IngressRule, transparent=true)

#IngressRuleValue: {
	http?: #HTTPIngressRuleValue
} @go(type="k8s.io/api/networking/v1".IngressRuleValue, transparent=true)

#HTTPIngressRuleValue: {
	paths!: [...#HTTPIngressPath] @listType(atomic)
} @go(type="k8s.io/api/networking/v1".HTTPIngressRuleValue, transparent=true)

#PathType: "Exact" | "ImplementationSpecific" | "Prefix" @go(type="k8s.io/api/networking/v1".PathType, transparent=true)

#HTTPIngressPath: {
	path?:     string    @go(pointer=false)
	pathType!: #PathType @go(pointer=true)
	backend!:  #IngressBackend
} @go(type="k8s.io/api/networking/v1".HTTPIngressPath, transparent=true)

#IngressBackend: {
	service?:  #IngressServiceBackend
	resource?: corev1.#TypedLocalObjectReference
} @go(type="k8s.io/api/networking/v1".IngressBackend, transparent=true)

#IngressServiceBackend: {
	name!: string
	port?: #ServiceBackendPort @go(pointer=false)
} @go(type="k8s.io/api/networking/v1".IngressServiceBackend, transparent=true)

#ServiceBackendPort: {
	@mapType(atomic)

	name?:     string @go(pointer=false)
	"number"?: int32  @go(pointer=false)
} @go(type="k8s.io/api/networking/v1".ServiceBackendPort, transparent=true)

#IngressClass: {
	metav1.#TypeMeta
	@go(embed=true)

	metadata?: metav1.#ObjectMeta @go(ObjectMeta, pointer=false)
	spec?:     #IngressClassSpec  @go(pointer=false)
} @go(type="k8s.io/api/networking/v1".IngressClass, transparent=true)

#IngressClassSpec: {
	controller?: string @go(pointer=false)
	parameters?: #IngressClassParametersReference
} @go(type="k8s.io/api/networking/v1".IngressClassSpec, transparent=true)

#IngressClassParametersReference: {
	apiGroup?:  string
	kind!:      string
	name!:      string
	scope?:     string @go(omit=never)
	namespace?: string
} @go(type="k8s.io/api/networking/v1".IngressClassParametersReference, transparent=true)

#IPAddress: {
	metav1.#TypeMeta
	@go(embed=true)

	metadata?: metav1.#ObjectMeta @go(ObjectMeta, pointer=false)
	spec!:     #IPAddressSpec     @go(omit=empty)
} @go(type="k8s.io/api/networking/v1".IPAddress, transparent=true)

#IPAddressSpec: {
	parentRef!: #ParentReference @go(pointer=true, omit=empty)
} @go(type="k8s.io/api/networking/v1".IPAddressSpec, transparent=true)

#ParentReference: {
	group?:     string @go(pointer=false)
	resource!:  string @go(omit=empty)
	namespace?: string @go(pointer=false)
	name!:      string @go(omit=empty)
} @go(type="k8s.io/api/networking/v1".ParentReference, transparent=true)

#ServiceCIDR: {
	metav1.#TypeMeta
	@go(embed=true)

	metadata?: metav1.#ObjectMeta @go(ObjectMeta, pointer=false)
	spec?:     #ServiceCIDRSpec   @go(pointer=false)
	status?:   #ServiceCIDRStatus @go(pointer=false)
} @go(type="k8s.io/api/networking/v1".ServiceCIDR, transparent=true)

#ServiceCIDRSpec: {
	cidrs?: [...string] @listType(atomic) @go(omit=empty)
} @go(type="k8s.io/api/networking/v1".ServiceCIDRSpec, transparent=true)

#ServiceCIDRStatus: {
	conditions?: [...metav1.#Condition] @listType(map, type) @go(omit=empty)
} @go(type="k8s.io/api/networking/v1".ServiceCIDRStatus, transparent=true)
