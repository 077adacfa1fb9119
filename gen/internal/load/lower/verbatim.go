package lower

import (
	"encoding/json"
	"maps"
	"slices"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"apigen.dev/apigen/gen/internal/model"
)

// keywordKinds gives the kinds of value that each keyword says something of.
var keywordKinds = map[string]kinds{
	"minimum": kindNumber, "maximum": kindNumber, "exclusiveMinimum": kindNumber, "exclusiveMaximum": kindNumber, "multipleOf": kindNumber,
	"minLength": kindString, "maxLength": kindString, "pattern": kindString,
	"minItems": kindList, "maxItems": kindList, "items": kindList,
	"minProperties": kindStruct, "maxProperties": kindStruct, "required": kindStruct, "properties": kindStruct, "additionalProperties": kindStruct,
	"x-kubernetes-preserve-unknown-fields": kindList | kindStruct,
}

// checkVerbatim keeps @verbatim from being a way round the other outputs: it takes only what an
// imported CRD may have, and CUE has no spelling for.
func (l *Lowerer) checkVerbatim(t *model.Type) {
	if t.Verbatim == "" {
		return
	}
	keywords, isObject := t.Verbatim.Object()
	if !isObject || json.Unmarshal([]byte(t.Verbatim), new(apiextensionsv1.JSONSchemaProps)) != nil {
		l.found.Errorf(t.Pos, "bad-attribute", "@verbatim takes a struct of schema keywords, not %.200s; write %s", t.Verbatim, usages["verbatim"].example)
		t.Verbatim = ""
	}
	for _, name := range slices.Sorted(maps.Keys(keywords)) {
		if t.Verbatim != "" && !mayBeVerbatim(t.Shape, name, keywords) {
			l.found.Errorf(t.Pos, "bad-attribute", "@verbatim cannot set %s here, since only the CRD would have it; say it in CUE, or remove it", name)
			t.Verbatim = ""
		}
	}
}

func mayBeVerbatim(shape model.Shape, name string, keywords map[string]model.Value) bool {
	have, others := shapeKinds(shape), keywords["additionalProperties"]
	_, isMap := shape.(*model.Map)
	switch {
	case name == "type":
		return have == kindInt|kindString || keywords[name] == `""` && (have == kindStruct || have == kindList)
	case have == kindStruct && !isMap && (name == "additionalProperties" || name == "x-kubernetes-preserve-unknown-fields"):
		return others == "true" || others == "false"
	}
	return keywordKinds[name] != 0 && keywordKinds[name]&have == 0
}
