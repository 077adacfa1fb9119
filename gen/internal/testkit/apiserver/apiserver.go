// Package apiserver runs a real kube-apiserver and etcd for a test, on loopback only.
//
// The programs come from the folder that KUBEBUILDER_ASSETS names. envtest does the same, but would
// bring controller-runtime into go.mod, and a typed client would hide the bytes that tests compare.
package apiserver

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"

	"apigen.dev/apigen/gen/internal/model/release"
)

// A Server is a running kube-apiserver. It is safe for concurrent use.
type Server struct {
	Release    release.Release
	t          testing.TB
	url, token string
	client     *http.Client
}

const loopback = "127.0.0.1"

// Start starts a server that stops when the test ends. It needs no namespace to be created.
func Start(t testing.TB) *Server {
	t.Helper()
	assets := os.Getenv("KUBEBUILDER_ASSETS")
	if assets == "" {
		t.Fatal(`KUBEBUILDER_ASSETS must name a folder with kube-apiserver and etcd; "make e2e" sets it`)
	}
	s := &Server{t: t, token: rand.Text(), client: &http.Client{Timeout: 2 * time.Minute, Transport: &http.Transport{
		TLSClientConfig:     &tls.Config{InsecureSkipVerify: true}, // the server signs its own certificate
		MaxIdleConnsPerHost: 16,
	}}}
	program := filepath.Join(assets, "kube-apiserver")
	version, err := exec.Command(program, "--version").Output()
	s.must(err)
	s.Release = release.Of(strings.TrimPrefix(strings.TrimSpace(string(version)), "Kubernetes "))

	dir, ports := t.TempDir(), s.freePorts(3)
	etcd, peer := "http://"+loopback+":"+ports[0], "http://"+loopback+":"+ports[1]
	s.url = "https://" + loopback + ":" + ports[2]
	key, tokens := filepath.Join(dir, "key"), filepath.Join(dir, "tokens")
	s.must(os.WriteFile(key, s.newKey(), 0o600))
	s.must(os.WriteFile(tokens, []byte(s.token+",admin,1,system:masters\n"), 0o600))
	s.run(dir, filepath.Join(assets, "etcd"), "--data-dir="+filepath.Join(dir, "data"), "--unsafe-no-fsync",
		"--listen-client-urls="+etcd, "--advertise-client-urls="+etcd,
		"--listen-peer-urls="+peer, "--initial-advertise-peer-urls="+peer, "--initial-cluster=default="+peer)
	log := s.run(dir, program, "--etcd-servers="+etcd, "--secure-port="+ports[2], "--cert-dir="+dir,
		// Left alone, the server advertises the machine's address and takes services from 10.0.0.0/24.
		"--bind-address="+loopback, "--advertise-address="+loopback, "--external-hostname="+loopback,
		"--endpoint-reconciler-type=none", "--service-cluster-ip-range=127.77.0.0/24",
		"--token-auth-file="+tokens, "--anonymous-auth=false", "--service-account-issuer="+s.url,
		"--service-account-key-file="+key, "--service-account-signing-key-file="+key,
		"--disable-admission-plugins=NamespaceLifecycle,ResourceQuota", "--enable-priority-and-fairness=false", "--watch-cache=false")
	if !s.await(func() bool {
		reply, err := s.try(http.MethodGet, "/readyz", nil)
		return err == nil && reply.Accepted()
	}) {
		text, _ := os.ReadFile(log) // it only helps to explain
		t.Fatalf("kube-apiserver %s does not start:\n%s", s.Release, text[max(len(text)-4000, 0):])
	}
	return s
}

// run starts a program, and returns the path of its log.
func (s *Server) run(dir, program string, args ...string) string {
	log, err := os.Create(filepath.Join(dir, filepath.Base(program)+".log"))
	s.must(err)
	cmd := exec.Command(program, args...)
	cmd.Stdout, cmd.Stderr = log, log
	s.must(cmd.Start())
	s.t.Cleanup(func() {
		_, _ = cmd.Process.Kill(), cmd.Wait() // it may be gone, and has nothing to save
		s.must(log.Close())
	})
	return log.Name()
}

func (s *Server) freePorts(n int) (ports []string) {
	for range n {
		listener, err := net.Listen("tcp", loopback+":0")
		s.must(err)
		defer func() { s.must(listener.Close()) }() // after the last, so that they differ
		_, port, err := net.SplitHostPort(listener.Addr().String())
		s.must(err)
		ports = append(ports, port)
	}
	return ports
}

func (s *Server) newKey() []byte {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	s.must(err)
	der, err := x509.MarshalECPrivateKey(key)
	s.must(err)
	return pem.EncodeToMemory(&pem.Block{Type: "EC PRIVATE KEY", Bytes: der})
}

func (s *Server) await(done func() bool) bool {
	return wait.PollUntilContextTimeout(s.t.Context(), 200*time.Millisecond, 5*time.Minute, true,
		wait.ConditionFunc(func() (bool, error) { return done(), nil }).WithContext()) == nil
}

func (s *Server) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}
