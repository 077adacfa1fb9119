package validate

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/kube/admit"
	"apigen.dev/apigen/gen/internal/model"
)

// errorf returns a finding at a field of the object:
//
//	Backup "nightly": spec.interval: Required value
func (e entry) errorf(path, rule, format string, args ...any) Finding {
	subject := shorten(e.Kind())
	if name, _ := nameOf(e); name.name != "" {
		subject = strings.TrimSpace(fmt.Sprintf("%s %q", subject, shorten(name.name)))
	}
	parts := slices.DeleteFunc([]string{subject, path, fmt.Sprintf(format, args...)}, func(part string) bool { return part == "" })
	return Finding{diag.Finding{Pos: e.Pos(path), Severity: diag.Error, Rule: rule, Message: strings.Join(parts, ": ")}, path}
}

func (e entry) warnf(path, rule, format string, args ...any) Finding {
	f := e.errorf(path, rule, format, args...)
	f.Severity = diag.Warning
	return f
}

// word keeps the server's words, which a user will meet again in kubectl, less their repetitions.
func word(e entry, root *model.Type, err *field.Error) Finding {
	path := err.Field
	if path, rest, isLogic := logicPath(err); isLogic {
		return e.errorf(path, ruleOf(err.Type), "%s", rest)
	}
	if path == (*field.Path)(nil).String() {
		path = ""
	}
	if admit.IsUnknownField(err) {
		_, rest := descend(root, "."+path)
		return e.errorf(path, "unknown-field", "unknown field%s", diag.Suggest(strings.TrimPrefix(rest, "."), fieldNames(root, path)))
	}
	if key := nonString(err); key != "" {
		return e.errorf(path+"."+key, "wrong-type", "must be a string; put it in quotes")
	}
	short := *err
	short.Detail = strings.TrimPrefix(err.Detail, path+" in body ")
	if text := wrongType(short.Detail); text != "" && err.Type == field.ErrorTypeTypeInvalid {
		return e.errorf(path, ruleOf(err.Type), "%s", text)
	}
	switch value := err.BadValue.(type) {
	case string:
		short.BadValue = shorten(value)
	case map[string]any, []any:
		if err.Type != field.ErrorTypeDuplicate {
			short.BadValue = field.OmitValueType{}
		}
	}
	if t, rest := descend(root, "."+path); rest == "" && strings.HasPrefix(short.Detail, "should match '") {
		short.Detail = cmp.Or(expectation(t, short.Detail), short.Detail)
	}
	return e.errorf(path, ruleOf(err.Type), "%s", short.ErrorBody())
}

// wrongType rewords `must be of type string: "boolean"`, whose value is the name of a type. The
// server says the same of a format, with the value itself.
func wrongType(detail string) string {
	want, got, ok := strings.Cut(strings.TrimPrefix(detail, "must be of type "), ": ")
	got = strings.Trim(got, `"`)
	switch {
	case !ok || !slices.Contains([]string{"string", "integer", "number", "boolean", "array", "object", "null"}, got):
		return ""
	case want == "string" && (got == "integer" || got == "number" || got == "boolean"):
		return "must be of type string, not " + got + "; put it in quotes"
	}
	return "must be of type " + strings.ReplaceAll(want, ",", " or ") + ", not " + got
}

func ruleOf(t field.ErrorType) string {
	switch t {
	case field.ErrorTypeRequired:
		return "required-field"
	case field.ErrorTypeTypeInvalid:
		return "wrong-type"
	case field.ErrorTypeDuplicate:
		return "duplicate-value"
	case field.ErrorTypeForbidden:
		return "forbidden-value"
	}
	return "invalid-value"
}

// expectation stands in for the pattern of a type of the vocabulary, which nobody can read.
func expectation(t *model.Type, detail string) string {
	expected := t.Scalar().Row().Expected
	if expected == "" || !slices.ContainsFunc(t.Constraints.Grammar, func(p string) bool { return detail == "should match '"+p+"'" }) {
		return ""
	}
	return "must be " + expected
}

// nonString returns the path below metadata to a value that YAML made a number or a boolean of. The
// server blames the whole of metadata for it, in Go's terms.
func nonString(err *field.Error) string {
	metadata, _ := err.BadValue.(map[string]any)
	if !strings.HasSuffix(err.Field, "metadata") || !strings.HasSuffix(err.Detail, "of type string") {
		return ""
	}
	texts := map[string]any{"name": metadata["name"], "generateName": metadata["generateName"], "namespace": metadata["namespace"]}
	for _, name := range []string{"labels", "annotations"} {
		entries, _ := metadata[name].(map[string]any)
		for key, value := range entries {
			texts[name+"["+key+"]"] = value
		}
	}
	for _, path := range slices.Sorted(maps.Keys(texts)) {
		if _, ok := texts[path].(string); !ok && texts[path] != nil {
			return path
		}
	}
	return ""
}

// descend follows a path such as ".spec.hosts[0]" as far as the types go. A map's key is taken to
// end at the first dot, which can only cost a hint.
func descend(t *model.Type, path string) (_ *model.Type, rest string) {
	if path == "" {
		return t, ""
	}
	end := len(path)
	if i := strings.IndexAny(path[1:], ".["); i >= 0 {
		end = i + 1
	}
	switch s := t.Shape.(type) {
	case *model.List:
		return descend(s.Item, path[end:])
	case *model.Map:
		return descend(s.Value, path[end:])
	case *model.Struct:
		if f := s.Field(path[1:end]); f != nil {
			return descend(f.Type, path[end:])
		}
	}
	return t, path
}

// fieldNames lists the fields beside the unknown one at path.
func fieldNames(root *model.Type, path string) []string {
	parent, _ := descend(root, "."+path)
	s, ok := parent.Shape.(*model.Struct)
	if !ok {
		return nil
	}
	if s.Meta {
		return slices.Sorted(maps.Keys(metav1.ObjectMeta{}.SwaggerDoc()))[1:] // "" is the type's own
	}
	return s.Names()
}

func shorten(text string) string {
	const longest = 100
	if short := fmt.Sprintf("%.*s", longest, text); short != text {
		return short + "..."
	}
	return text
}
