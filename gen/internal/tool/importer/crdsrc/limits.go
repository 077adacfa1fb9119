package crdsrc

import (
	"fmt"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/kube/manifest"
	"apigen.dev/apigen/gen/internal/kube/rule"
	"apigen.dev/apigen/gen/internal/kube/structural"
)

// No CRD past these could be generated. The enum is one expression, with two tokens for each value.
const (
	maxRequest = 3 << 20
	maxFields  = 5000
	maxEnum    = 19_000
)

// checkLimits reads a CRD as plain JSON, because decoding it takes quadratic time in its depth, and the
// server's check of its rules may never end.
func checkLimits(o manifest.Object) (findings diag.List) {
	if o.Larger(maxRequest) {
		return tooLarge(o.Start())
	}
	if path, problem := search(o, excess); problem != "" {
		findings.Errorf(o.Pos(path), "limit", "%s", problem)
	}
	return findings
}

func tooLarge(pos diag.Pos) (findings diag.List) {
	findings.Errorf(pos, "limit", "as JSON, this CRD is larger than the API server's limit of %d MiB on a request; make a smaller one, without descriptions if need be", maxRequest>>20)
	return findings
}

func excess(s map[string]any, depth int) (path, problem string) {
	if depth > structural.MaxDepth {
		return "", fmt.Sprintf("the schema nests deeper than the limit of %d levels; make a part schemaless", structural.MaxDepth)
	}
	if fields, _ := s["properties"].(map[string]any); len(fields) > maxFields {
		return ".properties", fmt.Sprintf("the object has more fields than the limit of %d; make it a map", maxFields)
	}
	if values, _ := s["enum"].([]any); len(values) > maxEnum {
		return ".enum", fmt.Sprintf("the enum has more values than the limit of %d; use a pattern", maxEnum)
	}
	rules, _ := s["x-kubernetes-validations"].([]any)
	for i, item := range rules {
		r, _ := item.(map[string]any)
		for _, key := range []string{"rule", "messageExpression"} {
			text, _ := r[key].(string)
			if problem := rule.Overgrown(text); problem != "" {
				return fmt.Sprintf(".x-kubernetes-validations[%d].%s", i, key), problem
			}
		}
	}
	return "", ""
}
