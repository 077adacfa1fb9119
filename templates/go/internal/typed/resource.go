// Package typed is the part of a typed client and its informers that is the same for every kind.
package typed

import (
	"context"
	"net/http"

	autoscalingv1 "k8s.io/api/autoscaling/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	"k8s.io/client-go/gentype"
	"k8s.io/client-go/rest"
)

// Object is a pointer to a kind.
type Object interface {
	runtime.Object
	metav1.Object
}

// Configuration is a pointer to the apply configuration of a kind.
type Configuration interface {
	comparable
	GetName() *string
}

// NoConfiguration is the Configuration of a kind that has none.
type NoConfiguration = interface{ GetName() *string }

// A Connection reaches one version of one group.
type Connection struct {
	REST       rest.Interface
	parameters runtime.ParameterCodec
}

// Connect makes no request, and leaves config as it is. Without an httpClient it makes one from config.
func Connect(config *rest.Config, httpClient *http.Client, version schema.GroupVersion, addToScheme func(*runtime.Scheme) error) (*Connection, error) {
	scheme := runtime.NewScheme()
	metav1.AddToGroupVersion(scheme, schema.GroupVersion{Version: "v1"})
	scheme.AddKnownTypes(autoscalingv1.SchemeGroupVersion, &autoscalingv1.Scale{})
	err := addToScheme(scheme)
	if err != nil {
		return nil, err
	}

	config = rest.CopyConfig(config)
	config.APIPath, config.GroupVersion = "/apis", &version
	config.NegotiatedSerializer = serializer.NewCodecFactory(scheme).WithoutConversion()
	// A config is often set to protobuf, which custom resources do not speak.
	config.ContentType, config.AcceptContentTypes = runtime.ContentTypeJSON, runtime.ContentTypeJSON
	if config.UserAgent == "" {
		config.UserAgent = rest.DefaultKubernetesUserAgent()
	}
	if httpClient == nil {
		if httpClient, err = rest.HTTPClientFor(config); err != nil {
			return nil, err
		}
	}
	client, err := rest.RESTClientForConfigAndClient(config, httpClient)
	if err != nil {
		return nil, err
	}
	return &Connection{client, runtime.NewParameterCodec(scheme)}, nil
}

// A Resource has every method that a kind may have. The kind's interface picks those that are served.
type Resource[T Object, L runtime.Object, C Configuration] struct {
	*gentype.ClientWithListAndApply[T, L, C]
	parameters runtime.ParameterCodec
	plural     string
}

// New returns the client for a kind in a namespace. Each call of it gets copies of the empty object and list.
func New[C Configuration, T Object, L runtime.Object](c *Connection, plural, namespace string, object T, list L) Resource[T, L, C] {
	client := gentype.NewClientWithListAndApply[T, L, C](plural, c.REST, c.parameters, namespace, Copier(object), Copier(list))
	return Resource[T, L, C]{client, c.parameters, plural}
}

// Copier returns a function that makes copies of an object.
func Copier[T runtime.Object](object T) func() T {
	return func() T { return object.DeepCopyObject().(T) }
}

// GetScale reads the scale subresource.
func (r Resource[T, L, C]) GetScale(ctx context.Context, name string, options metav1.GetOptions) (*autoscalingv1.Scale, error) {
	return r.scale(ctx, r.GetClient().Get(), name, &options)
}

// UpdateScale writes the scale subresource.
func (r Resource[T, L, C]) UpdateScale(ctx context.Context, name string, scale *autoscalingv1.Scale, options metav1.UpdateOptions) (*autoscalingv1.Scale, error) {
	return r.scale(ctx, r.GetClient().Put().Body(scale), name, &options)
}

func (r Resource[T, L, C]) scale(ctx context.Context, request *rest.Request, name string, options runtime.Object) (*autoscalingv1.Scale, error) {
	scale, namespace := &autoscalingv1.Scale{}, r.GetNamespace()
	err := request.NamespaceIfScoped(namespace, namespace != "").Resource(r.plural).Name(name).SubResource("scale").
		VersionedParams(options, r.parameters).Do(ctx).Into(scale)
	return scale, err
}
