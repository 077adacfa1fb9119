package gosrc

import (
	"bytes"
	"cmp"
	"go/types"
	"reflect"
	"regexp"
	"slices"
	"strconv"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/tool/importer"
	"apigen.dev/apigen/gen/internal/tool/importer/cuetext"
)

// original returns the CRD that controller-gen writes, given the Go type of each of its versions.
func (c *converter) original(made *apiextensionsv1.CustomResourceDefinition, versions map[int]*types.TypeName) importer.Original {
	made = asWritten(made, c.bareMetadata)
	version, step := regexp.MustCompile(`^spec\.versions\[(\d+)]`), regexp.MustCompile(`\.properties\[([^]]*)]`)
	return importer.Original{CRD: made, Intended: intended, Pos: func(path string) diag.Pos {
		var at types.Object = versions[0]
		if m := version.FindStringSubmatch(path); m != nil {
			i, _ := strconv.Atoi(m[1]) // they are digits
			at = versions[i]
		}
		for _, m := range step.FindAllStringSubmatch(path, -1) {
			f := fieldNamed(at.Type(), m[1], map[types.Type]bool{})
			if f == nil {
				break
			}
			at = f
		}
		return c.pos(at.Pos())
	}}
}

// fieldNamed finds a field by its JSON name, looking through pointers, slices, maps and inline structs.
func fieldNamed(t types.Type, name string, seen map[types.Type]bool) (found *types.Var) {
	if seen[t] {
		return nil
	}
	seen[t] = true
	switch t := t.Underlying().(type) {
	case interface{ Elem() types.Type }:
		return fieldNamed(t.Elem(), name, seen)
	case *types.Struct:
		for i := range t.NumFields() {
			switch tag := tagOf(t, i); {
			case tag.skipped:
			case tag.inline:
				found = cmp.Or(found, fieldNamed(t.Field(i).Type(), name, seen))
			case tag.name == name:
				return t.Field(i)
			}
		}
	}
	return found
}

// intended removes the differences that the import is meant to make: added text, limits for decoding,
// and what it leaves open, which has had a warning of its own.
func intended(was, now *schema) {
	if isRaw(now) && !isRaw(was) {
		*was = *now
	}
	if keepsText(was.Description, now.Description) {
		now.Description = was.Description
	}
	if sameValues(was.Enum, now.Enum) {
		now.Enum = was.Enum
	}
	flatten(was)
	if limited := flatten(now); limited {
		if was.MaxLength == nil {
			now.MaxLength = nil
		}
		if was.Format == "" {
			now.Format = ""
		}
	}
	if was.Minimum == nil {
		now.Minimum = nil
	}
	if was.Maximum == nil {
		now.Maximum = nil
	}
}

// isObjectMeta knows the schema by its fields, since a flat schema has no names.
func isObjectMeta(s *schema) bool {
	return !slices.ContainsFunc([]string{"generateName", "ownerReferences", "managedFields", "selfLink"}, func(name string) bool {
		_, has := s.Properties[name]
		return !has
	})
}

func sameValues(a, b []apiextensionsv1.JSON) bool {
	return slices.EqualFunc(sorted(a), sorted(b), func(x, y apiextensionsv1.JSON) bool { return canonical(x) == canonical(y) })
}

func sorted(enum []apiextensionsv1.JSON) []apiextensionsv1.JSON {
	return slices.SortedFunc(slices.Values(enum), func(a, b apiextensionsv1.JSON) int { return bytes.Compare(a.Raw, b.Raw) })
}

// flatten gives one form to what holds both for a field and for its type, which controller-gen puts
// into allOf. It drops the patterns that let Go decode a value, and reports whether there was one.
func flatten(s *schema) (limited bool) {
	parts := s.AllOf
	patterns := []string{s.Pattern}
	s.AllOf, s.Pattern = nil, ""
	for _, part := range parts {
		patterns, part.Pattern = append(patterns, part.Pattern), ""
		takeBounds(s, &part)
		if s.XIntOrString && (reflect.DeepEqual(part.AnyOf, s.AnyOf) || s.AnyOf == nil) {
			s.AnyOf, part.AnyOf = nonNil(part.AnyOf, s.AnyOf), nil
		}
		if !cuetext.IsEmpty(&part) {
			s.AllOf = append(s.AllOf, part)
		}
	}
	slices.Sort(patterns)
	for _, pattern := range slices.Compact(patterns) {
		switch {
		case isDecodingPattern(pattern):
			limited = true
		case s.Pattern == "":
			s.Pattern = pattern
		default:
			s.AllOf = append(s.AllOf, schema{Pattern: pattern})
		}
	}
	return limited
}

func nonNil(a, b []schema) []schema {
	if a == nil {
		return b
	}
	return a
}

// takeBounds moves the bounds of part to s, where the tighter one holds.
func takeBounds(s, part *schema) {
	const upper, lower = -1, 1
	take(&s.MinLength, &part.MinLength, lower)
	take(&s.MaxLength, &part.MaxLength, upper)
	take(&s.MinItems, &part.MinItems, lower)
	take(&s.MaxItems, &part.MaxItems, upper)
	take(&s.MinProperties, &part.MinProperties, lower)
	take(&s.MaxProperties, &part.MaxProperties, upper)
	takeNumber(&s.Minimum, &part.Minimum, &s.ExclusiveMinimum, &part.ExclusiveMinimum, lower)
	takeNumber(&s.Maximum, &part.Maximum, &s.ExclusiveMaximum, &part.ExclusiveMaximum, upper)
}

// takeNumber is take for a bound that may be exclusive. That holds only beside the number, and
// controller-gen leaves it behind when it puts two numbers into allOf.
func takeNumber(to, from **float64, toExclusive, fromExclusive *bool, tighter int) {
	switch {
	case *from == nil:
		return
	case *to == nil || cmp.Compare(**from, **to) == tighter:
		*to, *toExclusive = *from, *fromExclusive
	case **from == **to:
		*toExclusive = *toExclusive || *fromExclusive
	}
	*from, *fromExclusive = nil, false
}

// take moves a bound. It replaces the other if it compares to that as tighter says.
func take[T cmp.Ordered](to, from **T, tighter int) {
	if *from != nil && (*to == nil || cmp.Compare(**from, **to) == tighter) {
		*to = *from
	}
	*from = nil
}

func isDecodingPattern(pattern string) bool {
	return pattern != "" && (cuetext.IsQuantity(&schema{XIntOrString: true, Pattern: pattern}) ||
		slices.Contains([]string{cuetext.Pattern("#Time"), cuetext.Pattern("#GoDuration"), cuetext.Pattern("#PromDuration"), microTimePattern(), groupVersionPattern}, pattern))
}
