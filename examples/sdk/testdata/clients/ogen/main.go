// This program takes a Backup through its life with the client that ogen generates. Its argument is
// the URL of an API server that needs no credentials, such as that of "kubectl proxy".
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"

	"github.com/ogen-go/ogen/ogenerrors"

	api "apigen.dev/apigen/examples/sdk/_generated/ogen"
)

const namespace, name = "default", "ogen"

type noToken struct{}

func (noToken) BearerToken(context.Context, api.OperationName) (api.BearerToken, error) {
	return api.BearerToken{}, ogenerrors.ErrSkipClientSecurity
}

func main() {
	ctx := context.Background()
	client := must(api.NewClient(os.Args[1], noToken{}))

	backup := &api.BackupV1Backup{
		ApiVersion: api.BackupV1BackupAPIVersionBackupExampleComV1,
		Kind:       api.BackupV1BackupKindBackup,
		Metadata:   api.NewOptObjectMeta(api.ObjectMeta{Name: api.NewOptString(name), Finalizers: []string{"example.com/keep"}}),
		Spec: api.BackupV1BackupSpec{
			Volume: "data", Interval: "1d12h", Agent: "1.4.0", Workers: api.NewOptInt32(0),
			Compression: api.NewOptBackupV1Compression(api.BackupV1Compression9),
			Store:       api.BackupV1Store{Disk: api.NewOptBackupV1Disk(api.BackupV1Disk{Path: "/var/backups"})},
			Hooks:       []api.BackupV1Hook{{Name: "thaw", When: api.NewOptBackupV1HookWhen(api.BackupV1HookWhenAfter), Port: api.NewInt64IntOrString(8080)}},
		},
	}
	collection := api.CreateBackupExampleComV1NamespacedBackupParams{Namespace: namespace}
	created := must(client.CreateBackupExampleComV1NamespacedBackup(ctx, backup, collection)).(*api.CreateBackupExampleComV1NamespacedBackupCreated)
	fmt.Println("created", created.Spec.Timeout.Value, created.Spec.Policy.Value, created.Spec.Retention.Value.MaxAge.Value, created.Spec.Workers.Value)

	again := failure(client.CreateBackupExampleComV1NamespacedBackup(ctx, backup, collection))
	fmt.Println("refused", again.Code.Value, again.Reason.Value)

	named := api.ReadBackupExampleComV1NamespacedBackupParams{Namespace: namespace, Name: name}
	read := must(client.ReadBackupExampleComV1NamespacedBackup(ctx, named))
	hook := read.Spec.Hooks[0]
	fmt.Println("read", read.Spec.Interval, read.Spec.Agent, read.Spec.Store.Disk.Value.Path, hook.When.Value, hook.Port.Int64)

	selector := api.ListBackupExampleComV1NamespacedBackupParams{Namespace: namespace, FieldSelector: api.NewOptString("metadata.name=" + name)}
	fmt.Println("listed", len(must(client.ListBackupExampleComV1NamespacedBackup(ctx, selector)).Items))

	target := api.PatchBackupExampleComV1NamespacedBackupParams{Namespace: namespace, Name: name}
	patch := &api.Patch{"spec": fmt.Appendf(nil, `{"policy": %q, "timeout": "1.5h"}`, api.BackupV1BackupSpecPolicyReplace)}
	patched := must(client.PatchBackupExampleComV1NamespacedBackup(ctx, patch, target)).(*api.PatchBackupExampleComV1NamespacedBackupOK)
	fmt.Println("patched", patched.Spec.Policy.Value, patched.Spec.Timeout.Value)

	patched.Status.SetTo(api.BackupV1BackupStatus{Runs: api.NewOptInt32(3)})
	updated := must(client.ReplaceBackupExampleComV1NamespacedBackupStatus(ctx, (*api.BackupV1Backup)(patched),
		api.ReplaceBackupExampleComV1NamespacedBackupStatusParams{Namespace: namespace, Name: name}))
	fmt.Println("status", updated.(*api.ReplaceBackupExampleComV1NamespacedBackupStatusOK).Status.Value.Runs.Value)

	deleted := must(client.DeleteBackupExampleComV1NamespacedBackup(ctx, api.OptDeleteOptions{},
		api.DeleteBackupExampleComV1NamespacedBackupParams{Namespace: namespace, Name: name}))
	fmt.Println("deleting", deleted.(*api.DeleteBackupExampleComV1NamespacedBackupOK).Kind.Value)

	must(client.PatchBackupExampleComV1NamespacedBackup(ctx, &api.JSONPatch{{Op: api.JSONPatchOperationOpRemove, Path: "/metadata/finalizers"}}, target))
	fmt.Println("gone", failure(client.ReadBackupExampleComV1NamespacedBackup(ctx, named)).Code.Value)
}

func must[T any](v T, err error) T {
	if err != nil {
		log.Panic(err)
	}
	return v
}

func failure[T any](_ T, err error) api.Status {
	refusal, ok := errors.AsType[*api.FailureStatusCode](err)
	if !ok {
		log.Panicf("got %v, want a refusal", err)
	}
	return refusal.Response
}
