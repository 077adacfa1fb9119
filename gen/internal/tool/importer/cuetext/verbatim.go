package cuetext

import (
	"maps"

	"apigen.dev/apigen/gen/internal/load/respell"
	"apigen.dev/apigen/gen/internal/model"
)

// takeVerbatim removes from a type what only the CRD has a use for, and returns it as the argument of
// @verbatim, or "".
func takeVerbatim(s *Schema) string {
	name := respell.TypeOf(s)
	keywords := map[string]model.Value{}
	if name != "" {
		keywords = takeUnspelt(s, name)
	}
	maps.Copy(keywords, restate(s, name))
	if len(keywords) == 0 {
		return ""
	}
	return Literal([]byte(model.ValueOf(keywords)))
}

// takeUnspelt removes the keywords that say nothing of the type, or that say what CUE says otherwise.
func takeUnspelt(s *Schema, name string) map[string]model.Value {
	kept := respell.TakeInert(s, name)
	if name != "object" && name != "array" {
		kept.XPreserveUnknownFields, s.XPreserveUnknownFields = s.XPreserveUnknownFields, nil
	}
	if name == respell.IntOrString {
		kept.Type, s.Type = s.Type, ""
	}
	if others := s.AdditionalProperties; others != nil && others.Schema == nil {
		kept.AdditionalProperties, kept.XPreserveUnknownFields = others, s.XPreserveUnknownFields
		if s.AdditionalProperties, s.XPreserveUnknownFields = nil, nil; others.Allows {
			s.XPreserveUnknownFields = new(true)
		}
	}
	keywords := keywordsOf(kept)
	if s.Type == "" && name != respell.IntOrString {
		s.Type, keywords["type"] = name, `""`
	}
	if _, spelt := WithoutTypes(*s); IsQuantity(s) && !spelt && s.AnyOf == nil {
		keywords["anyOf"] = model.Null // api.#Quantity spells its two types out
	}
	return keywords
}

// restate respells s for CUE, and returns the keywords that bring the old spelling back.
func restate(s *Schema, name string) map[string]model.Value {
	was := *s
	if !respell.Keywords(s, name) {
		return nil
	}
	before, after := keywordsOf(respell.Own(was)), keywordsOf(respell.Own(*s))
	for key, value := range after {
		switch before[key] {
		case value:
			delete(before, key)
		case "":
			before[key] = model.Null
		}
	}
	return before
}

func keywordsOf(s Schema) map[string]model.Value {
	if IsEmpty(&s) {
		return map[string]model.Value{}
	}
	keywords, _ := model.ValueOf(s).Object()
	return keywords
}
