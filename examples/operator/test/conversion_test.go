package test

import (
	"slices"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	backupv1 "apigen.dev/apigen/out/go/backup/v1"
	backupv1alpha1 "apigen.dev/apigen/out/go/backup/v1alpha1"
)

// Only v1alpha1 has priority. It survives the operator's updates, which are made in v1.
func (c *cluster) testWrittenAsAlpha(t *testing.T) {
	alpha, err := backupv1alpha1.ParseBackup([]byte(`{apiVersion: backup.example.com/v1alpha1, kind: Backup, metadata: {name: alpha},
 spec: {volume: data, period: 1.5h, agent: v1.4.0, priority: 3, store: {disk: {path: /backups}}}}`))
	must(t, err)
	alpha.Namespace = namespace
	written := alpha.DeepCopy().Spec
	must(t, c.Create(t.Context(), alpha))

	backup := c.await(t, "alpha", "Copied=True", "Succeeded")
	same(t, "interval", backup.Spec.Interval, "1h30m")
	same(t, "agent", backup.Spec.Agent, "1.4.0")
	same(t, "the default of a field that only v1 has", *backup.Spec.Policy, backupv1.PolicyForbid)

	read := &backupv1alpha1.Backup{}
	must(t, c.Get(t.Context(), client.ObjectKeyFromObject(alpha), read))
	same(t, "spec", read.Spec, written)
	same(t, "runs", read.Status.Runs, new(int32(1)))
}

// Most fields are only in v1. They survive an update that is made in v1alpha1.
func (c *cluster) testWrittenAsV1(t *testing.T) {
	must(t, c.Create(t.Context(), example(t, "full", "stable")))
	want := c.await(t, "stable", "Copied=True", "Succeeded").Spec

	alpha := &backupv1alpha1.Backup{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: "stable"}}
	must(t, c.Get(t.Context(), client.ObjectKeyFromObject(alpha), alpha))
	same(t, "period", alpha.Spec.Period.Duration(), want.Interval.Duration())
	same(t, "agent", alpha.Spec.Agent, "v1.10.0-rc.1+build.7")
	alpha.Spec.Suspend, want.Suspend = new(true), new(true)
	must(t, c.Update(t.Context(), alpha))
	same(t, "spec", c.await(t, "stable", "Ready=False", "Suspended").Spec, want)

	// The cluster also holds an object that is not valid, which must not fail the list.
	all := &backupv1alpha1.BackupList{}
	must(t, c.List(t.Context(), all))
	same(t, "an invalid object is listed", slices.ContainsFunc(all.Items, func(b backupv1alpha1.Backup) bool { return b.Name == "old-interval" }), true)
}
