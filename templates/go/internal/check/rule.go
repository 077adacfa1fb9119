package check

import (
	"fmt"

	"k8s.io/apimachinery/pkg/util/validation/field"
)

// A Failure is what a rule says when it does not hold.
type Failure struct {
	Message string
	// Reason is the type of the error. It is field.ErrorTypeInvalid unless given.
	Reason field.ErrorType
	// FieldPath names a field below the rule's own place, such as "tls.mode" or "labels[a]".
	FieldPath string
	// Value is shown in the message. It is nil for a list or an object.
	Value any
	// Transition marks a rule that reads oldSelf, which is never ratcheted.
	Transition bool
}

// Fail records that a rule at this place does not hold.
func (p *Place) Fail(f Failure) {
	if p.unsent() {
		return
	}
	path := p.Path()
	if f.FieldPath != "" {
		path = path.Child(f.FieldPath)
	}
	if f.Value == nil {
		f.Value = field.OmitValueType{}
	}
	var err *field.Error
	switch f.Reason {
	case field.ErrorTypeRequired:
		err = field.Required(path, f.Message)
	case field.ErrorTypeForbidden:
		err = field.Forbidden(path, f.Message)
	case field.ErrorTypeDuplicate:
		err = field.Duplicate(path, f.Value)
	default:
		err = field.Invalid(path, f.Value, f.Message)
	}
	p.report.add(&finding{err: err, ratchetable: !f.Transition, steps: p.steps()})
}

// unsent reports whether the value here is only the zero of a Go field that is no pointer. The
// document has none, so the server runs no rule on it.
func (p *Place) unsent() bool {
	if p.report.Document == nil {
		return false
	}
	var v any = p.report.Document
	for _, step := range p.steps() {
		if items, isList := v.([]any); isList && 0 <= step.Index && step.Index < len(items) {
			v = items[step.Index]
		} else {
			entries, _ := v.(map[string]any)
			v = entries[step.Name]
		}
	}
	return v == nil
}

// Fault records that a rule at this place has no result, as after an overflow. The rule is named
// by its message or else its text, and schemaType is the JSON type of the place, such as "object".
func (p *Place) Fault(schemaType, rule string, err error) {
	if p.unsent() {
		return
	}
	p.Add(field.Invalid(p.Path(), schemaType, fmt.Sprintf("%v evaluating rule: %s", err, rule)))
}
