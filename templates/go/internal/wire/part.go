package wire

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"apigen.dev/apigen/templates/go/internal/check"
)

// A Part is a Kind for a value inside an object.
type Part[T any] struct {
	Schema *Schema
	Valid  func(*T) bool
	// Copy and Default are nil without defaults, and Rules without rules.
	Copy    func(in, out *T)
	Default func(*T)
	Rules   func(in *T, at *check.Place)
}

// Validate returns the server's verdict on what v marshals to, as part of a new object.
func (p *Part[T]) Validate(v *T) field.ErrorList {
	if v == nil {
		return field.ErrorList{field.Required(nil, "the value is nil")}
	}
	original, sure := v, p.Valid(v)
	if !sure && p.Default != nil {
		v = new(T)
		p.Copy(original, v)
		p.Default(v)
		sure = p.Valid(v)
	}
	r := runs.Get().(*run)
	defer r.release()
	if !sure {
		r.root.Add(p.Schema.errorsOf(original)...)
	}
	if p.Rules != nil && !r.report.Blocked() {
		p.Rules(v, r.root)
	}
	return r.report.Errors()
}

// errorsOf checks all but the rules on what v marshals to.
func (s *Schema) errorsOf(v any) field.ErrorList {
	tree, err := check.Tree(v)
	if err != nil {
		return field.ErrorList{field.InternalError(nil, err)}
	}
	p := preparer{marshalled: true}
	p.value(tree, s, false, nil)
	var result verdict
	result.judge(tree, s, false, nil, nil)
	return slices.Concat(p.errs, result.errs, embeddedResources(tree, s, nil), duplicates(tree, s))
}

// ParseString returns s if it is a valid value of the type with the given name.
func ParseString[T ~string](p *Part[T], s, name string) (T, error) {
	v := T(s)
	errs := p.Validate(&v)
	if errs == nil {
		return v, nil
	}
	reasons := make([]string, len(errs))
	for i, err := range errs {
		reasons[i] = err.Detail
	}
	return "", fmt.Errorf("%.100q is not a valid %s: %s", s, name, strings.Join(reasons, "; "))
}
