package testcluster

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestKubectlFindsTheInstalledKinds(t *testing.T) {
	cluster := Start(t)
	if !strings.HasPrefix(cluster.Config.Host, "https://127.0.0.1:") {
		t.Errorf("the server is at %s, want loopback", cluster.Config.Host)
	}
	cluster.Install(t, ReadCRDs(t, "../../out/crd")...)
	kubectl := exec.CommandContext(t.Context(), filepath.Join(os.Getenv("KUBEBUILDER_ASSETS"), "kubectl"),
		"--kubeconfig", cluster.Kubeconfig, "--cache-dir", t.TempDir(), "api-resources", "--output", "name")
	if out, err := kubectl.CombinedOutput(); err != nil || !strings.Contains(string(out), "backups.backup.example.com") {
		t.Errorf("%v: %s", err, out)
	}
}
