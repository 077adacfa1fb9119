package typedfake

import (
	"fmt"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	"k8s.io/apimachinery/pkg/util/managedfields"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/testing"
)

// A Server is a Kind.
type Server interface {
	// serve stores the objects that are of the kind, and returns the others.
	serve(fake *testing.Fake, objects []runtime.Object) []runtime.Object
}

// Serve makes fake keep objects of the kinds, starting with copies of the given ones. It panics if
// one is of another kind, or is given twice.
func Serve(fake *testing.Fake, objects []runtime.Object, kinds ...Server) {
	for _, kind := range kinds {
		objects = kind.serve(fake, objects)
	}
	if len(objects) > 0 {
		panic(fmt.Sprintf("this fake client does not serve %T", objects[0]))
	}
}

// A store holds the objects of one kind.
type store struct {
	tracker testing.ObjectTracker
	kind    schema.GroupVersionKind
	// resource is the plural that client-go's tracker guesses from the kind, and insists on.
	resource schema.GroupVersionResource
	scale    Scale
}

func (k Kind[T, L]) serve(fake *testing.Fake, objects []runtime.Object) (others []runtime.Object) {
	s := &store{kind: k.Version.WithKind(k.Name), scale: k.Scale}
	s.resource, _ = meta.UnsafeGuessKindToResource(s.kind)
	scheme := runtime.NewScheme()
	scheme.AddKnownTypeWithName(s.kind, k.Object)
	scheme.AddKnownTypeWithName(k.Version.WithKind(k.Name+"List"), k.List) // guessed likewise
	s.tracker = testing.NewFieldManagedObjectTracker(scheme, serializer.NewCodecFactory(scheme).UniversalDecoder(), managedfields.NewDeducedTypeConverter())

	for _, object := range objects {
		switch object.(type) {
		case T, L:
			must(s.tracker.Add(object))
		default:
			others = append(others, object)
		}
	}
	fake.AddReactor("*", k.Plural, s.react)
	fake.AddWatchReactor(k.Plural, s.watch)
	return others
}

func (s *store) react(action testing.Action) (bool, runtime.Object, error) {
	if action.GetSubresource() == "scale" {
		scale, err := s.reactToScale(action)
		return true, scale, err
	}
	switch a := action.(type) {
	case testing.DeleteCollectionActionImpl:
		return true, nil, s.deleteAll(a.Namespace, a.ListRestrictions.Labels)
	case testing.GetActionImpl:
		a.Resource = s.resource
		action = a
	case testing.ListActionImpl:
		a.Resource = s.resource
		action = a
	case testing.CreateActionImpl:
		a.Resource = s.resource
		action = a
	case testing.UpdateActionImpl:
		a.Resource = s.resource
		action = a
	case testing.DeleteActionImpl:
		a.Resource = s.resource
		action = a
	case testing.PatchActionImpl:
		a.Resource = s.resource
		if a.Subresource != "" {
			// As one manager, applying a status would remove the spec that was applied before.
			a.PatchOptions.FieldManager += "/" + a.Subresource
		}
		action = a
	}
	return testing.ObjectReaction(s.tracker)(action)
}

func (s *store) deleteAll(namespace string, selector labels.Selector) error {
	list, err := s.tracker.List(s.resource, s.kind, namespace)
	if err != nil {
		return err
	}
	return meta.EachListItem(list, func(item runtime.Object) error {
		if object := item.(metav1.Object); selector.Matches(labels.Set(object.GetLabels())) {
			return s.tracker.Delete(s.resource, object.GetNamespace(), object.GetName())
		}
		return nil
	})
}

func (s *store) watch(action testing.Action) (bool, watch.Interface, error) {
	a := action.(testing.WatchActionImpl)
	events, err := s.tracker.Watch(s.resource, a.Namespace, a.ListOptions)
	return true, events, err
}
