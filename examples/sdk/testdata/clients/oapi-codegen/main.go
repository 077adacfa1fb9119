// This program takes a Backup through its life with the client that oapi-codegen generates. Its
// argument is the URL of an API server that needs no credentials, such as that of "kubectl proxy".
package main

import (
	"context"
	"fmt"
	"log"
	"os"

	api "apigen.dev/apigen/examples/sdk/_generated/oapi-codegen"
)

const namespace, name = "default", "oapi-codegen"

func main() {
	ctx := context.Background()
	client := must(api.NewClientWithResponses(os.Args[1]))

	var port api.IntOrString
	if err := port.FromIntOrString0(8080); err != nil {
		log.Fatal(err)
	}
	backup := api.BackupV1Backup{
		ApiVersion: api.BackupV1BackupAPIVersionBackupExampleComV1,
		Kind:       api.BackupV1BackupKindBackup,
		Metadata:   &api.ObjectMeta{Name: new(name), Finalizers: &[]string{"example.com/keep"}},
		Spec: api.BackupV1BackupSpec{
			Volume: "data", Interval: "1d12h", Agent: "1.4.0", Workers: new(int32(0)),
			Compression: new(api.BackupV1Compression9),
			Store:       api.BackupV1Store{Disk: &api.BackupV1Disk{Path: "/var/backups"}},
			Hooks:       &[]api.BackupV1Hook{{Name: "thaw", When: new(api.BackupV1HookWhenAfter), Port: port}},
		},
	}
	created := must(client.CreateBackupExampleComV1NamespacedBackupWithResponse(ctx, namespace, nil, backup)).JSON201
	fmt.Println("created", *created.Spec.Timeout, *created.Spec.Policy, *created.Spec.Retention.MaxAge, *created.Spec.Workers)

	again := must(client.CreateBackupExampleComV1NamespacedBackupWithResponse(ctx, namespace, nil, backup)).JSONDefault
	fmt.Println("refused", *again.Code, *again.Reason)

	read := must(client.ReadBackupExampleComV1NamespacedBackupWithResponse(ctx, namespace, name, nil)).JSON200
	hook := (*read.Spec.Hooks)[0]
	fmt.Println("read", read.Spec.Interval, read.Spec.Agent, read.Spec.Store.Disk.Path, *hook.When, must(hook.Port.AsIntOrString0()))

	selector := &api.ListBackupExampleComV1NamespacedBackupParams{FieldSelector: new("metadata.name=" + name)}
	fmt.Println("listed", len(must(client.ListBackupExampleComV1NamespacedBackupWithResponse(ctx, namespace, selector)).JSON200.Items))

	patch := api.Patch{"spec": map[string]any{"policy": api.BackupV1PolicyReplace, "timeout": "1.5h"}}
	patched := must(client.PatchBackupExampleComV1NamespacedBackupWithApplicationMergePatchPlusJSONBodyWithResponse(ctx, namespace, name, nil, patch)).JSON200
	fmt.Println("patched", *patched.Spec.Policy, *patched.Spec.Timeout)

	patched.Status = &api.BackupV1BackupStatus{Runs: new(int32(3))}
	updated := must(client.ReplaceBackupExampleComV1NamespacedBackupStatusWithResponse(ctx, namespace, name, nil, *patched)).JSON200
	fmt.Println("status", *updated.Status.Runs)

	deleted := must(client.DeleteBackupExampleComV1NamespacedBackupWithResponse(ctx, namespace, name, nil, api.DeleteOptions{})).JSON200
	fmt.Println("deleting", *deleted.Kind)

	release := api.JSONPatch{{Op: api.JSONPatchOperationOpRemove, Path: "/metadata/finalizers"}}
	must(client.PatchBackupExampleComV1NamespacedBackupWithApplicationJSONPatchPlusJSONBodyWithResponse(ctx, namespace, name, nil, release))
	fmt.Println("gone", must(client.ReadBackupExampleComV1NamespacedBackupWithResponse(ctx, namespace, name, nil)).StatusCode())
}

func must[T any](v T, err error) T {
	if err != nil {
		log.Panic(err)
	}
	return v
}
