package convert

import (
	"encoding/json"
	"strings"
	"time"

	kjson "k8s.io/apimachinery/pkg/util/json"

	"apigen.dev/apigen/templates/go/scalar"
)

// A Func converts unstructured JSON.
type Func func(any) (any, error)

func (f Func) call(v any) (any, error) {
	if f == nil {
		return v, nil
	}
	return f(v)
}

// With makes a Func of a function on Go values.
func With[In, Out any](convert func(In) (Out, error)) Func {
	return func(v any) (any, error) {
		in, err := recast[In](v)
		if err != nil {
			return nil, err
		}
		out, err := convert(in)
		if err != nil {
			return nil, err
		}
		return recast[any](&out)
	}
}

func recast[T any](v any) (out T, err error) {
	data, err := json.Marshal(v)
	if err != nil {
		return out, err
	}
	err = kjson.Unmarshal(data, &out)
	return out, err
}

// The functions below never fail, since one stored value would then make a whole list unreadable.
// They keep a spelling that is valid as it is, and pass on what was not valid before. A duration that
// the target cannot say becomes the nearest that it can, and Value keeps the exact one.

// longest is a round duration that both dialects can spell.
const longest = 99 * 365 * 24 * time.Hour

// ToGoDuration converts a Prometheus duration.
func ToGoDuration(v any) (any, error) {
	text, _ := v.(string)
	if !scalar.PromDuration(text).IsValid() || scalar.GoDuration(text).IsValid() {
		return v, nil
	}
	d := scalar.PromDuration(text).Duration()
	if !scalar.NewGoDuration(d).IsValid() {
		d = longest
	}
	// People write 24h, not 24h0m0s.
	return strings.NewReplacer("h0m0s", "h", "m0s", "m").Replace(string(scalar.NewGoDuration(d))), nil
}

// ToPromDuration converts a Go duration.
func ToPromDuration(v any) (any, error) { return toProm(v, 0), nil }

// ToNonZeroPromDuration converts a duration of either dialect.
func ToNonZeroPromDuration(v any) (any, error) { return toProm(v, time.Millisecond), nil }

func toProm(v any, least time.Duration) any {
	text, _ := v.(string)
	prom := scalar.PromDuration(text)
	if prom.IsValid() && prom.Duration() >= least || !prom.IsValid() && !scalar.GoDuration(text).IsValid() {
		return v
	}
	d := max(scalar.GoDuration(text).Duration().Round(time.Millisecond), least)
	prom, err := scalar.NewPromDuration(d)
	if err != nil {
		prom, _ = scalar.NewPromDuration(longest)
	}
	return string(prom)
}

// ToSemVer converts a SemVerTag.
func ToSemVer(v any) (any, error) {
	if text, _ := v.(string); scalar.SemVerTag(text).IsValid() {
		return strings.TrimPrefix(text, "v"), nil
	}
	return v, nil
}

// ToSemVerTag converts a SemVer.
func ToSemVerTag(v any) (any, error) {
	if text, _ := v.(string); scalar.SemVer(text).IsValid() {
		return "v" + text, nil
	}
	return v, nil
}
