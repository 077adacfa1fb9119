package factor

import (
	"slices"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"apigen.dev/apigen/gen/internal/tool/importer/cuetext"
)

// structs returns the most used first.
func (f *factoring) structs() []*shape {
	structs := slices.DeleteFunc(slices.Clone(f.shapes), func(s *shape) bool { return !s.isStruct() })
	slices.SortStableFunc(structs, func(a, b *shape) int { return len(b.uses) - len(a.uses) })
	return structs
}

// findTwins pairs each struct without descriptions with a documented one of its outline, unless that is
// so small that the likeness may be chance.
func (f *factoring) findTwins() {
	const convincing = 3
	documented := map[int]*shape{}
	for _, s := range f.structs() {
		if s.described >= convincing && documented[s.outline] == nil {
			documented[s.outline] = s
		}
	}
	for _, s := range f.shapes {
		if s.described == 0 {
			s.twin = documented[s.outline]
		}
	}
}

// findVariants gives a base to each struct that restates at most a quarter of the descriptions that a
// definition of its own would repeat.
func (f *factoring) findVariants() {
	bases := map[int][]*shape{}
	for _, s := range f.structs() {
		if s.outline == f.condition.outline && s.described == len(s.fields) {
			s.base = f.condition // which makes it a metav1.Condition in Go
			continue
		}
		fewest := s.described
		for _, base := range bases[s.outline] {
			if n, of, possible := rewordings(base, s); possible && n*4 <= of && n < fewest {
				s.base, fewest = base, n
			}
		}
		if s.base == nil {
			bases[s.outline] = append(bases[s.outline], s)
		}
	}
}

// pairs calls visit for the children of two shapes with one outline.
func pairs(a, b *shape, visit func(field string, was, now node)) {
	b.children(func(field string, element bool, now node) {
		switch {
		case !element:
			visit(field, a.fields[field], now)
		case a.item != nil:
			visit("", *a.item, now)
		default:
			visit("", *a.value, now)
		}
	})
}

// rewordings counts the descriptions in which s differs from base, and all in the shapes that have one
// of those. "&" can replace a description, but neither remove one nor reach past a null.
func rewordings(base, s *shape) (n, of int, possible bool) {
	if possible = true; base == s {
		return 0, 0, true
	}
	pairs(base, s, func(_ string, was, now node) {
		if now.facets.Description != "" {
			of++
		}
		if was.facets.Description != now.facets.Description {
			n++
			possible = possible && now.facets.Description != "" && was.twin == nil
		}
		if possible {
			inner, more, reachable := rewordings(was.shape, now.shape)
			n, of, possible = n+inner, of+more, reachable && (inner == 0 || !now.facets.Nullable && !now.inline && was.twin == nil)
		}
	})
	return n, of, possible
}

// rewording returns what turns the descriptions inside base into those of s.
func rewording(base, s *shape) (out schema) {
	if base == s {
		return out
	}
	pairs(base, s, func(field string, was, now node) {
		child := rewording(was.shape, now.shape)
		if was.facets.Description != now.facets.Description {
			child.Description = now.facets.Description
		}
		switch {
		case cuetext.IsEmpty(&child):
		case s.item != nil:
			out.Items = &apiextensionsv1.JSONSchemaPropsOrArray{Schema: &child}
		case s.value != nil:
			out.AdditionalProperties = &apiextensionsv1.JSONSchemaPropsOrBool{Allows: true, Schema: &child}
		default:
			if out.Properties == nil {
				out.Properties = map[string]schema{}
			}
			if out.Properties[field] = child; slices.Contains(s.own.Required, field) {
				out.Required = append(out.Required, field)
			}
		}
	})
	return out
}

// standardCondition has the keywords of api.#Condition.
func standardCondition() schema {
	var statuses []apiextensionsv1.JSON
	for _, status := range []string{`"True"`, `"False"`, `"Unknown"`} {
		statuses = append(statuses, apiextensionsv1.JSON{Raw: []byte(status)})
	}
	return schema{
		Type:     "object",
		Required: []string{"lastTransitionTime", "message", "reason", "status", "type"},
		Properties: map[string]schema{
			"type":               {Type: "string", MaxLength: new(int64(316)), Pattern: cuetext.Pattern("type")},
			"status":             {Type: "string", Enum: statuses},
			"observedGeneration": {Type: "integer", Format: "int64", Minimum: new(0.0)},
			"lastTransitionTime": {Type: "string", Format: "date-time"},
			"reason":             {Type: "string", MinLength: new(int64(1)), MaxLength: new(int64(1024)), Pattern: cuetext.Pattern("reason")},
			"message":            {Type: "string", MaxLength: new(int64(32768))},
		},
	}
}
