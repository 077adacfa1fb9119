"""Takes a Backup through its life with the Python client that OpenAPI Generator makes of openapi.json.

The arguments are the folder of that client, and the URL of an API server that needs no credentials.
"""

import datetime
import json
import sys

sys.path.insert(0, sys.argv[1])

import api

configuration = api.Configuration(host=sys.argv[2])
configuration.access_token = None  # the generator reads it and does not set it
client = api.BackupExampleComV1Api(api.ApiClient(configuration))
# The generator lets no single call choose among the types of patch.
patcher = api.BackupExampleComV1Api(api.ApiClient(configuration, "Content-Type", "application/merge-patch+json"))
where = {"namespace": "default", "name": "python"}

backup = api.BackupV1Backup(
    api_version="backup.example.com/v1",
    kind="Backup",
    metadata=api.ObjectMeta(name="python", finalizers=["example.com/keep"]),
    spec=api.BackupV1BackupSpec(
        volume="data",
        interval="1d12h",
        agent="1.4.0",
        workers=0,
        store=api.BackupV1Store(disk=api.BackupV1Disk(path="/var/backups")),
        hooks=[api.BackupV1Hook(name="thaw", when=api.BackupV1HookWhen.BackupV1HookWhenAfter, port=8080)],
    ),
)
for field, wrong in {"interval": "1.5h", "agent": "2.0.0"}.items():
    try:
        setattr(backup.spec, field, wrong)
        sys.exit(f"the client takes {wrong} as {field}")
    except ValueError:
        pass


def refusal(call):
    try:
        call()
    except api.ApiException as error:
        return json.loads(error.body)
    sys.exit("the server did not refuse")


def create():
    return client.create_backup_example_com_v1_namespaced_backup(namespace="default", backup_v1_backup=backup)


def read():
    return client.read_backup_example_com_v1_namespaced_backup(**where)


def patch(body):
    return patcher.patch_backup_example_com_v1_namespaced_backup(**where, request_body=body)


spec = create().spec
print("created", spec.timeout, spec.policy, spec.retention.max_age, spec.workers)

status = refusal(create)
print("refused", status["code"], status["reason"])

spec = read().spec
print("read", spec.interval, spec.agent, spec.store.disk.path, spec.hooks[0].when, spec.hooks[0].port)

listed = client.list_backup_example_com_v1_namespaced_backup(namespace="default", field_selector="metadata.name=python")
print("listed", len(listed.items))

patched = patch({"spec": {"policy": "Replace", "timeout": "1.5h"}})
print("patched", patched.spec.policy, patched.spec.timeout)

ran = datetime.datetime(2026, 1, 2, 3, 4, 5, tzinfo=datetime.timezone.utc)
patched.status = api.BackupV1BackupStatus(runs=3, last_run_time=ran)
status = client.replace_backup_example_com_v1_namespaced_backup_status(**where, backup_v1_backup=patched).status
if status.last_run_time != ran:
    sys.exit(f"{ran} came back as {status.last_run_time}")
print("status", status.runs)

print("deleting", client.delete_backup_example_com_v1_namespaced_backup(**where).kind)
patch({"metadata": {"finalizers": None}})
print("gone", refusal(read)["code"])
