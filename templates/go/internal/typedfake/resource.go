// Package typedfake is the part of a fake client that is the same for every kind.
package typedfake

import (
	"context"

	autoscalingv1 "k8s.io/api/autoscaling/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/gentype"
	"k8s.io/client-go/testing"

	"apigen.dev/apigen/templates/go/internal/typed"
)

// A Kind describes what a fake serves.
type Kind[T typed.Object, L runtime.Object] struct {
	Version      schema.GroupVersion
	Name, Plural string
	// Object and List are empty.
	Object T
	List   L
	Scale  Scale
}

// A Resource has every method that a kind may have. The kind's interface picks those that are served.
type Resource[T typed.Object, L runtime.Object, C typed.Configuration] struct {
	*gentype.FakeClientWithListAndApply[T, L, C]
}

// New returns the client for a kind in a namespace.
func New[C typed.Configuration, T typed.Object, L runtime.Object](fake *testing.Fake, kind Kind[T, L], namespace string) Resource[T, L, C] {
	return Resource[T, L, C]{gentype.NewFakeClientWithListAndApply[T, L, C](
		fake, namespace, kind.Version.WithResource(kind.Plural), kind.Version.WithKind(kind.Name),
		typed.Copier(kind.Object), typed.Copier(kind.List), copyListMeta[L], items[T, L], setItems[T, L])}
}

// GetScale reads the scale subresource.
func (r Resource[T, L, C]) GetScale(_ context.Context, name string, options metav1.GetOptions) (*autoscalingv1.Scale, error) {
	return r.scale(testing.NewGetSubresourceActionWithOptions(r.Resource(), r.Namespace(), "scale", name, options))
}

// UpdateScale writes the scale subresource.
func (r Resource[T, L, C]) UpdateScale(_ context.Context, name string, scale *autoscalingv1.Scale, options metav1.UpdateOptions) (*autoscalingv1.Scale, error) {
	scale = scale.DeepCopy()
	scale.Name = name
	return r.scale(testing.NewUpdateSubresourceActionWithOptions(r.Resource(), "scale", r.Namespace(), scale, options))
}

func (r Resource[T, L, C]) scale(action testing.Action) (*autoscalingv1.Scale, error) {
	result, err := r.Invokes(action, &autoscalingv1.Scale{})
	if result == nil {
		return &autoscalingv1.Scale{}, err
	}
	return result.(*autoscalingv1.Scale), err
}

func copyListMeta[L runtime.Object](to, from L) {
	listMeta := func(list any) *metav1.ListMeta {
		return list.(metav1.ListMetaAccessor).GetListMeta().(*metav1.ListMeta)
	}
	*listMeta(to) = *listMeta(from)
}

func items[T typed.Object, L runtime.Object](list L) (all []T) {
	must(meta.EachListItem(list, func(item runtime.Object) error {
		all = append(all, item.(T))
		return nil
	}))
	return all
}

func setItems[T typed.Object, L runtime.Object](list L, items []T) {
	objects := make([]runtime.Object, len(items))
	for i, item := range items {
		objects[i] = item
	}
	must(meta.SetList(list, objects))
}

func must(err error) {
	if err != nil {
		panic(err)
	}
}
