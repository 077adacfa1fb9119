package crdsrc

import (
	"fmt"
	"maps"
	"slices"

	kjson "k8s.io/apimachinery/pkg/util/json"

	"apigen.dev/apigen/gen/internal/kube/manifest"
	"apigen.dev/apigen/gen/internal/model"
)

// The keywords that hold schemas: one or a list, and by name. The server refuses some of them, but only
// once it has decoded them.
var (
	schemaKeywords = []string{"items", "additionalProperties", "additionalItems", "allOf", "anyOf", "oneOf", "not"}
	namedKeywords  = []string{"properties", "patternProperties", "definitions", "dependencies"}
)

// A probe looks at one schema that is still plain JSON. It returns a problem and its path from there, or "".
type probe func(s map[string]any, depth int) (path, problem string)

// search returns the first problem in the schemas of a CRD that is not decoded yet.
func search(o manifest.Object, look probe) (path, problem string) {
	spec, _ := o.Value["spec"].(map[string]any)
	versions, _ := spec["versions"].([]any)
	for i, item := range versions {
		version, _ := item.(map[string]any)
		validation, _ := version["schema"].(map[string]any)
		if path, problem := look.below(validation["openAPIV3Schema"], 1); problem != "" {
			return fmt.Sprintf("spec.versions[%d].schema.openAPIV3Schema%s", i, path), problem
		}
	}
	return "", ""
}

func (look probe) below(value any, depth int) (path, problem string) {
	children := map[string]any{}
	switch value := value.(type) {
	case []any:
		for i, item := range value {
			if path, problem := look.below(item, depth); problem != "" {
				return fmt.Sprintf("[%d]%s", i, path), problem
			}
		}
	case map[string]any:
		if path, problem := look(value, depth); problem != "" {
			return path, problem
		}
		for _, key := range schemaKeywords {
			children["."+key] = value[key]
		}
		for _, key := range namedKeywords {
			named, _ := value[key].(map[string]any)
			for name, child := range named {
				children["."+key+"["+name+"]"] = child
			}
		}
	}
	for _, step := range slices.Sorted(maps.Keys(children)) {
		if path, problem := look.below(children[step], depth+1); problem != "" {
			return step + path, problem
		}
	}
	return "", ""
}

// crdSpellings are for the habits of JSON Schema that a CRD does not share.
var crdSpellings = map[string]string{
	"type":             "; name one type, and use nullable or x-kubernetes-int-or-string",
	"required":         "; list the required fields in the object that has them",
	"exclusiveMinimum": "; write true, and put the number into minimum",
	"exclusiveMaximum": "; write true, and put the number into maximum",
}

// unreadable finds a keyword that does not decode. The decoder's own error has no names of fields.
func unreadable(s map[string]any, _ int) (path, problem string) {
	for _, key := range slices.Sorted(maps.Keys(s)) {
		if slices.Contains(schemaKeywords, key) || slices.Contains(namedKeywords, key) {
			continue
		}
		if kjson.Unmarshal([]byte(model.ValueOf(map[string]any{key: s[key]})), new(schema)) != nil {
			return "." + key, fmt.Sprintf("%s cannot be %.80s%s", key, model.ValueOf(s[key]), crdSpellings[key])
		}
	}
	return "", ""
}
