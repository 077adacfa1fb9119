package model

import (
	"bytes"
	"encoding/json"
	"math/big"
	"strconv"
	"strings"
	"unicode/utf8"

	kjson "k8s.io/apimachinery/pkg/util/json"
)

// A Value is a JSON value as compact text with sorted keys, so equal values are ==. The empty Value
// is none.
type Value string

// Null is JSON's null.
const Null Value = "null"

// ValueOf returns the Value of anything that marshals to JSON, and panics on anything else.
func ValueOf[T any](v T) Value {
	switch v := any(v).(type) {
	case int64:
		return Value(strconv.FormatInt(v, 10))
	case string:
		if !strings.ContainsFunc(v, func(r rune) bool { return r < ' ' || r > '~' || r == '"' || r == '\\' }) {
			return Value(`"` + v + `"`)
		}
	}
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(v); err != nil {
		panic(err)
	}
	return Value(bytes.TrimSpace(text.Bytes()))
}

// MarshalJSON returns the value as it is.
func (v Value) MarshalJSON() ([]byte, error) { return []byte(v), nil }

// UnmarshalJSON keeps the text, which is canonical where it is a part of a Value.
func (v *Value) UnmarshalJSON(data []byte) error {
	*v = Value(data)
	return nil
}

// Unstructured returns the value as Kubernetes' libraries hold JSON.
func (v Value) Unstructured() any {
	var out any
	_ = kjson.Unmarshal([]byte(v), &out) // a Value is valid JSON or none
	return out
}

// Text returns the value if it is a string.
func (v Value) Text() (string, bool) {
	if len(v) > 1 && v[0] == '"' && v[len(v)-1] == '"' {
		if text := string(v[1 : len(v)-1]); !strings.Contains(text, `\`) && utf8.ValidString(text) {
			return text, true
		}
	}
	return decode[string](v, `"`)
}

// List returns the items if the value is an array.
func (v Value) List() ([]Value, bool) { return decode[[]Value](v, "[") }

// Object returns the entries if the value is an object.
func (v Value) Object() (map[string]Value, bool) { return decode[map[string]Value](v, "{") }

// Number returns the value if it is a number.
func (v Value) Number() (*big.Rat, bool) {
	if v == "" || v.JSONType() != JSONNumber {
		return nil, false
	}
	if n, err := strconv.ParseInt(string(v), 10, 64); err == nil {
		return new(big.Rat).SetInt64(n), true
	}
	return new(big.Rat).SetString(string(v))
}

// Decimal spells a number as JSON does, with all its digits and no exponent.
func Decimal(n *big.Rat) string {
	places, _ := n.FloatPrec()
	return n.FloatString(places)
}

func decode[T string | []Value | map[string]Value](v Value, opening string) (none T, ok bool) {
	if !strings.HasPrefix(string(v), opening) {
		return none, false
	}
	var out T
	ok = json.Unmarshal([]byte(v), &out) == nil
	return out, ok
}
