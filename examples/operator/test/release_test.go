//go:build e2e

package test

import (
	"encoding/base64"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/webhook"
	"sigs.k8s.io/yaml"

	"apigen.dev/apigen/gen"
)

const lifeGroup = "life.example.com"

const webhookProgram = `package main

import (
	"log"
	"net/http"
	"os"

	"example.com/life/out/go/life/conversion"
)

func main() { log.Fatal(http.ListenAndServeTLS(os.Args[1], "tls.crt", "tls.key", conversion.Handler())) }
`

// A release has some of the versions in lifeFields.
type release struct {
	stored           string
	served, unserved []string
}

// A project is an apigen project whose releases are rolled out to a cluster.
type project struct {
	cluster  *cluster
	dir      string
	hook     webhook.Options
	running  *exec.Cmd
	releases int
}

func newProject(t *testing.T, c *cluster) *project {
	hook, hookClient := newWebhook(t)
	p := &project{cluster: c, dir: t.TempDir(), hook: hook}
	t.Cleanup(p.stopWebhook)
	for _, name := range []string{"go.mod", "go.sum"} {
		text, err := os.ReadFile(filepath.Join(root, name))
		must(t, err)
		p.put(t, name, strings.Replace(string(text), "module apigen.dev/apigen", "module example.com/life", 1))
	}
	p.put(t, "main.go", webhookProgram)
	p.put(t, "apigen.cue", fmt.Sprintf("conversion: webhook: {url: %q, caBundle: %q}\ndocs: enabled: false\n",
		*hookClient.URL, base64.StdEncoding.EncodeToString(hookClient.CABundle)))
	return p
}

func (p *project) put(t *testing.T, name, text string) {
	name = filepath.Join(p.dir, name)
	must(t, os.MkdirAll(filepath.Dir(name), 0o750))
	must(t, os.WriteFile(name, []byte(text), 0o600))
}

// roll generates a release, and rolls out its webhook and then its CRD.
func (p *project) roll(t *testing.T, r release) {
	p.releases++
	versions := slices.Concat(r.unserved, r.served)
	must(t, os.RemoveAll(filepath.Join(p.dir, "api")))
	for i, version := range versions {
		fields := lifeFields[version]
		if i == 0 { // no version comes before it
			fields = regexp.MustCompile(`@was\(.*\)`).ReplaceAllString(fields, "")
		}
		// The field release shows which CRD is in force.
		p.put(t, "api/"+version+"/database.cue", fmt.Sprintf(`package %s
			import "apigen.dev/api"
			apigen: api.#Package & {group: %q, resources: Database: {storage: %t, served: %t}}
			#Database: {api.#Resource, release?: int & <=%d, %s}`,
			version, lifeGroup, version == r.stored, slices.Contains(r.served, version), p.releases, fields))
	}
	output, findings, err := gen.Generate(p.dir)
	if err == nil && !findings.Failed() {
		_, findings, err = output.Write()
	}
	if err != nil || findings.Failed() {
		t.Fatal(err, findings)
	}
	if len(versions) > 1 {
		p.restartWebhook(t)
	}
	p.installCRD(t)
}

func (p *project) restartWebhook(t *testing.T) {
	p.stopWebhook()
	program := filepath.Join(p.dir, "webhook")
	build := exec.CommandContext(t.Context(), "go", "build", "-ldflags=-s -w", "-o", program, ".")
	build.Dir, build.Env = p.dir, append(os.Environ(), "GOWORK=off", "GOFLAGS=-buildvcs=false")
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("go build: %v\n%s", err, out)
	}
	address := net.JoinHostPort(p.hook.Host, strconv.Itoa(p.hook.Port))
	cmd := exec.CommandContext(t.Context(), program, address)
	cmd.Dir = p.hook.CertDir
	must(t, cmd.Start())
	p.running = cmd
	eventually(t, func() error {
		conn, err := net.Dial("tcp", address)
		if err != nil {
			return err
		}
		return conn.Close()
	})
}

func (p *project) stopWebhook() {
	if p.running != nil {
		_ = p.running.Process.Kill() // it may have ended with the test
		_ = p.running.Wait()
		p.running = nil
	}
}

func (p *project) installCRD(t *testing.T) {
	text, err := os.ReadFile(filepath.Join(p.dir, "out/crd", lifeGroup+"_databases.yaml"))
	must(t, err)
	crd := &apiextensionsv1.CustomResourceDefinition{}
	must(t, yaml.UnmarshalStrict(text, crd))
	if p.releases == 1 {
		must(t, p.cluster.Create(t.Context(), crd))
		return
	}
	eventually(t, func() error {
		installed := &apiextensionsv1.CustomResourceDefinition{}
		must(t, p.cluster.Get(t.Context(), client.ObjectKeyFromObject(crd), installed))
		installed.Spec = crd.Spec
		return p.cluster.Update(t.Context(), installed)
	})
}
