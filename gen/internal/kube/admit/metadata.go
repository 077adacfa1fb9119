package admit

import (
	"fmt"
	"maps"
	"math"
	"strings"

	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/objectmeta"
	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/apiserver/pkg/storage/names"
)

func (s *Server) checkType(obj Object) (errs field.ErrorList) {
	for name, want := range map[string]string{"apiVersion": s.apiVersion, "kind": s.kind} {
		if got, _ := obj[name].(string); obj[name] == nil {
			errs = append(errs, field.Required(field.NewPath(name), "must be "+want))
		} else if got != want {
			errs = append(errs, field.Invalid(field.NewPath(name), got, "must be "+want))
		}
	}
	return errs
}

// withGeneratedName returns obj with a name such as the server would make from generateName, if it
// needs one. The suffix is fixed, so that the verdict is.
func withGeneratedName(obj Object) Object {
	u := unstructured.Unstructured{Object: obj}
	prefix := u.GetGenerateName()
	if u.GetName() != "" || prefix == "" {
		return obj
	}
	u.Object = maps.Clone(obj)
	u.Object["metadata"] = maps.Clone(obj["metadata"].(Object))
	u.SetName(prefix[:min(len(prefix), names.MaxGeneratedNameLength)] + "xxxxx")
	return u.Object
}

func (s *Server) checkMetadata(obj, old Object) field.ErrorList {
	path := field.NewPath("metadata")
	meta, found, err := objectmeta.GetObjectMeta(obj, false)
	if err != nil {
		return field.ErrorList{field.Invalid(path, field.OmitValueType{}, err.Error())}
	}
	if !found {
		meta = &metav1.ObjectMeta{}
	}
	meta.Generation, meta.ManagedFields = 0, nil // the server overwrites them
	errs := apivalidation.ValidateObjectMeta(meta, meta.Namespace != "", apivalidation.NameIsDNSSubdomain, path)
	was := unstructured.Unstructured{Object: old}
	if was.GetName() != "" && meta.Name != "" {
		errs = append(errs, apivalidation.ValidateImmutableField(meta.Name, was.GetName(), path.Child("name"))...)
	}
	if was.GetNamespace() != "" && meta.Namespace != "" {
		errs = append(errs, apivalidation.ValidateImmutableField(meta.Namespace, was.GetNamespace(), path.Child("namespace"))...)
	}
	return errs
}

// checkScale holds the fields behind the scale subresource to the types of a Scale.
func (s *Server) checkScale(obj Object) (errs field.ErrorList) {
	if s.scale == nil {
		return nil
	}
	for _, jsonPath := range []string{s.scale.SpecReplicasPath, s.scale.StatusReplicasPath} {
		path := strings.TrimPrefix(jsonPath, ".")
		replicas, _, err := unstructured.NestedInt64(obj, strings.Split(path, ".")...)
		if err != nil {
			errs = append(errs, field.Invalid(field.NewPath(path), field.OmitValueType{}, "must be an integer, as the scale subresource reads it"))
		} else if replicas < 0 || replicas > math.MaxInt32 {
			errs = append(errs, field.Invalid(field.NewPath(path), replicas, fmt.Sprintf("must be from 0 to %d, as the scale subresource reads it", math.MaxInt32)))
		}
	}
	if s.scale.LabelSelectorPath != nil {
		path := strings.TrimPrefix(*s.scale.LabelSelectorPath, ".")
		if _, _, err := unstructured.NestedString(obj, strings.Split(path, ".")...); err != nil {
			errs = append(errs, field.Invalid(field.NewPath(path), field.OmitValueType{}, "must be a string, as the scale subresource reads it"))
		}
	}
	return errs
}
