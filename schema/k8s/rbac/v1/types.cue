// Bindings for k8s.io/api/rbac/v1, written by "apigen import go --bind". Do not edit.

package v1

import metav1 "apigen.dev/k8s/meta/v1"

#PolicyRule: {
	verbs!: [...string] @listType(atomic)
	apiGroups?: [...string] @listType(atomic) @go(omit=empty)
	resources?: [...string] @listType(atomic) @go(omit=empty)
	resourceNames?: [...string] @listType(atomic) @go(omit=empty)
	nonResourceURLs?: [...string] @listType(atomic) @go(omit=empty)
} @go(type="k8s.io/api/rbac/v1".PolicyRule, transparent=true)

#Subject: {
	@mapType(atomic)

	kind!:      string
	apiGroup?:  string @go(pointer=false)
	name!:      string
	namespace?: string @go(pointer=false)
} @go(type="k8s.io/api/rbac/v1".Subject, transparent=true)

#RoleRef: {
	@mapType(atomic)

	apiGroup?: string @go(pointer=false, omit=never)
	kind!:     string
	name!:     string
} @go(type="k8s.io/api/rbac/v1".RoleRef, transparent=true)

#Role: {
	metav1.#TypeMeta
	@go(embed=true)

	metadata?: metav1.#ObjectMeta @go(ObjectMeta, pointer=false)
	rules?: [...#PolicyRule] @listType(atomic) @go(omit=never)
} @go(type="k8s.io/api/rbac/v1".Role, transparent=true)

#RoleBinding: {
	metav1.#TypeMeta
	@go(embed=true)

	metadata?: metav1.#ObjectMeta @go(ObjectMeta, pointer=false)
	subjects?: [...#Subject] @listType(atomic) @go(omit=empty)
	roleRef!: #RoleRef
} @go(type="k8s.io/api/rbac/v1".RoleBinding, transparent=true)

#ClusterRole: {
	metav1.#TypeMeta
	@go(embed=true)

	metadata?: metav1.#ObjectMeta @go(ObjectMeta, pointer=false)
	rules?: [...#PolicyRule] @listType(atomic) @go(omit=never)
	aggregationRule?: #AggregationRule
} @go(type="k8s.io/api/rbac/v1".ClusterRole, transparent=true)

#AggregationRule: {
	clusterRoleSelectors?: [...metav1.#LabelSelector] @listType(atomic) @go(omit=empty)
} @go(type="k8s.io/api/rbac/v1".AggregationRule, transparent=true)

#ClusterRoleBinding: {
	metav1.#TypeMeta
	@go(embed=true)

	metadata?: metav1.#ObjectMeta @go(ObjectMeta, pointer=false)
	subjects?: [...#Subject] @listType(atomic) @go(omit=empty)
	roleRef!: #RoleRef
} @go(type="k8s.io/api/rbac/v1".ClusterRoleBinding, transparent=true)
