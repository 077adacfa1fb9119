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

// A Verdict is the server's on one request.
type Verdict struct {
	Sent, Stored admit.Object
	Errors       field.ErrorList
}

// An Oracle holds answers against the server. It is not safe for concurrent use.
type Oracle struct {
	Server *admit.Server
	// Kind is the type of the objects.
	Kind *model.Type
	// Warned says that apigen has reported an immutable field that it compares by spelling.
	Warned  bool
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

func (out *Outcome) known(e Exception) {
	if !slices.Contains(out.Exceptions, e) {
		out.Exceptions = append(out.Exceptions, e)
	}
}

// Compare holds Parse against the server's verdict on the bytes, and Validate and Default against
// its verdict on what Go marshals.
func (o *Oracle) Compare(q probe.Question, a probe.Answer) (out Outcome) {
	if a.Fault != "" {
		return Outcome{Problems: []string{a.Fault}}
	}
	if status := o.Kind.Shape.(*model.Struct).Field("status"); status != nil && status.Go.ZeroIsUnset {
		a.Plain, a.PlainOld, a.Defaulted = withoutStatus(a.Plain, a.ZeroStatus), withoutStatus(a.PlainOld, a.ZeroOldStatus), withoutStatus(a.Defaulted, a.ZeroStatus)
	}
	created := o.Create(q.Object)
	o.compareParse(created, a, &out)
	if q.Stored != nil {
		o.compareWriteBack(q, a, &out)
	}
	if a.Decode != "" {
		return out // if the server admits it, Parse has decoded what it would store
	}
	want := created
	if plain := o.asSent(a.Plain); a.PlainOld != nil || !reflect.DeepEqual(plain, created.Sent) {
		want = o.update(plain, o.asSent(a.PlainOld))
	}
	switch errs := probe.Errors(want.Errors); {
	case sameErrors(errs, a.Validate):
	case o.lossesIn(q, a).readsUnwritable(errs, a.Validate):
		out.known(UnwritableRead)
	case o.stopsAtHugeQuantity(want.Sent, o.asSent(a.PlainOld), a.Validate):
		out.known(Undecodable)
	case o.sometimes(want.Sent, o.asSent(a.PlainOld), a.Validate):
		out.known(Varies)
	default:
		out.problem("on %s after %s Validate says %v, the server %v", a.Plain, a.PlainOld, a.Validate, errs)
	}
	o.compareSpec(a, &out)
	if want.Errors == nil && lossesOf(o.Kind, want.Stored, o.asSent(a.Defaulted)).have(unexplained) {
		out.problem("Default gives %s, the server stores %s", a.Defaulted, model.ValueOf(want.Stored))
	}
	return out
}

// compareSpec holds the Validate of the spec against that of the kind, where the kind has nothing to add.
func (o *Oracle) compareSpec(a probe.Answer, out *Outcome) {
	if !a.SpecJudged || o.Kind.Shape.(*model.Struct).Field("spec").Type.Narrowed() {
		return
	}
	own := slices.Clone(a.Spec)
	for i, err := range own {
		own[i].Field = strings.TrimSuffix("spec."+err.Field, ".<nil>")
	}
	elsewhere := slices.ContainsFunc(a.Validate, func(err probe.Error) bool { return !strings.HasPrefix(err.Field, "spec") })
	// After metadata that cannot be read, the server judges nothing.
	if !elsewhere && !slices.ContainsFunc(a.Validate, func(err probe.Error) bool { return !isReadable(err) }) && !sameErrors(a.Validate, own) {
		out.problem("on %s the kind's Validate says %v, and the spec's %v", a.Plain, a.Validate, own)
	}
}

// lossesIn returns what the object and the old one have lost in Go.
func (o *Oracle) lossesIn(q probe.Question, a probe.Answer) losses {
	lost := lossesOf(o.Kind, objectOf(q.Object), objectOf(a.Plain))
	if a.PlainOld != nil {
		lost = append(lost, lossesOf(o.Kind, objectOf(q.Old), objectOf(a.PlainOld))...)
	}
	return lost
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
	return o.withoutOmittedZeros(object)
}

func (o *Oracle) compareParse(created Verdict, a probe.Answer, out *Outcome) {
	want := probe.Errors(created.Errors)
	if !sameErrors(want, a.Parse) {
		if out.Exceptions = o.explain(created, a); out.Exceptions == nil && o.sometimes(created.Sent, nil, a.Parse) {
			out.Exceptions = []Exception{Varies}
		} else if out.Exceptions == nil {
			out.problem("Parse says %v, the server %v; Go holds %s", a.Parse, want, a.Plain)
		}
	} else if want == nil && lossesOf(o.Kind, created.Stored, objectOf(a.Parsed)).have(unexplained) {
		out.problem("Parse gives %s, the server stores %s", a.Parsed, model.ValueOf(created.Stored))
	}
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

var ofLogic = regexp.MustCompile(`\((allOf|anyOf|oneOf|not)\)`)

// placesOf returns the path and type of each error. It skips those that
// the server reports without a path, such as those of oneOf.
func placesOf(errs []probe.Error) (list []string) {
	for _, err := range errs {
		if _, path, found := strings.Cut(err.Message, " in "); found && strings.Contains(err.Message, "value must be of type") {
			err.Field = path // a number beyond its format has its path in the message alone
		}
		if err.Field != "<nil>" && !ofLogic.MatchString(err.Message) {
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
