package test

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strconv"
	"strings"
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/config"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
	"sigs.k8s.io/controller-runtime/pkg/metrics/server"
	"sigs.k8s.io/controller-runtime/pkg/webhook"

	"apigen.dev/apigen/examples/operator/controller"
	backupv1 "apigen.dev/apigen/out/go/backup/v1"
	"apigen.dev/apigen/out/go/scalar"
)

// TestOperator runs the operator on a cluster that holds objects from the days of a looser CRD.
func TestOperator(t *testing.T) {
	c := connect(t, startServer(t))
	hook, hookClient := newWebhook(t)
	c.installAfterLooser(t, exampleCRDs(hookClient)[0])
	c.startOperator(t, hook)

	t.Run("older objects", c.testOlderObjects)
	t.Run("interval", c.testInterval)
	t.Run("timeout", c.testTimeout)
	t.Run("spelling", c.testOperatorSpelling)
	t.Run("written as v1alpha1", c.testWrittenAsAlpha)
	t.Run("written as v1", c.testWrittenAsV1)
}

// newWebhook returns a free port on loopback with a certificate, as the operator and the CRD need them.
func newWebhook(t *testing.T) (webhook.Options, *apiextensionsv1.WebhookClientConfig) {
	o := &envtest.WebhookInstallOptions{LocalServingHost: "127.0.0.1"}
	must(t, o.PrepWithoutInstalling())
	t.Cleanup(func() { must(t, o.Cleanup()) })
	url := "https://" + net.JoinHostPort(o.LocalServingHost, strconv.Itoa(o.LocalServingPort)) + "/convert"
	return webhook.Options{Host: o.LocalServingHost, Port: o.LocalServingPort, CertDir: o.LocalServingCertDir},
		&apiextensionsv1.WebhookClientConfig{URL: &url, CABundle: o.LocalServingCAData}
}

func (c *cluster) startOperator(t *testing.T, hook webhook.Options) {
	manager, err := controller.NewManager(c.config, copyUnlessStuck, ctrl.Options{
		WebhookServer:  webhook.NewServer(hook),
		Metrics:        server.Options{BindAddress: "0"},
		MapperProvider: func(*rest.Config, *http.Client) (meta.RESTMapper, error) { return c.mapper, nil },
		Controller:     config.Controller{SkipNameValidation: new(true)},
	})
	must(t, err)
	stopped := make(chan error)
	go func() { stopped <- manager.Start(t.Context()) }()
	t.Cleanup(func() { must(t, <-stopped) })
	eventually(t, func() error { return manager.GetWebhookServer().StartedChecker()(nil) })
}

func copyUnlessStuck(ctx context.Context, backup *backupv1.Backup) error {
	if backup.Spec.Volume == "stuck" {
		<-ctx.Done()
	}
	return ctx.Err()
}

// installAfterLooser stores two objects while interval and policy may be any text, and then installs crd.
func (c *cluster) installAfterLooser(t *testing.T, crd *apiextensionsv1.CustomResourceDefinition) {
	looser := crd.DeepCopy()
	looser.Spec.Conversion = nil
	for _, version := range looser.Spec.Versions {
		if properties := version.Schema.OpenAPIV3Schema.Properties; version.Storage {
			spec, text := properties["spec"], apiextensionsv1.JSONSchemaProps{Type: "string"}
			spec.XValidations, spec.Properties["interval"], spec.Properties["policy"] = nil, text, text
			properties["spec"] = spec
		}
	}
	c.install(t, looser)
	policy, interval := example(t, "minimal", "old-policy"), example(t, "minimal", "old-interval")
	policy.Spec.Policy, interval.Spec.Interval = new(backupv1.Policy("Sometimes")), "now and then"
	must(t, errors.Join(c.Create(t.Context(), policy), c.Create(t.Context(), interval)))

	eventually(t, func() error {
		must(t, c.Get(t.Context(), client.ObjectKeyFromObject(crd), looser))
		looser.Spec = crd.Spec
		return c.Update(t.Context(), looser)
	})
	eventually(t, func() error {
		probe := example(t, "minimal", "probe")
		probe.Spec.Policy = policy.Spec.Policy
		if c.Create(t.Context(), probe, client.DryRunAll) == nil {
			return errors.New("the looser CRD is still in force")
		}
		return nil
	})
}

