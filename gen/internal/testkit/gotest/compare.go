package gotest

import (
	"encoding/json"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"apigen.dev/apigen/gen/internal/kube/admit"
	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/testkit/gotest/probe"
)

// An Exception is a known way in which Go differs from the server. docs/one-verdict.md has them all.
type Exception string

// The exceptions that are not about what a Go type loses.
const (
	ArrayForString Exception = "array for a string with a format"
	Undecodable    Exception = "rules on a value that Go cannot hold"
	Varies         Exception = "the server's own answer varies"
	UnwritableTime Exception = "an old time that Go cannot write back"
)

// metav1.Time writes the first of these as null, and the others with a year beyond 0000 to 9999.
var unwritableTime = regexp.MustCompile(`"(0001-01-01T00:00:00Z|9999-12-31T[0-9:.]+-|0000-01-01T[0-9:.]+[+])`)

// A Verdict is the server's on one request.
type Verdict struct {
	Sent, Stored admit.Object
	Errors       field.ErrorList
}

// An Oracle holds answers against the server. It is not safe for concurrent use.
type Oracle struct {
	Server *admit.Server
	// Kind is the type of the objects.
	Kind    *model.Type
	created map[string]Verdict
}

// Create returns the verdict on a new object, and remembers it.
func (o *Oracle) Create(object json.RawMessage) Verdict {
	v, known := o.created[string(object)]
	if !known {
		if o.created == nil {
			o.created = map[string]Verdict{}
		}
		v = o.update(objectOf(object), nil)
		o.created[string(object)] = v
	}
	return v
}

func (o *Oracle) update(object, old admit.Object) Verdict {
	stored, errs := o.Server.Update(object, old)
	return Verdict{object, stored, errs}
}

func objectOf(data json.RawMessage) admit.Object {
	if data == nil {
		return nil
	}
	object, _ := model.Value(data).Unstructured().(admit.Object)
	return object
}

// An Outcome has the ways in which an answer differs from the server's.
type Outcome struct {
	// Problems break what the generated code promises.
	Problems   []string
	Exceptions []Exception
}

func (out *Outcome) problem(format string, args ...any) {
	out.Problems = append(out.Problems, fmt.Sprintf(format, args...))
}

// Compare holds Parse against the server's verdict on the bytes, and Validate and Default against
// its verdict on what Go marshals.
func (o *Oracle) Compare(q probe.Question, a probe.Answer) (out Outcome) {
	if a.Fault != "" {
		return Outcome{Problems: []string{a.Fault}}
	}
	if status := o.Kind.Shape.(*model.Struct).Field("status"); status != nil && status.Go.ZeroIsUnset {
		a.Plain, a.PlainOld, a.Defaulted = withoutStatus(a.Plain, a.ZeroStatus), withoutStatus(a.PlainOld, a.ZeroStatus), withoutStatus(a.Defaulted, a.ZeroStatus)
	}
	created := o.Create(q.Object)
	o.compareParse(created, a, &out)
	if a.Decode != "" {
		return out // if the server admits it, Parse has decoded what it would store
	}
	want := created
	if plain := o.asSent(a.Plain); a.PlainOld != nil || !reflect.DeepEqual(plain, created.Sent) {
		want = o.update(plain, o.asSent(a.PlainOld))
	}
	if errs := probe.Errors(want.Errors); !sameErrors(errs, a.Validate) && unwritableTime.Match(q.Old) {
		out.Exceptions = append(out.Exceptions, UnwritableTime)
	} else if !sameErrors(errs, a.Validate) && o.sometimes(want.Sent, o.asSent(a.PlainOld), a.Validate) {
		out.Exceptions = append(out.Exceptions, Varies)
	} else if !sameErrors(errs, a.Validate) {
		out.problem("on %s after %s Validate says %v, the server %v", a.Plain, a.PlainOld, a.Validate, errs)
	}
	if want.Errors == nil && slices.Contains(losses(o.Kind, want.Stored, o.asSent(a.Defaulted)), unexplained) {
		out.problem("Default gives %s, the server stores %s", a.Defaulted, model.ValueOf(want.Stored))
	}
	return out
}

// withoutStatus drops a status that is zero, as a server with the subresource does.
func withoutStatus(data, zero json.RawMessage) json.RawMessage {
	object := objectOf(data)
	if object == nil || !reflect.DeepEqual(object["status"], objectOf(zero)) {
		return data
	}
	delete(object, "status")
	return json.RawMessage(model.ValueOf(object))
}

// sometimes reports whether the server gives the errors when it is asked again. Its == on objects
// stops at a difference or at a fault, in the random order of a map.
func (o *Oracle) sometimes(object, old admit.Object, generated []probe.Error) bool {
	for range 200 {
		if sameErrors(probe.Errors(o.update(object, old).Errors), generated) {
			return true
		}
	}
	return false
}

