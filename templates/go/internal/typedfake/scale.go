package typedfake

import (
	"errors"
	"fmt"
	"strings"

	autoscalingv1 "k8s.io/api/autoscaling/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/testing"
)

// Scale has the paths behind the scale subresource, such as ".spec.replicas". Selector may be empty.
type Scale struct{ Spec, Status, Selector string }

func steps(path string) []string { return strings.Split(strings.TrimPrefix(path, "."), ".") }

func (s *store) reactToScale(action testing.Action) (runtime.Object, error) {
	switch a := action.(type) {
	case testing.GetActionImpl:
		return s.getScale(a.Namespace, a.Name)
	case testing.UpdateActionImpl:
		scale := a.Object.(*autoscalingv1.Scale)
		if err := s.setReplicas(a.Namespace, scale.Name, scale.Spec.Replicas); err != nil {
			return nil, err
		}
		return s.getScale(a.Namespace, scale.Name)
	}
	return nil, fmt.Errorf("this fake client cannot %s a scale", action.GetVerb())
}

func (s *store) getScale(namespace, name string) (runtime.Object, error) {
	_, fields, err := s.get(namespace, name)
	if err != nil {
		return nil, err
	}
	wanted, _, specErr := unstructured.NestedInt64(fields, steps(s.scale.Spec)...)
	running, _, statusErr := unstructured.NestedInt64(fields, steps(s.scale.Status)...)
	selector, _, selectorErr := unstructured.NestedString(fields, steps(s.scale.Selector)...)
	return &autoscalingv1.Scale{
		ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name},
		Spec:       autoscalingv1.ScaleSpec{Replicas: int32(wanted)},
		Status:     autoscalingv1.ScaleStatus{Replicas: int32(running), Selector: selector},
	}, errors.Join(specErr, statusErr, selectorErr)
}

func (s *store) setReplicas(namespace, name string, replicas int32) error {
	object, fields, err := s.get(namespace, name)
	if err != nil {
		return err
	}
	if err := unstructured.SetNestedField(fields, int64(replicas), steps(s.scale.Spec)...); err != nil {
		return err
	}
	if err := runtime.DefaultUnstructuredConverter.FromUnstructured(fields, object); err != nil {
		return err
	}
	return s.tracker.Update(s.resource, object, namespace)
}

func (s *store) get(namespace, name string) (runtime.Object, map[string]any, error) {
	object, err := s.tracker.Get(s.resource, namespace, name)
	if err != nil {
		return nil, nil, err
	}
	fields, err := runtime.DefaultUnstructuredConverter.ToUnstructured(object)
	return object, fields, err
}
