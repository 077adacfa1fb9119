// This program takes a Backup through its life with openapi-fetch and the types that
// openapi-typescript generates. Its argument is the URL of an API server that needs no credentials,
// such as that of "kubectl proxy".
import createClient from "openapi-fetch";
import type { components, paths } from "../../../_generated/openapi-typescript/api.js";

type Schemas = components["schemas"];

// @ts-expect-error A duration is a string.
const _seconds: Schemas["BackupV1BackupSpec"]["interval"] = 60;
// @ts-expect-error An enum has only its values.
const _policy: Schemas["BackupV1Policy"] = "Queue";

const client = createClient<paths>({ baseUrl: process.argv[2] });
const namespace = "default";
const name = "openapi-typescript";
const backups = "/apis/backup.example.com/v1/namespaces/{namespace}/backups";
const named = { path: { namespace, name } };

const backup: Schemas["BackupV1Backup"] = {
  apiVersion: "backup.example.com/v1",
  kind: "Backup",
  metadata: { name, finalizers: ["example.com/keep"] },
  spec: {
    volume: "data",
    interval: "1d12h",
    agent: "1.4.0",
    workers: 0,
    compression: 9,
    store: { disk: { path: "/var/backups" } },
    hooks: [{ name: "thaw", when: "After", port: 8080 }],
  },
};
const create = () => client.POST(backups, { params: { path: { namespace } }, body: backup });
const created = (await create()).data!.spec;
console.log("created", created.timeout, created.policy, created.retention?.maxAge, created.workers);

const { error } = await create();
console.log("refused", error?.code, error?.reason);

const read = (await client.GET(`${backups}/{name}`, { params: named })).data!.spec;
console.log("read", read.interval, read.agent, read.store.disk?.path, read.hooks?.[0].when, read.hooks?.[0].port);

const listed = await client.GET(backups, { params: { path: { namespace }, query: { fieldSelector: `metadata.name=${name}` } } });
console.log("listed", listed.data?.items.length);

const patched = (await client.PATCH(`${backups}/{name}`, {
  params: named,
  headers: { "Content-Type": "application/merge-patch+json" },
  body: { spec: { policy: "Replace", timeout: "1.5h" } },
})).data!;
console.log("patched", patched.spec.policy, patched.spec.timeout);

const updated = await client.PUT(`${backups}/{name}/status`, { params: named, body: { ...patched, status: { runs: 3 } } });
console.log("status", updated.data?.status?.runs);

console.log("deleting", (await client.DELETE(`${backups}/{name}`, { params: named })).data?.kind);

await client.PATCH(`${backups}/{name}`, {
  params: named,
  headers: { "Content-Type": "application/json-patch+json" },
  body: [{ op: "remove", path: "/metadata/finalizers" }],
});
console.log("gone", (await client.GET(`${backups}/{name}`, { params: named })).error?.code);
