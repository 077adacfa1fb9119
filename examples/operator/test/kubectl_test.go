//go:build e2e

package test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"

	"apigen.dev/apigen/examples/testcluster"
)

func TestKubectl(t *testing.T) {
	server := testcluster.Start(t)
	c := connect(t, server.Config)
	hook, hookClient := newWebhook(t)
	c.installAfterLooser(t, exampleCRDs(hookClient)[0])
	c.startOperator(t, hook)

	// prints waits, since discovery and the API documents follow a new CRD with some delay.
	prints := func(pattern string, args ...string) {
		t.Helper()
		eventually(t, func() error {
			flags := []string{"--kubeconfig", server.Kubeconfig, "--cache-dir", t.TempDir()}
			out, err := exec.CommandContext(t.Context(), filepath.Join(os.Getenv("KUBEBUILDER_ASSETS"), "kubectl"), append(flags, args...)...).CombinedOutput()
			if !regexp.MustCompile(pattern).Match(out) {
				return fmt.Errorf("kubectl %v does not print %s: %v\n%s", args, pattern, err, out) //nolint:errorlint // err may be nil
			}
			return nil
		})
	}
	prints(`minimal (created|unchanged)`, "apply", "-f", filepath.Join(root, "examples/backup/manifests/valid/minimal.yaml"))
	prints(`NAME +EVERY +READY +LAST RUN +AGE\nminimal +6h +True +\d+\w+ +\d+\w+\n`, "get", "bk", "minimal")
	prints(`AGENT +AGE\nminimal .* 1\.4\.0 `, "get", "backups", "minimal", "-o", "wide")
	prints(`EVERY +AGE\nminimal +6h `, "get", "backups.v1alpha1.backup.example.com", "minimal")
	prints(`Backup copies a volume on a schedule\.`, "explain", "backup")
	prints(`(?s)FIELD: +interval <string>.*How often to run\.`, "explain", "backup.spec.interval")
	prints(`(?s)Forbid.*The new run is\s+skipped\.`, "explain", "backup.spec.policy")
	prints(`scaled`, "scale", "backup", "minimal", "--replicas", "2")
	prints(`Warning +Invalid .*spec\.interval`, "get", "events", "--field-selector", "involvedObject.name=old-interval")
}
