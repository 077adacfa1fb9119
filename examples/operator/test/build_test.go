//go:build e2e

package test

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"apigen.dev/apigen/examples/testcluster"
)

// TestBuild takes a copy of the repository without its generated Go through the operator's build, and
// runs the result.
func TestBuild(t *testing.T) {
	repo := t.TempDir()
	for _, dir := range []string{"cmd", "gen", "schema", "templates", "examples/backup", "examples/monitoring", "examples/operator", "examples/testcluster"} {
		must(t, os.CopyFS(filepath.Join(repo, dir), os.DirFS(filepath.Join(root, dir))))
	}
	for _, name := range []string{"apigen.cue", "go.mod", "go.sum"} {
		data, err := os.ReadFile(filepath.Join(root, name))
		must(t, err)
		must(t, os.WriteFile(filepath.Join(repo, name), data, 0o600))
	}
	operator := filepath.Join(repo, "operator")
	for _, args := range [][]string{
		{"generate", "."},
		{"mod", "vendor"},
		// -trimpath lets the build cache serve a later copy.
		{"build", "-mod=vendor", "-trimpath", "-o", operator, "."},
		// This fails if vendor lacks a package of the tool, or a file that one embeds.
		{"list", "-mod=vendor", "-deps", "apigen.dev/apigen/cmd/apigen"},
	} {
		cmd := exec.CommandContext(t.Context(), "go", args...)
		cmd.Dir, cmd.Env = filepath.Join(repo, "examples/operator"), append(os.Environ(), "GOWORK=off", "GOFLAGS=-buildvcs=false")
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("go %v: %v\n%s", args, err, out)
		}
	}
	testProgram(t, operator)
}

func testProgram(t *testing.T, operator string) {
	server := testcluster.Start(t)
	c := connect(t, server.Config)
	hook, hookClient := newWebhook(t)
	c.install(t, exampleCRDs(hookClient)...)

	var log bytes.Buffer
	cmd := exec.CommandContext(t.Context(), operator, "-kubeconfig", server.Kubeconfig, "-webhook-port", strconv.Itoa(hook.Port), "-webhook-certs", hook.CertDir)
	cmd.Stderr, cmd.Cancel, cmd.WaitDelay = &log, func() error { return cmd.Process.Signal(os.Interrupt) }, patience
	must(t, cmd.Start())
	t.Cleanup(func() {
		if err := cmd.Wait(); !cmd.ProcessState.Success() || t.Failed() {
			t.Errorf("the operator ended with %v:\n%s", err, &log)
		}
	})
	must(t, c.Create(t.Context(), example(t, "minimal", "built")))
	c.await(t, "built", "Copied=True", "Succeeded")
}
