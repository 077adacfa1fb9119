// This program takes a Backup through its life with the client that go-swagger generates. Its
// argument is the URL of an API server that needs no credentials, such as that of "kubectl proxy".
package main

import (
	"errors"
	"fmt"
	"log"
	"net/url"
	"os"

	"github.com/go-openapi/runtime"
	transport "github.com/go-openapi/runtime/client"
	"github.com/go-openapi/strfmt"

	api "apigen.dev/apigen/examples/sdk/_generated/go-swagger/client/backup_example_com_v1"
	"apigen.dev/apigen/examples/sdk/_generated/go-swagger/models"
)

const namespace, name = "default", "go-swagger"

func main() {
	server, err := url.Parse(os.Args[1])
	check(err)
	connection := transport.New(server.Host, "/", []string{server.Scheme})
	connection.Producers["application/merge-patch+json"] = runtime.JSONProducer()
	connection.Producers["application/json-patch+json"] = runtime.JSONProducer()
	client := api.New(connection, strfmt.Default)

	backup := &models.BackupV1Backup{
		APIVersion: models.BackupV1BackupAPIVersionBackupDotExampleDotComSlashV1.Pointer(),
		Kind:       models.BackupV1BackupKindBackup.Pointer(),
		Metadata:   &models.ObjectMeta{Name: name, Finalizers: []string{"example.com/keep"}},
		Spec: &models.BackupV1BackupSpec{
			Volume: new("data"), Interval: new("1d12h"), Agent: new("1.4.0"), Workers: new(int32(0)),
			Compression: new(models.BackupV1Compression(9)),
			Store:       &models.BackupV1Store{Disk: &models.BackupV1Disk{Path: new("/var/backups")}},
			Hooks:       []*models.BackupV1Hook{{Name: new("thaw"), When: models.BackupV1HookWhenAfter.Pointer(), Port: 8080}},
		},
	}
	check(backup.Validate(strfmt.Default))
	create := api.NewCreateBackupExampleComV1NamespacedBackupParams().WithNamespace(namespace).WithBody(backup)
	_, created, _, err := client.CreateBackupExampleComV1NamespacedBackup(create, nil)
	check(err)
	spec := created.Payload.Spec
	fmt.Println("created", *spec.Timeout, *spec.Policy, spec.Retention.MaxAge, *spec.Workers)

	_, _, _, err = client.CreateBackupExampleComV1NamespacedBackup(create, nil)
	fmt.Println("refused", failure(err).Code, failure(err).Reason)

	named := api.NewReadBackupExampleComV1NamespacedBackupParams().WithNamespace(namespace).WithName(name)
	read, err := client.ReadBackupExampleComV1NamespacedBackup(named, nil)
	check(err)
	check(read.Payload.Validate(strfmt.Default))
	spec = read.Payload.Spec
	fmt.Println("read", *spec.Interval, *spec.Agent, *spec.Store.Disk.Path, *spec.Hooks[0].When, spec.Hooks[0].Port)

	listed, err := client.ListBackupExampleComV1NamespacedBackup(
		api.NewListBackupExampleComV1NamespacedBackupParams().WithNamespace(namespace).WithFieldSelector(new("metadata.name="+name)), nil)
	check(err)
	fmt.Println("listed", len(listed.Payload.Items))

	patch := api.NewPatchBackupExampleComV1NamespacedBackupParams().WithNamespace(namespace).WithName(name)
	patch.SetBody(map[string]any{"spec": map[string]any{"policy": models.BackupV1PolicyReplace, "timeout": "1.5h"}})
	patched, _, err := client.PatchBackupExampleComV1NamespacedBackup(patch, nil, api.WithContentTypeApplicationMergePatchJSON)
	check(err)
	fmt.Println("patched", *patched.Payload.Spec.Policy, *patched.Payload.Spec.Timeout)

	patched.Payload.Status = &models.BackupV1BackupStatus{Runs: new(int32(3))}
	updated, _, err := client.ReplaceBackupExampleComV1NamespacedBackupStatus(
		api.NewReplaceBackupExampleComV1NamespacedBackupStatusParams().WithNamespace(namespace).WithName(name).WithBody(patched.Payload), nil)
	check(err)
	fmt.Println("status", *updated.Payload.Status.Runs)

	deleted, _, err := client.DeleteBackupExampleComV1NamespacedBackup(
		api.NewDeleteBackupExampleComV1NamespacedBackupParams().WithNamespace(namespace).WithName(name), nil)
	check(err)
	fmt.Println("deleting", deleted.Payload.Kind)

	patch.SetBody([]map[string]string{{"op": "remove", "path": "/metadata/finalizers"}})
	_, _, err = client.PatchBackupExampleComV1NamespacedBackup(patch, nil, api.WithContentTypeApplicationJSONPatchJSON)
	check(err)
	_, err = client.ReadBackupExampleComV1NamespacedBackup(named, nil)
	fmt.Println("gone", failure(err).Code)
}

func check(err error) {
	if err != nil {
		log.Panic(err)
	}
}

func failure(err error) *models.Status {
	var refusal interface{ GetPayload() *models.Status }
	if !errors.As(err, &refusal) {
		log.Panicf("got %v, want a refusal", err)
	}
	return refusal.GetPayload()
}
