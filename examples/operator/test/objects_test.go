package test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	autoscalingv1 "k8s.io/api/autoscaling/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"
	"sigs.k8s.io/controller-runtime/pkg/client"

	backupv1 "apigen.dev/apigen/out/go/backup/v1"
	"apigen.dev/apigen/out/go/scalar"
)

func same[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func (c *cluster) testDefaults(t *testing.T) {
	for _, manifest := range []string{"minimal", "full"} {
		created := example(t, manifest, "defaults-"+manifest)
		defaulted := created.DeepCopy()
		defaulted.Default()
		parsed, err := backupv1.ParseBackup(exampleText(t, manifest))
		must(t, err)

		must(t, c.Create(t.Context(), created))
		same(t, manifest+" after Default", defaulted.Spec, created.Spec)
		same(t, manifest+" from ParseBackup", parsed.Spec, created.Spec)
	}
	spec := c.stored(t, "defaults-minimal")["spec"].(map[string]any)
	same[any](t, "a default within a default", spec["retention"], map[string]any{"maxAge": "30d", "minCopies": int64(1)})
}

// A zero is neither dropped on the way nor replaced by a default.
func (c *cluster) testZeroValues(t *testing.T) {
	backup := example(t, "minimal", "zero")
	backup.Spec.Workers = new(int32(0))
	backup.Spec.Compression = new(backupv1.Compression(0))
	backup.Spec.Gzip = new(false) //nolint:staticcheck // a deprecated field must still survive
	backup.Spec.Exclude = []string{}
	backup.Spec.Tags = map[backupv1.TagKey]string{}
	must(t, c.Create(t.Context(), backup))
	must(t, c.Update(t.Context(), backup))

	spec := c.stored(t, "zero")["spec"].(map[string]any)
	for name, want := range map[string]any{
		"workers": int64(0), "compression": int64(0), "gzip": false, "exclude": []any{}, "tags": map[string]any{},
		"backoff": nil, "bandwidth": nil,
	} {
		same(t, name, spec[name], want)
	}
}

// An update through the Go types leaves the spec as the manifest had it, so a GitOps tool sees no drift.
func (c *cluster) testSpellings(t *testing.T) {
	written := &unstructured.Unstructured{}
	must(t, utilyaml.Unmarshal(exampleText(t, "full"), &written.Object))
	written.SetNamespace(namespace)
	must(t, c.Create(t.Context(), written))

	backup := &backupv1.Backup{}
	must(t, c.Get(t.Context(), client.ObjectKeyFromObject(written), backup))
	same(t, "interval", backup.Spec.Interval.Duration(), 36*time.Hour)
	same(t, "timeout", backup.Spec.Timeout.Duration(), 90*time.Minute)
	backup.Labels = map[string]string{"touched": "yes"}
	must(t, c.Update(t.Context(), backup))

	same(t, "spec", c.stored(t, backup.Name)["spec"], written.Object["spec"])
	same(t, "generation", backup.Generation, 1)
	same(t, "maxAge", *backup.Spec.Retention.MaxAge, "8760h")
}

func (c *cluster) testUpdates(t *testing.T) {
	old := example(t, "minimal", "updates")
	must(t, c.Create(t.Context(), old))
	for name, test := range map[string]struct {
		change func(*backupv1.BackupSpec)
		want   []string
	}{
		"nothing":            {func(*backupv1.BackupSpec) {}, nil},
		"a mutable field":    {func(s *backupv1.BackupSpec) { s.Interval = "1w" }, nil},
		"an immutable field": {func(s *backupv1.BackupSpec) { s.Volume = "other" }, []string{"spec.volume"}},
		"out of range":       {func(s *backupv1.BackupSpec) { s.Agent = "2.0.0" }, []string{"spec.agent"}},
		"below a default":    {func(s *backupv1.BackupSpec) { s.Interval, s.Timeout = "29s", nil }, []string{"spec.timeout"}},
	} {
		updated := old.DeepCopy()
		test.change(&updated.Spec)
		if got := errorPaths(updated.ValidateUpdate(old)); !slices.Equal(got, test.want) {
			t.Errorf("%s: ValidateUpdate refuses %q, want %q", name, got, test.want)
		}
		if got := refusedPaths(t, c.Update(t.Context(), updated, client.DryRunAll)); !slices.Equal(got, test.want) {
			t.Errorf("%s: the server refuses %q, want %q", name, got, test.want)
		}
	}
}

func (c *cluster) testStatus(t *testing.T) {
	backup := example(t, "minimal", "status")
	must(t, c.Create(t.Context(), backup))
	same(t, "a status that was never set", c.stored(t, "status")["status"], nil)

	now := metav1.Now().Rfc3339Copy()
	want := backupv1.BackupStatus{LastRunTime: &now, Runs: new(int32(0)), ClusterVersion: new(scalar.SemVerTag("v1.34.3"))}
	meta.SetStatusCondition(&want.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Scheduled", LastTransitionTime: now})
	backup.Status, backup.Spec.Interval = *want.DeepCopy(), "1h"
	must(t, c.Status().Update(t.Context(), backup))
	same(t, "status", backup.Status, want)
	same(t, "interval after an update of the status", backup.Spec.Interval, "6h")

	backup.Status.ClusterVersion = new(scalar.SemVerTag("1.34.3"))
	same(t, "Validate", errorPaths(backup.Validate()), []string{"status.clusterVersion"})
	// Kubernetes 1.29 starts the path within the status.
	refused := strings.Join(refusedPaths(t, c.Status().Update(t.Context(), backup)), ", ")
	same(t, "the server", strings.TrimPrefix(refused, "status."), "clusterVersion")
}

func (c *cluster) testScale(t *testing.T) {
	backup := example(t, "minimal", "scale")
	must(t, c.Create(t.Context(), backup))
	backup.Status.Workers = new(int32(1))
	must(t, c.Status().Update(t.Context(), backup))

	var scale autoscalingv1.Scale
	patch := func(text string) error {
		target := &unstructured.Unstructured{Object: c.stored(t, "scale")}
		must(t, c.SubResource("scale").Patch(t.Context(), target, client.RawPatch(types.MergePatchType, []byte(text))))
		return runtime.DefaultUnstructuredConverter.FromUnstructured(target.Object, &scale)
	}
	must(t, patch(`{"spec": {"replicas": 4}}`))
	same(t, "replicas wanted and running", []int32{scale.Spec.Replicas, scale.Status.Replicas}, []int32{4, 1})
	must(t, c.Get(t.Context(), client.ObjectKeyFromObject(backup), backup))
	same(t, "workers", *backup.Spec.Workers, 4)
}
