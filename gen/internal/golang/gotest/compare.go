package gotest

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"apigen.dev/apigen/gen/internal/admit"
	"apigen.dev/apigen/gen/internal/golang/gotest/probe"
	"apigen.dev/apigen/gen/internal/model"
)

// Compare returns the ways in which an answer breaks what the generated code promises about the server.
func Compare(server *admit.Server, q probe.Question, a probe.Answer) (problems []string) {
	report := func(format string, args ...any) { problems = append(problems, fmt.Sprintf(format, args...)) }
	if a.Fault != "" {
		return []string{a.Fault}
	}
	// The server lets an array pass for a string with a format. Go cannot hold one, and refuses it.
	if slices.ContainsFunc(a.Parse, func(e probe.Error) bool { return strings.HasSuffix(e.Message, `"array": must be of type string`) }) {
		return nil
	}
	_, errs := server.Create(objectOf(q.Object))
	// The server runs its rules on what Go cannot decode, so it may have more to say.
	if want := probe.Errors(errs); (want == nil) != (a.Parse == nil) || a.Decode == "" && !samePaths(want, a.Parse) {
		report("Parse says %v, the server %v", a.Parse, want)
	}
	if a.Decode != "" {
		return problems // if the server admits it, Parse has decoded what it would store
	}

	stored, errs := server.Update(objectOf(a.Plain), objectOf(a.PlainOld))
	if want := probe.Errors(errs); (want == nil) != (a.Validate == nil) || !samePaths(want, a.Validate) {
		report("on %s Validate says %v, the server %v", a.Plain, a.Validate, want)
	}
	if errs == nil && !sameValue(stored, objectOf(a.Defaulted)) {
		report("Default gives %s, the server stores %s", a.Defaulted, model.ValueOf(stored))
	}
	return problems
}

func objectOf(data json.RawMessage) admit.Object {
	object, _ := model.Value(data).Unstructured().(admit.Object)
	return object
}

// samePaths skips the errors that the server reports without a path, such as those of oneOf.
func samePaths(server, generated []probe.Error) bool {
	// The server stops at a resource whose apiVersion, kind or metadata it cannot read.
	if len(server) == 1 && (strings.HasSuffix(server[0].Message, "must be a string") || strings.HasSuffix(server[0].Field, "metadata")) {
		return slices.ContainsFunc(generated, func(err probe.Error) bool { return err.Field == server[0].Field })
	}
	paths := func(errs []probe.Error) (list []string) {
		for _, err := range errs {
			if err.Field != "<nil>" && !strings.Contains(err.Message, "must validate") && !strings.Contains(err.Message, "must not validate") {
				list = append(list, strings.TrimPrefix(err.Field, "."))
			}
		}
		slices.Sort(list)
		return slices.Compact(list)
	}
	return slices.Equal(paths(server), paths(generated))
}

// sameValue lets Go write a null for the server to drop, and leave out a default that is its zero.
// It skips metadata, which the server rewrites in a normal form.
func sameValue(stored, written any) bool {
	switch stored := stored.(type) {
	case map[string]any:
		entries, ok := written.(map[string]any)
		for name, v := range entries {
			ok = ok && (name == "metadata" || sameValue(stored[name], v))
		}
		for name, v := range stored {
			_, found := entries[name]
			ok = ok && (found || slices.Contains([]model.Value{"null", `""`, "0", "false", "[]", "{}"}, model.ValueOf(v)))
		}
		return ok
	case []any:
		items, ok := written.([]any)
		return ok && slices.EqualFunc(stored, items, sameValue)
	}
	return reflect.DeepEqual(stored, written)
}
