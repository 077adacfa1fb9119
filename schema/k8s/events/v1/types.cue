// Bindings for k8s.io/api/events/v1, written by "apigen import go --bind". Do not edit.

package v1

import (
	"apigen.dev/api"
	corev1 "apigen.dev/k8s/core/v1"
	metav1 "apigen.dev/k8s/meta/v1"
)

#Event: {
	metav1.#TypeMeta
	@go(embed=true)

	metadata?:                 metav1.#ObjectMeta @go(ObjectMeta, pointer=false, omit=never)
	eventTime!:                metav1.#MicroTime
	series?:                   #EventSeries
	reportingController?:      string                  @go(pointer=false)
	reportingInstance?:        string                  @go(pointer=false)
	action?:                   string                  @go(pointer=false)
	reason?:                   string                  @go(pointer=false)
	regarding?:                corev1.#ObjectReference @go(pointer=false)
	related?:                  corev1.#ObjectReference
	note?:                     string              @go(pointer=false)
	type?:                     string              @go(pointer=false)
	deprecatedSource?:         corev1.#EventSource @go(pointer=false)
	deprecatedFirstTimestamp?: api.#Time           @go(pointer=false)
	deprecatedLastTimestamp?:  api.#Time           @go(pointer=false)
	deprecatedCount?:          int32               @go(pointer=false)
} @go(type="k8s.io/api/events/v1".Event, transparent=true)

#EventSeries: {
	count!:            int32
	lastObservedTime!: metav1.#MicroTime
} @go(type="k8s.io/api/events/v1".EventSeries, transparent=true)
