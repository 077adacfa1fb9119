// This program takes a Backup through its life with the client and the zod schemas that
// @hey-api/openapi-ts generates. Its argument is the URL of an API server that needs no credentials.
import { client } from "../../../_generated/hey-api/client.gen.js";
import * as api from "../../../_generated/hey-api/index.js";
import { zBackupV1Backup, zBackupV1BackupWatchEvent, zWatchNotice } from "../../../_generated/hey-api/zod.gen.js";

const baseUrl = process.argv[2];
client.setConfig({ baseUrl });
const path = { namespace: "default", name: "hey-api" };
const fieldSelector = `metadata.name=${path.name}`;

const body: api.BackupV1Backup = {
  apiVersion: "backup.example.com/v1",
  kind: "Backup",
  metadata: { name: path.name, finalizers: ["example.com/keep"] },
  spec: {
    volume: "data",
    interval: "1d12h",
    agent: "1.4.0",
    workers: 0,
    store: { disk: { path: "/var/backups" } },
    hooks: [{ name: "thaw", when: "After", port: 8080 }],
  },
};
for (const wrong of [{ interval: "1.5h" }, { agent: "2.0.0" }, { policy: "Queue" }]) {
  if (zBackupV1Backup.safeParse({ ...body, spec: { ...body.spec, ...wrong } }).success) throw new Error(`zod takes ${JSON.stringify(wrong)}`);
}

const create = () => api.createBackupExampleComV1NamespacedBackup({ path, body });
const created = (await create()).data!.spec;
console.log("created", created.timeout, created.policy, created.retention?.maxAge, created.workers);

const { error } = await create();
console.log("refused", error?.code, error?.reason);

const read = zBackupV1Backup.parse((await api.readBackupExampleComV1NamespacedBackup({ path })).data).spec;
console.log("read", read.interval, read.agent, read.store.disk?.path, read.hooks?.[0].when, String(read.hooks?.[0].port));

const listed = await api.listBackupExampleComV1NamespacedBackup({ path, query: { fieldSelector } });
console.log("listed", listed.data?.items.length);

// The generator types a patch as a JSON Patch, whatever its content type.
const patch = (type: string, body: unknown) =>
  api.patchBackupExampleComV1NamespacedBackup({ path, body: body as api.JsonPatch, headers: { "Content-Type": type }, bodySerializer: JSON.stringify });
const patched = (await patch("application/merge-patch+json", { spec: { policy: "Replace", timeout: "1.5h" } })).data!;
console.log("patched", patched.spec.policy, patched.spec.timeout);

const updated = await api.replaceBackupExampleComV1NamespacedBackupStatus({ path, body: { ...patched, status: { runs: 3 } } });
console.log("status", updated.data?.status?.runs);

console.log("deleting", (await api.deleteBackupExampleComV1NamespacedBackup({ path })).data?.kind);
await patch("application/json-patch+json", [{ op: "remove", path: "/metadata/finalizers" }]);
console.log("gone", (await api.readBackupExampleComV1NamespacedBackup({ path })).error?.code);

// A watch from the list on replays all that, one event on each line.
const { data: stream } = await api.listBackupExampleComV1NamespacedBackup({
  path,
  query: { fieldSelector, watch: true, timeoutSeconds: 3, allowWatchBookmarks: true, resourceVersion: listed.data?.metadata?.resourceVersion },
  parseAs: "text",
});
const events = String(stream).trim().split("\n").map((line) => zBackupV1BackupWatchEvent.or(zWatchNotice).parse(JSON.parse(line)));
if (!events.some((event) => event.type === "DELETED" && event.object.spec.policy === "Replace")) throw new Error(`the watch gave ${stream}`);
