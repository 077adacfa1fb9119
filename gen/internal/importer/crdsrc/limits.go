package crdsrc

import (
	"fmt"
	"maps"
	"slices"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/manifest"
	"apigen.dev/apigen/gen/internal/rule"
	"apigen.dev/apigen/gen/internal/structural"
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
		findings.Errorf(o.Pos(""), "limit", "as JSON, this CRD is larger than the API server's limit of %d MiB on a request; make a smaller one, without descriptions if need be", maxRequest>>20)
		return findings
	}
	spec, _ := o.Value["spec"].(map[string]any)
	versions, _ := spec["versions"].([]any)
	for i, item := range versions {
		version, _ := item.(map[string]any)
		validation, _ := version["schema"].(map[string]any)
		if path, problem := excess(validation["openAPIV3Schema"], 1); problem != "" {
			findings.Errorf(o.Pos(fmt.Sprintf("spec.versions[%d].schema.openAPIV3Schema%s", i, path)), "limit", "%s", problem)
		}
	}
	return findings
}

// excess returns the first place at or below a schema that is past a limit. A list stands for its schemas.
func excess(value any, depth int) (path, problem string) {
	if depth > structural.MaxDepth {
		return "", fmt.Sprintf("the schema nests deeper than the limit of %d levels; make a part schemaless", structural.MaxDepth)
	}
	children := map[string]any{}
	switch value := value.(type) {
	case []any:
		for i, item := range value {
			if path, problem := excess(item, depth); problem != "" {
				return fmt.Sprintf("[%d]%s", i, path), problem
			}
		}
	case map[string]any:
		if path, problem := ownExcess(value); problem != "" {
			return path, problem
		}
		for _, key := range []string{"items", "additionalProperties", "additionalItems", "allOf", "anyOf", "oneOf", "not"} {
			if child, has := value[key]; has {
				children["."+key] = child
			}
		}
		// The server refuses all but the first, once it has decoded them.
		for _, key := range []string{"properties", "patternProperties", "definitions", "dependencies"} {
			named, _ := value[key].(map[string]any)
			for name, child := range named {
				children["."+key+"["+name+"]"] = child
			}
		}
	}
	for _, step := range slices.Sorted(maps.Keys(children)) {
		if path, problem := excess(children[step], depth+1); problem != "" {
			return step + path, problem
		}
	}
	return "", ""
}

func ownExcess(s map[string]any) (path, problem string) {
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
