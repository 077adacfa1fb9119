// Bindings for k8s.io/api/discovery/v1, written by "apigen import go --bind". Do not edit.

package v1

import (
	corev1 "apigen.dev/k8s/core/v1"
	metav1 "apigen.dev/k8s/meta/v1"
)

#EndpointSlice: {
	metav1.#TypeMeta
	@go(embed=true)

	metadata?:    metav1.#ObjectMeta @go(ObjectMeta, pointer=false)
	addressType!: #AddressType
	endpoints?: [...#Endpoint] @listType(atomic) @go(omit=never)
	ports?: [...#EndpointPort] @listType(atomic) @go(omit=never)
} @go(type="k8s.io/api/discovery/v1".EndpointSlice, transparent=true)

#AddressType: "FQDN" | "IPv4" | "IPv6" @go(type="k8s.io/api/discovery/v1".AddressType, transparent=true)

#Endpoint: {
	addresses!: [...string] @listType(set)
	conditions?: #EndpointConditions @go(pointer=false)
	hostname?:   string
	targetRef?:  corev1.#ObjectReference
	deprecatedTopology?: {[string]: string} @go(omit=empty)
	nodeName?: string
	zone?:     string
	hints?:    #EndpointHints
} @go(type="k8s.io/api/discovery/v1".Endpoint, transparent=true)

#EndpointConditions: {
	ready?:       bool
	serving?:     bool
	terminating?: bool
} @go(type="k8s.io/api/discovery/v1".EndpointConditions, transparent=true)

#EndpointHints: {
	forZones?: [...#ForZone] @listType(atomic) @go(omit=empty)
	forNodes?: [...#ForNode] @listType(atomic) @go(omit=empty)
} @go(type="k8s.io/api/discovery/v1".EndpointHints, transparent=true)

#ForZone: {
	name!: string
} @go(type="k8s.io/api/discovery/v1".ForZone, transparent=true)

#ForNode: {
	name!: string
} @go(type="k8s.io/api/discovery/v1".ForNode, transparent=true)

#EndpointPort: {
	@mapType(atomic)

	name?:        string
	protocol?:    corev1.#Protocol
	port?:        int32
	appProtocol?: string
} @go(type="k8s.io/api/discovery/v1".EndpointPort, transparent=true)