// await returns a Backup once it has the condition, such as "Ready=True", with the reason.
func (c *cluster) await(t *testing.T, name, condition, reason string) *backupv1.Backup {
	t.Helper()
	backup := &backupv1.Backup{}
	kind, status, _ := strings.Cut(condition, "=")
	eventually(t, func() error {
		must(t, c.Get(t.Context(), client.ObjectKey{Namespace: namespace, Name: name}, backup))
		got := meta.FindStatusCondition(backup.Status.Conditions, kind)
		if got == nil || string(got.Status) != status || got.Reason != reason || got.ObservedGeneration != backup.Generation {
			return fmt.Errorf("%s has %+v, want %s for the reason %s", name, got, condition, reason)
		}
		return nil
	})
	return backup
}

func (c *cluster) patch(t *testing.T, object client.Object, text string) {
	t.Helper()
	must(t, c.Patch(t.Context(), object, client.RawPatch(types.MergePatchType, []byte(text))))
}

func (c *cluster) testOlderObjects(t *testing.T) {
	backup := c.await(t, "old-policy", "Ready=False", "Invalid")
	if message := backup.Status.Conditions[0].Message; !strings.Contains(message, "spec.policy") {
		t.Errorf("the message %q does not name the field", message)
	}
	same(t, "runs of an invalid Backup", backup.Status.Runs, nil)
	if c.ratchets(t) {
		c.await(t, "old-interval", "Ready=False", "Invalid")
	}

	c.patch(t, backup, `{"spec": {"policy": "Allow"}}`)
	c.await(t, "old-policy", "Copied=True", "Succeeded")
}

// ratchets reports whether the server admits an invalid value that an update of the status leaves alone.
func (c *cluster) ratchets(t *testing.T) bool {
	touch := client.RawPatch(types.MergePatchType, []byte(`{"status": {"runs": 1}}`))
	return c.Status().Patch(t.Context(), example(t, "minimal", "old-interval"), touch, client.DryRunAll) == nil
}

func (c *cluster) testInterval(t *testing.T) {
	backup := example(t, "minimal", "often")
	backup.Spec.Interval, backup.Spec.Timeout = "1s", new(scalar.GoDuration("1s"))
	must(t, c.Create(t.Context(), backup))
	eventually(t, func() error {
		if backup = c.await(t, "often", "Copied=True", "Succeeded"); *backup.Status.Runs < 3 {
			return fmt.Errorf("%d runs", *backup.Status.Runs)
		}
		return nil
	})
	if seconds := backup.Status.LastRunTime.Sub(backup.CreationTimestamp.Time).Seconds(); float64(*backup.Status.Runs) > seconds+1 {
		t.Errorf("%d runs in %v seconds", *backup.Status.Runs, seconds)
	}
	c.patch(t, backup, `{"spec": {"suspend": true}}`)
	c.await(t, "often", "Ready=False", "Suspended")
}

func (c *cluster) testTimeout(t *testing.T) {
	backup := example(t, "minimal", "stuck")
	backup.Spec.Volume, backup.Spec.Timeout = "stuck", new(scalar.GoDuration("100ms"))
	must(t, c.Create(t.Context(), backup))
	c.await(t, "stuck", "Copied=False", "Failed")
}

func (c *cluster) testOperatorSpelling(t *testing.T) {
	must(t, c.Create(t.Context(), example(t, "full", "spelling")))
	backup := c.await(t, "spelling", "Copied=True", "Succeeded")
	same(t, "the label from the operator's update", backup.Labels[controller.VolumeLabel], "postgres-data")
	same(t, "generation", backup.Generation, 1)
	same(t, "runs", *backup.Status.Runs, 1)
	spec := c.stored(t, "spelling")["spec"].(map[string]any)
	same(t, "durations", []any{spec["interval"], spec["timeout"], spec["backoff"]}, []any{"1d12h", "1.5h", []any{"1s", "90s", "1h"}})
}
