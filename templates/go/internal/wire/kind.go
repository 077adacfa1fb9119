package wire

import (
	"encoding/json"
	"sync"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	kjson "k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"apigen.dev/apigen/templates/go/internal/check"
)

// A Kind joins the schema of a resource to the code that was generated for its Go type. *T is a
// runtime.Object that embeds ObjectMeta.
type Kind[T any] struct {
	Resource
	// Valid reports whether an object has all its defaults and surely passes all keywords.
	Valid func(*T) bool
	Copy  func(in, out *T)
	// Default and Rules are nil where there are none.
	Default func(*T)
	Rules   func(in, old *T, at *check.Place)
	// NoStatus reports whether the status was never set. It is nil where that shows in the JSON.
	NoStatus func(*T) bool
	// ReadsTypeMeta says that the verdict can depend on apiVersion and kind being filled in.
	ReadsTypeMeta bool
}

func metaOf[T any](obj *T) *metav1.ObjectMeta {
	if obj == nil {
		return nil
	}
	return any(obj).(metav1.ObjectMetaAccessor).GetObjectMeta().(*metav1.ObjectMeta)
}

func typeMetaOf[T any](obj *T) *metav1.TypeMeta {
	return any(obj).(interface{ GetObjectKind() schema.ObjectKind }).GetObjectKind().(*metav1.TypeMeta)
}

// Validate returns the server's verdict on what obj marshals to. old is nil on creation.
func (k *Kind[T]) Validate(obj, old *T) field.ErrorList {
	if obj == nil {
		return field.ErrorList{field.Required(nil, "the object is nil")}
	}
	sent, stored := obj, old
	obj, sure := k.settle(obj)
	sure = sure && len(validateMetaChange(metaOf(obj), metaOf(old))) == 0
	if sure && k.Rules == nil {
		return nil
	}
	if old != nil {
		nameless := metaOf(old).Name == ""
		if old, _ = k.settle(old); nameless {
			metaOf(old).Name = "" // this is a copy, and a generated name must not count as changed
		}
	}
	if sure {
		if errs := k.rules(obj, old); errs == nil || old == nil {
			return errs
		}
	}
	// A default in Go may marshal with more in it than the server's has, so the server's steps start afresh.
	tree, err := k.tree(sent)
	var before map[string]any
	if err == nil && stored != nil {
		before, err = k.tree(stored)
	}
	if err != nil {
		return field.ErrorList{field.InternalError(nil, err)}
	}
	_, errs := k.admit(tree, before, obj, old)
	return errs
}

// settle returns obj, or a copy with all that the server would fill in, and whether that is surely
// valid but for its rules.
func (k *Kind[T]) settle(obj *T) (settled *T, sure bool) {
	if k.isValid(obj) {
		return obj, true
	}
	original := obj
	obj = new(T)
	k.Copy(original, obj)
	types, meta := typeMetaOf(obj), metaOf(obj)
	if types.APIVersion == "" {
		types.APIVersion = k.APIVersion
	}
	if types.Kind == "" {
		types.Kind = k.Name
	}
	if meta.Name == "" && meta.GenerateName != "" {
		meta.Name = generatedName(meta.GenerateName)
	}
	if k.Default != nil {
		k.Default(obj)
	}
	return obj, k.isValid(obj)
}

func (k *Kind[T]) isValid(obj *T) bool {
	types, meta := typeMetaOf(obj), metaOf(obj)
	return (types.APIVersion == k.APIVersion || types.APIVersion == "" && !k.ReadsTypeMeta) &&
		(types.Kind == k.Name || types.Kind == "" && !k.ReadsTypeMeta) &&
		meta.Name != "" && check.IsPlainMeta(meta) && k.Valid(obj)
}

// A run is pooled, since what is passed to a func value has to be on the heap.
type run struct {
	report check.Report
	root   *check.Place
}

var runs = sync.Pool{New: func() any {
	r := new(run)
	r.root = r.report.Root()
	return r
}}

func (r *run) release() {
	r.report = check.Report{}
	runs.Put(r)
}

func (k *Kind[T]) rules(obj, old *T) field.ErrorList {
	r := runs.Get().(*run)
	k.Rules(obj, old, r.root)
	errs := r.report.Errors()
	r.release()
	return errs
}

// tree marshals obj. Like a client, it supplies the apiVersion and kind that a typed object often lacks.
func (k *Kind[T]) tree(obj *T) (map[string]any, error) {
	tree, err := check.Tree(obj)
	object, _ := tree.(map[string]any)
	for name, value := range map[string]string{"apiVersion": k.APIVersion, "kind": k.Name} {
		if object != nil && object[name] == nil {
			object[name] = value
		}
	}
	if k.NoStatus != nil && k.NoStatus(obj) {
		delete(object, "status") // as the server does, which has a subresource for it
	}
	return object, err
}

// Parse returns the object in a YAML or JSON document with its defaults, or the server's refusal.
func (k *Kind[T]) Parse(data []byte) (*T, error) {
	if obj := k.parseQuickly(data); obj != nil {
		return obj, nil
	}
	tree, err := readDocument(data)
	if err != nil {
		return nil, k.unreadable(err)
	}
	metadata, _ := tree["metadata"].(map[string]any)
	name, _ := metadata["name"].(string)
	obj, errs := k.admit(tree, nil, nil, nil)
	if len(errs) > 0 {
		kind := schema.FromAPIVersionAndKind(k.APIVersion, k.Name).GroupKind()
		return nil, apierrors.NewInvalid(kind, name, errs[:min(len(errs), maxErrors)])
	}
	metaOf(obj).Name = name // and not one that was generated
	return obj, nil
}

// admit takes all the server's steps on a tree, and returns the object if it can be decoded. source
// and old are tree and before as Go objects with their defaults, or nil.
func (k *Kind[T]) admit(tree, before map[string]any, source, old *T) (*T, field.ErrorList) {
	marshalled := source != nil
	if errs := k.validateTypeMeta(tree); errs != nil {
		return nil, errs
	}
	var update *pair
	if old != nil {
		if meta, _ := k.prepare(before, marshalled); meta != nil && metaOf(old).Name == "" {
			unstructured.RemoveNestedField(before, "metadata", "name") // no two generated names are equal
		}
		update = &pair{now: tree, before: before, schema: k.Schema, root: true}
	}
	result := k.judge(tree, update, metaOf(old), marshalled)
	report := check.Report{Document: tree}
	report.Root().Add(result.errs...)
	if report.Blocked() || result.undecodable || marshalled && k.Rules == nil {
		return nil, report.Errors()
	}

	obj := new(T)
	data, _ := json.Marshal(tree) // it was JSON a moment ago
	if err := kjson.Unmarshal(data, obj); err != nil && marshalled {
		obj = source // such as a time that Go writes in the year 10000, and cannot read back
	} else if err != nil {
		if len(result.errs) == 0 {
			report.Root().Add(undecodable(err))
		}
		return nil, report.Errors()
	}
	if k.Rules != nil {
		k.Rules(obj, old, report.Root())
		_, ratcheted := k.ratcheting(update)
		report.Ratchet(ratcheted.unchangedAt)
	}
	return obj, report.Errors()
}
