package cuetext

import (
	"bytes"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"apigen.dev/apigen/gen/internal/model"
)

// rawValue undoes Kubernetes' habit of keeping null as no bytes.
func rawValue(raw []byte) []byte {
	if len(raw) == 0 {
		return []byte(model.Null)
	}
	return raw
}

// isLiteralEnum reports whether a disjunction of the values gives back the enum and its type.
func isLiteralEnum(s *Schema) bool {
	var texts, integers, bools int
	for _, v := range s.Enum {
		switch model.Value(v.Raw).Unstructured().(type) {
		case string:
			texts++
		case int64:
			integers++
		case bool:
			bools++
		}
	}
	all := len(s.Enum)
	switch {
	case all == 0:
		return false
	case s.XIntOrString:
		return texts > 0 && integers > 0 && texts+integers == all
	case s.Type == "":
		return texts+integers == all || bools == 1 && all == 1
	}
	return s.Type == "string" && texts == all || s.Type == "integer" && integers == all || s.Type == "boolean" && bools == 1 && all == 1
}

// markable reports whether the default can be marked among the values, as in *"A" | "B".
func markable(t *term, s *Schema) bool {
	return s.Default != nil && len(s.Enum) > 1 && len(t.parts)+len(t.choices) == 0 &&
		slices.ContainsFunc(s.Enum, func(v apiextensionsv1.JSON) bool { return bytes.Equal(v.Raw, s.Default.Raw) })
}

// enum prints the values on one line if they fit and have no docs, and else
//
//	// Runs go side by side.
//	"Allow" |
//	*"Forbid"
func (p *printer) enum(s *Schema, markDefault bool) string {
	docs := p.Extra(s).EnumDocs
	var values []string
	for i, v := range s.Enum {
		value := Literal(v.Raw)
		var doc string
		if i < len(docs) && comment(docs[i]) != "" {
			doc = comment(docs[i]) + "\n"
		}
		switch name := p.Extra(s).EnumNames[value]; {
		case name != "" && doc != "":
			value = "{\n" + doc + value + ", @goConst(" + name + ")\n}"
		case name != "":
			value = "{" + value + ", @goConst(" + name + ")}"
		case markDefault && bytes.Equal(v.Raw, s.Default.Raw):
			value = doc + "*" + value
		default:
			value = doc + value
		}
		values = append(values, value)
	}
	if line := strings.Join(values, " | "); fits(line) {
		return line
	}
	return "\n" + strings.Join(values, " |\n")
}
