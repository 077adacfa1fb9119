// Bindings for k8s.io/api/scheduling/v1, written by "apigen import go --bind". Do not edit.

package v1

import (
	corev1 "apigen.dev/k8s/core/v1"
	metav1 "apigen.dev/k8s/meta/v1"
)

#PriorityClass: {
	metav1.#TypeMeta
	@go(embed=true)

	metadata?:         metav1.#ObjectMeta @go(ObjectMeta, pointer=false)
	value?:            int32              @go(pointer=false, omit=never)
	globalDefault?:    bool               @go(pointer=false)
	description?:      string             @go(pointer=false)
	preemptionPolicy?: corev1.#PreemptionPolicy
} @go(type="k8s.io/api/scheduling/v1".PriorityClass, transparent=true)
