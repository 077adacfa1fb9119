package lower

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"apigen.dev/apigen/gen/internal/kube/structural"
	"apigen.dev/apigen/gen/internal/load/respell"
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

// The keywords that package respell changes. The addable ones may only stand where the schema has none.
var (
	replaceable = strings.Fields("enum allOf not pattern minimum maximum exclusiveMinimum exclusiveMaximum multipleOf")
	addable     = strings.Fields("required minLength maxLength minItems maxItems minProperties maxProperties")
)

// checkVerbatim keeps @verbatim from being a way round the other outputs: it takes only what an
// imported CRD may have, and CUE has no spelling for.
func (l *Lowerer) checkVerbatim(t *model.Type) {
	if t.Verbatim == "" {
		return
	}
	keywords, isObject := t.Verbatim.Object()
	if !isObject || json.Unmarshal([]byte(t.Verbatim), new(apiextensionsv1.JSONSchemaProps)) != nil {
		l.found.Errorf(t.Pos, "bad-attribute", "@verbatim takes a struct of schema keywords, not %.200s; write %s", t.Verbatim, attributeNamed["verbatim"].example)
		t.Verbatim = ""
	}
	rest := maps.Clone(keywords)
	maps.DeleteFunc(rest, func(name string, _ model.Value) bool { return mayBeVerbatim(t, name, keywords) })
	if t.Verbatim != "" && len(rest) > 0 && !restates(t, rest) {
		l.found.Errorf(t.Pos, "bad-attribute", "@verbatim cannot set %s here, since the CRD would then say something else than the other outputs; say it in CUE, or remove it",
			strings.Join(slices.Sorted(maps.Keys(rest)), " and "))
		t.Verbatim = ""
	}
	if t.Verbatim != "" {
		t.Leeway = model.Leeway{
			Untyped:            keywords["type"] == `""`,
			PrunesBelowUnknown: keywords["additionalProperties"] == "true",
			EmbeddedAtRoot:     keywords["x-kubernetes-embedded-resource"] == "true",
		}
	}
}

// restates reports whether t admits the same values with these keywords in place of its own.
func restates(t *model.Type, keywords map[string]model.Value) bool {
	own, written := structural.Node(t), new(structural.Node(t))
	present, _ := model.ValueOf(own).Object()
	for name := range keywords {
		if !slices.Contains(replaceable, name) && (!slices.Contains(addable, name) || present[name] != "") {
			return false
		}
	}
	_ = json.Unmarshal([]byte(model.ValueOf(keywords)), written) // the caller has checked them
	respell.Keywords(&own, respell.TypeOf(&own))
	respell.Keywords(written, respell.TypeOf(written))
	return model.ValueOf(own) == model.ValueOf(written)
}

func mayBeVerbatim(t *model.Type, name string, keywords map[string]model.Value) bool {
	shape := t.Shape
	have, others := shapeKinds(shape), keywords["additionalProperties"]
	_, isMap := shape.(*model.Map)
	s, isStruct := shape.(*model.Struct)
	switch {
	case name == "anyOf":
		return shape == model.Quantity{} && keywords[name] == model.Null && !slices.ContainsFunc(t.Constraints.Logic, func(l model.Logic) bool { return l.Op == model.AnyOf })
	case isStruct && s.Meta && name == "x-kubernetes-preserve-unknown-fields":
		return true // the server reads metadata as an ObjectMeta, whatever the schema says
	case isStruct && s.Resource && name == "x-kubernetes-embedded-resource":
		return keywords[name] == "true"
	case name == "type":
		return have == kindInt|kindString || keywords[name] == `""` && (have == kindStruct || have == kindList)
	case have == kindStruct && !isMap && (name == "additionalProperties" || name == "x-kubernetes-preserve-unknown-fields"):
		return others == "true" || others == "false"
	}
	return keywordKinds[name] != 0 && keywordKinds[name]&have == 0
}
