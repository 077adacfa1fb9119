// Package manifest reads Kubernetes manifests as kubectl does, and finds a field's place in them.
//
// Values come from the libraries that kubectl uses, so "yes" is a boolean and 1.0 an integer. They
// know no positions. A second parser supplies those, and runs only for a document that has a
// finding or an alias.
//
// Splitting a file is cheap and parsing a document is not, so the two are separate steps, and a
// caller can parse side by side and keep few documents in memory.
package manifest

import (
	"strconv"
	"strings"

	kjson "k8s.io/apimachinery/pkg/util/json"

	"apigen.dev/apigen/gen/internal/diag"
)

// The limits on input, in bytes. Nesting ends at 10,000 levels, in the parsers.
const (
	MaxFile = 256 << 20
	// MaxDocument holds before and after aliases are expanded.
	MaxDocument = 16 << 20
)

// The rules of this package's findings.
const (
	// NotAManifest is about a document that is something else.
	NotAManifest = "not-a-manifest"
	TooLarge     = "manifest-too-large"
	syntax       = "manifest-syntax"
	duplicateKey = "duplicate-key"
)

// An Object is a document, or an item of a List.
type Object struct {
	Value map[string]any
	doc   *Document
	// path leads from the document's root to the object.
	path string
	// sizeBound is at least the object's size as JSON.
	sizeBound int
}

// APIVersion returns "" where the field is missing or no string.
func (o Object) APIVersion() string {
	text, _ := o.Value["apiVersion"].(string)
	return text
}

// Kind returns "" where the field is missing or no string.
func (o Object) Kind() string {
	text, _ := o.Value["kind"].(string)
	return text
}

// Larger reports whether the object takes more than limit bytes as JSON.
func (o Object) Larger(limit int) bool {
	if o.sizeBound <= limit {
		return false
	}
	data, _ := kjson.Marshal(o.Value) // it came from JSON
	return len(data) > limit
}

// Pos returns the position of a field, given by a path as the API server spells it. For a field
// that is missing, it is that of the nearest one above.
func (o Object) Pos(path string) diag.Pos {
	return o.doc.locate(o.path + "." + path)
}

// Start returns the position of the object's document. Unlike Pos, it does not parse that again.
func (o Object) Start() diag.Pos { return o.doc.start }

// objects returns value, or its items if it is a List.
func (d *Document) objects(value any, path string, size int) ([]Object, diag.List) {
	var findings diag.List
	fields, ok := value.(map[string]any)
	if !ok {
		findings.Errorf(d.locate(path), NotAManifest, "this is not a manifest, which is a mapping with apiVersion and kind")
		return nil, findings
	}
	o := Object{fields, d, path, size}
	items, isList := o.items()
	if !isList {
		return []Object{o}, nil
	}
	var objects []Object
	for i, item := range items {
		// The server leaves the type off the items of a list of one kind.
		if fields, ok := item.(map[string]any); ok && fields["apiVersion"] == nil && fields["kind"] == nil && o.Kind() != "List" {
			fields["apiVersion"], fields["kind"] = o.APIVersion(), strings.TrimSuffix(o.Kind(), "List")
		}
		more, problems := d.objects(item, path+".items["+strconv.Itoa(i)+"]", size)
		objects, findings = append(objects, more...), append(findings, problems...)
	}
	return objects, findings
}

// items tells a List from a kind with a field "items" by its lack of a name.
func (o Object) items() ([]any, bool) {
	value, present := o.Value["items"]
	items, isArray := value.([]any)
	metadata, _ := o.Value["metadata"].(map[string]any)
	named := metadata["name"] != nil || metadata["generateName"] != nil
	return items, o.Kind() != "" && (isArray || present && value == nil) && (!named || o.Kind() == "List")
}