// asSent fills in what a typed client does, and Validate lets be empty.
func (o *Oracle) asSent(data json.RawMessage) admit.Object {
	object := objectOf(data)
	if def := o.Kind.Def; object != nil {
		for name, value := range map[string]string{"apiVersion": def.Package.APIVersion(), "kind": def.Name} {
			if object[name] == nil {
				object[name] = value
			}
		}
	}
	return object
}

func (o *Oracle) compareParse(created Verdict, a probe.Answer, out *Outcome) {
	want := probe.Errors(created.Errors)
	if !sameErrors(want, a.Parse) {
		if out.Exceptions = o.explain(created, a); out.Exceptions == nil && o.sometimes(created.Sent, nil, a.Parse) {
			out.Exceptions = []Exception{Varies}
		} else if out.Exceptions == nil {
			out.problem("Parse says %v, the server %v; Go holds %s", a.Parse, want, a.Plain)
		}
	} else if want == nil && slices.Contains(losses(o.Kind, created.Stored, objectOf(a.Parsed)), unexplained) {
		out.problem("Parse gives %s, the server stores %s", a.Parsed, model.ValueOf(created.Stored))
	}
}

// explain returns the known causes of a difference between Parse and the server, or nil.
func (o *Oracle) explain(created Verdict, a probe.Answer) []Exception {
	_, errs := o.Server.WithoutRules().Create(created.Sent)
	keywords := probe.Errors(errs)
	got, sent := placesOf(a.Parse), placesOf(probe.Errors(created.Errors))
	switch rest := slices.DeleteFunc(slices.Clone(a.Parse), isArrayForString); {
	case len(rest) < len(a.Parse) && len(missing(placesOf(rest), sent)) == 0:
		return []Exception{ArrayForString}
	case a.Decode != "" && keywords != nil && sameErrors(keywords, a.Parse):
		return []Exception{Undecodable}
	case a.Decode != "" || len(missing(placesOf(keywords), got)) > 0 || keywords != nil && a.Parse == nil:
		return nil
	}
	// Only rules differ. Each must say what the server says of the object as Go holds it.
	held := objectOf(a.Plain)
	for name, zero := range map[string]json.RawMessage{"spec": a.ZeroSpec, "status": a.ZeroStatus} {
		if zero != nil && created.Sent[name] != nil {
			held[name] = objectOf(zero)
		}
	}
	lost, kept := losses(o.Kind, created.Sent, held), placesOf(probe.Errors(o.Server.Rules(held)))
	if slices.Contains(lost, unexplained) || len(missing(missing(got, sent), kept)) > 0 || len(missing(missing(sent, got), missing(sent, kept))) > 0 {
		return nil
	}
	return lost
}

func isArrayForString(err probe.Error) bool {
	return strings.HasSuffix(err.Message, `"array": must be of type string`)
}

func sameErrors(server, generated []probe.Error) bool {
	// Of several parts of resources that it cannot read, the server names one at random.
	if unreadable := slices.DeleteFunc(slices.Clone(generated), isReadable); len(unreadable) > 1 {
		return server != nil && len(missing(placesOf(server), placesOf(generated))) == 0
	}
	return (server == nil) == (generated == nil) && slices.Equal(placesOf(server), placesOf(generated))
}

func isReadable(err probe.Error) bool {
	return !strings.HasSuffix(err.Message, ": must be a string") && !strings.Contains(err.Message, "json: cannot unmarshal")
}

// placesOf returns the path and type of each error. It skips those that
// the server reports without a path, such as those of oneOf.
func placesOf(errs []probe.Error) (list []string) {
	for _, err := range errs {
		if _, path, found := strings.Cut(err.Message, " in "); found && strings.Contains(err.Message, "value must be of type") {
			err.Field = path // a number beyond its format has its path in the message alone
		}
		if err.Field != "<nil>" && !strings.Contains(err.Message, "must validate") && !strings.Contains(err.Message, "must not validate") {
			list = append(list, strings.TrimPrefix(err.Field, ".")+" "+string(err.Type))
		}
	}
	slices.Sort(list)
	list = slices.Compact(list)
	// Of a value of the wrong type, the server may also say that it is invalid.
	return slices.DeleteFunc(slices.Clone(list), func(place string) bool {
		path, invalid := strings.CutSuffix(place, " "+string(field.ErrorTypeInvalid))
		return invalid && slices.Contains(list, path+" "+string(field.ErrorTypeTypeInvalid))
	})
}

// missing returns those of a that b lacks.
func missing(a, b []string) []string {
	return slices.DeleteFunc(slices.Clone(a), func(s string) bool { return slices.Contains(b, s) })
}
