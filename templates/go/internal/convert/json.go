package convert

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/resource"
	kjson "k8s.io/apimachinery/pkg/util/json"

	"apigen.dev/apigen/templates/go/internal/pattern"
)

// Beside JSON, a value may be absent, or the failure of the function that was to make it. A failure
// becomes an error only in the version that is asked for.
type (
	nothing struct{}
	failure struct{ err error }
)

var absent any = nothing{}

func isAbsent(v any) bool {
	_, is := v.(nothing)
	return is
}

func isJSON(v any) bool {
	_, failed := v.(failure)
	return !failed && !isAbsent(v)
}

// dig returns the value at a path of names.
func dig(v any, path ...string) any {
	for _, name := range path {
		switch members := v.(type) {
		case failure:
			return v
		case map[string]any:
			var has bool
			if v, has = members[name]; !has {
				return absent
			}
		default:
			return absent
		}
	}
	return v
}

func equal(a, b any) bool {
	switch a.(type) {
	case string, int64, bool, nothing:
		return a == b
	}
	return reflect.DeepEqual(a, b)
}

func sortedKeys[V any](m map[string]V) []string {
	keys := make([]string, 0, len(m))
	for key := range m {
		keys = append(keys, key)
	}
	slices.Sort(keys)
	return keys
}

// An encoder writes compact JSON, in which < and > take one byte.
type encoder struct{ text []byte }

// encode returns bytes that last until the next call.
func (e *encoder) encode(v any) []byte {
	e.text = appendJSON(e.text[:0], v)
	return e.text
}

func encode(v any) []byte { return appendJSON(make([]byte, 0, 1024), v) }

// appendJSON walks a tree itself, since reflection would take a quarter of a conversion's time. All that
// needs more than copying is left to the library.
func appendJSON(text []byte, v any) []byte {
	switch v := v.(type) {
	case map[string]any:
		if len(v) > 0 {
			return appendObject(text, v, appendJSON)
		}
	case map[string]string:
		if len(v) > 0 {
			return appendObject(text, v, appendString)
		}
	case []any:
		if len(v) > 0 {
			for i, item := range v {
				text = appendJSON(append(text, "[,"[min(i, 1)]), item)
			}
			return append(text, ']')
		}
	case string:
		return appendString(text, v)
	case int64:
		return strconv.AppendInt(text, v, 10)
	case bool:
		return strconv.AppendBool(text, v)
	}
	return appendEncoded(text, v)
}

func appendObject[V any](text []byte, members map[string]V, appendValue func([]byte, V) []byte) []byte {
	for i, name := range sortedKeys(members) {
		text = appendString(append(text, "{,"[min(i, 1)]), name)
		text = appendValue(append(text, ':'), members[name])
	}
	return append(text, '}')
}

func appendString(text []byte, s string) []byte {
	out := append(text, '"')
	for _, c := range []byte(s) {
		if c < ' ' || c > '~' {
			return appendEncoded(text, s)
		}
		if c == '"' || c == '\\' {
			out = append(out, '\\')
		}
		out = append(out, c)
	}
	return append(out, '"')
}

func appendEncoded(text []byte, v any) []byte {
	out := bytes.NewBuffer(text)
	library := json.NewEncoder(out)
	library.SetEscapeHTML(false)
	_ = library.Encode(v) // it was JSON before
	return bytes.TrimSuffix(out.Bytes(), []byte("\n"))
}

// treeOf returns the JSON of a Go struct. The decoder fills an any much faster than a map.
func treeOf(v any) (map[string]any, error) {
	tree, err := recast[any](v)
	members, _ := tree.(map[string]any)
	return members, err
}

func recast[T any](v any) (out T, err error) {
	data, err := json.Marshal(v)
	if err != nil {
		return out, err
	}
	err = kjson.Unmarshal(data, &out)
	return out, err
}

// The functions below name a value in annotations. Their results are stored, and must never change.

func digest(text []byte) string {
	sum := sha256.Sum256(text)
	return hex.EncodeToString(sum[:5])
}

