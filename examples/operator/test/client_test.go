package test

import (
	"context"
	"errors"
	"fmt"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/client-go/rest"
	clienttesting "k8s.io/client-go/testing"
	"sigs.k8s.io/controller-runtime/pkg/client"

	backupv1 "apigen.dev/apigen/out/go/backup/v1"
	"apigen.dev/apigen/out/go/backup/v1/apply"
	backupclient "apigen.dev/apigen/out/go/backup/v1/client"
	"apigen.dev/apigen/out/go/backup/v1/client/fake"
)

func (c *cluster) typedClient(t *testing.T) *backupclient.Client {
	config := rest.CopyConfig(c.config)
	config.ContentType = runtime.ContentTypeProtobuf // as in many controllers
	typed, err := backupclient.NewForConfig(config)
	must(t, err)
	return typed
}

func (c *cluster) testTypedClient(t *testing.T) { testClient(t, c.typedClient(t)) }

func TestFakeClient(t *testing.T) { testClient(t, fake.NewClient()) }

func TestFakeClientReactor(t *testing.T) {
	c, refusal := fake.NewClient(example(t, "minimal", "given")), errors.New("refused")
	c.PrependReactor("delete", "backups", func(clienttesting.Action) (bool, runtime.Object, error) { return true, nil, refusal })
	if err := c.Backups(namespace).Delete(t.Context(), "given", metav1.DeleteOptions{}); !errors.Is(err, refusal) {
		t.Errorf("Delete: %v, want the reactor's error", err)
	}
	_, err := c.Backups(namespace).Get(t.Context(), "given", metav1.GetOptions{})
	must(t, err)
	same(t, "actions", len(c.Actions()), 2)
}

// testClient holds the real client and the fake to one behaviour.
func testClient(t *testing.T, c backupclient.Interface) {
	ctx, backups, ours := t.Context(), c.Backups(namespace), metav1.ListOptions{LabelSelector: "test=client"}
	lister := startInformer(t, c, ours.LabelSelector)

	backup := example(t, "full", "client")
	backup.Labels = map[string]string{"test": "client"}
	backup, err := backups.Create(ctx, backup, metav1.CreateOptions{})
	must(t, err)
	backup.Spec.Interval = "2d"
	backup, err = backups.Update(ctx, backup, metav1.UpdateOptions{})
	must(t, err)
	backup.Status.Workers = new(int32(2))
	_, err = backups.UpdateStatus(ctx, backup, metav1.UpdateOptions{})
	must(t, err)
	_, err = backups.Patch(ctx, "client", types.MergePatchType, []byte(`{"spec": {"suspend": true}}`), metav1.PatchOptions{})
	must(t, err)
	scale, err := backups.GetScale(ctx, "client", metav1.GetOptions{})
	must(t, err)
	same(t, "running replicas", scale.Status.Replicas, 2)
	scale.Spec.Replicas = 5
	_, err = backups.UpdateScale(ctx, "client", scale, metav1.UpdateOptions{})
	must(t, err)

	list, err := c.Backups(metav1.NamespaceAll).List(ctx, ours)
	must(t, err)
	same(t, "listed", len(list.Items), 1)
	spec := list.Items[0].Spec
	same(t, "spec", fmt.Sprintln(spec.Interval, *spec.Suspend, *spec.Workers), "2d true 5\n")
	eventually(t, func() error {
		cached, err := lister.Backups(namespace).Get("client")
		if err == nil && *cached.Spec.Workers != 5 {
			return errors.New("the cache is behind")
		}
		return err
	})

	must(t, backups.DeleteCollection(ctx, metav1.DeleteOptions{}, ours))
	_, err = backups.Get(ctx, "client", metav1.GetOptions{})
	same(t, "not found after deletion", apierrors.IsNotFound(err), true)
	eventually(t, func() error {
		cached, err := lister.List(labels.Everything())
		if len(cached) > 0 {
			return fmt.Errorf("the cache still has %s", cached[0].Name)
		}
		return err
	})
	testApplyStatus(t, backups)
}

func startInformer(t *testing.T, c backupclient.Interface, selector string) backupclient.BackupLister {
	factory := backupclient.NewInformerFactory(c, backupclient.InformerOptions{LabelSelector: selector})
	lister := factory.Backups().Lister()
	factory.Start(t.Context())
	t.Cleanup(factory.Wait)
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	must(t, factory.WaitForCacheSync(ctx))
	return lister
}

func leastSpec() *apply.BackupSpecApplyConfiguration {
	return apply.BackupSpec().WithVolume("data").WithInterval("90m").WithAgent("1.4.0").
		WithStore(apply.Store().WithDisk(apply.Disk().WithPath("/backups")))
}

func testApplyStatus(t *testing.T, backups backupclient.BackupInterface) {
	options := metav1.ApplyOptions{FieldManager: "test"}
	_, err := backups.Apply(t.Context(), apply.Backup("applied", namespace).WithSpec(leastSpec()), options)
	must(t, err)
	backup, err := backups.ApplyStatus(t.Context(), apply.Backup("applied", namespace).WithStatus(apply.BackupStatus().WithRuns(0)), options)
	must(t, err)
	same(t, "runs", backup.Status.Runs, new(int32(0)))
	same(t, "interval", backup.Spec.Interval, "90m")
}

// Two managers share an object: one uses the typed client, the other controller-runtime's.
func (c *cluster) testApply(t *testing.T) {
	backups := c.typedClient(t).Backups(namespace)
	hook := func(name backupv1.Name) *apply.HookApplyConfiguration {
		return apply.Hook().WithName(name).WithPort(intstr.FromInt32(80))
	}
	applyFirst := func(spec *apply.BackupSpecApplyConfiguration) backupv1.BackupSpec {
		backup, err := backups.Apply(t.Context(), apply.Backup("shared", namespace).WithSpec(spec), metav1.ApplyOptions{FieldManager: "first"})
		must(t, err)
		return backup.Spec
	}
	applySecond := func(spec *apply.BackupSpecApplyConfiguration) error {
		return c.Apply(t.Context(), apply.Backup("shared", namespace).WithSpec(spec), client.FieldOwner("second"))
	}

	spec := applyFirst(leastSpec().WithWorkers(0).WithExclude().WithHooks(hook("a")))
	same(t, "a zero", spec.Workers, new(int32(0)))
	same(t, "an empty list", spec.Exclude, []string{})
	same(t, "a conflict", apierrors.IsConflict(applySecond(apply.BackupSpec().WithInterval("1h"))), true)
	must(t, applySecond(apply.BackupSpec().WithHooks(hook("b"))))

	spec = applyFirst(leastSpec())
	same(t, "workers, given up and so defaulted", spec.Workers, new(int32(1)))
	same(t, "hooks left", len(spec.Hooks), 1)
	same(t, "the other's hook", spec.Hooks[0].Name, "b")
}
