//go:build !e2e

package test

import (
	"net/http"
	"net/http/httptest"
	"net/url"
	"path/filepath"
	"testing"

	"go.etcd.io/etcd/server/v3/embed"
	servertesting "k8s.io/apiextensions-apiserver/pkg/cmd/server/testing"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
)

// startServer starts the part of kube-apiserver that serves CRDs.
func startServer(t *testing.T) *rest.Config {
	kubeconfig := emptyCore(t)
	server, err := servertesting.StartTestServer(t, nil, []string{
		"--etcd-servers", startEtcd(t),
		"--kubeconfig", kubeconfig,
		"--authentication-kubeconfig", kubeconfig,
		"--authorization-kubeconfig", kubeconfig,
		// These would need the core API.
		"--authentication-skip-lookup",
		"--enable-priority-and-fairness=false",
		"--disable-admission-plugins", "NamespaceLifecycle,MutatingAdmissionWebhook,ValidatingAdmissionWebhook," +
			"MutatingAdmissionPolicy,ValidatingAdmissionPolicy",
	}, nil)
	must(t, err)
	t.Cleanup(server.TearDownFn)
	return server.ClientConfig
}

// emptyCore returns the kubeconfig of a core API that has nothing. The server does not start without one.
func emptyCore(t *testing.T) string {
	core := httptest.NewServer(http.NotFoundHandler())
	t.Cleanup(core.Close)
	kubeconfig := filepath.Join(t.TempDir(), "kubeconfig")
	must(t, clientcmd.WriteToFile(clientcmdapi.Config{
		Clusters:       map[string]*clientcmdapi.Cluster{"core": {Server: core.URL}},
		Contexts:       map[string]*clientcmdapi.Context{"core": {Cluster: "core"}},
		CurrentContext: "core",
	}, kubeconfig))
	return kubeconfig
}

func startEtcd(t *testing.T) (endpoint string) {
	anyPort := []url.URL{{Scheme: "http", Host: "127.0.0.1:0"}}
	config := embed.NewConfig()
	config.ListenClientUrls, config.AdvertiseClientUrls = anyPort, anyPort
	config.ListenPeerUrls, config.AdvertisePeerUrls = anyPort, anyPort
	config.InitialCluster = config.InitialClusterFromName(config.Name)
	config.EnableGRPCGateway = false // it would dial the port as written above
	config.Dir, config.UnsafeNoFsync, config.LogLevel = t.TempDir(), true, "fatal"

	etcd, err := embed.StartEtcd(config)
	must(t, err)
	t.Cleanup(etcd.Close)
	select {
	case <-etcd.Server.ReadyNotify():
	case err := <-etcd.Err():
		t.Fatal(err)
	}
	return "http://" + etcd.Clients[0].Addr().String()
}
