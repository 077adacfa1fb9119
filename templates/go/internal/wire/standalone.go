package wire

import (
	"encoding/json"
	"errors"
	"fmt"

	kjson "k8s.io/apimachinery/pkg/util/json"

	"apigen.dev/apigen/templates/go/internal/check"
)

// ParseStandalone reads a value that is no resource, and takes the steps that the API server would for
// a field of that type. An empty file stands for {}. rules may be nil.
func ParseStandalone[T any](data []byte, name string, s *Schema, rules func(in, old *T, at *check.Place)) (*T, error) {
	tree, err := readDocument(data)
	if errors.Is(err, errNoDocument) {
		tree = map[string]any{}
	} else if err != nil {
		return nil, fmt.Errorf("cannot read a %s: %w", name, err)
	}
	var p preparer
	p.value(tree, s, false, nil)
	report := check.Report{Document: tree}
	report.Root().Add(p.errs...)
	malformed := malformedResources(tree, s)
	var result verdict
	if report.Root().Add(malformed...); malformed == nil {
		result.judge(tree, s, false, nil, nil)
		report.Root().Add(result.errs...)
		report.Root().Add(append(embeddedResources(tree, s, nil), duplicates(tree, s)...)...)
	}
	value := new(T)
	if !report.Blocked() && !result.undecodable && malformed == nil {
		text, _ := json.Marshal(tree) // it was JSON a moment ago
		if err := kjson.Unmarshal(text, value); err != nil {
			report.Root().Add(undecodable(err))
		} else if rules != nil {
			rules(value, nil, report.Root())
		}
	}
	if errs := report.Errors(); len(errs) > 0 {
		return nil, fmt.Errorf("the %s is invalid: %w", name, errs[:min(len(errs), maxErrors)].ToAggregate())
	}
	return value, nil
}
