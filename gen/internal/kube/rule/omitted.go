package rule

import (
	"regexp"
	"slices"
	"strings"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common"
	apiservercel "k8s.io/apiserver/pkg/cel"

	"apigen.dev/apigen/gen/internal/model"
)

// omitted returns the field that was missed, if @omit or the end of a @depth took it away.
func (m miss) omitted() *model.Field {
	if s, ok := m.object.Shape.(*model.Struct); ok {
		for _, f := range s.Omitted {
			if escaped, _ := apiservercel.Escape(f.Name); escaped == m.ident || f.Name == m.ident {
				return f
			}
		}
	}
	return nil
}

// withoutOmitted rewrites the first use of a field that is omitted, and so never set: the rule of a
// recursive type must also compile at its last level. has() becomes false, and a list, map or struct
// becomes an empty one.
func (s *scope) withoutOmitted(text string, issues *cel.Issues) (string, bool) {
	if len(s.provider.missed) == 0 {
		return "", false
	}
	m := s.provider.missed[0]
	f := m.omitted()
	i := slices.IndexFunc(issues.Errors(), func(e *cel.Error) bool { return e.Message == "undefined field '"+m.ident+"'" })
	if f == nil || i < 0 {
		return "", false
	}
	runes, _ := common.NewTextSource(text).LocationOffset(issues.Errors()[i].Location)
	at := len(string([]rune(text)[:runes]))
	if text[at] == '(' {
		return text[:strings.LastIndex(text[:at], "has")] + "false" + text[closing(text, at)+1:], true
	}

	operand := regexp.MustCompile(`(?:^|[^\w.])(\w+(?:\.\??\w+|\[[^\[\]]*\])*)$`).FindStringSubmatchIndex(text[:at])
	selector := regexp.MustCompile(`^\.\??\s*\w+`).FindString(text[at:])
	if operand == nil || selector == "" {
		return "", false
	}
	value := "{}"
	switch f.Type.Shape.(type) {
	case *model.List:
		value = "[]"
	case *model.Map, *model.Struct:
	default:
		value = "dyn(null)"
	}
	if strings.Contains(text[operand[2]:at]+selector, ".?") {
		value = "optional.none()"
	}
	return text[:operand[2]] + value + text[at+len(selector):], true
}
