package admit

import (
	"k8s.io/kube-openapi/pkg/validation/spec"
	"k8s.io/kube-openapi/pkg/validation/strfmt"
	"k8s.io/kube-openapi/pkg/validation/validate"
)

// maxErrors is how many errors of the schema a list or object may have before the rest of it is
// skipped. The library compares each new error with all the earlier ones, which takes hours for the
// worst object. The verdict stands, as the value is invalid by then.
const maxErrors = 1000

// limitErrors is an option of the validator of one value. It hands itself on to those below.
func limitErrors(options *validate.SchemaValidatorOptions) {
	spent := new(int)
	options.NewValidatorForIndex = limited(options.NewValidatorForIndex, spent)
	options.NewValidatorForField = limited(options.NewValidatorForField, spent)
}

type childValidator[K int | string] = func(K, *spec.Schema, any, string, strfmt.Registry, ...validate.Option) validate.ValueValidator

// limited wraps next, which ratchets on an update and is otherwise nil.
func limited[K int | string](next childValidator[K], spent *int) childValidator[K] {
	return func(key K, schema *spec.Schema, root any, path string, formats strfmt.Registry, _ ...validate.Option) validate.ValueValidator {
		if next == nil {
			return counting{validate.NewSchemaValidator(schema, root, path, formats, limitErrors), spent}
		}
		return counting{next(key, schema, root, path, formats, limitErrors), spent}
	}
}

type counting struct {
	validate.ValueValidator
	spent *int
}

func (c counting) Validate(value any) *validate.Result {
	if *c.spent >= maxErrors {
		return &validate.Result{}
	}
	result := c.ValueValidator.Validate(value)
	if result != nil {
		*c.spent += len(result.Errors)
		result.Warnings = nil // ratcheted errors, which nobody reads and which pile up as well
	}
	return result
}
