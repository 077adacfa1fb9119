package check

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"reflect"
	"strconv"
	"time"

	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	kjson "k8s.io/apimachinery/pkg/util/json"
)

// IsZero reports whether the option omitzero leaves *v out.
func IsZero[T any](v *T) bool {
	if z, ok := any(v).(interface{ IsZero() bool }); ok {
		return z.IsZero()
	}
	return reflect.ValueOf(v).Elem().IsZero()
}

// PointsToZero reports whether the option omitzero leaves the pointer v out.
func PointsToZero[T any](v *T) bool {
	z, ok := any(v).(interface{ IsZero() bool })
	return v == nil || ok && z.IsZero()
}

// IsEmpty reports whether the option omitempty leaves *v out.
func IsEmpty[T any](v *T) bool {
	switch value := reflect.ValueOf(v).Elem(); value.Kind() {
	case reflect.Struct:
		return false
	case reflect.Array, reflect.Map, reflect.Slice, reflect.String:
		return value.Len() == 0
	default:
		return value.IsZero()
	}
}

// IsNull reports whether v marshals to null.
func IsNull(v *runtime.RawExtension) bool {
	if v.Raw == nil {
		return v.Object == nil
	}
	return string(bytes.TrimSpace(v.Raw)) == "null"
}

// Tree returns what v marshals to, as Kubernetes' libraries hold JSON.
func Tree(v any) (tree any, err error) {
	data, err := json.Marshal(v)
	if err != nil {
		return nil, err
	}
	err = kjson.Unmarshal(data, &tree)
	return tree, err
}

// As returns what v marshals to, read as a T. It is zero if that is no T.
func As[T any](v any) (out T) {
	if data, err := json.Marshal(v); err == nil {
		_ = kjson.Unmarshal(data, &out) // validation has reported a value of another type
	}
	return out
}

// TimeText returns the string that t marshals to.
func TimeText(t metav1.Time) string { return t.UTC().Format(time.RFC3339) }

// QuantityText returns the string that q marshals to. It takes a copy, as String writes to a cache.
func QuantityText(q resource.Quantity) string { return q.String() }

// BytesText returns the string that b marshals to.
func BytesText(b []byte) string { return base64.StdEncoding.EncodeToString(b) }

// Float32 returns the number that f marshals to: 0.1, and not 0.10000000149.
func Float32(f float32) float64 {
	var buffer [32]byte
	wide, _ := strconv.ParseFloat(string(strconv.AppendFloat(buffer[:0], float64(f), 'g', -1, 32)), 64)
	return wide
}

// IsJSON reports whether v can be marshalled.
func IsJSON(v *runtime.RawExtension) bool {
	if v.Raw != nil {
		return json.Valid(v.Raw)
	}
	_, err := v.MarshalJSON()
	return err == nil
}

// IsObject reports whether v holds the text of a JSON object.
func IsObject(v *runtime.RawExtension) bool {
	return json.Valid(v.Raw) && bytes.TrimSpace(v.Raw)[0] == '{'
}

// AreJSON reports whether all the values can be marshalled.
func AreJSON(values map[string]runtime.RawExtension) bool {
	for _, v := range values {
		if !IsJSON(&v) {
			return false
		}
	}
	return true
}