// exactID names a value as it is written.
func exactID(v any) string { return digest(spell(make([]byte, 0, 512), v, false)) }

// looseID names a value whether or not a Go client has written it back.
func looseID(v any) string { return digest(spell(nil, v, true)) }

// spell writes a value in one way. With loose set, it leaves out zero and empty members, and has one
// spelling for all that reads as the same quantity or time.
func spell(text []byte, v any, loose bool) []byte {
	switch v := v.(type) {
	case map[string]any:
		text = append(text, '{')
		for _, name := range sortedKeys(v) {
			before := len(text)
			text = spellText(text, name)
			start := len(text)
			if text = spell(text, v[name], loose); loose && slices.Contains(zeros, string(text[start:])) {
				text = text[:before]
			}
		}
		return append(text, '}')
	case []any:
		text = append(text, '[')
		for _, item := range v {
			text = spell(text, item, loose)
		}
		return append(text, ']')
	case string:
		return spellScalar(text, v, loose)
	case int64:
		return spellScalar(text, strconv.FormatInt(v, 10), loose)
	case float64:
		if v == math.Trunc(v) && math.Abs(v) < 1<<53 {
			return spell(text, int64(v), loose)
		}
		return spellScalar(text, strconv.FormatFloat(v, 'g', -1, 64), loose)
	case bool:
		return strconv.AppendBool(text, v)
	}
	return append(text, '~')
}

var zeros = []string{"{}", "[]", "0:", "1:0", "false", "~"}

func spellText(text []byte, s string) []byte {
	return append(append(strconv.AppendInt(text, int64(len(s)), 10), ':'), s...)
}

func spellScalar(text []byte, s string, loose bool) []byte {
	if !loose {
		return spellText(text, s)
	}
	if q, ok := quantityOf(s); ok {
		s = resource.NewDecimalQuantity(*q.AsDec(), resource.DecimalExponent).String()
	} else if len(s) > len(time.DateOnly) && s[len(time.DateOnly)] == 'T' {
		if t, err := time.Parse(time.RFC3339, s); err == nil {
			s = t.UTC().Format(time.RFC3339)
		}
	}
	return spellText(text, s)
}

// textDiffers finds what looseID overlooks: plain strings that differ, yet read as one quantity, such as
// "1.1" and "1.10". Go has written given, so a string in it is plain if Go spells no quantity so.
func textDiffers(given, shown any, plain bool) bool {
	switch given := given.(type) {
	case string:
		q, isQuantity := quantityOf(given)
		text, isText := shown.(string)
		return isText && text != given && (plain || isQuantity && q.String() != given)
	case []any:
		items, _ := shown.([]any)
		for i := range min(len(given), len(items)) {
			if textDiffers(given[i], items[i], false) {
				return true
			}
		}
	case map[string]any:
		for name, member := range given {
			if textDiffers(member, dig(shown, name), false) {
				return true
			}
		}
	}
	return false
}

// A quantity with a long exponent takes without end to parse.
var (
	smallQuantity = pattern.New(`^[+-]?[0-9.]{1,40}([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,3})?$`)
	hugeExponent  = pattern.New(`^\s*[+-]?[0-9.]+[eE][+-]?[0-9]{4,}\s*$`)
)

// mayHang reports whether a value has a part that Go might take without end to decode as a quantity.
func mayHang(v any) bool {
	switch v := v.(type) {
	case string:
		return len(v) > 4 && v[0] <= '9' && strings.ContainsAny(v, "eE") && hugeExponent.Match(v)
	case []any:
		return slices.ContainsFunc(v, mayHang)
	case map[string]any:
		for _, member := range v {
			if mayHang(member) {
				return true
			}
		}
	}
	return false
}

func quantityOf(v any) (resource.Quantity, bool) {
	text, isText := v.(string)
	if !isText {
		text = fmt.Sprint(v)
	}
	if !smallQuantity.Match(text) {
		return resource.Quantity{}, false
	}
	q, err := resource.ParseQuantity(text)
	return q, err == nil
}
