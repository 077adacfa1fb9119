package test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/go-logr/logr"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/rest"
	"k8s.io/klog/v2"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/yaml"

	backupv1 "apigen.dev/apigen/out/go/backup/v1"
	backupv1alpha1 "apigen.dev/apigen/out/go/backup/v1alpha1"
	"apigen.dev/apigen/out/go/crds"
	monitoringv1 "apigen.dev/apigen/out/go/monitoring/v1"
)

const (
	root      = "../../.."
	namespace = metav1.NamespaceDefault
	patience  = time.Minute
)

func TestMain(m *testing.M) {
	klog.SetLogger(logr.Discard())
	log.SetLogger(logr.Discard())
	os.Exit(m.Run())
}

// TestServer shares one server among tests that need only the CRDs.
func TestServer(t *testing.T) {
	c := connect(t, startServer(t))
	c.install(t, exampleCRDs(nil)...)

	t.Run("verdicts", c.testVerdicts)
	t.Run("defaults", c.testDefaults)
	t.Run("zero values", c.testZeroValues)
	t.Run("spellings", c.testSpellings)
	t.Run("updates", c.testUpdates)
	t.Run("status", c.testStatus)
	t.Run("scale", c.testScale)
	t.Run("typed client", c.testTypedClient)
	t.Run("server-side apply", c.testApply)
}

// A cluster is a server with a client that, like kubectl, has unknown fields refused.
type cluster struct {
	client.Client
	config *rest.Config
	// mapper stands in for discovery, which the in-process server lacks.
	mapper *meta.DefaultRESTMapper
}

func connect(t *testing.T, config *rest.Config) *cluster {
	config = rest.CopyConfig(config)
	config.ContentType, config.AcceptContentTypes = runtime.ContentTypeJSON, runtime.ContentTypeJSON
	scheme := runtime.NewScheme()
	builder := runtime.NewSchemeBuilder(apiextensionsv1.AddToScheme, backupv1.AddToScheme, backupv1alpha1.AddToScheme, monitoringv1.AddToScheme)
	must(t, builder.AddToScheme(scheme))
	mapper := meta.NewDefaultRESTMapper(nil)
	mapper.Add(apiextensionsv1.SchemeGroupVersion.WithKind("CustomResourceDefinition"), meta.RESTScopeRoot)
	c, err := client.New(config, client.Options{Scheme: scheme, Mapper: mapper})
	must(t, err)
	return &cluster{client.WithFieldValidation(c, metav1.FieldValidationStrict), config, mapper}
}

// exampleCRDs call the given conversion webhook in place of the one in a cluster. With nil they call none.
func exampleCRDs(webhook *apiextensionsv1.WebhookClientConfig) []*apiextensionsv1.CustomResourceDefinition {
	all := crds.All()
	for _, crd := range all {
		if conversion := crd.Spec.Conversion; webhook == nil {
			crd.Spec.Conversion = nil
		} else if conversion != nil && conversion.Webhook != nil {
			conversion.Webhook.ClientConfig = webhook
		}
	}
	return all
}

// install creates CRDs of namespaced kinds, and waits until they are served.
func (c *cluster) install(t *testing.T, all ...*apiextensionsv1.CustomResourceDefinition) {
	for _, crd := range all {
		must(t, c.Create(t.Context(), crd))
	}
	for _, crd := range all {
		for _, version := range crd.Spec.Versions {
			gv, names := schema.GroupVersion{Group: crd.Spec.Group, Version: version.Name}, crd.Spec.Names
			c.mapper.AddSpecific(gv.WithKind(names.Kind), gv.WithResource(names.Plural), gv.WithResource(names.Singular), meta.RESTScopeNamespace)
			list := &unstructured.UnstructuredList{}
			list.SetGroupVersionKind(gv.WithKind(names.ListKind))
			eventually(t, func() error { return c.List(t.Context(), list) })
		}
	}
}

// stored returns the JSON that the server has for a Backup, untouched by the generated types.
func (c *cluster) stored(t *testing.T, name string) map[string]any {
	t.Helper()
	object := &unstructured.Unstructured{}
	object.SetGroupVersionKind(backupv1.GroupVersion.WithKind("Backup"))
	must(t, c.Get(t.Context(), client.ObjectKey{Namespace: namespace, Name: name}, object))
	return object.Object
}

// example reads one of the valid Backup manifests, without adding its defaults, and renames it.
func example(t *testing.T, manifest, name string) *backupv1.Backup {
	t.Helper()
	backup := &backupv1.Backup{}
	must(t, yaml.UnmarshalStrict(exampleText(t, manifest), backup))
	backup.Namespace, backup.Name = namespace, name
	return backup
}

func exampleText(t *testing.T, manifest string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(root, "examples/backup/manifests/valid", manifest+".yaml"))
	must(t, err)
	return data
}

// eventually fails the test with the last error if try does not succeed in time.
func eventually(t *testing.T, try func() error) {
	t.Helper()
	var last error
	timeout := wait.PollUntilContextTimeout(t.Context(), 50*time.Millisecond, patience, true, func(context.Context) (bool, error) {
		last = try()
		return last == nil, nil
	})
	must(t, errors.Join(timeout, last))
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
