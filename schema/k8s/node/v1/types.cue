// Bindings for k8s.io/api/node/v1, written by "apigen import go --bind". Do not edit.

package v1

import (
	corev1 "apigen.dev/k8s/core/v1"
	metav1 "apigen.dev/k8s/meta/v1"
)

#RuntimeClass: {
	metav1.#TypeMeta
	@go(embed=true)

	metadata?:   metav1.#ObjectMeta @go(ObjectMeta, pointer=false)
	handler!:    string
	overhead?:   #Overhead
	scheduling?: #Scheduling
} @go(type="k8s.io/api/node/v1".RuntimeClass, transparent=true)

#Overhead: {
	podFixed?: corev1.#ResourceList @go(omit=empty)
} @go(type="k8s.io/api/node/v1".Overhead, transparent=true)

#Scheduling: {
	nodeSelector?: {[string]: string} @mapType(atomic) @go(omit=empty)
	tolerations?: [...corev1.#Toleration] @listType(atomic) @go(omit=empty)
} @go(type="k8s.io/api/node/v1".Scheduling, transparent=true)
