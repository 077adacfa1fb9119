package rules

import (
	"slices"

	"github.com/dave/jennifer/jen"
	apiservercel "k8s.io/apiserver/pkg/cel"

	"apigen.dev/apigen/gen/internal/emit/golang/gotype"
	"apigen.dev/apigen/gen/internal/kube/rule"
	"apigen.dev/apigen/gen/internal/model"
)

// schema prints the *cel.Schema that says how rules see the JSON of t:
//
//	var ruleSchemaLimits = cel.Schema{Kind: cel.MapKind, Element: &cel.Schema{Kind: cel.DoubleKind}}
func (e *emitter) schema(t *model.Type) jen.Code {
	var fields []jen.Code
	if t.Nullable {
		fields = append(fields, jen.Id("Nullable:").True())
	}
	kind := schemaKind(t)
	if kind != "" {
		fields = append(fields, jen.Id("Kind:").Add(e.cel(kind+"Kind")))
	}
	if !slices.Contains([]string{"Object", "Map", "List", "Set"}, kind) {
		if fields == nil {
			return jen.Nil()
		}
		return jen.Op("&").Add(e.cel("Schema")).Values(fields...)
	}
	d := declaration{prefix: "ruleSchema", of: t.Identity()}
	if t.Nullable {
		d.detail = "nullable"
	}
	return jen.Op("&").Id(e.declare(&e.helpers, d, hint(t), func(name string) jen.Code {
		return jen.Var().Id(name).Op("=").Add(e.cel("Schema")).Values(append(fields, e.schemaParts(t)...)...)
	}))
}

func schemaKind(t *model.Type) string {
	switch s := t.Shape.(type) {
	case model.Number:
		return "Double"
	case model.String, model.Bytes, model.Time:
		return map[string]string{"byte": "Bytes", "duration": "Duration", "date": "Date", "date-time": "DateTime"}[t.Constraints.Format]
	case model.Any:
		if !s.Object && !s.Resource {
			return "Untyped"
		}
		return "Object"
	case *model.Struct:
		return "Object"
	case *model.Map:
		return "Map"
	case *model.List:
		if s.ListType == model.ListSet {
			return "Set"
		}
		return "List"
	}
	return ""
}

func (e *emitter) schemaParts(t *model.Type) []jen.Code {
	switch s := t.Shape.(type) {
	case *model.Map:
		return []jen.Code{jen.Id("Element:").Add(e.schema(s.Value))}
	case *model.List:
		parts := []jen.Code{jen.Id("Element:").Add(e.schema(s.Item))}
		if s.ListType == model.ListMap {
			parts = append(parts, jen.Id("Keys:").Index().String().Values(gotype.Texts(effectiveKeys(s))...))
		}
		return parts
	}
	var parts, members []jen.Code
	if s, ok := t.Shape.(*model.Struct); !ok || s.Open || s.Meta {
		parts = append(parts, jen.Id("Open:").True())
	}
	for _, f := range rule.Fields(t) {
		members = append(members, jen.Values(jen.Id("Key:").Add(gotype.Text(f.Name)), jen.Id("Value:").Add(e.schema(f.Type))))
	}
	if members != nil {
		list := jen.Index().Add(e.cel("Pair")).Types(jen.String(), jen.Op("*").Add(e.cel("Schema")))
		parts = append(parts, jen.Id("Fields:").Add(list, gotype.Multiline(members...)))
	}
	return parts
}

// effectiveKeys returns the keys that count when the API server compares two map lists. It looks
// them up by their escaped names, and so misses those that have one.
func effectiveKeys(list *model.List) []string {
	return slices.DeleteFunc(slices.Clone(list.Keys), func(key string) bool {
		escaped, ok := apiservercel.Escape(key)
		return ok && escaped != key
	})
}
