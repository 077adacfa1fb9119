// Package v1 describes the PrometheusRule API of prometheus-operator, with its durations typed.
package v1

import "apigen.dev/api"

apigen: api.#Package & {
	group: "monitoring.coreos.com"
	resources: PrometheusRule: {
		shortNames: ["promrule"]
		categories: ["prometheus-operator"]
	}
}

// PrometheusRule holds recording and alerting rules for Prometheus or Thanos Ruler to load.
#PrometheusRule: {
	api.#Resource

	// The rules, in groups.
	spec!: {
		// Each group runs on its own schedule.
		groups?: [...#RuleGroup] @listType(map, name)
	}
	// Which workloads have picked the rules up.
	status?: {
		// One entry for each workload that selects this object.
		bindings?: [...#Binding] @listType(map, group, resource, name, namespace)
	}
}

// RuleGroup is a list of rules that run one after the other.
#RuleGroup: {
	// Identifies the group in its PrometheusRule.
	name!: string & !=""
	// The time between two runs of the group.
	interval?: api.#PromDuration @example("30s")
	// Runs the queries this far in the past, so that late samples count.
	query_offset?: api.#PromDuration
	// The most alerts or series that one rule may produce. 0 is no limit.
	limit?: int
	// Labels for the results of all rules. A rule's own labels win.
	labels?: [string]: string
	// What Thanos Ruler does when a store does not answer: "abort" or "warn", in any case.
	partial_response_strategy?: =~"^(?i)(abort|warn)?$"
	// The rules, in the order in which they run.
	rules?: [...#Rule]
}

// Rule records the result of a query as a series, or raises an alert on it.
#Rule: {
	// The name of the series to record.
	record?: string
	// The name of the alert to raise.
	alert?: string
	// The query, in PromQL.
	expr!: api.#IntOrString @example("up == 0")
	// How long the query must give results before the alert fires.
	"for"?: api.#PromDuration
	// How long the alert goes on firing after the results have stopped.
	keep_firing_for?: api.#NonZeroPromDuration
	// Labels to set on the series or alert.
	labels?: [string]: string
	// Text for people, attached to the alert.
	annotations?: [string]: string
}

// Binding is a workload that has selected a PrometheusRule.
#Binding: {
	// The workload's API group.
	group!: "monitoring.coreos.com"
	// The workload's resource.
	resource!: "prometheuses" | "prometheusagents" | "thanosrulers" | "alertmanagers"
	// The workload's name.
	name!: string & !=""
	// The workload's namespace.
	namespace!: string & !=""
	// How the workload has taken the rules.
	conditions?: [...#BindingCondition] @listType(map, type)
}

// BindingCondition says whether a workload has accepted the rules.
#BindingCondition: {
	// The only type so far.
	type!: "Accepted"
	// Whether the condition holds: True, False or Unknown.
	status!: string & !=""
	// When the status last changed.
	lastTransitionTime!: api.#Time
	// Why it changed, for programs.
	reason?: string
	// Why it changed, for people.
	message?: string
	// The generation of the PrometheusRule that the workload saw.
	observedGeneration?: int64
}
