// Package managed reads which fields of an object one manager has applied.
package managed

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strconv"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	kjson "k8s.io/apimachinery/pkg/util/json"

	"apigen.dev/apigen/templates/go/internal/check"
)

// A Shape says where server-side apply does not do the usual, which is to own a list as a whole and an
// object field by field. An entry of managedFields does not tell all of a value from an empty one.
type Shape struct {
	// Atomic marks an object that is owned as a whole, and Granular a list that is owned item by item.
	Atomic, Granular bool
	Fields           map[string]Shape
	// Element describes the items of a list, or the values of a map.
	Element *Shape
}

// Metadata is the shape of a resource's metadata.
var Metadata = Shape{Fields: map[string]Shape{
	"finalizers":      {Granular: true},
	"ownerReferences": {Granular: true, Element: &Shape{Atomic: true}},
}}

func (s Shape) below(name string) Shape {
	if s.Element != nil {
		return *s.Element
	}
	return s.Fields[name]
}

// Extract adds to a configuration the fields of obj that a manager has applied to a subresource, or to
// the object itself if that is "".
func Extract[C any](into *C, obj runtime.Object, meta *metav1.ObjectMeta, apiVersion, manager, subresource string, shape Shape) (*C, error) {
	for _, entry := range meta.ManagedFields {
		if entry.Manager != manager || entry.Operation != metav1.ManagedFieldsOperationApply || entry.Subresource != subresource {
			continue
		}
		if entry.APIVersion != apiVersion {
			return nil, fmt.Errorf("%s has applied %s as %s, whose fields may not be those of %s", manager, meta.Name, entry.APIVersion, apiVersion)
		}
		tree, err := check.Tree(obj)
		if err != nil {
			return nil, err
		}
		data, _ := json.Marshal(owned(tree, check.As[map[string]any](entry.FieldsV1), shape)) // it was JSON a moment ago
		if err := kjson.Unmarshal(data, into); err != nil {
			return nil, err
		}
	}
	return into, nil
}

// owned returns the part of v that a set of fields in the format FieldsV1 names.
func owned(v any, set map[string]any, shape Shape) any {
	switch v := v.(type) {
	case map[string]any:
		if shape.Atomic && len(set) == 0 {
			return v
		}
		entries := map[string]any{}
		for name, entry := range v {
			if inner, isOwned := set["f:"+name].(map[string]any); isOwned {
				entries[name] = owned(entry, inner, shape.below(name))
			}
		}
		return entries
	case []any:
		if !shape.Granular && len(set) == 0 {
			return v
		}
		return ownedItems(v, set, shape.below(""))
	}
	return v
}

func ownedItems(items []any, set map[string]any, shape Shape) []any {
	selectors := map[string]any{}
	for step := range set {
		if _, text, found := strings.Cut(step, ":"); found {
			selectors[step] = check.FromJSON[any](text)
		}
	}
	kept := []any{}
	for i, item := range items {
		for step, selector := range selectors {
			if step[0] == 'v' && reflect.DeepEqual(selector, item) || step[0] == 'k' && hasKey(item, selector) || step == "i:"+strconv.Itoa(i) {
				inner, _ := set[step].(map[string]any)
				kept = append(kept, owned(item, inner, shape))
				break
			}
		}
	}
	return kept
}

// hasKey takes an absent field for a zero, which Go may have left out.
func hasKey(item, key any) bool {
	entries, _ := item.(map[string]any)
	wanted, _ := key.(map[string]any)
	for name, v := range wanted {
		if entry := entries[name]; !reflect.DeepEqual(entry, v) && (entry != nil || v != "" && v != int64(0) && v != false) {
			return false
		}
	}
	return true
}
