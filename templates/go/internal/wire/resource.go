package wire

import (
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"apigen.dev/apigen/templates/go/internal/pattern"
)

// A Resource is what the server knows about one version of a CRD, without its rules.
type Resource struct {
	APIVersion, Name string
	Namespaced       bool
	Schema           *Schema
	// Replicas and Selector are the paths of the scale subresource, such as ".spec.replicas".
	Replicas []string
	Selector string
	// NoRatcheting is for Kubernetes 1.29, which refuses an invalid value even if an update leaves it alone.
	NoRatcheting bool
	// StrictStatus is for the status subresource before Kubernetes 1.33. In an update that changes the
	// status, it ratchets no rule, and no keyword of the status.
	StrictStatus bool
}

func (r *Resource) unreadable(err error) error {
	return fmt.Errorf("cannot read a %s: %w", r.Name, err)
}

func (r *Resource) validateTypeMeta(tree map[string]any) (errs field.ErrorList) {
	for _, want := range [][2]string{{"apiVersion", r.APIVersion}, {"kind", r.Name}} {
		switch got, path := tree[want[0]], field.NewPath(want[0]); {
		case got == nil:
			errs = append(errs, field.Required(path, "must be "+want[1]))
		case got != want[1]:
			errs = append(errs, field.Invalid(path, shown(got), "must be "+want[1]))
		}
	}
	return errs
}

// prepare edits a tree as the server does before it validates. The metadata is nil if that of any
// resource in the tree is malformed, and the errors are then those that the server has found so far.
func (r *Resource) prepare(tree map[string]any, marshalled bool) (*metav1.ObjectMeta, field.ErrorList) {
	p := preparer{marshalled: marshalled}
	p.value(tree, r.Schema, false, nil)
	if errs := malformedResources(tree, r.Schema); errs != nil {
		return nil, append(p.errs, errs...)
	}
	meta, errs := readMeta(tree, field.NewPath("metadata"))
	if meta.Name == "" && meta.GenerateName != "" {
		meta.Name = generatedName(meta.GenerateName)
		tree["metadata"].(map[string]any)["name"] = meta.Name
	}
	return meta, slices.Concat(p.errs, errs, embeddedResources(tree, r.Schema, r.Schema))
}

// ratcheting returns the pairs whose unchanged values may break keywords, and rules.
func (r *Resource) ratcheting(update *pair) (keywords, rules *pair) {
	if r.NoRatcheting || update == nil {
		return nil, nil
	}
	now, _ := update.now.(map[string]any)
	before, _ := update.before.(map[string]any)
	if !r.StrictStatus || reflect.DeepEqual(now["status"], before["status"]) {
		return update, update
	}
	before = maps.Clone(before)
	delete(before, "status")
	return &pair{now: now, before: before, schema: r.Schema, root: true}, nil
}

// judge prepares a tree and checks all but its rules.
func (r *Resource) judge(tree map[string]any, update *pair, old *metav1.ObjectMeta, marshalled bool) verdict {
	meta, errs := r.prepare(tree, marshalled)
	if meta == nil {
		return verdict{errs: errs, undecodable: true}
	}
	errs = append(errs, validateMeta(meta, old, r.Namespaced)...)
	var result verdict
	keywords, _ := r.ratcheting(update)
	result.judge(tree, r.Schema, false, keywords, nil)
	result.errs = append(append(result.errs, errs...), r.validateScale(tree)...)
	// One stored duplicate, anywhere, switches this check off, even without ratcheting.
	if update == nil || len(duplicates(update.before, r.Schema)) == 0 {
		result.errs = append(result.errs, duplicates(tree, r.Schema)...)
	}
	return result
}

func (r *Resource) validateScale(tree map[string]any) (errs field.ErrorList) {
	for _, path := range r.Replicas {
		n, _, err := unstructured.NestedInt64(tree, strings.Split(path, ".")[1:]...)
		if err != nil || n < 0 || n > math.MaxInt32 {
			errs = append(errs, field.Invalid(field.NewPath(path), n, "should be an integer from 0 to 2147483647"))
		}
	}
	if r.Selector != "" {
		if _, _, err := unstructured.NestedString(tree, strings.Split(r.Selector, ".")[1:]...); err != nil {
			errs = append(errs, field.Invalid(field.NewPath(r.Selector), "", "should be a string"))
		}
	}
	return errs
}

// The decoder's type for this error is private, so only its text has the path.
var decoderPath = pattern.New(`into Go struct field \w*\.(\S+) of type`)

// undecodable reports a value that the keywords admit and its Go type cannot hold.
func undecodable(err error) *field.Error {
	var path *field.Path
	if match := decoderPath.Regexp().FindStringSubmatch(err.Error()); match != nil {
		path = field.NewPath(match[1])
	}
	return field.Invalid(path, field.OmitValueType{}, err.Error())
}
