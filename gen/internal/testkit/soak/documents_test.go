package soak_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"

	"apigen.dev/apigen/gen/internal/kube/admit"
	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/testkit/gotest"
)

// The faults of the server that make it admit what the documents refuse.
const (
	laxFormat   gotest.Exception = "documents: a string that only the server's lax check of a format admits"
	cutFraction gotest.Exception = "documents: a number that the server admits by cutting off a fraction"
	// sameAsFloats is the validator's own fault.
	sameAsFloats gotest.Exception = "documents: integers in a set that are one as floats"
)

var withoutFormats = func() (options []openapi3.SchemaValidationOption) {
	for name := range openapi3.SchemaStringFormats {
		options = append(options, openapi3.WithStringFormatValidator(name, openapi3.NewCallbackValidator(func(string) error { return nil })))
	}
	return options
}()

// askDocuments adds what the API documents say against an object that the server admits, as it is
// stored and as it was sent. They describe no null that the server would drop.
func (s *subject) askDocuments(v gotest.Verdict, out *gotest.Outcome) {
	texts := []model.Value{model.ValueOf(v.Stored)}
	if !reflect.DeepEqual(v.Sent, v.Stored) {
		if sent := model.ValueOf(v.Sent); !strings.Contains(string(sent), "null") {
			texts = append(texts, sent)
		}
	}
	known := func(e gotest.Exception) {
		if !slices.Contains(out.Exceptions, e) {
			out.Exceptions = append(out.Exceptions, e)
		}
	}
	for _, text := range texts {
		var value any
		_ = json.Unmarshal([]byte(text), &value) // a Value is JSON
		for i, name := range []string{"OpenAPI", "Swagger"} {
			if s.documents[i].VisitJSON(value, openapi3.FailFast()) == nil {
				continue
			}
			if err := s.documents[i].VisitJSON(value, withoutFormats...); err == nil {
				known(laxFormat)
			} else if _, errs := s.oracle.Server.WithoutRules().Create(withFloats(s.oracle.Kind, v.Stored).(admit.Object)); errs != nil {
				known(cutFraction)
			} else if isSameAsFloats(err, text) {
				known(sameAsFloats)
			} else {
				reason, _, _ := strings.Cut(err.Error(), "\n")
				out.Problems = append(out.Problems, fmt.Sprintf("%s refuses %s: %s", name, text, reason))
			}
		}
	}
}

// isSameAsFloats reports whether the validator has found duplicates among numbers that floats do not hold exactly.
func isSameAsFloats(err error, text model.Value) bool {
	var fault *openapi3.SchemaError
	if !errors.As(err, &fault) || fault.SchemaField != "uniqueItems" {
		return false
	}
	return !strings.Contains(string(text), string(model.ValueOf(fault.Value))) && regexp.MustCompile(`\d{16}`).MatchString(string(model.ValueOf(fault.Value)))
}

// withFloats returns v with 1.0 for 1 wherever a fraction may stand. The server judges that exactly.
func withFloats(t *model.Type, v any) any {
	switch v := v.(type) {
	case int64:
		if _, isNumber := t.Shape.(model.Number); isNumber {
			return float64(v)
		}
	case float64:
		if _, isNumber := t.Shape.(model.Number); isNumber && t.Constraints.MultipleOf == nil && t.Check(model.ValueOf(v)) != nil {
			return "in no enum" // the server finds 2.5 among 1 and 2, however they are written
		}
	case []any:
		if list, isList := t.Shape.(*model.List); isList {
			items := make([]any, len(v))
			for i := range v {
				items[i] = withFloats(list.Item, v[i])
			}
			return items
		}
	case map[string]any:
		entries := make(map[string]any, len(v))
		for name, child := range v {
			if m, isMap := t.Shape.(*model.Map); isMap {
				child = withFloats(m.Value, child)
			} else if s, isStruct := t.Shape.(*model.Struct); isStruct && s.Field(name) != nil {
				child = withFloats(s.Field(name).Type, child)
			}
			entries[name] = child
		}
		return entries
	}
	return v
}
