// Bindings for k8s.io/api/coordination/v1, written by "apigen import go --bind". Do not edit.

package v1

import metav1 "apigen.dev/k8s/meta/v1"

#CoordinatedLeaseStrategy: string @go(type="k8s.io/api/coordination/v1".CoordinatedLeaseStrategy, transparent=true)

#Lease: {
	metav1.#TypeMeta
	@go(embed=true)

	metadata?: metav1.#ObjectMeta @go(ObjectMeta, pointer=false)
	spec?:     #LeaseSpec         @go(pointer=false)
} @go(type="k8s.io/api/coordination/v1".Lease, transparent=true)

#LeaseSpec: {
	holderIdentity?:       string
	leaseDurationSeconds?: int32
	acquireTime?:          metav1.#MicroTime
	renewTime?:            metav1.#MicroTime
	leaseTransitions?:     int32
	strategy?:             #CoordinatedLeaseStrategy
	preferredHolder?:      string
} @go(type="k8s.io/api/coordination/v1".LeaseSpec, transparent=true)
