package gotest

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"apigen.dev/apigen/gen/internal/kube/admit"
	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/testkit/gotest/probe"
)

// Defaulted is the write-back in which a default takes the place of a null or zero that Go has left out.
const Defaulted Exception = "write-back: a default in place of a null or zero"

// Changed is the exception of a write-back that has such a loss.
func Changed(cause Exception) Exception { return "write-back: " + cause }

// Refused is the exception of a write-back that the server or ValidateUpdate refuses for such a loss.
func Refused(cause Exception) Exception { return "write-back refused: " + cause }

// Frozen is Refused for the rule of an immutable field.
func Frozen(cause Exception) Exception { return "write-back refused as immutable: " + cause }

// IsRefusal reports whether e comes from Refused or Frozen.
func (e Exception) IsRefusal() bool { return strings.HasPrefix(string(e), "write-back refused") }

// Question returns the question on an object. If the server admits that, it asks for the write-back too.
func (o *Oracle) Question(key string, object, old json.RawMessage) probe.Question {
	q := probe.Question{Key: key, Object: object, Old: old}
	if v := o.Create(object); v.Errors == nil && o.pathsWhere(v.Stored, isArrayForString) == nil {
		stored := v.Stored
		if name, _, _ := unstructured.NestedString(stored, "metadata", "name"); name == "" {
			prefix, _, _ := unstructured.NestedString(stored, "metadata", "generateName")
			stored = route{"metadata", "name"}.with(stored, prefix+"xxxxx").(admit.Object)
		}
		q.Stored = json.RawMessage(model.ValueOf(stored))
	}
	return q
}

// compareWriteBack holds Go to its promise: it can decode a stored object, add a finalizer and write it
// back. No value changes its meaning, the server accepts the update, and ValidateUpdate agrees.
func (o *Oracle) compareWriteBack(q probe.Question, a probe.Answer, out *Outcome) {
	if a.WriteBack.Decode != "" {
		out.problem("Go cannot decode the stored %s: %s", q.Stored, a.WriteBack.Decode)
		return
	}
	stored, written := objectOf(q.Stored), o.asSent(a.WriteBack.Object)
	if status := o.Kind.Shape.(*model.Struct).Field("status"); status != nil && status.Go.ZeroIsUnset && stored["status"] == nil {
		delete(written, "status") // an update leaves it to the subresource
	}
	lost := lossesOf(o.Kind, stored, written)
	if lost.have(unexplained) || slices.ContainsFunc(lost, o.dropsPart) {
		out.problem("Go writes back %s as %s", q.Stored, a.WriteBack.Object)
		return
	}
	for _, l := range lost {
		if l.defaulted {
			out.known(Defaulted)
		} else if l.cause != Respelt {
			out.known(Changed(l.cause))
		}
	}
	errs := o.update(written, stored).Errors
	if errs == nil && a.WriteBack.Validate == nil {
		return
	}
	// An author's rule may refuse an update that changes nothing, which is none of Go's doing.
	unchanged := maps.Clone(stored)
	unchanged["metadata"] = written["metadata"]
	if !o.explainRefusal(unchanged, stored, lost, errs, a.WriteBack.Validate, out) {
		out.problem("Go writes back %s as %s; the server says %v, and ValidateUpdate %v", q.Stored, a.WriteBack.Object, errs, a.WriteBack.Validate)
	}
}

// dropsPart reports whether a loss is that of a whole spec or status which has said something.
func (o *Oracle) dropsPart(l loss) bool {
	f := o.Kind.Shape.(*model.Struct).Field(l.at[0].(string))
	if _, gone := l.written.(absent); !gone || len(l.at) > 1 || l.cause != ZeroOrAbsent || !f.Type.AdmitsZero() {
		return false
	}
	s, isStruct := f.Type.Shape.(*model.Struct)
	return isStruct && slices.ContainsFunc(s.Fields, func(f *model.Field) bool { return f.Required && f.Go.Omit == model.OmitNever && !f.Type.Nullable })
}

// explainRefusal reports whether the losses account for each error of the server and of ValidateUpdate.
func (o *Oracle) explainRefusal(unchanged, stored admit.Object, lost losses, server field.ErrorList, generated []probe.Error, out *Outcome) bool {
	anyway := o.update(unchanged, stored).Errors
	for _, err := range server {
		has := func(errs field.ErrorList) bool {
			return slices.ContainsFunc(errs, func(e *field.Error) bool { return e.Field == err.Field && e.Type == err.Type })
		}
		if has(anyway) {
			continue
		}
		causes := lost.behind(unchanged, func(object admit.Object) bool { return has(o.update(object, stored).Errors) })
		immutable := err.Type == field.ErrorTypeForbidden && strings.Contains(err.Detail, "cannot be")
		if len(causes) == 0 || immutable && !o.Warned && slices.Equal(causes.causes(), []Exception{Respelt}) {
			return false
		}
		for _, cause := range causes.causes() {
			if immutable {
				out.known(Frozen(cause))
			} else {
				out.known(Refused(cause))
			}
		}
	}
	if sameErrors(probe.Errors(server), generated) {
		return true
	}
	// ValidateUpdate has the old object as Go holds it too.
	causes := lost.behind(unchanged, func(object admit.Object) bool {
		old := route{"metadata"}.with(object, stored["metadata"]).(admit.Object)
		return sameErrors(probe.Errors(o.update(lost.applyTo(unchanged), old).Errors), generated)
	})
	for _, cause := range causes.causes() {
		out.known(Refused(cause))
	}
	if len(causes) == 0 && lost.readsUnwritable(probe.Errors(server), generated) {
		out.known(Refused(Unwritable))
		return true
	}
	return len(causes) > 0
}

// withoutOmittedZeros drops what Go writes for a field that the schema lacks and that nobody has set.
// A typed client asks for no strict validation, so the server drops that too.
func (o *Oracle) withoutOmittedZeros(object admit.Object) admit.Object {
	each(o.Kind, object, nil, func(t *model.Type, v any, _ route) {
		s, isStruct := t.Shape.(*model.Struct)
		if entries, _ := v.(map[string]any); isStruct {
			for _, f := range s.Omitted {
				if zero, found := entries[f.Name]; found && f.WritesZero() && isZeroOf(f, zero) {
					delete(entries, f.Name)
				}
			}
		}
	})
	return object
}

// isZeroOf reports whether v is what a field marshals to while it is zero.
func isZeroOf(f *model.Field, v any) bool {
	entries, isObject := v.(map[string]any)
	if _, isStruct := f.Type.Shape.(*model.Struct); !isStruct || f.Go.Pointer || !isObject {
		return reflect.DeepEqual(v, f.Zero().Unstructured()) || f.Type.Opaque() && isZero(v)
	}
	s := f.Type.Def.Origin().Type.Shape.(*model.Struct)
	for name, entry := range entries {
		if inner := s.Field(name); inner == nil && !isZero(entry) || inner == nil && s.Open || inner != nil && (!inner.WritesZero() || !isZeroOf(inner, entry)) {
			return false
		}
	}
	return true
}
