package gotest

import (
	"encoding/json"
	"math"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"apigen.dev/apigen/gen/internal/kube/admit"
	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/testkit/gotest/probe"
)

// An Exception is a known way in which Go differs from the server. docs/one-verdict.md has them all.
// None is granted unless its cause shows at the path that differs.
type Exception string

// The exceptions that are not about what a Go type loses.
const (
	ArrayForString Exception = "array for a string with a format"
	Undecodable    Exception = "rules on a value that Go cannot hold"
	Varies         Exception = "the server's own answer varies"
	UnwritableRead Exception = "Validate on a time or quantity that Go cannot write"
)

// explain returns the known causes of a difference between Parse and the server, or nil.
func (o *Oracle) explain(created Verdict, a probe.Answer) []Exception {
	_, errs := o.Server.WithoutRules().Create(created.Sent)
	keywords := probe.Errors(errs)
	got, sent := placesOf(a.Parse), placesOf(probe.Errors(created.Errors))
	arrays := o.pathsWhere(created.Sent, isArrayForString)
	switch rest := slices.DeleteFunc(slices.Clone(a.Parse), isAt(arrays)); {
	case len(rest) < len(a.Parse) && len(missing(placesOf(rest), sent)) == 0:
		return []Exception{ArrayForString}
	case a.Decode != "" && sameErrors(keywords, a.Parse) && slices.ContainsFunc(a.Parse, isAt(o.pathsWhere(created.Sent, isBeyondGo))):
		return []Exception{Undecodable}
	case a.Decode != "" || len(missing(placesOf(keywords), got)) > 0 || keywords != nil && a.Parse == nil:
		return nil
	}
	held := objectOf(a.Plain)
	for name, zero := range map[string]json.RawMessage{"spec": a.ZeroSpec, "status": a.ZeroStatus} {
		if created.Sent[name] == nil {
			delete(held, name)
		} else if zero != nil {
			held[name] = objectOf(zero)
		}
	}
	lost := lossesOf(o.Kind, created.Sent, held)
	if lost.have(unexplained) {
		return nil
	}
	// Only rules differ. At each such path the server must say what Go does, once the losses are made.
	extra, lacking := missing(got, sent), missing(sent, got)
	if len(extra)+len(lacking) == 0 { // an error of the whole object has no path
		return lost.behind(created.Sent, func(object admit.Object) bool { return (o.Server.Rules(object) == nil) == (a.Parse == nil) }).causes()
	}
	return lost.behind(created.Sent, func(object admit.Object) bool {
		kept := placesOf(probe.Errors(o.Server.Rules(object)))
		return len(missing(extra, kept)) == 0 && len(missing(lacking, kept)) == len(lacking)
	}).causes()
}

func (o *Oracle) pathsWhere(object admit.Object, holds func(*model.Type, any) bool) (paths []string) {
	each(o.Kind, object, nil, func(t *model.Type, v any, at route) {
		if holds(t, v) {
			paths = append(paths, at.String())
		}
	})
	return paths
}

func isAt(paths []string) func(probe.Error) bool {
	return func(err probe.Error) bool { return slices.Contains(paths, dotted(err.Field)) }
}

func isArrayForString(t *model.Type, v any) bool {
	_, isArray := v.([]any)
	switch t.Shape.(type) {
	case model.String, model.Bytes, model.Time:
		return isArray && t.Constraints.Format != ""
	}
	return false
}

// isBeyondGo reports whether the Go type of t cannot hold v.
func isBeyondGo(t *model.Type, v any) bool {
	var into any
	switch s := t.Shape.(type) {
	case model.Integer:
		into = map[string]any{
			"int8": new(int8), "int16": new(int16), "int32": new(int32), "int64": new(int64), "int": new(int),
			"uint8": new(uint8), "uint16": new(uint16), "uint32": new(uint32), "uint64": new(uint64), "uint": new(uint),
		}[s.Go]
	case model.Number:
		return s.Go == "float32" && math.Abs(asFloat(v)) > math.MaxFloat32
	case model.IntOrString:
		into = new(intstr.IntOrString)
	case model.Quantity:
		into = new(resource.Quantity)
	case model.Time:
		into = new(metav1.Time)
	case model.Bytes:
		into = new([]byte)
	case model.String:
		return t.Opaque() && t.Check(model.ValueOf(v)) != nil
	default:
		return false
	}
	return json.Unmarshal([]byte(model.ValueOf(v)), into) != nil
}

var hugeExponent = regexp.MustCompile(`[eE][+-]?[0-9]{4}`)

// stopsAtHugeQuantity reports whether Go has refused a quantity that could take without end to read, and
// has run no rules for that reason.
func (o *Oracle) stopsAtHugeQuantity(object, old admit.Object, generated []probe.Error) bool {
	huge := o.pathsWhere(object, func(t *model.Type, v any) bool {
		text, _ := v.(string)
		return isQuantity(t) && hugeExponent.MatchString(text)
	})
	if !slices.ContainsFunc(generated, isAt(huge)) {
		return false
	}
	_, keywords := o.Server.WithoutRules().Update(object, old)
	return sameErrors(probe.Errors(keywords), generated)
}

// readsUnwritable reports whether each error on which two lists differ is that of a rule around a
// value which Go can read and cannot write.
func (all losses) readsUnwritable(server, generated []probe.Error) bool {
	a, b := placesOf(server), placesOf(generated)
	for _, place := range slices.Concat(missing(a, b), missing(b, a)) {
		at := dotted(place[:strings.LastIndex(place, " ")])
		around := at[:strings.LastIndex(at, ".")+1] // a rule may name a field as the place of its error
		if !slices.ContainsFunc(all, func(l loss) bool { return l.cause == Unwritable && strings.HasPrefix(l.at.String(), around) }) {
			return false
		}
	}
	return all.have(Unwritable)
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
