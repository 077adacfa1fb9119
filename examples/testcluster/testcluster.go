// Package testcluster runs a real kube-apiserver and etcd for tests, on loopback only.
//
// The programs come from the folder that KUBEBUILDER_ASSETS names. There are no nodes and no
// controllers, so nothing is scheduled and nothing is collected as garbage.
package testcluster

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
)

// A Cluster is a running API server.
type Cluster struct {
	// Config reaches the server as an administrator.
	Config *rest.Config
	// Kubeconfig is the path of a file that says the same, for kubectl.
	Kubeconfig string
}

// Start starts a cluster that stops when the test ends.
func Start(t testing.TB) *Cluster {
	t.Helper()
	if os.Getenv("KUBEBUILDER_ASSETS") == "" {
		t.Fatal(`KUBEBUILDER_ASSETS must name a folder with kube-apiserver, etcd and kubectl; "make e2e" sets it`)
	}
	env := environment()
	config, err := env.Start()
	if err != nil {
		t.Fatal(errors.Join(err, env.Stop()))
	}
	t.Cleanup(func() {
		if err := env.Stop(); err != nil {
			t.Error(err)
		}
	})
	kubeconfig := filepath.Join(t.TempDir(), "kubeconfig")
	if err := os.WriteFile(kubeconfig, env.KubeConfig, 0o600); err != nil {
		t.Fatal(err)
	}
	return &Cluster{Config: config, Kubeconfig: kubeconfig}
}

func environment() *envtest.Environment {
	env := &envtest.Environment{
		// Whatever USE_EXISTING_CLUSTER says, a test never reaches the user's own cluster.
		UseExistingCluster:       new(false),
		ControlPlaneStartTimeout: 3 * time.Minute,
		ControlPlaneStopTimeout:  time.Minute,
	}
	// Left alone, the server advertises the machine's address and takes services from 10.0.0.0/24.
	env.ControlPlane.GetAPIServer().Configure().
		Set("bind-address", "127.0.0.1").
		Set("advertise-address", "127.0.0.1").
		Set("external-hostname", "127.0.0.1").
		Set("endpoint-reconciler-type", "none").
		Set("service-cluster-ip-range", "127.77.0.0/24")
	return env
}

// ReadCRDs reads the CRDs in files and folders. It drops their conversion webhooks, which nothing
// here serves, so only the stored version of such a kind is of use.
func ReadCRDs(t testing.TB, paths ...string) []*apiextensionsv1.CustomResourceDefinition {
	t.Helper()
	options := envtest.CRDInstallOptions{Paths: paths, ErrorIfPathMissing: true}
	if err := envtest.ReadCRDFiles(&options); err != nil {
		t.Fatal(err)
	}
	for _, crd := range options.CRDs {
		crd.Spec.Conversion = nil
	}
	return options.CRDs
}

// Install creates or updates CRDs, and waits until they are served.
func (c *Cluster) Install(t testing.TB, crds ...*apiextensionsv1.CustomResourceDefinition) {
	t.Helper()
	if _, err := envtest.InstallCRDs(c.Config, envtest.CRDInstallOptions{CRDs: crds, MaxTime: time.Minute}); err != nil {
		t.Fatalf("installing CRDs: %v", err)
	}
}
